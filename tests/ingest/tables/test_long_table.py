"""A table that is read a block at a time gives what a short one does."""

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from scipy import stats

import nullbound
from nullbound.ingest.containers import limits, lines
from nullbound.ingest.tables import long_table
from support import table

Z = np.random.default_rng(11).normal(0, 2, 2600).round(3)
P = 2 * stats.norm.sf(np.abs(Z))
ROWS = [f'{at},"two\nlines, ""{at}""",{z:.3f},{p:.6g}' for at, (z, p) in enumerate(zip(Z, P, strict=True))]
ODD = [
    "Intercept,,9.000,",
    "gone,,NA,NA",
    "bad,,oops,",
    "id,label,z,p",
    "Note. Two-sided.",
    "wide,,1,0.3,9",
    *ROWS[:5],
    "cut,,1",
]


def test_odd_rows_are_treated_alike(tmp_path):
    short = table(tmp_path, "\n".join(["id,label,z,p", *ROWS[:5], *ODD]))
    long = table(tmp_path, "\n".join(["id,label,z,p", *ROWS, *ODD]))
    assert list(long["p"][:2600]) == pytest.approx(P) and long["label"][2599] == 'two\nlines, "2599"'
    assert long["source"][2599] == "study.csv, row 2601"
    assert list(long["status"][2600:]) == [
        "ok",
        "skipped",
        "problem",
        "skipped",
        "skipped",
        "problem",
        *["ok"] * 5,
        "problem",
    ]
    assert list(long["reasons"][2600:].fillna("")) == list(short["reasons"][5:].fillna(""))


def test_a_zero_waits_for_the_smallest_p_of_a_later_block(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "CHUNK_CHARACTERS", 20_000)
    rows = ["p", "0", *(f"{p:.6e}" for p in np.tile(P, 3)), "1.234e-90", ""]
    found = table(tmp_path, "\n".join(rows))
    assert (found["p_relation"][0], found["p"][0], len(found)) == ("<", 1.234e-90, 7802)


def test_a_second_table_is_not_read_under_the_first_header(tmp_path, monkeypatch):
    text = "\n".join(["id,label,z,p", *ROWS, "id,label,estimate,se", "a,,1,0.5", ""])
    assert list(table(tmp_path, text)["p"]) == pytest.approx([*P, 2 * stats.norm.sf(2)])
    monkeypatch.setattr(lines, "CHUNK_CHARACTERS", 20_000)
    for limit in (1000, 2099):
        monkeypatch.setattr(long_table, "MOST_HELD_ROWS", limit)
        with pytest.raises(nullbound.InputError, match="row 2602 starts a second table"):
            table(tmp_path, text)


def numbers(at):
    return f"{Z[at] / 4:.5f},0.25000,{P[at]:.6g}"


def listed(header, row, *last):
    return [header, *map(row, range(300)), *last]


SHAPES = {
    "genes": listed("gene,beta,se,p", lambda at: f"G{at},{numbers(at) if at % 70 != 69 else ',,'}"),
    "two names": listed(
        "gene,snp,beta,se,p,maf",
        lambda at: (
            f"{('', 'NA', 'TP53*', 'ABC', 'long ' * 20)[at % 5 * (at > 40)] or 'G1' * (at < 99)},"
            f"rs{at},{numbers(at)},0.2"
        ),
    ),
    "side by side": listed(
        "snp,beta_men,se_men,p_men,beta_women,se_women,p_women",
        lambda at: f"rs{at},{numbers(at) if at % 7 else 'NA,NA,NA'},{numbers(at + 1) if at % 3 else ',,'}",
    ),
    "groups": listed("Term,B,SE,p", lambda at: f"Level {at},{numbers(at)}" if at % 4 else f"Factor {at},,,"),
    "pairs": listed("group1,group2,estimate,se,p", lambda at: f"g{at % 20},g{at // 20},{numbers(at)}"),
    "a note": listed(
        "term,B,SE,p", lambda at: f"x{at},{numbers(at)}", "Note. Bonferroni-corrected p-values."
    ),
    "late roles": listed(
        "effect,term,estimate,std.error,p.value",
        lambda at: f"fixed,x{at},{numbers(at)}",
        *(f"{name},{numbers(0)}" for name in ("ran_pars,x", "fixed,(Intercept)", "fixed,Pooled effect")),
    ),
    "late repeats": listed(
        "Variable,Method,t,df",
        lambda at: f"v{at},Paired,{Z[at]},40",
        *("w,Pooled,3.2,40", "w,Satterthwaite,3.2,35.1"),
    ),
    "late error": listed(
        "Source,SS,df,F", lambda at: f"x{at},{4 + at}.0,1,{2 + at / 2}", "Residual,80.0,40,"
    ),
    "a sum": listed("term,z", lambda at: f"x{at},1.00", "Total,300.00"),
    "late values": listed("id,estimate,se,Pval_x", lambda at: f"r{at},1,2,{'0.3' if at > 99 else ''}"),
    "written out": listed("Outcome,Finding", lambda at: f'x{at},"t(40) = {Z[at]:.2f}, p = {P[at]:.3f}"'),
    "baseline": ["Baseline characteristics", *listed("Variable,p", lambda at: f"x{at},{P[at]:.4f}")],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_length_changes_nothing(tmp_path, monkeypatch, shape):
    text = "\n".join([*SHAPES[shape], ""])
    short = table(tmp_path, text)
    monkeypatch.setattr(limits, "WHOLE_ROWS", 60)
    monkeypatch.setattr(limits, "HEAD_ROWS", 40)
    pd.testing.assert_frame_equal(table(tmp_path, text), short, check_like=True)


def test_a_row_without_a_result_heads_no_group_in_a_long_list(tmp_path):
    assert table(tmp_path, "\n".join(SHAPES["genes"]))["label"].isna().all()


def test_many_stacked_tables_are_all_read(tmp_path):
    found = table(tmp_path, "id,z\na,1\n\nid,p\nb,0.5\n\n" * 400)
    assert list(found["p"]) == pytest.approx([2 * stats.norm.sf(1), 0.5] * 400)


def test_a_common_name_of_a_trait_leaves_its_rows_plain(tmp_path, monkeypatch):
    looked_at = []
    rows_of = long_table._rows
    monkeypatch.setattr(long_table, "_rows", lambda block: looked_at.append(len(block)) or rows_of(block))
    traits = ("Total cholesterol", "Testosterone", "Step count")
    lines = (f"{traits[at % 3]},rs{at},{numbers(at)}" for at in range(len(Z)))
    assert len(table(tmp_path, "\n".join(["trait,snp,beta,se,p", *lines, ""]))) == len(Z)
    assert sum(looked_at) <= long_table.SAMPLE_ROWS


def test_a_hidden_row_of_a_long_sheet_is_marked(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["z", *Z])
        sheet.set_row(2500, options={"hidden": True})
    reasons = nullbound.analyze(tmp_path / "a.xlsx")["reasons"].fillna("")
    assert list(np.flatnonzero(reasons.str.contains("hidden_row"))) == [2499]
