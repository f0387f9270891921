"""Runs, qrels, measures and the TREC CAR Y3 submission format."""
