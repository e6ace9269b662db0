"""Which test each row is: the one it names, or the only one that its filled cells allow."""

import re
from functools import cached_property

import numpy as np

from nullbound.designs import DESIGNS
from nullbound.ingest.tables.estimates import Estimates
from nullbound.ingest.tables.headings import PRIMARY, STATISTICS, words
from nullbound.ingest.tables.rows import ROW_NAME, Rows
from nullbound.ingest.tables.vocabulary import compares_two_groups, names_ratio, test_named
from nullbound.results.reasons import Reason
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted, Refused, Skipped
from nullbound.results.record import AGAINST_A_MARGIN, MEASURED, Role
from nullbound.stats.arrays import Array

UNDECIDED = -1
FROM_RAW_DATA = ("welch", "fisher", "mean", "binomial")
TELLING = {*MEASURED, *PRIMARY, "test", "variance", "interval"}  # the columns that the choice depends on


def code_of(test: str) -> int:
    return list(DESIGNS).index(test)


class DesignChoice:
    def __init__(self, rows: Rows) -> None:
        self.rows, self.has_p = rows, rows.has_p
        self.test = np.where(rows.given_up, code_of("p"), UNDECIDED)  # positions in DESIGNS
        self.is_named = np.zeros(rows.size, bool)
        self._filled = {name: rows.filled(name) for name in rows.text if name in TELLING}

    def has(self, columns: str) -> Array:
        if not self._filled.keys() >= set(names := columns.split()):
            return np.zeros(self.rows.size, bool)
        return np.all([np.ones(self.rows.size, bool), *(self._filled[name] for name in names)], axis=0)

    def complete(self, test: str, statistic: str = "statistic") -> Array:
        if test == "p":
            return self.has_p
        needs = (need.replace("statistic", statistic) for need in DESIGNS[test].needs)
        return self.rows.any_of(map(self.has, needs))

    @property
    def open(self) -> Array:
        return self.test == UNDECIDED

    def take(self, test: str, where: Array) -> None:
        self.test[where & self.open] = code_of(test)

    def give_up(self, where: Array, reason: Reason, column: str | None = None, **details: str) -> None:
        """In a paper, numbers that make no test and have no p-value are no fault."""
        where = where & self.open
        self.rows.skip(where & self.rows.lenient & ~self.has_p, Skipped.ESTIMATE_UNTESTED)
        self.rows.fall_back(where, reason, column, **details)
        self.take("p", where)

    def tests(self, default: str | None, is_ratio: Array) -> Array:
        rows = self.rows
        names, index = rows.convert("test", test_named)
        named = np.array([UNDECIDED if name is None else code_of(name) for name in names])[index]
        self._skip_untested(named == UNDECIDED)
        unknown = self.has("test") & (named == UNDECIDED)
        self.give_up(unknown, Refused.UNKNOWN_TEST, "test", tests=", ".join(DESIGNS))
        one_size = self.has("n") & ~self.has("df") & ~self.has("n1 n2")
        self.give_up(rows.where("test", compares_two_groups) & one_size, Refused.GROUP_SIZES_NEEDED)
        if default:
            named[(named == UNDECIDED) & self.complete(default)] = code_of(default)
        self.is_named = named != UNDECIDED

        for code in np.unique(named[self.is_named]):
            self._named(list(DESIGNS)[code], named == code)
        if (self.open & rows.ok).any():
            self._unnamed(is_ratio)
        for name in (name for name in STATISTICS if name in rows.text):
            rows.fill("statistic", rows.text[name], name, self.has(name) & (self.test == code_of(name)))
        # Beside a χ² or F, `df` is theirs and not that of the estimate's t.
        by_estimate = np.isin(self.test, [code_of("estimate"), code_of("ratio")])
        rows.clear(by_estimate & (self.has("chi2") | self.has("f")), "df")
        return np.where((self.test == code_of("p")) & ~self.has_p, named, self.test)

    def _skip_untested(self, is_unnamed: Array) -> None:
        rows = self.rows
        nothing = ~rows.any_of(map(self.has, PRIMARY))
        rows.skip(nothing & (is_unnamed | self._marked_missing), Skipped.ROW_IS_EMPTY)
        if (held := self.has("estimate se") & ~self.has_p & rows.in_table).any():
            held &= (rows.value("estimate") == 0) & (rows.value("se") == 0)  # as SAS prints a reference level
            held &= self._marked_missing | (rows.value("df") == 0) | rows.lenient
            rows.skip(held, Skipped.REFERENCE_CATEGORY)
        untested = self.has("estimate") & ~self.has_p & ~rows.any_filled(*STATISTICS, "statistic")
        if untested.any():
            has_error = (rows.value("se") > 0) | (rows.value("ci_low") < rows.value("ci_high"))
            unusable = rows.where("role", Role.NUISANCE.__eq__) & (~has_error | (rows.value("df") < 1))
            is_level = rows.where("measure", words("levels").fullmatch) & ~self.has("null_value")
            rows.skip(untested & (unusable | is_level), Skipped.ESTIMATE_UNTESTED)
        rows.skip(rows.each(lambda origin: origin.tool.needs_p) & ~self.has_p, Skipped.P_WITHHELD)

    @cached_property
    def _marked_missing(self) -> Array:
        """Where a cell says NA, as programs write for a term that could not be tested."""
        names = self.rows.text.keys() & {*PRIMARY, "se", "variance", "ci_low", "interval"}
        marked = (self.rows.text[name].is_not_null().to_numpy() & ~self.has(name) for name in names)
        return self.rows.any_of(marked)

    def _named(self, test: str, where: Array) -> None:
        if not (where & self.open).any():
            return
        self.take(test, where & (self.complete(test) | self.complete(test, statistic=test)))
        if test == "t":
            self.take("mean", where & self.complete("mean"))
        if test in ("t", "z"):
            self.take("estimate", where & self.complete("estimate"))
        if test in ("welch", "student"):
            self.take("t", where & (self.has("statistic df") | self.has("t df")))
        needs = ", or ".join("`" + need.replace(" ", "` and `") + "`" for need in DESIGNS[test].needs)
        self.give_up(where, Refused.TEST_INCOMPLETE, test=test, needs=needs)

    def _unnamed(self, is_ratio: Array) -> None:
        self._estimates(is_ratio)
        self.take("t", self.has("t df"))
        for test in ("f", "chi2"):
            self.take(test, self.complete(test, statistic=test))
        self.take("f", self.has("statistic df1 df2"))
        self.give_up(self.has("z r"), Refused.Z_AND_R)
        if (ranked := self.has("r") & self.has_p).any():
            ranked &= self.rows.where(ROW_NAME, re.compile("(?i)spearman|kendall").search)
            self.rows.remark(ranked & self.open, Noted.RANK_CORRELATION)
            self.take("p", ranked)
        self.take("r", self.complete("r", statistic="r"))
        self.take("z", self.has("z"))
        self.take("t", self.has("t n1 n2") | (self.has("t n") & ~self.has("estimate")))
        self._summaries()
        unnamed = self.has("statistic") & ~(self.has("estimate") & self.has_p)
        self.give_up(unnamed, Refused.STATISTIC_UNNAMED, "statistic")
        for test in STATISTICS:
            self._named(test, self.has(test) & self.has_p & ~self.has("estimate"))
        self.take("p", self.has_p)
        if self.open.any():
            self._incomplete(is_ratio)

    def _summaries(self) -> None:
        """Means and counts, which could have been tested in other ways. A lone mean was not tested at all."""
        fitting = {test: self.complete(test) for test in FROM_RAW_DATA}
        lone = fitting["mean"] & ~self.has("null_value") & ~self.has("statistic")
        fitting["mean"] = fitting["mean"] & ~lone
        readings = np.sum(list(fitting.values()), axis=0)
        self.give_up(readings > 1, Refused.SEVERAL_TESTS_FIT)
        self.rows.remark((readings == 1) & self.open, Mark.TEST_ASSUMED)
        for test, where in fitting.items():
            self.take(test, where)
        self.give_up(lone & ~self.has_p, Refused.MEAN_UNTESTED)

    def _incomplete(self, is_ratio: Array) -> None:
        rows, rest = self.rows, self.open
        bare = rest & ~self.has("se") & ~self.has("ci_low")
        rows.skip(bare & (rows.value("estimate") == is_ratio), Skipped.REFERENCE_CATEGORY)
        rows.skip(rest & self._marked_missing & self.has("estimate"), Skipped.ESTIMATE_UNTESTED)
        for test in STATISTICS:
            self._named(test, rest & self.has(test))
        for test, design in DESIGNS.items():
            self._named(test, rest & self.has(design.needs[0].split()[0]))
        self.give_up(rest, Refused.TOO_FEW_CELLS)

    def _estimates(self, is_ratio: Array) -> None:
        """A column called `estimate` may hold differences (null 0) or ratios (null 1)."""
        rows = self.rows
        where = self.complete("estimate") & self.open
        if not where.any():
            return
        # An estimate says nothing of a margin, and nobody tested it against no effect.
        against_margin = rows.where("hypothesis", AGAINST_A_MARGIN.__contains__) & ~self.has("null_value")
        self.take("p", where & self.has_p & against_margin)
        shown, with_interval = Estimates(rows), self.has("ci_low ci_high")
        if (without_df := where & self.has("t p") & ~self.has("df")).any():
            # The normal curve would overstate a t with few degrees of freedom, and a limit cannot show them.
            without_df &= np.isnan(rows.value("p")) | (rows.value("p") == 0)
            self.give_up(without_df, Refused.TEST_INCOMPLETE, test="t", needs="`df`")
        for name, positive in {"se": where, "estimate": where & is_ratio, "ci_low": where & is_ratio}.items():
            if (rounded_away := positive & self.has_p & (rows.value(name) == 0)).any():
                rounded_away &= rows.numbers(name).half_step < 0.5
                self.give_up(rounded_away, Refused.OUT_OF_RANGE, name, limit="above 0")
        if with_interval.any():
            of_another = where & self.has("se") & rows.most(shown.outside, where & with_interval)
            rows.clear(of_another, "ci_low", "ci_high")
            with_interval &= ~of_another
            misprinted = where & self.has_p & ~self.has("se") & shown.has_lost_point()
            self.give_up(misprinted, Refused.INTERVAL_MISPRINTED)
        ratio, where = self._by_test(shown, where & self.open, is_ratio, with_interval)
        if (adjusted := where & with_interval & (ratio | ~self.has("se"))).any():
            adjusted &= rows.has(Mark.SIMULTANEOUS) | (rows.has(Mark.ADJUSTED) & self.has("p_adjusted"))
            rows.remark(adjusted & ~rows.has(Mark.SIMULTANEOUS), Mark.SIMULTANEOUS)
            where &= ~(adjusted & (self.has_p | shown.has_statistic))
            self.give_up(adjusted & where, Refused.INTERVAL_SIMULTANEOUS)
        self.take("ratio", where & ratio)
        if (where & self.open & with_interval).any():
            self._by_interval(shown, where & self.open & with_interval)
        self.take("estimate", where)

    def _by_test(
        self, shown: Estimates, where: Array, is_ratio: Array, with_interval: Array
    ) -> tuple[Array, Array]:
        """What the statistic or the p-value shows: which estimates are ratios, and which rows are left."""
        rows, ratio = self.rows, is_ratio.copy()
        if (where & shown.has_statistic).any():
            plain, logged, other = shown.tested(where & ~is_ratio)
            # The statistic is the better source if it is finer, or if the row's p-value is not its own.
            coarse = plain & (self.has("z") | self.has("t df")) & shown.statistic_is_finer()
            coarse |= plain & self.has("z p") & shown.z_contradicts_p()
            coarse |= plain & self.has("t df p") & shown.hides_one_side()
            coarse |= where & ~is_ratio & self.has("t df") & shown.interval_is_coarse()
            self.take("estimate", plain & ~coarse)
            ratio |= logged
            rows.remark(other & self.has_p, Noted.OTHER_STATISTIC)
            # These rows are left to their statistic or their p-value.
            where = where & ~coarse & ~(other & self.has_p) & ~(ratio & shown.se_is_of_ratio & ~with_interval)
        alone = where & ~shown.has_statistic & self.has("se")
        ratio |= shown.exponentiated(alone & self.has("p") & ~is_ratio)
        if (doubtful := alone & ratio & self.has("p") & ~with_interval).any():
            self.give_up(shown.p_is_of_plain_se(doubtful), Refused.SE_OF_RATIO, "se")
        if (called := alone & ~ratio & ~with_interval & rows.where("measure", names_ratio)).any():
            self.give_up(shown.may_be_ratios(called), Refused.DIFFERENCE_OR_RATIO, "estimate")
        if (doubtful := alone & ratio & ~with_interval).any():
            is_limit = self.has("p") & np.isnan(rows.value("p"))  # which both kinds of SE may respect
            doubtful &= rows.count(self.has_p & ~is_limit) == 0
            of_log = rows.each(lambda origin: bool(re.search("(?i)log|ln", rows.heading(origin, "se"))))
            self.give_up(doubtful & ~of_log, Refused.SE_SCALE_IN_DOUBT, "se")
        return ratio, where

    def _by_interval(self, shown: Estimates, where: Array) -> None:
        """A narrow interval, above all near 1, fits both readings. Then the table's other rows decide."""
        rows, count, (even, even_in_logs, no_ratio) = self.rows, self.rows.count, shown.symmetry
        lopsided, with_se = even_in_logs & ~even, self.has("se")
        se_of_log, se_of_either = shown.se_fits_log_interval()
        called_ratio = rows.where("measure", names_ratio)
        ratio = where & even_in_logs & (se_of_log | (lopsided & with_se) | called_ratio)
        difference = where & (no_ratio | (even & ~even_in_logs))
        among_ratios = where & even_in_logs & with_se & (count(ratio) > 0) & (count(difference) == 0)
        self.take("ratio", ratio | among_ratios)
        called_so = rows.each(lambda origin: origin.is_difference)
        called_so &= 2 * count(where & lopsided) <= count(where)
        like_the_rest = even & (count(difference) > 0) & (count(where & ~difference & ~even & ~with_se) == 0)
        by_se = with_se & ~(se_of_either & ~self.has_p)
        self.take("estimate", difference | (where & (by_se | like_the_rest | called_so)))
        if (left := where & self.open).any():
            by_shape = left & shown.shaped_as_ratios(where)
            rows.remark(by_shape, Noted.RATIOS_BY_SHAPE)
            self.take("ratio", by_shape)
        rows.skip(where & self.open & rows.lenient & ~self.has_p, Skipped.SCALE_UNKNOWN)
        self.give_up(where, Refused.DIFFERENCE_OR_RATIO, "estimate")
