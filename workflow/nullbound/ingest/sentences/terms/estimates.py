"""`HR 0.78`, `b = 0.30`, `mean difference −2.3`, and their intervals."""

import math
import re
from decimal import Decimal

from nullbound.ingest.sentences import names
from nullbound.ingest.sentences.numbers import Number, is_whole, read_number
from nullbound.ingest.sentences.terms.term import Term, skip
from nullbound.results.reasons.sentences import Unread

_ABOUT = r"(?:for|of|in|with|among|between|per|at|associated|comparing|from)\s[^=<>()\[\];:,.]{1,100}?"
HEAD = rf"""(?:(?P<ratio>{names.RATIO})|(?P<difference>{names.DIFFERENCE})
    |(?P<coefficient>{names.COEFFICIENT}))
    (?:(?!\w)|(?<=R)(?=[0-9]+\.[0-9]))(?:\s?[(\[][a-zA-Z]{{2,5}}[)\]])?(?:\s?[(\[,]\s?(?P<announced>{names.INTERVAL})[)\]]?)?
    (?:\s*+(?P<link>[=:,]|(?:of|was|were|is)\s)?|\s(?P<about>{_ABOUT})(?P<about_link>[,:=]|\swas|\swere))
    \s*+(?=(?:[-+]\s?)?[.·]?[0-9])"""
_TO_LIMITS = r"(?![A-Za-z])(?:\s?(?:[,:=]|of|was|from)){0,2}\s*+(?=[-+(\[.0-9\ufffd]|[lIOoSB][.0-9])"
INTERVAL = rf"(?P<interval_name>{names.INTERVAL}){_TO_LIMITS}"

_INTERVAL = re.compile(INTERVAL, re.X)
_OPENED = re.compile(r"(?:[(\[;])(?!.*\bno\b)[^()\[\];]*$")
_OPEN = re.compile(r"\s*+[(\[]?\s*+")
_UNLABELLED = re.compile(r"\s*+[(\[,;]\s*+")
_BETWEEN = re.compile(r"\s?[%°]?(?:\s*+(?:to|and|bis|[aà](?=\s)|[,;:~])\s*+|\s?-\s*+|\s?[^\W\d]{1,5}\sto\s)")
_CLOSE = re.compile(r"\s?[%°]?\s?[)\]]")
_GARBLED_LIMITS = re.compile(
    r"(?![(\[]?9[059]\s?%)[(\[]?\S{0,4}[0-9](?:(?:\sto)?[-\s.,:\ufffdlIOSB]{0,3}[0-9]){1,12}"
)
_UNNAMED_SPREAD = re.compile(r"\s?(?:\([0-9]*\.[0-9]+\)|±\s?[0-9]*\.[0-9]+)(?=[,;]\s[pP])")
_NULL_IS_ZERO = re.compile(r"\b(?i:log|ln|excess)[-\s(]{0,2}$")  # before the name of a ratio
_LEVEL = re.compile(r"[0-9]+(?:[.·][0-9]+)?")


def read(text: str, head: re.Match[str]) -> list[Term]:
    name, start = head["ratio"] or head["difference"] or head["coefficient"], head.start()
    number = read_number(text, head.end())
    if number is None or not _is_value(text, head, name):
        return []
    is_ratio = head["ratio"] and not _NULL_IS_ZERO.search(text, max(0, start - 9), start)
    term = Term("ratio" if is_ratio else "estimate", name, start, number.end, [("", number)])
    percentage = head["ratio"] and text.startswith("%", number.end)
    if is_vital_sign(term) or percentage or not is_whole(text, number):
        term.kind = "other"
        return [term]
    opening = _UNLABELLED.match(text, number.end)
    interval = opening and _interval(text, opening.start(), opening.end(), head["announced"] or "")
    if interval and (head["announced"] or is_centred(term, interval)):
        return [term, interval]
    term.end = skip(_UNNAMED_SPREAD, text, term.end)
    return [term]


def read_interval(text: str, head: re.Match[str]) -> list[Term]:
    if interval := _interval(text, *head.span(), head["interval_name"]):
        return [interval]
    if garbled := _GARBLED_LIMITS.match(text, head.end()):
        return [Term("other", "CI", head.start(), garbled.end(), fault=Unread.NUMBER_GARBLED)]
    return [Term("stop", "", *head.span())]


def is_centred(estimate: Term, interval: Term, within: float = 0.26) -> bool:
    """Whether the estimate is near the middle of the interval, as it is when they belong together."""
    numbers = [float(estimate.value.text), *(float(limit.text) for _, limit in interval.values)]
    if estimate.kind == "ratio":
        if min(numbers) <= 0:
            return False
        numbers = [math.log(number) for number in numbers]
    middle, low, high = numbers
    return low < high and abs(middle - (low + high) / 2) <= within * (high - low)


def is_vital_sign(term: Term) -> bool:
    """HR, RR and PR also stand for heart rate, respiratory rate and an interval of the electrocardiogram."""
    value = term.value.text
    return term.name in ("HR", "RR", "PR") and float(value) >= 10 and "." not in value[-3:-2]


def _is_value(text: str, head: re.Match[str], name: str) -> bool:
    """Whether the number that follows the name is its value."""
    if head["coefficient"] and len(name) == 1 and head["link"] != "=" and not head["announced"]:
        return False
    start = head.start()
    loose = head["about_link"] in (",", ":") and not _OPENED.search(text, max(0, start - 40), start)
    if not head["ratio"] and (loose or (head["coefficient"] and head["about"])):
        return False
    return not _INTERVAL.match(text, head.end())  # it is the level of an interval


def _limits(text: str, at: int) -> tuple[Number, Number] | None:
    low = read_number(text, skip(_OPEN, text, at))
    between = low and _BETWEEN.match(text, low.end)
    high = between and read_number(text, between.end())
    if not (low and between and high) or not is_whole(text, high):
        return None
    if low.text[0] == "-" and between[0] == " -":
        return None  # "-0.9 -0.2": a dash or a minus sign
    return low, high


def _interval(text: str, start: int, at: int, name: str) -> Term | None:
    limits = _limits(text, at)
    if limits is None:
        return None
    end = limits[1].end
    if any(bracket in text[start:end] for bracket in "(["):
        end = skip(_CLOSE, text, end)
    percent = _LEVEL.search(name)
    level = str(Decimal(percent[0].replace("·", ".")) / 100) if percent else ""
    return Term("interval", name, start, end, [("", limit) for limit in limits], level=level)
