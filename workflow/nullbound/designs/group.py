"""Rows that share a test and a side, so that one call computes them all."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from nullbound.designs import DESIGNS, Design, Summary, table_of
from nullbound.stats.arrays import Array

INTERVAL = ("ci_low", "ci_high")


@dataclass
class Group:
    test: str
    side: int
    rows: Array
    values: defaultdict[str, Array]

    @classmethod
    def of(cls, test: str, side: int, rows: Array, values: Mapping[str, Array]) -> Self:
        return cls(test, side, rows, table_of(values, len(rows)))

    @property
    def design(self) -> Design:
        return DESIGNS[self.test]

    @cached_property
    def summary(self) -> Summary:
        return self.design.summarize(self.values)

    def take(self, at: Array) -> Self:
        if at.dtype == bool and at.all():
            return self
        return self.of(self.test, self.side, self.rows[at], {name: v[at] for name, v in self.values.items()})
