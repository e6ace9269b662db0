"""The size of the effect as the data alone give it, with its confidence interval."""

import numpy as np

from nullbound.analysis.batch import Batch, within
from nullbound.analysis.worksheet import Worksheet
from nullbound.designs import filled
from nullbound.designs.group import Group
from nullbound.results.reasons.analysis import Remark
from nullbound.stats import intervals, noncentral
from nullbound.stats.arrays import Array
from nullbound.stats.statistics import FRatio, StudentT


def measures_effect(batch: Batch, group: Group) -> Array:
    """A bare statistic of a test against a margin is a distance from that margin, and no effect."""
    return ~batch.has_margin[group.rows] | ("null_value" in group.design.columns)


def write_effects(sheet: Worksheet) -> None:
    batch = sheet.batch
    measured, own_units = np.zeros((2, batch.size), bool)
    for group in batch.groups:
        measured[group.rows] = measures_effect(batch, group)
        effect, d = group.summary.effect, group.summary.standardized
        own_units[group.rows] = effect is not None and (d is None or d.x is not effect.value)
    for group in within(batch.groups, measured):
        _write_intervals(sheet, group)
        _write_variance_explained(sheet, group)
    _write_estimates_as_given(sheet, batch.ok & ~own_units)


def _authors_interval(sheet: Worksheet, level: Array, low: Array, high: Array) -> Array:
    return (np.abs(filled(level, 0.95) - (1 - sheet.settings.alpha)) < 1e-9) & ~np.isnan(low + high)


def _write_intervals(sheet: Worksheet, group: Group) -> None:
    rows, v, effect, d = group.rows, group.values, group.summary.effect, group.summary.standardized
    if effect is None:
        return
    size = sheet["family_size"][rows]
    tails = sheet.settings.alpha / 2 / np.stack([np.ones(len(rows)), filled(size, 1.0)])
    low, high = effect.limits(tails)
    given = _authors_interval(sheet, v["ci_level"], v["ci_low"], v["ci_high"])
    low[0][given], high[0][given] = v["ci_low"][given], v["ci_high"][given]
    low[1][np.isnan(size)] = high[1][np.isnan(size)] = np.nan
    sheet.put(rows, effect=effect.value, effect_se=effect.se, effect_low=low[0], effect_high=high[0])
    sheet.put(rows, bonferroni_low=low[1], bonferroni_high=high[1])
    sheet.label("scale", rows[~np.isnan(effect.value)], (group.design.scale,))
    if d is not None:
        if d.x is not effect.value:
            low, high = intervals.noncentral(d, tails[:1])
        sheet.put(rows, cohens_d=d.x, cohens_d_low=low[0], cohens_d_high=high[0])


def _write_variance_explained(sheet: Worksheet, group: Group) -> None:
    """Partial η², or Cohen's w for χ², unless the row has a standardized difference."""
    statistic, cases = group.summary.statistic, np.broadcast_to(group.summary.cases, group.rows.shape)
    at = ~np.isnan(cases) & np.isnan(sheet["cohens_d"][group.rows])
    if not at.any() or not isinstance(statistic, StudentT | FRatio):
        return
    f, n, rows = statistic.as_f().take(at), cases[at], group.rows[at]
    square, (low, high) = f.value * f.df1, noncentral.limits(f, sheet.settings.alpha / 2)
    if np.isinf(f.df2).all():
        sheet.put(
            rows, cohens_w=np.sqrt(square / n), cohens_w_low=np.sqrt(low / n), cohens_w_high=np.sqrt(high / n)
        )
    else:
        sheet.put(rows, partial_eta2=square / (square + f.df2))
        sheet.put(rows, partial_eta2_low=low / (low + n), partial_eta2_high=high / (high + n))


def _write_estimates_as_given(sheet: Worksheet, where: Array) -> None:
    """An estimate that stands beside a test is shown, and nothing is computed from it."""
    number = sheet.batch.number
    if not (at := where & ~np.isnan(number("estimate"))).any():
        return
    low, high = number("ci_low")[at], number("ci_high")[at]
    given = _authors_interval(sheet, number("ci_level")[at], low, high)
    sheet.put(at, effect=number("estimate")[at], effect_se=number("se")[at])
    sheet.put(at, effect_low=np.where(given, low, np.nan), effect_high=np.where(given, high, np.nan))
    sheet.put(at, bonferroni_low=np.nan, bonferroni_high=np.nan)
    sheet.remark(at, Remark.ESTIMATE_AS_GIVEN)
