"""One table of a grid: its headings apart from its rows."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from nullbound.errors import InputError, NoResultsError
from nullbound.ingest.containers.blocks import Cell, Grid
from nullbound.ingest.tables.cells import MISSING
from nullbound.ingest.tables.headings import unmarked
from nullbound.results.reasons.tables import Unreadable

EMPTY = Cell("")
NO_NAME = MISSING - {"x", "none"}  # some marks for a missing number are also common names of rows
_VALUE = re.compile(
    r"""(?!\(\d\d?\)$)[(\[]?[<>≤≥=~]{0,2}\s?[-+]?\s?[.,·]?\d(?:[-+\d.,·;:/%±×^⁰¹²³⁴-⁹⁻\s()\[\]*]|[eEx](?=\W?\d)|to|à|bis)*+[a-eᵃᵇᶜᵈ]?
    |-?\d*[.,]\d+\s?(?i:n\.?s\.?\s?)?[(\[].{0,50}\d[)\]]|(?i:n\.?s\.?)|.*\((?i:ref)\w*\.?\)""",
    re.X,
)
# "t(28) = 2.2" or "p < .05", though not "n = 20" or "Age < 65".
STATES_RESULT = re.compile(r"(?:\b[pP](?:.?values?)?\s?[=<>≤≥]|\d[)\]]\s?=|\b[tzZF]\s?=|[2²]\s?=)\s?[-−.,\d]")
_NOTE = re.compile(
    r"(?i:(?:notes?|sources?|abbreviations?)\b|signif|legend)|[*†‡#^]|[-=_+]{3}|[a-z][.)]?\s[A-Z\d]|\[\d\]\s"
)


@lru_cache(maxsize=20_000)
def is_value(text: str) -> bool:
    """Whether a cell holds numbers rather than words."""
    return bool(_VALUE.fullmatch(text) or (len(text) < 80 and _VALUE.fullmatch(unmarked(text))))


def is_filled(text: str) -> bool:
    return text.lower() not in MISSING


def is_name(text: str) -> bool:
    return text.lower() not in NO_NAME


def is_note(text: str) -> bool:
    return _NOTE.match(text) is not None


def number_in(text: str) -> float | None:
    """Roughly, to judge a table's structure. `cells.read_numbers` reads the numbers that are used."""
    match = re.fullmatch(r"[<>≤≥]?\s?(-?\d*[.,]?\d+(?:[eE][-+]?\d+)?)[a-eᵃᵇᶜᵈ]?", unmarked(text))
    return float(match[1].replace(",", ".")) if match else None


def unreadable(why: Unreadable, harmless: bool = False, **details: object) -> InputError:
    """It is harmless if nothing in the table looks like a result."""
    return (NoResultsError if harmless else InputError)(why.words.format(**details))


@dataclass(eq=False)
class Row:
    number: int
    cells: list[Cell]
    is_cut: bool = False  # the file ends in the middle of it

    @classmethod
    def of(cls, number: int, texts: list[str]) -> "Row":
        return cls(number, [Cell(text) for text in texts])

    def cell(self, at: int) -> Cell:
        return self.cells[at] if at < len(self.cells) else EMPTY

    @cached_property
    def filled(self) -> dict[int, str]:
        """The text in each position. A cell that spans columns counts in its first."""
        cells = self.cells
        return {
            at: cell.text for at, cell in enumerate(cells) if cell.text and not (at and cell is cells[at - 1])
        }

    @property
    def has_merged(self) -> bool:
        return len(self.filled) < sum(bool(cell.text) for cell in self.cells)

    def without(self, positions: set[int]) -> "Row":
        return replace(self, cells=[cell for at, cell in enumerate(self.cells) if at not in positions])

    def size(self, width: int) -> int:
        """Its number of cells, without the empty ones beyond a table of this width."""
        return max(min(len(self.cells), width), max(self.filled, default=0) + 1)

    def __getitem__(self, at: int) -> str:
        return self.filled.get(at, "")

    @property
    def text(self) -> str:
        return " | ".join(self.filled.values())


@dataclass(frozen=True)
class Source:
    """Where a table stands. A document lists only its results; a file of data accounts for every row."""

    grid: Grid
    in_document: bool = False
    alone: bool = False  # the only table in a file of data, so it was meant to be read

    def place(self, row: Row) -> str:
        """A sheet's name is in its reading already."""
        where = self.grid.where if self.in_document or not self.grid.numbered else ""
        return ", ".join(filter(None, [where, f"row {row.number}" if self.grid.numbered else ""]))


@dataclass
class Table:
    headings: list[tuple[str, ...]]  # each column's own heading, after those that span it
    rows: list[Row]
    header: list[Row] = field(default_factory=list)
    title: str = ""
    notes: str = ""

    def heading(self, at: int) -> str:
        return self.headings[at][-1] if self.headings[at] else ""

    @cached_property
    def columns(self) -> list[list[str]]:
        """The cells that hold something, other than lines of text across the table."""
        columns: list[list[str]] = [[] for _ in self.headings]
        for row in self.rows:
            for at, text in row.filled.items():
                alone = len(row.filled) == 1 < len(columns) and not is_value(text)
                if at < len(columns) and (is_filled(text) or (at < 2 and is_name(text))) and not alone:
                    columns[at].append(text)
        return columns

    @cached_property
    def caption(self) -> str:
        """With its notes, on one line."""
        title = self.title.rstrip(". ") + "." if self.title and self.notes else self.title
        return " ".join(f"{title} {self.notes}".split())
