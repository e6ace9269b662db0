"""A p-value printed as a bare 0 is a limit. Only the rest of its column can say which."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from nullbound.ingest.tables.cells import Reported
from nullbound.results.ledger import Ledger
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted, Refused
from nullbound.results.record import PRINTED
from nullbound.stats.arrays import Array

FULL_DIGITS = 4


@dataclass
class PColumn:
    """What has been seen of a column's exact, positive p-values."""

    count: int = 0
    full: int = 0  # of them, those at full precision
    decimals: float = 0  # the most that any other has
    smallest: tuple[float, float] = (0.0, 1.0)  # log p, and p

    def add(self, reported: Reported, rows: Array) -> None:
        at = rows[np.isfinite(reported.log_p[rows]) & (reported.relation[rows] == 0)]
        if at.size:
            decimals, least = reported.decimals[at], at[reported.log_p[at].argmin()]
            full = (decimals > FULL_DIGITS) | (reported.rounding[at] <= 0.5 * 10.0 ** (1 - FULL_DIGITS))
            self.count, self.full = self.count + at.size, self.full + int(full.sum())
            self.decimals = max(self.decimals, decimals[~full].max(initial=0))
            self.smallest = min(self.smallest, (float(reported.log_p[least]), float(reported.p[least])))

    @property
    def limit(self) -> tuple[float, float]:
        """In a rounded column, 0 is .00 or .000 that has lost its places."""
        if 2 * self.full > self.count:
            return self.smallest
        p = 0.5 * 10.0 ** -min(self.decimals, 3) if self.decimals >= 2 else math.nan
        return math.log(p), p


def has_zeros(frame: pl.DataFrame) -> bool:
    return "reported_log_p" in frame.columns and bool((frame["reported_log_p"] == -np.inf).any())


def resolve_zeros(frame: pl.DataFrame, columns: list[PColumn], origin: Array) -> pl.DataFrame:
    """`origin` is each row's index into `columns`."""
    if not has_zeros(frame):
        return frame
    zero = (frame["reported_log_p"] == -np.inf).to_numpy()
    log_p, p = np.array([column.limit for column in columns])[origin].T
    ledger = Ledger.of(frame)
    ledger.refuse(zero & np.isnan(p) & (frame["test"] == "p").fill_null(True).to_numpy(), Refused.ZERO_P)
    ledger.remark(zero & ~np.isnan(p), Noted.ZERO_AS_LIMIT)
    ledger.remark(zero & ~np.isnan(p), Mark.READING_IN_DOUBT)  # the limit is ours, so it accuses nobody
    return frame.with_columns(
        frame[PRINTED + "p"].set(pl.Series(zero), None),
        **ledger.columns(),
        reported_log_p=np.where(zero, log_p, frame["reported_log_p"]),
        reported_p=np.where(zero, p, frame["reported_p"]),
        reported_rounding=np.where(zero, 0, frame["reported_rounding"]),
        reported_relation=np.where(zero, -1, frame["reported_relation"]).astype(np.int8),
    )
