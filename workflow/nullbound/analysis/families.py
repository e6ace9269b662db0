"""What depends on a finding's whole family: corrections, and the share of true nulls.

Arrays here have an entry for each finding of the study, in order, or for each family.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from nullbound.analysis.batch import Batch
from nullbound.analysis.columns import probability
from nullbound.analysis.evidence import Evidence
from nullbound.analysis.worksheet import Worksheet
from nullbound.errors import InputError
from nullbound.stats import bounds, multiplicity, selection
from nullbound.stats.arrays import FLOOR, Array

LARGE = 100  # the fewest results from which the share of true nulls is estimated
# The families of a batch's findings, and each finding's index into them.
Named = tuple[list[str | None], Array]


def family_names(batch: Batch) -> Named:
    names, index = batch.distinct("family")
    index = index[batch.finding]
    used = np.bincount(index, minlength=len(names)) > 0
    return list(compress(names, used)), (np.cumsum(used, dtype=np.int32) - 1)[index]


@dataclass(frozen=True)
class Membership:
    names: list[str | None]
    family: Array  # each finding's, as an index into `names`
    listed: Array  # each family's findings
    size: Array  # each family's tests, with those that `family_size` counts and the table does not list

    @classmethod
    def of(cls, batches: list[Named], family_size: int | None) -> Self:
        names = list(dict.fromkeys(name for some, _ in batches for name in some))
        codes = {name: code for code, name in enumerate(names)}
        family = np.concatenate(
            [np.array([codes[n] for n in some], np.int32)[index] for some, index in batches]
        )
        listed = np.bincount(family, minlength=len(names))
        if family_size and listed.max(initial=0) > family_size:
            raise InputError(
                f"`family_size` is {family_size:,}, but a family here has {listed.max():,} results; "
                "it must count every test that was made"
            )
        return cls(names, family, listed, np.full(len(names), family_size) if family_size else listed)

    def members(self, wanted: Array) -> Iterator[tuple[int, Array | slice]]:
        """Each of the wanted families, with its findings."""
        if len(wanted) == 1:
            if wanted[0]:
                yield 0, slice(None)
        elif wanted.any():
            order = np.argsort(self.family, kind="stable")
            edges = np.searchsorted(self.family[order], np.arange(len(wanted) + 1))
            yield from ((int(code), order[edges[code] : edges[code + 1]]) for code in np.flatnonzero(wanted))

    def discoveries(self, log_p: Array, threshold: float) -> Array:
        """Where the Benjamini-Hochberg p is within the threshold. Larger p-values have no say in that."""
        small = log_p <= np.log(threshold) + 1e-12
        log_bh = multiplicity.corrections(log_p[small], self.family[small], self.size).log_bh
        small[small] = bounds.at_most(np.exp(log_bh), threshold)
        return small


class Families:
    def __init__(self, membership: Membership, evidence: list[Evidence]) -> None:
        self.membership = membership
        log_p = np.concatenate([each.counted() for each in evidence])
        listed, size = membership.listed, membership.size
        self.corrections = multiplicity.corrections(log_p, membership.family, size)
        self.share, self.estimated = np.full(len(size), np.nan), np.zeros(len(size), bool)
        self.inverse_density: Array | None = None
        if (large := size >= LARGE).any():
            relation = np.concatenate([each.relation[each.finding] for each in evidence])
            self.inverse_density = np.full(len(log_p), np.nan)
            for code, rows in membership.members(large):
                p, rank = np.exp(log_p[rows]), self.corrections.rank[rows]
                self.estimated[code] = size[code] == listed[code] and _is_whole(p, relation[rows])
                self.share[code] = multiplicity.null_share(p) if self.estimated[code] else 1.0
                self.inverse_density[rows] = multiplicity.inverse_density(p, rank, size[code])

    def write(self, sheet: Worksheet, evidence: Evidence, here: slice) -> None:
        """Fill in a batch, whose findings are those `here` among the study's."""
        rows, family = np.flatnonzero(evidence.finding), self.membership.family[here]
        size, p, log_p = self.membership.size[family], sheet["p"][rows], evidence.log_p[rows]
        known = np.where(evidence.relation[rows] > 0, np.nan, 1.0)  # "p > x" has no adjusted value

        def adjusted(log_value: Array) -> Array:
            return np.where(log_value == log_p, p, probability(log_value)) * known

        p_bh = adjusted(self.corrections.log_bh[here])
        sheet.put(
            rows,
            family_size=size,
            p_bonferroni=adjusted(np.minimum(log_p + np.log(size), 0)),
            p_holm=adjusted(self.corrections.log_holm[here]),
            p_bh=p_bh,
            alpha_bonferroni=sheet.settings.alpha / size,
            family_check_p=np.where(size > 1, self.corrections.rank[here] / size, np.nan) * known,
        )
        if self.inverse_density is not None:
            share, estimated = self.share[family], self.estimated[family]
            q = np.maximum(share * p_bh, FLOOR)
            sheet.put(rows, null_share=share, share_estimate=np.where(estimated, share, np.nan), q_value=q)
            sheet.put(rows, local_fdr=np.clip(share * self.inverse_density[here], q, 1.0))
            large = ~np.isnan(share)
            sheet.label("null_share_basis", rows[large], ("assumed", "estimated"), estimated[large])


def _is_whole(p: Array, relation: Array) -> bool:
    """Whether these can be all the p-values that the tests gave, so that the large ones count the nulls."""
    censored = np.count_nonzero(relation > 0) > 0.01 * len(p)
    return not (censored or multiplicity.looks_selected(p) or selection.steps_at_alpha(p, relation))
