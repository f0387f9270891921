"""Numbers, measures and times in English sentences, ready for exact comparison."""
