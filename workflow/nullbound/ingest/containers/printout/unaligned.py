"""Tables whose columns do not line up: those set off by tabs, and those whose spaces were lost in pasting."""

import re

from nullbound.ingest.containers.blocks import Cell
from nullbound.ingest.containers.delimited.separators import SPACED_CELL
from nullbound.ingest.containers.printout.columns import Rows
from nullbound.ingest.containers.printout.words import STATEMENT, VALUE, Line


def tabbed(lines: list[Line], start: int) -> Rows:
    """The rows from this line on, if they have tabs between their cells and any numbers."""
    rows = []
    for at in range(start, len(lines)):
        if "\t" not in lines[at].text[1:]:
            break
        rows.append([" ".join(text.split()) for text in lines[at].text.split("\t")])
    filled = [[row[0], *filter(None, row[1:])] for row in rows]
    # Typists add tabs until their columns line up.
    if len(set(map(len, rows))) > 1 and len(set(map(len, filled))) == 1:
        rows = filled
    width = max(map(len, rows), default=0)
    return [[Cell(text) for text in row + [""] * (width - len(row))] for row in rows]


def has_numbers(rows: Rows) -> bool:
    return any(VALUE.fullmatch(cell.text) for row in rows[1:] for cell in row[1:])


def counted(header: Line, lines: list[Line], row: int) -> Rows:
    """The header and the rows from this line on, if each ends in a number for every heading."""
    names = re.findall(SPACED_CELL, header.text)
    count = len(lines[row].values)
    if count < 2 or len(names) not in (count, count + 1) or any(map(VALUE.fullmatch, names)):
        return []
    if STATEMENT.search(header.text):
        return []
    rows = [[""] * (count + 1 - len(names)) + names]
    for at in range(row, len(lines)):
        words, values = lines[at].words, lines[at].values
        if len(values) < count or values[-1] is not words[-1]:
            break
        rows.append([" ".join(word.text for word in words[:-count]), *(word.text for word in words[-count:])])
    return [[Cell(text) for text in texts] for texts in rows] if len(rows) > 1 else []
