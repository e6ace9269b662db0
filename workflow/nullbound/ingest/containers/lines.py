"""A text file of any size, plain or gzipped, as lists of lines."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from nullbound.errors import InputError
from nullbound.ingest.containers import limits
from nullbound.ingest.containers.encoding import (
    BINARY,
    HEAD_BYTES,
    BinaryFileError,
    Encoding,
    encoding_of,
    undecodable,
)

PACKED = (".gz", ".bgz")
CHUNK_CHARACTERS = 16 * limits.MB


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    try:
        with cast(IO[bytes], gzip.open(path) if path.suffix.lower() in PACKED else path.open("rb")) as raw:
            yield raw
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(
            "it is cut short, damaged or not really gzipped; copy or download it again"
        ) from None


def survey(path: Path, setting: str | None) -> Encoding:
    """Refuse a file that is too large before reading it, and judge its encoding where that first shows."""
    size, lines, sample = path.stat().st_size, 0, b""
    with _unpacked(path) as raw:
        while block := raw.read(limits.MB):
            lines += block.count(b"\n")
            limits.check_rows(lines - 1)
            limits.check_expansion(size, raw.tell())
            limits.check_size(raw.tell(), limits.MAX_STREAMED_BYTES)
            if not sample or (sample.isascii() and not block.isascii()):
                sample = sample[:HEAD_BYTES] + block
    return encoding_of(sample, setting)


def chunks_of_lines(path: Path, encoding: str) -> Iterator[list[str]]:
    """Whole lines without their endings. A chunk's last line is empty if the one before it ended."""
    with _unpacked(path) as raw, io.TextIOWrapper(raw, encoding) as text:
        try:
            yield from _chunks(text)
        except UnicodeError:
            raise undecodable(encoding) from None


def _chunks(text: IO[str]) -> Iterator[list[str]]:
    rest = ""
    while True:
        chunk = text.read(CHUNK_CHARACTERS)
        if "\0" in chunk:
            raise BinaryFileError(BINARY)
        lines = (rest + chunk).split("\n")
        if max(map(len, lines)) > limits.MAX_LINE_BYTES:
            raise InputError("it has a line of more than 1 MB, so it is not a table of results")
        if len(chunk) < CHUNK_CHARACTERS:
            yield lines
            return
        rest = lines.pop()
        yield [*lines, ""]
