"""How surely two statements in a paper are of the same result."""

import re
from enum import IntEnum

from nullbound.ingest.papers.results import ReportedP, Result
from nullbound.ingest.papers.words import factors_in, figures_in
from nullbound.ingest.sentences.labels import ITEM
from nullbound.ingest.sentences.sections import Part
from nullbound.results.record import Hypothesis

INTERVAL = ("estimate", "ci_low", "ci_high")
DEGREES = ("df", "df1", "df2")
_COARSE_LIMIT = 0.01  # too many p-values lie under a larger one for that to count
_LAST_LIMIT = 0.001  # many journals print no smaller one
_OF_A_FACTOR = (Hypothesis.INTERACTION, Hypothesis.TREND)
_SUMMARIES = (Part.ABSTRACT, Part.DISCUSSION)
_ANOTHER_MODEL = re.compile(
    r"(?i:adjust|crude|variate|variable|sensitivity|per.protocol|exclu|imput|subgroup|model)"
)


class Match(IntEnum):
    NONE = 0
    BY_WORDS = 1  # with p-values that agree
    WITH_A_SLIP = 2  # the same words and all numbers but one
    BY_FIGURES = 3  # the same means or counts
    BY_NUMBERS = 4


def compare(a: Result, b: Result) -> tuple[Match, float]:
    """The kind of match, and a rank by which the best of several is chosen."""
    if a.unit == b.unit:
        return Match.NONE, 0
    if numbers_conflict(a, b):
        match = Match.WITH_A_SLIP if _is_slip(a, b, only_p_differs=False) else Match.NONE
    elif (needed := _likeness_needed(a, b)) is None:
        match = _without_numbers(a, b)
    elif p_values_agree(a.p, b.p):
        match = Match.BY_NUMBERS if _likeness(a, b) >= needed else Match.NONE
    else:
        match = Match.WITH_A_SLIP if _is_slip(a, b, only_p_differs=True) else Match.NONE
    if not match:
        return match, 0
    overlap = len(a.words & b.words) / (1 + len(a.words | b.words))
    in_focus = (a.focus <= b.words_nearby) + (b.focus <= a.words_nearby)
    figures = len(a.figures & b.figures) + len(a.closest_figures & b.closest_figures)
    return match, figures + (a.p == b.p) + _likeness(a, b) + overlap + in_focus


def p_values_agree(a: ReportedP | None, b: ReportedP | None) -> bool:
    if a is None or b is None:
        return True
    if a.relation and b.relation:
        return a.relation == b.relation
    if not a.relation and not b.relation:
        return abs(a.value - b.value) <= max(a.half, b.half) * 1.001
    limit, exact = (a, b) if a.relation else (b, a)
    return (exact.value - limit.value) * limit.relation >= -exact.half


def numbers_conflict(a: Result, b: Result) -> bool:
    shared = a.numbers.keys() & b.numbers.keys() & {*INTERVAL, *DEGREES, "se", "statistic"}
    return ("statistic" in shared and a.test != b.test) or not agree(a, b, *shared)


def agree(a: Result, b: Result, *names: str) -> bool:
    """Whether both have these numbers, and the coarser of each pair is a rounding of the finer."""
    for name in names:
        if name not in a.numbers or name not in b.numbers:
            return False
        x, y = a.numbers[name], b.numbers[name]
        gap = abs(abs(x) - abs(y)) if name == "statistic" else abs(x - y)
        if gap > max(a.halves[name], b.halves[name]) * 1.001:
            return False
    return True


def _likeness_needed(a: Result, b: Result) -> float | None:
    """If their numbers are the same, how alike their words must be for that to be no coincidence."""
    retold = a.setting != b.setting
    if agree(a, b, *INTERVAL):
        steps = _steps(a.numbers["ci_high"] - a.numbers["ci_low"], a, b, "ci_high")
        return 0.5 if (a.in_table and b.in_table) or steps < 10 else 0
    if agree(a, b, "statistic") or agree(a, b, "estimate", "se"):
        name = "statistic" if "statistic" in a.numbers.keys() & b.numbers.keys() else "estimate"
        steps = _steps(abs(a.numbers[name]), a, b, name)
        if not retold:
            return 0.5 if steps >= 1000 else 1
        return 0 if steps >= (100 if Part.ABSTRACT in (a.part, b.part) else 1000) else 0.3
    return None


def _is_slip(a: Result, b: Result, only_p_differs: bool) -> bool:
    """A summary or a sentence that gives what the body or a table gives, but for one number."""
    if a.setting == b.setting or not _ask_the_same(a, b):
        return False
    in_abstract = Part.ABSTRACT in (a.part, b.part)
    if _likeness(a, b) < (0.5 if in_abstract and "ci_low" in a.numbers else 1) or _models(a) != _models(b):
        return False
    if only_p_differs:
        return agree(a, b, *INTERVAL) or any(agree(a, b, "statistic", name) for name in DEGREES)
    if a.test != b.test or not p_values_agree(a.p, b.p):
        return False
    if "statistic" in a.numbers:
        degrees = [name for name in DEGREES if name in a.numbers]
        return in_abstract and a.words == b.words and bool(degrees) and agree(a, b, *degrees)
    return sum(agree(a, b, name) for name in INTERVAL) == 2


def _without_numbers(a: Result, b: Result) -> Match:
    """At least one has no more than a p-value, so the words and figures around it must settle the matter."""
    a, b = sorted((a, b), key=lambda each: (each.in_table, each.test != "p"))
    if (a.in_table and b.in_table) or not p_values_agree(a.p, b.p):
        return Match.NONE
    if not (a.p and b.p):
        return Match.BY_FIGURES if _quotes(a, b) else Match.NONE
    exact = not a.p.relation and not b.p.relation
    rare = (exact and _is_rare(a.p) and _is_rare(b.p)) or _is_headline(a, b) or _is_headline(b, a)
    small = max(a.p.value, b.p.value) < _LAST_LIMIT
    if not (exact or _ask_the_same(a, b)):
        return Match.NONE
    if (
        (exact and _names_the_factor(a, b))
        or _share_a_coefficient(a, b)
        or _share_figures(a, b, exact, rare or small)
        or (exact and _is_telling(a.p) and _is_telling(b.p) and _likeness(a, b))
    ):
        return Match.BY_FIGURES
    if _figures_differ(a, b) or not _limit_says_much(a.p, b.p):
        return Match.NONE
    if b.in_table:
        retold = _tells_of_row(a, b, rare)
    else:
        summaries = sum(each.part in _SUMMARIES or each.in_legend for each in (a, b))
        summary = summaries == 1 or (summaries == 2 and (rare or Part.ABSTRACT in (a.part, b.part)))
        retold = summary and a.setting != b.setting and _sums_up(a, b, rare)
    return Match.BY_WORDS if retold else Match.NONE


def _quotes(bare: Result, other: Result) -> bool:
    """Whether the estimate and its interval or SE stand beside the bare p-value."""
    printed = figures_in(other.printed)
    return bare.test == "p" and len(printed) >= 2 and printed <= bare.figures and _likeness(bare, other) > 0


def _names_the_factor(text: Result, row: Result) -> bool:
    """A paper has few tests of interaction or trend, so one word will do: "men" for the row "Sex"."""
    asks_the_same = text.hypothesis == row.hypothesis and text.hypothesis in _OF_A_FACTOR
    return asks_the_same and row.in_table and bool(factors_in(text.words) & factors_in(row.words))


def _share_a_coefficient(a: Result, b: Result) -> bool:
    """As in "OR = 2.75, p < .001". The fewer its digits, the more alike the words must be."""
    shared = figures_in(a.printed) & b.figures | figures_in(b.printed) & a.figures
    digits = max((len(figure) - 1 for figure in shared if "." in figure), default=0)
    same_item = a.p == b.p and (a.focus <= b.words_nearby or b.focus <= a.words_nearby)
    return a.setting != b.setting and digits >= (2 if same_item else 3 if _likeness(a, b) >= 0.3 else 4)


def _share_figures(a: Result, b: Result, exact: bool, rare: bool) -> bool:
    shared = a.figures & b.figures
    digits = sum(min(len(figure), 4) - 1 for figure in shared)
    enough = max(2, min(len(a.figures), len(b.figures)) / (3 if exact else 2))
    likeness = _likeness(a, b)
    if a.setting == b.setting and likeness < 0.3:
        return False
    return len(shared) >= enough and digits >= (7 if not likeness else 4 if rare or exact else 5)


def _figures_differ(a: Result, b: Result) -> bool:
    """Each has a statistic of its own, or the means of its groups, and they have none in common."""
    ours, theirs = ({figure for figure in each.figures if len(figure) > 2} for each in (a, b))
    own = bool(figures_in(a.printed) and figures_in(b.printed))
    unquoted = any(
        "estimate" in text.numbers and row.in_table and len(row.figures) >= 2
        for text, row in ((a, b), (b, a))
    )
    return not ours & theirs and (own or unquoted or min(len(ours), len(theirs)) >= 2)


def _is_rare(p: ReportedP) -> bool:
    """With two digits, or very small, so that few other tests of a paper give the same."""
    return 19 * p.half < p.value < 0.99 or 3 * p.half < p.value < _LAST_LIMIT


def _is_headline(summary: Result, other: Result) -> bool:
    """An abstract or a legend hardly ever gives a very small p-value that the body does not."""
    p, retells = summary.p, summary.part is Part.ABSTRACT or summary.in_legend
    return retells and p is not None and p == other.p and p.value < _LAST_LIMIT


def _is_telling(p: ReportedP) -> bool:
    """Small, and with three digits, so that another test would hardly give the same."""
    return 200 * p.half < p.value < _COARSE_LIMIT


def _limit_says_much(a: ReportedP, b: ReportedP) -> bool:
    """Authors give the smallest usual limit that holds, so p < .01 does not retell p < .001."""
    if a[:2] == b[:2] or not (a.relation or b.relation):
        return True
    smaller, larger = sorted((a, b))
    if max(a.relation, b.relation) > 0 or larger.value > _COARSE_LIMIT:
        return False
    return larger.value <= _LAST_LIMIT or smaller.value > larger.value / 10


def _tells_of_row(text: Result, row: Result, rare: bool) -> bool:
    stub, tiny = row.focus, text.p is not None and text.p.value < _LAST_LIMIT
    if not any(word[0].isalpha() for word in stub & text.words_around):
        return False
    if rare:
        needed = min(len(stub) / 2, 2) if tiny else len(stub) / 2
        return len(stub & text.words_nearby) >= needed or text.focus <= row.words_nearby
    if ITEM in text.label and not text.focus & row.words_nearby:
        return False
    if any(len(figure) > 2 for figure in text.figures) and row.figures and not text.figures & row.figures:
        return False
    if len(stub) >= 3 and stub <= text.words_nearby and tiny:
        return True
    specific = len(text.focus) > 1 or ITEM in text.label
    named = stub <= text.words_nearby or (specific and text.focus <= row.words_nearby)
    return named and min(_share(text, row), _share(row, text)) >= 0.5


def _sums_up(a: Result, b: Result, rare: bool) -> bool:
    both_ways = ((a, b), (b, a))
    if any(
        ITEM in x.label and 2 * len(x.focus & y.words_nearby) <= len(x.focus) - rare for x, y in both_ways
    ):
        return False
    if not rare:
        # Many results share such a p-value, so one clause must say nothing that the other does not.
        contained = any(x.words and x.words <= y.words_nearby for x, y in both_ways)
        same_item = all(ITEM not in x.label or x.focus <= y.words_nearby for x, y in both_ways)
        needed = 0.8 if a.p and a.p.relation > 0 else 0.4
        return contained and same_item and min(_share(a, b), _share(b, a)) >= needed
    # Sentences that differ in just a word or two are about different outcomes.
    parallel = all(len(x.words - y.words_around) <= 2 for x, y in both_ways)
    likeness = _likeness(a, b)
    return likeness == 1 or (likeness >= 0.3 and (not parallel or a.in_legend or b.in_legend))


def _likeness(a: Result, b: Result) -> float:
    return max(_share(a, b), _share(b, a))


def _share(a: Result, b: Result) -> float:
    """How much of a's label is found around b."""
    return len(a.words & b.words_around) / len(a.words) if a.words else 0


def _steps(size: float, a: Result, b: Result, name: str) -> float:
    """How many values of so many digits fit in this size."""
    return size / (2 * max(a.halves[name], b.halves[name]) or 1e-300)


def _ask_the_same(a: Result, b: Result) -> bool:
    return (a.hypothesis or Hypothesis.DIFFERENCE) == (b.hypothesis or Hypothesis.DIFFERENCE)


def _models(result: Result) -> set[str]:
    return set(_ANOTHER_MODEL.findall((result.label if result.in_table else result.sentence).lower()))
