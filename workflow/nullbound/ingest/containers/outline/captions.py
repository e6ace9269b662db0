"""Captions and notes: how they begin, and which table they belong to."""

import re

from nullbound.ingest.containers.blocks import Cell, Grid, Kind, Notice, Passage

_NUMBERED = r"\.?\s?[A-Z]?[0-9IVX]{1,4}(?:\.[0-9]{1,2})?[a-z]?\b(?!\s[a-z]|[,;)])"
CAPTION = re.compile(rf"(?:Supplement(?:ary|al)\s|e)?(?:Table|TABLE|Tab(?=\.)){_NUMBERED}")
FIGURE = re.compile(rf"(?:Supplement(?:ary|al)\s|e)?(?:Figure|FIGURE|Fig|FIG){_NUMBERED}")
_EITHER = re.compile(f"{CAPTION.pattern}|{FIGURE.pattern}")
NOTE = re.compile(
    r"""(?i:notes?|abbreviations?|(?:data|values)\sare)\b|[*†‡§^¹²³]|[pP][-\s]values?\b
    |[a-e][.)]?\s(?:[A-Z]|[0-9]+\scells)""",
    re.X,
)
_MENTION = re.compile(r"able\s([0-9]{1,2})\b")
MAX_PANELS = 20


def is_caption(text: str) -> bool:
    return _EITHER.match(text) is not None


def attach_notes(blocks: list[Passage | Grid | Notice]) -> None:
    panels: list[Grid] = []  # of the table to which a note here would belong
    where = ""
    for block in blocks:
        if isinstance(block, Grid):
            same = panels and block.caption == panels[-1].caption != ""
            panels = [*panels[-MAX_PANELS:], block] if same else [block]
        elif isinstance(block, Passage) and block.kind is Kind.NOTE:
            block.places = [(at, place or f"{where}, note") for at, place in block.places]
            for table in panels:
                table.notes = f"{table.notes} {block.text}".lstrip()
        else:
            panels = []
        where = where if isinstance(block, Passage) else block.where


def move_to_mentions(blocks: list[Passage | Grid | Notice]) -> None:
    """A table floats, or stands at the end, so it belongs to the section that first speaks of it."""
    tables = [block for block in blocks if isinstance(block, Grid)]
    mentions: dict[str, list[tuple[str, ...]]] = {}
    for block in blocks if tables else ():
        if isinstance(block, Passage) and block.kind is Kind.BODY and block.section:
            for number in _MENTION.findall(block.text):
                mentions.setdefault(number, []).append(block.section)
    for table in tables:
        number = _MENTION.match(table.caption or table.where, 1)
        sections = mentions.get(number[1], []) if number else []
        if sections and all(section[:1] != table.section[:1] for section in sections):
            table.section = sections[0]


def is_of_figure(caption: Passage) -> bool:
    return bool(FIGURE.match(caption.places[0][1]) or FIGURE.match(caption.text))


def take_feet(rows: list[list[Cell]]) -> list[str]:
    """Remove the last rows that are one cell across the table, which are its notes."""
    feet: list[str] = []
    width = max(map(len, rows), default=0)
    while len(rows) > 2 and len(rows[-1]) > max(1, width // 2) and rows[-1][0] is rows[-1][-1]:
        feet.insert(0, rows.pop()[0].text)
    return feet
