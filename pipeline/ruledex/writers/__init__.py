"""Writers turn a dataset into files: each is a pure function to `{relative path: bytes}`."""
