"""Whether a result is quoted from other work."""

import re
from bisect import bisect_left

from nullbound.ingest.sentences.context import REACH, Sentences
from nullbound.ingest.sentences.sections import Part
from nullbound.ingest.sentences.wording import Cue, cues_in

Spans = list[tuple[int, int]]

_CITATION = re.compile(
    r"""\[[0-9]{1,3}(?:\s?[-,]\s?[0-9]{1,3})*\]|(?<=[a-z]{3}|.[a-z)][.,])[⁰¹²³⁴-⁹]|\)[⁰¹²³⁴-⁹]|\)\.[0-9]{1,3}\b
    |(?<=[a-z)]\s)\([0-9]{1,3}(?:\s?[-,]\s?[0-9]{1,3})*\)(?=[.,;])
    |[A-Z][^\W\d_]+(?:\set\sal\.?)?(?:,\s|\s\()(?:19|20)[0-9]{2}[a-z]?[);,]""",
    re.X,
)
_REPORTED_BY = re.compile(
    r"""(?i:(?:previous|earlier|prior|original|published|another|recent)\s(?:\w+[-\s]){0,2}
    (?:stud(?:y|ies)|trials?|work|research|reports?|cohort|meta.analys[ie]s|review)
    |et\sal\.?|colleagues)(?:\s?[(\[][^()]{1,30}[)\]])?,?\s(?:\w+\s){0,2}
    (?:found|reported|show(?:ed|n)|observed|obtained|demonstrated)
    |[a-z]\s\((?:19|20)[0-9]{2}[a-z]?\)\s(?:found|reported|showed|observed|obtained)
    |\bin\sthe\sstudy\sby\s[^,(]*(?:\([^)]*)?$|(?:^In|\bthat\sin)\s(?:the|their)\soriginal\s(?:study|experiment|trial)\b""",
    re.X,
)
_AGREES_WITH = re.compile(r"(?i:\b(?:as|like|unlike|with|to|following|using|replicating|of|by|from)\b)")
_ENDS_QUOTATION = re.compile(r"[^“”]{0,400}+(?<=[).])”")
_JOINT = re.compile(r"[,;]|\s(?:and|with|by|than|to)\s")
_SENTENCES_BACK = 2


def is_cited(at: int, sentences: Sentences, cites: Spans, part: Part) -> bool:
    """Outside the introduction and the discussion, a citation is mostly that of a method."""
    if _ENDS_QUOTATION.match(sentences.text, at) and _has_citation(at, sentences, cites):
        return True
    reviews_others = part in (Part.INTRODUCTION, Part.DISCUSSION)
    if not reviews_others and Cue.OTHER_WORK not in sentences.cues(at):
        return False
    before = sentences.before(at)
    speaker = _last_speaker(before)
    if speaker is Cue.OWN_WORK:
        return False
    if not reviews_others:
        attributed = part is Part.UNKNOWN and speaker is Cue.OTHER_WORK and not _AGREES_WITH.search(before)
        return bool(_REPORTED_BY.search(before)) or (attributed and _has_citation(at, sentences, cites))
    if speaker is Cue.OTHER_WORK or _has_citation(at, sentences, cites):
        return True
    return Cue.OWN_WORK not in sentences.cues(at) and _continues_an_account(at, sentences, cites, part)


def _last_speaker(before: str) -> Cue | None:
    """In "our result agrees with a previous trial, which found …" it is the other work."""
    for piece in reversed(_JOINT.split(before)):
        if cues := cues_in(piece) & {Cue.OWN_WORK, Cue.OTHER_WORK}:
            return Cue.OWN_WORK if Cue.OWN_WORK in cues else Cue.OTHER_WORK
    return None


def _continues_an_account(at: int, sentences: Sentences, cites: Spans, part: Part) -> bool:
    """An account of other work often runs on for a sentence or two."""
    for _ in range(_SENTENCES_BACK):
        at = sentences.bounds(at)[0] - 1
        if at < 0:
            break
        if Cue.OWN_WORK in (cues := sentences.cues(at)):
            return False
        if _has_citation(at, sentences, cites) and (part is Part.INTRODUCTION or Cue.OTHER_WORK in cues):
            return True
    return part is Part.INTRODUCTION and bool(cites)


def _has_citation(at: int, sentences: Sentences, cites: Spans) -> bool:
    first, last = sentences.bounds(at)
    if (next_claim := sentences.text.find("); ", at, last)) > 0:
        last = next_claim + 1
    index = bisect_left(cites, (first, first))
    marked = index < len(cites) and cites[index][0] < last
    return marked or bool(_CITATION.search(sentences.text, max(first, at - REACH), min(last, at + REACH)))
