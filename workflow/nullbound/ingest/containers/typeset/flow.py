"""Lines with positions to paragraphs, headings and tables, for formats that mark none of them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median

from nullbound.ingest.containers.blocks import Block, Cell, Grid, Kind, Notice, Passage
from nullbound.ingest.containers.glyphs import SUPERSCRIPTS
from nullbound.ingest.containers.outline import NEXT_RESULT, Outline
from nullbound.ingest.containers.outline.captions import NOTE, is_caption
from nullbound.ingest.containers.outline.cites import take_cites
from nullbound.ingest.containers.outline.headings import could_be_heading, names_section, opens_abstract
from nullbound.ingest.containers.typeset.cells import Columns, body_rows, header_rows
from nullbound.ingest.containers.typeset.lines import Line, is_value
from nullbound.ingest.containers.typeset.tables import Table, find_tables
from nullbound.results.reasons.formats import Unread

NEAR_LINES = 14
MAX_INTERRUPTIONS = 60  # the blocks that may stand between the two halves of a paragraph
_ENDS_SENTENCE = re.compile(rf"[.!?][)\"”’\]{SUPERSCRIPTS},]{{0,12}}$")
_P_HEADING = re.compile(r"(?<!\S)(?:[pP](?:[-\s]?val(?:ue)?s?)?|Sig\.)[*†]?(?!\S)")
_NO_HEADING = re.compile(rf"[.,;]$|[{SUPERSCRIPTS}]|://")
_LISTED = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2})*\.?\s[A-Z]")


@dataclass
class _Paragraph:
    lines: list[Line]
    kind: Kind = Kind.BODY


@dataclass
class _Rows:
    pages: list[str]
    title: str
    header: list[list[str]]
    columns: Columns
    rows: list[list[Cell]]
    bottom: float = 0


_Part = _Paragraph | _Rows | Grid | Notice


def flow(entries: Sequence[Line | Grid | Notice], outline: Outline | None = None) -> list[Block]:
    """The blocks in reading order. A paragraph that a table or a page's foot interrupts is kept whole."""
    outline = outline or Outline()
    for part in _Typesetting(entries).parts():
        if isinstance(part, _Rows):
            outline.table(part.rows, part.title, place=" to ".join(part.pages[:1] + part.pages[1:][-1:]))
        elif not isinstance(part, _Paragraph):
            outline.add(part)
        elif (passage := _passage(part)).kind is Kind.HEADING:
            outline.heading(passage.text, where=part.lines[0].where)
        else:
            outline.add(passage)
    return outline.finish()


def mark_paragraphs(lines: list[Line]) -> None:
    """A line opens a paragraph if more than the usual space lies above it."""
    steps = [below.y - above.y for above, below in pairwise(lines)]
    usual = median([step for step in steps if step > 0] or [0])
    for line, step in zip(lines[1:], steps, strict=True):
        line.opens_paragraph = step > 1.6 * max(usual, line.size)


class _Typesetting:
    def __init__(self, entries: Sequence[Line | Grid | Notice]) -> None:
        self.entries = entries
        self.lines = [entry for entry in entries if isinstance(entry, Line)]
        self.tables = {line: table for table in find_tables(self.lines) for line in table.lines}
        prose = [line for line in self.lines if line.is_prose] or self.lines
        self.size = median([line.size for line in prose] or [1])
        self.font = next(iter(Counter(line.font for line in prose if line.font).most_common(1)), ("",))[0]
        self.found: list[_Part] = []
        self.open: _Paragraph | None = None

    def parts(self) -> list[_Part]:
        index, taken, noticed = -1, set[Line](), -NEAR_LINES
        for entry in self.entries:
            if not isinstance(entry, Line):
                self.found.append(entry)
                self.open = None
                continue
            index += 1
            if entry in self.tables and entry not in taken:
                table = self.tables[entry]
                if self._add_table(table):
                    taken.update(table.lines)
                    self.open = None
                for line in table.lines:
                    del self.tables[line]
            if entry not in taken:
                ahead = self.lines[index + 1 : index + NEAR_LINES]
                if index - noticed >= NEAR_LINES and _heads_unread_table(entry, ahead):
                    self.found.append(Notice(entry.where, Unread.TABLE_WITHOUT_COLUMNS))
                    noticed = index
                self._add_line(entry, ahead)
        return self.found

    def _add_table(self, table: Table) -> bool:
        """Rows without a header are a table only if they fit the columns of one just before them."""
        columns = Columns(table)
        header = header_rows(table.header, columns) if table.header else []
        title, where = table.title.text if table.title else "", table.body[0].where
        last = self._table_to_continue()
        if last and (
            header
            and _texts(header) == last.header
            and title in ("", last.title)
            and table.body[0].y < last.bottom
        ):
            last.columns = columns
        elif header:
            last = _Rows([where], title, _texts(header), columns, header)
            self.found.append(last)
        elif not (last and last.columns.hold(columns)):
            return False
        last.rows += body_rows(table.body, last.columns)
        last.bottom = table.body[-1].y
        last.pages += [where] * (where.startswith("page") and where != last.pages[-1])
        return True

    def _table_to_continue(self) -> _Rows | None:
        for part in reversed(self.found[-3:]):
            if not isinstance(part, _Paragraph):
                return part if isinstance(part, _Rows) else None
            if part.kind in (Kind.CAPTION, Kind.HEADING) and "ontinued" not in part.lines[0].text:
                break
        return None

    def _add_line(self, line: Line, ahead: list[Line]) -> None:
        paragraph = self.open
        if paragraph and _must_go_on(paragraph.lines[-1], line):
            paragraph.lines.append(line)
            return
        kind = self._kind(line, ahead)
        if paragraph and _goes_on(paragraph, line, kind):
            paragraph.lines.append(line)
            return
        self.open = self._interrupted(line) if kind is Kind.BODY else None
        if self.open:
            self.open.lines.append(line)
        else:
            self.open = _Paragraph([line], kind)
            self.found.append(self.open)

    def _kind(self, line: Line, ahead: list[Line]) -> Kind:
        above = self.open.lines[-1] if self.open else None
        apart = above is None or line.opens_paragraph or not _is_next(above, line)
        follows_end = apart or bool(above and _ends_sentence(above))
        if is_caption(line.text):
            return Kind.CAPTION if follows_end or line.font not in ("", self.font) else Kind.BODY
        last = self.open.kind if self.open else None
        if self._is_heading(
            line, ahead, apart if last is Kind.CAPTION else follows_end or last is Kind.HEADING
        ):
            return Kind.HEADING
        small = line.size < 0.95 * self.size
        if self.found and isinstance(table := self.found[-1], _Rows) and not self.open:
            is_close = 0 < line.y - table.bottom < 2 * line.size and not line.text[0].islower()
            if small or is_close or NOTE.match(line.text):
                return Kind.NOTE
        return Kind.FOOTNOTE if small and apart and line.text[0] in SUPERSCRIPTS else Kind.BODY

    def _is_heading(self, line: Line, ahead: list[Line], may_start: bool) -> bool:
        if len(line.text) > 150 or len(line.pieces) > 1 + bool(_LISTED.match(line.text)):
            return False
        if names_section(line.text):
            return line.size > 0.8 * self.size
        size = line.size / self.size
        stands_out = size > 1.1 or (size >= 0.95 and line.font not in ("", self.font))
        return (
            may_start
            and stands_out
            and could_be_heading(line.text)
            and not (_NO_HEADING.search(line.text) or line.text.startswith("Note"))
            and (not self.found or any(below.is_prose and below.y > line.y for below in ahead[:4]))
        )

    def _interrupted(self, line: Line) -> _Paragraph | None:
        """The unfinished paragraph with which the line goes on, after a table, a figure or a page's foot."""
        if not (line.text.count(" ") > 4 or "=" in line.text or _ends_sentence(line)):
            return None
        recent = islice(reversed(self.found), MAX_INTERRUPTIONS)
        for steps_back, part in enumerate(part for part in recent if isinstance(part, _Paragraph)):
            last = part.lines[-1]
            if part.kind is Kind.HEADING and (steps_back == 0 or names_section(last.text)):
                break
            if _is_prose_like(part, line):
                return None if part is self.found[-1] or _ends_sentence(last) else part
        return None


def _is_prose_like(paragraph: _Paragraph, line: Line) -> bool:
    """Whether the paragraph is running text of the line's size."""
    lines = paragraph.lines
    return (
        paragraph.kind is Kind.BODY
        and _same_size(lines[-1], line)
        and (lines[-1].is_prose or any(each.is_prose for each in lines[-9:]))
    )


def _texts(rows: list[list[Cell]]) -> list[list[str]]:
    return [[cell.text for cell in row] for row in rows]


def _ends_sentence(line: Line) -> bool:
    return _ENDS_SENTENCE.search(line.text[-13:]) is not None


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.04 * one.size


def _is_next(above: Line, line: Line) -> bool:
    return (
        -0.5 * line.size < line.y - above.y < 2.6 * line.size
        and abs(line.size - above.size) < 0.08 * line.size
    )


def _must_go_on(above: Line, line: Line) -> bool:
    """Double spacing and tall formulas leave a gap within a result."""
    cut = above.hyphenated or above.text[-1] in ",;=<>(" or line.text[0] in "=<>"
    near = abs(line.y - above.y) < 4 * line.size
    return (
        cut and (near or _same_size(above, line)) and not (is_caption(line.text) or names_section(line.text))
    )


def _goes_on(paragraph: _Paragraph, line: Line, kind: Kind) -> bool:
    above = paragraph.lines[-1]
    if paragraph.kind is Kind.HEADING:  # it may be wrapped
        wraps = line.font == above.font != "" and _is_next(above, line)
        return wraps and not (
            names_section(above.text) or names_section(line.text) or _LISTED.match(line.text)
        )
    if (
        kind is not Kind.BODY
        or line.opens_paragraph
        or opens_abstract(line.text)
        or line.text.startswith("Keyword")
    ):
        return False
    if NEXT_RESULT.match(f"{above.text[-1]}\n{line.text}", 1):
        return False
    if _is_next(above, line):
        indented = 0.8 * line.size < line.left - above.left < 4.5 * line.size
        return not (indented and paragraph.kind is Kind.BODY and _ends_sentence(above))
    on_same_line = abs(line.y - above.y) < 1.5 * max(line.size, above.size) and line.where == above.where
    if on_same_line:
        return not _ends_sentence(above) or _same_size(above, line)
    return paragraph.kind is Kind.BODY and _same_size(above, line)


def _passage(paragraph: _Paragraph) -> Passage:
    parts, places, length = [], [(0, paragraph.lines[0].where)], 0
    for line in paragraph.lines:
        if line.where != places[-1][1]:
            places.append((length, line.where))
        parts.append(line.text if line.hyphenated else f"{line.text} ")
        length += len(parts[-1])
    text = "".join(parts).rstrip()
    # What began like a heading may prove to be a paragraph in bold.
    is_text = paragraph.kind is Kind.HEADING and (
        not could_be_heading(text) or re.search(r"[a-z]{2}\.\s", text)
    )
    return Passage(text, places, kind=Kind.BODY if is_text else paragraph.kind, cites=take_cites(text)[1])


def _heads_unread_table(line: Line, ahead: list[Line]) -> bool:
    """Whether a line has a p heading and no statement, and is followed by lines that are mostly numbers."""
    if "=" in line.text or "<" in line.text or ">" in line.text or not _P_HEADING.search(line.text):
        return False
    words = line.text.split()
    if (
        len(words) > 40
        or re.search(r"[a-z]{3}[.,]\s|\b(?:the|that|was|were)\b", line.text)
        or any(map(is_value, words))
    ):
        return False
    below = [
        other.text.split() for other in ahead if "=" not in other.text and "p <" not in other.text.lower()
    ]
    return (
        sum(
            sum(map(is_value, row)) >= 0.3 * len(row) and len(row) > 1 and not is_value(row[0])
            for row in below
        )
        >= 2
    )
