"""How a study is cut into batches, and where they are kept, changes no finding."""

import polars as pl
from polars.testing import assert_frame_equal

from nullbound.analysis import findings
from nullbound.api import analysis_of
from nullbound.results import store
from nullbound.studies import as_study


def test_small_batches_kept_on_disk_give_the_same_findings(tmp_path, monkeypatch):
    rows = "".join(f"{'ab'[at % 2]},{(at - 90) / 31:.3f},0.{at % 7 + 1}00\n" for at in range(250))
    (path := tmp_path / "a.csv").write_text(f"family,estimate,se\n{rows}b,oops,1\n")
    whole = analysis_of(as_study(path), {}, {"pool": True}, tmp_path)
    assert not list(tmp_path.glob("*.arrow"))
    expected = pl.concat(whole)

    monkeypatch.setattr(findings, "BATCH_ROWS", 60)
    monkeypatch.setattr(findings, "JOINED_ROWS", 50)
    monkeypatch.setattr(store, "HELD_BYTES", 0)
    cut = analysis_of(as_study(path), {}, {"pool": True}, tmp_path)
    batches = list(cut)
    assert len(batches) == 5 and list(tmp_path.glob("*.arrow"))
    assert_frame_equal(pl.concat(batches), expected)
    assert [(each.used, each.refused) for each in cut.results.readings] == [(250, 1)]
