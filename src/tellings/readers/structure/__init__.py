"""What the formats share: finding a text's paragraphs, headline and speakers."""
