"""A label says what was tested. Whether that is significant, or absent, is not for it to say."""

import re

_SIGNIFICANT = r"(?:(?:statistical(?:ly)?|highly|marginally)\s)*+significant"
_IS = (
    r"(?<!that\s)(?<!which\s)(?:was|were|is|are|remained)\s(?:(?:not|also|\w+ly|no\slonger|found\sto\sbe)\s)*"
)
_DOES = r"(?<!that\s)(?<!which\s)(?:(?:did|do|does)\s(?:not\s)?)?(?:\w+ly\s)*"
_DIFFERS = rf"\s(?:{_DOES}differ(?:ed)?|{_IS}(?:different|similar|comparable))\b(?:\ssignificantly)?"
_AN_EFFECT = (
    r"(?:[\w-]+\s){0,3}?(?:difference|effect|interaction|association|correlation|relationship|change)"
)
# Each pattern with what takes its place, in this order. The clause has a space before it.
_REWRITES = [
    (re.compile(pattern, re.X), words)
    for pattern, words in (
        (rf"(?:^|(?<=[,:]))\s(?:there\s(?:was|were)\s)?(?:[Nn]o|any)\s(?={_AN_EFFECT})", " "),
        (r"\s(?:was|were)\s(?:also\s)?(?:found|observed|seen|noted|detected|identified)\b(?!\sto\s)", ""),
        (
            rf"""\s(?:(?:{_IS}(?:associated|correlated|related)|{_DOES}correlated?)\s(?:\w+ly\s)?(?:with|to)
            |(?:did|do|does)\snot\s(?:\w+ly\s)?(?:predict|affect|influence)
            |(?:had|has)\sno\s(?:{_SIGNIFICANT}\s)?(?:effect|impact|influence)\son)\s""",
            " in relation to ",
        ),
        (rf"{_DIFFERS}\s(?:from|to)\s", " vs "),
        (rf"{_DIFFERS}(?=\s(?:between|among|across|by)\s)", " compared"),
        (rf"{_DIFFERS}(?=$|[,:]|\s(?:in|for|at)\s)", ""),
        (
            rf"""\s(?:{_IS}(?:non-?)?significant
            |(?:(?:did\snot|failed\sto)\s)?reach(?:ed)?\s(?:statistical\s)?significance)
            (?=$|[,:]|\s(?:for|in|at|between|when)\s)""",
            "",
        ),
    )
]
_MAY_HOLD_ONE = re.compile(r"ignifican|differ|similar|compara|relat|associat|found|observed|no[t ]|No ")
_OF_SIGNIFICANCE = re.compile(
    rf"(?:\san?)?(?<!was)(?<!were)(?<!cally)(?<!and)\s(?i:{_SIGNIFICANT})(?=\s)|\s(?i:{_SIGNIFICANT})ly(?:\sand)?"
)
_DENIAL = re.compile(r"\b(?i:no[rnt]?|none|neither|without)\b")
_DENIES_ALL = re.compile(rf"(?i:no|none|neither)\s(?!{_AN_EFFECT})")


def without_verdict(clause: str) -> str:
    """The direction of an effect stays, as the authors put it.

    >>> without_verdict("Pain did not differ significantly between the arms")
    'Pain compared between the arms'
    """
    if not _MAY_HOLD_ONE.search(clause) or _DENIES_ALL.match(clause):
        return clause
    clause = f" {clause}"
    for pattern, words in _REWRITES:
        clause = pattern.sub(words, clause)
    # "Not significantly higher" must not become "not higher".
    return (clause if _DENIAL.search(clause) else _OF_SIGNIFICANCE.sub("", clause)).lstrip()
