"""What differs between two runs, and why."""

import polars as pl

from analysis.records import findings, record
from nullbound.analysis import changes


def between(before, now, **differ):
    table = changes.between(before.lazy(), now.lazy(), **{"settings": False, "software": False} | differ)
    return table.select("change", "cause", "what", "reversed").rows()


def without_roles(table):
    """As entries were written before results had roles."""
    return table.drop("role", "hypothesis", "reasons", "flag", "needed_power")


def test_new_ids_and_roles_are_no_change():
    before = without_roles(findings([record(p=".01"), record(p=".2")]))
    now = findings([record(p=".2", id="b", label="B"), record(p=".01", id="a", role="primary")])
    assert between(before, now, software=True, data=False) == []
    assert changes.bounds_of(before.lazy(), changes.identify(now.lazy(), [2])) == [1.0]


def test_a_better_reading_of_the_same_files_is_due_to_the_software():
    before = without_roles(findings([record(p="<.001"), record(p=".03"), record(p=".05")]))
    interval = {"estimate": "0.62", "ci_low": "0.50", "ci_high": "0.77"}
    now = findings([record("ratio", "<.001", id="a", **interval), record(p=".03", id="b", role="baseline")])
    found = between(before, now, software=True, data=False)
    assert [(change, cause, turned) for change, cause, _, turned in found] == [
        ("changed", "software", True),
        ("changed", "software", False),
        ("removed", "software", False),
    ]
    assert {cause for _, cause, _, _ in between(before, now, software=True)} == {"data or software"}


def test_a_reversal_through_the_family_is_not_put_down_to_the_software_alone():
    """Of 200 tests, p = .00026 is a discovery beside p = .0003, and none without it."""
    rest = [record(p=".9", id=str(at)) for at in range(198)]
    before = findings([record(p=".00026", id="a"), record(p=".0003", id="b"), *rest])
    now = findings([record(p=".00026", id="a", model="spread(3)"), record(p=".5", id="b"), *rest])
    assert [row[1] for row in between(before, now, software=True) if row[3]] == ["data or software"]


def test_a_new_default_model_is_due_to_the_software():
    cells = {"test": "t", "statistic": 4, "df": 30}
    before = without_roles(findings([record(**cells)], model="none"))
    assert [row[:2] for row in between(before, findings([record(**cells)]), software=True)] == [
        ("changed", "software")
    ]


def test_an_edited_role_is_a_change_of_data():
    before, now = (findings([record(p=".01", id="a", role=role)]) for role in ("finding", "cited"))
    assert between(before, now) == [("changed", "data", "role", False)]


def test_a_result_that_moves_in_its_paper_is_the_same():
    before = findings([record(p=".01", places="abstract")]).lazy()
    assert changes.same_rows(before, before.with_columns(places=pl.lit("table 2")))
