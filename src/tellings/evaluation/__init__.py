"""Measuring results: the scenario paper's mixtures, and TREC's runs and judgments."""
