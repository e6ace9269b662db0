"""Each number is in its own cell. Expected values are worked by hand, or with SciPy."""

import pytest
from scipy import stats

from documenting import csv, lacking, study


def rows(made, name, document="report"):
    """The cells of each row of a table, by their headings."""
    header, *body = (
        [" ".join(cell.text_content().split()) for cell in row]
        for row in made.page(document).get_element_by_id(f"table-{name}").iter("tr")
    )
    return [dict(zip(header, cells, strict=True)) for cells in body if len(cells) > 1]


def test_the_check_of_each_finding(tmp_path):
    table = csv("z,model", ["4.0,point(4)", "4.0,point(0.1)", "-4.0,"])
    strong, weak, negative = rows(study(tmp_path, table, alternative="two-sided"), "bounds")
    assert [each["Model"] for each in (strong, weak, negative)] == ["passes", "fails", "—"]
    assert (strong["Needed to pass"], negative["Needed to pass"]) == (
        "5.5%; mean z > 2.4",
        "5.5%; mean z < −2.4",
    )


def test_a_result_says_how_it_was_tested(tmp_path):
    table = csv(
        "test,statistic,estimate,ci_low,ci_high,ci_level,alternative,gamma",
        ["z,4.0,,,,,greater,", "estimate,,2.0,1.2,2.8,90%,,", "z,4.1,,,,,,0.05"],
    )
    assert [each["Result"] for each in rows(study(tmp_path, table), "bounds")] == [
        "z = 4.0, one-sided",
        "2.0 (90% CI 1.2 to 2.8)",
        "z = 4.1π0 = 10/11 and γ = 0.05",
    ]


def test_an_interval_at_another_level_is_not_passed_off_as_ours(tmp_path):
    """The SE is 0.8/1.645, and 1.96 of those are 0.95."""
    made = study(tmp_path, "estimate,ci_low,ci_high,ci_level\n2.0,1.2,2.8,90%\n", reports="full")
    assert rows(made, "effects")[0]["Estimate (95% CI)"] == "2.00 (1.05 to 2.95)"


def test_a_models_two_posteriors(tmp_path):
    density, tail = stats.norm.pdf, stats.norm.sf
    factor = (density(3 - 2) + density(3 + 2)) / 2 / density(3)
    p, power = 2 * tail(3), tail(3 - 2) + tail(3 + 2)
    row = rows(study(tmp_path, "z,model\n3,point(2)\n", reports="full"), "factors")[0]
    printed = [float(row[name]) for name in ("BF10", "Pr(H0 | data)", "Pr(H0 | P ≤ p)", "F(p)")]
    expected = [factor, 10 / (10 + factor), 10 * p / (10 * p + power), (10 * p + power) / 11]
    assert printed == pytest.approx(expected, rel=0.005)


def test_each_correction_has_its_own_count(tmp_path):
    """Of six tests Bonferroni needs .0083, Holm's second .01, and Benjamini and Hochberg's third .025."""
    made = study(tmp_path, csv("p", ["0.008", "0.009", "0.02", "0.045", "0.3", "0.6"]), reports="full")
    assert list(rows(made, "families")[0].values()) == ["All findings", "6", "4", "1", "2", "3", "0"]


def test_the_text_for_a_manuscript_has_the_bound(tmp_path):
    text = study(tmp_path, "id,p\nPain,0.0001\n", style="plos").text("manuscript")
    assert "γ = 0.005, Pr(H₀ | P ≤ p) < 0.0182." in text


def test_the_methods_count_tests_of_either_side(tmp_path):
    made = study(tmp_path, csv("z,alternative", ["2,greater", "-2,less", "2,"]))
    assert "except 2 marked one-sided" in made.text("supplement")


def test_the_account_of_agreement(tmp_path):
    table = csv("t,df,p", ["1.8,60,.038", *["2.2,60,.032"] * 3, "1.0,60,oops"])
    assert not lacking(
        study(tmp_path, table).text(),
        "Of 4 reported p-values that could be compared with a statistic, 3 agree with it within rounding,",
        "and 1 would in a one-sided test",
        "Our reading is incomplete. We could not use 1 entry",
    )
