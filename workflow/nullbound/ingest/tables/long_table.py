"""A table of thousands of rows, read a block at a time.

Most of its rows are plain: they have numbers under the results' headings, and a name that says nothing
more. Their cells are copied column by column. The others go through `body`, like those of a short table.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, pairwise
from tempfile import TemporaryFile
from typing import IO

import numpy as np
import polars as pl

from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import Cell, Grid
from nullbound.ingest.containers.limits import MB, check_rows
from nullbound.ingest.tables import relations, written_out
from nullbound.ingest.tables.batch import Batch
from nullbound.ingest.tables.body import Body, name_unused_columns
from nullbound.ingest.tables.cells import MISSING
from nullbound.ingest.tables.columns import Column
from nullbound.ingest.tables.headings import PRIMARY
from nullbound.ingest.tables.labels import Name, cleaned, names_alone, names_of, outcome_of
from nullbound.ingest.tables.layout import Layout, lay_out
from nullbound.ingest.tables.origins import describe_slots
from nullbound.ingest.tables.reshaping import reshaped
from nullbound.ingest.tables.rows import ROW_NAME, Rows
from nullbound.ingest.tables.slots import Slot
from nullbound.ingest.tables.splitting import tables_in
from nullbound.ingest.tables.table import NO_NAME, Row, Source, Table, is_name, is_note, unreadable
from nullbound.ingest.tables.zeros import PColumn, has_zeros, resolve_zeros
from nullbound.results.reading import Reading
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Unreadable
from nullbound.settings import Settings

MOST_HELD_ROWS, MOST_HELD_BYTES = 200_000, 200 * MB  # of a table whose rows depend on each other
SAMPLE_ROWS = 100  # from all over the table, which help its first rows to give the layout
_CELLS = pl.col(r"^\d+$")
_BLANK = pl.all_horizontal(_CELLS.is_null())
_NUMBER = r"^\W{0,3}\d|^.{0,12}[=<>(]\s*[-−.\d]"
_CODE = r"^(?:[A-Za-z]+[_.:+/|-]?)*-?[0-9](?:[_.:+/|-]?[A-Za-z0-9])*$"  # of a gene or a variant, or a number


class LongTable:
    def __init__(self, grid: Grid, head: list[Row], settings: Settings) -> None:
        self.source, self.head, self.settings = Source(grid, alone=True), head, settings
        self.rest, self.is_all_held = map(_tidied, grid.rest), False
        self.held = next(self.rest)
        while len(self.held) <= MOST_HELD_ROWS and self.held.estimated_size() <= MOST_HELD_BYTES:
            if (block := next(self.rest, None)) is None:
                self.is_all_held = True
                break
            self.held = self.held.vstack(block)
        self.layout = self._plan()  # None if the table is to be read whole

    def further_rows(self) -> Iterator[Row]:
        return _rows(self.held)

    def _plan(self) -> Layout | None:
        """The rows that are not plain may hold notes, other tables or what relates rows to each other."""
        if len(tables := self._tables([])) == 1:
            first = lay_out(tables[0], self.source, self.settings)
            sampled = pl.col("row") % (len(self.held) // SAMPLE_ROWS + 1) == 0
            shown = self.held.filter(sampled | _not_plain(self.held, first, self.source))
            tables = self._tables(list(_rows(shown)))
        is_one = len(tables) == 1 and all(row in self.head for row in tables[0].header)
        layout = lay_out(tables[0], self.source, self.settings) if is_one else None
        names = names_of(layout.table, layout.stub) if layout else {}
        if self.is_all_held:
            return layout if layout and _rows_stand_alone(layout, names) else None
        if layout is None:
            raise _too_long(tables)
        if relations.are_related(layout, names):
            raise unreadable(Unreadable.TOO_MANY_RELATED, limit=MOST_HELD_ROWS)
        return layout

    def _tables(self, further: list[Row]) -> list[Table]:
        tables = tables_in(self.source.grid, self.head + further, self.settings)
        with_header = [table for table in tables if table.header]
        return tables if self.is_all_held else with_header or tables

    def read(self, layout: Layout, reading: Reading) -> Iterator[pl.DataFrame]:
        """From the first bare 0 on, blocks wait on disk: what it means depends on the whole column."""
        describe_slots(layout, self.source)
        batch = Batch(self.settings)
        waiting: list[tuple[IO[bytes], list[PColumn]]] = []
        with ExitStack() as files:
            for rows in self._blocks(layout, reading):
                frame = batch.read(rows)
                if waiting or has_zeros(frame):
                    file = files.enter_context(TemporaryFile())
                    frame.with_columns(origin=rows.origin).write_ipc(file, compression="lz4")
                    waiting.append((file, [origin.p_column for origin in rows.origins]))
                else:
                    yield frame
            for stored, p_columns in waiting:
                stored.seek(0)
                frame = pl.read_ipc(stored.read())
                yield resolve_zeros(frame.drop("origin"), p_columns, frame["origin"].to_numpy())

    def _blocks(self, layout: Layout, reading: Reading) -> Iterator[Rows]:
        head = [row for row in layout.table.rows if row.number <= self.head[-1].number]
        reading.blank, seen = len(self.head) - len(head), len(head)
        for block in chain([self.held], self.rest):
            check_rows(seen := seen + len(block))
            is_odd, is_blank = _not_plain(block, layout, self.source), block.select(_BLANK).to_series()
            odd = list(_rows(block.filter(is_odd)))
            if odd and len(tables := self._tables(odd)) > 1:
                raise _too_long(tables)
            reading.blank += int(is_blank.sum())
            rows = head + [row for row in odd if row.filled]
            body = Body(layout, self.source, names_alone(rows, layout.stub))
            placed = list(body.entries())
            parts = [_copied(block.filter(~is_odd & ~is_blank), body, slot, reading) for slot in layout.slots]
            if placed:
                entries = [entry for _, entry in placed]
                name_unused_columns(layout, entries if head else [])
                numbers = pl.Series([row.number for row, _ in placed])
                parts.insert(0, (Rows.of_entries(entries, reading.place), numbers))
            if (order := np.concatenate([numbers for _, numbers in parts])).size:
                yield Rows.merged([rows for rows, _ in parts], order)
            head = []


def _tidied(block: pl.DataFrame) -> pl.DataFrame:
    """Only in delimited text can rows differ in length, or be cut by the file's end."""
    if "cells" not in block.columns:
        block = block.with_columns(cells=block.width - 1, cut=False, surplus=pl.lit([], pl.List(pl.String)))
    return block.with_columns(_CELLS.str.strip_chars().replace("", None))


def _rows(block: pl.DataFrame) -> Iterator[Row]:
    texts = pl.concat_list(_CELLS.fill_null(""), "surplus")
    for number, cells, size, is_cut in block.select("row", texts, "cells", "cut").iter_rows():
        yield Row(number, [Cell(text.strip()) for text in cells[:size]], is_cut)


def _too_long(tables: list[Table]) -> InputError:
    if not tables:
        return unreadable(Unreadable.NO_TABLE, harmless=True)
    return unreadable(Unreadable.SECOND_TABLE, row=tables[:2][-1].header[0].number, limit=MOST_HELD_ROWS)


def _rows_stand_alone(layout: Layout, names: dict[Row, Name]) -> bool:
    """Whether each row is one result for each slot, and is named by nothing but its cells as they stand."""
    if not layout.slots:
        return not (written_out.columns_of_results(layout) or reshaped(layout, alone=True))
    for row, name in names.items():
        cells = (cleaned(row[column.at]) for column in layout.stub if is_name(row[column.at]))
        as_typed = tuple(filter(None, cells))
        if name.group or relations.may_be_sum(row) or tuple(map(cleaned, name.parts)) not in ((), as_typed):
            return False
    return not (
        outcome_of(layout.table) or relations.are_related(layout, names) or reshaped(layout, alone=True)
    )


def _cells(columns: Iterable[Column]) -> list[pl.Expr]:
    return [pl.col(str(column.at)) for column in columns]


def _is_among(cell: pl.Expr, texts: set[str]) -> pl.Expr:
    return cell.str.to_lowercase().is_in(texts).fill_null(True)


def _not_plain(block: pl.DataFrame, layout: Layout, source: Source) -> pl.Series:
    """These rows, and a blank row above one of them."""
    width = block.head(0).select(_CELLS).width
    fewest = len(layout.columns) if source.grid.separator == " " else 0
    odd = [pl.col("cut"), ~pl.col("cells").is_between(fewest, width), *_telling_cells(block, layout)]
    odd += [pl.col(str(at)).is_not_null() for at in range(len(layout.columns), width)]
    odd.append(pl.col("row").is_in(_without_result(block, layout).implode()))
    is_odd = pl.any_horizontal(odd) & ~_BLANK & bool(layout.slots)
    return block.select(is_odd | (_BLANK & is_odd.shift(-1, fill_value=False))).to_series()


def _without_result(block: pl.DataFrame, layout: Layout) -> pl.Series:
    """The numbers of the rows that have neither a result nor the marks that programs leave for none."""
    results = [pl.col(str(at)) for at in layout.result_positions]
    for cell in results:
        block = block.filter(~cell.str.contains(_NUMBER).fill_null(False))
    if len(layout.slots) == 1 and results:
        is_untested = pl.all_horizontal(_is_among(cell, MISSING) for cell in results)
        block = block.filter(~is_untested | (pl.sum_horizontal(_CELLS.is_not_null()) < 2))
    return block["row"]


def _telling_cells(block: pl.DataFrame, layout: Layout) -> Iterator[pl.Expr]:
    """Where a name gives its row a role, or has marks to lose. Names that differ in digits are alike."""
    is_telling, tool = relations.telling_names(layout), layout.tool
    for column in {*layout.stub, *relations.role_columns(layout)}:
        cell = pl.col(str(column.at))
        names = block.select("row", name=cell).filter(~pl.col("name").str.contains(_CODE))
        kinds = names.group_by(kind=pl.col("name").str.replace_all("[0-9]+", "")).agg(pl.first("name"), "row")
        tells = [bool(is_telling(text) or is_note(text)) or cleaned(text) != text for text in kinds["name"]]
        yield pl.col("row").is_in(kinds["row"].filter(pl.Series(tells, dtype=pl.Boolean)).explode().implode())
        if column.key and column.key in (tool.summary_if, *tool.nuisance_if):
            yield cell.is_not_null()


def _copied(plain: pl.DataFrame, body: Body, slot: Slot, reading: Reading) -> tuple[Rows, pl.Series]:
    """One slot of the plain rows, and their numbers in the file."""
    layout = body.layout
    if len(layout.slots) > 1:
        results = _cells(column for column in slot.columns.values() if column.first in PRIMARY)
        plain = plain.filter(~pl.all_horizontal(_is_among(cell, MISSING) for cell in results))
    source = plain.select(pl.lit(f"{reading.place}, row ") + pl.col("row").cast(pl.String)).to_series()
    rows = Rows(source, [slot.origin], np.zeros(len(plain), int))
    positions = {name: column.at for name, column in slot.columns.items()} | body.carried
    rows.text = {name: plain[str(at)] for name, at in positions.items()}
    identity = _identity(layout, slot)
    rows.text |= plain.with_columns(**identity).select(list(identity)).to_dict()
    for name, text in slot.origin.constants.items():
        rows.fill(name, text)
    rows.remark(np.isin(plain["row"], list(body.source.grid.hidden_rows)), Mark.HIDDEN_ROW)
    for mark in slot.origin.marks:
        rows.remark(rows.ok, mark)
    return rows, plain["row"]


def _identity(layout: Layout, slot: Slot) -> dict[str, pl.Expr]:
    """As `Body` names a row that is in no group."""
    cells, stub = {}, [slot.stub] if slot.stub else layout.stub
    suffix = [pl.lit(slot.title)] if slot.title else []
    if layout.id:
        cells[ROW_NAME] = pl.col(str(layout.id.at))
        cells["id"] = pl.concat_str(cells[ROW_NAME], *suffix, separator=", ")
    if stub != [layout.id] and (stub or suffix):
        names = [pl.when(_is_among(cell, NO_NAME)).then(None).otherwise(cell) for cell in _cells(stub)]
        names = names or [pl.lit("")]
        inner = (pl.when(name.ne_missing(outer)).then(name) for outer, name in pairwise(names))
        name = pl.concat_str(names[0], *inner, separator=": ", ignore_nulls=True).replace("", None)
        label = pl.concat_str(name, *suffix, separator=", ", ignore_nulls=True).replace("", None)
        cells["label"] = pl.when(label.ne_missing(cells.get("id"))).then(label)
        cells[ROW_NAME] = pl.coalesce(names[::-1])
    return cells
