"""A printout's lines as words with their places."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

_NUMBER = r"[-−+]?(?:\d+(?:[.,]\d+)*\.?|[.,]\d+)(?:[eE](?:[-+] ?)?\d+)?"  # a tibble pads its exponents
_FOOTNOTE = r"(?:\([a-z*,]+\)|[a-z](?:,[a-z])*|%|[*†]+)?"
_BRACKETS = r"[(\[](?:df = )?[-−+<>\d.,;:%/– ]+(?:to [-−+\d.]+)?[)\]]"
_MISSING = r"NA|NaN|-?Inf(?:ty)?|\.|\((?:omitted|base|empty)\)"
_NAMED = rf"[ptz] = {_NUMBER}"  # as stargazer sets them under a coefficient
VALUE = re.compile(
    rf"(?:[<>] ?)?{_NUMBER}(?:/\d+)?{_FOOTNOTE}(?: ?{_BRACKETS}| ± {_NUMBER})?\**|{_BRACKETS}|{_MISSING}"
    rf"|{_NAMED}"
)
WORD = re.compile(
    rf"(?<=  ){_NAMED}(?!\S)|(?:(?<!\S)[<>] )?{_NUMBER}(?:\** {_BRACKETS}\**| ± {_NUMBER}| %)?(?!\S)"
    rf"|(?=\S+ ?\S*[,;]){_BRACKETS}(?!\S)|\S+"
)
BAR = re.compile(r"(\|[a-zA-Z]\|)|[|│┃¦]")  # the bars of "Pr(>|t|)" are no rules
RULE = re.compile(r":?[-+=_ƒ─-╿]{3,}(?![\d.]):?|(?<!\S)--(?!\S)")
# R's marks of significance, SAS's mark of an estimate that is not unique, a tibble's types, Stata's asides.
MARK = re.compile(
    r"(?<=\d)(?: {1,2}\*{1,3}(?!\S)| \.(?= *$)| B(?= ))|<(?:dbl|chr|int|fct|lgl)>"
    r"|(?<=  )\((?:base outcome|exposure|offset|constrained)\)"
)
STARS = re.compile(r" {1,2}(\*{1,3})(?!\S)")
NAMED_VALUES = re.compile(rf"(?: {{2,}}{_NAMED})+")
LIMITS = re.compile(r"(?:0\.5 ?% +99\.5|2\.5 ?% +97\.5|\b5 ?% +95) ?%")  # the headings of an interval
STATEMENT = re.compile(r"\b[pP](?:-value)?\s*[=<>≤]\s*[.\d]|\)\s*=\s*[-−]?[.\d]| = +[-\d.,]+\s*$")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: int
    right: int
    apart: bool  # a rule or more than one space stands before it
    is_value: bool
    stars: str  # that follow it after a space

    def overlaps(self, left: int, right: int) -> bool:
        return self.left < right and left < self.right


class Line:
    def __init__(self, text: str) -> None:
        self.text = text
        self.is_blank = not text.strip()

    @cached_property
    def _unbarred(self) -> str:
        return BAR.sub(lambda bar: bar[1] or "\0", self.text.expandtabs())

    @property
    def is_barred(self) -> bool:
        return "\0" in self._unbarred

    @property
    def is_rule(self) -> bool:
        return not self.is_blank and not self.words

    @cached_property
    def words(self) -> list[Word]:
        text = self._unbarred
        plain = text.replace("\0", " ")
        for pattern in (RULE, MARK):
            plain = pattern.sub(lambda found: " " * len(found[0]), plain)
        words: list[Word] = []
        end = 0
        for found in WORD.finditer(plain):
            is_value = bool(VALUE.fullmatch(found[0]))
            apart = bool(words) and text[end : found.start()] != " "
            width = len(found[0].rstrip("*") if is_value else found[0])  # stars hang past a column's edge
            end = found.end()
            stars = marks[1] if is_value and (marks := STARS.match(text, end)) else ""
            words.append(Word(found[0], found.start(), found.start() + width, apart, is_value, stars))
        return words

    @cached_property
    def values(self) -> list[Word]:
        """The longest run of numbers, unless the line is a header or states a result in words."""
        is_statement = STATEMENT.search(self.text) and not NAMED_VALUES.fullmatch(self.text)
        if is_statement or LIMITS.search(self.text):
            return []
        runs = [list(run) for is_value, run in groupby(self.words, lambda word: word.is_value) if is_value]
        return max(reversed(runs), key=len, default=[])

    @cached_property
    def is_row(self) -> bool:
        """Whether it is a table's row by its own look."""
        if not re.search(r"(?:\d\W{0,4}[ |]|[ |]{2})[-−<(]? ?\.?\d", self.text) or not self.values:
            return False
        numbers_columns = all(re.fullmatch(r"\(\d+\)", word.text) for word in self.values)
        return not numbers_columns and (
            len(self.values) > 1 or (self.words[-1].is_value and self.words[-1].apart)
        )
