"""The visible text of a PDF page, as lines with positions."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, repeat
from statistics import median
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from nullbound.ingest.containers.glyphs import is_fixed_width, raised, with_symbols
from nullbound.ingest.containers.signs import unnamed
from nullbound.ingest.containers.typeset.lines import Line, Piece

Box = tuple[float, float, float, float]  # left, bottom, right, top
_WORD = re.compile(r"[^\s]++|[\x0b\x0c\x1c-\x1f\x85]")
_ODD = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufb00-\ufb06\ufffe\uffff]")
_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
# TeX's bitmap fonts name no characters, so these come as their places in its encoding T1.
_TEX_CODES = str.maketrans("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ")
_TEX_LIGATURE = re.compile(r"(?:[ie]\x1b|i\x1c|e\x1e)(?:e|c|ed)[a-z]|\s\x1c(?:rst|t|nd|nal)")
MAX_WORD = 16
MIN_MEASURED = 5  # words
# In units of the font size.
WORD_GAP = 0.17
TIGHT_GAP = 0.08  # enough between two letters of one style
WIDE_GAP = 0.45
COLUMN_GAP = 0.75
LINE_STEP = 0.62
CELL_STEP = 0.35


@dataclass(slots=True, eq=False)
class _Font:
    name: str
    is_fixed: bool  # in width


@dataclass(slots=True)
class _Style:
    """What the characters of one text object share."""

    font: _Font
    size: float
    cos: int  # of the direction of writing
    sin: int
    hidden: bool


@dataclass(slots=True)
class _Word:
    """Characters in one style with no space among them, measured along their own direction of writing."""

    text: str
    left: float
    right: float
    y: float
    style: _Style
    spaced: bool


def read_lines(page: pdfium.PdfPage, where: str) -> list[Line]:
    lines = []
    run: list[_Word] = []
    main = None
    words = list(_Text(page).words())
    _find_fixed_fonts(words)
    for word in words:
        if main is not None and _starts_line(word, run[-1], main):
            lines.append(_line(run, main, where))
            run, main = [], None
        if main is None or word.style.size > 1.1 * main.style.size:
            main = word
        run.append(word)
    return [*lines, _line(run, main, where)] if main else lines


def _find_fixed_fonts(words: list[_Word]) -> None:
    """A font's name need not say that its letters are all as wide, and bitmap fonts have no name."""
    widths: dict[_Font, list[float]] = defaultdict(list)
    for word in words:
        # Digits are of one width in any font.
        if len(word.text) > 1 and word.text[0].isalpha() and len(widths[word.style.font]) < 50:
            widths[word.style.font].append((word.right - word.left) / len(word.text) / word.style.size)
    for font, each in widths.items():
        usual = median(each)
        alike = sum(abs(width - usual) < 0.02 * usual for width in each)
        font.is_fixed |= len(each) >= MIN_MEASURED and alike > 0.9 * len(each)


def _starts_line(word: _Word, last: _Word, main: _Word) -> bool:
    size = max(main.style.size, word.style.size)
    step = abs(word.y - main.y) / size
    # Cells are often set half a line apart. A script is as far off, but smaller or close to its base.
    is_cell = word.style.size > 0.9 * size and not -0.3 * size < word.left - last.right < COLUMN_GAP * size
    return step > (CELL_STEP if is_cell else LINE_STEP) or word.left < last.left - 2 * size


def _line(words: list[_Word], main: _Word, where: str) -> Line:
    size = main.style.size
    cells: list[list[list[_Word]]] = []
    right = -math.inf
    for word in words:
        gap = (word.left - right) / size
        if gap > COLUMN_GAP:
            cells.append([[word]])
        elif gap > WIDE_GAP:
            cells[-1].append([word])
        else:
            if word.spaced or gap > WORD_GAP or (gap > TIGHT_GAP and _both_letters(cells[-1][-1][-1], word)):
                word.text = f" {word.text}"
            cells[-1][-1].append(word)
        right = max(right, word.right)
    fonts = {word.style.font for word in words if word.style.size > 0.9 * size}
    names = {font.name for font in fonts}
    usual = max(words, key=lambda word: (word.style.size > 0.9 * size, len(word.text))).style.size
    line = Line(where, main.y, usual, font=names.pop() if len(names) == 1 else "")
    line.is_typed = all(font.is_fixed for font in fonts)
    for cell in cells:
        parts = [_piece(part, main) for part in cell]
        whole = Piece(" ".join(part.text for part in parts), parts[0].left, parts[-1].right, parts)
        line.pieces.append(whole if len(parts) > 1 else parts[0])
    last = line.pieces[-1]
    if last.text.endswith("\xad") and len(last.text) > 1:
        line.hyphenated = True
        last.text = last.text[:-1]
    return line


def _both_letters(before: _Word, word: _Word) -> bool:
    return before.style is word.style and word.text[0].isalpha() and not before.text[-1].isdigit()


def _piece(words: list[_Word], main: _Word) -> Piece:
    small, above = 0.9 * main.style.size, main.y - 0.2 * main.style.size
    runs = groupby(words, key=lambda word: word.y < above and word.style.size < small)
    text = "".join((raised if up else str)("".join([word.text for word in run])) for up, run in runs)
    # Word for Mac names its hyphen as three.
    return Piece(" ".join(with_symbols(text).replace("-\xad‐", "-").split()), words[0].left, words[-1].right)


class _Text:
    """A page's characters, in the order in which they are drawn."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.hidden = set(_hidden(page, None, page.get_bbox(), pdfium.PdfMatrix()))
        self.page = page.get_textpage()
        self.raw = self.page.raw
        self.styles: dict[bytes, _Style] = {}
        self.fonts: dict[bytes, _Font] = {}
        self.box, self.x, self.y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()

    def words(self) -> Iterator[_Word]:
        codes = map(raw.FPDFText_GetUnicode, repeat(self.raw), range(self.page.count_chars()))
        # Word for Mac names its space as a tab, a return and two spaces.
        text = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes]).replace("\t\r", "  ")
        text = text.translate(_TEX_CODES) if _TEX_LIGATURE.search(text) else text
        for found in _WORD.finditer(text):
            start, end = found.span()
            spaced = start > 0 and text[start - 1] not in "\r\n"
            for word in self._words(text, start, end):
                word.spaced, spaced = spaced, False
                if not word.style.hidden:
                    yield word
        self.page.close()

    def _words(self, text: str, start: int, end: int) -> list[_Word]:
        """One word, or its halves if they differ in style or a gap may lie within it."""
        style, last = self._style(start), end - 1
        left, right = self._extent(start, style)
        if end - start > MAX_WORD and text[start:end].isascii():  # a tight line, whose spaces were not seen
            return [word for at in range(start, end) for word in self._words(text, at, at + 1)]
        is_one = last == start or (last == start + 1 and "\ud800" <= text[start] < "\udc00")
        if not is_one:
            right = self._extent(last, style)[1]
            if (
                self._style(last) is not style
                or not 0 < right - left < (0.62 * (end - start) + 0.4) * style.size
            ):
                middle = (start + end) // 2
                middle += "\udc00" <= text[middle] <= "\udfff" and middle < last
                middle -= "\udc00" <= text[middle] <= "\udfff" and middle > start + 1
                return self._words(text, start, middle) + self._words(text, middle, end)
        raw.FPDFText_GetCharOrigin(self.raw, start, self.x, self.y)
        word = text[start:end]
        if _ODD.search(word):
            word = "".join(self._character(text[at], at, style) for at in range(start, end))
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return [_Word(word, left, right, self.x.value * style.sin - self.y.value * style.cos, style, False)]

    def _character(self, character: str, index: int, style: _Style) -> str:
        if character in _LIGATURES or "\ud800" <= character <= "\udfff" or not _ODD.match(character):
            return _LIGATURES.get(character, character)
        return "\xad" if raw.FPDFText_IsHyphen(self.raw, index) else unnamed(style.font.name, ord(character))

    def _extent(self, index: int, style: _Style) -> tuple[float, float]:
        box = self.box
        raw.FPDFText_GetLooseCharBox(self.raw, index, box)
        one, other = (
            box.left * style.cos + box.bottom * style.sin,
            box.right * style.cos + box.top * style.sin,
        )
        return (one, other) if one < other else (other, one)

    def _style(self, index: int) -> _Style:
        owner = raw.FPDFText_GetTextObject(self.raw, index)
        if (address := bytes(owner)) not in self.styles:
            matrix = raw.FS_MATRIX()
            raw.FPDFText_GetMatrix(self.raw, index, matrix)
            size = abs(raw.FPDFText_GetFontSize(self.raw, index)) * math.hypot(matrix.c, matrix.d) or 1.0
            angle = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) * math.pi / 2
            cos, sin = round(math.cos(angle)), round(math.sin(angle))
            self.styles[address] = _Style(self._font(owner), size, cos, sin, address in self.hidden)
        return self.styles[address]

    def _font(self, owner: Any) -> _Font:
        font = raw.FPDFTextObj_GetFont(owner)
        if (address := bytes(font)) not in self.fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            known = name.value.decode(errors="replace").rpartition("+")[2] or "unnamed"
            self.fonts[address] = _Font(known, is_fixed_width(known))
        return self.fonts[address]


def _hidden(page: pdfium.PdfPage, form: Any, window: Box, to_page: pdfium.PdfMatrix) -> Iterator[bytes]:
    """Addresses of text that is clipped away. A figure cropped from a draft still holds its whole page."""
    kinds = (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM)
    for item in page.get_objects(kinds, max_depth=1, form=form):
        visible = window
        for clip in _clips(item):
            visible = _common(visible, to_page.on_rect(*clip))
        if item.type == raw.FPDF_PAGEOBJ_FORM:
            yield from _hidden(page, item, visible, item.get_matrix().multiply(to_page))
        else:
            left, bottom, right, top = _common(visible, to_page.on_rect(*item.get_bounds()))
            if left > right or bottom > top:
                yield bytes(item.raw)


def _common(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def _clips(item: Any) -> Iterator[Box]:
    clip = raw.FPDFPageObj_GetClipPath(item.raw)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        xs, ys = [], []
        for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
            xs.append(x.value)
            ys.append(y.value)
        if xs:
            yield min(xs), min(ys), max(xs), max(ys)
