"""LaTeX, whose own commands are expanded before it is parsed."""
