"""The tables in what R, SPSS, SAS, Stata and their like print, found by their shape among other text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nullbound.ingest.containers.blocks import MAX_TABLE_COLUMNS, Grid
from nullbound.ingest.containers.printout import surroundings, unaligned
from nullbound.ingest.containers.printout.columns import Rows, rows_of
from nullbound.ingest.containers.printout.extent import extent_around
from nullbound.ingest.containers.printout.named_values import find_tests
from nullbound.ingest.containers.printout.words import RULE, VALUE, Line

CONTROL = re.compile(r"\x1b\[[\d;]*m|\f|  \\(?=\n)")  # colours, page breaks, and pandas's mark of a wrap
OUTPUT_PREFIX = re.compile(r"(?m)^(?: {4})?(?:##|#>)(?: |$)")  # knitr's and reprex's
# Plain prose has none of these.
SIGN_OF_OUTPUT = re.compile(r" (?: |(?<=[\d)*] )[-−<(]?\.?\d|on \d|(?<=data: ))|\t|\||│")


@dataclass
class Table:
    start: int
    end: int
    header: Rows
    body: Rows

    @property
    def headings(self) -> list[str]:
        return [cell.text for cell in self.header[-1]]


def split(text: str) -> Iterator[tuple[int, Grid | str]]:
    """The tables, and the lines that are in none, each with the number of its first line."""
    text = CONTROL.sub("", text)
    text = (OUTPUT_PREFIX.sub("", text) if "#" in text else text).replace("\N{NO-BREAK SPACE}", " ")
    text = "\n".join(line.rstrip(" ") for line in text.split("\n"))
    if not SIGN_OF_OUTPUT.search(text):
        yield from enumerate(text.split("\n"), start=1)
        return
    lines = [Line(each) for each in text.split("\n")]
    grids, taken = {}, set[int]()
    for start, end, grid in find_tests(text):
        grids[start] = grid
        taken.update(range(start, end))
    others = [Line("") if at in taken else line for at, line in enumerate(lines)]
    tables = _joined(_tables(others), others)
    taken.update(at for table in tables for at in range(table.start, table.end))
    for table, grid in zip(tables, _grids(tables, others), strict=True):
        grids[table.start] = grid
        if {"t", "t Value"}.intersection(table.headings) and (
            df := surroundings.residual_df(lines, table.start)
        ):
            grid.notes = f"{grid.notes}\nResidual degrees of freedom: {df}".strip()
    for at, line in enumerate(lines):
        if at in grids:
            grids[at].where, grids[at].numbered = f"line {at + 1}", False
            yield at + 1, grids[at]
        elif at not in taken:
            is_decoration = surroundings.LEGEND.match(line.text) or RULE.fullmatch(line.text.strip())
            yield at + 1, "" if is_decoration else line.text


def _tables(lines: list[Line]) -> Iterator[Table]:
    at = floor = 0
    while at < len(lines):
        if rows := unaligned.tabbed(lines, at):
            if unaligned.has_numbers(rows):
                yield Table(at, at + len(rows), rows[:1], rows[1:])
            at = floor = at + len(rows)
        elif at > floor and lines[at].is_row and (table := _table_at(lines, at, floor)):
            yield table
            at = floor = table.end
        else:
            at += 1


def _table_at(lines: list[Line], row: int, floor: int) -> Table | None:
    top = row - 2 if row - 2 >= floor and lines[row - 1].is_rule else row - 1
    counted = unaligned.counted(lines[top], lines, row)
    by_count = Table(top, row - 1 + len(counted), counted[:1], counted[1:]) if counted else None
    extent = extent_around(lines, row, floor)
    if extent is None or (by_count and by_count.end > extent.end):
        return by_count
    rows = rows_of(lines[extent.start : extent.body], lines[extent.body : extent.end])
    if rows is None or (by_count and any(cell.columns > 2 for cell in rows[0][-1])):
        return by_count  # the numbers line up by chance, and the headings do not
    return Table(extent.start, extent.end, *rows)


def _joined(tables: Iterator[Table], lines: list[Line]) -> list[Table]:
    """A table too wide for the page goes on in another, with the same row names and no title of its own."""
    joined: list[Table] = []
    for table in tables:
        if not joined or not (added := _added_columns(joined[-1], table, lines)):
            joined.append(table)
            continue
        last = joined[-1]
        depth = max(len(last.header), len(table.header))
        left, right = (
            each.header + each.header[-1:] * (depth - len(each.header)) + each.body for each in (last, table)
        )
        rows = [old + [new[at] for at in added] for old, new in zip(left, right, strict=True)]
        joined[-1] = Table(last.start, table.end, rows[:depth], rows[depth:])
    return joined


def _added_columns(last: Table, table: Table, lines: list[Line]) -> list[int]:
    def names(each: Table) -> list[list[str]]:
        return [[cell.text for cell in row[:labels]] for row in each.body]

    labels = next((at for at, cell in enumerate(table.body[-1]) if at and VALUE.fullmatch(cell.text)), 0)
    if not labels or len(last.headings) > MAX_TABLE_COLUMNS or names(last) != names(table):
        return []
    title = {line.text.strip() for line in lines[max(0, last.start - 3) : last.start]}
    between = (line.text for line in lines[last.end : table.start] if line.words)
    if not all(text.strip() in title or surroundings.LEGEND.match(text) for text in between):
        return []
    added = [at for at, name in enumerate(table.headings) if at >= labels and name not in last.headings]
    return added if len(added) >= len(table.headings) - labels - 1 else []


def _grids(tables: list[Table], lines: list[Line]) -> list[Grid]:
    floors = [0, *(table.end for table in tables)][:-1]
    titles = [
        surroundings.title_start(lines, each.start, floor) for each, floor in zip(tables, floors, strict=True)
    ]
    grids, outcome = [], ""
    for table, floor, title, ceiling in zip(tables, floors, titles, [*titles[1:], len(lines)], strict=False):
        caption = surroundings.text_of(lines[title : table.start])
        outcome = surroundings.outcome_after(lines[floor : table.start], outcome)
        if outcome and "Dependent Variable" not in caption:
            caption = f"{caption}\nDependent Variable: {outcome}".strip()
        if not table.headings[0]:  # R's table of terms ends its account of a model
            outcome = ""
        notes = surroundings.text_of(lines[table.end : surroundings.notes_end(lines, table.end, ceiling)])
        if group := surroundings.GROUP.fullmatch(lines[table.start - 1].text):
            for row in table.body:
                row[0].text = f"{group[1]}: {row[0].text}"
        grids.append(Grid("", table.header + table.body, caption, notes))
    # emmeans prints one table for each group, and their notes under the last.
    for at in reversed(range(1, len(tables))):
        is_next_group = tables[at].start - tables[at - 1].end <= 2 and surroundings.GROUP.fullmatch(
            lines[tables[at].start - 1].text
        )
        if is_next_group and tables[at].headings == tables[at - 1].headings:
            grids[at - 1].notes = grids[at].notes
    return grids
