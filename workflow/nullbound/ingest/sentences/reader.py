"""Text to entries: what the other layers use of this one."""

import re
from bisect import bisect_right
from operator import itemgetter

from nullbound.ingest.containers.blocks import Kind, Passage
from nullbound.ingest.containers.glyphs import plain, tidy
from nullbound.ingest.entries import Entry
from nullbound.ingest.sentences.assembly import Found
from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.meaning import meanings
from nullbound.ingest.sentences.parser import find
from nullbound.ingest.sentences.procedure import set_hypothesis
from nullbound.ingest.sentences.sections import SEPARATOR, Part, part_of
from nullbound.results.reasons.sentences import Untested
from nullbound.results.record import AGAINST_A_MARGIN, Status

# A pattern is found far faster if each alternative opens with one fixed character.
_ANY_VALUE = re.compile(r"=|<|>|≤|≥|≈|~|\.[0-9]|·[0-9]|,[0-9]|CI|f(?<=onf)idence")


def entries_in(passage: Passage) -> list[Entry]:
    """The results of running text."""
    if "=" not in (text := plain(passage.text)) and not _ANY_VALUE.search(text):
        return []
    sentences, section = Sentences(text), SEPARATOR.join(passage.section)
    part = part_of(section)
    results = find(sentences, prose=True, states_rules=part is Part.METHODS or passage.kind is Kind.NOTE)
    entries = []
    for found, meaning in zip(results, meanings(results, sentences, passage, part), strict=True):
        if meaning.hypothesis and found.cells:
            set_hypothesis(found, meaning.hypothesis)
        _, where = passage.places[bisect_right(passage.places, found.start, key=itemgetter(0)) - 1]
        entry = _entry(found, passage.text, where)
        first, last = sentences.quotation(found.start, found.end)
        entry.cells.update(label=meaning.label, sentence=tidy(passage.text[first:last]), section=section)
        if meaning.role:
            entry.cells["role"] = meaning.role.value
        entries.append(entry)
    return entries


def entries_in_cell(text: str, where: str = "", prose: bool = False) -> list[Entry]:
    """The results in a cell or on a command line, where a statistic counts even on its own.

    With `prose`, as in a cell of a paper's table, `z = 3` or `t = 0` with no p-value means something else.

    >>> entries_in_cell("t(28) = 2.20")[0].cells
    {'test': 't', 'statistic': '2.20', 'df': '28', 'result': 't(28) = 2.20'}
    """
    if not _ANY_VALUE.search(usual := plain(text)):
        return []
    return [_entry(found, text, where) for found in find(Sentences(usual), prose)]


def _entry(found: Found, text: str, where: str) -> Entry:
    printed = text[found.start : found.end]
    printed += ")" * (printed.count("(") == printed.count(")") + 1)
    cells = {**found.cells, "result": tidy(printed)}
    if found.unread:
        return Entry(
            where,
            cells,
            [found.unread],
            Status.SKIPPED if isinstance(found.unread, Untested) else Status.PROBLEM,
        )
    if cells.get("hypothesis") in AGAINST_A_MARGIN and "p" not in cells:
        return Entry(where, cells, [Untested.JUDGED_BY_A_MARGIN], Status.SKIPPED)
    return Entry(where, cells, found.reasons)
