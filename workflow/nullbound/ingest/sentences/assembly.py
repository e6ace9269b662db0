"""A group of terms to the cells of its results: which p-value belongs to which statistic."""

from dataclasses import dataclass, field

from nullbound.ingest.sentences.readings import OF_A_STATISTIC, Reading, readings_of
from nullbound.ingest.sentences.terms.term import ESTIMATES, Term
from nullbound.results.reasons import Reason
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.sentences import Unread, Untested


@dataclass(slots=True)
class Found:
    """A result and its span in the text. If it cannot be used, `unread` says why and `cells` is empty."""

    start: int
    end: int
    cells: dict[str, str] = field(default_factory=dict)
    unread: Unread | Untested | None = None
    reasons: list[Reason] = field(default_factory=list)
    tail: int = 0  # where the effect sizes that are printed after it end

    @property
    def is_only_p(self) -> bool:
        return self.cells.keys() == {"test", "p"}

    def doubt(self) -> None:
        """Its p-value may not belong to its other numbers, so a difference between them is no flag."""
        if Mark.READING_IN_DOUBT not in self.reasons:
            self.reasons.append(Mark.READING_IN_DOUBT)

    def extend(self, start: int, end: int) -> None:
        self.start, self.end = min(self.start, start), max(self.end, end)

    def keep_only_p(self) -> None:
        """For a p-value that does not follow from the other numbers. An estimate stays beside it."""
        kept = {name: cell for name, cell in self.cells.items() if name not in OF_A_STATISTIC}
        self.cells = kept | {"test": "p"}


def assemble(group: list[Term], prose: bool) -> list[Found]:
    readings = readings_of(group)
    p_terms = _p_values(group, readings, prose)
    if not p_terms:
        return [found for reading in readings for found in _without_p(reading, prose)]
    start, end = p_terms[0].start, p_terms[-1].end
    for reading in readings:
        start, end = min(start, reading.start), max(end, reading.end)
    if faults := [term.fault for term in p_terms if term.fault]:
        unread = Found(p_terms[0].start, p_terms[-1].end, unread=faults[0])
        kept = [found for reading in readings for found in _without_p(reading, prose=True) if found.cells]
        return [*kept, unread] if kept else [Found(start, end, unread=faults[0])]
    values = [relation + number.text for term in p_terms for relation, number in term.values]
    if not readings:
        return [Found(start, end, {"test": "p", "p": p}) for p in values]
    if len(values) == len(readings):
        return [_with_p(reading, p, start, end) for reading, p in zip(readings, values, strict=True)]
    unpaired = Found(start, end, unread=Unread.UNPAIRED_LIST)
    return [unpaired] if len(values) > 1 else _share(readings, p_terms[0], values[0], unpaired, prose)


def _p_values(group: list[Term], readings: list[Reading], prose: bool) -> list[Term]:
    """The terms called p that are p-values. One that may be something else counts only after a statistic."""
    terms = [term for term in group if term.kind == "p"]
    if not any(term.tentative for term in terms):
        return terms
    tested = bool(readings) and (
        not any(term.fault for term in terms) or any(reading.term.degrees for reading in readings)
    )
    sure = [term for term in terms if not term.tentative or (tested and term is terms[0])]
    return sure or ([] if prose else [term for term in terms if term.name != "ns" and term.values])


def _share(readings: list[Reading], p_term: Term, p: str, unpaired: Found, prose: bool) -> list[Found]:
    """Several statistics and one p-value: a bound on all of them, or the p-value of the nearest."""
    listed = any(len(reading.term.values) > 1 for reading in readings)
    if listed or p_term.name.endswith("s"):
        if p[0] not in "<>n":
            return [unpaired]
        return [_with_p(reading, p, unpaired.start, unpaired.end) for reading in readings]
    nearest = readings[0] if p_term.start < readings[0].start else readings[-1]
    span = min(nearest.start, p_term.start), max(nearest.end, p_term.end)
    return [
        found
        for reading in readings
        for found in ([_with_p(reading, p, *span)] if reading is nearest else _without_p(reading, prose))
    ]


def _with_p(reading: Reading, p: str, start: int, end: int) -> Found:
    rounded_to_zero = reading.fault is Unread.RATIO_LIMIT_NOT_POSITIVE and float(reading.cells["ci_low"]) == 0
    if reading.fault is Unread.COMMA_IN_DOUBT and reading.term.kind in ESTIMATES:
        return Found(start, end, {"test": "p", "p": p})
    if reading.fault and not rounded_to_zero:
        return Found(start, end, unread=reading.fault)
    found = Found(start, end, {**reading.cells, "p": p})
    if rounded_to_zero or not reading.complete:
        found.keep_only_p()
    return found


def _without_p(reading: Reading, prose: bool) -> list[Found]:
    term, span = reading.term, (reading.start, reading.end)
    sure = not term.tentative and (bool(term.degrees) or term.kind in ESTIMATES or reading.complete)
    if prose and (not sure or (term.kind == "z" and "estimate" not in reading.cells)):
        return []
    if reading.fault:
        return [Found(*span, unread=reading.fault)]
    if reading.complete or ("test" in reading.cells and not prose and not term.degrees):
        return [Found(*span, reading.cells)]
    if (
        term.kind in ESTIMATES
        or term.name == "rank"
        or (prose and term.kind == "f" and term.degrees.isdigit())
    ):
        return []
    bounded = "statistic" not in reading.cells
    return [Found(*span, unread=Unread.STATISTIC_ONLY_BOUNDED if bounded else Unread.DEGREES_GARBLED)]
