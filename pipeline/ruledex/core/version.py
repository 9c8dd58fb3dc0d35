"""The version of the program, and of the files that it reads and writes."""

__version__ = "1.0.0"

# Datasets, provenance files, profiles, settings files and JSON diffs all carry this number.
FORMAT_VERSION = 1
