"""The findings as users get them, and tables as CSV that no spreadsheet or terminal will run."""

import hashlib
import io
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any

import polars as pl
from polars.io.plugins import register_io_source

from nullbound.analysis.columns import FINDINGS, INPUTS, PASSED_ON
from nullbound.results.record import CARRIED, MEASURED, PRINTED

# Text that a spreadsheet would take for a formula. Numbers, and signs alone, are not.
FORMULA = r"^\s*(?:=\s*\S|@)|^[\t\r]|^\s*[-+].*\w"
NUMBER = r"^[-+]?[\d.,]+(?:[eE][-+]?\d+)?%?$"
# Control characters other than tab and newline, and those that reorder the text around them.
CONTROLS = [*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
ESCAPES = {chr(code): ascii(chr(code)).strip("'") for code in CONTROLS}
PRINTED_AS = {name: PRINTED + name for name in MEASURED} | {"p_reported": PRINTED + "p"}
BLOCK_ROWS = 40_000  # of a stored table: few enough for their memory to be used again
WRITTEN_ROWS, WRITERS = 20_000, 2


class ChecksummedFile(io.BufferedWriter):
    """A new file whose SHA-256 is taken as it is written, and not by reading it again."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path, "w"))
        self.sha256 = hashlib.sha256()

    def write(self, content: Any) -> int:
        self.sha256.update(content)
        return super().write(content)


def store(frames: Iterable[pl.DataFrame], schema: Mapping[str, type[pl.DataType]], path: Path) -> None:
    """Writes a table as Parquet without holding all of it."""
    table = register_io_source(lambda *_: iter(frames), schema=pl.Schema(schema))
    table.sink_parquet(path, compression="zstd", compression_level=1, row_group_size=BLOCK_ROWS)


def blocks(table: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    """A stored table in pieces that are small enough to hold."""
    return table.collect_batches(chunk_size=BLOCK_ROWS)


def public(findings: pl.DataFrame, carried: bool = True) -> pl.DataFrame:
    """The columns of results.csv. Without `carried`, only those that were acted on or computed."""
    if not carried:
        acted_on = (FINDINGS | INPUTS).keys() - {"sentence"}
        return findings[[name for name in findings.columns if name in acted_on]]
    shown = findings.drop(*PASSED_ON, strict=False)
    shown.columns = [name.removeprefix(CARRIED) for name in shown.columns]
    return shown


def write_results(
    frames: Iterable[pl.DataFrame], file: IO[bytes], carried: bool = True, terminal: bool = False
) -> None:
    """Inputs keep the digits that were printed, so that the file read again allows for the same rounding."""
    write_csv((public(_as_printed(frame), carried) for frame in frames), file, terminal)


def write_csv(frames: Iterable[pl.DataFrame], file: IO[bytes], terminal: bool = False) -> None:
    """An apostrophe goes before a formula, which is how spreadsheets mark a cell as text."""
    coming: deque[Future[memoryview]] = deque()
    with ThreadPoolExecutor(WRITERS) as writers:  # so that rows are made, formatted and written at once
        for table in _with_header(frames):
            for rows in _harmless(table, terminal).iter_slices(WRITTEN_ROWS):
                coming.append(writers.submit(_as_csv, rows))
                if len(coming) > WRITERS:
                    file.write(coming.popleft().result())
        for text in coming:
            file.write(text.result())


def _with_header(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    for at, frame in enumerate(frames):
        if at == 0:
            yield pl.DataFrame([frame.columns], orient="row")
        yield frame


def _as_csv(table: pl.DataFrame) -> memoryview:
    table.write_csv(text := io.BytesIO(), include_header=False)
    return text.getbuffer()


def _as_printed(findings: pl.DataFrame) -> pl.DataFrame:
    def digits(name: str, printed: str) -> pl.Expr:
        text = pl.col(printed).str.strip_chars_start("<=>≤≥ ")
        same = text.cast(pl.Float64, strict=False) == pl.col(name)
        others = pl.when(same).then(None).otherwise(name)  # only these are worth turning into text
        return pl.coalesce(pl.when(same).then(text), others.cast(pl.String)).alias(name)

    present = set(findings.columns)
    return findings.with_columns(digits(*pair) for pair in PRINTED_AS.items() if present.issuperset(pair))


def _harmless(table: pl.DataFrame, terminal: bool) -> pl.DataFrame:
    """The columns go by number, since polars takes a name such as "^a$" for a pattern."""
    table = table.clone()
    table.columns = [str(number) for number in range(table.width)]
    # A column of no type is the quickest to write.
    table = table.with_columns(**{each.name: None for each in table if each.null_count() == table.height})
    texts = pl.col([name for name, kind in table.schema.items() if kind == pl.String])
    if terminal:
        table = table.with_columns(texts.str.replace_many(ESCAPES))
    plain = table.select(_sorts_among_words(texts).all())
    return table.with_columns(_marked_as_text(table[each.name]) for each in plain if not each.item())


def _sorts_among_words(text: pl.Expr) -> pl.Expr:
    """No formula does, and comparing is several times quicker than matching."""
    return text.is_between(pl.lit("0"), pl.lit("=")) | text.is_between(pl.lit("A"), pl.lit("~"))


def _marked_as_text(cells: pl.Series) -> pl.Series:
    risky = (cells.str.contains(FORMULA) & ~cells.str.contains(NUMBER)).arg_true()
    return cells.clone().scatter(risky, "'" + cells.gather(risky))
