"""The label, hypothesis and role that a sentence gives its result."""

import pytest

from nullbound.ingest.containers.blocks import Kind, Passage
from nullbound.ingest.sentences.procedure import marks_in
from nullbound.ingest.sentences.reader import entries_in
from nullbound.ingest.sentences.sections import part_of


def read(text, section="Results", **more):
    return entries_in(Passage(text, [(0, "page 1")], section=(section,), **more))


def column(name, text, section="Results", **more):
    return [entry.cells.get(name) for entry in read(text, section, **more)]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("However, we found that sleep improved (p = .01).", ["Sleep improved"]),
        ("Pain† fell (M = 2.1, SD = 0.4), t(9) = 3.1, p = .01, d = 0.9.", ["Pain fell"]),
        ("Mean weight was 70.2 ± 3.1 kg in the diet arm (p = .2).", ["Mean weight in the diet arm"]),
        (
            "Men walked further, t(9) = 3.1, p = .01, d = 0.9, but the women did not tire, t(9) = 1, p = .3.",
            ["Men walked further", "Women did not tire"],
        ),
        (
            "Smoking was related to age (p = .01) and income (p = .02).",
            ["Smoking in relation to age", "Smoking in relation to age … income"],
        ),
        ("There was no significant main effect of dose (p = .4).", ["Main effect of dose"]),
        ("No difference was found in pulse (p = .4).", ["Difference in pulse"]),
        ("Pulse did not differ significantly among the arms (p = .4).", ["Pulse compared among the arms"]),
        ("Dose had no significant effect on pulse (p = .4).", ["Dose in relation to pulse"]),
        ("Pulse was significantly higher in men (p = .01).", ["Pulse was higher in men"]),
        (
            "Pulse was not significantly higher in men (p = .4).",
            ["Pulse was not significantly higher in men"],
        ),
        ("None of the slopes was significant (p = .4).", ["None of the slopes was significant"]),
        ("The model explained 20% of the variance (p = .01).", ["Model explained 20% of the variance"]),
        ("Mean daily pain fell from 7.4 at week 0 to 2.6 at week 4 (p = .01).", ["Mean daily pain fell"]),
        ("Cells were counted in each dish. n1 = 31, n2 = 53, p = .002.", ["Cells were counted in each dish"]),
        ("Men ran, F(1, 9) = 6, p = .04, η G 2 = .06; women swam (p = .5).", ["Men ran", "Women swam"]),
        ("Six came from donors. mRNA levels rose (p = .01).", ["mRNA levels rose"]),
        ("t(9) = 3.1, p = .01", ["Results"]),
    ],
)
def test_label(text, labels):
    assert column("label", text) == labels


def test_a_long_label_keeps_the_outcome():
    (label,) = column(
        "label",
        "Compared with the patients who were given only the usual advice by their own doctors, those in the "
        "exercise arm had significantly less knee pain at one year than at the start of the study (p = .01).",
    )
    assert len(label) <= 80 and "knee pain" in label


@pytest.mark.parametrize(
    ("text", "hypotheses"),
    [
        ("It was larger in men (P = .04 for interaction).", ["interaction"]),
        ("Risk rose with dose (P for trend = .01).", ["trend"]),
        ("There was a trend towards less pain (p = .07).", [None]),
        (
            "Dose mattered, F(1, 9) = 6, p = .04, as did the dose by sex interaction, F(1, 9) = 7, p = .03.",
            [None, "interaction"],
        ),
        ("It was safe (P < .001 for noninferiority; P = .4 for superiority).", ["noninferiority", None]),
        ("Means did not differ (p = .6), and equivalence testing agreed (p = .01).", [None, "equivalence"]),
    ],
)
def test_hypothesis(text, hypotheses):
    assert column("hypothesis", text) == hypotheses


def test_a_test_against_a_margin_is_no_test_of_superiority():
    (with_p,) = read("It was noninferior (HR, 0.60; 95% CI, 0.50-0.72; P < .001).")
    assert (with_p.cells["test"], with_p.cells["estimate"]) == ("p", "0.60")
    (without_p,) = read("It was noninferior (HR, 0.60; 95% CI, 0.50-0.72).")
    assert (without_p.status, without_p.reasons) == ("skipped", ["judged_by_a_margin"])
    (tost,) = read("In two one-sided tests the effect was below 0.30, t(200) = -4.80, p < .001.")
    assert (tost.cells["test"], tost.cells["hypothesis"]) == ("p", "equivalence")


@pytest.mark.parametrize(
    ("section", "text", "role"),
    [
        ("Results", "The groups did not differ in age at baseline (p = .4).", "baseline"),
        ("Results", "Pain was lower than at baseline (p = .01).", None),
        ("Results", "Weight at baseline predicted death (p = .01).", None),
        ("Results", "Levene's test was significant, F(1, 40) = 9.1, p = .004.", "nuisance"),
        ("Results", "The studies varied (I² = 80%, p < .001).", "nuisance"),
        ("Results", "The primary outcome was less frequent (p = .01).", "primary"),
        ("Results", "Pain fell on the scale of Lee et al. [3] (p = .01).", None),
        ("Results", "Lee et al. found less pain (p = .01).", "cited"),
        ("Introduction", "Statins lower risk (p < .001) [4].", "cited"),
        ("Introduction", "Here we show that statins lower risk (p < .001) [4].", None),
        ("Discussion", "Our data agree with a previous trial, in which pain fell (p = .01).", "cited"),
        ("Discussion", "Lee et al. gave aspirin [3]. Pain fell (p = .01).", "cited"),
        ("Discussion", "Unlike Lee et al. [3], we saw less pain (p = .01).", None),
        ("Discussion", "Pain fell (p = .01).", None),
    ],
)
def test_role(section, text, role):
    assert column("role", text, section) == [role]


def test_a_citation_may_be_known_only_from_the_markup():
    assert column("role", "Pain fell (p = .01) 12.", "Discussion", cites=[(20, 22)]) == ["cited"]


def test_a_usual_level_among_the_methods_or_under_a_table_is_a_threshold():
    text = "Groups were compared by t tests (p < .05)."
    assert read(text, "Methods") == read(text, kind=Kind.NOTE) == []
    assert len(read(text)) == 1


@pytest.mark.parametrize(
    ("section", "part"),
    [
        ("Abstract > Methods and findings", "abstract"),
        ("2. Patients and Methods > Outcomes", "methods"),
        ("Study 2 > Results and discussion", "results"),
        ("General Discussion", "discussion"),
        ("Background noise and recall", "unknown"),
    ],
)
def test_part_of_the_paper(section, part):
    assert part_of(section) == part


@pytest.mark.parametrize(
    ("note", "count"),
    [
        ("² Income was significantly lower in the patients than in their siblings, p < 0.05.", 1),
        ("Mean values were significantly lower than those of the controls, p < 0.05.", 0),
        ("Lower than in the controls, p < 0.05.", 0),
    ],
)
def test_a_note_under_a_table_is_a_result_if_it_makes_a_claim(note, count):
    assert len(read(note, kind=Kind.NOTE)) == count


@pytest.mark.parametrize(
    ("remark", "marks"),
    [
        ("Hochberg procedure", ["corrected", "adjusted"]),
        ("Adjusted for multiplicity", ["corrected", "adjusted"]),
        ("No adjustment for multiplicity", []),
        ("Chi-squared, Corrected", []),
        ("With continuity correction", []),
        ("t-test, 1 sided", ["one_sided"]),
    ],
)
def test_a_remark_on_one_p_value(remark, marks):
    assert marks_in(remark) == marks
