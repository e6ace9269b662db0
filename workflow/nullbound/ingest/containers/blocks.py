"""What every format is reduced to: passages, tables, and notices of what could not be read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from nullbound.results.reasons import Reason
from nullbound.results.record import Status

if TYPE_CHECKING:
    import polars as pl

MAX_SPAN = 60
MAX_TABLE_COLUMNS = 200


@dataclass(eq=False, slots=True)
class Cell:
    text: str
    columns: int = 1
    rows: int = 1
    indent: int = 0  # a row's label is indented under the heading of its group


@dataclass
class Grid:
    """A rectangle of cells from any container, with its titles and headers still in it."""

    where: str  # "Table 2", "sheet Results", or nothing for a file that is one table
    rows: list[list[Cell]]  # a merged cell is the same object in each place that it covers
    caption: str = ""
    notes: str = ""
    section: tuple[str, ...] = ()  # the headings above it, the outermost first
    numbered: bool = True  # whether a reader can count the rows as we do
    row_numbers: list[int] | None = None  # of `rows` in the file, if not 1, 2, 3, ...
    hidden_rows: frozenset[int] = frozenset()  # by their numbers
    stores_numbers: bool = False  # so a point is a decimal mark
    named_columns: bool = False  # the format itself says that the first row is the header
    separator: str | None = None  # of delimited text, whose rows each keep their own length
    cut_row: int | None = None  # the number of the row in the middle of which the file ends
    # The rows of a long table after `rows`, a block at a time and only once: `row`, and text columns "0",
    # "1", ... as many as the widest of `rows`. Delimited text adds each row's length, `cells`, the
    # list of its `surplus` cells, and whether it is `cut`.
    rest: Iterable["pl.DataFrame"] = ()

    def number(self, index: int) -> int:
        return index + 1 if self.row_numbers is None else self.row_numbers[index]


@dataclass
class Notice:
    where: str
    reason: Reason
    status: Status = Status.PROBLEM  # or skipped, for what is passed over on purpose
    details: dict[str, str] = field(default_factory=dict)  # for each {name} in the reason's words

    @property
    def words(self) -> str:
        return self.reason.words.format_map(self.details)


@dataclass
class Citation:
    """What a paper's file says of the paper."""

    title: str | None = None
    year: int | None = None
    journal: str | None = None


def year_in(date: str | None) -> int | None:
    year = re.search(r"(?<![0-9])(?:1[89]|20)[0-9]{2}(?![0-9])", date or "")
    return int(year[0]) if year else None


@dataclass
class GuessedEncoding:
    """The file is not Unicode, and nothing names its code page, so its letters may be wrong."""

    name: str


class Kind(StrEnum):
    BODY = auto()
    HEADING = auto()
    CAPTION = auto()  # of a figure or a table
    NOTE = auto()  # under a table
    FOOTNOTE = auto()


@dataclass
class Passage:
    text: str
    places: list[tuple[int, str]]  # the offset at which each page, line or section begins
    section: tuple[str, ...] = ()  # the headings above it, the outermost first
    kind: Kind = Kind.BODY
    cites: list[tuple[int, int]] = field(default_factory=list)  # where each citation starts and ends


Block = Passage | Grid | Notice | Citation | GuessedEncoding


def grid(rows: Iterable[list[Cell]]) -> list[list[Cell]]:
    """Rows in which merged cells are repeated, so that the columns line up."""
    laid: list[list[Cell]] = []
    hanging: dict[int, tuple[Cell, int]] = {}
    for number, cells in enumerate(rows):
        row: list[Cell] = []
        for cell in [*cells, None]:
            while len(row) in hanging and hanging[len(row)][1] > number:
                row.append(hanging[len(row)][0])
            if cell is not None:
                for _ in range(min(cell.columns, MAX_SPAN) if len(row) < MAX_TABLE_COLUMNS else 1):
                    if len(row) < MAX_TABLE_COLUMNS:
                        hanging[len(row)] = cell, number + cell.rows
                    row.append(cell)
        laid.append(row)
    return laid


def span(printed: str | None) -> int:
    return max(1, int(printed)) if printed and printed.isdecimal() and len(printed) < 5 else 1
