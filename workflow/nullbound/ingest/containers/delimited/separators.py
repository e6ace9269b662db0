"""What separates the cells of a text table, judged by the shape of its rows alone."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

import polars as pl

from nullbound.ingest.containers import limits

SEPARATORS = ("\t", ";", ",", "|", " ")  # of two that fit alike, the earlier is taken
# Between spaces a cell is a quoted string, one of R's or Stata's two-word headers, "< 2e-16", or a word.
SPACED_CELL = (
    r'"[^"]*"|(?i:std\.? err\S*|[tzf] value\b|(?:sum|mean) sq\b|robust se\b|(?:odds|haz\.) ratio'
    r"|\[\d\d% conf\.|[<>] \S+)|[^\s|]\S*"
)
SPACED_STARS = r"\s+(?:\*{1,3}|\.)\s*$"
NUMBER = re.compile(r"(?i)[-−+<>]? ?\d*[.,]?\d+(?:e[-+]?\d+)?\**")
STATEMENT = re.compile(r"[=<>≤≥]\s*[-−]?\.?\d")  # as in "p = .03"
COMMENT = re.compile(r"#|\s*$|[-=+_| ]{4,}$")

csv.field_size_limit(limits.MAX_WHOLE_BYTES)


def split_spaced(lines: pl.Series) -> pl.Series:
    if lines.str.contains(r"\*\s*$").any():
        lines = lines.str.replace(SPACED_STARS, "")
    if not lines.str.contains(r'["|<>]|[a-z]\.? [A-Za-z]|\s\s|^\s|\s$|[^\S ]').any():
        return lines.str.split(" ")
    return lines.str.extract_all(SPACED_CELL).list.eval(pl.element().str.strip_chars('"'))


@dataclass
class Shape:
    """The first rows of a file as one separator would split them. Without a separator, lines stay whole."""

    separator: str | None
    rows: list[list[str]]

    def __post_init__(self) -> None:
        widths = Counter(len(row) for row in reversed(self.rows) if len(row) > 1)
        self.width = max(widths, key=widths.__getitem__, default=1)
        self.numeric = [any(map(NUMBER.fullmatch, row)) for row in self.rows]
        self.header = next((at for at, row in enumerate(self.rows) if self._heads(row)), None)

    def _heads(self, row: list[str]) -> bool:
        short_by = 1 if self.separator in ("\t", " ") else 0  # R gives its row names no heading
        if len(row) < self.width - short_by or any(map(STATEMENT.search, row)):
            return False
        if self.separator == " " and any(map(NUMBER.fullmatch, row)):
            return False
        return any(re.search(r"[^\W\d]", cell) and not NUMBER.fullmatch(cell) for cell in row)

    @property
    def even(self) -> float:
        """The share of the rows under the header that have the usual width."""
        below = [] if self.header is None else self.rows[self.header + 1 :]
        return sum(len(row) == self.width for row in below) / max(len(below), 1)

    @property
    def fit(self) -> float:
        if self.separator is None:
            return len(self.rows) + 2 * sum(self.numeric)
        split = [at for at, row in enumerate(self.rows) if len(row) > 1]
        if not split or not self._is_likely():
            return 0
        return sum(1 + (len(self.rows[at]) == self.width) + 2 * self.numeric[at] for at in split)

    def _is_likely(self) -> bool:
        """Commas and spaces also stand inside numbers and statements, which then have no header as wide."""
        if self.separator == " ":
            names = "" if self.header is None else "".join(self.rows[self.header])
            return self.even >= 0.5 and any(self.numeric) and not re.search("[,;\t]", names)
        if self.separator == "\t" or self.header is not None:
            return True
        cells = (cell for row in self.rows if len(row) > 1 for cell in row)
        return any(not cell or ("." in cell and NUMBER.fullmatch(cell)) for cell in cells)


def shape_of(sample: list[str]) -> Shape:
    if declared := re.fullmatch(r'"?sep=([;,|\t])"?', sample[0]):  # Excel's way to say it
        return _shape(sample[1:], declared[1])
    lines = [line for line in sample if not COMMENT.match(line)] or sample
    # A header may itself start with #.
    lines = [line for line in sample[: sample.index(lines[0])] if line.startswith("#")][-1:] + lines
    text = "".join(lines)
    shapes = [_shape(lines, each) for each in (*SEPARATORS, None) if each is None or each in text]
    return max(shapes, key=lambda shape: shape.fit)


def _shape(lines: list[str], separator: str | None) -> Shape:
    if separator is None:
        rows = [[line] for line in lines]
    elif separator == " ":
        rows = split_spaced(pl.Series(lines, dtype=pl.String)).to_list()
    else:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return Shape(separator, [[cell.strip() for cell in row[: limits.MAX_COLUMNS + 1]] for row in rows])
