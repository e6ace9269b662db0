"""The table of findings as sections draw on it: counts over all its rows, and a shortlist in full."""

from dataclasses import replace

import polars as pl

from nullbound.analysis.columns import FINDINGS, INPUTS, IS_FINDING, PASSED_ON
from nullbound.results.reading import Reading
from nullbound.results.record import Role, Status
from nullbound.sections.finding import Row, authors_order, finding_of
from nullbound.sections.standing import with_standing
from nullbound.settings import Settings

c = pl.col

OK = c("status") == Status.OK
IMPROBABLE = c("conclusion") == "null_improbable"
FLAGGED = c("flag").is_not_null()
STRENGTH = [c("p_relation") == ">", c("log10_p"), c("row")]

IN_MEMORY = 5_000  # rows
MOST_LISTED = 500
SHORTLIST = (  # so many of each kind, with the smallest p-values
    (IS_FINDING, MOST_LISTED),
    (IS_FINDING & c("role").is_in([Role.PRIMARY, Role.SUMMARY]), MOST_LISTED),
    (FLAGGED & (c("flag") == "decision"), MOST_LISTED),
    (FLAGGED, MOST_LISTED),
    (c("check") == "fail", 1),
    (c("lindley"), 1),
    (c("bound_status") == "infeasible", 1),
    (c("log10_bf10").is_not_null(), 1),
)


class Source:
    def __init__(self, findings: pl.LazyFrame, readings: list[Reading], settings: Settings) -> None:
        self.readings, self.settings = readings, settings
        self.columns = [
            name
            for name in findings.collect_schema()
            if name in FINDINGS or name in INPUTS or name in PASSED_ON
        ]
        self.table = with_standing(findings.select(self.columns), settings).with_row_index("row", 1)
        self.small = findings.select(pl.len()).collect().item() <= IN_MEMORY
        if self.small:
            self.table = self.table.collect().lazy()
        self._implied = _implied_place(readings)

        self.rows = {row["row"]: row for row in self._shortlisted().iter_rows(named=True)}
        self.results = [finding_of(row, settings, self.place) for row in self.rows.values()]
        findings_only = sorted((each for each in self.results if each.is_finding), key=authors_order)
        self.total = self.count(findings=IS_FINDING)["findings"]
        self.all_listed = self.total <= MOST_LISTED
        if self.all_listed:
            findings_only = [replace(each, number=at) for at, each in enumerate(findings_only, 1)]
        self.findings = findings_only  # in the author's order

    def collect(self, query: pl.LazyFrame) -> pl.DataFrame:
        return query.collect(engine="in-memory" if self.small else "streaming")

    def count(self, **kinds: pl.Expr) -> dict[str, int]:
        return self.collect(self.table.select(**{name: kind.sum() for name, kind in kinds.items()})).row(
            0, named=True
        )

    def tally(self, where: pl.Expr, *keys: str | pl.Expr) -> list[Row]:
        """The `count` of each combination of the keys, the commonest first."""
        groups = self.collect(
            self.table.filter(where).group_by(*keys).agg(count=pl.len(), first=c("row").min())
        )
        return groups.sort("count", "first", descending=[True, False]).to_dicts()

    def has(self, column: str) -> pl.Expr:
        """Whether a row fills an input column, which the table may lack."""
        return c(column).is_not_null() if column in self.columns else pl.lit(False)

    def place(self, source: str) -> str:
        """Without the file or sheet that all the study's results share."""
        return source.removeprefix(self._implied).removeprefix("section ")

    def _shortlisted(self) -> pl.DataFrame:
        usable = self.table.filter(OK)
        if self.small and len(everything := self.collect(usable)) <= MOST_LISTED:
            return everything
        queries = (usable.filter(kind).bottom_k(most, by=STRENGTH).select("row") for kind, most in SHORTLIST)
        wanted = pl.concat(map(self.collect, queries))["row"]
        return self.collect(self.table.filter(c("row").is_in(wanted.implode()))).sort("row")


def _implied_place(readings: list[Reading]) -> str:
    read = [reading for reading in readings if reading.used or reading.refused]
    for shared in ({reading.place for reading in read}, {reading.file for reading in read}):
        if len(shared) == 1:
            return f"{shared.pop()}, "
    return ""
