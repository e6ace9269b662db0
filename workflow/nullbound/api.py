"""Studies analysed in this process, for the Python function and for `table` and `edit`."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from nullbound.analysis.export import public
from nullbound.analysis.findings import Analysis
from nullbound.errors import InputError, NoTestError
from nullbound.ingest.readers import read_data_frame
from nullbound.ingest.study import read_sources, read_study
from nullbound.results.reading import doubts_in
from nullbound.settings import Layer, Settings, check, combine
from nullbound.studies import Study, Survey, as_study, survey

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Messages:
    problems: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # these leave the exit status alone


def studies_at(path: Path, base: Layer, overrides: Layer) -> Survey:
    """A folder without studies is taken for one, so that reading it says what is wrong."""
    found = survey(path, combine(base, overrides))
    return found if found.studies else Survey([as_study(path)])


def analysis_of(study: Study, base: Layer, overrides: Layer, folder: Path | None = None) -> Analysis:
    settings = study.settings(base, overrides)
    return Analysis(read_study(study.files(settings), settings, folder), settings)


def analyses_of(
    studies: list[Study], base: Layer, overrides: Layer, said: Messages, folder: Path | None = None
) -> Iterator[tuple[Study, Analysis]]:
    """One study's trouble goes into `said`, and does not stop the others."""
    for study in studies:
        lead = f"{study.name}: " if len(studies) > 1 and study.path.is_dir() else ""
        try:
            analysis = analysis_of(study, base, overrides, folder)
        except InputError as error:
            if len(studies) == 1:
                raise
            said.problems += [] if isinstance(error, NoTestError) else [lead + str(error)]
        else:
            said.problems += [lead + problem for problem in analysis.problems]
            said.doubts += [lead + doubt for doubt in doubts_in(analysis.results.readings)]
            yield study, analysis


def to_pandas(source: Any, settings: dict[str, Any]) -> "pd.DataFrame":
    overrides = check(settings, "analyze", Path.cwd())
    said = Messages()
    if isinstance(source, str | PathLike):
        table = _of_path(Path(source), overrides, said)
    elif hasattr(source, "columns"):
        table = _of_frame(source, combine(overrides), said)
    else:
        raise TypeError(f"expected a data frame or a path, not {type(source).__name__}")
    for message in said.problems + said.doubts:
        warnings.warn(message, stacklevel=3)
    return public(table).to_pandas()


def _of_frame(frame: Any, settings: Settings, said: Messages) -> pl.DataFrame:
    results = read_sources([("data frame", partial(read_data_frame, frame, settings))], settings)
    analysis = Analysis(results, settings)
    said.problems += analysis.problems
    return pl.concat(analysis)


def _of_path(path: Path, overrides: Layer, said: Messages) -> pl.DataFrame:
    studies, tables = studies_at(path, {}, overrides).studies, []
    for study, analysis in analyses_of(studies, {}, overrides, said):
        table = pl.concat(analysis)
        if len(studies) > 1:
            table = table.rename({"study": "input_study"}, strict=False)
            table = table.select(pl.lit(study.name).alias("study"), pl.all())
        tables.append(table)
    if not tables:
        raise InputError(
            "\n".join(said.problems) or f"{path}: none of its studies reports a statistical test"
        )
    return pl.concat(tables, how="diagonal_relaxed")
