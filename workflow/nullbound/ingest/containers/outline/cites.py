"""Where a text cites another work."""

import re
from itertools import accumulate

from nullbound.ingest.containers.glyphs import SUPERSCRIPTS

# Readers put these two around a citation. Unicode reserves them for a program's own use.
_CITE_OPENS, _CITE_CLOSES = "\ufdd0", "\ufdd1"
_DIGIT = SUPERSCRIPTS[:10]
_RAISED_NUMBERS = re.compile(
    rf"""[{_DIGIT}](?:(?<=[a-z]{{3}}.)(?<![Cc]hi.)(?<!eta.)|(?<=[a-z)][.,;].)|(?<=\sal\..))
    [{_DIGIT}]{{0,2}}+(?:[,⁻][{_DIGIT}]{{1,3}}+)*+(?!\s?[=<>(])""",
    re.X,
)


def cited(text: str) -> str:
    """The text, marked as the citation of another work."""
    bare = uncited(text)
    core = bare.strip()
    return bare.replace(core, f"{_CITE_OPENS}{core}{_CITE_CLOSES}", 1) if core else text


def uncited(text: str) -> str:
    return text.replace(_CITE_OPENS, "").replace(_CITE_CLOSES, "")


def take_cites(marked: str) -> tuple[str, list[tuple[int, int]]]:
    """The text without its marks, and the start and end of each citation, marked or in superscript."""
    if marked.isascii():  # the marks and superscripts are not
        return marked, []
    parts = marked.replace(_CITE_CLOSES, _CITE_OPENS).split(_CITE_OPENS)
    text, marks = "".join(parts), list(accumulate(map(len, parts)))
    raised = (numbers.span() for numbers in _RAISED_NUMBERS.finditer(text))
    return text, sorted({*zip(marks[::2], marks[1::2], strict=False), *raised})
