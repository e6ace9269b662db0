"""A table's reported p-values test our reading of it.

If most of them contradict the numbers beside them, they may be one-sided. If they are not that either, the
reading is wrong, and it would be wrong to accuse the rows one by one.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from nullbound.designs import DESIGNS, SIDE_NAMES, Design, table_of
from nullbound.ingest.tables.cells import Reported
from nullbound.ingest.tables.design_choice import code_of
from nullbound.ingest.tables.rows import Rows
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted, Refused
from nullbound.results.record import HALF
from nullbound.stats.arrays import Array
from nullbound.stats.statistics import StudentT
from nullbound.stats.tails import LOG_2, z_of

MOST_ROWS = 5_000  # of a long table, that are compared
SLACK = 0.02  # in log p
SLIP = 0.4  # a p-value within this may be a slip of the authors, which says nothing against the reading
# Without df, p may be that of a t, score or Firth test: a factor and a step in z, and the fewest df.
FACTOR, STEP, FEWEST_DF = 1.2, 0.3, 4.0


def cross_check(
    rows: Rows, test: Array, inferred: Array, values: Mapping[str, Any], reported: Reported
) -> None:
    """Each origin is judged once, by its first block. Rows that name their test are taken at their word."""
    new = rows.each(lambda origin: origin.is_table and not origin.is_checked)
    among = new & inferred & rows.ok & ~rows.given_up & (test != code_of("p")) & np.isfinite(reported.log_p)
    among &= ~rows.filled("alternative")
    among[np.flatnonzero(among)[MOST_ROWS * len(rows.origins) :]] = False
    for origin in rows.origins:
        origin.is_checked = True
    if not among.any():
        return
    with np.errstate(divide="ignore", invalid="ignore"):
        least = np.where(
            reported.relation < 0, -np.inf, reported.log_p + np.log1p(-np.minimum(reported.rounding, 1))
        )
        most = np.where(reported.relation > 0, 0, reported.log_p + np.log1p(reported.rounding))

    def fits(low: Array, high: Array, slack: float = SLACK) -> Array:
        return (low <= most + slack) & (high >= least - slack)

    def all_fit(low: Array, high: Array) -> Array:
        return rows.count(among & ~fits(low, high)) == 0

    exact, usual = _ranges(test, among, values, 0)
    wrong = among & ~fits(*usual, SLIP)
    failing = rows.most(wrong, among) | (rows.has(Mark.ONE_SIDED) & (rows.count(wrong) > 0))
    # However few the rows, one that is not two-sided shows the table to be one-sided, if that fits all.
    may_be_one_sided = failing | (rows.count(among & ~fits(*exact, SLIP) & (reported.relation == 0)) > 0)
    if not (among & may_be_one_sided).any():
        return
    halved = all_fit(*np.where(failing, usual, exact) - LOG_2)  # the predicted direction is then not known
    side = np.zeros(rows.size, int)
    for way in (-1, 1):
        exact, loose = _ranges(test, among, values, way)
        side[all_fit(*np.where(failing, loose, exact)) & ~halved & (rows.count(among) > 1)] = way
    larger = (least > usual[1]) & (
        rows.has(Mark.ADJUSTED, Mark.CORRECTED, Mark.TEST_ASSUMED)
        | rows.each(lambda origin: origin.may_adjust)
    )
    unexplained = rows.most(wrong & ~larger, among) & ~halved & (side == 0)
    for origin, at in zip(rows.origins, rows.by_origin(), strict=True):
        if (own := at[(among & may_be_one_sided)[at]]).size:
            origin.is_halved, origin.side = bool(halved[own[0]]), int(side[own[0]])
            if unexplained[own[0]]:
                design = list(DESIGNS.values())[test[own[wrong[own]][0]]]
                origin.in_doubt = rows.heading(origin, design.needs[0].split()[0])


def apply_verdicts(rows: Rows, inferred: Array) -> None:
    """To the rows whose test we inferred. A column in doubt is named once, in its first row."""
    rows.refuse(
        rows.each(lambda origin: origin.may_be_shifted and origin.in_doubt != ""), Refused.HEADINGS_SHIFTED
    )
    inferred = inferred & rows.ok
    if (doubted := inferred & rows.each(lambda origin: bool(origin.in_doubt))).any():
        first = np.zeros(rows.size, bool)
        for origin, at in zip(rows.origins, rows.by_origin(), strict=True):
            if doubted[at].any() and not origin.has_said_so:
                first[at[doubted[at]][0]] = origin.has_said_so = True
        rows.remark(first, Noted.COLUMN_IN_DOUBT, column=pl.Series(rows.each(lambda origin: origin.in_doubt)))
        rows.remark(doubted, Noted.TABLE_IN_DOUBT)
        rows.given_up |= doubted
    side, halved = rows.each(lambda origin: origin.side), rows.each(lambda origin: origin.is_halved)
    for way, alternative in SIDE_NAMES.items():
        if way and (sided := inferred & (side == way) & ~rows.filled("alternative")).any():
            rows.remark(sided, Noted.SIDE_FROM_P)
            rows.fill("alternative", alternative, where=sided)
    adjusted = rows.each(lambda origin: origin.may_adjust) & ~doubted & ~halved & (side == 0)
    for mark, where in ((Mark.ONE_SIDED, inferred & halved), (Mark.ADJUSTED, inferred & adjusted)):
        if where.any():
            rows.remark(where & ~rows.has(mark), mark)


def _ranges(test: Array, among: Array, values: Mapping[str, Any], side: int) -> Array:
    """The least and greatest log p that each row's numbers allow: by our test, and by any usual one."""
    ranges = np.full((2, 2, len(test)), np.nan)
    for code, design in enumerate(DESIGNS.values()):
        at = np.flatnonzero(among & (test == code))
        if at.size and (design.directed or side == 0):
            names = (*design.columns, *(HALF + name for name in design.rounded.split()))
            with np.errstate(all="ignore"):
                ranges[..., at] = _range(
                    design, {name: values[name][at] for name in names if name in values}, side
                )
    return ranges


def _range(design: Design, values: dict[str, Array], side: int) -> Array:
    size = len(next(iter(values.values())))

    def log_p(moved: dict[str, Array]) -> Array:
        statistic = design.summarize(table_of(values | moved, size)).statistic
        assert statistic is not None
        return statistic.log_p(side)

    middle = log_p({})
    low, high = middle.copy(), middle.copy()
    for name in (name for name in design.rounded.split() if name in values):
        ends = [log_p({name: values[name] + way * values[HALF + name]}) - middle for way in (-1, 1)]
        low, high = low + np.fmin(np.fmin(*ends), 0), high + np.fmax(np.fmax(*ends), 0)
    high = np.minimum(high, 0)
    exact = low, high
    guessed = design.summarize(table_of(values, size)).guessed
    if np.any(guessed):
        way = abs(side)
        strongest, weakest = z_of(low, way), z_of(high, way)
        strongest = np.maximum(strongest * FACTOR, strongest / FACTOR) + STEP
        weakest = np.minimum(weakest * FACTOR, weakest / FACTOR) - STEP
        low = np.where(guessed, StudentT(strongest, np.full(size, np.inf)).log_p(way), low)
        few = StudentT(weakest if side else np.maximum(weakest, 0), np.full(size, FEWEST_DF)).log_p(way)
        high = np.where(guessed, np.maximum(few, high), high)
    return np.array([exact, (low, high)])
