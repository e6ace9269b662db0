"""What a result in running text is: its label, what kind of hypothesis it tests, and its role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nullbound.ingest.containers.blocks import Passage
from nullbound.ingest.sentences.assembly import Found
from nullbound.ingest.sentences.citations import is_cited
from nullbound.ingest.sentences.context import REACH, Sentences
from nullbound.ingest.sentences.labels import ITEM, is_empty, label_after, label_of, rest_of_phrase, shorten
from nullbound.ingest.sentences.procedure import hypothesis_in
from nullbound.ingest.sentences.sections import Part
from nullbound.ingest.sentences.wording import Cue, cues_in
from nullbound.results.record import Hypothesis, Role

# "The hazard ratio for death was 0.7" is all part of the result.
_SUBJECT_INSIDE = re.compile(
    r"[^=(\[]{2,40}?\s(?:for|of|in|between|with)\s[A-Za-z][^=(\[,:]+?(?=,|:|\swas|\swere|\s?=)"
)
_AFTERWORD = re.compile(r"(?:[^()\[\];.=<>]{0,50}(?=[)\]])|\s(?:for|by|in)\s[^,;()\[\].=<>]{0,40})?")
_HETEROGENEITY_BEFORE = re.compile(r"\bI\s?\^?[2²]\s?[=<>][^()]{0,25}$")
_INDEX_AFTER = re.compile(r"[^)]{0,20}\b(?:I\s?\^?[2²]|[CGN]FI|TLI|SRMR|RMSEA|comparative\sfit)")
_HOLDS_RESULT = re.compile(r"\b[pP]\s?[=<>]|\bCI\b")
_VERDICT = re.compile(
    r"[^.(]{0,120}+(?:\.(?:\s[^.(0-9]{0,120}+\.)?|$|\([^()]*margin)"
)  # "…, which shows noninferiority."
_SUPERIORITY = re.compile(r"(?i:superior)")
_OF_A_DIFFERENCE = re.compile(r"\b(?:differ(?:ed|ent)|null.hypothesis|NHST)\b")
_WITHIN_BOUNDS = re.compile(r"\b(?:within|bounds?)\b")
_PREMISE = re.compile(r"(?:Although|Because|Since|As|Given|Despite|After|Due\sto|With)\b[^,]*,(?=\s\w+\s\w)")
_ENDS_AT_BASELINE = re.compile(r"(?i:baseline)[\s(,]*$")
_ARMS = re.compile(r"(?i:\b(?:groups?|arms?|conditions|controls?|placebo)\b)")
_POOLING = re.compile(
    r"(?i:stud(?:y|ies)|trials|pooled|meta.?analy|(?:random|fixed).effect)|\bQ|\bI\s?\^?[2²]"
)
_POOLED = re.compile(r"(?i:pooled|meta.?analy|heterogen|(?:random|fixed).effect)")
_COCHRANS_Q = re.compile(r"Q\s?[(=]")
_SUBGROUPS = re.compile(r"(?i:subgroup|stratif|moderat(?:or|ion)|heterogeneity\s(?:by|according))")
_MARGINS = {Cue.NONINFERIORITY, Cue.EQUIVALENCE}
_DF_OF_A_FIT = 50  # a χ² with so many hardly ever compares groups


@dataclass(slots=True)
class Meaning:
    label: str
    hypothesis: Hypothesis | None = None
    role: Role | None = None


def meanings(results: list[Found], sentences: Sentences, passage: Passage, part: Part) -> Iterator[Meaning]:
    sentence, since, stem, stem_clause, stem_test = -1, 0, "", "", None
    for found in results:
        first, _ = sentences.bounds(found.start)
        if first != sentence:
            sentence, since, stem, stem_clause = first, first, "", ""
        clause = sentences.text[max(since, found.start - REACH) : found.start]
        if found.start - since > REACH:
            clause = clause.partition(" ")[2]
        if "estimate" in found.cells and (
            subject := _SUBJECT_INSIDE.match(sentences.text, found.start, found.end)
        ):
            clause += subject[0]
        meaning = Meaning(label_of(clause + rest_of_phrase(clause, sentences.text, found.end), stem))
        if is_empty(meaning.label):
            meaning.label = _label_elsewhere(found, sentences, passage) or meaning.label
        test = found.cells.get("test")
        if meaning.label != stem and ITEM not in meaning.label:
            stem, stem_clause, stem_test = meaning.label, clause, test
        elif test == stem_test or "p" in (test, stem_test):  # another kind of test asks another question
            clause = f"{stem_clause} {clause}"
        since = max(found.end, found.tail)
        if sentences.cues(found.start) or sentences.earlier_cues(found.start) or "p" not in found.cells:
            meaning.hypothesis = _hypothesis(found, sentences, clause)
            meaning.role = _role(found, sentences, clause)
        if test in ("p", "chi2") and _tests_a_model(found, sentences):
            meaning.role = Role.NUISANCE
        if is_cited(found.start, sentences, passage.cites, part):
            meaning.role = Role.CITED
        yield meaning


def _label_elsewhere(found: Found, sentences: Sentences, passage: Passage) -> str:
    """With no words before it, a result takes those after it, the sentence before, or the heading."""
    first, last = sentences.bounds(found.start)
    label = label_after(sentences.text[found.end : min(last, found.end + REACH)])
    earlier = sentences.before(first - 1) if first else ""
    if label.count(" ") < 2 and not _HOLDS_RESULT.search(earlier):
        label = label_of(earlier) or label
    heading = shorten(passage.section[-1]) if passage.section else ""
    return label or heading


def _hypothesis(found: Found, sentences: Sentences, clause: str) -> Hypothesis | None:
    printed = _with_afterword(found, sentences)
    cues = cues_in(f"{clause} {printed}")
    if _SUPERIORITY.search(printed) or (_SUPERIORITY.search(clause) and not cues & _MARGINS):
        cues -= _MARGINS
    elif not _OF_A_DIFFERENCE.search(clause):
        cues |= _margins_nearby(found, sentences, clause)
    if found.cells.get("test") == "ratio":
        cues -= {Cue.TREND, Cue.INTERACTION}  # it is the effect in one of the groups that were compared
    return hypothesis_in(cues_in(printed)) or hypothesis_in(cues)


def _margins_nearby(found: Found, sentences: Sentences, clause: str) -> set[Cue]:
    """A test of equivalence may be announced before the clause, and noninferiority concluded after it."""
    cues = set()
    if Cue.EQUIVALENCE in sentences.cues(found.start):
        cues = cues_in(sentences.before(found.start)) & {Cue.EQUIVALENCE}
    elif _WITHIN_BOUNDS.search(clause):
        cues = sentences.earlier_cues(found.start) & {Cue.EQUIVALENCE}
    if "p" not in found.cells and (verdict := _VERDICT.match(sentences.text, found.end)):
        cues |= cues_in(verdict[0]) & _MARGINS
    return cues


def _role(found: Found, sentences: Sentences, clause: str) -> Role | None:
    printed = _with_afterword(found, sentences)
    own, cues = cues_in(printed), cues_in(f"{clause} {printed}")
    estimated = not found.cells.keys().isdisjoint({"se", "ci_low"})
    if Cue.ASSUMPTION in own or (Cue.INTERACTION not in cues and _is_about_an_assumption(clause, estimated)):
        return Role.NUISANCE
    of_heterogeneity = Cue.HETEROGENEITY in (own if estimated else cues) and Cue.INTERACTION not in cues
    if of_heterogeneity and _is_about_pooled_studies(found, sentences):
        return Role.NUISANCE
    if Cue.BASELINE in cues and Cue.CHANGE not in cues and not estimated:
        compared = Cue.CONTRAST in cues or Cue.BASELINE in own or _ENDS_AT_BASELINE.search(clause)
        of_arms = Cue.BALANCE in cues or (compared and _ARMS.search(sentences.before(found.start)))
        return Role.BASELINE if of_arms else None
    return Role.SECONDARY if Cue.SECONDARY in cues else Role.PRIMARY if Cue.PRIMARY in cues else None


def _is_about_pooled_studies(found: Found, sentences: Sentences) -> bool:
    said = sentences.before(found.start) + _with_afterword(found, sentences)
    return bool(_POOLING.search(said)) and not _SUBGROUPS.search(said)


def _is_about_an_assumption(clause: str, estimated: bool) -> bool:
    """In "Although normality was violated, the groups differed" it is only a premise."""
    cues = cues_in(clause[premise.end() :] if (premise := _PREMISE.match(clause)) else clause)
    return Cue.ASSUMPTION in cues and (not estimated or "ntercept" in clause or "constant" in clause)


def _with_afterword(found: Found, sentences: Sentences) -> str:
    afterword = _AFTERWORD.match(sentences.text, found.end)
    return sentences.text[found.start : afterword.end() if afterword else found.end]


def _tests_a_model(found: Found, sentences: Sentences) -> bool:
    """A Q, or the p-value beside an I², tests heterogeneity. A χ² among indices of fit tests the fit."""
    if float(found.cells.get("df", 0)) >= _DF_OF_A_FIT and "model" in sentences.before(found.start):
        return True
    if _COCHRANS_Q.match(sentences.text, found.start) and _POOLED.search(
        said := sentences.around(found.start)
    ):
        return not _SUBGROUPS.search(said)
    before = sentences.before(found.start, 40)
    return bool(_HETEROGENEITY_BEFORE.search(before) or _INDEX_AFTER.match(sentences.text, found.end))
