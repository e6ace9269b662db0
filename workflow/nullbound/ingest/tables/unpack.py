"""Cells that hold more than one thing, and columns that stand for others, unpacked into our columns."""

import numpy as np
import polars as pl

from nullbound.ingest.sentences.reader import entries_in_cell
from nullbound.ingest.tables import vocabulary
from nullbound.ingest.tables.cells import EITHER_WAY, NUMBER, matches, split_intervals, tidy
from nullbound.ingest.tables.headings import ESTIMATES, RATIOS, WITH
from nullbound.ingest.tables.rows import Rows
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted, Refused, Skipped
from nullbound.results.record import Status
from nullbound.stats.arrays import Array

FROM_RESULT = ("statistic", "df", "df1", "df2", "estimate", "se", "ci_low", "ci_high", "ci_level", "test")
P_IN_CELL = r"[,;]\s*[pP]\s*=?\s*([<>]?\s*\d*[.,]\d+)"
LEVEL = r"^(?:0?\.9\d*|9\d%?)$"
KINDS_OF_OUTCOME = (("events1", "events2"), ("mean1", "sd1", "mean2", "sd2"), ("estimate", "se"))


def unpack(rows: Rows) -> Array:
    """Returns where the estimate comes from a column of ratios."""
    for step in (_results, _bracketed, _p_values, _pairs, _degrees, _intervals, _sizes, _unused_zeros):
        step(rows)
    if "variance" in rows.text:
        rows.clear(rows.filled("se"), "variance")
        rows.fill("se", rows.text["variance"], "variance")
    return _ratios(rows)


def _results(rows: Rows) -> None:
    """A table's `result` cells. Their statistic replaces the row's own; sizes and p only fill empty cells."""
    given = rows.filled("result") & rows.in_table
    if not given.any():
        return
    printed = rows.text["result"]
    rows.clear(~given, "result")
    found, index = rows.convert("result", entries_in_cell)
    rows.text["result"] = printed
    entries = [each[0] if each and len(each) == 1 and each[0].status == Status.OK else None for each in found]
    rows.reject(np.array([len(each or ()) > 1 for each in found])[index], Refused.SEVERAL_RESULTS, "result")
    read = np.array([entry is not None for entry in entries])[index]
    other = rows.any_filled("p", "neg_log10_p", "statistic", "estimate", "mean1")
    rows.refuse_cell(given & ~read & ~other, Refused.NOT_A_RESULT, "result")
    rows.remark(given & ~read & other, Noted.RESULT_WITHOUT_TEST)

    cells: list[dict[str, str]] = [entry.cells if entry else {} for entry in entries]
    for name in dict.fromkeys(name for each in cells for name in each if name not in ("result", "label")):
        text = pl.Series([each.get(name) for each in cells], dtype=pl.String).gather(index)
        if rows.marks.comma and name != "p":  # whatever the file has, the parser writes a point
            text = (text + "e0").zip_with(pl.Series(matches(text, EITHER_WAY)), text)
        if name == "test":
            text = text.set((text == "p").fill_null(False), None)
        rows.fill(name, text, "result", read if name in FROM_RESULT else None)
    for mark in dict.fromkeys(mark for entry in entries if entry for mark in entry.reasons):
        rows.remark(np.array([bool(entry and mark in entry.reasons) for entry in entries])[index], mark)


def _bracketed(rows: Rows) -> None:
    """Beside a coefficient, its SE, t or p often keeps the brackets that it would have under it."""
    for name in rows.text.keys() & {"se", "t", "z", "p"}:
        if rows.text[name].str.starts_with("(").any():
            bare = rows.text[name].str.extract(r"^\(([^()]+)\)\**$")
            rows.fill(name, bare, where=rows.any_filled(*ESTIMATES) & rows.filled(name))


def _p_values(rows: Rows) -> None:
    for name, mark in {"p_exact": None, "p_one_sided": Mark.ONE_SIDED, "p_adjusted": Mark.ADJUSTED}.items():
        if name in rows.text:
            used = rows.filled(name) & ~rows.has_p
            rows.fill("p", rows.text[name], name, used)
            if mark:
                rows.remark(used & ~rows.has(mark), mark)
    if "relation" in rows.text and "p" in rows.text:
        limit = matches(rows.text["relation"], "^[<>]$") & matches(rows.text["p"], r"^[\d.,]")
        rows.fill("p", rows.text["relation"] + rows.text["p"], where=limit)


def _pairs(rows: Rows) -> None:
    """`12.3 (4.5)`, `12.3 ± 4.5` or `7/40`, under a heading that names both numbers."""
    for name in [name for name in rows.text if WITH in name]:
        first, second = name.split(WITH)
        inside = r"[\d.,;/ ]+" if second == "df" else NUMBER
        pattern = rf"^({NUMBER})\s*(?:n\.?s\.?\s*)?(?:(?:±|\+/-|/|[(\[])\s*({inside})[)\]]?(?:\s*\(.*\))?)?$"
        parts = tidy(rows.text[name]).str.replace(r"^-\s+", "-").str.extract_groups(pattern).struct.unnest()
        rows.reject(rows.filled(name) & parts["1"].is_null().to_numpy(), Refused.NOT_A_PAIR, name)
        rows.fill(first, parts["1"], name)
        rows.fill(second, parts["2"], name)


def _degrees(rows: Rows) -> None:
    if "df" not in rows.text:
        return
    rows.text["df"] = rows.text["df"].replace(["Inf", "inf", "∞"], None)  # R's word for a normal distribution
    is_f = rows.filled("f") & ~rows.filled("t")
    is_f |= rows.where("test", lambda text: vocabulary.test_named(text) == "f")
    if is_f.any():
        pattern = r"^[(\[]?([\d.]+)\s*[,;/]\s*([\d.]+)[)\]]?$"
        pair = rows.text["df"].str.extract_groups(pattern).struct.unnest()
        rows.fill("df1", rows.text["df"], "df", is_f & rows.filled("df2") & ~rows.filled("df1"))
        for name, part in zip(("df1", "df2"), pair, strict=True):
            rows.fill(name, part, "df", is_f & ~rows.filled(name))
        rows.clear(is_f & rows.filled("df1") & rows.filled("df2"), "df")


def _intervals(rows: Rows) -> None:
    """`0.78 (0.64-0.95)` in an estimate's column, and `0.64-0.95` in a column of intervals."""
    for name in (name for name in (*ESTIMATES, "interval") if name in rows.text):
        compound = (matches(rows.text[name], r"[(\[]|CI") | (name == "interval")) & rows.filled(name)
        if not compound.any():
            continue
        reference = matches(rows.text[name], r"(?i)^[01](?:[.,]0+)?\W*[(\[]\W*(?:ref|[)\]])")
        rows.skip(reference & ~rows.has_p, Skipped.REFERENCE_CATEGORY)
        rows.clear(reference, name)
        if (with_p := matches(rows.text[name], P_IN_CELL)).any():  # as finalfit writes it
            rows.fill("p", rows.text[name].str.extract(P_IN_CELL), name)
            rows.fill(name, rows.text[name].str.replace(P_IN_CELL, ""), where=with_p)
        parts = split_intervals(rows.text[name].set(pl.Series(~compound), None))
        found = parts["ci_low"].is_not_null().to_numpy()
        for part in ("ci_low", "ci_high", "ci_level"):
            rows.fill(part, parts[part], name, found & ~rows.filled(part))
        if name != "interval":
            rows.clear(found, name)
            rows.fill(name, parts["estimate"], where=found)
        else:
            is_level = matches(rows.text[name], LEVEL) & rows.filled("ci_low")  # as easystats has
            rows.fill("ci_level", rows.text[name], name, is_level)
            needed = rows.any_filled(*ESTIMATES) & ~rows.filled("se")
            rows.reject(compound & ~found & ~is_level & needed, Refused.NOT_AN_INTERVAL, name)
            rows.fill("estimate", parts["estimate"], name, ~rows.any_filled(*ESTIMATES))


def _sizes(rows: Rows) -> None:
    """From a 2×2 table's other two cells, and for a paired test that gives its one size twice."""
    for group in (group for group in "12" if f"others{group}" in rows.text):
        total = pl.Series(rows.value(f"events{group}") + rows.value(f"others{group}")).fill_nan(None)
        rows.fill(f"n{group}", total.cast(pl.String).str.strip_suffix(".0"), f"others{group}")
    if not (sized := rows.filled("n1") & rows.filled("n2")).any():
        return
    said = rows.where("test", vocabulary.compares_pairs) | rows.where("paired", vocabulary.says_paired)
    has_t = rows.any_filled("t", "statistic")
    shown = has_t & (rows.value("n1") == rows.value("n2")) & (rows.value("df") == rows.value("n1") - 1)
    if (paired := sized & (said | (shown & rows.in_table & ~rows.any_filled("test", "result")))).any():
        by_groups = ~has_t & ~rows.filled("mean") & rows.filled("mean1")
        rows.fall_back(paired & by_groups, Refused.PAIRS_AS_GROUPS, None)
        rows.fall_back(paired & (rows.value("n1") != rows.value("n2")), Refused.PAIRS_DIFFER, None)
        rows.fill("n", rows.text["n1"], "n1", paired)
        rows.clear(paired, "n1", "n2")


def _unused_zeros(rows: Rows) -> None:
    """Programs for meta-analysis write 0 in the fields of the kinds of outcome that a row does not have."""
    kinds = [kind for kind in KINDS_OF_OUTCOME if rows.text.keys() >= set(kind)]
    if len(kinds) > 1:
        zeros = {kind: np.all([rows.value(name) == 0 for name in kind], axis=0) for kind in kinds}
        used = rows.any_of(~zero & rows.filled(kind[-1]) for kind, zero in zeros.items())
        for kind, zero in zeros.items():
            rows.clear(zero & used, *kind)


def _ratios(rows: Rows) -> Array:
    """Move a column such as OR into `estimate`, unless the row also has its log with an SE. Returns where."""
    moved = np.zeros(rows.size, bool)
    with_se = rows.filled("estimate") & rows.filled("se")
    for name, measure in RATIOS.items():
        if name not in rows.text:
            continue
        here = rows.filled(name)
        rows.refuse_cell(here & moved, Refused.SECOND_RATIO, name)
        rows.fill("estimate", rows.text[name], name, here & ~with_se)
        if measure:
            rows.fill("measure", measure, name, here & ~with_se)
        rows.clear(here & with_se, "ci_low", "ci_high")  # they may be those of the ratio or of its log
        moved |= here & ~with_se
    if "test" in rows.text:
        rows.fill("measure", rows.translated("test", vocabulary.MEASURES), "test")
    return moved
