"""Sheets as their user sees them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nullbound.ingest.containers.records import as_text

_LITERAL = re.compile(r'"[^"]*"|\\.|_.|\*.|\[[^\]]*\]')


class Merge(NamedTuple):
    """The first and last row and column of a merged cell, counted from 0."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    name: str
    hidden: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)  # from 0; an empty row may be left out
    columns: list[int] | None = None  # the sheet's column at each place in a row, if not 0, 1, 2, ...
    hidden_rows: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)


@lru_cache(maxsize=1000)
def digits_shown(number_format: str) -> str | None:
    """Python's format for the decimals that a cell's number format always shows."""
    for section in _LITERAL.sub("", number_format).split(";"):
        if digits := re.search(r"[0#]?\.(0+)|0", section):
            decimals = len(digits[1] or "")
            if "e" in section.lower():
                return f".{decimals}e"
            decimals += 2 * ("%" in section)
            return f".{decimals}f" if decimals else None
    return None


def shown(value: float, digits: str | None) -> str:
    """With the zeros that its format shows, so that 0.000 is not 0. Stored digits beyond those are kept."""
    if digits and float(text := format(value, digits)) == value and (value or digits[-1] == "f"):
        return text
    return as_text(value)
