"""Which encoding a text is in, judged in the same way for every format."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

from nullbound.errors import InputError

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
# What spreadsheets and statistics programs write when they do not write Unicode.
CODE_PAGES = (
    *(WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "cp949", "gb18030", "big5", "mac-roman", "cp850"),
)
# How much each one's confidence counts, if not 1. Most files are Western.
WEIGHTS = {WESTERN: 2, "cp1257": 0.7, "mac-roman": 0.7, "cp850": 0.7}
WESTERN_START = 0.006  # about the confidence that one short word gives
CLEAR_LEAD = 2  # how many times likelier any other reading must be than the next
SIGNS = "°±²³µ×–—‘’“”•…§·€£†‡½\N{NO-BREAK SPACE}".encode(WESTERN)  # they tell nothing of a language
GARBLED = re.compile(r"[a-zA-Z][¹³¼¾¿”‚„†‡][a-zà-ÿ]|£[a-z]|[a-zà-ÿ][À-ÖØ-ÞŠŽŸ]|\ufffd")  # as no word is spelt
FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][@-\xff]*")
TELLING_WORDS = 5_000
HEAD_BYTES = 10_000  # within which a file declares its encoding
DECLARATION = re.compile(
    rb"""(?im)<(?:meta[^<>]{1,200}charset|\?xml[^<>]{1,40}encoding)\s?=\s?["']?([\w-]+)"""
    rb"|^\\usepackage\[(latin[0-9]|cp[0-9]+)\]\{inputenc\}"
)
BINARY = "it is a binary file, not text; save the results as UTF-8 text or as a spreadsheet"


class BinaryFileError(InputError):
    """The bytes are not text in any encoding."""


class Encoding(NamedTuple):
    name: str
    is_guess: bool = False  # so the user must be told


def encoding_of(data: bytes, setting: str | None = None) -> Encoding:
    """Unicode shows in the bytes. Other text takes the setting, the file's own word, or a guess."""
    if data.isascii() and b"\0" not in data:
        return Encoding("utf-8")
    from chardet import detect_all

    # Among numbers and English headings, a few foreign words would hardly weigh.
    words = dict.fromkeys(word[0] for word in islice(FOREIGN_WORD.finditer(data), TELLING_WORDS))
    sample = data if b"\0" in data else b" ".join(words)
    guesses = detect_all(
        sample, ignore_threshold=True, include_encodings=(*UNICODE, *CODE_PAGES), compat_names=False
    )
    if (best := guesses[0]["encoding"]) in UNICODE:
        return Encoding(best)
    if named := setting or _declared(data):
        return Encoding(_known(named))
    if best is None:
        raise BinaryFileError(BINARY)
    if _is_damaged_utf8(sample):
        raise undecodable("UTF-8")
    odds = {name: each["confidence"] * WEIGHTS.get(name, 1) for each in guesses if (name := each["encoding"])}
    return Encoding(_likeliest(sample, odds | {WESTERN: odds.get(WESTERN, 0) + WESTERN_START}), is_guess=True)


def _likeliest(words: bytes, odds: dict[str, float]) -> str:
    texts = {name: words.decode(name, "replace") for name in sorted(odds, key=odds.__getitem__, reverse=True)}
    best, *others = [name for name in texts if not GARBLED.search(texts[name])] or texts
    if texts[best] == texts[WESTERN] or (WESTERN in others and words.translate(None, SIGNS).isascii()):
        return WESTERN
    for rival in others:
        if CLEAR_LEAD * odds[rival] > odds[best] and texts[rival] != texts[best]:
            raise InputError(
                f"it is not UTF-8, and its bytes do not settle its encoding ({best} or {rival}, perhaps); "
                f"save it as UTF-8, or set `encoding`, as in --set encoding={best}"
            )
    return best


def _declared(data: bytes) -> str | None:
    """By HTML or LaTeX. Pages that say Latin-1 mean Windows's, with its dashes, as browsers take it."""
    found = DECLARATION.search(data, 0, HEAD_BYTES)
    name = found and _known((found[1] or found[2]).decode())
    return WESTERN if name in ("iso8859-1", "ascii") else name


def _is_damaged_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", "replace")
    return sum(not each.isascii() for each in text) > 3 * text.count("\N{REPLACEMENT CHARACTER}")


def _known(name: str) -> str:
    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        raise InputError(f"“{name}” is not an encoding; set `encoding` to a name such as cp1250") from None
    return codecs.lookup(name).name


def undecodable(encoding: str) -> InputError:
    return InputError(
        f"it is not {encoding} throughout, so it mixes encodings or is cut short; save it as UTF-8, "
        "or set `encoding`"
    )


def decode(data: bytes, setting: str | None = None) -> str:
    name = encoding_of(data, setting).name
    try:
        return data.decode(name)
    except UnicodeError:
        raise undecodable(name) from None
