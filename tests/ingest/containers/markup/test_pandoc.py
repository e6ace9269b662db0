import pytest

from ingest.containers.samples import cells, grids, read, texts

SIMPLE = """\
  Outcome            *HR* (95% CI)        p
  ----------------- ------------------- -------
  **Death** of any   0.86 (0.66--1.12)  \\<0.3
  Stroke             1.2 (1.0--1.4)     .04^a^
"""
MULTILINE = """\
----------------------------------------
Outcome     *HR* (95%           p
            CI)
----------- ------------------- --------
**Death**   0.86 (0.66--1.12)   \\<0.3
of any

Stroke      1.2\\                .04^a^
            (1.0--1.4)
----------------------------------------
"""
GRID = """\
+-----------+-------------------+--------+
| Outcome   | *HR* (95% CI)     | p      |
+===========+==================:+========+
| **Death** | 0.86 (0.66--1.12) | \\<0.3  |
| of any    |                   |        |
+-----------+-------------------+--------+
| Stroke    | 1.2 (1.0--1.4)    | .04^a^ |
+-----------+-------------------+--------+
"""


@pytest.mark.parametrize("table", [SIMPLE, MULTILINE, GRID])
def test_each_kind_of_table(tmp_path, table):
    source = f"# Methods {{#sec-1 .unnumbered}}\n\n::: {{#tab}}\n\n{table}\n  : Outcomes\n:::\n"
    (grid,) = grids(read(tmp_path, "md", source))
    assert cells(grid) == [
        ["Outcome", "HR (95% CI)", "p"],
        ["Death of any", "0.86 (0.66–1.12)", "<0.3"],
        ["Stroke", "1.2 (1.0–1.4)", ".04^a"],
    ]
    assert (grid.caption, grid.section) == ("Outcomes", ("Methods",))


def test_dashes_that_would_cut_a_number_mark_no_columns(tmp_path):
    source = "term      t      p\n------- ---- -----\ndose  -12.51  .001\nage     1.10  .300\n"
    assert cells(grids(read(tmp_path, "md", source))[0])[1] == ["dose", "-12.51", ".001"]


def test_two_hyphens_are_a_dash_only_where_no_minus_sign_can_be_meant(tmp_path):
    source = "t = --2.1, 0.2--0.5, 1 -- 2, -0.5--0.2"
    assert texts(read(tmp_path, "md", source)) == ["t = −2.1, 0.2–0.5, 1 – 2, -0.5--0.2"]
