"""Which columns make up one result. A table often sets several side by side, and each is a slot."""

import re
from collections import Counter
from dataclasses import dataclass, field

from nullbound.designs import DESIGNS
from nullbound.ingest.tables.columns import LIMITS, Column, named
from nullbound.ingest.tables.headings import (
    ESTIMATES,
    P_VALUES,
    RATIOS,
    STATISTICS,
    WITH,
    hypothesis_in,
    words,
)
from nullbound.ingest.tables.rows import Origin
from nullbound.results.record import AGAINST_A_MARGIN, Role

HELPERS = ("se", "variance", *LIMITS)  # these say more of the estimate before them
TESTS = ("statistic", "result", *STATISTICS)
DEGREES = ("df", "df1", "df2", "sum_of_squares", "mean_square")
SIDE_BY_SIDE = (*P_VALUES, *ESTIMATES, *HELPERS, *TESTS, *DEGREES)
NOT_READ = ("", "id", "label", "q_value", "value", "effect_size", "events", "others", "total", "weight")


@dataclass
class Slot:
    columns: dict[str, Column] = field(default_factory=dict)  # by our names
    title: str = ""  # what tells it from the table's other slots
    stub: Column | None = None  # where tables stand side by side, each names its own rows
    hypothesis: str | None = None
    role: str | None = None
    origin: Origin = field(default_factory=Origin)

    def get(self, *names: str) -> Column | None:
        """The column of the first of these names that it has."""
        by_name = {column.first: column for column in reversed(self.columns.values())}
        return next(filter(None, map(by_name.get, names)), None)

    @property
    def names(self) -> set[str]:
        """Of all the numbers that its cells can hold."""
        names = {part for name in self.columns for part in name.split(WITH)}
        for column in self.columns.values():
            if column.name == "interval" or (column.name in ESTIMATES and column.meaning.has_interval):
                names |= {"ci_low", "ci_high"}
            if column.meaning.degrees:
                names.add("df")
        return names

    @property
    def wording(self) -> str:
        return " ".join(each.wording for each in self.columns.values() if each.name in (*P_VALUES, *LIMITS))

    def holds_test(self, width: int, mean_is_tested: bool, strictly: bool) -> bool:
        """Whether its columns are enough for some test. Unless `strictly`, a remedy for its rows will do."""
        names = self.names
        estimate = self.get(*ESTIMATES)
        if estimate and estimate.has(r"\d\W*[(\[].*\d(?:\s?[-–,;]|\sto).*\d"):
            names |= {"ci_low", "ci_high"}
        if names & {*P_VALUES, "result"} or (not strictly and names & {"test", "z", "interval", *RATIOS}):
            return True
        names |= {"estimate"} if names & set(RATIOS) else set()
        names |= {"se"} if "variance" in names else set()
        names |= {f"n{group}" for group in "12" if f"others{group}" in names}
        if names & {*STATISTICS, "statistic"} and len(names) > 1:
            names |= {"statistic"}
            supported = names & {"df", "df2", "se", "ci_low", "n1"} or {"r", "n"} <= names
            if strictly and not (supported or {"z", "estimate"} <= names):
                return False
        if not (mean_is_tested or "null_value" in names):
            names -= {"mean"}
        needs = (set(need.split()) for design in DESIGNS.values() for need in design.needs)
        return ("z" in names and width <= 2) or any(map(names.issuperset, needs))


def slots_of(columns: list[Column]) -> list[Slot]:
    _drop_bare_estimates(columns)
    counts = Counter(column.first for column in columns)
    apart = [column for column in named(columns, *P_VALUES) if _asks_another_question(column, columns)]
    counts.subtract(column.first for column in apart)
    repeated = any(counts[name] > 1 for name in SIDE_BY_SIDE)
    slots, attached = [Slot()], True
    for column in columns:
        is_of_another = counts[column.first] > 1 or columns[column.at - 1].name
        if column.first in HELPERS and not attached and is_of_another:
            continue
        if column.first in SIDE_BY_SIDE and column not in apart:
            if repeated and _opens_slot(slots[-1], column, columns):
                slots.append(Slot())
            slots[-1].columns.setdefault(column.name, column)
        if column.first in (*ESTIMATES, "mean", "effect_size") or not (column.name or column.settled):
            attached = column.first in ESTIMATES or (not repeated and not column.name)
    _share(slots, columns, counts)
    slots += [Slot({column.name: column}) for column in apart]
    margins = (column.heading for column in columns if "margin" in column.key)
    margin = next(margins, "") if counts["p"] == len(slots) == 1 else ""  # then the one p is the test of it
    for slot in slots:
        if p := slot.get(*P_VALUES):
            slot.hypothesis = hypothesis_in(p.wording) or hypothesis_in(margin)
            slot.role = Role.NUISANCE if words("assumptions").search(p.wording) else None
    return [slot for slot in slots if slot.columns]


def _drop_bare_estimates(columns: list[Column]) -> None:
    """Of several estimates for one p-value, those without an SE or interval of their own give way."""

    def is_bare(column: Column) -> bool:
        helped = any(after.first in HELPERS for after in columns[column.at + 1 : column.at + 2])
        return not helped and not column.has(r"\d\W*[(\[]")

    counts = Counter(column.name for column in columns)
    runs: list[list[Column]] = [[]]
    for column in columns:
        if column.first == "estimate":
            runs[-1].append(column)
        elif column.name in P_VALUES and counts[column.name] > 1:
            runs.append([])
    for run in runs:
        bare = sorted(filter(is_bare, run), key=lambda column: column.meaning.rank)
        for column in bare[len(bare) == len(run) :]:
            if all(other.key != column.key for other in run if other is not column):
                column.rename("")


def _asks_another_question(p: Column, columns: list[Column]) -> bool:
    """A p-value for interaction, trend or heterogeneity is not the test of the estimate beside it."""
    hypothesis = hypothesis_in(p.wording)
    elsewhere = words("assumptions").search(p.wording) or re.search(r"(?i)global|overall", p.heading)
    if not (hypothesis or elsewhere) or (p.at and columns[p.at - 1].first in (*TESTS, *DEGREES)):
        return False
    if hypothesis in AGAINST_A_MARGIN:
        return any(not hypothesis_in(other.wording) for other in named(columns, "p"))
    under_own = any(column.above == p.above != () for column in named(columns, *ESTIMATES))
    return not under_own and len(named(columns, *SIDE_BY_SIDE)) > 1


def _opens_slot(slot: Slot, column: Column, columns: list[Column]) -> bool:
    if column.first in HELPERS:
        return False
    if slot.get(column.first) or (column.first in RATIOS and slot.get(*RATIOS)):
        return True
    p = slot.get(*P_VALUES)
    if p is None or column.first in P_VALUES:
        return False
    first = named(columns, *SIDE_BY_SIDE)
    p_comes_first = first[0].first in P_VALUES and first[-1].first not in P_VALUES
    return not p_comes_first and bool(named(columns[column.at :], *P_VALUES))


def _share(slots: list[Slot], columns: list[Column], counts: Counter[str]) -> None:
    """A column that occurs once serves every slot, and one that occurs for each serves its own."""
    for column in columns:
        if column.name in NOT_READ or column.first in SIDE_BY_SIDE:
            continue
        own = [slot for slot in slots if any(other.above == column.above for other in slot.columns.values())]
        alike = [other for other in named(columns, column.first) if other.above == column.above]
        if counts[column.first] == 1 and not (column.above and own):
            own = slots
        elif len(alike) > 1 or not column.above:
            continue
        for slot in own:
            slot.columns.setdefault(column.name, column)
    df = slots[0].get("df")
    if df and counts["df"] == 1 and df is named(columns, *SIDE_BY_SIDE)[0] and not df.above:
        for slot in slots[1:]:
            slot.columns["df"] = df
