"""A page of HTML as a Word document, with real headings, tables, equations and figures."""

import base64
import copy
import io
import math
import re
import zipfile
from collections.abc import Iterable
from typing import cast

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Cell
from docx.text.paragraph import Paragraph
from lxml.html import HtmlElement

from nullbound.documents.columns import PAGE, most_stretch, widths
from nullbound.documents.inline import runs
from nullbound.documents.pdf import figure_files
from nullbound.printing.style import Style

PAPER = {"a4": (210, 297), "letter": (215.9, 279.4)}  # mm
FONT, TABLE_SIZE = "Times New Roman", 8.5
WIDEST_FONT = 1.3  # where FONT is missing, LibreOffice takes DejaVu Serif, which is this much wider
ALTERNATIVES = (
    '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    f'{nsdecls("m")}><mc:Choice Requires="m"/><mc:Fallback/></mc:AlternateContent>'
)
STYLES = {  # size, bold, and the space before and after, in points
    "Normal": (11, False, 0, 6),
    "Title": (18, True, 0, 6),
    "Subtitle": (11, False, 0, 3),
    "Heading 1": (13, True, 14, 4),
    "Heading 2": (11, True, 9, 2),
    "Caption": (10, False, 8, 7),
    "Table Text": (TABLE_SIZE, False, 1.5, 1.5),
    "Table Note": (8.5, False, 3, 10),
    "Bibliography": (10, False, 0, 3),
    "Contents": (11, False, 0, 1),
    "Quote": (10.5, False, 0, 6),
}
BY_TAG = {"h1": "Title", "h2": "Heading 1", "h3": "Heading 2", "li": "List Bullet", "figcaption": "Caption"}
BY_CLASS = {"kicker": "Subtitle", "note": "Table Note", "reference": "Bibliography", "quote": "Quote"}
FORMATS = {"i": "italic", "b": "bold", "th": "bold", "sub": "subscript", "sup": "superscript"}
SVG_URI = "data:image/svg+xml;base64,"


def _xml(tag: str, *children: BaseOxmlElement, **attributes: object) -> BaseOxmlElement:
    prefix = tag.partition(":")[0]
    element = OxmlElement(tag, {qn(f"{prefix}:{name}"): str(value) for name, value in attributes.items()})
    element.extend(children)
    return cast(BaseOxmlElement, element)


def to_docx(elements: Iterable[HtmlElement], style: Style, title: str = "") -> bytes:
    writer = _Writer(style, title)
    for element in elements:
        writer.add(element)
    return writer.saved()


class _Writer:
    def __init__(self, style: Style, title: str) -> None:
        self.document = document = docx.Document()
        section, (width, height) = document.sections[0], PAPER[style.paper.lower()]
        section.page_width, section.page_height = Mm(width), Mm(height)
        section.left_margin = section.right_margin = Pt((Mm(width).pt - PAGE) / 2)
        section.top_margin = section.bottom_margin = Mm(22)
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(_xml("w:fldSimple", _xml("w:r"), instr="PAGE"))
        for name, measures in STYLES.items():
            self._define(name, *measures)
        document.styles["Caption"].paragraph_format.keep_together = True
        document.styles["Quote"].paragraph_format.left_indent = Pt(18)
        hanging = document.styles["Bibliography"].paragraph_format
        hanging.left_indent, hanging.first_line_indent = Pt(18), Pt(-18)
        document.styles.element.xpath("//w:lang")[0].set(qn("w:val"), style.language)
        properties = document.core_properties
        properties.title = title[:255]
        properties.author = properties.comments = properties.last_modified_by = ""
        self.style_ids = {each.name: each.style_id for each in document.styles}
        self.bookmarks = 0

    def _define(self, name: str, size: float, bold: bool, before: float, after: float) -> None:
        """Afresh, since the fonts and colours of python-docx's own styles follow its theme."""
        styles = self.document.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            inherited.getparent().remove(inherited)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold, font.color.rgb = FONT, Pt(size), bold, RGBColor(0, 0, 0)
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0

    def add(self, element: HtmlElement) -> None:
        tag, kind = element.tag, element.get("class", "").partition(" ")[0]
        if tag == "table":
            self._table(element)
        elif tag == "img":
            self._picture(element)
        elif kind == "equation":
            self._equation(element)
        elif tag == "nav":
            for link in element.iter("a"):
                paragraph = self._paragraph(link, "Contents")
                paragraph._p.append(
                    _xml("w:hyperlink", *paragraph._p.r_lst, anchor=link.get("href", "#")[1:])
                )
        elif tag == "p" or tag in BY_TAG:
            self._paragraph(element, BY_TAG.get(str(tag)) or BY_CLASS.get(kind, "Normal"))
        elif isinstance(tag, str):
            for child in element:
                self.add(child)

    def _paragraph(self, element: HtmlElement, style: str, paragraph: Paragraph | None = None) -> Paragraph:
        paragraph = paragraph or self.document.add_paragraph()
        paragraph._p.style = self.style_ids[style]
        for text, tags in runs(element):
            font = paragraph.add_run(text).font
            for tag in sorted(tags & FORMATS.keys()):
                setattr(font, FORMATS[tag], True)
        if name := element.get("id"):
            self.bookmarks += 1
            paragraph._p.append(_xml("w:bookmarkStart", id=self.bookmarks, name=name))
            paragraph._p.append(_xml("w:bookmarkEnd", id=self.bookmarks))
        return paragraph

    def _table(self, table: HtmlElement) -> None:
        for caption in table.iter("caption"):
            self._paragraph(caption, "Caption").paragraph_format.keep_with_next = True
        rows = list(table.iter("tr"))
        grid = self.document.add_table(0, max(map(len, rows), default=1))
        grid.autofit = False
        stretch = min(most_stretch(table), WIDEST_FONT)
        for column, points in zip(grid.columns, widths(table, stretch), strict=False):
            column.width = Pt(points)
        style = self._table_text(math.floor(2 * TABLE_SIZE * stretch / WIDEST_FONT) / 2)
        margins = _xml("w:tblCellMar", _xml("w:left", w=0, type="dxa"), _xml("w:right", w=80, type="dxa"))
        properties = grid._tbl.tblPr
        properties.find(qn("w:tblLayout")).addprevious(_xml("w:tblBorders", _rule("top"), _rule("bottom")))
        properties.find(qn("w:tblLayout")).addnext(margins)
        for at, cells in enumerate(rows):
            row = grid.add_row()._tr
            row.get_or_add_trPr().extend([_xml("w:cantSplit"), *([_xml("w:tblHeader")] if at == 0 else [])])
            if len(cells) == 1 < len(row.tc_lst):  # a heading within the table
                row.tc_lst[0].merge(row.tc_lst[-1])
            for cell, element in zip(row.tc_lst, cells, strict=False):
                paragraph = self._paragraph(element, style, _Cell(cell, grid).paragraphs[0])
                if element.tag == "th" or len(rows) <= 7 or at >= len(rows) - 2:
                    paragraph.paragraph_format.keep_with_next = True
                if at == 0:
                    cell.get_or_add_tcPr().extend(
                        [_xml("w:tcBorders", _rule("bottom")), _xml("w:vAlign", val="bottom")]
                    )
        following = table.getparent().getnext()
        if following is None or following.get("class") != "note":
            self.document.add_paragraph(style="Table Text")

    def _table_text(self, size: float) -> str:
        """A style for each size that some table needs."""
        name = "Table Text" if size >= TABLE_SIZE else f"Table Text {size:g}"
        if name not in self.style_ids:
            self._define(name, max(size, 5), *STYLES["Table Text"][1:])
            self.style_ids[name] = self.document.styles[name].style_id
        return name

    def _equation(self, element: HtmlElement) -> None:
        """Office Math, with the same on one line for a program that cannot show that."""
        for leading in self.document.paragraphs[-1:]:
            leading.paragraph_format.keep_with_next = True
        paragraph = self._paragraph(_on_one_line(element), "Normal")
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        alternatives = parse_xml(ALTERNATIVES)
        alternatives[0].append(_xml("m:oMathPara", _xml("m:oMath", *_mathematics(element))))
        alternatives[1].extend(paragraph._p.r_lst)
        paragraph._p.append(alternatives)

    def _picture(self, image: HtmlElement) -> None:
        source = image.get("src", "")
        if not source.startswith(("data:image/png;base64,", "data:image/jpeg;base64,", SVG_URI)):
            return
        content = base64.b64decode(source.partition(",")[2])
        paragraph = self.document.add_paragraph()
        paragraph.alignment, paragraph.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
        paragraph.paragraph_format.space_before, paragraph.paragraph_format.space_after = Pt(8), Pt(0)
        picture = paragraph.add_run().add_picture(
            io.BytesIO(figure_files(content.decode())[1] if source.startswith(SVG_URI) else content)
        )
        picture._inline.docPr.set("descr", image.get("alt", ""))

    def saved(self) -> bytes:
        """Without the time of saving, which a zip file records for each of its members."""
        first, second = io.BytesIO(), io.BytesIO()
        self.document.save(first)
        with zipfile.ZipFile(first) as source, zipfile.ZipFile(second, "w") as target:
            for name in source.namelist():
                target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
        return second.getvalue()


def _rule(side: str) -> BaseOxmlElement:
    return _xml(f"w:{side}", val="single", sz=6, color="000000")


def _on_one_line(equation: HtmlElement) -> HtmlElement:
    equation = copy.deepcopy(equation)
    for top, bottom in equation.find_class("fraction"):
        for part, after in ((top, "/"), (bottom, "")):
            compound = " " in part.text_content()
            part.text, part.tail = "(" * compound + (part.text or ""), ")" * compound + after
    return equation


def _mathematics(element: HtmlElement, italic: bool = False) -> list[BaseOxmlElement]:
    """Italics, subscripts and fractions as Office Math."""

    def run(text: str | None) -> list[BaseOxmlElement]:
        if not text or not text.strip("\n"):
            return []
        letters = _xml("m:t")
        letters.text = re.sub(r"[ \n]+", " ", text)
        letters.set(qn("xml:space"), "preserve")
        return [_xml("m:r", letters) if italic else _xml("m:r", _xml("m:rPr", _xml("m:nor")), letters)]

    parts = run(element.text)
    for child in element:
        if child.get("class") == "fraction":
            top, bottom = map(_mathematics, child)
            parts.append(_xml("m:f", _xml("m:num", *top), _xml("m:den", *bottom)))
        elif child.tag == "sub" and parts:
            parts.append(_xml("m:sSub", _xml("m:e", parts.pop()), _xml("m:sub", *_mathematics(child))))
        else:
            parts += _mathematics(child, italic or child.tag == "i")
        parts += run(child.tail)
    return parts
