"""A block of rows while their values are read: the cells under our names, and each row's status so far.

One block may hold many small tables, so whatever is judged by a whole table is counted by origin.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, Self, TypeVar, cast

import numpy as np
import polars as pl

from nullbound.errors import InputError
from nullbound.ingest.entries import Entry
from nullbound.ingest.tables.cells import DecimalMarks, Numbers, is_missing, read_numbers
from nullbound.ingest.tables.columns import Tool
from nullbound.ingest.tables.headings import key_of
from nullbound.ingest.tables.zeros import PColumn
from nullbound.results.ledger import Detail, Ledger, no_text
from nullbound.results.reasons import Reason
from nullbound.results.reasons.tables import Noted, Refused
from nullbound.results.record import Status, input_columns
from nullbound.stats.arrays import Array

T = TypeVar("T")
# Further cells of a table's entries.
ROW_NAME = "row name"  # without its group or column
AS_PRINTED = "as printed"  # becomes `result`, once any `result` cell has been read


@dataclass(eq=False)
class Origin:
    """The slot of a table that rows come from, or else the text."""

    headings: dict[str, str] = field(default_factory=dict)  # by our names
    constants: dict[str, str] = field(default_factory=dict)  # for the cells that a row leaves empty
    marks: list[Reason] = field(default_factory=list)  # of every row
    is_table: bool = False
    stores_numbers: bool = True  # so a point is a decimal mark
    lenient: bool = False  # nobody can correct a paper's cell, so its row falls back on the reported p
    is_difference: bool = False  # the heading of its estimate rules out a ratio
    may_be_means: bool = False  # nothing says that its estimates are effects
    may_be_shifted: bool = False  # its headings may not stand over their own columns
    tool: Tool = field(default_factory=Tool)
    # What its first block has shown of its p-values, by `cross_check`.
    is_checked: bool = False
    side: int = 0
    is_halved: bool = False
    in_doubt: str = ""  # the heading of the column that they contradict
    has_said_so: bool = False
    p_column: PColumn = field(default_factory=PColumn)


@dataclass(slots=True)
class TableEntry(Entry):
    origin: Origin = field(default_factory=Origin)


class Rows(Ledger):
    def __init__(self, source: pl.Series, origins: list[Origin], origin: Array) -> None:
        super().__init__(source)
        self.size, self.origins, self.origin = len(source), origins, origin  # each row's index into `origins`
        self.text: dict[str, pl.Series] = {}
        self.marks = DecimalMarks()
        self.given_up = np.zeros(self.size, bool)  # on all but the reported p-value
        self._came_from: dict[str, list[str]] = {}
        self._known: dict[tuple[str, str], tuple[pl.Series, Any]] = {}

    @classmethod
    def of_entries(cls, entries: Sequence[Entry], place: str) -> Self:
        text = Origin()
        each = [entry.origin if isinstance(entry, TableEntry) else text for entry in entries]
        origins = {origin: at for at, origin in enumerate(dict.fromkeys(each))}
        source = pl.Series([f"{place}, {entry.where}" if entry.where else place for entry in entries])
        rows = cls(source, list(origins), np.array([origins[origin] for origin in each]))
        for name in dict.fromkeys(name for entry in entries for name in entry.cells):
            cells = [entry.cells.get(name) for entry in entries]
            # An empty caption still shows that a result stands in a table.
            cells = cells if name == "caption" else [cell or None for cell in cells]
            rows.text[name] = pl.Series(cells, dtype=pl.String)
        rows._give_reasons(entries)
        return rows

    def _give_reasons(self, entries: Sequence[Entry]) -> None:
        steps: dict[tuple[Status, Reason], list[int]] = defaultdict(list)
        for at, entry in enumerate(entries):
            for reason in entry.reasons:
                steps[entry.status if reason is entry.reasons[-1] else Status.OK, reason].append(at)
        acts = {Status.OK: self.remark, Status.SKIPPED: self.skip, Status.PROBLEM: self.refuse}
        for (status, reason), chosen in sorted(steps.items(), key=lambda step: step[0][0] != Status.OK):
            names = entries[chosen[0]].details
            details = {name: pl.Series([entry.details.get(name) for entry in entries]) for name in names}
            acts[status](np.bincount(chosen, minlength=self.size) > 0, reason, **details)

    @classmethod
    def merged(cls, parts: list[Self], numbers: Array) -> Self:
        """In the order of `numbers`, which has one for each row of the parts, one part after another."""
        order = slice(None) if (numbers[1:] >= numbers[:-1]).all() else np.argsort(numbers, kind="stable")
        origins = list(dict.fromkeys(origin for part in parts for origin in part.origins))
        each = [np.array([origins.index(origin) for origin in part.origins])[part.origin] for part in parts]
        rows = cls(pl.concat(part.source for part in parts)[order], origins, np.concatenate(each)[order])
        rows.status = np.concatenate([part.status for part in parts])[order]
        rows.note = pl.concat(part.note for part in parts)[order]
        rows.reasons = pl.concat(part.reasons for part in parts)[order]
        for name in dict.fromkeys(name for part in parts for name in part.text):
            rows.text[name] = pl.concat(part.text.get(name, no_text(part.size)) for part in parts)[order]
        return rows

    def each(self, read: Callable[[Origin], Any]) -> Array:
        """A fact of each row's origin."""
        return np.array([read(origin) for origin in self.origins])[self.origin]

    def count(self, where: Array) -> Array:
        """For each row, how many of its origin's rows these are."""
        return np.bincount(self.origin[where], minlength=len(self.origins))[self.origin]

    def by_origin(self) -> list[Array]:
        """The positions of each origin's rows."""
        ends = np.bincount(self.origin, minlength=len(self.origins)).cumsum()
        return np.split(np.argsort(self.origin, kind="stable"), ends[:-1])

    def most(self, where: Array, among: Array) -> Array:
        """The rows of tables in which this holds more than once, and more often than not."""
        count = self.count(where & among)
        return (count > 1) & (2 * count > self.count(among)) & self.in_table

    @cached_property
    def in_table(self) -> Array:
        return self.each(lambda origin: origin.is_table)

    @cached_property
    def lenient(self) -> Array:
        return self.each(lambda origin: origin.lenient)

    @property
    def has_p(self) -> Array:
        return self.any_filled("p", "neg_log10_p", "log10_p")

    def _once(self, kind: str, name: str, read: Callable[[pl.Series], T]) -> T:
        text = self.text[name] if name in self.text else no_text(self.size)
        if self._known.get((kind, name), (None,))[0] is not text:
            self._known[kind, name] = text, read(text)
        return cast(T, self._known[kind, name][1])

    def filled(self, name: str) -> Array:
        """Where the cell holds something other than a mark for a missing value."""

        def read(text: pl.Series) -> Array:
            result = text.is_not_null().to_numpy(writable=True)
            doubtful = np.flatnonzero(result & ~text.str.contains("[0-9]").fill_null(False).to_numpy())
            if doubtful.size:
                result[doubtful] = ~is_missing(text.gather(doubtful)).to_numpy()
            return result

        return self._once("filled", name, read).copy() if name in self.text else np.zeros(self.size, bool)

    def any_of(self, masks: Iterable[Array]) -> Array:
        return reduce(np.logical_or, masks, np.zeros(self.size, bool))

    def any_filled(self, *names: str) -> Array:
        return self.any_of(self.filled(name) for name in names if name in self.text)

    def numbers(self, name: str) -> Numbers:
        def read(text: pl.Series) -> Numbers:
            is_count = input_columns().get(name, {}).get("type") == "integer"
            whole = is_count or (name in ("df", "df2") and self.marks.comma)
            stored = self.each(lambda origin: origin.stores_numbers)
            return read_numbers(text, self.marks, stored, whole, below_ten=name in ("ci_level", "p", "r"))

        return self._once("numbers", name, read)

    def value(self, name: str) -> Array:
        return self.numbers(name).value if name in self.text else np.full(self.size, np.nan)

    def fill(self, name: str, text: pl.Series | str, came_from: str = "", where: Array | None = None) -> None:
        """Write into one of our columns: in the given rows, or else in its empty cells."""
        use = ~self.filled(name) if where is None else where
        if not use.any():
            return
        cells = pl.repeat(text, self.size, eager=True) if isinstance(text, str) else text
        if (use := use & cells.is_not_null().to_numpy()).any():
            self.text[name] = cells.zip_with(pl.Series(use), self.text.get(name, no_text(self.size)))
            self._came_from.setdefault(name, []).extend([came_from, *self._came_from.get(came_from, ())])

    def clear(self, where: Array, *names: str) -> None:
        for name in self.text.keys() & names if where.any() else ():
            self.text[name] = self.text[name].set(pl.Series(where), None)

    def heading(self, origin: Origin, name: str) -> str:
        """The file's name for one of our columns."""
        names = (name, *self._came_from.get(name, ()))
        return next((origin.headings[each] for each in names if origin.headings.get(each)), name)

    def refuse_cell(self, where: Array, reason: Reason, column: str | None, **details: Detail) -> None:
        """Of a whole row if there is no column."""
        if column is None or not (where & self.ok).any():
            self.refuse(where, reason, **details)
            return
        cell = self.text.get(column, no_text(self.size)).fill_null("").str.slice(0, 200)
        heading = pl.Series([self.heading(origin, column) for origin in self.origins]).gather(self.origin)
        self.refuse(where, reason, ", column “" + heading + "”: “" + cell + "” ", **details)

    def fall_back(self, where: Array, reason: Reason, column: str | None, **details: str) -> None:
        """Use the reported p-value alone, or refuse the row if it has none."""
        where = where & ~self.given_up
        if where.any():
            self.refuse_cell(where & ~self.has_p, reason, column, **details)
            why = (f"its `{column}` " if column else "") + reason.words.format(**details).partition(";")[0]
            self.remark(where, Noted.REPORTED_P_ONLY, why=why)
            self.given_up |= where

    def reject(self, where: Array, reason: Reason, column: str | None, **details: str) -> None:
        """A number that cannot be right refuses its row, unless that is a paper's and has a p-value."""
        if where.any():
            self.fall_back(where & self.lenient, reason, column, **details)
            self.refuse_cell(where & ~self.given_up, reason, column, **details)

    def convert(self, name: str, parse: Callable[[str], Any]) -> tuple[list[Any], Array]:
        """Parse each distinct text of a column once. Returns the values, and each row's index into them.

        The last value is None, for empty cells and for those that `parse` refuses with an InputError.
        """
        if not (filled := self.filled(name)).any():
            return [None], np.zeros(self.size, int)
        text = self.text[name].set(pl.Series(~filled), None)
        distinct = text.drop_nulls().unique(maintain_order=True)
        values, errors = [], []
        for cell in distinct:
            try:
                value, error = parse(cell), None
            except InputError as refusal:
                value, error = None, str(refusal)
            values.append(value)
            errors.append(error)
        index = text.replace_strict(distinct, range(len(values)), default=len(values)).to_numpy()
        if any(errors):
            why = pl.Series([*errors, None], dtype=pl.String).gather(index)
            self.refuse_cell(why.is_not_null().to_numpy(), Refused.NOT_A_SETTING, name, why=why)
        return [*values, None], index

    def where(self, name: str, holds: Callable[[str], object]) -> Array:
        values, index = self.convert(name, holds)
        return np.array([bool(value) for value in values])[index]

    def translated(self, name: str, words: Mapping[str, str]) -> pl.Series:
        """Each cell's value among `words`, by its key."""
        values, index = self.convert(name, lambda text: words.get(key_of(text)))
        return pl.Series(values, dtype=pl.String).gather(index)
