"""The results of all studies in one table, whose columns are the same whatever the studies hold."""

from collections.abc import Iterable, Sequence
from typing import IO

import polars as pl

from nullbound.analysis.columns import FINDINGS
from nullbound.analysis.export import write_csv
from nullbound.literature.listed import Listed
from nullbound.results.record import CARRIED

KEPT = (
    *("id", "label", "source", "test", "alternative", "family", "status", "note", "reasons"),
    *("role", "hypothesis", "repeat_of", "p", "log10_p", "p_relation", "p_source", "p_computed"),
    *("p_reported", "p_reported_relation", "consistency", "flag", "bound_ratio", "bound_posterior"),
    *("bound_status", "conclusion", "held_back", "break_even_prior", "needed_power", "least_effect"),
    *("least_effect_scale", "model", "check_p", "check", "log10_bf10", "posterior_null"),
    *("effect", "effect_se", "effect_low", "effect_high", "family_size", "p_bh"),
    *("pool_p", "pool_bound_posterior", "pool_conclusion"),
)
SETTINGS = ("prior_null", "gamma", "threshold")
OF_PAPER = ("year", "journal")
SCHEMA = (
    dict.fromkeys(("study", "paper", *OF_PAPER), pl.String)
    | {name: FINDINGS[name] for name in KEPT}
    | dict.fromkeys(SETTINGS, pl.Float64)
)


def group_column(name: str) -> str:
    """Where a row's value for this entry of `group_by` stands."""
    return name.casefold() if name.casefold() in OF_PAPER else f"group:{name}"


def empty(group_by: Sequence[str] = ()) -> pl.DataFrame:
    return pl.DataFrame(schema=SCHEMA | {group_column(name): pl.String for name in group_by})


def rows_of(study: Listed, findings: pl.LazyFrame, group_by: Sequence[str] = ()) -> pl.LazyFrame:
    """The columns of `SCHEMA`, then those of `group_by`. No other column of the user's goes further."""
    assert study.settings
    present = findings.collect_schema().names()
    texts = {"paper": _named(study.settings.paper, study, present)}
    for name in OF_PAPER:
        asked = name if name in map(group_column, study.settings.group_by) else None
        texts[name] = _named(asked, study, present).fill_null(pl.lit(getattr(study, name), pl.String))
    texts = {group_column(name): _named(name, study, present) for name in group_by} | texts
    numbers = {name: pl.lit(getattr(study.settings, name), pl.Float64) for name in SETTINGS}
    numbers |= {name: pl.col(name).fill_null(numbers[name]) for name in SETTINGS[:2] if name in present}
    columns = {"study": pl.lit(study.name)} | {name: pl.col(name) for name in KEPT} | texts | numbers
    return findings.select(**{name: columns[name] for name in SCHEMA | texts})


def _named(name: str | None, study: Listed, present: list[str]) -> pl.Expr:
    """As text, the column that a setting names: by the file's name for it, or else by ours."""
    wanted = (name or "").strip().casefold()
    ours = {theirs.strip().casefold(): own for theirs, own in study.columns.items()}.get(wanted)
    known = {column.removeprefix(CARRIED).strip().casefold(): column for column in present}
    column = next((known[each] for each in (f"input_{wanted}", ours, wanted) if each in known), None)
    if not name or not column:
        return pl.lit(None, pl.String)
    text = pl.nth(present.index(column)).cast(pl.String).str.strip_chars()
    return text.str.replace(r"^(\d+)\.0$", "${1}").replace("", None)


def write_table(frames: Iterable[pl.DataFrame], file: IO[bytes], terminal: bool = False) -> None:
    """all-results.csv, from frames that `rows_of` made."""
    write_csv((frame[list(SCHEMA)] for each in ([empty()], frames) for frame in each), file, terminal)


def write_all_results(
    frames: Iterable[tuple[Listed, pl.DataFrame]], file: IO[bytes], terminal: bool = False
) -> None:
    """The same, from the frames of each study's findings."""
    rows = (rows_of(study, frame.lazy()).collect() for study, frame in frames)
    write_table(rows, file, terminal)
