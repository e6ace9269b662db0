"""A sheet of edits applied to the results. An edit that cannot be applied is a problem, never dropped."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from nullbound.designs import BARE_P, HALF, SIDE_NAMES
from nullbound.errors import InputError
from nullbound.ingest.edits.names import Position, locate
from nullbound.ingest.edits.sheet import ABOUT_THE_TEST, CHOICES, DISMISS, OF_THE_TEST, Edit, read_sheet
from nullbound.ingest.entries import Entry
from nullbound.ingest.readers import read_entries
from nullbound.ingest.sentences.reader import entries_in_cell
from nullbound.ingest.tables.vocabulary import hypothesis_named, role_named
from nullbound.results.reading import Reading
from nullbound.results.reasons.edits import Unapplied
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import ALWAYS, FINDING_ROLES, MEASURED, PRINTED, REPORTED, Role, Status
from nullbound.results.store import Results
from nullbound.settings import WORDS, Settings

Row = dict[str, Any]
YES_OR_NO = WORDS | {"x": True, "y": True, "1": True, "n": False, "0": False}
SIZES = ("n", "n1", "n2")
# What the text says of a test still holds once its numbers are corrected.
LASTING = (Mark.ADJUSTED, Mark.CORRECTED, Mark.SIMULTANEOUS, Mark.ONE_SIDED, Mark.HIDDEN_ROW)
TEST_COLUMNS = {
    *(name for name in ALWAYS if name != "source"),
    *(prefix + name for name in (*MEASURED, "p") for prefix in ("", PRINTED, HALF)),
    *REPORTED,
}


@dataclass
class Change:
    edit: Edit
    position: Position | None  # None adds a result
    row: Row  # as it was read, and then as it is edited


def apply_edits(results: Results, path: Path, settings: Settings) -> None:
    """A sheet that cannot be read at all raises InputError, since the results without it would mislead."""
    sheet = read_sheet(path, settings.encoding)
    results.edit_problems += sheet.problems
    changes, entries = [], []
    for change in _placed([edit for edit in sheet.edits if edit.cells], results):
        try:
            entries.append(_entry(change))
            changes.append(change)
        except InputError as error:
            results.edit_problems.append(f"{change.edit.where}: {error}")
    applied = []
    for change, fresh in zip(changes, _read(entries, settings), strict=True):
        if fresh["status"] == Status.OK:
            applied.append(replace(change, row=_edited(change, fresh)))
        else:
            results.edit_problems.append(change.edit.where + fresh["note"].removeprefix(fresh["source"]))
    _store(applied, results, path.name)


def _placed(edits: list[Edit], results: Results) -> list[Change]:
    """Each edit with its result."""
    found = locate(results, (edit.id for edit in edits))
    rows = _rows_at(results, {places[0] for places in found.values() if places})
    targets = {name: tuple(places) or name for name, places in found.items()}  # a row has two names
    claims = Counter(targets[edit.id] for edit in edits)
    changes = []
    for edit in edits:
        places = found[edit.id]
        if why := _why_unplaced(edit, len(places), claims[targets[edit.id]]):
            results.edit_problems.append(f"{edit.where}: {why}")
        else:
            changes.append(Change(edit, places[0], rows[places[0]]) if places else Change(edit, None, {}))
    return changes


def _why_unplaced(edit: Edit, fitting: int, claims: int) -> str | None:
    if not edit.id:
        return Unapplied.EDIT_NO_ID.words
    if fitting > 1:
        return Unapplied.EDIT_FITS_SEVERAL.words.format(id=edit.id, count=f"{fitting:,}")
    if claims > 1:
        return Unapplied.EDIT_REPEATED.words.format(id=edit.id)
    if not fitting and ("read_result" in edit.shown or not edit.cells.keys() & OF_THE_TEST):
        return Unapplied.EDIT_RESULT_GONE.words.format(id=edit.id)
    return None


def _rows_at(results: Results, positions: set[Position]) -> dict[Position, Row]:
    rows: dict[Position, Row] = {}
    for block, (_, frame) in enumerate(results):
        wanted = [each for each in positions if each.block == block]
        rows |= zip(wanted, frame[[each.row for each in wanted]].to_dicts(), strict=True)
    return rows


def _entry(change: Change) -> Entry:
    """The edit as input for the reader, which checks it as it would a row of a table."""
    cells = change.edit.cells
    if cells.pop(DISMISS, "no").lower() not in YES_OR_NO:
        raise InputError(Unapplied.EDIT_NOT_YES_OR_NO.words.format(name=DISMISS))
    for name, known in (("role", role_named), ("hypothesis", hypothesis_named)):
        if name in cells and not known(cells[name]):
            choices = ", ".join(CHOICES[name])
            raise InputError(Unapplied.EDIT_UNKNOWN_CHOICE.words.format(name=name, choices=choices))
    if not cells.keys() & OF_THE_TEST:
        return Entry("edit", cells | {"p": "1"})  # any test will do, as only the other cells are kept
    reasons = (change.row.get("reasons") or "").split()
    entry = Entry("edit", _cells_as_read(change.row), [mark for mark in LASTING if mark in reasons])
    if "result" in cells:
        corrected = _result(cells["result"])
        kept = ("alternative", *(SIZES if corrected.cells["test"] == change.row.get("test") else ()))
        entry.cells = {name: entry.cells[name] for name in kept if name in entry.cells} | corrected.cells
        entry.reasons = list(dict.fromkeys(entry.reasons + corrected.reasons))
    entry.cells |= cells
    return entry


def _result(text: str) -> Entry:
    found = entries_in_cell(text)
    if len(found) != 1 or found[0].status != Status.OK:
        raise InputError(Unapplied.EDIT_NOT_ONE_RESULT.words.format(text=text[:200]))
    return found[0]


def _cells_as_read(row: Row) -> dict[str, str]:
    cells = {
        name: row.get(PRINTED + name) or f"{row[name]:.15g}"
        for name in MEASURED
        if row.get(name) is not None and not math.isnan(row[name])
    }
    if math.isfinite(log10 := row.get("reported_log_p", math.nan) / math.log(10)):
        exact = f"{10 ** (log10 % 1):.9g}e{math.floor(log10)}"
        cells["p"] = row.get(PRINTED + "p") or "<=>"[row["reported_relation"] + 1] + exact
    if row.get("side"):
        cells["alternative"] = SIDE_NAMES[row["side"]]
    return cells | ({"test": row["test"]} if row.get("test") not in (None, BARE_P) else {})


def _read(entries: list[Entry], settings: Settings) -> list[Row]:
    sheets = read_entries(entries, "sheet of edits", settings) if entries else ()
    return [row for _, frames in sheets for frame in frames for row in frame.iter_rows(named=True)]


def _edited(change: Change, fresh: Row) -> Row:
    cells, old = change.edit.cells, change.row
    dismissed = YES_OR_NO[cells.pop(DISMISS, "no").lower()]
    row = dict(old) if old else {"id": change.edit.id, "source": change.edit.where}
    if cells.keys() & OF_THE_TEST:
        row |= {name: fresh.get(name) for name in TEST_COLUMNS & (old.keys() | fresh.keys())}
        row |= {"result": cells.get("result"), "measure": fresh.get("measure") or old.get("measure")}
    row |= {name: fresh.get(name) for name in ABOUT_THE_TEST if name in cells}
    if "role" in cells and row["role"] != Role.REPEAT:
        row["repeat_of"] = None
    left_out = bool(old) and _is_finding(old) and not _is_finding(row)
    if left_out and row["status"] == Status.PROBLEM:  # what could not be read was no result
        row["status"] = Status.SKIPPED.value
    marks = {
        Mark.ADDED: not old,
        Mark.EDITED: bool(old and cells),
        Mark.LEFT_OUT: left_out,
        Mark.FLAG_DISMISSED: dismissed,
    }
    for mark in (mark for mark, applies in marks.items() if applies):
        row["reasons"] = " ".join(filter(None, [row["reasons"], mark]))
        row["note"] = "; ".join(filter(None, [row["note"], mark.words.format(columns=", ".join(cells))]))
    return row


def _is_finding(row: Row) -> bool:
    return (row.get("role") or Role.FINDING) in FINDING_ROLES


def _store(changes: list[Change], results: Results, sheet: str) -> None:
    by_block: defaultdict[int, list[Row]] = defaultdict(list)
    for change in changes:
        if change.position:
            by_block[change.position.block].append(change.row | {"at": change.position.row})
    for block, (_, frame) in enumerate(results):
        if block in by_block:
            frame = frame.with_row_index("at")
            rows = _frame(by_block[block], frame.schema)
            rest = frame.join(rows, on="at", how="anti")
            results.replace(block, pl.concat([rest, rows], how="diagonal").sort("at").drop("at"))
    if added := [change.row for change in changes if not change.position]:
        results.readings.append(Reading(sheet, kind="sheet of edits"))
        results.add(_frame(added, {"side": pl.Int8(), "reported_relation": pl.Int8()}))


def _frame(rows: list[Row], types: dict[str, pl.DataType]) -> pl.DataFrame:
    """The record's empty cells are NaN among numbers, and null in text."""
    frame = pl.from_dicts(rows, infer_schema_length=None)
    frame = frame.cast({name: types[name] for name in frame.columns if name in types})
    empty = [name for name, kind in frame.schema.items() if kind == pl.Null]
    return frame.drop(name for name in empty if name not in ALWAYS).with_columns(
        pl.col(pl.Null).cast(pl.String), pl.col(pl.Float64).fill_null(math.nan)
    )
