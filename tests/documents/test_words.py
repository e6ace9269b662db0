"""What the documents say. Expected numbers are worked by hand from bound = π0·p/γ."""

import re
from dataclasses import replace

import numpy as np
import pytest

from documenting import blemishes, csv, lacking, study
from documents.studies import TRIAL
from nullbound.analysis import changes
from nullbound.documents.calc import describe
from nullbound.resources import TEMPLATES
from nullbound.sections.changes import Past
from nullbound.sections.study import build_view
from support import ROOT

CASES = csv(
    "id,p,prior_null,posterior_given_rejection,bound_at",
    ["firm,0.0003,0.999,,", "theirs,0.0001,,0.4,", "weak,0.03,,,", "vague,ns,,,", "fixed,0.01,,,0.001"],
)
PAPER = "# Results\n\nRecall rose, t(28) = 4.20, p < .001. Speed did too, F(2, 56) = 1.20, p = .003.\n"
DOCUMENTS = ("report", "supplement", "manuscript")


def example(tmp_path, name, **settings):
    files = {path.name: path.read_text("utf-8") for path in (ROOT / "examples" / name).iterdir()}
    return study(tmp_path, files, **settings)


def test_a_supplement_does_not_tell_its_reader_to_edit(tmp_path):
    text = study(tmp_path, csv("p", ["0.0001", *["0.3"] * 6])).text("supplement")
    assert "No finding is singled out as primary" in text and not re.search(
        "nullbound edit|this report", text
    )


def test_the_table_has_the_authors_digits_and_the_p_that_was_used(tmp_path):
    text = study(tmp_path, TRIAL, style="apa").text("supplement")
    assert not lacking(
        text,
        "HR 0.60 (95% CI 0.47 to 0.76), p < .001 | 3.09 × 10⁻⁵ | .00563",
        "HR 0.62 (95% CI 0.50 to 0.77), p < .001 | 1.43 × 10⁻⁵ | .00260",
        "HR 1.10 (95% CI 0.79 to 1.54), p = .576",
        "1 baseline comparison",
        "follow Benjamin et al. (2018)",
    )
    assert "Columns acted on" not in text and "a.csv" not in text


def test_the_authors_own_reason_replaces_ours(tmp_path):
    text = study(tmp_path, TRIAL, rationale="Few such drugs work.").text("supplement")
    assert "Few such drugs work." in text and "Benjamin et al." not in text


def test_each_case_has_its_sentence(tmp_path):
    assert not lacking(
        study(tmp_path, CASES, reports="full").text(),
        "no model can pass the check",
        "π₀ below 0.995, or with γ below 0.00129",
        "rests on a model that fails",
    )
    cases = study(tmp_path, CASES)
    assert not lacking(
        " ".join(describe(cases.findings, cases.settings)).replace("\u00a0", " "),
        "is uninformative",
        "Only a lower limit",
        "fixed at the level 0.001, which the p-value does not reach",
    )


def test_the_papers_examples(tmp_path):
    assert "Pr(H₀ | P ≤ p) < 1.05 × 10⁻⁴" in example(tmp_path / "a", "higgs").first_page()
    failing = example(tmp_path / "b", "paper-example-2").text()
    assert not lacking(failing, "F(p) = 0.00303", "it fails the check", "needs revising", "< 0.491")
    esp = example(tmp_path / "c", "esp")
    assert "Pr(H₀ | data) = 0.949" in esp.first_page()
    assert not lacking(
        esp.text(), "F(p) = 0.500", "BF₀₁ = 18.7", "Why 0.949 and a bound of 0.0302 are both right"
    )


def test_a_pool_whose_mean_is_not_tested_does_not_lead(tmp_path):
    rows = [f"{at / 10},0.2,{at % 2}" for at in range(5)]
    made = study(tmp_path, csv("estimate,se,null_value", rows), pool="true", reports="full")
    assert "pooled mean" not in made.first_page() and "Partial pooling" in made.text()
    assert not [blemish for document in DOCUMENTS for blemish in blemishes(made.text(document))]


def test_flags_are_on_page_one_and_put_as_questions(tmp_path):
    paper = study(tmp_path, {"paper.md": PAPER})
    assert "fall on different sides of 0.05" in paper.first_page()
    queries = paper.text("queries")
    assert not lacking(
        queries, "“Speed did too, F(2, 56) = 1.20, p = .003.”", "of 0.307 to 0.311", "Could you"
    )
    assert "Recall" not in queries


def test_limits_selected_families_and_margins(tmp_path):
    limits = study(tmp_path, "p,bound_at\n<1e-500,\n0.0001,0.001\n" + "ns,\n" * 150).text("supplement")
    assert not lacking(limits, "All findings | 152 | 2 | 2 | 2 | 2 | 1", "10⁻⁵⁰⁰", "except where a finding")
    rows = [*(f"all,{(at + 0.5) / 200}" for at in range(200)), *(f"top,{at}e-6" for at in range(1, 121))]
    selected = study(tmp_path, csv("family,p", rows)).text()
    assert not lacking(selected, "look selected", "No correction was made across families")
    margin = study(tmp_path, "t,n,alternative,rope\n-8,100,greater,> -0.2\n").text("supplement")
    assert not lacking(margin, "With the prior not cut to one side", "which indicates inferiority.")


def test_changes(tmp_path):
    before = study(tmp_path, "id,p\na,0.0001\n").findings.lazy()
    now = study(tmp_path, "id,p\na,0.001\n").findings.lazy()
    past = Past(
        changes.between(before, now, False, False, data=True), [], [(1, before)], 3, ["history/000002"]
    )
    assert not lacking(
        study(tmp_path, "id,p\na,0.001\n", past).text(),
        "the conclusion or the check was reversed",
        "null improbable, bound 0.0182 | inconclusive, bound 0.182",
        "history/000002 is damaged",
        "over the runs",
    )


def test_nothing_is_shown_that_has_nothing_to_show(tmp_path):
    page = study(tmp_path, "id,t,n\na,1.1,30\n").page()
    assert page.xpath("//figure/@id | //div[table]/@id") == ["figure-glance", "table-others"]


def test_full_adds_the_companions(tmp_path):
    brief, full = (study(tmp_path, TRIAL, reports=kind).page().xpath("//@id") for kind in ("brief", "full"))
    assert set(full) - set(brief) >= {"figure-odds", "figure-prior", "table-sensitivity", "table-factors"}


def test_a_study_without_findings(tmp_path):
    empty = study(tmp_path, "id,role,p\nage,baseline,0.0001\n", reports="full")
    for document in ("report", "supplement"):
        assert "None of the results is a finding" in (text := empty.text(document)) and not blemishes(text)


@pytest.mark.parametrize("seed", range(12))
def test_random_studies_read_cleanly_and_cite_each_table_and_figure(tmp_path, seed):
    rng = np.random.default_rng(seed)
    roles, models = ["", "", "", "primary", "summary", "cited"], ["", "", "point(0.01)", "spread(3)"]
    rows = [
        f"r{at},{rng.choice(roles)},{rng.choice(['a', 'b'])},{rng.choice(models)},"
        f"{rng.normal() * rng.choice([1, 3, 60]):.2f},{rng.integers(5, 5000)}"
        for at in range(rng.choice([1, 2, 4, 9, 30]))
    ]
    options = {
        "pool": ["false", "true"],
        "prior_null": ["10/11", "0.5", "0.999", "0.02"],
        "gamma": [0.005, 0.05, 0.0001],
        "bound_at": ["p", "p", 0.001],
        "rope": ["", 0.1],
        "assumed_effect": ["", 0.3],
        "alternative": ["", "greater"],
        "style": ["apa", "jama", "nature", "plos"],
    }
    settings = {name: values[rng.integers(len(values))] for name, values in options.items()}
    made = study(tmp_path, csv("id,role,family,model,t,n", rows), reports="full", **settings)
    assert not [blemish for document in DOCUMENTS for blemish in blemishes(made.text(document))]
    page = made.page("supplement")
    cited = {target[1:] for target in page.xpath("//a/@href")}
    assert set(page.xpath("//figure/@id | //div[table]/@id")) <= cited


@pytest.mark.parametrize(
    ("style", "phrases"),
    [
        (
            "apa",
            ["Table S1", "r = .31, n = 120, p < .001", "(Colquhoun, 2017)", "Statistician, 75(3), 249–255."],
        ),
        (
            "jama",
            ["eTable 1", "r = 0.31, n = 120, P < .001", "Kruschke,¹", "2. Bickel DR.", "2021;75(3):249-255."],
        ),
        (
            "nature",
            ["Supplementary Fig. 1", "Kruschke¹,", "2. Bickel, D. R.", "Am. Stat. 75, 249–255 (2021)."],
        ),
        ("plos", ["S1 Table", "Kruschke [1],", "Am Stat. 2021;75: 249–255."]),
    ],
)
def test_styles(tmp_path, style, phrases):
    assert not lacking(study(tmp_path, "id,r,n\nGrades,.31,120\n", style=style).text("supplement"), *phrases)


def test_only_the_methods_used_are_described(tmp_path):
    text = study(tmp_path, TRIAL).text("supplement")
    assert "the log of a ratio" in text and not re.search("Welch|Rouder|Egger|Zellner", text)


def test_the_spelling_suits_both_britain_and_the_us():
    british = r"analys(?:e|ed|ing)\b|\w+is(?:ed|ation)\b|avour|colour|centre|grey|judgement|elled|sceptic"
    for path in [*TEMPLATES.glob("parts/*.j2"), TEMPLATES / "supplement.html.j2", TEMPLATES / "figures.yaml"]:
        assert not re.findall(british, re.sub(r"\{#.*?#\}", "", path.read_text("utf-8"))), path


def test_an_editor_can_read_every_line():
    lines = (line for path in TEMPLATES.rglob("*.j2") for line in path.read_text("utf-8").splitlines())
    assert max(map(len, lines)) <= 160


def test_calc_says_whom_the_bound_covers(tmp_path):
    one = study(tmp_path, "t,df\n3.9,28\n")
    needed = (0.005 - 10 / 11 * one.findings["p"][0]) * 11
    text = " ".join(describe(one.findings, one.settings))
    assert 0.049 < needed <= 0.05 and not lacking(
        text, "more than a 5.0% chance", "a weaker effect fails", "more than 10% to"
    )


def test_a_query_about_two_copies_gives_both(tmp_path):
    said = "Pain fell more with the drug (difference 0.76, 95% CI {} to 1.44, P = .03)."
    paper = f"# Abstract\n\n{said.format('0.08')}\n\n# Results\n\n{said.format('0.09')}\n"
    assert not lacking(
        study(tmp_path, {"paper.md": paper}).text("queries"),
        "We read this as 0.76 (95% CI 0.08 to 1.44)",
        "(Results) as 0.76 (95% CI 0.09 to 1.44)",
    )


def test_a_figure_of_some_estimates_does_not_claim_them_all(tmp_path):
    rows = [f"{at / 100},0.2" for at in range(50)]
    text = study(tmp_path, csv("estimate,se", rows), pool="true", reports="full").text()
    assert not lacking(text, "some of the 50 estimates", "45 of the estimates", "45 of the 50 estimates")


def test_a_model_that_could_not_fail_is_not_said_to_pass(tmp_path):
    assert "particular model" not in study(tmp_path, "t,n\n1.1,30\n").text()
    assert "and passed." in study(tmp_path, "t,n\n4.1,30\n").text()


def test_the_report_says_that_an_encoding_was_guessed(tmp_path):
    made = study(tmp_path, "p\n0.01\n")
    readings = [replace(each, guessed_encoding="cp1252") for each in made.view.inputs.readings]
    made.view = build_view(made.findings.lazy(), readings, [], made.settings)
    assert "a.csv is not UTF-8, and was read as cp1252" in made.text() and "a.csv" not in made.text(
        "supplement"
    )
