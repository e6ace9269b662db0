"""Numbers read back from documents and figures, as a reader with a ruler would."""

import math
import re

import lxml.etree
import numpy as np

from nullbound.documents.inline import to_text

LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
NUMBER = r"(?:10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|−?(?:\d[\d,]*)?\.?\d+(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?%?)"


def number(text):
    """The first in the text. A percentage is given as a share."""
    return numbers(text)[0]


def numbers(text):
    found = (
        re.sub(r"^10(?=[^\d,.% ])", "1e", each) for each in re.findall(NUMBER, text.replace("\u00a0", " "))
    )
    plain = (each.replace(" × 10", "e").replace(",", "").translate(LOWERED) for each in found)
    return [float(each.rstrip("%")) / (100 if "%" in each else 1) for each in plain]


def after(phrase, text):
    """The number that follows the phrase, or None if the phrase is not there."""
    return number(text.partition(phrase)[2]) if phrase in text else None


def before(phrase, text):
    """The count that comes before a pattern, or 0 if there is none."""
    found = re.search(rf"(\d[\d,]*) {phrase}", text)
    return int(number(found[1])) if found else 0


def near(printed, value, within=0.0051):
    return math.isclose(printed, value, rel_tol=within)


def rounded_up(printed, value, within=0.0101):
    return value * (1 - 1e-9) <= printed <= value * (1 + within)


def rounded_down(printed, value, within=0.0101):
    return value * (1 - within) <= printed <= value * (1 + 1e-9)


def table(page, name):
    """The cells of each row by their headings; no rows if there is no such table."""
    rows = [
        [to_text(cell).replace("\u00a0", " ") for cell in row]
        for row in page.xpath(f"//div[@id='table-{name}']//tr")
    ]
    return [dict(zip(rows[0], cells, strict=True)) for cells in rows[1:] if len(cells) > 1]


class Plot:
    """One panel of an SVG figure. Positions are turned into values by the labels of its own ticks."""

    def __init__(self, svg, log_x=False, log_y=False):
        root = lxml.etree.fromstring(svg)
        self.paths = [dict(each.attrib) for each in root.iter("{*}path")]
        self.texts = [
            (_spelled(each), float(each.get("x")), float(each.get("y"))) for each in root.iter("{*}text")
        ]
        self.logs = log_x, log_y

    def _scale(self, axis):
        tick = r"M([\d.]+) ([\d.]+)" + ("v3", "h-3")[axis]
        marks = next(found for each in self.paths if (found := re.findall(tick, each["d"])))
        at = np.array(marks, float)
        labels = [
            min(self.texts, key=lambda text: math.dist(text[1:], mark + ((0, 12), (-5, 3))[axis]))
            for mark in at
        ]
        values = [number(label[0]) for label in labels]
        return np.polyfit(at[:, axis], np.log10(values) if self.logs[axis] else values, 1)

    def x(self, positions):
        """On a log axis, the logs of the values."""
        return np.polyval(self._scale(0), positions)

    def y(self, positions):
        return np.polyval(self._scale(1), positions)

    def strokes(self, **look):
        """The corners of each stroke in the first path with this look, or a circle's centre."""
        look = {name.replace("_", "-"): value for name, value in look.items()}
        path = next((each["d"] for each in self.paths if look.items() <= each.items()), "")
        return [_corners(stroke) for stroke in path.split("M")[1:]]

    def marks(self, **look):
        return np.array([(each.min(axis=0) + each.max(axis=0)) / 2 for each in self.strokes(**look)]).reshape(
            -1, 2
        )

    def row_at(self, y):
        """The texts on the line through this height, from the left."""
        return [
            text for text, _, at in sorted(self.texts, key=lambda each: each[1]) if abs(at - 2.8 - y) < 0.5
        ]


def _corners(stroke):
    values = [float(each) for each in re.findall(r"-?[\d.]+", stroke)]
    return np.array([[values[0] + values[4] / 2, values[1]]] if "c" in stroke else values).reshape(-1, 2)


def _spelled(text):
    """With its powers raised again."""
    raised = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    parts = [text.text or ""]
    for span in text:
        is_raised = float(span.get("dy", 0)) < 0 and span.get("font-size")
        parts += [(span.text or "").translate(raised if is_raised else {}), span.tail or ""]
    return "".join(parts).replace("\u00a0", " ")
