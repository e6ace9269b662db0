"""The account of how each of a study's files was read."""

from dataclasses import dataclass, field

from nullbound.results.reasons.study import Doubt


@dataclass
class Reading:
    """Of one file or sheet. The four counts add up to its rows."""

    file: str
    sheet: str | None = None
    kind: str = "table"  # or "manuscript" or "trial record"
    tool: str | None = None
    title: str | None = None  # these three are what a paper's file says of it
    year: int | None = None
    journal: str | None = None
    guessed_encoding: str | None = None  # the code page that it was read in, if nothing settled that
    header: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)  # ours: the file's
    set_aside: list[str] = field(default_factory=list)  # named like ours, but holding something else
    used: int = 0
    skipped: int = 0
    refused: int = 0
    blank: int = 0  # with titles and the header
    error: str | None = None  # in words, why nothing was read; it may quote the file
    passed_over: str | None = None  # the code of the reason, where that is no problem

    @property
    def fatal(self) -> bool:
        return self.error is not None and self.passed_over is None

    @property
    def place(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file


def doubts_in(readings: list[Reading]) -> list[str]:
    """What the user should know, though it is no problem."""
    guessed = {each.file: each.guessed_encoding for each in readings if each.guessed_encoding}
    return [Doubt.GUESSED_ENCODING.words.format(file=file, encoding=name) for file, name in guessed.items()]
