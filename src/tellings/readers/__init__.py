"""Files in, documents and outlines out."""
