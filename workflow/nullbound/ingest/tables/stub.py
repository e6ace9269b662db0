"""Which columns name a table's rows: the one that identifies them, and the stub that makes their labels.

In a file of data only the first column, known ones and factors that tell rows apart are in the stub, since
others may be private.
"""

import re
from itertools import pairwise

from nullbound.ingest.tables.columns import Column, Tool, named
from nullbound.ingest.tables.headings import ESTIMATES, PRIMARY, words
from nullbound.ingest.tables.labels import NUMBERED, is_lettered, is_second_of_pair
from nullbound.ingest.tables.slots import SIDE_BY_SIDE
from nullbound.ingest.tables.table import Table


def naming_columns(
    table: Table, columns: list[Column], tool: Tool, in_document: bool
) -> tuple[Column | None, list[Column]]:
    ranked = sorted(columns, key=lambda column: column.meaning.rank)
    ids, labels = named(ranked, "id")[:1], named(ranked, "label")[:1]
    id_ = ids[0] if ids else columns[0] if columns and not columns[0].heading and table.header else None
    if tool.id_before_estimate and not (id_ and ids and id_.settled):
        before = [columns[each.at - 1] for each in named(columns, *ESTIMATES)[:1] if each.at]
        id_ = next((column for column in before if column.first not in SIDE_BY_SIDE), id_)
    if labels and labels[0].key == "label":
        return id_, labels
    if tool.label:
        return id_, [column for key in tool.label for column in columns if column.key == key]
    if id_ and id_.key == "id" and not labels:
        return id_, []
    stub = _leading_names(table, columns, ids + labels, in_document)
    if id_ in stub[:-1] and not stub[0].heading:
        id_ = None  # it names groups of rows
    stub = stub or [column for column in columns[::-1] if _names_from_right(table, column)]
    return id_, [*stub, *(column for column in labels if column not in stub)] or ids


def _leading_names(table: Table, columns: list[Column], known: list[Column], freely: bool) -> list[Column]:
    start = next((column.at for column in named(columns, *SIDE_BY_SIDE, *PRIMARY, "n", "n1")), len(columns))
    leading = [column for column in columns[:start] if column.cells]
    first = leading[:1]
    if any(column.name == "label" or column.at < start for column in known):
        first = []
    elif len(leading) > 1 and leading[1].holds_words and not (leading[0].heading or leading[0].holds_words):
        first = leading[1:2]  # after the rows' numbers
    pairs = (pair for pair in pairwise(leading) if is_second_of_pair(*pair))
    stub = {column for pair in pairs for column in pair if column.holds_words or is_lettered(column)}
    stub |= {column for column in leading if _names_rows(table, column, column in first, freely)}
    stub |= {column for column in leading if _is_telling_factor(table, column, stub)}
    return [column for column in leading if column in stub]


def _is_telling_factor(table: Table, column: Column, stub: set[Column]) -> bool:
    """Whether rows that have the same name so far are told apart by its levels, each of which recurs."""
    is_factor = column.name == "test" or (not column.name and 2 * len(set(column.cells)) <= len(column.cells))
    if not (stub and is_factor and column.holds_words) or _is_withheld(column) or column.heading == "test":
        return False
    names = [tuple(row[each.at] for each in stub) for row in table.rows]
    return len(set(zip(names, (row[column.at] for row in table.rows), strict=True))) > len(set(names))


def _is_withheld(column: Column) -> bool:
    return column.key == "id" or column.settled or bool(words("private").search(column.key))


def _names_from_right(table: Table, column: Column) -> bool:
    """Words under no heading may be private notes, unless an intercept shows them to be a model's terms."""
    is_shown = column.heading or column.has(f"(?i)^(?:{words('rows', 'intercept').pattern}|constant$)")
    return bool(column.holds_words and is_shown) and _names_rows(table, column, False, False)


def _names_rows(table: Table, column: Column, is_first: bool, freely: bool) -> bool:
    """`freely` is for a document, in which nothing is private."""
    if _is_withheld(column):
        return False
    if column.name == "test":
        return bool(column.meaning.qualifier) or (is_first and column.heading != "test")
    if not column.holds_words:
        if column.key in (*NUMBERED, "year"):
            return len(set(column.cells)) > 1
        if not column.heading and not column.name and len(table.headings) > column.at + 2 and table.title:
            return True
        measured = all(re.fullmatch(r"-?[\d.,]+(?:[eE][-+]?\d+)?", text) for text in column.cells)
        return is_first and not column.name and (not measured or bool(table.title))
    is_known = words("row_headings").fullmatch(column.key) or is_lettered(column) or not column.heading
    is_known = is_known or column.heading in table.columns[0][:200]  # SAS gives each factor its own column
    is_outer = len(column.cells) < len(table.rows) and column.at == 0
    if column.name in ("", "measure", "value", "events", "total"):
        return bool(is_first or is_known or is_outer or freely)
    return column.name in ("id", "label")
