"""Every kind of test. A new one is one entry in DESIGNS: reading, analysis and documents keep no list."""

from nullbound.designs import faults, summaries
from nullbound.designs.design import HALF, Design, Summary, filled, table_of
from nullbound.notation import Model

__all__ = [
    "BARE_P",
    "DESIGNS",
    "ESTIMATE",
    "HALF",
    "SIDE_NAMES",
    "UNDIRECTED",
    "Design",
    "Summary",
    "filled",
    "table_of",
]

SIDE_NAMES = {0: "two-sided", 1: "greater", -1: "less"}
BARE_P, ESTIMATE = "p", "estimate"  # the tests that other rows fall back on, and that a pooled mean gets

CAUCHY, JZS = Model("cauchy", (0, 2**0.5 / 2)), Model("jzs", (2**0.5 / 4,))
UNIFORM, UNIT_NORMAL = Model("beta", (1, 1)), Model("normal", (0, 1))

GROUPS, GROUP_MEANS = "mean1 sd1 n1 mean2 sd2 n2", "mean1 sd1 mean2 sd2"
TWO_MEANS = "means {mean1} and {mean2}, <i>n</i> = {n1} + {n2}"
TWO_MEANS_EXAMPLE = {"mean1": 12.4, "sd1": 2.1, "n1": 30, "mean2": 9.8, "sd2": 2.6, "n2": 28}
WITH_SE, WITH_INTERVAL = "{estimate} (SE {se})", "{estimate} ({ci_level} CI {ci_low} to {ci_high})"
WITH_LOG_SE = "{estimate} (SE of log {se})"
EXACT = "Exact two-sided tests sum the outcomes no likelier than the one observed."
WELCH = "a statistic with approximate degrees of freedom, such as Welch’s, is taken to have them exactly"
KNOWN_SE = "an estimate, or the log of a ratio, is taken as normal, or as shifted <i>t</i> where it has df"

DESIGNS = {
    "z": Design(
        name="<i>z</i> test",
        summarize=summaries.z,
        needs=("statistic",),
        printed=("<i>z</i> = {statistic}",),
        example={"statistic": 4.12},
        rounded="statistic",
        effect_name="mean of the statistic",
        scale="z",
    ),
    "t": Design(
        name="<i>t</i> test",
        summarize=summaries.t,
        needs=("statistic df", "statistic n", "statistic n1 n2"),
        printed=(
            "<i>t</i>({df}) = {statistic}",
            "<i>t</i> = {statistic}, <i>n</i> = {n1} + {n2}",
            "<i>t</i> = {statistic}, <i>n</i> = {n}",
        ),
        example={"statistic": 4.52, "n1": 20, "n2": 24},
        rounded="statistic df",
        faults=(faults.at_least("n", 2, unless="df"), faults.ONE_DF),
        effect_name="standardized difference",
        scale="standardized",
        families="cauchy normal point spread jzs",
        default_models=(CAUCHY, JZS),
        approximation=WELCH,
    ),
    "f": Design(
        name="<i>F</i> test",
        summarize=summaries.f,
        needs=("statistic df1 df2",),
        printed=("<i>F</i>({df1}, {df2}) = {statistic}",),
        example={"statistic": 11.26, "df1": 2, "df2": 52},
        optional="n n1 n2",
        rounded="statistic df1 df2",
        faults=(faults.NOT_NEGATIVE,),
        directed=False,
        effect_name="standardized difference",
        scale="standardized",
        families="cauchy normal point spread jzs",
        default_models=(CAUCHY, JZS),
        approximation=WELCH,
    ),
    "chi2": Design(
        name="<i>χ</i><sup>2</sup> test",
        summarize=summaries.chi2,
        needs=("statistic df",),
        printed=(
            "<i>χ</i><sup>2</sup>({df}, <i>N</i> = {n}) = {statistic}",
            "<i>χ</i><sup>2</sup>({df}) = {statistic}",
        ),
        example={"statistic": 29.26, "df": 4, "n": 156},
        optional="n",
        rounded="statistic df",
        faults=(faults.NOT_NEGATIVE,),
        directed=False,
        scale=None,
        families="spread jzs",
        default_models=(JZS,),
        approximation="<i>χ</i><sup>2</sup> is taken to have its large-sample distribution",
    ),
    "r": Design(
        name="test of a Pearson correlation",
        summarize=summaries.correlation,
        needs=("statistic n", "statistic df"),
        printed=("<i>r</i>({df}) = {statistic}", "<i>r</i> = {statistic}, <i>n</i> = {n}"),
        example={"statistic": 0.52, "n": 60},
        optional="null_value",
        rounded="statistic",
        faults=faults.CORRELATION,
        effect_name="correlation",
        scale="correlation",
        families="beta point spread",
        default_models=(UNIFORM,),
        may_have_any_null=True,
    ),
    "binomial": Design(
        name="exact binomial test",
        summarize=summaries.binomial,
        needs=("successes n",),
        printed=("{successes} of {n}",),
        example={"successes": 71, "n": 100},
        optional="null_value",
        faults=faults.BINOMIAL,
        effect_name="proportion",
        null=0.5,
        remark=EXACT,
        scale="proportion",
        families="beta point",
        default_models=(UNIFORM,),
        may_have_any_null=True,
    ),
    "mean": Design(
        name="one-sample or paired <i>t</i> test",
        summarize=summaries.mean,
        needs=("mean sd n",),
        printed=(
            "mean {mean}, SD {sd}, <i>n</i> = {n}, against {null_value}",
            "mean {mean}, SD {sd}, <i>n</i> = {n}, against 0",
        ),
        example={"mean": 1.9, "sd": 2.2, "n": 30},
        optional="null_value",
        rounded="mean sd",
        faults=(faults.at_least("n", 2),),
        effect_name="mean",
        scale="standardized",
        default_models=(CAUCHY,),
        may_have_any_null=True,
    ),
    "welch": Design(
        name="Welch’s <i>t</i> test",
        summarize=summaries.welch,
        needs=(GROUPS,),
        printed=(TWO_MEANS,),
        example=TWO_MEANS_EXAMPLE,
        optional="null_value",
        rounded=GROUP_MEANS,
        faults=(faults.at_least("n1", 2), faults.at_least("n2", 2)),
        effect_name="difference",
        scale="standardized",
        default_models=(CAUCHY,),
        approximation=WELCH,
    ),
    "student": Design(
        name="Student’s two-sample <i>t</i> test",
        summarize=summaries.student,
        needs=(GROUPS,),
        printed=(TWO_MEANS,),
        example=TWO_MEANS_EXAMPLE,
        optional="null_value",
        rounded=GROUP_MEANS,
        faults=(faults.ONE_DF,),
        effect_name="difference",
        scale="standardized",
        default_models=(CAUCHY,),
    ),
    "fisher": Design(
        name="Fisher’s exact test",
        summarize=summaries.fisher,
        needs=("events1 n1 events2 n2",),
        printed=("{events1}/{n1} against {events2}/{n2}",),
        example={"events1": 45, "n1": 100, "events2": 18, "n2": 100},
        optional="null_value",
        faults=faults.TWO_BY_TWO,
        effect_name="odds ratio",
        measure="OR",
        remark=EXACT,
        null=1.0,
        scale="ratio",
        default_models=(UNIT_NORMAL,),
        approximation="the log odds ratio of a 2×2 table is taken as normal or, with a cell under 5, "
        "has a saddlepoint approximation to its conditional likelihood",
    ),
    "estimate": Design(
        name="estimate with a standard error or interval",
        summarize=summaries.estimate,
        needs=("estimate se", "estimate ci_low ci_high"),
        printed=(WITH_SE, WITH_INTERVAL),
        example={"estimate": -4.891, "se": 1.164},
        optional="ci_level df null_value",
        rounded="estimate se ci_low ci_high",
        faults=faults.INTERVAL,
        effect_name="estimate",
        scale="estimate",
        approximation=KNOWN_SE,
        may_be_t=True,
    ),
    "ratio": Design(
        name="ratio with an interval or standard error",
        summarize=summaries.ratio,
        needs=("estimate ci_low ci_high", "estimate se"),
        printed=tuple(
            f"{kind} {form}" for form in (WITH_INTERVAL, WITH_LOG_SE) for kind in ("{measure}", "ratio")
        ),
        example={"estimate": 0.62, "ci_low": 0.5, "ci_high": 0.77},
        optional="ci_level df null_value",
        rounded="estimate se ci_low ci_high",
        faults=faults.RATIO,
        effect_name="ratio",
        remark="A ratio is tested on the log scale.",
        null=1.0,
        scale="ratio",
        default_models=(UNIT_NORMAL,),
        approximation=KNOWN_SE,
    ),
    "p": Design(
        name="reported value without a usable statistic",
        summarize=lambda _: Summary(approximate=True),
        needs=("p",),
        printed=(),
        example={"p": 0.00012},
        scale="z",
        approximation="a bare <i>p</i>-value is taken as that of a <i>z</i> statistic",
    ),
}
UNDIRECTED = [name for name, design in DESIGNS.items() if not design.directed]
