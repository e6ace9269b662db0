import numpy as np
import polars as pl
import pytest
from scipy import stats

from nullbound.literature.estimates import histogram_of, levels_of


def test_the_histogram_draws_exact_values_and_counts_the_rest():
    z = np.repeat([0.1, 1.9, 2.0, 7.0], [10, 20, 30, 4])
    p = [*(2 * stats.norm.sf(z)), *[0.05] * 8, 0.001, 0.05]
    findings = pl.DataFrame({"p": p, "relation": [0] * 72 + [-1, 1], "paper": range(74)})
    histogram = histogram_of(findings)
    assert histogram.edges[10] == pytest.approx(1.96, abs=1e-4)
    # A printed .05 lies between |z| = 1.919 and 2.005, so half of them go to each side.
    assert {at: count for at, count in enumerate(histogram.counts) if count} == {0: 10, 9: 24, 10: 34}
    assert (histogram.beyond, histogram.limits) == (4, 2)


def test_a_level_has_no_bound_where_no_model_can_pass():
    """Theorem 2 asks for π0 < (1 − γ)/(1 − p), which is 1 at p = .05 but .955 at p = .005."""
    levels = levels_of(prior_null=0.99, gamma=0.05, threshold=0.05)
    assert [(level.bound, level.concludes) for level in levels] == [
        (0.99, False),
        (None, False),
        (None, False),
    ]
