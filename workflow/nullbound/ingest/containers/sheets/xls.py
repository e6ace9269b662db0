"""The workbooks of Excel 97 to 2003."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path

import xlrd

from nullbound.errors import InputError
from nullbound.ingest.containers.records import as_text
from nullbound.ingest.containers.sheets.sheet import Merge, Sheet, digits_shown, shown


def read(path: Path) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(str(path), logfile=io.StringIO(), formatting_info=True, ragged_rows=True)
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError, LookupError, ValueError):
        raise InputError(
            "it is password-protected, damaged or not really an .xls workbook; open it and save it as .xlsx"
        ) from None
    for each in book.sheets():
        yield Sheet(
            each.name,
            hidden=bool(each.visibility),
            rows={at: [_text(cell, book) for cell in each.row(at)] for at in range(each.nrows)},
            hidden_rows={at for at, row in each.rowinfo_map.items() if row.hidden},
            merges=[Merge(top, left, end - 1, past - 1) for top, end, left, past in each.merged_cells],
        )


def _text(cell: xlrd.sheet.Cell, book: xlrd.Book) -> str:
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return shown(cell.value, digits_shown(number_format or ""))
    if cell.ctype == xlrd.XL_CELL_DATE:
        return str(xlrd.xldate_as_datetime(cell.value, book.datemode)).removesuffix(" 00:00:00")
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return str(bool(cell.value)) if cell.ctype == xlrd.XL_CELL_BOOLEAN else as_text(cell.value)
