"""The standard error that a confidence interval implies.

Its width gives that only if the estimate is near its middle: 5.0 (−0.1 to 5.2) holds 0, yet its width gives
p = .0002. Bootstraps and misprints make such intervals.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nullbound.designs.design import HALF, Summary, Values, filled
from nullbound.stats.arrays import Array
from nullbound.stats.tails import t_critical

LONGEST_ARM = 1.5  # times the other; up to this, the width overstates z by a fifth at most
Transform = Callable[[Array], Array]  # to the scale on which the interval should be even


@dataclass(frozen=True)
class Interval:
    se: Array
    lopsided: Array
    other_reading: Array  # the factor on z if the width were used for the arm, or the arm for the width

    @classmethod
    def of(cls, v: Values, null: Array, to: Transform) -> Self:
        """The weaker reading of a lopsided one: by its width, or by its arm towards the null."""
        x, low, high = to(v["estimate"]), to(v["ci_low"]), to(v["ci_high"])
        half = np.maximum(high - low, 1e-9 * np.abs(high)) / 2 + 1e-300  # its ends may be rounded alike
        arm = np.maximum(np.where(x > null, x - low, high - x), half / 10)
        lopsided = _is_lopsided(v, to)
        by_arm = lopsided & (arm > half)
        quantile = t_critical((1 - filled(v["ci_level"], 0.95)) / 2, filled(v["df"], np.inf))
        return cls(np.where(by_arm, arm, half) / quantile, lopsided, np.where(by_arm, arm / half, half / arm))

    def noted_in(self, summary: Summary, used: Array) -> Summary:
        other = np.where(used, self.other_reading, 1.0)
        return replace(summary, from_interval=used, lopsided=used & self.lopsided, other_reading=other)


def _is_lopsided(v: Values, to: Transform) -> Array:
    """However its numbers were rounded."""

    def at(name: str, way: int) -> Array:
        return to(v[name] + way * filled(v[HALF + name], 0))

    with np.errstate(all="ignore"):
        least, most = at("estimate", -1), at("estimate", 1)
        long_below = least - at("ci_low", 1) > LONGEST_ARM * (at("ci_high", 1) - least)
        long_above = at("ci_high", -1) - most > LONGEST_ARM * (most - at("ci_low", -1))
    return long_below | long_above
