"""The tables of findings: those with something to say in full, and the others compactly."""

from dataclasses import dataclass

from nullbound.sections.finding import Finding, authors_order, by_importance
from nullbound.sections.source import Source

MOST_ACCOUNTS = 4


@dataclass(frozen=True)
class Family:
    name: str | None
    findings: list[Finding]


@dataclass(frozen=True)
class Listing:
    total: int
    findings: list[Finding]  # the most important first

    @property
    def partial(self) -> bool:
        return len(self.findings) < self.total

    @property
    def in_order(self) -> list[Finding]:
        return sorted(self.findings, key=authors_order)

    @property
    def bounded(self) -> list[Family]:
        return self._by_family([each for each in self.in_order if _has_news(each)])

    @property
    def unbounded(self) -> list[Family]:
        return self._by_family([each for each in self.in_order if not _has_news(each)])

    @property
    def headed(self) -> bool:
        """Whether families are worth a heading each."""
        return 1 < len({each.family for each in self.findings}) < len(self.findings)

    @property
    def checked(self) -> bool:
        """Whether some finding with a bound had a particular model checked."""
        return any(each.check and _has_news(each) for each in self.findings)

    @property
    def failing(self) -> bool:
        return any(each.check == "fail" for each in self.findings)

    @property
    def effect_scales(self) -> list[str]:
        """Of its least effects."""
        return list(dict.fromkeys(each.least_effect_scale or "" for each in self.having("least_effect")))

    def first(self, most: int) -> "Listing":
        return Listing(self.total, self.findings[:most])

    def having(self, *names: str) -> list[Finding]:
        """Those for which any of these fields is filled, or true."""
        values = ((each, [getattr(each, name) for name in names]) for each in self.in_order)
        return [
            each for each, own in values if any(value is not None and value is not False for value in own)
        ]

    def _by_family(self, findings: list[Finding]) -> list[Family]:
        families: dict[str | None, list[Finding]] = {}
        headed = self.headed
        for each in findings:
            families.setdefault(each.family if headed else None, []).append(each)
        return [Family(name, members) for name, members in families.items()]


def _has_news(finding: Finding) -> bool:
    return (
        finding.improbable
        or finding.held_back
        or finding.informative
        or finding.infeasible
        or finding.check == "fail"
    )


def listing_of(source: Source, all_up_to: int, otherwise: int) -> Listing:
    ranked = sorted(source.findings, key=by_importance)
    return Listing(source.total, ranked if source.total <= all_up_to else ranked[:otherwise])


def troubled_of(source: Source) -> list[Finding]:
    """The most important example of each thing that needs explaining."""
    ranked = sorted(source.findings, key=by_importance)
    kinds = (
        [each for each in ranked if each.reported_model_check == "fail"],
        [each for each in ranked if each.infeasible],
        [each for each in ranked if each.check == "fail" and each.check_p is not None],
        [each for each in ranked if each.lindley and each.improbable],
    )
    return sorted({kind[0].row: kind[0] for kind in kinds if kind}.values(), key=authors_order)


def accounts_of(source: Source, featured: list[Finding]) -> list[Finding]:
    """The findings that a full document explains in sentences."""
    few = source.findings if source.total <= MOST_ACCOUNTS else []
    chosen = {each.row: each for each in (*(few or featured)[:MOST_ACCOUNTS], *troubled_of(source))}
    return list(chosen.values())
