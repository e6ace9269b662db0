"""Why a table, or one of its rows, was passed over, refused or read with less than it holds."""

from enum import auto

from nullbound.results.reasons import Reason


class Skipped(Reason):
    ROW_IS_EMPTY = auto()
    NOTE_OR_HEADING = auto()
    SUM_OF_ROWS = auto()
    REFERENCE_CATEGORY = auto()
    ESTIMATE_UNTESTED = auto()
    SCALE_UNKNOWN = auto()
    P_WITHHELD = auto()
    TABLE_WITHOUT_TEST = auto()
    UNUSED_BEFORE = auto()


class Refused(Reason):
    """Where there is a reported p-value to fall back on, the words up to the semicolon say why it is used."""

    SURPLUS_CELLS = auto()
    MISSING_CELLS = auto()
    ROW_CUT_SHORT = auto()
    TABLE_UNREAD = auto()
    REFUSED_BEFORE = auto()
    NOT_A_NUMBER = auto()
    NOT_A_PAIR = auto()
    NOT_AN_INTERVAL = auto()
    NOT_A_P_VALUE = auto()
    NOT_A_RESULT = auto()
    NOT_AN_ALTERNATIVE = auto()
    NOT_A_CHOICE = auto()
    NOT_A_SETTING = auto()
    SEVERAL_RESULTS = auto()
    SECOND_RATIO = auto()
    DECIMAL_IN_DOUBT = auto()
    PERCENTAGE = auto()
    OUT_OF_RANGE = auto()
    NOT_WHOLE = auto()
    TOO_NEAR_ZERO = auto()
    NO_SPREAD = auto()
    STATISTIC_TOO_LARGE = auto()
    NO_DIRECTION = auto()
    ZERO_P = auto()
    UNKNOWN_TEST = auto()
    TEST_INCOMPLETE = auto()
    TOO_FEW_CELLS = auto()
    GROUP_SIZES_NEEDED = auto()
    PAIRS_AS_GROUPS = auto()
    PAIRS_DIFFER = auto()
    SEVERAL_TESTS_FIT = auto()
    Z_AND_R = auto()
    STATISTIC_UNNAMED = auto()
    MEAN_UNTESTED = auto()
    SE_OF_RATIO = auto()
    SE_SCALE_IN_DOUBT = auto()
    DIFFERENCE_OR_RATIO = auto()
    INTERVAL_MISPRINTED = auto()
    HEADINGS_SHIFTED = auto()
    INTERVAL_SIMULTANEOUS = auto()


class Noted(Reason):
    REPORTED_P_ONLY = auto()
    COLUMN_IN_DOUBT = auto()
    TABLE_IN_DOUBT = auto()
    COLUMN_UNUSED = auto()
    OTHER_STATISTIC = auto()
    RESULT_WITHOUT_TEST = auto()
    WORDS_FOR_P = auto()
    SIDE_FROM_P = auto()
    ZERO_AS_LIMIT = auto()
    RANK_CORRELATION = auto()
    MEAN_AGAINST_ZERO = auto()
    MAY_BE_MEANS = auto()
    RATIOS_BY_SHAPE = auto()


class Unreadable(Reason):
    """Of a whole table."""

    NO_TABLE = auto()
    NO_HEADER = auto()
    NO_ROWS = auto()
    UNKNOWN_COLUMNS = auto()
    UNKNOWN_P_COLUMN = auto()
    STRAY_P_VALUES = auto()
    COLUMNS_RUN_TOGETHER = auto()
    P_ABOVE_ONE = auto()
    ONLY_Q_VALUES = auto()
    ONLY_DESCRIPTIVES = auto()
    SEVERAL_MEANS = auto()
    RIVAL_COLUMNS = auto()
    TWIN_COLUMNS = auto()
    BRACKETS_UNEXPLAINED = auto()
    CORRELATIONS_WITHOUT_N = auto()
    CORRELATIONS_OF_OTHER_KIND = auto()
    Z_AMONG_MEASUREMENTS = auto()
    SECOND_TABLE = auto()
    TOO_MANY_RELATED = auto()
