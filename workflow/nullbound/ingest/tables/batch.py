"""Cells of text under our names to the record of results, a whole block at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from nullbound.designs import DESIGNS, HALF, UNDIRECTED
from nullbound.errors import InputError
from nullbound.ingest.entries import Entry
from nullbound.ingest.tables import own_output, values, vocabulary
from nullbound.ingest.tables.cells import DecimalMarks, matches
from nullbound.ingest.tables.cross_check import apply_verdicts, cross_check
from nullbound.ingest.tables.design_choice import UNDECIDED, DesignChoice, code_of
from nullbound.ingest.tables.group_means import mark_likely_means
from nullbound.ingest.tables.headings import PRIMARY, WITH, words
from nullbound.ingest.tables.rows import AS_PRINTED, ROW_NAME, Rows
from nullbound.ingest.tables.unpack import unpack
from nullbound.ingest.tables.zeros import resolve_zeros
from nullbound.notation import parse_model, parse_rope
from nullbound.results.reasons.tables import Refused
from nullbound.results.record import CARRIED, CONTEXT, MEASURED, PRINTED, REPORTED, TEXTS, Role
from nullbound.settings import Settings
from nullbound.stats.arrays import Array

NUMERIC = {*MEASURED, *PRIMARY, "variance", "interval"} - {"result"}


class Batch:
    """Reads the blocks of one file or sheet, and remembers what the earlier ones showed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.marks = DecimalMarks(settings.decimal == "point", settings.decimal == "comma")
        self.default_test = vocabulary.test_named(settings.test or "")
        if settings.test and not self.default_test:
            tests = ", ".join(DESIGNS)
            raise InputError(f"the setting `test` is {settings.test!r}, but must be one of {tests}")

    def read_entries(self, entries: Sequence[Entry], place: str) -> pl.DataFrame:
        """One row for each entry, in their order."""
        rows = Rows.of_entries(entries, place)
        return resolve_zeros(self.read(rows), [origin.p_column for origin in rows.origins], rows.origin)

    def read(self, rows: Rows) -> pl.DataFrame:
        """A bare 0 is left with a log p of minus infinity, for `resolve_zeros`."""
        self._see_decimal_marks(rows)
        own_output.restore(rows)
        if self.settings.test and vocabulary.compares_pairs(self.settings.test):
            rows.fill("test", self.settings.test, where=rows.filled("n1") & ~rows.filled("test"))
        is_ratio = unpack(rows)
        _read_choices(rows)
        _mark_nuisances(rows)
        reported = values.read_reported(rows, self.settings.alpha)
        choice = DesignChoice(rows)
        test = choice.tests(self.default_test, is_ratio)
        mark_likely_means(rows, (test != code_of("ratio")) & rows.filled("estimate") & ~choice.is_named)
        chosen_p = test == code_of("p")
        columns = values.read_measurements(rows, test, choice.is_named)
        if reported is not None:
            cross_check(rows, test, ~choice.is_named, columns, reported)
            columns |= {name: getattr(reported, name.removeprefix("reported_")) for name in REPORTED}
            columns[PRINTED + "p"] = reported.printed
            for origin, own in zip(rows.origins, rows.by_origin(), strict=True):
                if origin.is_table:
                    origin.p_column.add(reported, own)
        apply_verdicts(rows, ~choice.is_named & ~chosen_p & rows.has_p)
        misread = rows.given_up & ~chosen_p & rows.ok
        test[misread] = code_of("p")
        _forget(columns, misread)
        columns |= values.read_row_settings(rows) | {"side": self._sides(rows, test)}
        _describe(rows, test)
        names = pl.Series([*DESIGNS, None]).gather(np.where(test == UNDECIDED, len(DESIGNS), test))
        kept = (name for name in rows.text if name in (*TEXTS, *CONTEXT) or name.startswith(CARRIED))
        texts = {name: rows.text[name] for name in kept}
        return pl.DataFrame({**rows.columns(), "test": names, **columns, **texts})

    def _see_decimal_marks(self, rows: Rows) -> None:
        if not self.settings.decimal and rows.in_table.any():
            numeric = [text for name, text in rows.text.items() if name in NUMERIC or WITH in name]
            self.marks = self.marks.seeing(text.filter(rows.in_table) for text in numeric)
        rows.marks = self.marks

    def _sides(self, rows: Rows, test: Array) -> Array:
        sides, index = rows.convert("alternative", vocabulary.side_named)
        side = np.array(sides, float)[index]
        unknown = np.isnan(side) & rows.filled("alternative")
        rows.refuse_cell(unknown, Refused.NOT_AN_ALTERNATIVE, "alternative")
        undirected = np.isin(test, [code_of(name) for name in UNDIRECTED])
        rows.refuse_cell(undirected & (side < 0), Refused.NO_DIRECTION, "alternative")
        side[np.isnan(side)] = vocabulary.side_named(self.settings.alternative or "two-sided")
        return np.where(undirected, 0, side).astype(np.int8)


def _read_choices(rows: Rows) -> None:
    """The cells that hold one of a few words, in our spelling."""
    for name, choices in vocabulary.CHOICES.items():
        if name in rows.text:
            chosen = rows.translated(name, choices)
            unknown = rows.filled(name) & chosen.is_null().to_numpy()
            rows.refuse_cell(unknown, Refused.NOT_A_CHOICE, name, choices=", ".join(choices))
            rows.text[name] = chosen
    for name, parse_setting in (("model", parse_model), ("rope", parse_rope)):
        rows.convert(name, parse_setting)
        rows.clear(~rows.filled(name), name)


def _mark_nuisances(rows: Rows) -> None:
    if ROW_NAME in rows.text:
        intercept, other = (f"(?i)^(?:{words('rows', kind).pattern})" for kind in ("intercept", "nuisance"))
        names = rows.text[ROW_NAME]
        nuisance = matches(names, intercept) | (matches(names, other) & rows.filled("estimate"))
        rows.fill("role", Role.NUISANCE.value, where=nuisance & ~rows.filled("role"))


def _forget(columns: dict[str, Any], where: Array) -> None:
    """Numbers that were misread must not be shown as the row's effect."""
    for name in columns.keys() & MEASURED if where.any() else ():
        columns[name] = np.where(where, np.nan, columns[name])
        columns[PRINTED + name] = columns[PRINTED + name].set(pl.Series(where), None)
        if HALF + name in columns:
            columns[HALF + name] = np.where(where, np.nan, columns[HALF + name])


def _describe(rows: Rows, test: Array) -> None:
    """The unit that a tool's estimates share, and a paper's result as it was printed."""
    if any(measures := [origin.tool.measure for origin in rows.origins]):
        lacking = rows.filled("estimate") & ~rows.filled("measure") & (test != code_of("ratio"))
        rows.fill("measure", pl.Series(measures, dtype=pl.String).gather(rows.origin), where=lacking)
    if AS_PRINTED in rows.text:
        rows.fill("result", rows.text[AS_PRINTED], where=rows.filled(AS_PRINTED))
