"""What every stage shares: diagnostics, limits, text comparison and language data."""
