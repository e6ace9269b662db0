"""Finds the lines that make up tables, by their positions and numbers alone."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from nullbound.ingest.containers.blocks import MAX_TABLE_COLUMNS
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.containers.outline.captions import NOTE, is_caption
from nullbound.ingest.containers.outline.headings import could_be_heading, names_section
from nullbound.ingest.containers.typeset.lines import Line, Piece, is_number

MAX_HEADER_LINES = 10
MAX_LABEL_LINES = 8
# In units of the font size.
SAME_ROW = 0.3
MAX_STEP = 4.5
HEADING_SIZE = 1.3  # no row of a table is so much larger than the others
LEADING = 1.4  # the most between two lines of one cell

_NO_NUMBER = re.compile(r"(?i:ref(?:eren(?:ce|t))?\.?|n\.?[as]\.?|n/a)|[-–—−.…*]+")
_BARE_NUMBER = re.compile(r"(?:[<>] ?)?-?[0-9]*[.,]?[0-9]+(?:\**|\^?[a-e])")
_NAMES_P = re.compile(r"\bSig\.|^[pP](?:[- ]value)?$")
_MODELS = re.compile(r"\([1-9]\)")
_SENTENCE = re.compile(r"[=,;]$|^=|[a-z]{3}[.:]$|[0-9)]\.$|=\s?-?[0-9]*\.[0-9]")


@dataclass
class Table:
    """Each row is the lines that share a baseline, made one. `lines` are those that the rows were made of."""

    header: list[Line]
    body: list[Line]
    title: Line | None = None
    lines: list[Line] = field(default_factory=list)


def find_tables(lines: list[Line]) -> Iterator[Table]:
    """The header is empty where rows of numbers have none, as in a table that goes on from another page."""
    for run in _runs(lines):
        if any(line.has_values for line in run):
            rows = _rows(run)
            for table in _tables(list(rows)):
                table.lines = [line for row in (*table.header, *table.body) for line in rows[row]]
                table.lines += rows[table.title] if table.title else []
                yield table


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines that were drawn one after another, with no paragraph or caption among them."""
    run: list[Line] = []
    values: Line | None = None  # the run's last row of them
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        # One long line between others is a label.
        prose = line.is_prose and (before is None or after is None or before.is_prose or after.is_prose)
        stops = prose or is_caption(line.text)
        if stops or (run and _leaves_column(run[-1], line, values)):
            yield run
            run, values = [], None
        if not stops and len(line.pieces) <= MAX_TABLE_COLUMNS:
            run.append(line)
            values = line if len(line.pieces) > 2 and line.has_values else values
    yield run


def _leaves_column(above: Line, line: Line, values: Line | None) -> bool:
    """Whether the line starts a page, or another column of the page beside a table."""
    if line.y >= above.y - MAX_STEP * line.size:
        return False
    if line.where != above.where and line.where.startswith("page"):
        return True
    is_beside = values is not None and values.pieces[-1].right < line.left and line.y < values.y
    return is_beside and not line.has_values


def _rows(run: list[Line]) -> dict[Line, list[Line]]:
    """The rows from the top down, each with its lines: a table may be drawn a cell or a column at a time."""
    groups: list[list[Line]] = []
    for line in sorted(run, key=lambda line: line.y):
        if groups and line.y - groups[-1][0].y <= SAME_ROW * line.size:
            groups[-1].append(line)
        else:
            groups.append([line])
    rows = {}
    edges = {round(piece.left) for line in run if line.has_values for piece in line.pieces}
    for group in groups:
        cells = (
            cell
            for line in group
            for piece in line.pieces
            for cell in _cells_in(piece, edges if line.has_values else ())
        )
        pieces = sorted(cells, key=lambda piece: piece.left)
        main = max(group, key=lambda line: line.size)
        rows[Line(main.where, main.y, main.size, pieces, font=main.font)] = group
    return rows


def _cells_in(piece: Piece, edges: Container[int]) -> list[Piece]:
    """Cells that were set close together: bare numbers, or words that start where other rows' cells do."""
    bare = all(_BARE_NUMBER.fullmatch(plain(part.text)) for part in piece.parts)
    aligned = all(round(part.left) in edges and part.text[0].isupper() for part in piece.parts[1:])
    return list(piece.parts) if piece.parts and (bare or aligned) else [piece]


def _has_cells(row: Line) -> bool:
    """Whether it is a row of a table's body, and no part of a sentence."""
    texts = [piece.text for piece in row.pieces]
    if len(texts) < 2 or "=" in texts or texts[-1][-1] in "=" or len(texts) > MAX_TABLE_COLUMNS:
        return False
    return any(is_number(text) and text[-1] != "." for text in texts[1:])


def _is_wordy(row: Line) -> bool:
    return not any(is_number(piece.text) or _NO_NUMBER.fullmatch(piece.text) for piece in row.pieces[1:])


def _tables(rows: list[Line]) -> Iterator[Table]:
    free = first = 0
    while first < len(rows):
        if not (rows[first].has_values and _has_cells(rows[first])):
            first += 1
            continue
        end = _end(rows, first)
        start = _start(rows, free, first, _values_start(rows[first:end]))
        top = _top(rows, free, start)
        header, title = rows[top:start], None
        if len(header) > 1 and _is_title(header[0], header[1], rows[first]):
            title, header = header[0], header[1:]
        elif header and top > free and _is_title(rows[top - 1], header[0], rows[first]):
            title = rows[top - 1]
        valued = [row for row in rows[first:end] if row.has_values]
        if 3 * sum(map(_has_cells, valued)) > len(valued):  # or else they are the ticks of a figure's axis
            yield Table(header, rows[start if header else first : end], title)
        free = first = end


def _values_start(body: list[Line]) -> float:
    """Where the labels of the rows end and their numbers begin."""
    return min(_first_number(row).left for row in body if _has_cells(row))


def _first_number(row: Line) -> Piece:
    return next(piece for piece in row.pieces[1:] if is_number(piece.text))


def _end(rows: list[Line], first: int) -> int:
    """The index after the last row."""
    last, steps = first, list[float]()
    for at in range(first + 1, len(rows)):
        row, step = rows[at], rows[at].y - rows[at - 1].y
        if (
            step > MAX_STEP * row.size
            or at - last > MAX_LABEL_LINES
            or (row.size > HEADING_SIZE * rows[first].size and len(row.pieces) == 1 and not row.has_values)
            or _heads_another(rows[last : at + 1], steps)
        ):
            break
        if _has_cells(row) or (
            step <= LEADING * row.size and last == at - 1 and _is_rest_of_row(row, rows[first])
        ):
            steps += [step] if last == at - 1 else []
            last = at
    return last + 1


def _heads_another(rows: list[Line], steps: list[float]) -> bool:
    """Whether the last of these rows, which begin with the last of a table's, is a new header."""
    row, last = rows[-1], rows[-1].pieces[-1]
    if len(row.pieces) < 2 or not _is_wordy(row):
        return False
    usual = max(median(steps[-20:] or [0]), 1.6 * row.size)
    if any(below.y - above.y > 1.4 * usual for above, below in pairwise(rows)):
        return True
    above = rows[-2]
    if len(rows) > 2 and len(above.pieces) == 1 and above.left > rows[0].left + 3 * row.size:
        return row.y - above.y > 2 * row.size  # under a centred title
    is_wrapped = row.y - rows[-2].y <= LEADING * row.size and last.text[0].islower() and len(last.text) > 2
    reaches_end = last.right > rows[0].pieces[-1].left
    return len({piece.text for piece in row.pieces[1:]}) > 2 and reaches_end and not is_wrapped


def _is_rest_of_row(row: Line, full_row: Line) -> bool:
    first = row.pieces[0].text
    if is_number(first):
        return first[-1] != "."
    is_label = row.pieces[-1].right < full_row.pieces[1].left and not (
        NOTE.match(first) or names_section(first)
    )
    is_rest = first[0].islower() and first[1:2] not in (".", " ", ")")
    return (is_label or is_rest) and not (row.is_prose or _SENTENCE.search(row.text))


def _start(rows: list[Line], free: int, first: int, numbers: float) -> int:
    """The index of the body's first row. Rows of counts, and labels alone, may stand before any value."""
    start = first
    while start > free and first - start < MAX_LABEL_LINES:
        row = rows[start - 1]
        in_stub = row.left < numbers - 3 * row.size or row.left < rows[first].left + row.size
        is_label = len(row.pieces) == 1 or row.pieces[-1].right < numbers - row.size
        is_counts = all(is_number(piece.text) or _NO_NUMBER.fullmatch(piece.text) for piece in row.pieces[1:])
        if not (in_stub and (is_label or is_counts)) or _MODELS.fullmatch(row.pieces[-1].text):
            break
        start -= 1
    return start


def _top(rows: list[Line], free: int, start: int) -> int:
    """The index of the header's first row."""
    top = start
    # In a table with padded rows, the lines of the header are as far apart as the others.
    padded = 1.1 * (rows[start].y - rows[start - 1].y) if start > free else 0
    while top > free and start - top < MAX_HEADER_LINES:
        row, below = rows[top - 1], rows[top]
        most = MAX_STEP * row.size if top == start else max(2.6 * row.size, padded * (len(row.pieces) > 1))
        if below.y - row.y > most or row.has_values:
            break
        at_left = row.left < min(other.left for other in rows[top : start + 1]) + row.size
        # The heading of the labels may stand halfway between two lines, or be wrapped.
        reach = 0 if top == start else LEADING if below.text[0].islower() else 0.9
        is_text = at_left and below.y - row.y > reach * row.size
        if len(row.pieces) == 1 and (is_text or _SENTENCE.search(row.text)):
            break
        if any(piece.text.count(" ") > 12 or piece.text == "=" for piece in row.pieces):
            break
        top -= 1
    if any(len(row.pieces) > 1 for row in rows[top:start]):
        return top
    is_list = any(
        len(row.pieces) == 2 and _NAMES_P.search(row.pieces[0].text) for row in rows[start : start + 8]
    )
    return (
        start - 1 if top < start and is_list and rows[start - 1].left > rows[start].pieces[0].right else start
    )


def _is_title(row: Line, below: Line, values: Line) -> bool:
    if len(row.pieces) > 1 or not could_be_heading(row.text) or _SENTENCE.search(row.text):
        return False
    stands_out = (
        row.font != values.font and "" not in (row.font, values.font)
    ) or row.size > 1.05 * values.size
    return stands_out and LEADING * row.size < below.y - row.y < MAX_STEP * row.size
