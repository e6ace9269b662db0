"""What the words of one heading say that its column holds, by `schemas/column_names.yaml`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from nullbound.designs import DESIGNS
from nullbound.ingest.containers.glyphs import plain, tidy
from nullbound.resources import schema
from nullbound.results.record import input_columns

STATISTICS = ("t", "f", "chi2", "r", "z")
RATIOS = {"odds_ratio": "OR", "risk_ratio": "RR", "hazard_ratio": "HR", "ratio": None}
ESTIMATES = ("estimate", *RATIOS)
P_VALUES = ("p", "p_exact", "p_one_sided", "p_adjusted", "neg_log10_p", "log10_p")
# A row holds a result only if one of these is filled.
PRIMARY = (
    *(*P_VALUES, "result", "statistic", *STATISTICS, *ESTIMATES),
    *("mean2", "events2", *(design.needs[0].split()[0] for design in DESIGNS.values())),
)
WITH = "_with_"  # joins the names of two numbers that share a cell
LONGEST_HEADING = 90

_MARKS = re.compile(
    r"\s?(?:(?<!\s)\*+(?!\w)|\*+$|[†‡§¶]+|(?<=.)[#$]+$|\^[a-z#$](?:\s?,\s?[a-z]){0,3}\b|\^[#$]"
    r"|(?<=Sig\.)[a-e](?:,[a-e])*$|^__(?=.+__$)|(?<=[^_])__$"
    r"|(?<=[a-z.\d]{2})\([a-e](?:,[a-e])*\)$"
    # A raised number, unless it is a power of ten or a square such as R² or m².
    r"|(?<![⁻⁰¹²³⁴-⁹])(?<![x×*]10)(?<![x×] 10)(?!(?<=\b[A-OQ-Za-oq-z])²|(?<=[χηωτm])²)"
    r"[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,]*(?:(?<=[ )].)\))?$)"
)
_LEVEL = re.compile(
    r"(?:and|with)?(?:(\d\d(?:\.\d+)?)%?)?(?:ci|confidenceinterval|confidencelimits|confinterval)$"
)
_BRACKET = re.compile(r"(.+?)\s?(?:[(\[]([^()\[\]]+)[)\]]\s?[a-e]?|±\s?(S[DE]))")
_DEGREES = re.compile(r"(?:df ?= ?)?(\d{1,9}(?:, ?\d{1,9})?)")
_INTERVAL_OF = re.compile(r"(?i)(.*(?:\bC\.?I\.?|interval|limits))\s(?:of|for)\s(?:the\s)?(.+)")
_METHOD = re.compile(r"(?i)\b(?:M-H|IV|Peto),? (?:Random|Fixed),? |Wald (?=(?:\d\d% )?Conf)")
_P_WORD = re.compile(r"(?i)(?:(?<![a-z])p\s?[-_. ]?\s?val(?:ue)?s?[a-e]?(?![a-z])|p[-_.]?val(?:ue)?s?)")
_P_LETTER = re.compile(
    r"(?<![^\W_])(?:[pP]|Sig\.?|[sS]ignificance)(?![^\W_])|^p[a-c]$|^[pP](?=trend|inter|het)"
)


@dataclass(frozen=True)
class Meaning:
    name: str
    rank: int = 0  # of the pattern that matched
    qualifier: str = ""  # the rest of the heading: "Adjusted" in "Adjusted HR (95% CI)"
    level: float | None = None
    has_interval: bool = False
    is_difference: bool = False  # the heading rules out a ratio
    degrees: str = ""  # "58" in t(58)
    relation: str = ""  # "<" in a heading "p <"
    guessed: bool = False  # the heading only mentions a p, so the cells must bear it out

    @cached_property
    def first(self) -> str:
        return self.name.partition(WITH)[0]


@cache
def words(*path: str) -> re.Pattern[str]:
    """One of the patterns in the vocabulary that are matched against text as it is printed."""
    found = schema("column_names")
    for key in path:
        found = found[key]
    return re.compile(found.replace(" |", "|"), re.I)


@lru_cache(maxsize=20_000)
def unmarked(text: str) -> str:
    """Without footnote marks, of which a raised number may stand before a star."""
    return tidy(_MARKS.sub("", _MARKS.sub("", tidy(plain(text[:500])).removeprefix("**"))))


@lru_cache(maxsize=10_000)
def key_of(heading: str) -> str:
    text = unicodedata.normalize("NFKC", heading[:200]).casefold().replace("exp(-", "expminus")
    return re.sub(r"(?<!\d)\.|\.(?!\d)|[^\w%.]|_", "", re.sub(r"^[-−–]\s?log", "neglog", text))


_compiled = cache(re.compile)


@cache
def _patterns() -> list[tuple[str, str]]:
    """Every (our name, pattern): own names first, then the others in their listed order."""
    aliases = schema("column_names")["names"]
    own = dict.fromkeys([*input_columns(), *aliases])
    others = [(name, pattern) for name, patterns in aliases.items() for pattern in patterns]
    return [*((name, key_of(name)) for name in own), *others]


@cache
def _any_name() -> re.Pattern[str]:
    """Without groups, which would make it many times slower. Most cells are no name, and stop here."""
    return re.compile("|".join(re.sub(r"\((?:\?P<\w+>)?", "(?:", pattern) for _, pattern in _patterns()))


@lru_cache(maxsize=20_000)
def _exact(text: str) -> Meaning | None:
    key = key_of(re.sub(r"^c(?=[OHR]R\b)", "", text))  # "cOR" is a crude ratio, but "cor" a correlation
    suffix = _LEVEL.search(key) if key.endswith(("ci", "interval", "limits")) else None
    for candidate in filter(
        _any_name().fullmatch, (key, key[: suffix.start()] or "ci") if suffix else (key,)
    ):
        for rank, (name, pattern) in enumerate(_patterns()):
            if match := _compiled(pattern).fullmatch(candidate):
                level = _level(match.groupdict(), suffix[1] if suffix else None)
                difference = name == "difference"
                return Meaning("estimate" if difference else name, rank, "", level, bool(suffix), difference)
    return None


def _level(found: dict[str, str | None], percent: str | None) -> float | None:
    """From "95%", or from the tail that "0.025" or "2.5 %" cuts off."""
    if tail := float(found.get("tail") or float(found.get("percent") or 0) / 100):
        return round(1 - 2 * tail, 6)
    percent = found.get("level") or percent
    return float(percent) / 100 if percent else None


def _bracketed(text: str) -> Meaning | None:
    """A name, then in brackets its interval, SE, degrees of freedom or unit."""
    match = _BRACKET.fullmatch(text)
    if not match:
        return None
    inside = (match[2] or match[3]).strip()
    second = _exact(inside) or Meaning("")
    outer = _named(unmarked(match[1]), with_interval=second.name == "interval")
    if outer is None:
        return None
    if second.name == "interval":
        return replace(outer, level=second.level, has_interval=True)
    if outer.name in STATISTICS and (degrees := _DEGREES.fullmatch(inside)):
        return replace(outer, degrees=degrees[1])
    if (outer.name, second.name) in {("estimate", "se"), ("mean", "sd"), *((t, "df") for t in STATISTICS)}:
        return replace(outer, name=outer.name + WITH + second.name)
    if outer.name in (*ESTIMATES, "interval") and second.name != "se" and "=" not in inside:
        return replace(outer, qualifier=tidy(f"{outer.qualifier} {'' if second.name else inside}"))
    return None


def _qualified(text: str, with_interval: bool) -> Meaning | None:
    """A name after words such as "adjusted". Before an estimate with its interval, any words may stand."""
    parts = text.split(" ")
    for cut in range(1, len(parts)):
        found = _exact(" ".join(parts[cut:]))
        if found is None or found.name not in (*ESTIMATES, *STATISTICS, "p", "se"):
            continue
        usual = all(words("qualifiers").fullmatch(part.rstrip(".,")) for part in parts[:cut])
        sure = found.name in ESTIMATES and key_of(parts[cut]) not in ("b", "ratio", "estimate")
        if usual or (sure and (with_interval or found.has_interval)):
            return replace(found, qualifier=" ".join(parts[:cut]).rstrip(",:"))
    return None


def _named(text: str, with_interval: bool = False) -> Meaning | None:
    text = _METHOD.sub("", text)
    if (target := _INTERVAL_OF.fullmatch(text)) and (found := _exact(target[1])):
        return found
    if re.fullmatch(r"[pP](?:[- ]value)? ?[<≤]", text):
        return Meaning("p", relation="<")
    bracketed = _bracketed(text)
    if bracketed and WITH in bracketed.name:  # "b (SE)" is not statsmodels' `bse`
        return bracketed
    return _exact(text) or bracketed or _qualified(text, with_interval)


def names_log_p(heading: str) -> bool:
    return re.search(r"(?i)(?:log|ln)(?:10)?[_. ]?p(?![a-uw-z])", heading) is not None


def mentions_p(heading: str) -> bool:
    return bool(_P_WORD.search(heading) or _P_LETTER.search(heading) or names_log_p(heading))


def is_code(heading: str) -> bool:
    """Whether a program wrote it, rather than a person."""
    return re.fullmatch(r"\w+[_.][\w.]+|\w*[a-z][A-Z]\w*|\w{2,}[pP][vV]al\w*|pvalue-\w+", heading) is not None


def _some_p(text: str) -> Meaning | None:
    """ "P for trend", "T versus P p value": a p-value, and words on what it tests."""
    if re.fullmatch(r"(?i)(?:one|two)-(?:tailed|sided) .*test\b.*", text):
        return Meaning("p", qualifier=text, guessed=True)
    mention = _P_WORD.search(text) or _P_LETTER.search(text)
    if mention is None:
        return None
    rest = tidy(f"{text[: mention.start()]} {text[mention.end() :]}".replace("_", " ")).strip(" ,;:.-")
    rest = re.sub(r"^\((.*)\)$", r"\1", re.sub(r"^(?:for|of) ", "", rest))
    explicit = mention.re is _P_WORD
    if names_log_p(text) and is_code(text):
        return None
    if words("not_p").search(rest) and (is_code(text) or not explicit):
        return None
    known = hypothesis_in(text) or words("assumptions").search(text)
    if not explicit and not known and (is_code(text) or re.fullmatch(r"P\(\w{1,3}\)", text)):
        return None
    if not explicit and not known and mention[0] == "P" and not words("p_of").search(rest):
        return None  # it may be phosphorus, or a group's name
    return Meaning("p", qualifier=rest, guessed=True)


@lru_cache(maxsize=20_000)
def recognize(heading: str) -> Meaning | None:
    if not heading or len(heading) > LONGEST_HEADING:
        return None
    text = unmarked(heading)
    return _named(text) or _some_p(text)


def parted(heading: str) -> Iterator[tuple[str, Meaning]]:
    """Each way to read it as a name and a tag, as in `beta_meta` or "Control SD"."""
    parts = re.split(r"([\s_.,:]+)", unmarked(heading)) if len(heading) <= LONGEST_HEADING else []
    for cut in range(1, len(parts), 2):
        before, after = "".join(parts[:cut]), "".join(parts[cut + 1 :])
        for tag, name in ((before, after), (after, before)):
            if tag and name and (found := _named(name)):
                yield tag.strip("()"), found


def interval_target(heading: str) -> str:
    """ "Cohen's d" in "95% CI for Cohen's d"."""
    match = _INTERVAL_OF.fullmatch(unmarked(heading))
    return match[2] if match else ""


def hypothesis_in(text: str) -> str | None:
    kinds = schema("column_names")["hypotheses"]
    return next((kind for kind in kinds if words("hypotheses", kind).search(text)), None)
