"""Tables in which a number's meaning comes from both its row and its column."""

import re
from itertools import product

from nullbound.ingest.tables.headings import words
from nullbound.ingest.tables.labels import cleaned, label_of
from nullbound.ingest.tables.reshaping.common import Record, Reshaped, leading_words, rewritten
from nullbound.ingest.tables.table import Row, Table, number_in, unreadable
from nullbound.results.reasons.tables import Unreadable

_NUMBERED = re.compile(r"\(?(\d\d?)[.)]?(?:\s+(.+))?")


def correlations(table: Table) -> Reshaped | None:
    """Bare correlations. Their stars show that they were tested, and the note gives the sample size."""
    stub, said = leading_words(table), f"{table.title} {table.notes}"
    variables: dict[Row, str] = {}
    known_as: dict[str, str] = {}  # each variable by its number, its name, or both
    for row in table.rows:
        text = cleaned(" ".join(row[column.at] for column in stub))
        number, name = numbered.groups() if (numbered := _NUMBERED.fullmatch(text)) else (None, None)
        variables[row] = name or text
        known_as |= dict.fromkeys(filter(None, [text, number, name]), name or text)
    keys = (cleaned(table.heading(at)).strip("().") for at in range(len(table.headings)))
    across = {at: known_as[key] for at, key in enumerate(keys) if key in known_as}
    numbers = {(row, at): number_in(row[at]) for row in table.rows for at in across}
    cells = [place for place, number in numbers.items() if number is not None and abs(number) < 1]
    texts = [row[at] for row, at in cells]
    if len(across) < 2 or not any("*" in text for text in texts):
        return None
    if not re.search(r"(?i)correlat|\*\s?p", said) and not _look_like_correlations(texts, table, across):
        return None
    if re.search(r"(?i)spearman|kendall|partial|(?:above|below) the diagonal", said):
        raise unreadable(Unreadable.CORRELATIONS_OF_OTHER_KIND)
    sizes = set(re.findall(r"\b[Nn] ?= ?(\d[\d,]*\d)(?![-–\d])", said))
    if len(sizes) != 1:
        raise unreadable(Unreadable.CORRELATIONS_WITHOUT_N)
    size = sizes.pop().replace(",", "")
    records: dict[frozenset[str], Record] = {}
    for row, at in cells:
        if len(pair := frozenset((variables[row], across[at]))) == 2 and variables[row] in known_as.values():
            label = label_of(f"{variables[row]} and {across[at]}")
            records.setdefault(pair, (row, {"label": label, "r": row[at], "n": size}))
    return rewritten(table, list(records.values()), {row for row, _ in cells})


def _look_like_correlations(texts: list[str], table: Table, across: dict[int, str]) -> bool:
    """None is above 1, and stars mark the largest. In a matrix of p-values they mark the smallest."""
    starred, bare = ([abs(number_in(text) or 0) for text in texts if ("*" in text) == has] for has in (1, 0))
    within = all(abs(number_in(text) or 0) <= 1 for at in across for text in table.columns[at])
    return within and min(starred) >= max(bare, default=0.05)


def has_margins(table: Table) -> bool:
    is_total = words("rows", "total").match
    across = any(is_total(text) for path in table.headings for text in path)
    return across and any(is_total(row.text) for row in table.rows)


def two_by_two(table: Table) -> Reshaped | None:
    """Four counts, with a treated and a control group one way, and events and non-events the other."""
    is_total = words("rows", "total").match
    rows = [row for row in table.rows if len(row.filled) > 1 and not is_total(row[0])]
    across = [at for at in range(1, len(table.headings)) if not is_total(table.heading(at))]
    if len(rows) != 2 or len(across) != 2 or words("descriptive").search(table.title):
        return None
    counts = {(row[0], table.heading(at)): row[at] for row in rows for at in across}
    for cells in (counts, {(column, row): count for (row, column), count in counts.items()}):
        groups = _ending_in("control", {group for group, _ in cells})
        outcomes = _ending_in("no_event", {outcome for _, outcome in cells})
        if groups and outcomes and all(map(str.isdecimal, cells.values())):
            record = {"label": label_of(cleaned(outcomes[0]), " vs ".join(groups))}
            ordered = (cells[pair] for pair in product(groups, outcomes))
            record |= zip(("events1", "others1", "events2", "others2"), ordered, strict=True)
            return rewritten(table, [(rows[0], record)], set(rows))
    return None


def _ending_in(kind: str, names: set[str]) -> list[str]:
    """Two names, if just one has a word of this kind, with that one second."""
    marked = {name for name in names if re.search(rf"(?i)\b(?:{words(kind).pattern})", name)}
    return [*names - marked, *marked] if (len(names), len(marked)) == (2, 1) else []
