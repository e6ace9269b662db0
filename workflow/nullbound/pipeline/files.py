"""Reading and writing files so that a kill or a full disk leaves each one either old or new."""

import hashlib
import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

Record = TypeVar("Record")
SETTLED_NS = 2_000_000_000  # the coarsest clock of a file system


def write(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.write_bytes(content)
    partial.replace(path)


def save(path: Path, record: Any) -> None:
    write(path, msgspec.json.format(msgspec.json.encode(record), indent=1))


def require(path: Path, kind: type[Record]) -> Record:
    return msgspec.json.decode(path.read_bytes(), type=kind)


def load(path: Path, kind: type[Record]) -> Record | None:
    """None if the file is missing or damaged."""
    try:
        return require(path, kind)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None


def checksum(path: Path) -> str | None:
    """None for what cannot be read; reading it will say why."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


@dataclass(frozen=True)
class Stamp:
    """A file's checksum, with a way to tell without reading it that the file is still the same."""

    checksum: str | None
    state: str | None = None


def stamp_input(path: Path, last: Stamp | None = None) -> Stamp:
    """Unlike the time of modification, that of the last change of status cannot be set back."""
    try:
        status = path.stat()
    except OSError:
        return Stamp(None)
    state = f"{status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
    if last and last.state == state:
        return last
    settled = time.time_ns() - status.st_ctime_ns > SETTLED_NS
    return Stamp(checksum(path), state if settled else None)


def stamp_output(path: Path, known: str | None = None) -> Stamp:
    """`known` is its checksum, where that has just been taken."""
    return Stamp(known or checksum(path), _size_and_time(path))


def is_intact(path: Path | str, stamp: Stamp) -> bool:
    """For outputs, whose status changes whenever they are linked into a new folder."""
    state = _size_and_time(path)
    return state is not None and (state == stamp.state or checksum(Path(path)) == stamp.checksum)


def _size_and_time(path: Path | str) -> str | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return f"{status.st_size} {status.st_mtime_ns}"


def digest_of(*values: Any) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except OSError:
        return []


def files_under(folder: Path) -> list[str]:
    """Relative names, with links to folders counted as files."""
    names = []
    for root, folders, files in os.walk(folder):
        links = [name for name in folders if Path(root, name).is_symlink()]
        names += [Path(root, name).relative_to(folder).as_posix() for name in files + links]
    return sorted(names)


def link(source: Path | str, target: Path | str) -> None:
    """A hard link, or a copy on file systems that have none."""
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def remove(path: Path) -> None:
    """For our own working files only."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def clear(folder: Path, *kept: str) -> None:
    for name in names_in(folder):
        if name not in kept:
            remove(folder / name)
