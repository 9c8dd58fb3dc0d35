"""The dataset: its shape, ids, errata, schemas and validation."""
