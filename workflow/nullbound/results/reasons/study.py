"""Why a file or a sheet yields no results, and what is in doubt about one that does."""

from enum import auto

from nullbound.results.reasons import Reason


class Empty(Reason):
    NO_RESULTS = auto()
    NO_TEST = auto()


class Doubt(Reason):
    GUESSED_ENCODING = auto()
