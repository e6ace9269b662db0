"""The sentences of a text, and the clause that leads up to a result. Text has been through `glyphs.plain`."""

import re
from bisect import bisect_right

from nullbound.ingest.sentences.wording import CORRECTIONS, Cue, cues_in

_END = re.compile(
    r"""[.!?\n](?![0-9a-z])
    (?:(?<!\n)(?<!\bvs\.)(?<!\bal\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<![Ff]ig\.)(?<!\bcf\.)(?<![a-z]\.[a-z]\.)
    [)"”]?[⁰¹²³⁴-⁹,⁻]{0,20}+\s++(?=[("“]?[A-Z*†‡^⁰¹²³⁴-⁹])(?!\([pP]\s?[=<>])
    |(?<=[a-z]{5}\.)(?<!approx\.)\s(?=[0-9]+%?\s[a-z])|(?<=[a-z]{4}[a-z)]\.)\s(?=[a-z]{1,2}[A-Z]{2})
    |(?<=\n)[ \t\r]*+\n|(?=\^[a-z][a-z,]*+\s[A-Z]))""",
    re.X,
)
MAX_SENTENCE = 400  # that is quoted
REACH = 400  # how far a sentence is searched, so that a very long one costs no more
# The others are looked for in the whole paper, or only where a role is at stake.
_OF_A_SENTENCE = frozenset(Cue) - {Cue.ALL_CORRECTED, Cue.ALL_ONE_SIDED, Cue.SIDE_ANALYSIS}


class Sentences:
    """Each sentence is examined once, however many results it holds."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0, *[end.end() for end in _END.finditer(text)], len(text)]
        self._cues: dict[int, set[Cue]] = {}

    def bounds(self, at: int) -> tuple[int, int]:
        """Where the sentence at this offset starts and ends."""
        index = bisect_right(self._starts, at, 0, len(self._starts) - 1)
        return self._starts[index - 1], self._starts[index]

    def cues(self, at: int) -> set[Cue]:
        if (cues := self._cues.get(at)) is None:
            first, last = self.bounds(at)
            if (cues := self._cues.get(first)) is None:
                cues = cues_in(self.text[first:last], among=_OF_A_SENTENCE)
            self._cues[at] = self._cues[first] = cues
        return cues

    def earlier_cues(self, at: int) -> set[Cue]:
        """Those of the sentence before."""
        return self.cues(self.bounds(at)[0] - 1) if at >= self._starts[1] else set()

    def before(self, at: int, reach: int = REACH) -> str:
        """The end of what the sentence says up to this offset."""
        return self.text[max(self.bounds(at)[0], at - reach) : at]

    def around(self, at: int, reach: int = REACH) -> str:
        first, last = self.bounds(at)
        return self.text[max(first, at - reach) : min(last, at + reach)]

    def quotation(self, start: int, end: int) -> tuple[int, int]:
        """The sentence around a result, cut to a length that can be quoted."""
        first, last = self.bounds(start)
        if last < end:
            last = self.bounds(end - 1)[1]
        if last - first <= MAX_SENTENCE:
            return first, last
        room = max(0, MAX_SENTENCE - (end - start))
        first = max(first, start - max(room * 3 // 4, room - (last - end)))
        if not self.text[first - 1 : first].isspace() and first:
            first = self.text.find(" ", first, start) + 1 or first
        return first, min(last, first + MAX_SENTENCE)


def speaks_of_correction(text: str) -> bool:
    return not CORRECTIONS.isdisjoint(cues_in(text))


def speaks_of_one_side(text: str) -> bool:
    return Cue.ONE_SIDED in cues_in(text)
