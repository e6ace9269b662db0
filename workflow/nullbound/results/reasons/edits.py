"""Why a sheet of edits, or one of its rows, was not applied."""

from enum import auto

from nullbound.results.reasons import Reason


class Unapplied(Reason):
    # The whole sheet.
    EDITS_NOT_ONE_SHEET = auto()
    EDITS_TOO_MANY = auto()
    EDITS_NO_ID_COLUMN = auto()
    EDITS_COLUMN_REPEATED = auto()
    # One column.
    EDITS_COLUMN_MISSPELLED = auto()
    # One row.
    EDIT_NO_ID = auto()
    EDIT_FITS_SEVERAL = auto()
    EDIT_REPEATED = auto()
    EDIT_RESULT_GONE = auto()
    EDIT_NOT_YES_OR_NO = auto()
    EDIT_UNKNOWN_CHOICE = auto()
    EDIT_NOT_ONE_RESULT = auto()
