"""What a set of findings shows: its counts and, where they are many enough, its estimates."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from nullbound.stats import bounds
from nullbound.stats.arrays import Array
from nullbound.stats.false_claims import FalseClaims, false_claims
from nullbound.stats.mixture import CRITICAL, Ranges, enough, spread_z
from nullbound.stats.replication import Replication, replication_rate
from nullbound.stats.selection import Caliper, caliper

USUAL_LEVELS = (0.05, 0.005)
MARKS = ("improbable", "inconclusive", "flagged", "decision")
BINS = 31  # of the histogram, each a tenth of 1.96 wide


@dataclass(frozen=True)
class Level:
    alpha: float
    bound: float | None  # on Pr(H0 | P ≤ alpha); None where no model can pass the check
    informative: bool
    concludes: bool  # whether the bound reaches the threshold just here


@dataclass(frozen=True)
class Share:
    count: int
    of_findings: float
    of_papers: float  # the mean of each paper's own share


@dataclass(frozen=True)
class Claims:
    level: Level
    significant: int
    false: FalseClaims | None


@dataclass(frozen=True)
class Histogram:
    edges: list[float]
    counts: list[int]
    beyond: int
    limits: int  # known only as "p <" or "p >", and not drawn


@dataclass(frozen=True)
class Estimates:
    """What is None had too few results."""

    name: str | None  # the value of `group_by`; None for all findings, or those that have no value
    papers: int
    findings: int
    improbable: Share
    inconclusive: Share
    flagged: Share
    decision: Share
    claims: list[Claims]
    selection: Caliper | None
    replication: Replication | None

    @property
    def mostly_limits(self) -> bool:
        return any(claims.false and claims.false.mostly_limits for claims in self.claims)


def levels_of(prior_null: float, gamma: float, threshold: float) -> list[Level]:
    """The usual two, and the p at which the bound reaches the threshold."""
    own = float(f"{threshold * gamma / prior_null:.12g}")

    def level(alpha: float) -> Level:
        feasible = bool(bounds.feasible(np.array(alpha), prior_null, gamma))
        bound = float(bounds.posterior_bound(alpha / gamma, prior_null)) if feasible else None
        return Level(alpha, bound, informative=alpha < gamma, concludes=feasible and alpha == own)

    return [level(alpha) for alpha in sorted({*USUAL_LEVELS, own}, reverse=True) if alpha <= USUAL_LEVELS[0]]


def estimates_of(name: str | None, findings: pl.DataFrame, levels: list[Level]) -> Estimates:
    """`findings` has at least one row, with `paper` as a number, `p`, `relation` and the `MARKS`."""
    p, relation = findings["p"].to_numpy(), findings["relation"].to_numpy()
    papers, paper = np.unique(findings["paper"].to_numpy(), return_inverse=True)
    shares = {mark: _share(findings[mark].to_numpy(), paper) for mark in MARKS}
    claimed = [(relation <= 0) & (p <= level.alpha) for level in levels]
    countable = enough(paper[claimed[0]])
    claims = [
        Claims(level, int(each.sum()), false_claims(p, relation, paper, level.alpha) if countable else None)
        for level, each in zip(levels, claimed, strict=True)
    ]
    selection = replication = None
    if enough(paper):
        ranges = Ranges.of(p, relation)
        selection, replication = caliper(ranges, paper), replication_rate(ranges, paper)
    return Estimates(
        name, len(papers), len(p), **shares, claims=claims, selection=selection, replication=replication
    )


def histogram_of(findings: pl.DataFrame) -> Histogram | None:
    """Of |z|. Rounded p-values are spread over their range, or they would stand as spikes."""
    exact = findings.filter(pl.col("relation") == 0)
    if not enough(exact["paper"].to_numpy()):
        return None
    edges = CRITICAL / 10 * np.arange(BINS + 1)
    z = spread_z(Ranges.of(exact["p"].to_numpy(), exact["relation"].to_numpy()))
    counts = np.histogram(z, edges)[0]
    return Histogram(edges.tolist(), counts.tolist(), len(z) - int(counts.sum()), len(findings) - len(z))


def _share(marked: Array, paper: Array) -> Share:
    own = np.bincount(paper, marked) / np.bincount(paper)
    return Share(int(marked.sum()), float(marked.mean()), float(own.mean()))
