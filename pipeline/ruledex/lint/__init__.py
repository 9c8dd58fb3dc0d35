"""Find what looks wrong in a sheet itself."""
