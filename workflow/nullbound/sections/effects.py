"""The estimates of the most important findings, grouped by the axis that they can share."""

from dataclasses import dataclass

from nullbound.designs import DESIGNS
from nullbound.sections.finding import Finding, Interval, authors_order
from nullbound.sections.listing import Listing

MOST_LINES, MOST_AXES = 20, 6


@dataclass(frozen=True)
class Estimate:
    finding: Finding
    interval: Interval


@dataclass(frozen=True)
class Axis:
    scale: str
    measure: str | None
    null: float | None  # unless its estimates have different ones
    estimates: list[Estimate]


@dataclass(frozen=True)
class Effects:
    axes: list[Axis]
    partial: bool  # some estimates of the listing are left out


def effects_of(listing: Listing) -> Effects:
    estimated = [each for each in listing.findings if each.effect and not each.effect_as_given]
    groups: dict[tuple[str, str | None, int], list[Estimate]] = {}
    for finding in estimated[:MOST_LINES]:  # the most important first
        key = _axis(finding)
        if (key in groups or len(groups) < MOST_AXES) and (interval := finding.cohens_d or finding.effect):
            groups.setdefault(key, []).append(Estimate(finding, interval))
    axes = []
    for (scale, measure, _), estimates in groups.items():
        nulls = {0.0 if each.finding.cohens_d else each.finding.null for each in estimates}
        estimates.sort(key=lambda each: authors_order(each.finding))
        axes.append(Axis(scale, measure, nulls.pop() if len(nulls) == 1 else None, estimates))
    axes.sort(key=lambda axis: authors_order(axis.estimates[0].finding))
    return Effects(axes, partial=sum(map(len, groups.values())) < len(estimated))


def _axis(finding: Finding) -> tuple[str, str | None, int]:
    """Estimates in unknown units share an axis only if they name the same measure."""
    design = DESIGNS[finding.test]
    scale = design.scale or "estimate"
    if scale not in ("ratio", "estimate"):
        return scale, None, 0
    measure = finding.measure or (design.effect_name if scale == "ratio" else None)
    return scale, measure, 0 if measure else finding.row
