"""A result that is already in our columns, as text, before its numbers are checked."""

from dataclasses import dataclass, field

from nullbound.results.reasons import Reason
from nullbound.results.record import Status


@dataclass(slots=True)
class Entry:
    where: str
    cells: dict[str, str] = field(default_factory=dict)  # by the names of results/record.py, and `p`
    reasons: list[Reason] = field(default_factory=list)  # unless the status is ok, the last one says why
    status: Status = Status.OK
    details: dict[str, str] = field(default_factory=dict)  # for each {name} in the words of its reasons
    remark: str = ""  # what its source says of the p-value, in words
