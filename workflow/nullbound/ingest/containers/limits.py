"""How much input is accepted, and the checks that refuse more before it is read."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nullbound.errors import InputError

MB = 1_000_000
MAX_ROWS = 50_000_000
MAX_COLUMNS = 2_000
MAX_LINE_BYTES = 1 * MB
MAX_STREAMED_BYTES = 20_000 * MB  # text tables and Parquet, which are read a part at a time
MAX_WHOLE_BYTES = 1_000 * MB  # workbooks, JSON and manuscripts, which are held whole
MAX_CELLS = 50_000_000
MAX_EXPANSION = 200

BLOCK_ROWS = 250_000  # of a long table, handled at a time
WHOLE_ROWS = 2_000  # a table with more is long
HEAD_ROWS = 500  # of a long table, among which its header must be


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"it holds more than the limit of {limit // MB:,} MB; split it into smaller files")


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(MAX_EXPANSION * packed, 100 * MB):
        raise InputError(
            f"it expands to more than {MAX_EXPANSION} times its size, which is past the limit; "
            "if it is a real table, save it as uncompressed CSV"
        )


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """A zip or Office file, refused if it is damaged, encrypted or too large once unpacked."""
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            check_expansion(path.stat().st_size, unpacked)
            check_size(unpacked, MAX_WHOLE_BYTES)
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, UnicodeError):
        raise InputError(
            f"it is password-protected, damaged, cut short or not really a {path.suffix} file; "
            "download it again, or open it and save a copy without a password"
        ) from None


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"it has more than the limit of {MAX_ROWS:,} rows; split it into several studies")


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"it has more than the limit of {MAX_COLUMNS:,} columns; put one result in each row")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"a sheet spans more than the limit of {MAX_CELLS:,} cells; "
            "delete stray cells far from the table, or save it as CSV"
        )
