"""A model for H1 applied to a group of rows: whether it fits them, G(p) and BF10."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from nullbound.analysis.scales import EVERYWHERE, MODEL_RANGE
from nullbound.designs.group import Group
from nullbound.stats import jzs
from nullbound.stats.arrays import Array
from nullbound.stats.check import log_average_power
from nullbound.stats.exact import Counted
from nullbound.stats.likelihoods import Correlation, Likelihood, Location, Proportion, Standardized
from nullbound.stats.odds_ratio import OddsRatio
from nullbound.stats.posterior import log_point_bf10, posterior
from nullbound.stats.priors import Beta, Cauchy, Density, Normal, Points, Prior
from nullbound.stats.quadrature import Integral
from nullbound.stats.statistics import FRatio, Statistic, StudentT, log_spread_bf10
from nullbound.stats.tails import LOG_2, z_of


@dataclass
class Fitted:
    group: Group
    family: str
    first: Array  # the model's parameters
    second: Array
    log_p: Array  # the p-value at which the model is checked
    borrowed: Array  # where that is not the p-value of the row's own statistic

    @staticmethod
    def fits(group: Group, family: str, first: Array) -> Array:
        """Where a model of this family, with this first parameter, can describe the row."""
        return np.ones(len(group.rows), bool)

    @property
    def reads_p(self) -> bool:
        """Whether BF10 is computed from the p-value, so that a mere limit gives none."""
        return self.group.summary.statistic is None

    def log_g(self) -> Array:
        raise NotImplementedError

    def log_bf10(self) -> Array:
        raise NotImplementedError

    @property
    def statistic(self) -> Statistic:
        """The one that has the p-value. A bare p-value, or an exact test's, is read as that of a z."""
        own, side = self.group.summary.statistic, self.group.side
        if isinstance(own, StudentT | FRatio):
            return own.moved_to(self.log_p, side, self.borrowed)
        return StudentT(z_of(self.log_p, side), np.full(len(self.log_p), np.inf))


class Spread(Fitted):
    """The statistic is s times as wide as under H0."""

    @property
    def reads_p(self) -> bool:
        return True

    def log_g(self) -> Array:
        return self.statistic.narrowed(self.first).log_p(self.group.side)

    def log_bf10(self) -> Array:
        return log_spread_bf10(self.statistic, self.first)


class ZellnerSiow(Fitted):
    """A prior on the noncentrality, which needs no design."""

    @staticmethod
    def fits(group: Group, family: str, first: Array) -> Array:
        return ~np.isnan(np.broadcast_to(group.summary.cases, group.rows.shape))

    def log_g(self) -> Array:
        if self.group.side:
            return log_average_power(*self._as_standardized(), self.group.side)
        return jzs.log_average_power(self.statistic.as_f(), np.asarray(self.group.summary.cases), self.first)

    def log_bf10(self) -> Array:
        if self.group.side:
            return posterior(*self._as_standardized(), self.group.side).log_total
        return jzs.log_bf10(self.statistic.as_f(), np.asarray(self.group.summary.cases), self.first)

    def _as_standardized(self) -> tuple[Standardized, Cauchy]:
        """For t it is Cauchy(0, r) on t/√n, and that can be cut to one side."""
        t, n = self.statistic, np.asarray(self.group.summary.cases)
        assert isinstance(t, StudentT)
        return Standardized(t.value / np.sqrt(n), n, t.df), Cauchy(np.zeros(len(n)), self.first)


class EffectPrior(Fitted):
    """A density, or a point, on the scale of the row's likelihood."""

    @staticmethod
    def fits(group: Group, family: str, first: Array) -> Array:
        data = group.summary.likelihood
        if data is None:
            return np.ones(len(group.rows), bool)
        low, high = MODEL_RANGE.get(group.design.scale, EVERYWHERE)
        return ~np.isnan(data.x) & ((family != "point") | ((first > low) & (first < high)))

    @cached_property
    def data(self) -> Likelihood:
        return self.group.summary.likelihood or Location.of_z(self.statistic.value)

    @property
    def signed(self) -> bool:
        """Whether the direction of the effect is known."""
        return self.group.design.directed and (not self.reads_p or self.group.side != 0)

    @property
    def has_posterior(self) -> bool:
        return isinstance(self.prior, Density) and self.group.design.directed and not self.reads_p

    @cached_property
    def prior(self) -> Prior:
        data, a, b = self.data, self.first, self.second
        if self.family == "beta":
            offset = scipy.special.logit(data.null) if isinstance(data, Proportion) else np.zeros_like(a)
            return Beta.of(a, b, np.full(len(a), 2.0 if isinstance(data, Correlation) else 1.0), offset)
        if self.family != "point":
            return {"normal": Normal, "cauchy": Cauchy}[self.family](data.to_theta(a), b)
        with np.errstate(invalid="ignore"):
            given, mirrored = data.to_theta(a), data.to_theta(2 * data.to_effect(np.zeros_like(a)) - a)
        mirrored = np.where(np.isfinite(mirrored), mirrored, given)  # a proportion's mirror may not exist
        return Points(given, given if self.group.side else mirrored)

    def log_g(self) -> Array:
        data, side = self.data, self.group.side
        if isinstance(data, Location):
            moved = self.borrowed | isinstance(self.group.summary.statistic, Counted)
            data = replace(data, x=np.where(moved, self.statistic.value * data.se, data.x))
        log_g = log_average_power(data, self.prior, side)
        if isinstance(data, OddsRatio) and (at := data.sparse).any():
            log_g[at] = log_average_power(data.conditional.take(at), self.prior.take(at), side)
        return log_g

    @cached_property
    def posterior(self) -> Integral:
        assert isinstance(self.prior, Density)
        return posterior(self.data, self.prior, self.group.side)

    @property
    def uncut_posterior(self) -> Integral:
        assert isinstance(self.prior, Density)
        return posterior(self.data, self.prior, 0)

    def log_bf10(self) -> Array:
        data, prior = self.data, self.prior
        if isinstance(prior, Points):
            return log_point_bf10(data, prior)
        if self.signed or prior.symmetric():
            return self.posterior.log_total
        return np.logaddexp(self.posterior.log_total, posterior(data.mirrored(), prior, 0).log_total) - LOG_2


KINDS: dict[str, type[Fitted]] = {"spread": Spread, "jzs": ZellnerSiow}


def kind_of(family: str) -> type[Fitted]:
    return KINDS.get(family, EffectPrior)


def fits(group: Group, family: str, first: Array) -> Array:
    if family not in group.design.families.split():
        return np.zeros(len(group.rows), bool)
    return kind_of(family).fits(group, family, first)
