"""The reading room: a local page over the Python API."""
