"""Studies analysed in this process, for the Python function and for `table` and `edit`."""

import warnings
from collections.abc import Iterator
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
from nullbound.settings import Layer, Settings, check, combine
from nullbound.studies import Study, Survey, as_study, survey

if TYPE_CHECKING:
    import pandas as pd


def studies_at(path: Path, base: Layer, overrides: Layer) -> Survey:
    """A folder without studies is taken for one, so that reading it says what is wrong."""
    found = survey(path, combine(base, overrides))
    return found if found.studies else Survey([as_study(path)])


def analysis_of(study: Study, base: Layer, overrides: Layer, folder: Path | None = None) -> Analysis:
    settings = study.settings(base, overrides)
    return Analysis(read_study(study.files(settings), settings, folder), settings)


def analyses_of(
    studies: list[Study], base: Layer, overrides: Layer, problems: list[str], folder: Path | None = None
) -> Iterator[tuple[Study, Analysis]]:
    """One study's trouble goes into `problems`, and does not stop the others."""
    for study in studies:
        lead = f"{study.name}: " if len(studies) > 1 and study.path.is_dir() else ""
        try:
            analysis = analysis_of(study, base, overrides, folder)
        except InputError as error:
            if len(studies) == 1:
                raise
            problems += [] if isinstance(error, NoTestError) else [lead + str(error)]
        else:
            problems += [lead + problem for problem in analysis.problems]
            yield study, analysis


def to_pandas(source: Any, settings: dict[str, Any]) -> "pd.DataFrame":
    overrides = check(settings, "analyze", Path.cwd())
    problems: list[str] = []
    if isinstance(source, str | PathLike):
        table = _of_path(Path(source), overrides, problems)
    elif hasattr(source, "columns"):
        table = _of_frame(source, combine(overrides), problems)
    else:
        raise TypeError(f"expected a data frame or a path, not {type(source).__name__}")
    for problem in problems:
        warnings.warn(problem, stacklevel=3)
    return public(table).to_pandas()


def _of_frame(frame: Any, settings: Settings, problems: list[str]) -> pl.DataFrame:
    results = read_sources([("data frame", partial(read_data_frame, frame, settings))], settings)
    analysis = Analysis(results, settings)
    problems += analysis.problems
    return pl.concat(analysis)


def _of_path(path: Path, overrides: Layer, problems: list[str]) -> pl.DataFrame:
    studies, tables = studies_at(path, {}, overrides).studies, []
    for study, analysis in analyses_of(studies, {}, overrides, problems):
        table = pl.concat(analysis)
        if len(studies) > 1:
            table = table.rename({"study": "input_study"}, strict=False)
            table = table.select(pl.lit(study.name).alias("study"), pl.all())
        tables.append(table)
    if not tables:
        raise InputError("\n".join(problems) or f"{path}: none of its studies reports a statistical test")
    return pl.concat(tables, how="diagonal_relaxed")
