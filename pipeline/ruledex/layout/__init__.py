"""Mend the tree, then give each line its role."""
