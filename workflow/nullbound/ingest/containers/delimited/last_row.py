"""Whether a text table is cut short. Many sound files lack a last line end, so that is not enough."""

import re

COMPARED_ROWS = 50
MIN_PADDED = 20  # numbers of one length, before that is taken for a program's format; typists vary
UNROUNDED = 6  # decimals that only a program writes
_UNFINISHED = re.compile(r"[-<]?(?:0[.,]|\d*[.,]?\d+[eE][-+]?0?)")  # "0.", "3.1e-"
_NUMBER = re.compile(r"[-<]?\d*(?:[.,](?P<decimals>\d+))?(?:[eE][-+]?(?P<exponent>\d+))?")


def is_cut_short(rows: list[list[str]], width: int) -> bool:
    """`rows` are the last of a file that has no line end after them."""
    *above, last = rows
    if len(last) < width:  # if others are short too, it is a note or has left out its empty cells
        return all(len(row) >= width for row in above[-5:])
    cell = last[-1].strip()
    column = [row[-1].strip() for row in above if len(row) == len(last)]
    numbers = [number for number in map(_NUMBER.fullmatch, column) if number and number["decimals"]]
    if not numbers or not cell:
        return False
    if _UNFINISHED.fullmatch(cell):
        return not any(map(_UNFINISHED.fullmatch, column))
    number = _NUMBER.fullmatch(cell)
    return number is not None and cell not in ("1", "-") and _lacks_digits(number, numbers)


def _lacks_digits(number: re.Match[str], above: list[re.Match[str]]) -> bool:
    """Whether it is shorter than the program that wrote the column would have written it."""
    if number["exponent"]:
        exponents = [each["exponent"] for each in above if each["exponent"]]
        return len(number["exponent"]) == 1 and any(each[0] == "0" != each for each in exponents)
    decimals = [each["decimals"] for each in above]
    fewest, own = min(map(len, decimals)), len(number["decimals"] or "")
    # A spreadsheet drops final zeros, so one length is a format only if some zero was kept.
    is_padded = fewest == max(map(len, decimals)) and any(each[-1] == "0" for each in decimals)
    is_unrounded = fewest >= UNROUNDED and own < fewest / 2
    return len(above) >= MIN_PADDED and ((is_padded and own < fewest) or is_unrounded)
