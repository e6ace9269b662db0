"""Trees of HTML, JATS and TEI to an outline. The three share their tables, sections and figures."""

import re
from collections.abc import Callable, Iterator

from nullbound.ingest.containers.blocks import Cell, Kind, grid, span
from nullbound.ingest.containers.elements import Element, name_of
from nullbound.ingest.containers.glyphs import indent_of
from nullbound.ingest.containers.markup.inline import BLOCKS, HEADINGS, IMAGES, inline, is_skipped, text_of
from nullbound.ingest.containers.outline import Outline, clean
from nullbound.ingest.containers.outline.captions import CAPTION
from nullbound.ingest.containers.outline.headings import ABSTRACT, UNMARKED

_BOLD = ("b", "strong", "bold")
_PADDING = re.compile(r"(?:padding-left|margin-left|text-indent)\s?:\s?([0-9]*\.?[0-9]+)(em|in|cm|)")
_POINTS = {"em": 12, "in": 72, "cm": 28, "": 1}
_INDENT_CLASS = re.compile(r"indent[-_]?([0-9]?)")


def add_tree(root: Element, outline: Outline) -> None:
    _Walk(outline).visit(root, name_of(root))


class _Walk:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.depth = 0  # of the sections that the markup nests
        self.where = ""  # of the footnote that is being read
        self.footnotes = 0

    def visit(self, element: Element, name: str) -> None:
        if is_skipped(element, name):
            return
        if name == "div" and "abstract" in f"{element.get('class')} {element.get('id')}".lower().split():
            name = "abstract"
        _VISITS.get(name, _Walk.contents)(self, element)

    def contents(self, element: Element) -> None:
        pieces = [element.text or ""]
        for child in element:
            name = name_of(child)
            if name in BLOCKS or (len(child) and _holds_blocks(child, name)):
                self._paragraph(pieces, element)
                pieces = []
                self.visit(child, name)
            else:
                pieces.append(inline(child, pieces[-1]))
            pieces.append(child.tail or "")
        self._paragraph(pieces, element)

    def _paragraph(self, pieces: list[str], parent: Element) -> None:
        if not (text := "".join(pieces).strip()):
            return
        if text == "\ufffd" and any(name_of(inner) in IMAGES for inner in parent.iter()):
            self.outline.picture()
        else:
            bold = len(parent) == 1 and name_of(parent[0]) in _BOLD and text == text_of(parent[0]).strip()
            kind = Kind.FOOTNOTE if self.where else Kind.BODY
            self.outline.paragraph(text, kind, self.where, bold=bold and name_of(parent) == "p")

    def heading(self, element: Element) -> None:
        self.outline.heading(text_of(element), self.depth + int(name_of(element)[1]))

    def title(self, element: Element) -> None:
        """The heading of a JATS section or a TEI division. In other places it is ordinary text."""
        parent = name_of(next(element.iterancestors(), element))
        if parent in ("sec", "app", "ack"):
            self.outline.heading(text_of(element), self.depth)
        elif parent == "div":
            self.outline.heading(f"{element.get('n', '')} {text_of(element)}", UNMARKED)
        elif parent not in ("abstract", "html"):
            self.contents(element)

    def section(self, element: Element) -> None:
        self.depth += 1
        if name_of(element) not in ("sec", "app", "ack"):
            self.outline.heading(ABSTRACT, self.depth)
        self.contents(element)
        self.outline.end_section(self.depth)
        self.depth -= 1

    def footnote(self, element: Element) -> None:
        self.footnotes += 1
        outer, self.where = self.where, f"footnote {self.footnotes}"
        self.contents(element)
        self.where = outer

    def item(self, element: Element) -> None:
        is_note = re.match(r"fn[-:]?[0-9]", element.get("id", ""))
        self.footnote(element) if is_note else self.contents(element)

    def figure(self, figure: Element) -> None:
        """A figure or a table, with its label, caption and notes."""
        label, caption, notes = _words_around(figure)
        tables = [table for table in figure.iter("{*}table") if not _is_inside_table(table, figure)]
        if (
            tables
            or name_of(figure) == "table-wrap"
            or figure.get("type") == "table"
            or CAPTION.match(caption)
        ):
            label = f"Table {label}" if label[:1].isdigit() else label
            for table in tables:
                last = table is tables[-1]
                self.outline.table(_rows(table), caption or _caption(table), notes * last, label)
                self._inner_tables(table)
                caption = ""
            if not tables:
                self.outline.table([], caption, notes, label)
        elif figure.find(".//{*}pre") is not None:
            self.contents(figure)
        else:
            label = f"Figure {label}" if label[:1].isdigit() else label
            self.outline.paragraph(" ".join([caption, *notes]), Kind.CAPTION, label)

    def table(self, table: Element) -> None:
        rows = [_cells(row) for row in _own_rows(table)]
        holds_page = any(name_of(inner) in (*HEADINGS, "pre") for inner in table.iter())
        holds_table = table.find(".//{*}table") is not None and (len(rows) < 2 or max(map(len, rows)) < 2)
        if holds_page or holds_table or sum(map(len, rows)) < 2:
            self.contents(table)  # it only lays out the page
        else:
            self.outline.table(_rows(table), _caption(table))
            self._inner_tables(table)

    def _inner_tables(self, table: Element) -> None:
        for inner in table.iterdescendants("{*}table"):
            if next(inner.iterancestors("{*}table")) is table and _has_columns(inner):
                self.table(inner)

    def caption(self, element: Element) -> None:
        self.outline.paragraph(text_of(element), Kind.CAPTION)

    def preformatted(self, element: Element) -> None:
        self.outline.printout(text_of(element))


_VISITS: dict[str, Callable[[_Walk, Element], None]] = {
    **dict.fromkeys(HEADINGS, _Walk.heading),
    **dict.fromkeys(("title", "head"), _Walk.title),
    **dict.fromkeys(("sec", "app", "ack", "abstract"), _Walk.section),
    **dict.fromkeys(("fig", "figure", "table-wrap"), _Walk.figure),
    **dict.fromkeys(("fn", "note"), _Walk.footnote),
    **dict.fromkeys(("pre", "preformat"), _Walk.preformatted),
    "figcaption": _Walk.caption,
    "li": _Walk.item,
    "table": _Walk.table,
}


def _holds_blocks(element: Element, name: str) -> bool:
    return not name.endswith("-formula") and any(name_of(inner) in BLOCKS for inner in element.iter())


def _words_around(figure: Element) -> tuple[str, str, list[str]]:
    """The label, the caption and the notes."""
    label, captions, notes = "", [], []
    for child in figure:
        name = name_of(child)
        if name == "label":
            label = clean(text_of(child))[:40].rstrip(". ")
        elif name in ("caption", "figcaption", "figDesc"):
            captions.append(text_of(child))
        elif name == "table-wrap-foot":
            notes += [
                text_of(note) for part in child for note in (part if name_of(part) == "fn-group" else [part])
            ]
        elif next(child.iter("{*}table"), None) is None and not (name == "head" and len(text_of(child)) < 15):
            notes.append(inline(child).strip("\ufffd"))
        notes.append(child.tail or "")
    return label, " ".join(captions).strip(), [note for note in (figure.text or "", *notes) if note.strip()]


def _caption(table: Element) -> str:
    return " ".join(map(text_of, table.iterchildren("{*}caption")))


def _rows(table: Element) -> list[list[Cell]]:
    nested = table.find(".//{*}table") is not None
    return grid([_cell(cell, nested) for cell in _cells(row)] for row in _own_rows(table))


def _is_inside_table(table: Element, wrap: Element) -> bool:
    outer = next(table.iterancestors("{*}table", wrap.tag), wrap)
    return name_of(outer) == "table"


def _own_rows(table: Element) -> Iterator[Element]:
    """The rows, without those of tables within cells. HTML may put the foot before the body."""
    for child in sorted(table, key=lambda child: name_of(child) == "tfoot"):
        if name_of(child) in ("tr", "row"):
            yield child
        elif len(child) and name_of(child) != "table":
            yield from _own_rows(child)


def _cells(row: Element) -> list[Element]:
    return list(row.iterchildren("{*}td", "{*}th", "{*}entry", "{*}cell"))


def _has_columns(table: Element) -> bool:
    rows = [_cells(row) for row in _own_rows(table)]
    return len(rows) > 1 and max(map(len, rows)) > 1


def _cell(element: Element, nested: bool) -> Cell:
    """A cell. A table within it is left out if it has rows and columns, to be read by itself."""
    if nested and any(map(_has_columns, element.iter("{*}table"))):
        parts = [(child, next(child.iter("{*}table"), None) is None) for child in element]
        text = (element.text or "") + "".join(
            inline(child) * kept + (child.tail or "") for child, kept in parts
        )
    else:
        text = text_of(element)
    cell = Cell(clean(text))
    if element.getprevious() is None:
        cell.indent = _indent(element, text)
    for name, value in element.items():
        if name in ("colspan", "cols") and value != "1":
            cell.columns = span(str(value))
        elif name in ("rowspan", "rows") and value != "1":
            cell.rows = span(str(value))
    return cell


def _indent(cell: Element, text: str) -> int:
    """Roughly in points, from leading spaces, padding and the classes that table packages write."""
    points = 3.0 * indent_of(text)
    for element in (cell, *list(cell)[:1]) if cell.attrib or len(cell) else ():
        if name_of(element):
            points += sum(float(n) * _POINTS[unit] for n, unit in _PADDING.findall(element.get("style", "")))
            level = _INDENT_CLASS.search(f"{element.get('class')} {element.get('content-type')}")
            points += 12 * int(level[1] or 1) if level else 0
    return round(min(points, 1000))
