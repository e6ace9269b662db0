"""The literature: which findings are pooled, whose papers they are, and how they are split."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from nullbound.analysis.columns import IS_FINDING
from nullbound.literature.estimates import Estimates, Histogram, Level, histogram_of, levels_of
from nullbound.literature.lines import DECISION, FLAGGED, IMPROBABLE, Line
from nullbound.literature.listed import Listed
from nullbound.literature.table import SETTINGS, group_column
from nullbound.results.reasons.literature import Unfollowed

YEAR = re.compile(r"(?:1[6-9]|2\d)\d\d")


@dataclass(frozen=True)
class Split:
    """By one entry of `group_by`. A last group with no name holds the findings that have no value."""

    by: str
    groups: list[Estimates]

    @property
    def named(self) -> list[Estimates]:
        return [group for group in self.groups if group.name]

    @property
    def by_year(self) -> bool:
        return all(YEAR.fullmatch(group.name or "") for group in self.named)


@dataclass(frozen=True)
class Literature:
    whole: Estimates
    splits: list[Split]
    histogram: Histogram | None
    prior_null: float  # these three are the settings of most findings
    gamma: float
    threshold: float
    settings_vary: bool
    rows_are_papers: bool
    problems: list[str]  # with `paper` and `group_by`


def literature_of(
    studies: Sequence[Listed],
    lines: Sequence[Line],
    rows: pl.LazyFrame,
    group_by: Sequence[str],
    estimate: Callable[[str | None, pl.DataFrame, list[Level]], Estimates],
) -> Literature | None:
    """None if there is no finding outside screens."""
    findings = _pooled(rows, [line.study for line in lines if line.screen], group_by)
    if findings.is_empty():
        return None

    named = next((study.settings.paper for study in studies if study.settings and study.settings.paper), None)
    lone_table, problems = len(studies) == 1 and not studies[0].manuscript, []
    if unknown := bool(named) and findings["paper"].is_null().all():
        problems.append(Unfollowed.NO_PAPER_COLUMN.words.format(name=named))
    findings = findings.with_columns(paper=_paper_numbers(by_row=lone_table and not unknown))

    settings = findings.group_by(SETTINGS).len().sort("len", *SETTINGS, descending=True)
    prior_null, gamma, threshold, _ = settings.row(0)
    levels = levels_of(prior_null, gamma, threshold)
    splits = [
        Split(name, [estimate(value, group, levels) for value, group in _groups(findings, name)])
        for name in group_by
    ]
    problems += [Unfollowed.NO_GROUP_COLUMN.words.format(name=each.by) for each in splits if not each.named]
    return Literature(
        whole=estimate(None, findings, levels),
        splits=[split for split in splits if split.named],
        histogram=histogram_of(findings),
        prior_null=prior_null,
        gamma=gamma,
        threshold=threshold,
        settings_vary=len(settings) > 1,
        rows_are_papers=lone_table and not named,
        problems=problems,
    )


def _pooled(rows: pl.LazyFrame, screens: list[str], group_by: Sequence[str]) -> pl.DataFrame:
    """The findings outside screens, with the columns that the estimates need."""
    findings = rows.filter(IS_FINDING, ~pl.col("study").is_in(screens))
    return findings.select(
        *dict.fromkeys(["study", "paper", "p", *SETTINGS, *map(group_column, group_by)]),
        relation=pl.col("p_relation").replace_strict({"<": -1, "=": 0, ">": 1}, return_dtype=pl.Int8),
        improbable=IMPROBABLE,
        inconclusive=~IMPROBABLE,
        flagged=FLAGGED,
        decision=DECISION,
    ).collect()


def _paper_numbers(by_row: bool) -> pl.Expr:
    """One name is one paper in every study. A finding with none belongs to its study, or stands alone."""
    name = pl.col("paper").str.to_lowercase()
    otherwise = pl.when(name.is_null()).then(pl.int_range(pl.len()) if by_row else pl.col("study"))
    return pl.struct(name, otherwise=otherwise).rank("dense")


def _groups(findings: pl.DataFrame, name: str) -> list[tuple[str | None, pl.DataFrame]]:
    """In order of their values. "PLoS ONE" and "PLOS ONE" are one group, under the first spelling."""
    value = findings[group_column(name)]
    keyed = findings.with_columns(value=value, key=value.str.to_lowercase())
    number = pl.col("key").cast(pl.Float64, strict=False)
    groups = keyed.sort(number, "key", nulls_last=True, maintain_order=True).partition_by("key")
    return [(group["value"][0], group) for group in groups]
