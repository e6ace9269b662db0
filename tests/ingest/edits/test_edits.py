"""The sheet of edits: writing it, applying it, and never losing what was typed."""

import csv
import random

import pytest
import xlsxwriter
from python_calamine import load_workbook
from scipy import stats

import nullbound
from nullbound.cli import main
from support import write

TABLE = "id,label,t,df,p\na,Recall,2.20,28,.036\nb,Speed,5.10,40,.4\nc,Mood,1.00,30,.33\n"
PAPER = """# Results

Recall improved after sleep, t(28) = 5.20, p < .001.

Speed did not change with practice, F(1, 40) = 1.20, p = .001.
"""


def edited(folder, edits, table=TABLE, **settings):
    write(folder, {"a.csv": table, "a.edits.csv": edits})
    return nullbound.analyze(folder / "a.csv", **settings)


def rows_of(path):
    header, *rows = load_workbook(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def save(path, rows):
    header = list(dict.fromkeys(name for row in rows for name in row))
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate([header, *([row.get(name, "") for name in header] for row in rows)]):
            sheet.write_row(at, 0, cells)


def test_cells_replace_what_was_read_and_leave_the_rest(tmp_path):
    found = edited(tmp_path, "id,label,role,gamma\na,Word recall,Primary,0.05\nb,,,\n")
    assert found["label"].tolist() == ["Word recall", "Speed", "Mood"]
    assert found["role"].tolist() == ["primary", "finding", "finding"]
    p = 2 * stats.t.sf(2.2, 28)
    assert found["bound_posterior"][0] == pytest.approx(10 / 11 * p / 0.05)
    assert found["reasons"].str.contains("edited", na=False).tolist() == [True, False, False]
    assert found["source"].tolist() == [f"a.csv, row {row}" for row in (2, 3, 4)]


@pytest.mark.parametrize(
    ("edits", "p", "consistency"),
    [
        ('id,result\nb,"F(1, 40) = 0.72, p = .40"', stats.f.sf(0.72, 1, 40), "consistent"),
        ("id,statistic\nb,0.85", 2 * stats.t.sf(0.85, 40), "consistent"),
        ("id,p\nb,<.001", 2 * stats.t.sf(5.1, 40), "consistent"),
        ("id;p;alternative\nb;<,001;greater", stats.t.sf(5.1, 40), "consistent"),
        ("id,result\nb,t(40) = 3.00", 2 * stats.t.sf(3, 40), ""),
    ],
)
def test_a_corrected_test_is_computed_again(tmp_path, edits, p, consistency):
    row = edited(tmp_path, edits).fillna({"consistency": ""}).iloc[1]
    assert (row["p"], row["consistency"], row["label"]) == (pytest.approx(p), consistency, "Speed")


def test_a_result_that_is_left_out_keeps_its_row_and_leaves_the_family(tmp_path):
    found = edited(tmp_path, "id,role\nc,nuisance\n")
    assert found["family_size"].tolist()[:2] == [2, 2] and found["conclusion"].isna().tolist()[2]
    assert "left_out" in found["reasons"][2].split()


def test_a_dismissed_flag_changes_no_number(tmp_path):
    before, after = edited(tmp_path, "id,dismiss\nb,no\n"), edited(tmp_path, "id,dismiss\nb,Yes\n")
    assert before["flag"][1] == "decision" and after["flag"].isna().all()
    assert after["p"].tolist() == before["p"].tolist() and "flag_dismissed" in after["reasons"][1]


def test_a_new_id_adds_a_result(tmp_path):
    row = edited(tmp_path, "id,result,label\nnew,z = 4.0,Missed\n").iloc[3]
    assert (row["id"], row["label"], row["source"]) == ("new", "Missed", "a.edits.csv, row 2")
    assert row["p"] == pytest.approx(2 * stats.norm.sf(4)) and row["family_size"] == 4


def test_a_row_that_could_not_be_read_is_mended_or_set_aside(tmp_path):
    found = edited(tmp_path, "id,p,role\na,.01,\nb,,cited\n", "id,p\na,o.01\nb,1.7\nc,.2\n")
    assert found["status"].tolist() == ["ok", "skipped", "ok"] and found["p"][0] == 0.01


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ("id,role\nz,primary", "row 2: “z” is no longer among the results"),
        ("id,read_result,result\nz,t(9) = 2,t(9) = 3", "row 2: “z” is no longer among the results"),
        ("id,role\na,main", "row 2: `role` must be one of"),
        ("id,gamma\na,7", "row 2, column “gamma”"),
        ("id,result\na,significant", "cannot be read as one result"),
        ("id,role\na,primary\na,cited", "more than one row"),
        ("id,role\n,primary", "has no `id`"),
        ("id,lable\na,Recall of words", "call it `label`"),
        ("id,t\na,3", "call it `statistic`"),
    ],
)
def test_an_edit_that_cannot_be_applied_is_reported(tmp_path, edits, message):
    with pytest.warns(UserWarning, match=message):
        found = edited(tmp_path, edits)
    assert len(found) == 3 and not found["reasons"].str.contains("edited", na=False).any()


def test_a_sheet_without_ids_stops_the_study(tmp_path):
    with pytest.raises(nullbound.InputError, match=r"a\.edits\.csv: it has no column `id`"):
        edited(tmp_path, "label,role\nRecall,primary\n")


def test_edits_follow_a_manuscript_through_rewording_and_refreshing(tmp_path, capsys):
    paper, sheet = write(tmp_path, {"paper.md": PAPER}) / "paper.md", tmp_path / "paper.edits.xlsx"
    assert main(["edit", str(paper)]) == 0
    recall, speed = rows_of(sheet)
    assert "t(28) = 5.20" in recall["read_result"] and speed["flag"] and not recall["flag"]
    save(sheet, [recall | {"role": "primary", "checked by": "=me"}, speed | {"dismiss": "yes"}])

    paper.write_text(
        "# Results\n\nAge mattered, z = 2.5, p = .012. After sleep, recall rose, t(28) = 5.20, p < .001."
    )
    with pytest.warns(UserWarning, match="row 3: .* no longer among the results"):
        assert nullbound.analyze(paper)["role"].tolist() == ["finding", "primary"]
    assert main(["edit", str(paper)]) == 1 and "1 edit whose result" in capsys.readouterr().err
    assert [(row["role"], row["dismiss"]) for row in rows_of(sheet)] == [
        ("", ""),
        ("primary", ""),
        ("", "yes"),
    ]


def test_an_untouched_sheet_changes_nothing_and_is_no_study(tmp_path):
    write(tmp_path, {"s/study.yaml": "title: S", "s/a.csv": TABLE})
    before = nullbound.analyze(tmp_path / "s")
    assert main(["edit", str(tmp_path / "s")]) == 0 and (tmp_path / "s/study.edits.xlsx").exists()
    assert nullbound.analyze(tmp_path / "s").equals(before)


def test_every_row_can_be_named_whatever_its_id_and_the_order_of_rows(tmp_path):
    rng = random.Random(15)
    rows = [
        f"{rng.choice(['', 'age', '=sex', f'x{at}'])},{rng.choice([1.5, 2.5, at / 7]):.2f}"
        for at in range(40)
    ]
    write(tmp_path, {"a.csv": "id,z\n" + "\n".join(rows), "a.edits.csv": "id,comment\n"})
    assert main(["edit", str(tmp_path / "a.csv")]) == 0
    with (tmp_path / "a.edits.csv").open(encoding="utf-8-sig") as file:
        ids = [row["id"] for row in csv.DictReader(file)]
    assert len(set(ids)) == 40 and not any(name.startswith("=") for name in ids)
    edits = "id,label\n" + "".join(f'{name},"was {row}"\n' for name, row in zip(ids, rows, strict=True))
    rng.shuffle(rows)
    assert edited(tmp_path, edits, "id,z\n" + "\n".join(rows))["label"].tolist() == [
        f"was {row}" for row in rows
    ]


def test_a_corrected_number_leaves_the_limit_and_the_side_as_they_were(tmp_path):
    table = "id,t,df,p,alternative\na,2.0,30,<.001,greater\n"
    row = edited(tmp_path, "id,statistic\na,4.0\n", table).iloc[0]
    assert (row["p"], row["p_reported_relation"]) == (pytest.approx(stats.t.sf(4, 30)), "<")


def test_a_limit_on_a_log_scale_stays_a_limit(tmp_path):
    row = edited(tmp_path, "id,alternative\na,greater\n", "id,p\na,<1e-400\n").iloc[0]
    assert (row["log10_p"], row["p_relation"]) == (pytest.approx(-400), "<")


def test_an_adjusted_p_is_still_adjusted_once_its_statistic_is_corrected(tmp_path):
    row = edited(tmp_path, "id,statistic\na,3.1\n", "id,t,df,p_holm\na,3.0,60,.03\n").iloc[0]
    assert "adjusted" in row["reasons"].split() and not isinstance(row["flag"], str)


@pytest.mark.parametrize(("result", "size"), [("t(29) = 3.0", 30), ("r(40) = .5", 0)])
def test_sample_sizes_stay_only_if_the_test_does(tmp_path, result, size):
    found = edited(tmp_path, f"id,result\na,{result}\n", "id,t,n\na,2.0,30\nb,1.0,20\n")
    assert found["n"].fillna(0)[0] == size


def test_a_repeat_that_is_made_a_finding_repeats_nothing(tmp_path):
    result = "Recall improved after sleep, t(28) = 5.20, p < .001."
    paper = write(tmp_path, {"p.md": f"# Abstract\n\n{result}\n\n# Results\n\n{result}\n"}) / "p.md"
    repeat = nullbound.analyze(paper).query("role == 'repeat'")["id"].item()
    write(tmp_path, {"p.edits.csv": f"id,role\n{repeat},finding\n"})
    assert nullbound.analyze(paper)["repeat_of"].isna().all()


def test_a_hypothesis_may_be_spelled_as_in_a_table(tmp_path):
    found = edited(tmp_path, "id,hypothesis\na,Non inferiority\nb,non-inferiority\nc,Superiority\n")
    assert found["hypothesis"].tolist() == ["noninferiority", "noninferiority", "difference"]


def test_a_zero_among_exact_p_values_stays_the_limit_that_it_was_read_as(tmp_path):
    table = "id,p\na,0\nb,1.234567e-20\nc,0.3456789\n"
    row = edited(tmp_path, "id,alternative\na,greater\n", table).iloc[0]
    assert (row["p"], row["p_relation"], row["alternative"]) == (
        pytest.approx(1.234567e-20, abs=0),
        "<",
        "greater",
    )
