"""Put a dataset together from entries, a profile and settings: ids, errata, records."""
