"""Collects a document's blocks, and gives each its section, its place and, for a table, its caption."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from nullbound.ingest.containers import printout
from nullbound.ingest.containers.blocks import Block, Cell, Citation, Grid, Kind, Notice, Passage
from nullbound.ingest.containers.glyphs import tidy, with_symbols
from nullbound.ingest.containers.outline.captions import (
    CAPTION,
    FIGURE,
    NOTE,
    attach_notes,
    is_caption,
    is_of_figure,
    move_to_mentions,
    take_feet,
)
from nullbound.ingest.containers.outline.cites import take_cites, uncited
from nullbound.ingest.containers.outline.headings import (
    ABSTRACT,
    UNMARKED,
    Sections,
    could_be_heading,
    is_usual,
    names_section,
)
from nullbound.results.reasons.formats import Unread

MAX_TITLE = 60
MAX_HEADER_ROWS = 4
_SPACED_POWER = re.compile(r"(?<=×10)\s+(?=⁻)")  # JASP starts a line of HTML for each element
_MARKS = re.compile(r"(?:[*†‡ᵃᵇᶜᵈᵉᶠᵍ ]|\^[a-z])*")
# The break in a list of results, one to a line.
NEXT_RESULT = re.compile(r"(?<=[0-9])[ \t]*+\n\s*+(?=[tFrzZQHχX](?:\^?[2²])?\s?[(\[][0-9])")


def clean(text: str) -> str:
    return tidy(text if text.isascii() else _SPACED_POWER.sub("", with_symbols(uncited(text))))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


@dataclass
class _Heading:
    text: str  # empty at the end of a section
    level: int


class Outline:
    def __init__(self) -> None:
        self.citation = Citation()
        self._entries: list[Passage | Grid | Notice | _Heading] = []
        self._tables = 0

    def heading(self, text: str, level: int = UNMARKED, where: str = "") -> None:
        title = clean(text)
        if is_caption(title):
            self.paragraph(text, where=where)
        elif title:
            self._entries += [_Heading(title, level), Passage(title, [(0, where)], kind=Kind.HEADING)]

    def end_section(self, level: int) -> None:
        self._entries.append(_Heading("", level))

    def paragraph(self, text: str, kind: Kind = Kind.BODY, where: str = "", *, bold: bool = False) -> None:
        for marked in NEXT_RESULT.split(text) if kind is Kind.BODY and "\n" in text else [text]:
            bare, cites = take_cites(tidy(with_symbols(marked)))
            if kind is Kind.BODY and _is_heading(bare, bold) and not self._follows_label():
                self.heading(bare, where=where)
            elif bare:
                self.add(Passage(bare, [(0, where)], kind=kind, cites=cites))

    def add(self, block: Passage | Grid | Notice) -> None:
        """Add a block whose place may be empty. A passage is a caption or a note if it looks like one."""
        last = self._entries[-1] if self._entries else None
        if isinstance(block, Passage) and block.kind is Kind.BODY:
            if is_caption(block.text) or self._follows_label():
                block.kind = Kind.CAPTION
            elif (isinstance(last, Grid) or _is(last, Kind.NOTE)) and NOTE.match(block.text):
                block.kind = Kind.NOTE
        self._entries.append(block)

    def table(
        self,
        rows: list[list[Cell]],
        caption: str = "",
        notes: Iterable[str] = (),
        label: str = "",
        place: str = "",
    ) -> None:
        """Add a table. Without a caption of its own it takes the one in the paragraphs before it.

        `label` is its number, if the markup gives one, and `place` the page or line, in formats with those.
        """
        self._tables += 1
        self.paragraph(caption, Kind.CAPTION, place)
        above = self._last_captions() if caption.strip() or not label else []
        caption = " ".join(block.text for block in above)
        named = CAPTION.match(caption)
        where = place or label or (named[0] if named else f"Table {self._tables}")
        for block in () if place else above:
            block.places = [(0, f"{where}, caption")]
        rows = [row for row in rows if row]
        feet = take_feet(rows)
        _join_marks(rows)
        _rank_indents(rows)
        if any(cell.text for row in rows for cell in row):
            caption = f"{label}. {caption}" if label and caption and not named else caption
            self.add(Grid(where, rows, caption or self._caption_carried(where), numbered=not place))
        elif label or caption or not rows:
            self.add(Notice(where, Unread.TABLE_IS_PICTURE))
        for note in (*feet, *notes):
            self.paragraph(note, Kind.NOTE)

    def picture(self) -> None:
        """A picture under a table's caption is that table."""
        if (above := self._last_captions()) and (named := CAPTION.match(above[0].text)):
            self.add(Notice(named[0], Unread.TABLE_IS_PICTURE))

    def printout(self, text: str) -> None:
        """Add preformatted text: the tables that a program printed, and the paragraphs between them."""
        lines: list[str] = []
        for _, part in [*printout.split(uncited(text)), (0, "")]:
            if isinstance(part, str) and part.strip():
                lines.append(part)
                continue
            self.paragraph("\n".join(lines))
            lines = []
            if isinstance(part, Grid):
                part.where = ""
                self.add(part)

    def finish(self) -> list[Block]:
        self._settle_levels()
        self._take_captions_below()
        blocks = [entry for entry in self._entries if not isinstance(entry, _Heading)]
        self._set_sections()
        attach_notes(blocks)
        move_to_mentions(blocks)
        return [self.citation, *blocks] if blocks else []

    def _set_sections(self) -> None:
        """Give each block its section, and a place if it has none."""
        sections = Sections()
        paragraphs = 0
        for entry in self._entries:
            if isinstance(entry, _Heading):
                if entry.text and not self._is_title(entry.text):
                    sections.open(entry.text, entry.level)
                else:
                    sections.close(1 if entry.text else entry.level)
            elif isinstance(entry, Passage):
                paragraphs += 1
                if entry.kind is Kind.BODY:
                    sections.meet_paragraph(entry.text)
                elif entry.kind is Kind.CAPTION:
                    sections.meet_caption()
                entry.section = sections.path
                if not entry.places[0][1] and entry.kind is not Kind.NOTE:
                    figure = FIGURE.match(entry.text) if entry.kind is Kind.CAPTION else None
                    entry.places = [(0, figure[0] if figure else _place(sections, paragraphs))]
            else:
                entry.where = entry.where or _place(sections, paragraphs)
                if isinstance(entry, Grid):
                    entry.section = sections.path

    def _settle_levels(self) -> None:
        """A first heading that outranks all others is the title. One level throughout tells nothing."""
        headings = [entry for entry in self._entries if isinstance(entry, _Heading) and entry.level]
        if not headings or not all(heading.text for heading in headings):
            return
        first, *rest = headings
        opens = first is self._entries[0] or first.text == self.citation.title or (first.level == 1 and rest)
        if opens and not is_usual(first.text) and all(other.level > first.level for other in rest):
            self.citation.title = self.citation.title or first.text
            first.text, headings = "", rest
        if len({heading.level for heading in headings}) == 1:
            for heading in headings:
                heading.level = UNMARKED

    def _caption_carried(self, where: str) -> str:
        """The caption of the table just before, if this is a further panel of it."""
        last = self._entries[-1] if self._entries else None
        return (
            last.caption
            if isinstance(last, Grid) and last.where == where and CAPTION.match(last.caption)
            else ""
        )

    def _take_captions_below(self) -> None:
        for at, (table, below) in enumerate(pairwise(self._entries)):
            if not isinstance(table, Grid) or table.caption or not isinstance(below, Passage):
                continue
            heads_next = any(isinstance(entry, Grid) for entry in self._entries[at + 2 : at + 3])
            if below.kind is Kind.CAPTION and not (is_of_figure(below) or heads_next):
                named = CAPTION.match(below.text)
                table.caption = below.text
                table.where = named[0] if named and table.numbered else table.where

    def _is_title(self, heading: str) -> bool:
        title = letters(self.citation.title or "")
        return bool(title) and 2 * len(heading) > len(title) and title.startswith(letters(heading))

    def _follows_label(self) -> bool:
        """Whether the last paragraph is only "Table 2", so that the next is its title."""
        last = self._entries[-1] if self._entries else None
        if not isinstance(last, Passage) or last.kind is not Kind.CAPTION:
            return False
        return any(label.fullmatch(last.text.rstrip(".:")) for label in (CAPTION, FIGURE))

    def _last_captions(self) -> list[Passage]:
        """The paragraphs of a table's caption, if the last ones are that."""
        above: list[Passage] = []
        for entry in reversed(self._entries[-2:]):
            if not isinstance(entry, Passage) or is_of_figure(entry):
                break
            above.insert(0, entry)
            if entry.kind is Kind.CAPTION and CAPTION.match(entry.text):
                return above
        return above[-1:] if above and above[-1].kind is Kind.CAPTION else []


def _is(entry: object, kind: Kind) -> bool:
    return isinstance(entry, Passage) and entry.kind is kind


def _is_heading(text: str, bold: bool) -> bool:
    return len(text) < 200 and could_be_heading(text) and (bold or names_section(text))


def _place(sections: Sections, paragraphs: int) -> str:
    if not sections.path:
        return f"paragraph {max(paragraphs, 1)}"
    title = ABSTRACT if sections.in_abstract else sections.path[-1]
    return f"section {title if len(title) <= MAX_TITLE else title[:MAX_TITLE] + '…'}"


def _join_marks(rows: list[list[Cell]]) -> None:
    """JASP and others give footnote marks a column of their own, under the heading of their numbers."""
    pairs = {at for row in rows[:MAX_HEADER_ROWS] for at, cell in enumerate(row) if cell.columns == 2}
    for at in sorted(pairs - {0}, reverse=True):
        beside = [(row[at - 1], row[at]) for row in rows if len(row) > at]
        shared = {cell for cell, right in beside if cell is right}
        marks = dict(pair for pair in beside if pair[0] is not pair[1])
        are_marks = all(_MARKS.fullmatch(mark.text) for mark in marks.values())
        if are_marks and any(cell.columns == 2 for cell in shared):
            for cell, mark in marks.items():
                cell.text += mark.text
            for cell in shared:
                cell.columns -= 1
            for row in rows:
                del row[at : at + 1]


def _rank_indents(rows: list[list[Cell]]) -> None:
    """Turn the indents of the rows' labels, in whatever unit, into 0, 1, 2 and so on."""
    labels = {row[0] for row in rows if row[0].text}
    ranks = {indent: rank for rank, indent in enumerate(sorted({cell.indent for cell in labels}))}
    for cell in {cell for row in rows for cell in row if cell.indent}:
        cell.indent = ranks[cell.indent] if cell in labels else 0
