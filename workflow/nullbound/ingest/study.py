"""A study's files to its table of results."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import polars as pl

from nullbound.errors import InputError, NoResultsError, NoTestError
from nullbound.garbage import rarely_collected
from nullbound.ingest.edits.apply import apply_edits
from nullbound.ingest.readers import check_mapping_used, read_file
from nullbound.results.reading import Reading
from nullbound.results.reasons.files import Passed
from nullbound.results.reasons.study import Empty
from nullbound.results.store import Results
from nullbound.settings import Settings
from nullbound.studies import StudyFiles

Sheets = Iterable[tuple[Reading, Iterable[pl.DataFrame]]]  # each with its blocks of results
Source = tuple[str, Callable[[], Sheets]]  # a name, and how to read what it names
HARMLESS = {NoResultsError: Empty.NO_RESULTS, NoTestError: Empty.NO_TEST}


def read_study(files: StudyFiles, settings: Settings, folder: Path | None = None) -> Results:
    """`folder` is for the rows that memory should not hold."""
    sources = [(name, partial(read_file, path, name, settings)) for name, path in files.read.items()]
    results = read_sources(sources, settings, folder)
    for name, why in files.passed_over.items():
        # Whoever linked their data into a study must not get fewer results without noticing.
        results.readings.append(
            Reading(name, error=why.words, passed_over=None if why == Passed.LINK else why)
        )
    if files.edits:
        apply_edits(results, files.edits, settings)
    return results


@rarely_collected()
def read_sources(sources: Iterable[Source], settings: Settings, folder: Path | None = None) -> Results:
    results = Results(folder)
    for name, sheets in sources:
        _read_source(name, sheets, results)
    _blame_tables(results, each_file=bool(settings.files))
    tables = [reading for reading in results.readings if reading.kind == "table"]
    if headers := [name for reading in tables for name in reading.header]:
        check_mapping_used(settings.columns, headers)
    return results


def _read_source(name: str, sheets: Callable[[], Sheets], results: Results) -> None:
    first_reading, first_frame = len(results.readings), len(results.frames)
    try:
        for reading, frames in sheets():
            _read_sheet(reading, frames, results)
        if len(results.readings) == first_reading:
            raise InputError("it holds no cells; save the results in it, or remove it")
    except (InputError, PermissionError, FileNotFoundError) as error:
        del results.readings[first_reading:], results.frames[first_frame:]
        results.readings.append(Reading(name))
        _give_up(results.readings[-1], error)


def _read_sheet(reading: Reading, frames: Iterable[pl.DataFrame], results: Results) -> None:
    first_frame = len(results.frames)
    results.readings.append(reading)
    try:
        for frame in frames:
            results.add(frame)
    except InputError as error:
        del results.frames[first_frame:]
        _give_up(reading, error)


def _give_up(reading: Reading, error: InputError | OSError) -> None:
    reading.error = f"it cannot be read ({error.strerror})" if isinstance(error, OSError) else str(error)
    reading.passed_over = next((why for kind, why in HARMLESS.items() if isinstance(error, kind)), None)


def _blame_tables(results: Results, each_file: bool) -> None:
    """A file without results is a problem if it was asked for, or there are none elsewhere."""
    if results.frames and not each_file:
        return
    settled = {reading.file for reading in results.readings if not reading.passed_over}
    for reading in sorted(results.readings, key=lambda reading: -len(reading.header)):  # the widest sheet
        if reading.passed_over == Empty.NO_RESULTS and reading.file not in settled:
            reading.passed_over = None
            settled.add(reading.file)
