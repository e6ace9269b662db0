"""One result that is printed in parts, with words between them."""

import math
import re
from statistics import NormalDist

from nullbound.ingest.sentences.assembly import Found
from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.names import ANOTHER_EFFECT, ANY_RATIO
from nullbound.ingest.sentences.numbers import Number, read_number
from nullbound.ingest.sentences.readings import OF_AN_ESTIMATE, estimate_in, limits_of, named_estimate
from nullbound.ingest.sentences.terms.estimates import is_centred, is_vital_sign
from nullbound.ingest.sentences.terms.term import ESTIMATES, HEADS, Term
from nullbound.ingest.sentences.wording import Cue, cues_in

# A number, and the units, few words or p-value that may stand between it and its interval.
_NUMBER_BEFORE = re.compile(
    r"""(?<![\w.,·±/-])(?<!±\s)(?P<number>(?:-\s?)?[0-9]*[.·]?[0-9]+)(?P<percent>\s?%)?(?:\s?±\s?[0-9.]+)?
    (?:[-\s]?(?!vs|versus|and\b)[^\s0-9(\[,;]{1,15}+){0,5}[\s(\[,;]*$""",
    re.X,
)
_PLAIN_NUMBER = r"(-?[0-9]{0,9}[.·]?[0-9]{1,9})"
_THREE_NUMBERS = re.compile(
    rf"""(?<![\w.,·±/-]){_PLAIN_NUMBER}%?(?:\s[a-z/]{{1,12}}){{0,2}}(?:\s?[(\[]|,\s)
    {_PLAIN_NUMBER}%?(?:\sto\s|-|,\s){_PLAIN_NUMBER}%?[)\]]?[;,]\s$""",
    re.X,
)
_OTHER_MEASURE = re.compile(r"(?i:\b(?:by|differences?|mean|median|incidence|prevalence|rates?)\b)")
_COMPARES_GROUPS = re.compile(r"(?:CI|nterval)\b[^=<>]*$")
_ANOTHER_CLAIM = re.compile(
    r"""[=<>]|\n\s*\n|[(\[](?<!significant\s.)|\b(?:but|whereas|while|(?:al)?though|however|unlike|no[rt]?|neither
    |or|as\s(?:did|was|were)|interact\w*|trend|hetero\w*|compared|versus|vs)\b""",
    re.X | re.I,
)
# Only after these may the clause hold an "and", or be a sentence of its own.
_SAME_SUBJECT = re.compile(
    r"""[)\]]?[.,;]?\s(?:and\s)?(?:which|(?:this|it)(?=\s(?:was|is)\s)
    |(?:an?|the|this)\s(?:effect|difference|association|result)(?=\s(?:that|which|was|is)\s))\b""",
    re.X | re.I,
)
MAX_CLAUSE = 120
_REACH = 200


def name_estimate(group: list[Term], sentences: Sentences) -> tuple[Term, Term] | None:
    """Find the estimate of an interval that has none: "the HR for death was, in men, 1.26 (95% CI …".

    A ratio joins the group. Any other number is returned with its interval, since its null is not known.
    """
    if any(term.kind in HEADS for term in group):
        return None
    interval = next(term for term in group if term.kind == "interval")
    at = group.index(interval)
    opening = group[at - 1] if at and group[at - 1].kind == "p" else interval
    before = sentences.before(opening.start, _REACH)
    match = _NUMBER_BEFORE.search(before, max(0, len(before) - 70))
    start = opening.start - len(before) + (match.start() if match else 0)
    if not match or not (number := read_number(sentences.text, start)):
        return None
    named = list(ANY_RATIO.finditer(before, 0, match.start()))
    if named and not match["percent"] and not _OTHER_MEASURE.search(before, named[-1].end(), match.start()):
        ratio = Term("ratio", named[-1][0], start, number.end, [("", number)])
        if "." in number.text and not is_vital_sign(ratio) and is_centred(ratio, interval, within=0.06):
            group.insert(group.index(opening), ratio)
            return None
    estimate = Term("estimate", "", start, number.end, [("", number)])
    alone = not _COMPARES_GROUPS.search(before, 0, match.start())
    return (estimate, interval) if alone and is_centred(estimate, interval) else None


def set_beside(found: Found, estimate: Term, interval: Term) -> None:
    """Keep an unnamed estimate with its p-value."""
    found.extend(estimate.start, interval.end)
    found.cells |= {"estimate": estimate.value.text, **limits_of(interval)}
    infer_the_null(found)


def infer_the_null(found: Found) -> None:
    """For an estimate whose null is not known."""
    found.cells["test"] = _test_that_fits(found.cells)
    if found.cells["test"] != "p":
        found.doubt()


def _test_that_fits(cells: dict[str, str]) -> str:
    """An exact p, or a limit of the interval below 0, may show whether the null is 0 or 1."""
    p = cells["p"]
    if p[0] in ">n" or not 1e-300 < (value := float(p.lstrip("<"))) < 1:
        return "p"
    z = -NormalDist().inv_cdf(value / 2)
    by_test = {test: _z({**cells, "test": test}) for test in ("estimate", "ratio")}
    if p[0] == "<":
        return "estimate" if float(cells.get("ci_low", 0)) < 0 and by_test["estimate"] >= z else "p"
    fits = [test for test, computed in by_test.items() if _is_near(computed, z)]
    return fits[0] if len(fits) == 1 else "p"


def keep_lone_estimate(found: Found, group: list[Term]) -> None:
    """With neither an interval nor an SE it gives no test, but it still says how large the effect is."""
    estimates = [term for term in group if term.kind in ESTIMATES]
    if len(estimates) == 1 and not (term := estimates[0]).value.ambiguous:
        found.cells |= named_estimate(term)
        found.extend(term.start, term.end)


def take_unnamed_interval(found: Found, sentences: Sentences) -> None:
    """As in "(0.94, 0.69-1.28; p=0.68)". It could be a median and range, so p must follow from it."""
    before = sentences.before(found.start, 70)
    if found.cells["p"][0] in "<>n" or not (match := _THREE_NUMBERS.search(before)):
        return
    start = found.start - len(before)
    middle, low, high = (Number(match[at].replace("·", "."), start + match.end(at)) for at in (1, 2, 3))
    estimate = Term("estimate", "", start + match.start(), middle.end, [("", middle)])
    interval = Term("interval", "", middle.end, high.end, [("", low), ("", high)])
    cells = {**found.cells, "estimate": middle.text, **limits_of(interval)}
    if is_centred(estimate, interval) and _test_that_fits(cells) != "p":
        set_beside(found, estimate, interval)


def join(first: Found, second: Found, sentences: Sentences) -> bool:
    """Add the second to the first if they are parts of one result, of which at most one has a p-value."""
    if not (first.cells and second.cells) or ("p" in first.cells and "p" in second.cells):
        return False
    if not 0 <= second.start - first.end <= MAX_CLAUSE:
        return False
    gap = sentences.text[max(first.end, first.tail) : second.start]
    one_sentence = second.start < sentences.bounds(first.start)[1]
    if second.is_only_p:
        continues = _SAME_SUBJECT.match(gap) or (one_sentence and " and " not in gap)
        printed = sentences.text[second.start : second.end]
        asks = printed.startswith("Q") or ANOTHER_EFFECT.search(printed)
        if not continues or asks or _ANOTHER_CLAIM.search(gap) or ". " in gap[3:]:
            return False
        if Cue.ASSUMPTION in cues_in(gap + printed):
            return False
        first.cells["p"] = second.cells["p"]
        first.doubt()
    else:
        estimated, tested = (first, second) if "estimate" in first.cells else (second, first)
        if "statistic" in estimated.cells or "\n" in gap:
            return False
        if "estimate" in tested.cells and not _is_log_of(tested.cells, estimated.cells):
            return False
        if not (one_sentence or _SAME_SUBJECT.match(gap)):
            return False
        if not _is_near(_z(estimated.cells), _z(tested.cells)):
            return False
        p = first.cells.get("p") or second.cells.get("p")
        statistic = {name: cell for name, cell in tested.cells.items() if name not in OF_AN_ESTIMATE}
        first.cells = statistic | estimate_in(estimated.cells) | ({"p": p} if p else {})
    first.end = second.end
    return True


def _is_log_of(tested: dict[str, str], estimated: dict[str, str]) -> bool:
    """Whether the coefficient beside a statistic is that of the ratio."""
    if estimated["test"] != "ratio" or "statistic" not in tested:
        return False
    return math.isclose(float(tested["estimate"]), math.log(float(estimated["estimate"])), abs_tol=0.01)


def _is_near(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=0.12, abs_tol=0.05)


def _z(cells: dict[str, str]) -> float:
    """How many standard errors the result lies from its null, roughly; NaN if the cells do not say."""
    x = {name: float(cells[name]) for name in cells.keys() - {"test", "p", "measure"}}
    if cells["test"] in ("t", "z"):
        return abs(x["statistic"])
    if cells["test"] in ("f", "chi2"):
        return math.sqrt(abs(x["statistic"])) if x.get("df1", x.get("df")) == 1 else math.nan
    if "se" in x:
        return abs(x["estimate"]) / x["se"]
    if "ci_low" not in x or (cells["test"] == "ratio" and min(x["ci_low"], x["estimate"]) <= 0):
        return math.nan
    scale = math.log if cells["test"] == "ratio" else float
    width = scale(x["ci_high"]) - scale(x["ci_low"])
    critical = NormalDist().inv_cdf(0.5 + x.get("ci_level", 0.95) / 2)
    return abs(scale(x["estimate"])) * 2 * critical / width if width else math.nan
