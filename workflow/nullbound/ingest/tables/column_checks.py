"""What headings cannot decide. Each check corrects the columns' meanings by their cells and neighbours."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from nullbound.ingest.sentences.reader import entries_in_cell
from nullbound.ingest.tables import headings, vocabulary
from nullbound.ingest.tables.columns import LIMITS, NOTHING, OF_A_GROUP, Column, named
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, STATISTICS, WITH, Meaning, recognize, words
from nullbound.ingest.tables.table import STATES_RESULT, Row, Table, is_value, number_in
from nullbound.notation import parse_number, parse_rope
from nullbound.results.record import MEASURED

_NOT_AN_ARM = re.compile(
    r"(?i)\b(?:total|all|overall|pre|post|before|after|baseline|follow|week|month|day|time)"
)
_OF_A_TEST = re.compile(r"stat|test|χ|chi|^[ft]df")
_STATEMENT = re.compile(rf"{STATES_RESULT.pattern}|\S{{1,4}}\s?\([\d., ]+\)\s?=")
_COUNT = re.compile(r"\d+ ?/ ?\d+(?: \(.*\))?")
_ELEMENTS = {"K", "Ca", "Mg", "Na", "Fe", "Zn", "pH"}
_FOR_COVARIATES = re.compile(r"(?i)(?<!un)adj|multivar|\ba[OHR]R\b")


def _parses(parse: Callable[[str], object]) -> Callable[[str], bool]:
    def attempt(text: str) -> bool:
        try:
            return bool(parse(text))
        except ValueError:
            return False

    return attempt


# Files use these names for other things too. Such a column is ours only if some cell looks the part.
LOOKS_THE_PART: dict[str, Callable[[str], object]] = {
    "test": vocabulary.test_named,
    "alternative": vocabulary.resembles_side,
    "model": vocabulary.resembles_model,
    "result": entries_in_cell,
    "rope": _parses(parse_rope),
    "gamma": _parses(lambda text: 0 < parse_number(text.replace(",", ".")) < 1),
    "order": is_value,
    "paired": vocabulary.says_paired,
}


def check_columns(table: Table, columns: list[Column]) -> list[Column]:
    """Returns the columns that only share a name of ours."""
    set_aside = []
    for column in columns:
        if column.name and not column.settled and not _is_what_it_says(column, columns):
            set_aside += [] if column.meaning.guessed else [column]
            column.meaning = Meaning("label", 10_000) if column.name == "hypothesis" else NOTHING
    _limits(columns)
    _copies(columns)
    _coded_p_values(columns)
    _adjusted_p_values(columns, table.rows)
    _letters(columns)
    _degrees(columns)
    _statistics(columns)
    if not words("descriptive").search(table.title):
        _groups(columns)
    return set_aside


def are_elements(names: list[str]) -> bool:
    """Among these, P is phosphorus."""
    return "P" in names and len({"N", *_ELEMENTS} & set(names)) > 1


def exceeds_one(cells: list[str]) -> bool:
    """Too often to be slips. Of minus log10 p, a tenth do even where no effect exists."""
    numbers = [number for text in cells if (number := number_in(text)) is not None]
    above = sum(number > 1 for number in numbers)
    return (above > 1 and 2 * above > len(numbers)) or (above >= 5 and 20 * above > len(numbers))


def look_like_p_values(cells: list[str]) -> bool:
    numbers = [number_in(re.sub(r"^[pP]\s?=?\s?|\s?\(.*\)$", "", text)) for text in cells[:200]]
    fitting = sum(number is not None and 0 <= number <= 1 for number in numbers)
    fitting += sum(text.lower() in ("ns", "n.s.") for text in cells[:200])
    is_graded = any(number not in (0, 1) for number in numbers)
    return 5 * fitting >= 3 * len(numbers) and is_graded and not exceeds_one(cells)


def is_in_our_columns(columns: list[Column]) -> bool:
    """Whether the table was written for us, with one result in a row."""
    return any(each.key in ("id", "label") or each.heading == "test" for each in columns[:3] if each.name)


def _is_what_it_says(column: Column, columns: list[Column]) -> bool:
    cells, name = column.cells, column.first
    if column.meaning.guessed:
        return look_like_p_values(cells)
    if not cells or name in ("id", "label", "family", "measure", "bound_at"):
        return True
    if name in vocabulary.CHOICES:  # these are common words, so most cells must be ours
        return column.mostly(lambda text: headings.key_of(text) in vocabulary.CHOICES[name])
    if name in LOOKS_THE_PART:
        alone = name == "result" and column.heading == name and not named(columns, *P_VALUES, *ESTIMATES)
        return alone or any(map(LOOKS_THE_PART[name], dict.fromkeys(cells)))
    is_phosphorus = column.heading == "P" and are_elements([other.heading for other in columns])
    if name == "p" and (is_phosphorus or exceeds_one(cells)):
        return False
    if not column.holds_words:
        return True
    if column.heading == column.name:  # a slip in its cells is then reported row by row
        return not all(map(recognize, set(cells)))
    return name in P_VALUES and column.has(r"[.,·]\d")


def _limits(columns: list[Column]) -> None:
    """One heading for an interval may stand above two columns of limits."""
    for column in named(columns, "interval"):  # or under the name of the estimate that shares its cells
        upper = recognize(column.above[-1]) if column.above else None
        if upper and upper.name in ESTIMATES and column.has(r"^\S+ ?[(\[]"):
            column.meaning = replace(upper, level=column.meaning.level, has_interval=True)
    for one, other in pairwise(columns):
        paired = other.heading in (one.heading, "") and other.name in ("", "interval") and other.cells
        if one.name == "interval" and paired and one.cells and None not in map(number_in, one.cells[:20]):
            other.meaning = replace(one.meaning, name="ci_high")
            one.rename("ci_low")


def _copies(columns: list[Column]) -> None:
    """Of two columns with one meaning, an empty one or a mere copy gives way."""
    kept: dict[str, Column] = {}
    for column in columns:
        other = kept.setdefault(column.name, column) if column.name in (*MEASURED, *P_VALUES) else column
        if other.above == column.above and other.key != column.key:
            if not other.cells:
                other.meaning, kept[column.name] = NOTHING, column
            elif column.cells in ([], other.cells):
                column.settle()


def _coded_p_values(columns: list[Column]) -> None:
    """A program's `pval_het` is not the p-value of its row, unless the row has no other."""
    p_columns = named(columns, *P_VALUES)
    ours = is_in_our_columns(columns) and any(column.heading == "p" for column in p_columns)
    for column in p_columns if len(p_columns) > 1 else ():
        if column.meaning.guessed and (ours or headings.is_code(column.heading)):
            column.meaning = NOTHING


def _adjusted_p_values(columns: list[Column], rows: list[Row]) -> None:
    """ "Adjusted" may mean for covariates. Then it is a test of its own, and may be the smaller p-value."""
    for column in named(columns, "p_adjusted"):
        if column.settled or not re.match(r"(?i)adj\w*\.? ", column.heading):
            continue
        before = named(columns[: column.at], *ESTIMATES, "p")[-1:]
        if before and before[0].name == "p":
            pairs = ((number_in(row[before[0].at]), number_in(row[column.at])) for row in rows)
            own_test = any(raw and adjusted and adjusted < raw for raw, adjusted in pairs)
        else:
            own_test = bool(before and _FOR_COVARIATES.search(before[0].wording))
        if own_test:
            column.meaning = Meaning("p", qualifier="Adjusted")
    for one, other in pairwise(named(columns, "p_adjusted")):
        if other.at == one.at + 1 and one.above == other.above and one.key != other.key:
            other.meaning = NOTHING  # the same test, adjusted in another way


def _letters(columns: list[Column]) -> None:
    """After x and y, or with only a t beside it, z is a coordinate. After A, B is a group."""
    known = [column for column in columns if column.name not in ("", "id", "label")]
    if sorted(column.heading for column in known if not column.settled) == ["t", "z"] and len(known) == 2:
        for column in known:
            column.settle()
    for column in named(columns, "z"):
        if [other.key for other in columns[max(column.at - 2, 0) : column.at]] == ["x", "y"]:
            column.settle()
    for before, column in pairwise(columns):
        if (before.heading, column.heading) == ("A", "B") and not column.settled:
            column.meaning = NOTHING


def _degrees(columns: list[Column]) -> None:
    """SAS counts each coefficient's one parameter under DF. And a t has only the error's df."""
    if named(columns, "se") and not named(columns, "chi2", "f"):
        for column in named(columns, "df"):
            if set(column.cells) <= {"0", "1", "B"} and column.heading != "df":
                column.settle()
    if not named(columns, "f", "df", "df1", "statistic", "test"):
        for column in named(columns, "df2"):
            column.rename("df")


def _statistics(columns: list[Column]) -> None:
    """Columns whose cells, neighbours or rows' names say which statistic they hold."""
    has_p = named(columns, *P_VALUES)
    for column, after in pairwise(columns):
        if (column.name, after.name) == ("value", "se"):
            column.rename("estimate")
    if has_p and named(columns, "df") and not named(columns, *STATISTICS, "statistic", "test"):
        for column in named(columns, "value"):
            column.rename("statistic")
    if named(columns, "statistic") and not named(columns, "test"):
        for column in columns[: named(columns, "statistic")[0].at][::-1]:
            if column.key in ("", "statistic", "method") and any(map(vocabulary.test_named, column.cells)):
                column.meaning = Meaning("test", qualifier="names rows")
                break
    for column in columns if has_p and not named(columns, "result") else ():
        free = column.name in ("statistic", "value", *STATISTICS) or _OF_A_TEST.search(column.key)
        if free and column not in has_p and not column.settled and column.mostly(_STATEMENT.match):
            column.meaning = Meaning("result")
    if not named(columns, *ESTIMATES, *STATISTICS, "statistic", "mean1"):
        for column, after in pairwise(columns):
            has_error = column.meaning.has_interval or after.name in ("se", *LIMITS)
            if column.name == "effect_size" and has_error:
                column.meaning = Meaning("estimate", level=column.meaning.level, is_difference=True)


def _groups(columns: list[Column]) -> None:
    """Two groups' summaries under their own headings make the test, where the table reports no other."""
    is_tested = any(column.cells for column in named(columns, *P_VALUES, *ESTIMATES, *STATISTICS))
    if is_tested or named(columns, "statistic", "n1"):
        return
    groups: dict[str, list[Column]] = defaultdict(list)
    bare_counts = [each for each in named(columns, "") if each.mostly(_COUNT.fullmatch)]
    for column in columns:
        if column in bare_counts:
            column.meaning, column.above = Meaning("events_with_n"), (*column.above, column.heading)
        if column.name in OF_A_GROUP and column.above:
            groups[" ".join(column.above)].append(column)
    arms = sorted(groups, key=lambda name: bool(words("control").search(name)))
    if len(arms) != 2 or any(map(_NOT_AN_ARM.search, arms)):
        return
    if {*groups[arms[0]], *groups[arms[1]]} <= {*bare_counts} and not words("control").search(arms[1]):
        return  # nothing shows that they are groups
    for number, arm in enumerate(arms, 1):
        for column in groups[arm]:
            parts = column.name.replace("total", "n").split(WITH)
            column.rename(WITH.join(f"{part}{number}" for part in parts))
