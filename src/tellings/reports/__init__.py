"""Results as text, JSON, Markdown, HTML, CSV and DOCX."""
