"""Excel and OpenDocument workbooks: a grid for each sheet that is not hidden."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

import polars as pl
from lxml import etree
from python_calamine import CalamineError

from nullbound.errors import InputError
from nullbound.ingest.containers import limits
from nullbound.ingest.containers.blocks import Block, Cell, Grid, Notice
from nullbound.ingest.containers.sheets.sheet import Sheet
from nullbound.results.reasons.tabular import Container
from nullbound.results.record import Status

# Each is a module here with `read(path) -> Iterator[Sheet]`.
FORMATS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".xlsb": "xlsb", ".xls": "xls", ".ods": "ods"}
DAMAGE = (CalamineError, etree.XMLSyntaxError, LookupError, ValueError)


def read(path: Path, _: str) -> Iterator[Block]:
    reader = import_module(f"{__package__}.{FORMATS[path.suffix.lower()]}")
    try:
        for sheet in reader.read(path):
            if sheet.hidden:
                yield Notice(f"sheet {sheet.name}", Container.HIDDEN_SHEET, Status.SKIPPED)
            elif any(map(any, sheet.rows.values())):
                yield _grid(sheet)
    except InputError:
        raise
    except DAMAGE:
        raise InputError("it is damaged or not really a workbook; open it and save it again") from None


def _with_gaps(filled: list[int]) -> list[int]:
    """These rows or columns, and one empty one for each gap before or between them."""
    return sorted({*filled, *(at - 1 for at in filled if at)})


def _grid(sheet: Sheet) -> Grid:
    numbers = _with_gaps([at for at, row in sheet.rows.items() if any(row)])
    places, columns = _columns(sheet, numbers)
    size = len(numbers) if len(numbers) <= limits.WHOLE_ROWS else limits.HEAD_ROWS
    rows = [[Cell(column[at]) for column in columns] for at in range(size)]
    room = len(numbers) * len(places)  # merged cells do not overlap, unless the file is damaged
    for merge in sheet.merges:
        down = range(bisect_left(numbers, merge.top), bisect_right(numbers, merge.bottom))
        across = range(bisect_left(places, merge.left), bisect_right(places, merge.right))
        if down and across and (room := room - len(down) * len(across)) >= 0:
            cell = Cell(columns[across[0]][down[0]], len(across), len(down))
            for at in across:
                columns[at][down.start : down.stop] = [cell.text] * len(down)
                for row in rows[down.start : down.stop]:
                    row[at] = cell
    grid = Grid(
        f"sheet {sheet.name}", rows, row_numbers=[at + 1 for at in numbers[:size]], stores_numbers=True
    )
    grid.hidden_rows = frozenset(at + 1 for at in sheet.hidden_rows.intersection(numbers))
    if size < len(numbers):
        texts = {str(at): column[size:] for at, column in enumerate(columns)}
        rest = pl.DataFrame({"row": pl.Series(numbers[size:], dtype=pl.UInt32) + 1, **texts})
        grid.rest = rest.iter_slices(limits.BLOCK_ROWS)
    return grid


def _columns(sheet: Sheet, numbers: list[int]) -> tuple[list[int], list[list[str]]]:
    """The places of the columns that are kept, and their texts in these rows."""
    rows = [sheet.rows.get(at, []) for at in numbers]
    width = max(map(len, rows))
    limits.check_cells(len(rows) * width)
    every = zip(sheet.columns or range(width), zip_longest(*rows, fillvalue=""), strict=False)
    filled = {at: column for at, column in every if any(column)}
    places = _with_gaps(list(filled))
    limits.check_width(len(places))
    return places, [list(filled.get(at, [""] * len(rows))) for at in places]
