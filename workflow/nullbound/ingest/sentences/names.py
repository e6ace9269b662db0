"""What journals call each quantity. Patterns are verbose, and are matched against `glyphs.plain` text."""

import re

_WORD = r"(?:[-\s]{1,2}(?i:values?|scores?|statistics?|stat|ratios?|test))?"
_QUALIFIER = r"""(?i:adj(?:usted)?|(?:un)?corr?(?:ected)?|unc|fdr|fwer?|bonf(?:erroni)?|holm|tukey
    |scheffe|cox|fisher|mc|bh|gg|hf|perm(?:utation)?|boot(?:strap)?|spin
    |exact|raw|nominal|meta|combined|svc|cluster|peak|log-?rank|wald|lrt
    |(?:one|two|1|2)[-\s](?:tailed|sided))"""
# A p-value with such a label tests something other than the estimate printed before it.
ANOTHER_EFFECT = re.compile(
    r"(?i:(?:(?:non-?)?linear\s)?trend|int(?:er(?:action)?)?|het(?:erogeneity)?|homogeneity|(?:non-?)?linearity"
    r"|subgroups?(?:\sdifferences?)?)"
)
OTHER_QUESTION = rf"(?:{ANOTHER_EFFECT.pattern}|(?i:non-?inferiority|equivalence))"  # or against a margin
_P_LABEL = rf"(?:{_QUALIFIER}|{OTHER_QUESTION}|superiority|diff(?:erence)?)"
_SUBSCRIPT = r"(?:[A-Z][a-z]{3,12}|\s?_[A-Za-z]{2,12})"  # pMantel, but not pH or pAkt

P = rf"""(?:[pP](?=\s?[=<>])|[pP](?:'?s)?[*_]?(?:\s?[-_.]?\s?(?i:values?|vals?|levels?|werte?|valor))?
    (?:\s?[-_.,(\[{{]{{0,2}}\s?(?:for\s)?{_P_LABEL}(?:[-\s_,]{_QUALIFIER})?\.?[)\]}}]?|{_SUBSCRIPT}(?=\s?[=<]\s?0?\.))?
    |[\u0440\u0420](?=\s?[=<>≤≥]\s?0[.,])|[Pp]robability\svalues?
    |Sig\.|Pr(?:ob)?\s?\(?\s?>\s?\|?(?:[FtzZ]|Chi(?:sq)?|chi2)\|?\)?)"""
CHI2 = rf"""(?:Δ\s?|[dD]elta\s?)?(?:[χXx]\s?(?:\^\s?)?[2²]|χ(?=_?[0-9]{{1,3}}(?:²|\^2)|_?\s?[(\[])
    |(?i:chi|χ|x)[-\s]{{0,2}}(?i:squared?|sq\.?)|(?i:chi)\^?[2²])
    (?:\s?_?(?:diff(?:erence)?|change|Wald|Yates|LR|SB|trend))?{_WORD}"""
Q = rf"Q(?:[-_\s]?(?i:between|within|total|model|residual|error|bet|het|res|[bwtme]))?{_WORD}"
F = rf"(?:Δ\s?|min\s?)?F'?s?(?:[-_\s]?(?i:change|inc|interaction|Welch))?{_WORD}"
T = rf"t'?s?(?:_?(?i:Welch|paired|obs|lower|upper))?{_WORD}"
Z = rf"[zZ]'?s?{_WORD}"
R = r"r(?:_?(?:pb|xy|Pearson))?(?:[-\s]values?)?"
# These are not tested exactly as Pearson's r is, so only their p-value is used.
OTHER_CORRELATION = r"r\s?_?[sSp]|r's|pr|sr|rho|ρ|R|τ|tau"

RATIO_IN_WORDS = r"""(?i:(?:odds|hazards?|risk|rate|prevalence|incidence|mortality|geometric\smean)
    [-\s]{1,2}ratios?|relative\s{1,2}risks?|ratio\sof\s(?:geometric\s)?means)"""
RATIO = rf"""(?:{RATIO_IN_WORDS}|(?:a|A|c|C|s|S|m|w|adj\.?)?(?:OR|HR|RR|IRR|PR)(?:s|_?adj)?
    |SMR|SIR|GMR|RRR(?=\s?=)|Exp\s?\([Bbβ]\))"""
ANY_RATIO = re.compile(rf"\b{RATIO}(?!\w|\s(?:time|interval))", re.X)
MEASURES = {"OR": "OR|[Oo]dds|Exp", "HR": "HR|[Hh]azard", "RR": "(?<![IR])RR|[Rr]isk", "IRR": "IRR|[Rr]ate"}
DIFFERENCE = r"(?:(?i:differences?)|[SWL]?MD|A?RD|M\s?_?diff)"
COEFFICIENT = (
    r"(?:[bBβß]|(?i:beta(?:\shat)?|coefficient|coeff?\.?|estimate|slope|elasticity|(?:in)?direct\seffect))"
)
SE = r"(?:SE\s?_?[bBβ]?|S\.\s?E\.?|se|s\.e\.|(?i:standard\serror|std\.?\s?err(?:or|\.)?))"
DF = r"(?i:d\.?\s?f\.?|degrees\sof\sfreedom)"
NOT_SIGNIFICANT = r"(?:n\.\s?s\b\.?|N\.\s?S\b\.?|ns\b|NS\b)"

# How those names begin whose first word may be followed by another plain word.
FIRST_WORDS = r"""(?:[Pp](?:s|val\w*)\s|[Oo]dds|[Hh]azard|[Rr](?:isk|at|elative)|[Pp]r(?:evalence|obability)
    |[Ii]n(?:cidence|direct)|[Mm]ortality|[Gg]eometric|[Dd](?:i[fr]|e[gl])
    |[Cc](?:hi|onfid|oeff)|[Ss](?:tandard\s|td|lope)|[Ee](?:stimate|lasticity)|[Bb]eta|[Nn]s\b)"""

_LEVEL = r"[5-9][0-9](?:[.·][0-9]{1,3})?"
_CI = r"(?:CIs?|C\.I\.?|CLs?|(?i:confidence\s{1,2}(?:intervals?|limits?))(?:\s?[(\[]CIs?[)\]])?)"
_CI_ABROAD = "(?:IC|KI|BI|ДИ|Konfidenzintervall)"
INTERVAL = rf"""(?:{_LEVEL}\s?%[-\s]{{0,2}}(?:(?:BCa?|Wald)\s)?{_CI}
    |{_LEVEL}\s?%[-\s]?{_CI_ABROAD}|{_CI_ABROAD}\s?(?:(?:à|al?|de|del)\s)?\(?{_LEVEL}\s?%\)?
    |{_CI}(?:\s?[_(]?{_LEVEL}\s?%\)?|_?9[059](?![0-9.]))?)"""
