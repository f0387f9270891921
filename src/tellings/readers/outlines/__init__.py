"""Outlines to fill, typed or in TREC CAR's formats."""
