"""The `tellings` command: thin wrappers over the Python API."""
