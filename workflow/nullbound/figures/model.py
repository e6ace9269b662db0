"""One finding under its model: prior and posterior, and what a wider or narrower prior would give."""

import math
from itertools import groupby

import numpy as np

from nullbound.figures.frames import effect_ticks, half_figure, position
from nullbound.figures.svg import BLUE, DASHED, DOTTED, GREY, HALF, INK, PALE_ORANGE, Figure
from nullbound.figures.ticks import decades, linear, padded
from nullbound.figures.words import Words
from nullbound.sections.study import StudyView


def against_scale(view: StudyView, words: Words) -> Figure | None:
    if not view.widths:
        return None
    curve, own = view.widths.sensitivity.curve, math.log10(view.widths.sensitivity.own_scale)
    x = np.log10([point.scale for point in curve])
    runs = [list(run) for fails, run in groupby(range(len(x)), lambda at: curve[at].fails) if fails]
    figure = Figure(HALF, 165)
    factors, checks = [point.log10_bf10 for point in curve], [point.log10_check_p for point in curve]
    panels = (
        (18, 93, words("factor_axis"), factors, 0.0),
        (82, 29, words("check_short"), checks, math.log10(view.widths.finding.gamma)),
    )
    for top, bottom, title, y, level in panels:
        low, high = padded([*y, level])
        limits = math.floor(max(low, min(level, float(np.interp(own, x, y))) - 8)), math.ceil(high)
        plot = figure.panel(44, top, 10, bottom, (x[0], x[-1]), limits)
        plot.bands(((x[run[0]], x[run[-1]]) for run in runs), PALE_ORANGE, words("fails_check"))
        plot.vline(own, GREY, DOTTED, words("model_used"))
        plot.hline(level, label=words("factor_or_check"))
        plot.line(x, y, BLUE)
        ticks = decades(*limits, 4)
        plot.y_axis(words.within_one(ticks) if y is checks else ticks, title)
    plot.x_axis(decades(x[0], x[-1]), words("prior_scale" if view.widths.absolute else "prior_width"))
    figure.legend()
    return figure


def prior_and_posterior(view: StudyView, words: Words) -> Figure | None:
    if not view.widths or not (density := view.widths.densities):
        return None
    scale, null = str(view.widths.finding.scale), density.null_at
    x, heights = position(scale, density.effect), [density.prior[null], density.posterior[null]]
    limits = 0, 1.08 * max(*density.posterior, *heights)
    figure, plot = half_figure((x[0], x[-1]), limits)
    if density.rope:
        plot.bands([tuple(position(scale, density.rope))], label=words("region"))
    plot.line(x, density.prior, GREY, DASHED, label=words("prior"))
    plot.line(x, density.posterior, BLUE, label=words("posterior"))
    plot.points([x[null]] * 2, heights, colour=INK, radius=1.8, label=words("at_null"))
    plot.x_axis(effect_ticks(scale, plot.x_limits, 4), words.scale(scale))
    plot.y_axis(linear(*limits), words("density_axis"))
    figure.legend()
    return figure
