"""The diff: what changed between two datasets, found from the datasets alone."""
