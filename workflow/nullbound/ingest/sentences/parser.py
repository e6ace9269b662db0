"""Statistical results in a piece of text.

Text becomes terms (`terms`), neighbouring terms become groups (`grouping`), and a group becomes results
(`readings`, `assembly`). The sentence then joins a result's parts (`joining`), shows a p-value to be a rule
(`thresholds`), casts doubt on the reading (`doubts`), or says how the test was made (`procedure`).
"""

import re

from nullbound.ingest.sentences.assembly import Found, assemble
from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.doubts import doubt_the_null, doubt_the_pairing
from nullbound.ingest.sentences.grouping import find_groups
from nullbound.ingest.sentences.joining import (
    join,
    keep_lone_estimate,
    name_estimate,
    set_beside,
    take_unnamed_interval,
)
from nullbound.ingest.sentences.names import ANY_RATIO
from nullbound.ingest.sentences.procedure import note_procedure
from nullbound.ingest.sentences.terms import find_terms
from nullbound.ingest.sentences.terms.term import ESTIMATES, STATISTICS, Term
from nullbound.ingest.sentences.thresholds import is_threshold
from nullbound.ingest.sentences.wording import Cue
from nullbound.results.reasons.sentences import Unread, Untested

_HOLDS_TEST = re.compile(r"\b(?:[pP]s?|[zZ])\s?[=<>≤≥]|[0-9][)\]]\s?=")
_STARTS_LINE = re.compile(r"(?:^|\n)[-*•\s]*(?:[0-9]{1,3}[.)]\s+)?$")
_ENDS_LINE = re.compile(r"[ .,;]*(?:\r?\n|$)")
_OF_A_PERCENTAGE = re.compile(r"%[,;]?\s?[(\[]?9|%[)\]]?$")
_MAY_BE_MISREAD = ESTIMATES | {"chi2", "z"}
_UNIT_AFTER = re.compile(
    r"\s?(?:[±%°]|(?:[mµμn]?s|sec|min|h|hr|d|(?:hour|day|week|month|year|minute|second)s?)\b)"
)


def find(sentences: Sentences, prose: bool, states_rules: bool = False) -> list[Found]:
    """In `prose`, `z = 3` or `t = 0` with no p-value is no result."""
    results: list[Found] = []
    for group in find_groups(sentences.text, find_terms(sentences.text)):
        for found in _results_of(group, sentences, prose):
            if _is_bare_p(found, group) and is_threshold(
                sentences, found.start, found.end, found.cells.get("p", ""), states_rules
            ):
                continue
            if not (results and join(results[-1], found, sentences)):
                results.append(found)
        if results and results[-1].end > group[0].start:
            results[-1].tail = group[-1].end
    for index, found in enumerate(results):
        if found.cells.get("test") in _MAY_BE_MISREAD:
            doubt_the_pairing(found, results[index - 1] if index else None, sentences)
            if prose:  # whoever types an estimate into a cell asks for its test
                doubt_the_null(found, sentences)
        if found.cells:
            note_procedure(found, sentences)
    return results


def _results_of(group: list[Term], sentences: Sentences, prose: bool) -> list[Found]:
    unnamed = None
    if "interval" in [term.kind for term in group]:
        _take_lone_effect_size(group, sentences)
        unnamed = name_estimate(group, sentences)
    results = assemble(group, prose)
    if not results:
        return (
            _alone_on_its_line(group, sentences)
            or _stray_interval(group, sentences)
            or _with_a_subscript(group, sentences)
        )
    if prose and len(group) > 1 and group[-1].kind in STATISTICS:
        results = max(results, _alone_on_its_line(group, sentences), key=len)
    if len(results) == 1 and results[0].is_only_p:
        if unnamed:
            set_beside(results[0], *unnamed)
        elif len(group) == 1:
            take_unnamed_interval(results[0], sentences)
        else:
            keep_lone_estimate(results[0], group)
    if prose:
        return [
            found for found in results if "p" in found.cells or not _is_some_other_r(found, group, sentences)
        ]
    for found in results:
        if found.cells.get("test") in ("t", "f"):
            found.cells.update(_sizes(group))
    return results


def _with_a_subscript(group: list[Term], sentences: Sentences) -> list[Found]:
    """With no p-value, `t20 = 2.5` may be a test or a time."""
    return [
        Found(term.start, term.end, unread=Untested.DEGREES_OR_NAME)
        for term in group
        if term.name in ("t", "r") and term.degrees and term.values
        if "." in term.value.text and not _UNIT_AFTER.match(sentences.text, term.end)
    ]


def _sizes(group: list[Term]) -> dict[str, str]:
    """In a cell, sizes beside a t or F stand for n, n1 and n2. In prose they may be anything."""
    total = {
        term.kind: term.degrees.removeprefix("n = ").replace(",", "") for term in group if term.kind == "n"
    }
    sizes = [term for term in group if term.name.lower() in ("n1", "n2") and term.values]
    return total | {term.name.lower(): term.value.text for term in sizes}


def _is_bare_p(found: Found, group: list[Term]) -> bool:
    return found.cells.get("test", "p") == "p" and all(term.kind in ("p", "n", "other") for term in group)


def _is_some_other_r(found: Found, group: list[Term], sentences: Sentences) -> bool:
    """With neither degrees of freedom nor a p-value, r may be a rate or a radius."""
    return (
        found.cells.get("test") == "r"
        and not any(term.kind == "r" and term.degrees for term in group)
        and Cue.CORRELATION not in sentences.cues(found.start)
        and not _alone_on_its_line(group, sentences)
    )


def _alone_on_its_line(group: list[Term], sentences: Sentences) -> list[Found]:
    """A line that holds nothing but `z = 2.5` is an item of a list of results."""
    text, start = sentences.text, group[0].start
    if not (_ENDS_LINE.match(text, group[-1].end) and _STARTS_LINE.search(text, max(0, start - 12), start)):
        return []
    listed = "\n" in text.strip()
    return [
        found
        for found in assemble(group, prose=False)
        if "." in found.cells.get("statistic", "")
        and (listed or found.cells["test"] == "z" or found.cells.keys() & {"n", "df", "df2"})
    ]


def _take_lone_effect_size(group: list[Term], sentences: Sentences) -> None:
    """A d or g with its interval is a result where the sentence has no test that it would repeat."""
    first = group[0]
    if (
        first.name in ("d", "g")
        and first.values
        and [term.kind for term in group] == ["other", "interval"]
        and not _HOLDS_TEST.search(sentences.around(first.start))
    ):
        first.kind = "estimate"


def _stray_interval(group: list[Term], sentences: Sentences) -> list[Found]:
    """An interval that gave no result, where the sentence is about ratios or names an estimate before it."""
    interval = next(
        (term for term in group if term.kind == "interval" or (term.name == "CI" and term.fault)), None
    )
    if interval is None or _OF_A_PERCENTAGE.search(sentences.text, max(0, interval.start - 4), interval.end):
        return []
    garbled = interval.fault and group[0].kind in ESTIMATES
    if not garbled and not ANY_RATIO.search(sentences.around(interval.start)):
        return []
    return [Found(group[0].start, interval.end, unread=interval.fault or Unread.STRAY_INTERVAL)]
