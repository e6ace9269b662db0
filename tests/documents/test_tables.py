"""Each number is in its own cell. Expected values are worked by hand, or with SciPy."""

import re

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
    assert (
        "γ = 0.005, Pr(H₀ | P ≤ p) < 0.0182, with p = 0.0001." in text
    )  # which the style prints as p < 0.001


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


def numbers(text):
    text = re.sub(r" × 10(−?\d+)", r"e\1", text).replace("−", "-").replace(",", "")
    return [float(each) for each in re.findall(r"-?\d*\.?\d+(?:e-?\d+)?", text)]


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """Three primary findings, pooled, with every companion."""
    table = csv("role,t,n1,n2", ["primary,3.1,40,40", "primary,3.5,90,90", "primary,3.3,15,15"])
    settings = {"reports": "full", "pool": "true", "rope": 0.4, "assumed_effect": 0.05}
    return study(tmp_path_factory.mktemp("all"), table, **settings)


@pytest.mark.parametrize(
    ("table", "heading", "columns"),
    [
        ("primary", "Bound", "bound_posterior"),
        ("primary", "Break-even prior", "break_even_prior"),
        ("bounds", "p used", "p"),
        ("bounds", "Bound", "bound_posterior"),
        ("effects", "Estimate (95% CI)", "cohens_d cohens_d_low cohens_d_high"),
        ("effects", "Posterior", "posterior_median posterior_low posterior_high"),
        ("design", "Share in region", "rope_share"),
        ("design", "Power", "power"),
        ("design", "Type S", "type_s"),
        ("design", "Type M", "type_m"),
        ("lower", "From −e p ln p", "lower_bound_p"),
        ("lower", "From −e q ln q", "lower_bound_q"),
        ("lower", "From a normal prior", "lower_bound_normal"),
        ("pooled", "μ", "pool_mu pool_mu_low pool_mu_high"),
        ("pooled", "τ", "pool_tau pool_tau_low pool_tau_high"),
        ("pooled", "New effect", "pool_prediction_low pool_prediction_high"),
        ("pooled", "REML μ (SE)", "reml_mu reml_se"),
        ("pooled", "REML τ2", "reml_tau2"),
        ("shrunk", "Posterior mean (95% interval)", "shrunk_estimate shrunk_low shrunk_high"),
        ("shrunk", "Pr(above the null | family’s data)", "shrunk_above_null"),
    ],
)
def test_a_column_shows_the_findings_it_names(everything, table, heading, columns):
    """Three digits of a single number are shown, and two of an interval's width."""
    for row, found in zip(rows(everything, table), everything.findings[columns.split()].rows(), strict=False):
        spread = max(found) - min(found)
        assert numbers(row[heading]) == pytest.approx(found, rel=0.011, abs=0.03 * spread)


@pytest.mark.parametrize(
    ("before", "column"),
    [
        ("costs no more than", "loss_ratio"),
        ("that probability times", "bound_ratio"),
        ("with probability F(p) =", "check_p"),
        ("its own Pr(H₀ | P ≤ p) is", "tail_posterior"),
        ("Pr(H₀ | data) =", "posterior_null"),
        ("It would be 0.05 at a prior of", "bf_break_even_prior"),
        ("inside the region from −0.4 to 0.4 is", "rope_share"),
        ("the power would be", "power"),
        ("the wrong sign with probability", "type_s"),
        ("would on average be", "type_m"),
    ],
)
def test_a_sentence_gives_the_number_it_names(tmp_path, before, column):
    made = study(tmp_path, "t,n\n4.1,70\n", reports="full", rope=0.4, assumed_effect=0.05)
    said = made.text().partition("explained in words below")[2].partition(before)[2]
    assert numbers(said)[0] == pytest.approx(made.findings[column][0], rel=0.011)


def test_an_adjusted_p_above_the_bound_is_the_number_shown(tmp_path):
    """Three equal p-values among 900 tests are each adjusted to 300 times their size."""
    made = study(tmp_path, csv("role,p", ["primary,0.0001"] * 3), family_size=900)
    assert (rows(made, "primary")[0]["Bound"], rows(made, "bounds")[0]["Adjusted p"]) == ("0.03*", "0.03")


def test_a_model_that_fails_is_listed_and_counted_even_without_a_bound(tmp_path):
    made = study(tmp_path, csv("z,model", ["4,point(0.1)", "4,point(4)", "4,point(4)"]), bound_at=1e-6)
    assert [each["Model"] for each in rows(made, "bounds")] == ["fails"]
    assert "checked for 3 findings (Figure 2), and failed for 1." in made.text()


def test_a_narrow_prior_fails_where_a_wide_one_passes(tmp_path):
    made = study(tmp_path, "t,n\n4.5,20\n", reports="full")
    narrow, *_, wide = rows(made, "widths")
    assert float(narrow["F(p)"]) < 0.005 < float(wide["F(p)"])
    assert (narrow["Check"], wide["Check"]) == ("fails", "passes")
    assert not lacking(made.text(), "The model fails in the shaded range", "Cauchy(0, √2/2)")


def test_the_methods_count_upper_limits_only(tmp_path):
    text = study(tmp_path, csv("p", ["<.001", ">.1", ".2"])).text("supplement")
    assert "only an upper limit is known (1 finding)" in text
