"""Which rule of one dataset is which rule of another: for the diff, kept ids and translations."""

IDS_SUFFIX = ".ids.json"
