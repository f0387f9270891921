"""Fitting the models behind `accounts` and the judge, from labelled events."""
