"""How a sheet of edits names a result.

A result goes by its id, or else its label. Where it has neither, or shares it, its numbers follow in
brackets: `age [0.52 0.11]`. Rows that are alike even so are counted: `age [0.52 0.11] #2`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from nullbound.results.record import MEASURED
from nullbound.results.store import Results

COUNTED = re.compile(r"(.*\]) #([1-9]\d{0,8})", re.S)


class Position(NamedTuple):
    block: int  # of the study's results
    row: int  # in that block


def _names(frame: pl.DataFrame) -> pl.DataFrame:
    def first_of(*names: str) -> pl.Expr:
        return pl.coalesce(*(name for name in names if name in frame), pl.lit(None, pl.String))

    # Numbers, not their spelling, so that saving the table in another format keeps the names.
    values = [
        pl.col(name).fill_nan(None).round_sig_figs(6) for name in (*MEASURED, "reported_p") if name in frame
    ]
    numbers = pl.concat_str(*values, pl.lit(None, pl.String), separator=" ", ignore_nulls=True)
    content = pl.coalesce(numbers.replace("", None), first_of("result", "source"))
    short = first_of("id", "label")
    long = pl.concat_str(short, "[" + content + "]", separator=" ", ignore_nulls=True)
    return frame.with_columns(short=short, long=long).select("short", "long")


def sheet_ids(results: Results) -> pl.Series:
    """The shortest name that tells each result from the others."""
    names = pl.concat(_names(frame) for _, frame in results)
    short, long = pl.col("short"), pl.col("long")
    counted = pl.format("{} #{}", long, pl.int_range(1, pl.len() + 1).over(long))
    shortest = pl.when(short.is_not_null() & short.is_unique()).then(short)
    return names.select(id=shortest.when(long.is_unique()).then(long).otherwise(counted))["id"]


def locate(results: Results, ids: Iterable[str]) -> dict[str, list[Position]]:
    """The results that each id fits."""
    counted = {name: COUNTED.fullmatch(name) for name in ids}
    wanted = [*counted, *(match[1] for match in counted.values() if match)]
    found: defaultdict[str, list[Position]] = defaultdict(list)
    for block, (_, frame) in enumerate(results):
        for column in _names(frame):
            for row in column.is_in(wanted).arg_true():
                found[column[row]].append(Position(block, row))
    for name, match in counted.items():
        if match and not found[name]:
            number = int(match[2])
            found[name] = found[match[1]][number - 1 : number]
    return {name: found[name] for name in counted}
