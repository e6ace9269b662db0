"""PDF and plain text, in which only the places of the words show paragraphs, headings and tables."""
