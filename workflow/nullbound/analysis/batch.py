"""Some rows of the table of results, as arrays, and grouped by the test that is made of them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import polars as pl

from nullbound.designs import BARE_P, DESIGNS, HALF, filled
from nullbound.designs.group import INTERVAL, Group
from nullbound.results.ledger import has_reason
from nullbound.results.reasons import Reason
from nullbound.results.reasons.analysis import Remark
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import AGAINST_A_MARGIN, FINDING_ROLES, Hypothesis, Role, Status
from nullbound.stats.arrays import Array

GROUP_ROWS = 16_384  # few enough for a group's working arrays to stay small


def within(groups: Iterable[Group], where: Array) -> Iterator[Group]:
    """What is left of each group in these rows of the batch."""
    return (group.take(at) for group in groups if (at := where[group.rows]).any())


class Batch:
    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame, self.size = frame, len(frame)
        self.names = set(frame.columns)
        self._codes = {code for codes in frame["reasons"].unique() if codes for code in codes.split()}
        self._test = frame["test"].cast(pl.Enum(list(DESIGNS))).to_physical().fill_null(0).to_numpy().copy()
        self.side = self.number("side", 0).astype(np.int8)
        self.ok = self.holds("status", Status.OK)
        self.has_reported = ~np.isnan(self.number("reported_log_p"))
        self.skipped: dict[Reason, Array] = {}  # rows that turn out to give no p-value

        # H0 is that the effect lies beyond a margin: a test of non-inferiority or equivalence.
        self.has_margin = self.holds("hypothesis", *AGAINST_A_MARGIN)
        self.untested = np.zeros(self.size, bool)  # the reported p is not that of the row's statistic
        if self.has_margin.any():
            self._settle_margins()
        self._simultaneous = self.marked(Mark.SIMULTANEOUS)
        if self._simultaneous.any():
            self._settle_simultaneous()
        self.finding = self.ok & ~self.holds("role", *(set(Role) - set(FINDING_ROLES)))

    def number(self, name: str, default: float | None = None) -> Array:
        """An input column, with the study's setting in its empty cells."""
        fallback = np.nan if default is None else float(default)
        if name not in self.names:
            return np.full(self.size, fallback)
        return filled(self.frame[name].to_numpy(), fallback)

    def filled(self, name: str) -> Array:
        return self.frame[name].is_not_null().to_numpy() if name in self.names else np.zeros(self.size, bool)

    def holds(self, name: str, *words: str) -> Array:
        if name not in self.names:
            return np.zeros(self.size, bool)
        column = self.frame[name]
        return np.any([column.eq_missing(str(word)).to_numpy() for word in words], axis=0)

    def distinct(self, name: str) -> tuple[list[str | None], Array]:
        """The texts of a column, of which the first is None, and each row's index into them."""
        if name not in self.names or self.frame[name].null_count() == self.size:
            return [None], np.zeros(self.size, np.int64)
        texts = self.frame[name].drop_nulls().unique(maintain_order=True)
        index = self.frame[name].replace_strict(texts, range(1, len(texts) + 1), default=0)
        return [None, *texts], index.to_numpy()

    def marked(self, mark: Mark) -> Array:
        if mark not in self._codes:
            return np.zeros(self.size, bool)
        return self.frame.select(has_reason(mark)).to_series().to_numpy()

    def of_design(self, values: Iterable[float]) -> Array:
        """For each row the value of its test, given one for each of DESIGNS."""
        return np.array(list(values))[self._test]

    @cached_property
    def groups(self) -> list[Group]:
        key = np.where(self.ok, 3 * self._test.astype(np.int64) + self.side + 2, 0)
        columns: dict[str, Array] = {}
        groups = []
        for code in np.flatnonzero(np.bincount(key)[1:]).tolist():
            test, index = list(DESIGNS)[code // 3], np.flatnonzero(key == code + 1)
            wanted = self.names & {start + name for name in DESIGNS[test].columns for start in ("", HALF)}
            columns |= {name: self._measured(name) for name in wanted - columns.keys()}
            for rows in np.array_split(index, -(-len(index) // GROUP_ROWS)):
                groups.append(Group.of(test, code % 3 - 1, rows, {n: columns[n][rows] for n in wanted}))
        return groups

    def _measured(self, name: str) -> Array:
        values = self.number(name)
        return np.where(self._simultaneous, np.nan, values) if name in INTERVAL else values

    def _skip(self, where: Array, reason: Reason) -> None:
        self.skipped[reason] = where & self.ok
        self.ok = self.ok & ~where

    def _settle_margins(self) -> None:
        """The statistic makes such a test only if the margin and its side are known."""
        designs, margin = DESIGNS.values(), self.number("null_value")
        lacking = self.of_design("null_value" in each.columns for each in designs) & np.isnan(margin)
        self._skip(self.has_margin & lacking & ~self.has_reported, Remark.NO_MARGIN)
        self.untested = self.has_margin & self.has_reported & (lacking | (self.side == 0))
        # Of two groups, H1 lies on the margin's side that holds no difference.
        none = self.of_design(np.nan if each.may_have_any_null else each.null for each in designs)
        implied = self.holds("hypothesis", Hypothesis.NONINFERIORITY) & (self.side == 0) & ~self.untested
        implied &= self.of_design("null_value" in each.columns for each in designs)
        self.side[implied] = np.sign(np.nan_to_num(none - margin))[implied]

    def _settle_simultaneous(self) -> None:
        """A test that cannot do without such an interval falls back on the reported p-value."""
        for code, design in enumerate(DESIGNS.values()):
            if set(INTERVAL) & set(design.columns):
                sums = [np.sum([*map(self._measured, names.split())], axis=0) for names in design.needs]
                lost = (self._test == code) & self._simultaneous & np.isnan(sums).all(axis=0)
                self._test[lost] = list(DESIGNS).index(BARE_P)
        bare = self._test == list(DESIGNS).index(BARE_P)
        self._skip(self._simultaneous & bare & ~self.has_reported, Remark.ONLY_SIMULTANEOUS)
