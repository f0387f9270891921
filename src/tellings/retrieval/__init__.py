"""From a question to a bounded set of passages or sentences."""
