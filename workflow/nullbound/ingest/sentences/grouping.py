"""Which terms belong to the same result."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from nullbound.ingest.sentences.names import ANOTHER_EFFECT
from nullbound.ingest.sentences.terms.term import ESTIMATES, HEADS, STATISTICS, Term

# The words that may stand between the parts of one result.
_LINKING = re.compile(
    r"""(?i:(?:[\s,;:()\[\]*%†‡^⁰¹²³⁴-⁹-]|(?:
    vs\.?|and|with|an?|the|all|both|each|which|is|was|at|giving|yielding|corresponding|associated|significant
    |one|two|[12](?=[-\s][ts])|tailed|tails?|sided|exact|asymptotic|(?:un)?corrected|(?:un)?adjusted|adj|after|fisher
    |correction|bonferroni|holm|tukey|hsd|[sš]id[aá]k|fdr|fwe|greenhouse|geisser|huynh|feldt|gg|benjamini|hochberg
    |partial|generali[sz]ed|eta|omega|squared?|effect|size|cohen|hedges|cram[eé]r|wilks|pillai|trace|mean|wald
    |pearson|welch|student|paired|unpaired|t(?=[-\s]test)|test|anova|log|rank|standardi[sz]ed
    )(?:'s?)?(?!\w))*+)""",
    re.X,
)
_UNIT = re.compile(
    r"\s?%?(?:\s{0,2}[^\s0-9,;()\[\].=<>][^\s,;()\[\].=<>]{0,14}){0,4}\s*+[,;:]?\s*+[(\[]?\s*+"
)
_NEW_CLAUSE = re.compile(r"[)\]].*\w|\n\s*\n", re.S)
_DETAILS = frozenset({"degrees", "n", "interval", "se"})
_OF_A_TEST = STATISTICS | {"degrees"}
MAX_GAP = 70
MAX_CHAIN = 60


def find_groups(text: str, terms: Iterable[Term]) -> Iterator[list[Term]]:
    """Runs of terms that hold one result each, or one list of results."""
    chain: list[Term] = []
    for term in terms:
        between_results = bool(chain) and term.kind in HEADS and chain[-1].kind == "p"
        full = len(chain) >= (MAX_CHAIN if between_results else 2 * MAX_CHAIN)
        if chain and (full or not _linked(text, chain, term)):
            yield from _split(text, chain)
            chain = []
        if term.kind != "stop":
            chain.append(term)
    if chain:
        yield from _split(text, chain)


def _linked(text: str, chain: list[Term], term: Term) -> bool:
    last = chain[-1]
    if term.kind == "stop" or term.start - last.end > MAX_GAP:
        return False
    gap = text[last.end : term.start]
    if last.kind not in _OF_A_TEST and _asks_something_else(term):
        return False
    if gap == ", ":
        return True
    if "\n" in gap and not gap.strip() and term.kind in HEADS and any(each.kind in HEADS for each in chain):
        return False  # a list with one result on each line
    if last.kind == "estimate" and term.kind in ("interval", "se") and _UNIT.fullmatch(gap):
        return True
    if term.name == "ns" and not gap.strip():
        return last.kind in STATISTICS and bool(last.degrees)  # otherwise nanoseconds
    return _LINKING.fullmatch(gap) is not None and not _NEW_CLAUSE.search(gap)


def _asks_something_else(term: Term) -> bool:
    """Neither Cochran's Q nor a p-value for a trend or an interaction tests the estimate before it."""
    return term.name.startswith("Q") or (term.kind == "p" and ANOTHER_EFFECT.search(term.name) is not None)


def _split(text: str, chain: list[Term]) -> Iterator[list[Term]]:
    at_p = [index for index, term in enumerate(chain) if term.kind == "p"]
    if not at_p or at_p == [len(chain) - 1]:
        yield chain
    elif _p_comes_first(chain, at_p):
        yield from (chain[start:end] for start, end in pairwise([0, *at_p[1:], len(chain)]))
    else:
        yield from _split_after_p(text, chain)


def _p_comes_first(chain: list[Term], at_p: list[int]) -> bool:
    """As in "P = 0.02, t(9) = 2.8; P = 0.4, t(9) = 0.9"."""
    name = chain[at_p[0]].name
    if name == "ns" or ANOTHER_EFFECT.search(name) or any(term.kind in HEADS for term in chain[: at_p[0]]):
        return False
    parts = pairwise([*at_p, len(chain)])
    if len(at_p) > 1 and all(term.kind not in HEADS - {"r"} for term in chain[at_p[-1] :]):
        return False
    return all(any(term.kind in HEADS for term in chain[start:end]) for start, end in parts)


def _split_after_p(text: str, chain: list[Term]) -> Iterator[list[Term]]:
    group: list[Term] = []
    closed = False
    for index, term in enumerate(chain):
        if closed and not _trails(text, group, term, chain[index + 1 : index + 5]):
            yield group
            group, closed = [], False
        group.append(term)
        closed = closed or term.kind == "p"
    yield group


def _trails(text: str, group: list[Term], term: Term, following: list[Term]) -> bool:
    """Whether a term printed after the p-value still belongs to that result."""
    kinds = [member.kind for member in group]
    if term.kind == "p":
        values = max(sum(len(each.values) for each in group if each.kind == kind) for kind in HEADS)
        listed = values > sum(len(each.values) for each in group if each.kind == "p")
        return term.name == "ns" or (listed and kinds[-1] == "p")
    if ";" in text[group[-1].end : term.start] and ";" not in text[group[0].start : group[-1].start]:
        return False
    if term.kind in _DETAILS:
        return term.kind not in kinds or term.kind == "interval"
    if term.kind == "other":
        return True
    # An effect size, unless a p-value of its own follows.
    is_effect = term.kind in ESTIMATES or (term.kind == "r" and not term.degrees)
    own = next((other.kind for other in following if other.kind == "p" or other.kind in HEADS), "")
    return is_effect and term.kind not in kinds and own != "p"
