"""The check, and Figures 1 and 2 of Bickel (2021) with a study's findings on them."""

import math

import numpy as np

from nullbound.figures.frames import half_figure, p_limits
from nullbound.figures.svg import BLUE, DASHED, GREY, INK, ORANGE, SOLID, Figure
from nullbound.figures.ticks import decades, linear
from nullbound.figures.words import Words
from nullbound.sections.study import StudyView
from nullbound.sections.summary import REFERENCE_SETTINGS
from nullbound.stats import bounds
from nullbound.stats.arrays import Array


def check(view: StudyView, words: Words) -> Figure | None:
    listed = [*(mean.finding for mean in view.pooling.means), *view.short_listing.findings, *view.troubled]
    checked = [each for each in listed if each.check_p is not None]
    if all(each.every_model_passes for each in checked):
        return None
    prior, gamma = checked[0].prior_null, math.log10(checked[0].gamma)
    x, y = np.array([(each.log10_p, math.log10(each.check_p or 1)) for each in checked]).T
    fails = np.array([each.check == "fail" for each in checked])
    limits, title = p_limits(x, words)
    bottom = max(math.floor(min(gamma - 0.5, y.min())), min(-8, math.floor(gamma) - 1))
    figure, plot = half_figure(limits, (bottom, 0))
    grid = np.unique([*np.linspace(*limits, 25), np.clip(bottom, *limits)])
    plot.area(grid, grid, np.log10(bounds.largest_gamma(10**grid, prior)), label=words("possible"))
    plot.hline(gamma, label="γ")
    plot.points(x[~fails], y[~fails], label=words("passes"))
    plot.points(x[fails], y[fails], "diamond", ORANGE, hollow=True, label=words("fails"))
    plot.x_axis(words.p_ticks(limits[0]), title)
    plot.y_axis(words.within_one(decades(bottom, 0, 5)), words("check_axis"))
    figure.legend()
    return figure


def _log10_odds(bound: Array) -> Array:
    return np.log10(bound / (1 - bound))


def odds(view: StudyView, words: Words) -> Figure | None:
    listed = [*(mean.finding for mean in view.pooling.means), *view.short_listing.findings]
    bounded = [each for each in listed if each.bound_posterior is not None]
    if not view.choices:
        return None
    x = np.array([math.log10(each.level) if each.level else each.log10_p for each in bounded])
    (left, _), title = p_limits(x, words)
    figure, plot = half_figure((left, 0), (left + 1, 2))
    for prior, gamma in REFERENCE_SETTINGS:
        bound = np.concatenate(
            [np.geomspace(prior * 10**left / gamma, 0.5, 20), 1 - np.geomspace(0.5, 1 / 101, 15)]
        )
        plot.line(
            np.log10(bound * gamma / prior),
            _log10_odds(bound),
            INK if prior == 0.5 else GREY,
            SOLID if gamma == 0.005 else DASHED,
            label=words("pair", prior=words.f.setting(prior), gamma=words.f.setting(gamma)),
        )
    bound = np.array([each.bound_posterior for each in bounded], float) * 10 ** np.clip(left - x, 0, 299)
    finite = bound < 1
    plot.points(x[finite], _log10_odds(bound[finite]))
    plot.points(x[~finite], np.full((~finite).sum(), 2), "up", hollow=True)
    plot.x_axis(words.p_ticks(left), title)
    plot.y_axis(decades(left + 1, 2, 5), words("odds_axis"))
    figure.legend()
    return figure


def against_prior(view: StudyView, words: Words) -> Figure | None:
    if not view.choices or not view.choices.informative:
        return None
    finding = view.choices.finding
    assert finding.bound_ratio is not None
    largest = min(float(bounds.largest_prior(np.array(finding.p), finding.gamma)), 1 - 1e-9)
    prior = largest * np.concatenate([np.geomspace(0.005, 0.2, 16), 1 - np.linspace(0.88, 0, 30) ** 2])
    by_ratio = np.log10(bounds.posterior_bound(finding.bound_ratio, prior))
    by_factor = np.log10(bounds.posterior_bound_by_bayes_factor(finding.bound_ratio, prior))
    low = math.floor(min(by_ratio[0], by_factor[0]) + 0.5)
    high = min(math.ceil(max(by_ratio[-1], by_factor[-1])), 0)
    figure, plot = half_figure((0, 1), limits := (min(low, high - 1), high))
    plot.line(prior, by_ratio, label=words("from_ratio"))
    plot.line(prior, by_factor, GREY, DASHED, label=words("from_factor"))
    if finding.bound_posterior is not None:
        plot.points(
            [finding.prior_null],
            [math.log10(finding.bound_posterior)],
            colour=BLUE,
            label=words("prior_used"),
        )
    plot.x_axis(words.within_one(linear(0, 1)), words("prior_axis"))
    plot.y_axis(
        words.within_one(decades(*limits, 5)), words("fixed_bound_axis" if finding.level else "bound_axis")
    )
    figure.legend()
    return figure
