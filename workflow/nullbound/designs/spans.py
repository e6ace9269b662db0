"""The ranges of p that printed numbers allow: by their rounding, and by other usual tests of them."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from nullbound.designs.design import HALF
from nullbound.designs.group import INTERVAL, Group
from nullbound.stats.arrays import Array, PerRow
from nullbound.stats.statistics import StudentT
from nullbound.stats.tails import z_of

SLACK = 1e-6  # in log p: what another program's arithmetic may differ by
# How far, as a factor and a step in z, another test (log-rank, score, Firth) may be from the normal one.
INTERVAL_LEEWAY, SE_LEEWAY = (1.2, 0.2), (1.5, 1.0)
FEWEST_DF = 2.0  # an estimate with an SE and no df may come from a t test with as few as this


@dataclass(frozen=True)
class Span(PerRow):
    """A range of log p."""

    low: Array
    high: Array

    def meets(self, other: "Span", slack: Array | float = SLACK) -> Array:
        slack = slack + 1e-9 * np.abs(other.high)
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


def by_either_reading(group: Group, computed: Span) -> Span:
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
    computed = by_either_reading(group, computed)
    strongest, weakest = z_of(computed.low, side), z_of(computed.high, side)
    low = StudentT(np.maximum(strongest * factor, strongest / factor) + step, normal).log_p(side)
    weaker = np.minimum(weakest * factor, weakest / factor) - step
    df = np.where(group.design.may_be_t & ~np.isnan(group.values["se"]), FEWEST_DF, normal)
    high = StudentT(weaker if side else np.maximum(weaker, 0), df).log_p(side)
    if group.design.may_be_t:  # an interval from a t with 4 df is 2.78/1.96 times as wide as a normal one
        high = np.maximum(high, StudentT(weakest * 1.41, np.full(len(low), 4.0)).log_p(side))
    return Span(low, high)
