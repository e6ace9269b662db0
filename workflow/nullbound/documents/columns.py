"""The widths of a table's columns, from what they hold, so that no number has to break across lines."""

import re

import lxml.html
from lxml.html import HtmlElement

from nullbound.documents.inline import runs, to_text
from nullbound.figures.lettering import width

PAGE, PADDING = 482.0, 6.0  # points
LONGEST_WORD, LONGEST_NUMBER = 50.0, 100.0  # a longer one is left to break
BOLD, SPARE = 1.15, 1.05
EMS = {",": 0.25, "\u00a0": 0.25, "<": 0.685, ">": 0.685, "−": 0.685}  # a digit is 0.5


def fitted(html: str) -> str:
    """The first row is the header. A column whose heading has the class `decimal` lines up its points."""
    table = lxml.html.fromstring(html)
    for (heading, *cells), points in zip(_columns(table), widths(table), strict=True):
        heading.attrib.update({"scope": "col", "style": f"width: {100 * points / PAGE:.1f}%"})
        if heading.get("class") == "decimal":
            _align(cells)
    return lxml.html.tostring(table, encoding="unicode")


def widths(table: HtmlElement, stretch: float = 1.0) -> list[float]:
    """In points, for letters `stretch` times as wide as ours.

    They are such that all columns wrap to about the same number of lines, and that number is as low as fits.
    """
    needs = [_needs(column) for column in _columns(table)]
    for lines in (1.05**step for step in range(60)):
        given = [stretch * max(least, wanted / lines) + PADDING for least, wanted in needs]
        if sum(given) <= PAGE:
            break
    return [PAGE * each / sum(given) for each in given]


def most_stretch(table: HtmlElement) -> float:
    """At which the longest words of all columns still fit on the page."""
    least = [_needs(column)[0] for column in _columns(table)]
    return (PAGE - PADDING * len(least)) / max(sum(least), 1)


def _columns(table: HtmlElement) -> list[tuple[HtmlElement, ...]]:
    rows = list(table.iter("tr"))
    most = max(map(len, rows), default=0)
    return list(zip(*(row for row in rows if len(row) == most), strict=True))


def _needs(column: tuple[HtmlElement, ...]) -> tuple[float, float]:
    """The least width, that of its longest word; and the width at which few cells would wrap."""
    heading, *cells = ("".join(text for text, _ in runs(cell)) for cell in column)
    words = {word[:30] for cell in cells for word in re.split("[ \n]", cell)}
    unbroken = (
        min(width(word), LONGEST_NUMBER if re.search(r"\d", word) else LONGEST_WORD) for word in words
    )
    least = max([*(BOLD * width(word) for word in heading.split(" ")), *(SPARE * each for each in unbroken)])
    lines = sorted(max(width(line[:70]) for line in cell.split("\n")) for cell in cells) or [0]
    wanted = SPARE * max(lines[len(lines) * 4 // 5], 0.6 * lines[-1])
    return least, max(least, wanted, min(BOLD * width(heading), 65))


def _align(cells: list[HtmlElement]) -> None:
    for cell, pad in zip(cells, decimal_pads([to_text(cell) for cell in cells]), strict=True):
        if pad:
            cell.set("style", f"text-indent: {pad}em")


def decimal_pads(cells: list[str]) -> list[float]:
    """The indent, in em, that lines up the decimal points of a column."""
    heads = [re.match(r"[<>\u00a0−]*[\d,]*", cell) for cell in cells]
    ems = [sum(EMS.get(char, 0.5) for char in head[0]) if head else 0.0 for head in heads]
    return [round(max(ems) - each, 3) for each in ems]
