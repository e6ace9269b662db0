"""Small made-up papers, from the file to the findings."""

import random
from pathlib import Path

import pytest

import nullbound
from nullbound.ingest.containers.blocks import Passage
from nullbound.ingest.papers import missed_results
from nullbound.ingest.readers import read_file
from nullbound.settings import combine

TABLE = """Table 2. Outcomes

| Outcome | HR (95% CI) | P value |
|---|---|---|
| Stroke | 0.612 (0.451-0.830) | .0016 |
| Bleeding | 1.42 (1.05-1.92) | .02 |
"""


@pytest.fixture
def read(tmp_path):
    def read(**sections):
        path = tmp_path / "paper.md"
        path.write_text(
            "\n\n".join(f"# {name.replace('_', ' ')}\n\n{text}" for name, text in sections.items())
        )
        rows = nullbound.analyze(path).astype(object).fillna("")
        return rows.assign(role=rows["role"].replace("", "finding"))

    return read


def flagged(rows):
    return [each.startswith("inconsistent") for each in rows["consistency"]]


def test_a_result_in_abstract_text_and_table_is_one_finding_at_its_most_precise(read, tmp_path):
    rows = read(
        Abstract="Stroke was rarer (HR, 0.61; 95% CI, 0.45-0.83; P = .002).",
        Results=f"Fewer had a stroke (P = .002).\n\n{TABLE}",
    )
    assert list(rows["role"]) == ["repeat", "repeat", "finding", "finding"]
    assert list(rows["repeat_of"][:2]) == [rows["id"][2]] * 2
    ((_, (record,)),) = read_file(tmp_path / "paper.md", "paper.md", combine())
    assert record["places"][2] == "paper.md, section Abstract; paper.md, section Results"
    assert rows["id"].is_unique and not any(flagged(rows))


@pytest.mark.parametrize(
    ("abstract", "results"),
    [
        ("Sleep improved (p = .003).", "Pain fell (p = .003)."),
        (
            "Melatonin improved sleep in older adults (p < .001).",
            "Melatonin reduced pain in older adults (p < .001).",
        ),
        ("Sleep improved (p = .003).", "Sleep improved (p = .03)."),
        ("Sleep improved, t(20) = 2.5, p = .02.", "Sleep improved, t(31) = 2.5, p = .02."),
        ("Nothing here.", "Sleep improved, t(20) = 2.50, p = .02. Pain fell, t(20) = 2.50, p = .02."),
    ],
)
def test_results_that_only_look_alike_are_two_findings(read, abstract, results):
    assert list(read(Abstract=abstract, Results=results)["role"]) == ["finding", "finding"]


def test_a_p_value_is_known_again_by_its_words_or_its_figures(read):
    rows = read(
        Abstract="Knee pain fell (p < .001). Stay was shorter (13.8 vs 17.5 days, p < .001).",
        Results="Discharge came at day 13.8 and 17.5 (p = .0002). We saw less knee pain (p = .0004).",
    )
    assert list(rows["repeat_of"]) == [rows["id"][3], rows["id"][2], "", ""]


def test_each_of_two_like_p_values_in_a_sentence_has_its_own_figures(read):
    rows = read(
        Abstract="Intake rose (1712 vs 1130, p < .001), and so did weight (71.2 vs 68.4, p < .001).",
        Results="Weight was 71.2 and 68.4 kg (p < .001).\n\nIntake came to 1712 and 1130 kcal (p < .001).",
    )
    assert list(rows["repeat_of"]) == [rows["id"][3], rows["id"][2], "", ""]


def test_a_statistic_that_the_abstract_gives_differently(read):
    rows = read(
        Abstract="Recall rose, t(28) = 5.20, p < .001.", Results="Recall rose, t(28) = 5.02, p < .001."
    )
    assert list(rows["role"]) == ["repeat", "finding"] and "copies_differ" in rows["reasons"][0]


def test_sphericity_excuses_only_an_f_that_may_be_of_a_repeated_measure(read):
    rows = read(
        Methods="We applied the Greenhouse-Geisser method.",
        Results="Time mattered, F(2, 40) = 5.0, p = .03. Site mattered, F(2, 41) = 5.0, p = .03.",
    )
    assert flagged(rows) == [False, True]


def test_two_rows_of_a_table_are_no_repeat(read):
    rows = read(Results=TABLE.replace("1.42 (1.05-1.92) | .02", "0.612 (0.451-0.830) | .0016"))
    assert list(rows["role"]) == ["finding", "finding"] and rows["id"].is_unique


@pytest.mark.parametrize(
    ("abstract", "differs"),
    [
        ("Bleeding rose (HR, 1.42; 95% CI, 1.05-1.98; P = .02).", True),
        ("Bleeding rose (HR, 1.42; 95% CI, 1.05-1.92; P = .002).", True),
        ("Bleeding rose (HR, 1.4; 95% CI, 1.1-1.9; P < .05).", False),
        ("After adjustment, bleeding rose (HR, 1.42; 95% CI, 1.05-1.98; P = .02).", False),
        ("Falls rose (HR, 1.42; 95% CI, 1.05-1.98; P = .02).", False),
    ],
)
def test_copies_that_disagree(read, abstract, differs):
    assert read(Abstract=abstract, Results=TABLE)["reasons"].str.contains("copies_differ").sum() == differs


def test_ids_survive_rewording_and_reordering(read):
    first = ["Recall rose, t(28) = 2.20, p = .036.", "Anxiety fell (p < .001).", "Insomnia fell (p < .001)."]
    second = [
        "Words came back, t(28)=2.20, p=0.036.",
        "We saw less anxiety, p < .001.",
        "Insomnia was lower (p < .001).",
    ]
    ids = list(read(Results=" ".join(first))["id"])
    for seed in range(4):
        order = random.Random(seed).sample(range(3), 3)
        again = read(Findings="\n\n".join(second[at] for at in order) + " Mood rose (p = .01).")
        assert list(again["id"][:3]) == [ids[at] for at in order]


def test_roles_from_headings_and_captions(read):
    rows = read(
        Results="Table 1. Baseline characteristics\n\n"
        "| | A | B | P value |\n|---|---|---|---|\n| Age | 61 | 70 | <.0001 |",
        Primary_outcome="Falls were fewer (p = .01). That held in women (p = .02).",
        Secondary_outcomes="Mood rose (p = .03).",
    )
    assert list(rows["role"]) == ["baseline", "primary", "finding", "secondary"]
    assert rows["conclusion"][0] == ""


def test_the_outcome_that_the_methods_call_primary(read):
    rows = read(
        Methods="The primary outcome was walking distance at one year.",
        Results="Mood rose (p = .03). Walking distance rose (p = .01).",
    )
    assert list(rows["role"]) == ["finding", "primary"]


def test_a_correction_named_elsewhere_holds_back_only_a_larger_p_of_its_kind(read):
    rows = read(
        Methods="Pairs were compared by Tukey's method.",
        Results="A beat B, t(90) = 2.10, p = .16. C beat D, t(90) = 1.10, p = .01. "
        "It held, F(1, 90) = 4.41, p = .16.",
    )
    assert flagged(rows) == [False, True, True]


def test_a_declaration_of_one_sided_tests_reaches_every_section(read):
    rows = read(Methods="All tests were one-tailed.", Results="It rose, t(15) = 2.05, p = .029.")
    assert "one_sided" in rows["reasons"][0].split()


@pytest.mark.parametrize(
    ("text", "missed"),
    [
        ("We describe a new beetle. It is 0.35 mm long (95% CI 0.31 to 0.39).", False),
        ("Significance was set at p < .05, and at p < .01 for subgroups.", False),
        ("It rose (pß0:008) and fell (pß0:02).", True),
    ],
)
def test_a_paper_without_tests_is_told_from_one_that_cannot_be_read(text, missed):
    assert bool(missed_results([Passage(text, [(0, "page 1")])])) == missed


def test_a_correction_in_a_caption_holds_back_its_table(read):
    table = "Table 3. Mood{}\n\n| Scale | t | df | p |\n|---|---|---|---|\n| Anger | 2.10 | 90 | .16 |"
    assert flagged(read(Results=table.format(""))) == [True]
    assert flagged(read(Results=table.format(" (Tukey's method)"))) == [False]


def test_a_table_that_goes_on_from_baseline_holds_findings(read):
    table = "| | A | B | P value |\n|---|---|---|---|\n| Pain | 61 | 70 | .01 |"
    rows = read(Results=f"Table 2. Scores at baseline, week 4, week 8\n\n{table}")
    assert list(rows["role"]) == ["finding"]


def test_a_cited_p_value_is_no_repeat_of_the_papers_own(read):
    rows = read(
        Results="Knee pain fell (p < .001).", Discussion="In a previous trial knee pain fell (p < .001)."
    )
    assert list(rows["role"]) == ["finding", "cited"]


def test_one_sentence_does_not_join_two_rows_of_a_table(read):
    table = TABLE.replace(
        "Bleeding | 1.42 (1.05-1.92) | .02", "Stroke, adjusted | 0.612 (0.451-0.830) | .0016"
    )
    rows = read(Abstract="Stroke was rarer (HR, 0.61; 95% CI, 0.45-0.83).", Results=table)
    assert list(rows["role"]) == ["repeat", "finding", "finding"]


SUBGROUPS = """Table 3. Subgroups

| Factor | P for interaction |
|---|---|
| Sex | .04 |
| Age | .77 |
"""


@pytest.mark.parametrize(("who", "role"), [("women", "repeat"), ("smokers", "finding")])
def test_an_interaction_is_known_again_by_a_level_of_its_factor(read, who, role):
    rows = read(Results=f"The gain was larger in {who} (P = .04 for interaction).\n\n{SUBGROUPS}")
    assert list(rows["role"]) == [role, "finding", "finding"]


def test_estimates_with_other_degrees_of_freedom_are_two_results(read):
    table = "Table {}. Growth\n\n| Term | Estimate | SE | df | p |\n|-|-|-|-|-|\n| Light | {} | <.001 |\n\n"
    rows = read(Results=table.format(1, "0.31 | 0.02 | 119") + table.format(2, "0.3132 | 0.0194 | 71"))
    assert list(rows["role"]) == ["finding", "finding"]


def test_a_test_that_a_second_table_restates_names_its_original(read):
    rows = read(
        Results="Table 1. Fixed effects\n\n| Effect | Estimate | SE | DF | t | p |\n|-|-|-|-|-|-|\n"
        "| Dose | 1.613 | 0.597 | 217 | 2.70 | .0075 |\n| Age | 0.701 | 1.064 | 217 | 0.66 | .5107 |\n\n"
        "Table 2. Tests\n\n| Effect | Num DF | Den DF | F | p |\n|---|---|---|---|---|\n"
        "| Dose | 1 | 217 | 7.29 | .0075 |"
    )
    assert list(rows["repeat_of"]) == ["", "", rows["id"][0]]


def test_an_item_of_a_list_is_known_again_by_its_coefficient(read):
    rows = read(
        Abstract="Grip was related to height (r = .52, p = .001) and memory (r = .21, p = .02).",
        Results="Grip rose with memory (r = .21, p = .02). Grip rose with mood (r = .21, p = .02).",
    )
    assert list(rows["repeat_of"]) == ["", rows["id"][2], "", ""]


def test_only_the_row_at_baseline_is_baseline(read):
    rows = read(
        Results="Table 2. Lipids\n\n| | A | B | P value |\n|-|-|-|-|\n"
        "| Cholesterol at baseline | 5 | 6 | .41 |\n"
        "| Baseline-to-endpoint change | 1 | 2 | .01 |\n| Baseline-adjusted level | 4 | 6 | .02 |"
    )
    assert list(rows["role"]) == ["baseline", "finding", "finding"]


def test_a_trend_is_no_repeat_of_an_interaction(read):
    rows = read(Results=f"The gain grew in women (P = .04 for trend).\n\n{SUBGROUPS}")
    assert "repeat" not in list(rows["role"])


def test_a_test_called_two_sided_is_not_declared_one_sided(read):
    rows = read(Methods="All tests were one-tailed.", Results="It rose, t(15) = 2.05, p = .058, two-tailed.")
    assert "one_sided" not in rows["reasons"][0].split()


def test_a_printout_restates_its_last_finding():
    rows = nullbound.analyze(Path(__file__).parents[1] / "containers/samples/programs/cox.txt").set_index(
        "label"
    )
    assert rows["repeat_of"]["Score (logrank) test"] == rows["id"]["Likelihood ratio test"]


@pytest.mark.parametrize("name", ["Constant", "Cut 2", "Random effects"])
def test_a_term_that_nobody_asked_about(read, name):
    rows = read(Results=f"| Term | B | SE |\n|-|-|-|\n| Age | 1.2 | 0.5 |\n| {name} | 3.0 | 0.5 |")
    assert list(rows["role"]) == ["finding", "nuisance"]


def test_a_printout_restates_its_total_and_not_the_check_after_it(tmp_path):
    lines = (Path(__file__).parents[1] / "tables/layouts/stata-meta.log").read_text().rstrip().splitlines()
    (path := tmp_path / "meta.log").write_text("\n".join([*lines[:8], *reversed(lines[8:])]) + "\n")
    rows = nullbound.analyze(path).set_index("role")
    assert rows["repeat_of"]["repeat"] == rows["id"]["summary"]
