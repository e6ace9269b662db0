"""Files that R, pingouin and statsmodels really wrote, against the p-values that those programs held."""

import tomllib

import pytest

import nullbound
from ingest.containers.opening import SAMPLES

EXPECTED = tomllib.loads((SAMPLES / "programs" / "expected.toml").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_findings(name):
    rows = nullbound.analyze(SAMPLES / "programs" / name)
    found = rows[(rows.role == "finding") & (rows.status == "ok")]
    assert sorted(found.p) == pytest.approx(sorted(EXPECTED[name]["p"]), rel=0.1)  # printouts are rounded
    assert "inconsistent" not in set(rows.consistency.dropna())
