"""PDF: words with their places, put in reading order and joined into paragraphs."""
