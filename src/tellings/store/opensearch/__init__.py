"""A library in an OpenSearch index, which holds the documents as well as their terms."""
