"""A file, a data frame or ready entries to the record of results, with an account of how each was read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import polars as pl

from nullbound.errors import NoTestError
from nullbound.ingest import papers
from nullbound.ingest.containers.blocks import Block, Citation, Grid, GuessedEncoding, Notice, Passage
from nullbound.ingest.containers.files import is_document, open_file
from nullbound.ingest.containers.records import grid_of_frame
from nullbound.ingest.entries import Entry
from nullbound.ingest.sentences.procedure import marks_in
from nullbound.ingest.sentences.reader import entries_in
from nullbound.ingest.tables.across_tables import related
from nullbound.ingest.tables.batch import Batch
from nullbound.ingest.tables.columns import check_mapping_used
from nullbound.ingest.tables.reader import entries_in_grid, read_grid
from nullbound.results.ledger import has_reason
from nullbound.results.reading import Reading
from nullbound.results.reasons.tables import Skipped
from nullbound.results.record import CONTEXT, Status
from nullbound.settings import Settings

__all__ = ["check_mapping_used", "read_data_frame", "read_entries", "read_file"]

Sheets = Iterator[tuple[Reading, Iterator[pl.DataFrame]]]
NO_RESULT = (Skipped.ROW_IS_EMPTY, Skipped.REFERENCE_CATEGORY)  # a paper's rows that are not listed


def read_file(path: Path, name: str, settings: Settings) -> Sheets:
    blocks = list(open_file(path, settings.encoding))
    guessed = next((block.name for block in blocks if isinstance(block, GuessedEncoding)), None)
    cited = next((block for block in blocks if isinstance(block, Citation)), Citation())
    whole = Reading(name, guessed_encoding=guessed, **asdict(cited))
    if any(isinstance(block, Entry) for block in blocks):
        reading = replace(whole, kind="trial record")
        yield reading, _one_block(list(_entries(blocks, settings)), reading, settings)
    elif _is_manuscript(path, blocks):
        reading = replace(whole, kind="manuscript")
        parts = [block for block in blocks if not isinstance(block, Entry)]
        yield reading, _read_document(parts, reading, settings)
    else:
        for block in blocks:
            if isinstance(block, Grid | Notice):
                reading = Reading(name, block.where.removeprefix("sheet ") or None, guessed_encoding=guessed)
                yield reading, _read_sheet(block, reading, settings)


def _is_manuscript(path: Path, blocks: list[Block | Entry]) -> bool:
    grids = [block for block in blocks if isinstance(block, Grid)]
    if grids and all(grid.separator for grid in grids):
        return False
    has_prose = any(isinstance(block, Passage) for block in blocks)
    return is_document(path) or has_prose or not all(grid.numbered for grid in grids)


def read_data_frame(frame: Any, settings: Settings) -> Sheets:
    reading = Reading("data frame")
    yield reading, read_grid(grid_of_frame(frame), reading, settings)


def read_entries(entries: list[Entry], name: str, settings: Settings) -> Sheets:
    """One row of results for each entry, in their order."""
    reading = Reading(name, kind="manuscript")
    yield reading, _one_block(entries, reading, settings)


def _read_sheet(block: Grid | Notice, reading: Reading, settings: Settings) -> Iterator[pl.DataFrame]:
    if isinstance(block, Grid):
        return read_grid(block, reading, settings)
    reading.error, reading.passed_over = block.words, block.reason if block.status == Status.SKIPPED else None
    return iter(())


def _one_block(entries: list[Entry], reading: Reading, settings: Settings) -> Iterator[pl.DataFrame]:
    if entries:
        yield Batch(settings).read_entries(entries, reading.place).drop(*CONTEXT, strict=False)


def _read_document(blocks: list[Block], reading: Reading, settings: Settings) -> Iterator[pl.DataFrame]:
    """All its tables and sentences are read as one block, which is many times quicker than one by one."""
    for entries in (related(_entries(blocks, settings)), None):
        if entries := papers.missed_results(blocks) if entries is None else entries:
            frame = Batch(settings).read_entries(entries, reading.place).filter(~has_reason(*NO_RESULT))
            if len(frame):
                yield papers.understand(frame, blocks).drop(*CONTEXT, strict=False)
                return
    raise NoTestError("no statistical result was found in its text, so nothing in it has been checked")


def _entries(blocks: Iterable[Block | Entry], settings: Settings) -> Iterator[Entry]:
    """In reading order."""
    lead_in = ""
    for block in blocks:
        if isinstance(block, Entry):
            yield replace(block, reasons=[*marks_in(block.remark), *block.reasons])
        elif isinstance(block, Notice):
            yield Entry(block.where, {}, [block.reason], block.status, block.details)
        elif isinstance(block, Grid):
            yield from entries_in_grid(replace(block, caption=block.caption or lead_in), settings)
        elif isinstance(block, Passage):
            yield from entries_in(block)
        # A sentence that ends in a colon introduces a table that has no caption.
        text = block.text[-300:] if isinstance(block, Passage) else ""
        lead_in = re.split(r"\.\s", text)[-1].strip() if text.endswith(":") else ""
