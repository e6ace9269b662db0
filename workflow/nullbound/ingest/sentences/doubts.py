"""Numbers that are printed like a test against no effect, but whose words say that they may not be one."""

import re

from nullbound.ingest.sentences.assembly import Found
from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.joining import infer_the_null
from nullbound.results.reasons.sentences import Untested

_P_OF_SOMETHING_ELSE = re.compile(
    r"""\b[pP](?:.values?)?[\s_]?(?:for\s(?!superiority)|diff)|[0-9]\sfor\s(?:the\s)?differ
    |exact\s[pP]|\bI\s?\^?[2²]""",
    re.X,
)
# These describe and do not compare. A bare "estimate" may as well be a ratio or a prevalence.
_NOT_AN_EFFECT = re.compile(
    r"""(?<!effect\s)(?<!parameter\s)estimate(?!\s?[=:])|calibration\sslope|exponent|intraclass|concordance
    |\b(?!(?:the|an?|with|regression|beta|path|correlation|interaction|\w+ed)\s)[a-z]+\scoeff""",
    re.X | re.I,
)
_AGAINST_ONE = re.compile(r"\b(?:from|than)\s(?:unity|one|1(?:\.0+)?)\s?[(,;]|[Dd]ose.proportional")
_MAY_BE_PER_HUNDRED = re.compile(r"SMR|SIR|GMR|(?i:(?:mortality|incidence|mean)\sratio|ratio\sof\s)")
_PER_HUNDRED_FROM = 20


def doubt_the_pairing(found: Found, earlier: Found | None, sentences: Sentences) -> None:
    """The p-value after the second of two estimates may compare them."""
    if "p" not in found.cells:
        return
    is_second = (
        earlier is not None
        and "estimate" in earlier.cells
        and earlier.cells["test"] == found.cells["test"]
        and "p" not in earlier.cells
        and earlier.start >= sentences.bounds(found.start)[0]
    )
    if is_second or _P_OF_SOMETHING_ELSE.search(sentences.text, found.start, found.end + 20):
        found.doubt()


def doubt_the_null(found: Found, sentences: Sentences) -> None:
    if "statistic" in found.cells or not _has_another_null(found, sentences):
        return
    if "p" in found.cells:
        infer_the_null(found)
    else:
        found.cells, found.unread = {}, Untested.NULL_UNKNOWN


def _has_another_null(found: Found, sentences: Sentences) -> bool:
    """Nobody tests a Gini coefficient against 0, or a mortality ratio of 98 against 1."""
    cells, name = found.cells, sentences.before(found.start, 25) + sentences.text[found.start : found.end]
    if cells["test"] == "ratio":
        return float(cells["estimate"]) >= _PER_HUNDRED_FROM and bool(_MAY_BE_PER_HUNDRED.search(name))
    could_be_a_level = "se" not in cells and float(cells["ci_low"]) > 0
    return bool(
        (could_be_a_level and _NOT_AN_EFFECT.search(name))
        or _AGAINST_ONE.search(sentences.around(found.start))
    )
