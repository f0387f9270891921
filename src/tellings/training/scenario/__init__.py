"""Training the scenario models."""
