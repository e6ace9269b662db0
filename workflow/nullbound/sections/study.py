"""Everything that a study's documents show: a small typed view for each section."""

from dataclasses import dataclass
from typing import Self

import msgspec
import polars as pl

from nullbound.results.reading import Reading
from nullbound.sections.changes import Changes, Past, changes_of
from nullbound.sections.effects import Effects, effects_of
from nullbound.sections.families import Families, families_of
from nullbound.sections.finding import Finding
from nullbound.sections.flags import Flags, flags_of
from nullbound.sections.inputs import Inputs, inputs_of
from nullbound.sections.listing import Listing, accounts_of, listing_of, troubled_of
from nullbound.sections.methods import Methods, methods_of
from nullbound.sections.pooling import Pooling, pooling_of
from nullbound.sections.sensitivity import Choices, Widths, choices_of, widths_of
from nullbound.sections.source import MOST_LISTED, Source
from nullbound.sections.summary import Summary, summary_of
from nullbound.settings import Settings


@dataclass(frozen=True)
class StudyView:
    """Its size is bounded, whatever the study's. Settings that change no number do not change it."""

    summary: Summary
    short_listing: Listing  # for the report
    long_listing: Listing  # for the supplement
    troubled: list[Finding]
    accounts: list[Finding]
    flags: Flags
    pooling: Pooling
    families: Families
    choices: Choices | None
    widths: Widths | None
    effects: Effects | None  # a pooled mean has its own forest plot
    methods: Methods
    inputs: Inputs
    changes: Changes | None
    damaged_history: list[str]

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self, order="deterministic")

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return msgspec.msgpack.decode(stored, type=cls)


def build_view(
    findings: pl.LazyFrame,
    readings: list[Reading],
    problems: list[str],
    settings: Settings,
    past: Past | None = None,
) -> StudyView:
    source = Source(findings, readings, settings)
    flags, inputs, pooling = flags_of(source), inputs_of(source, problems), pooling_of(source)
    summary = summary_of(source, pooling.means, alerts=bool(flags.serious) + inputs.incomplete)
    long_listing = listing_of(source, all_up_to=MOST_LISTED, otherwise=50)
    return StudyView(
        summary=summary,
        short_listing=listing_of(source, all_up_to=80, otherwise=25),
        long_listing=long_listing,
        troubled=troubled_of(source),
        accounts=accounts_of(source, summary.featured),
        flags=flags,
        pooling=pooling,
        families=families_of(source),
        choices=choices_of(source, pooling.means),
        widths=widths_of(source),
        effects=None if pooling.means else effects_of(long_listing),
        methods=methods_of(source),
        inputs=inputs,
        changes=changes_of(source, findings, past) if past else None,
        damaged_history=past.damaged if past else [],
    )
