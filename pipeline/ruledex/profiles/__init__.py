"""What a game says its entries mean: collections, typed fields and vocabulary."""
