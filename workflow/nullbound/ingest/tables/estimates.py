"""What a row's own numbers show about its estimate: a difference or a ratio, and whether it was tested."""

from functools import cached_property

import numpy as np
import scipy

from nullbound.ingest.tables.rows import Rows
from nullbound.stats.arrays import Array

SLACK = 0.02  # beyond the rounding of the printed numbers
COARSE = 0.1  # of a number, by which rounding may have moved it


class Estimates:
    """Each answer is false in rows that lack the numbers for it."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.has_statistic = rows.any_filled("statistic", "z", "t")

    def _number(self, *names: str) -> tuple[Array, Array]:
        """The first of these cells that is filled, and how far rounding may have moved it."""
        value = half = np.full(self.rows.size, np.nan)
        for numbers in (self.rows.numbers(name) for name in names if name in self.rows.text):
            empty = np.isnan(value)
            value, half = np.where(empty, numbers.value, value), np.where(empty, numbers.half_step, half)
        return value, half

    @cached_property
    def _statistic(self) -> tuple[Array, Array]:
        """In a row without one, the z of the p-value."""
        value, half = self._number("statistic", "z", "t")
        if self.has_statistic.all():
            return value, half
        p, half_p = self._number("p")
        with np.errstate(invalid="ignore"):
            least, most = -scipy.special.ndtri(np.stack([p + half_p, np.abs(p - half_p)]) / 2)
            value, half = np.where(
                self.has_statistic, [value, half], [(least + most) / 2, (most - least) / 2]
            )
        return value, half

    def _gives_statistic(self, form: str) -> Array:
        (x, half), (se, half_se) = self._number("estimate"), self._number("se")
        z, half_z = self._statistic
        null, ends = self._number("null_value")[0], np.stack([x - half, x + half])
        with np.errstate(all="ignore"):
            if form == "difference":
                ends = ends - np.nan_to_num(null)
            else:
                ends = np.log(ends / np.nan_to_num(null, nan=1)) * (x if form == "delta" else 1)
            least = np.where(ends.prod(axis=0) > 0, np.abs(ends).min(axis=0), 0) / (se + half_se)
            most = np.abs(ends).max(axis=0) / np.maximum(se - half_se, 0)
        return (least <= (np.abs(z) + half_z) * (1 + SLACK)) & (most >= (np.abs(z) - half_z) * (1 - SLACK))

    @cached_property
    def _se_is_of_log(self) -> Array:
        """broom's exponentiate = TRUE leaves the SE and the statistic on the log scale."""
        return self._gives_statistic("log")

    @cached_property
    def se_is_of_ratio(self) -> Array:
        """Stata and emmeans give the SE of the ratio itself, not that of its log."""
        return self._gives_statistic("delta") & ~self._se_is_of_log

    def p_is_of_plain_se(self, where: Array) -> Array:
        """All of a table's rows or none, by which SE gives more of their p-values."""
        of_log, count = self._se_is_of_log & ~self._gives_statistic("delta"), self.rows.count
        return where & (count(where & self.se_is_of_ratio) > count(where & of_log))

    def tested(self, where: Array) -> tuple[Array, Array, Array]:
        """Where the statistic tests a difference, a ratio, and something else (as a likelihood ratio
        test does). Any row may fit a reading by chance, so its table's commonest reading comes first."""
        where = where & ~np.isnan(self._number("se")[0] + self._number("statistic", "z", "t")[0])
        plain = where & self._gives_statistic("difference")
        ratio = where & (self._se_is_of_log | self.se_is_of_ratio)
        other = where & ~plain & ~ratio
        if (plain & ratio).any():
            even, even_in_logs, _ = self.symmetry
            plain &= ~(ratio & even_in_logs & ~even)
        plains, ratios, others = map(self.rows.count, (plain, ratio, other))
        neither = (others > plains) & (others >= ratios)
        both = plain & ratio
        plain, ratio = plain & ~(both & (ratios > plains)), ratio & ~(both & (ratios <= plains))
        return plain & ~neither, ratio & ~neither, other | (where & neither)

    def exponentiated(self, where: Array) -> Array:
        """Tables with no statistic whose estimates are all positive, and whose p-values fit ratios."""
        count = self.rows.count
        where = where & (count(where & (self.rows.value("estimate") <= 0)) == 0)
        if not where.any():
            return where
        known = where & ~np.isnan(self._statistic[0])
        ratios = count(known & (self._se_is_of_log | self.se_is_of_ratio))
        differences = count(known & self._gives_statistic("difference"))
        return where & (ratios > differences) & (2 * ratios > count(known))

    def may_be_ratios(self, where: Array) -> Array:
        """Of estimates whose measure is a ratio, those that nothing shows to be its log."""
        rows = self.rows
        are_logs = rows.each(lambda origin: origin.is_difference or bool(origin.tool.measure))
        shows_logs = (rows.value("estimate") <= 0) | self._gives_statistic("difference")
        are_logs |= rows.count(where & shows_logs) > 0
        return where & ~are_logs & ~rows.filled("null_value")

    def statistic_is_finer(self) -> Array:
        """Where the estimate and SE are so rounded that they give the printed statistic only roughly."""
        x = self.rows.value("estimate") - np.nan_to_num(self.rows.value("null_value"))
        se, (z, half) = self.rows.value("se"), self._number("z", "t")
        with np.errstate(all="ignore"):
            return np.abs(np.abs(x / se) - np.abs(z)) > SLACK / 4 * np.abs(z) + half

    def z_contradicts_p(self) -> Array:
        (z, half_z), (p, half_p) = self._number("z"), self._number("p")
        least, most = (2 * scipy.special.ndtr(-np.abs(z) + way * half_z) for way in (-1, 1))
        return (p + half_p < least * (1 - SLACK)) | (p - half_p > most * (1 + SLACK))

    def hides_one_side(self) -> Array:
        """Where p is half that of the t, and the estimate and SE are too coarsely rounded to show it."""
        (x, half), (se, half_se) = self._number("estimate"), self._number("se")
        is_coarse = (half > COARSE * np.abs(x)) | (half_se > COARSE * se)
        (t, half_t), (p, half_p) = self._number("t"), self._number("p")
        least, most = (
            scipy.special.stdtr(self.rows.value("df"), -np.abs(t) + way * half_t) for way in (-1, 1)
        )
        return is_coarse & (p + half_p < 2 * least) & (p + half_p >= least) & (p - half_p <= most)

    def interval_is_coarse(self) -> Array:
        (low, half), high = self._number("ci_low"), self.rows.value("ci_high")
        return (2 * half > SLACK * (high - low)) & ~self.rows.filled("se")

    @cached_property
    def outside(self) -> Array:
        x = self.rows.value("estimate")
        return (x < self.rows.value("ci_low")) | (x > self.rows.value("ci_high"))

    @cached_property
    def symmetry(self) -> tuple[Array, Array, Array]:
        """Whether the interval is even about the estimate; even in logs; and one that no ratio can have."""
        (x, half), (low, half_low) = self._number("estimate"), self._number("ci_low")
        high = self._number("ci_high")[0]
        with np.errstate(all="ignore"):
            slack = half + half_low + SLACK * (high - low)
            return (
                np.abs((low + high) / 2 - x) <= slack,
                (np.abs(np.sqrt(low * high) - x) <= slack) & (low > 0),
                ~((low > 0) & (low < x) & (x < high)),
            )

    def has_lost_point(self) -> Array:
        """Where the upper arm is many times the lower even in logs, as in 0.30 (0.14 to 046)."""
        (x, half), low = self._number("estimate"), self.rows.value("ci_low")
        with np.errstate(all="ignore"):
            upper, lower = np.log(self.rows.value("ci_high") / x), np.log((x + half) / (low - half))
        return (upper > 5 * lower) & (x >= low) & (low > half)

    def shaped_as_ratios(self, where: Array) -> Array:
        """Tables whose intervals are all even in logs, and some only so. Those of proportions and of
        geometric means can be too, so some interval must reach between 1 and 10."""
        rows, (even, even_in_logs, _) = self.rows, self.symmetry
        near_one = (rows.value("ci_high") > 1) & (rows.value("ci_low") < 10)
        shown = (rows.count(where & ~even) > 0) & (rows.count(where & near_one) > 0)
        return shown & (rows.count(where & ~even_in_logs) == 0) & (rows.count(where) > 1)

    def se_fits_log_interval(self) -> tuple[Array, Array]:
        """Where the interval is as wide as the SE of a log alone would make it, and where either SE would."""
        x, se = self.rows.value("estimate"), self.rows.value("se")
        with np.errstate(all="ignore"):
            log_width = np.log(self.rows.value("ci_high") / self.rows.value("ci_low")) / 3.92
            of_log, plain = np.isclose(log_width, se, 0.03), np.isclose(log_width * x, se, 0.15)
        return of_log & ~plain, of_log & plain
