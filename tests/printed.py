"""Numbers read back from documents and figures, as a reader with a ruler would."""

import math
import re
from base64 import b64decode
from itertools import combinations

import lxml.etree
import numpy as np

from nullbound.documents.inline import to_text
from nullbound.figures.lettering import width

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


def svg_of(image):
    return b64decode(image.get("src").partition(",")[2])


class Plot:
    """One panel of an SVG figure. Positions are turned into values by the labels of its own ticks."""

    def __init__(self, svg, log_x=False, log_y=False):
        root = lxml.etree.fromstring(svg)
        self.paths = [dict(each.attrib) for each in root.iter("{*}path")]
        self.texts = [
            (_spelled(each), float(each.get("x")), float(each.get("y"))) for each in root.iter("{*}text")
        ]
        self.logs, self.root = (log_x, log_y), root

    def blemishes(self):
        """Texts that leave the figure, or that run into another text or the line of a key."""
        boxes = [_box(each) for each in self.root.iter("{*}text")]
        keys = (each for path in self.paths for each in re.findall(r"^M(\S+) (\S+)L(\S+) \2$", path["d"]))
        ends = ((*sorted((float(start), float(end))), float(y)) for start, y, end in keys)
        boxes += [
            ("a key", left, y - 1, right, y + 1) for left, right, y in ends if abs(right - left - 14) < 0.01
        ]
        _, _, right, bottom = map(float, self.root.get("viewBox").split())
        outside = [box for box in boxes if min(box[1:3]) < -2 or box[3] > right + 2 or box[4] > bottom + 1]
        return outside + [
            (a, b)
            for a, b in combinations(boxes, 2)
            if min(a[3], b[3]) > max(a[1], b[1]) + 1 and min(a[4], b[4]) > max(a[2], b[2])
        ]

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


def _box(text):
    """Its words, and its left, top, right and bottom."""
    words, x, y = _spelled(text), float(text.get("x")), float(text.get("y"))
    length = width(words)
    back = length * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
    if text.get("transform"):
        return words, x - 6, y + back - length, x + 1, y + back
    return words, x - back, y - 6, x - back + length, y + 1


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
