"""A pooled family's view."""

import numpy as np
import pytest
from scipy import stats

from documenting import csv, study
from nullbound.figures import draw_all


def test_members_are_as_users_print_them(tmp_path):
    rows = ["a,ratio,0.5,0.1", "b,ratio,0.5,0.2", "c,ratio,0.5,0.2"]
    pool = study(tmp_path, csv("id,test,estimate,se", rows), pool="true").view.pooling.pools[0]
    assert [member.weight for member in pool.members] == pytest.approx([4 / 6, 1 / 6, 1 / 6])
    assert pool.members[0].alone.high == pytest.approx(0.5 * np.exp(0.1959964))
    assert pool.members[0].corrected.high == pytest.approx(0.5 * np.exp(0.1 * stats.norm.isf(0.025 / 3)))
    assert (pool.estimate.centre, pool.null) == pytest.approx((0.5, 1))


def test_studies_that_differ_weigh_alike_and_widen_the_prediction(tmp_path):
    """Sampling errors are negligible, so τ² is the estimates' variance, 100, and the mean's is 100/3."""
    rows = ["0,0.01", "10,0.02", "20,0.04"]
    pool = study(tmp_path, csv("estimate,se", rows), pool="true").view.pooling.pools[0]
    t = stats.t.isf(0.025, 2)
    assert [member.weight for member in pool.members] == pytest.approx([1 / 3] * 3, rel=1e-3)
    assert pool.estimate.high == pytest.approx(10 + t * np.sqrt(100 / 3), rel=1e-3)
    assert pool.prediction.high == pytest.approx(10 + t * np.sqrt(400 / 3), rel=1e-3)


def test_only_conclusive_means_are_counted(tmp_path):
    rows = [f"{family},{centre + at / 100},0.1" for family, centre in (("a", 5), ("b", 0)) for at in range(6)]
    made = study(tmp_path, csv("family,estimate,se", rows), pool="true")
    assert "1 of 2 pooled means meets" in made.first_page()


@pytest.mark.parametrize("slope", [0, 2])
def test_a_lopsided_funnel_is_noticed(tmp_path, slope):
    rows = [f"{slope * se + side * 0.02:.3f},{se:.1f}" for se in np.arange(1, 7) / 10 for side in (-1, 1)]
    made = study(tmp_path, csv("estimate,se", rows), pool="true")
    assert f"Egger’s test {'suggests' if slope else 'does not show'} that" in made.first_page()


def test_page_one_and_the_forest_plot_of_twenty_like_studies(tmp_path):
    """The estimates' variance is 20/19 and their sampling variance 1/4, so I² is 1 − 19/80."""
    made = study(tmp_path, csv("estimate,se", ["1,0.5", "3,0.5"] * 10), pool="true")
    assert "an estimated 76% of their scatter" in made.first_page()
    assert draw_all(made.view, made.settings)["meta1"].count(">5.0%<") == 20
    assert made.view.summary.glance.findings == []  # beside the mean, its strongest members would mislead
