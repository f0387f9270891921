"""Fitting the attribution model."""
