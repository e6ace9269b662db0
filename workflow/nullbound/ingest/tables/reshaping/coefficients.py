"""Regressions side by side, as economists print them: a second number in brackets, under or after each."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.tables.columns import Column
from nullbound.ingest.tables.headings import unmarked
from nullbound.ingest.tables.labels import label_of, names_of
from nullbound.ingest.tables.reshaping.common import (
    Reshaped,
    column_title,
    identity,
    leading_words,
    rewritten,
)
from nullbound.ingest.tables.table import Row, Table, number_in, unreadable
from nullbound.results.reasons.tables import Unreadable

_NUMBER = r"-?\s?\d*[.,]?\d+(?:[eE][-+]?\d+)?"
_STARS = r"\s?(?:\^?[*†+]+)?"
_IN_BRACKETS = rf"[(\[](?P<inside>{_NUMBER}(?:\s?[,;]\s?{_NUMBER})?)[)\]]{_STARS}"
_NAMED = rf"(?P<kind>[tzp]) ?= ?(?P<inside>{_NUMBER}){_STARS}"
_F_TEST = re.compile(rf"(?P<F>{_NUMBER}){_STARS} ?\(df ?= ?(?P<df1>\d+); ?(?P<df2>\d+)\)")
_COEFFICIENT = re.compile(rf"(?P<estimate>{_NUMBER}){_STARS}(?:\s?{_IN_BRACKETS})?")
# By the heading that each gets. "t statistics, from robust standard errors" are t statistics.
_BRACKETS_HOLD = {
    "t": r"\bt[- ](?:stat|value|ratio)",
    "z": r"\bz[- ](?:stat|value|score)",
    "SE": r"standard errors?|\bs\.?e\.?s?\b",
    "p": r"\bp[- ]values?",
    "95% CI": r"confidence intervals?",
}
_SAMPLE_SIZE = re.compile(r"(?i)n|(?:no\.? of |number of )?(?:observations|obs\.?)|num\.? ?obs\.?")
_OF_A_MODEL = re.compile(
    r"(?i)\(?intercept|(?:constant|_cons)$|(?:adj\S* |pseudo )?R\^?(?:[²2]|-squared)|[AB]IC$|Akaike|log.?lik"
)
LONGEST_CELL = 60


class _Pair(NamedTuple):
    row: Row
    below: Row  # which has the brackets; it may be the same row
    at: int
    estimate: str
    inside: str
    kind: str | None = None  # where the cell itself says, as in "t = 2.1"

    @property
    def has_stars(self) -> bool:
        return "*" in self.row[self.at] + self.below[self.at]


def coefficients_with_brackets(table: Table) -> Reshaped | None:
    stub = leading_words(table)
    pairs = list(_pairs(table, stub))
    lines = (row.text for row in table.rows if not any(number_in(text) for text in row.filled.values()))
    said = plain(" ".join([table.title, table.notes, *lines])) if pairs else ""
    is_model = any(_OF_A_MODEL.match(row[stub[-1].at]) for row in table.rows)
    if not pairs or (kind := _kind(pairs, said, is_model)) is None:
        return None
    estimate = "Coefficient"
    if re.search(r"(?i)exponentiated|(?:odds|hazard) ratios", said):
        estimate = "Ratio"
    elif kind == "95% CI" and "coefficient" not in said.lower():
        estimate = "Effect"  # its intervals show which it is
    names, terms = names_of(table, stub), Counter(pair.at for pair in pairs)
    sizes = next((row for row in table.rows if _SAMPLE_SIZE.fullmatch(unmarked(row[stub[0].at]))), Row(0, []))
    titles = {at: column_title(table, at) if len(terms) > 1 else "" for at in terms}
    records = []
    for pair in pairs:
        record = identity(names[pair.row], titles[pair.at]) | {estimate: pair.estimate}
        # Without the sample size, and for ratios, a t is taken as normal.
        df = int(re.sub(r"[^0-9]", "", sizes[pair.at])[:15] or 0) - terms[pair.at]
        if df > 0 and kind in ("SE", "t") and estimate == "Coefficient":
            record |= {kind: pair.inside, "df": str(df)}
        else:
            record["z" if kind == "t" else kind] = pair.inside
        records.append((pair.row, record))
    for row in (row for row in table.rows if row[stub[0].at].lower() == "f statistic"):
        for at in terms:
            if test := _F_TEST.fullmatch(row[at]):
                label = label_of("Whole model", suffix=titles[at])
                records.append((row, {"label": label, **test.groupdict()}))
    return rewritten(table, records, {*(row for row, _ in records), *(pair.below for pair in pairs)})


def _pairs(table: Table, stub: list[Column]) -> Iterator[_Pair]:
    for row, below in pairwise([*table.rows, Row(0, [])]):
        unnamed = all(not below[column.at] or below.cell(column.at) is row.cell(column.at) for column in stub)
        for at, text in row.filled.items():
            found = _COEFFICIENT.fullmatch(plain(text[:LONGEST_CELL]))
            under = plain(below[at][:LONGEST_CELL]) if found and unnamed else ""
            if not (found and stub[-1].at < at < len(table.headings)):
                continue
            if found["inside"]:
                yield _Pair(row, row, at, found["estimate"], found["inside"])
            elif second := re.fullmatch(_IN_BRACKETS, under) or re.fullmatch(_NAMED, under):
                kind = second.groupdict().get("kind")
                yield _Pair(row, below, at, found["estimate"], second["inside"], kind)


def _kind(pairs: list[_Pair], said: str, is_model: bool) -> str | None:
    """What the brackets hold, by the notes or else by the stars. None if these may be means and their SDs."""
    sentences = re.split(r"[.;](?:\s|$)(?<!\b[a-z]\.\s)", said)
    note = " ".join(text for text in sentences if re.search("(?i)parenthes|brackets", text))
    starred = any(pair.has_stars for pair in pairs)
    stacked = any(pair.row is not pair.below for pair in pairs)
    is_announced = re.search(r"(?i)regress|coefficient", said) or (stacked and note)
    if re.search(r"(?i)\bmeans?\b|deviation", note) or not (is_model or starred or is_announced):
        return None
    if is_model and all(pair.kind for pair in pairs):
        return pairs[0].kind
    if any(pair.kind for pair in pairs):
        return None
    kind = next((kind for kind, pattern in _BRACKETS_HOLD.items() if re.search(pattern, note, re.I)), None)
    if kind or not (is_model or (starred and stacked)):
        return kind
    if is_model and all(number_in(pair.inside) is None for pair in pairs):
        return "95% CI"
    fitting = [kind for kind in ("SE", "t") if starred and all(_fits_stars(pair, kind) for pair in pairs)]
    if len(fitting) != 1:
        raise unreadable(Unreadable.BRACKETS_UNEXPLAINED)
    return fitting[0]


def _fits_stars(pair: _Pair, kind: str) -> bool:
    """A star may mean p < .1, and its absence p > .05."""
    estimate, inside = abs(number_in(pair.estimate) or 0), abs(number_in(pair.inside) or 0)
    z = inside if kind == "t" else estimate / inside if inside else 0
    return z > 1.5 if pair.has_stars else z < 2.2
