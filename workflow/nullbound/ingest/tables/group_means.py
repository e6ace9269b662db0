"""Tables of groups' means. Programs test each against 0 unasked, and that compares no groups."""

import re
from collections import Counter

import numpy as np

from nullbound.ingest.tables.columns import named
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, words
from nullbound.ingest.tables.labels import is_second_of_pair
from nullbound.ingest.tables.layout import Layout
from nullbound.ingest.tables.rows import Rows
from nullbound.ingest.tables.slots import TESTS, Slot
from nullbound.ingest.tables.table import number_in
from nullbound.results.reasons.tables import Noted
from nullbound.results.record import Role
from nullbound.stats.arrays import Array

_COMPARES = re.compile(r"(?i)regress|effect|differ|coefficient|associat|compar|contrast|predict|change")
_DESCRIBES = re.compile(r"(?i)\b(?:means|medians?|prevalences?|proportions)\b")
FAR = 3.6  # standard errors from 0, which is about where a conclusion would be drawn


def may_be_means(layout: Layout, slot: Slot) -> bool:
    """Of a bare "Estimate", if nothing in the caption or about the rows' names speaks of effects."""
    if not _is_bare_estimate(layout, slot) or _COMPARES.search(layout.table.caption) or slot.get("measure"):
        return False
    naming = [*layout.stub, *named(layout.columns, "id", "label")]
    has_intercept = any(words("rows", "intercept").match(text) for each in naming for text in each.cells)
    if has_intercept or any(words("studies").fullmatch(column.key) for column in naming):
        return False
    if layout.table.title and not slot.get(*P_VALUES, *TESTS):
        return True
    of_effects = any(each.name in ("id", "label") or words("effects").fullmatch(each.key) for each in naming)
    return not of_effects and any(column.heading for column in naming)


def mark_likely_means(rows: Rows, among: Array) -> None:
    """Means and shares are all positive, and most are far from 0. `among` are the rows of no ratios."""
    among = among & rows.each(lambda origin: origin.may_be_means) & ~rows.any_filled("role", "null_value")
    if not among.any():
        return
    x, low, high = map(rows.value, ("estimate", "ci_low", "ci_high"))
    se = np.where(rows.filled("se"), rows.value("se"), (high - low) / 3.92)
    likely = among & rows.most(x > FAR * se, among) & (rows.count(among & (x < 0)) == 0)
    rows.remark(likely, Noted.MAY_BE_MEANS)
    rows.fill("role", Role.NUISANCE.value, where=likely)


def _is_bare_estimate(layout: Layout, slot: Slot) -> bool:
    estimate = slot.get("estimate")
    of_pairs = any(map(is_second_of_pair, layout.stub, layout.stub[1:]))
    return bool(estimate and estimate.key.startswith("est") and not estimate.settled and not of_pairs)


def tests_means_against_zero(layout: Layout, slot: Slot) -> bool:
    estimate = slot.get(*ESTIMATES)
    if slot.get("null_value", "role"):
        return False
    if _is_titled_as_means(layout, slot):
        return True
    if len(layout.slots) > 1:
        return False
    if estimate is None:
        return _is_headed_as_means(layout, slot)
    if words("model_means").fullmatch(estimate.key):
        return slot.get("p") is None or _is_headed_as_means(layout, slot)
    if not _is_bare_estimate(layout, slot):
        return False
    error = slot.get("se", "ci_low", "interval")
    # A model's terms include an intercept, or a reference level that has no error.
    rows = [row for row in layout.table.rows if number_in(row[estimate.at]) is not None]
    if error is None or not all(re.search("[1-9]", row[error.at]) for row in rows):
        return False
    is_positive = all((number_in(row[estimate.at]) or 0) > 0 for row in rows)
    return _lists_every_level(layout) or (is_positive and _has_control_row(layout))


def _is_titled_as_means(layout: Layout, slot: Slot) -> bool:
    table, estimate = layout.table, slot.get("estimate")
    if not (estimate and _is_bare_estimate(layout, slot) and _DESCRIBES.search(table.title)):
        return False
    is_signed = estimate.has(r"(?:^|[(\[,;] ?)[-−–]|\*")
    return not (is_signed or slot.get(*P_VALUES, *TESTS) or _COMPARES.search(table.caption))


def _is_headed_as_means(layout: Layout, slot: Slot) -> bool:
    """With one column of means and their SEs, a t or z in each row can only be of that mean."""
    means = [column for column in layout.columns if words("model_means").fullmatch(column.key)]
    p = slot.get("p")
    of_each = slot.get("t", "z") or (p and p.key in ("prt", "probt"))
    return bool(means and of_each) and sum(column.name == "se" for column in layout.columns) == 1


def _lists_every_level(layout: Layout) -> bool:
    """SAS names each row's factors under Effect, and gives each factor a column for its levels."""
    headings = {column.heading for column in layout.columns}
    if layout.columns[0].key != "effect" or any(f"_{heading}" in headings for heading in headings):
        return False
    effects = Counter(layout.columns[0].cells)
    return bool(effects) and all(
        count > 1 and headings.issuperset(effect.split("*")) for effect, count in effects.items()
    )


def _has_control_row(layout: Layout) -> bool:
    """A control group has a mean, but no effect."""
    arms = (column for column in layout.columns if words("arms").fullmatch(column.key))
    names = {text.lower() for column in arms for text in column.cells}
    return len(names) > 1 and bool(names & {"control", "ctrl", "placebo", "sham", "vehicle"})
