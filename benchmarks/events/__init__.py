"""The labelled real events, and the benchmark that runs on them."""
