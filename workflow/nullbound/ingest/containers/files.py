"""Any file to blocks, by its extension and, for text, by what it holds."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path

from nullbound.errors import InputError, NoResultsError
from nullbound.ingest.containers import limits, lines, records, sheets
from nullbound.ingest.containers.blocks import Block, GuessedEncoding
from nullbound.ingest.containers.delimited import vcf
from nullbound.ingest.containers.delimited.table import Table
from nullbound.ingest.containers.encoding import BinaryFileError, Encoding, undecodable
from nullbound.ingest.containers.printout import smcl
from nullbound.ingest.containers.signs import restore_signs
from nullbound.ingest.containers.typeset import text
from nullbound.ingest.entries import Entry

Opener = Callable[[Path, str], Iterable[Block | Entry]]  # takes the name of the encoding too
# Each is a module with `read(path, encoding)`, imported when it is needed.
DOCUMENTS = {
    ".pdf": "typeset.pdf",
    ".docx": "word",
    ".tex": "latex.document",
    **dict.fromkeys((".html", ".htm", ".xhtml"), "markup.html"),
    **dict.fromkeys((".xml", ".nxml", ".tei"), "markup.jats"),
    **dict.fromkeys((".md", ".markdown"), "markup.markdown"),
}
PARQUET = (".parquet", ".pq")
NOT_PLAIN_TEXT = {".pdf", ".docx", ".xml", ".nxml", ".tei", ".zip", *PARQUET, *sheets.FORMATS}
TABLES = {".csv", ".tsv"}
# These hold results even when they are not text, so they must not be passed over like a scan or a program.
OF_RESULTS = {*TABLES, ".txt", ".spv", ".spo", ".jasp", ".omv", ".doc", ".rtf", ".odt", ".numbers", ".pages"}


def _open_text(path: Path, encoding: str) -> Iterable[Block]:
    """Programs name their tables .assoc or .regenie and their printouts .log or .lst, and both .txt."""
    table = Table(path, encoding)
    if table.sample[0].startswith("{\\rtf"):
        raise InputError("it is in Rich Text Format; open it in a word processor and save it as .docx")
    if vcf.is_vcf(table.sample):
        return [vcf.grid_of(table)]
    if smcl.is_smcl(table.sample[0]):
        return text.blocks_of(smcl.shown(table.text()))
    if table.is_all_table or _suffixes(path) & TABLES:
        return [table.grid()]
    return restore_signs(text.blocks_of(table.text()))


def _open_document(path: Path, encoding: str) -> list[Block]:
    """Its citation, passages, tables and notices, in reading order."""
    reader = import_module(f"{__package__}.{DOCUMENTS[path.suffix.lower()]}")
    try:
        blocks = reader.read(path, encoding)
    except RecursionError:
        raise InputError("its markup is nested too deeply to read; save it as PDF or plain text") from None
    if not blocks:
        raise InputError("it holds no text; supply a copy with the text of the manuscript")
    return restore_signs(blocks, has_unnamed=path.suffix.lower() == ".pdf")


OPENERS: dict[str, Opener] = {
    **dict.fromkeys(DOCUMENTS, _open_document),
    **dict.fromkeys(sheets.FORMATS, sheets.read),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), records.open_json),
    **dict.fromkeys(PARQUET, records.open_parquet),
    ".zip": records.open_zip,
}


def is_document(path: Path) -> bool:
    return path.suffix.lower() in (*DOCUMENTS, ".txt")


def _suffixes(path: Path) -> set[str]:
    return {suffix.lower() for suffix in path.suffixes[-2:]}


def open_file(path: Path, setting: str | None = None) -> Iterator[Block | Entry]:
    """`setting` is the user's `encoding`."""
    if not path.is_file():
        raise InputError("it is not a file that can be read; if it is a link, its target is missing")
    suffix, size = path.suffix.lower(), path.stat().st_size
    if not size:
        raise InputError("it is empty; save the results in it, or remove it")
    is_held_whole = suffix in OPENERS and suffix not in PARQUET
    limits.check_size(size, limits.MAX_WHOLE_BYTES if is_held_whole else limits.MAX_STREAMED_BYTES)
    try:
        encoding = Encoding("utf-8") if suffix in NOT_PLAIN_TEXT else lines.survey(path, setting)
        yield from OPENERS.get(suffix, _open_text)(path, encoding.name)
    except BinaryFileError as error:
        if suffix in OPENERS or _suffixes(path) & OF_RESULTS:
            raise
        raise NoResultsError(str(error)) from None
    except UnicodeError:
        raise undecodable(encoding.name) from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    if encoding.is_guess:
        yield GuessedEncoding(encoding.name)
