"""Excel's XML workbooks. Calamine reads the values; it does not tell number formats or hidden rows."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from nullbound.ingest.containers import limits
from nullbound.ingest.containers.elements import parse_xml
from nullbound.ingest.containers.records import as_text
from nullbound.ingest.containers.sheets.sheet import Merge, Sheet, digits_shown, shown

# ECMA-376, part 1, 18.8.30: the formats with decimals that a workbook need not spell out.
BUILT_IN = {"2": "0.00", "4": "0.00", "9": "0%", "10": "0.00%", "11": "0.00E+00", "39": "0.00", "40": "0.00"}
FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
CELL_PLACE = re.compile(rb'(<(?:\w+:)?c\b[^>]*? r=")([A-Z]{1,3})(\d{1,7})"')
HIDDEN_ROW = re.compile(rb'row\b(?=[^>]* hidden="(?:1|true)")[^>]*? r="(\d{1,7})"')
MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
FAR = re.compile(rb' r="(?:[A-Z]{2}|[A-Z]\d{6})')  # beyond column Z or row 99,999
SPARSE_CELLS = 1_000_000


def read(path: Path) -> Iterator[Sheet]:
    with limits.open_archive(path) as archive, load_workbook(path) as book:
        parts = _parts(archive)
        digits = _digits_by_style(archive)
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = Sheet(about.name, hidden=about.visible != SheetVisibleEnum.Visible)
            if not sheet.hidden:
                xml = archive.read(parts[about.name])
                _read_values(sheet, book, archive, parts[about.name], xml)
                _apply_formats(sheet, xml, digits)
                sheet.rows = {at: texts_of(row) for at, row in sheet.rows.items()}
                sheet.hidden_rows = {int(row) - 1 for row in HIDDEN_ROW.findall(xml)}
                sheet.merges = [
                    Merge(int(top) - 1, _column(left), int(bottom) - 1, _column(right))
                    for left, top, right, bottom in MERGE.findall(xml)
                ]
            yield sheet


def values_of(book: CalamineWorkbook, name: str) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False, preserve_errors=True)


def texts_of(row: list[Any]) -> list[str]:
    return [
        cell.strip() if type(cell) is str else cell.value if type(cell) is CellError else as_text(cell)
        for cell in row
    ]


def _parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The file in the archive that holds each sheet."""
    links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("xl", link.get("Target", "")).lstrip("/") for link in links}
    return {
        sheet.get("name", ""): targets[str(link)]
        for sheet in parse_xml(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.items()
        if str(key).endswith("}id")
    }


def _digits_by_style(archive: zipfile.ZipFile) -> dict[bytes, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = parse_xml(archive.read("xl/styles.xml"))
    codes = BUILT_IN | {
        each.get("numFmtId", ""): each.get("formatCode", "")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        b"%d" % at: digits
        for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (digits := digits_shown(codes.get(style.get("numFmtId", ""), "")))
    }


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(letters[::-1])) - 1


def _letters(column: int) -> bytes:
    return (_letters(column // 26 - 1) if column >= 26 else b"") + bytes([65 + column % 26])


def _read_values(
    sheet: Sheet, book: CalamineWorkbook, archive: zipfile.ZipFile, part: str, xml: bytes
) -> None:
    """Calamine holds a sheet as a full rectangle, so it gets one with stray cells moved up to the rest."""
    filled = FILLED_CELL.findall(xml) if FAR.search(xml) else []
    rows = sorted(int(row) - 1 for row in {row for _, row in filled})
    columns = sorted(map(_column, {letters for letters, _ in filled}))
    limits.check_cells(len(rows) * len(columns))
    if not filled or (rows[-1] + 1) * (columns[-1] + 1) < max(SPARSE_CELLS, 2 * len(rows) * len(columns)):
        sheet.rows = dict(enumerate(values_of(book, sheet.name)))
        return
    new_row = {b"%d" % (row + 1): b"%d" % at for at, row in enumerate(rows, 1)}
    new_column = {_letters(column): _letters(at) for at, column in enumerate(columns)}
    closed_up = CELL_PLACE.sub(
        lambda cell: cell[1] + new_column.get(cell[2], b"A") + new_row.get(cell[3], b"1") + b'"', xml
    )
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, closed_up if name == part else archive.read(name))
    buffer.seek(0)
    with load_workbook(buffer) as compact:
        sheet.rows, sheet.columns = dict(zip(rows, values_of(compact, sheet.name), strict=False)), columns


def _apply_formats(sheet: Sheet, xml: bytes, digits: dict[bytes, str]) -> None:
    if not digits:
        return
    styled = rb'c (?=[^>]*?\bs="(%s)")[^>]*?\br="([A-Z]{1,3})(\d{1,7})"' % b"|".join(digits)
    width = max(map(len, sheet.rows.values()), default=0)
    places = {_letters(column): at for at, column in enumerate(sheet.columns or range(width))}
    for style, letters, number in re.findall(styled, xml):
        row: list[Any] = sheet.rows.get(int(number) - 1, [])
        at = places.get(letters)
        if row and at is not None and type(value := row[at]) in (float, int):
            row[at] = shown(value, digits[style])
