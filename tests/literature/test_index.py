import io
import shutil
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.special import ndtr

from nullbound.analysis.export import write_results
from nullbound.literature import export, lines, table
from nullbound.literature.listed import Listed, State
from nullbound.pipeline import index
from support import ROOT, cli, pdf_pages, says, write

EXAMPLE = [0.04] * 11 + [0.01] * 24 + [0.001] * 33  # Hung and Fithian's counts


def csv(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))]) + "\n"


def selected(size, seed=1):
    rng = np.random.default_rng(seed)
    p = 2 * ndtr(-np.abs(rng.normal(size=9 * size) + 2.5 * (rng.random(9 * size) < 0.4)))
    return p[(p < 0.05) | (rng.random(len(p)) < 0.2)][:size]


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_a_lone_table_gives_the_worked_example_beside_the_bound(desk):
    desk.build(desk.study("field", csv("p", EXAMPLE + [0.3] * 10)))
    names = "group", "level", "papers", "significant", "false_estimate", "false_limit", "bound_posterior"
    assert pick(desk.rows("literature.csv"), *names) == [
        ("all", 0.05, 78, 68, 22, 32, 1),
        ("all", 0.005, 78, 33, 2.2, 6, pytest.approx(10 / 11)),
        ("all", 0.000275, 78, 0, 0, 0, pytest.approx(0.05)),
    ]
    assert "Each row is taken as a paper" in desk.page()
    assert "at most 48%" in desk.page()  # 32/68 is 47.06%, and an upper limit is rounded up


def test_the_third_level_follows_the_settings_of_most_findings(desk):
    lenient = {"prior_null": 0.5, "gamma": 0.05}
    desk.build(desk.study("a", "p\n.01\n"), desk.study("b", "p\n.01\n.02\n", settings=lenient))
    assert pick(desk.rows("literature.csv"), "level", "bound_posterior") == [
        (0.05, pytest.approx(0.5)),
        (0.005, pytest.approx(0.05)),
    ]


def test_only_findings_count_and_papers_can_weigh_equally(desk):
    many = csv(
        "p,role", [1e-6, 0.5, 0.5, 0.5, 1e-9, 1e-9], ["primary"] + ["finding"] * 3 + ["cited", "baseline"]
    )
    desk.build(
        desk.study("many", many), desk.study("one", "t,df,p\n9,40,.3\n"), desk.study("two", "p\n1e-7\n")
    )
    first = desk.rows("literature.csv")[0]
    assert (first["papers"], first["findings"], first["significant"]) == (3, 6, 2)
    assert (first["improbable_share"], first["improbable_share_by_paper"]) == pytest.approx((2 / 6, 1.25 / 3))
    assert (first["flagged_share"], first["decision_share_by_paper"]) == pytest.approx((1 / 6, 1 / 3))
    names = "results", "findings", "null_improbable", "inconsistent"
    assert pick(desk.rows("index.csv"), *names) == [(6, 4, 1, 0), (1, 1, 0, 1), (1, 1, 1, 0)]
    assert len(desk.rows("all-results.csv")) == 8


def test_a_line_has_the_settings_of_its_lowest_bound(desk):
    desk.build(desk.study("a", "p,gamma\n>.05,.2\n.001,\n.002,.05\n"))
    assert pick(desk.rows("index.csv"), "smallest_bound", "gamma") == [(pytest.approx(0.4 / 11), 0.05)]


@pytest.mark.parametrize("column", ["DOI", "study", "id", "label", "source"])
def test_paper_names_a_column_by_the_files_own_name(desk, column):
    p, papers = np.repeat(EXAMPLE, 4), np.repeat([f"doc {n}" for n in range(68)], 4)
    desk.build(desk.study("field", csv(f"{column},p", papers, p), settings={"paper": column.lower()}))
    first = desk.rows("literature.csv")[0]
    assert (first["papers"], first["false_estimate"]) == (68, 88)
    assert first["false_limit"] >= 4 * 32  # independent results would give 106


def test_a_paper_is_one_in_whichever_study_it_stands(desk):
    settings = {"paper": "doi"}
    first = desk.study("a", "doi,p\n10.1/x,.01\n10.1/y,.02\n,.03\n,.04\n", settings=settings)
    desk.build(first)
    assert desk.rows("literature.csv")[0]["papers"] == 4  # in a lone table, a row with no name stands alone
    desk.build(first, desk.study("b", "doi,p\n10.1/X,.01\n,.5\n", settings=settings), **settings)
    assert pick(desk.rows("literature.csv")[:1], "papers", "findings") == [(4, 6)]  # x, y, a and b


def test_the_index_says_what_was_edited(desk):
    edits = "id,role,label\na,nuisance,\nb,,Recall\n"
    write(desk.folder / "1", {"a.edits.csv": edits})
    desk.build(desk.study("a", "id,p\na,.5\nb,.01\nc,.02\n"))
    assert pick(desk.rows("index.csv"), "findings", "edited", "left_out") == [(2, 2, 1)]
    assert "2 results were edited or added, 1 of them left out" in desk.page()


def test_a_manuscript_is_one_paper(desk):
    desk.build(
        desk.study("paper", "".join(f"Item {n} differed, t({n + 20}) = 2.4.\n\n" for n in range(40)), "md")
    )
    assert pick(desk.rows("literature.csv")[:1], "papers", "findings", "false_limit") == [(1, 40, None)]
    assert "There are too few results for" in desk.page()


def test_settings_that_name_no_column_are_problems(desk):
    study = desk.study("a", csv("p", EXAMPLE), settings={"paper": "doi", "group_by": ["field"]})
    paper, group = desk.build(study)
    assert "“doi”" in paper and "“field”" in group and "“doi”" in desk.page()
    assert pick(desk.rows("literature.csv")[:1], "papers", "false_limit") == [(1, None)]


def test_groups_come_from_columns_or_from_the_papers(desk):
    settings = {"group_by": ["Year", "journal", "arm"]}
    studies = (
        desk.study("a", "p,year,arm\n.01,2019,10\n.5,,9\n", settings=settings, year=2001, journal="PLoS ONE"),
        desk.study("b", "p\n1e-6\n", settings=settings, year=2019, journal="PLOS ONE"),
    )
    assert desk.build(*studies, **settings) == []
    assert pick(
        desk.rows("literature.csv")[::3], "group_by", "group", "papers", "findings", "significant"
    ) == [
        (None, "all", 2, 3, 2),
        ("Year", "2001", 1, 1, 0),
        ("Year", "2019", 2, 2, 2),
        ("journal", "PLoS ONE", 2, 3, 2),
        ("arm", "9", 1, 1, 0),
        ("arm", "10", 1, 1, 1),
        ("arm", "unknown", 1, 1, 1),
    ]


def test_each_group_is_estimated_as_if_it_stood_alone(desk):
    years, p = np.repeat([2001, 2002], 150), selected(300)
    desk.build(desk.study("a", csv("year,p", years, p), settings={"group_by": ["year"]}))
    names = "false_estimate", "false_limit", "replication_rate", "replication_low", "selection_p"
    together = pick(desk.rows("literature.csv")[6:], *names)
    desk.build(desk.study("a", csv("p", p[150:])))
    assert pick(desk.rows("literature.csv"), *names) == together and None not in together[0]


def test_columns_that_nobody_named_stay_private(desk):
    ours = desk.study("ours", "p,email\n.01,ada@example.org\n")
    theirs = desk.study("theirs", "p\n.02\n", settings={"group_by": ["email"]})
    desk.build(ours, theirs)
    assert list(desk.rows("all-results.csv")[0]) == list(table.SCHEMA)
    assert [name for name in index.FILES if b"ada@" in (desk.out / name).read_bytes()] == []


def test_a_screen_is_listed_but_not_pooled(desk):
    screen, small = (
        desk.study(name, csv("p", [0.5] * size)) for name, size in (("big", 10_001), ("b", 10_000))
    )
    desk.build(screen, small)
    assert pick(desk.rows("index.csv"), "findings", "screen") == [(10_001, True), (10_000, False)]
    assert desk.rows("literature.csv")[0]["findings"] == 10_000
    assert len(desk.rows("all-results.csv")) == 20_001
    assert "left out of the pooled figures: big." in desk.page()


def test_a_pooled_mean_is_told_beside_its_inconclusive_rows(desk):
    desk.build(desk.study("meta", csv("estimate,se", [0.3] * 30, [0.2] * 30), settings={"pool": True}))
    assert pick(desk.rows("index.csv"), "null_improbable", "improbable_means") == [(0, 1)]
    assert "improbable for the mean of 1 meta-analysis" in desk.page()


def test_papers_with_no_test_are_no_problem(desk):
    desk.build(Listed("essay", State.NO_TEST), Listed("review", State.NO_TEST))
    assert desk.rows("literature.csv") == desk.rows("all-results.csv") == []
    assert "No test was found in 2 papers" in desk.page() and "could not" not in desk.page()


def test_changes_are_kept_until_something_else_changes(desk):
    a, b, c = (desk.study(name, "p\n.01\n") for name in "abc")
    desk.build(a, b, c)
    assert "What changed" not in desk.page()
    later = replace(a, version="a new release"), desk.study("b", "p\n.02\n"), desk.study("d", "p\n1e-6\n.4\n")
    desk.build(*later)
    told = "1 study added (d). 1 study removed (c). 1 study changed (b). Findings: from 3 to 4."
    assert told in desk.page()
    first = {name: (desk.out / name).read_bytes() for name in index.FILES}
    shutil.rmtree(desk.folder / "memory")
    desk.build(*later)
    assert {name: (desk.out / name).read_bytes() for name in index.FILES} == first
    (desk.out / "index.json").write_text('{"now": 3')
    desk.build(*later)
    assert "What changed" not in desk.page()


def test_one_more_study_opens_few_others_and_gives_what_a_fresh_build_does(desk):
    one = desk.study("one", csv("p", selected(3)))
    studies = [replace(one, name=f"s{n:03d}") for n in range(300)]
    desk.build(*studies)
    assert len(list((desk.folder / "memory").rglob("*.parquet"))) < 15  # and not a file for each study
    new = desk.study("s299b", "p\n.03\n")
    lost = [replace(study, findings=desk.folder / "lost") for study in studies[:100]]
    desk.build(*lost, *studies[100:], new)
    kept = desk.rows("all-results.csv"), desk.rows("literature.csv")
    for path in (desk.folder / "memory").rglob("*.*"):
        path.write_bytes(path.read_bytes()[:20])
    desk.build(*studies, new)
    assert (desk.rows("all-results.csv"), desk.rows("literature.csv")) == kept
    assert [row["study"] for row in kept[0][::3]] == [study.name for study in (*studies, new)]


def test_a_changed_p_is_not_served_from_memory(desk):
    for p, estimate in ((0.04, 24), (0.02, 22)):
        desk.build(desk.study("a", csv("p", [*EXAMPLE, p])))
        assert desk.rows("literature.csv")[0]["false_estimate"] == estimate


def test_the_whole_report(typeset):
    text = csv("year,p", np.repeat(range(2011, 2015), 150), selected(600))
    typeset.build(typeset.study("field", text, settings={"group_by": ["year"]}))
    says(
        typeset.out / "index.pdf",
        *("selection at 0.05", "The test says nothing of any one paper", "The estimate errs upward"),
        *("Real rates are lower", "The literature over the years", "It is not the probability that"),
    )


def test_no_step_is_not_called_no_selection(desk):
    desk.build(desk.study("a", csv("p", (np.arange(500) + 0.4321) / 500)))
    assert "does not show that there was no selection" in desk.page()
    assert "too few results for the number of false claims and the expected replication rate" in desk.page()


def test_the_examples_take_one_page_and_table_prints_all_results(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "in")
    assert cli("run", "in", "--set", "reports=none", "--cores", 1, cwd=tmp_path).returncode == 0
    assert len(pdf_pages(tmp_path / "results/index.pdf")) == 1
    says(tmp_path / "results/index.pdf", "There are too few results for")
    assert cli("table", "in", cwd=tmp_path).stdout == (tmp_path / "results/all-results.csv").read_text(
        "utf-8"
    )


def test_a_users_template_still_replaces_a_block(desk):
    block = '{% extends "default/index.html.j2" %}{% block figure %}Ours: {{ lines[0].study }}{% endblock %}'
    write(desk.folder, {"mine/index.html.j2": block})
    desk.build(desk.study("a", "p\n.01\n"), desk.study("b", "p\n.01\n"), templates="mine")
    assert "Ours: a" in desk.page()


def test_every_column_is_documented():
    manual = (ROOT / "docs/literature.md").read_text("utf-8")
    stems = {name.partition("_share")[0] for name in (*lines.COLUMNS, *export.COLUMNS, *table.SCHEMA)}
    assert sorted(name for name in stems if f"`{name}" not in manual) == []


def test_a_group_that_prints_only_limits_is_marked(desk):
    text = csv("field,p", ["cells"] * 68 + ["minds"] * 68, ["<.05"] * 68 + EXAMPLE)
    desk.build(desk.study("a", text, settings={"group_by": ["field"]}))
    assert pick(desk.rows("literature.csv")[3::3], "barely_limits", "false_estimate") == [(68, 68), (0, 22)]
    assert "cells ‡" in desk.page() and "minds ‡" not in desk.page() and "That limit is loose" in desk.page()


def test_a_column_named_like_a_pattern_is_only_a_column(desk):
    study = desk.study("a", "p,^a.*$\n.01,=1+1\n", settings={"group_by": ["^a.*$"]})
    assert desk.build(study) == [] and desk.rows("literature.csv")[3]["group"] == "'=1+1"
    file = io.BytesIO()
    write_results([pl.read_parquet(study.findings)], file)
    assert file.getvalue().endswith(b",'=1+1\n")
