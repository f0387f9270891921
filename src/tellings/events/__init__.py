"""`events`: which documents cover the same happening, from their words and dates alone."""
