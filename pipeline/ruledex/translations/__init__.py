"""Check a translation against its original: pair their rules, then compare their numbers."""
