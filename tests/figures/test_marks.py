"""Over random studies, each mark stands where results.csv puts it, by the figure's own axes."""

import numpy as np
import pytest

from nullbound.figures.svg import BLUE, DASHED, GREY, INK, ORANGE
from printed import Plot, after, near, numbers, rounded_up
from random_studies import random_meta_analysis, random_study

pytestmark = pytest.mark.xdist_group("marks")


@pytest.fixture(scope="module", params=range(100, 124))
def made(request, tmp_path_factory):
    return random_study(tmp_path_factory.mktemp("random"), request.param)


def assert_drawn(plot, marks, points, within=0.03):
    """Each point has a mark, and each mark a point."""
    drawn = np.column_stack([plot.x(marks[:, 0]), plot.y(marks[:, 1])])
    apart = np.abs(drawn[:, None] - np.array(points).reshape(-1, 2)).max(axis=2)
    assert all((apart.min(axis=each, initial=9) < within).all() for each in (0, 1))


def test_no_text_is_cut_off_or_overprinted(made):
    assert [each for svg in made.figures.values() for each in Plot(svg).blemishes()] == []


def test_each_estimate_in_the_figure_of_effects(made):
    rows = [made.findings[name] for name in made.leading(99) if made.findings[name].effect is not None][:20]
    if not rows or not rows[0].cohens_d:
        return
    plot = Plot(made.figures["forest"])
    plot.paths = plot.paths[
        next(at for at in range(0, len(plot.paths), 4) if is_standardized(plot, at, made)) :
    ]
    bars = plot.strokes(stroke=BLUE, fill="none")
    drawn = [made.named(plot.row_at(bar[0, 1])[0]) for bar in bars]
    assert {row.id for row in drawn} == {row.id for row in rows if row.cohens_d}
    for row, bar in zip(drawn, bars, strict=True):
        assert plot.x(bar[:, 0]) == pytest.approx([row.cohens_d_low, row.cohens_d_high], abs=0.005)


def is_standardized(plot, at, made):
    """Of the axis whose four paths (the null, bars, squares and ticks) start here."""
    return made.named(plot.row_at(plot.marks(d=plot.paths[at + 1]["d"])[0, 1])[0]).cohens_d


def test_each_row_at_a_glance(made):
    plot, seen = Plot(made.figures["glance"], log_x=True), set()
    for path in plot.paths:
        if path.get("stroke-width") != "0.8" or path["fill"] == GREY:
            continue
        for x, y in plot.marks(d=path["d"]):
            texts = plot.row_at(y)
            if not texts or not texts[0][0].isdigit():  # of the legend
                continue
            row, beside = made.named(texts[0]), texts[-1]
            seen.add(row.id)
            assert plot.x(x) == pytest.approx(max(row.log10_p, -6), abs=0.04)
            assert (path["fill"] == BLUE) == (row.conclusion == "null_improbable")
            assert (path["stroke"] == ORANGE) == bool(row.held_back) and ("c" in path["d"]) == (
                row.p_relation == "="
            )
            if row.bound_status == "informative":
                assert rounded_up(after("below", beside), max(row.bound_posterior, row.p_bh, 1e-4))
            else:
                assert near(after(f"p {row.p_relation}", beside), row.p)
    named_above = {made.named(each.text_content()).id for each in made.page.xpath("//p[@class='listed']/b")}
    assert seen >= named_above | {row.id for row in made.findings.values() if row.role == "primary"}
    assert len(seen) <= (15 if len(seen) == len(made.findings) else 8)
    assert seen - named_above <= set(made.leading(len(seen)))
    assert (f"All {len(made.findings)} findings" in made.figures["glance"]) == (
        len(seen) < len(made.findings)
    )


def test_the_check(made):
    if "check" not in made.figures:
        assert all(
            row.p >= made.study.settings.gamma for row in map(made.findings.get, made.listed) if row.check_p
        )
        return
    plot, rows = Plot(made.figures["check"], True, True), [made.findings[name] for name in made.listed]
    for check, look in ("pass", {"fill": BLUE}), ("fail", {"stroke": ORANGE}):
        points = [
            (row.log10_p, max(np.log10(row.check_p), -8))
            for row in rows
            if row.check_p and row.check == check
        ]
        assert_drawn(plot, plot.marks(**look), points)
    line = plot.strokes(stroke_dasharray=DASHED)[0]
    assert plot.y(line[:, 1]) == pytest.approx(np.log10(made.study.settings.gamma), abs=0.02)


def test_the_odds_and_the_prior(made):
    settings, rows = made.study.settings, [made.findings[name] for name in made.listed]
    if "odds" in made.figures:
        plot = Plot(made.figures["odds"], True, True)
        levels = np.array(
            [row.p if settings.bound_at == "p" else settings.bound_at for row in rows if row.bound_posterior]
        )
        bounds = settings.prior_null * levels / settings.gamma
        points = [
            (np.log10(p), min(np.log10(each / (1 - each)), 2))
            for p, each in zip(levels, bounds, strict=True)
            if each < 1
        ]
        assert_drawn(plot, plot.marks(fill=BLUE), points)
        x, y = plot.strokes(stroke=INK, stroke_dasharray=DASHED)[0][:20].T  # even odds, and γ = .05
        assert 1 / (1 + 10 ** -plot.y(y)) == pytest.approx(np.maximum(10 * 10 ** plot.x(x), 0), rel=0.05)
    if "prior" in made.figures:
        plot, row = Plot(made.figures["prior"], log_y=True), next(row for row in rows if row.bound_ratio)
        x, y = plot.strokes(stroke=INK, fill="none")[0][-25:].T
        assert 10 ** plot.y(y) == pytest.approx(np.minimum(plot.x(x) * row.bound_ratio, 1), rel=0.02)
        assert plot.x(x[-1]) == pytest.approx(min((1 - settings.gamma) / (1 - row.p), 1), abs=0.002)


def test_the_largest_family(made):
    families = [row.family for row in made.results if row.id in made.findings]
    rows = [row for row in made.findings.values() if row.family == max(families, key=families.count)]
    assert ("observed" in made.figures) == (len(rows) >= 20)
    if len(rows) < 20:
        return
    plot, p = (
        Plot(made.figures["observed"], True, True),
        np.array([row.p for row in rows if row.p_relation != ">"]),
    )
    x, y = plot.strokes(stroke=GREY)[0].T
    assert plot.x(x) == pytest.approx(plot.y(y), abs=0.02)  # if every null hypothesis were true
    x, y = plot.marks(fill=BLUE).T
    shares = np.log10([[each, (p <= each).sum() / rows[0].family_size] for each in p])
    assert all(
        np.abs(shares - mark).max(axis=1).min() < 0.02 for mark in zip(plot.x(x), plot.y(y), strict=True)
    )
    plot, exact = Plot(made.figures["histogram"]), [row.p for row in rows if row.p_relation == "="]
    heights = [plot.y(bar[:, 1].min()) for bar in plot.strokes(stroke="white")]
    assert heights == pytest.approx([each for each in np.histogram(exact, 20, (0, 1))[0] if each], abs=0.1)


@pytest.mark.parametrize("seed", range(8))
def test_the_forest_and_the_funnel_of_a_pooled_mean(tmp_path, seed):
    made, ratios = random_meta_analysis(tmp_path, seed), bool(seed % 2)
    rows, placed = made.results, np.log10 if ratios else np.array
    plot, weights = (
        Plot(made.figures["meta1"], ratios),
        [1 / (row.pool_se**2 + row.reml_tau2) for row in rows],
    )
    places = set()
    for row, weight, bar in zip(rows, weights, plot.strokes(stroke=BLUE, fill="none"), strict=True):
        name, interval, share = plot.row_at(bar[0, 1])
        assert name == row.id and plot.x(bar[:, 0]) == pytest.approx(
            placed([row.effect_low, row.effect_high]), abs=0.01
        )
        assert numbers(interval) == pytest.approx([row.effect, row.effect_low, row.effect_high], abs=0.0051)
        assert numbers(share) == pytest.approx([weight / sum(weights)], abs=0.00051)
        places.add(min(len(interval.split()[0].partition(".")[2]), 3))
    assert len(places) == 1
    mean, unit = rows[0], np.log(10) if ratios else 1
    diamond = plot.x(plot.strokes(fill=INK)[0][:3, 0]) * unit
    assert diamond == pytest.approx([mean.reml_low, mean.reml_mu, mean.reml_high], abs=0.01)
    assert plot.x(plot.strokes(stroke_dasharray=DASHED)[0][:, 0]) == pytest.approx(0, abs=0.01)

    assert [each for svg in made.figures.values() for each in Plot(svg).blemishes()] == []
    parts = [Plot(svg, ratios) for name, svg in made.figures.items() if name.startswith("pooling")]
    shrunk = []
    for plot in parts:
        plot.paths = plot.paths[-4:]  # the last of three panels
        shrunk += [plot.x(bar[:, 0]) for bar in plot.strokes(stroke=BLUE, fill="none")]
    assert np.array(shrunk) == pytest.approx(
        placed([[row.shrunk_low, row.shrunk_high] for row in rows]), abs=0.02
    )
    assert len(parts) == {4: 1, 12: 1, 25: 2, 40: 3}[len(rows)]

    plot = Plot(made.figures["funnel1"])
    assert_drawn(plot, plot.marks(fill="white"), [(row.pool_estimate, row.pool_se) for row in rows], 0.01)
    x, y = plot.strokes()[0].T
    assert plot.x(x) == pytest.approx(mean.reml_mu + 1.96 * plot.y(y) * [-1, 0, 1], abs=0.01)
