"""Whom an informative bound covers: the power a model needs to pass, and the least effect that has it."""

from dataclasses import replace

import numpy as np

from nullbound.analysis.batch import within
from nullbound.analysis.consistency import Verdict
from nullbound.analysis.evidence import Evidence
from nullbound.analysis.scales import from_theta
from nullbound.analysis.worksheet import Worksheet
from nullbound.designs.group import Group
from nullbound.stats import noncentral
from nullbound.stats.arrays import Array
from nullbound.stats.exact import TIE, Counted
from nullbound.stats.least_effect import Counts, least_effect, least_effect_of_counts, needed_power
from nullbound.stats.likelihoods import Likelihood, Location, Standardized
from nullbound.stats.odds_ratio import OddsRatio
from nullbound.stats.statistics import FRatio, StudentT
from nullbound.stats.tails import LOG_2, z_of


def write_coverage(sheet: Worksheet, evidence: Evidence, informative: Array) -> None:
    batch = sheet.batch
    sheet.put(informative, needed_power=needed_power(sheet["p"], sheet.prior, sheet.gamma)[informative])
    # The statistic of a test against a margin measures no effect unless the row gives that margin.
    own_scale = ~np.isnan(evidence.computed) & ~(batch.has_margin & np.isnan(batch.number("null_value")))
    own_scale &= evidence.verdict != Verdict.IN_DOUBT
    coverage, left = Coverage(sheet, evidence), informative.copy()
    for write in (coverage.of_effect, coverage.of_variance_explained):
        for group in within(batch.groups, left & own_scale):
            left[write(group)] = False
    for side in (-1, 0, 1):
        if (rows := np.flatnonzero(left & (batch.side == side))).size:
            coverage.of_z(rows, side)


class Coverage:
    """Each method writes `least_effect` on one kind of scale, and returns the rows that it could serve."""

    def __init__(self, sheet: Worksheet, evidence: Evidence) -> None:
        self.sheet, self.power, self.log_p = sheet, sheet["needed_power"], evidence.log_p
        self.borrowed = evidence.borrowed

    def _write(self, rows: Array, effect: Array, scale: str | None) -> Array:
        self.sheet.put(rows, least_effect=effect + 0.0)
        self.sheet.label("least_effect_scale", rows, (scale,))
        return rows

    def of_z(self, rows: Array, side: int) -> Array:
        data = Location.of_z(z_of(self.log_p[rows], abs(side)))
        return self._write(rows, (side or 1) * least_effect(data, self.power[rows], side == 0), "z")

    def of_effect(self, group: Group) -> Array:
        data = group.summary.likelihood
        if data is None or not group.design.directed or not (known := ~np.isnan(data.x)).any():
            return group.rows[:0]
        group, data = group.take(known), data.take(known)
        kinds = [(np.ones(len(group.rows), bool), data)]
        if isinstance(data, OddsRatio):
            kinds = [(~data.sparse, data), (data.sparse, data.conditional)]
        exact, theta = isinstance(group.summary.statistic, Counted), np.empty(len(group.rows))
        for kind, likelihood in kinds:
            if kind.any():
                theta[kind] = self._theta(likelihood.take(kind), group.rows[kind], group.side, exact)
        return self._write(group.rows, from_theta(group.design.scale, data, theta), group.design.scale)

    def _theta(self, data: Likelihood, rows: Array, side: int, exact_test: bool) -> Array:
        """On the side of the estimate."""
        sign = np.full(len(rows), side) if side else data.direction()
        log_p, borrowed = self.log_p[rows], self.borrowed[rows]
        data = data.oriented(sign)
        if isinstance(data, Counts):
            # An exact test can attain only some levels: those of its own outcomes.
            null = data.null_distribution
            low, high = np.array(null.region(data.k, abs(side)))
            if borrowed.any():
                level = log_p[borrowed] + TIE
                low[borrowed], high[borrowed] = null.take(borrowed).rejection_region(level, abs(side))
            return sign * least_effect_of_counts(data, low, high, self.power[rows])
        if (moved := borrowed | exact_test).any():
            data = replace(data, x=np.where(moved, data.critical(log_p - LOG_2 * (side == 0)), data.x))
        return sign * least_effect(data, self.power[rows], side == 0)

    def of_variance_explained(self, group: Group) -> Array:
        """The noncentrality is n·f², or N·w² for χ²."""
        statistic, rows = group.summary.statistic, group.rows
        cases = np.broadcast_to(group.summary.cases, rows.shape)
        if not isinstance(statistic, FRatio | StudentT):
            return rows[:0]
        if isinstance(statistic, StudentT) and np.isnan(cases).any():
            return rows[:0]
        statistic = statistic.moved_to(self.log_p[rows], group.side, self.borrowed[rows])
        if isinstance(statistic, StudentT) and group.side:
            data = Standardized(group.side * statistic.value / np.sqrt(cases), cases, statistic.df)
            return self._write(rows, least_effect(data, self.power[rows], two_sided=False), "cohens_f")
        f, counted = statistic.as_f(), ~np.isnan(cases)
        root = np.sqrt(noncentral.noncentrality(f, self.power[rows]) / np.where(counted, cases, 1.0))
        self._write(rows, root, "root_noncentrality")
        self.sheet.label(
            "least_effect_scale", rows[counted], ("cohens_f", "cohens_w"), np.isinf(f.df2[counted])
        )
        return rows
