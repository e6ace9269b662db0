"""Which model each row gets, and the columns of the check and the Bayes factor."""

from collections.abc import Iterator

import numpy as np

from nullbound.analysis.columns import LOG_10, probability
from nullbound.analysis.consistency import Verdict
from nullbound.analysis.evidence import Evidence
from nullbound.analysis.models import EffectPrior, Fitted, Spread, fits, kind_of
from nullbound.analysis.worksheet import Worksheet
from nullbound.designs.group import Group
from nullbound.notation import Model, parse_model
from nullbound.results.reasons.analysis import Remark
from nullbound.stats import bounds, check, posterior
from nullbound.stats.arrays import FLOOR, Array

STEPS = np.log([3, 10, 30, 100])
STRENGTHS = ("anecdotal", "moderate", "strong", "very strong", "extreme")
LABELS = [f"{strength} for {hypothesis}" for hypothesis in ("H0", "H1") for strength in STRENGTHS]
NO_MODEL = 0


class Models:
    """A row's own model comes first, then the study's where it fits the row, then its test's defaults."""

    def __init__(self, sheet: Worksheet, evidence: Evidence) -> None:
        self.sheet, self.evidence = sheet, evidence
        texts, self.own = sheet.batch.distinct("model")
        used = set(self.own[sheet.batch.ok].tolist()) if len(texts) > 1 else set()
        self.models = [parse_model(text if text and at in used else "none") for at, text in enumerate(texts)]
        self.of_study = [parse_model(sheet.settings.model)] if sheet.settings.model else []
        # A statistic that its own reported p contradicts is no basis for stronger evidence.
        self.contradicted = (evidence.verdict > Verdict.CONSISTENT) & (evidence.log_p > evidence.computed)
        self.contradicted &= evidence.uses_reported
        self.borrowed = evidence.borrowed

    def _table(self) -> tuple[Array, Array]:
        """The family and the two parameters of each of `models`."""
        numbers = np.array([(*model.parameters, np.nan, np.nan)[:2] for model in self.models])
        return np.array([model.family for model in self.models]), numbers

    def _own(self, group: Group) -> Array:
        """Each row's own model where it fits, as an index into `models`."""
        choice = self.own[group.rows]
        if choice.any():
            families, numbers = self._table()
            untested = self.sheet.batch.untested[group.rows] & (group.summary.statistic is not None)
            for family in sorted(set(families[choice]) - {"none"}):
                unfit = (families[choice] == family) & (untested | ~fits(group, family, numbers[choice, 0]))
                self.sheet.remark(group.rows[unfit], Remark.MODEL_UNFIT, test=group.test)
                choice[unfit] = NO_MODEL
        return choice

    def _choose(self, group: Group) -> Array:
        choice = self._own(group)
        # The study's model and the defaults are meant for a difference, not for a test against a margin.
        waiting = (self.own[group.rows] == 0) & ~self.sheet.batch.has_margin[group.rows]
        for model in (*self.of_study, *group.design.default_models):
            if waiting.any():
                suits = fits(group, model.family, np.array(model.parameters[:1])) | (model == Model("none"))
                if model not in self.models:
                    self.models.append(model)
                choice[waiting & suits] = self.models.index(model)
                waiting &= ~suits
        unknown = (self.evidence.relation[group.rows] > 0) & (group.summary.statistic is None)
        return np.where(self.contradicted[group.rows] | unknown, NO_MODEL, choice)

    def fit(self, group: Group) -> Iterator[Fitted]:
        choice = self._choose(group)
        families, numbers = self._table()
        for family in sorted(set(families[np.flatnonzero(np.bincount(choice))]) - {"none"}):
            at = (families == family)[choice]
            rows, (used, position) = group.rows[at], np.unique(choice[at], return_inverse=True)
            self.sheet.label("model", rows, [str(self.models[each]) for each in used], position)
            first, second = numbers[choice[at]].T
            log_p, borrowed = self.evidence.log_p[rows], self.borrowed[rows]
            yield kind_of(family)(group.take(at), family, first, second, log_p, borrowed)


def write_check(sheet: Worksheet, fitted: Fitted, evidence: Evidence, informative: Array) -> None:
    rows, summary = fitted.group.rows, fitted.group.summary
    prior, at = sheet.prior[rows], evidence.relation[rows] <= 0
    log_f = check.log_check_p(fitted.log_p, fitted.log_g(), prior)
    f, tail = probability(log_f), probability(check.log_tail_posterior(fitted.log_p, log_f, prior))
    fails = bounds.at_most(f, sheet.gamma[rows])
    sheet.put(rows[at], check_p=f[at], tail_posterior=tail[at])
    sheet.label("check", rows[at], ("pass", "fail"), fails[at])
    approximate = summary.approximate | (fitted.borrowed & isinstance(fitted, Spread))
    sheet.label("likelihood", rows, ("exact", "approximate"), approximate)

    known = (evidence.relation[rows] == 0) | (not fitted.reads_p)
    log_bf10 = fitted.log_bf10()[known]
    _write_bayes_factor(sheet, rows[known], log_bf10)
    if isinstance(fitted, EffectPrior) and fitted.has_posterior:
        sheet.put(rows[known], log10_savage_dickey_bf01=-log_bf10 / LOG_10)
    sheet["lindley"][rows] = informative[rows] & ~fails & (sheet["posterior_null"][rows] > 0.5)


def _write_bayes_factor(sheet: Worksheet, rows: Array, log_bf10: Array) -> None:
    sheet.put(
        rows,
        log10_bf10=log_bf10 / LOG_10,
        posterior_null=np.maximum(posterior.posterior_null(log_bf10, sheet.prior[rows]), FLOOR),
        bf_break_even_prior=np.maximum(posterior.break_even_prior(log_bf10, sheet.settings.threshold), FLOOR),
    )
    strength = np.searchsorted(STEPS, np.abs(log_bf10))
    sheet.label("bf_label", rows, LABELS, strength + len(STRENGTHS) * (log_bf10 > 0))
    if "share_estimate" in sheet:
        # A share of exactly 1 would make H0 certain whatever the data; allow one effect in the family.
        share = np.minimum(sheet["share_estimate"][rows], 1 - 1 / np.maximum(sheet["family_size"][rows], 2))
        sheet.put(rows, posterior_null_at_share=np.maximum(posterior.posterior_null(log_bf10, share), FLOOR))
