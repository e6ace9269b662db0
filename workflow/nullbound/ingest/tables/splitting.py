"""A grid to the tables in it: where each starts, which rows are its header, and its title and notes."""

import re
from collections.abc import Collection

from nullbound.ingest.containers.blocks import Grid
from nullbound.ingest.tables.columns import further_names
from nullbound.ingest.tables.headings import PRIMARY, key_of, recognize
from nullbound.ingest.tables.table import STATES_RESULT, Row, Table, is_filled, is_note, is_value
from nullbound.settings import Settings

MOST_HEADER_ROWS = 6
_RULE = re.compile(r"[-=_+|:]{4,}")  # drawn in dashes


def rows_of(grid: Grid) -> list[Row]:
    numbers = map(grid.number, range(len(grid.rows)))
    return [Row(at, cells, at == grid.cut_row) for at, cells in zip(numbers, grid.rows, strict=True)]


def tables_in(grid: Grid, rows: list[Row], settings: Settings) -> list[Table]:
    rows = [row for row in rows if not (row.filled and all(map(_RULE.fullmatch, row.filled.values())))]
    if grid.named_columns:
        tables = [Table(_headings(rows[:1]), [row for row in rows[1:] if row.filled], rows[:1])]
    else:
        tables = _Splitter(rows, further_names(settings.columns)).split()
    for table in tables:
        if not grid.rest:
            _drop_covered_columns(table)
        width = max((max(row.filled, default=0) + 1 for row in table.rows), default=0)
        if grid.separator is None or not table.header:  # in delimited text, a surplus cell is a fault
            table.headings += [()] * (width - len(table.headings))
        table.title = "\n".join(filter(None, [grid.caption, table.title]))
        below = [row.text for row in table.rows if len(row.filled) == 1 and is_note(row.text)]
        table.notes = " ".join(filter(None, [*below, table.notes, grid.notes]))
    return tables


def _drop_covered_columns(table: Table) -> None:
    """Typesetters merge cells over columns that hold nothing of their own."""
    last = table.header[-1] if table.header else Row(0, [])
    covered = {at for at in range(1, len(last.cells)) if last.cells[at] is last.cells[at - 1]}
    if covered := covered and covered.difference(*(row.filled for row in table.rows)):
        table.header = [row.without(covered) for row in table.header]
        table.rows = [row.without(covered) for row in table.rows]
        table.headings = [path for at, path in enumerate(table.headings) if at not in covered]


class _Splitter:
    def __init__(self, rows: list[Row], further: Collection[str]) -> None:
        self.rows, self.further_names = rows, further
        self.left = min((min(row.filled) for row in rows if row.filled), default=0)
        self.tables: list[Table] = []
        self.results: set[int] = set()  # the columns of the latest table whose headings name results
        self.numeric: set[int] = set()  # its columns that have held numbers

    def split(self) -> list[Table]:
        between: list[Row] = []  # blank rows and lines of text since the last row of cells
        at = 0
        while at < len(self.rows):
            row, taken = self.rows[at], 1
            if self._starts_table(at, between):
                header, taken = self._header(at)
                self._open(header, between)
                between = []
            elif not row.filled or self._is_line(row):
                between.append(row)
            else:
                if not self.tables:
                    self._open([], between)
                    between = []
                self._extend([*between, row])
                between = []
            at += taken
        if self.tables:
            self._extend(between)
        return self.tables

    def _is_line(self, row: Row) -> bool:
        """A title, a note, or the heading of a group of rows."""
        text = row[self.left]
        return len(row.filled) == 1 and bool(text) and not is_value(text)

    def _names_result(self, text: str) -> bool:
        found = recognize(text)
        return (found is not None and found.first in PRIMARY) or key_of(text) in self.further_names

    def _is_data(self, row: Row, first: bool = False) -> bool:
        """A header may hold some numbers ("2.5 %", years), and a row of data some names ("P", "t")."""
        texts = [text for at, text in row.filled.items() if at > self.left or not first] or [row.text]
        values = [text for text in texts if is_value(text) or STATES_RESULT.search(text)]
        if not values:
            return False
        is_headed = len(values) > 1 and ("N" in texts or key_of(row[self.left]) == "variable")
        if first and (len(values) > 2 or is_headed) and values == [str(at + 1) for at in range(len(values))]:
            return False  # the numbered columns of a matrix
        names = [text for text in row.filled.values() if text not in values and recognize(text)]
        decimals = [text for text in values if re.search(r"[.,]\d", text)]
        names_result = first and any(self._names_result(text) for text in names if text != row[self.left])
        if names_result and all(text.endswith("%") and recognize(text) for text in decimals):
            return False
        return len(values) + bool(decimals) > len(names)

    def _starts_table(self, at: int, between: list[Row]) -> bool:
        row, table, after_gap = self.rows[at], self.tables[-1] if self.tables else None, bool(between)
        if table and self.results and not after_gap and any(is_value(row[k]) for k in self.numeric):
            return False
        if not row.filled or self._is_data(row, first=not self.results or after_gap):
            return False
        if self._is_line(row):  # or the header of a table with one column
            below = next((other for other in self.rows[at + 1 : at + 4] if other.filled), row)
            alone = len(below.filled) == 1 and (self._names_result(row.text) or is_value(below.text))
            return alone and not self.results and not (table and table.header and table.rows)
        if sum(text.endswith(":") for text in row.filled.values()) > 1:
            return False  # names and their values, as above statsmodels' tables
        if table is None:
            return True
        if repeats_header(row, table) and not after_gap:
            return False
        worded = {k for k, text in row.filled.items() if is_filled(text) and not is_value(text)}
        naming = {k for k in worded if self._names_result(row[k])}
        if not self.results and naming - {self.left}:
            return True
        titled = after_gap and bool(between[-1].filled) and not all(line.filled for line in between)
        if len(row.filled) == 1 or (titled and not row[self.left]):
            return titled and bool(worded)
        if after_gap and not titled and not naming and self.results and not worded & self.results:
            return False  # the headings of a further panel
        if after_gap:
            enough = 2 if len(self.numeric) > 1 else 1
            return bool(naming - {self.left}) or len(worded & self.numeric) >= enough
        known = {k for k in worded if recognize(row[k])}
        return len(known & self.numeric) > 1 or (bool(naming & self.numeric) and len(known) > 1)

    def _header(self, start: int) -> tuple[list[Row], int]:
        """The rows of the header, and how many rows they take with the blank ones between them."""
        header, end = [self.rows[start]], start + 1
        for at in range(start + 1, min(start + MOST_HEADER_ROWS, len(self.rows))):
            if self.rows[at].filled:
                if not (self._continues(header[-1], self.rows[at]) or self._awaits_names(header, at)):
                    break
                header.append(self.rows[at])
                end = at + 1
        return header, end - start

    def _awaits_names(self, header: list[Row], at: int) -> bool:
        """Merged headings, and perhaps times or doses under them, stand above those that name results."""
        cells = [text for row in header for text in row.filled.values()]
        if len(header[0].filled) < 2 or not header[0].has_merged or any(map(self._names_result, cells)):
            return False
        for row in self.rows[at : at + 2]:
            if any(re.search(r"[.,]\d", text) for text in row.filled.values()):
                return False
            if any(self._names_result(text) for k, text in row.filled.items() if k > self.left):
                return not self._is_data(row, first=True)
        return False

    def _continues(self, upper: Row, row: Row) -> bool:
        below = [at for at, text in row.filled.items() if at > self.left and is_filled(text)]
        if not below or self._is_data(row, first=True) or (row[self.left] and is_value(row[below[0]])):
            return False
        if max(below) < min(upper.filled.keys() - {self.left}, default=0):
            return False  # it names a row whose values are all missing
        if row[self.left] and row[self.left] == upper[self.left]:
            return True
        spanned = any(not upper[at] for at in below)
        names = any(recognize(row[at]) for at in below)
        if row[self.left]:
            return spanned and (names or not upper[self.left])
        return spanned or not upper[self.left] or all(recognize(row[at]) or "=" in row[at] for at in below)

    def _open(self, header: list[Row], between: list[Row]) -> None:
        lines = [row for row in between if row.filled]
        titles = [row.text for row in lines]
        if self.tables and not self.tables[-1].rows:  # a title that was split into cells
            last = self.tables.pop()
            titles = [last.title, *(row.text for row in last.header), *titles]
        elif self.tables:
            gap = next((at for at, row in enumerate(between) if not row.filled), 0)
            notes = [row for row in lines if is_note(row.text) or row in between[:gap]]
            self.tables[-1].rows += notes
            titles = [row.text for row in lines if row not in notes]
        self.tables.append(Table(_headings(header), [], header, "\n".join(filter(None, titles[-6:]))))
        self.results = {at for row in header for at, text in row.filled.items() if self._names_result(text)}
        self.numeric = set()

    def _extend(self, rows: list[Row]) -> None:
        table = self.tables[-1]
        table.rows += [row for row in rows if row.filled]
        if len(table.rows) < 50:
            self.numeric |= {at for row in rows for at, text in row.filled.items() if is_value(text)}


def repeats_header(row: Row, table: Table) -> bool:
    """Whether it has the header's words again, but for the first, which may name a new panel."""
    texts = list(row.filled.items())[-max(len(row.filled) - 1, 1) :]
    return any(all(upper[at] == text for at, text in texts) for upper in table.header) and len(row.filled) > 1


def _headings(header: list[Row]) -> list[tuple[str, ...]]:
    """Where no cell is merged, a heading spans the empty cells to its right that have headings below."""
    width = max((len(row.cells) for row in header), default=0)
    lines = [[row.cell(at).text for at in range(width)] for row in header]
    merged = any(row.has_merged for row in header)
    for depth, line in enumerate(() if merged else lines[:-1]):
        for at in range(2, width):
            below = all(any(lower[k] for lower in lines[depth + 1 :]) for k in (at - 1, at))
            if not line[at] and below and all(upper[at] == upper[at - 1] for upper in lines[:depth]):
                line[at] = line[at - 1]
    return [tuple(dict.fromkeys(filter(None, column))) for column in zip(*lines, strict=True)]
