"""The words that tell one slot of a table from the others, for the end of its rows' labels."""

import re
from collections import defaultdict

from nullbound.ingest.containers.glyphs import tidy
from nullbound.ingest.tables.columns import Column
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, hypothesis_in, recognize, unmarked
from nullbound.ingest.tables.slots import SIDE_BY_SIDE, TESTS, Slot

LONG_NOTE = 40
_ASIDES = re.compile(r"[(\[,]?\s?\b[nN] ?= ?[\d,]+[)\]]?|[(\[](?:\s?|%|9\d ?% ?CI)[)\]]")
_MARK = re.compile(r"(?:\^|(?<=^[pP])|(?<=\)))([a-h])$|([*†‡§¶#$]+|[¹²³⁴-⁹]$)")
_END_OF_NOTE = r"(?=[.;](?:\s|$)|\s[*†‡§¶^¹²³⁴-⁹]|$)"


def name_slots(slots: list[Slot], columns: list[Column], notes: str) -> None:
    """By the headings that differ between them. Where none do, by the first other thing that does."""
    for slot in slots[1:]:
        before = columns[_start(slot) - 1]
        is_like_first = _start(slots[0]) == 1 and before.holds_words
        is_stub = before.heading and (before.heading == columns[0].heading or is_like_first)
        if before.at and is_stub and before.first not in SIDE_BY_SIDE:
            slot.stub = before
    slots = [slot for slot in slots if slot.stub is None]
    parts = [_title_parts(slot) for slot in slots]
    common = set.intersection(*map(set, parts)) if parts else set()
    by_title = defaultdict(list)
    for slot, own in zip(slots, parts, strict=True):
        slot.title = ", ".join(part for part in own if part not in common)
        by_title[slot.title].append(slot)
    for title, alike in by_title.items():
        for slot, extra in zip(alike, _differences(alike, columns, notes), strict=True):
            slot.title = ", ".join(filter(None, [title, extra]))


def _differences(slots: list[Slot], columns: list[Column], notes: str) -> list[str]:
    if len(slots) == 1:
        return [""]
    anchors = [slot.get(*ESTIMATES, *TESTS, *P_VALUES) or columns[0] for slot in slots]
    noted = _distinct_ends([footnote(slot, notes) for slot in slots])
    kinds = [_shortened(anchor.heading) for anchor in anchors]
    earlier = [_heading_before(columns, anchor.at) for anchor in anchors]
    for texts in (noted, earlier if all(earlier) else [], kinds):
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
    paths = ((*map(_beyond_name, column.above), column.meaning.qualifier) for column in anchors)
    texts = (_shortened(text) for path in paths for text in path)
    return list(dict.fromkeys(filter(None, texts)))


def _beyond_name(heading: str) -> str:
    """Of "Adjusted mean difference", only the first word tells one slot from another."""
    if (meaning := recognize(heading)) and not hypothesis_in(heading):
        return meaning.qualifier
    return "" if heading.lower().startswith("t-test") else heading


def _shortened(heading: str) -> str:
    return tidy(_ASIDES.sub("", unmarked(heading)))
