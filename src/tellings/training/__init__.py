"""Training of the scenario and outline models. Needs the `train` extra."""
