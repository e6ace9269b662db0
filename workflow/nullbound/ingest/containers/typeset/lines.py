"""Text with positions, as a PDF or a plain-text file has it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from nullbound.ingest.containers.glyphs import plain

PROSE_WORDS = 9
_MARKS = r"(?:\s?(?:[*†‡§¶#]++|\^[a-z][a-z,]{0,6}|[⁰¹²³⁴-⁹⁻]++|[a-e]$)){0,3}"
_NUMBERS = re.compile(
    rf"[(\[]?[<>≤≥]?\s?[-+\ufffd]?\s?[.,·]?[0-9][-+0-9.,·;:/%±×eE\s()\[\]to<*\ufffd]*+{_MARKS}"
)
_DECIMAL = re.compile(r"[.,·][0-9]")


def is_number(text: str) -> bool:
    """Whether the text is what a cell of numbers holds: "12", "<.001*", "0.69 (0.55 to 0.87)"."""
    return _NUMBERS.fullmatch(plain(text)) is not None


def is_value(text: str) -> bool:
    """A number with decimals, since whole numbers also stand in headings."""
    return not text[:1].isalpha() and _DECIMAL.search(text) is not None and is_number(text)


@dataclass(slots=True)
class Piece:
    """Words with no wide gap between them: a table's cell, or a whole line of prose."""

    text: str
    left: float
    right: float
    parts: Sequence["Piece"] = ()  # where a gap is wider than a space, and so may lie between two cells

    def overlaps(self, other: "Piece") -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(eq=False)
class Line:
    where: str
    y: float  # of the baseline, growing down the page
    size: float
    pieces: list[Piece] = field(default_factory=list)
    opens_paragraph: bool = False
    hyphenated: bool = False  # its last word goes on in the next line
    font: str = ""  # if one serves the whole line
    is_typed: bool = False  # in fonts of fixed width

    @cached_property
    def text(self) -> str:
        return " ".join([piece.text for piece in self.pieces])

    @cached_property
    def has_values(self) -> bool:
        return any(is_value(piece.text) for piece in self.pieces)

    @cached_property
    def is_prose(self) -> bool:
        is_long = False
        for piece in self.pieces:
            if is_value(piece.text):
                return False
            is_long = is_long or piece.text.count(" ") >= PROSE_WORDS - 1
        return is_long

    @property
    def left(self) -> float:
        return self.pieces[0].left
