"""What a paper says of its tests away from the results themselves: one-sided, corrected or resampled."""

import math
import re
from functools import cache
from itertools import groupby
from operator import attrgetter

from nullbound.ingest.containers.blocks import Passage
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.papers.results import Result
from nullbound.ingest.sentences.procedure import close_to, is_two_sided, is_uncorrected
from nullbound.ingest.sentences.wording import CORRECTIONS, Cue, cues_in
from nullbound.results.reasons.marks import Mark

_DECLARED = CORRECTIONS | {Cue.ALL_CORRECTED, Cue.ALL_ONE_SIDED, Cue.BOOTSTRAP, Cue.RANK_TEST}
_COMPARES_A_PAIR = re.compile(
    r"\b(?:vs|versus|v)\b|\w\s?[-–−]\s?\w.*=\s?0|\s[-–−]\s|(?i:contrast|pairwise|post.?hoc)"
)


def apply_declared_methods(results: list[Result], passages: list[Passage]) -> None:
    tested = [result for result in results if result.p and result.test != "p"]
    if not tested:
        return
    in_paper: set[Cue] = set()
    for _, section in groupby(passages, attrgetter("section")):
        in_paper |= cues_in(plain(" . ".join([passage.text for passage in section])), among=_DECLARED)
    of_caption = cache(cues_in)
    for result in tested:
        in_caption = of_caption(result.caption) if result.caption else set()
        if not in_paper and not in_caption:
            continue
        if Cue.ALL_ONE_SIDED in in_paper and not is_two_sided(_close_to(result)):
            result.marks += (Mark.ONE_SIDED,)
        if _may_be_corrected(result, in_paper) and not is_uncorrected(_close_to(result)):
            result.marks += (Mark.CORRECTED,)
        if Cue.RESAMPLED in in_caption or _may_not_follow(result, in_paper | in_caption):
            result.marks += (Mark.READING_IN_DOUBT,)


def _may_be_corrected(result: Result, cues: set[Cue]) -> bool:
    """Once a paper names a correction, any test of the kind that it applies to may have had it."""
    numbers = result.numbers
    if Cue.ALL_CORRECTED in cues:
        return True
    if result.test == "f":
        # Both df of a repeated measure are multiples of its levels less one. Two levels need no correction.
        return Cue.SPHERICITY in cues and math.gcd(*(int(numbers.get(df, 0)) for df in ("df1", "df2"))) > 1
    if result.test == "chi2":
        return Cue.CONTINUITY in cues and numbers.get("df") == 1
    if result.in_table:
        return Cue.PAIRWISE in cues and bool(
            _COMPARES_A_PAIR.search(f"{result.label} {result.sentence[:80]}")
        )
    return Cue.PAIRWISE in cues and result.test in ("t", "z", "estimate")


def _may_not_follow(result: Result, cues: set[Cue]) -> bool:
    """A bootstrap's p need not fit its interval, nor a rank test's exact p its z."""
    if result.test == "z":
        return Cue.RANK_TEST in cues and "estimate" not in result.numbers
    return Cue.BOOTSTRAP in cues and result.test in ("estimate", "ratio") and "ci_low" in result.numbers


def _close_to(result: Result) -> str:
    at = result.offset
    return result.label if result.in_table else close_to(result.sentence, at, at + len(result.printed))
