"""The library in a folder: SQLite holds the truth, and a tantivy index is derived from it."""
