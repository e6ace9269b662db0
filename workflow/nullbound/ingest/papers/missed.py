"""Telling a paper that holds no test from one whose tests could not be read."""

import re

from nullbound.ingest.containers.blocks import Block, Grid, Passage
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.entries import Entry
from nullbound.results.reasons.sentences import Unread
from nullbound.results.record import Status

# Looser than the parser: any glyph may stand for the sign or the point, and spaces may be lost or added.
_LOOKS_LIKE_A_TEST = re.compile(
    r"""[pP](?<![A-Za-z].)\s{0,2}[^\s.=<>≤≥0]\s{0,2}(?:0\s?[.:]\s?|\.)[0-9]{2}
    |p(?<=[a-z0-9]p)[=<]0?\.[0-9]{2}
    |[tF]\s?\(\s?[0-9]{1,4}(?:\s?,\s?[0-9]{1,5})?\s?\)\s{0,2}\S?\s{0,2}-?[0-9]+\s?[.:]\s?[0-9]""",
    re.X,
)
_P_HEADING = re.compile(r"[pP][-\s]?(?i:values?)\W{0,3}")
_P_CELL = re.compile(r"[<>]?\s?0?[.,][0-9]{2,}\W{0,3}")
MIN_SIGNS = 2


def missed_results(blocks: list[Block]) -> list[Entry]:
    """For a paper that yields no result: a problem if its text looks statistical, or else nothing."""
    places = [place for block in blocks for place in _signs(block)]
    if len(places) < MIN_SIGNS:
        return []
    return [Entry(places[0], {}, [Unread.TEXT_YIELDS_NOTHING], Status.PROBLEM)]


def _signs(block: Block) -> list[str]:
    """The place of each thing in the block that looks like a test."""
    if isinstance(block, Passage):
        return [block.places[0][1]] * len(_LOOKS_LIKE_A_TEST.findall(plain(block.text)))
    if isinstance(block, Grid):
        cells = [plain(cell.text).strip() for row in block.rows for cell in row]
        if any(map(_P_HEADING.fullmatch, cells)):
            return [block.where for cell in cells if _P_CELL.fullmatch(cell)]
    return []
