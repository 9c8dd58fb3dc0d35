"""The formats made of rows and columns, which all lay out the same tables."""
