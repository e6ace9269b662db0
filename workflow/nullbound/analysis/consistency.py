"""Whether a reported p could be that of its statistic. A false accusation is worse than a missed one."""

from enum import IntEnum

import numpy as np

from nullbound.analysis.batch import Batch
from nullbound.designs.group import Group
from nullbound.designs.spans import (
    INTERVAL_LEEWAY,
    SE_LEEWAY,
    Reported,
    Span,
    by_another_test,
    by_either_reading,
)
from nullbound.results.reasons.marks import Mark
from nullbound.stats.arrays import Array
from nullbound.stats.statistics import FRatio
from nullbound.stats.tails import LOG_2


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


def reported_in(batch: Batch) -> Reported:
    log_p, relation = batch.number("reported_log_p"), batch.number("reported_relation", 0).astype(np.int8)
    return Reported(log_p, relation, batch.number("reported_rounding", 0))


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
        either = by_either_reading(group, computed)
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
