"""Over random literatures, what the index prints is what all-results.csv and literature.csv give."""

import lxml.html
import numpy as np
import pytest
from scipy.special import ndtr

from documenting import blocks, csv
from nullbound.figures.svg import BLUE, ORANGE
from nullbound.literature.listed import Listed, State
from printed import Plot, after, before, number, numbers, rounded_up, svg_of, table

TWO_DIGITS = 0.051


def paper(rng, year):
    z = rng.normal(size=12) + rng.choice([0, 2.5, 4], 12)
    rows = [f"{year},,{each:.2f},{2 * ndtr(-abs(each)) * rng.choice([1] * 9 + [0.1]):.2g}" for each in z]
    extras = [
        f"{year},{role},,{p}" for role, p in (("", "<.05"), ("", "<.0001"), ("", "ns"), ("cited", "1e-6"))
    ]
    return csv(
        "year,role,z,p", [*rows[: rng.integers(8, 13)], *(each for each in extras if rng.random() < 0.4)]
    )


@pytest.mark.parametrize("seed", range(2))
def test_the_index(desk, seed):
    rng, settings = np.random.default_rng(seed), {"group_by": ["year"]}
    texts = [paper(rng, 2001 + at % 3) for at in range(18)]
    desk.build(
        *(desk.study(f"s{at:02}", text, settings=settings) for at, text in enumerate(texts)), **settings
    )
    page, results = lxml.html.parse(desk.out / "index.html").getroot(), desk.rows("all-results.csv")
    findings, text = [row for row in results if row["role"] == "finding"], "\n".join(blocks(page))

    improbable = sum(row["conclusion"] == "null_improbable" for row in findings)
    assert f"{improbable} of {len(findings)} findings from 18 papers" in text
    assert before("repeated, cited", text) == len(results) - len(findings)
    check_shares(page, findings)
    check_claims(page, text, findings, desk.rows("literature.csv")[:3])
    check_groups(page, findings, desk.rows("literature.csv")[3::3])
    check_histogram(page, text, findings)
    for cells in page.xpath("//table[@id='studies']/tbody/tr"):
        own = [row for row in results if row["study"] == cells[0].text_content()]
        tags, improbable = cells.get("data-tags").split(), any(map(is_improbable, own))
        assert ("improbable" in tags, "inconclusive" in tags) == (improbable, not improbable)
        assert ("flagged" in tags) == any(map(is_flagged, own))
        kinds = (
            ("role", {"finding"}),
            ("conclusion", {"null_improbable"}),
            ("flag", {"decision", "differs", "rounding"}),
        )
        assert [int(cell.text) for cell in cells[2:5]] == [
            sum(row[name] in values for row in own) for name, values in kinds
        ]


def test_the_figure_over_the_years(desk):
    rng = np.random.default_rng(5)
    years = np.repeat([2001, 2002, 2003], 120)
    p = 2 * ndtr(-np.abs(rng.normal(size=360) + rng.choice([0, 2.5], 360) + (years - 2001) / 2))
    desk.build(desk.study("a", csv("year,p", map("{},{}".format, years, p)), settings={"group_by": ["year"]}))
    plot, rows = (
        Plot(figure(lxml.html.parse(desk.out / "index.html"), "years")),
        desk.rows("literature.csv")[3::3],
    )
    dots = [plot.y(plot.marks(d=path["d"])[:, 1]) for path in plot.paths if path["fill"] == BLUE]
    bars = [
        [plot.y(bar[:, 1]) for bar in plot.strokes(d=path["d"])]
        for path in plot.paths
        if path.get("stroke") == ORANGE
    ]
    false = [[row[name] / row["significant"] for name in ("false_estimate", "false_limit")] for row in rows]
    rates = [[row[f"replication_{name}"] for name in ("rate", "low", "high")] for row in rows]
    expected = (
        [row["improbable_share_by_paper"] for row in rows],
        np.array(false)[:, 0],
        np.array(rates)[:, 0],
    )
    assert np.array(dots) == pytest.approx(np.array(expected), abs=0.002) and not plot.blemishes()
    assert np.array(bars) == pytest.approx(np.array([false, np.array(rates)[:, 1:]]), abs=0.002)


def test_a_study_links_to_its_report_or_else_its_results(desk):
    desk.build(
        desk.study("a", "p\n.1\n", report="a/report.pdf"),
        desk.study("b", "p\n.1\n"),
        Listed("c", State.NO_TEST),
    )
    links = lxml.html.parse(desk.out / "index.html").xpath("//table[@id='studies']//a/@href")
    assert links == ["a/report.pdf", "b/results.csv"]


def shares(findings, marked):
    """Of the findings, and with papers weighted equally."""
    papers = {row["study"] for row in findings}
    own = [np.mean([marked(row) for row in findings if row["study"] == name]) for name in papers]
    return pytest.approx([np.mean(list(map(marked, findings))), np.mean(own)], rel=TWO_DIGITS)


def is_improbable(row):
    return row["conclusion"] == "null_improbable"


def is_flagged(row):
    return bool(row["flag"])


def check_shares(page, findings):
    marks = (
        is_improbable,
        lambda row: not is_improbable(row),
        is_flagged,
        lambda row: row["flag"] == "decision",
    )
    for cells, marked in zip(table(page, "shares"), marks, strict=True):
        count, *printed = map(number, list(cells.values())[1:])
        assert count == sum(map(marked, findings)) and printed == shares(findings, marked)


def check_claims(page, text, findings, estimates):
    p = np.array([row["p"] for row in findings if row["p_relation"] != ">"])
    barely = ((p > 0.025) & (p <= 0.05)).sum()
    assert before("findings between 0.025", text) == barely
    for cells, level, estimate in zip(table(page, "claims"), (0.05, 0.005, 0.000275), estimates, strict=True):
        alpha, claims, false, limit, share, bound = map(numbers, cells.values())
        assert (alpha, claims, limit) == ([level], [(p <= level).sum()], [estimate["false_limit"]])
        assert false[0] == pytest.approx(barely * level / 0.025, abs=0.05 if false[0] < 10 else 0.5)
        assert share[0] == pytest.approx(barely * level / 0.025 / claims[0], rel=TWO_DIGITS)
        assert rounded_up(share[1], limit[0] / claims[0], 0.1) and rounded_up(
            bound[0], min(level * 2000 / 11, 1)
        )
        assert ("uninformative" in cells["The bound"]) == (level >= 0.005) != ("†" in cells["Level"])
    whole = estimates[0]
    assert rounded_up(after("at most", text), whole["false_limit"] / (p <= 0.05).sum(), 0.1)
    rate, low, high = numbers(text.partition("replication rate is")[2])[:3]
    assert rate == pytest.approx(whole["replication_rate"], abs=0.005)
    assert 0 <= whole["replication_low"] - low < 0.01 and 0 <= high - whole["replication_high"] < 0.01
    assert after("(one-sided p", text) == pytest.approx(whole["selection_p"], rel=0.005)
    assert ("show selection" in text) == (whole["selection_p"] < 0.05)


def check_groups(page, findings, estimates):
    for cells, estimate in zip(table(page, "groups1"), estimates, strict=True):
        year, papers, count, improbable, flagged = map(numbers, cells.values())
        own = [row for row in findings if [row["year"]] == year]
        assert (papers, count) == ([6], [len(own)]) and estimate["findings"] == len(own)
        assert improbable == shares(own, is_improbable) and flagged == shares(own, is_flagged)


def check_histogram(page, text, findings):
    plot, exact = (
        Plot(figure(page, "z")),
        np.array([row["p"] for row in findings if row["p_relation"] == "="]),
    )
    weak, strong = (
        sum(plot.y(bar[:, 1].min()) for bar in plot.strokes(fill=fill)) for fill in ("#c4c4c4", BLUE)
    )
    assert weak == pytest.approx((exact > 0.05).sum(), abs=1 + int((exact == 0.05).sum()))
    assert weak + strong + before("lie beyond", text) == pytest.approx(len(exact), abs=1)
    assert after("Not drawn:", text) == len(findings) - len(exact)


def figure(page, name):
    return svg_of(page.xpath(f"//figure[@id='figure-{name}']/img")[0])
