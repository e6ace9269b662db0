"""The rows of a paper's record as objects, and back again."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from nullbound.designs import HALF
from nullbound.ingest.containers.blocks import Kind, Passage
from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.papers.words import figures_in, key_words, p_in_cell, since_last_p
from nullbound.ingest.sentences.context import MAX_SENTENCE
from nullbound.ingest.sentences.labels import ITEM, shorten
from nullbound.ingest.sentences.sections import Part, part_of
from nullbound.results.ledger import Ledger
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import MEASURED, Role, Status

_TEXTS = ("source", "test", "label", "result", "sentence", "section", "role", "hypothesis", "repeat_of")


class ReportedP(NamedTuple):
    value: float
    relation: int  # −1 for <, 0 for = and 1 for >
    half: float  # how far rounding may have moved it


@dataclass(eq=False)
class Result:
    source: str
    test: str
    label: str
    printed: str
    sentence: str  # or the text of its row
    section: str
    role: str
    hypothesis: str
    original_label: str  # of the row that this one repeats, where its table says so
    caption: str | None  # only a table has one
    usable: bool
    p: ReportedP | None
    numbers: dict[str, float] = field(default_factory=dict)
    halves: dict[str, float] = field(default_factory=dict)
    in_table: bool = field(init=False)
    part: Part = field(init=False)
    in_legend: bool = False  # of a figure or a table
    occurrence: int = 0  # how many results before it in its sentence or row are printed just as it is
    id: str = ""
    original: "Result | None" = None
    copies: list["Result"] = field(default_factory=list)
    differs_from: str | None = None  # the place of a copy with other numbers
    marks: tuple[Mark, ...] = ()

    def __post_init__(self) -> None:
        self.in_table = self.caption is not None
        self.part = Part.RESULTS if self.in_table else part_of(self.section)

    @property
    def setting(self) -> tuple[bool, bool, Part]:
        """A result is seldom told twice in one setting, and often told again in another."""
        return self.in_table, self.in_legend, self.part

    @property
    def unit(self) -> tuple[str, ...]:
        """Its table or sentence. Two results of one unit are never the same result."""
        if self.caption is None:
            return self.source, self.section, self.sentence
        return self.source.rpartition(", row")[0] or self.source, self.caption

    @property
    def offset(self) -> int:
        """Where it starts in its sentence."""
        starts = list(_starts(self.printed, self.sentence)) or [0]
        if len(self.sentence) >= MAX_SENTENCE - 10:  # cut so that the result is three quarters along
            return min(starts, key=lambda start: abs(start - MAX_SENTENCE * 3 // 4))
        return starts[min(self.occurrence, len(starts) - 1)]

    @cached_property
    def clause(self) -> str:
        """Its row, or its sentence from the p-value before it up to itself."""
        return self.sentence if self.in_table else since_last_p(self.sentence[: self.offset]) + self.printed

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that say what it is about."""
        return key_words(self.label)

    @cached_property
    def focus(self) -> frozenset[str]:
        """Those that set it apart from its neighbours: a row's first cell, or an item of a list."""
        own = self.sentence.partition(" | ")[0] if self.in_table else self.label.rpartition(ITEM)[2]
        return key_words(own) or self.words

    @cached_property
    def words_nearby(self) -> frozenset[str]:
        return self.words | (
            self.focus if self.in_table else key_words(self.clause.removesuffix(self.printed))
        )

    @cached_property
    def words_around(self) -> frozenset[str]:
        return self.words_nearby | key_words(self.sentence if self.caption is None else self.caption[:200])

    @cached_property
    def figures(self) -> frozenset[str]:
        """The means, counts and estimates in its row or clause."""
        return figures_in(self.clause)

    @cached_property
    def closest_figures(self) -> frozenset[str]:
        """A row may hold several tests. Those of this one stand in the cells just before its p-value."""
        if not self.in_table or self.p is None:
            return self.figures
        cells = self.sentence.split(" | ")
        with_its_p = [at for at, cell in enumerate(cells) if p_in_cell(cell) == self.p.value]
        if self.occurrence >= len(with_its_p):
            return self.figures
        at = with_its_p[self.occurrence]
        return figures_in(" ".join(cells[max(0, at - 2) : at]))


def results_in(frame: pl.DataFrame, passages: list[Passage]) -> list[Result]:
    present = {series.name: series for series in frame}

    def column(name: str) -> list[Any]:
        return present[name].to_list() if name in present else [None] * frame.height

    def numbers(name: str) -> list[Any]:
        return present[name].cast(pl.Float64).fill_nan(None).to_list() if name in present else column(name)

    results = list(
        map(
            Result,
            *([text or "" for text in column(name)] for name in _TEXTS),
            [caption and plain(caption) for caption in column("caption")],
            [status == Status.OK for status in column("status")],
            map(_reported, *map(numbers, ("reported_p", "reported_relation", "reported_rounding"))),
        )
    )
    for name in filter(present.__contains__, MEASURED):
        for result, value, half in zip(results, numbers(name), numbers(HALF + name), strict=True):
            if value is not None:
                result.numbers[name], result.halves[name] = value, half or 0
    seen: defaultdict[tuple[str, ...], int] = defaultdict(int)
    if legends := _places_of(passages, Kind.CAPTION, Kind.NOTE):
        legends -= _places_of(passages, Kind.BODY)
    for result in results:
        result.in_legend = not result.in_table and result.source.rpartition(", ")[2] in legends
        result.occurrence = seen[key := (result.source, result.sentence, result.printed)]
        seen[key] += 1
    return results


def _starts(part: str, text: str) -> Iterator[int]:
    at = -1
    while part and (at := text.find(part, at + 1)) >= 0:
        yield at


def _places_of(passages: list[Passage], *kinds: Kind) -> set[str]:
    return {each.places[0][1].rpartition(", ")[2] for each in passages if each.kind in kinds}


def _reported(p: float | None, relation: float | None, rounding: float | None) -> ReportedP | None:
    return None if p is None else ReportedP(p, int(relation or 0), p * (rounding or 0))


def with_results(frame: pl.DataFrame, results: list[Result]) -> pl.DataFrame:
    texts: dict[str, list[str | None]] = {
        "id": [result.id for result in results],
        "label": [shorten(result.label) or None for result in results],
        "role": [Role.REPEAT if result.original else result.role or None for result in results],
        "hypothesis": [result.hypothesis or None for result in results],
        "repeat_of": [result.original.id if result.original else None for result in results],
        "places": [_places(result) if result.copies else None for result in results],
    }
    frame = frame.with_columns([pl.Series(name, values, pl.String) for name, values in texts.items()])
    if marks := {mark for result in results for mark in result.marks}:
        ledger = Ledger.of(frame)
        others = pl.Series([result.differs_from for result in results], dtype=pl.String)
        for mark in sorted(marks):
            marked = np.array([mark in result.marks for result in results])
            ledger.remark(marked & ~ledger.has(mark), mark, other=others)
        frame = frame.with_columns(**ledger.columns())
    return frame


def _places(result: Result) -> str:
    return "; ".join(dict.fromkeys(copy.source for copy in result.copies))
