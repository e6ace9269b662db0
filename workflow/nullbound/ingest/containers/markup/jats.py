"""The XML of papers: JATS, from journals and PubMed Central, and the TEI that GROBID writes."""

from pathlib import Path

from lxml import etree

from nullbound.ingest.containers.blocks import Block, Citation, year_in
from nullbound.ingest.containers.elements import Element, parse_xml
from nullbound.ingest.containers.markup.inline import text_of
from nullbound.ingest.containers.markup.tree import add_tree
from nullbound.ingest.containers.outline import Outline, clean

_ONLY_LOOKS = ("italic", "bold", "sub", "sc", "underline", "ext-link", "hr")  # the walk need not visit these
# Where the front matter of JATS, and then of TEI, holds each, the best first.
_TITLE = ("title-group/{*}article-title", "titleStmt/{*}title")
_JOURNAL = ("journal-title", "journal-id[@journal-id-type='nlm-ta']", "monogr/{*}title[@level='j']")
_DATE = ("pub-date[@pub-type='ppub']/{*}year", "pub-date/{*}year", "date[@type='published']")


def read(path: Path, encoding: str) -> list[Block]:  # XML always declares its own encoding
    root = parse_xml(path.read_bytes())
    etree.strip_tags(root, *_ONLY_LOOKS)
    outline = Outline()
    if (front := next(root.iter("{*}front", "{*}teiHeader"), None)) is not None:
        outline.citation = Citation(
            _first(front, _TITLE), year_in(_first(front, _DATE)), _first(front, _JOURNAL)
        )
    add_tree(root, outline)
    return outline.finish()


def _first(front: Element, paths: tuple[str, ...]) -> str | None:
    found = (element for path in paths for element in front.iterfind(".//{*}" + path))
    return next(filter(None, (element.get("when") or clean(text_of(element)) for element in found)), None)
