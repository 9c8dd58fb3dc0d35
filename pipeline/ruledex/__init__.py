"""Turn messy tabletop rule sheets into validated data."""
