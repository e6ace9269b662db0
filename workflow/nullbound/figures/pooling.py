"""A pooled family: its forest and funnel plots, and what pooling does to each estimate."""

import math
from dataclasses import astuple

import numpy as np

from nullbound.figures.effects import AXIS, LINE, draw_intervals, span
from nullbound.figures.frames import effect_ticks, half_figure, position
from nullbound.figures.lettering import shortened
from nullbound.figures.svg import BLUE, FULL, GREY, INK, Figure, rows
from nullbound.figures.ticks import linear, padded
from nullbound.figures.words import Words, plain
from nullbound.sections.pooling import Pool
from nullbound.sections.study import StudyView

NAMES, NUMBERS, HEAD = 140.0, 142.0, 13.0
MOST_UNDIVIDED, MOST_IN_A_PART = 23, 15  # lines


def _names(pool: Pool, words: Words) -> list[str]:
    return [shortened(each.name, words("unnamed", number=str(each.row)), NAMES - 8) for each in pool.members]


def forest(pool: Pool, words: Words) -> Figure:
    count, scale = len(pool.members), pool.scale
    intervals = [*(each.alone for each in pool.members), pool.estimate, pool.prediction]
    figure, limits = (
        Figure(FULL, round(HEAD + LINE * len(intervals) + AXIS)),
        span(scale, intervals, pool.null),
    )
    plot = figure.panel(NAMES, HEAD, NUMBERS, AXIS - 2, limits, rows(len(intervals)))
    draw_intervals(plot, scale, intervals[:count], pool.null)
    for at, member in enumerate(pool.members):
        radius = 4 * math.sqrt(member.weight / max(0.1, *(each.weight for each in pool.members)))
        if radius > 1.6:
            plot.points(position(scale, [member.alone.centre]), [at], "square", radius=round(radius, 1))
    centre, low, high = position(scale, astuple(pool.estimate))
    plot.polygon([low, centre, high, centre], [count, count - 0.4, count, count + 0.4], INK)
    plot.line(position(scale, astuple(pool.prediction)[1:]), [count + 1] * 2, GREY, weight=2.5)
    plot.row_names([*_names(pool, words), words("mean"), words("prediction")], bold=[count])

    places = words.f.shared_places(intervals)
    texts = [words.f.interval(each.centre, each.low, each.high, places) for each in intervals[:-1]]
    texts.append(words.f.limits(pool.prediction.low, pool.prediction.high, places))
    for at, text in enumerate(texts):
        figure.text(FULL - 36, plot.y(at) + 2.8, plain(text), "end", bold=at == count)
    for at, member in enumerate(pool.members):
        figure.text(FULL, plot.y(at) + 2.8, f"{member.weight:.1%}", "end")
    figure.text(FULL - 36, 8, words("estimate_column"), "end", bold=True)
    figure.text(FULL, 8, words("weight_column"), "end", bold=True)
    plot.x_axis(effect_ticks(scale, limits, 4), words.scale(scale, pool.measure))
    return figure


def funnel(pool: Pool, words: Words) -> Figure:
    estimate, se = np.array(pool.funnel).T
    depth = 1.08 * se.max()
    low, high = pool.reml_mu - pool.critical_z * depth, pool.reml_mu + pool.critical_z * depth
    figure, plot = half_figure(limits := padded([*estimate, low, high]), (depth, 0))
    plot.polygon([low, pool.reml_mu, high], [depth, 0, depth], label=words("by_chance"))
    plot.vline(pool.reml_mu, label=words("mean"))
    plot.points(estimate, se, colour=BLUE, hollow=True, radius=2)
    plot.x_axis(linear(*limits), words(f"pooled_{pool.scale}"))
    plot.y_axis(linear(0, depth), words("standard_error"))
    figure.legend()
    return figure


def shrinkage(view: StudyView, words: Words, part: int = 0) -> Figure | None:
    """A tall one comes in parts, since a figure that does not fit leaves the rest of its page empty."""
    if not view.pooling.pools:
        return None
    pool = view.pooling.pools[0]
    count = len(pool.members)
    size = count if count <= MOST_UNDIVIDED else math.ceil(count / math.ceil(count / MOST_IN_A_PART))
    shown = slice(part * size, (part + 1) * size)
    if not (names := _names(pool, words)[shown]):
        return None
    versions = {
        name: [getattr(each, name) for each in pool.members] for name in ("alone", "corrected", "shrunk")
    }
    limits = span(pool.scale, [each for intervals in versions.values() for each in intervals], pool.null)
    figure, width = Figure(FULL, round(HEAD + LINE * len(names) + AXIS)), (FULL - NAMES) / 3
    for at, (name, intervals) in enumerate(versions.items()):
        left, right = NAMES + at * width, (2 - at) * width + 16
        plot = figure.panel(left, HEAD, right, AXIS - 2, limits, rows(len(names)))
        draw_intervals(plot, pool.scale, intervals[shown], pool.null)
        figure.text((plot.left + plot.right) / 2, 8, words(name), "middle", bold=True)
        plot.x_axis(
            effect_ticks(pool.scale, limits, 3), words.scale(pool.scale, pool.measure) if at == 1 else ""
        )
        if at == 0:
            plot.row_names(names)
    return figure
