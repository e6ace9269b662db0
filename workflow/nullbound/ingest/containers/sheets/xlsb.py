"""Excel's binary workbooks, whose number formats and hidden rows no library tells."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from python_calamine import SheetVisibleEnum, load_workbook

from nullbound.ingest.containers import limits
from nullbound.ingest.containers.sheets.sheet import Merge, Sheet
from nullbound.ingest.containers.sheets.xlsx import texts_of, values_of


def read(path: Path) -> Iterator[Sheet]:
    with limits.open_archive(path), load_workbook(path) as book:
        for about in book.sheets_metadata:
            sheet = Sheet(about.name, hidden=about.visible != SheetVisibleEnum.Visible)
            if not sheet.hidden:
                sheet.rows = dict(enumerate(with_cautious_zeros(values_of(book, about.name))))
                merges = book.get_sheet_by_name(about.name, load_merged_cells=True).merged_cell_ranges
                sheet.merges = [Merge(*first, *last) for first, last in merges]
            yield sheet


def with_cautious_zeros(rows: list[list[Any]]) -> list[list[str]]:
    """Among fractions, a zero may have been typed and shown as 0.00, and is taken to say no more."""
    fractional = {at for row in rows for at, cell in enumerate(row) if type(cell) is float and cell % 1}
    return [
        texts_of(["0.00" if cell == 0 and at in fractional else cell for at, cell in enumerate(row)])
        for row in rows
    ]
