"""The rows of a typeset table to cells: its columns, its headings over several, and its wrapped cells."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise
from statistics import median

from nullbound.ingest.containers.blocks import Cell
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.containers.typeset.lines import Line, Piece, is_number
from nullbound.ingest.containers.typeset.tables import LEADING, Table

MAX_REACH = 12  # the columns that a heading may span to either side
_INTERVAL = re.compile(r"[(\[][^()\[\]]*[0-9](?:\s?[-;]\s?|,\s|\sto\s)-?[0-9.]+[)\]]\S{0,4}")
_UNFINISHED = re.compile(r"(?:[0-9][-,;]|\sto|±|×|[(\[])$")


class Columns:
    """Where the columns lie, from left to right."""

    def __init__(self, table: Table) -> None:
        self.extents: list[Piece] = []
        rows = [row for row in table.body if len(row.pieces) > 1]
        # The narrow pieces come first, so that one across several columns does not make them one.
        pieces = (piece for row in rows for piece in row.pieces)
        for piece in sorted(pieces, key=lambda piece: piece.right - piece.left):
            self._take(piece)
        self._join_ragged(rows)
        if table.header:
            self._take_headings(max(reversed(table.header), key=lambda row: len(row.pieces)), table.header)

    def under(self, piece: Piece) -> range:
        """The columns that the piece overlaps."""
        first = bisect_right(self.extents, piece.left, key=lambda column: column.right)
        return range(first, bisect_left(self.extents, piece.right, key=lambda column: column.left))

    def nearest(self, piece: Piece) -> range:
        if under := self.under(piece):
            return under
        beside = [at for at in (under.start - 1, under.start) if 0 <= at < len(self.extents)]
        at = min(beside, key=lambda at: _gap(piece, self.extents[at]))
        return range(at, at + 1)

    def of_headings(self, pieces: list[Piece], size: float) -> list[range]:
        """The columns of each piece. With one piece near each column, their order settles it."""
        pairs = zip(pieces, self.extents, strict=False)
        if len(pieces) == len(self.extents) and all(_gap(*pair) < size for pair in pairs):
            return [range(at, at + 1) for at in range(len(pieces))]
        return list(map(self.nearest, pieces))

    def hold(self, other: "Columns") -> bool:
        """Whether each of the other's columns of numbers lies under one of these."""
        places = [self.under(column) for column in other.extents[1:]]
        return all(len(under) == 1 for under in places) and len(set(places)) == len(places) > 1

    def split(self, row: Line) -> list[Piece]:
        """The row's pieces, with those taken apart that are two cells set close together."""
        pieces: list[Piece] = []
        for piece in row.pieces:
            apart = (
                piece.parts
                and len(self.under(piece)) > 1
                and all(len(self.under(part)) < 2 for part in piece.parts)
            )
            pieces += piece.parts if apart else [piece]
        return pieces

    def _take(self, piece: Piece) -> None:
        under = self.under(piece)
        if not under:
            self.extents.insert(under.start, Piece("", piece.left, piece.right))
        elif len(under) == 1:
            column = self.extents[under.start]
            column.left, column.right = min(column.left, piece.left), max(column.right, piece.right)

    def _join(self, at: int) -> None:
        self.extents[at].right = self.extents.pop(at + 1).right

    def _join_ragged(self, rows: list[Line]) -> None:
        """Two neighbours are one column if some piece lies across both and no row has a piece in each."""
        for at in reversed(range(len(self.extents) - 1)):
            covers = [[self.under(piece) for piece in self.split(row)] for row in rows]
            across = any(at in under and at + 1 in under for row in covers for under in row)
            both = any(at in left and at + 1 in right for row in covers for left, right in pairwise(row))
            if across and not both:
                self._join(at)

    def _take_headings(self, row: Line, header: list[Line]) -> None:
        """A heading beside its column, as left-aligned ones are, widens it. Any other has an empty column."""
        for piece in self.split(row):
            if self.under(piece):
                continue
            start = self.under(piece).start
            others = (other for line in header for other in line.pieces if not other.overlaps(piece))
            places = map(self.under, others)  # one above it may span it and its neighbour
            headed = {under.start for under in places if len(under) == 1}
            free = [at for at in (start - 1, start) if 0 <= at < len(self.extents) and at not in headed]
            free = [at for at in free if at or _gap(piece, self.extents[0]) < row.size]
            self._take(piece)
            if free:
                at = min(free, key=lambda at: _gap(piece, self.extents[at + (at == start)]))
                self._join(at)


def _gap(one: Piece, other: Piece) -> float:
    return max(one.left - other.right, other.left - one.right)


def header_rows(header: list[Line], columns: Columns) -> list[list[Cell]]:
    """The lines of a wrapped heading are made one cell, and a heading over several columns spans them."""
    lowest = [Cell("") for _ in columns.extents]
    rows, last = [lowest], header[-1]
    tops: dict[int, Line] = {}  # the highest line yet of each column's own heading
    for line in reversed(header):
        pieces, wide = columns.split(line), []
        for piece, under in zip(pieces, columns.of_headings(pieces, line.size), strict=True):
            below = next((tops[at] for at in under if at in tops), None)
            if below is None:
                lowest[under.start : under.stop] = [Cell(piece.text, len(under))] * len(under)
            elif not _wraps(piece, line, _cell_under(lowest, under), below):
                if len(rows) == 1 or not _wraps(piece, line, _cell_under(rows[0], under), last):
                    wide.append(piece)
                continue
            tops.update(dict.fromkeys(under, line))
        if wide:
            rows.insert(0, _spanning_row(wide, pieces, columns, rows[0], line.size))
        last = line
    return rows


def _cell_under(row: list[Cell], under: range) -> Cell | None:
    return row[under[0]] if row[under[0]] is row[under[-1]] and row[under[0]].text else None


def _wraps(piece: Piece, line: Line, heading: Cell | None, below: Line) -> bool:
    """Add the piece to the heading, which starts on the line `below`, if they are close enough to be one."""
    if heading is None or below.y - line.y > LEADING * line.size:
        return False
    start, rest = (heading.text, piece.text) if below is line else (piece.text, heading.text)
    heading.text = start + rest if start.endswith("-") else f"{start} {rest}"
    return True


def _spanning_row(
    wide: list[Piece], line: list[Piece], columns: Columns, below: list[Cell], size: float
) -> list[Cell]:
    """Each heading over the columns on which it is centred, or from its left edge to the next heading."""
    extents = columns.extents
    row = [Cell("") for _ in extents]
    places = [columns.nearest(piece) for piece in line]
    left_aligned = all(
        abs(piece.left - extents[columns.nearest(piece).start].left) < 0.2 * size for piece in wide
    )
    free = 1
    for piece, under, stop in zip(
        line, places, [*(each.start for each in places[1:]), len(row)], strict=True
    ):
        if piece in wide:
            centred = [
                range(first, last + 1)
                for first in range(max(free, under.start - MAX_REACH), under.start + 1)
                for last in range(max(under[-1], first + 1), min(stop, under.stop + MAX_REACH))
                if abs(extents[first].left + extents[last].right - piece.left - piece.right) < 3 * size
                and not _repeats(below[first : last + 1])
            ]
            if left_aligned:
                under = range(under.start, max(stop, under.stop))
            elif centred:
                under = (max if len(wide) > 1 else min)(centred, key=len)
            row[under.start : under.stop] = [Cell(piece.text, len(under))] * len(under)
        free = under.stop
    return row


def _repeats(headings: list[Cell]) -> bool:
    texts = [cell.text for cell in set(headings) if cell.text]
    return len(set(texts)) < len(texts)


def body_rows(body: list[Line], columns: Columns) -> list[list[Cell]]:
    body = _with_groups_on_top(body, columns)
    steps = [below.y - above.y for above, below in pairwise(row for row in body if row.has_values)]
    pitch = median(steps) if steps else 0
    rows: list[list[Cell]] = []
    for above, line in zip([None, *body], body, strict=False):
        row = _cells(line, columns)
        if above and _goes_on(rows[-1], row, (line.y - above.y) / line.size, pitch / line.size):
            for cell, rest in zip(rows[-1], row, strict=True):
                cell.indent = cell.indent if cell.text else rest.indent
                cell.text = f"{cell.text} {rest.text}".strip()
        else:
            rows.append(row)
    labels = [line.pieces[0] for line in body if columns.nearest(line.pieces[0]).start == 0]
    for edges in ([(each.left + each.right) / 2 for each in labels], [each.right for each in labels]):
        if edges and max(edges) - min(edges) < 0.5 * body[0].size:  # centred or set right, so not indented
            for row in rows:
                row[0].indent = 0
    return rows


def _with_groups_on_top(body: list[Line], columns: Columns) -> list[Line]:
    """Move the names of groups of rows to each group's first row, if they are set halfway down it."""
    named = [line for line in body if columns.nearest(line.pieces[0]).start == 0]
    has_name = set(named)
    rows = [replace(line, pieces=line.pieces[1:] if line in has_name else line.pieces[:]) for line in body]
    rows = [row for row in rows if row.pieces]
    if not named or named[0] is body[0] or 2 * len(named) > len(rows) or is_number(rows[0].pieces[0].text):
        return body
    at = 0
    for line in named:
        if at == len(rows) or rows[at].y > line.y + line.size:
            return body
        rows[at].pieces.insert(0, line.pieces[0])
        at = bisect_right(rows, 2 * line.y - rows[at].y + 0.7 * line.size, key=lambda row: row.y)
    return rows if at == len(rows) else body


def _cells(line: Line, columns: Columns) -> list[Cell]:
    row = [Cell("") for _ in columns.extents]
    for piece in columns.split(line):
        under = columns.nearest(piece)
        # A number that lies across columns spoils each, so that it is reported and not read.
        doubt = " ?" if len(under) > 1 and is_number(piece.text) else ""
        for at in under if doubt else under[:1]:
            row[at].text = f"{row[at].text} {piece.text}{doubt}".strip()
    row[0].indent = max(0, round((line.left - columns.extents[0].left) / (0.6 * line.size)))
    return row


def _goes_on(above: list[Cell], row: list[Cell], step: float, pitch: float) -> bool:
    """Whether a line is the rest of the row above it. The distances are in units of the font size."""
    pairs = [(plain(top.text), plain(cell.text)) for top, cell in zip(above, row, strict=True) if cell.text]
    numbers = [(top, text) for top, text in pairs[bool(row[0].text) :] if is_number(text)]
    if under := [(top, text) for top, text in numbers if top]:
        is_close = step <= LEADING and step < 0.8 * pitch
        return all(
            _UNFINISHED.search(top)
            or (top[-1] not in ")]" and (_INTERVAL.fullmatch(text) or (is_close and text[0] in "([")))
            for top, text in under
        )
    label = pairs[0][1]
    if step < 0.85:
        return True
    if numbers:  # the values stand on the last line of their label, or else the line above names a group
        return (
            step <= LEADING and step < 0.9 * pitch and label[0].islower() and row[0].indent <= above[0].indent
        )
    return step <= LEADING and (label[0].islower() or label[0] == "(" or step < 0.8 * min(pitch, 2))
