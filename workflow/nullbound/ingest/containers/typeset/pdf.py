"""PDF: the pages as one run of text, without running heads and line numbers."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import groupby, pairwise
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium
from pypdfium2 import raw

from nullbound.errors import InputError
from nullbound.ingest.containers import printout
from nullbound.ingest.containers.blocks import Block, Citation, Grid, Notice, year_in
from nullbound.ingest.containers.outline import Outline, clean, letters
from nullbound.ingest.containers.outline.captions import CAPTION
from nullbound.ingest.containers.outline.headings import names_section
from nullbound.ingest.containers.signs import count_unnamed, without_unnamed
from nullbound.ingest.containers.typeset.flow import flow, mark_paragraphs
from nullbound.ingest.containers.typeset.lines import Line, Piece
from nullbound.ingest.containers.typeset.pdf_page import read_lines
from nullbound.results.reasons.formats import Unread

_LIBRARY = threading.Lock()  # PDFium is not thread-safe
_PART_OF_RESULT = re.compile(r"[=<>≤≥]|(?<![\w./])-?[0-9]{0,3}\.[0-9]++(?![/\w]|\.\w)|\b[tFr]\s?\([0-9]")
_KEEPS_HYPHEN = re.compile(r"(?i:\b(?:one|two|non|chi|self|p|t|z)|[0-9]e?)$")
_WHOLE = re.compile("[0-9]{1,5}")
_PRISM = re.compile(rb"""prism:(publicationName|coverDate)(?:>|=["'])([^<>"\n]{2,200})["<]""")
# "Psychol Sci 2019.30:682-696", "Behav Res, doi:10.3758/…", "The Lancet, 395 (2020) 1054"
_SOURCE = re.compile(
    r"(?P<journal>[A-Z][^0-9,]{2,80}?)(?:,?\s(?:[0-9]+\s\()?(?P<year>(?:19|20)[0-9]{2})\s?[).;:,]|,\s(?:doi|https?):)"
)
_DATED = [
    re.compile(rf"{words}((?:19|20)[0-9]{{2}})\b")
    for words in (r"Published[\w\s:,]{1,30}?", r"(?:©|Copyright)[^0-9]{1,40}")
]
MARGIN = 0.13  # of the page's height
SCAN_CHARACTERS = 200  # a scanned page may still carry a library's stamp as text
MIN_NUMBERED_LINES = 5
MAX_TYPED_WIDTH = 1000


@dataclass
class _Page:
    where: str
    lines: list[Line]
    edges: list[Line]  # those of the lines in the top and bottom margins
    unreadable: bool

    def numbers(self, side: int) -> dict[Line, Piece]:
        return {line: line.pieces[side] for line in self.lines if _WHOLE.fullmatch(line.pieces[side].text)}

    def is_clear_at(self, margin: Piece) -> bool:
        """Whether only numbers stand above and below the piece, running heads apart."""
        pieces = (piece for line in set(self.lines) - set(self.edges) for piece in line.pieces)
        return not any(piece.overlaps(margin) and not piece.text.isdigit() for piece in pieces)


def read(path: Path, encoding: str) -> list[Block]:
    with _LIBRARY, path.open("rb") as file:
        try:
            with pdfium.PdfDocument(file) as document:
                pages = [_read_page(document[index], f"page {index + 1}") for index in range(len(document))]
                metadata = {key: clean(document.get_metadata_value(key)) for key in ("Title", "Subject")}
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("it is password-protected; save a copy without a password") from None
            raise InputError("it is damaged or is not a PDF; save or download it again") from None
    if all(page.unreadable for page in pages):
        raise InputError(
            "it has no text that can be read, so it is probably a scan; "
            "supply the original manuscript, or run text recognition (OCR) on it first"
        )
    _drop_line_numbers(pages)
    _keep_real_hyphens([line for page in pages for line in page.lines])
    entries = _with_printouts(list(_without_running_heads(pages)))
    data = path.read_bytes()
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        entries.append(Notice("end of the file", Unread.DOCUMENT_CUT_SHORT))
    outline = Outline()
    outline.citation = _citation(metadata, data, pages[0].lines)
    return flow(entries, outline)


def _citation(metadata: dict[str, str], data: bytes, first_page: list[Line]) -> Citation:
    """From what publishers store in the file, and else from the first page."""
    text = " ".join(line.text for line in first_page)
    stored = {
        match[1].decode(): unescape(match[2].decode(errors="replace")) for match in _PRISM.finditer(data)
    }
    source = _SOURCE.match(metadata["Subject"])
    dated = next(filter(None, (pattern.search(text) for pattern in _DATED)), None)
    date = stored.get("coverDate") or (source and source["year"]) or (dated and dated[1])
    # A stored title is often a file's name or a template's, so it counts only if the page has it too.
    title = metadata["Title"]
    if " " not in title or letters(title) not in letters(text):
        title = _largest(first_page)
    journal = stored.get("publicationName") or (source["journal"] if source else None)
    return Citation(without_unnamed(title) or None, year_in(date or None), journal)


def _largest(lines: list[Line]) -> str:
    """The run of lines in the largest type, if that is larger than the text."""
    worded = [line for line in lines if line.text.count(" ") > 1]
    size = max((line.size for line in worded), default=0)
    if not worded or size < 1.25 * median(line.size for line in lines):
        return ""
    runs = groupby(lines, key=lambda line: abs(line.size - size) < 0.02 * size)
    return next(" ".join(line.text for line in run) for largest, run in runs if largest)


def _read_page(page: pdfium.PdfPage, where: str) -> _Page:
    left, bottom, right, top = page.get_bbox()
    margin = MARGIN * (top - bottom)
    lines = read_lines(page, where)
    edges = [line for line in lines if bottom <= -line.y <= bottom + margin or top - margin <= -line.y <= top]
    text = "".join(piece.text for line in lines for piece in line.pieces)
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1))
    scanned = (
        len(text) < SCAN_CHARACTERS
        and len(edges) == len(lines)
        and any(
            (box[2] - box[0]) * (box[3] - box[1]) > 0.6 * (right - left) * (top - bottom) for box in boxes
        )
    )
    garbled = count_unnamed(text) > 0.2 * len(text)
    page.close()
    return _Page(where, lines, edges, scanned or garbled or not lines)


def _keep_real_hyphens(lines: list[Line]) -> None:
    """A hyphen at the end of a line belongs to its word if the document has it so elsewhere."""
    words = (
        word for line in lines for piece in line.pieces if "-" in piece.text for word in piece.text.split()
    )
    joined = {pair for word in words for pair in pairwise(map(letters, word.split("-")))}
    for line, below in pairwise(lines):
        if line.hyphenated:
            last = line.pieces[-1]
            start, rest = re.split(r"[-\s]", last.text)[-1], re.split(r"[-\s]", below.pieces[0].text)[0]
            is_name = start[-1:].islower() and not rest[:1].islower()
            if is_name or _KEEPS_HYPHEN.search(start) or (letters(start), letters(rest)) in joined:
                last.text += "-"


def _without_running_heads(pages: list[_Page]) -> Iterator[Line | Notice]:
    repeats = Counter(shape for page in pages for shape in set(map(_shape, page.edges)))
    # A publisher's stamp is added last, and often runs up the side.
    stamps = Counter(line.text for page in pages for line in page.lines[-1:])
    for page in pages:
        running = {line for line in page.edges if _is_running(line, page.lines, repeats[_shape(line)] > 1)}
        for line in page.lines[-1:]:
            if stamps[line.text] > max(2, len(pages) // 2) and not _PART_OF_RESULT.search(line.text):
                running.add(line)
        body = [line for line in page.lines if line not in running]
        mark_paragraphs(body)
        if page.unreadable:
            yield Notice(page.where, Unread.PAGE_WITHOUT_TEXT)
        yield from body


def _with_printouts(entries: list[Line | Notice]) -> list[Line | Grid | Notice]:
    """Lines in a font of fixed width may be a program's output, whose tables are found as in a text file."""
    found: list[Line | Grid | Notice] = []
    for fixed, run in groupby(entries, lambda each: isinstance(each, Line) and each.is_typed):
        if not fixed:
            found += run
            continue
        typed = _typed([line for line in run if isinstance(line, Line)])
        for number, part in printout.split("\n".join(text for _, text in typed)):
            line, text = typed[number - 1]
            if isinstance(part, Grid):
                part.where = line.where
                found.append(part)
            elif text and part.strip():
                found.append(line)
    return found


def _typed(lines: list[Line]) -> list[tuple[Line, str]]:
    """The text of each line with its words in their columns, and an empty text for each blank line."""
    words = {line: [word for piece in line.pieces for word in piece.parts or [piece]] for line in lines}
    pitch = median(
        (word.right - word.left) / max(len(word.text), 1) for each in words.values() for word in each
    )
    margin = min(line.left for line in lines)
    typed = []
    for above, line in zip([lines[0], *lines], lines, strict=False):
        if line.y - above.y > 1.9 * line.size:
            typed.append((line, ""))
        text = ""
        for word in words[line]:
            column = min(round((word.left - margin) / max(pitch, 0.1)), MAX_TYPED_WIDTH)
            text = text.ljust(max(column, len(text) + bool(text))) + word.text
        typed.append((line, text))
    return typed


def _shape(line: Line) -> str:
    return re.sub(r"[0-9]+", "0", line.text)


def _is_running(line: Line, lines: list[Line], repeated: bool) -> bool:
    """Whether a line in the margin is a running head, a footer or a page number."""
    if _PART_OF_RESULT.search(line.text) or CAPTION.match(line.text) or names_section(line.text):
        return False
    gaps = [abs(other.y - line.y) for other in lines if abs(other.y - line.y) > 0.5 * line.size]
    apart = min(gaps, default=0) > 2.8 * line.size and not line.text.endswith(".")
    heads_table = any(other.has_values and 0 < other.y - line.y < 8 * line.size for other in lines)
    if repeated:
        return apart or (len(line.pieces) < 4 and not heads_table) or line.text.isdigit()
    in_table = any(len(other.pieces) > 2 and 0 <= other.y - line.y < 8 * line.size for other in lines)
    return (apart and not (heads_table or in_table)) or line.text.isdigit()


def _drop_line_numbers(pages: list[_Page]) -> None:
    """Drop the numbers that count up line by line in either margin of a manuscript."""
    for side in (0, -1):
        margin = next(filter(None, (_counting(page, side) for page in pages)), None)
        for page in pages:
            if margin and page.is_clear_at(margin):
                for line, number in page.numbers(side).items():
                    if abs(number.right - margin.right) < 1.5 * line.size:
                        line.pieces.remove(number)
                page.lines = [line for line in page.lines if line.pieces]
                page.edges = [line for line in page.edges if line.pieces]


def _counting(page: _Page, side: int) -> Piece | None:
    """One of the page's line numbers. A table's column may count up too, but has text above or below it."""
    numbers = page.numbers(side).values()
    counting = [above for above, below in pairwise(numbers) if int(below.text) - int(above.text) in (1, 5)]
    if len(counting) < MIN_NUMBERED_LINES - 1:
        return None
    number = sorted(counting, key=lambda each: each.right)[len(counting) // 2]
    return number if page.is_clear_at(number) else None
