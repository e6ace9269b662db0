"""R printed r-session.txt and rstatix-rm.txt. The other samples are typed in their programs' layouts."""

import random

import pandas as pd
import pytest

import nullbound
from ingest.containers.opening import SAMPLES, grids, opened, texts
from nullbound.ingest.containers.blocks import Passage
from nullbound.ingest.containers.files import open_file
from nullbound.ingest.containers.printout import split

SPSS = """\
Independent Samples Test

                                    t-test for Equality of Means
                                    t     df     Significance            Mean       Std. Error 95% Confidence
                                                                         Difference Difference Interval of the
                                                                                               Difference
                                                 One-Sided p Two-Sided p                       Lower    Upper
 Words       Equal variances        2.583 38     .007        .014        3.100      1.200      .671     5.529
 recalled at assumed
 once        Equal variances not    2.583 33.412 .007        .014        3.100      1.200      .660     5.540
             assumed
 speed       Equal variances        .444  38     .330        .659(a)     .400       .900       -1.422   2.222
             assumed
a Based on ranks
Model Summary
"""
LM = """\
            Estimate Std. Error t value Pr(>|t|)
(Intercept)  11.8847     0.1662  71.509  < 2e-16 ***
dose 2        0.7145     0.4172   1.713   0.0951 .
"""
COEFFICIENTS = [
    ["", "Estimate", "Std. Error", "t value", "Pr(>|t|)"],
    ["(Intercept)", "11.8847", "0.1662", "71.509", "< 2e-16"],
    ["dose 2", "0.7145", "0.4172", "1.713", "0.0951"],
]


def grids_in(text):
    return grids(part for _, part in split(text))


def with_row(name, row):
    [grid] = [grid for grid in grids(open_file(SAMPLES / name)) if row.split("|") in texts(grid)][:1]
    return grid


@pytest.mark.parametrize(
    "name, header, row",
    [
        ("r-session.txt", ";Df;Sum Sq;Mean Sq;F value;Pr(>F)", "factor(dose)|2|2426.4|1213.2|92.000|< 2e-16"),
        ("r-session.txt", ";Sum Sq;Df;F value;Pr(>F)", "Residuals|146.845|27||"),
        ("r-session.txt", ";Res.Df;RSS;Df;Sum of Sq;F;Pr(>F)", "2|27|146.84|3|131.48|8.0581|0.0005416"),
        (
            "r-session.txt",
            "contrast;estimate;SE;df;t.ratio;p.value",
            "wool = A: L - H|20.000|5.16|48|3.878|0.0009",
        ),
        ("r-session.txt", ";term;estimate;std.error;statistic;p.value", "2|wt|-2.52|0.844|-2.98|6.05e-3"),
        (
            "r-session.txt",
            ";coef;exp(coef);se(coef);z;Pr(>|z|);exp(-coef);lower .95;upper .95",
            "sex|-0.513219|0.598566|0.167458|-3.065|0.00218|1.6707|0.4311|0.8311",
        ),
        (
            "listing.lst",
            "Source;DF;Sum of Squares;Mean Square;F Value;Pr > F",
            "Error|27|237.480000|8.795556||",
        ),
        (
            "listing.lst",
            "Effect;Point Estimate;95% Wald Confidence Limits;95% Wald Confidence Limits",
            "dose|2.226|1.504|3.294",
        ),
        (
            "stata.log",
            "price;Coefficient;Robust std. err.;t;P>|t|;[95% conf. interval];[95% conf. interval]",
            "rep78: 2|877.0000|2063.000|0.43|0.672|-3243.10|4997.10",
        ),
        ("stata.log", ";(1) price;(2) price", "weight||1.747**"),
    ],
)
def test_cells_stand_under_their_headings(name, header, row):
    assert texts(with_row(name, row))[0] == header.split(";")


def test_wrapped_headings_and_labels(tmp_path):
    [grid] = grids(opened(tmp_path, "a.txt", SPSS))
    rows = texts(grid)
    assert rows[0][2:] == ["t-test for Equality of Means"] * 8
    assert rows[1][4:8] == ["Significance", "Significance", "Mean Difference", "Std. Error Difference"]
    assert [row[-1] for row in rows[1:3]] == ["95% Confidence Interval of the Difference", "Upper"]
    assert [row[:2] + row[5:6] for row in rows[3:]] == [
        ["Words recalled at once", "Equal variances assumed", ".014"],
        ["", "Equal variances not assumed", ".014"],
        ["speed", "Equal variances assumed", ".659(a)"],
    ]
    assert grid.caption == "Independent Samples Test"
    assert grid.notes.startswith("a Based on ranks")


def test_notes_and_outcomes_stay_with_their_own_table():
    first_group = with_row("r-session.txt", "wool = A: L - H|20.000|5.16|48|3.878|0.0009")
    assert "tukey" in first_group.notes
    before_tukey = with_row("r-session.txt", "factor(dose)|2|2426.4|1213.2|92.000|< 2e-16")
    assert "Tukey" not in before_tukey.notes and "mpg" not in before_tukey.caption
    coefficients = with_row("r-session.txt", "wt|-2.515586|0.844497|-2.979|0.00605")
    assert "on 27 degrees" in coefficients.notes and "Dependent Variable: mpg" in coefficients.caption


@pytest.mark.parametrize(
    "pasted",
    [
        LM,
        "".join(f"## {line}\n" for line in LM.splitlines()),
        "".join(" ".join(line.split()) + "\n" for line in LM.splitlines()),
        LM.replace("Estimate", "\x1b[32mEstimate\x1b[0m"),
        "|            | Estimate| Std. Error| t value| Pr(>&#124;t&#124;)|\n|:---|---:|---:|---:|---:|\n"
        "|(Intercept) |  11.8847|     0.1662|  71.509|            < 2e-16|\n"
        "|dose 2      |   0.7145|     0.4172|   1.713|             0.0951|\n",
        LM.replace(" ", "\N{NO-BREAK SPACE}"),
        "".join("\t".join(row) + "\n" for row in COEFFICIENTS),
        "            Estimate Std. Error t value\n(Intercept)  11.8847     0.1662  71.509\n"
        "dose 2        0.7145     0.4172   1.713\n            Pr(>|t|)\n(Intercept)  < 2e-16 ***\n"
        "dose 2        0.0951 .\n",
    ],
)
def test_a_table_pasted_among_prose(tmp_path, pasted):
    before, after = "Sleep helped, t(28) = 2.1, p = .04.", "Age did not, F(1, 20) = 0.5, p = .49."
    blocks = opened(tmp_path, "a.txt", f"{before}\n{pasted}{after}\n")
    assert [block.text if isinstance(block, Passage) else texts(block) for block in blocks] == [
        before,
        COEFFICIENTS,
        after,
    ]


def test_any_table_survives_printing():
    rng = random.Random(3)
    for _ in range(200):
        names = rng.sample(
            ["B", "Std. Error", "t", "df", "Sig.", "Mean Square", "Pr(>|z|)"], rng.randint(2, 5)
        )
        rows = [["", *names]]
        for at, label in enumerate(rng.sample(["age", "Sex * Age", "(Constant)", "x1", "Total"], 3)):
            numbers = (f"{rng.gauss(0, 10 ** rng.randint(0, 3)):.3f}" for _ in names)
            rows.append(
                [
                    label,
                    *(number * (at == 0 or n == 0 or rng.random() > 0.3) for n, number in enumerate(numbers)),
                ]
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pad, gap = rng.choice([str.ljust, str.rjust]), rng.choice([" ", "   ", " | "])
        text = "\n".join(gap.join([row[0].ljust(widths[0]), *map(pad, row[1:], widths[1:])]) for row in rows)
        assert [texts(grid) for grid in grids_in(text)] == [rows], text


@pytest.mark.parametrize(
    "printed, expected",
    [
        (
            "\tWelch Two Sample t-test\n\ndata:  x and y\nt = 2.8275, df = 51.356, p-value = 0.9967\n"
            "alternative hypothesis: true difference in means is less than 0\n",
            {"test": "t", "statistic": "2.8275", "df": "51.356", "alternative": "less"},
        ),
        (
            "data:  x\nX-squared = 4.05, df = 1, p-value = 0.02209\nalternative hypothesis: greater\n",
            {"p": "0.02209", "alternative": "greater", "statistic": None},
        ),
        (
            "\tF test to compare two variances\n\ndata:  x\nF = 0.6, num df = 29, denom df = 29, "
            "p-value =\n0.23\n",
            {"p": "0.23", "role": "nuisance", "statistic": None},
        ),
        ("data:  x\nz = 9.1, p-value < 2.2e-16\n", {"test": "z", "p": "< 2.2e-16"}),
        (
            "  diff = mean(a) - mean(b)       t =   0.4167\nH0: diff = 0     Degrees of freedom =   38"
            "\n\n    Ha: diff < 0      Ha: diff != 0       Ha: diff > 0\n"
            " Pr(T < t) = 0.6604   Pr(|T| > |t|) = 0.6792   Pr(T > t) = 0.3396\n",
            {"test": "t", "df": "38", "p": "0.6792"},
        ),
        ("  F(  1,    65) =   21.07\n   Prob > F =    0.0000\n", {"df1": "1", "df2": "65", "p": "0.0000"}),
    ],
)
def test_a_test_printed_as_names_and_values(printed, expected):
    [grid] = grids_in(printed)
    row = dict(zip(*texts(grid), strict=True))
    assert {name: row.get(name) for name in expected} == expected


@pytest.mark.parametrize(
    "name, printed",
    [
        ("spss.txt", [0.020, 0.327, 0.046, 0.058, 0.787, 0.015, 0.583, 0.131, 0.001, 0.014]),
        ("stata-stcox.smcl", [0.001, 0.134]),
        ("stata-pwcorr.log", [0.0027, 0.1415, 0.5286, 0.0536, 0.2041, 0.0007]),
        ("stata-pwcorr-bonf.log", [0.0081, 0.4245, 1]),
        ("stata-oneway.log", [0.0115, 0.425, 0.008, 0.299]),
        ("rstatix-rm.txt", [4.89e-5]),
        ("listing.lst", [0.0039, 0.0039, 0.0012, 0.0001, 0.0525, 0.0253]),
        (
            "procedures.lst",
            [
                0.004,
                0.004,
                0.0152,
                0.6189,
                0.0124,
                0.0064,
                0.0002,
                0.3775,
                0.6596,
                0.0388,
                0.0713,
                0.0197,
                0.1078,
            ],
        ),
        (
            "stata-tests.log",
            [
                *(0.046, 0.0583, 0.0058, 0.0007, 0.5988, 0.0222, 0.0001, 0.0005),
                *(0.0253, 0.0388, 0.0197, 0.0002, 0.3775, 0.6596),
            ],
        ),
    ],
)
def test_every_finding_of_a_printout_and_no_other(name, printed):
    rows = nullbound.analyze(SAMPLES / name)
    assert list(rows[rows.role == "finding"].p_reported) == pytest.approx(printed)
    assert "inconsistent" not in set(rows.consistency.dropna())


def test_a_t_is_given_its_models_residual_df():
    assert "freedom: 65" in with_row("stata.log", "rep78: 3|0|(omitted)||||").notes
    assert "freedom: 27" in with_row("listing.lst", "group|a|4.80000000|1.32631490|3.62|0.0012").notes


def test_no_residual_df_is_chosen_among_several():
    anova = " 1 Residual 20.500 38 .539\n 2 Residual 18.100 35 .517\n"
    [grid] = grids_in(f"ANOVA\n{anova}\n Model   B     t\n age     .500  2.100\n")
    assert "freedom" not in grid.notes


def test_numbers_that_do_not_line_up_are_not_placed_by_position():
    text = "        B     SE\nage  0.51   0.20\nsex  10.2525 5.00\n"
    [grid] = grids_in(text)
    assert texts(grid) == [["", "B", "SE"], ["age", "0.51", "0.20"], ["sex", "10.2525", "5.00"]]


def test_a_label_is_new_where_those_within_it_start_again():
    text = " Group    Time  Mean  Sig.\n Patients pre   1.500 .020\n Controls pre   2.500 .030\n"
    [grid] = grids_in(text)
    assert [row[0] for row in texts(grid)] == ["Group", "Patients", "Controls"]


def test_a_matrix_names_its_pairs_and_keeps_adjusted_p_values_as_limits():
    assert list(nullbound.analyze(SAMPLES / "stata-pwcorr.log").label)[-2:] == ["b and d", "c and d"]
    assert set(nullbound.analyze(SAMPLES / "stata-pwcorr-bonf.log").p_relation) == {"<"}


@pytest.mark.parametrize(
    "printed, rows",
    [
        (  # texreg
            "        Model 1\n---------------\ndose   1.19 ***\n      (0.24)\nage    0.09\n      (0.08)",
            "|Model 1;dose|1.19***;|(0.24);age|0.09;|(0.08)",
        ),
        (  # stargazer
            "                  y\n         (1)            (2)\n------------------------------\n"
            "dose     0.09           0.11\n      p = 0.274      p = 0.301",
            "|y|y;|(1)|(2);dose|0.09|0.11;|p = 0.274|p = 0.301",
        ),
        (  # fixest
            "                one            two\ndose -3.8*** (0.91) -3.9*** (0.63)\n"
            "age     0.5 (0.38)     0.4 (0.31)",
            "|one|two;dose|-3.8*** (0.91)|-3.9*** (0.63);age|0.5 (0.38)|0.4 (0.31)",
        ),
        (  # jtools
            "       Est.   2.5%   97.5%      p\n----- ----- ------ ------- ------\n"
            "dose   0.41   0.08    0.74   0.02",
            "|Est.|2.5%|97.5%|p;dose|0.41|0.08|0.74|0.02",
        ),
    ],
)
def test_tables_of_models(printed, rows):
    [grid] = [part for _, part in split(printed) if not isinstance(part, str)]
    assert ";".join(map("|".join, texts(grid))) == rows


def test_labels_wrapped_in_a_box():
    printed = """\
+----------+-----+----+
|          |Value|Sig.|
+----------+-----+----+
|Pearson   |  .91|.341|
|Continuity|  .35|.556|
|Correction|     |    |
|Likelihood|  .88|.349|
|Ratio     |     |    |
+----------+-----+----+"""
    [grid] = [part for _, part in split(printed) if not isinstance(part, str)]
    assert [row[0] for row in texts(grid)] == ["", "Pearson", "Continuity Correction", "Likelihood Ratio"]


def test_a_wide_frame_of_pandas_is_one_table():
    frame = pd.DataFrame(
        {"coef lower 95%": 0.15, "coef upper 95%": 0.75, "p": 0.004}, pd.Index(["a", "b"], name="term")
    )
    [grid] = [part for _, part in split(frame.to_string(line_width=42)) if not isinstance(part, str)]
    assert [texts(grid)[0], texts(grid)[-1]] == [["", *frame.columns], ["b", "0.15", "0.75", "0.004"]]
