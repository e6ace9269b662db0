"""`t(28) = 2.2`, `F2,57 = 4.1`, `χ²(1, N = 40) = 5.3`, `z = 3.3`, `r = .41`."""

import re

from nullbound.ingest.sentences import names
from nullbound.ingest.sentences.numbers import NUMBER
from nullbound.ingest.sentences.terms.term import BRACKETED, SIGN, Term, read_values
from nullbound.results.reasons.sentences import Unread

_NAME = rf"""(?P<chi2>{names.CHI2}|{names.Q})|(?P<f>{names.F})|(?P<t>{names.T})
    |(?P<z>{names.Z})|(?P<r>{names.R})|(?P<rank>{names.OTHER_CORRELATION})
    |(?P<maybe>[fTH]|G\^?[2²]?|Wald|LRT|[vcw]?\s?[2²](?=\s?\())"""
_SUBSCRIPT = r"[0-9][0-9.·]{0,9}+(?:\s?,\s?[0-9][0-9.·,]{0,11}+)?"
# Digits among the letters and marks that text recognition takes them for: "F(l, 36)".
_GARBLED = r"\((?=[^)]{0,12}[0-9]|l\))[0-9lIOoSB|!?\ufffd.,\s]{1,14}+\)"
_DEGREES = rf"""[*_]{{0,2}}(?:(?:\s?[12](?=\s?[(\[]))?\s{{0,3}}(?:(?P<df>{BRACKETED})|(?P<garbled>{_GARBLED}))
    |\s?(?P<sub>{_SUBSCRIPT}))?"""
_LOST_SIGN = r"(?<=[)\]])(?P<lost>\s{0,2}\S?\s{0,2})(?=-?[0-9]{0,6}[.·][0-9])"
HEAD = rf"""(?:{_NAME}){_DEGREES}(?:(?<=[0-9)])(?:²|\^2))?(?:\s(?:values?|scores?))?
    (?:\s*+(?P<sign>{SIGN})\s*+|{_LOST_SIGN})"""

_GROUPS = ("t", "f", "chi2", "z", "r", "rank", "maybe")
_MAYBE = {"f": "f", "T": "t"}
_COORDINATE = re.compile(r"\b[yY]\s?(?:=\s?[-+]?\s?[0-9.]{1,6}\s?(?:mm)?)?\s?[,;/]?\s*(?:and\s)?$")
_SCORE = re.compile(r"\b(?:[Mm]ean|[Mm]edian|[zZ]\s?=\s?\S+\svs\.?)\s$")  # not a test's z
_OF_A_CRITICAL_VALUE = ("ritical ", "ritical value of ", "ritical value was ", "ritical value is ")
_PARTIAL = re.compile(
    r"""(?i:partial|spearman|kendall|rank)\S{0,3}\s(?:\w{1,12}\s){0,2}$
    |(?i:partial|spearman)\S{0,3}\s\w{1,14}[,:]\s$""",
    re.X,
)


def read(text: str, head: re.Match[str]) -> list[Term]:
    group = next(filter(head.group, _GROUPS))
    name, start = head[group], head.start()
    kind = "r" if group == "rank" else _MAYBE.get(name, "chi2") if group == "maybe" else group
    term = Term(kind, name, start, head.end(), tentative=group == "maybe")
    if bracket := head["df"] or head["garbled"]:
        term.degrees = bracket.strip("()[]{}")
    elif head["sub"] and group != "maybe":
        term.degrees = _subscript(kind, name, head["sub"])
        term.tentative = kind != "f" and not name.startswith("χ")
    read_values(text, term, head["sign"] or "", NUMBER)
    if head["lost"] is not None:
        if term.tentative or group in ("rank", "z"):
            return []
        term.fault = Unread.STATISTIC_WITHOUT_SIGN
    if head["garbled"]:
        term.fault = Unread.DEGREES_GARBLED
    if not term.values:
        if not bracket or term.tentative:
            return [Term("stop", name, start, term.end)]
        term.fault = Unread.STATISTIC_WITHOUT_NUMBER
        term.tentative = kind in ("r", "z") or name == "Q"
    before = max(0, start - 40)
    if text.endswith(_OF_A_CRITICAL_VALUE, 0, start) or (kind == "z" and _SCORE.search(text, before, start)):
        return [Term("stop", name, start, term.end)]
    if (kind == "z" and (head["sub"] or _COORDINATE.search(text, before, start))) or (
        group == "maybe" and len(name) == 1 and not bracket
    ):
        term.kind = "other"
    elif group == "rank" or (kind == "r" and not bracket and _PARTIAL.search(text, before, start)):
        term.name, term.tentative = "rank", True
    return [term]


def _subscript(kind: str, name: str, printed: str) -> str:
    """The degrees of freedom in a subscript, unless it may as well be a label: t1, r12."""
    labels = {"t": ("1", "2"), "r": ("1", "2", "3", "12", "13", "23")}.get(kind, ())
    # "χ212" has 12 or 21 degrees of freedom, according to which script came first.
    unordered = name.endswith("2") and printed.endswith("2") and printed != "2"
    return "" if printed in labels or unordered else printed
