"""At the defaults a finding meets the standard if p ≤ .000275, and has a bound if p < .005."""

from collections import Counter

import pytest

from documenting import csv, study

DEFAULT = {
    "0.000275": "meets",
    "<0.0001": "meets",
    "0.00028": "short",
    "<0.001": "unjudged",
    "<0.005": "vague",
    "<0.2": "vague",
    "0.049": "short",
    "0.05": "not_significant",
    ">0.05": "not_significant",
    ">0.01": "unclear",
}


def standings(view):
    return [each.standing for each in view.long_listing.in_order]


def test_each_kind_and_its_count(tmp_path):
    view = study(tmp_path, csv("p", DEFAULT)).view
    assert standings(view) == list(DEFAULT.values())
    tally, counts = view.summary.tally, Counter(DEFAULT.values())
    assert counts.pop("meets") == tally.improbable and counts == {
        name: getattr(tally, name) for name in counts
    }


@pytest.mark.parametrize(
    ("table", "settings", "expected"),
    [
        ("p\n0.0001", {"family_size": 5000}, "held_back"),
        ("p\n<0.001", {"bound_at": 0.001}, "short"),  # at a fixed level, the exact p would change nothing
        ("p,bound_at\n<0.001,0.002", {}, "short"),
        ("p,bound_at\n<0.001,p", {"bound_at": 0.001}, "unjudged"),
        ("p\n<0.05", {"bound_at": 0.001}, "short"),
        ("p\n<0.2", {"bound_at": 0.001}, "unclear"),
        ("p\n0.03", {"alpha": 0.01}, "not_significant"),
        ("z,p\n1.2,0.03", {}, "unclear"),  # the reported p is significant, and the computed one is not
    ],
)
def test_settings_and_doubts(tmp_path, table, settings, expected):
    assert standings(study(tmp_path, table + "\n", **settings).view) == [expected]
