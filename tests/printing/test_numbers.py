"""Numbers as printed."""

import re

import numpy as np
import pytest

from nullbound.printing.numbers import Numbers
from nullbound.printing.style import Style, load_style

PLAIN = Numbers(Style())


def text(markup):
    return (
        re.sub(r"×10<sup>(.*)</sup>", r"e\1", markup.unescape().replace("\u00a0", ""))
        .replace("−", "-")
        .replace(",", "")
    )


def test_bounds_are_rounded_outwards():
    for value in 10 ** np.random.default_rng(13).uniform(-299, 2, 2000):
        lower, upper = float(text(PLAIN.lower(value))), float(text(PLAIN.upper(value)))
        assert value / 1.0101 <= lower <= value <= upper <= value * 1.0101
    assert text(PLAIN.upper(0.001 / 0.005)) == text(PLAIN.lower(0.001 / 0.005)) == "0.2"


@pytest.mark.parametrize(
    ("style", "p", "printed"),
    [
        *(
            ("apa", 0.0362, ".036"),
            ("apa", 0.0004, "<.001"),
            ("apa", 0.0504, ".0504"),
            ("apa", 0.99999, ">.999"),
        ),
        *(
            ("jama", 0.0362, ".04"),
            ("jama", 0.0486, ".049"),
            ("jama", 0.0042, ".004"),
            ("jama", 0.998, ">.99"),
        ),
        *(
            ("plos", 0.0362, "0.036"),
            ("plos", 0.0004, "<0.001"),
            ("nature", 0.00042, "0.00042"),
            ("nature", 1, "1"),
        ),
    ],
)
def test_p_in_each_style(style, p, printed):
    assert text(Numbers(load_style(style)).p(p)) == printed


def test_nothing_prints_as_zero_or_minus_zero():
    assert text(PLAIN.p(1e-300, "=", -2_000_000.5)) == "3.16e-2000001"
    assert text(PLAIN.probability(1e-300)).startswith("<10")
    assert text(PLAIN.interval(-0.001, -0.5, 0.5)) == "0.00 (-0.50to 0.50)"
    assert text(PLAIN.factor(11949.73794027)) == "5.47e11949"


def test_a_check_is_not_rounded_across_gamma():
    assert text(PLAIN.check(0.0050001, 0.005, fails=False)) == "0.00501"


@pytest.mark.parametrize(
    ("style", "digits", "value", "relation", "printed"),
    [
        ("apa", ".576", 0.576, "=", "=.576"),
        ("apa", "0.80", 0.8, "=", "=.80"),
        ("apa", "0.01234", 0.01234, "=", "=.012"),
        ("apa", ".000", 0.0005, "<", "<.001"),
        ("jama", "<.05", 0.05, "<", "<.05"),
        ("nature", "0.0123456789", 0.0123456789, "=", "=0.0123"),
        ("nature", "ns", 0.05, ">", ">0.05"),
    ],
)
def test_a_reported_p_keeps_its_digits_where_the_style_allows(style, digits, value, relation, printed):
    assert text(Numbers(load_style(style)).authors_p(digits, value, relation, 0.05)) == printed


def test_an_input_keeps_its_digits_unless_a_program_wrote_them():
    printed = [
        text(PLAIN.authors(each, float(each))) for each in ("0.60", "-.30", "2.718281828", "1e-7", "12")
    ]
    assert printed == ["0.60", "-0.30", "2.718", "1e-7", "12"]


def test_what_is_needed_to_pass_is_never_understated():
    rng = np.random.default_rng(5)
    for null, distance in zip(rng.choice([0, 0.5, 1], 500), rng.normal(size=500) * 0.1, strict=True):
        assert 1 <= (float(text(PLAIN.beyond(null + distance, null))) - null) / distance + 1e-9 < 1.11
    for power in 10 ** rng.uniform(-4, 0, 500):
        assert 1 <= float(PLAIN.chance(power).rstrip("%")) / 100 / power + 1e-9 < 1.11


def test_limits_are_rounded_so_that_they_stay_true():
    assert PLAIN.percent_at_most(0.018111) == "1.82%"
    assert text(PLAIN.p_at_most(0.00027777)) == "0.000277"
    assert (text(PLAIN.p(0.012341, "<")), text(PLAIN.p(0.012388, ">"))) == ("<0.0124", ">0.0123")
