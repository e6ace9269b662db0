"""The words and figures by which two statements are seen to be about the same thing."""

import re
from functools import cache, lru_cache

from nullbound.ingest.containers.glyphs import plain
from nullbound.resources import schema

STEM = 6
_TOKEN = re.compile(r"[^\W\d_][^\W_]*(?:-[0-9]+\w*)?|(?<![\w.,·])[0-9]{1,2}(?![.,·]?[0-9]|\s?%)")
_ASIDE = re.compile(r"[(\[][^()\[\]]*[0-9][.·%][^()\[\]]*[)\]]")
_FIGURE = re.compile(r"(?<![\w.·])(?:[0-9]*[.·][0-9]+|[0-9]{2,})(?![0-9]|\s?%\s?(?:CI|conf)|(?<=1\.73)\s?m)")
_P_CELL = re.compile(r"[pP]?\s?[=<>≤≥]?\s?(0?\.[0-9]+)\D{0,4}")
_FURTHER_P = r"(?:(?:,|,?\sand)\s0?[.·][0-9]+(?=[,;)]|\sand))*"  # in a list
_P_VALUE = re.compile(rf"\b[pP](?:s|.values?|\s?trend)?[\s=<>≤≥]{{0,3}}[=<>≤≥]\s?[0-9.·]+{_FURTHER_P}")


@lru_cache(maxsize=1024)
def key_words(text: str) -> frozenset[str]:
    """
    >>> sorted(key_words("IL-6 was significantly lower in the treated group at 12 weeks"))
    ['12', 'il-6', 'treate', 'week']
    """
    return frozenset(map(_stem, whole_words(_ASIDE.sub(" ", plain(text)))))


def factors_in(words: frozenset[str]) -> set[str]:
    """Key words, with each level of a common factor under the factor's name."""
    return {_factors().get(word, word) for word in words} - {"intera", "trend"}


def whole_words(text: str) -> set[str]:
    return {token for token in _TOKEN.findall(plain(text).lower()) if token[:STEM] not in _generic()}


def figures_in(text: str) -> frozenset[str]:
    """The numbers of two digits or more, other than p-values."""
    figures = _FIGURE.findall(_P_VALUE.sub("", plain(text)))
    return frozenset(figure.replace("·", ".").lstrip("0") for figure in figures)


def p_in_cell(cell: str) -> float | None:
    return float(match[1]) if (match := _P_CELL.fullmatch(cell)) else None


def since_last_p(text: str) -> str:
    return text[max((p.end() for p in _P_VALUE.finditer(plain(text))), default=0) :]


@cache
def _generic() -> frozenset[str]:
    return frozenset(word[:STEM] for word in schema("wording")["generic_words"].split())


@cache
def _factors() -> dict[str, str]:
    factors = schema("wording")["factors"]
    return {_stem(level): factor for factor, levels in factors.items() for level in levels.split()}


def _stem(token: str) -> str:
    if not token.isalpha():
        return token
    return (token.removesuffix("s") if len(token) > 3 else token)[:STEM]
