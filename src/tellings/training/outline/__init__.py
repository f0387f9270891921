"""Training the outline ranker."""
