"""Rounding must not make a conclusion.

A p-value computed from a printed SE or interval can be far from the true one: 1.02 (1.01 to 1.03) gives
7.5e-5, and may be .047. Where the weakest p that the digits allow would not conclude, that p is used.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nullbound.analysis.batch import Batch, within
from nullbound.analysis.bounding import Bounds
from nullbound.analysis.columns import probability
from nullbound.analysis.consistency import Verdict, reported_in
from nullbound.analysis.evidence import Evidence
from nullbound.analysis.families import Membership
from nullbound.designs.spans import range_from_rounding
from nullbound.settings import Settings
from nullbound.stats.arrays import Array, PerRow


@dataclass(frozen=True)
class AtStake(PerRow):
    """The findings of one batch whose bound is low at a p computed from a printed SE or interval."""

    rows: Array
    strongest: Array  # the ends of the range of log p that the digits allow
    weakest: Array
    firm: Array  # the bound is low at the weakest p too
    reported: Array  # a reported p that agrees and is below the weakest; otherwise NaN
    relation: Array

    @classmethod
    def of(cls, batch: Batch, evidence: Evidence, settings: Settings) -> Self:
        strongest, weakest = np.full((2, batch.size), np.nan)
        groups = [group for group in batch.groups if "se" in group.design.rounded.split()]
        if groups:
            low_bound = Bounds.of(batch, probability(evidence.computed), settings).low
            for group in within(groups, low_bound & batch.finding & ~evidence.uses_reported):
                span = range_from_rounding(group, evidence.computed[group.rows])
                strongest[group.rows], weakest[group.rows] = span.low, span.high
        rows = np.flatnonzero(weakest > evidence.computed)
        if not rows.size:
            return cls(rows, rows, rows, rows, rows, rows)
        firm, reported = Bounds.of(batch, probability(weakest), settings).low, reported_in(batch)
        smaller = (
            (evidence.verdict == Verdict.CONSISTENT) & (reported.relation <= 0) & (reported.log_p < weakest)
        )
        instead = np.where(smaller, reported.log_p, np.nan)
        return cls(np.arange(batch.size), strongest, weakest, firm, instead, reported.relation).take(rows)

    def weaken(self, evidence: Evidence) -> None:
        rows, by_report = self.rows, ~np.isnan(self.reported)
        evidence.span.low[rows], evidence.span.high[rows] = self.strongest, self.weakest
        evidence.log_p[rows] = np.where(by_report, self.reported, self.weakest)
        evidence.relation[rows] = np.where(by_report, self.relation, -1)
        evidence.uses_reported[rows], evidence.uses_weakest[rows] = by_report, ~by_report


def weaken_where_rounding_decides(
    evidence: list[Evidence], at_stake: list[AtStake], membership: Membership, threshold: float
) -> None:
    """A conclusion also needs the family's consent, so both are tried at the weakest p-values."""
    if not any(len(each.rows) for each in at_stake):
        return
    starts = np.cumsum([0, *(np.count_nonzero(each.finding) for each in evidence)])
    members = [
        start + np.searchsorted(np.flatnonzero(each.finding), some.rows)
        for start, each, some in zip(starts, evidence, at_stake, strict=False)
    ]
    log_p = np.concatenate([each.counted() for each in evidence])
    as_printed = membership.discoveries(log_p, threshold)
    log_p[np.concatenate(members)] = np.concatenate([each.weakest for each in at_stake])
    at_weakest = membership.discoveries(log_p, threshold)
    for each, some, at in zip(evidence, at_stake, members, strict=True):
        if len(at):
            some.take(as_printed[at] & ~(some.firm & at_weakest[at])).weaken(each)
