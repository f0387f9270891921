"""Saved web pages, and HTML inside other formats."""
