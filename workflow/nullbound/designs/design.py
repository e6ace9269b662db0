"""What a kind of test says about itself."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from string import Formatter
from typing import Any, Literal

import numpy as np

from nullbound.notation import Model
from nullbound.results.reasons import Reason
from nullbound.stats.arrays import Array
from nullbound.stats.exact import Counted
from nullbound.stats.likelihoods import Likelihood, Standardized
from nullbound.stats.statistics import Statistic

Values = Mapping[str, Array]  # a column for every name, NaN where a cell is empty
Limits = Callable[[Array], tuple[Array, Array]]  # the area in each tail to confidence limits
# "estimate" is the row's own units, and "z" the mean of a z statistic. A ratio is modelled on its log.
Scale = Literal["standardized", "ratio", "correlation", "proportion", "estimate", "z"]
HALF = "half_"  # a prefix of columns: how far rounding to the printed digits may have moved a number


def table_of(columns: Mapping[str, Array], size: int) -> defaultdict[str, Array]:
    return defaultdict(lambda: np.full(size, np.nan), columns)


def filled(values: Array, default: Array | float) -> Array:
    return np.where(np.isnan(values), default, values)


@dataclass(frozen=True)
class Effect:
    """An estimate as users print it, with its standard error on the scale of the test."""

    value: Array
    se: Array
    limits: Limits


@dataclass(frozen=True)
class Comparable:
    """An estimate, its standard error and its value under H0, on the scale that is pooled."""

    value: Array
    se: Array
    null: Array | float = 0.0


@dataclass(frozen=True)
class Summary:
    """What the numbers of some rows amount to."""

    statistic: Statistic | Counted | None = None
    likelihood: Likelihood | None = None  # x is NaN in rows whose design is unknown
    effect: Effect | None = None
    standardized: Standardized | None = None
    comparable: Comparable | None = None
    cases: Array | float = np.nan  # the noncentrality is this times the square of Cohen's f or w
    from_interval: Array | bool = False  # the standard error was worked out from the interval
    lopsided: Array | bool = False  # these two are as in interval.py
    other_reading: Array | float = 1.0
    guessed: Array | bool = False  # the null distribution is assumed to be normal, not known
    approximate: Array | bool = False  # the likelihood is an approximation


@dataclass(frozen=True)
class Fault:
    column: str
    found: Callable[[Values], Array]
    reason: Reason
    details: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str  # in HTML, as documents call it
    summarize: Callable[[Values], Summary]
    needs: tuple[str, ...]  # any one of these sets of columns
    printed: tuple[str, ...]  # in HTML, with {column} for a cell; the first that the row can fill is used
    example: Mapping[str, float]  # the cells of one valid row
    scale: Scale | None  # of its effect, models, regions and pooling; None only if it has no likelihood
    optional: str = ""
    rounded: str = ""  # the columns whose rounding moves p
    faults: tuple[Fault, ...] = ()
    directed: bool = True

    effect_name: str = "effect"
    measure: str | None = None  # of the effect, where the test settles it
    null: float = 0.0  # the effect under H0, unless the row gives `null_value`

    families: str = "cauchy normal point spread"  # of the models that can describe it
    default_models: tuple[Model, ...] = ()  # a row gets the first that fits it
    remark: str = ""  # a sentence for Methods, in HTML
    approximation: str = ""  # a clause for Methods, in HTML, on rows whose likelihood is approximate

    # Other tests that authors may have made of the same numbers, so that another p is no error.
    may_be_t: bool = False  # a t test, where the row gives no df
    may_have_any_null: bool = False  # a test of another null value, where the row gives none

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(" ".join([*self.needs, self.optional]).split()))

    def printing(self, row: Mapping[str, Any]) -> str:
        """The pattern for this row's numbers. An empty `ci_level` stands for 95%."""
        for pattern in self.printed:
            names = {name for _, name, _, _ in Formatter().parse(pattern) if name} - {"ci_level"}
            if all(row.get(name) is not None for name in names):
                return pattern
        return ""
