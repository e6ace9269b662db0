"""The cues in a sentence, heading or caption. Their phrases are in workflow/schemas/wording.yaml."""

import re
from collections import defaultdict
from collections.abc import Container
from enum import StrEnum, auto
from functools import cache, lru_cache

from nullbound.resources import schema


class Cue(StrEnum):
    PAIRWISE = auto()
    SPHERICITY = auto()
    CONTINUITY = auto()
    CORRECTION = auto()
    POST_HOC = auto()
    ALL_CORRECTED = auto()
    ONE_SIDED = auto()
    ALL_ONE_SIDED = auto()
    RESAMPLED = auto()
    BY_RANKS = auto()
    BOOTSTRAP = auto()
    RANK_TEST = auto()
    CORRELATION = auto()
    INTERACTION = auto()
    TREND = auto()
    NONINFERIORITY = auto()
    EQUIVALENCE = auto()
    ASSUMPTION = auto()
    HETEROGENEITY = auto()
    BASELINE = auto()
    BALANCE = auto()
    CONTRAST = auto()
    CHANGE = auto()
    PRIMARY = auto()
    SECONDARY = auto()
    SIDE_ANALYSIS = auto()
    OTHER_WORK = auto()
    OWN_WORK = auto()
    RULE = auto()
    MAY_BE_RULE = auto()
    LEGEND = auto()


CORRECTIONS = frozenset({Cue.PAIRWISE, Cue.SPHERICITY, Cue.CONTINUITY, Cue.CORRECTION})

_LOOKAROUND = re.compile(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)")
_PART = re.compile(r"<([a-z ]+)>")
_GROUP = re.compile(r"\([^()]*\)")
_STEM = re.compile(r"(?<![^ ])[^\W\d_]+(?![?*])")
_WORD = re.compile(r"[^\W\d_]+")


def _stem(phrase: str) -> str:
    """The longest start of a word that the phrase cannot do without."""
    bare = _LOOKAROUND.sub("", re.sub(r"\\.|\[[^]]*\]", "_", phrase))
    while "(" in bare:
        bare = _GROUP.sub("_", bare)
    return max(_STEM.findall(bare), key=len)


@cache
def _index() -> dict[str, list[tuple[str, Cue, str]]]:
    """Each phrase with its stem, under the stem's first three letters."""
    index = defaultdict(list)
    for cue in Cue:
        for line in schema("wording")["cues"][cue].splitlines():
            phrase = _PART.sub(lambda part: schema("wording")["parts"][part[1]], line)
            stem = _stem(phrase)
            index[stem[:3]].append((stem, cue, phrase))
    return index


@cache
def _compiled(phrase: str) -> re.Pattern[str]:
    stem = _stem(phrase)
    opening = stem if phrase.startswith(stem) else ""  # a pattern that opens with letters is found far faster
    return re.compile(rf"{opening}(?<![^\W_]{opening}){phrase.removeprefix(opening)}")


@lru_cache(maxsize=100_000)
def _phrases_in(token: str) -> tuple[tuple[Cue, str], ...]:
    return tuple(
        (cue, phrase)
        for word in _WORD.findall(token)
        for stem, cue, phrase in _index().get(word[:3], ())
        if word.startswith(stem)
    )


def cues_in(text: str, among: Container[Cue] = frozenset(Cue)) -> set[Cue]:
    """The text must have been through `glyphs.plain`.

    >>> cues_in("Tukey's tests were one-tailed") == {Cue.PAIRWISE, Cue.ONE_SIDED, Cue.ALL_ONE_SIDED}
    True
    """
    tokens = text.lower().replace("-", " ").split()
    hints = filter(None, map(_phrases_in, set(tokens)))
    if not (hinted := {hint for of_token in hints for hint in of_token if hint[0] in among}):
        return set()
    lower = " ".join(tokens)
    return {cue for cue, phrase in hinted if _compiled(phrase).search(lower)}
