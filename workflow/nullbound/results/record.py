"""The columns of the table of results: one row for each result, whatever file it came from.

Reading yields it as polars frames, a block at a time. Only `ALWAYS` are sure to be present; a missing
column means that every cell is empty.
"""

from enum import StrEnum, auto
from functools import cache
from typing import Any

from nullbound.designs import DESIGNS
from nullbound.resources import schema


class Status(StrEnum):
    OK = auto()
    SKIPPED = auto()
    PROBLEM = auto()


class Role(StrEnum):
    FINDING = auto()
    PRIMARY = auto()
    SECONDARY = auto()
    SUMMARY = auto()  # a total over other rows, never pooled with them
    BASELINE = auto()
    NUISANCE = auto()  # an intercept, a variance component, a test of assumptions
    CITED = auto()
    REPEAT = auto()


class Hypothesis(StrEnum):
    DIFFERENCE = auto()
    INTERACTION = auto()
    TREND = auto()
    NONINFERIORITY = auto()
    EQUIVALENCE = auto()


AGAINST_A_MARGIN = (Hypothesis.NONINFERIORITY, Hypothesis.EQUIVALENCE)  # their H0 is a difference
MAX_LABEL = 80  # characters, in a label that we make

# Other roles keep their p and consistency, but get no bound or conclusion and count in no family.
FINDING_ROLES = (Role.FINDING, Role.PRIMARY, Role.SECONDARY, Role.SUMMARY)

# `source` is the place; `side` is −1, 0 or 1; `reasons` holds codes with spaces between, and `note` words.
ALWAYS = ("source", "test", "side", "status", "note", "reasons")

# An empty `role` is a finding and an empty `hypothesis` a difference. `result` is the result as printed,
# `sentence` the text around it, and `places` the other places where the same result stands.
TEXTS = (
    *("id", "label", "family", "role", "hypothesis", "repeat_of", "places"),
    *("measure", "result", "sentence", "model", "rope"),
)

# Where a manuscript's result stands: the headings above it (outermost first, with " > " between), and its
# table's caption and notes. They serve to settle its role, and go no further than reading.
CONTEXT = ("section", "caption")

# The numbers that tests need, as floats.
MEASURED = list(dict.fromkeys(name for design in DESIGNS.values() for name in design.columns if name != "p"))
ROW_SETTINGS = ("prior_null", "gamma", "bound_at", "assumed_effect", "posterior_given_rejection")
AT_P = -1.0  # a row's `bound_at` of p
ORDER = "order"  # a float: the author's order for documents, the lowest first

# The reported p-value. The relation is −1 for <, 0 for = and 1 for >, and the rounding is a share of p.
REPORTED = ("reported_log_p", "reported_p", "reported_relation", "reported_rounding")

# Prefixes of further columns, besides the `HALF` that designs read.
PRINTED = "printed_"  # a measured number, or `p`, as text with the digits that were printed: "0.60"
CARRIED = "input:"  # a column of the user's that is not acted on


@cache
def input_columns() -> dict[str, dict[str, Any]]:
    """Each with its rules. One that only a test's entry names may hold any number."""
    rows = schema("columns.schema")
    unlisted = [name for name in MEASURED if name not in rows["properties"]]
    return {**rows["properties"], **dict.fromkeys(unlisted, rows["$defs"]["number"])}
