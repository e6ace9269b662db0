"""A table's lines to cells, by the places of their words."""

import re
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise

from nullbound.ingest.containers.blocks import MAX_TABLE_COLUMNS, Cell
from nullbound.ingest.containers.printout.words import Line, Word

Rows = list[list[Cell]]
BOX_EDGE = re.compile(r"\+-|[├╰└╞]")
UNFINISHED = re.compile(r"(?:\b(?:for|of|the|Confidence)|(?<![Ll]ower \d)(?<![Uu]pper \d)\d%|=|\[[^]]*)$")


@dataclass
class Column:
    left: int
    right: int
    words: list[Word] = field(default_factory=list)

    @property
    def is_numeric(self) -> bool:
        return all(word.is_value for word in self.words)

    @property
    def is_stars(self) -> bool:
        return all(word.text.strip("*") in ("", "ns") for word in self.words)


@dataclass
class Heading:
    text: str
    left: int
    right: int


def rows_of(header: list[Line], body: list[Line]) -> tuple[Rows, Rows] | None:
    """The header's rows and the body's; None if the lines do not really make columns."""
    header = [line for line in header if line.words]
    columns = _columns(header, body)
    if len(columns) > MAX_TABLE_COLUMNS or not any(column.is_numeric for column in columns):
        return None
    flush_left = _is_flush_left(columns, header)
    headings = _headings(header, columns, flush_left)
    columns = _with_empty_columns(columns, headings[-1])
    stacks = _stacks(headings, columns, flush_left)
    labels = _label_columns(columns, stacks)
    numbers = [word for column in columns[labels:] for word in column.words]
    if len(numbers) < 2 or not all(stacks[labels:]) or _run_together(body, columns):
        return None
    depth = max(map(len, stacks))
    head = [
        [stack[min(at, len(stack) - 1)] if stack else Cell("") for stack in stacks] for at in range(depth)
    ]
    # Stars only repeat a column of p-values, but tell what the brackets under coefficients hold.
    has_brackets = any(line.words and all(word.text[0] == "(" for word in line.words) for line in body)
    texts = [_texts(line, columns, has_brackets) for line in body]
    if flush_left or any(BOX_EDGE.match(line.text) for line in body):
        rows = _unwrapped([row for row in texts if any(row)], _rooms(columns[: labels + 1], flush_left))
    elif labels and all(line.is_barred for line in body if line.words):
        rows = _under_their_groups(texts)
    else:
        rows = [row for row in texts if any(row)]
    return head, [[Cell(text) for text in row] for row in rows]


def _columns(header: list[Line], body: list[Line]) -> list[Column]:
    """Runs of places between gutters. One space in every row may be only the space within a label."""
    firsts = {line.words[0] for line in body if line.words}
    runs: list[Column] = []
    for word in sorted((word for line in body for word in line.words), key=lambda word: word.left):
        if not runs or word.left > runs[-1].right:
            runs.append(Column(word.left, word.right))
        runs[-1].right = max(runs[-1].right, word.right)
        runs[-1].words.append(word)
    columns = runs[:1]
    for run in runs[1:]:
        before = columns[-1]
        is_headed = any(word.overlaps(run.left, run.right) for line in header for word in line.words)
        stands_apart = any(
            word.apart or word in firsts for word in (*run.words, *header[-1].words) if word.left == run.left
        )
        if (
            stands_apart
            or run.left > before.right + 1
            or (is_headed and (run.is_numeric or before.is_numeric))
        ):
            columns.append(run)
        else:
            columns[-1] = Column(before.left, run.right, before.words + run.words)
    return columns


def _is_flush_left(columns: list[Column], header: list[Line]) -> bool:
    words = [word for line in header for word in line.words]
    numeric = [column for column in columns if column.is_numeric]
    lefts = {word.left for word in words}.intersection(
        column.left for column in numeric if all(word.left == column.left for word in column.words)
    )
    return len(lefts) > len({word.right for word in words}.intersection(column.right for column in numeric))


def _headings(header: list[Line], columns: list[Column], flush_left: bool) -> list[list[Heading]]:
    lines: list[list[Heading]] = []
    for line in header:
        above = {heading.left for each in lines for heading in each if flush_left}
        headings: list[Heading] = []
        is_boxed = line.text.startswith("|") and line.text.count("|") > 3  # so bars part its headings
        for word in line.words:
            if (
                not headings
                or word.apart
                or word.left in above
                or (not is_boxed and _parts(headings[-1], word, columns, flush_left))
            ):
                headings.append(Heading(unescape(word.text), word.left, word.right))
            else:
                headings[-1].text += f" {word.text}"
                headings[-1].right = word.right
        lines.append(headings)
    return lines


def _parts(heading: Heading, word: Word, columns: list[Column], flush_left: bool) -> bool:
    """One space parts two headings only at the edge of a column, and not in the middle of a phrase."""
    if UNFINISHED.search(heading.text) or word.text in ("for", "of", "the", "="):
        return False
    if flush_left:
        return any(word.left == column.left for column in columns)
    return any(
        heading.right == column.right
        or (heading.left == column.left and word.overlaps(after.left, after.right))
        for column, after in pairwise(columns)
    )


def _under(heading: Heading, columns: list[Column]) -> list[int]:
    return [at for at, each in enumerate(columns) if each.left < heading.right and heading.left < each.right]


def _with_empty_columns(columns: list[Column], lowest: list[Heading]) -> list[Column]:
    """A heading over nothing is that of an empty column, unless a column beside it has no other."""
    headed = {at for heading in lowest for at in _under(heading, columns)}
    empty = []
    for heading in lowest:
        beside = sum(column.left < heading.left for column in columns)
        if not _under(heading, columns) and {beside - 1, beside} & set(range(len(columns))) <= headed:
            empty.append(Column(heading.left, heading.right))
    return sorted(columns + empty, key=lambda column: column.left)


def _stacks(headings: list[list[Heading]], columns: list[Column], flush_left: bool) -> list[list[Cell]]:
    """Each column's headings from the top. A heading over several columns is the same cell in each."""
    stacks: list[list[Cell]] = [[] for _ in columns]
    opened = {len(columns)}  # where a heading has started, in this line or above, and where labels stand
    opened.update(at for at, column in enumerate(columns) if not column.is_numeric)
    for line in headings:
        spans = [
            _under(heading, columns) or _nearest(heading, columns, line is headings[-1]) for heading in line
        ]
        opened.update(span[0] for span in spans)
        for heading, span in zip(line, spans, strict=True):
            if flush_left:
                span = list(range(span[0], min((at for at in opened if at > span[0]), default=span[0] + 1)))
            above = [stacks[at][-1] for at in span if stacks[at]]
            cell = Cell(heading.text, len(span))
            if len(set(above)) == 1 and above[0].columns == len(above):  # wrapped
                cell.text = f"{above[0].text} {cell.text}"
                for at in span:
                    del stacks[at][-1:]
            for at in span:
                stacks[at].append(cell)
    return stacks


def _nearest(heading: Heading, columns: list[Column], is_lowest: bool) -> list[int]:
    """An upper heading halfway between two columns spans both."""
    gaps = [max(column.left - heading.right, heading.left - column.right) for column in columns]
    both = [at for at, gap in enumerate(gaps) if gap <= min(gaps) + 1 and columns[at].is_numeric]
    return both if len(both) == 2 and not is_lowest else [gaps.index(min(gaps))]


def _label_columns(columns: list[Column], stacks: list[list[Cell]]) -> int:
    """How many columns at the left name the rows. Some of those may hold numbers, as a model's does."""
    headed = [column.is_numeric and bool(stack) for column, stack in zip(columns, stacks, strict=True)]
    last = max((at for at, each in enumerate(headed) if each), default=0)
    return max((at + 1 for at in range(last) if not (headed[at] or columns[at].is_stars)), default=0)


def _run_together(body: list[Line], columns: list[Column]) -> bool:
    """Whether a column has two numbers of one row, as when the spaces that lined them up were lost."""
    edges = {column.left for column in columns}
    return any(
        "." in first.text and "." in second.text and edges.isdisjoint(range(first.right, second.left + 1))
        for line in body
        for first, second in pairwise(line.values)
    )


def _texts(line: Line, columns: list[Column], with_stars: bool) -> list[str]:
    words = [(word.left, word.text + word.stars * with_stars) for word in line.words]
    texts = (" ".join(text for left, text in words if each.left <= left < each.right) for each in columns)
    # A tibble pads its exponents, and SPSS puts its stars in brackets.
    return [re.sub(r"(\de[-+]) |(?<=\d)\((\*+)\)", r"\1\2", text) for text in texts]


def _rooms(columns: list[Column], flush_left: bool) -> list[int]:
    """How long a label may be in each column but the last. A box is drawn tightly around its labels."""
    return [(after.left - 1 if flush_left else each.right) - each.left for each, after in pairwise(columns)]


def _unwrapped(lines: list[list[str]], rooms: list[int]) -> list[list[str]]:
    """Labels that were too long for their column, put together in the row in which they start."""
    rows: list[list[str]] = []
    starts: dict[int, tuple[list[str], list[str]]] = {}  # each column's last label: its row and first line
    for above, line in zip([[""] * len(rooms), *lines], lines, strict=False):
        row = list(line)
        for at, room in enumerate(rooms):
            if line[at] and above[at] and _goes_on(line, above[at], starts[at][1], at, len(rooms), room):
                starts[at][0][at] += f" {line[at]}"
                row[at] = ""
            elif line[at]:
                starts[at] = row, line
        if any(row):
            rows.append(row)
    return rows


def _goes_on(line: list[str], above: str, first: list[str], at: int, labels: int, room: int) -> bool:
    word = line[at].split()[0]
    if len(f"{above} {word}") <= room:
        return False
    if not any(line[labels:]):
        return True
    # Beside numbers a label goes on only while the labels within it have not started again.
    inner = [(now, then) for now, then in zip(line[at + 1 : labels], first[at + 1 :], strict=False) if now]
    is_new = word.isdigit() or word == first[at].split()[0]
    return (
        bool(inner)
        and not is_new
        and all(then for _, then in inner)
        and any(now != then for now, then in inner)
    )


def _under_their_groups(lines: list[list[str]]) -> list[list[str]]:
    """Stata names a factor or an equation in a row of its own, and ends its levels with an empty one."""
    rows, group = [], ""
    for label, *numbers in lines:
        if any(numbers):
            rows.append([f"{group}: {label}" if group and label != "_cons" else label, *numbers])
        else:
            group = f"{group}{label}" if group.endswith("#") else label
    return rows
