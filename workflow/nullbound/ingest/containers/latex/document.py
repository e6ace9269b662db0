"""LaTeX: sections, paragraphs, floats and tabular environments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nullbound.ingest.containers.blocks import Block, Cell, Kind, Notice, grid, span, year_in
from nullbound.ingest.containers.glyphs import indent_of
from nullbound.ingest.containers.latex.macros import Expander, argument_at
from nullbound.ingest.containers.latex.nodes import (
    INCLUDES,
    LEVELS,
    Converter,
    Node,
    arguments_of,
    body_of,
    parse,
    required_of,
)
from nullbound.ingest.containers.outline import Outline, clean
from nullbound.ingest.containers.outline.headings import ABSTRACT
from nullbound.results.reasons.formats import Unread

_SPACE_BEFORE_LENGTH = re.compile(r"\\\\\s+(?=\[-?[\d.]+[a-z]{2}\])")  # of a row; the parser allows none
_FRONT_MATTER = re.compile(r"\\(title|date|journal|abstract)\s*+(?:\[[^\]]*+\])?(?=\s*+\{)")
_SKIPPED = ("comment", "thebibliography", "tikzpicture")
_STRUCTURAL = (*LEVELS, "item", "abstract", "title", "date", "journal", "includegraphics")


def read(path: Path, encoding: str) -> list[Block]:
    expander = Expander()
    source = expander.source(path.read_text(encoding))
    source = _SPACE_BEFORE_LENGTH.sub(r"\\\\", source)
    document = _Document(expander.printouts)
    preamble, begun, rest = source.partition(r"\begin{document}")
    # A preamble's definitions need not be balanced, so only these commands are parsed.
    for command in _FRONT_MATTER.finditer(preamble) if begun else ():
        document.add(parse(rf"\{command[1]}{{{argument_at(preamble, command.end())[0]}}}"))
    document.add(parse(body_of(source)))
    if begun and r"\end{document}" not in rest:
        document.outline.add(Notice("end of the file", Unread.DOCUMENT_CUT_SHORT))
    return document.outline.finish()


@dataclass
class _Float:
    captions: list[str] = field(default_factory=list)
    tables: list[list[list[Cell]]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pictured: bool = False


class _Document:
    def __init__(self, printouts: list[str]) -> None:
        self.outline = Outline()
        self.converter = Converter()
        self.printouts = printouts
        self.float: _Float | None = None
        self.numbers = {"Table": 0, "Figure": 0, "footnote": 0}

    def add(self, nodes: list[Node]) -> None:
        line: list[Node] = []
        for node in nodes:
            if _is_structure(node):
                self._add_text(line)
                line = []
                self._add_environment(node) if hasattr(node, "environmentname") else self._add_command(node)
            else:
                line.append(node)
        self._add_text(line)

    def _add_command(self, node: Node) -> None:
        name, citation = _name(node), self.outline.citation
        if name in LEVELS:
            self.outline.heading(self.converter.last_argument(node), LEVELS.index(name) + 1)
        elif name == "abstract":
            self._add_abstract(arguments_of(node))
        elif name == "date":
            citation.year = year_in(self.converter.last_argument(node))
        elif name in ("title", "journal"):
            setattr(citation, name, clean(self.converter.last_argument(node)) or None)
        elif name == "includegraphics" and self.float:
            self.float.pictured = True
        elif name == "item":
            self._add_text(arguments_of(node), opens_item=True)
        elif name != "includegraphics":
            self.add(_children(node))

    def _add_environment(self, node: Node) -> None:
        name = node.environmentname.rstrip("*")
        if name == "printout":
            self.outline.printout("".join(self.printouts[span(self.converter.text(node.nodelist)) - 1 :][:1]))
        elif name == "abstract":
            self._add_abstract(node.nodelist)
        elif name == "tabular" and self.float:
            self.float.tables.append(self._rows(node.nodelist))
            self._add_asides()
        elif name == "tabular" or (name.endswith(("table", "figure")) and not self.float):
            self._add_float("Figure" if name.endswith("figure") else "Table", node)
        elif name not in _SKIPPED:
            self.add(node.nodelist)

    def _add_abstract(self, nodes: list[Node]) -> None:
        self.outline.heading(ABSTRACT, 1)
        self.add(nodes)
        self.outline.end_section(1)

    def _add_float(self, kind: str, node: Node) -> None:
        self.float = found = _Float()
        self.add([node] if node.environmentname == "tabular" else node.nodelist)
        self.float = None
        self.numbers[kind] += bool(found.captions)
        label, caption = f"{kind} {self.numbers[kind]}" if found.captions else "", " ".join(found.captions)
        notes = [" ".join(found.notes)]
        for rows in found.tables or ([[]] if kind == "Table" and found.pictured else []):
            self.outline.table(rows, caption, notes, label)
            caption, notes = "", []
        for text in (caption, *notes):
            self.outline.paragraph(text, Kind.CAPTION, label)

    def _add_text(self, nodes: list[Node], *, opens_item: bool = False) -> None:
        for text in re.split(r"\n[ \t]*+\n", self.converter.text(nodes)):
            if self.float:
                self.float.notes.append(text)
            elif not opens_item or len(text) > 3:
                self.outline.paragraph(text)
        self._add_asides()

    def _add_asides(self) -> None:
        for name, text in self.converter.asides:
            if name in INCLUDES:
                self.outline.add(Notice("", Unread.INCLUDED_FILE, details={"name": clean(text)}))
            elif self.float:
                (self.float.captions if name == "caption" else self.float.notes).append(text)
            elif name == "caption":
                self.outline.paragraph(text, Kind.CAPTION)
            else:
                self.numbers["footnote"] += 1
                self.outline.paragraph(text, Kind.FOOTNOTE, f"footnote {self.numbers['footnote']}")
        self.converter.asides.clear()

    def _rows(self, nodes: list[Node]) -> list[list[Cell]]:
        rows = [[self._cell(cell) for cell in row] for row in _split(nodes)]
        rows = [row for row in rows if len(row) > 1 or row[0].text]
        # LaTeX types an empty cell under a \multirow, where other formats have none.
        covered: dict[int, int] = {}
        for number, row in enumerate(rows):
            at = 0
            for cell in list(row):
                if not cell.text and covered.get(at, 0) > number:
                    row.remove(cell)
                else:
                    covered[at] = number + cell.rows
                at += cell.columns
        return grid(rows)

    def _cell(self, nodes: list[Node]) -> Cell:
        text = self.converter.text(nodes)
        cell = Cell(clean(text), indent=indent_of("\n" + text))
        for node in _merges(nodes):
            size = span(self.converter.text(required_of(node)[:1]).strip())
            setattr(cell, "columns" if _name(node) == "multicolumn" else "rows", size)
        return cell


def _name(node: Node) -> str:
    return str(getattr(node, "macroname", ""))


def _children(node: Node) -> list[Node]:
    """What a group holds, or the last argument of a command such as \\resizebox."""
    return list(getattr(node, "nodelist", None) or arguments_of(node)[-1:])


def _is_structure(node: Node) -> bool:
    if hasattr(node, "environmentname"):
        return not node.environmentname.startswith(("equation", "align", "math", "displaymath", "array"))
    if _name(node) in ("footnote", "caption") or hasattr(node, "displaytype"):
        return False
    return _name(node) in _STRUCTURAL or any(map(_is_structure, _children(node)))


def _split(nodes: list[Node]) -> list[list[list[Node]]]:
    """The nodes of each cell of each row."""
    rows: list[list[list[Node]]] = [[[]]]
    for node in nodes:
        if _name(node) in ("\\", "tabularnewline"):
            rows.append([[]])
        elif getattr(node, "specials_chars", "") == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(node)
    return rows


def _merges(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if _name(node) in ("multicolumn", "multirow") and len(arguments_of(node)) > 2:
            yield node
        yield from _merges(_children(node))
