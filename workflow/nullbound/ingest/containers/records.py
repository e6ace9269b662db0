"""Formats that name their own columns: Parquet, JSON, and data frames."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from nullbound.errors import InputError, NoResultsError
from nullbound.ingest.containers import limits, trials
from nullbound.ingest.containers.blocks import Block, Cell, Grid
from nullbound.ingest.entries import Entry

if TYPE_CHECKING:
    import pandas as pd


def _without_surrogates(text: str) -> str:
    """Half of a character, which JSON's escapes and Python's strings can hold, cannot be written anywhere."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def as_text(value: Any) -> str:
    if isinstance(value, float):
        return str(int(value) if value.is_integer() and abs(value) < 1e15 else value)
    return "" if value is None else _without_surrogates(str(value).strip())


def grid_of_blocks(header: list[str], blocks: Iterable[pl.DataFrame]) -> Grid:
    """The blocks are laid out as those of `Grid.rest`."""
    limits.check_width(len(header))
    blocks, read = iter(blocks), []
    for block in blocks:
        read.append(block)
        if sum(map(len, read)) > limits.WHOLE_ROWS:
            break
    grid = Grid("", [[Cell(as_text(name)) for name in header]], row_numbers=[0])
    grid.named_columns = grid.stores_numbers = True
    if read:
        head = pl.concat(read)
        if len(head) > limits.WHOLE_ROWS:
            head, grid.rest = head.head(limits.HEAD_ROWS), chain([head.slice(limits.HEAD_ROWS)], blocks)
        grid.rows += [[Cell((text or "").strip()) for text in row] for row in head.drop("row").rows()]
        grid.row_numbers = [0, *head["row"]]
    return grid


def _blocks(columns: Iterable[pl.Series], first_row: int = 1) -> Iterator[pl.DataFrame]:
    frame = pl.DataFrame([column.alias(str(at)) for at, column in enumerate(columns)])
    for block in frame.with_row_index("row", first_row).iter_slices(limits.BLOCK_ROWS):
        yield pl.DataFrame([block["row"], *map(_texts, block.drop("row"))])


def _texts(column: pl.Series) -> pl.Series:
    if column.dtype.is_float():
        return column.fill_nan(None).cast(pl.String)
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Object, pl.Duration):
        return pl.Series(column.name, [as_text(value) for value in column.to_list()], pl.String)
    return column.cast(pl.String)


def grid_of_frame(frame: "pd.DataFrame | pl.DataFrame") -> Grid:
    if isinstance(frame, pl.DataFrame):
        return grid_of_blocks(frame.columns, _blocks(frame))
    if frame.index.dtype.kind not in "iu" or any(frame.index.names):
        frame = frame.reset_index(names=[name or "" for name in frame.index.names], allow_duplicates=True)
    columns = (
        pl.Series(column)
        if column.dtype.kind in "iuf"
        else pl.Series(
            [as_text(each) for each in column.astype(object).where(column.notna(), None)], dtype=pl.String
        )
        for _, column in frame.items()
    )
    return grid_of_blocks([str(name) for name in frame.columns], _blocks(columns))


def open_parquet(path: Path, _: str) -> list[Block]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def blocks() -> Iterator[pl.DataFrame]:
        row = 1
        try:
            for batch in file.iter_batches(limits.BLOCK_ROWS):
                yield from _blocks(map(pl.Series, batch.columns), row)
                row += len(batch)
        except (pa.ArrowException, OSError):
            raise damaged from None

    damaged = InputError("it is cut short, encrypted or not really a Parquet file; export it again")
    try:
        file = pq.ParquetFile(path)
    except (pa.ArrowException, OSError):
        raise damaged from None
    limits.check_rows(file.metadata.num_rows)
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    limits.check_size(sum(group.total_byte_size for group in groups), limits.MAX_STREAMED_BYTES)
    header = ["" if name == "__index_level_0__" else name for name in file.schema_arrow.names]
    return [grid_of_blocks(header, blocks())]


def open_json(path: Path, encoding: str) -> Iterable[Block | Entry]:
    text = path.read_text(encoding)
    if path.suffix.lower() != ".json":
        text = "[" + ",\n".join(line for line in text.split("\n") if line.strip()) + "]"
    content = _parse(text)
    if trials.is_from_registry(content):
        return trials.read([content])
    if isinstance(content, dict):
        lists = [value for value in content.values() if _are_records(value)]
        content = lists[0] if len(lists) == 1 else [content]
    if not _are_records(content):
        raise InputError('it is not a list of records such as [{"id": "a", "p": 0.003}]')
    header = list(dict.fromkeys(name for record in content for name in record))
    limits.check_width(len(header))
    columns = (pl.Series([as_text(record.get(name)) for record in content]) for name in header)
    return [grid_of_blocks([name.rstrip("\0") for name in header], _blocks(columns))]


def open_zip(path: Path, _: str) -> Iterable[Block | Entry]:
    """ClinicalTrials.gov's download of a search: a JSON file for each trial."""
    with limits.open_archive(path) as archive:
        names = sorted(name for name in archive.namelist() if name[-1:] != "/" and "__MACOSX" not in name)
        contents = [_parse(archive.read(name)) if name.lower().endswith(".json") else None for name in names]
    if not contents or not all(map(trials.is_from_registry, contents)):
        raise NoResultsError(
            "it is a zip file, and not of ClinicalTrials.gov records in JSON; unpack it first"
        )
    return trials.read(contents)


def _parse(text: str | bytes) -> Any:
    try:
        # Numbers stay as typed: their digits show their rounding, and 2e-400 is not 0.
        return json.loads(
            text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_unmerged
        )
    except json.JSONDecodeError as error:
        raise InputError(
            f"it is cut short or not valid JSON at line {error.lineno}; export it again"
        ) from None
    except RecursionError:
        raise InputError("it is nested too deeply to be a list of records") from None


def _unmerged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is kept as a column of its own."""
    record: dict[str, Any] = {}
    for key, value in pairs:
        while key in record:
            key += "\0"
        record[key] = _without_surrogates(value) if isinstance(value, str) else value
    return record


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)
