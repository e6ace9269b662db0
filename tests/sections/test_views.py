"""What each section's view holds."""

import numpy as np
import pytest

from documenting import csv, study
from nullbound.analysis import changes
from nullbound.sections.changes import Past
from nullbound.sections.summary import bands
from nullbound.settings import combine


def test_the_bands_are_the_papers_four_settings():
    found = bands(combine())
    assert [band.largest_p for band in found] == pytest.approx([0.000275, 0.0005, 0.00275, 0.005])
    assert [band.own for band in found] == [True, False, False, False]


def test_a_setting_of_ones_own_is_a_fifth_band():
    found = bands(combine({"prior_null": 0.25, "gamma": 0.01, "threshold": 0.1}))
    assert len(found) == 5 and [band.largest_p for band in found if band.own] == pytest.approx([0.004])


def test_a_primary_finding_and_a_flag_are_kept_however_large_their_p(tmp_path):
    z = np.linspace(2, 6, 6000)
    rows = [*(f"g{at},,{value:.3f}," for at, value in enumerate(z)), "main,primary,0.1,", "wrong,,0.2,0.01"]
    view = study(tmp_path, csv("id,role,z,p", rows)).view
    assert [each.name for each in view.summary.featured] == ["main"]
    assert [each.name for each in view.flags.results] == ["wrong"]
    assert [each.name for each in view.short_listing.findings[:2]] == ["main", "g5999"]
    assert view.summary.tally.findings == 6002 and len(view.long_listing.findings) == 50


def test_a_lower_limit_is_no_small_p_and_is_not_significant(tmp_path):
    view = study(tmp_path, csv("id,p", ["vague,>0.001", "limit,<0.05", "edge,0.05", "exact,0.04"])).view
    assert view.short_listing.findings[-1].name == "vague"
    assert [each.name for each in view.short_listing.in_order if each.standing == "short"] == ["exact"]


def test_a_less_cautious_check_is_offered_only_if_the_family_would_allow_it(tmp_path):
    alone, among_many = (study(tmp_path, "p\n0.001\n", family_size=size).view for size in (1, 100))
    assert alone.summary.featured[0].bound_if_bolder == pytest.approx(10 / 11 * 0.001 / 0.05)
    assert among_many.summary.featured[0].bound_if_bolder is None
    assert among_many.summary.glance.correction_binds and not alone.summary.glance.correction_binds


def test_the_bound_under_other_choices(tmp_path):
    choices = study(tmp_path, "p\n0.0001\n").view.choices
    assert choices.gammas == [0.001, 0.005, 0.05]
    assert choices.lines[0].bounds == pytest.approx([0.05, 0.01, 0.001])  # at a prior of 1/2
    assert choices.lines[-1].bounds[-1] is None  # 0.99 is above (1 − 0.05)/(1 − p)


def test_the_observed_check_counts_tests_that_are_not_listed(tmp_path):
    rows = [str(at / 100) for at in range(1, 21)]
    screen = study(tmp_path, csv("p", rows), family_size=40).view.families.screen
    assert (screen.observed[0], screen.observed[-1], sum(screen.histogram)) == (1 / 40, 1 / 2, 20)


def test_the_strongest_estimates_are_drawn_in_the_authors_order(tmp_path):
    """Estimates in unknown units take an axis each, and there is room for six."""
    effects = study(tmp_path, csv("id,estimate,se", [f"e{at},{at},2" for at in range(1, 10)])).view.effects
    assert [axis.estimates[0].finding.name for axis in effects.axes] == [f"e{at}" for at in range(4, 10)]
    assert effects.partial


def test_the_largest_family_comes_first_and_counts_its_low_posteriors(tmp_path):
    """Under point(5), z = 5 gives a Bayes factor above 100,000 and z = 0 one near 0."""
    rows = ["small,1", *["large,5"] * 2, *["large,0.1"] * 3]
    families = study(tmp_path, csv("family,z", rows), model="point(5)").view.families
    assert [(each.family, each.posterior_null) for each in families.largest] == [("large", 2), ("small", 0)]


def test_the_key_to_page_one_holds_for_every_finding(tmp_path):
    rows = ["a,0.00001", *["b,0.004"] * 6]
    summary = study(tmp_path, csv("family,p", rows), family_size=400).view.summary
    assert summary.most_needed_power == pytest.approx(11 * (0.005 - 10 / 11 * 0.00001))
    assert summary.example.family == "b"  # the first is to be quoted by its adjusted p, .004


def test_only_primary_findings_count_in_their_verdict(tmp_path):
    tally = study(tmp_path, csv("role,p", ["primary,0.2", "primary,0.3", ",0.00001"])).view.summary.tally
    assert (tally.improbable, tally.primary_improbable) == (1, 0)


def test_a_standardized_effect_has_its_null_at_zero(tmp_path):
    assert study(tmp_path, "mean,sd,n,null_value\n108,14,60,100\n").view.effects.axes[0].null == 0


def test_changes_are_since_the_latest_run(tmp_path):
    before = study(tmp_path, "id,p\na,0.01\n").findings.lazy()
    past = Past(
        changes.between(before, before, False, False, data=True), [], [(1, before), (4, before)], None
    )
    assert study(tmp_path, "id,p\na,0.01\n", past).view.changes.baseline == 4
