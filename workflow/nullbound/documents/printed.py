"""A finding's own numbers as templates print them: `f` in a template is a Printer."""

import math
from dataclasses import astuple, dataclass

from markupsafe import Markup

from nullbound.designs import DESIGNS
from nullbound.printing.numbers import NONE, SPACE, Numbers
from nullbound.sections.finding import Finding, Interval
from nullbound.stats.arrays import FLOOR

LONGEST_MEASURE = 24
GIVEN_INTERVAL = ("estimate", "ci_low", "ci_high")
DEGREES = ("df", "df1", "df2")  # never have a comma, which separates them


def _unbroken(pattern: str) -> str:
    """So that no line ends inside "F(1, 20) = 4.2" or "SE 0.3"."""
    for spaced in (" = ", "SE {", "}, {df"):
        pattern = pattern.replace(spaced, spaced.replace(" ", SPACE))
    return pattern


@dataclass(frozen=True)
class Printer(Numbers):
    def test(self, finding: Finding) -> Markup:
        """The statistic or estimate, in its author's digits. A bare p-value has none."""
        design, inputs = DESIGNS[finding.test], finding.inputs
        cells = {name: self.authors(finding.printed.get(name), value) for name, value in inputs.items()}
        cells |= {name: cells[name].replace(",", "") for name in DEGREES if name in cells}
        if design.scale == "correlation" and "statistic" in cells:
            cells["statistic"] = self.within_one(cells["statistic"])
        cells["ci_level"] = Markup(self.percent(inputs.get("ci_level", 0.95)))
        if measure := self.measure(finding):
            cells["measure"] = Markup.escape(measure)
        patterns = [design.printing(cells)]
        if finding.effect_as_given and (beside := DESIGNS["estimate"].printing(cells)):
            patterns.insert(0, f"{{measure}} {beside}" if measure else beside)
        return Markup(", ".join(map(_unbroken, filter(None, patterns)))).format_map(cells)

    def measure(self, finding: Finding) -> str | None:
        """The author's name for the effect, if it is short enough to stand in a sentence."""
        return finding.measure if finding.measure and len(finding.measure) <= LONGEST_MEASURE else None

    def measure_name(self, finding: Finding) -> str | None:
        """The same for the middle of a sentence, where it names the scale of the finding's effect."""
        measure = self.measure(finding) if finding.effect_scale == "ratio" else None
        return measure.lower() if measure and measure[1:2].islower() and measure[0].isupper() else measure

    def effect_name(self, finding: Finding) -> str:
        return self.measure_name(finding) or DESIGNS[finding.test].effect_name

    def measure_symbol(self, finding: Finding) -> str | None:
        """As HR, where it stands for the scale of the least effect."""
        measure = self.measure_name(finding) if finding.least_effect_scale == "ratio" else None
        return measure if measure and len(measure) <= 4 else None

    def estimate_name(self, finding: Finding) -> str:
        if finding.effect_as_given:
            return self.measure(finding) or DESIGNS["estimate"].effect_name
        return (finding.effect_scale == "estimate" and self.measure(finding)) or self.effect_name(finding)

    def effect(self, finding: Finding) -> Markup:
        """In the author's digits, if it is the author's own interval."""
        given = [finding.inputs.get(name, math.nan) for name in GIVEN_INTERVAL]
        if finding.effect and all(map(math.isclose, given, astuple(finding.effect))):
            digits = map(self.authors, map(finding.printed.get, GIVEN_INTERVAL), given)
            return Markup(f"{{}} ({{}}{SPACE}to {{}})").format(*digits)
        return self.estimate(finding.effect, None if finding.effect_as_given else finding.effect_scale)

    def shows_null(self, finding: Finding) -> bool:
        return "{null_value}" in DESIGNS[finding.test].printing(finding.inputs)

    def reported_p(self, finding: Finding, alpha: float) -> Markup:
        """With its relation. Where the author gave none, it is the one that was computed."""
        value, relation = finding.p_reported, finding.p_reported_relation
        if value is None or relation is None or (finding.p_as_printed and value <= FLOOR):
            return self.p(finding.p, finding.p_relation, finding.log10_p, alpha, equals=True)
        return self.authors_p(finding.printed.get("p"), value, relation, alpha)

    def hides_p(self, finding: Finding, alpha: float) -> bool:
        """Whether its exact p is known, and yet `reported_p` prints an upper limit."""
        return finding.p_relation == "=" and self.reported_p(finding, alpha).unescape().startswith("<")

    def used_p(self, finding: Finding, equals: bool = False) -> Markup:
        """The p that feeds the bound, which a journal's rounding would hide."""
        typed = finding.p_as_printed
        return self.exact.p(finding.p, finding.p_relation, finding.log10_p, equals=equals, as_typed=typed)

    def p_limit(self, finding: Finding) -> Markup:
        """The x of "p < x"."""
        return Markup(str(self.used_p(finding)).removeprefix(f"&lt;{SPACE}"))

    def check_p(self, finding: Finding) -> Markup:
        return self.check(finding.check_p, finding.gamma, finding.check == "fail")

    def least_effect(self, finding: Finding) -> Markup:
        printed = self.beyond(finding.least_effect or 0.0, finding.least_effect_null)
        return self.on_scale(printed, finding.least_effect_scale)

    def estimate(self, interval: Interval | None, scale: str | None = None, places: int = 0) -> Markup:
        if not interval:
            return Markup(NONE)
        if scale == "ratio" and interval.low < 10:  # or 1.04 could not be told from 1
            places = max(places, 2)
        return self.on_scale(self.interval(interval.centre, interval.low, interval.high, places), scale)

    def on_scale(self, printed: Markup, scale: str | None) -> Markup:
        return self.within_one(printed) if scale in ("correlation", "proportion") else printed
