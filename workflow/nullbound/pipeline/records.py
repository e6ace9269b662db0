"""What the steps hand on to each other, and what a run keeps beside its outputs."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nullbound.outputs import PROVENANCE, WITHDRAWN
from nullbound.pipeline import files
from nullbound.pipeline.files import Stamp

FORMAT = 1


@dataclass(frozen=True)
class Counts:
    results: int
    findings: int
    null_improbable: int
    models_failed: int
    inconsistent: int
    improbable_means: int


@dataclass(frozen=True)
class ChangeCounts:
    reversed: int
    changed: int
    added: int
    removed: int


@dataclass(frozen=True)
class Summary:
    """A study in a line. It has counts unless it failed or holds no test."""

    counts: Counts | None = None
    holds_no_test: bool = False
    problems: int = 0
    message: str | None = None  # why it failed, or its first problems, one a line
    doubts: list[str] = field(default_factory=list)  # about its reading; they are no problem
    title: str | None = None
    year: int | None = None
    journal: str | None = None
    manuscript: bool = False
    columns: dict[str, str] = field(default_factory=dict)  # the files' names for ours
    changes: ChangeCounts | None = None
    only_software_changed: bool = False  # which is then the cause of every change
    missing_letters: str = ""  # which no installed font has


@dataclass(frozen=True)
class Analysed:
    summary: Summary
    readings: list[dict[str, Any]] = field(default_factory=list)
    run: int = 0  # the entry of history that holds these findings, or will
    damaged: list[str] = field(default_factory=list)  # entries that were passed over


@dataclass(frozen=True)
class Rendered:
    summary: Summary
    checksums: dict[str, str] = field(default_factory=dict)  # of outputs that are slow to read again


@dataclass(frozen=True)
class Receipt:
    """The last file of a study's steps, by which the next run knows that it is done."""

    summary: Summary
    has_view: bool  # which is made only for documents
    run: int = 0
    inputs: dict[str, Stamp] = field(default_factory=dict)
    outputs: dict[str, Stamp] = field(default_factory=dict)
    findings: Stamp | None = None


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """provenance.json, which docs/scheduling.md describes. Version 0.1 wrote no `source` or `checksums`."""

    format: int
    study: str
    run: int
    time: str
    source: str | None = None
    data: str
    inputs: dict[str, str | None]
    settings: dict[str, Any]
    software: dict[str, str]
    readings: Any = None
    summary: Any = None
    outputs: dict[str, int]  # their sizes
    checksums: dict[str, str | None] = field(default_factory=dict)  # of those and of the entry's table


def last_provenance(target: Path) -> Provenance | None:
    """Of a study's outputs, current or withdrawn."""
    found = (files.load(folder / PROVENANCE, Provenance) for folder in (target, target / WITHDRAWN))
    return next(filter(None, found), None)
