"""What the ways of reshaping a table have in common."""

from dataclasses import dataclass, replace

from nullbound.ingest.tables.columns import Column
from nullbound.ingest.tables.headings import recognize, words
from nullbound.ingest.tables.labels import Name, cleaned, label_of
from nullbound.ingest.tables.table import Row, Table, is_filled, is_value
from nullbound.results.record import Role

Record = tuple[Row, dict[str, str]]  # the row that it comes from, and its cells by their new headings


@dataclass
class Reshaped:
    table: Table
    taken: set[Row]  # the rows of the original that hold nothing else


def rewritten(table: Table, records: list[Record], taken: set[Row]) -> Reshaped | None:
    names = list(dict.fromkeys(name for _, record in records for name in record))
    rows = [Row.of(row.number, [record.get(name, "") for name in names]) for row, record in records]
    flat = replace(table, headings=[(name,) for name in names], rows=rows, header=[Row.of(0, names)])
    return Reshaped(flat, taken) if records else None


def identity(name: Name, title: str) -> dict[str, str]:
    """The first cells of a record. Its label hides the row's own name, so the role is settled here."""
    cells = {"label": label_of(name.group, *name.parts, suffix=title)}
    is_nuisance = any(words("rows", kind).match(name.own) for kind in ("intercept", "nuisance"))
    return cells | {"role": Role.NUISANCE} if is_nuisance else cells


def leading_words(table: Table) -> list[Column]:
    """The first column, and the columns of words that follow it."""

    def holds_only_words(column: Column) -> bool:
        return column.holds_words and not any("." in text and is_value(text) for text in column.cells)

    columns = [Column(at, table.heading(at), cells) for at, cells in enumerate(table.columns)]
    start = next((column.at for column in columns if column.cells), 0)
    end = next((column.at for column in columns[start + 1 :] if not holds_only_words(column)), start + 1)
    return columns[start:end] or [Column(0, "", [])]


def column_title(table: Table, at: int) -> str:
    """Its headings, without those that only name a statistic."""

    def says_more(text: str) -> bool:
        meaning = recognize(text)
        return is_filled(text) or text.isalpha() if meaning is None else not meaning.has_interval

    return ", ".join(
        text for text in map(cleaned, table.headings[at]) if says_more(text) and text != "Dependent variable"
    )
