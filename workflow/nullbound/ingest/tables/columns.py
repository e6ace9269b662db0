"""What each column of a table holds: by its headings, the tool that wrote it, and the user's mapping."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from nullbound.errors import InputError
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.tables import headings
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, Meaning, key_of, recognize, unmarked
from nullbound.ingest.tables.table import STATES_RESULT, Table, is_value
from nullbound.resources import schema
from nullbound.results.record import input_columns

ColumnMapping = Mapping[str, str | None]  # the `columns` setting
OWN_OUTPUT = "nullbound"
LIMITS = ("interval", "ci_low", "ci_high")
OF_A_GROUP = ("mean", "sd", "mean_with_sd", "n", "total", "events", "others", "events_with_n")
NOTHING = Meaning("")
SAMPLE = 200  # cells, by which a column is judged


@dataclass(frozen=True)
class Tool:
    """An entry of `schemas/tools.yaml`, which explains the fields."""

    name: str | None = None
    when: Sequence[str] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    ignore: Sequence[str] = ()
    above: Mapping[str, str] = field(default_factory=dict)
    label: Sequence[str] = ()
    id_before_estimate: bool = False
    measure: str | None = None
    needs_p: bool = False
    may_adjust: bool = False
    summary_if: str = ""
    nuisance_if: Mapping[str, str] = field(default_factory=dict)
    with_row: str | None = None
    role: str | None = None


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    cells: list[str]  # those that hold something
    above: tuple[str, ...] = ()  # the other headings that it stands under
    meaning: Meaning = NOTHING
    settled: bool = False  # by the user or the tool's layout, so its cells are not asked

    @property
    def name(self) -> str:
        return self.meaning.name

    @property
    def first(self) -> str:
        return self.meaning.first

    @cached_property
    def key(self) -> str:
        return key_of(unmarked(self.heading))

    @property
    def wording(self) -> str:
        return " ".join([*self.above, self.heading])

    @property
    def is_marked(self) -> bool:
        """Whether its heading refers to a footnote."""
        return unmarked(self.heading) != plain(self.heading)

    @cached_property
    def holds_words(self) -> bool:
        return self.mostly(lambda text: not is_value(text) and not STATES_RESULT.search(text))

    def mostly(self, holds: Callable[[str], object]) -> bool:
        return 2 * sum(bool(holds(text)) for text in self.cells[:SAMPLE]) > len(self.cells[:SAMPLE])

    def has(self, pattern: str) -> bool:
        return any(map(re.compile(pattern).search, self.cells))

    def rename(self, name: str) -> None:
        self.meaning = replace(self.meaning, name=name)

    def settle(self, name: str = "") -> None:
        """Without a name, it is not used."""
        self.meaning = replace(self.meaning, name=name, guessed=False) if name else NOTHING
        self.settled = True


def named(columns: list[Column], *names: str) -> list[Column]:
    return [column for column in columns if column.first in names]


@cache
def _tools() -> list[Tool]:
    return [Tool(name, **layout) for name, layout in schema("tools").items()]


def further_names(mapping: ColumnMapping) -> set[str]:
    """The keys of headings that show a row to be a header, though they are not among the usual names."""
    theirs = {key for tool in _tools() for ours, key in tool.names.items() if ours in headings.PRIMARY}
    return theirs | {key_of(name) for ours, name in mapping.items() if name and ours in headings.PRIMARY}


def columns_of(table: Table, mapping: ColumnMapping) -> tuple[list[Column], Tool]:
    columns = [_column(at, path, table.columns[at]) for at, path in enumerate(table.headings)]
    keys = {column.key for column in columns}
    fitting = (tool for tool in _tools() if keys.issuperset(tool.when))
    tool = next((tool for tool in fitting if not tool.with_row or tool.with_row in table.columns[0]), Tool())
    _apply_tool(columns, tool)
    _apply_mapping(columns, mapping)
    _part_tagged(columns, mapping)
    return columns, tool


def _column(at: int, path: tuple[str, ...], cells: list[str]) -> Column:
    if not path:
        return Column(at, "", cells)
    own, upper = recognize(path[-1]), path[-2] if len(path) > 1 else ""
    parent = recognize(upper)
    whole = recognize(f"{upper} {path[-1]}") if upper else None
    says_more = whole and (own is None or len({own.name, whole.name} - {"interval"}) == 2)
    if whole and says_more and not (whole.guessed or whole.qualifier):
        return Column(at, f"{upper} {path[-1]}", cells, path[:-2], whole)  # one heading, wrapped
    if parent and not own and (parent.name in P_VALUES or parent.has_interval or parent.first != parent.name):
        return Column(at, upper, cells, (*path[:-2], path[-1]), parent)  # "P value" above "A vs B"
    if own and own.name == "mean" and re.search(r"(?i)\bdifferences?$", unmarked(upper)):
        own = Meaning("estimate", is_difference=True)
    if own and own.name in LIMITS:
        level = re.search(r"(\d\d(?:[.,]\d)?)0*\s*%", " ".join(path[:-1]))
        own = replace(own, level=own.level or (float(level[1].replace(",", ".")) / 100 if level else None))
        target = next(filter(None, map(headings.interval_target, path)), "")
        if target and (recognize(target) or NOTHING).name in ("effect_size", "mean"):
            own = None
    return Column(at, path[-1], cells, path[:-1], own or NOTHING)


def _apply_tool(columns: list[Column], tool: Tool) -> None:
    ours = {theirs: name for name, theirs in tool.names.items()}
    taken = {ours[column.key] for column in columns if column.key in ours}

    def is_ignored(column: Column) -> bool:
        if tool.name == OWN_OUTPUT:  # all but our input columns were computed, or carried through
            return column.heading not in input_columns()
        return any(re.fullmatch(pattern, column.key) for pattern in tool.ignore)

    for column in columns:
        if column.key in ours:
            column.settle(ours[column.key])
        elif column.name in taken or is_ignored(column):
            column.settle()
        if column.key in tool.above:
            column.above = (tool.above[column.key],)


def _apply_mapping(columns: list[Column], mapping: ColumnMapping) -> None:
    names = [column.heading for column in columns]
    chosen = {at: ours for ours, theirs in mapping.items() if (at := _find(theirs, names)) is not None}
    withheld = {*chosen.values(), *(ours for ours, theirs in mapping.items() if theirs is None)}
    if withheld & {"p", "neg_log10_p"}:
        withheld |= set(P_VALUES) if "p" in chosen.values() else {"p"}
    for column in columns:
        if column.at in chosen:
            column.settle(chosen[column.at])
            column.meaning = replace(column.meaning, rank=-1)
        elif column.name in withheld:
            column.settle()


def _part_tagged(columns: list[Column], mapping: ColumnMapping) -> None:
    """Headings that share a tag, as `beta_meta` and `se_meta` do, are read as if the tag stood above them."""
    tagged: dict[str, dict[Column, Meaning]] = defaultdict(dict)
    for column in columns:
        if not column.settled and (not column.name or column.meaning.guessed):
            for tag, meaning in headings.parted(column.heading):
                if meaning.name not in mapping:
                    tagged[tag].setdefault(column, meaning)
    plain = any(column.name in P_VALUES and not column.meaning.guessed for column in columns)
    for tag, found in sorted(tagged.items(), key=lambda pair: -len(pair[1])):
        names = {meaning.first for meaning in found.values()}
        tested = names & {*ESTIMATES, *headings.STATISTICS} and names & {*P_VALUES, "se", *LIMITS}
        if plain and any(headings.is_code(column.heading) for column in found):
            continue  # a program's table with one test, and further columns
        for column, meaning in found.items():
            of_group = meaning.name in OF_A_GROUP and (len(names) > 1 or meaning.name == "events_with_n")
            if (tested or of_group) and (not column.name or column.meaning.guessed):
                column.meaning, column.above = meaning, (*column.above, tag)


def _find(theirs: str | None, header: Sequence[str]) -> int | None:
    if theirs is None:
        return None
    exact = [at for at, name in enumerate(header) if name == theirs.strip()]
    loose = [at for at, name in enumerate(header) if key_of(name) == key_of(theirs) != ""]
    return next(iter(exact or loose), None)


def check_mapping_used(mapping: ColumnMapping, headers: Sequence[str]) -> None:
    """A mapping may suit only some of a study's files, but one that suits none is a slip."""
    for ours, theirs in mapping.items():
        if theirs is not None and _find(theirs, headers) is None:
            nearest = difflib.get_close_matches(theirs, headers, 1, 0)[0]
            raise InputError(
                f"`columns` maps `{ours}` to “{theirs}”, but there is no such column; "
                f"did you mean “{nearest}”?"
            )
