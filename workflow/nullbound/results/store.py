"""A study's table of results, kept a frame at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from nullbound.results.reading import Reading
from nullbound.results.reasons.study import Empty

HELD_BYTES = 150_000_000  # of cells


@dataclass
class Results:
    """Each frame comes from one of the readings. With a folder, those past `HELD_BYTES` are kept there."""

    folder: Path | None = None
    readings: list[Reading] = field(default_factory=list)
    frames: list[tuple[int, pl.DataFrame | Path]] = field(default_factory=list)
    edit_problems: list[str] = field(default_factory=list)  # edits that could not be applied
    _bytes: int = 0

    def add(self, frame: pl.DataFrame) -> None:
        """To the latest reading."""
        self.frames.append((len(self.readings) - 1, self._kept(frame, len(self.frames))))

    def replace(self, at: int, frame: pl.DataFrame) -> None:
        self.frames[at] = self.frames[at][0], self._kept(frame, at)

    def _kept(self, frame: pl.DataFrame, at: int) -> pl.DataFrame | Path:
        self._bytes += int(frame.estimated_size())
        if not self.folder or self._bytes <= HELD_BYTES:
            return frame
        frame.write_ipc(path := self.folder / f"{at}.arrow", compression="lz4")
        return path

    def __iter__(self) -> Iterator[tuple[Reading, pl.DataFrame]]:
        for reading, kept in self.frames:
            frame = pl.read_ipc(kept.read_bytes()) if isinstance(kept, Path) else kept
            yield self.readings[reading], frame

    @property
    def problems(self) -> list[str]:
        files = [f"{reading.place}: {reading.error}" for reading in self.readings if reading.fatal]
        return files + self.edit_problems

    @property
    def holds_no_test(self) -> bool:
        """Whether the study is a paper that was read to its end and tests nothing. That is no problem."""
        no_test = any(reading.passed_over == Empty.NO_TEST for reading in self.readings)
        return no_test and not self.frames and not self.problems
