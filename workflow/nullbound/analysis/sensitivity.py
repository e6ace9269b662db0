"""One finding's prior and posterior, and its Bayes factor and check as the prior's scale changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nullbound.analysis.columns import LOG_10
from nullbound.analysis.models import EffectPrior, Fitted, kind_of
from nullbound.analysis.scales import MODEL_RANGE, from_theta
from nullbound.designs import DESIGNS, SIDE_NAMES
from nullbound.designs.group import Group
from nullbound.notation import Model, parse_model, parse_rope
from nullbound.stats import bounds, check, posterior
from nullbound.stats.arrays import Array
from nullbound.stats.priors import Density

Row = Mapping[str, Any]  # of the findings, with the study's settings where it has none of its own

POINTS = 70
FACTORS = (0.1, 0.5, 1.0, 2.0, 10.0)  # tabulated


@dataclass(frozen=True)
class Point:
    scale: float  # the prior's own scale; for beta, point and spread, a multiple of the row's
    log10_bf10: float
    posterior_null: float
    log10_check_p: float
    fails: bool


@dataclass(frozen=True)
class Sensitivity:
    family: str
    own_scale: float
    curve: list[Point]
    table: list[Point]


@dataclass(frozen=True)
class Densities:
    """Over the null and the bulk of the posterior; for a ratio, per unit of its log."""

    effect: list[float]
    prior: list[float]
    posterior: list[float]
    null_at: int
    rope: list[float] | None


def sensitivity(row: Row) -> Sensitivity | None:
    if row["log10_bf10"] is None or row["check_p"] is None:
        return None
    model, prior = parse_model(row["model"]), np.array(row["prior_null"])
    own = _own(row)
    stretch = np.append(np.geomspace(_narrowest(own), 20, POINTS), FACTORS)
    first, second, scale = _stretched(own, stretch)
    fitted = _fitted(row, model, first, second)
    log_f, log_bf10 = check.log_check_p(fitted.log_p, fitted.log_g(), prior), fitted.log_bf10()
    columns = (
        scale,
        log_bf10 / LOG_10,
        posterior.posterior_null(log_bf10, prior),
        log_f / LOG_10,
        bounds.at_most(np.exp(log_f), row["gamma"]),
    )
    points = list(map(Point, *(column.tolist() for column in columns)))
    return Sensitivity(
        model.family, points[POINTS + FACTORS.index(1.0)].scale, points[:POINTS], points[POINTS:]
    )


def densities(row: Row) -> Densities | None:
    if row["posterior_prior"] != "model":
        return None
    fitted = _own(row)
    assert isinstance(fitted, EffectPrior) and isinstance(fitted.prior, Density)
    data, prior, side = fitted.data, fitted.prior, fitted.group.side
    low, high = (float(fitted.posterior.distribution().quantile(share)[0]) for share in (0.001, 0.999))
    pad = 0.15 * (max(high, 0) - min(low, 0))
    wide = np.linspace(min(low, 0) - pad, max(high, 0) + pad, 80)
    theta = np.unique(np.concatenate([wide, np.linspace(low, high, 80), [0.0]]))
    theta = theta[side * theta >= 0]
    step = 1e-6 * (high - low)
    slope = (data.to_effect(theta + step) - data.to_effect(theta - step)) / (2 * step)
    theta, slope = theta[slope > 0], slope[slope > 0]
    log_prior = prior.log_pdf(theta) - prior.log_share(side) - np.log(slope)
    log_posterior = log_prior + data.log_ratio(theta[:, None])[:, 0] - fitted.posterior.log_total
    shows_rope = row["rope_share"] is not None and not side
    return Densities(
        from_theta(row["scale"], data, theta).tolist(),
        np.exp(log_prior).tolist(),
        np.exp(log_posterior).tolist(),
        int(np.flatnonzero(theta == 0)[0]),
        np.clip(parse_rope(row["rope"]), -1e300, 1e300).tolist() if shows_rope else None,
    )


def _narrowest(own: Fitted) -> float:
    """The stretch that gives a prior which the data cannot tell from H0."""
    if isinstance(own, EffectPrior) and isinstance(own.prior, Density):
        reach = own.data.width / own.prior.width
    elif own.family == "jzs":
        reach = 1 / (np.sqrt(own.group.summary.cases) * own.first)
    else:
        reach = np.ones(1)
    return float(np.clip(0.1 * reach[0], 1e-5, 0.01))


def _stretched(own: Fitted, stretch: Array) -> tuple[Array, Array, Array]:
    """The model's parameters when it is made `stretch` times as wide, and the scale that is plotted."""
    first, second = own.first[0], own.second[0]
    if own.family == "jzs":
        return first * stretch, second * stretch, first * stretch
    if own.family == "beta":  # 1/√(a + b) goes as the width of the prior
        stretch = np.minimum(stretch, np.sqrt(min(first, second) / 0.01))
        return first / stretch**2, second / stretch**2, stretch
    if not isinstance(own, EffectPrior):
        spread = 1 + (first - 1) * stretch if first >= 1 else first ** np.minimum(stretch, 10)
        return spread, second * stretch, stretch
    if own.family == "point":
        limit = 15 if own.group.design.scale in MODEL_RANGE else np.inf
        theta = np.clip(own.data.to_theta(own.first) * stretch, -limit, limit)
        return own.data.to_effect(theta), second * stretch, stretch
    return np.full(len(stretch), first), second * stretch, second * stretch


def _own(row: Row) -> Fitted:
    model = parse_model(row["model"])
    first, second = np.array([(*model.parameters, np.nan)[:2]]).T
    return _fitted(row, model, first, second)


def _fitted(row: Row, model: Model, first: Array, second: Array) -> Fitted:
    """The row once for each pair of parameters."""
    size, side = len(first), {name: side for side, name in SIDE_NAMES.items()}[row["alternative"]]
    values = {name: np.full(size, row.get(name), float) for name in DESIGNS[row["test"]].columns}
    group = Group.of(row["test"], side, np.arange(size), values)
    borrowed = np.full(size, row["p_source"] == "reported" or row["p_relation"] != "=")
    return kind_of(model.family)(
        group, model.family, first, second, np.full(size, row["log10_p"] * LOG_10), borrowed
    )
