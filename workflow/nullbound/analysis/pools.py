"""With `pool`, each family as a meta-analysis: its shrunk estimates, and its mean as a result of its own."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import polars as pl

from nullbound.analysis.batch import Batch
from nullbound.analysis.columns import probability
from nullbound.analysis.effects import measures_effect
from nullbound.analysis.families import Membership
from nullbound.analysis.worksheet import Worksheet
from nullbound.designs import DESIGNS, ESTIMATE
from nullbound.notation import Model, parse_model
from nullbound.results.ledger import Ledger, no_text
from nullbound.results.reasons.analysis import Remark
from nullbound.results.record import Role
from nullbound.settings import Settings
from nullbound.stats import intervals, meta, pooling
from nullbound.stats.arrays import FLOOR, Array
from nullbound.stats.tails import t_critical

FEWEST_POOLED = 3
POOLED_AT_ONCE = 500  # families
# The findings of a pooled mean that its family's rows show, with `pool_` before each name.
MEAN_NUMBERS = ("p", "bound_posterior", "break_even_prior", "needed_power", "least_effect", "check_p")
MEAN_WORDS = ("bound_status", "conclusion", "model", "check")


def estimates(batch: Batch) -> pl.DataFrame:
    """What pooling needs to know of each finding."""
    y, se, null = np.full((3, batch.size), np.nan)
    for group in batch.groups:
        if comparable := group.summary.comparable:
            y[group.rows] = np.where(measures_effect(batch, group), comparable.value, np.nan)
            se[group.rows], null[group.rows] = comparable.se, comparable.null
    design = batch.of_design(range(len(DESIGNS)))
    scale, measure = (
        pl.Series([getattr(each, name) for each in DESIGNS.values()], dtype=pl.String).gather(design)
        for name in ("scale", "measure")
    )
    total = batch.holds("role", Role.SUMMARY)
    columns = {
        "y": np.where(total, np.nan, y),
        "se": se,
        "null": null,
        "margin": batch.has_margin,
        "scale": scale,
    }
    measure = measure.fill_null(batch.frame.get_column("measure", default=no_text(batch.size)))
    return pl.DataFrame(columns | {"measure": measure}).filter(batch.finding)


def _around(middle: Array, margin: Array) -> tuple[Array, Array]:
    return middle - margin, middle + margin


class Pools:
    def __init__(self, table: pl.DataFrame, membership: Membership, settings: Settings) -> None:
        self.membership, self.settings = membership, settings
        self.y, self.se, self.null, self.margin = (
            table[name].to_numpy() for name in ("y", "se", "null", "margin")
        )
        families = len(membership.names)
        self.of_rows: defaultdict[str, Array] = defaultdict(lambda: np.full(len(table), np.nan))
        self.of_families: defaultdict[str, Array] = defaultdict(lambda: np.full(families, np.nan))
        self.words: dict[str, list[str | None]] = {"pool_scale": [None] * families}
        self.mean_se = np.full(families, np.nan)
        self.mixed: list[str | None] = [None] * families  # the scales of a family that has several
        for (_, scale), alike in self._sort(table).items():
            for start in range(0, len(alike), POOLED_AT_ONCE):
                self._pool(np.stack(alike[start : start + POOLED_AT_ONCE]), scale)

    @property
    def problems(self) -> list[str]:
        return [
            (f"family {name}: " if name else "") + Remark.POOL_MIXES_SCALES.words.format(scales=scales)
            for name, scales in zip(self.membership.names, self.mixed, strict=True)
            if scales
        ]

    def _sort(self, table: pl.DataFrame) -> dict[tuple[int, str], list[Array]]:
        """The rows of each family that can be pooled, by its size and scale."""
        scales, measures = table["scale"].to_numpy(), table["measure"].to_numpy()
        usable, everyone = np.isfinite(self.y + self.se), np.arange(len(table))
        alike: defaultdict[tuple[int, str], list[Array]] = defaultdict(list)
        for code, family in self.membership.members(np.ones(len(self.mixed), bool)):
            rows = everyone[family][usable[family]]
            kinds = sorted(set(scales[rows]))
            if kinds in (["ratio"], ["estimate"]):
                kinds = sorted(set(measures[rows]) - {None}) or kinds
            if len(kinds) > 1:
                self.mixed[code] = ", ".join(kinds)
            elif len(rows) >= FEWEST_POOLED:
                self.words["pool_scale"][code] = scales[rows[0]]
                alike[len(rows), scales[rows[0]]].append(rows)
        return alike

    def _pool(self, rows: Array, scale: str) -> None:
        """Families of one size and scale, each a row of `rows`."""
        y, se, null, alpha = self.y[rows], self.se[rows], self.null[rows], self.settings.alpha
        fit, back = pooling.pool(y, se, null, alpha), intervals.FROM_POOLED_SCALE.get(scale, np.positive)
        of_rows = {
            "pool_estimate": y,
            "pool_se": se,
            "shrunk_estimate": back(fit.effects.mean),
            "shrunk_low": back(fit.effects.low),
            "shrunk_high": back(fit.effects.high),
            "shrunk_above_null": np.clip(fit.effects.above_null, FLOOR, 1),
        }
        for name, value in of_rows.items():
            self.of_rows[name][rows] = value

        codes, size = self.membership.family[rows[:, 0]], rows.shape[1]
        self.mean_se[codes] = mean_se = meta.knapp_hartung_se(y, se, fit.reml_mu, fit.reml_tau2)
        t = t_critical(alpha / 2, size - 1.0)
        one_null = (null == null[:, :1]).all(axis=1) & ~self.margin[rows].any(axis=1)
        of_families = {
            "pool_mu": fit.mu[0],
            "pool_tau": fit.tau[0],
            "reml_mu": fit.reml_mu,
            "reml_se": fit.reml_se,
            "reml_tau2": fit.reml_tau2,
            "pool_size": size,
            "pool_null": np.where(one_null, null[:, 0], np.nan),
            "pool_i2": meta.i_squared(se, fit.reml_tau2),
            "pool_egger_p": probability(meta.egger_log_p(y, se)),
        }
        limits = {
            "pool_mu": fit.mu[1:],
            "pool_tau": fit.tau[1:],
            "pool_prediction": fit.prediction,
            "reml": _around(fit.reml_mu, t * mean_se),
            "reml_prediction": _around(fit.reml_mu, t * np.sqrt(mean_se**2 + fit.reml_tau2)),
        }
        for name, (low, high) in limits.items():
            of_families |= {f"{name}_low": low, f"{name}_high": high}
        for name, value in of_families.items():
            self.of_families[name][codes] = value

    def test_means(self, analyse: Callable[[pl.DataFrame], pl.DataFrame]) -> None:
        """Each mean is an estimate with k − 1 degrees of freedom, which `analyse` treats like any other."""
        codes = np.flatnonzero(~np.isnan(self.of_families["pool_null"]))
        if not codes.size:
            return
        scales = np.array([self.words["pool_scale"][code] for code in codes])
        results = {
            **Ledger(no_text(len(codes))).columns(),
            "test": [ESTIMATE] * len(codes),
            "side": np.zeros(len(codes), np.int8),
            "estimate": self.of_families["reml_mu"][codes],
            "se": self.mean_se[codes],
            "df": self.of_families["pool_size"][codes] - 1,
            "null_value": self.of_families["pool_null"][codes],
            "model": [self._model(scale) for scale in scales],
        }
        found = analyse(pl.DataFrame(results))
        for name in MEAN_NUMBERS:
            self.of_families[f"pool_{name}"][codes] = found[name].to_numpy()
        for name in MEAN_WORDS:
            self.words[f"pool_{name}"] = no_text(len(self.mixed)).scatter(codes, found[name]).to_list()
        least = self.of_families["pool_least_effect"]
        for scale, back in intervals.FROM_POOLED_SCALE.items():
            least[codes[scales == scale]] = back(least[codes[scales == scale]])

    def _model(self, scale: str) -> str:
        """That of the rows, where models for them are written on the scale that is pooled."""
        design = next(each for each in DESIGNS.values() if each.scale == scale)
        families = {*DESIGNS[ESTIMATE].families.split(), "none"}
        of_study = [parse_model(self.settings.model)] if self.settings.model else []
        fitting = [model for model in (*of_study, *design.default_models) if model.family in families]
        return str(fitting[0] if fitting and "normal" in design.families.split() else Model("none"))

    def write(self, sheet: Worksheet, here: slice) -> None:
        """Fill in a batch, whose findings are those `here` among the study's."""
        rows, family = np.flatnonzero(sheet.batch.finding), self.membership.family[here]
        pooled = ~np.isnan(self.of_rows["pool_estimate"][here])
        sheet.put(rows, **{name: column[here] for name, column in self.of_rows.items()})
        sheet.put(rows[pooled], **{name: column[family[pooled]] for name, column in self.of_families.items()})
        for name, words in self.words.items():
            sheet.label(name, rows[pooled], words, family[pooled])

        total = sheet.batch.holds("role", Role.SUMMARY)[rows]
        scales = pl.Series(self.mixed, dtype=pl.String).gather(family)
        mixed, too_few = scales.is_not_null().to_numpy(), np.isnan(self.mean_se[family])
        sheet.remark(rows[total], Remark.POOL_SUMMARY)
        each_row = no_text(sheet.batch.size).scatter(rows, scales)
        sheet.remark(rows[mixed & ~total], Remark.POOL_MIXES_SCALES, scales=each_row)
        sheet.remark(rows[too_few & ~mixed & ~total], Remark.POOL_TOO_FEW)
        sheet.remark(rows[~pooled & ~too_few & ~total], Remark.POOL_NO_ESTIMATE)
        sheet.remark(rows[pooled & np.isnan(self.of_families["pool_null"][family])], Remark.POOL_NOT_TESTED)
