"""A client for OpenAI-compatible chat endpoints, which takes only replies that fit a schema."""
