"""The rows of a table to entries: one for each slot of a row, and for each result in another cell."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from nullbound.ingest.containers.blocks import Cell
from nullbound.ingest.entries import Entry
from nullbound.ingest.sentences.context import MAX_SENTENCE
from nullbound.ingest.tables import relations, written_out
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, PRIMARY, unmarked, words
from nullbound.ingest.tables.labels import (
    Name,
    cleaned,
    is_heading,
    joined,
    label_of,
    names_of,
    outcome_of,
    topic_of,
)
from nullbound.ingest.tables.layout import Layout, quoted
from nullbound.ingest.tables.rows import AS_PRINTED, ROW_NAME, TableEntry
from nullbound.ingest.tables.slots import SIDE_BY_SIDE, Slot
from nullbound.ingest.tables.splitting import repeats_header
from nullbound.ingest.tables.table import STATES_RESULT, Row, Source, Table, is_filled, is_note, is_value
from nullbound.ingest.tables.vocabulary import test_named
from nullbound.results.reasons import Reason
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted, Refused, Skipped
from nullbound.results.record import Role, Status

_SUMMARY_ROW = re.compile(r"(?i)(?:total|residuals?)\b")
_LEGEND = re.compile(r"[*+†#]+ ?[pP] ?[<≤]")
_EQUATION = re.compile(r"[=<>≤≥]\s*[-−.\d]")
_ONE_P = re.compile(r"[pP]\s?[=<>≤≥]\s?\S+")
_NUMBER = re.compile(r"\d|^(?i:n\.?\s?s\b|non?.?sig|not sig)")  # or the words that stand for a limit


def _is_remark(row: Row, table: Table, results: set[int]) -> bool:
    """Whether it is a note, a heading or the header again. `results` are the positions of result columns."""
    texts = list(row.filled.values())
    if _LEGEND.match(texts[0]):
        return True
    if any(is_value(row[at]) or (_EQUATION.search(row[at]) and not is_note(texts[0])) for at in results):
        return len(texts) > 3 and texts[0].endswith(":") and texts[2][-1] in ":."  # names and values in turn
    prose = len(texts) == 1 < len(table.headings) and re.match(r"[^\W\d]{2}\S* \S+ \S", texts[0])
    return bool(prose or is_note(texts[0]) or _SUMMARY_ROW.match(texts[0]) or repeats_header(row, table))


def _fault_of(row: Row, width: int, separator: str | None) -> Reason | None:
    if row.is_cut:
        return Refused.ROW_CUT_SHORT
    if separator and row.size(width) > width:
        return Refused.SURPLUS_CELLS
    return Refused.MISSING_CELLS if separator == " " and 1 < row.size(width) < width else None


@dataclass
class _SlotReader:
    slot: Slot
    names: dict[Row, Name]
    error_degrees: dict[Row, str]
    repeats: dict[Row, Row]
    lone_in_group: set[str]  # the groups of rows for which it has a single p-value


class Body:
    def __init__(self, layout: Layout, source: Source, names: dict[Row, Name] | None = None) -> None:
        """`names` are the rows to read, if they are not the table's own."""
        self.layout, self.table, self.source = layout, layout.table, source
        self.in_document, self.among_others = source.in_document, not source.alone
        self.names = names_of(self.table, layout.stub) if names is None else names
        self.outcome = outcome_of(self.table)
        self.carried = {} if self.in_document else layout.carried()
        self.searched = set() if self.in_document else written_out.columns_of_results(layout)
        self.is_forest = relations.is_forest(layout)
        self.readers = [self._reader(slot) for slot in layout.slots]
        self.repeated = {row for reader in self.readers for row in reader.repeats.values()}
        self.role_columns = relations.role_columns(layout)
        self.results = layout.result_positions
        self.estimates = [column.at for column in layout.columns if column.first in ESTIMATES]
        self.read: set[Cell] = set()
        pairs = (zip(upper.cells, lower.cells, strict=False) for upper, lower in pairwise(self.names))
        self.spanning = {cell for cell, below in chain.from_iterable(pairs) if cell is below}

    def _reader(self, slot: Slot) -> _SlotReader:
        p = slot.get(*P_VALUES)
        names = names_of(replace(self.table, rows=list(self.names)), [slot.stub]) if slot.stub else self.names
        tested = {row.cell(p.at): name.group for row, name in names.items() if p and is_value(row[p.at])}
        sizes, tests = Counter(name.group for name in names.values() if name.parts), Counter(tested.values())
        lone = {group for group, count in tests.items() if group and count == 1 < sizes[group]}
        errors, repeats = relations.error_degrees(slot, names), relations.repeats(self.layout, slot, names)
        return _SlotReader(slot, names, errors, repeats, lone)

    def entries(self, taken: Container[Row] = ()) -> Iterator[tuple[Row, Entry]]:
        """`taken` are the rows that were read in another way."""
        for row in self.names:
            if row not in taken:
                yield from ((row, self._completed(entry, row)) for entry in self._of_row(row))

    def _of_row(self, row: Row) -> list[Entry]:
        grid, stub, width = self.source.grid, self.layout.stub, len(self.table.headings)
        is_listed = bool(self.readers) and not self.in_document
        heading = bool(stub) and is_heading(row, self.table, stub) and min(row.filled) not in self.results
        remark = heading or _is_remark(row, self.table, self.results)
        fault = _fault_of(row, width, grid.separator)
        if fault and is_listed and not remark:
            return [Entry("", self._identity(row, self.names[row]), [fault], Status.PROBLEM)]
        entries = [] if remark else [entry for reader in self.readers for entry in self._of_slot(reader, row)]
        entries += self._written_out(row, remark)
        if is_listed and not entries:
            identity = {} if is_note(row.text) else self._identity(row, self.names[row])
            why = Skipped.NOTE_OR_HEADING if remark else Skipped.ROW_IS_EMPTY
            return [Entry("", identity, [why], Status.SKIPPED)]
        return entries

    def _identity(self, row: Row, name: Name, suffix: str = "") -> dict[str, str]:
        """A document's results get their ids later, when all of them are known."""
        layout = self.layout
        label = label_of(self.outcome, name.group, *name.parts, suffix=suffix)
        if self.among_others and not label:
            label = label_of(cleaned(self.table.title.partition("\n")[0]))
        own = row[layout.id.at] if layout.id else ""
        if self.in_document:
            return {"label": label or ("" if is_value(own) else label_of(own))}
        is_bare = name is self.names[row] and not (name.group or suffix or self.outcome)
        if is_bare and [column.name for column in layout.stub] == ["label"]:
            label = row[layout.stub[0].at]  # as it was typed
        elif name.parts and not (name.group or self.outcome):
            label = joined(*name.parts, suffix=suffix)  # the user's own words, however long
        is_one_of_many = self.among_others and self.outcome
        if row in self.repeated or (own and (is_one_of_many or name is not self.names[row])):
            own = label  # its own is not enough to find it by
        elif own and suffix:
            own += f", {suffix}"
        return {"id": own, "label": "" if label == cleaned(own) else label}

    def _cells(self, slot: Slot, row: Row) -> dict[str, str]:
        """Empty if the row has no result in this slot."""
        cells = {ours: row[column.at] for ours, column in slot.columns.items() if column.at in row.filled}
        if p := slot.get(*P_VALUES):
            cell = row.cell(p.at)
            says_more = STATES_RESULT.search(cell.text) and not _ONE_P.fullmatch(unmarked(cell.text))
            if cell in self.read or (says_more and self.in_document):
                cells.pop(p.name, None)
            elif is_value(cell.text) and all(cell is not row.cell(at) for at in (0, *self.estimates)):
                cells[p.name] = cell.text  # it may be merged with the cell before it
        if (test := slot.get("test")) and test.meaning.qualifier and not test_named(cells.get("test", "")):
            cells.pop("test", None)  # the row's name is that of no test
            if not cells.keys() & set(P_VALUES):
                return {}
        if self.in_document:  # where words stand in a column of numbers, they are a remark
            remarks = {ours for ours in cells.keys() & PRIMARY if not _NUMBER.search(cells[ours])}
            cells = {ours: text for ours, text in cells.items() if ours not in remarks}
        has_result = any(slot.columns[ours].first in PRIMARY and is_filled(cells[ours]) for ours in cells)
        return cells if has_result or not (self.in_document or len(self.readers) > 1) else {}

    def _of_slot(self, reader: _SlotReader, row: Row) -> list[Entry]:
        slot, name, p = reader.slot, reader.names[row], reader.slot.get(*P_VALUES)
        if not (cells := self._cells(slot, row)):
            return []
        for ours, text in cells.items():
            if ours in (*P_VALUES, "result") or is_value(text) or (ours in ESTIMATES and text[0].isdigit()):
                self.read.add(row.cell(slot.columns[ours].at))
        if row in reader.error_degrees:
            cells |= {"df1": cells.pop("df", "") or cells.get("df1", ""), "df2": reader.error_degrees[row]}
        # A p-value that spans rows tests them together, as does a group's one test of interaction.
        spans = p is not None and p.name in cells and row.cell(p.at) in self.spanning
        whole = Name("", (name.group or name.own,))
        if slot.get(*ESTIMATES) and p and spans:
            together = {p.name: cells.pop(p.name)}
            return [self._entry(reader, row, together, whole), self._entry(reader, row, cells, name)]
        of_group = name.group in reader.lone_in_group and (spans or slot.hypothesis)
        return [self._entry(reader, row, cells, whole if of_group and not slot.get(*ESTIMATES) else name)]

    def _entry(self, reader: _SlotReader, row: Row, cells: dict[str, str], name: Name) -> Entry:
        slot = reader.slot
        known = self._identity(row, name, slot.title)
        if relations.is_sum(row, slot, self.names):
            return Entry("", known, [Skipped.SUM_OF_ROWS], Status.SKIPPED)
        if relations.describes_fit(name, slot, cells):
            return Entry("", known, [Skipped.ESTIMATE_UNTESTED], Status.SKIPPED)
        known |= slot.origin.constants | {ROW_NAME: name.own or known.get("id", "")}
        if hypothesis := relations.hypothesis_of(name.own):
            known["hypothesis"] = hypothesis
        kinds = {column.key: row[column.at] for column in self.role_columns}
        if original := reader.repeats.get(row):
            finding = self._identity(original, reader.names[original], slot.title)
            known.setdefault("role", Role.REPEAT)
            known["repeat_of"] = finding.get("id") or finding["label"]
        elif relations.is_total(name, self.is_forest) or kinds.get(self.layout.tool.summary_if):
            known["role"] = Role.SUMMARY
        elif relations.is_nuisance(name, slot, self.layout, kinds):
            known["role"] = Role.NUISANCE
        if self.in_document:
            known[AS_PRINTED] = _as_printed(slot, cells)
        post_hoc = any(map(words("post_hoc").fullmatch, name.parts[:-1]))
        marks = dict.fromkeys([*slot.origin.marks, *([Mark.ADJUSTED, Mark.SIMULTANEOUS] if post_hoc else [])])
        given = {ours: text for ours, text in cells.items() if ours not in known or is_filled(text)}
        return TableEntry("", known | given, list(marks), origin=slot.origin)

    def _written_out(self, row: Row, remark: bool) -> Iterator[Entry]:
        name = self.names[row]
        about_total = self.is_forest and written_out.ABOUT_THE_TOTAL.match(row[min(row.filled)])
        for at, text in row.filled.items():
            searched = self.in_document or about_total or (at in self.searched and not remark)
            if not searched or row.cell(at) in self.read:
                continue
            self.read.add(row.cell(at))
            for entry in written_out.results_in(text):
                heading = topic_of(self.table.heading(at)) if len(self.table.headings) > max(at, 2) else ""
                if about_total:
                    entry.cells |= written_out.about_total(text)
                    entry.cells["label"] = label_of(name.group, text.partition(":")[0])
                elif at == min(row.filled) or STATES_RESULT.search(name.own):
                    entry.cells.setdefault("label", heading or label_of(text))
                else:
                    entry.cells |= self._identity(row, name, heading)
                yield entry

    def _completed(self, entry: Entry, row: Row) -> Entry:
        grid = self.source.grid
        entry.where = self.source.place(row)
        if row.number in grid.hidden_rows:
            entry.reasons.insert(0, Mark.HIDDEN_ROW)
        if self.in_document:
            entry.cells["sentence"] = row.text[:MAX_SENTENCE]
            entry.cells["section"] = " > ".join(grid.section)
            entry.cells["caption"] = self.table.caption
        entry.cells |= {name: row[at] for name, at in self.carried.items()}
        return entry


def _as_printed(slot: Slot, cells: dict[str, str]) -> str:
    terms = []
    for name, text in cells.items():
        column = slot.columns.get(name)
        if name == "result":
            terms.append(text)
        elif column and column.first in SIDE_BY_SIDE and "square" not in name:
            heading = "p" if name in P_VALUES[:4] else unmarked(column.heading)
            value = re.sub(r"^[pP]\s?=?\s?", "", unmarked(text))
            terms.append(f"{heading} {'' if value[:1] in '<>≤≥' else '= '}{value}")
    return ", ".join(terms)


def name_unused_columns(layout: Layout, entries: list[Entry]) -> None:
    """In the note of the first usable row."""
    first = next((entry for entry in entries if entry.status == Status.OK), None)
    if first and layout.slots and layout.unused:
        first.reasons.append(Noted.COLUMN_UNUSED)
        first.details["columns"] = quoted(layout.unused)
