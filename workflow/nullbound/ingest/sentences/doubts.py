"""Numbers that are printed like a test against no effect, but whose words say that they may not be one."""

import re

from nullbound.ingest.sentences.assembly import Found
from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.joining import infer_the_null
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.sentences import Untested

_P_OF_SOMETHING_ELSE = re.compile(
    r"""\b[pP](?:.values?)?[\s_]?(?:for\s(?!superiority)|diff)|[0-9]\sfor\s(?:the\s)?differ
    |exact\s[pP]|\bI\s?\^?[2²]""",
    re.X,
)
# These describe and do not compare. A bare "estimate" may as well be a ratio or a prevalence.
_NOT_AN_EFFECT = re.compile(
    r"""(?<!effect\s)(?<!parameter\s)estimate(?!\s?[=:])|calibration\sslope
    |(?:gini|intraclass|kappa|alpha|reliability|concordance|agreement|dice|diffusion)\s(?:correlation\s)?coeff""",
    re.X | re.I,
)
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
        found.reasons.append(Mark.READING_IN_DOUBT)


def doubt_the_null(found: Found, sentences: Sentences) -> None:
    """Nobody tests a Gini coefficient against 0, or a mortality ratio of 98 against 1."""
    cells = found.cells
    if "se" in cells or "statistic" in cells or float(cells["ci_low"]) <= 0:
        return
    name = sentences.before(found.start, 25) + sentences.text[found.start : found.end]
    if cells["test"] == "estimate":
        unknown = _NOT_AN_EFFECT.search(name)
    else:
        unknown = _MAY_BE_PER_HUNDRED.search(name) if float(cells["estimate"]) >= _PER_HUNDRED_FROM else None
    if unknown and "p" in cells:
        infer_the_null(found)
    elif unknown:
        found.cells, found.unread = {}, Untested.NULL_UNKNOWN
