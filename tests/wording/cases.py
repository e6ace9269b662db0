"""Studies that between them bring out the sentences of the reports."""

from dataclasses import dataclass, field

from documenting import csv

ALL = ("report", "supplement", "manuscript")


@dataclass(frozen=True)
class Case:
    files: str | dict
    settings: dict = field(default_factory=dict)
    documents: tuple = ("report",)
    title: str = "A study"
    hidden_rows: int = 0  # of a workbook, which is added to the files
    earlier: str | None = None  # the table of the run before
    readings: dict = field(default_factory=dict)  # what a reader might have said of the first file
    problems: list = field(default_factory=list)  # and, with that, of whole files


def paper(*sentences, abstract=""):
    opening = ["# Abstract", abstract, "# Methods", "We ran a trial."] if abstract else []
    return {"paper.md": "\n\n".join([*opening, "# Results", *sentences]) + "\n"}


def spread(count, pattern="{}"):
    """Rows whose p-values are spread evenly."""
    return [pattern.format((at + 0.5) / count) for at in range(count)]


def estimates(count, mean, prefix=""):
    return [f"{prefix}{mean + 0.07 * (at % 5 - 2):.2f},{0.1 + at / 50:.2f}" for at in range(count)]


FULL = {"reports": "full"}
CITED = {"title": "A drug for pain", "journal": "Journal of Examples", "year": 2020}
COPY = "Pain fell more with the drug (difference 0.76, 95% CI {} to 1.44, P = .03)."
RATIO = "label,role,test,measure,estimate,ci_low,ci_high,p"

CASES = {
    "trial": Case(
        csv(
            RATIO,
            [
                "Death,primary,ratio,HR,0.69,0.55,0.87,.002",
                "Recurrence,,ratio,HR,0.60,0.47,0.76,<.001",
                "Nausea,,ratio,HR,1.10,0.79,1.54,.576",
                "Age,baseline,,,,,,.0001",
                "Others' trial,cited,,,,,,.01",
            ],
        ),
        FULL | {"description": "A trial.", "authors": "Ann; Bo; Cy", "affiliations": "An institute"},
        ALL,
        title="A title that is too long to be set in the usual size of type",
    ),
    "companions": Case(
        csv("id,role,t,n,alternative", ["a,primary,4.1,70,", "b,,2.2,40,greater"]),
        FULL | {"rope": 0.1, "assumed_effect": 0.2},
        ("report", "calc"),
    ),
    "designs": Case(
        csv(
            "id,test,statistic,df,df1,df2,n,model,estimate,se,measure",
            [
                "f,f,14,,2,60,,,,,",
                "many,f,1.357,,24,696,,,,,",
                "chi,chi2,19,1,,,300,,,,",
                "r,r,.45,,,,90,,,,",
                "z,z,4,,,,,spread(3),,,",
                "point,z,4,,,,,point(4),,,",
                "change,estimate,,,,,,,4,1,Change in score",
                "bare,estimate,,,,,,,4,1,",
            ],
        ),
        FULL | {"prior_null": 0.5, "gamma": 0.05, "style": "nature"},
        ("supplement", "calc"),
    ),
    "failing": Case(
        "z,model\n3,spread(1.01)\n", {"prior_null": 0.8, "gamma": 0.01}, ("report", "manuscript")
    ),
    "paradox": Case("id,t,n\nlarge,4,9000000\n"),
    "weak support": Case("id,t,n\nweak,3.7,30000\n"),
    "sound posterior": Case("p,posterior_given_rejection\n0.0001,0.001\n", FULL),
    "one side": Case("test,statistic,df,p\nt,1.8,60,.038\n"),
    "a slip": Case("test,statistic,df,p\nt,3.0,60,.03\n", documents=("report", "queries")),
    "no side": Case("hypothesis,estimate,se,null_value\nequivalence,1,0.5,-2\nnoninferiority,1,0.5,0\n"),
    "groups": Case(
        csv(
            "mean1,sd1,n1,mean2,sd2,n2,events1,events2,model",
            [
                "9,2,30,6,3,30,,,",
                ",,100,,,100,10,40,",
                *(f'9,2,30,6,3,30,,,"normal(0, {at})"' for at in range(1, 13)),
            ],
        ),
        {"style": "nature"},
        ("report", "supplement"),
    ),
    "two means": Case("mean1,sd1,n1,mean2,sd2,n2\n9,2,30,6,3,30\n", documents=("calc",)),
    "proportion": Case("test,successes,n,null_value\nbinomial,70,100,0.5\n", documents=("calc",)),
    "many primary": Case(csv("role,p", spread(7, "primary,{}"))),
    "several meet": Case(csv("p", ["1e-5"] * 6 + [f"{at}e-7" for at in range(1, 4)] + spread(20))),
    "lopsided": Case(
        csv("estimate,se", [f"{at / 10 + at % 2 / 20},{at / 40}" for at in range(2, 14)]),
        {"pool": "true", "model": "point(0.8)", "bound_at": 0.0002},
    ),
    "own settings": Case(
        csv(
            "id,z,p,prior_null,posterior_given_rejection,bound_at,model",
            [
                "firm,3.6,,0.999,0.1,,point(3)",
                "theirs,,0.0001,,0.4,,",
                "sound,,0.0001,,0.001,,",
                "fixed,,0.01,,,0.001,",
                "loose,,<0.01,,,0.001,",
                "reached,4.5,,,,0.001,point(4)",
                "high,,0.001,,,0.01,",
                "none,,ns,,,,",
            ],
        ),
        FULL,
        ("report", "manuscript", "calc"),
    ),
    "firm prior": Case("p\n0.0001\n0.5\n", {"prior_null": 0.999, "rationale": "Few such drugs work."}),
    "low prior": Case("p\n0.006\n", {"prior_null": 0.02}),
    "fixed level": Case("p\n0.00001\n0.0001\n", FULL | {"bound_at": 0.0002}, ("report", "manuscript")),
    "limits": Case(csv("p", ["<.001", "<.0001", "<.05", ">.01", "0.02"])),
    "might": Case(csv("role,p,p_adj", ["primary,<.001,", "primary,,0.2"]), {"style": "jama"}, ALL),
    "loose": Case("p\n<.05\n<.02\n"),
    "rounded": Case("OR,ci_low,ci_high,p\n1.02,1.01,1.03,<1e-9\n1.02,1.01,1.03,\n", FULL),
    "null trial": Case(csv("role,t,n", ["primary,1,30", "primary,0.5,30"]), FULL),
    "many weak": Case(csv("p", spread(8))),
    "hypotheses": Case(
        csv(
            "id,hypothesis,estimate,se,null_value,alternative,p",
            [
                "a,interaction,,,,,0.0001",
                "b,trend,,,,greater,0.0001",
                "c,noninferiority,1,0.5,-2,greater,",
                "d,equivalence,,,,,0.01",
                "e,,9,1,5,,",
                "f,noninferiority,1,0.5,-2,,",
            ],
        ),
        documents=("report", "calc"),
    ),
    "margin": Case("t,n,alternative,rope\n-8,100,greater,> -0.2\n2,100,greater,< 0.2\n", FULL),
    "held back": Case(
        csv("role,p", ["primary,0.0002", "primary,0.001", "primary,1e-8"]),
        FULL | {"family_size": 1000, "style": "jama"},
        ALL,
    ),
    "held back alone": Case("p\n0.0001\n", {"family_size": 1000}),
    "screen": Case(
        csv("role,t,n", ["primary,5,50", *(f",{at / 200 + 3 * (at > 400):.3f},50" for at in range(520))]),
        FULL,
        ("report", "manuscript"),
    ),
    "selected": Case(csv("p", [f"{at}e-6" for at in range(1, 220)])),
    "selected, in full": Case(csv("t,n", [f"{5 + at / 100},50" for at in range(120)]), FULL),
    "families": Case(
        csv(
            "family,p",
            [*spread(120, "all,{}"), *(f"top,{at}e-6" for at in range(1, 110)), ",0.1", ",0.2"]
            + [f"f{at},0.3" for at in range(7)],
        ),
        FULL,
    ),
    "only limits": Case(csv("p", ["<.001"] * 20), FULL),
    "meta-analysis": Case(
        csv("label,estimate,se", estimates(12, 0.3, "Same,")),
        FULL | {"pool": "true", "model": "point(0.001)", "style": "plos"},
        ALL,
    ),
    "pooled families": Case(
        csv(
            "family,estimate,se,model",
            [
                f"{row},point(0.4)"
                for row in estimates(50, 0.5, "a,") + estimates(3, 0, "b,") + estimates(3, 1, "c,")
            ],
        ),
        FULL | {"pool": "true"},
    ),
    "nine means": Case(
        csv("family,estimate,se", [row for at in range(9) for row in estimates(3, 0, f"f{at},")]),
        {"pool": "true"},
    ),
    "flags": Case(
        csv(
            "id,role,t,df,p,alternative",
            [
                "a,primary,1.0,60,.01,",
                "b,,3.0,60,.03,",
                "c,,2.20,60,.033,",
                "d,,1.8,60,.038,",
                "e,baseline,3.0,60,.03,greater",
                *(f"ok{at},,2.2,60,.032," for at in range(9)),
            ],
        ),
        documents=("report", "queries", "calc"),
    ),
    "many flags": Case(
        csv("t,df,p", ["3.0,60,.03", "2.2,60,.032", "2.2,60,.032"] * 510), {}, ("report", "queries")
    ),
    "paper": Case(
        paper(
            "Recall rose, t(28) = 5.20, p < .001. Speed did too, F(2, 56) = 1.20, p = .003.",
            "With Bonferroni correction, mood did not change, t(28) = 2.10, p = .18.",
            "Sleep did not change, t(28) = 0.40, p = .69. Nor did appetite, t(28) = 0.30, p = .77.",
            COPY.format("0.09"),
            abstract=COPY.format("0.08"),
        ),
        documents=("report", "supplement", "queries"),
        readings=CITED,
    ),
    **{f"{rows} hidden": Case({}, documents=("report", "supplement"), hidden_rows=rows) for rows in (1, 2)},
    "one result": Case(paper("With Bonferroni correction, mood held, t(28) = 2.10, p = .18."), title="study"),
    "inferred": Case(paper("The primary outcome, pain, fell with the drug, t(60) = 4.5, p < .001.")),
    "three inferred": Case(
        paper(
            *(f"The primary outcome, pain at {at} weeks, fell, t(60) = 4.{at}, p < .001." for at in (2, 4, 6))
        ),
        readings=CITED,
    ),
    "edited": Case(
        {
            "a.csv": "id,t,df,p\na,,,.5\nb,,,.001\nc,1,30,.01\n",
            "study.edits.csv": csv(
                "id,role,label,result,dismiss", ["a,nuisance,,,", "b,,Better,,", "c,,,,yes", "new,,,p = .02,"]
            ),
        }
    ),
    "problems": Case(
        {
            "a.csv": csv(
                "id,t,DoF,P.Value", ["a,,,0.01", "b,,,", "c,,,NA", "Total", *["d,2,-1,", "e,2,30,"] * 41]
            ),
            **{f"script{at}.R": "" for at in range(13)},
            **{f"more{at}.csv": "p\n0.5\n" for at in range(12)},
        },
        FULL,
        ("report", "supplement"),
        readings={"tool": "limma", "guessed_encoding": "cp1252"},
        problems=["b.csv: it is empty", "c.csv: it is cut short"],
    ),
    "one cause": Case("t,df\n2,30\n2,-1\n2,-1\n"),
    "one problem": Case("t,df\n2,30\n2,-1\n"),
    "no finding": Case("id,role,p\nage,baseline,0.0001\n", FULL, ("report", "supplement", "calc")),
    "changed": Case(
        csv("id,role,p", ["a,,0.001", "b,cited,0.1", "c,,2", *(f"new{at},,0.5" for at in range(13))]),
        earlier="id,p\na,0.0001\nb,0.1\nc,0.1\ngone,0.2\n",
    ),
    "removed": Case("id,p\na,0.001\n", earlier="id,p\na,0.001\nb,0.2\n"),
    "unchanged": Case("id,p\na,0.001\n", earlier="id,p\na,0.001\n"),
}
