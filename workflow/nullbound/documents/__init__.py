"""Views and figures to documents. Every sentence is in templates/."""
