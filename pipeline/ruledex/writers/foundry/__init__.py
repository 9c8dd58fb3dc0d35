"""A Foundry VTT 13 module: its documents, its packs and its manifest."""
