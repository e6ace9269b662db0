"""Over random studies, what a document prints is what results.csv and the formulas give."""

import re
from collections import Counter

import pytest

from documenting import blocks
from printed import after, before, near, number, numbers, rounded_down, rounded_up, table
from random_studies import random_meta_analysis, random_study

pytestmark = pytest.mark.xdist_group("against results")

COUNTED_AS = {
    "meets": "meets? the standard",
    "held back": "would meet the standard alone",
    "short": "(?:is|are) significant at",
    "might": "might meet the standard",
    "vague": "ha(?:s|ve) too loose",
    "not significant": "(?:is|are) not significant",
    "unclear": "may or may not",
}
HEADLINES = {
    "meets": "meets ",
    "held back": "is inconclusive, as one of many",
    "short": "is significant, but",
    "might": "might meet",
    "vague": "too imprecise",
    "not significant": "is not significant",
    "unclear": "is inconclusive.",
}
VERDICTS = {"meets": "null improbable", "held back": "held back"}
VERDICTS |= dict.fromkeys(("might", "vague"), "inconclusive as printed")


@pytest.fixture(scope="module", params=range(36))
def made(request, tmp_path_factory):
    return random_study(tmp_path_factory.mktemp("random"), request.param)


def standing(row, settings):
    """As the table in docs/reports.md has it."""
    if row.conclusion == "null_improbable":
        return "meets"
    if row.held_back:
        return "held back"
    if row.p_relation == "<":
        if settings.bound_at == "p" and row.bound_status != "infeasible":
            return "might" if row.p < settings.gamma else "vague"
        return "short" if row.p <= settings.alpha else "unclear"
    if row.p < settings.alpha:
        return "short" if row.p_relation == "=" else "unclear"
    return "not significant" if (row.p_reported or 1) >= settings.alpha else "unclear"


def level(row, settings):
    return row.p if settings.bound_at == "p" else settings.bound_at


def bound(row, settings):
    return min(settings.prior_null * level(row, settings) / settings.gamma, 1)


def needed_power(row, settings):
    return (settings.gamma - settings.prior_null * row.p) / (1 - settings.prior_null)


def count(rows, **cells):
    return sum(cells.items() <= vars(row).items() for row in rows)


def test_the_counts_on_page_one(made):
    rows, box = made.findings.values(), blocks(made.page.find_class("headline")[0])[1]
    kinds = Counter(standing(row, made.study.settings) for row in rows)
    if len(kinds) > 1:
        assert +Counter({kind: before(words, box) for kind, words in COUNTED_AS.items()}) == kinds
        assert before("findings,", box) == len(rows)
        assert before("cases?, go by", box) == count(rows, family_check="contradicts")
        assert before("cases?, the prior is so firm", box) == count(rows, bound_status="infeasible")
    elif len(rows) > 1:
        assert re.search(f"{COUNTED_AS[next(iter(kinds))]}|is significant\\.", box)


def test_the_headline_is_about_the_primary_findings(made):
    rows = [row for row in made.findings.values() if row.role == "primary"] or made.findings.values()
    kinds, said = [standing(row, made.study.settings) for row in rows], made.page.find_class("verdict")[0]
    said = blocks(said)[0].removeprefix("No primary finding identified; ")
    if len(kinds) == 1:
        assert HEADLINES[kinds[0]] in said
        return
    meet, might, total = kinds.count("meets"), kinds.count("might"), len(kinds)
    start = (
        "None of the|Neither of the" if not meet else f"{meet} of" if meet < total else f"All|Both|{meet} of"
    )
    assert re.match(f"{might} of {total} .* might" if might and not meet else f"(?:{start}) ", said)
    assert said.startswith("Both") or before("(?:primary )?findings", said) == total
    assert before("more might", said) in (0, might)


def test_the_standard_is_the_p_that_reaches_the_threshold(made):
    settings = made.study.settings
    cut = settings.threshold * settings.gamma / settings.prior_null
    if settings.bound_at != "p":
        cut = settings.bound_at if settings.bound_at <= cut else None
    if cut and settings.prior_null * (1 - cut) < 1 - settings.gamma:
        assert rounded_down(after("A result needs p ≤", made.text), cut)
    else:
        assert "these settings do not allow" in made.text


def test_each_card(made):
    settings = made.study.settings
    for card in made.page.find_class("card"):
        heading, *lines = blocks(card) or [""]
        if not (row := made.findings.get(heading.removesuffix(" (primary)"))):
            continue
        text = " ".join(lines)
        assert ("The null hypothesis is improbable" in text) == (row.conclusion == "null_improbable")
        assert ("do not seem to agree" in text) == (row.flag in ("decision", "differs"))
        assert ("fails the check" in text) == (row.check == "fail" and bool(row.model))
        if row.bound_status != "informative":
            assert "To quote: No number" in text
            continue
        if row.family_check == "contradicts":
            assert rounded_up(after("To quote:", text), row.p_bh)
        else:
            assert rounded_up(after("is below", text), bound(row, settings))
            assert rounded_up(after(") <", text), bound(row, settings))
        assert rounded_up(after("more than a", text), needed_power(row, settings), 0.1)
        prior = after("prior for the null hypothesis was", text)
        assert rounded_down(prior, row.break_even_prior) if row.p_bh <= settings.threshold else prior is None
        if bolder := after("which gives a bound of", text):
            assert (
                rounded_up(bolder, bound(row, settings) * settings.gamma / 0.05)
                and bolder <= settings.threshold
            )


def test_the_example_and_the_check_of_findings_without_a_card(made):
    settings = made.study.settings
    if example := re.search(r"wording only, for finding (\d+) \((\w+)\)(.*)", made.text):
        row = made.named(f"{example[1]} {example[2]}")
        assert (
            rounded_up(after("is below", example[3]), bound(row, settings)) and row.family_check == "agrees"
        )
    if chance := after("gave so strong a result more than a", made.text):
        assert rounded_up(chance, max(row.needed_power or 0 for row in made.findings.values()), 0.1)


def test_each_listed_finding_is_in_the_table_where_it_belongs(made):
    bounded, others = (
        [made.named(next(iter(cells.values()))) for cells in table(made.page, name)]
        for name in ("bounds", "others")
    )
    assert sorted(row.id for row in bounded + others) == sorted(made.listed)
    for row in bounded + others:
        has_news = row.bound_status in ("informative", "infeasible") or row.check == "fail"
        assert (row in bounded) == has_news
    assert before("results? that (?:is|are) not among", made.text) == len(made.results) - len(made.findings)


def test_the_table_of_bounds(made):
    settings = made.study.settings
    for cells in table(made.page, "bounds"):
        row = made.named(cells["Finding and place"])
        assert near(number(cells["p used"]), row.p) and ("<" in cells["p used"]) == (row.p_relation == "<")
        assert ("(primary)" in cells["Finding and place"]) == (row.role == "primary")
        assert cells.get("Model", "—") == {"pass": "passes", "fail": "fails", None: "—"}[row.check]
        assert "Adjusted p" not in cells or rounded_up(number(cells["Adjusted p"]), row.p_bh)
        if row.bound_status == "informative":
            assert rounded_up(number(cells["Bound"]), bound(row, settings))
            assert cells["Conclusion"] == VERDICTS.get(standing(row, settings), "inconclusive")
            chance, *effect = numbers(cells["Needed to pass"])
            assert rounded_up(chance, needed_power(row, settings), 0.1)
            assert not effect or rounded_up(effect[0] / row.least_effect, 1, 0.1)
        elif row.bound_status == "infeasible":
            assert (cells["Bound"], cells["Conclusion"]) == ("—", "no model can pass")


def test_the_table_of_sensitivity(made):
    for cells in table(made.page, "sensitivity"):
        row = list(made.findings.values())[int(after("show their effect on finding", made.text)) - 1]
        assert row.id == next(name for name in made.leading(99) if made.findings[name].bound_ratio)
        (_, prior), *columns = cells.items()
        prior = 10 / 11 if prior == "10/11" else number(prior)
        for heading, cell in columns:
            if prior * (1 - row.p) < 1 - number(heading):
                assert rounded_up(
                    number(cell), min(prior * level(row, made.study.settings) / number(heading), 1)
                )
            else:
                assert cell == "no model can pass"


def test_the_table_of_corrections(made):
    columns = {
        "Unadjusted": "p",
        "Bonferroni": "p_bonferroni",
        "Holm": "p_holm",
        "Benjamini–Hochberg": "p_bh",
    }
    for cells in table(made.page, "families"):
        rows = [row for row in made.findings.values() if cells["Family"] in (row.family, "All findings")]
        assert number(cells["Tests"]) == (made.study.settings.family_size or len(rows))
        assert number(cells["Null improbable"]) == count(rows, conclusion="null_improbable")
        for heading, name in columns.items():
            low = [
                row
                for row in rows
                if row.p_relation != ">" and vars(row)[name] <= made.study.settings.threshold
            ]
            assert number(cells[heading]) == len(low)
    assert (after("holds back", made.text) or 0) == count(made.findings.values(), held_back=True)


def test_the_tables_of_companions(made):
    leading = [made.findings[name] for name in made.leading(10)]
    factors = {made.named(cells["Finding"]).id: cells for cells in table(made.page, "factors")}
    assert set(factors) == {row.id for row in leading if row.log10_bf10 is not None}
    for name, cells in factors.items():
        row = made.findings[name]
        printed = [number(cells[each]) for each in ("BF₁₀", "F(p)", "Pr(H₀ | data)", "Pr(H₀ | P ≤ p)")]
        values = [10**row.log10_bf10, row.check_p, row.posterior_null, row.tail_posterior]
        assert printed == pytest.approx(values, rel=0.0051)
    for cells in table(made.page, "lower"):
        row, (_, *printed) = made.named(cells["Finding"]), cells.values()
        values = row.lower_bound_p, row.lower_bound_q, row.lower_bound_normal
        assert row.p_relation == "=" and all(map(rounded_down, map(number, printed), values))


def test_the_flags_and_queries(made):
    rows, alert = made.results, " ".join(each.text_content() for each in made.page.find_class("alert"))
    flagged = [row for flag in ("decision", "differs", "rounding") for row in rows if row.flag == flag]
    assert before(r"results?\s+do not seem", alert) == len(flagged) - count(rows, flag="rounding")
    assert ("different sides" in alert) == bool(count(rows, flag="decision"))
    queries = re.findall(r"we compute a .*", made.study.text("queries"))
    for row, cells, query in zip(flagged, table(made.page, "consistency"), queries, strict=True):
        assert re.search(rf"\b{row.id}\b", cells["Result and place"])
        for low, high, *_ in numbers(cells["Computed p"]), numbers(query):
            assert rounded_down(low, row.p_computed_low) and rounded_up(high, row.p_computed_high)
        assert near(after("where p", query), row.p_reported) and near(
            after(", p", cells["As we read it"]), row.p_reported
        )
        assert ("significance" in cells["Remark"]) == ("different sides" in query) == (row.flag == "decision")


def test_the_counts_in_the_methods(made):
    rows = made.findings.values()
    assert before("reported p-values? that could", made.text) == sum(
        bool(row.consistency) for row in made.results
    )
    assert before("agrees? with it", made.text) == count(made.results, consistency="consistent")
    assert (after("only an upper limit is known (", made.text) or 0) == count(rows, p_relation="<")
    assert sum(numbers(re.search("of these kinds:(.*?)Tests were", made.text)[1])) == len(rows)
    assert (after("and failed for", made.text) or "and failed." in made.text) == sum(
        row.check == "fail" and bool(row.check_p) for row in rows
    )
    assert before("used", made.text.partition("Results were read from")[2]) == len(made.results)


def test_each_sentence_for_a_manuscript(made):
    sentences = dict(re.findall(r"^(r\d+): (.*)", made.study.text("manuscript"), re.MULTILINE))
    assert list(sentences) == list(made.findings)
    for name, said in sentences.items():
        row = made.findings[name]
        assert ("no model can pass" in said) == (row.bound_status == "infeasible")
        assert ("adjusted p-value is" in said) == (row.family_check == "contradicts")
        assert ("failed the check" in said) == (row.check == "fail" and bool(row.check_p))
        printed = after(") <", said)
        assert (
            rounded_up(printed, bound(row, made.study.settings))
            if row.bound_status == "informative"
            else not printed
        )


@pytest.mark.parametrize("seed", range(8))
def test_a_pooled_mean(tmp_path, seed):
    made = random_meta_analysis(tmp_path, seed)
    row, text = made.results[0], made.study.first_page()
    shown = (lambda value: 2.718281828**value) if seed % 2 else float
    mean = numbers(text.partition("interval) is")[2])[:3]
    assert mean == pytest.approx(
        [shown(each) for each in (row.reml_mu, row.reml_low, row.reml_high)],
        rel=0.02,
        abs=0.05 * (mean[2] - mean[1]),
    )
    new = numbers(text.partition("expected to lie from")[2])[:2]
    assert new == pytest.approx(
        [shown(row.reml_prediction_low), shown(row.reml_prediction_high)], abs=0.03 * (new[1] - new[0])
    )
    assert near(after("), p", text), row.pool_p) and after("is truly", text) == shown(0)
    assert after("an estimated", text) == pytest.approx(row.pool_i2, abs=0.0051)
    assert ("The pooled mean meets" in text) == (row.pool_p <= 0.000275)
    assert ("is not significant, and" in text) == (row.pool_p >= 0.05)
    assert row.pool_p >= 0.005 or rounded_up(after("is below", text), row.pool_p * 2000 / 11)
    if len(made.results) < 10:
        assert "too few for Egger" in text
    else:
        assert near(after("large ones (p", text), row.pool_egger_p)
        assert ("test suggests" in text) == (row.pool_egger_p < 0.05)
