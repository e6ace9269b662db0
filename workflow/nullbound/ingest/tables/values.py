"""The numbers of each row, checked against the schema and against its test."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import polars as pl

from nullbound.designs import DESIGNS, HALF, table_of
from nullbound.errors import InputError
from nullbound.ingest.tables.cells import Numbers, Reported, read_p_values
from nullbound.ingest.tables.design_choice import code_of
from nullbound.ingest.tables.rows import Rows
from nullbound.notation import parse_number
from nullbound.results.ledger import no_text
from nullbound.results.reasons import Reason
from nullbound.results.reasons.tables import Noted, Refused
from nullbound.results.record import AT_P, MEASURED, ORDER, PRINTED, ROW_SETTINGS, input_columns
from nullbound.stats.arrays import Array
from nullbound.stats.statistics import StudentT

IN_PERCENT_POINTS = (
    *("estimate", "se", "ci_low", "ci_high", "null_value"),
    *("mean", "mean1", "mean2", "sd", "sd1", "sd2"),
)
LARGEST_T = 1e8
LIMITS = {
    "minimum": (np.less, "at least"),
    "maximum": (np.greater, "at most"),
    "exclusiveMinimum": (np.less_equal, "above"),
    "exclusiveMaximum": (np.greater_equal, "below"),
}
Breach = tuple[Array, Reason, dict[str, str]]  # where, why, and the details of the words


def _out_of_range(name: str, value: Array) -> Iterator[Breach]:
    rules = input_columns()[name]
    for key, (breaks, words) in LIMITS.items():
        if key in rules:
            yield breaks(value, rules[key]), Refused.OUT_OF_RANGE, {"limit": f"{words} {rules[key]:g}"}
    if rules["type"] == "integer":
        yield np.abs(value - np.round(value)) > 0, Refused.NOT_WHOLE, {}
    if name in MEASURED and name != "statistic":
        yield (np.abs(value) < 1e-100) & (value != 0), Refused.TOO_NEAR_ZERO, {}


def _unread(numbers: Numbers) -> Iterator[Breach]:
    yield numbers.unreadable, Refused.NOT_A_NUMBER, {}
    yield numbers.ambiguous, Refused.DECIMAL_IN_DOUBT, {}


def read_measurements(rows: Rows, test: Array, is_named: Array) -> dict[str, Any]:
    """Our numeric columns, with their digits and rounding. Only what its test uses can refuse a row."""
    values: dict[str, Any] = {}
    present = {name: at for code, name in enumerate(DESIGNS) if (at := test == code).any()}
    inferred = ~is_named & rows.has_p & (test != code_of("p"))

    def reject(where: Array, reason: Reason, column: str, details: dict[str, str]) -> None:
        """A fault in most rows is a fault in our reading of the column."""
        if where.any():
            misread = where & inferred & rows.most(where, inferred) & (reason != Refused.DECIMAL_IN_DOUBT)
            for at in np.unique(rows.origin[misread]):
                rows.origins[at].in_doubt = rows.heading(rows.origins[at], column)
            rows.given_up |= misread
            rows.reject(where, reason, column, **details)

    for name in (name for name in MEASURED if name in rows.text):
        used = rows.any_of(at for each, at in present.items() if name in DESIGNS[each].columns)
        values |= _measurement(rows, name, test == code_of("binomial"))
        numbers = rows.numbers(name)
        value = numbers.value if name == "se" else values[name]  # a variance, before its root is taken
        if name not in (*IN_PERCENT_POINTS, "ci_level"):
            reject(numbers.percent & used, Refused.PERCENTAGE, name, {})
        for where, reason, details in (*_unread(numbers), *_out_of_range(name, value)):
            reject(where & used, reason, name, details)

    lookup = table_of(values, rows.size)
    with np.errstate(all="ignore"):
        for name, where in present.items():
            for fault in DESIGNS[name].faults:
                reject(where & fault.found(lookup), fault.reason, fault.column, fault.details)
            if "sd1" in DESIGNS[name].columns:
                reject(where & (lookup["sd1"] + lookup["sd2"] == 0), Refused.NO_SPREAD, "sd1", {})
            usable = np.flatnonzero(where & rows.ok & ~rows.given_up)
            columns = {column: lookup[column][usable] for column in DESIGNS[name].columns}
            statistic = DESIGNS[name].summarize(table_of(columns, len(usable))).statistic
            if isinstance(statistic, StudentT):
                huge = np.zeros(rows.size, bool)
                huge[usable] = ~(np.abs(statistic.value) <= LARGEST_T)
                rows.reject(huge, Refused.STATISTIC_TOO_LARGE, None, limit=f"{LARGEST_T:g}")
    return values


def _measurement(rows: Rows, name: str, is_binomial: Array) -> dict[str, Any]:
    numbers = rows.numbers(name)
    value, half, as_printed = numbers.value, numbers.half_step, ~numbers.percent
    as_printed |= name in IN_PERCENT_POINTS and name != "null_value"
    if name == "ci_level":
        value = np.where(numbers.percent | (value > 1), value / 100, value)
    elif name == "null_value":
        value = np.where(numbers.percent & is_binomial, value / 100, value)
    elif name == "se" and (squared := rows.filled("variance")).any():
        root = np.sqrt(np.abs(value))
        half = np.where(squared, root - np.sqrt(np.abs(root**2 - half)), half)
        value = np.where(squared, root, value)
        as_printed &= ~squared
    elif name == "se" and (stated := rows.filled("se_rounding")).any():  # in our own results.csv
        half, as_printed = np.where(stated, rows.value("se_rounding"), half), as_printed & ~stated
    elif name.startswith("df"):
        half = np.where(value % 1 == 0, 0, half)
    found = {name: value, PRINTED + name: numbers.plain.set(pl.Series(np.isnan(value) | ~as_printed), None)}
    is_rounded = any(name in design.rounded.split() for design in DESIGNS.values())
    return found | {HALF + name: half} if is_rounded else found


def _setting(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := parse_number(text.replace(",", "."))):
            return number
    raise InputError("is not a number or fraction; correct it or leave it empty")


def read_row_settings(rows: Rows) -> dict[str, Array]:
    values = {}
    for name in (name for name in (*ROW_SETTINGS, ORDER) if name in rows.text):
        at_p = (rows.text[name].str.to_lowercase() == "p").fill_null(False).to_numpy() & (name == "bound_at")
        rows.clear(at_p, name)
        parsed, index = rows.convert(name, _setting)
        value = np.array(parsed, float)[index]
        for where, reason, details in _out_of_range(name, value):
            rows.refuse_cell(where, reason, name, **details)
        values[name] = np.where(at_p, AT_P, value)
    return values


def read_reported(rows: Rows, alpha: float) -> Reported | None:
    """The reported p-value from `p` or, where that is empty or has underflowed, from its logarithm."""
    logged = [name for name in ("neg_log10_p", "log10_p") if name in rows.text]
    if "p" not in rows.text and not logged:
        return None
    reported = read_p_values(rows.text.get("p", no_text(rows.size)), alpha)
    rows.refuse_cell(reported.unreadable, Refused.NOT_A_P_VALUE, "p")
    if reported.not_a_p_value.any():
        rows.remark(reported.not_a_p_value, Noted.WORDS_FOR_P, cell=rows.text["p"])
        rows.clear(reported.not_a_p_value, "p")
    for name in logged:
        numbers = rows.numbers(name)
        size = np.abs(numbers.value) if name == "log10_p" else numbers.value
        wanted = ~(reported.p > 1e-300)
        for where, reason, details in (*_unread(numbers), *_out_of_range("neg_log10_p", size)):
            rows.refuse_cell(where & wanted, reason, name, **details)
        use = wanted & (size >= 0) & (size <= 1e15)
        reported.log_p[use] = -np.log(10) * size[use]
        reported.p[use] = 10.0 ** -np.minimum(size[use], 400)
        reported.relation[use & (reported.log_p < -691)] = 0
        reported.rounding[use] = np.expm1(np.log(10) * np.minimum(numbers.half_step[use], 100))
        reported.printed.scatter(np.flatnonzero(use), None)
    if (stated := rows.filled("p_rounding")).any():  # in our own results.csv
        reported.rounding[stated] = rows.value("p_rounding")[stated]
        reported.printed.scatter(np.flatnonzero(stated), None)
    return reported
