"""Books of many files."""
