"""The sheet of edits, as rows of typed cells."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from nullbound.designs import DESIGNS
from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import Grid
from nullbound.ingest.containers.files import open_file
from nullbound.results.reasons.edits import Unapplied
from nullbound.results.record import MEASURED, ORDER, ROW_SETTINGS, Hypothesis, Role

MAX_EDITS = 100_000  # rows of a sheet
DISMISS = "dismiss"
# What we write for the author to read. These cells are never applied.
SHOWN = ("place", "text", "read_result", "read_label", "read_role", "flag")
# These change the test itself, so the row is read again.
OF_THE_TEST = ("result", "test", "alternative", "p", *MEASURED)
ABOUT_THE_TEST = ("role", "label", "family", ORDER, "hypothesis", "measure", "model", "rope", *ROW_SETTINGS)
APPLIED = (*OF_THE_TEST, *ABOUT_THE_TEST, DISMISS)
CHOICES: dict[str, list[str]] = {"role": list(Role), "hypothesis": list(Hypothesis)}
OURS = ("id", *SHOWN, *APPLIED)
TEXT_MARK = re.compile(r"^'(?=\s*[-+=@])")  # put there so that a spreadsheet shows the cell as text


@dataclass
class Edit:
    where: str
    id: str
    shown: dict[str, str]
    typed: dict[str, str]  # every other filled cell, those in the author's own columns too

    @property
    def cells(self) -> dict[str, str]:
        return {name: text for name, text in self.typed.items() if name in APPLIED}


@dataclass
class EditSheet:
    columns: list[str]
    edits: list[Edit]  # only the rows in which something was typed
    problems: list[str]


def read_sheet(path: Path, encoding: str | None) -> EditSheet:
    """Raises InputError, which names the file, if it cannot be used as a whole."""
    try:
        rows = _rows(path, encoding)
        start = next((at for at, (_, cells) in enumerate(rows) if "id" in map(_name, cells)), None)
        if start is None:
            raise InputError(Unapplied.EDITS_NO_ID_COLUMN.words)
        columns = _columns(rows[start][1], max(len(cells) for _, cells in rows))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    edits = [_edit(f"{path.name}, row {number}", columns, cells) for number, cells in rows[start + 1 :]]
    edits = [edit for edit in edits if edit.typed]
    used = {name for edit in edits for name in edit.typed}
    problems = [f"{path.name}: {why}" for name in columns if name in used and (why := _misspelled(name))]
    return EditSheet([name for name in columns if name in used or name in OURS], edits, problems)


def _rows(path: Path, encoding: str | None) -> list[tuple[int, list[str]]]:
    grids = [block for block in open_file(path, encoding) if isinstance(block, Grid)]
    if len(grids) != 1:
        raise InputError(Unapplied.EDITS_NOT_ONE_SHEET.words)
    grid = grids[0]
    rows = [(grid.number(at), [cell.text for cell in row]) for at, row in enumerate(grid.rows)]
    for block in grid.rest:
        texts = block.select(r"^\d+$").fill_null("").rows()
        rows += zip(block["row"], ([cell.strip() for cell in row] for row in texts), strict=True)
        if len(rows) > 2 * MAX_EDITS:  # a full sheet may have gained as many rows of its own
            raise InputError(Unapplied.EDITS_TOO_MANY.words.format(limit=f"{MAX_EDITS:,}"))
    return rows


def _name(heading: str) -> str:
    ours = re.sub(r"[\s-]+", "_", heading.lower())
    return ours if ours in OURS else heading


def _columns(header: list[str], width: int) -> list[str]:
    padded = header + [""] * (width - len(header))
    columns = [_name(heading) or f"column {at}" for at, heading in enumerate(padded, 1)]
    if repeated := next((name for at, name in enumerate(columns) if name in columns[:at]), None):
        raise InputError(Unapplied.EDITS_COLUMN_REPEATED.words.format(name=repeated))
    return columns


def _edit(where: str, columns: list[str], texts: list[str]) -> Edit:
    cells = {name: TEXT_MARK.sub("", text) for name, text in zip(columns, texts, strict=False) if text}
    shown = {name: cells.pop(name) for name in SHOWN if name in cells}
    return Edit(where, cells.pop("id", ""), shown, cells)


def _misspelled(name: str) -> str | None:
    """The author may keep columns of their own, but not under a name that they would expect us to act on."""
    if name in APPLIED:
        return None
    key = name.lower()
    meant = ["statistic"] if key in DESIGNS else difflib.get_close_matches(key, APPLIED, 1, 0.75)
    meant = meant or (["p"] if re.fullmatch(r"p\W?_?val(ue)?", key) else [])
    return Unapplied.EDITS_COLUMN_MISSPELLED.words.format(name=name, meant=meant[0]) if meant else None
