"""Read mechanics, references and game terms from the text of a dataset."""
