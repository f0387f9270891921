"""The learned ranker: gather a pool, choose what to encode, and weigh heading against heading."""
