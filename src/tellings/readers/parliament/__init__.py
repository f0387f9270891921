"""Parliamentary records in XML."""
