"""The outcome analyses of ClinicalTrials.gov study records (the JSON of its API, version 2)."""

import math
import re
from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

from nullbound.errors import InputError, NoTestError
from nullbound.ingest.containers.blocks import Block, Citation, Notice, year_in
from nullbound.ingest.entries import Entry
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tabular import Container
from nullbound.results.record import Hypothesis, Role, Status

Json = dict[str, Any]

# The registry lets submitters name an estimate freely.
RATIO = re.compile(r"(?i)\bratio|relative risk|\bfold|\b(?-i:OR|HR|RR|GMR|IRR)\b|cox proportional hazard")
DIFFERENCE = re.compile(r"(?i)differen|change|\bminus\b|slope")
ONE_MINUS_RATIO = re.compile(r"(?i)relative.*reduction|efficacy|effectiveness")
LOGGED = re.compile(r"(?i)\b(?:log|ln)(?:\b|\d|arithm)")
ROLES = {"PRIMARY": Role.PRIMARY, "SECONDARY": Role.SECONDARY}
SECTIONS = {"protocolSection", "resultsSection"}


def _studies(content: Any) -> list[Any]:
    """A file holds one record, a list of them, or one page of the reply to a search."""
    if isinstance(content, dict):
        content = content.get("studies", [content])
    return content if isinstance(content, list) else []


def is_from_registry(content: Any) -> bool:
    return any(isinstance(study, dict) and SECTIONS & study.keys() for study in _studies(content)[:1])


def read(contents: list[Any]) -> Iterator[Block | Entry]:
    studies = [study for content in contents for study in _studies(content)]
    try:
        found = [(_number(study), list(_analyses(study, len(studies) > 1))) for study in studies]
        citations = [_citation(study) for study in studies]
    except (AttributeError, TypeError, ValueError):
        raise InputError(
            "it is not laid out as a ClinicalTrials.gov record; download it again as JSON"
        ) from None
    if len(studies) == 1:
        yield from citations
    if isinstance(contents[-1], dict) and contents[-1].get("nextPageToken"):
        yield Notice("the end", Container.FURTHER_PAGES, Status.SKIPPED)
    if not any(entries for _, entries in found):
        raise NoTestError("this trial record holds no statistical analyses of its outcomes")
    for trial, entries in found:
        yield from entries or [
            Entry(trial, {"id": trial}, [Container.TRIAL_WITHOUT_ANALYSES], Status.SKIPPED)
        ]


def _module(study: Json, name: str) -> Json:
    return study.get("protocolSection", {}).get(f"{name}Module", {})


def _number(study: Json) -> str:
    return str(_module(study, "identification").get("nctId", "trial"))


def _citation(study: Json) -> Citation:
    """The year is that in which the results were first posted."""
    posted = _module(study, "status").get("resultsFirstPostDateStruct", {}).get("date", "")
    title = _module(study, "identification").get("briefTitle")
    return Citation(title and str(title), year_in(posted), "ClinicalTrials.gov")


def _analyses(study: Json, among_others: bool) -> Iterator[Entry]:
    trial = _number(study)
    outcomes = study.get("resultsSection", {}).get("outcomeMeasuresModule", {}).get("outcomeMeasures", [])
    for number, outcome in enumerate(outcomes, 1):
        arms = {group.get("id"): group.get("title", "") for group in outcome.get("groups", [])}
        for count, analysis in enumerate(outcome.get("analyses", []), 1):
            kind, unit = analysis.get("paramType", ""), outcome.get("unitOfMeasure")
            scale = _scale(analysis)
            cells = {
                "id": f"{trial}-{number}-{count}",
                "label": outcome.get("title"),
                "role": ROLES.get(outcome.get("type")),
                "hypothesis": _hypothesis(analysis),
                "trial": trial if among_others else None,
                "arms": " and ".join(arms.get(arm, arm) for arm in analysis.get("groupIds", [])),
                "outcome_type": outcome.get("type"),
                "design": analysis.get("nonInferiorityType"),
                "method": analysis.get("statisticalMethod"),
                "p": analysis.get("pValue"),
                "measure": kind if scale == "ratio" else f"{kind} ({unit})" if unit and kind else None,
                **_estimate(analysis, scale == "ratio"),
            }
            entry = Entry(
                f"{trial}, " * among_others + f"outcome {number}, analysis {count}",
                {name: str(value) for name, value in cells.items() if value},
                [Mark.ONE_SIDED] if analysis.get("ciNumSides") == "ONE_SIDED" else [],
                remark=_remark(analysis),
            )
            _settle_test(entry, scale)
            yield entry


def _hypothesis(analysis: Json) -> Hypothesis | None:
    """Older records have one type for both designs with a margin, and may name theirs in a comment."""
    design, comment = (analysis.get(f"nonInferiority{key}", "").lower() for key in ("Type", "Comment"))
    if "non_inferiority" in design and "equivalence" in design:
        design = "equivalence" if "equivalen" in comment and "inferior" not in comment else "non_inferiority"
    if "non_inferiority" in design:
        return Hypothesis.NONINFERIORITY
    return Hypothesis.EQUIVALENCE if "equivalence" in design else None


def _remark(analysis: Json) -> str:
    about_p = ("pValueComment", "statisticalComment", "statisticalMethod")
    return " ".join(analysis.get(key, "") for key in about_p)


def _scale(analysis: Json) -> str | None:
    """`ratio` or `estimate`; None where the name and the numbers leave the null value in doubt."""
    kind = analysis.get("paramType", "")
    printed = [analysis.get(key) for key in ("paramValue", "ciLowerLimit", "ciUpperLimit")]
    x, low, high = map(_float, printed)
    if ONE_MINUS_RATIO.search(kind):
        return None
    is_ratio, is_difference = RATIO.search(kind), DIFFERENCE.search(kind)
    if x < 0 or low < 0:  # so it is no ratio
        compares = (
            is_difference or LOGGED.search(kind) or (not is_ratio and len(analysis.get("groupIds", [])) > 1)
        )
        return "estimate" if compares else None
    # A difference lies midway in its interval, and a ratio midway on the log scale.
    slack = 10.0 ** -min(len(str(each).partition(".")[2]) for each in printed)
    off_middle, off_log_middle = abs((low + high) / 2 - x), abs(math.sqrt(abs(low * high)) - x)
    only_even = off_log_middle > max(slack, 3 * off_middle)
    only_log_even = off_middle > max(slack, 3 * off_log_middle)
    if is_ratio and is_difference:
        return None
    if is_ratio and LOGGED.search(kind):  # under "Odds Ratio, log" submitters enter the log or the ratio
        return "ratio" if only_log_even else "estimate" if only_even else None
    if is_ratio:  # bioequivalence ratios are given in percent, with 100 as their null value
        return None if re.search("(?i)%|percent", kind) or (20 < x < 500 and high < 3 * low) else "ratio"
    may_be_ratio = RATIO.search(analysis.get("estimateComment", "")) or (only_log_even and low < 1 < high)
    return "estimate" if is_difference and not may_be_ratio else None


def _float(text: Any) -> float:
    try:
        return float(text)
    except (TypeError, ValueError):
        return math.nan


def _estimate(analysis: Json, is_ratio: bool) -> Json:
    x, level = analysis.get("paramValue"), analysis.get("ciPctValue")
    low, high = (
        None if analysis.get(key) == "NA" else analysis.get(key) for key in ("ciLowerLimit", "ciUpperLimit")
    )
    if analysis.get("ciNumSides") == "ONE_SIDED":
        cells = {"estimate": x, "one_sided_level": level}
        if (low is None) != (high is None):
            cells |= {"alternative": "less" if low is None else "greater", "one_sided_limit": low or high}
            cells["se"] = _se_of_one_limit(x, low or high, level, is_ratio)
        return cells
    has_se = analysis.get("dispersionType") == "STANDARD_ERROR_OF_MEAN" and not is_ratio
    se = analysis.get("dispersionValue") if has_se and None in (low, high) else None
    return {"estimate": x, "ci_low": low, "ci_high": high, "ci_level": level, "se": se}


def _se_of_one_limit(estimate: Any, limit: Any, level: Any, is_ratio: bool) -> float | None:
    scale = math.log if is_ratio else float
    try:
        return abs(scale(float(limit)) - scale(float(estimate))) / NormalDist().inv_cdf(float(level) / 100)
    except (TypeError, ValueError, ZeroDivisionError):
        return None


def _settle_test(entry: Entry, scale: str | None) -> None:
    """The estimate is tested only if its null value is certain. Otherwise the reported p stands alone."""
    cells = entry.cells
    has_error = "estimate" in cells and ("se" in cells or {"ci_low", "ci_high"} <= cells.keys())
    has_margin = "hypothesis" in cells
    if scale and has_error and not has_margin:
        cells["test"] = scale
        return
    cells["test"] = "p"
    if has_margin:
        cells.pop("alternative", None)
        entry.reasons.append(Container.MARGIN_DESIGN if "p" in cells else Container.MARGIN_WITHOUT_P)
    elif "p" not in cells:
        entry.reasons.append(Container.NULL_VALUE_UNCLEAR if has_error else Container.ANALYSIS_WITHOUT_TEST)
    if "p" not in cells:
        entry.status = Status.SKIPPED
