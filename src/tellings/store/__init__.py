"""Where a library keeps its documents and finds them again."""
