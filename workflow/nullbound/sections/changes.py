"""What changed since the last run, and the leading findings' bounds in each run."""

from dataclasses import dataclass, field

import msgspec
import polars as pl

from nullbound.analysis import changes
from nullbound.sections.finding import Finding, by_importance
from nullbound.sections.source import Source

MOST_CHANGES, MOST_TRACED = 15, 4


@dataclass(frozen=True)
class Past:
    """What a study's history holds."""

    changes: pl.DataFrame
    changed_settings: list[str]
    runs: list[tuple[int, pl.LazyFrame]]  # the earlier sound entries, oldest first
    this_run: int | None  # None if this run adds no entry
    damaged: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class State:
    status: str | None
    conclusion: str | None
    check: str | None
    bound_posterior: float | None


@dataclass(frozen=True)
class Change:
    name: str
    change: str
    reversed: bool
    cause: str
    what: str | None
    before: State
    now: State


@dataclass(frozen=True)
class Trace:
    finding: Finding
    bounds: list[float | None]  # for each run


@dataclass(frozen=True)
class Changes:
    baseline: int
    added: int
    removed: int
    changed: int
    reversed: int
    settings: list[str]
    listed: list[Change]
    runs: list[int]
    traces: list[Trace]  # only if some bound has moved

    @property
    def total(self) -> int:
        return self.added + self.removed + self.changed


def changes_of(source: Source, findings: pl.LazyFrame, past: Past) -> Changes | None:
    if not past.runs:
        return None
    table, runs = past.changes, [*past.runs, *([(past.this_run, findings)] if past.this_run else [])]
    return Changes(
        baseline=past.runs[-1][0],
        **{name: int((table["change"] == name).sum()) for name in ("added", "removed", "changed")},
        reversed=int(table["reversed"].sum()),
        settings=past.changed_settings,
        listed=[_change(row, source) for row in table.head(MOST_CHANGES).iter_rows(named=True)],
        runs=[run for run, _ in runs],
        traces=_traces(source, findings, [each for _, each in runs]) if len(runs) > 1 else [],
    )


def _change(row: dict[str, str], source: Source) -> Change:
    before = {name.removesuffix("_before"): value for name, value in row.items() if name.endswith("_before")}
    name = row["label"] or row["id"] or source.place(row["source"])
    return msgspec.convert(row | {"name": name, "before": before, "now": row}, Change)


def _traces(source: Source, findings: pl.LazyFrame, runs: list[pl.LazyFrame]) -> list[Trace]:
    leading = sorted(source.findings, key=by_importance)[:MOST_TRACED]
    keys = changes.identify(findings, [each.row for each in leading])
    by_finding = zip(*(changes.bounds_of(run, keys) for run in runs), strict=True)
    traces = [Trace(each, list(line)) for each, line in zip(leading, by_finding, strict=True) if any(line)]
    return traces if any(len(set(filter(None, trace.bounds))) > 1 for trace in traces) else []
