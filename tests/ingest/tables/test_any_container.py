"""One table gives the same findings whatever file holds it."""

import csv
import html
import io

import docx
import numpy as np
import pytest
import xlsxwriter
from scipy import stats

import nullbound

Z95 = stats.norm.ppf(0.975)


def as_csv(path, rows):
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    path.write_text(buffer.getvalue(), "utf-8")


def as_xlsx(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)


def as_markdown(path, rows):
    lines = ["| " + " | ".join(row) + " |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]]
    path.write_text("\n".join(lines), "utf-8")


def markup(rows):
    cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def as_word(path, rows):
    document = docx.Document()
    for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(path)


def as_latex(path, rows):
    body = r" \\ ".join(" & ".join(row) for row in rows).replace("%", r"\%").replace("<", "$<$")
    path.write_text(rf"\begin{{tabular}}{{{'l' * len(rows[0])}}} {body} \end{{tabular}}", "utf-8")


WRITERS = {
    "csv": as_csv,
    "xlsx": as_xlsx,
    "md": as_markdown,
    "html": lambda path, rows: path.write_text(f'<meta charset="utf-8">{markup(rows)}', "utf-8"),
    "xml": lambda path, rows: path.write_text(
        f"<article><body><table-wrap>{markup(rows)}</table-wrap></body></article>", "utf-8"
    ),
    "docx": as_word,
    "tex": as_latex,
}
NAMES = ["Recall", "Speed", "Errors"]


def anova(rng):
    df, error_df, error = rng.integers(1, 5, 3), rng.integers(20, 200), rng.uniform(1, 9)
    f = rng.uniform(0.5, 9, 3)
    p = stats.f.sf(f, df, error_df)
    rows = [
        [name, f"{df[at] * f[at] * error:.3f}", str(df[at]), f"{f[at]:.4f}", f"{p[at]:.4f}"]
        for at, name in enumerate(NAMES)
    ]
    residual = ["Residual", f"{error * error_df:.3f}", str(error_df), "", ""]
    return [["Source", "SS", "df", "F", "p"], *rows, residual], p


def with_limits(header, has_se):
    def table(rng):
        x, se = rng.normal(0, 1, 3), rng.uniform(0.4, 1, 3)
        columns = [x, *([se] if has_se else []), x - Z95 * se, x + Z95 * se]
        rows = [[name, *(f"{column[at]:.5f}" for column in columns)] for at, name in enumerate(NAMES)]
        return [header, *rows], 2 * stats.norm.sf(np.abs(x / se))

    return table


def two_groups(rng):
    means, sds, sizes = rng.normal(9, 1, (2, 3)).round(2), rng.uniform(1, 3, (2, 3)).round(2), (24, 31)
    header = [["", "Drug", "", "", "Placebo", "", ""], ["Outcome", *["Mean", "SD", "n"] * 2]]
    rows = [
        [
            name,
            *(text for k in (0, 1) for text in (f"{means[k, at]:.2f}", f"{sds[k, at]:.2f}", str(sizes[k]))),
        ]
        for at, name in enumerate(NAMES)
    ]
    test = stats.ttest_ind_from_stats(means[0], sds[0], 24, means[1], sds[1], 31, equal_var=False)
    return [*header, *rows], test.pvalue


def side_by_side(rng):
    t, df = rng.uniform(0.2, 3.2, (3, 2)).round(3), rng.integers(10, 90, (3, 2))
    p = 2 * stats.t.sf(t, df)
    rows = [
        [name, *(text for k in (0, 1) for text in (f"{t[at, k]:.3f}", str(df[at, k]), f"{p[at, k]:.3f}"))]
        for at, name in enumerate(NAMES)
    ]
    return [["Outcome", *["t", "df", "p"] * 2], *rows], p.ravel()


def grouped_ratios(rng):
    x, se = rng.normal(0, 0.3, 2), rng.uniform(0.2, 0.4, 2)
    cells = [
        "{:.4f} ({:.4f} to {:.4f})".format(*np.exp(x[at] + np.array([0, -Z95, Z95]) * se[at]))
        for at in (0, 1)
    ]
    rows = [["Smoking", ""], ["Never", "1 (ref)"], ["Former", cells[0]], ["Current", cells[1]]]
    return [["Characteristic", "OR (95% CI)"], *rows], 2 * stats.norm.sf(np.abs(x / se))


def counts(rng):
    events = rng.integers(2, 40, (3, 2))
    rows = [[name, f"{events[at, 0]}/50", f"{events[at, 1]}/60"] for at, name in enumerate(NAMES)]
    p = [stats.fisher_exact([[a, 50 - a], [b, 60 - b]]).pvalue for a, b in events]
    return [["Outcome", "Drug, n/N", "Placebo, n/N"], *rows], p


def transposed(rng):
    t, df = rng.uniform(0.2, 3.2, 3).round(3), rng.integers(10, 90, 3)
    p = 2 * stats.t.sf(t, df)
    rows = [["t", *(f"{x:.3f}" for x in t)], ["df", *map(str, df)], ["p", *(f"{x:.3f}" for x in p)]]
    return [["", *NAMES], *rows], p


TABLES = {
    "anova": anova,
    "process": with_limits(["Path", "Effect", "SE", "LLCI", "ULCI"], True),
    "limits": with_limits(["Predictor", "B", "95% CI LL", "95% CI UL"], False),
    **{table.__name__: table for table in (two_groups, side_by_side, grouped_ratios, counts, transposed)},
}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("kind", TABLES)
def test_every_container_gives_the_same_findings(tmp_path, kind, seed):
    rows, p = TABLES[kind](np.random.default_rng(seed))
    found = {}
    for suffix, write in WRITERS.items():
        write(tmp_path / f"table.{suffix}", rows)
        table = nullbound.analyze(tmp_path / f"table.{suffix}").query("status != 'skipped'")
        table["label"] = table["label"].fillna(table["id"])
        columns = ["label", "status", "test", "role", "p", "effect", "consistency", "conclusion"]
        found[suffix] = table[columns].astype(str).to_numpy().tolist()
        assert list(table["p"]) == pytest.approx(list(p), rel=3e-3), suffix
        assert table["flag"].isna().all()
    assert found == dict.fromkeys(WRITERS, found["csv"])


@pytest.mark.parametrize(
    ("title", "name", "role"),
    [
        ("Demographics of the sample", "Age", "baseline"),
        ("Secondary outcomes", "Age", "secondary"),
        ("Checks", "Levene", "nuisance"),
    ],
)
def test_titles_and_names_give_the_same_role_on_a_sheet_and_in_a_paper(tmp_path, title, name, role):
    rows = [["Variable", "p"], [name, "0.30"]]
    as_csv(tmp_path / "a.csv", [[title], *rows])
    (tmp_path / "b.html").write_text(markup(rows).replace(">", f"><caption>{title}</caption>", 1))
    assert [nullbound.analyze(tmp_path / file).role[0] for file in ("a.csv", "b.html")] == [role, role]


def test_a_regression_takes_its_df_from_the_anova_above_it_anywhere(tmp_path):
    anova = [["", "SS", "df", "F"], ["Regression", "18.0", "1", "9.00"], ["Residual", "16.0", "8", ""]]
    terms = [["", "B", "SE", "t"], ["dose", "0.900", "0.300", "3.00"]]
    as_csv(tmp_path / "a.csv", [*anova, [], *terms])
    (tmp_path / "b.html").write_text(markup(anova) + markup(terms))
    for file in ("a.csv", "b.html"):
        assert nullbound.analyze(tmp_path / file).p.iloc[-1] == pytest.approx(2 * stats.t.sf(3, 8))


def test_two_models_in_the_anova_give_no_df(tmp_path):
    model = [["Regression", "18.0", "1", "9.00"], ["Residual", "16.0", "8", ""]]
    terms = [["", "B", "SE", "t"], ["dose", "0.900", "0.300", "3.00"]]
    as_csv(tmp_path / "a.csv", [["", "SS", "df", "F"], *model, *model, [], *terms])
    assert nullbound.analyze(tmp_path / "a.csv").p.iloc[-1] == pytest.approx(2 * stats.norm.sf(3))
