"""`p = .03`, `P for trend < 0.001`, `ns`."""

import re

from nullbound.ingest.sentences import names
from nullbound.ingest.sentences.numbers import GARBLED, P_NUMBER, Number
from nullbound.ingest.sentences.terms.term import SIGN, Term, read_values
from nullbound.results.reasons.sentences import Unread

_IN_WORDS = r"""(?:(?:of|was|were|is|are|being)\s++(?:all\s)?)?
    (?:(?:less|smaller|lower|greater|larger|higher)\sthan(?:\sor\sequal\sto)?|below|above|equal\sto)"""
_AFTER_A_WORD = rf"""(?<=[a-z]{{3}})(?::|\s++(?:of|was|were|is|von|betrug)\b(?:\s?{SIGN})?(?!\s[a-z]))
    |(?<=[a-z]{{3}})\s(?:for|of|from)\s[^.,;=<>()0-9]{{1,60}}?\s(?:was|is)(?:\s?{SIGN})?(?=\s?0?\.[0-9])
    |(?<=ed\s[pP])\sof(?=\s0?\.[0-9])"""
_LOST_SIGN = (
    r"(?<=[pP])(?:\s{1,3}(?:[^\w\s=<>(\[^]\s?|[bN5o4]\s)?|[\x00-\x08\ufffd\ue000-\uf8ff])(?=0?[.·][0-9])"
)
_FOR_ANYTHING = r"\sfor(?:\s[^\s=<>(),;.]{1,20}+){1,5}?(?=\s?[=<>]\s?0?[.·][0-9])"
HEAD = rf"""(?P<p>{names.P}(?:{_FOR_ANYTHING})??)
    (?:(?P<p_sign>\s*+(?:{SIGN}|{_IN_WORDS})|{_AFTER_A_WORD})\s*+|(?P<p_lost>{_LOST_SIGN}))"""
# In a legend the letters are followed by what they stand for.
_EXPLAINED = r"\s?[=<>]|\s?[,:]?\s(?:indicat|denot|mean|stand|represent|no[tn]?[-\s]?(?:stat|sig))"
NOT_SIGNIFICANT = rf"{names.NOT_SIGNIFICANT}(?!{_EXPLAINED})"

_NOT_SIGNIFICANT = re.compile(names.NOT_SIGNIFICANT)
_ENDS_CLAUSE = re.compile(r"[.;](?:\s|$)|$")
_TIMES_TEN = re.compile(r"\s?[×xX*]\s?10\s[0-9]")  # the minus sign of its power is lost
_BOUND_BEFORE = re.compile(r"(0?\.[0-9]{1,8})\s?[>≥]\s?$")
_QUESTION_AFTER = re.compile(
    rf",?\sfor\s(?:the\s)?(?:test\s(?:of|for)\s)?(?:{names.OTHER_QUESTION}|superiority)\b", re.X
)
# A zero with so few decimals says only that p rounds to it.
_COARSE_ZEROS = {"0": "0.5", "0.0": "0.05", ".0": ".05"}


def read(text: str, head: re.Match[str]) -> list[Term]:
    term = Term("p", head["p"], *head.span())
    read_values(text, term, head["p_sign"] or "", P_NUMBER)
    if not term.values:
        _read_word(text, term)
    elif head["p_lost"]:
        term.fault = Unread.P_WITHOUT_SIGN
    else:
        _judge_value(text, term)
    if question := _QUESTION_AFTER.match(text, term.end):
        term.name, term.end = term.name + question[0], question.end()
    return [term]


def read_not_significant(_: str, head: re.Match[str]) -> list[Term]:
    return [Term("p", "ns", *head.span(), [("", Number("ns", head.end()))], tentative=True)]


def _read_word(text: str, term: Term) -> None:
    if word := _NOT_SIGNIFICANT.match(text, term.end):
        term.end, term.values = word.end(), [("", Number("ns", word.end()))]
    elif garbled := GARBLED.match(text, term.end):
        term.end, term.fault = garbled.end(), Unread.NUMBER_GARBLED
    else:
        term.tentative, term.fault = True, Unread.P_WITHOUT_NUMBER


def _judge_value(text: str, term: Term) -> None:
    relation, first = term.values[0]
    outside = [number for _, number in term.values if not 0 <= float(number.text) <= 1]
    if outside or text.startswith(("%", " %"), term.end):
        term.fault = term.fault or Unread.P_NOT_A_PROBABILITY
        other_quantity = "." not in first.text or first.ambiguous or float(first.text) >= 10
        term.tentative = other_quantity and not _TIMES_TEN.match(text, term.end)
    elif first.text.isdigit() and text.startswith("/", term.end):
        term.tentative = True  # a chance of 1/12
    elif first.text.isdigit() and not term.fault:
        set_off = text.endswith((", ", "; "), 0, term.start) and _ENDS_CLAUSE.match(text, term.end)
        term.tentative = relation != "" or not (set_off or text.startswith(")", term.end))
    elif relation == ">" and (upper := _BOUND_BEFORE.search(text, max(0, term.start - 14), term.start)):
        # ".05 > p > .01"
        term.start, term.values = upper.start(), [("<", Number(upper[1], term.end))]
    if first.text in _COARSE_ZEROS and relation != ">":
        term.values[0] = "<", Number(_COARSE_ZEROS[first.text], first.end)
