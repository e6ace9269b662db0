"""What the numbers of each kind of test amount to: its statistic, its likelihood and its effect."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import scipy

from nullbound.designs.design import Comparable, Effect, Summary, Values, filled
from nullbound.designs.interval import Interval
from nullbound.stats import intervals
from nullbound.stats.arrays import Array
from nullbound.stats.exact import Counted, Hypergeometric
from nullbound.stats.likelihoods import Correlation, Location, Proportion, Standardized
from nullbound.stats.odds_ratio import OddsRatio
from nullbound.stats.statistics import FRatio, StudentT


def z(v: Values) -> Summary:
    data = Location.of_z(v["statistic"])
    return Summary(StudentT(data.x, data.df), data)


def _standardized_t(t: Array, df: Array, v: Values) -> tuple[Array, Standardized, Array]:
    """The df, the likelihood where the sizes fit that df, and whether the df is an approximate one."""
    two = ~np.isnan(v["n1"] + v["n2"])
    full = np.where(two, v["n1"] + v["n2"] - 2, v["n"] - 1)
    df = filled(df, full)
    maybe_pairs = (v["n1"] == v["n2"]) & (df == v["n1"] - 1)
    welch = two & (df < full) & (df >= np.fmin(v["n1"], v["n2"]) - 1) & ~maybe_pairs
    n = np.where((df == full) | welch, np.where(two, 1 / (1 / v["n1"] + 1 / v["n2"]), v["n"]), np.nan)
    return df, Standardized(t / np.sqrt(n), n, df), welch | (df % 1 > 0)


def t(v: Values) -> Summary:
    df, data, approximate = _standardized_t(v["statistic"], v["df"], v)
    effect = Effect(data.x, data.width, lambda tail: intervals.noncentral(data, tail))
    total = filled(v["n1"] + v["n2"], v["n"])
    comparable = Comparable(*intervals.hedges(data, total))
    return Summary(
        StudentT(v["statistic"], df), data, effect, data, comparable, df + 2, approximate=approximate
    )


def f(v: Values) -> Summary:
    value = np.maximum(v["statistic"], 0)
    _, data, approximate = _standardized_t(np.where(v["df1"] == 1, np.sqrt(value), np.nan), v["df2"], v)
    return Summary(
        FRatio(value, v["df1"], v["df2"]), data, cases=v["df1"] + v["df2"] + 1, approximate=approximate
    )


def chi2(v: Values) -> Summary:
    statistic = FRatio(np.maximum(v["statistic"], 0) / v["df"], v["df"], np.full_like(v["df"], np.inf))
    return Summary(statistic, cases=v["n"], approximate=True)


def correlation(v: Values) -> Summary:
    n = filled(v["df"] + 2, v["n"])
    z = np.arctanh(np.clip(v["statistic"], -1 + 1e-16, 1 - 1e-16))
    se = 1 / np.sqrt(np.where(n > 3, n - 3, np.nan))
    null = np.arctanh(filled(v["null_value"], 0))
    t = np.where(null == 0, np.sinh(z) * np.sqrt(n - 2), (z - null) / se)  # Fisher's z for another null
    statistic = StudentT(t, np.where(null == 0, n - 2, np.inf))
    effect = Effect(v["statistic"], se, intervals.symmetric(z, se, np.inf, np.tanh))
    data = Correlation(np.where(null == 0, z, np.nan), n)
    return Summary(statistic, data, effect, comparable=Comparable(z, se, null))


def binomial(v: Values) -> Summary:
    k, n = v["successes"], v["n"]
    data = Proportion.of(k, n, filled(v["null_value"], 0.5))
    effect = Effect(k / n, np.sqrt(k * (n - k) / n**3), lambda tail: intervals.clopper_pearson(k, n, tail))
    half = 0.5 * ((k == 0) | (k == n))
    logit = scipy.special.logit((k + half) / (n + 2 * half)), np.sqrt(1 / (k + half) + 1 / (n - k + half))
    comparable = Comparable(*logit, scipy.special.logit(data.null))
    return Summary(Counted(k, data.null_distribution), data, effect, comparable=comparable)


def _means(difference: Array, se: Array, df: Array, sd: Array, n: Array, total: Array, v: Values) -> Summary:
    excess = difference - filled(v["null_value"], 0)
    groups = np.where(n == total, 1, 2)
    d = Standardized(excess / sd, n, total - groups)
    effect = Effect(difference, se, intervals.symmetric(difference, se, df))
    data = Standardized(excess / se / np.sqrt(n), n, df)
    return Summary(StudentT(excess / se, df), data, effect, d, Comparable(*intervals.hedges(d, total)))


def mean(v: Values) -> Summary:
    return _means(v["mean"], v["sd"] / np.sqrt(v["n"]), v["n"] - 1, v["sd"], v["n"], v["n"], v)


def _two_means(v: Values, unequal: bool) -> Summary:
    n1, n2 = v["n1"], v["n2"]
    n, df = n1 * n2 / (n1 + n2), n1 + n2 - 2
    sd = np.sqrt(((n1 - 1) * v["sd1"] ** 2 + (n2 - 1) * v["sd2"] ** 2) / df)
    se = sd / np.sqrt(n)
    if unequal:
        se = np.hypot(v["sd1"] / np.sqrt(n1), v["sd2"] / np.sqrt(n2))
        share = (v["sd1"] / se) ** 2 / n1
        df = 1 / (share**2 / (n1 - 1) + (1 - share) ** 2 / (n2 - 1))
    return replace(_means(v["mean1"] - v["mean2"], se, df, sd, n, n1 + n2, v), approximate=unequal)


def welch(v: Values) -> Summary:
    return _two_means(v, unequal=True)


def student(v: Values) -> Summary:
    return _two_means(v, unequal=False)


def fisher(v: Values) -> Summary:
    data = OddsRatio.of(v["events1"], v["n1"], v["events2"], v["n2"])
    wald = _located(data.x, data.se, data.df, data.null, np.exp)
    counts = Counted(v["events1"], Hypergeometric(v["n1"], v["n2"], v["events1"] + v["events2"]))
    return replace(wald, statistic=counts, likelihood=data, guessed=False)


def _located(x: Array, se: Array, df: Array, null: Array, back: Callable[[Array], Array]) -> Summary:
    nu = filled(df, np.inf)
    effect = Effect(back(x), se, intervals.symmetric(x, se, nu, back))
    statistic, data = StudentT((x - null) / se, nu), Location(x - null, se, nu, null)
    return Summary(
        statistic, data, effect, None, Comparable(x, se, null), guessed=np.isnan(df), approximate=True
    )


def estimate(v: Values) -> Summary:
    x, se, null = v["estimate"], v["se"], filled(v["null_value"], 0)
    if not (missing := np.isnan(se)).any():
        return _located(x, se, v["df"], null, np.positive)
    interval = Interval.of(v, null, np.positive)
    return interval.noted_in(_located(x, filled(se, interval.se), v["df"], null, np.positive), missing)


def ratio(v: Values) -> Summary:
    x, null = np.log(v["estimate"]), np.log(filled(v["null_value"], 1))
    interval = Interval.of(v, null, np.log)
    summary = _located(x, filled(interval.se, v["se"]), v["df"], null, intervals.exp)
    return interval.noted_in(summary, ~np.isnan(interval.se))
