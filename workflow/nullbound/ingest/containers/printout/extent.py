"""Which lines make a table: rows of numbers that line up, and the headings over them."""

import re
from dataclasses import dataclass

from nullbound.ingest.containers.printout.words import STATEMENT, Line

REMARK = re.compile(r"\w: | ~ |:\s*$")  # a heading holds no formula or name with its value
MAX_HEADER_LINES = 12
MAX_LEADING_LINES = 6  # rules and names of groups, between the header and the first numbers
MAX_LABEL_LINES = 12  # without numbers, between two rows


@dataclass
class Extent:
    start: int
    body: int  # the first line under the header
    end: int


class _Body:
    """The places at which the rows so far have numbers."""

    def __init__(self, first: Line) -> None:
        self.places: set[int] = set()
        self.margin = first.words[0].left
        # Left of Stata's one bar, a number is a factor's level.
        bar = first.text.find("|") if first.text.count("|") == 1 else 0
        self.labels_end = next((word for word in first.values if word.left >= bar), first.values[0]).left
        self.add(first)

    def add(self, line: Line) -> None:
        self.places.update(at for word in line.values for at in range(word.left, word.right))
        self.margin = min(self.margin, line.words[0].left)

    def fits(self, line: Line, after_gap: bool) -> bool:
        under = [word for word in line.words if self.places.intersection(range(word.left, word.right))]
        numbers = sum(word in under for word in line.values)
        strays = sum(not word.is_value and word.left >= self.labels_end for word in under)
        is_in_new_columns = line.is_row and all(
            word.is_value for word in line.words if word.right > self.labels_end
        )
        return numbers > strays or (is_in_new_columns and not after_gap)

    def is_label(self, line: Line) -> bool:
        """Whether the line has words, and only to the left of the numbers."""
        return bool(line.words) and line.words[-1].right < self.labels_end

    def is_heading(self, line: Line) -> bool:
        over = [word for word in line.words if word.right > self.labels_end]
        if not over or REMARK.search(line.text):
            return False
        is_indented = line.words[0].left >= self.labels_end - 1
        if STATEMENT.search(line.text) and not (is_indented and "p" not in line.text.lower()):
            is_set_out = any(word.apart for word in line.words) and self._lines_up(line)
            return is_set_out and not STATEMENT.search(line.text.replace(" p<.05", ""))  # it heads stars
        return is_indented or any(word.apart for word in line.words) or self._lines_up(line)

    def _lines_up(self, line: Line) -> bool:
        starts = {at for at in self.places if at - 1 not in self.places}
        ends = {at + 1 for at in self.places if at + 1 not in self.places}
        lefts, rights = {word.left for word in line.words}, {word.right for word in line.words}
        shared = max(len(starts & lefts), len(ends & rights))
        return shared > max(1, 0.6 * len(starts))


def extent_around(lines: list[Line], row: int, floor: int) -> Extent | None:
    """The table whose first row this is, if there is a header between `floor` and it."""
    body = _Body(lines[row])
    last = row - 1
    while last >= max(floor, row - MAX_LEADING_LINES) and (
        not lines[last].words or body.is_label(lines[last])
    ):
        last -= 1
    if last < floor or (lines[last].is_row and not _numbers_columns(lines[last])):
        return None
    if not body.is_heading(lines[last]):
        return None
    end = _end(lines, row, body)
    start = last
    while start > max(floor, last - MAX_HEADER_LINES) and _goes_on_above(lines[start - 1], lines[last], body):
        start -= 1
    return Extent(start, last + 1, end)


def _numbers_columns(line: Line) -> bool:
    return [word.text.rstrip(".") for word in line.values] == [str(n + 1) for n in range(len(line.values))]


def _goes_on_above(line: Line, lowest: Line, body: _Body) -> bool:
    if line.is_rule:
        return line.text.lstrip().startswith("|")  # a rule inside a box
    margin = min(body.margin, lowest.words[0].left)
    return bool(line.words) and line.words[0].left >= margin and body.is_heading(line) and not line.is_row


def _end(lines: list[Line], row: int, body: _Body) -> int:
    end, blanks = row + 1, 0
    for at in range(row + 1, len(lines)):
        line = lines[at]
        blanks += line.is_blank
        if blanks > 1 or at - end > MAX_LABEL_LINES:
            break
        if line.values and body.fits(line, blanks > 0) and (line.is_row or not blanks):
            body.add(line)
            end, blanks = at + 1, 0
        elif not line.words or (line.is_barred and body.is_label(line)):
            end += at == end and bool(line.words) and line.text[0] in "|│"  # the last label in a box goes on
        elif blanks or not body.is_label(line) or line.words[0].left < body.margin:
            break
        elif at == end and line.words[0].left > 0:
            end += 1  # the last label goes on
    return end
