"""Why a file is not read."""

from enum import auto

from nullbound.results.reasons import Reason


class Passed(Reason):
    NOTES = auto()
    BACKUP = auto()
    COPY = auto()
    SCRIPT = auto()
    PICTURE = auto()
    RAW_DATA = auto()
    SUPPORT = auto()
    STRAY_EDITS = auto()
    NOT_NAMED = auto()  # by the setting `files`
    SAME_FILE = auto()
    LINK = auto()  # the only one that is a problem
