"""E-mail messages and mbox files."""
