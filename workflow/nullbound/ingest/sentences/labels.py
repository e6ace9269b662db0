"""What a result tests, in the words of its own clause."""

import re

from nullbound.ingest.sentences.terms.term import skip
from nullbound.ingest.sentences.verdicts import without_verdict
from nullbound.results.record import MAX_LABEL

ITEM = " … "  # between what a list is about and one of its items

_NUMBER = r"[-+~∼≈]?\s?[.·]?[0-9](?:[0-9.,·]*[0-9])?"
_UNIT = r"(?:\s?(?:[kmµμnd]?[gLlm]|mm\s?Hg|mmol|ms|s|points)(?:/\w+)?\b)?"
_ASIDE = re.compile(r"\s?[(\[](?![A-Za-z][A-Za-z-]{1,7}[0-9]?[)\]])[^()\[\]]*[)\]]")
_VALUE = re.compile(
    rf"""(?:(?:Cohen's|Hedges'|Somers's|partial|mean|all|both)\s)?
    (?:[^\s,;:(]{{1,12}}(?:\s[p2²]){{0,2}}\s?=|\b[A-Za-z]s?\s?[<>≤≥])\s?{_NUMBER}%?{_UNIT}
    |\b(?:9[059]\s?%\s?)?(?:confidence\sinterval\s)?\(?CI\b\)?\s?=?|°""",
    re.X,
)
_MEASUREMENT = re.compile(
    rf"""(?:\b(?:was|were|of|in|from|to|by|with|vs\.?|versus|and|an?)\s)*(?<![\w.·≤≥<>-])(?<![≤≥<>]\s)
    (?=[-+]?[0-9,]*(?:[.·/][0-9]|\s?[%±])){_NUMBER}(?:\s?[%€]|\s?(?:±|/|-)\s?{_NUMBER})*+
    {_UNIT}(?![\w%-]|[.,·][0-9]|\s(?:of|times)\s)""",
    re.X,
)
_FOOTNOTE = re.compile(
    r"[*†‡§¶“”]+|^[⁰¹²³⁴-⁹]+\)?\s|\^[A-Za-z](?:,\s?[A-Za-z]\b)*(?!\w)|(?<=[a-z]{3}|.[a-z][.,;)])[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,⁻]*"
)
_NEEDS_CLEANING = re.compile(r"[0-9()\[\]=<>*†‡§¶“”^⁰¹²³⁴-⁹\n]")
_LEAD_IN = re.compile(
    r"""(?:[\W_]++|(?:however|moreover|furthermore|further|in\s(?:addition|contrast|fact|particular|total|turn)(?=,)
        |(?:first|second|third|next|last)(?:ly)?(?=,)|note(?=[:.])|meanwhile|on\sthe\sother\shand|instead(?=,)
        |(?:th(?:is|ese)\s(?:\w+\s){0,2})?(?:was|were)\s(?:\w+ly\s)?(?:qualified|driven|accompanied)\sby
        |additionally|finally|similarly|likewise|thus|therefore|also|indeed|overall(?=,)|conversely|nevertheless
        |(?:interesting|important|specifical|notab|crucial|critical|surprising)ly|by\scontrast|for\s(?:example|instance)|again
        |as\s(?:expected|predicted|hypothesi[sz]ed|well\sas|(?:shown|seen|illustrated)\sin\s\w+\s\w+|did|was|were)
        |nor(?:\s(?:did|was|were))?|yet|as(?=\sthere)|that(?=\s(?:the|there)\s)
        |(?:(?:this|these|our|further|statistical)\s)?(?:analys[ie]s|results|anova|study|data)\s(?:also\s)?
            (?:showed|revealed|indicated|demonstrated|confirmed|yielded)(?:\sthat)?
        |and|but|or|whereas|while|(?:al)?though|with(?!\sre[gs])|respectively|which|there(?:\s(?:was|were|is|are))?|the|an?(?=\s[a-z])
        |we\s(?:also\s)?(?:found|observed|saw|detected)(?:\sthat)?
        |results(?=:|\s(?-i:[A-Z])))(?![\w-]))*+""",
    re.X | re.I,
)
_REPORTING = re.compile(
    r"""(?<!was)(?<!were)\s(?:show|reveal|indicat|demonstrat|confirm|suggest|found|find|yield)(?:ed|es|s)?\s
    (?:that\s)?""",
    re.X,
)
_NEXT_CLAUSE = re.compile(r";\s|,?\s(?:but|whereas|while|(?:al)?though|however,?)\s|,\swhere\s")
# A clause that opens so has its subject in an earlier one.
_CONTINUES = re.compile(
    r"""(?:in|at|for|with|on|to|than|among|after|from|by|versus|vs|compared|not|was|were|did|had|who|th(?:is|ese|ere)|it
    |(?:the\s)?differences?\s(?:was|were|did|with|between\s(?:the\s)?(?:two\s)?groups))\b|[0-9]""",
    re.X,
)
_SETTING = re.compile(
    r"""(?:compared|relative|in|as|after|when|among|for|at|on|during|using|according|consistent|of|from|by|despite
    |regarding|with|based|following|to|over|given|considering|comparing|because|since)\s[^,]{3,},\s""",
    re.X | re.I,
)
_WHO = re.compile(
    r"""(?:\S+\s){0,3}?(?:participants|patients|subjects|those|group)\b(?:(?!wh|that|they)[^,])*?
    \s(?:had|experienced|reported|exhibited)\s""",
    re.X | re.I,
)
_PADDING = re.compile(r"\b(?:statistically|highly|the|also|an?)\s")
_GROUPS = re.compile(
    r"\s(?:in|between|and|compared\s(?:with|to)|than(?:\sin)?)\s(?:\S+\s){0,2}(?:group|arm)s?\b(?!\s[A-Z0-9]\b)"
)
# A label that is no more than this does not say what was tested.
_EMPTY = re.compile(
    r"""(?:(?:th(?:is|ese)|it|differences?|effects?|results?|was|were|is|are|not?|statistically|highly|significant(?:ly)?
    |none|ns|also|did|reach|significance|between|the|two|groups)\b\s?)*""",
    re.X | re.I,
)
_LOOSE_END = re.compile(
    r"""and|or|with|an?|the|of|was|were|is|all|both|at|in|for|to|by|vs|versus|than|respectively|which|relation
    |(?:un)?(?:adjusted|corrected)|pooled|standardi[sz]ed|weighted|median|mean|log.rank|(?:one|two).(?:sided|tailed)""",
    re.X,
)
_PUNCTUATION = " \n,;:.([=-"
_REST_OF_CLAUSE = re.compile(r"[^,;()\[\]=<>.]{0,80}+(?!\.[0-9]|=)")
_INTERRUPTED = re.compile(
    r"\b(?:significant(?:ly)?|differences?|effects?|(?:in|de)creased?|higher|lower|greater|below|above)\s\($"
)
_GOES_ON = re.compile(
    r"[^()]{0,40}\)\s(?!(?:and|or|but|wh\w+|as|with|respectively)\b)(?P<words>[a-z][^,;()\[\]=<>.]{2,80})"
)
_POINTS_ELSEWHERE = re.compile(r"(?i:fig|table|see\s|(?:un)?standardi[sz]ed$)")
_WORD = re.compile(r"[^\W\d_]{2}")


def label_of(clause: str, stem: str = "") -> str:
    """The clause runs from the last result to this one. A mere item of a list is added to the `stem`.

    >>> label_of("However, we found that mean pain was 4.2 ± 1.1 in the treated group (")
    'Mean pain in the treated group'
    >>> label_of("), and religion (", stem="No link between defects and parity")
    'No link between defects and parity … religion'
    """
    words = _words_of(clause)
    own = without_verdict(words)
    if stem and (not own or (stem.count(" ") > 1 and (words.count(" ") < 3 or _CONTINUES.match(words)))):
        if len(own) > MAX_LABEL // 2:
            own = shorten(_trimmed(own.rpartition(", ")[2]) or own, MAX_LABEL // 2)
        return f"{shorten(stem, MAX_LABEL - len(own) - 3).rstrip('…')}{ITEM}{own}" if own else stem
    if len(own) > MAX_LABEL:
        own = shorten(_heart_of(words))
    return own[:1].upper() + own[1:] if own[1:2].islower() and own.partition(" ")[0].islower() else own


def rest_of_phrase(clause: str, text: str, end: int) -> str:
    """What follows a result that interrupts its phrase: "a significant (p < .05) rise in pulse"."""
    rest = clause.endswith("(") and _INTERRUPTED.search(clause[-30:]) and _GOES_ON.match(text, end)
    return f") {rest['words']}" if rest else ""


def label_after(text: str) -> str:
    """For a result that opens its sentence."""
    rest = _REST_OF_CLAUSE.match(text, skip(_LEAD_IN, text, 0))
    return label_of(rest[0]) if rest else ""


def is_empty(label: str) -> bool:
    return _EMPTY.fullmatch(label) is not None


def shorten(label: str, limit: int = MAX_LABEL) -> str:
    if len(label) <= limit:
        return label
    cut = label[:limit].rpartition(" ")[0] or label[: limit - 1]
    return (_trimmed(cut) or cut) + "…"


def _words_of(clause: str) -> str:
    """The clause without its numbers, its asides and the words that only lead into it."""
    clause = clause.rstrip(" ,(")
    if _NEEDS_CLEANING.search(clause):
        clause = _ASIDE.sub("", _ASIDE.sub("", clause))
        closing = re.match(r"[^(\[]*[)\]]", clause)  # the rest of the last result's bracket
        outer, *inner = re.split(r"\s?[(\[](?![\w-]+[)\]])", clause[closing.end() if closing else 0 :])
        outer, detail = _without_numbers(outer), _without_numbers(" ".join(inner))
        # The bracket of a result may open with the group or the measure that it is about.
        named = detail and not re.search(r"[0-9]{2}|[0-9]\.[0-9]|=", " ".join(inner)) and len(detail) < 30
        named = named and not _POINTS_ELSEWHERE.match(detail)
        clause = f"{outer}: {detail}" if named and outer else outer or detail
    return _trimmed(clause)


def _without_numbers(text: str) -> str:
    pieces = _MEASUREMENT.split(_VALUE.sub("", text))
    # In "pain fell from 7.4 at week 0 to 2.6 at week 4" all that follows is about the numbers.
    if (
        len(pieces) > 2
        and _trimmed(pieces[0]).count(" ") >= 3
        and not _NEXT_CLAUSE.search(text, len(pieces[0]))
    ):
        pieces = pieces[:1]
    text = " ".join(_FOOTNOTE.sub("", "".join(pieces)).split())
    return _trimmed(re.sub(r"\s*([,;:])(?:\s*[,;:])*", r"\1", text))


def _trimmed(text: str) -> str:
    text = text[skip(_LEAD_IN, text, 0) :].rstrip(_PUNCTUATION)
    while _LOOSE_END.fullmatch(text, last_word := text.rfind(" ") + 1):
        text = text[:last_word].rstrip(_PUNCTUATION)
    return text if _WORD.search(text) else ""


def _heart_of(clause: str) -> str:
    """Give up the words that say least, until the rest fits."""
    pieces = [piece for piece in _NEXT_CLAUSE.split(clause) if piece.count(" ") >= 3]
    telling = [piece for piece in pieces if not _CONTINUES.match(_trimmed(piece))]
    clause = _trimmed(telling[-1]) if telling else clause
    for opening in (_REPORTING.search, _SETTING.match, _WHO.match):
        too_long = len(without_verdict(clause)) > MAX_LABEL
        if too_long and (match := opening(clause)) and clause.count(" ", match.end()) >= 3:
            clause = _trimmed(clause[match.end() :])
    clause = without_verdict(clause)
    for padding in (_PADDING, _GROUPS):
        if len(clause) > MAX_LABEL:
            clause = padding.sub("", clause)
    return clause
