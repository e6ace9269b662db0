"""Reported p-values that their own statistics, or their other copies, do not bear out."""

from dataclasses import dataclass

from nullbound.analysis.columns import Flag
from nullbound.results.ledger import has_reason
from nullbound.results.reasons.analysis import Remark
from nullbound.sections.finding import Finding
from nullbound.sections.source import OK, Source, c

GRAVITY = [Flag.DECISION, Flag.DIFFERS, Flag.COPIES, Flag.ROUNDING]


@dataclass(frozen=True)
class Flags:
    compared: int
    consistent: int
    one_sided: int  # agree if the test was one-sided
    explained: int  # differ, where the text speaks of a correction
    decision: int
    differs: int
    copies: int
    rounding: int
    results: list[Finding]  # the gravest first
    other_copies: dict[str, Finding]  # by the id of a result that is printed twice, with different numbers

    @property
    def serious(self) -> int:
        return self.decision + self.differs + self.copies

    @property
    def total(self) -> int:
        return self.serious + self.rounding

    @property
    def matters(self) -> list[Finding]:
        return [each for each in self.results if each.flag != Flag.ROUNDING]

    @property
    def slips(self) -> list[Finding]:
        return [each for each in self.results if each.flag == Flag.ROUNDING]


def flags_of(source: Source) -> Flags:
    counts = source.count(
        compared=c("consistency").is_not_null(),
        consistent=c("consistency") == "consistent",
        one_sided=c("consistency") == "consistent_one_sided",
        explained=OK & has_reason(Remark.CORRECTION_MAY_EXPLAIN),
        **{flag.value: c("flag") == flag for flag in GRAVITY},
    )
    numbered = {each.row: each for each in source.findings}
    flagged = [numbered.get(each.row, each) for each in source.results if each.flag]
    flagged.sort(key=lambda each: GRAVITY.index(Flag(str(each.flag))))
    by_id = {each.id: each for each in source.results if each.id}
    copies = ((each, by_id.get(each.repeat_of or "")) for each in flagged if each.flag == Flag.COPIES)
    differing = {str(each.id): other for each, other in copies if other and other.printed != each.printed}
    return Flags(**counts, results=flagged, other_copies=differing)
