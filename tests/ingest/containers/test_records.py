import io
import json
import re
import zipfile

import pandas as pd
import polars as pl
import pytest

import nullbound
from ingest.containers.opening import opened, texts
from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import Citation, Notice
from nullbound.ingest.containers.records import grid_of_frame
from nullbound.ingest.entries import Entry
from nullbound.results.reasons.tabular import Container


def test_half_a_character_is_replaced(tmp_path):
    [grid] = opened(tmp_path, "a.json", r'[{"a\udc00": "b\ud800", "p": 0.010, "c": "\ud83d\ude00"}]')
    assert texts(grid) == [["a\ufffd", "p", "c"], ["b\ufffd", "0.010", "😀"]]
    frame = pd.DataFrame({"a": pd.Series(["b\ud800", None], dtype=object), "p": [0.5, None]})
    assert texts(grid_of_frame(frame)) == [["a", "p"], ["b\ufffd", "0.5"], ["", ""]]


@pytest.mark.parametrize("size", [0, 3, 2500])
def test_parquet_keeps_every_row(tmp_path, size):
    pl.DataFrame({"n": pl.Series(range(size), dtype=pl.Int64)}).write_parquet(data := io.BytesIO())
    [grid] = opened(tmp_path, "a.parquet", data.getvalue())
    rest = [row for block in grid.rest for row in block.rows()]
    head = [(grid.number(at), row[0]) for at, row in enumerate(texts(grid))]
    assert head + rest == [(0, "n"), *((at + 1, str(at)) for at in range(size))]


def trial(number="NCT1", outcome="PRIMARY", **analysis):
    outcomes = [{"title": "Pain", "type": outcome, "analyses": [{"groupIds": ["a", "b"], **analysis}]}]
    return {
        "protocolSection": {
            "identificationModule": {"nctId": number, "briefTitle": "A trial"},
            "statusModule": {"resultsFirstPostDateStruct": {"date": "2020-05-07"}},
        },
        "resultsSection": {"outcomeMeasuresModule": {"outcomeMeasures": outcomes}},
    }


@pytest.mark.parametrize(
    "kind, numbers, test",
    [
        ("Hazard Ratio (HR)", "0.98 0.94 1.02", "ratio"),
        ("Hazard Ratio, log", "0.98 0.94 1.02", "p"),
        ("Hazard Ratio, log", "0.50 0.25 1.00", "ratio"),
        ("Hazard Ratio, log", "0.50 0.10 0.90", "estimate"),
        ("Odds Ratio, log", "-0.2 -0.5 0.1", "estimate"),
        ("GMT", "1.02 0.93 1.11", "p"),
        ("LS mean", "-2.0 -3.0 -1.0", "estimate"),
        ("Percent change ratio", "0.90 0.80 1.01", "p"),
        ("Ratio of means", "98.0 90.0 106.7", "p"),
        ("Mean Difference (Net)", "1.02 0.93 1.11", "estimate"),
        ("Mean Difference (Net)", "1.00 0.50 2.00", "p"),
        ("Vaccine efficacy", "60 40 73", "p"),
    ],
)
def test_what_may_be_a_ratio_is_never_tested_against_zero(tmp_path, kind, numbers, test):
    cells = dict(zip(["paramValue", "ciLowerLimit", "ciUpperLimit"], numbers.split(), strict=True))
    _, entry = opened(tmp_path, "a.json", json.dumps(trial(paramType=kind, **cells)))
    assert (entry.cells["test"], entry.status) == (test, "skipped" if test == "p" else "ok")


@pytest.mark.parametrize(
    "outcome, design, comment, role, hypothesis",
    [
        ("PRIMARY", "SUPERIORITY", "", "primary", None),
        ("SECONDARY", "NON_INFERIORITY", "", "secondary", "noninferiority"),
        ("POST_HOC", "EQUIVALENCE", "", None, "equivalence"),
        ("PRIMARY", "NON_INFERIORITY_OR_EQUIVALENCE", "Bioequivalence", "primary", "equivalence"),
        ("PRIMARY", "NON_INFERIORITY_OR_EQUIVALENCE_LEGACY", "", "primary", "noninferiority"),
    ],
)
def test_roles_and_hypotheses(tmp_path, outcome, design, comment, role, hypothesis):
    record = trial(outcome=outcome, nonInferiorityType=design, nonInferiorityComment=comment, pValue="0.01")
    citation, entry = opened(tmp_path, "a.json", json.dumps(record))
    assert citation == Citation("A trial", 2020, "ClinicalTrials.gov")
    assert (entry.cells.get("role"), entry.cells.get("hypothesis")) == (role, hypothesis)


@pytest.mark.parametrize("token", [None, "abc"])
def test_a_reply_says_whether_it_has_further_pages(tmp_path, token):
    reply = {"studies": [trial(pValue="0.01")], "nextPageToken": token}
    notices = [block for block in opened(tmp_path, "a.json", json.dumps(reply)) if isinstance(block, Notice)]
    assert [notice.reason for notice in notices] == [Container.FURTHER_PAGES] * bool(token)


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, json.dumps(content))
    return data.getvalue()


def test_the_zip_of_a_search_accounts_for_every_trial(tmp_path):
    without = {"protocolSection": {"identificationModule": {"nctId": "NCT2"}}}
    blocks = opened(tmp_path, "a.zip", zipped({"NCT1.json": trial(pValue="0.01"), "NCT2.json": without}))
    assert all(isinstance(block, Entry) for block in blocks)
    assert [(entry.cells["id"], entry.status) for entry in blocks] == [
        ("NCT1-1-1", "ok"),
        ("NCT2", "skipped"),
    ]
    with pytest.raises(InputError, match="unpack it"):
        opened(tmp_path, "b.zip", zipped({"NCT1.json": trial(), "notes.csv": 1}))


def test_a_comment_may_show_that_a_difference_is_a_ratio(tmp_path):
    numbers = {"paramValue": "1.02", "ciLowerLimit": "0.93", "ciUpperLimit": "1.11"}
    record = trial(paramType="Mean Difference (Net)", estimateComment="Ratio of geometric means", **numbers)
    assert opened(tmp_path, "a.json", json.dumps(record))[1].cells["test"] == "p"


@pytest.mark.parametrize(
    "comment, sides, reasons",
    [
        ("Hochberg procedure", "TWO_SIDED", ["adjusted"]),
        ("No adjustment for multiplicity", "TWO_SIDED", []),
        ("1-sided", "TWO_SIDED", ["one_sided"]),
        ("1-sided", "ONE_SIDED", ["one_sided"]),
        ("", "ONE_SIDED", ["one_sided"]),
    ],
)
def test_what_a_record_says_of_its_p_value(tmp_path, comment, sides, reasons):
    (tmp_path / "a.json").write_text(
        json.dumps(trial(pValue="0.01", pValueComment=comment, ciNumSides=sides))
    )
    [codes] = nullbound.analyze(tmp_path / "a.json")["reasons"].fillna("")
    assert re.findall(r"\b(?:adjusted|one_sided)\b", codes) == reasons


@pytest.mark.parametrize("limit, side", [("ciLowerLimit", "greater"), ("ciUpperLimit", "less")])
def test_a_one_sided_interval_gives_its_error_and_side(tmp_path, limit, side):
    numbers = {"paramValue": "-2.0", limit: "-3.96" if side == "greater" else "-0.04", "ciPctValue": "97.5"}
    record = trial(paramType="Mean Difference (Net)", ciNumSides="ONE_SIDED", **numbers)
    cells = opened(tmp_path, "a.json", json.dumps(record))[1].cells
    assert (cells["alternative"], float(cells["se"])) == (side, pytest.approx(1, abs=1e-4))
