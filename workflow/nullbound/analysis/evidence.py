"""Each row's p-value: computed, compared with the reported one, and the one that feeds the bound chosen."""

from dataclasses import dataclass

import numpy as np

from nullbound.analysis.batch import Batch, within
from nullbound.analysis.columns import LOG_10, Flag, probability
from nullbound.analysis.consistency import Judge, Verdict, reported_in
from nullbound.analysis.worksheet import Worksheet
from nullbound.designs import DESIGNS, HALF, SIDE_NAMES
from nullbound.designs.group import Group
from nullbound.designs.spans import Reported, Span, by_another_test, range_from_rounding
from nullbound.results.reasons.analysis import Remark
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import PRINTED, Role
from nullbound.stats.arrays import FLOOR, Array

RELATIONS = ("<", "=", ">")
CONSISTENCY = {
    Verdict.CONSISTENT: "consistent",
    Verdict.ONE_SIDED: "consistent_one_sided",
    Verdict.ROUNDING: "inconsistent",
    Verdict.DIFFERS: "inconsistent",
    Verdict.DECISION: "inconsistent_decision",
}
FLAGS = {Verdict.ROUNDING: Flag.ROUNDING, Verdict.DIFFERS: Flag.DIFFERS, Verdict.DECISION: Flag.DECISION}
REMARKS = {
    Verdict.ONE_SIDED: Remark.FITS_ONE_SIDED,
    Verdict.OTHER_TAIL: Remark.OTHER_TAIL,
    Verdict.OTHER_TEST: Remark.OTHER_TEST,
    Verdict.ADJUSTED: Remark.ADJUSTED_IS_LARGER,
    Verdict.MAY_BE_CORRECTED: Remark.CORRECTION_MAY_EXPLAIN,
    Verdict.IN_DOUBT: Remark.NOT_COMPARABLE,
    Verdict.ROUNDING: Remark.ROUNDING_SLIP,
    Verdict.DIFFERS: Remark.P_DIFFERS,
    Verdict.DECISION: Remark.P_DIFFERS,
}


@dataclass
class Evidence:
    """All in logs, and NaN where there is none."""

    computed: Array
    span: Span  # the range of computed p that the rounding of the inputs allows
    verdict: Array
    uses_reported: Array
    uses_weakest: Array  # the printed digits do not settle the conclusion; see rounding.py
    log_p: Array
    relation: Array
    finding: Array

    @property
    def borrowed(self) -> Array:
        """Where p is not that of the row's own statistic."""
        return self.uses_reported | self.uses_weakest

    def counted(self) -> Array:
        """The log p with which each finding counts in its family: "p > x" counts as 1."""
        return np.where(self.relation > 0, 0.0, self.log_p)[self.finding]


def weigh(batch: Batch, alpha: float) -> Evidence:
    reported, judge = reported_in(batch), Judge(batch, alpha)
    computed, low, high = np.full((3, batch.size), np.nan)
    verdict, uses_reported = np.zeros(batch.size, np.int8), batch.ok & batch.has_reported
    tested = [group for group in within(batch.groups, ~batch.untested) if group.summary.statistic]
    for group in tested:
        assert group.summary.statistic is not None
        computed[group.rows] = group.summary.statistic.log_p(group.side)
    for group in within(tested, batch.has_reported):
        rows, theirs = group.rows, reported.take(group.rows)
        span = range_from_rounding(group, computed[rows])
        low[rows], high[rows], verdict[rows] = span.low, span.high, judge.verdicts(group, theirs, span)
        uses_reported[rows] = _prefers_reported(group, theirs, computed[rows], span, verdict[rows])
    # An adjusted p is at least the raw one, so it is an upper limit of that.
    relation = np.where(judge.adjusted & (reported.relation == 0), -1, reported.relation) * uses_reported
    log_p = np.where(uses_reported, reported.log_p, computed)
    nowhere = np.zeros(batch.size, bool)
    return Evidence(
        computed, Span(low, high), verdict, uses_reported, nowhere, log_p, relation, batch.finding
    )


def _prefers_reported(group: Group, reported: Reported, computed: Array, span: Span, verdict: Array) -> Array:
    """The larger of two that differ; where computing needs a guess, an exact p that some test could give."""
    agrees = verdict == Verdict.CONSISTENT
    prefers = ~agrees & (reported.log_p > computed)
    open_to_guess = group.summary.guessed & (reported.relation == 0)
    prefers |= open_to_guess & agrees
    if (at := open_to_guess & ~prefers & (verdict != Verdict.IN_DOUBT)).any():
        prefers[at] = reported.take(at).span().meets(by_another_test(group.take(at), span.take(at)))
    return prefers


def write_evidence(sheet: Worksheet, evidence: Evidence) -> None:
    batch = sheet.batch
    ok, reported = batch.ok, batch.ok & batch.has_reported
    typed = np.maximum(batch.number("reported_p"), FLOOR)
    sheet.put(reported, p_reported=typed[reported])
    sheet.label("p_reported_relation", reported, RELATIONS, reported_in(batch).relation[reported] + 1)
    sheet["p_computed"] = probability(evidence.computed)
    sheet["p_computed_low"], sheet["p_computed_high"] = map(
        probability, (evidence.span.low, evidence.span.high)
    )
    computed = np.where(evidence.uses_weakest, sheet["p_computed_high"], sheet["p_computed"])
    sheet["p"] = np.where(evidence.uses_reported, typed, computed)
    sheet["log10_p"] = evidence.log_p / LOG_10 + 0.0
    sheet.label("p_relation", ok, RELATIONS, evidence.relation[ok] + 1)
    sheet.label("p_source", ok, ("computed", "reported"), evidence.uses_reported[ok])
    sheet.label("alternative", ok, [SIDE_NAMES[side] for side in (-1, 0, 1)], batch.side[ok] + 1)
    sheet.label("consistency", ok, [CONSISTENCY.get(each) for each in Verdict], evidence.verdict[ok])
    _write_unprinted_rounding(sheet)
    _write_flags(sheet, evidence.verdict)
    _write_remarks(sheet, evidence)


def _write_unprinted_rounding(sheet: Worksheet) -> None:
    """An SE from a variance, or a p from its logarithm, has no digits of its own to show its rounding."""
    batch = sheet.batch
    for name, rounding in (("se", batch.number(HALF + "se")), ("p", batch.number("reported_rounding"))):
        if (at := batch.ok & (rounding > 0) & ~batch.filled(PRINTED + name)).any():
            sheet[f"{name}_rounding"][at] = rounding[at]


def _write_flags(sheet: Worksheet, verdict: Array) -> None:
    batch = sheet.batch
    standing = batch.ok & ~batch.marked(Mark.FLAG_DISMISSED)
    repeats = batch.holds("role", Role.REPEAT) & (verdict >= Verdict.ROUNDING)
    if repeats.any() and {"id", "repeat_of"} <= batch.names:  # the same error in two places is one query
        flagged = batch.frame["id"].filter(~repeats & (verdict >= Verdict.ROUNDING))
        again = batch.frame["repeat_of"].is_in(flagged.implode()).fill_null(False).to_numpy()
        verdict = np.where(repeats & again, Verdict.NOT_JUDGED, verdict)
    sheet.label("flag", standing, [FLAGS.get(each) for each in Verdict], verdict[standing])
    sheet.label(
        "flag", standing & batch.marked(Mark.COPIES_DIFFER) & (verdict < Verdict.DIFFERS), [Flag.COPIES]
    )


def _write_remarks(sheet: Worksheet, evidence: Evidence) -> None:
    batch, verdict = sheet.batch, evidence.verdict
    for each in REMARKS.keys() & set(np.flatnonzero(np.bincount(verdict)).tolist()):
        sheet.remark(verdict == each, REMARKS[each])
    for group in (each for each in batch.groups if np.any(each.summary.lopsided)):
        rows = group.rows[group.summary.lopsided]
        sheet.remark(rows[~evidence.uses_reported[rows]], Remark.LOPSIDED_INTERVAL)
    sheet.remark(evidence.uses_weakest, Remark.WEAKEST_P)
    sheet.remark(batch.marked(Mark.ADJUSTED) & evidence.uses_reported, Remark.ADJUSTED_AS_LIMIT)
    two_sided = batch.of_design(design.directed for design in DESIGNS.values()) & (batch.side == 0)
    two_sided &= ~evidence.uses_reported & ~batch.has_margin
    sheet.remark(batch.marked(Mark.ONE_SIDED) & two_sided, Remark.TWO_SIDED_USED)
