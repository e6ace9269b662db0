"""Word documents, as they read with all tracked changes accepted."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import Block, Cell, Kind, Notice, grid, span
from nullbound.ingest.containers.elements import Element, name_of, parse_xml
from nullbound.ingest.containers.glyphs import from_symbol_font, indent_of, is_fixed_width, raised
from nullbound.ingest.containers.limits import open_archive
from nullbound.ingest.containers.outline import Outline, clean
from nullbound.ingest.containers.outline.captions import is_caption
from nullbound.ingest.containers.outline.headings import ABSTRACT
from nullbound.results.reasons.formats import Unread

_PART = re.compile(r"(?:word|docProps)/(document|styles|footnotes|endnotes|core)2?\.xml")
_SKIPPED = frozenset({"del", "moveFrom", "Fallback", "instrText", "pPr", "rPr"})
_ATTACHED = ("txbxContent", "footnoteReference", "endnoteReference", "OLEObject")
_GLYPHS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "object": "\ufffd"}
_TABBED_ROW = re.compile(r"[^\t]{0,60}+(?:\t++[^\t=]{1,30}+){2,}+\s*")
MAX_PRINTED_WIDTH = 260  # a longer line is the prose of a manuscript typed in Courier
_ON = ("", "1", "true", "on")
MAX_HEADING_WORDS = 40  # a longer paragraph in a heading's style is text that follows the heading


def read(path: Path, encoding: str) -> list[Block]:  # its parts declare their own encoding
    with open_archive(path) as archive:
        found = filter(None, map(_PART.fullmatch, archive.namelist()))
        parts = {part[1]: parse_xml(archive.read(part[0])) for part in found}
    if "document" not in parts:
        raise InputError("it is damaged or is not a Word document; open it and save it again as .docx")
    document = _Document(parts)
    document.add_blocks(parts["document"])
    blocks = document.outline.finish()
    if "core" in parts and not document.outline.citation.title:
        document.outline.citation.title = clean(parts["core"].findtext("{*}title") or "") or None
    return blocks


class _Document:
    def __init__(self, parts: dict[str, Element]) -> None:
        self.outline = Outline()
        self.styles = {_attribute(style, "styleId"): style for style in parts.get("styles", ())}
        self.notes = {
            (kind, _attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in parts.get(f"{kind}s", ())
        }
        self.begun = False
        self.numbers = {"footnote": 0, "endnote": 0}

    def add_blocks(self, body: Element) -> None:
        elements = _contents(body, ("p", "tbl", "altChunk"))
        for is_printout, group in groupby(elements, key=self._is_printout):
            run = list(group)
            if is_printout:
                self.outline.printout("\n".join(map(_text, run)))
            for element in run:
                if name_of(element) == "tbl":
                    self._add_table(element)
                elif name_of(element) == "altChunk":
                    self.outline.add(Notice("", Unread.EMBEDDED_FILE))
                else:
                    if not is_printout:
                        self._add_paragraph(element)
                    self._add_attached(element)

    def _add_table(self, table: Element) -> None:
        cells = list(_contents(table, ("tc",)))
        if len(cells) == 1:  # it is only a box
            self.add_blocks(cells[0])
            return
        self.outline.table(_rows(table))
        for element in _contents(table, ("tbl", "p")):
            self._add_table(element) if name_of(element) == "tbl" else self._add_attached(element)

    def _add_paragraph(self, paragraph: Element) -> None:
        text, styles = _text(paragraph), self._styles(paragraph, "pPr/{*}pStyle")
        # A style's id is in the author's language, but its name is always English.
        names = [(_setting(style, "name") or "").lower() for style in styles]
        levels = [int(name[-1]) for name in names if re.fullmatch("heading [1-9]", name)]
        is_first, self.begun = not self.begun, self.begun or bool(text.strip())
        if not text.strip():
            if next(paragraph.iter("{*}blip", "{*}imagedata"), None) is not None:
                self.outline.picture()
        elif levels and text.count(" ") < MAX_HEADING_WORDS:
            self.outline.heading(text, levels[0])
        elif names[:1] == ["title"] or (
            is_first and _could_be_title(text) and self._is_bold(paragraph, styles)
        ):
            self.outline.citation.title = self.outline.citation.title or clean(text)
            self.outline.paragraph(text)
        else:
            if names[:1] == ["abstract"] and not self._follows_abstract(paragraph):
                self.outline.heading(ABSTRACT)
            kind = Kind.CAPTION if "caption" in names else Kind.BODY
            self.outline.paragraph(text, kind, bold=self._is_bold(paragraph, styles))

    def _add_attached(self, paragraph: Element) -> None:
        """Add the text boxes and notes of a paragraph after it, so that they never cut a sentence."""
        for element in _contents(paragraph, _ATTACHED):
            kind = name_of(element).removesuffix("Reference")
            if kind == "txbxContent":
                self.add_blocks(element)
            elif element.get("ProgID", "").startswith(("Excel", "Word")):
                self.outline.add(Notice("", Unread.EMBEDDED_FILE))
            elif (note := self.notes.pop((kind, _attribute(element, "id")), None)) is not None:
                self.numbers[kind] += 1
                self.outline.paragraph(_text(note), Kind.FOOTNOTE, f"{kind} {self.numbers[kind]}")
                for table in _contents(note, ("tbl",)):
                    self._add_table(table)

    def _styles(self, element: Element, path: str) -> list[Element]:
        """The element's style, and those on which that is based."""
        styles: list[Element] = []
        name = _setting(element, path)
        while name in self.styles and self.styles[name] not in styles:
            styles.append(self.styles[name])
            name = _setting(styles[-1], "basedOn")
        return styles

    def _follows_abstract(self, paragraph: Element) -> bool:
        before = paragraph.getprevious()
        return before is not None and "abstract" in (_setting(before, "pPr/{*}pStyle") or "").lower()

    def _is_bold(self, paragraph: Element, styles: list[Element]) -> bool:
        def is_bold(run: Element) -> bool:
            sources = [run, *self._styles(run, "rPr/{*}rStyle"), *styles]
            settings = (_setting(source, "rPr/{*}b") for source in sources)
            return next((setting for setting in settings if setting is not None), None) in _ON

        return all(is_bold(run) for run in _contents(paragraph, ("r",)) if _run(run)[0].strip())

    def _is_printout(self, element: Element) -> bool:
        """Whether it is a paragraph in a font of fixed width, as pasted output is, or a row set by tabs."""
        if name_of(element) != "p":
            return False
        if element.find("{*}r/{*}tab") is not None and _TABBED_ROW.fullmatch(_text(element)):
            return True
        styles = self._styles(element, "pPr/{*}pStyle")
        fonts = (_setting(each, "rPr/{*}rFonts", "ascii") for each in (*element.findall("{*}r")[:1], *styles))
        font = next(filter(None, fonts), _setting(element, "pPr/{*}rPr/{*}rFonts", "ascii"))
        fixed = is_fixed_width(f"{font} {_setting(element, 'pPr/{*}pStyle')}")
        return fixed and max(map(len, _text(element).split("\n"))) <= MAX_PRINTED_WIDTH


def _could_be_title(text: str) -> bool:
    return 3 < len(text.split()) < MAX_HEADING_WORDS and not is_caption(text) and "=" not in text


def _attribute(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.attrib.items() if str(key).endswith("}" + name)), "")


def _setting(element: Element, path: str, attribute: str = "val") -> str | None:
    found = element.find("{*}" + path)
    return None if found is None else _attribute(found, attribute)


def _contents(element: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """The outermost elements with these names, leaving out what was deleted."""
    for child in element:
        if name_of(child) in names:
            yield child
        elif name_of(child) not in _SKIPPED:
            yield from _contents(child, names)


def _rows(table: Element) -> list[list[Cell]]:
    rows = []
    above: dict[int, Cell] = {}
    for row in _contents(table, ("tr",)):
        if _setting(row, "trPr/{*}del") is not None:
            continue
        skipped = _setting(row, "trPr/{*}gridBefore")
        cells = [Cell("", span(skipped))] if skipped not in (None, "0") else []
        at = sum(cell.columns for cell in cells)
        for element in _contents(row, ("tc",)):
            if _setting(element, "tcPr/{*}vMerge") in ("", "continue") and at in above:
                above[at].rows += 1
            else:
                above[at] = _cell(element)
                cells.append(above[at])
            at += above[at].columns
        rows.append(cells)
    return grid(rows)


def _cell(element: Element) -> Cell:
    text = _text(element)
    margins = [_setting(element, "p/{*}pPr/{*}ind", side) for side in ("left", "start", "firstLine")]
    twips = sum(span(margin) for margin in margins if margin not in (None, "", "0")) + 60 * indent_of(text)
    return Cell(clean(text), span(_setting(element, "tcPr/{*}gridSpan")), indent=twips)


def _text(element: Element) -> str:
    # Word splits text into runs at will, so a superscript is put together before it is raised.
    runs = groupby(_runs(element), key=lambda run: run[1])
    return "".join((raised if up else str)("".join(text for text, _ in group)) for up, group in runs)


def _runs(element: Element) -> Iterator[tuple[str, bool]]:
    """Pieces of text, each with whether it is a superscript."""
    for child in element:
        name = name_of(child)
        if name == "r":
            yield _run(child)
        elif name in ("sSup", "sSubSup", "d", "f"):
            yield _equation(child), False
        elif name not in _SKIPPED and name != "tbl":
            yield from _runs(child)
            if name == "p":
                yield "\n", False


def _run(run: Element) -> tuple[str, bool]:
    if any(_setting(run, "rPr/{*}" + unseen) in _ON for unseen in ("vanish", "strike")):
        return "", False
    pieces = []
    for child in run:
        name = name_of(child)
        if name == "t":
            symbols = _setting(run, "rPr/{*}rFonts", "ascii") == "Symbol"
            pieces.append(from_symbol_font(child.text or "") if symbols else child.text or "")
        elif name == "sym":
            pieces.append(_symbol(child))
        elif name in _GLYPHS:
            pieces.append(_GLYPHS[name])
    return "".join(pieces), _setting(run, "rPr/{*}vertAlign") == "superscript"


def _symbol(element: Element) -> str:
    try:
        glyph = chr(int(_attribute(element, "char")[:4], 16))
    except ValueError:
        return "\ufffd"
    return from_symbol_font(glyph) if _attribute(element, "font") == "Symbol" else "\ufffd"


def _equation(element: Element) -> str:
    name = name_of(element)
    parts = [(name_of(child), _text(child)) for child in element if not name_of(child).endswith("Pr")]
    if name == "d":
        opening, between, closing = (
            usual if (given := _setting(element, "dPr/{*}" + setting)) is None else given
            for setting, usual in (("begChr", "("), ("sepChr", "|"), ("endChr", ")"))
        )
        return opening + between.join(text for _, text in parts) + closing
    if name == "f":
        return "/".join(text for _, text in parts)
    named = dict(parts)
    return named.get("e", "") + raised(named.get("sup", "")) + named.get("sub", "")
