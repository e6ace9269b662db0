"""A table's reported p-values test our reading of it.

If most of them contradict the numbers beside them, they may be one-sided. If they are not that either, the
reading is wrong, and it would be wrong to accuse the rows one by one.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from nullbound.designs import DESIGNS, HALF, SIDE_NAMES, spans
from nullbound.designs.group import Group
from nullbound.designs.spans import Span
from nullbound.ingest.tables.cells import Reported
from nullbound.ingest.tables.design_choice import code_of
from nullbound.ingest.tables.rows import Rows
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted, Refused
from nullbound.stats.arrays import Array
from nullbound.stats.tails import LOG_2

MOST_ROWS = 5_000  # of a long table, that are compared
SLACK = 0.02  # in log p
SLIP = 0.4  # a p-value within this may be a slip of the authors, which says nothing against the reading
LEEWAY = (1.2, 0.3)  # without df, p may be that of a t, score or Firth test: a factor and a step in z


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
    with np.errstate(invalid="ignore"):  # a bare 0 has no rounding
        claim = spans.Reported(reported.log_p, reported.relation, reported.rounding).span()

    def all_fit(exact: Span, usual: Span) -> Array:
        """Where most rows are far off anyway, any usual test may explain them."""
        fits = np.where(failing, claim.meets(usual, SLACK), claim.meets(exact, SLACK))
        return rows.count(among & ~fits) == 0

    exact, usual = _spans(test, among, values, 0)
    wrong = among & ~claim.meets(usual, SLIP)
    failing = rows.most(wrong, among) | (rows.has(Mark.ONE_SIDED) & (rows.count(wrong) > 0))
    # However few the rows, one that is not two-sided shows the table to be one-sided, if that fits all.
    suspect = among & (
        failing | (rows.count(among & ~claim.meets(exact, SLIP) & (reported.relation == 0)) > 0)
    )
    if not suspect.any():
        return
    halved = all_fit(exact.times(-LOG_2), usual.times(-LOG_2))  # the predicted direction is then not known
    side = np.zeros(rows.size, int)
    for way in (-1, 1):
        side[all_fit(*_spans(test, among, values, way)) & ~halved & (rows.count(among) > 1)] = way
    larger = (claim.low > usual.high) & (
        rows.has(Mark.ADJUSTED, Mark.CORRECTED, Mark.TEST_ASSUMED)
        | rows.each(lambda origin: origin.tool.may_adjust)
    )
    unexplained = rows.most(wrong & ~larger, among) & ~halved & (side == 0)
    for origin, at in zip(rows.origins, rows.by_origin(), strict=True):
        if (own := at[suspect[at]]).size:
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
    adjusted = rows.each(lambda origin: origin.tool.may_adjust) & ~doubted & ~halved & (side == 0)
    for mark, where in ((Mark.ONE_SIDED, inferred & halved), (Mark.ADJUSTED, inferred & adjusted)):
        if where.any():
            rows.remark(where & ~rows.has(mark), mark)


def _spans(test: Array, among: Array, values: Mapping[str, Any], side: int) -> tuple[Span, Span]:
    """The p-values that each row's numbers allow: by our test, and by any usual one."""
    exact, usual = (Span(*np.full((2, len(test)), np.nan)) for _ in range(2))
    for code, (name, design) in enumerate(DESIGNS.items()):
        at = np.flatnonzero(among & (test == code))
        if at.size and (design.directed or side == 0):
            names = {*design.columns, *(HALF + each for each in design.rounded.split())} & values.keys()
            group = Group.of(name, side, at, {each: values[each][at] for each in names})
            assert group.summary.statistic is not None
            with np.errstate(all="ignore"):
                own = spans.range_from_rounding(group, group.summary.statistic.log_p(side))
                other = spans.by_another_test(group, own, *LEEWAY) if np.any(group.summary.guessed) else own
            exact.low[at], exact.high[at] = own.low, own.high
            usual.low[at] = np.where(group.summary.guessed, other.low, own.low)
            usual.high[at] = np.where(group.summary.guessed, np.maximum(other.high, own.high), own.high)
    return exact, usual
