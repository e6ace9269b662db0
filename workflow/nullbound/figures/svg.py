"""A small writer of plots as SVG, in points. Shape and dash carry every distinction, so grey is enough.

The time to typeset a figure follows its number of elements, so each call draws one path.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from nullbound.figures.lettering import SIZE, marked_up, width
from nullbound.figures.ticks import Ticks

INK, BLUE, ORANGE, GREY = "#1a1a1a", "#14508c", "#b85400", "#767676"
PALE, PALE_ORANGE = "#e4ecf5", "#fbe9d9"
SOLID, DASHED, DOTTED = "", "4 2.5", "1 2"
HALF, FULL = 232.0, 480.0  # widths
FONT = "'Nullbound Serif', 'STIX Two Text', 'Times New Roman', 'Nullbound Sans', serif"
SAME_WIDTH = (
    "font-size-adjust: ch-width 0.5"  # a browser that has none of these fonts scales its own to match
)
TICK = 3.0

Values = Iterable[float]
Point = tuple[float, float]

# Corners, for a radius of 1. A circle is two curves, since WeasyPrint draws small arcs as polygons.
SHAPES: dict[str, list[Point]] = {
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    "up": [(0, -1.2), (1.15, 0.9), (-1.15, 0.9)],
    "left": [(-1.3, 0), (0.9, -1.15), (0.9, 1.15)],
    "right": [(1.3, 0), (-0.9, -1.15), (-0.9, 1.15)],
    "tick": [(0, -1.2), (0, 1.2)],
}


def _through(points: Iterable[Point]) -> str:
    """A line that is lifted wherever a point is missing."""
    steps, drawing = [], False
    for x, y in points:
        if known := math.isfinite(x + y):
            steps.append(f"{'L' if drawing else 'M'}{x:.1f} {y:.1f}")
        drawing = known
    return "".join(steps)


def _marker(shape: str, x: float, y: float, radius: float) -> str:
    if shape == "circle":
        across, out = f"{2 * radius:g}", f"{4 / 3 * radius:.2f}"
        return f"M{x - radius:.1f} {y:.1f}c0 -{out} {across} -{out} {across} 0s-{across} {out} -{across} 0z"
    return _through((x + radius * dx, y + radius * dy) for dx, dy in SHAPES[shape]) + "z"


def _box(left: float, top: float, right: float, bottom: float) -> str:
    return _through([(left, top), (right, top), (right, bottom), (left, bottom)]) + "z"


@dataclass(frozen=True)
class Pen:
    stroke: str = "none"
    fill: str = "none"
    weight: float = 1.0
    dash: str = SOLID


@dataclass(frozen=True)
class Key:
    """A line of the legend."""

    label: str
    pen: Pen
    shape: str  # "line", "area", or a marker's

    @property
    def indent(self) -> float:
        return 17 if self.shape == "line" else 11


@dataclass
class Figure:
    width: float
    height: float
    elements: list[str] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)

    def panel(self, left: float, top: float, right: float, bottom: float, x: Point, y: Point) -> "Panel":
        """A plot inside these margins. `x` runs from left to right, and `y` from bottom to top."""
        return Panel(self, left, top, self.width - right, self.height - bottom, x, y)

    def path(self, steps: str, pen: Pen) -> None:
        stroke = f' stroke="{pen.stroke}" stroke-width="{pen.weight:g}"' if pen.stroke != "none" else ""
        dash = f' stroke-dasharray="{pen.dash}"' if pen.dash else ""
        if steps:
            self.elements.append(f'<path d="{steps}" fill="{pen.fill}"{stroke}{dash}/>')

    def box(self, left: float, top: float, right: float, bottom: float, fill: str) -> None:
        self.path(_box(left, top, right, bottom), Pen(fill=fill))

    def line(self, points: Iterable[Point], colour: str) -> None:
        self.path(_through(points), Pen(colour))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        anchor: str = "start",
        size: float = SIZE,
        colour: str = INK,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """`y` is the baseline, and `anchor` is start, middle or end. Upright text reads from the bottom."""
        attributes = {
            "text-anchor": anchor != "start" and anchor,
            "font-size": size != SIZE and size,
            "fill": colour != INK and colour,
            "font-weight": bold and "bold",
            "transform": upright and f"rotate(-90 {x:.1f} {y:.1f})",
        }
        more = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
        self.elements.append(f'<text x="{x:.1f}" y="{y:.1f}"{more}>{marked_up(words, size)}</text>')

    def legend(self, left: float = 4, top: float = 2, one_a_row: bool = False) -> None:
        """All that was drawn with a label, in as many rows (11 points each) as the width needs."""
        x, y = left, top + 5
        for key in dict.fromkeys(self.keys):
            if x > left and (one_a_row or x + key.indent + width(key.label) > self.width):
                x, y = left, y + 11
            self.key(x, y, key)
            x += key.indent + width(key.label) + 9

    def key(self, x: float, y: float, key: Key) -> None:
        if key.shape == "line":
            self.path(_through([(x, y), (x + 14, y)]), key.pen)
        elif key.shape == "area":
            self.path(_box(x, y - 3.5, x + 8, y + 3.5), key.pen)
        else:
            self.path(_marker(key.shape, x + 4, y, 2.5), key.pen)
        self.text(x + key.indent, y + 2.8, key.label)

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width:g}pt" height="{self.height:g}pt" '
            f'viewBox="0 0 {self.width:g} {self.height:g}" font-family="{FONT}" font-size="{SIZE}" '
            f'fill="{INK}" stroke-linejoin="round" style="{SAME_WIDTH}">{"".join(self.elements)}</svg>'
        )


@dataclass(frozen=True)
class Panel:
    """Draws in the data's units. What lies beyond the limits is drawn at the edge."""

    figure: Figure
    left: float
    top: float
    right: float
    bottom: float
    x_limits: Point
    y_limits: Point

    def x(self, value: float) -> float:
        return self.left + (self.right - self.left) * _share(value, self.x_limits)

    def y(self, value: float) -> float:
        return self.bottom + (self.top - self.bottom) * _share(value, self.y_limits)

    def _placed(self, xs: Values, ys: Values) -> list[Point]:
        return [(self.x(x), self.y(y)) for x, y in zip(xs, ys, strict=True)]

    def _draw(self, steps: str, pen: Pen, label: str, shape: str) -> None:
        self.figure.path(steps, pen)
        if steps and label:
            self.figure.keys.append(Key(label, pen, shape))

    def line(
        self,
        xs: Values,
        ys: Values,
        colour: str = INK,
        dash: str = SOLID,
        weight: float = 1.1,
        label: str = "",
    ) -> None:
        self._draw(_through(self._placed(xs, ys)), Pen(colour, "none", weight, dash), label, "line")

    def segments(
        self,
        ends: Iterable[tuple[float, float, float, float]],
        colour: str = INK,
        dash: str = SOLID,
        weight: float = 1.0,
        label: str = "",
    ) -> None:
        """Each runs from (x0, y0) to (x1, y1)."""
        steps = "".join(_through(self._placed((x0, x1), (y0, y1))) for x0, y0, x1, y1 in ends)
        self._draw(steps, Pen(colour, "none", weight, dash), label, "line")

    def hline(self, y: float, colour: str = INK, dash: str = DASHED, label: str = "") -> None:
        self.line(self.x_limits, (y, y), colour, dash, 0.7, label)

    def vline(self, x: float, colour: str = INK, dash: str = DASHED, label: str = "") -> None:
        self.line((x, x), self.y_limits, colour, dash, 0.7, label)

    def points(
        self,
        xs: Values,
        ys: Values,
        shape: str = "circle",
        colour: str = BLUE,
        hollow: bool = False,
        radius: float = 2.5,
        label: str = "",
    ) -> None:
        known = dict.fromkeys((x, y) for x, y in self._placed(xs, ys) if math.isfinite(x + y))
        steps = "".join(_marker(shape, x, y, radius) for x, y in known)
        self._draw(steps, Pen(colour, "white" if hollow else colour, 0.8), label, shape)

    def polygon(self, xs: Values, ys: Values, fill: str = PALE, label: str = "") -> None:
        self._draw(_through(self._placed(xs, ys)) + "z", Pen(fill=fill), label, "area")

    def area(self, xs: Values, lows: Values, highs: Values, fill: str = PALE, label: str = "") -> None:
        xs = list(xs)
        self.polygon([*xs, *xs[::-1]], [*lows, *list(highs)[::-1]], fill, label)

    def bands(self, spans: Iterable[Point], fill: str = PALE, label: str = "") -> None:
        """From top to bottom, over each span of x."""
        steps = "".join(_box(self.x(start), self.top, self.x(end), self.bottom) for start, end in spans)
        self._draw(steps, Pen(fill=fill), label, "area")

    def bars(self, edges: Values, heights: Values, fill: str = "#8fb0d3", label: str = "") -> None:
        xs = [self.x(edge) for edge in edges]
        bars = zip(xs[:-1], xs[1:], heights, strict=True)
        steps = "".join(_box(start, self.y(high), end, self.y(0)) for start, end, high in bars if high)
        self._draw(steps, Pen("white", fill, 0.4), label, "area")

    def x_axis(self, ticks: Ticks, title: str = "") -> None:
        """Takes 28 points under the panel."""
        marks = "".join(f"M{self.x(at):.1f} {self.bottom:.1f}v{TICK:g}" for at, _ in ticks)
        self.figure.path(f"M{self.left:.1f} {self.bottom:.1f}H{self.right:.1f}{marks}", Pen(INK, weight=0.6))
        for at, label in ticks:
            self.figure.text(self.x(at), self.bottom + 12, label, "middle")
        if title:
            self.figure.text((self.left + self.right) / 2, self.bottom + 24.5, title, "middle")

    def y_axis(self, ticks: Ticks, title: str = "") -> None:
        """Takes 42 points to the left of the panel."""
        marks = "".join(f"M{self.left:.1f} {self.y(at):.1f}h{-TICK:g}" for at, _ in ticks)
        self.figure.path(f"M{self.left:.1f} {self.top:.1f}V{self.bottom:.1f}{marks}", Pen(INK, weight=0.6))
        for at, label in ticks:
            self.figure.text(self.left - TICK - 2, self.y(at) + 2.8, label, "end")
        if title:
            self.figure.text(
                max(self.left - 37, 7), (self.top + self.bottom) / 2, title, "middle", upright=True
            )

    def row_names(self, names: Sequence[str], bold: Iterable[int] = ()) -> None:
        """At y = 0, 1, 2 …; `rows` gives limits that put the first on top."""
        for at, name in enumerate(names):
            self.figure.text(self.left - 6, self.y(at) + 2.8, name, "end", bold=at in bold)


def rows(count: int) -> Point:
    return count - 0.4, -0.6


def _share(value: float, limits: Point) -> float:
    share = (value - limits[0]) / (limits[1] - limits[0])
    return share if math.isnan(share) else min(max(share, 0.0), 1.0)
