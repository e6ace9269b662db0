"""Telling a p-value that is a rule for judging results from one that is a result."""

import re

from nullbound.ingest.sentences.context import Sentences
from nullbound.ingest.sentences.wording import Cue

_A_P = r"""(?:(?:an?|the|of|two|one|[12]|sided|tailed|(?:un)?corrected|adjusted|nominal
    |value|level|at|as|if|when)[-\s]{1,2}){0,6}"""
_SIFTED = "selected|entered|included|retained|kept|excluded|removed|discarded|filtered|pruned|clumped"
_RULE_BEFORE = re.compile(
    rf"""(?:\b(?:set|fixed|defined|established|accepted|assumed|declared|determined|assessed|considered|taken
            |thresholded|displayed|called)
            \s(?:\w{{1,15}}\s){{0,4}}?(?:at|to|as|if|when|for|by|with)\s
        |\b(?:considered|deemed|regarded|judged|declared|accepted|taken)\s(?:\w{{1,15}}\s){{0,3}}significant[\s,(]{{1,2}}
            (?:(?:with|for|where|whenever)\s)?
        |\b(?:threshold|boundary|cut-?off|criterion|criteria|alpha|α|significance\slevel|level\sof\s(?:statistical\s)?significance)
            (?:\s(?:for|of)\s(?:\w{{1,15}}\s){{0,2}}\w{{1,15}})?(?:\s(?:of|was|is|at|to|used\swas)\s|[:,]?\s|(?<!thre.....)\s\()
        |\bsignificance\s(?:was|is)\s|\bsignificance:\s
        |\b(?:variables|factors|predictors|covariates|genes|snps|voxels|those|terms|loci|variants|hits|results)
            \s(?:with|had|having|reaching)\s
        |\bwe\s(?:considered|used|adopted|regarded)\s
        |\b(?:we|were|was)\s(?:{_SIFTED})\s(?:[\w-]{{1,15}}\s){{0,4}}?(?:at|with|if|when|using)\s
        |\b(?:tendenc(?:y|ies)|trends?)\s(?:\w{{1,15}}\s){{0,2}}(?:at|when|if)\s[.0-9]{{3,4}}\s?[<≤]\s?
        |\blog\s?(?:10|2)?\s?\(?
    ){_A_P}$""",
    re.X | re.I,
)
_ASIDE = r"\)?\s?(?:\([^()]{1,30}\)\s?)?,?\s?(?:(?:level|two-tailed|two-sided|in\sall\s\w+|for\sall\s\w+)\s)?"
_WAS = r"(?:was|were|is|are|being|will\sbe|has\sbeen)\s(?:\w{1,15}ly\s)?"
# A term that was removed at p = .45 has that p-value, so this counts only for limits and round values.
_SIFTED_AFTER = re.compile(rf"{_ASIDE}{_WAS}(?:{_SIFTED})", re.I)
_RULE_AFTER = re.compile(
    rf"""{_ASIDE}(?:{_WAS}
        (?:considered|regarded|deemed|defined|taken|accepted|set|used|chosen|adopted|required|judged|interpreted
        |assumed|applied|shown|needed|called|referred\sto|termed|classif\w+|(?:the|our)\s(?:threshold|criterion|cut-?off))
    |(?:considered|regarded|deemed|as|indicat\w+|denot\w+|represent\w+|to\s(?:be|indicate|define))\s
        (?:\w{{1,15}}\s){{0,3}}(?:significance|threshold|criterion|cut-?off)
    |(?:considered|regarded|deemed|as|indicated|indicates|denotes)\s(?:\w{{1,15}}\s){{0,3}}significant
    |[mµμn]?g/|m?mol\b|[hkM]?Pa\b|atm\b)""",
    re.X | re.I,
)
# After these even a value such as .0125 is no result.
_SURELY_BEFORE = re.compile(
    rf"""(?:\b(?:alpha|α|threshold|boundary|cut-?off|criterion|significance\slevel)(?:\s(?:level|value))?
            \s(?:of|was|is|set\s(?:at|to)|was\sset\s(?:at|to))\s
        |\bline\s(?:marks|indicates|shows)\s|\b(?:bonferroni|significance)\sthreshold\s\(
        |\b(?:set|fixed)\s(?:at|to)\s|\bcritical\s|\b(?:allele\sfrequency|probability(?:\sof\s\w{{1,15}})?)\s(?:(?:was|is)\s)?){_A_P}$""",
    re.X | re.I,
)
# "No variant reached significance (P < 5e-8)": the limit is what was not reached.
_UNMET = re.compile(
    r"""(?:\b(?:not|never|failed\sto)\s(?:differ\s|statistically\s)?
        |(?:^|[,;.\n]\s?|\b(?:but|that|was|were|found|showed|revealed)\s)(?:no|none|neither)\s
            (?:(?!(?:but|and|whereas|while|(?:al)?though|except|than|only|until|unlike)\b)[\w'-]{1,25}\s){0,8}?)
    (?:reach|surviv|met\b|meet|pass|attain|achiev|significan)\w{0,6}
    (?:\s(?:the|a|our|any|of|for|after|at|statistical|formal|conventional|nominal|genome-wide|bonferroni|fdr|fwe
        |pre-?(?:registered|specified|defined)
        |multiple|comparisons?|testing|correct\w+|significan\w+|threshold|level|criterion|differen\w+|effects?
        |associations?)){0,7}\s?\(?(?:at\s)?$""",
    re.X | re.I,
)
_MARK = r"(?:[*†‡§¶\#]|(?<![\w^])\+|\^[a-z]|\bns\b|\bn\.s\.)"
_MARK_BEFORE = re.compile(
    rf"""(?:{_MARK}\s?[,:=)]?\s?\(?|\b(?:indicates?|denotes?|represents?)\s)
    (?:(?:indicates?|denotes?|represents?|for|means)\s)?{_A_P}$""",
    re.X | re.I,
)
_EXPLAINS_MARK = re.compile(
    rf"""(?:^|[\s;(]){_MARK}{{1,4}}\)?\s?(?:=|[,:.]?\s?(?:indicat|denot|represent|statistical|significan
        |(?:not|non)[-\s]?significan|correlation\sis|the\smean\sdiff))
    |^\W{{0,3}}(?:significant\s(?:at|difference)|corrected\s(?:for|via|by|with))
    |\bonly\s.{{1,80}}\sare\sshown""",
    re.X | re.I,
)
# A finding is told in the past tense, and of something in particular: "values were higher" explains a mark.
_CLAIM = re.compile(
    r"""(?<!value)(?<!values)(?<!mean)(?<!means)(?<!threshold)(?<!for)(?<!of)(?<!the)(?<!with)
        \s(?:\w+ly\s)?+
        (?:differed|correlated|(?:in|de)creased|improved|declined|fell|rose
        |(?:was|were)\s(?:\w+ly\s|also\s)?(?:higher|lower|greater|larger|smaller|longer|shorter|reduced))\b
    |^(?:More|Fewer|Less|Higher|Lower)\s(?!than)""",
    re.X,
)
_CONDITION = re.compile(r"\b(?i:if|when|unless|which|whose|(?<!ed\s)(?<!found\s)that|indicates?|denotes?)\b")
_ROUND = frozenset({0.1, 0.05, 0.01, 0.005, 0.001, 0.0001})
_SCREENING_LEVELS = frozenset({0.25, 0.2, 0.15})  # for entry into a model; no result is given so
_USUAL_LEVELS = _SCREENING_LEVELS | {0.1, 0.05}
_NEARBY = 90


def is_threshold(sentences: Sentences, start: int, end: int, p: str, states_rules: bool) -> bool:
    """For a p-value with no statistic. A passage `states_rules` among the methods or under a table."""
    text, before = sentences.text, sentences.before(start, _NEARBY)
    is_limit, value = p[:1] in ("<", ">", ""), float(p.lstrip("<>")) if p not in ("", "ns") else None
    claimed = makes_a_claim(sentences.around(start))
    backs_the_claim = claimed and not states_rules
    is_subject = not (
        backs_the_claim and text.startswith(")", end)
    )  # not in "Fewer drugs (p < .01) were used"
    if _SURELY_BEFORE.search(before) or (is_subject and _RULE_AFTER.match(text, end)):
        return True
    if not is_limit and value is not None and value not in _ROUND:
        return False
    if _RULE_BEFORE.search(before) or _SIFTED_AFTER.match(text, end):
        return True
    cues = sentences.cues(start)
    is_rule = Cue.RULE in cues or (Cue.MAY_BE_RULE in cues and not backs_the_claim)
    if not is_limit:
        return is_rule and value in _USUAL_LEVELS
    if is_rule or Cue.LEGEND in cues:
        return True
    if p[:1] == "<":
        usual = value in _SCREENING_LEVELS or (states_rules and not claimed and value in _USUAL_LEVELS)
        if usual and cues.isdisjoint({Cue.ASSUMPTION, Cue.HETEROGENEITY}):
            return True
        if _UNMET.search(before) and not 0.05 < (value or 0) < 0.1:  # "p < .08" says how near it came
            return True
    nearby = sentences.before(start, 300) + text[start : min(sentences.bounds(start)[1], end + 100)]
    return bool(_MARK_BEFORE.search(before[-40:]) or _EXPLAINS_MARK.search(nearby))


def makes_a_claim(sentence: str) -> bool:
    """Then a word such as "sample size" or "letters" in it does not make its p-value a rule."""
    return _CLAIM.search(_CONDITION.split(sentence, maxsplit=1)[0]) is not None
