"""Where each finding stands against the study's standard of evidence. Documents count and word it by this."""

from enum import StrEnum, auto

import polars as pl

from nullbound.settings import Settings

c = pl.col


class Standing(StrEnum):
    """Each finding has the first that applies."""

    MEETS = auto()
    HELD_BACK = auto()
    UNJUDGED = auto()  # its p is known only as a limit, which is below γ
    VAGUE = auto()  # or as a limit too loose to give a bound
    SHORT = auto()  # though significant
    NOT_SIGNIFICANT = auto()  # by its exact p, and by the reported one too
    UNCLEAR = auto()  # even whether it is significant


def with_standing(findings: pl.LazyFrame, settings: Settings) -> pl.LazyFrame:
    """Adds the column `standing`."""
    alpha, limit = settings.alpha, c("p_relation") == "<"
    at_own_p = pl.lit(isinstance(settings.bound_at, str))
    if "bound_at" in findings.collect_schema():
        at_own_p = (c("bound_at") == c("p")).fill_null(at_own_p)
    conditions = {
        Standing.MEETS: c("conclusion") == "null_improbable",
        Standing.HELD_BACK: c("held_back"),
        Standing.UNJUDGED: limit & at_own_p & (c("bound_status") == "informative"),
        Standing.VAGUE: limit & at_own_p & (c("bound_status") == "uninformative"),
        Standing.SHORT: ((c("p") < alpha) & (c("p_relation") == "=")) | ((c("p") <= alpha) & limit),
        Standing.NOT_SIGNIFICANT: ~limit & (pl.min_horizontal("p", "p_reported") >= alpha),
        Standing.UNCLEAR: pl.lit(True),
    }
    first = pl.coalesce(pl.when(applies).then(pl.lit(name.value)) for name, applies in conditions.items())
    return findings.with_columns(standing=first)
