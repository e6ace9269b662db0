"""Text tables with any usual separator, read a block at a time."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import polars as pl

from nullbound.errors import InputError
from nullbound.ingest.containers import limits
from nullbound.ingest.containers.blocks import Cell, Grid
from nullbound.ingest.containers.delimited.last_row import COMPARED_ROWS, is_cut_short
from nullbound.ingest.containers.delimited.separators import COMMENT, STATEMENT, shape_of, split_spaced
from nullbound.ingest.containers.lines import chunks_of_lines

SHAPE_LINES = 200
FORMULA = re.compile(r'^="(.*)"$')  # how esttab keeps a spreadsheet from reformatting a cell
_RULE_OF_A_BOX = re.compile(r"-\+-|\| ++\|-{4}")


class Table:
    """A text file that may be a table. Its first lines have been read, and the rest can be read once."""

    def __init__(self, path: Path, encoding: str) -> None:
        chunks = chunks_of_lines(path, encoding)
        first = next(chunks)
        self.chunks = chain([first], chunks)
        self.sample = first[: limits.WHOLE_ROWS + 2]
        self.shape = shape_of(self.sample[: SHAPE_LINES + sum(line[:1] == "#" for line in self.sample)])

    @property
    def is_all_table(self) -> bool:
        """Whether the file is one table, and not prose or a printout that may have tables in it."""
        shape = self.shape
        if shape.header is None or shape.even < 0.5:
            return False
        below = shape.numeric[shape.header + 1 :]
        numeric = 2 * sum(below) > len(below)
        if numeric and shape.even > 0.9 and len(self.sample) > limits.WHOLE_ROWS:
            return True
        outside = (" ".join(row) for row in shape.rows if len(row) != shape.width)
        if shape.separator in ("\t", "|", " ") and any(map(STATEMENT.search, outside)):
            return False
        if any(map(STATEMENT.search, map(" ".join, shape.rows[: shape.header]))) and not numeric:
            return False  # results in prose would be taken for its title
        if shape.separator == "|" and any(map(_RULE_OF_A_BOX.search, self.sample)):
            return False  # its bars are ruled lines, and spaces may part its other columns
        if shape.separator in (" ", None):
            return numeric and shape.header == 0 and not self._is_laid_out()
        names = shape.rows[shape.header]
        return numeric or (shape.even == 1 and all(len(name.split()) < 4 for name in names))

    def _is_laid_out(self) -> bool:
        """Whether the places of its words say more than their count, as where headings hold spaces."""
        lines = [line for line in "\n".join(self.sample).strip("\n").split("\n") if line[:1] != "#"]
        if len(lines) < 2 or any(map(COMMENT.match, lines)):
            return True
        has_row_names = lines[0][:1] == " " != lines[1][:1]
        names_fit = len(self.shape.rows[0]) == self.shape.width - has_row_names
        return "  " in lines[0] and (self.shape.even < 1 or not names_fit)

    def text(self) -> str:
        parts, size = [], 0
        for lines in self.chunks:
            parts.append("\n".join(lines))
            limits.check_size(size := size + len(parts[-1]), limits.MAX_WHOLE_BYTES)
        return "".join(parts)

    def grid(self) -> Grid:
        separator = self.shape.separator or "\t"
        blocks = _records(self.chunks, separator, self.shape.width)
        first = next(blocks, None)
        if first is None:
            return Grid("", [])
        second = next(blocks, None)
        whole = second is None and len(first) <= limits.WHOLE_ROWS
        head = first if whole else first.head(limits.HEAD_ROWS)
        rows = [[Cell(FORMULA.sub(r"\1", text.strip())) for text in row] for row in head["texts"].to_list()]
        if separator in "\t ":
            _head_row_names(rows)
        limits.check_width(width := max(map(len, rows)))
        grid = Grid("", rows, separator=separator, cut_row=len(rows) if head["cut"][-1] else None)
        if not whole:
            rest = chain([first.slice(len(head))], [] if second is None else [second], blocks)
            grid.rest = (_columns(block, width) for block in rest if len(block))
        return grid


def _head_row_names(rows: list[list[Cell]]) -> None:
    """R leaves the column of row names out of the header."""
    filled = [row for row in rows if any(cell.text for cell in row) and row[0].text[:1] != "#"]
    if len(filled) > 1 and all(len(row) == len(filled[0]) + 1 and row[-1].text for row in filled[1:6]):
        is_title = len(filled[0]) == 1 and not any(re.search(r"\d", cell.text) for cell in filled[1])
        if not is_title and not any(re.fullmatch(r"-?\d*\.\d+", cell.text) for cell in filled[0]):
            filled[0].insert(0, Cell(""))


def _columns(block: pl.DataFrame, width: int) -> pl.DataFrame:
    texts = pl.col("texts").list
    cells = texts.len()
    if (block["texts"].list.len() > width).any():
        surplus = texts.slice(width).list.join("").str.contains(r"\S")
        cells = pl.when(surplus).then(cells).otherwise(cells.clip(upper_bound=width))
    each = (texts.get(at, null_on_oob=True).alias(str(at)) for at in range(width))
    return block.select("row", *each, "cut", cells=cells, surplus=texts.slice(width))


def _records(chunks: Iterator[list[str]], separator: str, width: int) -> Iterator[pl.DataFrame]:
    """Frames of each record's `row`, its `texts`, and whether the file's end `cut` it short."""
    row = 1
    for lines in chunks:
        # A quoted cell may hold line breaks, and so run on into the next chunk.
        while (texts := _split(lines, separator, row)) is None:
            more = next(chunks, None)
            if more is None or len(lines) > limits.MAX_ROWS:
                raise InputError(
                    f"a quotation mark in or after row {row} is never closed, so the file may be cut short; "
                    "close it or remove it"
                )
            lines = lines[:-1] + more
        if not len(texts):
            continue
        cut = bool(lines[-1]) and is_cut_short(texts.tail(COMPARED_ROWS).to_list(), width)
        block = texts.to_frame("texts").with_row_index("row", row)
        row += len(block)
        yield block.with_columns(cut=(pl.col("row") == row - 1) & cut)


def _split(lines: list[str], separator: str, first_row: int) -> pl.Series | None:
    """Each record's cells, or None if the last one is inside quotes."""
    series = pl.Series(lines if not lines or lines[-1] else lines[:-1], dtype=pl.String)
    if separator == " ":
        return split_spaced(series)
    mark = re.escape(separator).replace("\\\t", "\t")
    cell = f'(?:"[^"{mark}]*"|[^"{mark}]*)'
    quoted = series.filter(series.str.contains('"', literal=True))
    if quoted.str.contains(f"^{cell}(?:{mark}{cell})*$").all():  # no quotes protect anything
        return (series.str.replace_all('"', "", literal=True) if len(quoted) else series).str.split(separator)
    if quoted.str.contains(f'(^|{mark})="[^"]*"({mark}|$)').all():  # formulas, which may hold the separator
        series = series.str.replace_all(f'(^|{mark})="', '${1}"')
    records: list[str] = []
    try:
        reader = csv.reader(
            (line + "\n" for line in series), delimiter=separator, skipinitialspace=True, strict=True
        )
        records.extend(map("\0".join, reader))
    except csv.Error as error:
        if "end of data" in str(error):
            return None
        raise InputError(
            f"row {first_row + len(records)} has a quotation mark that does not enclose a whole cell; "
            "remove it, or double it and put the cell in quotes"
        ) from None
    return pl.Series(records, dtype=pl.String).str.split("\0")
