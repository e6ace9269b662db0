"""The commands. Each returns its exit status."""

import os
import re
import shlex
import shutil
import sys
import tempfile
import textwrap
from argparse import Namespace
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from nullbound.errors import InputError
from nullbound.resources import TEMPLATES
from nullbound.settings import STUDY_FILE, Layer, combine, parse_assignments, read_layer
from nullbound.terminal import complain, counted, say

if TYPE_CHECKING:
    import polars as pl

PROBLEMS_SHOWN = 10


def _layers(arguments: Namespace) -> tuple[Layer, Layer]:
    return read_layer(arguments.configfile) if arguments.configfile else {}, parse_assignments(arguments.set)


def run(arguments: Namespace) -> int:
    from nullbound.pipeline import launch

    base, overrides = _layers(arguments)
    overrides["studies"] = arguments.path
    if out := arguments.out or overrides.get("out") or base.get("out"):
        overrides["out"] = out
    if arguments.supplement:
        overrides["supplement"] = True
    return launch.run(base, overrides, arguments.cores, arguments.quiet, arguments.slurm, arguments.extra)


def table(arguments: Namespace) -> int:
    from nullbound.analysis.export import write_results
    from nullbound.api import Messages, analyses_of, studies_at

    said, tally = Messages(), Tally()
    path, (base, overrides) = Path(arguments.path), _layers(arguments)
    found = studies_at(path, base, overrides)
    for name, why in found.passed_over.items():
        complain(f"{name} was passed over: {why.words}")
    studies, output = found.studies, sys.stdout.buffer
    terminal = not output.seekable() or output.isatty()  # a pipe may end in one
    with tempfile.TemporaryDirectory() as folder:
        analyses = analyses_of(studies, base, overrides, said, Path(folder))
        if len(studies) == 1:
            write_results(map(tally.noting, next(analyses)[1]), output, terminal=terminal)
        else:
            from nullbound.literature.listed import Listed
            from nullbound.literature.table import write_all_results

            frames = (
                (Listed.of(study.name, analysis.settings, analysis.results.readings), tally.noting(frame))
                for study, analysis in analyses
                for frame in analysis
            )
            write_all_results(frames, output, terminal=terminal)
    for doubt in said.doubts[:PROBLEMS_SHOWN]:
        complain(doubt)
    return tally.conclude(path, said.problems)


@dataclass
class Tally:
    """What `table` has written, for its messages and exit status."""

    usable: int = 0
    refused: int = 0
    notes: list[str] = field(default_factory=list)

    def noting(self, frame: "pl.DataFrame") -> "pl.DataFrame":
        notes = frame["note"].filter(frame["status"] == "problem")
        self.usable += int((frame["status"] == "ok").sum())
        self.refused += len(notes)
        self.notes += notes.head(PROBLEMS_SHOWN - len(self.notes)).to_list()
        return frame

    def conclude(self, path: Path, problems: list[str]) -> int:
        for message in problems + self.notes:
            complain(message)
        if more := self.refused - len(self.notes):
            complain(f"{counted(more, 'more row')} with status `problem`; see the column `note`")
        if not self.usable:
            complain(f"{path.name}: no row holds a usable result")
            return 1 if self.refused else 2
        return 1 if self.refused or problems else 0


def edit(arguments: Namespace) -> int:
    from nullbound.api import studies_at
    from nullbound.editing import write_sheet
    from nullbound.ingest.study import read_study

    base, overrides = _layers(arguments)
    study, *others = studies_at(arguments.path, base, overrides).studies
    if others:
        raise InputError(
            f"{arguments.path} holds several studies; name one, or add a study.yaml to make them one"
        )
    settings = study.settings(base, overrides)
    results = read_study(replace(study.files(settings), edits=None), settings)
    if results.problems and not results.frames:
        raise InputError("\n".join(results.problems))
    path = study.edits() or study.new_edits_path()
    rows, lost = write_sheet(results, settings, path)
    for problem in results.problems:
        complain(problem)
    if lost:
        complain(f"the last rows of {path.name} hold {counted(lost, 'edit')} whose result is no longer found")
    say(
        f"{os.path.relpath(path)} has {counted(rows, 'result')}. Fill in what should change, save it, "
        f"then run: nullbound run {shlex.quote(str(arguments.path))}"
    )
    return 1 if lost or results.problems else 0


def calc(arguments: Namespace) -> int:
    import polars as pl

    from nullbound.analysis.findings import Analysis
    from nullbound.documents.calc import describe
    from nullbound.ingest.readers import read_entries
    from nullbound.ingest.sentences.reader import entries_in_cell
    from nullbound.ingest.study import read_sources

    text = " ".join(arguments.result)
    bare = re.fullmatch(r"([<>]?)\s*[\d.,][-\d.,\seEx×^⁻⁰¹²³⁴-⁹]*", text)
    entries = entries_in_cell(f"p {'' if bare[1] else '= '}{text}" if bare else text, "result")
    if not entries or entries[0].status != "ok":
        why = entries[0].reasons[-1].words if entries else "no result was found"
        raise InputError(
            f'“{text[:200]}”: {why}; write it as in "t(28) = 3.9", '
            '"HR 0.78 (95% CI 0.64 to 0.95)" or "p = .003"'
        )
    settings = combine(*_layers(arguments))
    results = read_sources([("calc", lambda: read_entries(entries, "calc", settings))], settings)
    findings = pl.concat(Analysis(results, settings))
    usable = findings.filter(status="ok")
    for source, note in findings.remove(status="ok").select("source", "note").rows():
        complain(note.removeprefix(source).lstrip(",: "))
    if len(usable):
        width = min(shutil.get_terminal_size().columns, 100)
        paragraphs = (
            textwrap.fill(each, width, break_on_hyphens=False) for each in describe(usable, settings)
        )
        say("\n\n".join(paragraphs).replace("\u00a0", " "))
    return int(len(usable) < len(findings)) if len(usable) else 2


def init(arguments: Namespace) -> int:
    import csv

    import xlsxwriter

    folder: Path = arguments.path
    if taken := [name for name in (STUDY_FILE, "results.xlsx") if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} already exists, and was left as it is; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(TEMPLATES / "init" / STUDY_FILE, folder / STUDY_FILE)
    with (
        (TEMPLATES / "init" / "results.csv").open(encoding="utf-8") as file,
        xlsxwriter.Workbook(folder / "results.xlsx") as book,
    ):
        sheet = book.add_worksheet("results")
        # Cells are text, so that the spreadsheet keeps ids and trailing zeros as they are typed.
        for columns, width in (("A:A", 12), ("B:B", 50), ("C:C", 10), ("D:D", 24), ("E:Z", 10)):
            sheet.set_column(columns, width, book.add_format({"num_format": "@"}))
        for number, row in enumerate(csv.reader(file)):
            sheet.write_row(number, 0, row, None if number else book.add_format({"bold": True}))
        sheet.freeze_panes(1, 1)
    say(
        f"Replace the examples in {folder / 'results.xlsx'} with your results, "
        f"then run: nullbound run {shlex.quote(str(folder))}"
    )
    return 0
