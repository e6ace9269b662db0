"""Tables whose results do not lie along their rows, rewritten with one result in each row."""

from nullbound.ingest.tables.headings import words
from nullbound.ingest.tables.layout import Layout
from nullbound.ingest.tables.reshaping.coefficients import coefficients_with_brackets
from nullbound.ingest.tables.reshaping.common import Reshaped
from nullbound.ingest.tables.reshaping.matrices import correlations, has_margins, two_by_two
from nullbound.ingest.tables.reshaping.transposed import statistics_in_rows
from nullbound.results.record import Role

# These are tried on a table whose headings name no result.
OTHER_SHAPES = (coefficients_with_brackets, correlations)


def reshaped(layout: Layout, alone: bool) -> Reshaped | None:
    top = [*layout.table.header, *layout.table.rows[:2]]
    unasked = any(words("unasked").fullmatch(text) for row in top for text in row.filled.values())
    if unasked or layout.tool.role == Role.NUISANCE or not layout.table.rows:
        return None
    # A program's cross-table, with its margins, comes with the program's own test.
    shapes = OTHER_SHAPES if has_margins(layout.table) and not alone else (*OTHER_SHAPES, two_by_two)
    others = (shape(layout.table) for shape in (() if layout.slots else shapes))
    return statistics_in_rows(layout) or next(filter(None, others), None)
