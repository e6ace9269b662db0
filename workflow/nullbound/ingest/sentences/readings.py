"""What the statistics and estimates of a group say, before they are given a p-value."""

import math
import re
from dataclasses import dataclass, field

from nullbound.ingest.sentences import names
from nullbound.ingest.sentences.degrees import read_degrees
from nullbound.ingest.sentences.terms.estimates import is_centred
from nullbound.ingest.sentences.terms.term import ESTIMATES, STATISTICS, Term
from nullbound.results.reasons.sentences import Unread

OF_A_STATISTIC = ("statistic", "df", "df1", "df2", "n")
OF_AN_ESTIMATE = ("estimate", "measure", "se", "ci_low", "ci_high", "ci_level")
_MEASURE = re.compile("|".join(f"(?P<{short}>{forms})" for short, forms in names.MEASURES.items()))
_TESTABLE = STATISTICS | {"p", "interval", "estimate"}


@dataclass(slots=True)
class Reading:
    term: Term
    start: int
    end: int
    cells: dict[str, str] = field(default_factory=dict)
    complete: bool = False  # a p-value can be computed from the cells
    fault: Unread | None = None


def estimate_in(cells: dict[str, str]) -> dict[str, str]:
    return {name: cells[name] for name in OF_AN_ESTIMATE if name in cells}


def readings_of(group: list[Term]) -> list[Reading]:
    comma = any(number.decimal_comma for term in group for _, number in term.values)
    statistics, estimates, details, readings = [], [], [], []
    for index, term in enumerate(group):
        if term.kind in STATISTICS:
            statistics.append(term)
        elif term.kind in ("degrees", "n"):
            details.append(term)
        elif term.kind in ESTIMATES and (
            (reading := _estimate(group, index, comma)).complete or reading.fault
        ):
            estimates.append(reading)
    statistics = _distinct(statistics)
    if not statistics or (estimates and all(term.kind == "r" and not term.degrees for term in statistics)):
        return _one_of_each(estimates)
    for term in statistics:
        readings += _statistic(term, details if len(statistics) == 1 else [], comma)
    if not estimates:
        return readings
    *others, beside = _one_of_each(estimates)
    if len(readings) == 1 and not (beside.fault or readings[0].fault):
        tested = readings[0]
        if tested.term.kind == "chi2" and tested.cells.get("df", "1") != "1":
            return [*others, beside, tested]  # it tests more than that one estimate
        if not tested.complete and "statistic" in tested.cells and tested.term.kind == "t":
            tested.cells, tested.complete = beside.cells, True  # a t with no df adds nothing to the SE
        else:
            tested.cells |= estimate_in(beside.cells)
        tested.start, tested.end = min(tested.start, beside.start), max(tested.end, beside.end)
    return others + readings


def _one_of_each(estimates: list[Reading]) -> list[Reading]:
    """A coefficient, its standardized form and the ratio made from it are one result. Two b's are two."""
    if len({reading.term.name for reading in estimates}) < len(estimates):
        return estimates
    ratios = [reading for reading in estimates if reading.term.kind == "ratio"]
    return ratios or estimates[:1]


def _distinct(statistics: list[Term]) -> list[Term]:
    """Without an r that is the effect size of a test, or a statistic that restates the next."""
    if len(statistics) < 2:
        return statistics
    tests = [term for term in statistics if term.kind != "r"]
    if not tests:
        return statistics
    kept = []
    for term in statistics:
        others = tests if term.kind == "r" else tests[tests.index(term) + 1 :]
        if not (term.kind == "r" and not term.degrees) and not any(_restates(term, each) for each in others):
            kept.append(term)
    return kept


def _restates(term: Term, other: Term) -> bool:
    """F = t², χ² = z², and t follows from r."""
    related = {term.kind, other.kind} in ({"f", "t"}, {"chi2", "z"}, {"r", "t"}, {"r", "f"})
    return related and math.isclose(
        _squared(term), _squared(other), rel_tol=0.08 if term.kind == "r" else 0.03
    )


def _squared(term: Term) -> float:
    value = float(term.value.text) if term.values else math.nan
    if term.kind == "r":
        df = float(read_degrees("r", term.degrees).get("df", "nan"))
        return df * value * value / (1 - value * value) if abs(value) < 1 else math.nan
    return value * value if term.kind in ("t", "z") else value


def _statistic(term: Term, details: list[Term], comma: bool) -> list[Reading]:
    if term.fault:
        return [Reading(term, term.start, term.end, fault=term.fault)]
    sizes, end = ({}, term.end) if term.kind == "z" else _sizes(term, details, comma)
    complete = term.kind == "z" or "df" in sizes or "df2" in sizes or (term.kind == "r" and "n" in sizes)
    readings = []
    for relation, number in term.values:
        reading = Reading(term, term.start, end)
        if not relation and term.name != "rank":
            reading.cells = {"test": term.kind, "statistic": number.text, **sizes}
            reading.complete = complete
            if complete and number.ambiguous and not comma:
                reading.fault = Unread.COMMA_IN_DOUBT
            elif complete:
                reading.fault = _impossible(term.kind, float(number.text))
        readings.append(reading)
    return readings


def _sizes(term: Term, details: list[Term], comma: bool) -> tuple[dict[str, str], int]:
    """The statistic's own degrees of freedom or else those printed beside it, and where they end."""
    if term.degrees:
        return read_degrees(term.kind, term.degrees, comma), term.end
    for detail in details:
        alone = sum(other.kind == detail.kind for other in details) == 1
        wanted = term.kind == "r" if detail.kind == "n" else detail.start > term.start or len(details) == 1
        if alone and wanted and (sizes := read_degrees(term.kind, detail.degrees, comma)):
            return sizes, max(term.end, detail.end)
    return {}, term.end


def _impossible(test: str, value: float) -> Unread | None:
    if test == "r" and abs(value) > 1:
        return Unread.CORRELATION_BEYOND_ONE
    return Unread.STATISTIC_NEGATIVE if test in ("f", "chi2") and value < 0 else None


def _estimate(group: list[Term], index: int, comma: bool) -> Reading:
    term = group[index]
    reading = Reading(term, term.start, term.end)
    cells = {"test": term.kind, **named_estimate(term)}
    for distance, other in enumerate(group[index + 1 : index + 7]):
        if other.kind in ESTIMATES or other.kind in ("other", "r"):
            break
        if other.kind == "se" and term.kind == "estimate" and not distance and float(other.value.text) > 0:
            reading.cells = {**cells, "se": other.value.text}
        elif other.kind == "se" and all(each.kind not in _TESTABLE for each in group):
            reading.end, reading.fault = other.end, Unread.SE_OF_RATIO_OR_LOG
            break
        elif other.kind == "interval" and not reading.cells and (not distance or is_centred(term, other)):
            reading.cells = cells | limits_of(other)
            reading.fault = _misplaced(term, other)
        else:
            continue
        reading.end, reading.complete = other.end, True
        if not comma and any(number.ambiguous for _, number in term.values + other.values):
            reading.fault = Unread.COMMA_IN_DOUBT
        if other.kind == "interval":
            break
    return reading


def named_estimate(term: Term) -> dict[str, str]:
    measure = term.kind == "ratio" and _MEASURE.search(term.name)
    return {"estimate": term.value.text} | ({"measure": str(measure.lastgroup)} if measure else {})


def limits_of(interval: Term) -> dict[str, str]:
    low, high = (limit.text for _, limit in interval.values)
    return {"ci_low": low, "ci_high": high} | ({"ci_level": interval.level} if interval.level else {})


def _misplaced(estimate: Term, interval: Term) -> Unread | None:
    low, high = (float(limit.text) for _, limit in interval.values)
    if not low <= float(estimate.value.text) <= high or low == high:
        return Unread.OUTSIDE_ITS_INTERVAL
    return Unread.RATIO_LIMIT_NOT_POSITIVE if estimate.kind == "ratio" and low <= 0 else None
