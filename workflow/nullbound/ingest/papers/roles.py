"""The roles that follow from headings and captions, and from the outcome that the paper calls primary."""

import re
from collections import Counter
from functools import cache

from nullbound.ingest.containers.blocks import Passage
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.papers.results import Result
from nullbound.ingest.papers.words import key_words
from nullbound.ingest.sentences.sections import SEPARATOR, Part, part_of
from nullbound.ingest.sentences.thresholds import makes_a_claim
from nullbound.ingest.sentences.titles import describes_the_sample, role_in_table, title_of
from nullbound.ingest.sentences.wording import Cue, cues_in
from nullbound.results.record import Hypothesis, Role

_AGAINST_BASELINE = re.compile(
    r"(?i:\b(?:vs\.?|versus|from|to|with|for)\sbaseline|baseline[-\s](?:vs|versus|to|adjusted|corrected)\b)"
)
_NUISANCE_ROW = re.compile(r"(?i:(?:^|[:,;]\s)(?:cut\s?[0-9]|random\seffects?)(?:$|[:,;]))")
_OUTCOME = r"[Pp]rimary\s(?:\w+\s){0,2}?(?:outcome|end.?point)s?(?:\s(?:measure|variable)s?)?"
_NAMES_PRIMARY = re.compile(
    rf"""{_OUTCOME}(?:\s(?:of|for|in)\s(?:th\w+|our)\s\w+|\sof\sinterest)?(?:\s(?:was|were|is|are)|:)\s
    (?:defined\sas\s)?(?P<outcome>[^.;,]{{3,100}})""",
    re.X,
)
_IS_PRIMARY = re.compile(
    rf"(?:^|[.;,]\s)(?P<outcome>[^.;,]{{3,100}})\s(?:(?:was|as)\s(?:the|our)\s|\(){_OUTCOME}"
)
_QUALIFIES = re.compile(
    r"\s(?:measured|assessed|defined|using|as|which|at|after|between|from|within|during)\s"
)
_WHERE_NAMED = (Part.ABSTRACT, Part.METHODS, Part.RESULTS, Part.UNKNOWN)
_AMONG_THE_FIRST = 3


def settle_roles(results: list[Result], passages: list[Passage]) -> None:
    of_heading, of_caption = cache(_role_under), cache(role_in_table)
    with_primary = set()  # sections
    for result in results:
        if result.role:
            continue
        if result.caption is not None:
            result.role = _role_of_row(result) or of_caption(result.caption)
        else:
            result.role = of_heading(result.section)
        if result.role == Role.BASELINE and not _may_be_baseline(result):
            result.role = ""
        elif result.role == Role.PRIMARY and not result.in_table:
            # What follows the first result under such a heading is mostly its further analyses.
            result.role = "" if result.section in with_primary else Role.PRIMARY
            with_primary.add(result.section)
    confirm_primary(results)
    _mark_checks_among_methods(results)
    _mark_background(results)
    if not any(result.role == Role.PRIMARY for result in results):
        _mark_named_outcome(results, passages)


def confirm_primary(results: list[Result]) -> None:
    """Withdraw the role from a result of a subgroup or a further analysis, whoever gave it."""
    for result in results:
        if result.role == Role.PRIMARY and not _may_be_primary(result):
            result.role = ""


def _may_be_baseline(result: Result) -> bool:
    """Of a row, only the column's heading is read: a characteristic may be called anything."""
    cues = cues_in(plain(result.label.rpartition(", ")[2] if result.in_table else result.sentence))
    # Under a mere description of the sample, a difference between its groups may be what was studied.
    before_treatment = Cue.CONTRAST in cues and "baseline" in result.section.rpartition(SEPARATOR)[2].lower()
    compares_groups = result.in_table or before_treatment or not cues.isdisjoint({Cue.BALANCE, Cue.BASELINE})
    return result.test != "ratio" and Cue.CHANGE not in cues and compares_groups


def _may_be_primary(result: Result) -> bool:
    if result.in_table:
        said = f"{result.label} . {title_of(result.caption or '')}"
    else:
        said = f"{result.sentence} . {result.section.rpartition(SEPARATOR)[2]}"
    return (
        result.part in _WHERE_NAMED
        and result.hypothesis not in (Hypothesis.INTERACTION, Hypothesis.TREND)
        and Cue.SIDE_ANALYSIS not in cues_in(plain(said))
    )


def _mark_checks_among_methods(results: list[Result]) -> None:
    """A few limits on p there that back no claim are rules or checks. Many mean a missed heading."""
    parts = Counter(result.part for result in results)
    if not 0 < parts[Part.METHODS] * 4 <= parts[Part.RESULTS]:
        return
    in_section = Counter(result.section for result in results)
    for result in results:
        if result.part is Part.METHODS and not result.in_legend and in_section[result.section] <= 3:
            only_a_limit = result.test == "p" and result.p is not None and result.p.relation != 0
            if only_a_limit and not makes_a_claim(result.sentence):
                result.role = result.role or Role.NUISANCE


def _mark_background(results: list[Result]) -> None:
    """Where a paper has its results under their own heading, those of its introduction are of other work."""
    if any(result.part is Part.RESULTS and not result.in_table for result in results):
        for result in results:
            if result.part is Part.INTRODUCTION and not result.in_legend:
                is_own = Cue.OWN_WORK in cues_in(plain(result.sentence))
                result.role = result.role if is_own else Role.CITED


def _role_under(section: str) -> str:
    for depth, heading in enumerate(reversed(section.split(SEPARATOR))):
        if rank := _rank_in(cues_in(plain(heading))):
            return rank
        if depth == 0 and describes_the_sample(heading.partition(" and ")[0]):
            return Role.BASELINE
    return ""


def _rank_in(cues: set[Cue]) -> str:
    return Role.PRIMARY if Cue.PRIMARY in cues else Role.SECONDARY if Cue.SECONDARY in cues else ""


def _role_of_row(result: Result) -> str:
    cues = cues_in(label := plain(result.label))
    if cues & {Cue.ASSUMPTION, Cue.HETEROGENEITY} or _NUISANCE_ROW.search(label):
        return Role.NUISANCE
    at_baseline = "baseline" in label.lower() and not _AGAINST_BASELINE.search(label)
    if at_baseline and not result.numbers.keys() & {"estimate", "statistic"}:
        return Role.BASELINE
    return _rank_in(cues)


def _mark_named_outcome(results: list[Result], passages: list[Passage]) -> None:
    """The first finding that is about the outcome named in "the primary outcome was …"."""
    named = [
        key_words(_QUALIFIES.split(match["outcome"])[0])
        for passage in passages
        if "rimary" in passage.text and part_of(SEPARATOR.join(passage.section)) in _WHERE_NAMED
        for pattern in (_NAMES_PRIMARY, _IS_PRIMARY)
        for match in pattern.finditer(plain(passage.text))
    ]
    outcomes = [words for words in named[:4] if words]
    candidates = [
        each for each in results if outcomes and each.usable and not each.role and _may_be_primary(each)
    ]
    for index, result in enumerate(candidates):
        if any(len(words & result.words) >= 0.6 * len(words) for words in outcomes):
            if _leads(result, candidates[:index]):
                result.role = Role.PRIMARY
            return


def _leads(result: Result, earlier: list[Result]) -> bool:
    """A paper tells its primary result early and first in its sentence, and with more than "p > .05"."""
    if result.in_table:
        return True
    before = [each for each in earlier if each.setting == result.setting]
    vague = result.test == "p" and result.p is not None and result.p.relation > 0
    return len(before) < _AMONG_THE_FIRST and all(each.unit != result.unit for each in before) and not vague
