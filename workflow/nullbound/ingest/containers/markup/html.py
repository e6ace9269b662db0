"""HTML and XHTML."""

import re
from pathlib import Path

from lxml import etree

from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import Block, Notice, year_in
from nullbound.ingest.containers.elements import Element
from nullbound.ingest.containers.markup.inline import text_of
from nullbound.ingest.containers.markup.tree import add_tree
from nullbound.ingest.containers.outline import Outline, clean
from nullbound.results.reasons.formats import Unread

# The parser stops at these, but browsers go on, and SAS and SPSS write one page after another in a file.
_ENDS = re.compile(r"</(?:html|body)\s*+>", re.I)


def read(path: Path, encoding: str) -> list[Block]:
    text = path.read_text(encoding)
    outline = Outline()
    root = add_html(text, outline)
    marked = "".join(map(text_of, root.findall(".//h1[@class='title']")[:1]))
    outline.citation.title = _meta(root, "citation_title", "dc.title") or clean(marked) or None
    outline.citation.journal = _meta(root, "citation_journal_title", "prism.publicationname")
    outline.citation.year = year_in(
        _meta(root, "citation_publication_date", "citation_date", "dc.date", "dcterms.date")
    )
    if _is_cut_short(text):
        outline.add(Notice("end of the file", Unread.DOCUMENT_CUT_SHORT))
    blocks = outline.finish()
    outline.citation.title = outline.citation.title or clean(root.findtext("head/title") or "") or None
    return blocks


def add_html(text: str, outline: Outline) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(_ENDS.sub("", text).encode(errors="replace") + b"<p>", parser)
    # The parser recovers from every fault but these, after which it drops the rest of the file.
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("its markup is too large or nested too deeply to read; save it as PDF or plain text")
    if root is None:
        return etree.Element("html")
    add_tree(root, outline)
    return root


def _meta(root: Element, *names: str) -> str | None:
    contents = {meta.get("name", "").lower(): clean(meta.get("content", "")) for meta in root.iter("meta")}
    return next(filter(None, map(contents.get, names)), None)


def _is_cut_short(text: str) -> bool:
    """Whether it ends within a comment, a table or a tag, or is a whole page that ends within a sentence."""
    text = text.lower().rstrip()
    if text.rfind("<!--") > text.rfind("-->"):
        return True
    if _ENDS.search(text[-2000:]):
        return False
    in_tag = re.search(r"</?[a-z][^<>]*+$", text[-2000:]) is not None
    in_table = text.count("<table") > text.count("</table")
    return in_tag or in_table or ("<html" in text and not text.endswith((">", ".")))
