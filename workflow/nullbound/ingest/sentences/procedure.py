"""What a sentence says of how a result's test was made: corrected, one-sided, or not in the usual way."""

import re

from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.sentences.assembly import Found
from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.wording import CORRECTIONS, Cue, cues_in
from nullbound.results.reasons import Reason
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import AGAINST_A_MARGIN, Hypothesis

_CALLED_CORRECTED = re.compile(
    r"(?<!un)(?:corrected|adjusted)\sp|\bp\s?[_.(-]?(?:adj|corr?|fdr|fwe|bonf|holm|tukey)", re.I
)
_UNCORRECTED = re.compile(r"(?:un|non-?)(?:corr|adjusted\sp)|p_?unc|nominal\sp", re.I)
_NOT_FOR_MULTIPLICITY = re.compile(
    r"\b(?:not?|without|unadjusted|nominal|chi|continuity|yates|geisser)\b", re.I
)
_TWO_SIDED = re.compile(r"\b(?:two|2)[-\s](?:tail|sided)", re.I)
_SINCE_LAST_RESULT = re.compile(r"(?i:(?:(?!pearson)[^;)=<>])*)$")
_REST_OF_BRACKET = re.compile(r"[\s,;(][^=<>()]{0,50}\)")
_HYPOTHESES = {
    Cue.NONINFERIORITY: Hypothesis.NONINFERIORITY,
    Cue.EQUIVALENCE: Hypothesis.EQUIVALENCE,
    Cue.TREND: Hypothesis.TREND,
    Cue.INTERACTION: Hypothesis.INTERACTION,
}
_MAY_CORRECT = CORRECTIONS | {Cue.POST_HOC}
_OF_PROCEDURE = _MAY_CORRECT | {Cue.ONE_SIDED, Cue.RESAMPLED, Cue.BY_RANKS, *_HYPOTHESES}
_NEARBY = 90


def close_to(text: str, start: int, end: int) -> str:
    """A result with the word or two on either side that may qualify it."""
    return text[max(0, start - 14) : end + 16]


def is_uncorrected(text: str) -> bool:
    return _UNCORRECTED.search(text) is not None


def is_two_sided(text: str) -> bool:
    return _TWO_SIDED.search(text) is not None


def marks_in(remark: str) -> list[Reason]:
    """Of a remark that is about one p-value alone, as in a trial record."""
    cues = cues_in(plain(remark))
    adjusted = cues & {Cue.PAIRWISE, Cue.CORRECTION} and not _NOT_FOR_MULTIPLICITY.search(remark)
    sides: list[Reason] = [Mark.ONE_SIDED] if Cue.ONE_SIDED in cues else []
    return [*sides, Mark.CORRECTED, Mark.ADJUSTED] if adjusted else sides


def hypothesis_in(cues: set[Cue]) -> Hypothesis | None:
    return next((hypothesis for cue, hypothesis in _HYPOTHESES.items() if cue in cues), None)


def set_hypothesis(found: Found, hypothesis: Hypothesis) -> None:
    """A test against a margin is not the test against no effect that its numbers would give."""
    if hypothesis in AGAINST_A_MARGIN and "p" in found.cells:
        found.keep_only_p()
    found.cells["hypothesis"] = hypothesis.value


def note_procedure(found: Found, sentences: Sentences) -> None:
    cues = sentences.cues(found.start)
    if Cue.CORRECTION in sentences.earlier_cues(found.start):
        cues = cues | {Cue.CORRECTION}
    if cues.isdisjoint(_OF_PROCEDURE):
        return
    close = close_to(sentences.text, found.start, found.end)
    if cues & _MAY_CORRECT and not is_uncorrected(close):
        found.reasons.append(Mark.CORRECTED)
        if _CALLED_CORRECTED.search(sentences.text, max(0, found.start - 12), found.end):
            found.reasons.append(Mark.ADJUSTED)
    if Cue.ONE_SIDED in cues and (not is_two_sided(close) or Cue.ONE_SIDED in cues_in(close)):
        found.reasons.append(Mark.ONE_SIDED)
    hypothesis = hypothesis_in(cues) and hypothesis_in(cues_in(sentences.text[found.start : found.end]))
    if hypothesis:
        set_hypothesis(found, hypothesis)
    elif Cue.EQUIVALENCE in cues and found.cells["test"] != "p":
        found.doubt()
    unusual = cues & ({Cue.RESAMPLED, Cue.BY_RANKS} if found.cells["test"] == "r" else {Cue.RESAMPLED})
    if unusual and {"p", "statistic"} <= found.cells.keys():
        if unusual & cues_in(_own_words(found, sentences)):
            found.keep_only_p()
        else:
            found.doubt()


def _own_words(found: Found, sentences: Sentences) -> str:
    before = _SINCE_LAST_RESULT.search(sentences.before(found.start, _NEARBY))
    after = _REST_OF_BRACKET.match(sentences.text, found.end)
    return " ".join(match[0] for match in (before, after) if match)
