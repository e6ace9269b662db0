"""The words and numbers of figures, in a style. The words are in templates/figures.yaml."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from nullbound.figures import ticks
from nullbound.figures.lettering import shortened
from nullbound.printing.numbers import RAISED, Numbers
from nullbound.resources import TEMPLATES, load_yaml
from nullbound.sections.finding import Finding


def plain(printed: str) -> str:
    return Markup(re.sub("<sup>(.*?)</sup>", lambda power: power[1].translate(RAISED), printed)).unescape()


@dataclass(frozen=True)
class Words:
    f: Numbers

    def __call__(self, key: str, **fields: str) -> str:
        style = self.f.style
        symbols = {"p": style.p_symbol, "P": style.p_variable, "p_value": style.p_symbol + style.p_suffix}
        return plain(Markup(load_yaml(TEMPLATES / "figures.yaml")[key]).format(**symbols, **fields))

    def name(self, finding: Finding, room: float) -> str:
        return shortened(
            f"{finding.number}. {finding.name}", self("unnamed", number=str(finding.number)), room
        )

    def scale(self, scale: str, measure: str | None = None) -> str:
        """The title of an axis of effects."""
        name = self(f"scale_{scale}")
        if measure and scale in ("ratio", "estimate"):
            name = shortened(measure[0].upper() + measure[1:], name, 200)
        return self("log_scale", name=name) if scale == "ratio" else name

    def p_ticks(self, low: float, most: int = 6) -> ticks.Ticks:
        return self.within_one(ticks.decades(low, 0, most), is_p=True)

    def within_one(self, marks: ticks.Ticks, is_p: bool = False) -> ticks.Ticks:
        """For an axis of probabilities, of which some styles drop the zero before the point."""
        return [(at, str(self.f.within_one(text, is_p))) for at, text in marks]
