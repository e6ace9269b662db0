"""Degrees of freedom and sample sizes, as printed beside a statistic."""

import re

_COUNT = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3}|[0-9]{1,12}"
_POINT = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?:\.[0-9]{1,6})?|[0-9]{1,12}(?:\.[0-9]{1,6})?"
_COMMA = r"[0-9]{1,12}(?:,[0-9]{1,6})?"
_LABEL = re.compile(r"\bd\.?\s?f\.?[12]?\s?[=:]?", re.I)
_SIZE = re.compile(rf"[,;]?\s?\b[nN]\s?=\s?({_COUNT})(?![0-9.])\s?[,;]?")
_WHOLE = (
    re.compile(r"(?P<df>[1-9][0-9]{0,8})"),
    re.compile(r"(?P<df1>[1-9][0-9]{0,5}), (?P<df2>[1-9][0-9]{0,8})"),
)
_ONE = re.compile(_POINT)
_ONE_WITH_COMMA = re.compile(_COMMA)
_DF_AND_SIZE = re.compile(rf"([0-9]{{1,4}})(?:[,;] |[,;](?![0-9]{{3}}$))({_COUNT})")
_PAIR = re.compile(rf"([0-9]{{1,6}}(?:\.[0-9]{{1,6}})?)(?:\s?[,;/]\s?| and | )({_POINT})")
_PAIR_WITH_COMMAS = re.compile(rf"({_COMMA})(?:, |\s?[;/]\s?)({_COMMA})")


def read_degrees(test: str, printed: str, decimal_comma: bool = False) -> dict[str, str]:
    """The `df`, `df1`, `df2` and `n` cells. Whatever allows two readings is left out."""
    if whole := _WHOLE[test == "f"].fullmatch(printed):
        return whole.groupdict()
    printed = " ".join(_LABEL.sub("", printed).replace("·", ".").split())
    cells = {}
    if size := _SIZE.search(printed):
        cells["n"] = re.sub("[, ]", "", size[1])
        printed = _SIZE.sub("", printed).strip()
    if test == "f":
        cells = _pair(printed, decimal_comma)
    elif decimal_comma and test == "t" and _ONE_WITH_COMMA.fullmatch(printed):
        # t(1,28) is a common slip for t(28), not 1.28 degrees of freedom.
        cells = {} if printed.startswith("1,") else {"df": printed.replace(",", ".")}
    elif test == "chi2" and (both := _DF_AND_SIZE.fullmatch(printed)):
        if not decimal_comma or " " in printed:
            cells = {"df": both[1], "n": re.sub("[, ]", "", both[2])}
    elif _ONE.fullmatch(printed) and not (test == "chi2" and "," in printed):
        cells["df"] = printed.replace(",", "")
    if test == "t":
        cells.pop("n", None)  # it does not say whether there is one group or two
    return cells if all(float(value) > 0 for value in cells.values()) else {}


def _pair(printed: str, decimal_comma: bool) -> dict[str, str]:
    if decimal_comma and (pair := _PAIR_WITH_COMMAS.fullmatch(printed)):
        return {"df1": pair[1].replace(",", "."), "df2": pair[2].replace(",", ".")}
    if (pair := _PAIR.fullmatch(printed)) and not (decimal_comma and "," in pair[2]):
        return {"df1": pair[1], "df2": pair[2].replace(",", "")}
    return {}
