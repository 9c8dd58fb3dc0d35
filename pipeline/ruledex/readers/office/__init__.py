"""What the readers of word processors and spreadsheets are made of."""
