"""The plan for reading one table: its slots, and the columns that name its rows."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from nullbound.errors import InputError
from nullbound.ingest.tables import headings
from nullbound.ingest.tables.column_checks import check_columns, exceeds_one, look_like_p_values
from nullbound.ingest.tables.columns import OWN_OUTPUT, Column, Tool, columns_of, named
from nullbound.ingest.tables.headings import P_VALUES, STATISTICS, words
from nullbound.ingest.tables.slot_titles import name_slots
from nullbound.ingest.tables.slots import SIDE_BY_SIDE, Slot, slots_of
from nullbound.ingest.tables.stub import naming_columns
from nullbound.ingest.tables.table import Source, Table, unreadable
from nullbound.resources import schema
from nullbound.results.reasons.tables import Unreadable
from nullbound.results.record import CARRIED, MEASURED, ORDER, ROW_SETTINGS, TEXTS
from nullbound.settings import Settings

# The record holds these as they were given, so they need not be carried through as well.
KEPT = {*TEXTS, *MEASURED, *ROW_SETTINGS, ORDER, "test", "alternative", "p", "neg_log10_p"}
_LIKE_A_STATISTIC = re.compile(
    r"(?i)(?:^|[\W_])(?:[tzf]|chi.?sq\w*|chi2|χ[2²]|wald)(?:$|[\W_])|stat(?:istic)?(?:$|[\W_])"
)
_P_AMONG_HEADINGS = re.compile(r"(?<!\S)(?:[pP](?:-?value)?|Sig\.|Pr ?>)(?!\w)")
_RUN_TOGETHER = r"^-?[\d.]+(?: [-<]?[\d.]+)* (?:<?\d*\.\d+|\?)$"
_P_LIMIT = r"^<\s?0?[.,·]000?1\**$"


@dataclass
class Layout:
    table: Table
    columns: list[Column]
    tool: Tool
    slots: list[Slot] = field(default_factory=list)
    id: Column | None = None
    stub: list[Column] = field(default_factory=list)  # these together name a row
    set_aside: list[Column] = field(default_factory=list)
    unused: list[Column] = field(default_factory=list)  # though they look like p-values or statistics
    refusal: InputError | None = None  # why it has no slots

    @cached_property
    def has_marked_p(self) -> bool:
        return any(column.is_marked for column in named(self.columns, *P_VALUES))

    def carried(self) -> dict[str, int]:
        """The columns that are not acted on, and those whose text would otherwise be lost."""
        columns = (column for slot in self.slots for column in slot.columns.values())
        used = {column.at for column in columns if column.name in KEPT or len(self.slots) > 1}
        used |= {column.at for column in self.stub if column.name in KEPT and column not in self.set_aside}
        used |= {self.id.at} if self.id else set()
        computed = schema("results")["columns"] if self.tool.name == OWN_OUTPUT else ()
        carried: dict[str, int] = {}
        taken: set[str] = set()
        for column in self.columns:
            empty = not column.heading and not column.cells
            if column.at not in used and not empty and column.heading not in computed:
                name = CARRIED + (column.heading or f"column_{column.at + 1}")
                while name.lower() in taken:
                    name += "_2"
                carried[name] = column.at
                taken.add(name.lower())
        return carried

    @property
    def result_positions(self) -> set[int]:
        columns = (column for slot in self.slots for column in slot.columns.values())
        return {column.at for column in columns if column.first in headings.PRIMARY}

    def acted_on(self) -> dict[str, str]:
        """Our names, with the file's."""
        pairs = [(name, column) for slot in self.slots for name, column in slot.columns.items()]
        pairs += [("id", self.id)] if self.id else []
        pairs += [("label", column) for column in self.stub if column is not self.id]
        names: dict[str, str] = {}
        for name, column in sorted(pairs, key=lambda pair: pair[1].at):
            names.setdefault(name, column.heading or "the unnamed column")
        return names


def lay_out(table: Table, source: Source, settings: Settings) -> Layout:
    """Of a table that is alone in its file, less is asked to show that it holds tests."""
    alone = source.alone and bool(table.header)
    columns, tool = columns_of(table, settings.columns)
    layout = Layout(table, columns, tool, set_aside=check_columns(table, columns))
    slots = slots_of(columns)
    layout.slots = [slot for slot in slots if slot.holds_test(len(columns), bool(settings.test), not alone)]
    used = {column for slot in layout.slots for column in slot.columns.values()}
    layout.unused = [column for column in columns if column not in used and _looks_like_a_test(column)]
    layout.refusal = _refusal(layout, settings, alone)
    if layout.refusal:
        layout.slots = []
    name_slots(layout.slots, columns, table.notes)
    layout.id, layout.stub = naming_columns(table, columns, tool, source.in_document)
    if "label" in settings.columns:
        layout.stub = named(columns, "label")
    return layout


def _looks_like_a_test(column: Column) -> bool:
    if column.settled or not column.cells or column.holds_words or column.name == "q_value":
        return False
    if column.name in (*P_VALUES, *STATISTICS, "statistic") or column.key == "p":
        return True
    if headings.mentions_p(column.heading):
        return _may_hold_p(column) and "%" not in column.heading
    return bool(_LIKE_A_STATISTIC.search(column.heading)) and not column.name and "=" not in column.heading


def _may_hold_p(column: Column) -> bool:
    return look_like_p_values(column.cells) or headings.names_log_p(column.heading)


def quoted(columns: list[Column]) -> str:
    names = [f"“{column.heading[:40]}”" for column in columns if column.heading]
    return ", ".join(names[:30]) + (" and more" if len(names) > 30 else "")


def _about(column: Column) -> dict[str, Any]:
    return {"column": column.heading, "likely": json.dumps(column.heading, ensure_ascii=False)}


def _refusal(layout: Layout, settings: Settings, alone: bool) -> InputError | None:
    table, columns = layout.table, layout.columns
    if not table.rows:
        return unreadable(Unreadable.NO_ROWS, harmless=True)
    like_p = [column for column in layout.unused if headings.mentions_p(column.heading)]
    unknown = list(filter(_may_hold_p, like_p))
    has_p = any(slot.get(*P_VALUES) for slot in layout.slots)
    if unknown and not has_p and "p" not in settings.columns and (layout.slots or alone):
        return unreadable(Unreadable.UNKNOWN_P_COLUMN, **_about(unknown[0]))
    if (z := _z_among_measurements(layout)) and not settings.test:
        return unreadable(Unreadable.Z_AMONG_MEASUREMENTS, harmless=True, **_about(z))
    if not has_p and (merged := [column for column in columns if _hides_p_values(column)]):
        return unreadable(Unreadable.COLUMNS_RUN_TOGETHER, **_about(merged[0]))
    if layout.slots:
        return _rivals(layout) if alone else None
    if q_values := named(columns, "q_value"):
        return unreadable(Unreadable.ONLY_Q_VALUES, **_about(q_values[0]))
    if above_one := [column for column in like_p if exceeds_one(column.cells)]:
        return unreadable(Unreadable.P_ABOVE_ONE, harmless=not alone, **_about(above_one[0]))
    stray = [column for column in columns if column.has(_P_LIMIT)]
    if stray and not alone:
        return unreadable(Unreadable.STRAY_P_VALUES, number=stray[0].at + 1)
    means = named(columns, "mean")
    if means and (named(columns, "sd") or any(column.name == "mean_with_sd" for column in means)):
        why = Unreadable.SEVERAL_MEANS if len(means) > 1 else Unreadable.ONLY_DESCRIPTIVES
        return unreadable(why, harmless=True)
    if not table.header:
        return unreadable(Unreadable.NO_HEADER, harmless=True)
    likely = _about(like_p[0])["likely"] if like_p else '"YOUR COLUMN"'
    # A lone t or F, with nothing to make a test of it, is a time or a sex in raw data.
    harmless = not (alone and (like_p or any(len(column.heading) > 1 for column in layout.unused)))
    return unreadable(Unreadable.UNKNOWN_COLUMNS, harmless, columns=quoted(columns), likely=likely)


def _hides_p_values(column: Column) -> bool:
    """Whether it is a column of p-values and its neighbour, which were set too close to be told apart."""
    return bool(_P_AMONG_HEADINGS.search(column.heading)) and column.has(_RUN_TOGETHER)


def _z_among_measurements(layout: Layout) -> Column | None:
    """A z with nothing else of a test beside it, in rows that are cases rather than results."""
    used = [column for slot in layout.slots for column in slot.columns.values()]
    if not used or any(column.name not in ("z", "n") or column.settled for column in used):
        return None
    if any(column.name in ("id", "label") and column.key not in ("id", "") for column in layout.columns):
        return None
    others = named(layout.columns, "")
    is_measured = any(each.heading and each.cells and not each.holds_words for each in others)
    of_cases = is_measured or any(words("cases").fullmatch(column.key) for column in others)
    return next(iter(named(used, "z")), None) if of_cases else None


def _rivals(layout: Layout) -> InputError | None:
    """Two p-values with nothing to tell them apart may be two tests, or one and something else."""
    lone = {slot.get("p") for slot in layout.slots if slot.names & set(SIDE_BY_SIDE) == {"p"}}
    for one, other in pairwise(named(layout.columns, "p")):
        alike = one.above == other.above and one.meaning.qualifier == other.meaning.qualifier
        # The same heading after each of several groups is a test of each.
        in_series = other.at > one.at + 1 and one.heading == other.heading
        if other in lone and alike and not (in_series or one.is_marked or other.is_marked):
            why = Unreadable.TWIN_COLUMNS if one.heading == other.heading else Unreadable.RIVAL_COLUMNS
            return unreadable(why, name="p", columns=quoted([one, other]), **_about(one))
    return None
