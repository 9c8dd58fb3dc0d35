"""The one home of each reading of words: numbers, labels, list markers, sentence ends, hyphens."""
