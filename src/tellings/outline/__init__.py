"""Outline filling, after Shahshahani, Kamps and Marx (2019)."""
