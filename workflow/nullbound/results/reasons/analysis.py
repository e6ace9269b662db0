"""What analysis has to say about a result."""

from enum import auto

from nullbound.results.reasons import Reason


class Remark(Reason):
    # The p-value
    NO_MARGIN = auto()
    NO_DIRECTION = auto()
    ONLY_SIMULTANEOUS = auto()
    LOPSIDED_INTERVAL = auto()
    WEAKEST_P = auto()
    ADJUSTED_AS_LIMIT = auto()
    TWO_SIDED_USED = auto()

    # The reported p-value against the computed one
    P_DIFFERS = auto()
    ROUNDING_SLIP = auto()
    FITS_ONE_SIDED = auto()
    OTHER_TAIL = auto()
    OTHER_TEST = auto()
    ADJUSTED_IS_LARGER = auto()
    CORRECTION_MAY_EXPLAIN = auto()
    NOT_COMPARABLE = auto()

    # Models and effects
    MODEL_UNFIT = auto()
    ESTIMATE_AS_GIVEN = auto()  # `effect` is the estimate that stood beside the test, on its own scale
    ROPE_WITHOUT_POSTERIOR = auto()
    ROPE_WITHOUT_NULL = auto()
    OUTSIDE_SCALE = auto()

    # Pooling
    POOL_MIXES_SCALES = auto()
    POOL_TOO_FEW = auto()
    POOL_NO_ESTIMATE = auto()
    POOL_SUMMARY = auto()
    POOL_NOT_TESTED = auto()
