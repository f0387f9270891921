"""The synthetic mixtures that scenario models are trained and measured on."""
