"""Where a table's reading is in doubt, its rows say so, and nobody is accused."""

import pytest
from scipy import stats

import nullbound
from support import table

MEANS = "A,14.5,1.13\nB,15.3,1.13\nC,2.1,1.13\n"


@pytest.mark.parametrize("name", ["means.csv", "means.md"])
def test_bare_estimates_far_above_0_may_be_means(tmp_path, name):
    text = "spray,estimate,SE\n" + MEANS
    if name.endswith("md"):
        header, *rows = (f"|{line.replace(',', '|')}|" for line in text.splitlines())
        text = "\n".join([header, "|---|---|---|", *rows])
    rows = table(tmp_path, text, name)
    assert set(rows.role) == {"nuisance"} and set(rows.reasons) == {"may_be_means"}


@pytest.mark.parametrize(
    "text",
    [
        *(f"{heading},estimate,se\n{MEANS}" for heading in ("id", "term", "study", "outcome", "subgroup")),
        "spray,difference,se\n" + MEANS,
        "spray,estimate,se\n" + MEANS + "D,-3.0,1.13\nE,12.0,1.13\n",
        "spray,estimate,se\nA,1.5,1.13\nB,1.3,1.13\nC,9.1,1.13\n",
        "spray,estimate,se,null_value\n" + MEANS.replace("\n", ",0\n"),
        "site,estimate,ci_low,ci_high\nA,2.00,1.10,3.64\nB,3.00,2.00,4.50\nC,1.50,1.20,1.88\n",
    ],
)
def test_what_shows_estimates_to_be_effects(tmp_path, text):
    assert set(table(tmp_path, text).role) == {"finding"}


def test_the_remedy_for_likely_means_works(tmp_path):
    assert set(table(tmp_path, "spray,estimate,se\n" + MEANS, test="estimate").role) == {"finding"}


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize(
    ("header", "cells", "z"),
    [("estimate,se", "0.4500,0.2500", 1.8), ("chi2,df", "3.240,1", 1.8), ("z", "1.800", 1.8)],
)
def test_a_small_table_of_halved_p_values_is_one_sided(tmp_path, count, header, cells, z):
    strong = {"estimate,se": "2.0000,0.2500", "chi2,df": "64.000,1", "z": "8.000"}[header]
    lines = [f"outcome,{header},p", f"a,{cells},{stats.norm.sf(z):.3f}", *[f"b,{strong},<.001"] * (count - 1)]
    rows = table(tmp_path, "\n".join([*lines, ""]))
    assert rows.flag.isna().all() and rows.consistency[0] == "consistent_one_sided"
    # An estimate without df keeps its reported p-value, as it does in a two-sided table.
    assert rows.p[0] == pytest.approx(0.036 if "se" in header else 2 * stats.norm.sf(z), rel=1e-3)


def test_one_halved_p_among_two_sided_ones_makes_no_table_one_sided(tmp_path):
    rows = table(tmp_path, "outcome,chi2,df,p\na,3.24,1,.036\nb,4.00,1,.046\nc,1.00,1,.317\n")
    assert list(rows.consistency) == ["inconsistent_decision", "consistent", "consistent"]


def test_a_far_tail_gives_the_direction(tmp_path):
    rows = table(tmp_path, "outcome,estimate,se,p\na,-0.2000,0.2500,.788\nb,2.0000,0.2500,<.001\n")
    assert set(rows.alternative) == {"greater"} and rows.p[0] == pytest.approx(stats.norm.sf(-0.8), rel=1e-3)


def test_headings_that_stand_over_other_columns_give_no_result(tmp_path):
    text = ",,B,S.E.,Wald,df,Sig.,Exp(B),95% CI,\nUpper,Lower,,,,,,,,\n"
    text += "3.633,1.363,2.226,0.001,1,10.240,0.250,0.800,dose,Step 1\n"
    text += "1.096,0.501,0.741,0.134,1,2.250,0.200,-0.300,age,\n"
    rows = table(tmp_path, text).query("status != 'skipped'")
    assert list(rows.status) == ["problem"] * 2 and set(rows.reasons) == {"headings_shifted"}


def test_a_limit_that_lost_its_point_leaves_the_reported_p(tmp_path):
    rows = table(
        tmp_path, 'term,Mean difference (95% CI),p\na,"0.30 (0.14, 046)",.006\nb,"-2.0 (-3.0, -1.0)",<.001\n'
    )
    assert list(rows.test) == ["p", "estimate"] and rows.p[0] == 0.006 and rows.flag.isna().all()


def test_z_alone_is_a_test(tmp_path):
    assert table(tmp_path, "id,z\na,3\n").p[0] == pytest.approx(2 * stats.norm.sf(3))


def test_a_probability_of_direction_is_no_p_value(tmp_path):
    with pytest.raises(nullbound.InputError):
        table(tmp_path, "Parameter,Median,pd\na,1.01,0.999\nb,0.10,0.71\n")


def test_a_p_value_under_an_unexplained_star_accuses_nobody(tmp_path):
    rows = table(tmp_path, "term,z,pval*\na,-3.9744,0.0015\n")
    assert rows.flag.isna().all() and rows.p[0] == 0.0015


def test_a_ratio_rounded_to_0_leaves_the_reported_p(tmp_path):
    rows = table(tmp_path, 'term,OR,95% CI,p\nweight,0.01,"[0.00, 0.02]",0.008\n')
    assert (rows.status[0], rows.p[0]) == ("ok", 0.008)


def test_a_note_on_equivalence_gives_the_hypothesis(tmp_path):
    text = "contrast,t,df,p\nA - B,-2.1,48,0.041\nNote. Statistics are tests of equivalence\n"
    assert table(tmp_path, text).hypothesis[0] == "equivalence"


def test_an_intercept_shows_estimates_to_be_coefficients(tmp_path):
    rows = table(tmp_path, "name of it,estimate,se\n(Intercept),9.0,1.0\n" + MEANS)
    assert list(rows.role) == ["nuisance", *["finding"] * 3]


def test_a_stray_row_of_headings_is_enough_to_doubt_the_header(tmp_path):
    text = "term,B,SE,p,,\nUpper,Lower,,,,\n3.6,2.226,0.001,0.250,1,2\n1.1,0.741,0.134,0.200,1,2\n"
    rows = table(tmp_path, text)
    assert list(rows.reasons[1:]) == ["headings_shifted"] * 2 and "ok" not in set(rows.status)


def test_rounded_estimates_do_not_hide_a_one_sided_test(tmp_path):
    rows = table(tmp_path, f"term,B,SE,df,t,p\na,0.3,0.2,40,1.500,{stats.t.sf(1.5, 40):.4f}\n")
    assert rows.consistency[0] == "consistent_one_sided" and "one-sided" in rows.note[0]
