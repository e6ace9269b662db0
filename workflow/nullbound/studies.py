"""Which studies a path holds, and which files and settings belong to each."""

import filecmp
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from nullbound import clutter, outputs
from nullbound.errors import InputError
from nullbound.results.reasons.files import Passed
from nullbound.settings import STUDY_FILE, Layer, Settings, combine, read_layer, real_path

STUDY_FILES = (STUDY_FILE, "study.yml")
EDITS = (".edits.xlsx", ".edits.csv")
TRUST = "if you trust it, run with --set follow_links=true"


@dataclass(frozen=True)
class StudyFiles:
    """By their names within the study. A folder that is passed over is listed once, with a slash."""

    read: dict[str, Path] = field(default_factory=dict)
    passed_over: dict[str, Passed] = field(default_factory=dict)
    edits: Path | None = None

    @property
    def inputs(self) -> dict[str, Path]:
        return self.read | ({printable(self.edits.name): self.edits} if self.edits else {})

    @property
    def links_out(self) -> list[str]:
        return [name for name, why in self.passed_over.items() if why == Passed.LINK]


@dataclass(frozen=True)
class Study:
    name: str
    path: Path
    within: Path | None = None  # the folder of studies in which it was found

    def settings(self, base: Layer, overrides: Layer) -> Settings:
        """`base` and `overrides` come from the person who runs it, and the study's own file from anyone."""
        given = combine(base, overrides)
        if self.within and not given.follow_links and _leaves(self.path, self.within):
            raise InputError(f"it is a link that leads outside {self.within.name}; {TRUST}")
        file = _study_file(self.path)
        if not file:
            return given
        if not given.follow_links and _leaves(file, self.path):
            raise InputError(f"{file.name} is a link that leads outside the study; {TRUST}")
        own = read_layer(file)
        if own.pop("follow_links", False):
            raise InputError(f"{file.name}: a study cannot set `follow_links`; remove the line and, {TRUST}")
        settings = combine(base, own, overrides)
        if not given.follow_links:
            self._check_own_paths(settings, given, file.name)
        return settings

    def _check_own_paths(self, settings: Settings, given: Settings, source: str) -> None:
        for key, path in _named_paths(settings).items():
            inside = _is_inside(path, self.path) and not _holds_link_out(path, self.path)
            if not inside and path != _named_paths(given).get(key):
                raise InputError(
                    f"{source}: `{key}` leads outside the study's folder; move it inside, "
                    f"or name it yourself with --set {key}=PATH"
                )

    def files(self, settings: Settings) -> StudyFiles:
        edits, is_folder = self.edits(), self.path.is_dir()
        boundary = self.path if is_folder else self.path.parent
        if edits and not settings.follow_links and _leaves(edits, boundary):
            raise InputError(f"{edits.name} is a link that leads outside the study; {TRUST}")
        if not is_folder:
            return StudyFiles({printable(self.path.name): self.path}, edits=edits)
        found, seen = StudyFiles(edits=edits), set()
        walk = _Walk(self.path, settings, _matches(self.path, settings.files) if settings.files else None)
        for path, why in sorted(walk.under(self.path, ()), key=lambda each: each[0] != real_path(each[0])):
            name = printable(path.relative_to(self.path).as_posix()) + "/" * path.is_dir()
            if why or real_path(path) in seen:
                found.passed_over[name] = why or Passed.SAME_FILE
            else:
                found.read[name] = path
                seen.add(real_path(path))
        if found.passed_over and not found.read:
            reasons = [f"{name}: {why.words}" for name, why in found.passed_over.items()]
            advice = "none of its files was read; add the results, or name them in the setting `files`"
            raise InputError("\n".join([advice, *reasons[:4]]))
        return StudyFiles(
            dict(sorted(found.read.items(), key=lambda each: each[1])), found.passed_over, edits
        )

    def edits(self) -> Path | None:
        """The sheet of edits, if there is one."""
        found = [path for path in self._edits_paths() if os.path.lexists(path)]
        if len(found) > 1:
            raise InputError(
                f"{found[0].name} and {found[1].name} are both sheets of edits; keep one of them"
            )
        return found[0] if found else None

    def new_edits_path(self) -> Path:
        return self._edits_paths()[0]

    def _edits_paths(self) -> list[Path]:
        folder = self.path if self.path.is_dir() else self.path.parent
        return [folder / name for name in _edits_names(self.path)]


@dataclass(frozen=True)
class _Walk:
    """Every file of a study folder, with the reason for which it is passed over, if any."""

    root: Path
    settings: Settings
    named: set[Path] | None  # by the setting `files`

    def under(self, folder: Path, above: tuple[Path, ...]) -> Iterator[tuple[Path, Passed | None]]:
        paths = [path for path in _entries(folder, self.settings) if not self._is_ours(path)]
        above = (*above, real_path(folder))
        names = {path.name.lower() for path in paths}
        for path in paths:
            why = self._reason(path, names)
            if why or not path.is_dir():
                yield path, why
            elif real_path(path) not in above:  # a link may lead back up
                yield from self.under(path, above)

    @cached_property
    def _ours(self) -> set[Path]:
        return outputs.published_in(self.root) | {self.root / name for name in _edits_names(self.root)}

    def _is_ours(self, path: Path) -> bool:
        """Outputs, or the sheet of edits. A subfolder that holds another's outputs is left out whole."""
        own = path.with_name(outputs.KEPT.sub("", path.name) or path.name) in self._ours
        return own or (path.is_dir() and bool(outputs.published_in(path)))

    def _reason(self, path: Path, beside: set[str]) -> Passed | None:
        if self.named is None or clutter.by_name(path.name, False) == Passed.STRAY_EDITS:
            first = clutter.first_download(path.name, path.is_dir()) or ""
            why = Passed.COPY if first.lower() in beside else _by_name(path, beside)
            why = why or (Passed.NOTES if clutter.looks_private(path.name) else None)
        else:
            wanted = any(each.is_relative_to(path) or path.is_relative_to(each) for each in self.named)
            why = None if wanted else Passed.NOT_NAMED
        return why or (Passed.LINK if not self.settings.follow_links and _leaves(path, self.root) else None)


@dataclass(frozen=True)
class Survey:
    """What a PATH holds."""

    studies: list[Study]
    passed_over: dict[str, Passed] = field(default_factory=dict)


def printable(name: str) -> str:
    """File names are bytes, and need not be valid text."""
    return re.sub("[\ud800-\udfff]", "\ufffd", name)


def as_study(path: Path) -> Study:
    if not os.path.lexists(path):
        raise InputError(f"{path}: there is no such file or folder")
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    if path.name in STUDY_FILES:
        path = path.parent
    return Study(printable(clutter.stem_of(path.name, path.is_dir())), path)


def survey(path: Path, settings: Settings) -> Survey:
    top = as_study(path)
    if not top.path.is_dir() or _study_file(top.path):
        return Survey([top])
    paths = [entry for entry in _entries(top.path, settings) if not _holds_only_outputs(entry, settings)]
    names = {entry.name.lower() for entry in paths}
    reasons = {entry: _why_no_study(entry, names) for entry in paths}
    kept = [entry for entry in paths if not reasons[entry]]
    claimed = {name for entry in kept if not entry.is_dir() for name in _edits_names(entry)}
    return Survey(
        [Study(name, entry, top.path) for name, entry in zip(_distinct_names(kept), kept, strict=True)],
        {printable(entry.name): why for entry, why in reasons.items() if why and entry.name not in claimed},
    )


def _edits_names(study: Path) -> list[str]:
    """For a file, the second spelling tells trial.csv from trial.md."""
    stems = ["study"] if study.is_dir() else dict.fromkeys([clutter.stem_of(study.name, False), study.name])
    return [stem + ending for stem in stems for ending in EDITS]


def _distinct_names(paths: Sequence[Path]) -> Iterator[str]:
    """With a.csv beside a.xlsx, each keeps its extension."""
    stems = [printable(clutter.stem_of(path.name, path.is_dir())) for path in paths]
    sharing, taken = Counter(stem.casefold() for stem in stems), set()
    for path, stem in zip(paths, stems, strict=True):
        name = stem if sharing[stem.casefold()] == 1 else printable(path.name)
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        yield name


def _why_no_study(path: Path, beside: set[str]) -> Passed | None:
    first = clutter.first_download(path.name, path.is_dir())
    if first and path.is_file() and path.with_name(first).is_file():
        return Passed.COPY if filecmp.cmp(path, path.with_name(first), shallow=False) else None
    why = _by_name(path, beside)
    return None if why and why != Passed.COPY and _study_file(path) else why


def _by_name(path: Path, beside: set[str]) -> Passed | None:
    is_folder = path.is_dir()
    return (
        Passed.COPY
        if clutter.is_copy(path.name, is_folder, beside)
        else clutter.by_name(path.name, is_folder)
    )


def _holds_only_outputs(path: Path, settings: Settings) -> bool:
    """An output folder is a study only if it also holds results of the user's."""
    if not path.is_dir():
        return False
    if not (outputs.published_in(path) or outputs.index_files(path) or os.path.lexists(path / outputs.WORK)):
        return False
    return not _study_file(path) and all(why for _, why in _Walk(path, settings, None).under(path, ()))


def _entries(folder: Path, settings: Settings) -> list[Path]:
    """Without what is never input: hidden files, settings, templates and the index."""
    try:
        names = sorted(name for name in os.listdir(folder) if not clutter.UNLISTED.match(name))  # noqa: PTH208
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror})") from None
    real = real_path(folder)
    ours = {*STUDY_FILES, *outputs.index_files(folder)}
    ours |= {path.name for path in _named_paths(settings).values() if path.parent == real}
    return [folder / name for name in names if outputs.KEPT.sub("", name) not in ours]


def _matches(folder: Path, patterns: Collection[str]) -> set[Path]:
    found: set[Path] = set()
    for pattern in patterns:
        if Path(pattern).is_absolute() or ".." in Path(pattern).parts:
            raise InputError(f"`files` names {pattern}, which is outside the study's folder; move it inside")
        try:
            matches = {folder / pattern} if os.path.lexists(folder / pattern) else set(folder.glob(pattern))
        except (ValueError, OSError):
            raise InputError(
                f"`files` has {pattern}, which is no pattern; write it as in tables/**/*.csv"
            ) from None
        if not matches and "*" not in pattern:
            raise InputError(f"`files` names {pattern}, but the study has no such file")
        found |= matches
    return found


def _named_paths(settings: Settings) -> dict[str, Path]:
    """A style is either a path, which is absolute by now, or the name of one of ours."""
    values = {"templates": settings.templates, "style": settings.style}
    return {key: Path(value) for key, value in values.items() if value and os.path.isabs(value)}  # noqa: PTH117


def _study_file(folder: Path) -> Path | None:
    return next((folder / name for name in STUDY_FILES if os.path.lexists(f"{folder}/{name}")), None)


def _is_inside(path: Path, folder: Path) -> bool:
    return real_path(path).is_relative_to(real_path(folder))


def _leaves(path: Path, folder: Path) -> bool:
    """Whether an entry of a folder, or of one below it, is a link that leads out of it."""
    return path.is_symlink() and not _is_inside(path, folder)


def _holds_link_out(path: Path, folder: Path) -> bool:
    """A link to a folder counts too, since further links may lie behind it."""
    return any(_leaves(each, folder) or (each.is_symlink() and each.is_dir()) for each in path.rglob("*"))
