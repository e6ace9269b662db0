"""The words that tell one slot of a table from the others, for the end of its rows' labels."""

import re
from collections import defaultdict

from nullbound.ingest.containers.glyphs import tidy
from nullbound.ingest.tables.columns import Column
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, hypothesis_in, recognize, unmarked
from nullbound.ingest.tables.slots import SIDE_BY_SIDE, TESTS, Slot
from nullbound.ingest.tables.table import Table

LONG_NOTE = 40
_ASIDES = re.compile(r"[(\[,]?\s?\b[nN] ?= ?[\d,]+[)\]]?|[(\[](?:\s?|%|9\d ?% ?CI)[)\]]")
_MARK = re.compile(r"(?:\^|(?<=^[pP])|(?<=\)))([a-h])$|([*†‡§¶#$]+|[¹²³⁴-⁹]$)")
_END_OF_NOTE = r"(?=[.;](?:\s|$)|\s[*†‡§¶^¹²³⁴-⁹]|$)"


def name_slots(slots: list[Slot], columns: list[Column], table: Table) -> None:
    """By the headings that differ between them. Where none do, by the first other thing that does."""
    for slot in slots[1:]:
        before = columns[_start(slot) - 1]
        is_alike = before.heading == columns[0].heading != "" or (
            _start(slots[0]) == 1 and before.heading and table.holds_words(before.at)
        )
        if before.at and is_alike and before.first not in SIDE_BY_SIDE:
            slot.stub = before
    slots = [slot for slot in slots if slot.stub is None]
    parts = [_title_parts(slot) for slot in slots]
    common = set.intersection(*map(set, parts)) if parts else set()
    by_title = defaultdict(list)
    for slot, own in zip(slots, parts, strict=True):
        slot.title = ", ".join(part for part in own if part not in common)
        by_title[slot.title].append(slot)
    for title, alike in by_title.items():
        for slot, extra in zip(alike, _differences(alike, columns, table), strict=True):
            slot.title = ", ".join(filter(None, [title, extra]))


def _differences(slots: list[Slot], columns: list[Column], table: Table) -> list[str]:
    if len(slots) == 1:
        return [""]
    anchors = [slot.get(*ESTIMATES, *TESTS, *P_VALUES) or columns[0] for slot in slots]
    notes = _distinct_ends([footnote(slot, table.notes) for slot in slots])
    kinds = [_shortened(anchor.heading) for anchor in anchors]
    earlier = [_heading_before(columns, anchor.at) for anchor in anchors]
    for texts in (notes, earlier if all(earlier) else [], kinds):
        if len(set(texts)) == len(slots):
            return texts
    return [f"column {anchor.at + 1}" for anchor in anchors]


def _start(slot: Slot) -> int:
    return min(column.at for column in slot.columns.values())


def footnote(slot: Slot, notes: str) -> str:
    """What the note says to which the heading of its p-value or estimate refers."""
    for column in filter(None, [slot.get(*P_VALUES), slot.get(*ESTIMATES, *TESTS)]):
        if mark := _MARK.search(column.heading):
            start = rf"(?:^|\s)\^?{re.escape(mark[2])}" if mark[2] else rf"(?:\^|^|[.;]\s){mark[1]}"
            if note := re.search(rf"{start}[:.)]?\s?(?![pP] ?[<≤])(\w.+?){_END_OF_NOTE}", notes):
                return note[1]
    return ""


def _distinct_ends(notes: list[str]) -> list[str]:
    """Notes often differ only in their last words, for which a label would have no room."""
    ends = []
    for note in notes:
        spaces = (at for at, letter in enumerate(note) if letter == " " and len(note) > LONG_NOTE)
        shared = [at for at in spaces if any(other != note and other[:at] == note[:at] for other in notes)]
        ends.append("…" + note[shared[-1] :] if shared else note)
    return ends


def _heading_before(columns: list[Column], at: int) -> str:
    """That of the nearest column to the left that describes rather than tests."""
    described = [column for column in columns[1:at] if column.first not in SIDE_BY_SIDE]
    return _shortened((*described[-1].above, described[-1].heading)[0]) if described else ""


def _title_parts(slot: Slot) -> list[str]:
    anchors = filter(None, [slot.get(*ESTIMATES, *TESTS), slot.get(*P_VALUES)])
    texts = [text for column in anchors for text in (*column.above, column.meaning.qualifier)]
    plain = (
        text
        for text in texts
        if (recognize(text) is None or hypothesis_in(text)) and not text.startswith("t-test")
    )
    return list(dict.fromkeys(filter(None, map(_shortened, plain))))


def _shortened(heading: str) -> str:
    return tidy(_ASIDES.sub("", unmarked(heading)))
