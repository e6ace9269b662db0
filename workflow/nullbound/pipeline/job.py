"""Everything that the steps of one study need, and where its files go."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from nullbound.outputs import WORK
from nullbound.pipeline.files import Stamp
from nullbound.settings import Settings
from nullbound.studies import StudyFiles

# What each step leaves, as workflow/rules declares it.
FINDINGS, CHANGES, ANALYSED, VIEW = "findings.parquet", "changes.csv", "analysed.json", "view.msgpack"
FIGURES, RENDERED, RESULTS = "figures.json", "rendered.json", "results.csv"
REPORTS = ("report.pdf", "report.html")
INDEX = "index"  # the working folder of the index


def slug_of(name: str) -> str:
    """A wildcard that is safe whatever the name holds, and that no two names share."""
    letters = re.sub(r"[^A-Za-z0-9]+", "-", name)[:30].strip("-")
    return f"{letters}_{hashlib.sha256(name.encode()).hexdigest()[:10]}"


def work_folder(out: Path, name: str) -> Path:
    return out.joinpath(WORK, "studies", slug_of(name))


def digest_in(key: str) -> str:
    """Without its tag, which keys.py explains."""
    return key.partition("-")[0]


@dataclass(frozen=True)
class Job:
    """The key `analysis` stands for all that the findings depend on, and `edition` for all else.

    Both are part of the paths that the rules build, so any change of content asks for files that do
    not exist yet, whatever the times on the inputs.
    """

    name: str
    source: str  # its path, relative to the output folder
    out: Path
    work: Path
    analysis: str
    edition: str
    settings: Settings
    files: StudyFiles
    stamps: dict[str, Stamp]  # of the files that are read, and of the sheet of edits
    software: dict[str, str]
    error: str | None = None  # why its settings or its folder cannot be used
    displaced_from: str | None = None  # the name that it would have, if another study did not have it
    is_done: bool = False

    @property
    def has_documents(self) -> bool:
        return self.settings.reports != "none"

    @property
    def checksums(self) -> dict[str, str | None]:
        return {name: stamp.checksum for name, stamp in self.stamps.items()}

    @property
    def target(self) -> Path:
        return self.out / self.name

    @property
    def analysed(self) -> Path:
        return self.work / self.analysis

    @property
    def staged(self) -> Path:
        return self.work / self.analysis / self.edition

    @property
    def outputs(self) -> Path:
        return self.staged / "outputs"

    @property
    def receipt(self) -> Path:
        return self.work / f"{self.analysis}.{self.edition}.json"
