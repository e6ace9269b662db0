"""What each row of a table is called: by its first cells, those above them, and the heading of its group."""

import re
from dataclasses import dataclass, replace

from nullbound.ingest.tables.columns import NOTHING, Column
from nullbound.ingest.tables.headings import ESTIMATES, key_of, mentions_p, recognize, unmarked, words
from nullbound.ingest.tables.splitting import repeats_header
from nullbound.ingest.tables.table import Row, Table, is_filled, is_name, is_note, is_value
from nullbound.results.record import MAX_LABEL

_SUMMARY_WORDS = re.compile(
    r"(?i)[\s,;:—-]*[(\[]?\b(?:(?:mean|median)\s?(?:[(\[±]\s?(?:s\.?[de]\.?m?|iqr|range)\s?[)\]]?)|(?:n|no\.?)\s?\(%\))[)\]]?"
)
_OUTCOME = re.compile(r"(?m)Dependent [Vv]ariable:?[\s|]+(.+?)(?:$|\s\|)|^Response:\s(.+)")
NUMBERED = ("model", "modell", "step", "hypothesistype")  # columns whose numbers name rows
MOST_PARTS = 3  # of a label that has to be shortened
MANY_ROWS, FIRST_ROWS = 200, 30
_PAIRED = (("group1", "group2"), ("a", "b"), ("var1", "var2"), ("row", "column"))
_FIRST_AND_SECOND = re.compile(r"(measure|variable|parameter|column)1 (?:\1)2")


@dataclass(frozen=True)
class Name:
    group: str
    parts: tuple[str, ...]  # the outermost first

    @property
    def own(self) -> str:
        return self.parts[-1] if self.parts else ""


def cleaned(text: str) -> str:
    return _SUMMARY_WORDS.sub("", unmarked(text)).rstrip(" :;,")


def topic_of(heading: str) -> str:
    """What a heading adds to a row's name: nothing, if it only says that results stand under it."""
    if (meaning := recognize(heading)) and meaning.name not in ("id", "label"):
        return cleaned(meaning.qualifier)
    return "" if words("empty_headings").fullmatch(key_of(unmarked(heading))) else cleaned(heading)


def joined(*parts: str, suffix: str = "") -> str:
    return ", ".join(filter(None, [": ".join(dict.fromkeys(filter(None, parts))), suffix]))


def label_of(*parts: str, suffix: str = "") -> str:
    """Asides in brackets go first, then middle parts. Then the longest are cut, so that each can be known."""
    kept = [*dict.fromkeys(part for part in parts if part), suffix]
    if len(": ".join(kept)) > MAX_LABEL:
        kept = [re.sub(r"\s\([^()]*\)", "", part) for part in kept]
    while len(kept) > MOST_PARTS + 1 and len(": ".join(kept)) > MAX_LABEL:
        del kept[2]
    room = MAX_LABEL
    while len(label := joined(*kept[:-1], suffix=kept[-1])) > MAX_LABEL and room > 4:
        room -= 2
        kept = [part if len(part) <= room else part[: room - 1].rstrip(" ,(…") + "…" for part in kept]
    return label[:MAX_LABEL]


def outcome_of(table: Table) -> str:
    """As programs name it above or below a table."""
    found = _OUTCOME.search(table.title) or _OUTCOME.search(re.sub(" (?=[a-z][.]? [A-Z])", "\n", table.notes))
    return (found[1] or found[2]).strip() if found else ""


def _count_in(row: Row, table: Table) -> int:
    return sum(path[-1:] == ("N",) and at in row.filled for at, path in enumerate(table.headings))


def is_heading(row: Row, table: Table, stub: list[Column]) -> bool:
    """Whether it only names the rows below it."""
    first = min(row.filled)
    worded = not is_value(row[first]) and first <= max((column.at for column in stub), default=0)
    is_lone = len(row.filled) - _count_in(row, table) == 1 < len(table.headings)
    return (is_lone and worded) or repeats_header(row, table)


def names_alone(rows: list[Row], stub: list[Column]) -> dict[Row, Name]:
    """Each row by its own cells."""
    return {row: Name("", _parts(stub, _filled_down(row, stub, [], False))) for row in rows}


def names_of(table: Table, stub: list[Column], has_inner: bool = False) -> dict[Row, Name]:
    """A table of many rows has groups only if it starts with some. If not, an empty cell is a missing one."""
    if len(table.rows) > MANY_ROWS:
        first = replace(table, rows=table.rows[:FIRST_ROWS])
        if _names_in_groups(first, stub, has_inner) == names_alone(first.rows, stub):
            return names_alone(table.rows, stub)
    return _names_in_groups(table, stub, has_inner)


def _names_in_groups(table: Table, stub: list[Column], has_inner: bool) -> dict[Row, Name]:
    """Where there is an inner column of names, a row that has no name continues the one above."""
    names: dict[Row, Name] = {}
    groups: list[tuple[int, str]] = []  # each with its indent
    above, counted = [""] * len(stub), 0
    joint: set[int] = set()  # where the row that heads the group has its p-values
    indents = [row.cell(min(row.filled)).indent for row in table.rows]
    for at, row in enumerate(table.rows):
        text, indent = row[min(row.filled)], indents[at]
        opens = at + 1 < len(indents) and indents[at + 1] > indent
        heading = is_heading(row, table, stub)
        if heading or any(indents):
            flat = not heading and groups and groups[-1][0] < 0
            groups = groups if flat else [group for group in groups if 0 <= group[0] < indent]
        if not heading and groups and groups[-1][0] < 0 and counted and _count_in(row, table):
            groups = []  # gtsummary gives N once for each variable, not for its levels
        counted = _count_in(row, table) if heading else counted
        if joint and (heading or any(is_filled(row[column]) for column in joint)):
            groups, joint = [], set()
        if not heading:
            above = _filled_down(row, stub, above, has_inner or len(stub) > 1)
        names[row] = Name(": ".join(name for _, name in groups[-2:]), () if heading else _parts(stub, above))
        repeated = heading and any(text in upper.filled.values() for upper in table.header)
        if (opens or (heading and _has_members(table, at, stub))) and not is_note(text) and not repeated:
            groups.append((indent if opens else -1, cleaned(text)))  # -1 lasts to the next heading
        elif not any(indents) and len(stub) == 1 and (tests := _joint_tests(table, at, stub)):
            groups, joint = [(-1, cleaned(text))], tests
    return names


def _joint_tests(table: Table, at: int, stub: list[Column]) -> set[int]:
    """The places of its p-values, if a row has nothing else and they stand for the estimates below it."""
    row = table.rows[at]
    own = {place for place, text in row.filled.items() if place > stub[0].at and is_filled(text)}
    are_p = all(place < len(table.headings) and mentions_p(table.heading(place)) for place in own)
    meanings = (recognize(table.heading(place)) or NOTHING for place in range(len(table.headings)))
    estimated = are_p and any(meaning.first in ESTIMATES for meaning in meanings)
    leads = estimated and row[stub[0].at] and _has_members(table, at, stub)
    return own if leads and not any(is_filled(table.rows[at + 1][place]) for place in own) else set()


def _has_members(table: Table, at: int, stub: list[Column]) -> bool:
    """In a table written for us, a row with only its id is a result left empty."""
    keys = {column.key for column in stub}
    return bool(keys) and keys.isdisjoint(("id", "label")) and at + 1 < len(table.rows)


def _filled_down(row: Row, stub: list[Column], above: list[str], continues: bool) -> list[str]:
    """An empty cell continues the one above it, as far as the row's first name."""
    texts = [text if is_name(text := row[column.at]) else "" for column in stub]
    start = next((at for at, column in enumerate(stub) if row[column.at]), len(stub) if continues else 0)
    return (above or texts)[:start] + texts[start:]


def _parts(stub: list[Column], texts: list[str]) -> tuple[str, ...]:
    parts: list[str] = []
    for at, (column, text) in enumerate(zip(stub, texts, strict=True)):
        text = text if column.key == "label" else cleaned(text)
        if text and parts and column.key == "year":
            parts[-1] += "" if text in parts[-1] else f" {text}"
        elif text and parts and texts[at - 1] and is_second_of_pair(stub[at - 1], column):
            parts[-1] += f" vs {text}"
        elif text:
            parts.append(f"{column.heading} {text}" if text.isdigit() and column.key in NUMBERED else text)
    return tuple(parts)


def is_second_of_pair(one: Column, other: Column) -> bool:
    are_apart = other.heading[:1] == "_" or other.at > one.at + 1
    twice = one.key == other.key != "" and (are_apart or "compar" in one.wording.lower())
    numbered = _FIRST_AND_SECOND.fullmatch(f"{one.key} {other.key}") is not None
    return twice or numbered or (one.key, other.key) in _PAIRED or (is_lettered(one) and is_lettered(other))


def is_lettered(column: Column) -> bool:
    """As SPSS heads the two groups of a comparison, whose levels may be numbers."""
    return re.match(r"\([IJ]\)|[IJ]\b", column.heading) is not None
