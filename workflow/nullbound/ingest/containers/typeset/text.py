"""Plain text: prose, a program's printout, or the one pasted into the other."""

import re

from nullbound.ingest.containers import printout
from nullbound.ingest.containers.blocks import Block, Grid, Notice
from nullbound.ingest.containers.glyphs import tidy, with_symbols
from nullbound.ingest.containers.typeset.flow import flow
from nullbound.ingest.containers.typeset.lines import Line, Piece

_STATISTIC = re.compile(r"\S{1,5} ?\([^)]{1,30}\) ?=")  # it starts each line of a list of results
_PIECE = re.compile(r"\S++(?: \S++)*+")


def blocks_of(text: str) -> list[Block]:
    lines: list[Line | Grid | Notice] = []
    above = ""
    for number, part in printout.split(with_symbols(text)):
        if isinstance(part, Grid):
            lines.append(part)
            continue
        if part and (pieces := _pieces(part)):
            opens = not above or bool(above[-1].isdigit() and _STATISTIC.match(pieces[0].text))
            lines.append(Line(f"line {number}", y=2 * number, size=1, pieces=pieces, opens_paragraph=opens))
        above = part.strip()
    return flow(lines)


def _pieces(line: str) -> list[Piece]:
    if tidy(line) == line:
        return [Piece(line, 0, len(line))]
    return [Piece(piece[0], *piece.span()) for piece in _PIECE.finditer(line.expandtabs())]
