"""What an entry of DESIGNS must get right, and that one entry is enough."""

import sys

import numpy as np
import pytest

from documenting import blemishes, csv, lacking, study
from nullbound.designs import DESIGNS, table_of
from nullbound.documents.calc import describe
from support import ROOT, cli


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_an_entry_is_complete(design):
    assert any(set(need.split()) <= set(design.example) for need in design.needs)
    example = {name: np.array([value], float) for name, value in design.example.items()}
    summary = design.summarize(table_of(example, 1))
    assert design.scale or not (summary.likelihood or summary.effect or summary.comparable)


@pytest.mark.parametrize("test", DESIGNS)
def test_every_design_is_rendered(tmp_path, test):
    cells = {"test": test, **DESIGNS[test].example}
    rows = [",".join(map(str, cells.values()))] * 3
    made = study(tmp_path, csv(",".join(cells), rows), reports="full", pool="true")
    documents = [made.text(document) for document in ("report", "supplement", "manuscript")]
    texts = [*documents, "\n".join(describe(made.findings, made.settings))]
    assert made.findings["test"][0] == test and not [blemish for text in texts for blemish in blemishes(text)]


NEW_DESIGN = """
import pathlib, sys
from nullbound.designs import DESIGNS, Design, summaries

def rank_sum(v):
    n1, n2 = v["n1"], v["n2"]
    return summaries.z({"statistic": (v["u"] - n1 * n2 / 2) / (n1 * n2 * (n1 + n2 + 1) / 12) ** 0.5})

DESIGNS["rank_sum"] = Design(
    name="rank-sum test", summarize=rank_sum, needs=("u n1 n2",), printed=("U = {u}",),
    example={"u": 120, "n1": 30, "n2": 30}, scale="z",
)
import documenting
rows = "test,u,n1,n2\\nRank-sum,120,30,30\\n"
made = documenting.study(pathlib.Path(sys.argv[1]), rows, reports="full")
print(ascii([made.text(document) for document in ("report", "supplement", "manuscript")]))
"""


def test_a_new_design_needs_nothing_but_its_entry(tmp_path):
    """z = −330/√4575 = −4.879, so p = 1.067e-6 and the bound is 1.94e-4."""
    run = cli(tmp_path, command=[sys.executable, "-c", NEW_DESIGN], cwd=ROOT / "tests")
    assert not lacking(run.stdout, "rank-sum test (1)", "U = 120", "is below 0.0195%"), run.stderr
