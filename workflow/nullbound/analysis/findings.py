"""The analysis in two passes: every p-value first, since a row's findings depend on its family's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from nullbound.analysis import pools
from nullbound.analysis.batch import Batch, within
from nullbound.analysis.bounding import write_bounds
from nullbound.analysis.checking import Models, write_check
from nullbound.analysis.columns import FINDINGS, INPUTS, PASSED_ON
from nullbound.analysis.coverage import write_coverage
from nullbound.analysis.effects import write_effects
from nullbound.analysis.evidence import Evidence, weigh, write_evidence
from nullbound.analysis.families import Families, Membership, family_names
from nullbound.analysis.posteriors import Posteriors
from nullbound.analysis.rounding import AtStake, weaken_where_rounding_decides
from nullbound.analysis.worksheet import Worksheet
from nullbound.errors import InputError, NoTestError
from nullbound.results.reading import Reading
from nullbound.results.record import AT_P, CARRIED, Hypothesis, Role
from nullbound.results.store import Results
from nullbound.settings import Settings
from nullbound.stats.arrays import Array

JOINED_ROWS = 10_000  # smaller frames, such as a paper's tables, are analysed together: each batch has a cost
BATCH_ROWS = 80_000  # larger ones are cut, so that each batch can use the memory of the last
Spans = list[tuple[Reading, int]]  # how many of a batch's rows, in order, came from each reading


class Analysis:
    """Iterating yields the table of findings, a batch at a time, and completes the readings' counts."""

    def __init__(self, results: Results, settings: Settings) -> None:
        if results.holds_no_test:
            raise NoTestError("\n".join(f"{each.place}: {each.error}" for each in results.readings))
        if not results.frames:
            raise InputError("\n".join(results.problems) or "the study holds no files of results")
        self.results, self.settings = results, settings
        self._evidence: list[Evidence] = []
        at_stake, families, estimates = [], [], []
        names: dict[str, None] = {}
        for batch, spans in _batches(results):
            self._evidence.append(evidence := weigh(batch, settings.alpha))
            at_stake.append(AtStake.of(batch, evidence, settings))
            families.append(family_names(batch))
            estimates += [pools.estimates(batch)] if settings.pool else []
            names |= dict.fromkeys(batch.frame.columns)
            # Of several batches only one is in memory at a time; a lone one need not be built again.
            self._lone = [(batch, spans)] if len(families) == 1 else []
        membership = Membership.of(families, settings.family_size)
        weaken_where_rounding_decides(self._evidence, at_stake, membership, settings.threshold)
        self._families = Families(membership, self._evidence)
        self._pools = pools.Pools(pl.concat(estimates), membership, settings) if settings.pool else None
        if self._pools:
            self._pools.test_means(self._analyse_means)
        self.problems = results.problems + (self._pools.problems if self._pools else [])
        self.schema, self._sources = _schema(names)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        batches, here = self._lone or _batches(self.results), slice(0, 0)
        for (batch, spans), evidence in zip(batches, self._evidence, strict=True):
            here = slice(here.stop, here.stop + int(np.count_nonzero(batch.finding)))
            sheet = Worksheet(batch, self.settings)
            write_evidence(sheet, evidence)
            self._families.write(sheet, evidence, here)
            if self._pools:
                self._pools.write(sheet, here)
            informative = write_bounds(sheet, evidence)
            write_coverage(sheet, evidence, informative)
            write_effects(sheet)
            _write_models(sheet, evidence, informative)
            _count(spans, sheet.ledger.status)
            yield self._assemble(sheet)

    def _analyse_means(self, means: pl.DataFrame) -> pl.DataFrame:
        """The pooled means of a study's families are a family themselves."""
        results = Results(readings=[Reading("")])
        results.add(means)
        settings = replace(self.settings, pool=False, family_size=None, rope=None, assumed_effect=None)
        return pl.concat(Analysis(results, settings))

    def _assemble(self, sheet: Worksheet) -> pl.DataFrame:
        batch = sheet.batch
        found = {self._sources[name]: batch.frame[name] for name in batch.names & self._sources.keys()}
        found |= {
            name: pl.Series(column.to_numpy(), nan_to_null=True)
            for name, column in found.items()
            if column.dtype == pl.Float64
        }
        if "bound_at" in found:  # a row's own `p` is shown as its p-value
            level = batch.number("bound_at")
            sheet["bound_at"] = np.where(level == AT_P, sheet["p"], level)
        for name, default in (("role", Role.FINDING), ("hypothesis", Hypothesis.DIFFERENCE)):
            texts, index = batch.distinct(name)
            sheet.label(name, np.arange(batch.size), texts, index)
            sheet.label(name, batch.ok & (index == 0), [default.value])
        found |= sheet.columns()
        empty = {kind: pl.Series(dtype=kind).clear(batch.size) for kind in set(self.schema.values())}
        return pl.DataFrame(
            {
                name: empty[kind] if name not in found else _as(found[name], kind)
                for name, kind in self.schema.items()
            }
        )


def _as(column: pl.Series, kind: type[pl.DataType]) -> pl.Series:
    return column if column.dtype == kind else column.cast(kind)


def _batches(results: Results) -> Iterator[tuple[Batch, Spans]]:
    frames: list[pl.DataFrame] = []
    spans: Spans = []
    rows = 0
    for reading, whole in results:
        for frame in whole.iter_slices(BATCH_ROWS) if len(whole) > BATCH_ROWS else [whole]:
            frames.append(frame)
            spans.append((reading, len(frame)))
            rows += len(frame)
            if rows >= JOINED_ROWS:
                yield _joined(frames), spans
                frames, spans, rows = [], [], 0
    if frames:
        yield _joined(frames), spans


def _joined(frames: list[pl.DataFrame]) -> Batch:
    return Batch(pl.concat(frames, how="diagonal_relaxed", rechunk=True) if frames[1:] else frames[0])


def _schema(names: Iterable[str]) -> tuple[dict[str, type[pl.DataType]], dict[str, str]]:
    """The columns of the findings, and the name there of each column that is taken over from the results."""
    schema = FINDINGS | {name: kind for name, kind in (INPUTS | PASSED_ON).items() if name in names}
    sources = {name: name for name in schema if name != "model"}
    for name in (name for name in names if name.startswith(CARRIED)):
        # The user's column keeps its prefix while one that is passed on has its name; `public` removes both.
        shown = name if name.removeprefix(CARRIED) in PASSED_ON else name.removeprefix(CARRIED)
        while shown in schema or shown in INPUTS:
            shown = f"input_{shown}"
        schema[shown], sources[name] = pl.String, shown
    return schema, sources


def _write_models(sheet: Worksheet, evidence: Evidence, informative: Array) -> None:
    models, posteriors = Models(sheet, evidence), Posteriors(sheet)
    sheet["lindley"] = np.zeros(sheet.batch.size, bool)
    for group in within(sheet.batch.groups, sheet.batch.finding):
        fitted = list(models.fit(group))
        for each in fitted:
            write_check(sheet, each, evidence, informative)
        posteriors.write(group, fitted)


def _count(spans: Spans, status: Array) -> None:
    statuses = np.split(status, np.cumsum([size for _, size in spans])[:-1])
    for (reading, _), own in zip(spans, statuses, strict=True):
        used, skipped, refused = np.bincount(own, minlength=3).tolist()
        reading.used += used
        reading.skipped += skipped
        reading.refused += refused
