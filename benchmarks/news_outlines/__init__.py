"""Reporters' outlines of real events, with the passages that are useful under each heading."""
