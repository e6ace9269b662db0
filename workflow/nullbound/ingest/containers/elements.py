"""Safe ways to turn a file into text or an XML tree."""

import re
from functools import lru_cache
from pathlib import Path

from lxml import etree

from nullbound.errors import InputError
from nullbound.ingest.containers.encoding import decode
from nullbound.ingest.containers.glyphs import with_symbols

Element = etree._Element


def read_text(path: Path, encoding: str | None = None, declaration: re.Pattern[bytes] | None = None) -> str:
    """The file's text. `declaration` finds the name of the encoding, in formats that can state it."""
    data = path.read_bytes()
    declared = declaration.search(data, 0, 10_000) if declaration else None
    text = decode(data, encoding, declared[1].decode() if declared else None)
    return with_symbols(text.replace("\r\n", "\n").replace("\r", "\n"))


def parse_xml(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"its XML is damaged at line {error.lineno}; save or download it again") from None


def name_of(element: Element) -> str:
    """The tag without namespace or prefix; empty for a comment or an entity."""
    return _local(element.tag)


@lru_cache(maxsize=1024)
def _local(tag: object) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def year_in(date: str | None) -> int | None:
    year = re.search(r"(?<![0-9])(?:1[89]|20)[0-9]{2}(?![0-9])", date or "")
    return int(year[0]) if year else None
