"""Estimates with their intervals, one finding to a line."""

from collections.abc import Sequence
from dataclasses import astuple

from nullbound.figures.frames import effect_ticks, position
from nullbound.figures.svg import BLUE, FULL, GREY, Figure, Panel, Point, rows
from nullbound.figures.ticks import padded
from nullbound.figures.words import Words
from nullbound.sections.finding import Interval
from nullbound.sections.study import StudyView

LINE, NAMES, AXIS = 10.8, 200.0, 33.0


def span(scale: str, intervals: Sequence[Interval], null: float | None) -> Point:
    ends = [end for each in intervals for end in astuple(each)]
    return padded(position(scale, ends if null is None else [*ends, null]))


def draw_intervals(plot: Panel, scale: str, intervals: Sequence[Interval], null: float | None) -> None:
    centre, low, high = position(scale, [astuple(each) for each in intervals]).T
    lines = range(len(intervals))
    if null is not None:
        plot.vline(float(position(scale, null)), GREY)
    plot.segments(zip(low, lines, high, lines, strict=True), BLUE)
    plot.points(centre, lines, "square", radius=1.6)


def forest(view: StudyView, words: Words) -> Figure | None:
    if not view.effects or not (axes := view.effects.axes):
        return None
    heights = [LINE * len(axis.estimates) + AXIS for axis in axes]
    figure, above = Figure(FULL, round(sum(heights))), 0.0
    for axis, height in zip(axes, heights, strict=True):
        intervals = [each.interval for each in axis.estimates]
        limits = span(axis.scale, intervals, axis.null)
        below = figure.height - above - height + AXIS - 2
        plot = figure.panel(NAMES, above + 2, 16, below, limits, rows(len(intervals)))
        draw_intervals(plot, axis.scale, intervals, axis.null)
        plot.row_names([words.name(each.finding, NAMES - 8) for each in axis.estimates])
        plot.x_axis(effect_ticks(axis.scale, limits), words.scale(axis.scale, axis.measure))
        above += height
    return figure
