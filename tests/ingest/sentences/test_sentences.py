"""The text parser. Expected cells are written out, and reference p-values are recomputed by SciPy."""

import csv
import math
from pathlib import Path

import pytest
from scipy import stats

from nullbound.ingest.sentences.reader import entries_in_cell

with (Path(__file__).parents[2] / "reference" / "sentences.csv").open(encoding="utf-8") as file:
    REFERENCE = list(csv.DictReader(file))
ORDER = ["test", "statistic", "estimate", "df", "df1", "df2", "n", "se", "ci_low", "ci_high", "ci_level", "p"]
FORMS = {
    "t(28) = 2.2, p = .036, r = .38": "t 2.2 28 .036",
    "t(28) = 2.2, partial η2p = .15, p = .036": "t 2.2 28 .036",
    "t28 = 2.2, P = 0.036": "t 2.2 28 0.036",
    "t = 2.1, df = 28, p-value = 0.04": "t 2.1 28 0.04",
    "t(23,45) = 2,10; p = 0,046": "t 2.10 23.45 0.046",
    "t(28) =\n2.2, p\n< .05": "t 2.2 28 <.05",
    "F = 4.1, d.f. = 2, 57, P = 0.02": "f 4.1 2 57 0.02",
    "F(1, 2,398) = 1,204.5, p < 10−16": "f 1204.5 1 2398 <1e-16",
    "F(1, 20) < 1, p = .61": "p .61",
    "𝜒²₃ = 9.1, 𝑝 = 2.8 × 10⁻²": "chi2 9.1 3 2.8e-2",
    "χ_3^2 = 9.1, p = .028": "chi2 9.1 3 .028",
    "a link, 2(1, N = 40) = 5.3, p = .02": "chi2 5.3 1 40 .02",
    "χ2/df = 1.8, p = .03": "p .03",
    "r = .41, p = .003, n = 50; r = .2, p = .2, n = 40": "r .41 50 .003 | r .2 40 .2",
    "Spearman's r = .41, n = 50, p = .003": "p .003",
    "P = 0.02, t(9) = 2.8; P = 0.4, t(9) = 0.9": "t 2.8 9 0.02 | t 0.9 9 0.4",
    "r(40) = .52 and .31, ps = .001 and .046, respectively": "r .52 40 .001 | r .31 40 .046",
    "t(9) = 2.8 and t(9) = 0.9, p = .02 and p = .4": "t 2.8 9 .02 | t 0.9 9 .4",
    "r(40) = .52, .44 and .31, ps = .001 and .046": "?",
    "(t(9) = 2.8) but not at night (p = .4)": "t 2.8 9 | p .4",
    "x = 3, y = -8, z = 12, p < .001": "p <.001",
    "t(30) = 2.5, prep = .95": "t 2.5 30",
    "(hazard ratio for death, 0.71; 95% confidence interval [CI], 0.55 to 0.92; P=0.009)": (
        "ratio 0.71 0.55 0.92 0.95 0.009"
    ),
    "HR 1·30 [1·10–1·54], p=0·002": "ratio 1.30 1.10 1.54 0.002",
    "(OR = 2.0, 95% CI: 1.0-4.0, I2 = 40%, p = .12)": "ratio 2.0 1.0 4.0 0.95 | p .12",
    "(mean difference −2.3 mm Hg, 90% CI −4.1 to −0.5)": "estimate -2.3 -4.1 -0.5 0.9",
    "b = 0.30, SE = 0.10, p = .003": "estimate 0.30 0.10 .003",
    "b = 0.3, p = .01, d = 0.6, 95% CI [0.1, 1.1]": "p 0.3 .01",
    "OR = 2.0, 95% CI 2.5 to 4.0": "?",
    "t(28) = 2,345, p = .026": "?",
    "t(28) = \ufffd2.2, p = .036": "? | p .036",
    "t(28) 5 2.20, p 5 .036": "?",
    "p = 0.O5": "?",
    "z = 2\ufffd31, p = 0\ufffd021": "?",
    "χ2 = 5.2, 1 df, P = 0.02": "chi2 5.2 1 0.02",
    "t = 2.2, df = 28, 0.01 < p < 0.05": "t 2.2 28 | p <0.05",
    "ps = .01–.04": "?",
    "p = 1.5 × 1020": "?",
    "p = .03¹²": "p .03",
    "(HR, 0.96; 95% CI, 0.78 to 1.18; P<0.001 for noninferiority)": "p 0.96 0.78 1.18 0.95 <0.001",
    "(OR 2.0, 95% CI 1.0-4.0; P=0.4 for interaction)": "ratio 2.0 1.0 4.0 0.95 | p 0.4",
    "(Mantel r = 0.31, n = 20, P = 0.002)": "p 0.002",
    "(t(18) = 1.95, p = .041, permutation test)": "p .041",
    "Spearman correlation showed a link (r = 0.45, n = 18, P = 0.048)": "p 0.048",
    "(permutation test, p = .2), unlike speed, t(18) = 2.5, p = .02": "p .2 | t 2.5 18 .02",
    "The standardized mortality ratio was 1.60 (95% CI 1.35 to 1.90)": "ratio 1.60 1.35 1.90 0.95",
    "It was large, d = 0.69, 95% CI [0.32, 1.06].": "estimate 0.69 0.32 1.06 0.95",
    "t(28) = 2.2, p = .036; so it was large, d = 0.69, 95% CI [0.32, 1.06].": "t 2.2 28 .036",
    "(OR = 2.50, SE = 0.70)": "?",
    "t(44) = 2.1 0.7 = 3.00": "?",
    "Reliability was good (r = .85, n = 40).": "r .85 40",
    "No child was hurt, but the groups differed significantly (p < .01).": "p <.01",
    "Those who did not smoke lived significantly longer (p < .01).": "p <.01",
    "Patients with no symptoms differed significantly (p < .01).": "p <.01",
    "The interaction (p = .45) was removed from the model.": "p .45",
    "Sex (p = .002) was retained.": "p .002",
    "Thresholds were higher in patients (p < .05).": "p <.05",
    # One result in several parts.
    "b = 0.50, SE = 0.13, β = .61, t(18) = 3.85, p = .001, 95% CI [0.23, 0.77]": "t 3.85 0.50 18 0.13 .001",
    "It rose, t(18) = 3.85, p = .001; the slope was steep (b = 0.50, SE = 0.13).": "t 3.85 0.50 18 0.13 .001",
    "t(18) = 3.85, p = .001, as did pay (b = 0.20, SE = 0.13)": "t 3.85 18 .001 | estimate 0.20 0.13",
    "F(1, 28) = 4.84, t(28) = 2.2, p = .036": "t 2.2 28 .036",
    "t(28) = 2.2, r(28) = .38, p = .036": "t 2.2 28 .036",
    "Recall improved, t(28) = 5.20, as the pilot had led us to expect, p < .0001.": "t 5.20 28 <.0001",
    "It fell (OR 0.5, 95% CI 0.3 to 0.8), which was significant (p = .004).": "ratio 0.5 0.3 0.8 0.95 .004",
    "It fell (OR 0.5, 95% CI 0.3 to 0.8), whereas pain stayed, p = .4.": "ratio 0.5 0.3 0.8 0.95 | p .4",
    "Mood rose (t(28) = 5.20). This was significant (p < .0001).": "t 5.20 28 <.0001",
    "Mood rose (t(28) = 5.20). Pay was higher, p < .0001.": "t 5.20 28 | p <.0001",
    "Mood rose, t(28) = 5.20, and pay was higher, p < .0001.": "t 5.20 28 | p <.0001",
    # Estimates beside their p.
    "(OR = 0.60,95%CI:0.41–0.86,P = 0.006)": "ratio 0.60 0.41 0.86 0.95 0.006",
    "(OR = 0.01, 95% CI 0.00–0.11, P < 0.001)": "p 0.01 0.00 0.11 0.95 <0.001",
    "The OR under this model was 1.50 (95% CI 1.10–2.05).": "ratio 1.50 1.10 2.05 0.95",
    "Stay fell (-4.0; 95% CI -6.0 to -2.0; p < 0.001).": "estimate -4.0 -6.0 -2.0 0.95 <0.001",
    "It was 4.0 days (95% CI 2.0 to 6.0; p < 0.001).": "p 4.0 2.0 6.0 0.95 <0.001",
    "(aOR1.5;95%CI:1.1,2.0;p=.01)": "ratio 1.5 1.1 2.0 0.95 .01",
    "Stay fell by 2.0 days (95% CI 0.4 to 3.6, p = 0.014).": "estimate 2.0 0.4 3.6 0.95 0.014",
    "It was 5.4 (95% CI 4.5–6.3) vs 4.0 (95% CI 3.0–5.0), p < 0.001.": "p <0.001",
    "HR fell by 3.2 (95% CI 2.1 to 4.9).": "?",
    # Zeros, lists and spellings.
    "It mattered, p = 0. So did sex.": "p <0.5",
    "F(1,30) = 8.1, z = 2.9, p = .004": "f 8.1 1 30 | z 2.9 .004",
    "It rose (β = 0.44, SE = 0.11). This was significant, t(10) = 4.0, p = .003.": "t 4.0 0.44 10 0.11 .003",
    "F(1,30) = 8.1 z = 2.9": "f 8.1 1 30 | z 2.9",
    "It rose (p = 0).": "p <0.5",
    "It rose (p = 0.0).": "p <0.05",
    "r(120) = .251\nF(1,90) = 8.7\nz = 2.5\n": "r .251 120 | f 8.7 1 90 | z 2.5",
    "OR = 2.0 (1.1-3.6)\nb = 0.3, SE = 0.1": "ratio 2.0 1.1 3.6 | estimate 0.3 0.1",
    "F(1, 24) = 17.3 and 4.90, p < .001 and p < .05, respectively": "f 17.3 1 24 <.001 | f 4.90 1 24 <.05",
    "(height: F3,20 = 21.40); ns, not significant.": "f 21.40 3 20",
    "pMantel = .002; the p-value was 0.03; Pr(>F) = 0.04; pH = 0.9": "p .002 | p 0.03 | p 0.04",
    "p = .0 4 1": "?",
    "p = .00 3": "?",
    "F(l, 36) = 1.20, p = .001": "?",
    "t(l9) = 2.60, p = .O18": "?",
    "It rose (p = .O18).": "?",
}
NO_RESULTS = [
    "Statistical significance was set at p < .05.",
    "A two-sided P value of less than 0.05 was considered to indicate statistical significance.",
    "Differences were considered significant when p < 0.05.",
    "*p < .05. **p < .01. ***p < .001.",
    "Variables with P < 0.20 were entered into the model.",
    "At t = 0 the probe stood at z = 3, with r = .5 and p = 12 predictors.",
    "SNPs deviating from Hardy-Weinberg equilibrium (P < 1 × 10⁻⁶) were excluded.",
    "We retained SNPs at P < 5 × 10⁻⁸.",
    "No variant reached genome-wide significance (P < 5 × 10⁻⁸).",
    "None of the associations survived correction (P < 0.0001).",
    "The interim stopping boundary was P<0.001.",
    "We took a Bonferroni-adjusted alpha of p = .0125.",
    "Maps were thresholded at p < .001 uncorrected, with cluster-level p < .05 FWE.",
    "The discount rate is r = 0.04 with N = 500 firms.",
    "Allele frequency was p = 0.35, and the soil held P = 0.02 mg/kg.",
    "Das Signifikanzniveau wurde auf p < 0,0001 festgelegt.",
    "The significance level was determined as 95% (P < 0.05).",
    "For interaction tests, the criterion was set a P value <0.10.",
    "With 80% power and a two-sided p = 0.05 we needed 40 patients.",
    "* Statistically different from the first day (P ≤ 0.05).",
    "To allow for 500 tests, we required p < 0.0001.",
    "Only associations with p < 0.0001 are discussed.",
    "The Bonferroni-corrected critical p = 0.0125.",
    "OR = Odds Ratio, CI = Confidence Interval",
    "Resting HR 72 (65–80) was usual.",
]


def summary(text):
    rows = [
        " ".join(found.cells[key] for key in ORDER if key in found.cells)
        for found in entries_in_cell(text, prose=True)
    ]
    return " | ".join(row or "?" for row in rows)


def two_sided_p(cells):
    x = {key: float(value) for key, value in cells.items() if key not in ("test", "p", "measure", "result")}
    test = cells["test"]
    if test == "ratio":
        se = math.log(x["ci_high"] / x["ci_low"]) / (2 * stats.norm.ppf(0.5 + x["ci_level"] / 2))
        return 2 * stats.norm.sf(abs(math.log(x["estimate"])) / se)
    value = abs(x["statistic"])
    return {
        "t": lambda: 2 * stats.t.sf(value, x["df"]),
        "r": lambda: 2 * stats.t.sf(value * math.sqrt(x["df"] / (1 - value**2)), x["df"]),
        "z": lambda: 2 * stats.norm.sf(value),
        "f": lambda: stats.f.sf(value, x["df1"], x["df2"]),
        "chi2": lambda: stats.chi2.sf(value, x["df"]),
    }[test]()


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: row["id"])
def test_reference_sentence(row):
    (found,) = entries_in_cell(row["result"])
    assert "p" in found.cells
    assert two_sided_p(found.cells) == pytest.approx(float(row["expected_p_computed"]), rel=1e-6, abs=0)


@pytest.mark.parametrize("text", FORMS)
def test_printed_form(text):
    assert summary(text) == FORMS[text]


@pytest.mark.parametrize("text", NO_RESULTS)
def test_not_a_result(text):
    assert summary(text) == ""


def test_a_cell_needs_no_p_value():
    assert [found.cells for found in entries_in_cell("r = .41")] == [
        {"test": "r", "statistic": ".41", "result": "r = .41"}
    ]
    assert entries_in_cell("f(1, 12) = 8.5")[0].cells["df2"] == "12"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("It held, t(9) = 2.8, Bonferroni-corrected p = .06.", {"corrected", "adjusted"}),
        ("We controlled the FDR. It held, t(9) = 2.8, p = .06.", {"corrected"}),
        ("It held, t(9) = 2.8, as the pilot had led us to expect, p = .06.", {"reading_in_doubt"}),
        ("It did not survive correction (uncorrected p = .02).", set()),
        ("The adjusted OR was 2.0 (95% CI 1.1 to 3.6).", set()),
        ("We used Holm's method. It held, t(9) = 2.0, p = .04, one-tailed.", {"one_sided"}),
    ],
)
def test_flags(text, flags):
    (found,) = entries_in_cell(text)
    assert set(found.reasons) == flags


@pytest.mark.parametrize(
    "text",
    [
        "The odds ratio was 2.0 (95% CI 1.1 to 3.6).",
        "The hazard ratio was 2.0 (95% CI 1.1 to 3.6).",
        "The relative risk was 2.0 (95% CI 1.1 to 3.6).",
        "The geometric mean ratio was 2.0 (95% confidence interval from 1.1 to 3.6).",
        "The slope was 2.0 (95% CI 0.4 to 3.6).",
        "The estimate was 2.0 with standard error 0.8.",
        "The elasticity was 2.0 (SE 0.8).",
        "The indirect effect was 2.0 (SE 0.8).",
        "The difference in weight was 2.0 (95% CI 0.4 to 3.6).",
        "The coefficient was 2.0 (SE 0.8).",
    ],
)
def test_names_in_words_are_not_passed_over_as_prose(text):
    (entry,) = entries_in_cell(text, prose=True)
    assert entry.cells["estimate"] == "2.0"


def test_an_estimate_typed_into_a_cell_is_tested():
    (entry,) = entries_in_cell("estimate 0.5, 95% CI 0.2 to 0.8")
    assert entry.cells["test"] == "estimate"
