"""Text tables of any size: their lines, their separator and their cells."""
