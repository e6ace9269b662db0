"""Results that a table's cell writes out as a sentence would: "t(28) = 2.20, p = .036"."""

import re
from collections.abc import Iterator

from nullbound.ingest.entries import Entry
from nullbound.ingest.sentences.reader import entries_in_cell
from nullbound.ingest.tables.column_checks import is_in_our_columns
from nullbound.ingest.tables.headings import P_VALUES, hypothesis_in, words
from nullbound.ingest.tables.layout import Layout
from nullbound.ingest.tables.rows import Origin, TableEntry
from nullbound.ingest.tables.table import STATES_RESULT
from nullbound.results.record import Hypothesis, Role

# The lines under a forest table, and a total whose name goes on to give its heterogeneity.
ABOUT_THE_TOTAL = re.compile(r"(?i)heterogeneity|test (?:for|of)|.{0,40}\(I(?:²|2|-squared) ?=")
_TEXT = Origin(lenient=True, is_checked=True)


def results_in(text: str) -> Iterator[Entry]:
    for entry in entries_in_cell(text, prose=True):
        yield TableEntry("", entry.cells, entry.reasons, entry.status, entry.details, origin=_TEXT)


def columns_of_results(layout: Layout) -> set[int]:
    """In a file of data, only these are searched. Elsewhere "p < .05" is a comment, and may be private."""
    if is_in_our_columns(layout.columns) or any(slot.get(*P_VALUES, "result") for slot in layout.slots):
        return set()
    public = (column for column in layout.columns if not words("private").search(column.key))
    return {column.at for column in public if column.mostly(STATES_RESULT.search)}


def about_total(line: str) -> dict[str, str]:
    """A line on differences between subgroups, on heterogeneity, or on the total that was just given."""
    if hypothesis_in(line) == Hypothesis.INTERACTION:
        return {"hypothesis": Hypothesis.INTERACTION}
    return {"role": Role.NUISANCE if words("assumptions").search(line) or "(I" in line else Role.REPEAT}
