"""Corrections for many tests, and what a large family says about its share of true nulls."""

from dataclasses import dataclass

import numpy as np

from nullbound.stats.arrays import Array


@dataclass(frozen=True)
class Corrections:
    log_holm: Array
    log_bh: Array
    rank: Array  # how many of the family's p-values are no larger than this one


def corrections(log_p: Array, family: Array, size: Array) -> Corrections:
    """Holm (1979) and Benjamini and Hochberg (1995) within each family.

    `family` numbers the families from 0 and `size` holds the number of tests in each. Tests that are
    counted but not listed are taken to have p = 1.
    """
    order = np.argsort(log_p)
    if len(size) > 1:
        order = order[np.argsort(family[order], kind="stable")]
    log_p, family = log_p[order], family[order]
    place = np.arange(1, len(order) + 1) - np.searchsorted(family, np.arange(len(size)))[family]
    holm, bh, rank = (np.empty(len(order)) for _ in range(3))
    holm[order] = _running(np.maximum, log_p + np.log(size[family] - place + 1), family)
    bh[order[::-1]] = _running(np.minimum, (log_p + np.log(size[family] / place))[::-1], family[::-1])
    last_of_tie = np.append((log_p[1:] != log_p[:-1]) | (family[1:] != family[:-1]), True)[: len(order)]
    rank[order[::-1]] = _running(np.minimum, np.where(last_of_tie, place, np.inf)[::-1], family[::-1])
    return Corrections(np.minimum(holm, 0.0), np.minimum(bh, 0.0), rank)


def _running(extreme: np.ufunc, values: Array, family: Array) -> Array:
    """A running maximum or minimum that restarts with each family: NumPy orders complex numbers by
    their real part first."""
    if not family.any():
        return extreme.accumulate(values)
    pairs = family.astype(np.complex128)
    pairs.imag = values
    return extreme.accumulate(pairs, out=pairs).imag


def null_share(p: Array) -> float:
    """Storey's estimate at λ = ½, with the finite-sample 1 of Storey, Taylor and Siegmund (2004)."""
    return min(1.0, (1 + np.count_nonzero(p > 0.5)) / (0.5 * len(p)))


def looks_selected(p: Array) -> bool:
    """Whether the large p-values are too few or too uneven to be all that the tests gave.

    True nulls spread evenly over (½, 1]. The signs of a cut are: hardly any there, a largest value too
    far from 1, or a top quarter that is four standard errors emptier than the quarter below it.
    """
    upper = p[p > 0.5]
    if len(upper) < max(10, 0.02 * len(p)):
        return True
    top = np.count_nonzero(upper > 0.75)
    gap = len(upper) * np.log(2 * upper.max() - 1) < np.log(1e-4) and upper.max() < 0.99
    return bool(gap or len(upper) - 2 * top > max(4 * np.sqrt(len(upper)), 0.2 * len(upper)))


def inverse_density(p: Array, rank: Array, size: int) -> Array:
    """1/f(p) for Grenander's decreasing density; times the share of nulls, the local false discovery rate.

    `rank` is that of `corrections`, and saves sorting again.
    """
    from scipy.optimize import isotonic_regression

    by_rank, at = np.full(len(p) + 1, np.nan), rank.astype(np.int64)
    by_rank[at] = p
    ranks = np.flatnonzero(~np.isnan(by_rank))
    values, counts = by_rank[ranks], np.diff(ranks, prepend=0)
    if size > len(p):
        values, counts = np.append(values, 1.0), np.append(counts, size - len(p))
    gaps = np.diff(values, prepend=0.0) * size / counts
    by_rank[ranks] = isotonic_regression(gaps, weights=counts).x[: len(ranks)]
    return by_rank[at]
