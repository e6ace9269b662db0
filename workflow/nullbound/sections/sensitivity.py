"""How one finding's bound depends on π0 and γ, and its Bayes factor on the width of its prior."""

from dataclasses import dataclass

import numpy as np

from nullbound.analysis.sensitivity import Densities, Sensitivity, densities, sensitivity
from nullbound.sections.finding import UNMARKED, Finding, by_importance, completed
from nullbound.sections.pooling import Mean
from nullbound.sections.source import Source
from nullbound.stats import bounds
from nullbound.stats.arrays import FLOOR

PRIORS, GAMMAS = (0.5, 0.75, 10 / 11, 0.99), (0.001, 0.005, 0.05)


@dataclass(frozen=True)
class Line:
    prior_null: float
    bounds: list[float | None]  # for each γ; None where no model can pass


@dataclass(frozen=True)
class Choices:
    finding: Finding
    pooled: bool  # the finding is a pooled mean
    by_its_p: bool  # it was chosen, from several, for having the smallest p-value
    gammas: list[float]
    lines: list[Line]

    @property
    def informative(self) -> bool:
        """At any of these settings."""
        return (self.finding.level or self.finding.p) < self.gammas[-1]


@dataclass(frozen=True)
class Widths:
    finding: Finding
    sensitivity: Sensitivity
    densities: Densities | None

    @property
    def absolute(self) -> bool:
        """Whether its scales are the prior's own, or else multiples of the width that was used."""
        return self.sensitivity.family in ("cauchy", "normal", "jzs")

    @property
    def fails(self) -> str:
        """At all widths, at some or at none."""
        failing = [point.fails for point in self.sensitivity.curve]
        return "all" if all(failing) else "some" if any(failing) else "none"


def choices_of(source: Source, means: list[Mean]) -> Choices | None:
    candidates = [*(mean.finding for mean in means), *sorted(source.findings, key=by_importance)]
    lead = next((each for each in candidates if each.bound_ratio is not None), None)
    if not lead:
        return None
    priors = sorted({round(prior, 12): prior for prior in (*PRIORS, lead.prior_null)}.values())
    gammas = sorted({*GAMMAS, lead.gamma})
    lines = [Line(prior, [_bound(lead, prior, gamma) for gamma in gammas]) for prior in priors]
    pooled = any(lead is mean.finding for mean in means)
    by_its_p = source.total > 1 and not pooled and lead.rank == UNMARKED
    return Choices(lead, pooled, by_its_p, gammas, lines)


def _bound(finding: Finding, prior: float, gamma: float) -> float | None:
    if finding.bound_ratio is None or not bounds.feasible(np.array(finding.p), prior, gamma):
        return None
    return max(float(bounds.posterior_bound(finding.bound_ratio * finding.gamma / gamma, prior)), FLOOR)


def widths_of(source: Source) -> Widths | None:
    for finding in sorted(source.findings, key=by_importance):
        row = completed(source.rows[finding.row], source.settings)
        if found := sensitivity(row):
            return Widths(finding, found, densities(row))
    return None
