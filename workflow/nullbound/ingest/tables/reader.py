"""A grid to results, whatever file held it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import polars as pl

from nullbound.errors import InputError, NoResultsError
from nullbound.ingest.containers.blocks import Grid
from nullbound.ingest.containers.limits import check_rows
from nullbound.ingest.entries import Entry
from nullbound.ingest.tables.across_tables import related
from nullbound.ingest.tables.batch import Batch
from nullbound.ingest.tables.body import Body, name_unused_columns
from nullbound.ingest.tables.layout import Layout, lay_out
from nullbound.ingest.tables.long_table import LongTable
from nullbound.ingest.tables.origins import describe_slots
from nullbound.ingest.tables.reshaping import reshaped
from nullbound.ingest.tables.splitting import rows_of, tables_in
from nullbound.ingest.tables.table import Row, Source, Table, unreadable
from nullbound.results.reading import Reading
from nullbound.results.reasons.tables import Refused, Skipped, Unreadable
from nullbound.results.record import Status
from nullbound.settings import Settings


@dataclass
class _Outcome:
    """Of one table. With no entries, it has a refusal."""

    table: Table
    entries: list[Entry] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    refusal: InputError | None = None


def entries_in_grid(grid: Grid, settings: Settings) -> list[Entry]:
    """The results of a document's table. What looks like results and cannot be read is listed."""
    source, entries = Source(grid, in_document=True), []
    for table in tables_in(grid, rows_of(grid), settings):
        outcome = _read(table, source, settings)
        entries += outcome.entries
        if outcome.refusal and not isinstance(outcome.refusal, NoResultsError):
            entries.append(_listed(outcome, source))
    return entries


def read_grid(grid: Grid, reading: Reading, settings: Settings) -> Iterator[pl.DataFrame]:
    """The results of a sheet or a file of data, with every row accounted for."""
    rows = rows_of(grid)
    if grid.rest:
        long = LongTable(grid, rows, settings)
        if long.layout:
            reading.header = [column.heading for column in long.layout.columns]
            if long.layout.refusal:
                raise long.layout.refusal
            _account(reading, [long.layout])
            yield from long.read(long.layout, reading)
            return
        rows += long.further_rows()
    check_rows(len(rows) - 1)
    tables = tables_in(grid, rows, settings)
    reading.header = [table.heading(at) for table in tables for at in range(len(table.headings))]
    source = Source(grid, alone=sum(bool(table.header) for table in tables) < 2)
    outcomes = [_read(table, source, settings) for table in tables]
    if not any(outcome.entries for outcome in outcomes):
        raise _gravest(outcomes)
    entries = [entry for outcome in outcomes for entry in outcome.entries or [_listed(outcome, source)]]
    _account(reading, [layout for outcome in outcomes for layout in outcome.layouts])
    reading.blank = max(len(rows), len(grid.rows)) - sum(len(table.rows) for table in tables)
    yield Batch(settings).read_entries(related(entries), reading.place)


def _read(table: Table, source: Source, settings: Settings) -> _Outcome:
    layout = lay_out(table, source, settings)
    describe_slots(layout, source)
    outcome = _Outcome(table, layouts=[layout] if layout.slots else [], refusal=layout.refusal)
    placed: list[tuple[Row, Entry]] = []
    taken: set[Row] = set()
    try:
        other = reshaped(layout, source.alone)
        if other and (flat := lay_out(other.table, replace(source, alone=False), settings)).slots:
            describe_slots(flat, source)
            placed, taken = list(Body(flat, source).entries()), other.taken
            outcome.layouts.append(flat)
            outcome.refusal = None
    except InputError as refusal:
        outcome.refusal = refusal
    if layout.slots or source.in_document or isinstance(layout.refusal, NoResultsError):
        placed += Body(layout, source).entries(taken)
    outcome.entries = [entry for _, entry in sorted(placed, key=lambda pair: pair[0].number)]
    name_unused_columns(layout, outcome.entries)
    return outcome


def _listed(outcome: _Outcome, source: Source) -> Entry:
    """A table that gave no results, where it starts."""
    table = outcome.table
    where = source.place([*table.header, *table.rows][0])
    if outcome.refusal is None or isinstance(outcome.refusal, NoResultsError):
        return Entry(where, {}, [Skipped.TABLE_WITHOUT_TEST], Status.SKIPPED)
    return Entry(where, {}, [Refused.TABLE_UNREAD], Status.PROBLEM, {"why": str(outcome.refusal)})


def _gravest(outcomes: list[_Outcome]) -> InputError:
    """A table that looks like results comes first, and then the largest."""
    refused = [outcome for outcome in outcomes if outcome.refusal]
    worst = max(
        refused,
        key=lambda each: (not isinstance(each.refusal, NoResultsError), len(each.table.rows)),
        default=None,
    )
    return (worst and worst.refusal) or unreadable(Unreadable.NO_TABLE, harmless=True)


def _account(reading: Reading, layouts: list[Layout]) -> None:
    for layout in layouts:
        reading.tool = reading.tool or layout.tool.name
        reading.columns = layout.acted_on() | reading.columns
        reading.set_aside += [column.heading for column in layout.set_aside if column not in layout.stub]
