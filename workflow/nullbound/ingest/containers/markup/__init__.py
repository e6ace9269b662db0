"""HTML, JATS, TEI and Markdown, which all become one kind of tree."""
