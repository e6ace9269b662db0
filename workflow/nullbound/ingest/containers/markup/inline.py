"""The text of an element of HTML, JATS or TEI, with its superscripts, mathematics and citations."""

import re
from html.entities import html5

from lxml import etree

from nullbound.ingest.containers.elements import Element, name_of
from nullbound.ingest.containers.glyphs import from_symbol_font, raised
from nullbound.ingest.containers.outline.cites import cited, uncited

HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
BLOCKS = HEADINGS | frozenset({
    "html", "body", "div", "p", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "pre", "section",
    "article", "main", "aside", "header", "footer", "figure", "figcaption", "caption", "table", "tr",
    "td", "th", "center", "details", "summary", "hr",
    # JATS
    "front", "back", "sec", "title", "label", "abstract", "fig", "list", "list-item", "fn", "table-wrap",
    "table-wrap-foot", "boxed-text", "article-title", "ack", "app", "supplementary-material", "preformat",
    "article-meta", "ref-list", "contrib-group",
    # TEI
    "head", "figDesc", "note", "item", "row", "cell",
})  # fmt: skip
_SKIPPED = frozenset({
    "script", "style", "template", "noscript", "nav", "del", "s", "strike", "annotation", "annotation-xml",
    "mphantom", "ref-list", "sub-article", "journal-meta", "object-id", "alt-text", "listBibl", "fileDesc",
    "encodingDesc", "facsimile", "contrib-group", "aff", "permissions", "history", "pub-date", "article-id",
    "article-categories", "funding-group", "author-notes", "custom-meta-group", "alt-title", "textClass",
    "volume", "issue", "fpage", "lpage", "elocation-id",
})  # fmt: skip
IMAGES = frozenset({"img", "inline-graphic", "graphic"})
_MATH = frozenset({
    "math", "mrow", "mstyle", "semantics", "msub", "msup", "msubsup", "mfrac", "mfenced", "msqrt",
})  # fmt: skip
_TOKENS = frozenset({"mi", "mo", "mn", "mtext"})
_HIDDEN = re.compile(r"display\s?:\s?none")
_SYMBOL_FONT = re.compile(r"""font-family\s?:\s?["']?symbol""", re.I)
_RAISED = re.compile(r"vertical-align\s?:\s?super")
_REFERENCE = re.compile(r"#(?:[\w.-]*[._-])?(?:ref|bib|cit|CR|[BR][0-9])", re.I)


def is_skipped(element: Element, name: str) -> bool:
    if name in _SKIPPED:
        return True
    if not element.keys():
        return False
    # KaTeX writes each formula twice, and its MathML is the copy to read.
    return _HIDDEN.search(element.get("style", "")) is not None or "katex-html" in element.get("class", "")


def text_of(element: Element) -> str:
    if not len(element):
        return element.text or ""
    pieces = [element.text or ""]
    for child in element:
        pieces += [inline(child, pieces[-1]), child.tail or ""]
    return "".join(pieces)


def inline(element: Element, before: str = "") -> str:
    """The element as part of a line, after the text `before`."""
    name = name_of(element)
    if not name:
        is_entity = isinstance(element, etree._Entity)
        return html5.get((element.text or "")[1:], "\ufffd") if is_entity else ""
    if is_skipped(element, name):
        return ""
    if name in ("xref", "a", "ref"):
        return _link(element, before)
    if name in IMAGES:
        return "\ufffd"  # it may be a picture of a minus sign
    if name in ("br", "break", "lb"):
        return "\n"
    if name == "alternatives":
        forms = sorted(element, key=lambda form: {"math": 0, "tex-math": 1}.get(name_of(form), 2))
        return inline(forms[0]) if forms else ""
    if name == "tex-math" or (name == "span" and element.get("class", "").startswith("math ")):
        from nullbound.ingest.containers.latex.nodes import body_of, to_text

        return to_text(body_of(text_of(element)))
    return _math(element, name) if name in _MATH else _styled(element, name)


def _link(element: Element, before: str) -> str:
    text = text_of(element)
    kind = element.get("ref-type") or element.get("type")
    is_mark = kind == "table-fn" and text.replace(",", "").isalnum()
    if is_mark or ((before[-1:].isdigit() or before.endswith(".")) and text.isalnum()):
        text = raised(text)  # the mark of a note or a reference must not join the word or number before it
    return cited(text) if kind == "bibr" or (not kind and _REFERENCE.match(element.get("href", ""))) else text


def _styled(element: Element, name: str) -> str:
    text, style = text_of(element), element.get("style", "")
    if _SYMBOL_FONT.search(style) or element.get("face", "").lower() == "symbol":
        text = from_symbol_font(text)
    if name == "sup" or _RAISED.search(style) or element.get("rend") == "superscript":
        bare = uncited(text)
        return raised(text) if bare == text else cited(raised(bare))
    if name == "label":
        return f"{raised(text) if len(text.strip()) == 1 else text} "
    if name == "cite" or element.get("class") == "citation":
        return cited(text)
    return f"\n{text}\n" if name in BLOCKS else text


def _math(element: Element, name: str) -> str:
    # Nearly all of a formula's elements are bare tokens.
    texts = (
        text_of(child) if kind in _TOKENS else inline(child) for child in element if (kind := name_of(child))
    )
    parts = [text.strip(" \n\t") or " " for text in texts]
    if name in ("msup", "msubsup") and len(parts) > 1:
        return "".join([parts[0], raised(parts[-1]), *parts[1:-1]])
    if name == "mfenced":
        separator = element.get("separators", ",")[:1]
        return element.get("open", "(") + separator.join(parts) + element.get("close", ")")
    return ("√" if name == "msqrt" else "") + ("/" if name == "mfrac" else "").join(parts)
