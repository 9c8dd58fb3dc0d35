"""Find the tables of a page, from its rules, its shading or the way its text lines up."""
