"""What was read, what was not, and what the sheet of edits changed."""

import re
from dataclasses import dataclass, replace

from nullbound.analysis.columns import IS_FINDING
from nullbound.resources import TEMPLATES, load_yaml
from nullbound.results.ledger import has_reason
from nullbound.results.reading import Reading, doubts_in
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted
from nullbound.results.record import Status
from nullbound.sections.source import OK, Source, c

MOST_FILES, MOST_PROBLEMS, MOST_CAUSES = 12, 40, 6
LAST_REASON = c("reasons").str.extract(r"(\S+)$")  # is why a row was not used


@dataclass(frozen=True)
class Paper:
    title: str | None
    year: int | None
    journal: str | None


@dataclass(frozen=True)
class Counted:
    what: str
    count: int


@dataclass(frozen=True)
class PassedOver:
    """The files, or the sheets, that were passed over for one reason."""

    why: str | None
    sheets: bool  # whose names are not ours to print
    files: list[str]  # the first few
    count: int


@dataclass(frozen=True)
class Problem:
    place: str
    note: str  # may quote the file
    cause: str  # quotes nothing

    @property
    def of_a_cell(self) -> bool:
        """Then the note opens by quoting the cell, and the cause lacks its subject."""
        return "”: “" in self.note


@dataclass(frozen=True)
class Edits:
    edited: int
    added: int
    left_out: int
    dismissed: int

    @property
    def any(self) -> bool:
        return bool(self.edited or self.added or self.left_out or self.dismissed)


@dataclass(frozen=True)
class Inputs:
    paper: Paper | None  # where the study is one paper
    readings: list[Reading]
    passed_over: list[PassedOver]
    file_problems: list[str]
    doubts: list[str]  # about whole files, which they name
    problems: list[Problem]
    used: int
    refused: int
    skipped: int
    skipped_for: list[Counted]
    notes: list[Counted]  # on usable rows; they may quote the file
    hidden_rows: int
    non_findings: list[Counted]  # by role
    edits: Edits

    @property
    def read(self) -> list[Reading]:
        return [reading for reading in self.readings if not reading.error]

    @property
    def from_manuscript(self) -> bool:
        return any(reading.kind == "manuscript" for reading in self.read)

    @property
    def incomplete(self) -> bool:
        return bool(self.refused or self.file_problems)

    @property
    def shared_note(self) -> str | None:
        """Why the entries were refused, if that is the same for all."""
        notes = {problem.note for problem in self.problems}
        return notes.pop() if len(notes) == 1 and len(self.problems) == self.refused else None

    @property
    def non_finding_count(self) -> int:
        return sum(role.count for role in self.non_findings)


def inputs_of(source: Source, problems: list[str]) -> Inputs:
    readings = list(map(_account, source.readings))
    counts = source.count(
        used=OK,
        refused=c("status") == Status.PROBLEM,
        skipped=c("status") == Status.SKIPPED,
        hidden_rows=OK & has_reason(Mark.HIDDEN_ROW),
    )
    edits = source.count(
        edited=has_reason(Mark.EDITED) & ~has_reason(Mark.ADDED, Mark.LEFT_OUT),
        added=has_reason(Mark.ADDED),
        left_out=has_reason(Mark.LEFT_OUT),
        dismissed=has_reason(Mark.FLAG_DISMISSED),
    )
    return Inputs(
        paper=_paper(readings),
        readings=readings,
        passed_over=_passed_over(readings),
        file_problems=list(map(_storable, problems)),
        doubts=doubts_in(readings),
        problems=_problems(source) if counts["refused"] else [],
        skipped_for=_skipped(source) if counts["skipped"] else [],
        notes=_notes(source),
        non_findings=[
            Counted(each["role"], each["count"]) for each in source.tally(OK & ~IS_FINDING, "role")
        ],
        edits=Edits(**edits),
        **counts,
    )


def _paper(readings: list[Reading]) -> Paper | None:
    papers = {
        Paper(each.title, each.year, each.journal) for each in readings if each.title and not each.error
    }
    return papers.pop() if len(papers) == 1 else None


def _storable(text: str) -> str:
    """A file's name that is not valid in the system's encoding holds lone surrogates."""
    return text.encode(errors="replace").decode()


def _account(reading: Reading) -> Reading:
    return replace(
        reading, file=_storable(reading.file), header=[], error=reading.error and _storable(reading.error)
    )


def _passed_over(readings: list[Reading]) -> list[PassedOver]:
    by_reason: dict[tuple[str, bool], list[str]] = {}
    for reading in readings:
        if reading.passed_over:
            by_reason.setdefault((reading.passed_over, bool(reading.sheet)), []).append(reading.file)
    return [
        PassedOver(cause_of(code), sheets, list(dict.fromkeys(files))[:MOST_FILES], len(files))
        for (code, sheets), files in by_reason.items()
    ]


def _problems(source: Source) -> list[Problem]:
    refused = source.table.filter(c("status") == Status.PROBLEM).head(MOST_PROBLEMS)
    return [
        Problem(source.place(place), (note or "").removeprefix(place).lstrip(",: "), cause_of(code) or "")
        for place, note, code in source.collect(refused.select("source", "note", LAST_REASON)).rows()
    ]


def _skipped(source: Source) -> list[Counted]:
    causes = source.tally(c("status") == Status.SKIPPED, LAST_REASON)[:MOST_CAUSES]
    return [Counted(words, each["count"]) for each in causes if (words := cause_of(each["reasons"]))]


def _notes(source: Source) -> list[Counted]:
    """Those on a table's columns, and then the commonest on findings that are not flagged."""
    on_columns = has_reason(Noted.COLUMN_IN_DOUBT, Noted.TABLE_IN_DOUBT, Noted.COLUMN_UNUSED)
    noted = source.tally(c("note").is_not_null() & IS_FINDING & c("flag").is_null() & ~on_columns, "note")
    notes = source.tally(on_columns, "note")[:MOST_FILES] + noted[:MOST_CAUSES]
    return [Counted(each["note"], each["count"]) for each in notes if each["note"]]


def cause_of(code: str | None) -> str | None:
    """A reason's words, without its remedy and without the details that may quote the file."""
    for path in sorted((TEMPLATES / "reasons").glob("*.yaml")):
        if words := load_yaml(path).get(code):
            return re.sub(r"\{\w+\}", "…", words).partition("; ")[0].removesuffix(": …")
    return None
