"""The columns of the table of findings. docs/results.md describes each."""

from enum import StrEnum, auto

import numpy as np
import polars as pl

from nullbound.resources import schema
from nullbound.results.record import FINDING_ROLES, MEASURED, ORDER, PRINTED, ROW_SETTINGS, Status
from nullbound.stats.arrays import FLOOR, Array

# Always present, in this order.
FINDINGS = {name: getattr(pl, kind) for name, kind in schema("results")["columns"].items()}
# Present where the input has them.
INPUTS = dict.fromkeys(("result", "sentence", "measure", "rope"), pl.String) | dict.fromkeys(
    (*MEASURED, *ROW_SETTINGS), pl.Float64
)
# Likewise, but for documents alone: they are no columns of results.csv.
PASSED_ON = {"places": pl.String, ORDER: pl.Float64} | {
    PRINTED + name: pl.String for name in (*MEASURED, "p")
}

IS_FINDING = (pl.col("status") == Status.OK) & pl.col("role").is_in(list(map(str, FINDING_ROLES)))

LOG_10 = float(np.log(10))


class Flag(StrEnum):
    """What may be put to the authors."""

    ROUNDING = auto()  # the reported p is off by a slip in its last digit
    DIFFERS = auto()
    DECISION = auto()  # it falls on the other side of alpha
    COPIES = auto()  # the result is printed twice, with different numbers


def probability(log_value: Array) -> Array:
    """Probabilities and bounds stop at 1e-300, so that none is ever 0."""
    return np.maximum(np.exp(np.maximum(log_value, -700.0)), FLOOR)
