"""Why something that looks like a result in running text could not be read."""

from enum import auto

from nullbound.results.reasons import Reason


class Unread(Reason):
    UNPAIRED_LIST = auto()
    COMMA_IN_DOUBT = auto()
    NUMBER_GARBLED = auto()
    P_WITHOUT_NUMBER = auto()
    P_WITHOUT_SIGN = auto()
    P_NOT_A_PROBABILITY = auto()
    STATISTIC_WITHOUT_NUMBER = auto()
    STATISTIC_WITHOUT_SIGN = auto()
    STATISTIC_ONLY_BOUNDED = auto()
    STATISTIC_NEGATIVE = auto()
    DEGREES_GARBLED = auto()
    CORRELATION_BEYOND_ONE = auto()
    SE_OF_RATIO_OR_LOG = auto()
    OUTSIDE_ITS_INTERVAL = auto()
    RATIO_LIMIT_NOT_POSITIVE = auto()
    STRAY_INTERVAL = auto()
    TEXT_YIELDS_NOTHING = auto()


class Untested(Reason):
    JUDGED_BY_A_MARGIN = auto()
    NULL_UNKNOWN = auto()
    DEGREES_OR_NAME = auto()
