"""Page one: the counts, the findings to lead with, and the study at a glance."""

import math
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from nullbound.analysis.columns import IS_FINDING
from nullbound.results.record import Role
from nullbound.sections.finding import Finding, authors_order, by_importance, smallest_p
from nullbound.sections.methods import CHECKS, PRIORS
from nullbound.sections.pooling import Mean
from nullbound.sections.source import IMPROBABLE, Source, c
from nullbound.sections.standing import Standing
from nullbound.settings import Settings
from nullbound.stats import bounds

# Bickel's (2021) four pairs of π0 and γ, from the hardest to convince.
REFERENCE_SETTINGS = {
    (PRIORS[prior], CHECKS[check]): f"{prior}_{check}" for check in CHECKS for prior in PRIORS
}
MOST_CARDS, MOST_FEATURED, FEW, MOST_QUOTED, MOST_MEETING = 2, 6, 5, 2, 10
SMALLEST_LOG10_P = -6.0

# Page one has room for so many lines of the figure, less those that other things take.
LINES, CARD_LINES, MEAN_LINES, KEY_LINES, TABLE_LINES, ROW_LINES, ALERT_LINES = 28, 16, 18, 7, 3, 3, 3
FEWEST_NAMED, MOST_NAMED, ALL_NAMED_UP_TO = 3, 8, 15


@dataclass(frozen=True)
class Tally:
    """Counts of findings."""

    findings: int
    improbable: int
    held_back: int
    unjudged: int
    vague: int
    short: int
    not_significant: int
    unclear: int
    contradicted: int
    informative: int
    infeasible: int
    primary: int
    primary_improbable: int
    primary_unjudged: int
    primary_not_significant: int
    passes: int
    fails: int
    refuted: int


@dataclass(frozen=True)
class Band:
    """A setting, and the largest p whose bound it puts within the threshold."""

    prior_null: float
    gamma: float
    largest_p: float
    own: bool
    kind: str  # its name in REFERENCE_SETTINGS, or "custom"


@dataclass(frozen=True)
class Glance:
    bands: list[Band]
    means: list[Mean]
    findings: list[Finding]
    total: int
    spare_lines: int  # for labels that need two; negative on a crowded page
    correction_binds: bool  # for some finding inside a band
    everything: list[float]  # the log10 p of all findings, if some have no line of their own
    picked_by_p: bool  # some have a line only because their p is small

    @property
    def drawn(self) -> list[Finding]:
        return [*(mean.finding for mean in self.means), *self.findings]

    @property
    def any_bound(self) -> bool:
        return any(each.informative for each in self.drawn)

    @property
    def off_the_scale(self) -> bool:
        return self._smallest < self.start

    @property
    def _smallest(self) -> float:
        return min(*(each.log10_p for each in self.drawn), *self.everything, -4)

    @property
    def start(self) -> float:
        """The log10 p at which the axis starts."""
        least_edge = math.log10(self.bands[0].largest_p) if self.bands else 0
        return min(max(math.floor(self._smallest - 0.15), SMALLEST_LOG10_P), math.floor(least_edge) - 1)

    @property
    def contradicted(self) -> bool:
        return any(each.contradicted for each in self.findings)


@dataclass(frozen=True)
class Summary:
    tally: Tally
    means: list[Mean]
    featured: list[Finding]  # never chosen by their p-values
    as_cards: bool  # or else as the rows of a table
    unfeatured_primary: int
    meeting: list[Finding]  # where nothing is featured, the first of the few that meet the standard
    example: Finding | None  # the first that has a bound to quote
    limit: Finding | None  # the one with the smallest limit, of those whose p is known only as one
    largest_p: float | None  # that meets the study's standard, if any can
    most_needed_power: float | None
    glance: Glance | None

    @property
    def any_bound(self) -> bool:
        return any(each.informative for each in self.featured)

    @property
    def crowded(self) -> bool:
        """Whether page one is unlikely to fit at the usual size of type."""
        return self.glance is not None and self.glance.spare_lines < 0

    @property
    def quotes_meeting(self) -> bool:
        return len(self.meeting) <= MOST_QUOTED

    @property
    def needs_key(self) -> bool:
        """Whether no card shows how to read a finding."""
        return bool(self.tally.findings) and not self.means and not (self.featured and self.as_cards)


def summary_of(source: Source, tested: list[Mean], alerts: int) -> Summary:
    tally, means = _tally(source), tested[:MOST_CARDS]
    featured = _featured(source, bool(means))[: MOST_FEATURED - 2 * len(means)]
    improbable = [each for each in source.findings if each.improbable]
    few_meet = source.all_listed and len(improbable) <= MOST_MEETING
    summary = Summary(
        tally=tally,
        means=means,
        featured=featured,
        as_cards=len(means) + len(featured) <= MOST_CARDS,
        unfeatured_primary=tally.primary - sum(each.primary for each in featured),
        meeting=improbable[:FEW] if few_meet and not (means or featured) else [],
        example=next(filter(_quotable, [*featured, *improbable, *source.findings]), None),
        limit=min((each for each in source.findings if each.only_a_limit), key=smallest_p, default=None),
        largest_p=_largest_p(source.settings),
        most_needed_power=source.collect(source.table.select(c("needed_power").max())).item(),
        glance=None,
    )
    lines = LINES - _lines_of(summary) - ALERT_LINES * alerts
    return replace(summary, glance=_glance(source, summary, lines)) if tally.findings else summary


def _quotable(finding: Finding) -> bool:
    return finding.informative and not finding.contradicted


def _lines_of(summary: Summary) -> int:
    featured, meeting = len(summary.featured), len(summary.meeting)
    return (
        MEAN_LINES * len(summary.means)
        + (CARD_LINES * featured if summary.as_cards else TABLE_LINES + ROW_LINES * featured)
        + (2 + meeting * (5 if summary.quotes_meeting else 2) if meeting else 0)
        + KEY_LINES * summary.needs_key
    )


def _largest_p(settings: Settings) -> float | None:
    largest = next((band.largest_p for band in bands(settings) if band.own), None)
    if isinstance(settings.bound_at, str) or largest is None:
        return largest
    return settings.bound_at if bounds.at_most(settings.bound_at, largest) else None


def _tally(source: Source) -> Tally:
    primary, standing = c("role") == Role.PRIMARY, c("standing")
    kinds = {
        "findings": pl.lit(True),
        "improbable": IMPROBABLE,
        **{name.value: standing == name.value for name in Standing if name != Standing.MEETS},
        "contradicted": c("family_check") == "contradicts",
        **{status: c("bound_status") == status for status in ("informative", "infeasible")},
        "primary": primary,
        "primary_improbable": primary & IMPROBABLE,
        "primary_unjudged": primary & (standing == Standing.UNJUDGED.value),
        "primary_not_significant": primary & (standing == Standing.NOT_SIGNIFICANT.value),
        "passes": c("check_p").is_not_null() & (c("check") == "pass"),
        "fails": c("check_p").is_not_null() & (c("check") == "fail"),
        "refuted": c("reported_model_check") == "fail",
    }
    return Tally(**source.count(**{name: IS_FINDING & kind for name, kind in kinds.items()}))


def _featured(source: Source, pooled: bool) -> list[Finding]:
    """The primary findings; or else all of a few; or else the totals that the author gave."""
    primary = [each for each in source.findings if each.primary]
    if primary or pooled:
        return primary
    if source.total <= FEW:
        return source.findings
    totals = [each for each in source.findings if each.role == Role.SUMMARY]
    return totals if len(totals) <= FEW else []


def _glance(source: Source, summary: Summary, lines: int) -> Glance:
    means, shown, everything = summary.means, source.findings, []
    above = {each.row for each in (*summary.featured, *summary.meeting)}
    named = max(min(lines * 2 // 3, MOST_NAMED), FEWEST_NAMED, len(above))
    if source.total > max(min(lines, ALL_NAMED_UP_TO), named + 1):
        # Beside a pooled mean, its strongest members would mislead.
        candidates = [each for each in source.findings if each.primary or not means]
        shown = sorted(candidates, key=lambda each: (each.row not in above, by_importance(each)))[:named]
        position = (c("log10_p").clip(2 * SMALLEST_LOG10_P) * 40).round() / 40
        known = source.table.filter(IS_FINDING & (c("p_relation") != ">")).select(position.unique())
        everything = sorted(source.collect(known).to_series())
    shown = sorted(shown, key=authors_order)
    settings = bands(source.settings)
    widest = max((band.largest_p for band in settings), default=0)
    binds = any(each.p <= widest and not each.survives_correction for each in shown)
    spare = lines - len(shown) - len(means) - bool(everything)
    picked = bool(everything) and not all(each.primary or each.row in above for each in shown)
    return Glance(settings, means, shown, source.total, spare, binds, everything, picked)


def bands(settings: Settings) -> list[Band]:
    own = settings.prior_null, settings.gamma
    own = next((pair for pair in REFERENCE_SETTINGS if np.allclose(pair, own, rtol=1e-9, atol=0)), own)
    found = []
    for (prior, gamma), kind in ({own: "custom"} | REFERENCE_SETTINGS).items():
        largest_p = min(settings.threshold * gamma / prior, 1.0)
        if bounds.feasible(np.array(largest_p), prior, gamma):
            found.append(Band(prior, gamma, largest_p, (prior, gamma) == own, kind))
    return sorted(found, key=lambda band: band.largest_p)
