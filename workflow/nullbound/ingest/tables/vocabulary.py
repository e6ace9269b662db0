"""The words that people use in cells for tests, alternatives, roles and hypotheses."""

import difflib
import re

from nullbound.designs import DESIGNS
from nullbound.ingest.tables.headings import RATIOS, key_of, recognize, unmarked
from nullbound.notation import PARAMETERS
from nullbound.results.record import Hypothesis, Role

TWO_GROUPS = ("twosamplet", "independentt", "independentsamplest", "unpairedt", "welchtwosamplet")
_OF_PAIRS = ("paired", "pairedsamples", "dependent", "dependentsamples", "matchedpairs")
PAIRED = (*_OF_PAIRS, *(kind + "t" for kind in _OF_PAIRS), "repeatedmeasurest", "withinsubjectst")
TESTS = {key_of(name): name for name in DESIGNS} | {
    **dict.fromkeys((*PAIRED, "onesamplet", "studentt", "studentst"), "t"),
    **dict.fromkeys(TWO_GROUPS, "t"),
    "pearsonsproductmomentcorrelation": "t",  # R's name for it, and its statistic is a t
    **dict.fromkeys(("pearsonschisquared", "pearsonchisquare", "kruskalwallisranksum"), "chi2"),
    **dict.fromkeys(("continuitycorrection", "χ2continuitycorrection", "likelihoodratiochisquare"), "chi2"),
    **dict.fromkeys(("anova", "onewayanova", "twowayanova", "repeatedmeasuresanova", "ancova"), "f"),
    **dict.fromkeys(("chisq", "chisquare", "chisquared", "χ2", "x2", "q"), "chi2"),
    **dict.fromkeys(("correlation", "pearson", "cor", "pearsonr", "pearsoncorrelation"), "r"),
    **dict.fromkeys(("fisherexact", "fishersexact", "fishers"), "fisher"),
    **dict.fromkeys(("or", "rr", "hr", "oddsratio", "riskratio", "hazardratio"), "ratio"),
    **dict.fromkeys(("welcht", "welchst", "welchs"), "welch"),
    "students": "student",
    "pvalue": "p",
}
MEASURES = {"or": "OR", "oddsratio": "OR", "rr": "RR", "riskratio": "RR", "hr": "HR", "hazardratio": "HR"}
SIDES = {
    **dict.fromkeys(("twosided", "twotailed", "2sided", "2tailed", "both", "two", "2"), 0),
    **dict.fromkeys(("greater", "larger", "right", "upper"), 1),
    **dict.fromkeys(("less", "smaller", "left", "lower"), -1),
}
CHOICES = {
    "role": {role.value: role.value for role in Role},
    "hypothesis": {kind.value: kind.value for kind in Hypothesis} | {"superiority": "difference"},
}


def test_named(text: str) -> str | None:
    return TESTS.get(key_of(unmarked(text)).removesuffix("test"))


def compares_two_groups(text: str) -> bool:
    return key_of(text).removesuffix("test") in TWO_GROUPS


def compares_pairs(text: str) -> bool:
    return key_of(text).removesuffix("test") in PAIRED


def says_paired(text: str) -> bool:
    """Of a cell under "paired" or "design"."""
    return compares_pairs(text) or key_of(text) in ("true", "yes", "y", "1", "within", "withinsubjects")


def names_ratio(text: str) -> bool:
    meaning = recognize(text)
    return meaning is not None and meaning.name in RATIOS


def role_named(text: str) -> str | None:
    return CHOICES["role"].get(key_of(text))


def hypothesis_named(text: str) -> str | None:
    return CHOICES["hypothesis"].get(key_of(text))


def side_named(text: str) -> int | None:
    return {">": 1, "<": -1}.get(text, SIDES.get(key_of(text)))


def resembles_side(text: str) -> bool:
    return text in ("<", ">") or bool(difflib.get_close_matches(key_of(text), [*SIDES, "onesided"], 1, 0.75))


def resembles_model(text: str) -> bool:
    call = re.fullmatch(r"\s*([a-z]+)\s*\([^a-z]*(sqrt|e)?[^a-z]*", text.lower())
    return bool(call and (call[1] not in ("model", "m") or difflib.get_close_matches(call[1], PARAMETERS, 1)))
