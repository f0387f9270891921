"""A library and the questions that it answers: the Python API."""
