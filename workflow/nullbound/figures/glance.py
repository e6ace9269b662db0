"""The study at a glance: each finding's p, over the settings that would call its H0 improbable."""

import math
from collections import Counter
from itertools import accumulate

from nullbound.figures.lettering import in_two_lines, shortened, width
from nullbound.figures.svg import BLUE, DOTTED, FULL, GREY, INK, ORANGE, Figure, Key, Panel, Pen
from nullbound.figures.words import Words
from nullbound.printing.numbers import SMALLEST_PERCENT
from nullbound.results.record import AGAINST_A_MARGIN
from nullbound.sections.finding import Finding
from nullbound.sections.standing import Standing
from nullbound.sections.study import StudyView
from nullbound.sections.summary import Band, Glance

LINE, SECOND_LINE, HEAD, AXIS = 11.5, 9.0, 23.0, 31.0  # heights
NAMES, FEWEST_NAMES, NUMBER, FEWEST_BOUNDS, MARKS = 280.0, 150.0, 9.0, 60.0, 275.0  # widths
BOLD = 1.08  # times as wide
SHADES = ("#9fbcdc", "#bdd1e7", "#d6e2f0", "#e9f0f7", "#f4f7fb")
COLOURS = {Standing.MEETS: BLUE, Standing.HELD_BACK: ORANGE, Standing.VAGUE: GREY}
SHAPES = {"=": "circle", "<": "left", ">": "right"}


def glance(view: StudyView, words: Words) -> Figure | None:
    seen = view.summary.glance
    if not seen:
        return None
    findings, start = seen.drawn, seen.start
    names = _names(seen, words)
    tops = [0.0, *accumulate(LINE + SECOND_LINE * (len(name) - 1) for name in names)]
    rows = [top + LINE / 2 + 1 for top in tops[:-1]]
    below = AXIS + 11 * max(len(seen.bands) + 1, len(set(map(_kind, findings)))) + 3
    figure = Figure(FULL, HEAD + tops[-1] + 2 + below)

    left = min(max(BOLD * max(width(line) for name in names for line in name) + 20, FEWEST_NAMES), NAMES)
    numbers = [_number(each, seen.any_bound, words) for each in findings]
    right = max(FEWEST_BOUNDS, max(map(width, numbers)) + 8)
    plot = figure.panel(left, HEAD, right, below, (start, 0), (tops[-1] + 2, 0))
    _bands(plot, seen.bands, words)

    plot.segments(((start, y, 0, y) for y in rows), "#9aa5b1", DOTTED, 0.4)
    for at, (name, y) in enumerate(zip(names, rows, strict=True)):
        bold = at < len(seen.means) or (at < len(findings) and findings[at].primary)
        for more, line in enumerate(name):
            figure.text(NUMBER * more, plot.y(y) + 2.8 + SECOND_LINE * more, line, bold=bold)
    _marks(plot, findings, rows, words)
    plot.points(seen.everything, [rows[-1]] * len(seen.everything), "tick", GREY)
    for at, line in enumerate(reversed(words("bounds" if seen.any_bound else "p_axis").splitlines())):
        figure.text(FULL - 1, plot.top - 4 - 10 * at, line, "end", bold=True)
    for each, number, y in zip(findings, numbers, rows, strict=False):
        colour = GREY if seen.any_bound and not each.informative else INK
        figure.text(FULL - 1, plot.y(y) + 2.8, number, "end", colour=colour)
    ticks = words.p_ticks(start, 7 if left < 230 else 4)
    if seen.off_the_scale:
        ticks = [(at, f"≤\u00a0{text}" if at == start else text) for at, text in ticks]
    plot.x_axis(ticks, words("p_stronger"))
    figure.legend(left=MARKS, top=plot.bottom + AXIS, one_a_row=True)
    return figure


def _edge(band: Band) -> float:
    return math.log10(band.largest_p)


def _names(seen: Glance, words: Words) -> list[list[str]]:
    """The lines of each row's name. Findings of one name are told apart by their places."""
    room = NAMES - 8
    families = [mean.pool.family for mean in seen.means]
    names = [
        [shortened(words("mean_of", family=family) if family else words("mean"), words("mean"), room / BOLD)]
        for family in families
    ]
    alike = Counter(each.name for each in seen.findings)
    same_place = Counter((each.name, each.place) for each in seen.findings)
    spare = seen.spare_lines
    for each in seen.findings:
        text, instead = f"{each.number}. {each.name}", words("unnamed", number=str(each.number))
        if (
            each.hypothesis in AGAINST_A_MARGIN
            and (tag := words(each.hypothesis.value)) not in each.name.lower()
        ):
            text += f" ({tag})"
        if alike[each.name] > same_place[each.name, each.place]:
            text += f" ({shortened(each.place, '', room / 2.5)})"
        own_room = room / BOLD if each.primary else room
        if spare > 0 and width(text) > own_room:
            names.append(in_two_lines(text, instead, own_room - NUMBER))
            spare -= 1
        else:
            names.append([shortened(text, instead, own_room)])
    return names + ([[words("everything", count=words.f.count(seen.total))]] if seen.everything else [])


def _bands(plot: Panel, bands: list[Band], words: Words) -> None:
    """A shade behind the findings for each setting, and their key under the axis."""
    figure, f = plot.figure, words.f
    for at, band in reversed(list(enumerate(bands))):
        figure.box(plot.left, plot.top, plot.x(_edge(band)), plot.bottom, SHADES[at])
    if bands:
        figure.text(0, plot.bottom + AXIS + 7.8, words("settings"))
    for at, band in enumerate(bands):
        cut = words("cut", cut=f.exact.p_at_most(band.largest_p))
        name = words(band.kind, prior=f.setting(band.prior_null), gamma=f.setting(band.gamma))
        y = plot.bottom + AXIS + 16 + 11 * at
        figure.key(1, y, Key(f"{cut}: {name}", Pen(BLUE if band.own else "none", SHADES[at]), "area"))
        if band.own:
            right = plot.x(_edge(band))
            figure.line([(plot.left, plot.top), (right, plot.top), (right, plot.bottom)], BLUE)
            figure.text(right, plot.top - 4, words("standard"), "end", colour=BLUE)


def _kind(finding: Finding) -> tuple[Standing, str]:
    """What its mark looks like."""
    own_mark = finding.standing in (Standing.MEETS, Standing.HELD_BACK) or finding.only_a_limit
    return finding.standing if own_mark else Standing.SHORT, finding.p_relation


def _marks(plot: Panel, findings: list[Finding], rows: list[float], words: Words) -> None:
    for standing, relation in sorted(set(map(_kind, findings))):
        alike = [(each, rows[at]) for at, each in enumerate(findings) if _kind(each) == (standing, relation)]
        label = words(standing.value)
        if relation != "=":
            printed = all(each.p_reported_relation == relation for each, _ in alike)
            label += words("printed_as" if printed else "known_as", relation=relation)
        colour = COLOURS.get(standing, INK)
        xs, ys = [each.log10_p for each, _ in alike], [y for _, y in alike]
        radius = 1.9 if standing == Standing.VAGUE else 2.7
        plot.points(xs, ys, SHAPES[relation], colour, standing != Standing.MEETS, radius, label)


def _number(finding: Finding, among_bounds: bool, words: Words) -> str:
    """Its bound, as a percentage so that it is not taken for a p-value; or else its p."""
    if finding.informative:
        number = finding.p_bh if finding.contradicted else finding.bound_posterior
        share = words.f.percent_at_most(max(number or 0, SMALLEST_PERCENT))
        return words("below", share=share) + "*" * finding.contradicted
    p = words.f.exact.p(
        finding.p, finding.p_relation, finding.log10_p, equals=True, as_typed=finding.p_as_printed
    )
    return words("no_bound" if among_bounds else "p_used", value=p)
