"""A family's p-values: their histogram, and the share of them at or under each p."""

import math

import numpy as np

from nullbound.figures.frames import half_figure, p_limits
from nullbound.figures.svg import DOTTED, GREY, Figure
from nullbound.figures.ticks import decades, linear, whole
from nullbound.figures.words import Words
from nullbound.sections.study import StudyView


def histogram(view: StudyView, words: Words) -> Figure | None:
    counts = view.families.screen.histogram if view.families.screen else []
    if not any(counts):
        return None
    figure, plot = half_figure((0, 1), limits := (0, 1.05 * max(counts)))
    plot.bars(np.linspace(0, 1, len(counts) + 1), counts, label=words("observed"))
    plot.hline(sum(counts) / len(counts), label=words("even_spread"))
    plot.x_axis(words.within_one(linear(0, 1), is_p=True), words("p_axis"))
    plot.y_axis([(at, _short(at)) for at, _ in whole(*limits)], words("findings"))
    figure.legend()
    return figure


def _short(count: float) -> str:
    return f"{count / 1e6:g}M" if count >= 1e6 else f"{count / 1e3:g}k" if count >= 1e4 else f"{count:g}"


def observed(view: StudyView, words: Words) -> Figure | None:
    screen = view.families.screen
    if not screen or not screen.log10_p:
        return None
    limits, title = p_limits(screen.log10_p, words, reach=-3)
    gamma, share = math.log10(view.short_listing.findings[0].gamma), np.log10(screen.observed)
    bottom = math.floor(min(share[0], gamma) - 0.2)
    figure, plot = half_figure(limits, (bottom, 0))
    diagonal = max(bottom, limits[0]), 0
    plot.line(diagonal, diagonal, GREY, DOTTED, label=words("all_null"))
    plot.hline(gamma, label="γ")
    plot.points(screen.log10_p, share, radius=1.1, label=words("observed"))
    plot.x_axis(words.p_ticks(limits[0]), title)
    plot.y_axis(words.within_one(decades(bottom, 0, 5)), words("share_axis"))
    figure.legend()
    return figure
