"""Rebuilds the shipped scenario weights, and measures every scenario model."""
