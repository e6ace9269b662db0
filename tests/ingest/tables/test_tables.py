"""Tables as people save them give the results of the clean one."""

import csv
import gzip
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from scipy import stats

import nullbound
from nullbound.api import analysis_of
from nullbound.ingest.containers import limits
from nullbound.studies import as_study
from support import cli, program, table

ROWS = [
    ["id", "label", "test", "statistic", "df", "n", "successes", "p"],
    ["007", "Müller, café", "t", "-2.75", "1200", "", "", ""],
    ["1-Mar", "Größe", "binomial", "", "", "12500", "6400", ""],
    ["c", "naïve", "p", "", "", "", "", "2.2e-16"],
    ["c", "last", "p", "", "", "", "", "<0.001"],
]
P = [2 * stats.t.sf(2.75, 1200), stats.binomtest(6400, 12500).pvalue, 2.2e-16, 0.001]


def saved(rows=ROWS, separator=",", end="\n", **changes):
    buffer = io.StringIO()
    cells = [[changes.get("cells", {}).get(cell, cell) for cell in row] for row in rows]
    csv.writer(buffer, delimiter=separator, lineterminator=end, quoting=changes.get("quoting", 0)).writerows(
        cells
    )
    return buffer.getvalue()


def workbook(sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return buffer.getvalue()


def parquet(frame):
    buffer = io.BytesIO()
    frame.to_parquet(buffer)
    return buffer.getvalue()


COMMAS = {"-2.75": "-2,75", "2.2e-16": "2,2E-16", "<0.001": "< 0,001"}
VARIANTS = {
    "clean.csv": saved(),
    "tabs.tsv": saved(separator="\t"),
    "tabs.txt": saved(separator="\t"),
    "bars.csv": saved(separator="|"),
    "spaces.txt": saved(separator=" ", cells={"": "NA"}),
    "windows.csv": saved(end="\r\n").encode("cp1252"),
    "old-mac.csv": saved(end="\r"),
    "bom.csv": saved().encode("utf-8-sig"),
    "unicode.txt": saved(separator="\t").encode("utf-16"),
    "zipped.csv.gz": gzip.compress(saved().encode()),
    "quoted.csv": saved(quoting=csv.QUOTE_ALL),
    "semicolons.csv": "sep=;\n" + saved(separator=";", cells=COMMAS | {"12500": "12.500", "1200": "1.200"}),
    "quoted-commas.csv": saved(cells=COMMAS),
    "thousands.csv": saved(cells={"12500": "12,500", "6400": "6\u202f400", "1200": "1,200"}),
    "titled.csv": "Table 2. Results, with p values\n\n" + saved() + "\nNote. * p < .05, two-sided\n",
    "gaps.csv": saved([["", *row[:3], "", *row[3:]] for row in [*ROWS[:3], [""] * 8, *ROWS[3:]]]),
    "capitals.csv": saved(
        [[f" {name.upper()} " for name in ROWS[0]], *ROWS[1:]], cells={"binomial": "Binomial"}
    ),
    "missing.csv": saved(cells={"": "#N/A"}),
    "dashes.csv": saved(cells={"": "–"}),
    "typeset.csv": saved(cells={"-2.75": "−2.75**", "2.2e-16": "2.2 x 10-16", "<0.001": "<.001***"}),
    "raised.csv": saved(cells={"2.2e-16": "2.2 × 10⁻¹⁶", "<0.001": "p ≤ .001"}),
    "header-twice.csv": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "records.json": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
    "columns.parquet": parquet(pd.DataFrame(ROWS[1:], columns=ROWS[0])),
    "sheets.xlsx": workbook(
        {"About": [["Made by hand"]], "Empty": [], "A": [["Title"], [], *ROWS[:3]], "B": [ROWS[0], *ROWS[3:]]}
    ),
}


def same_as_clean(found):
    assert "problem" not in set(found["status"])
    found = found[found["status"] == "ok"]
    assert list(found["p"]) == pytest.approx(P, rel=1e-9, abs=0)
    assert list(found["p_relation"]) == ["=", "=", "=", "<"]
    assert found[["id", "label"]].to_numpy().tolist() == [row[:2] for row in ROWS[1:]]


@pytest.mark.parametrize("name", VARIANTS)
def test_variant(tmp_path, name):
    same_as_clean(table(tmp_path, VARIANTS[name], name))


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbooks(tmp_path, kind):
    (tmp_path / "book.xlsx").write_bytes(VARIANTS["sheets.xlsx"])
    cli(
        f"-env:UserInstallation={tmp_path.as_uri()}/office",
        "--headless",
        "--convert-to",
        kind,
        "book.xlsx",
        cwd=tmp_path,
        command=program("soffice"),
    )
    same_as_clean(nullbound.analyze(tmp_path / f"book.{kind}"))


def test_the_counts_add_up(tmp_path):
    (tmp_path / "a.csv").write_text("Title\n\nid,p\na,0.1\n\nb,NA\nc,oops\nd,0.2,surplus\n")
    analysis = analysis_of(as_study(tmp_path / "a.csv"), {}, {})
    assert [status for part in analysis for status in part["status"]] == [
        "ok",
        "skipped",
        "problem",
        "problem",
    ]
    reading = analysis.results.readings[0]
    assert (reading.used, reading.skipped, reading.refused, reading.blank) == (1, 1, 2, 4)


@pytest.mark.parametrize(
    "text",
    [
        "id,OR (90% CI)\na,0.78 (0.64-0.95)\n",
        "id;Hazard ratio (90% CI)\na;0,78 (0,64–0,95)\n",
        'id,RR,90% CI\na,0.78,"[0.64, 0.95]"\n',
        "id,HR\na,0.78 (90% CI 0.64 to 0.95)\n",
        "test,estimate,ci_low,ci_high,ci_level\nratio,0.78,0.64,0.95,90%\n",
        "OR,L90,U90\n0.78,0.64,0.95\n",
    ],
)
def test_intervals_and_levels(tmp_path, text):
    z = np.log(0.78) / (np.log(0.95 / 0.64) / (2 * stats.norm.ppf(0.95)))
    assert table(tmp_path, text)["p"][0] == pytest.approx(2 * stats.norm.cdf(z))


def test_negative_limits_in_one_cell(tmp_path):
    row = table(tmp_path, "id,difference (95% CI)\na,-1.5 (-2.5--0.5)\n").iloc[0]
    assert row[["estimate", "ci_low", "ci_high"]].tolist() == [-1.5, -2.5, -0.5]


def test_other_columns_are_carried_and_never_overwrite_ours(tmp_path):
    found = table(tmp_path, ",p,model,TEST,status,x,x,padj\n007,0.01,Model 1,ADD,done,1.10,2,0.5\n")
    carried = found[["id", "input_model", "TEST", "input_status", "x", "x_2", "padj"]].iloc[0].tolist()
    assert carried == ["007", "Model 1", "ADD", "done", "1.10", "2", "0.5"]
    assert (found["status"][0], found["p"][0]) == ("ok", 0.01)


def test_columns_can_be_mapped_and_unmapped(tmp_path):
    text = "Nr,P_orig,gamma\n1,0.001,0.4\n"
    with pytest.raises(nullbound.InputError, match=r'“P_orig”.*columns: \{p: "P_orig"\}'):
        table(tmp_path, text)
    assert table(tmp_path, text, columns={"p": "P_orig", "gamma": None})["bound_ratio"][0] == pytest.approx(
        0.2
    )
    with pytest.raises(nullbound.InputError, match="did you mean “Nr”"):
        table(tmp_path, text, columns={"p": "P_orig", "id": "Nr2"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('estimate,se\n"1,234",500\n', "could be a decimal or thousands"),
        ("statistic,df\n2.5,10\n", "could be a t, z, r or chi2"),
        ("estimate,ci_low,ci_high\n0.5,0.25,1.0\n", "could be a difference or a ratio"),
        ("id,estimate,se\na,0.5,\n", "needs `estimate` and `se`"),
    ],
)
def test_ambiguous_rows_name_the_cause(tmp_path, text, cause):
    row = table(tmp_path, text).iloc[0]
    assert row["status"] == "problem" and cause in row["note"]


def test_settings_settle_ambiguities(tmp_path):
    assert table(tmp_path, 'estimate,se\n"1,234",500\n', decimal="point")["estimate"][0] == 1234
    assert table(tmp_path, 'estimate,se\n"1,234",500\n', decimal="comma")["estimate"][0] == 1.234
    assert table(tmp_path, "statistic,df\n2.5,10\n", test="chi2")["p"][0] == pytest.approx(
        stats.chi2.sf(2.5, 10)
    )


def expanding_archive():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 110_000_000)
    return buffer.getvalue()


REFUSED = {
    "empty.csv": (lambda: b"", "is empty"),
    "blank.csv": (lambda: b"\n\n", "no table of results"),
    "header.csv": (lambda: b"id,p\n", "no rows"),
    "picture.png": (lambda: b"\x89PNG\r\n\x1a\n" + np.random.default_rng(0).bytes(5000), "not text|binary"),
    "shopping.csv": (lambda: b"item,price\nmilk,2\n", "hold no p-value or test"),
    "q-values.csv": (lambda: b"gene,FDR\na,0.01\n", "can be smaller than their p-values"),
    "no-header.csv": (lambda: b"a,0.01\nb,0.02\n", "columns have no names"),
    "minus-log.csv": (lambda: b"SNP,P\na,0.4\nb,2.2\nc,39.1\n", "above 1.*neg_log10_p"),
    "descriptives.csv": (lambda: b"label,mean,sd,n\nAge,41.2,9.5,120\n", "only describe samples"),
    "strange-p.csv": (lambda: b"id,beta,se,P_SPA\na,0.5,0.1,0.02\n", "“P_SPA” may hold p-values"),
    "two-p.csv": (lambda: b"p,p_value\n0.1,0.2\n", "more than one column could be `p`"),
    "twice.csv": (lambda: b"p,p\n0.1,0.2\n", "rename all but"),
    "quote.csv": (lambda: b'id,p\n"a,0.1\nb,0.2\n', "never closed"),
    "cut.csv.gz": (lambda: VARIANTS["zipped.csv.gz"][:60], "cut short"),
    "cut.xlsx": (lambda: VARIANTS["sheets.xlsx"][:900], "cut short"),
    "cut.parquet": (lambda: VARIANTS["columns.parquet"][:900], "cut short"),
    "cut.json": (lambda: VARIANTS["records.json"][:90], "cut short"),
    "locked.xlsx": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000), "password"),
    "fake.xls": (lambda: b"nonsense" * 100, "not really .* workbook"),
    "expands.xlsx": (expanding_archive, "expands"),
    "expands.csv.gz": (lambda: gzip.compress(b"p\n" + b"0.5\n" * 30_000_000), "expands"),
    "one-line.csv": (lambda: b"p," * 600_000, "more than 1 MB"),
    "prose.txt": (
        lambda: b"Dear editor, please find our paper attached.\n",
        "no statistical result was found",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(nullbound.InputError, match=f"^{name}: .*({cause})") as refusal:
        table(tmp_path, content(), name)
    assert "\n" not in str(refusal.value)


def test_the_limit_on_rows(tmp_path, monkeypatch):
    assert limits.MAX_ROWS >= 20_000_000
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    with pytest.raises(nullbound.InputError, match="limit of 3 rows"):
        table(tmp_path, "p\n" + "0.1\n" * 4)


def test_a_file_that_ends_in_the_middle_of_a_row(tmp_path):
    assert list(table(tmp_path, "id,p,n\na,0.0123,9\nb,0.0")["status"]) == ["ok", "problem"]


def test_random_cells_never_crash():
    rng = np.random.default_rng(12)
    cells = [
        "",
        "0",
        "1",
        "2",
        "3",
        "-1",
        "0.5",
        "0.999",
        "30",
        "1e9",
        "1e99",
        "-1e99",
        "1e-99",
        "1e400",
        "1e-400",
        "NA",
        "x",
        "5%",
        "<.05",
        "1,5",
    ]
    names = [
        "statistic",
        "df",
        "df1",
        "df2",
        "n",
        "n1",
        "n2",
        "successes",
        "events1",
        "events2",
        "mean",
        "sd",
        "mean1",
        "sd1",
    ]
    names += ["mean2", "sd2", "estimate", "se", "ci_low", "ci_high", "null_value", "p", "assumed_effect"]
    odds = np.array([5, 1, 3, 3, 3, 1, 3, 1, 3, *[0.4] * 11])
    frame = pd.DataFrame({name: rng.choice(cells, 12_000, p=odds / odds.sum()) for name in names})
    frame["test"] = rng.choice(
        [
            "",
            "z",
            "t",
            "f",
            "chi2",
            "r",
            "binomial",
            "mean",
            "welch",
            "student",
            "fisher",
            "estimate",
            "ratio",
        ],
        len(frame),
    )
    frame["alternative"] = rng.choice(["", "greater", "less"], len(frame))
    frame["model"] = rng.choice(
        ["", "", "point(0.3)", "spread(2)", "normal(1, 0.1)", "beta(2, 3)"], len(frame)
    )
    frame["p"] = frame["p"].where(rng.uniform(size=len(frame)) < 0.3, "")
    found = nullbound.analyze(frame, rope="[0.1, 0.6]", columns={"p": "p"})
    usable = found[found["status"] == "ok"]
    assert len(found) == len(frame) and len(usable) > 1500 and usable["test"].nunique() == 13
    assert usable["p"].between(1e-300, 1).all() and not np.isinf(found.select_dtypes(float)).any(axis=None)
    modelled = usable[usable["model"].notna() & (usable["p_relation"] == "=")]
    assert modelled["check_p"].between(1e-300, 1).all() and modelled["log10_bf10"].notna().all()
    assert found["note"][found["status"] != "ok"].notna().all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("label", ["Guë Râgä-Saçbülô", "±", "Débit à 3 mois", "µg", "São Paulo"])
def test_letters_survive_in_a_short_file(tmp_path, label, encoding):
    assert table(tmp_path, f"label,p\n{label},0.01\n".encode(encoding))["label"][0] == label


def test_full_width_digits(tmp_path):
    assert table(tmp_path, "id,p\na,０．０２\n")["p"][0] == 0.02


@pytest.mark.parametrize(("total", "status"), [("0.75,0.3", "skipped"), ("0.4,0.3", "ok")])
def test_a_row_of_sums_is_no_result(tmp_path, total, status):
    found = table(tmp_path, f"id,estimate,se\na,0.5,0.2\nb,0.25,0.1\nTotal,{total}\n")
    assert list(found["status"]) == ["ok", "ok", status]


def test_a_bad_row_is_not_taken_for_a_header(tmp_path):
    found = table(tmp_path, "label,test,p\nfirst,p,0.1\nOutcome,p,oops\n")
    assert list(found["status"]) == ["ok", "problem"]


def test_ns_beside_a_statistic_is_a_mark_as_stars_are(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,t (df)\na,3.10** (20)\nb,1.20 NS (20)\nc,0.40 n.s. (20)\n")
    assert nullbound.analyze(path)["p"].tolist() == pytest.approx(2 * stats.t.sf([3.1, 1.2, 0.4], 20))
