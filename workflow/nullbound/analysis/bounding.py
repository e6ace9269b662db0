"""The bounds, their status and the conclusion; and the lower bounds that stand beside them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nullbound.analysis.batch import Batch
from nullbound.analysis.columns import probability
from nullbound.analysis.evidence import Evidence
from nullbound.analysis.worksheet import Worksheet
from nullbound.results.reasons.analysis import Remark
from nullbound.settings import Settings
from nullbound.stats import bounds, minimum_bf
from nullbound.stats.arrays import FLOOR, Array
from nullbound.stats.posterior import posterior_null

STATUSES = ("unavailable", "infeasible", "uninformative", "informative")
UNAVAILABLE, INFEASIBLE, UNINFORMATIVE, INFORMATIVE = range(4)
MINIMUM_BAYES_FACTORS = {
    "lower_bound_p": minimum_bf.log_ep_log_p,
    "lower_bound_q": minimum_bf.log_eq_log_q,
    "lower_bound_normal": minimum_bf.log_normal,
}


@dataclass(frozen=True)
class Bounds:
    ratio: Array
    posterior: Array
    status: Array
    low: Array  # at or under the threshold

    @classmethod
    def of(cls, batch: Batch, p: Array, settings: Settings, log_p: Array | None = None) -> Self:
        """A p of NaN gives no bound. `log_p` tells how far under the floor a p-value is."""
        prior, gamma = batch.number("prior_null", settings.prior_null), batch.number("gamma", settings.gamma)
        level = batch.number("bound_at", settings.bound_at if isinstance(settings.bound_at, float) else None)
        fixed = level > 0
        alpha = np.where(fixed, np.where(bounds.at_most(p, level), level, np.nan), p)
        ratio = bounds.ratio_bound(alpha, gamma)
        if log_p is not None and (floored := ~fixed & (p <= FLOOR)).any():
            ratio[floored] = probability(log_p[floored] - np.log(gamma[floored]))
        feasible = bounds.feasible(p, prior, gamma)
        posterior = np.where(feasible, np.maximum(bounds.posterior_bound(ratio, prior), FLOOR), np.nan)
        cases = [np.isnan(alpha), ~feasible, bounds.at_most(gamma, alpha)]
        status = np.select(cases, [UNAVAILABLE, INFEASIBLE, UNINFORMATIVE], INFORMATIVE)
        return cls(ratio, posterior, status, bounds.at_most(posterior, settings.threshold))


def write_bounds(sheet: Worksheet, evidence: Evidence) -> Array:
    """Returns where the bound is informative."""
    batch, threshold = sheet.batch, sheet.settings.threshold
    finding, p, prior, gamma = batch.finding, sheet["p"], sheet.prior, sheet.gamma
    # Far from the margin on the wrong side, a two-sided p is small too.
    undirected = finding & batch.has_margin & (batch.side == 0) & ~batch.untested
    sheet.remark(undirected, Remark.NO_DIRECTION)
    usable = finding & (evidence.relation <= 0) & ~undirected
    bound = Bounds.of(batch, np.where(usable, p, np.nan), sheet.settings, evidence.log_p)
    sheet["bound_ratio"], sheet["bound_posterior"] = bound.ratio, bound.posterior
    sheet["break_even_prior"] = bounds.break_even_prior(bound.ratio, p, gamma, threshold)
    sheet.label("bound_status", finding, STATUSES, bound.status[finding])
    if (at := bound.status == INFEASIBLE).any():
        sheet.put(at, largest_prior=bounds.largest_prior(p[at], gamma[at]))
        sheet.put(at, largest_gamma=bounds.largest_gamma(p[at], prior[at]))
    informative = bound.status == INFORMATIVE
    sheet.put(informative, loss_ratio=bounds.loss_ratio(bound.posterior[informative]))

    improbable = bound.low & bounds.at_most(sheet["p_bh"], threshold)
    sheet.label("conclusion", finding, ("inconclusive", "null_improbable"), improbable[finding])
    sheet["held_back"] = bound.low & ~improbable
    at = informative & (sheet["family_size"] > 1)
    sheet.label(
        "family_check", at, ("contradicts", "agrees"), bounds.at_most(sheet["p_bh"], bound.posterior)[at]
    )

    _write_reported_model_check(sheet, bound)
    exact = usable & (evidence.relation == 0)
    for name, log_bf01 in MINIMUM_BAYES_FACTORS.items():
        sheet[name][exact] = np.maximum(posterior_null(-log_bf01(evidence.log_p[exact]), prior[exact]), FLOOR)
    return informative


def _write_reported_model_check(sheet: Worksheet, bound: Bounds) -> None:
    """Theorems 1 and 2."""
    theirs = sheet.batch.number("posterior_given_rejection")
    if (at := (bound.status != UNAVAILABLE) & ~np.isnan(theirs)).any():
        fails = at & (bounds.at_most(sheet.prior * bound.ratio, theirs) | (bound.status == INFEASIBLE))
        sheet.label("reported_model_check", at, ("not_refuted", "fail"), fails[at])
        sheet.label("check", fails, ("fail",))
