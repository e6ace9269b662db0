"""A pooled family: its mean as a finding, and its members for the forest and funnel plots."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
import scipy

from nullbound.designs import DESIGNS
from nullbound.sections.finding import Finding, Interval, Row, bound_if_bolder, name_of
from nullbound.sections.source import Source, c
from nullbound.sections.standing import Standing, with_standing
from nullbound.settings import Settings
from nullbound.stats import bounds
from nullbound.stats.arrays import FLOOR
from nullbound.stats.intervals import FROM_POOLED_SCALE

MOST_POOLS, MOST_MEMBERS, MOST_POINTS = 8, 45, 400
POOLED = c("pool_size").is_not_null()
NAMED = c("label").is_not_null() | c("id").is_not_null()
MEMBER = ("row", "label", "id", "source", "test", "measure", "pool_estimate", "pool_se")
SHRUNK = ("shrunk_estimate", "shrunk_low", "shrunk_high", "shrunk_above_null")


@dataclass(frozen=True)
class Member:
    name: str
    row: int
    alone: Interval
    corrected: Interval  # at Bonferroni's level
    shrunk: Interval
    shrunk_above_null: float | None
    weight: float  # its share in the mean


@dataclass(frozen=True)
class Pool:
    """Intervals are as users print them (a ratio, not its log), unless said otherwise."""

    family: str | None
    size: int
    tests: int
    scale: str
    measure: str | None
    estimate: Interval
    prediction: Interval
    null: float | None  # unless its members have different ones
    i2: float
    egger_p: float | None
    asymmetric: bool
    namesakes: int  # estimates that have another's label and id
    members: list[Member]

    # On the pooled scale.
    reml_mu: float
    reml_se: float
    reml_tau2: float
    mu: Interval
    tau: Interval
    new_effect: Interval
    funnel: list[tuple[float, float]]  # estimate and SE
    critical_z: float

    @property
    def partial(self) -> bool:
        """Whether `members` are only some of them."""
        return len(self.members) < self.size

    @property
    def shrunk(self) -> list[Interval]:
        return [member.shrunk for member in self.members]


@dataclass(frozen=True)
class Mean:
    """A pool whose mean was tested."""

    pool: Pool
    finding: Finding


@dataclass(frozen=True)
class Pooling:
    pools: list[Pool]  # the first few
    means: list[Mean]
    tested: int
    improbable: int


def pooling_of(source: Source) -> Pooling:
    families = source.tally(POOLED, "family", "pool_conclusion") if source.settings.pool else []
    pools, means = [], []
    tested_first = sorted(families, key=lambda each: (not each["pool_conclusion"], each["first"]))
    for family in tested_first[:MOST_POOLS]:
        members = source.table.filter(POOLED & c("family").eq_missing(family["family"]))
        shared = source.collect(members.head(1)).row(0, named=True)
        pools.append(_pool(source, members, shared))
        if family["pool_conclusion"]:
            means.append(Mean(pools[-1], _mean(shared, pools[-1], source.settings)))
    conclusions = [family["pool_conclusion"] for family in families if family["pool_conclusion"]]
    return Pooling(pools, means, len(conclusions), conclusions.count("null_improbable"))


def as_printed(scale: str, *values: float) -> list[float]:
    return FROM_POOLED_SCALE.get(scale, np.positive)(np.array(values, float)).tolist()


def _pool(source: Source, members: pl.LazyFrame, shared: Row) -> Pool:
    rows = source.collect(members.select(name for name in (*MEMBER, *SHRUNK) if name in shared))
    scale, settings = shared["pool_scale"], source.settings
    weight = 1 / (c("pool_se") ** 2 + shared["reml_tau2"])
    rows = rows.with_columns(weight=weight / weight.sum())
    measure = shared.get("measure") if "measure" in rows and rows["measure"].n_unique() == 1 else None
    if scale == "ratio" and not measure:
        measure = DESIGNS[shared["test"] if rows["test"].n_unique() == 1 else "ratio"].effect_name

    def named(*names: str) -> list[float]:
        return [shared[name] for name in names]

    return Pool(
        family=shared["family"],
        size=shared["pool_size"],
        tests=shared["family_size"],
        scale=scale,
        measure=measure,
        estimate=Interval(*as_printed(scale, *named("reml_mu", "reml_low", "reml_high"))),
        prediction=Interval(
            *as_printed(scale, *named("reml_mu", "reml_prediction_low", "reml_prediction_high"))
        ),
        null=None if shared["pool_null"] is None else as_printed(scale, shared["pool_null"])[0],
        i2=shared["pool_i2"],
        egger_p=shared["pool_egger_p"],
        asymmetric=shared["pool_egger_p"] is not None and shared["pool_egger_p"] < settings.alpha,
        namesakes=int(rows.select("label", "id").filter(NAMED).is_duplicated().sum()),
        members=[_member(row, shared, source) for row in _spread(rows, MOST_MEMBERS).iter_rows(named=True)],
        reml_mu=shared["reml_mu"],
        reml_se=shared["reml_se"],
        reml_tau2=shared["reml_tau2"],
        mu=Interval(*named("pool_mu", "pool_mu_low", "pool_mu_high")),
        tau=Interval(*named("pool_tau", "pool_tau_low", "pool_tau_high")),
        new_effect=Interval(*named("pool_mu", "pool_prediction_low", "pool_prediction_high")),
        funnel=_spread(rows, MOST_POINTS).select("pool_estimate", "pool_se").rows(),
        critical_z=_critical_z(settings.alpha),
    )


def _spread(rows: pl.DataFrame, most: int) -> pl.DataFrame:
    """All of them, or else some that are evenly spread over the order of their estimates."""
    if len(rows) <= most:
        return rows.sort("row")
    return rows.sort("pool_estimate", "row")[np.linspace(0, len(rows) - 1, most).round().astype(int)]


def _critical_z(alpha: float) -> float:
    return -float(scipy.special.ndtri(alpha / 2))


def _member(row: Row, shared: Row, source: Source) -> Member:
    def normal(alpha: float) -> Interval:
        centre, half = row["pool_estimate"], _critical_z(alpha) * row["pool_se"]
        return Interval(*as_printed(shared["pool_scale"], centre, centre - half, centre + half))

    return Member(
        name=name_of(row, source.place(row["source"])),
        row=row["row"],
        alone=normal(source.settings.alpha),
        corrected=normal(source.settings.alpha / shared["family_size"]),
        shrunk=Interval(row["shrunk_estimate"], row["shrunk_low"], row["shrunk_high"]),
        shrunk_above_null=row["shrunk_above_null"],
        weight=row["weight"],
    )


def _mean(shared: Row, pool: Pool, settings: Settings) -> Finding:
    p, prior, gamma = max(shared["pool_p"], FLOOR), settings.prior_null, settings.gamma
    level = None if isinstance(settings.bound_at, str) else settings.bound_at
    available = shared["pool_bound_status"] != "unavailable"
    columns = (
        *("bound_posterior", "bound_status", "conclusion", "break_even_prior"),
        *("needed_power", "least_effect", "model", "check_p", "check"),
    )
    fields: Row = {name: shared[f"pool_{name}"] for name in columns} | {
        "p": p,
        "prior_null": prior,
        "gamma": gamma,
        "bound_ratio": float(bounds.ratio_bound(np.array(level or p), gamma)) if available else None,
    }
    exact = {"p_relation": "=", "p_reported": p, "held_back": False}  # a mean belongs to no family
    standing = with_standing(pl.LazyFrame([fields | exact]), settings).collect()["standing"].item()
    return Finding(
        **fields,
        standing=Standing(standing),
        inputs={},
        printed={},
        measure=pool.measure,
        null_value=pool.null,
        log10_p=math.log10(p),
        level=level,
        bound_if_bolder=bound_if_bolder(fields, settings),
        largest_prior=float(bounds.largest_prior(np.array(p), gamma)),
        largest_gamma=float(bounds.largest_gamma(np.array(p), prior)),
        scale=shared["pool_scale"],
        least_effect_scale=shared["pool_scale"],
    )
