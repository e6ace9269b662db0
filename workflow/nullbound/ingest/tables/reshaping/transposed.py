"""Statistics that are named by rows: a transposed table, a matrix with rows for r, p and N, or a row of
p-values under descriptives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nullbound.ingest.tables.column_checks import are_elements, look_like_p_values
from nullbound.ingest.tables.columns import Column, named
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, STATISTICS, Meaning, recognize, unmarked
from nullbound.ingest.tables.labels import Name, label_of, names_of
from nullbound.ingest.tables.layout import Layout
from nullbound.ingest.tables.reshaping.common import (
    Record,
    Reshaped,
    column_title,
    identity,
    leading_words,
    rewritten,
)
from nullbound.ingest.tables.slots import SIDE_BY_SIDE
from nullbound.ingest.tables.table import Row, is_filled, is_value

_SURELY_P = re.compile(r"(?i)\bp[- ]*val|^p\W*(?:for|trend|inter)|^p \(|sig")


@dataclass
class _Block:
    """The rows that together give one result in each column."""

    name: Name
    rows: dict[str, tuple[Row, Meaning]] = field(default_factory=dict)  # by the statistic as it is printed

    def has(self, *names: str) -> bool:
        return any(meaning.first in names for _, meaning in self.rows.values())


def statistics_in_rows(layout: Layout) -> Reshaped | None:
    table, stub = layout.table, leading_words(layout.table)
    own = {column.at for column in named(layout.columns, *P_VALUES)} if layout.slots else set()
    across = [at for at in range(stub[-1].at + 1, len(table.headings)) if at not in own]
    for naming in reversed(stub):
        if not any(_statistic(text, layout) for text in naming.cells) or are_elements(naming.cells):
            continue
        blocks = _blocks(layout, stub, naming, across)
        if _hold_tests(blocks, across):
            taken = {row for block in blocks for row, _ in block.rows.values() if not row.filled.keys() & own}
            return rewritten(table, list(_records(layout, blocks, across)), taken)
    return None


def _statistic(text: str, layout: Layout) -> Meaning | None:
    """Where the rows are results already, one may well be called "P" or "F"."""
    meaning = None if is_value(text) else recognize(text)
    if meaning is None or meaning.first not in (*SIDE_BY_SIDE, "n"):
        return None
    if text == "B" and "A" in layout.table.columns[0]:  # they are groups
        return None
    if not layout.slots and not meaning.guessed:
        return meaning
    if meaning.first in P_VALUES:
        return meaning if _SURELY_P.search(unmarked(text)) else None
    estimated = any(slot.get(*ESTIMATES) for slot in layout.slots)
    return meaning if meaning.first in ESTIMATES and meaning.has_interval and not estimated else None


def _blocks(layout: Layout, stub: list[Column], naming: Column, across: list[int]) -> list[_Block]:
    """Rows of one name belong together, until a statistic comes again or another subject does."""
    others = [column for column in stub if column is not naming]
    names = names_of(layout.table, others or stub, has_inner=bool(others))
    blocks: list[_Block] = []
    latest: dict[Name, _Block] = {}
    subjects: list[str] = []  # the rows of descriptives since the last statistic
    text = ""
    for row in layout.table.rows:
        text = row[naming.at] or (text if naming is not stub[-1] else "")
        meaning = _statistic(text, layout)
        if meaning is None or not any(is_filled(row[at]) for at in across):
            subjects += [names[row].own] if names[row].own and not others else []
            continue
        name = names[row] if others else Name(names[row].group, ())
        block = latest.get(name)
        if block is None or text in block.rows or (subjects and block.has(*P_VALUES)):
            alone = len(subjects) == 1 and not name.group and not layout.slots
            block = latest[name] = _Block(Name("", tuple(subjects)) if alone else name)
            blocks.append(block)
        block.rows[text], subjects = (row, meaning), []
    return blocks


def _hold_tests(blocks: list[_Block], across: list[int]) -> bool:
    rows = [pair for block in blocks for pair in block.rows.values()]
    p_rows = (row for row, meaning in rows if meaning.name in P_VALUES)
    p_cells = [row[at] for row in p_rows for at in across if is_filled(row[at])]
    return (
        (bool(p_cells) and look_like_p_values(p_cells))
        or any(meaning.first in ESTIMATES and meaning.has_interval for _, meaning in rows)
        or any(block.has("t", "f", "chi2") and block.has("df", "df2") for block in blocks)
        or any(block.has("r") and block.has("n") for block in blocks)
        or any(block.has(*ESTIMATES) and block.has("se", "interval", "ci_low") for block in blocks)
    )


def _records(layout: Layout, blocks: list[_Block], across: list[int]) -> Iterator[Record]:
    """A matrix has each pair twice, and each variable with itself."""
    first: set[tuple[str, ...]] = set()
    tested = (*P_VALUES, *ESTIMATES, *STATISTICS)
    for block in blocks:
        name, own = block.name, _unnumbered(block.name.own)
        # Only a correlation's N is that of its test; another may be the size of one group.
        rows = {text: pair for text, pair in block.rows.items() if pair[1].name != "n" or block.has("r")}
        for at in across:
            title = _unnumbered(column_title(layout.table, at))
            found = [row for row, meaning in rows.values() if meaning.first in tested and is_value(row[at])]
            if found and not (own and (own == title or (name.group, *name.parts[:-1], title, own) in first)):
                first.add((name.group, *name.parts[:-1], own, title))
                record = identity(name, title) if block.has(*ESTIMATES) else {}
                label = label_of(name.group, *name.parts, suffix=title) or unmarked(next(iter(rows)))
                if own and block.has("r"):
                    label = label_of(name.group, *name.parts[:-1], f"{own} and {title}")
                record["label"] = label
                yield found[0], record | {text: row[at] for text, (row, _) in rows.items()}


def _unnumbered(text: str) -> str:
    return re.sub(r"^\(?\d\d?[.)]\s+", "", text)
