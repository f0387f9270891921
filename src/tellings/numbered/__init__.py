"""Numbered sentences go out to a model, numbers come back, and the report is made from those."""
