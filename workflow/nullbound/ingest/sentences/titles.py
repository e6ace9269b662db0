"""What a caption or a heading says of the results under it. Text has been through `glyphs.plain`."""

import re

from nullbound.ingest.sentences.wording import Cue, cues_in
from nullbound.results.record import Role

_DESCRIBES_THE_SAMPLE = re.compile(
    r"""\bbaseline\s(?:\S+\s){0,4}?(?:characteristic|data|variable|value|feature|measure|parameter|information|status)
    |\bat\sbaseline|\bbaseline\W*$
    |\b(?:socio.?)?demographic(?:s\b|(?=,|\s(?:and|data|charact|variab|inform|feat|detail|profil|factor|param)))
    |\bat\s(?:study\s|the\s)?(?:entry|enrol|inclusion|admission|randomi)
    |\b(?:patients?|participants?|subjects?|sample|population|cohort|clinical|general)\W{0,2}\scharacteristics
    |\b(?:characteristics|description)\sof\s(?:\S+\s){0,3}(?:patients|participants|subjects|sample|population|cohort|groups|women|children)""",
    re.X | re.I,
)
_AND_LATER = re.compile(
    r"(?i:baseline(?:,|\sand|\s\(\w+\s0\))[^.]{0,40}\b(?:month|week|day|hour|min|h\b|end\b))"
)
_TITLE = re.compile(r"(?:Table\s\S+\s)?.{0,250}?(?:\.\s|$)")


def title_of(caption: str) -> str:
    """Its first sentence."""
    return match[0] if (match := _TITLE.match(caption)) else caption[:250]


def role_in_table(caption: str) -> str:
    """The role of the table's rows, or "" if the caption gives them none."""
    title = title_of(caption)
    if describes_the_sample(title):
        return Role.BASELINE
    return Role.SECONDARY if Cue.SECONDARY in cues_in(title) and "rimary" not in title else ""


def describes_the_sample(title: str) -> bool:
    about = _DESCRIBES_THE_SAMPLE.search(title) and not _AND_LATER.search(title)
    return bool(about) and Cue.CHANGE not in cues_in(title)
