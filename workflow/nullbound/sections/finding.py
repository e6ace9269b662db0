"""One result as documents show it. Most fields are the columns of docs/results.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from nullbound.analysis.columns import INPUTS
from nullbound.designs import DESIGNS
from nullbound.results.reasons.analysis import Remark
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import FINDING_ROLES, MEASURED, ORDER, PRINTED, ROW_SETTINGS, Hypothesis, Role
from nullbound.sections.standing import Standing
from nullbound.settings import Settings
from nullbound.stats import bounds
from nullbound.stats.arrays import FLOOR

Row = dict[str, Any]

BOLDER_GAMMA = 0.05
PRIMARY, TOTAL, UNMARKED = range(3)  # how much a finding matters, the most first
NULL_OF_OWN_SCALE = ("ratio", "correlation", "proportion", "estimate")  # on other scales H0 is 0


@dataclass(frozen=True)
class Interval:
    centre: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Finding:
    row: int = 0  # of results.csv
    number: int = 0  # in the documents
    id: str | None = None
    repeat_of: str | None = None
    order: float | None = None
    name: str = ""
    named: bool = False  # by a label or an id, and not just by its numbers or its place
    place: str = ""
    other_places: tuple[str, ...] = ()
    sentence: str | None = None
    family: str | None = None
    role: Role = Role.FINDING
    hypothesis: Hypothesis = Hypothesis.DIFFERENCE
    reasons: frozenset[str] = frozenset()
    note: str | None = None

    test: str = "p"
    alternative: str = "two-sided"
    measure: str | None = None
    inputs: dict[str, float]
    printed: dict[str, str]  # the author's digits of the inputs, and of `p`
    null_value: float | None = None

    p: float
    log10_p: float
    p_relation: str = "="
    p_reported: float | None = None
    p_reported_relation: str | None = None
    p_computed_low: float | None = None
    p_computed_high: float | None = None
    consistency: str | None = None
    flag: str | None = None

    prior_null: float
    gamma: float
    level: float | None = None  # where `bound_at` fixes one
    own_settings: bool = False
    bound_status: str | None = None
    bound_ratio: float | None = None
    bound_posterior: float | None = None
    bound_if_bolder: float | None = None  # at BOLDER_GAMMA, where that alone would change the conclusion
    conclusion: str | None = None
    standing: Standing
    loss_ratio: float | None = None
    break_even_prior: float | None = None
    largest_prior: float | None = None
    largest_gamma: float | None = None
    needed_power: float | None = None
    least_effect: float | None = None
    least_effect_scale: str | None = None

    family_size: int | None = None
    p_bh: float | None = None
    family_check: str | None = None
    survives_correction: bool = True  # for many tests; if not, no prior or check would make it conclusive

    model: str | None = None
    scale: str | None = None
    likelihood: str | None = None
    check: str | None = None
    check_p: float | None = None
    tail_posterior: float | None = None
    posterior_given_rejection: float | None = None
    reported_model_check: str | None = None
    log10_bf10: float | None = None
    bf_label: str | None = None
    posterior_null: float | None = None
    bf_break_even_prior: float | None = None
    lindley: bool = False
    lower_bound_p: float | None = None
    lower_bound_q: float | None = None
    lower_bound_normal: float | None = None

    effect: Interval | None = None
    cohens_d: Interval | None = None
    partial_eta2: Interval | None = None
    cohens_w: Interval | None = None
    posterior: Interval | None = None
    posterior_prior: str | None = None
    posterior_above_null: float | None = None
    log10_savage_dickey_bf01: float | None = None
    rope: str | None = None
    rope_share: float | None = None
    rope_decision: str | None = None
    assumed_effect: float | None = None
    power: float | None = None
    type_s: float | None = None
    type_m: float | None = None

    @property
    def is_finding(self) -> bool:
        return self.role in FINDING_ROLES

    @property
    def primary(self) -> bool:
        return self.role == Role.PRIMARY

    @property
    def improbable(self) -> bool:
        return self.conclusion == "null_improbable"

    @property
    def informative(self) -> bool:
        return self.bound_status == "informative"

    @property
    def contradicted(self) -> bool:
        """Its adjusted p is above its bound, and is the number to go by."""
        return self.family_check == "contradicts"

    @property
    def infeasible(self) -> bool:
        return self.bound_status == "infeasible"

    @property
    def held_back(self) -> bool:
        return self.standing == Standing.HELD_BACK

    @property
    def only_a_limit(self) -> bool:
        """Its exact p-value, which is not known, might be conclusive."""
        return self.standing in (Standing.UNJUDGED, Standing.VAGUE)

    @property
    def rank(self) -> int:
        return PRIMARY if self.primary else TOTAL if self.role == Role.SUMMARY else UNMARKED

    @property
    def bolder_gamma(self) -> float:
        return BOLDER_GAMMA

    @property
    def bf_strength(self) -> str | None:
        """The "very strong" of "very strong for H1"."""
        return self.bf_label and self.bf_label.rsplit(" ", 2)[0]

    @property
    def every_model_passes(self) -> bool:
        return self.p_relation != "<" and self.p >= self.gamma

    @property
    def p_as_printed(self) -> bool:
        """Whether the p that was used is the one that the author printed."""
        return self.p == self.p_reported and self.p_relation == self.p_reported_relation

    @property
    def p_replaced(self) -> bool:
        """Whether the p that was used is larger than the printed one, by more than rounding."""
        return (
            self.p > (self.p_reported or 1)
            and self.p_reported_relation != ">"
            and self.consistency != "consistent"
        )

    @property
    def one_sided(self) -> bool:
        return self.alternative != "two-sided"

    @property
    def adjusted(self) -> bool:
        return Mark.ADJUSTED in self.reasons

    @property
    def prose(self) -> str | None:
        """Its sentence, unless that is a table's row."""
        return None if " | " in (self.sentence or "") else self.sentence

    @property
    def edited(self) -> bool:
        return not self.reasons.isdisjoint((Mark.EDITED, Mark.ADDED))

    @property
    def weakened(self) -> bool:
        """Its p is the weakest that its printed digits allow."""
        return Remark.WEAKEST_P in self.reasons

    @property
    def undirected_margin(self) -> bool:
        return Remark.NO_DIRECTION in self.reasons

    @property
    def effect_as_given(self) -> bool:
        """Its effect was printed beside the test, and does not follow from it."""
        return Remark.ESTIMATE_AS_GIVEN in self.reasons

    @property
    def model_family(self) -> str | None:
        return self.model and self.model.partition("(")[0]

    @property
    def null(self) -> float | None:
        """The value of its effect under H0."""
        return DESIGNS[self.test].null if self.null_value is None else self.null_value

    @property
    def effect_scale(self) -> str | None:
        return DESIGNS[self.test].scale if self.inputs else self.scale

    @property
    def directed(self) -> bool:
        return DESIGNS[self.test].directed

    @property
    def covering_share(self) -> float | None:
        """Any prior passes that gives this much to effects at least as large as the observed one."""
        return 2 * self.needed_power if self.needed_power and self.needed_power < 0.5 else None

    @property
    def above_bound(self) -> bool:
        """Whether its model passes, and yet has Pr(H0 | data) above the bound."""
        passes = self.informative and self.check == "pass"
        return passes and (self.posterior_null or 0) > (self.bound_posterior or 1)

    @property
    def has_lower_bound(self) -> bool:
        """One that is below the prior, and not too small to print."""
        return (self.lower_bound_p or 0) > FLOOR and self.p < 1 / math.e

    @property
    def eta2_above_its_interval(self) -> bool:
        return self.partial_eta2 is not None and self.partial_eta2.centre > self.partial_eta2.high

    @property
    def has_computed_range(self) -> bool:
        """Or else the p that its statistic gives is too small to print."""
        return (self.p_computed_high or 0) > FLOOR

    @property
    def reaches_fixed_level(self) -> bool:
        """Then its bound comes from that level, however small its p."""
        return self.level is not None and self.bound_status != "unavailable"

    @property
    def own_null(self) -> bool:
        return self.null != DESIGNS[self.test].null

    @property
    def least_effect_null(self) -> float:
        return (self.null or 0.0) if self.least_effect_scale in NULL_OF_OWN_SCALE else 0.0


def authors_order(finding: Finding) -> tuple[bool, bool, float, int]:
    """With the primary findings first."""
    return not finding.primary, finding.order is None, finding.order or 0, finding.row


def smallest_p(finding: Finding) -> tuple[bool, float, int]:
    """The smallest p first; "p > .05" is no small p-value, whatever its limit."""
    return finding.p_relation == ">", finding.log10_p, finding.row


def by_importance(finding: Finding) -> tuple[int, tuple[float, ...]]:
    """Primary findings in the author's order, then totals and the rest by their p-values."""
    return finding.rank, authors_order(finding) if finding.primary else smallest_p(finding)


def name_of(row: Row, place: str) -> str:
    """Its label, or its id, or else the last part of its place, as in "Row 4"."""
    within = place.rpartition(", ")[2]
    return row["label"] or row["id"] or within[:1].upper() + within[1:]


def completed(row: Row, settings: Settings) -> Row:
    """With every input column, and the settings that applied to it."""
    row = dict.fromkeys(INPUTS) | row
    return row | {
        name: getattr(settings, name, None) for name in (*ROW_SETTINGS, "rope") if row[name] is None
    }


def finding_of(row: Row, settings: Settings, shortened: Callable[[str], str] = str) -> Finding:
    """The row has its `standing`. `shortened` takes from a place what goes without saying."""
    at_own_p = row.get("bound_at") == row["p"]  # as a row's own `p` is stored
    row = completed(row, settings)
    fixed = not (at_own_p or isinstance(row["bound_at"], str))
    own_level = row["bound_at"] != settings.bound_at and (fixed or not isinstance(settings.bound_at, str))
    place = shortened(row["source"])
    others = dict.fromkeys(shortened(each) for each in (row.get("places") or "").split("; "))
    derived = {
        "number": row.get("row"),
        "other_places": [each for each in others if each and each != place],
        "order": row.get(ORDER),
        "name": name_of(row, place),
        "named": bool(row["label"] or row["id"]),
        "place": place,
        "reasons": (row["reasons"] or "").split(),
        "inputs": {name: row[name] for name in MEASURED if row[name] is not None},
        "printed": {name: text for name in (*MEASURED, "p") if (text := row.get(PRINTED + name))},
        "level": row["bound_at"] if fixed else None,
        "own_settings": own_level
        or (row["prior_null"], row["gamma"]) != (settings.prior_null, settings.gamma),
        "survives_correction": _survives_correction(row, settings),
        "bound_if_bolder": bound_if_bolder(row, settings),
        "posterior": interval(row["posterior_median"], row["posterior_low"], row["posterior_high"]),
        **{
            name: interval(row[name], row[f"{name}_low"], row[f"{name}_high"])
            for name in ("effect", "cohens_d", "partial_eta2", "cohens_w")
        },
    }
    return msgspec.convert(
        {name: value for name, value in (row | derived).items() if value is not None}, Finding
    )


def interval(centre: float | None, low: float | None, high: float | None) -> Interval | None:
    return None if centre is None or low is None or high is None else Interval(centre, low, high)


def _survives_correction(row: Row, settings: Settings) -> bool:
    return bool(bounds.at_most(row.get("p_bh") or 0, settings.threshold))


def bound_if_bolder(row: Row, settings: Settings) -> float | None:
    if row["conclusion"] != "inconclusive" or row["bound_ratio"] is None or row["gamma"] >= BOLDER_GAMMA:
        return None
    bound = bounds.posterior_bound(row["bound_ratio"] * row["gamma"] / BOLDER_GAMMA, row["prior_null"])
    low = bounds.at_most(bound, settings.threshold) and _survives_correction(row, settings)
    return float(bound) if low and bounds.feasible(row["p"], row["prior_null"], BOLDER_GAMMA) else None
