"""A study's table of results, kept a block at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from nullbound.results.reading import Reading
from nullbound.results.reasons.study import Doubt, Empty

HELD_BYTES = 150_000_000  # of cells


@dataclass
class Results:
    """Each part comes from one of the readings. With a folder, those past `HELD_BYTES` are kept there."""

    folder: Path | None = None
    readings: list[Reading] = field(default_factory=list)
    parts: list[tuple[int, pl.DataFrame | str]] = field(default_factory=list)
    edit_problems: list[str] = field(default_factory=list)  # edits that could not be applied
    _bytes: int = 0

    def add(self, frame: pl.DataFrame) -> None:
        """To the latest reading."""
        self.parts.append((len(self.readings) - 1, self._kept(frame, len(self.parts))))

    def replace(self, part: int, frame: pl.DataFrame) -> None:
        self.parts[part] = self.parts[part][0], self._kept(frame, part)

    def _kept(self, frame: pl.DataFrame, part: int) -> pl.DataFrame | str:
        self._bytes += int(frame.estimated_size())
        if not self.folder or self._bytes <= HELD_BYTES:
            return frame
        name = f"part-{part}.arrow"
        frame.write_ipc(self.folder / name, compression="lz4")
        return name

    def __iter__(self) -> Iterator[tuple[Reading, pl.DataFrame]]:
        for at, part in self.parts:
            stored = isinstance(part, str)
            frame = pl.read_ipc(Path(self.folder or "", str(part)).read_bytes()) if stored else part
            assert isinstance(frame, pl.DataFrame)
            yield self.readings[at], frame

    @property
    def problems(self) -> list[str]:
        files = [f"{reading.place}: {reading.error}" for reading in self.readings if reading.fatal]
        return files + self.edit_problems

    @property
    def doubts(self) -> list[str]:
        """What the user should know, though it is no problem."""
        guessed = {each.file: each.guessed_encoding for each in self.readings if each.guessed_encoding}
        return [
            Doubt.GUESSED_ENCODING.words.format(file=file, encoding=name) for file, name in guessed.items()
        ]

    @property
    def holds_no_test(self) -> bool:
        """Whether the study is a paper that was read to its end and tests nothing. That is no problem."""
        no_test = any(reading.passed_over == Empty.NO_TEST for reading in self.readings)
        return no_test and not self.parts and not self.problems
