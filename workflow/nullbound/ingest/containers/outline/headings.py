"""Which headings stand above a place in a document, whether or not their levels are marked."""

import re

from nullbound.ingest.containers.outline.captions import is_caption

MAX_HEADING_WORDS = 16
ABSTRACT = "Abstract"
UNMARKED = 0  # the level of a heading that is known only by its looks
MAX_ABSTRACT_WORDS = 550

_NUMBER = re.compile(r"(?:(?P<digits>[0-9]{1,2}(?:\.[0-9]{1,2}){0,4})\.?|[IVX]{1,4}\.)\s(?:\|\s)?(?=\D)")
_ABSTRACT = re.compile(r"(?:structured\s)?a\s?b\s?s\s?t\s?r\s?a\s?c\s?t|summary", re.I)
_STUDY = re.compile(r"(?:pilot\s)?(?:study|experiment)\s(?:[0-9]{1,2}[a-z]?|[ivx]{1,4})\b", re.I)
_END_MATTER = re.compile(
    r"""general\sdiscussion|references?|bibliography|literature\scited|acknowledge?ments?|appendix(?:\s\w(?::.*)?)?
    |supp(?:lementary|lemental|orting)\s(?:materials?|information)|tables|figures|figure\s(?:legends|captions)""",
    re.I | re.X,
)
_MAIN = re.compile(
    r"""introduction|background|(?:\w+,?\s(?:design\s)?(?:and|&)\s)?methods?|methodology|experimental\sprocedures
    |methods\sand\smaterials|results?(?:\s(?:and|&)\sdiscussion)?|discussion|conclusions?""",
    re.I | re.X,
)
_PART_OF_ABSTRACT = re.compile(
    r"""(?:background|introduction|context|importance|objectives?|aims?|purpose|method\w*|materials|design
    |setting|participants|patients|interventions?|main\s\w+|measurements|results|(?:principal\s)?findings
    |conclusions?|interpretation|funding|trial\sregistration)\b""",
    re.I | re.X,
)
_RESULT = re.compile(r"[=<>≤≥]|\.[0-9]{2}")
_KEYWORDS = re.compile(r"key\s?words?\b", re.I)
_OPENS_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?:\s?[:.—–]\s?|\s)(?=[A-Z])")
# The levels given to unmarked headings, below all that markup can give.
_OUTER, _MIDDLE, _INNER = 101, 102, 110


def name_in(heading: str) -> str:
    """The heading without its number."""
    number = _NUMBER.match(heading)
    return heading[number.end() if number else 0 :].rstrip(":. ")


def is_usual(heading: str) -> bool:
    """Whether it is one of the names that papers give to their main sections."""
    name = name_in(heading)
    return any(names.fullmatch(name) for names in (_MAIN, _END_MATTER, _ABSTRACT))


def could_be_heading(text: str) -> bool:
    return (
        text.count(" ") < MAX_HEADING_WORDS
        and text[:1].isalnum()
        and sum(map(str.isalpha, text)) > 2
        and not text[0].islower()
        and not (_RESULT.search(text) or is_caption(text))
    )


def names_section(line: str) -> bool:
    """Whether a line is a heading by its words alone."""
    return len(line) < 60 and not line[0].islower() and line[-1] != "." and is_usual(line)


def opens_abstract(paragraph: str) -> bool:
    return _OPENS_ABSTRACT.match(paragraph) is not None


class Sections:
    """Follows a document from its start. `path` holds the open headings, the outermost first."""

    def __init__(self) -> None:
        self.path: tuple[str, ...] = ()
        self._levels: list[int] = []
        self._is_empty = True  # whether the last heading has no text yet
        self._begun = False  # after which a "Summary" is no abstract
        self._abstract_words = 0
        self._abstract_parts: list[str] = []

    @property
    def in_abstract(self) -> bool:
        return self.path[:1] == (ABSTRACT,)

    def open(self, heading: str, level: int) -> None:
        name = name_in(heading) or heading
        if _KEYWORDS.fullmatch(name):
            self.close(1)
            return
        if _ABSTRACT.fullmatch(name) and not (self._begun and name.lower() == "summary"):
            name, level = ABSTRACT, level or _OUTER
            self._abstract_words, self._abstract_parts = 0, []
            self.close(1)
        elif level == UNMARKED:
            level = self._level_of(heading, name)
        self.close(level)
        self._levels.append(level)
        self._is_empty = True
        self.path += (name,)
        self._begun = self._begun or is_usual(name)

    def close(self, level: int) -> None:
        while self._levels and self._levels[-1] >= level:
            self._levels.pop()
        self.path = self.path[: len(self._levels)]

    def meet_paragraph(self, text: str) -> None:
        """An introduction often has no heading, so an abstract also ends at its keywords or its length."""
        self._is_empty = False
        if self.in_abstract and (self._levels[0] >= _OUTER or _KEYWORDS.match(text)):
            if _KEYWORDS.match(text) or self._abstract_words > MAX_ABSTRACT_WORDS:
                self.close(1)
            self._abstract_words += text.count(" ") + 1
        elif not self._begun and opens_abstract(text):
            self.open(ABSTRACT, UNMARKED)
            self._abstract_words = text.count(" ")

    def meet_caption(self) -> None:
        """A manuscript's tables and figures follow its references with no heading between."""
        if self.path and _END_MATTER.fullmatch(self.path[-1]) and self.path[-1][0] in "RrBbLl":
            self.close(self._levels[-1])

    def _level_of(self, heading: str, name: str) -> int:
        if self.in_abstract:
            if heading[0] == name[0] and self._is_part_of_abstract(name):
                self._abstract_parts.append(name.lower())
                return _INNER
            self.close(1)
        number = _NUMBER.match(heading)
        if number and "." in (number["digits"] or ""):
            return _MIDDLE + number["digits"].count(".")
        if (
            _STUDY.match(name)
            and self.path
            and _MAIN.fullmatch(self.path[0])
            and (self._is_empty or any(map(_STUDY.match, self.path)))
        ):
            return _MIDDLE + 1  # the studies are parts of the results, not the other way round
        if _END_MATTER.fullmatch(name) or _STUDY.match(name):
            level = _OUTER
        elif _MAIN.fullmatch(name) or (number and self._begun):
            level = _MIDDLE
        else:
            return _INNER
        # It ends any main section, and a later study does not belong to the end matter.
        for above, its_level in zip(self.path, self._levels, strict=True):
            if is_usual(above) and (its_level >= _OUTER or is_usual(name)):
                self.close(its_level)
                break
        return level

    def _is_part_of_abstract(self, name: str) -> bool:
        parts, name = self._abstract_parts, name.lower()
        if not parts:
            return self._abstract_words == 0 and _PART_OF_ABSTRACT.match(name) is not None
        opens_paper = name in ("introduction", "background") or name in parts
        return not opens_paper and _PART_OF_ABSTRACT.match(name) is not None
