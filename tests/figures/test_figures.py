"""Figures, read back from their SVG."""

import re

import lxml.etree
import numpy as np
import pytest

from documenting import csv, study
from nullbound.figures import draw_all
from nullbound.figures.lettering import in_two_lines, shortened, width
from nullbound.figures.svg import BLUE
from nullbound.figures.ticks import decades, linear, ratios


def test_a_finding_lies_inside_the_outline_just_if_its_null_is_improbable(tmp_path):
    made = study(tmp_path, csv("id,p", ["in,0.00025", "out,0.0003"]))
    svg = lxml.etree.fromstring(draw_all(made.view, made.settings)["glance"])

    def xs(**look):
        path = next(each for each in svg.iter("{*}path") if look.items() <= dict(each.attrib).items())
        return [float(x) for x in re.findall(r"[ML]([\d.]+)", path.get("d"))]

    labelled = {each.text: float(each.get("x")) for each in svg.iter("{*}text")}
    edge, decade = xs(stroke=BLUE, fill="none")[-1], labelled["0.01"] - labelled["0.001"]
    assert edge == pytest.approx(labelled["0.001"] + decade * np.log10(0.275), abs=0.3)
    assert xs(fill=BLUE)[0] + 2.7 < edge < xs(fill="white")[0] + 2.7
    assert {"below 4.55%", "below 5.46%"} <= set(labelled)


@pytest.mark.parametrize("label", ["زمن الاستجابة", "זמן", "प्रतिक्रिया", "เวลาที่"])
def test_a_label_that_would_be_garbled_gives_way(label):
    assert shortened(label, "Result 5", 200) == "Result 5"
    assert shortened("re\u0301ponse", "Result 5", 200) == "réponse"


@pytest.mark.parametrize(
    "label", ["W" * 300, "記憶" * 40, "the same long start, again and again, " * 3 + "in men"]
)
def test_a_long_label_keeps_its_end(label):
    short = shortened(label, "", 150)
    assert width(short) <= 150 and short[:2] == label[:2] and short[-3:] == label[-3:]


@pytest.mark.parametrize("room", range(60, 260, 20))
@pytest.mark.parametrize("end", [" in all…", " … in men", " in men"])
def test_a_label_is_never_cut_twice(room, end):
    label = "Pain at rest and on moving fell more with the drug than with placebo by the sixth week" + end
    for lines in (in_two_lines(label, "", room), [shortened(label, "", room)]):
        assert "".join(lines).count("…") <= 1 and max(map(width, lines)) <= room


def test_a_label_that_ends_in_a_gap_keeps_its_start():
    assert shortened("Pain fell more with the drug than with placebo by the sixth week…", "", 80).startswith(
        "Pain fell"
    )


def test_findings_of_one_name_are_told_apart_by_their_places(tmp_path):
    made = study(tmp_path, csv("label,p", ["Pain,0.01", "Pain,0.02", "Sleep,0.03"]))
    texts = re.findall(r">(\d\. [^<]*)<", draw_all(made.view, made.settings)["glance"])
    assert texts == ["1. Pain (row 2)", "2. Pain (row 3)", "3. Sleep"]


@pytest.mark.parametrize(("p", "off"), [(2e-6, False), (1e-9, True)])
def test_a_point_off_the_scale_is_said_to_be(tmp_path, p, off):
    made = study(tmp_path, f"p\n{p}\n")
    assert ("off the scale" in made.first_page()) == off
    assert (">≤" in draw_all(made.view, made.settings)["glance"]) == off


def test_a_reversed_null_is_tagged(tmp_path):
    made = study(tmp_path, "label,hypothesis,p\nPain,equivalence,0.01\n")
    assert ">1. Pain (equivalence)<" in draw_all(made.view, made.settings)["glance"]


def test_ticks_lie_on_the_axis_and_say_where_they_are():
    rng = np.random.default_rng(3)
    for low, size in zip(rng.normal(size=200), 10 ** rng.uniform(-4, 1, 200), strict=True):
        for ticks, value in ((linear(low, low + size), float), (ratios(low, low + min(size, 2)), np.log10)):
            assert len(ticks) >= 2 and all(low - 1e-9 <= at <= low + size + 1e-9 for at, _ in ticks)
            read = [value(float(text.replace("−", "-").replace(",", ""))) for _, text in ticks]
            assert read == pytest.approx([at for at, _ in ticks])
    assert decades(-8, 0, 4) == [(-8, "10⁻⁸"), (-6, "10⁻⁶"), (-4, "10⁻⁴"), (-2, "0.01"), (0, "1")]


def test_an_adjusted_p_above_the_bound_takes_its_place(tmp_path):
    made = study(tmp_path, "p\n0.0001\n", family_size=300)
    assert ">below 3%*<" in draw_all(made.view, made.settings)["glance"]


def test_the_line_of_the_check_is_at_gamma(tmp_path):
    made = study(tmp_path, "t,n\n4.5,20\n", gamma=0.01)
    svg = lxml.etree.fromstring(draw_all(made.view, made.settings)["check"])
    line = next(each for each in svg.iter("{*}path") if each.get("stroke-dasharray"))
    tick = next(
        each for each in svg.iter("{*}text") if (each.text, each.get("text-anchor")) == ("0.01", "end")
    )
    assert float(line.get("d").split()[-1]) == pytest.approx(float(tick.get("y")), abs=3)
