"""The typed tree that readers give and repairs rewrite."""
