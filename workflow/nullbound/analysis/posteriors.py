"""What needs a prior, or a value from the user: credible intervals, the region of equivalence, and power."""

import numpy as np

from nullbound.analysis.effects import measures_effect
from nullbound.analysis.models import EffectPrior, Fitted
from nullbound.analysis.scales import EVERYWHERE, USER_RANGE, from_theta, to_theta
from nullbound.analysis.worksheet import Worksheet
from nullbound.designs.group import Group
from nullbound.notation import parse_rope
from nullbound.results.reasons.analysis import Remark
from nullbound.stats.arrays import FLOOR, Array
from nullbound.stats.confidence import ShiftedT
from nullbound.stats.likelihoods import Likelihood, Location
from nullbound.stats.power import design_errors
from nullbound.stats.quadrature import Distribution

ACROSS, INSIDE, OUTSIDE = range(3)  # where the credible interval lies, as to the region
TWO_SIDED, ONE_SIDED = ("undecided", "equivalent", "different"), ("undecided", "non_inferior", "inferior")


class Posteriors:
    def __init__(self, sheet: Worksheet) -> None:
        batch, settings = sheet.batch, sheet.settings
        self.sheet, self.alpha = sheet, settings.alpha
        texts, index = batch.distinct("rope")
        self.own_rope, index = index > 0, index * batch.ok
        used = set(np.flatnonzero(np.bincount(index)).tolist())
        regions = [(text or settings.rope) if at in used else None for at, text in enumerate(texts)]
        self.rope = np.array([parse_rope(text) if text else (np.nan, np.nan) for text in regions])[index]
        self.assumed = batch.number("assumed_effect", settings.assumed_effect)

    def write(self, group: Group, fitted: list[Fitted]) -> None:
        sheet, data = self.sheet, group.summary.likelihood
        self._write_power(group)
        for each in fitted:
            if isinstance(each, EffectPrior):
                self._write_under_model(each)
        if isinstance(data, Location) and group.summary.effect:
            rest = np.isnan(sheet["posterior_median"][group.rows])
            if rest.any():
                some, flat = group.take(rest), ShiftedT(data.take(rest))
                self._write_posterior(some, flat.data, flat, "flat")
                self._write_rope(some, flat.data, flat)
        unused = self.own_rope[group.rows] & np.isnan(sheet["posterior_median"][group.rows])
        if unused.any():
            sheet.remark(group.rows[unused], Remark.ROPE_WITHOUT_POSTERIOR)

    def _write_under_model(self, fitted: EffectPrior) -> None:
        group = fitted.group
        self.sheet.label("scale", group.rows, (group.design.scale,))
        if fitted.has_posterior:
            posterior = fitted.posterior.distribution()
            self._write_posterior(group, fitted.data, posterior, "model")
            if not np.isnan(self.rope[group.rows]).all():
                # A prior cut to one side would put the effect in a one-sided region whatever the data.
                whole = fitted.uncut_posterior.distribution() if group.side else posterior
                self._write_rope(group, fitted.data, whole)

    def _write_posterior(
        self, group: Group, data: Likelihood, posterior: Distribution | ShiftedT, prior: str
    ) -> None:
        sheet, rows = self.sheet, group.rows
        for name, share in (("low", self.alpha / 2), ("median", 0.5), ("high", 1 - self.alpha / 2)):
            sheet[f"posterior_{name}"][rows] = from_theta(group.design.scale, data, posterior.quantile(share))
        sheet.label("posterior_prior", rows, (prior,))
        if isinstance(posterior, ShiftedT) or group.side == 0:  # a cut prior settles the sign by assumption
            sheet.put(rows, posterior_above_null=np.maximum(posterior.sf(0.0), FLOOR))

    def _write_rope(self, group: Group, data: Likelihood, posterior: Distribution | ShiftedT) -> None:
        sheet, rows, scale = self.sheet, group.rows, group.design.scale
        limits, (least, most) = self.rope[rows].T, USER_RANGE.get(scale, EVERYWHERE)
        if np.isnan(limits).all():
            return
        inside = (np.isinf(limits) | ((limits >= least) & (limits <= most))).all(axis=0)
        at = self._usable(group, ~np.isnan(limits[0]), inside, "rope")
        lower, upper = (to_theta(scale, data, np.where(at, limit, 0.5)) for limit in limits)
        sheet.put(rows[at], rope_share=np.maximum(posterior.cdf(upper) - posterior.cdf(lower), FLOOR)[at])
        low, high = posterior.quantile(self.alpha / 2), posterior.quantile(1 - self.alpha / 2)
        cases = [(low >= lower) & (high <= upper), (high < lower) | (low > upper)]
        place = np.select(cases, [INSIDE, OUTSIDE], ACROSS)
        one_sided = np.isinf(lower - upper)
        astray = at & ~one_sided & ((lower > 0) | (upper < 0))
        sheet.remark(rows[astray], Remark.ROPE_WITHOUT_NULL)
        for where, words in ((at & ~one_sided & ~astray, TWO_SIDED), (at & one_sided, ONE_SIDED)):
            sheet.label("rope_decision", rows[where], words, place[where])

    def _usable(self, group: Group, given: Array, inside: Array, name: str) -> Array:
        """Where the user gave values that exist on the row's scale."""
        if (given & ~inside).any():
            scale = group.design.scale or ""
            self.sheet.remark(group.rows[given & ~inside], Remark.OUTSIDE_SCALE, setting=name, scale=scale)
        return np.asarray(given & inside)

    def _write_power(self, group: Group) -> None:
        data, assumed, batch = group.summary.likelihood, self.assumed[group.rows], self.sheet.batch
        if data is None or np.isnan(assumed).all():
            return
        least, most = USER_RANGE.get(group.design.scale, EVERYWHERE)
        at = self._usable(group, ~np.isnan(assumed), (assumed > least) & (assumed < most), "assumed_effect")
        at &= ~np.isnan(data.x) & ~batch.untested[group.rows] & measures_effect(batch, group)
        if at.any():
            theta = to_theta(group.design.scale, data.take(at), assumed[at])
            power, type_s, type_m = design_errors(data.take(at), theta, self.alpha, group.side)
            self.sheet.put(group.rows[at], power=power, type_s=type_s, type_m=type_m)
