"""Tellings against its peers, as whole processes on the same data and cores."""
