"""Tests that programs print as names and values, not as tables. Each becomes a row in our own columns."""

import re
from collections.abc import Callable, Iterator

from nullbound.ingest.containers.blocks import Cell, Grid
from nullbound.ingest.containers.printout import matrices
from nullbound.results.record import Role

Row = dict[str, str]

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_P = rf"(?P<p>(?:<\s*)?{_NUMBER})"
_LINE = r"[^\n]{0,300}"
_STATA_MATRIX = (
    rf"(?P<matrix>(?:\n*(?:[^\n|]{{0,40}}\|{_LINE}\n)+?[-+]+\n(?:[^\n|]{{0,40}}\|{_LINE}(?:\n|\Z))+)+)"
)
# Tests of a model's assumptions, by their titles.
ASSUMPTION = re.compile(
    r"(?i)normality|homogeneity of var|compare two variances|Breusch|Durbin|sphericity|constant variance"
    r"|equal.variances|heterogeneity|all u_i=0|^estat (?:hettest|ovtest|gof|phtest)|^hausman"
)
# Stata's command, R's formula or SAS's title, which names a test that has no name of its own.
COMMAND = re.compile(r"(?m)^\. (.+)|^\w+\(formula = (.+?)(?:, \w+ =|\)$|$)|^ {9,}(\S.{0,40} Test)$")
COMMAND_WITHIN = 5_000  # characters
R_STATISTICS = {"t": "t", "z": "z", "Z": "z", "F": "f"}
R_DEGREES = {"df": "df", "num df": "df1", "denom df": "df2", "df1": "df1", "df2": "df2"}
NEEDS = {"t": {"df"}, "z": set(), "f": {"df1", "df2"}, "chi2": {"df"}}


def _htest(found: Row) -> list[Row]:
    title, hypothesis = " ".join(found.get("title", "").split()), found.get("hypothesis", "")
    row = {"label": ": ".join(filter(None, [title, found["data"].strip()])), "p": found["p"]}
    if side := re.search(r"(?:^|is )(less|greater)\b", hypothesis):
        row["alternative"] = side[1]
    if ASSUMPTION.search(title):
        return [row | {"role": Role.NUISANCE}]
    numbers = re.findall(rf"([^,=]+) = ({_NUMBER})(?:,|$)", " ".join(found["numbers"].split()))
    degrees = {R_DEGREES[name.strip()]: value for name, value in numbers if name.strip() in R_DEGREES}
    for name, value in numbers[:1]:
        # A one-sided p beside X-squared is that of its signed root.
        test = "chi2" if re.search(r"(?i)(?:X|chi)-?squared?$", name) and not side else R_STATISTICS.get(name)
        if test and NEEDS[test] == degrees.keys():
            row |= {"test": test, "statistic": value, **degrees}
    return [row]


def _model_test(found: Row) -> list[Row]:
    found.setdefault("label", "Overall test")
    if found["label"].startswith(("Wald test", "Score")):  # coxph tests one hypothesis in three ways
        found["role"] = Role.REPEAT
    if ASSUMPTION.search(found["label"]):
        found["role"] = Role.NUISANCE
    return [found | {"test": "f" if "df2" in found else "chi2"}]


def _stata_test(found: Row) -> list[Row]:
    return [found | {"test": "t" if "df" in found else "z"}]


def _stata_variance(found: Row) -> list[Row]:
    return [found | {"role": Role.NUISANCE}]  # its chi-bar-squared is a mixture, so only its p is of use


def _stata_table(found: Row) -> list[Row]:
    pearson = {"label": "Pearson", "test": "chi2", "role": ""} | {
        name: found[name] for name in ("statistic", "df", "p")
    }
    again = {"test": "p", "role": Role.REPEAT, "statistic": "", "df": ""}
    others = {"likelihood": "Likelihood ratio", "exact": "Fisher's exact test"}
    return [pearson, *({"label": others[way]} | again | {"p": found[way]} for way in others if way in found)]


def _pairwise(found: Row) -> list[Row]:
    """A triangle of p-values. Names may hold spaces, so a column is named by the row above its first."""
    header, *lines = found["matrix"].rstrip().split("\n")
    cells = [re.fullmatch(rf"(.*?)((?: +(?:<? ?{_NUMBER}|-|NA)){{{len(lines)}}}) *", line) for line in lines]
    names = [each[1].strip() for each in cells if each]
    first = re.split(rf" +{re.escape(names[0])}(?: |$)", header.strip())[0] if names else ""
    column = "p" if found["method"] == "none" else "adjusted p"
    return [
        {"label": f"{found['data'].strip()}: {each[1].strip()} vs {other}", column: p}
        for each in filter(None, cells)
        for other, p in zip([first, *names], each[2].replace("< ", "<").split(), strict=False)
        if p not in ("-", "NA")
    ]


FORMS: list[tuple[str, str, Callable[[Row], list[Row]]]] = [  # what its text must hold, its pattern, its row
    (
        "p-value",  # R's print.htest
        rf"^(?:(?P<title>(?:\t{_LINE}\n){{1,3}}"
        r"| *[^\n.]{0,100}(?:[tT]est|correlation)[^\n.]{0,100}\n)\s*?)?"
        rf"^ *data: (?P<data>{_LINE})\n(?P<numbers>(?:[^\n=]{{1,60}} =\s\S+,\s){{0,5}})"
        rf" *p-value\s(?:=\s)?{_P}"
        rf"(?: *\n *alternative hypothesis: (?P<hypothesis>{_LINE}))?"
        rf"(?: *\n *[\d.]+ percent confidence interval:{_LINE}\n{_LINE})?"
        rf"(?: *\n *sample estimates:{_LINE}\n{_LINE}\n{_LINE})?",
        _htest,
    ),
    (
        "Pairwise comparisons",  # R's pairwise.t.test and its like
        rf"^\s?Pairwise comparisons using {_LINE}\n+data: (?P<data>{_LINE})\n+"
        r"(?P<matrix>(?:[^\n]+\n){2,50})\nP value adjustment method: (?P<method>\w+)",
        _pairwise,
    ),
    (
        "Chisq=",  # R's survdiff and survreg
        rf"^[ \t]*Chisq= (?P<statistic>{_NUMBER}) +on (?P<df>\d+) degrees of freedom, p= {_P}",
        _model_test,
    ),
    (
        "F-statistic",  # R's summary.lm
        rf"^ *F-statistic: +(?P<statistic>{_NUMBER}) on (?P<df1>\d+) and (?P<df2>\d+) DF, +p-value: {_P}",
        _model_test,
    ),
    (
        " df, ",  # R's coxph
        rf"^ *(?P<label>Likelihood ratio test|Wald test|Score \(logrank\) test) *= *(?P<statistic>{_NUMBER})"
        rf" +on (?P<df>[\d.]+) df, +p *= *{_P}",
        _model_test,
    ),
    (
        "Ha: ",  # Stata's ttest and prtest, which print all three alternatives under a table of means
        rf"^(?:(?:One-sample|Two-sample|Paired) (?:t test|test of prop){_LINE}\n(?:{_LINE}\n){{3,16}}?)?"
        rf" *(?:diff|mean|p|mean\(diff\)) = (?P<label>\S[^\n]{{0,200}}?)"
        rf" +[tz] = +(?P<statistic>{_NUMBER}) *\n"
        rf" *H[0o]: (?:{_LINE}reedom = +(?P<df>{_NUMBER}) *|{_LINE})\n\s*Ha: {_LINE}\n"
        rf"{_LINE}Pr\(\|[TZ]\| [<>] \|[tz]\|\) = {_P}",
        _stata_test,
    ),
    (
        "Pr",  # the heading of Stata's models, and its `test`, `lrtest`, `kwallis` and `sts test`
        r"(?:^(?P<label>[^\n:]{1,60}): +|\b)(?:F\( *(?P<df1>\d+), *(?P<df2>[\d.]+)\)|chi2\( *(?P<df>\d+)\))"
        rf" *= *(?P<statistic>{_NUMBER})(?: *\n{_LINE}| +)(?:Prob(?: ?> ?(?:F|chi2))?|Pr>chi2) *= *{_P}",
        _model_test,
    ),
    (
        "p-val ",  # metafor's tests of heterogeneity and of moderators
        rf"^(?P<label>Test (?:for|of) {_LINE}): *\nQ[EM]?\(df = (?P<df>\d+)\)"
        rf" = (?P<statistic>{_NUMBER}), p-val =? ?{_P}",
        _model_test,
    ),
    (
        "No. Observations:",  # the heading of statsmodels' summaries
        rf"(?:LLR p-value|Prob \(F-statistic\)): +{_P}",
        lambda found: [{"label": "Overall test"} | found],
    ),
    (
        "Test of ",  # under Stata's meta summarize
        rf"^Test of (?P<label>homogeneity|theta = \S+): {_LINE} Prob > \S+ = {_P}",
        lambda found: [found | {"role": Role.NUISANCE if found["label"] == "homogeneity" else Role.REPEAT}],
    ),
    (
        "LSMean(i)",  # SAS's PROC GLM, which adds a warning unless it has adjusted them
        r"^ *Pr > \|t\| for H0: LSMean\(i\)=LSMean\(j\)\n+(?: *Dependent Variable: (?P<outcome>\S+)\n+)?"
        rf" *i/j{_LINE}\n+(?P<matrix>(?: *\d+ [ \d.<]+(?:\n|\Z))+)(?P<warning>\s*NOTE: To ensure)?",
        matrices.numbered_pairs,
    ),
    (
        "chibar2",  # Stata's test of a variance component
        rf"^(?P<label>[^\n:]{{1,60}}): chibar2\(01\) = +{_NUMBER} +Prob ?>= ?chibar2 = {_P}",
        _stata_variance,
    ),
    (
        "Prob > |z|",  # Stata's ranksum and signrank
        rf"^H[0o]: (?P<label>{_LINE})\n +z = +(?P<statistic>{_NUMBER}) *\n *Prob > \|z\| = +{_P}"
        rf"(?:\n *Exact prob = {_LINE})?",
        _stata_test,
    ),
    (
        "Pearson chi2",  # Stata's tabulate
        rf"^ *Pearson chi2\((?P<df>\d+)\) = +(?P<statistic>{_NUMBER}) +Pr = {_P}"
        rf"(?:\n *[lL]ikelihood-ratio chi2{_LINE} Pr = (?P<likelihood>{_NUMBER}))?"
        rf"(?:\n *(?:Cram|gamma|Kendall){_LINE})*"
        rf"(?:\n *Fisher.s exact = +(?P<exact>{_NUMBER})(?:\n *1-sided{_LINE})?)?",
        _stata_table,
    ),
    (
        "pwcorr",  # Stata's pwcorr, sig
        rf"^\. pwcorr [^\n,]{{1,300}},(?={_LINE}\bsig\b)(?P<options>{_LINE})\n{_STATA_MATRIX}",
        matrices.correlations,
    ),
    (
        "Col Mean",  # Stata's oneway, with its comparisons of pairs
        rf"^ *Comparison of (?P<outcome>{_LINE}) by {_LINE}\n *\((?P<options>\w+)\) *\n{_STATA_MATRIX}",
        matrices.differences,
    ),
    (
        "Rho=0",  # SAS's PROC CORR
        rf"^ *Prob > \|r\| under H0: Rho=0 *\n(?: *Number of Obs{_LINE}\n)?"
        rf"(?P<matrix>\n{_LINE}\n(?:\n(?:{_LINE}\d *\n){{2,3}})+)",
        matrices.correlations,
    ),
    (
        "Spearman's rho",  # Stata's spearman
        rf"^ *Spearman's rho = +(?P<estimate>{_NUMBER}) *\n\s*Test of H[0o]: (?P<label>{_LINE})\n"
        rf" *Prob(?: > \|t\|)? = +{_P}",
        lambda found: [found | {"test": "p"}],
    ),
    (
        "Pr ",  # SAS's lists of a test's values, as in PROC FREQ and PROC NPAR1WAY
        rf"(?:^ *(?:One|Left|Right)-[sS]ided Pr {_LINE}\n+)*(?:^ *Table Probability{_LINE}\n)?"
        rf"^ *(?:Two-[sS]ided )?Pr [<>]=? +\S+  +{_P} *$(?:\n\n *t Approximation *\n{_LINE}\n{_LINE})?",
        lambda found: [found],
    ),
]


def find_tests(text: str) -> Iterator[tuple[int, int, Grid]]:
    """The first line of each, the line after it, and its tests."""
    for sign, pattern, read in FORMS:
        line, counted = 0, 0
        for match in re.finditer(pattern, text, re.MULTILINE) if sign in text else ():
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            found = {name: value for name, value in match.groupdict().items() if value is not None}
            if commands := COMMAND.findall(text, max(0, match.start() - COMMAND_WITHIN), match.start()):
                found.setdefault("label", "".join(commands[-1]).strip())
            if rows := read(found):
                cells = [[Cell(str(each)) for each in row] for row in (rows[0], *map(dict.values, rows))]
                yield line, line + match[0].rstrip("\n").count("\n") + 1, Grid("", cells, named_columns=True)
