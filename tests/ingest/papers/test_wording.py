"""Other wordings of each kind of statement, read as whole manuscripts."""

import pytest

import nullbound
from nullbound.errors import NoTestError

METHODS, RESULTS = "# Methods\n\n", "\n\n# Results\n\n"
ABSTRACT = "# Abstract\n\n"


@pytest.fixture
def read(tmp_path):
    def rows(text):
        (path := tmp_path / "paper.md").write_text(text, "utf-8")
        return nullbound.analyze(path)

    return rows


@pytest.mark.parametrize(
    "text",
    [
        "Als signifikant galten Werte von p < 0,0001.",
        "Różnice uznawano za istotne statystycznie przy p < 0,0001.",
        "Различия считали статистически значимыми при p < 0,0001.",
        "The trial would stop early if P < 0.0001 at the interim analysis.",
        "To allow for 500 tests, we lowered alpha to p < .0001.",
        "Genes with p < 0.0001 were called responsive.",
        "Age and income were related to uptake (p < 0.25) and so went into the model.",
        "Each of the twelve faces has the same chance (p = 1/12).",
        "We give odds ratios with 95% confidence intervals (95% CI).",
    ],
)
def test_no_result_and_no_problem(read, text):
    with pytest.raises(NoTestError):
        read(text)


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Previous work has shown that smokers relapse more (p < 0.00001) [3].", ["cited"]),
        ("Lee (2010) reported a gain, t(80) = 6.10, p < .001. We saw none (p = .62).", ["cited", "finding"]),
        (
            f"# Introduction\n\nSmoking harms (RR 2.0, 95% CI 1.7-2.4).{RESULTS}Vaping did not (p = .5).",
            ["cited", "finding"],
        ),
        (f"{RESULTS}They wrote that “it halved deaths (HR 0.50, 95% CI 0.38-0.66)” [8].", ["cited"]),
        ("The larger model gave χ2(159) = 1070.4, p < .001.", ["nuisance"]),
        ("There was no heterogeneity by sex (p for interaction = .41).", ["finding"]),
        ("Although normality was violated, the groups differed, t(98) = 5.50, p < .001.", ["finding"]),
        (
            "Mauchly's test failed, χ2(2) = 25.0, p < .001, and time mattered, F(1.5, 45) = 20.0, p < .001.",
            ["nuisance", "finding"],
        ),
        ("Heterogeneity by sex was absent, with no heterogeneity by age (p = .41).", ["finding"]),
        ("The effect varied among the subgroups of the study (p for heterogeneity = .002).", ["finding"]),
        ("There was substantial heterogeneity among the trials (p = .002).", ["nuisance"]),
        ("The manipulation check showed more fear after the film, t(60) = 5.1, p < .001.", ["finding"]),
        ("As in Schoenfeld's work, the tone slowed the pulse (p = .016).", ["finding"]),
        ("Against the assumption of rational choice, framing mattered (p = .001).", ["finding"]),
        ("The assumption of equal slopes was violated (p = .001).", ["nuisance"]),
        ("Litters were skewed towards males (p = .001).", ["finding"]),
        ("The model with age fitted the data better, χ2(1) = 14.2, p < .001.", ["finding"]),
        ("Opinions shifted (intercept: b = 0.40, SE = 0.10, p < .001).", ["finding"]),
        ("Sphericity was violated, χ2(2) = 25.1, p < .001.", ["nuisance"]),
        ("The CFA gave χ2(24) = 85.3, p < .001, TLI = .95.", ["nuisance"]),
        ("The constant was significant, b = 3.2, SE = 0.2, p < .001.", ["nuisance"]),
        ("Unlike in the study by Lee (p < .0001), nothing changed (p = .5).", ["cited", "finding"]),
        ("Brown-Forsythe test is significant (p < .05).", ["nuisance"]),
        ("The intercept was 3.1, t(40) = 9.0, p < .001.", ["nuisance"]),
        (f"{RESULTS}## Manipulation check\n\nErrors were rarer in the easy task (p = .003).", ["finding"]),
        (f"{RESULTS}## Patient demographics\n\nCases had higher glucose (p = .003).", ["finding"]),
        (f"{RESULTS}## Baseline data\n\nThe treated had higher glucose (p = .003).", ["baseline"]),
        ("Uptake was higher in the group that received a voucher at baseline (p = .001).", ["finding"]),
        ("Mood was lower than the national norm at baseline (p = .001).", ["finding"]),
        ("Weight was higher in the placebo group at baseline (p = .01).", ["baseline"]),
        ("Depression at baseline was higher in those who later died (p < .0001).", ["finding"]),
        (f"{RESULTS}## Patient demographics\n\nThe offer drew more replies (p = .004).", ["finding"]),
        (f"{RESULTS}## Patient demographics\n\nThe groups were similar in age (p = .4).", ["baseline"]),
        (
            f"{METHODS}The primary endpoint was survival.{RESULTS}Among women, survival rose (p = .001). "
            "In the whole cohort, survival did not differ (p = .35).",
            ["finding", "primary"],
        ),
        (
            f"{RESULTS}The primary outcome was rarer (p = .006). "
            "In patients over 75, the primary outcome was rarer still (p = .0001).",
            ["primary", "finding"],
        ),
        ("Those who failed the check were lower on all primary outcome variables (p = .004).", ["finding"]),
        (
            f"{ABSTRACT}Actin protein expression rose (p < .05), "
            "while myosin protein expression rose (p < .05)."
            f"{RESULTS}Actin protein expression rose (p < .05).",
            ["repeat", "finding", "finding"],
        ),
        (
            f"{ABSTRACT}Low zinc raised the odds of death (OR = 2.75, p < .0001)."
            f"{RESULTS}Death was commoner when zinc stayed low (OR 2.75, 95% CI 1.80-4.20, p < .0001).",
            ["repeat", "finding"],
        ),
    ],
)
def test_roles(read, text, roles):
    assert read(text)["role"].tolist() == roles


@pytest.mark.parametrize(
    ("text", "hypotheses"),
    [
        ("Both one-sided tests were significant, t(99) = 4.10, p < .001.", ["equivalence"]),
        (
            "We ran equivalence tests. The gap lay within the bounds, t(200) = 4.80, p < .001.",
            ["equivalence"],
        ),
        (
            "The equivalence test held, t(98) = 2.2, p = .015, but the null hypothesis test did not, "
            "t(98) = 0.30, p = .765.",
            ["equivalence", "difference"],
        ),
    ],
)
def test_hypotheses(read, text, hypotheses):
    assert read(text)["hypothesis"].tolist() == hypotheses


@pytest.mark.parametrize(
    "verdict", [", which shows noninferiority.", ". The drug was therefore noninferior."]
)
def test_noninferiority_concluded_afterwards_is_not_tested_against_no_effect(read, verdict):
    rows = read(f"Sleep rose (p = .02).\n\nCure was as common (difference 1.5%, 95% CI −4.2 to 7.2){verdict}")
    assert rows["status"].tolist() == ["ok", "skipped"]


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("Deaths were as common (0·94, 0·69-1·28; p=0·68).", 0.94),
        ("Pain fell by 1.2 points (0.4 to 2.0; P=0.003).", 1.2),
        ("Das Risiko stieg (OR 3,10; 95%-KI 2,00–4,80; p < 0,001).", 3.1),
        ("Le risque augmentait (OR 3,10 ; IC 95 % 2,00 à 4,80).", 3.1),
        ("Risk rose (OR = 2.10, p = .003).", 2.1),
        ("Scores differed (b = 0.30 (0.10), p = .003).", 0.3),
    ],
)
def test_an_estimate_stays_beside_its_p(read, text, effect):
    assert read(text)["effect"].tolist() == [effect]


@pytest.mark.parametrize("p", ["p = .02", "p < .001"])
def test_a_median_and_its_range_are_no_estimate(read, p):
    assert read(f"The stay was shorter, at 13.0 days (12.0 to 14.0; {p}).")["effect"].isna().all()


@pytest.mark.parametrize(
    "text",
    [
        "Post hoc tests showed no difference, t(90) = 2.10, p = .096.",
        "Pairwise comparisons put A above B, t(28) = 2.9, p = .021.",
        "A beat B, t(28) = 2.9, p = .021 after adjusting for three comparisons.",
        "Time mattered, F(2, 58) = 4.9, p = .021, ε = 0.70.",
        "The variance ratio test gave F(19, 19) = 0.35, p = .027.",
        "The maps agreed, r(98) = .40, pspin = .02.",
        "Nemenyi tests found none, z = 2.10, p = .090.",
        "Both improved (t(20) = 2.5 vs. t(22) = 3.4, p = .021 vs. p = .003).",
        "Size differed (F3,20 = 21.40); NS indicates P > 0.05.",
    ],
)
def test_no_flag(read, text):
    assert not read(text)["consistency"].fillna("").str.startswith("inconsistent").any()


@pytest.mark.parametrize(
    ("text", "p"),
    [
        ("Sleep rose (\u0440 = 0,021).", 0.021),
        ("The P value for age was 0.01.", 0.01),
        ("It had a two-sided P of 0.03.", 0.03),
        ("Der p-Wert betrug 0,03.", 0.03),
        ("The sites differed, p(MC) = 0.02.", 0.02),
    ],
)
def test_spellings(read, text, p):
    assert read(text)["p"].tolist() == pytest.approx([p])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("There was a significant (p < .05) rise in pulse.", "Rise in pulse"),
        ("These effects were driven by a significant interaction of age and dose (p = .01).", "Interaction"),
    ],
)
def test_labels(read, text, label):
    assert label in read(text)["label"][0]


@pytest.mark.parametrize(
    "text",
    [
        "BOLD responses differed between the tasks (p < .001).",
        "Starch content differed among the cultivars (P < 0.01).",
        "Both cell lines showed poor viability (P < 0.001).",
        "Recall of letters differed from recall of digits (p < .001).",
        "Only age differed significantly between the groups (p < .001).",
        "Those in the exercise arm differed significantly from controls (p < .001).",
        "The power of alpha waves was largest at rest (p < .001).",
        "Despite the small sample size, mortality was lower with treatment (p < .001).",
        "Mice stopped feeding when the light came on (p < .001).",
        "Fewer transfusions (P < 0.001) were required in the treated group.",
        "Uptake was greatest in CD8+ (p < 0.01) cells.",
        "The gain did not reach significance (p < .08).",
    ],
)
def test_a_finding_may_hold_the_words_of_a_rule_or_a_legend(read, text):
    assert read(text)["status"].tolist() == ["ok"]


@pytest.mark.parametrize(
    "rule",
    [
        "With that sample size we would stop if pain was lower (p < .001).",
        "Dashed lines show the paths that differed (p < .001).",
        "As the scales were correlated, we chose a stricter significance threshold (p < .0001).",
        "Expression increased with dose; asterisks indicate significance (p < .0001).",
        "In all, 120 genes increased (fold change > 2, p < .0001).",
        "The sample size would do if pain was lower (p < .001).",
        "Maps are displayed at p < .0001.",
        "The red line marks P = 5 × 10⁻⁸.",
        "Means with different letters differ (p < .001).",
        "The threshold was reduced to p < .001 for the given sample size.",
        "This provided 80% power (two-sided p value of 0.05) to see a gain.",
    ],
)
def test_a_rule_may_hold_the_words_of_a_finding(read, rule):
    assert read(f"{rule}\n\nSleep rose (p = .02).")["p"].tolist() == [0.02]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The groups differed (t20 = 2.5).", "degrees_or_name"),
        ("Size and age were related (r38 = 0.61).", "degrees_or_name"),
        ("The Gini coefficient was 0.45 (95% CI 0.40 to 0.50).", "null_unknown"),
        ("Exposure was dose-proportional (beta = 1.01, 95% CI 0.73 to 1.31).", "null_unknown"),
        ("The Hill coefficient was 1.1 (95% CI 0.9 to 1.3).", "null_unknown"),
        ("The slope did not differ from unity (b = 0.98, SE = 0.03).", "null_unknown"),
        ("The SMR was 98 (95% CI 90 to 107).", "null_unknown"),
        ("The geometric mean ratio was 98.5 (90% CI 92.1 to 105.3).", "null_unknown"),
        ("The calibration slope was 0.98 (95% CI 0.90 to 1.06).", "null_unknown"),
        ("The pooled estimate was 0.85 (95% CI 0.70 to 1.03).", "null_unknown"),
    ],
)
def test_what_may_be_no_test_is_listed_and_not_tested(read, text, reason):
    rows = read(f"Sleep rose (p = .02).\n\n{text}")
    assert rows["status"].tolist() == ["ok", "skipped"] and rows["reasons"][1] == reason


@pytest.mark.parametrize(
    "text",
    [
        "The rate of rewiring was set to p = 0.0002.",
        "The OR time was 95.5 (95% CI 90.1 to 101.0) minutes.",
        "Germination was quick (t50 = 12.5 h).",
        "Fit was judged by the critical χ²(10) = 45.3.",
        "Mean HR was 72.5 (95% CI 70.1 to 74.9) beats a minute.",
    ],
)
def test_no_test_was_made(read, text):
    assert read(f"Sleep rose (p = .02).\n\n{text}")["p"].dropna().tolist() == [0.02]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("The groups differed (χ²3 = 20.9).", [("chi2", "finding")]),
        (
            "Men gave more (OR 2.90, 95% CI 1.32-6.35) too, χ2(1) = 7.06, b = 1.06, SE = 0.40, p = .008.",
            [("chi2", "finding")],
        ),
        ("Smoking raised the risk (aOR 2.1; 1.5-2.9).", [("ratio", "finding")]),
        ("The risk was huge (odds ratio = 42; 95% CI, 2.4-2,061; p = 0.002).", [("p", "finding")]),
        ("The pooled estimate was 0.85 (95% CI 0.70 to 1.03; p = 0.10).", [("ratio", "finding")]),
        ("Cases were shorter (mean Z = -1.8, p = .001).", [("p", "finding")]),
        ("Cases were shorter (z = -1.5 vs. z = 0.2, p = .001).", [("p", "finding")]),
        (
            "The pooled OR was 1.50 (95% CI 1.20-1.88; Q = 12.3, P = 0.08).",
            [("ratio", "finding"), ("p", "nuisance")],
        ),
        ("The OR was 1.50 (95% CI 1.20-1.88; Egger's P = 0.3).", [("ratio", "finding"), ("p", "nuisance")]),
        ("We note that in the original study, the gain was clear (p = .003).", [("p", "cited")]),
        (
            "The OR was 2.0 (95% CI 1.5-2.7; P for linearity = 0.30).",
            [("ratio", "finding"), ("p", "finding")],
        ),
        (
            "The OR was 2.0 (95% CI 1.5-2.7; χ2 = 5.2, df = 4, P = 0.27; I2 = 23%).",
            [("ratio", "finding"), ("chi2", "nuisance")],
        ),
        ("As in the original study, the gain was clear (p = .003).", [("p", "finding")]),
    ],
)
def test_which_numbers_are_tested(read, text, rows):
    assert list(read(text)[["test", "role"]].itertuples(index=False, name=None)) == rows


@pytest.mark.parametrize(
    "text",
    [
        "Risk was higher in men (HR 2.0, 95% CI 1.5-2.7) than in women (HR 1.2, 95% CI 0.9-1.6; P = 0.01).",
        "The odds ratio was 0.5 (95% CI 0.3-0.8; P = 0.5 for the difference between sexes).",
        "The OR was 2.0 (95% CI 1.5-2.7; P for the whole factor = 0.30).",
        "The OR was 2.0 (95% CI 1.5-2.7, P = 0.27, I2 = 23%).",
        "The groups differed, χ²(1, N = 100) = 4.0, Fisher's exact p = .07.",
    ],
)
def test_a_p_value_that_may_be_of_something_else_is_kept_and_not_flagged(read, text):
    rows = read(text)
    assert rows["flag"].isna().all() and rows["p_reported"].notna().sum() == 1


@pytest.mark.parametrize("name", ["log hazard ratio", "excess relative risk"])
def test_a_ratio_whose_null_is_zero(read, name):
    # z = 0.70 / (0.60 / 3.92) = 4.57
    assert read(f"The {name} was 0.700 (95% CI 0.400 to 1.000).")["p"][0] == pytest.approx(4.8e-6, rel=0.02)


@pytest.mark.parametrize(
    ("text", "tests"),
    [
        ("The SMR was 1.25 (95% CI 1.10 to 1.42).", ["ratio"]),
        ("The estimate was -0.30 (95% CI -0.50 to -0.10).", ["estimate"]),
        (
            "Men gave more (OR 2.90, 95% CI 1.32-6.35) too, χ2(1) = 7.06, b = 0.53, SE = 0.20.",
            ["ratio", "chi2"],
        ),
    ],
)
def test_what_is_in_no_doubt_is_tested(read, text, tests):
    assert read(text)["test"].tolist() == tests


def test_an_estimate_in_the_sentence_before_holds_back_no_flag(read):
    rows = read("Falls rose (HR 2.0, 95% CI 1.5-2.7). So did deaths (HR 1.2, 95% CI 0.9-1.6; P = 0.01).")
    assert rows["flag"].notna().tolist() == [False, True]


def test_other_pairwise_comparisons_hold_back_no_flag(read):
    assert read("A beat B, t(28) = 2.9, p = .021 (no other pairwise comparisons held).")["flag"].notna().all()
