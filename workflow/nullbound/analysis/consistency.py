"""Whether a reported p could be that of its statistic. A false accusation is worse than a missed one."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import product
from typing import Self

import numpy as np

from nullbound.analysis.batch import INTERVAL, Batch, Group
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import HALF
from nullbound.stats.arrays import Array, PerRow
from nullbound.stats.statistics import FRatio, StudentT
from nullbound.stats.tails import LOG_2, z_of

SLACK = 1e-6  # in log p: what another program's arithmetic may differ by
# How far, as a factor and a step in z, another test (log-rank, score, Firth) may be from the normal one.
INTERVAL_LEEWAY, SE_LEEWAY = (1.2, 0.2), (1.5, 1.0)
FEWEST_DF = 2.0  # an estimate with an SE and no df may come from a t test with as few as this


class Verdict(IntEnum):
    """From ROUNDING on they are flags. Those between CONSISTENT and ROUNDING explain a difference."""

    NOT_JUDGED = 0
    CONSISTENT = 1
    ONE_SIDED = 2
    OTHER_TAIL = 3
    OTHER_TEST = 4
    ADJUSTED = 5
    MAY_BE_CORRECTED = 6
    IN_DOUBT = 7
    ROUNDING = 8
    DIFFERS = 9
    DECISION = 10


@dataclass(frozen=True)
class Span(PerRow):
    """A range of log p."""

    low: Array
    high: Array

    def meets(self, other: "Span") -> Array:
        slack = SLACK + 1e-9 * np.abs(other.high)
        return (other.low <= self.high + slack) & (other.high >= self.low - slack)

    def times(self, log_factor: Array | float) -> "Span":
        return Span(self.low + log_factor, self.high + log_factor)

    def complement(self) -> "Span":
        with np.errstate(divide="ignore", invalid="ignore"):
            return Span(np.log(-np.expm1(self.high)), np.log(-np.expm1(self.low)))


@dataclass(frozen=True)
class Reported(PerRow):
    """The reported p-values. NaN where there is none."""

    log_p: Array
    relation: Array  # −1 for <, 0 for = and 1 for >
    rounding: Array  # half a unit in the last digit, as a share of p

    @classmethod
    def of(cls, batch: Batch) -> Self:
        log_p, relation = batch.number("reported_log_p"), batch.number("reported_relation", 0).astype(np.int8)
        return cls(log_p, relation, batch.number("reported_rounding", 0))

    def span(self, slip: bool = False) -> Span:
        """What each stands for. A slip is a last digit that is off by one, or a limit that was rounded."""
        reach = self.rounding * np.where(self.relation == 0, 3 if slip else 1, int(slip))
        with np.errstate(divide="ignore"):
            low, high = self.log_p + np.log1p(-np.minimum(reach, 1)), self.log_p + np.log1p(reach)
        return Span(np.where(self.relation < 0, -np.inf, low), np.where(self.relation > 0, 0.0, high))


def range_from_rounding(group: Group, log_p: Array) -> Span:
    """The least and greatest p over the corners of the box that the printed numbers were rounded from."""
    from_interval = np.asarray(group.summary.from_interval)
    unused = dict.fromkeys(INTERVAL, ~from_interval) | {"se": from_interval}
    halves = {}
    for name in group.design.rounded.split():
        half = group.values[HALF + name]
        moves = (half > 0) & ~np.isnan(group.values[name]) & ~unused.get(name, np.False_)
        if moves.any():
            halves[name] = np.where(moves, half, 0.0)
    low, high = log_p, log_p
    signs = np.zeros((2, len(log_p)), bool)
    for corner in product((-1, 1), repeat=len(halves)) if halves else ():
        moved = {
            name: group.values[name] + way * halves[name] for way, name in zip(corner, halves, strict=True)
        }
        with np.errstate(all="ignore"):
            statistic = replace(group, values=group.values | moved).summary.statistic
            assert statistic is not None
            there = statistic.log_p(group.side)
        low, high = np.fmin(low, there), np.fmax(high, there)
        if isinstance(statistic, StudentT):
            signs |= [statistic.value <= 0, statistic.value >= 0]
    return Span(low, np.where(signs.all(axis=0) & (group.side == 0), 0.0, high))


class Judge:
    """Compares the rows of one batch."""

    def __init__(self, batch: Batch, alpha: float) -> None:
        self.log_alpha = np.log(alpha)
        self.one_sided, self.assumed = batch.marked(Mark.ONE_SIDED), batch.marked(Mark.TEST_ASSUMED)
        self.adjusted, self.corrected = batch.marked(Mark.ADJUSTED), batch.marked(Mark.CORRECTED)
        self.in_doubt = batch.marked(Mark.READING_IN_DOUBT) | batch.has_margin

    def verdicts(self, group: Group, reported: Reported, computed: Span) -> Array:
        verdict = np.full(len(group.rows), Verdict.CONSISTENT, np.int8)
        if (at := ~reported.span().meets(computed)).any():
            verdict[at] = self._explain(group.take(at), reported.take(at), computed.take(at))
        return verdict

    def _explain(self, group: Group, reported: Reported, computed: Span) -> Array:
        """The first explanation that fits a difference, or else how much the difference matters."""
        rows, claim = group.rows, reported.span()
        declared = self.one_sided[rows] & (group.side == 0)
        # To halve the p of an F with several df once may be a slip. To do it again is a paper's convention.
        halved = declared & claim.meets(computed.times(-LOG_2))
        declared &= _has_sides(group) | (np.count_nonzero(halved) > 1)
        one_sided, other_tail = self._in_one_tail(group, reported, computed, declared)
        guessed = np.asarray(group.summary.guessed)
        any_null = group.design.may_have_any_null & np.isnan(group.values["null_value"])
        other_test = any_null | claim.meets(by_another_test(group, computed))
        larger = claim.high > computed.low
        by_sphericity, by_multiplicity = _corrections(group, claim, computed)
        either = _by_either_reading(group, computed)
        slip = reported.span(slip=True)
        cases = {
            Verdict.ADJUSTED: self.adjusted[rows] & (larger | by_sphericity),
            Verdict.ONE_SIDED: one_sided & (declared | ~guessed),
            Verdict.NOT_JUDGED: guessed & claim.meets(by_another_test(group, computed, *_leeway(group))),
            Verdict.OTHER_TAIL: other_tail,
            Verdict.OTHER_TEST: self.assumed[rows] & other_test,
            Verdict.MAY_BE_CORRECTED: self.corrected[rows] & (by_sphericity | (larger & by_multiplicity)),
            Verdict.IN_DOUBT: self.in_doubt[rows] | (group.summary.lopsided & claim.meets(either)),
            Verdict.DECISION: self._changes_decision(claim, either, declared),
            Verdict.ROUNDING: slip.meets(computed) | (declared & slip.meets(computed.times(-LOG_2))),
        }
        return np.select(list(cases.values()), list(cases), Verdict.DIFFERS)

    def _in_one_tail(
        self, group: Group, reported: Reported, computed: Span, declared: Array
    ) -> tuple[Array, Array]:
        """Where the reported p is the near tail of a two-sided test, and where it is the other tail."""
        claim, sided = reported.span(), declared | group.design.directed
        # "ns" beside a large statistic is a far tail only if the test is said to be one-sided.
        telling = declared | (group.side != 0) | (reported.relation <= 0) | (reported.log_p >= -LOG_2)
        tail = computed if group.side else computed.times(-LOG_2)
        return sided & claim.meets(tail), sided & telling & claim.meets(tail.complement())

    def _changes_decision(self, claim: Span, computed: Span, declared: Array) -> Array:
        """Only if all that was printed lies on one side of alpha, and all that was computed on the other."""
        strongest = computed.low - LOG_2 * declared
        wrongly_significant = (claim.high <= self.log_alpha + 1e-12) & (strongest > self.log_alpha)
        wrongly_not = (claim.low >= self.log_alpha - 1e-12) & (computed.high <= self.log_alpha)
        return wrongly_significant | wrongly_not


def _has_sides(group: Group) -> Array | bool:
    """An F or χ² with one degree of freedom is the square of a statistic that has a sign."""
    statistic = group.summary.statistic
    return statistic.df1 == 1 if isinstance(statistic, FRatio) else group.design.directed


def _leeway(group: Group) -> tuple[Array, Array]:
    """Each row's factor and step for `by_another_test`: an interval allows less than an SE."""
    no_se = np.isnan(group.values["se"])
    factor, step = (np.where(no_se, *pair) for pair in zip(INTERVAL_LEEWAY, SE_LEEWAY, strict=True))
    return factor, step


def _corrections(group: Group, claim: Span, computed: Span) -> tuple[Array, Array]:
    """Where an F's reported p could be corrected for sphericity, and where for multiplicity instead.

    The first multiplies both degrees of freedom by some ε from 1/df1 to 1, which can also lower a large p.
    The second is taken to be for two tests at least. Other statistics may have been corrected by any amount.
    """
    f = group.summary.statistic
    if not isinstance(f, FRatio) or not (several := (f.df1 > 1) & np.isfinite(f.df2)).any():
        return np.zeros(len(group.rows), bool), np.ones(len(group.rows), bool)
    epsilon = f.df1 ** -np.linspace(0, 1, 9)[:, None]
    shift = FRatio(*np.broadcast_arrays(f.value, f.df1 * epsilon, f.df2 * epsilon)).log_p(0) - f.log_p(0)
    reach = Span(computed.low + shift.min(axis=0), computed.high + shift.max(axis=0))
    of_two = computed.low + np.log(2 - np.exp(computed.low))  # 1 − (1 − p)²
    return several & claim.meets(reach), ~several | (claim.high >= of_two)


def _by_either_reading(group: Group, computed: Span) -> Span:
    """A bootstrap or profile interval is lopsided, and its test may follow its width or one arm."""
    ratio, side = np.asarray(group.summary.other_reading), abs(group.side)
    if (ratio == 1).all():
        return computed
    normal = np.full(len(group.rows), np.inf)
    low, high = (
        StudentT(z_of(end, side) * ratio, normal).log_p(side) for end in (computed.low, computed.high)
    )
    return Span(np.minimum(computed.low, low), np.maximum(computed.high, high))


def by_another_test(
    group: Group, computed: Span, factor: Array | float = SE_LEEWAY[0], step: Array | float = SE_LEEWAY[1]
) -> Span:
    """The p-values that another usual test of the same numbers could give."""
    side, normal = abs(group.side), np.full(len(group.rows), np.inf)
    computed = _by_either_reading(group, computed)
    strongest, weakest = z_of(computed.low, side), z_of(computed.high, side)
    low = StudentT(np.maximum(strongest * factor, strongest / factor) + step, normal).log_p(side)
    weaker = np.minimum(weakest * factor, weakest / factor) - step
    df = np.where(group.design.may_be_t & ~np.isnan(group.values["se"]), FEWEST_DF, normal)
    high = StudentT(weaker if side else np.maximum(weaker, 0), df).log_p(side)
    if group.design.may_be_t:  # an interval from a t with 4 df is 2.78/1.96 times as wide as a normal one
        high = np.maximum(high, StudentT(weakest * 1.41, np.full(len(low), 4.0)).log_p(side))
    return Span(low, high)
