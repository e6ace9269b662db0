"""Flags: what is put to the authors, and what is held back."""

import numpy as np
import pytest
from scipy import stats

from analysis.records import codes, finding, findings, record
from nullbound.results.reasons.analysis import Remark
from nullbound.results.reasons.marks import Mark


def t_test(t, df, p, *marks, **cells):
    return finding("t", p, marks, statistic=t, df=df, **cells)


@pytest.mark.parametrize(
    ("t", "p", "flag"),
    [  # with 40 degrees of freedom, t = 2.50 has p = .0166, 1.90 has .0647 and 3.60 has .00087
        ("2.50", ".017", None),
        ("2.50", ".018", "rounding"),
        ("2.50", ".019", "differs"),
        ("2.50", ".004", "differs"),
        ("2.50", "<.005", "differs"),
        ("2.50", ".17", "decision"),
        ("2.50", ">.05", "decision"),
        ("1.90", "<.05", None),  # one-sided
        ("1.90", ".01", "decision"),
        ("1.90", ".05", "rounding"),  # .05 itself claims neither side of alpha
        ("4.60", ".001", "rounding"),  # = for <
    ],
)
def test_slips_are_set_apart_from_errors(t, p, flag):
    row = t_test(t, 40, p)
    assert row["flag"] == flag
    assert row["consistency"].startswith("inconsistent") == (flag is not None)


def test_a_limit_that_was_itself_rounded_is_a_slip():
    assert finding("chi2", "<.001", statistic="13.40", df=2)["flag"] == "rounding"  # p = .00123
    assert finding("chi2", "<.001", statistic="12.40", df=2)["flag"] == "differs"  # p = .00203


@pytest.mark.parametrize(
    ("mark", "remark", "relation"),
    [
        (Mark.ADJUSTED, Remark.ADJUSTED_IS_LARGER, "<"),
        (Mark.CORRECTED, Remark.CORRECTION_MAY_EXPLAIN, "="),
        (Mark.READING_IN_DOUBT, Remark.NOT_COMPARABLE, "="),
    ],
)
def test_an_explained_difference_is_held_back_and_the_larger_p_used(mark, remark, relation):
    row = t_test("2.50", 40, ".17", mark)
    assert (row["flag"], row["consistency"], row["p"], row["p_relation"]) == (None, None, 0.17, relation)
    assert remark in codes(row) and row["model"] is None


@pytest.mark.parametrize("mark", [Mark.ADJUSTED, Mark.CORRECTED])
def test_no_correction_makes_the_p_of_a_t_smaller(mark):
    assert t_test("1.20", 40, ".001", mark)["flag"] == "decision"


def test_a_correction_for_sphericity_may_lower_a_large_p():
    corrected = f"{stats.f.sf(0.5, 4 * 0.5, 80 * 0.5):.2f}"
    cells = {"statistic": "0.50", "df1": 4, "df2": 80}
    assert finding("f", corrected, **cells)["flag"] == "differs"
    assert finding("f", corrected, [Mark.CORRECTED], **cells)["flag"] is None
    # Its p is .736; no ε raises that, and a correction for two tests gives .93.
    assert finding("f", ".80", [Mark.CORRECTED], **cells)["flag"] == "differs"
    assert finding("f", ".93", [Mark.CORRECTED], **cells)["flag"] is None


@pytest.mark.parametrize("side", [0, 1, -1])
def test_a_right_p_in_either_tail_is_no_error(side):
    for tail in (stats.t.sf, stats.t.cdf):
        row = t_test("-2.60", 22, f"{tail(-2.6, 22):.3f}", side=side)
        assert row["flag"] is None and row["p"] >= row["p_computed"]
        assert row["p"] >= row["p_reported"] - 0.0005


def test_a_declared_one_sided_test_is_judged_as_one():
    assert t_test("2.05", 15, ".021")["flag"] == "decision"
    assert t_test("2.05", 15, ".021", Mark.ONE_SIDED)["flag"] == "differs"  # one-sided, p = .029
    assert t_test("2.05", 15, ".030", Mark.ONE_SIDED)["flag"] == "rounding"
    assert t_test("1.05", 15, ".021", Mark.ONE_SIDED)["flag"] == "decision"


def test_an_f_can_be_halved_only_with_one_degree_of_freedom():
    for df1, consistency in ((1, "consistent_one_sided"), (2, "inconsistent")):
        half = f"{stats.f.sf(6, df1, 30) / 2:.4f}"
        row = finding("f", half, [Mark.ONE_SIDED], statistic="6.00", df1=df1, df2=30)
        assert row["consistency"] == consistency


def test_an_f_that_is_halved_again_and_again_is_a_convention():
    rows = [
        record("f", f"{stats.f.sf(float(f), 2, 30) / 2:.4f}", [Mark.ONE_SIDED], statistic=f, df1=2, df2=30)
        for f in ("6.00", "1.40")
    ]
    assert findings(rows)["consistency"].to_list() == ["consistent_one_sided"] * 2


@pytest.mark.parametrize(
    ("test", "numbers", "z"),
    [
        ("estimate", ("5.00", "-0.10", "5.20"), 1.959964 * 5 / 5.1),
        ("estimate", ("-5.00", "-5.50", "-0.10"), 1.959964 * 5 / 4.9),
        ("ratio", ("10.00", "1.05", "12.00"), 1.959964 * np.log(10) / np.log(10 / 1.05)),
        ("ratio", ("0.200", "0.180", "0.980"), 1.959964 * np.log(5) / np.log(4.9)),
        ("estimate", ("900", "610", "4100"), 1.959964 * 900 / 1745),  # the short arm would strengthen it
    ],
)
def test_the_width_of_a_lopsided_interval_makes_no_conclusion(test, numbers, z):
    cells = dict(zip(("estimate", "ci_low", "ci_high"), numbers, strict=True))
    row = finding(test, **cells)
    assert row["p"] == pytest.approx(2 * stats.norm.sf(z), rel=1e-5)
    assert (row["conclusion"], row["reasons"]) == ("inconclusive", "lopsided_interval")
    assert (row["effect_low"], row["effect_high"]) == tuple(map(float, numbers[1:]))
    row = finding(test, "<.001", df=200, **cells)
    assert (row["flag"], row["conclusion"]) == (None, "inconclusive")


def test_rounding_makes_no_interval_lopsided():
    rng = np.random.default_rng(5)
    x, arm = rng.normal(0, 0.05, 400), rng.uniform(0.01, 0.1, 400)
    for test, back in (("estimate", np.positive), ("ratio", np.exp)):
        printed = np.char.mod("%.2f", back([x, x - arm, x + arm]).T).tolist()
        found = findings([record(test, estimate=a, ci_low=b, ci_high=c) for a, b, c in printed])
        assert not found["reasons"].str.contains("lopsided").any()


def test_a_lopsided_interval_is_judged_by_its_arm_towards_the_null():
    bootstrap = {"estimate": "900", "ci_low": "610", "ci_high": "4100"}
    assert finding("estimate", "<.001", **bootstrap)["flag"] is None
    assert finding("estimate", "<.001", **bootstrap | {"ci_low": "-2300"})["flag"] == "decision"
    lost_sign = {"estimate": "-4.0", "ci_low": "-6.5", "ci_high": "1.5"}
    assert finding("estimate", ".002", **lost_sign)["flag"] is not None


def test_a_dismissed_flag_leaves_the_consistency():
    row = t_test("2.50", 40, ".17", Mark.FLAG_DISMISSED)
    assert (row["flag"], row["consistency"]) == (None, "inconsistent_decision")


def test_copies_that_differ_are_a_flag_and_a_repeated_error_is_one_query():
    wrong = {"test": "t", "p": ".17", "statistic": "2.50", "df": 40}
    rows = [
        record(id="a", **wrong),
        record(id="b", role="repeat", repeat_of="a", **wrong),
        record(id="c", role="repeat", repeat_of="a", p=".02", marks=[Mark.COPIES_DIFFER]),
        record(id="d", p=".17"),
        record(id="e", role="repeat", repeat_of="d", **wrong),
    ]
    assert findings(rows)["flag"].to_list() == ["decision", None, "copies", None, "decision"]


def test_a_rightly_rounded_result_is_never_flagged():
    rng = np.random.default_rng(3)
    rows = []
    for z, df, digits in zip(
        rng.normal(0, 2, 300), rng.integers(3, 99, 300), rng.integers(1, 4, 300), strict=True
    ):
        se, p = rng.uniform(0.2, 3), 2 * stats.t.sf(abs(z), df)
        printed = f"{p:.3f}" if p >= 0.001 else "<.001"
        rows.append(record("t", printed, statistic=f"{z:.{digits}f}", df=df))
        rows.append(record("f", printed, statistic=f"{z * z:.{digits}f}", df1=1, df2=df))
        rows.append(record("estimate", printed, estimate=f"{z * se:.{digits}f}", se=f"{se:.{digits}f}"))
    assert findings(rows)["flag"].null_count() == len(rows)


def test_a_fractional_df_of_chi2_was_rounded_too():
    assert stats.chi2.sf(3.026, 3.06) == pytest.approx(0.398, abs=5e-4)
    assert finding("chi2", ".398", statistic="3.026", df="3.1")["consistency"] == "consistent"
