"""Numbers as they are printed. An upper bound is rounded up and a lower bound down; none is 0, nan or inf."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Protocol, Self

from markupsafe import Markup

from nullbound.notation import parse_rope
from nullbound.printing.style import Style
from nullbound.stats.arrays import FLOOR

RAISED = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
NONE = "—"
SPACE = "\u00a0"
ROUNDING = {"up": ROUND_CEILING, "down": ROUND_FLOOR, "near": ROUND_HALF_UP}
SMALLEST_PERCENT = 1e-4  # a smaller probability is hard to read as a percentage
ROOTS = {"0.7071068": "√2/2", "0.3535534": "√2/4"}  # the default widths of priors, as `model` holds them
MOST_TYPED_DIGITS = 6  # more come from a program, not from an author
MOST_SHARED_PLACES = 3
PLAIN_DECIMAL = re.compile(r"([-+]?)(\d*)(\.\d+)?")
SPANNED = Markup(f"{{}}{SPACE}to {{}}")


class Ends(Protocol):
    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...


def _rounded(value: float | Decimal, digits: int, way: str = "near") -> Decimal:
    """Twelve digits first, so that the binary form of 0.2 is not rounded up to 0.201."""
    exact = Decimal(f"{value:.12g}") if isinstance(value, float | int) else value
    return Context(digits, ROUNDING[way], MIN_EMIN, MAX_EMAX).plus(exact)


def _from_log10(log10: float) -> Decimal:
    power = math.floor(log10)
    return Decimal(f"{10 ** (log10 - power):.10f}e{power}")


def _to_places(p: Decimal, places: int, alpha: float) -> Decimal:
    """With more places where rounding would move it onto or across the significance level."""
    level = Decimal(f"{alpha:.12g}")
    rounded = (p.quantize(Decimal(10) ** -each, ROUND_HALF_UP) for each in range(places, places + 8))
    return next((each for each in rounded if each.compare(level) == p.compare(level)), p)


def _places(low: float, high: float) -> int:
    """The decimal places that show two digits of an interval's width."""
    width = min(high - low, 20 * low) if 0 < low < high else high - low
    return max(0, 1 - math.floor(math.log10(width / 2))) if 0 < width < math.inf else 3


def _spelled(number: Decimal, plain: range = range(-3, 6)) -> str:
    power = number.adjusted()
    if number == 0:
        return "0"
    if power in plain:
        return f"{number:,f}".replace("-", "−")
    digits = "".join(map(str, number.as_tuple().digits))
    mantissa = ("−" if number < 0 else "") + f"{digits[0]}.{digits[1:]}".rstrip(".")
    return f"{mantissa}{SPACE}×{SPACE}10<sup>{str(power).replace('-', '−')}</sup>"


@dataclass(frozen=True)
class Numbers:
    style: Style

    @property
    def exact(self) -> Self:
        """For p-values that are being compared, which a journal's rounding would hide."""
        return replace(
            self, style=replace(self.style, p_decimals=None, p_decimals_from_01=None, smallest_p=None)
        )

    def related(self, printed: Markup) -> Markup:
        """With an equals sign, unless it already starts with < or >."""
        return printed if printed.startswith("&") else Markup(f"={SPACE}") + printed

    def _share(self, number: Decimal, is_p: bool = False) -> str:
        plain = range(-4 if is_p else -3, 6)  # so that a p-value near the usual cut-offs is easy to compare
        return self.within_one("1" if number == 1 else _spelled(number, plain), is_p)

    def within_one(self, printed: str, is_p: bool = False) -> Markup:
        """Numbers that cannot exceed 1, of which some styles drop the zero before the point."""
        elsewhere = self.style.leading_zero_elsewhere
        keep = self.style.leading_zero if is_p or elsewhere is None else elsewhere
        return Markup(printed if keep else re.sub(r"(?<![\d,])0\.", ".", printed))

    def probability(self, value: float | None, way: str = "near", floor: float = FLOOR) -> Markup:
        if value is None:
            return Markup(NONE)
        if value <= floor * (1 + 1e-9):
            return Markup(f"&lt;{SPACE}{self.setting(floor)}")
        number = _rounded(value, 3, way)
        if number == 1 and way == "near":
            return Markup(f"&gt;{SPACE}{self._share(Decimal('0.999'))}")
        return Markup(self._share(number))

    def upper(self, value: float | None) -> Markup:
        return Markup(NONE) if value is None else self._limit(value, "up")

    def lower(self, value: float | None) -> Markup:
        return self.probability(value) if value is None or value <= FLOOR else self._limit(value, "down")

    def _limit(self, value: float, way: str) -> Markup:
        """Of a probability, or of a ratio that may be above 1."""
        number = _rounded(value, 3, way)
        return Markup(self._share(number) if number <= 1 else _spelled(number))

    def between(self, low: float, high: float) -> Markup:
        if high <= FLOOR:
            return self.probability(high)
        return self.within_one(f"{self.lower(low)} to {self.upper(high)}", is_p=True)

    def check(self, value: float | None, gamma: float, fails: bool) -> Markup:
        """F(p), never rounded onto the wrong side of γ."""
        if value is None or value == 1:
            return Markup(NONE if value is None else "1")
        if (float(_rounded(value, 3)) <= gamma) == fails:
            return self.probability(value)
        return self.probability(value, "down" if fails else "up")

    def p(
        self,
        value: float,
        relation: str = "=",
        log10: float | None = None,
        alpha: float = 0.05,
        equals: bool = False,
        as_typed: bool = False,
    ) -> Markup:
        """A p-value in the journal's style; with `equals`, always with its relation."""
        number = _from_log10(log10) if log10 is not None and value <= FLOOR else Decimal(f"{value:.12g}")
        style = self.style
        if style.smallest_p and value < style.smallest_p and relation != ">":
            relation, number = "<", Decimal(str(style.smallest_p))
        elif relation != "=" or as_typed:
            number = _rounded(number, 3, {"<": "up", ">": "down", "=": "near"}[relation]).normalize(
                Context(3, Emin=MIN_EMIN)
            )
        elif value < 1 or style.p_decimals:
            places = style.p_decimals_from_01 if value >= 0.01 else style.p_decimals
            if places and value >= 10.0**-places:
                number = _to_places(number, places, alpha)
            else:
                number = _rounded(number, 3)
            if number == 1:
                relation, number = ">", 1 - Decimal(10) ** -(places or 3)
        sign = "" if relation == "=" and not equals else f"{Markup.escape(relation)}{SPACE}"
        return Markup(sign) + self._share(number, is_p=True)

    def p_at_most(self, value: float) -> Markup:
        """A cut-off, rounded down so that every p under it is on the right side."""
        return Markup(self._share(_rounded(value, 3, "down").normalize(), is_p=True))

    def level(self, alpha: float) -> Markup:
        """A significance level, which styles print like a p-value."""
        return self.within_one(self.setting(alpha), is_p=True)

    def authors(self, digits: str | None, value: float) -> Markup:
        """An input with the digits that its author printed, if they are known and a reader can use them."""
        typed = PLAIN_DECIMAL.fullmatch(digits or "")
        if not typed or not typed[3] or len(typed[0].lstrip("+-0.").replace(".", "")) > MOST_TYPED_DIGITS:
            return self.typed(value)
        return Markup(f"{'−' * (value < 0)}{int(typed[2] or 0):,}{typed[3]}")

    def authors_p(self, digits: str | None, value: float, relation: str, alpha: float) -> Markup:
        """A reported p-value, with its relation, in its author's digits as far as the style allows them."""
        typed = PLAIN_DECIMAL.fullmatch((digits or "").lstrip("<=>≤≥ "))
        places = len(typed[3]) - 1 if typed and typed[3] and float(typed[0]) == value else 0
        short = len(f"{value:.{places}f}".lstrip("0.")) <= 4 and places <= (self.style.p_decimals or 7)
        if places and short and (self.style.smallest_p or 0) <= value < 1:
            return Markup(f"{Markup.escape(relation)}{SPACE}") + self.within_one(
                f"{value:.{places}f}", is_p=True
            )
        return self.p(value, relation, alpha=alpha, equals=True)

    def chance(self, value: float) -> str:
        """As a percentage, rounded up to two digits."""
        percent = _rounded(100 * value, 2, "up")
        return "100%" if percent >= 100 else f"{percent:f}%" if percent >= Decimal("0.01") else "0.01%"

    def beyond(self, value: float, null: float) -> Markup:
        """An effect, rounded away from H0 at the second digit of its distance from it."""
        distance = min(abs(value - null), abs(value) or math.inf)
        if not 1e-6 < distance < 1e6:
            return self.number(value)
        step = Decimal(10) ** (math.floor(math.log10(distance)) - 1)
        rounded = Decimal(f"{value:.12g}").quantize(step, ROUND_CEILING if value > null else ROUND_FLOOR)
        return Markup(f"{rounded:z,f}".replace("-", "−"))

    def setting(self, value: float) -> Markup:
        """As it was probably typed: 0.005, or 10/11."""
        fraction = Fraction(value).limit_denominator(200)
        if len(f"{value:.12g}") > 9 and value > 0.001 and math.isclose(fraction, value, rel_tol=1e-11):
            return Markup(str(fraction))
        number = _rounded(value, 12 if value > 0.99 else 6).normalize(Context(Emin=MIN_EMIN))
        printed = str(self._share(number))
        return Markup(printed.removeprefix(f"1{SPACE}×{SPACE}"))

    def model(self, model: str) -> str:
        """As Cauchy(0, √2/2)."""
        family, bracket, parameters = model.partition("(")
        for digits, root in ROOTS.items():
            parameters = parameters.replace(digits, root)
        name = family.upper() if family == "jzs" else family.capitalize()
        return name + bracket + parameters.replace("-", "−").replace(" ", SPACE)

    def number(self, value: float | None, digits: int = 3) -> Markup:
        if value is None or not math.isfinite(value):
            return Markup(NONE)
        whole = len(f"{abs(value):.0f}") if abs(value) < 1e6 else 0
        return Markup(_spelled(_rounded(value, max(digits, whole))))

    def typed(self, value: float) -> Markup:
        """An input, without padding and with no more digits than a reader can use."""
        if value == int(value) and abs(value) < 1e15:
            return Markup(self.count(value).replace("-", "−"))
        return Markup(_spelled(_rounded(value, max(4, len(f"{abs(value):.0f}"))).normalize(), range(-4, 15)))

    def interval(
        self, centre: float | None, low: float | None, high: float | None, places: int = 0
    ) -> Markup:
        """With at least so many decimal places."""
        if centre is None or low is None or high is None:
            return self.number(centre)
        return Markup("{} ({})").format(
            self._alike(low, high, centre, places), self.limits(low, high, places)
        )

    def limits(self, low: float, high: float, places: int = 0) -> Markup:
        return SPANNED.format(*(self._alike(low, high, end, places) for end in (low, high)))

    def shared_places(self, intervals: Iterable[Ends]) -> int:
        """For a column of intervals: those of the narrowest, unless it needs very many."""
        return min(max(_places(each.low, each.high) for each in intervals), MOST_SHARED_PLACES)

    def _alike(self, low: float, high: float, value: float, places: int) -> Markup:
        places = max(places, _places(low, high))
        if not 1e-4 <= max(abs(low), abs(high)) < 1e7 or places > 9:
            return self.number(value)
        return Markup(f"{value:z,.{places}f}".replace("-", "−"))

    def region(self, rope: str) -> list[Markup | None]:
        """Its two ends. One that is open is None."""
        return [None if math.isinf(end) else self.typed(end) for end in parse_rope(rope)]

    def factor(self, log10: float | None) -> Markup:
        return Markup(NONE if log10 is None else _spelled(_rounded(_from_log10(log10), 3)))

    def percent(self, share: float) -> str:
        return f"{100 * share:.6g}%"

    def percent_at_most(self, share: float) -> str:
        """With the digits of `upper`."""
        return f"{_rounded(100 * share, 3, 'up').normalize():f}%"

    def quotable(self, bound: float) -> str:
        """As a percentage, unless it is too small for that."""
        return self.percent_at_most(bound) if bound >= SMALLEST_PERCENT else self.upper(bound)

    def percentage(self, share: float, way: str = "near") -> Markup:
        """To two digits. Only all is 100%, unless it is an upper limit."""
        number = _rounded(100 * share, 2, way)
        if number == 100 and share < 1 and way == "near":
            return Markup(f"&gt;{SPACE}99%")
        return Markup(f"{number.normalize():f}%")

    def count(self, value: float) -> str:
        return f"{int(value):,}"
