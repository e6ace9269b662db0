"""What a row owes to other rows of its table: its error term, and whether it sums up or repeats them."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.sentences.wording import Cue, cues_in
from nullbound.ingest.tables.column_checks import is_in_our_columns
from nullbound.ingest.tables.columns import Column, named
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, PRIMARY, hypothesis_in, words
from nullbound.ingest.tables.labels import Name, is_second_of_pair
from nullbound.ingest.tables.layout import Layout
from nullbound.ingest.tables.slots import Slot
from nullbound.ingest.tables.table import Row, number_in
from nullbound.resources import schema

MOST_ERROR_ROWS = 40  # that are tried for one F
_SUM = re.compile(r"(grand )?(total|sum):?", re.I)


def error_degrees(slot: Slot, names: dict[Row, Name]) -> dict[Row, str]:
    """For each F with a single df, the df of the error row from which it was evidently computed."""
    f, df = slot.get("f"), slot.get("df", "df1")
    if f is None or df is None or slot.get("df2"):
        return {}
    squares = slot.get("mean_square", "sum_of_squares")

    def mean_square(row: Row) -> float | None:
        value, degrees = number_in(row[squares.at]) if squares else None, number_in(row[df.at])
        if not (value is not None and degrees and squares):
            return None
        return value if squares.name == "mean_square" else value / degrees

    def is_error(row: Row) -> bool:
        texts = (*names[row].parts, *list(row.filled.values())[:3])
        is_named = any(map(words("rows", "error").match, texts))
        return is_named and not number_in(row[f.at]) and bool(number_in(row[df.at]))

    errors, found = list(filter(is_error, names)), {}
    for row in names if errors else ():
        printed = number_in(row[f.at])
        if printed is None or number_in(row[df.at]) is None:
            continue
        below = [error for error in errors if error.number > row.number][:MOST_ERROR_ROWS]
        for error in sorted(below, key=lambda error: names[error].own != names[row].own):
            top, bottom = mean_square(row), mean_square(error)
            fits = top is not None and bottom and abs(top / bottom - printed) <= 0.03 * printed + 0.02
            if fits or (squares is None and len(errors) == 1):
                found[row] = error[df.at]
                break
    return found


@cache
def _alternatives() -> list[list[re.Pattern[str]]]:
    return [[re.compile(way, re.I) for way in ways] for ways in schema("column_names")["alternatives"]]


@cache
def _any_alternative() -> re.Pattern[str]:
    return re.compile("|".join(way.pattern for ways in _alternatives() for way in ways), re.I)


def repeats(layout: Layout, slot: Slot, names: dict[Row, Name]) -> dict[Row, Row]:
    """Rows that give another row's test again, each with that row."""
    if slot.get("repeat_of", "p_source"):  # our own output has settled it
        return {}
    anchor = slot.get(*P_VALUES, "statistic", "t", "f", "chi2")
    testing = named(list(slot.columns.values()), *P_VALUES, anchor.first) if anchor else []
    tested = [row for row in names if any(number_in(row[column.at]) is not None for column in testing)]
    found = _mirrored(layout, tested, names)
    texts = set(filter(_any_alternative().fullmatch, {text for row in tested for text in names[row].parts}))
    for ways in _alternatives():
        ranks = {text: rank for text in texts for rank, way in enumerate(ways) if way.fullmatch(text)}
        tests: dict[tuple[str, ...], dict[int, Row]] = {}
        for row in tested if len(ranks) > 1 else ():
            name = names[row]
            if (way := next((part for part in name.parts if part in ranks), None)) and row not in found:
                others = (part for part in name.parts if part not in texts)
                tests.setdefault((name.group, *others), {}).setdefault(ranks[way], row)
        for rows in tests.values():
            found |= {row: rows[min(rows)] for rank, row in rows.items() if rank > min(rows)}
    return found


def _mirrored(layout: Layout, rows: list[Row], names: dict[Row, Name]) -> dict[Row, Row]:
    """B against A, after A against B."""
    if not any(map(is_second_of_pair, layout.stub, layout.stub[1:])):
        return {}
    first: dict[tuple[str, ...], Row] = {}
    found = {}
    for row in rows:
        *outer, pair = (names[row].group, *names[row].parts)
        one, _, other = pair.partition(" vs ")
        first[*outer, one, other] = row
        if one != other and (mirror := first.get((*outer, other, one))):
            found[row] = mirror
    return found


def is_forest(layout: Layout) -> bool:
    """Whether its rows are studies, so that a total is a meta-analysis of them."""
    studies = named(layout.columns, "weight") or any(map(_is_of_studies, layout.columns))
    pooled = re.search(r"(?i)meta-?analy|forest", layout.table.title)
    return bool(studies or pooled) and any(slot.get(*ESTIMATES, "events1", "mean1") for slot in layout.slots)


def _is_of_studies(column: Column) -> bool:
    """By its heading, or by the kinds of row that broom lists."""
    return bool(re.match(r"stud|trial|author|cohort", column.key)) or column.cells[:1] == ["study"]


def is_total(name: Name, in_forest: bool) -> bool:
    """Elsewhere than in a forest table, a bare "Total" or "Overall" may be an outcome."""
    kinds = ("pooled", "total") if in_forest else ("pooled",)
    return any(words("rows", kind).match(part) for kind in kinds for part in name.parts)


def role_columns(layout: Layout) -> list[Column]:
    """Those beside its names that may say what kind of row it is."""
    keys = ("effect", "effects", *filter(None, [layout.tool.summary_if]), *layout.tool.nuisance_if)
    return [column for column in layout.columns if column.key in keys and column not in layout.stub[-1:]]


def is_nuisance(name: Name, slot: Slot, layout: Layout, kinds: dict[str, str]) -> bool:
    """By what it stands under: the intercept's further statistics, a variance, or a variable with itself.

    `kinds` are its cells in the `role_columns`, by their keys.
    """
    above = (name.group, *name.parts[:-1], *kinds.values())
    random = slot.get(*ESTIMATES) and any(map(words("rows", "random_effects").match, above))
    if any(re.fullmatch(pattern, kinds.get(key, "")) for key, pattern in layout.tool.nuisance_if.items()):
        return True
    if any(map(words("rows", "normality").match, name.parts)) and "Shapiro-Wilk" in layout.table.columns[0]:
        return True
    if not slot.get(*ESTIMATES) and _checks_assumption(name.own) and not is_in_our_columns(layout.columns):
        return True
    itself = words("rows", "itself").fullmatch(" ".join(name.parts))
    return bool(random or itself) or any(map(words("rows", "intercept").match, name.parts[:-1]))


def describes_fit(name: Name, slot: Slot, cells: dict[str, str]) -> bool:
    """R² or N, which stands alone in the column of a model's coefficients."""
    estimate = slot.get(*ESTIMATES)
    if estimate is None or cells.keys() != {estimate.name} or re.search(r"\d\W*[(\[]", cells[estimate.name]):
        return False
    return words("rows", "fit").match(name.own) is not None


def are_related(layout: Layout, names: dict[Row, Name]) -> bool:
    """Whether some row cannot be read rightly without the others."""
    return any(repeats(layout, slot, names) or error_degrees(slot, names) for slot in layout.slots)


def may_be_sum(row: Row) -> bool:
    return _SUM.fullmatch(row[min(row.filled)]) is not None


def is_sum(row: Row, slot: Slot, rows: Iterable[Row]) -> bool:
    """A spreadsheet's row of sums. A "Total" that is anything else may be an outcome."""
    if not may_be_sum(row):
        return False
    above, agrees = [other for other in rows if other.number < row.number], []
    for at in (column.at for column in slot.columns.values() if column.first in PRIMARY):
        if (total := number_in(row[at])) is not None:
            rounding = 0.51 * 10.0 ** -len(row[at].partition(".")[2])
            agrees.append(abs(sum(number_in(other[at]) or 0 for other in above) - total) <= rounding)
    return len(above) > 1 and bool(agrees) and all(agrees)


def _checks_assumption(name: str) -> bool:
    return bool(cues_in(plain(name), among=(Cue.ASSUMPTION, Cue.HETEROGENEITY)))


def telling_names(layout: Layout) -> Callable[[str], object]:
    """A test for the names that can change how their row of this table is read."""
    kinds = ["random_effects", "pooled", "normality", "itself", "fit"]
    kinds += ["total"] * is_forest(layout) + ["error"] * bool(named(layout.columns, "f"))
    starts = [words("rows", kind).pattern for kind in kinds]
    wholes = [_any_alternative().pattern, words("post_hoc").pattern, _SUM.pattern, "~.*"]
    pattern = re.compile("|".join([*starts, *(f"(?:{whole})$" for whole in wholes)]), re.I)
    return lambda name: pattern.match(name) or hypothesis_of(name) or _checks_assumption(name)


def hypothesis_of(name: str) -> str | None:
    """As in a row "P for trend", but not in one about an outcome."""
    return hypothesis_in(name) if words("rows", "hypothesis").match(name) else None
