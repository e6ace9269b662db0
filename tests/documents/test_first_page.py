"""What page one says. Expected numbers are worked by hand from bound = π0·p/γ."""

import re

import pytest

from documenting import csv, lacking, study
from documents.studies import TRIAL

META = csv(
    "id,estimate,se", [f"Study {at},{0.3 + 0.05 * (at % 5 - 2):.2f},{0.2 + at / 100}" for at in range(12)]
)


def test_page_one_leads_with_the_primary_finding(tmp_path):
    text = study(tmp_path, TRIAL).first_page()
    assert not lacking(
        text,
        "The primary finding is significant, but falls short",
        "Of all 4 findings, 2 meet the standard; 1 is significant at 0.05 but falls short; 1 is not",
        "needs p ≤ 0.000275, which takes a doubter’s",
        "from 91% (10/11, ten to one) to 5% or less",
        "“From a prior of 10/11, the probability of the null hypothesis among studies with a result at least",
        "is below 36.4% in every model that passes the check.”",
        "HR 0.69 (95% CI 0.55 to 0.87), p = 0.002 (row 4)",
        "For “Death”, there is no true effect or difference (the HR is 1).",
        "Pr(H₀ | P ≤ p) < 0.364",
        "was 0.125 or less, or with a bolder check (γ = 0.05), which gives a bound of 0.0364",
        "more than a 3.5% chance. Expecting the HR to be below 0.86",
        "It is not the probability that the null hypothesis is true",
    )
    assert "Recurrence" not in text and "Age" not in text


def test_the_smallest_of_many_is_not_the_studys_result(tmp_path):
    text = study(tmp_path, csv("id,p", [f"gene{at},{10.0**-at:g}" for at in range(1, 9)])).first_page()
    assert "No primary finding identified; 5 of 8 findings meet a strict standard." in text
    assert re.findall(r"gene(\d): p", text) == list("45678") and "nullbound edit" in text


def test_a_limit_that_meets_the_standard_shows_the_p_behind_it(tmp_path):
    text = study(tmp_path, "z,p\n4.00,<.001\n").first_page()
    assert "p < 0.001 (row 2); we computed p = 6.33 × 10⁻⁵." in text


def test_a_limit_that_is_too_coarse_is_not_said_to_fall_short(tmp_path):
    rows = ["<.001", "<.01", "<.0001", ".001", ".3", "ns", ">.01"]
    assert not lacking(
        study(tmp_path, csv("p", rows)).first_page(),
        "1 meets the standard; 1 is significant at 0.05 but falls short; 1 might meet the standard, "
        "but p is printed only as a limit (such as p < 0.001); 1 has too loose a limit on p to judge; "
        "2 are not significant; 1 may or may not be significant.",
    )
    assert "its exact p-value would tell" in study(tmp_path, "p\n<.001\n").first_page()
    assert "might meet" not in study(tmp_path, "p\n<.05\n").first_page()
    assert "1 of 2 findings might meet" in study(tmp_path, "p\n<.001\n.01\n").first_page()


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ({"prior_null": 0.5, "gamma": 0.05}, "needs p ≤ 0.005, which takes a reader’s"),
        ({"bound_at": 0.0001}, "needs p ≤ 0.0001,"),
        ({"bound_at": 0.001}, "which these settings do not allow"),
        ({"prior_null": 0.999}, "which these settings do not allow"),
    ],
)
def test_the_rule_follows_the_settings(tmp_path, settings, rule):
    assert rule in study(tmp_path, "p\n0.00001\n", **settings).first_page()


def test_primary_findings_follow_the_authors_order(tmp_path):
    rows = ["late,primary,2,1e-9", "other,,,1e-12", "early,primary,1,0.3", "last,primary,,0.001"]
    text = study(tmp_path, csv("id,role,order,p", rows)).first_page()
    assert re.findall(r"(\d)\. (\w+); p", text) == [("1", "early"), ("2", "late"), ("3", "last")]
    assert "1 of 3 primary findings meets" in text


@pytest.mark.parametrize(
    ("hypothesis", "words"),
    [
        ("interaction", "(no interaction)"),
        ("trend", "no true trend"),
        ("noninferiority", "worse than its comparator by the margin"),
        ("equivalence", "as large as the margin of equivalence"),
    ],
)
def test_the_null_is_the_one_that_was_tested(tmp_path, hypothesis, words):
    text = study(tmp_path, f"label,hypothesis,p\nPain,{hypothesis},0.0001\n").first_page()
    assert words in text and "no true effect" not in text


def test_a_family_that_contradicts_the_check_gives_the_number_to_quote(tmp_path):
    text = study(tmp_path, "id,p\nhit,0.0001\n", family_size=1000).first_page()
    assert not lacking(text, "To quote: 0.1, the p-value adjusted for 1,000 tests", "contradict the check")
    assert "meets a strict standard" not in text and "must also survive the correction" in text


def test_a_meta_analysis_leads_with_its_mean(tmp_path):
    meta = study(tmp_path, META, pool="true")
    mean = meta.findings.row(0, named=True)
    assert not lacking(
        meta.first_page(),
        "The pooled mean is significant, but falls short",
        "The pooled mean of 12 estimates",
        f"{mean['reml_mu']:.2f} ({mean['reml_low']:.2f} to {mean['reml_high']:.2f})",
        "not selected for their significance",
        "Egger’s test",
        "prediction interval",
    )
    assert meta.page().xpath("//figure/@id")[:3] == ["figure-glance", "figure-meta1", "figure-funnel1"]


def test_a_p_that_replaced_the_authors_is_shown_and_not_called_insignificant(tmp_path):
    text = study(tmp_path, "t,df,p\n1.8,60,.038\n").first_page()
    assert "We used p = 0.0769, which its statistic gives" in text and "not significant" not in text
    assert "would fit a one-sided test" in text and "do not seem to agree" not in text
    assert "Its numbers do not seem to agree" in study(tmp_path, "t,df,p\n1.8,60,.01\n").first_page()
    assert "is not significant" in study(tmp_path, "t,df,p\n1.8,60,.077\n").first_page()


def test_edits_are_counted(tmp_path):
    edits = csv(
        "id,role,label,result,dismiss",
        ["a,nuisance,,,", "b,,Better,,", "c,,,,yes", "new,,,p = .02,", "newer,,,p = .03,"],
    )
    edited = study(tmp_path, {"a.csv": "id,t,df,p\na,,,.5\nb,,,.001\nc,1,30,.01\n", "study.edits.csv": edits})
    said = "1 result was edited, 2 added and 1 left out of the findings, and 1 flag was dismissed"
    assert said in edited.first_page() and said in edited.text("supplement") and "Better†" in edited.text()


def test_a_primary_finding_that_was_inferred_is_said_to_be(tmp_path):
    paper = {
        "paper.md": "---\ntitle: A drug for pain\n---\n\n# Results\n\n"
        "The primary outcome, pain, fell with the drug, t(60) = 4.5, p < .001.\n"
    }
    made = study(tmp_path / "paper", paper)
    assert "(primary, as we read the paper)" in made.first_page()
    assert (
        "as we read the paper" not in made.text("supplement") + study(tmp_path / "table", TRIAL).first_page()
    )


def test_a_printout_is_not_called_a_paper(tmp_path):
    printout = "\tOne Sample t-test\n\ndata:  x\nt = 4.5, df = 29, p-value = 0.0001013\n"
    text = study(tmp_path, {"output.txt": printout}).text()
    assert "in the source" in text and "paper" not in text


def test_a_papers_only_result_is_not_taken_for_its_main_one(tmp_path):
    text = study(tmp_path, {"paper.md": "# Results\n\nSleep rose, t(28) = 2.20, p = .036.\n"}).first_page()
    assert not lacking(text, "The one finding we read", "no verdict on the study", "in words or pictures")


def test_null_primary_findings_do_not_read_as_near_misses(tmp_path):
    text = study(tmp_path, csv("role,p", ["primary,0.4", "primary,0.2", ",0.01"])).first_page()
    assert "Neither of the 2 primary findings is significant" in text


def test_estimates_that_may_share_a_sample_are_counted(tmp_path):
    assert "share a name" not in study(tmp_path, META, pool="true").first_page()
    rows = ["Ames,0.1,0.2", "Ames,0.3,0.2", "Bell,0.2,0.1", ",0.2,0.3", ",0.4,0.3"]
    assert (
        "2 estimates share a name"
        in study(tmp_path, csv("label,estimate,se", rows), pool="true").first_page()
    )


def test_flags_of_each_kind_are_counted_apart(tmp_path):
    rows = ["1.0,60,.01", "3.0,60,.03", "3.2,60,.03", "2.20,60,.033", *["2.2,60,.032"] * 9]
    assert not lacking(
        study(tmp_path, csv("t,df,p", rows)).first_page(),
        "The numbers of 3 results do not seem to agree",
        "In 1 case, the printed p-value and the one we computed fall on different sides of 0.05.",
        "In 2 more they differ, with no change in significance.",
    )


@pytest.mark.parametrize(
    ("table", "settings", "said", "unsaid"),
    [
        ("p\n0.001", {"family_size": 100}, "At any prior, the correction", "would be enough"),
        ("p\n0.0001", {"family_size": 1000}, "At any prior, the correction", "or less for anyone"),
        ("p\n0.00001", {"bound_at": 0.005}, "fixed at the level 0.005, at which no result", "but too weak"),
        ("p\n0.004", {"prior_null": 0.02}, "from the start, at 2%", "from 2% to 5%"),
        ("p\n0.004", {"prior_null": 0.999}, "from 99.9% to 5%", ">"),
        ("p_adj\n0.2", {}, "Only an adjusted p-value is known", "p < 0.2 is known"),
        ("t,df,alternative\n-4.5,60,greater", {}, "in the direction that was tested", "or difference"),
        ("p\n0.2\n0.3", {}, "Neither finding is significant.", "are not significant"),
    ],
)
def test_the_reason_given_is_the_real_one(tmp_path, table, settings, said, unsaid):
    text = study(tmp_path, table + "\n", **settings).first_page()
    assert said in text and unsaid not in text
