"""Files that lie beside results and hold none: notes, backups, copies, scripts and pictures."""

import re
from collections.abc import Container
from functools import cache
from pathlib import PurePath

from nullbound.resources import schema
from nullbound.results.reasons.files import Passed

# These come and go with the programs that make them, so they are not even listed.
UNLISTED = re.compile(
    r"(?i)^(\.|~\$|readme(\.|$)|(thumbs\.db|desktop\.ini|__macosx|__pycache__|lost\+found)$)"
)
PACKED = re.compile(r"(?i)\.b?gz$")


@cache
def _by_extension() -> dict[str, Passed]:
    listed = schema("passed_over")["extensions"]
    return {f".{extension}": Passed(code) for code in listed for extension in listed[code]}


def stem_of(name: str, is_folder: bool) -> str:
    return name if is_folder else PurePath(PACKED.sub("", name)).stem


def by_name(name: str, is_folder: bool) -> Passed | None:
    known = schema("passed_over")
    name = PACKED.sub("", name.lower())
    if re.search(r"\.edits\b[^.]*\.(xlsx|csv)$", name):  # a study's own sheet never gets here
        return Passed.STRAY_EDITS
    if not is_folder and (why := _by_extension().get(PurePath(name).suffix)):
        return why
    for code, pattern in known["names"].items():
        if re.fullmatch(pattern, name):
            return Passed(code)
    for code, patterns in known["words"].items():
        if re.fullmatch("|".join(patterns), _words(name, is_folder)):
            return Passed(code)
    return None


def _words(name: str, is_folder: bool) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", stem_of(name.lower(), is_folder)))


def looks_private(name: str) -> bool:
    """Not for a folder of studies, where such a word may be part of a paper's title."""
    texts = schema("passed_over")["texts"]
    found, spared = (re.search(rf"\b({texts[key]})\b", _words(name, False)) for key in ("words", "unless"))
    return PurePath(name).suffix.lower() in texts["extensions"] and bool(found) and not spared


def is_copy(name: str, is_folder: bool, beside: Container[str]) -> bool:
    """`beside` holds the names in the same folder, in lower case."""
    originals = (_original(pattern, name, is_folder) for pattern in schema("passed_over")["copies"])
    return any(original and original.lower() in beside for original in originals)


def first_download(name: str, is_folder: bool) -> str | None:
    """`table.csv` for `table (1).csv`."""
    return _original(schema("passed_over")["numbered"], name, is_folder)


def _original(pattern: str, name: str, is_folder: bool) -> str | None:
    stem = stem_of(name, is_folder)
    match = re.fullmatch(pattern, stem, re.IGNORECASE)
    return match["original"] + name[len(stem) :] if match else None
