"""What was run, so that the methods describe just that."""

import math
from dataclasses import dataclass

from nullbound.analysis.columns import IS_FINDING
from nullbound.designs import DESIGNS
from nullbound.sections.source import Source, c

MOST_MODELS = 12
# The settings for which Bickel (2021) gives reasons.
PRIORS, CHECKS = {"doubter": 10 / 11, "even": 1 / 2}, {"cautious": 0.005, "bolder": 0.05}


@dataclass(frozen=True)
class TestUse:
    name: str  # HTML
    count: int


@dataclass(frozen=True)
class ModelUse:
    model: str
    scale: str | None
    count: int

    @property
    def model_family(self) -> str:
        return self.model.partition("(")[0]


@dataclass(frozen=True)
class Methods:
    """The numbers are counts of findings."""

    prior: str  # its name in PRIORS, or "custom"
    check: str  # likewise in CHECKS
    tests: list[TestUse]
    remarks: list[str]  # HTML, from the designs
    models: list[ModelUse]
    more_models: bool
    approximations: list[str]  # HTML, from the designs
    approximate: int
    one_sided: int
    printed: int  # have a reported p
    reported: int  # use it
    either: int  # have both a reported and a computed p
    censored: int
    with_factor: int
    with_region: int
    with_power: int
    own_settings: int

    @property
    def model_families(self) -> set[str]:
        return {use.model_family for use in self.models}


def methods_of(source: Source) -> Methods:
    approximate = (c("likelihood") == "approximate").fill_null(False)
    tests = source.tally(IS_FINDING, "test")
    models = source.tally(c("model").is_not_null(), "model", "scale")
    approximated = [DESIGNS[use["test"]].approximation for use in source.tally(approximate, "test")]
    kinds = {
        "approximate": approximate,
        "one_sided": c("alternative") != "two-sided",
        "printed": c("p_reported").is_not_null(),
        "reported": c("p_source") == "reported",
        "either": c("p_reported").is_not_null() & c("p_computed").is_not_null(),
        "censored": c("p_relation") == "<",
        "with_factor": c("log10_bf10").is_not_null(),
        "with_region": c("rope_share").is_not_null(),
        "with_power": c("power").is_not_null(),
        "own_settings": source.has("prior_null") | source.has("gamma") | source.has("bound_at"),
    }
    return Methods(
        prior=_name_in(PRIORS, source.settings.prior_null),
        check=_name_in(CHECKS, source.settings.gamma),
        tests=[TestUse(DESIGNS[use["test"]].name, use["count"]) for use in tests],
        remarks=_distinct([DESIGNS[use["test"]].remark for use in tests]),
        models=[ModelUse(use["model"], use["scale"], use["count"]) for use in models[:MOST_MODELS]],
        more_models=len(models) > MOST_MODELS,
        approximations=_distinct(approximated),
        **source.count(**{name: IS_FINDING & kind for name, kind in kinds.items()}),
    )


def _name_in(choices: dict[str, float], setting: float) -> str:
    return next((name for name, value in choices.items() if math.isclose(value, setting)), "custom")


def _distinct(sentences: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, sentences)))
