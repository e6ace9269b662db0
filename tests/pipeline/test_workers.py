"""What a step's failure tells the user."""

from pathlib import Path

import polars as pl
import pytest

from nullbound.analysis.export import store
from nullbound.pipeline import steps, workers

FULL = Path("/dev/full")


@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_when_the_findings_are_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "analyze", lambda table: store([table], table.schema, FULL))
    said = workers.perform("steps.analyze", pl.DataFrame({"a": range(100_000)}), tmp_path / "log")
    assert "could not be written (No space left on device)" in said
