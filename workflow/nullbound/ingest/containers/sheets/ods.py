"""OpenDocument spreadsheets, which keep each number both as stored and as shown."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from nullbound.ingest.containers import limits
from nullbound.ingest.containers.elements import Element, name_of
from nullbound.ingest.containers.records import as_text
from nullbound.ingest.containers.sheets.sheet import Merge, Sheet, shown

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
SHOWN_DECIMALS = re.compile(r"[.,](\d+)\s*(?:([Ee])[-+]?\d+|(%))?\D*$")


def read(path: Path) -> Iterator[Sheet]:
    hidden_styles = set()
    sheet, row, cells = Sheet(""), 0, 0
    tags = (f"{STYLE}table-properties", f"{TABLE}table-row", f"{TABLE}table")
    with limits.open_archive(path) as archive, archive.open("content.xml") as content:
        for _, element in etree.iterparse(content, tag=tags, resolve_entities=False):
            if name_of(element) == "table-row":
                repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
                if texts := _row(element, row, sheet.merges):
                    limits.check_cells(cells := cells + repeats * len(texts))
                    sheet.rows |= {at: list(texts) for at in range(row, row + repeats)}
                    if _is_hidden(element):
                        sheet.hidden_rows.update(range(row, row + repeats))
                row += repeats
                element.clear()
            elif name_of(element) == "table":
                sheet.name = element.get(f"{TABLE}name", "")
                sheet.hidden = element.get(f"{TABLE}style-name") in hidden_styles
                yield sheet
                sheet, row, cells = Sheet(""), 0, 0
            elif element.get(f"{TABLE}display") == "false":
                hidden_styles.add(element.getparent().get(f"{STYLE}name"))


def _is_hidden(row: Element) -> bool:
    return row.get(f"{TABLE}visibility") in ("collapse", "filter")


def _row(element: Element, row: int, merges: list[Merge]) -> list[str]:
    texts: list[str] = []
    column = 0
    for cell in element:
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        if name_of(cell) == "table-cell" and (text := _text(cell)):
            limits.check_cells(column + repeats)
            texts += [""] * (column - len(texts)) + [text] * repeats
            down, across = (int(cell.get(f"{TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
            if down * across > 1:
                merges.append(Merge(row, column, row + down - 1, column + across - 1))
        column += repeats
    return texts


def _text(cell: Element) -> str:
    for space in cell.iter("{*}s", "{*}tab", "{*}line-break"):
        space.text = " "
    text = "\n".join("".join(map(str, line.itertext())) for line in cell.iterfind("{*}p")).strip()
    value = cell.get(f"{OFFICE}value")
    if value is None or (text.startswith(("#", "Err:")) and text.strip("#")):
        return text
    if not (decimals := SHOWN_DECIMALS.search(text)):
        return as_text(float(value))
    count = len(decimals[1]) + 2 * bool(decimals[3])
    grouped = abs(float(value)) >= 1000 and count == 3 and float(value).is_integer()  # 12,000
    return shown(float(value), None if grouped else f".{count}{'e' if decimals[2] else 'f'}")
