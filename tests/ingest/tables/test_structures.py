"""Tables whose shape says part of what they mean."""

import numpy as np
import pytest
from scipy import stats

import nullbound
from support import table


def used(folder, text, name="study.csv", **settings):
    found = table(folder, text, name, **settings).query("status != 'skipped'").reset_index(drop=True)
    assert set(found["status"]) == {"ok"}, list(found["note"])
    return found.assign(label=found["label"].fillna(found["id"]))


def test_each_f_takes_the_error_row_that_it_was_computed_from(tmp_path):
    text = """Source,SS,df,F,p
Group,30,1,6.00,.020
Time,24,2,8.00,.001
Error (between),150,30,,
Error (within),90,60,,
"""
    found = used(tmp_path, text)
    assert list(found["df2"]) == [30, 60] and set(found["consistency"]) == {"consistent"}


def test_without_squares_two_error_rows_are_not_guessed_between(tmp_path):
    found = used(tmp_path, "Source,df,F,p\nGroup,1,6.00,.020\nError,30,,\nTime,2,8.00,.001\nError,60,,\n")
    assert list(found["test"]) == ["p", "p"]


def test_corrections_for_sphericity_are_one_test(tmp_path):
    text = """Source,,Type III Sum of Squares,df,Mean Square,F,Sig.
time,Sphericity Assumed,24,2,12,8.000,.001
,Greenhouse-Geisser,24,1.980,12.121,8.000,.001
Error(time),Sphericity Assumed,90,60,1.5,,
,Greenhouse-Geisser,90,59.400,1.515,,
"""
    found = used(tmp_path, text)
    assert list(found["df2"]) == [60, 59.4] and list(found["role"]) == ["repeat", "finding"]
    assert found["repeat_of"][0] == found["id"][1]


def test_models_side_by_side_have_their_own_labels(tmp_path):
    text = ",Crude,,Adjusted,\nFactor,OR (95% CI),P,OR (95% CI),P\nAge,2.0 (1.2-3.3),.007,1.5 (0.8-2.8),.21\n"
    found = used(tmp_path, text)
    assert found[["label", "effect", "p"]].to_numpy().tolist() == [
        ["Age, Crude", 2, 0.007],
        ["Age, Adjusted", 1.5, 0.21],
    ]


def test_columns_that_share_a_tag_belong_together(tmp_path):
    found = used(tmp_path, "id,beta_men,se_men,beta_women,se_women\na,1.000,0.500,3.000,1.000\n")
    assert list(found["id"]) == ["a, men", "a, women"]
    assert list(found["p"]) == pytest.approx(2 * stats.norm.sf([2, 3]))


def test_a_p_value_for_interaction_is_not_the_subgroups(tmp_path):
    text = "Subgroup,HR (95% CI),P for interaction\nSex,,\n"
    text += "Female†,0.86 (0.63-1.19),.04\nMale,0.72 (0.47-1.10),\n"
    found = used(tmp_path, text)
    assert list(found["label"]) == ["Sex: Female", "Sex, interaction", "Sex: Male"]
    assert list(found["hypothesis"]) == ["difference", "interaction", "difference"] and found["p"][0] > 0.3


def test_a_non_inferiority_p_value_keeps_its_estimate_and_adds_no_test(tmp_path):
    (row,) = used(
        tmp_path, "Outcome,HR (95% CI),P for noninferiority\nMACE,0.96 (0.85-1.09),<.001\n"
    ).itertuples()
    assert (row.hypothesis, row.test, row.p, row.effect) == ("noninferiority", "p", 0.001, 0.96)


def test_a_p_value_that_spans_rows_counts_once(tmp_path):
    page = """<table><tr><th>Dose<th>OR (95% CI)<th>P<tr><td>Low<td>1.1 (0.6-2.0)<td rowspan=2>0.001
    <tr><td>High<td>3.0 (1.5-6.0)</table>"""
    found = used(tmp_path, page, "a.html")
    assert list(found["test"]) == ["p", "ratio", "ratio"] and found["flag"].isna().all()


def test_indents_end_a_group(tmp_path):
    rows = "".join(
        f'<tr><td style="padding-left: {em}em">{name}<td>{p}'
        for name, em, p in [("Sex", 0, ""), ("Male", 2, ".2"), ("Age", 0, ".3")]
    )
    assert list(used(tmp_path, f"<table><tr><th>Factor<th>p{rows}</table>", "a.html")["label"]) == [
        "Sex: Male",
        "Age",
    ]


def test_long_labels_keep_each_part(tmp_path):
    (label,) = used(tmp_path, f"Factor,p\n{'Group ' * 30},\n{'Level ' * 30},.2\n")["label"]
    assert len(label) <= 80 and "Group" in label and "Level" in label


def test_several_tables_on_one_sheet(tmp_path):
    text = """Descriptives
,N,Mean,SD
Age,40,31.2,4.1

Tests
id,estimate,se
a,1.000,2.000
id,z,p
b,3.00,0.003

Counts
,Yes,No
Men,3,4
"""
    found = table(tmp_path, text)
    assert list(found["status"]) == ["skipped", "ok", "ok", "skipped"]
    assert list(found["p"][1:3]) == pytest.approx(2 * stats.norm.sf([0.5, 3]))


def test_a_matrix_gives_each_pair_once(tmp_path):
    p = 2 * stats.t.sf(0.426 * np.sqrt(28 / (1 - 0.426**2)), 28)
    text = ",,a,b\na,Pearson Correlation,1,.426*\n,Sig. (2-tailed),,.019\n,N,30,30\n"
    text += "b,Pearson Correlation,.426*,1\n,Sig. (2-tailed),.019,\n,N,30,30\n"
    assert used(tmp_path, text)[["label", "p"]].to_numpy().tolist() == [["a and b", pytest.approx(p)]]
    bare = "Variable,M,1,2\n1. Mood,3.1,—,\n2. Sleep,7.0,.426*,—\nNote. {}* p < .05.\n"
    found = used(tmp_path, bare.format("N = 30. "))
    assert found[["label", "p"]].to_numpy().tolist() == [["Sleep and Mood", pytest.approx(p)]]
    with pytest.raises(nullbound.InputError, match="no sample size"):
        table(tmp_path, bare.format(""))


@pytest.mark.parametrize(
    ("under", "note"),
    [("0.150", "Standard errors in parentheses"), ("3.00", "t statistics in parentheses"), ("0.150", "")],
)
def test_numbers_under_their_coefficients(tmp_path, under, note):
    found = used(tmp_path, f",(1)\ndose,0.450**\n,({under})\nN,60\n{note}\n")
    assert (found["p"][0], found["effect"][0]) == pytest.approx((2 * stats.t.sf(3, 59), 0.45))


def test_brackets_that_could_be_either_are_not_guessed(tmp_path):
    with pytest.raises(nullbound.InputError, match="standard errors or t statistics"):
        table(tmp_path, ",(1)\ndose,9.00**\n,(3.00)\n")


def test_a_forest_tables_total_is_not_one_more_study(tmp_path):
    text = """Study,Weight,Risk Ratio (95% CI)
Ash,50%,0.50 (0.30-0.83)
Cedar,30%,0.60 (0.30-1.20)
Birch,20%,0.70 (0.42-1.17)
Total (95% CI),100%,0.59 (0.41-0.85)
"Heterogeneity: Chi² = 0.83, df = 1 (P = 0.36)",,
Test for overall effect: Z = 2.85 (P = 0.004),,
"""
    found = used(tmp_path, text, pool=True)
    assert list(found["role"]) == ["finding"] * 3 + ["summary", "nuisance", "repeat"]
    assert found["pool_size"][0] == 3


def test_a_total_score_is_an_outcome(tmp_path):
    assert set(used(tmp_path, "Scale,B,SE\nPain,1.0,0.5\nSleep,2.0,0.5\nTotal,2.5,0.9\n")["role"]) == {
        "finding"
    }


def test_intercepts_and_variance_components(tmp_path):
    text = "Term,β (SE)\nConstant,9.0 (1.0)\nDose,2.0 (1.0)\nRandom effects,\nSchool,88.0 (9.0)\n"
    assert list(used(tmp_path, text)["role"]) == ["nuisance", "finding", "nuisance"]


def test_role_hypothesis_and_order_as_input(tmp_path):
    found = table(
        tmp_path, "p,role,hypothesis,order\n.01,Primary,non-inferiority,2\n.02,baseline,,1\n.03,boss,,\n"
    )
    assert list(found["role"][:2]) == ["primary", "baseline"] and found["hypothesis"][0] == "noninferiority"
    assert found["reasons"][2] == "not_a_choice"
    theirs = table(tmp_path, "p,role,hypothesis\n.01,nurse,Sleep helps\n").iloc[0]
    assert theirs[["role", "input_role", "label", "input_hypothesis"]].tolist() == [
        *("finding", "nurse", "Sleep helps", "Sleep helps")
    ]


def test_four_cells(tmp_path):
    row = used(tmp_path, "study,ai,bi,ci,di\nAsh,12,88,25,75\n").iloc[0]
    assert row["p"] == pytest.approx(stats.fisher_exact([[12, 88], [25, 75]]).pvalue)


def test_a_coordinate_is_no_statistic(tmp_path):
    assert used(tmp_path, "Region,x,y,z,p\nAmygdala,-22,-4,-18,0.37\n")["p_computed"].isna().all()


def test_a_coefficients_own_df_is_not_that_of_its_test(tmp_path):
    found = used(
        tmp_path, "Variable,DF,Estimate,StdErr,WaldChiSq,ProbChiSq\ndose,1,0.8000,0.2000,16.0000,<.0001\n"
    )
    assert found["p"][0] == pytest.approx(stats.chi2.sf(16, 1))


def t_table(p_values, t=(2.1, -0.9, 3.0, 1.5)):
    return "Outcome,t,df,p\n" + "".join(f"y{at},{t[at]:.2f},40,{p:.4f}\n" for at, p in enumerate(p_values))


def test_one_wrong_row_is_flagged_but_a_wrong_column_is_doubted_once(tmp_path):
    right = 2 * stats.t.sf(np.abs([2.1, -0.9, 3.0, 1.5]), 40)
    assert list(used(tmp_path, t_table([0.5, *right[1:]]))["flag"].notna()) == [True, False, False, False]
    found = used(tmp_path, t_table([0.5, 0.01, 0.3, right[3]]))
    assert found["flag"].isna().all() and set(found["test"]) == {"p"} and found["p"][1] == 0.01
    assert list(found["note"].notna()) == [True, False, False, False] and "“t”" in found["note"][0]


@pytest.mark.parametrize(("side", "tail"), [("less", stats.t.cdf), ("greater", stats.t.sf)])
def test_one_sided_p_values_in_either_tail(tmp_path, side, tail):
    p = tail([2.1, -0.9, 3.0, 1.5], 40)
    found = used(tmp_path, t_table(p))
    assert set(found["alternative"]) == {side} and list(found["p"]) == pytest.approx(p)


def test_the_interval_of_something_else_is_left_out(tmp_path):
    found = used(tmp_path, "Term,B,SE,Lower,Upper\na,3.100,1.200,0.17,1.46\nb,5.000,2.500,0.10,0.90\n")
    assert list(found["effect_low"]) == pytest.approx([3.1 - 1.96 * 1.2, 5 - 1.96 * 2.5], abs=1e-3)


def test_an_unused_p_value_is_named_once(tmp_path):
    found = used(tmp_path, "id,p,p_het\na,0.01,0.5\nb,0.02,0.6\n")
    assert "“p_het”" in found["note"][0] and list(found["note"].notna()) == [True, False]


def test_a_correction_in_the_note_accuses_nobody(tmp_path):
    text = "Contrast,t,df,p\nA vs B,2.60,30,.086\nNote. The p-values are Bonferroni corrected.\n"
    assert used(tmp_path, text)["flag"].isna().all()
    assert used(tmp_path, text.partition("Note")[0])["flag"][0] == "decision"


def test_a_regressions_df_is_taken_from_the_anova_above_it(tmp_path):
    text = """ANOVA
,df,SS,MS,F,Significance F
Regression,1,52.02,52.02,26.01,<.001
Residual,10,20,2,,

,Coefficients,Standard Error,t Stat,P-value
dose,0.510,0.100,5.10,<.001
"""
    assert list(used(tmp_path, text)["p"]) == pytest.approx([2 * stats.t.sf(5.1, 10)] * 2)


def test_a_printed_z_shows_which_p_to_expect(tmp_path):
    found = used(tmp_path, "Term,Estimate,SE,z,p\na,-0.612,0.3090,-1.981,0.07\nb,0.500,0.500,1.000,0.32\n")
    assert list(found["test"]) == ["z", "estimate"] and found["flag"][0] == "decision"


def test_a_row_of_p_values_under_descriptives(tmp_path):
    found = used(tmp_path, ',Day 1,Day 3\nDrug,33.9,31.4\nPlacebo,17.7,20.6\n"p-value, mean",<0.001,0.010\n')
    assert found[["label", "p"]].to_numpy().tolist() == [["Day 1", 0.001], ["Day 3", 0.01]]


def test_a_two_by_two_table(tmp_path):
    row = used(tmp_path, ",Died,Survived,Total\nPlacebo,25,75,100\nDrug,12,88,100\n").iloc[0]
    expected = stats.fisher_exact([[12, 88], [25, 75]])
    assert (row["effect"], row["p"]) == pytest.approx((expected.statistic, expected.pvalue))


def test_tables_side_by_side_name_their_own_rows(tmp_path):
    found = used(tmp_path, "Outcome,t,df,p,,Outcome,t,df,p\nPain,2.58,38,.014,,Sleep,1.00,20,.329\n")
    assert list(found["label"]) == ["Pain", "Sleep"]


def test_a_papers_p_values_without_a_heading_are_listed(tmp_path):
    found = table(tmp_path, "|Drug|Dose|Verdict|\n|-|-|-|\n|A|3|<0.001|\n", "a.md")
    assert list(found["reasons"]) == ["table_unread"] and "column 3" in found["note"][0]


def test_a_papers_prevalence_is_not_tested_against_zero(tmp_path):
    page = "<table><caption>Table 1. {}</caption><tr><th>Site<th>Estimate<th>SE"
    page += "<tr><td>North<td>42.1<td>2.0</table>"
    assert list(table(tmp_path, page.format("Effect of site"), "a.html").role) == ["finding"]
    assert list(table(tmp_path, page.format("Prevalence"), "a.html").role) == ["nuisance"]


def test_the_control_group_comes_second_wherever_it_stands(tmp_path):
    text = "Study,Control events,Control total,Vaccine events,Vaccine total\nAsh,25,100,12,100\n"
    assert used(tmp_path, text)["effect"][0] == pytest.approx(12 * 75 / (88 * 25))


def test_a_p_value_adjusted_for_covariates_is_a_test_of_its_own(tmp_path):
    header = "Outcome,Unadjusted p,Adjusted p\n"
    assert list(used(tmp_path, header + "Pain,.04,.01\n")["p"]) == [0.04, 0.01]
    assert list(used(tmp_path, header + "Pain,.01,.04\n")["p"]) == [0.01]


def test_post_hoc_pairs_are_adjusted_and_count_once(tmp_path):
    text = """,(I) diet,(J) diet,Mean Difference (I-J),Std. Error,Sig.
Tukey HSD,A,B,2.800*,1.000,.019
,B,A,-2.800*,1.000,.019
"""
    found = used(tmp_path, text)
    assert list(found["role"]) == ["finding", "repeat"] and found["p_relation"][0] == "<"


def test_a_rank_correlation_is_not_tested_as_pearsons(tmp_path):
    assert used(tmp_path, ",n,r,p_val\nkendall,30,0.292,0.0236\n")["p_computed"].isna().all()


def test_a_pooled_estimate_is_known_by_its_name(tmp_path):
    assert (
        used(tmp_path, "estimate,se,label\n1,0.5,Ash\n1,0.3,Random effects model\n")["role"][1] == "summary"
    )


def test_a_p_value_inside_an_estimates_cell(tmp_path):
    row = used(tmp_path, 'Factor,OR\nMale,"2.23 (1.36-3.63, p=0.001)"\n').iloc[0]
    assert (row["test"], row["effect"], row["p"]) == ("ratio", 2.23, 0.001)


def test_a_reference_level_of_zeros_is_no_problem(tmp_path):
    text = "Parameter,Estimate,Standard Error,Pr > ChiSq\nA,0.8000,0.2500,0.0014\nB,0.0000,0.0000,_\n"
    assert list(table(tmp_path, text)["status"]) == ["ok", "skipped"]


def test_a_first_row_of_words_is_not_taken_into_the_header(tmp_path):
    assert list(table(tmp_path, "id,notes,p\n,to come,\nb,,0.2\n")["status"]) == ["skipped", "ok"]


def test_footnote_numbers_on_the_heading_p(tmp_path):
    found = used(tmp_path, "Measure,Placebo,p¹,Fibre,p²\nWeight,69.4,0.001,68.0,0.019\n")
    assert list(found["label"]) == ["Weight, Placebo", "Weight, Fibre"]
