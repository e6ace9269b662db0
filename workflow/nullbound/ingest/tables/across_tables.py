"""What one table of a program's output owes to another: its df, or that it gives the same test again."""

import math
from collections.abc import Iterable
from itertools import groupby, pairwise

from nullbound.ingest.entries import Entry
from nullbound.ingest.tables.headings import words
from nullbound.ingest.tables.rows import ROW_NAME, TableEntry
from nullbound.ingest.tables.table import number_in
from nullbound.results.record import Role


def related(entries: Iterable[Entry]) -> list[Entry]:
    listed = list(entries)
    in_tables = [entry for entry in listed if isinstance(entry, TableEntry)]
    _pass_on_residual_df(in_tables)
    _mark_restated(in_tables)
    return listed


def _pass_on_residual_df(entries: list[TableEntry]) -> None:
    """SPSS and Excel give the df of a regression's t tests only in the ANOVA above them."""
    tables = [[entry.cells for entry in own] for _, own in groupby(entries, lambda entry: entry.origin)]
    for anova, below in pairwise(tables):
        models = [cells for cells in anova if cells.get(ROW_NAME) == "Regression" and "df2" in cells]
        for cells in below if len(models) == 1 else ():
            if cells.keys() >= {"t", "se"}:
                cells.setdefault("df", models[0]["df2"])


def _mark_restated(entries: list[TableEntry]) -> None:
    """Phi has the p-value of its cross-table's χ², and an effect with one df that of its coefficient."""
    latest: dict[tuple[str, str], Entry] = {}  # by the row's name and its printed p-value
    for entry in entries:
        name, p = entry.cells.get(ROW_NAME, "").lower(), entry.cells.get("p")
        if not (name and p) or "role" in entry.cells:
            continue
        earlier = latest.get((name, p))
        if words("rows", "of_chi2").match(name) and (pearson := latest.get(("pearson chi-square", p))):
            _repeat(entry, pearson)
        elif earlier and _restates(entry, earlier):
            _repeat(entry, earlier)
        elif earlier and _restates(earlier, entry):
            _repeat(earlier, entry)
        latest[name, p] = entry


def _restates(effect: Entry, coefficient: Entry) -> bool:
    one, other = effect.cells, coefficient.cells
    if "estimate" in one or "estimate" not in other or one.get("df1", one.get("df")) != "1":
        return False
    size = number_in(one.get("f") or one.get("chi2", ""))
    root = number_in(other.get("t") or other.get("z", ""))
    square = number_in(other.get("chi2", "")) if root is None else root * root
    return size is not None and square is not None and math.isclose(size, square, rel_tol=0.01, abs_tol=0.02)


def _repeat(entry: Entry, original: Entry) -> None:
    entry.cells |= {"role": Role.REPEAT, "repeat_of": original.cells.get("id") or original.cells["label"]}
