"""What a run tells the terminal: its findings, or with --quiet only what is new.

A step leaves its news in a file, which is removed once it is told, so that a kill loses none.
"""

import contextlib
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from pathlib import Path

from nullbound.literature.listed import State
from nullbound.outputs import WORK
from nullbound.pipeline import files, outcome
from nullbound.pipeline.outcome import Line, Outcome
from nullbound.pipeline.records import Counts
from nullbound.terminal import complain, counted, say

NEWS = "news"
MOST_LINES, MOST_NAMES = 40, 10


class Event(StrEnum):
    ENTRY = auto()  # a new entry of history
    BACK = auto()
    MOVED = auto()
    DISPLACED = auto()
    DAMAGED = auto()
    KEPT = auto()
    WITHDRAWN = auto()
    PASSED_OVER = auto()


WORDS = {
    Event.BACK: "among the studies again, unchanged",
    Event.MOVED: "taken to be the study that was at {names} (from the output folder), with its history",
    Event.DISPLACED: "kept apart from {names}, which is the name of other results in the output folder",
    Event.DAMAGED: "{names} is damaged, and was left out in looking for changes; restore it, or move it away",
    Event.KEPT: "a file that you wrote or edited had the name of an output, and is kept as {names}",
    Event.PASSED_OVER: "not taken for a study, since {names}",
    Event.WITHDRAWN: "no longer among the studies; its history is kept",
}
CHANGE_WORDS = {"reversed": "with a reversed conclusion or check"}


@dataclass(frozen=True)
class News:
    study: str
    event: Event
    run: int | None = None  # it holds only if this entry of history was published
    names: list[str] = field(default_factory=list)


def leave(out: Path, news: News) -> None:
    files.save(out / WORK / NEWS / f"{files.digest_of(news)}.json", news)


def tell(out: Path, quiet: bool) -> int:
    """Returns the exit status. A study that failed but keeps a report is a problem, not nothing done."""
    ended = outcome.read(out)
    lines = {line.study: line for line in ended.lines}
    news = _pending(out, lines)
    problems = ended.problems + [_worded(each) for each in news if each.event == Event.DAMAGED]
    for problem in _at_most(problems, f"problems are listed in {_shown(out / 'index.csv')}"):
        complain(problem)
    told = [_said(each, lines) for each in news if _is_told(each, lines, quiet)]
    for text in _at_most(told, "lines of news are left out"):
        say(text)
    fresh = {each.study for each in news if each.event == Event.ENTRY}
    shown = [line for line in ended.lines if line.study in fresh or not quiet]
    doubts = [f"{line.study}: {doubt}" for line in shown for doubt in line.summary.doubts]
    for doubt in _at_most(doubts, "files are in such doubt", MOST_NAMES):
        complain(doubt)
    _missing_letters(shown)
    if not quiet:
        _sum_up(ended)
    if any(line.summary.counts for line in ended.lines) and (told or not quiet):
        first, *others = ended.lines
        say(f"See {_shown(out / ('index.pdf' if others else first.report or f'{first.study}/results.csv'))}")
    with contextlib.suppress(OSError):
        files.remove(out / WORK / NEWS)
    return 2 if {line.state for line in ended.lines} == {State.FAILED} else int(bool(problems))


def _at_most(texts: list[str], rest: str, most: int = MOST_LINES) -> list[str]:
    return texts[:most] + [f"{len(texts) - most:,} more {rest}"] * (len(texts) > most)


def _is_told(news: News, lines: Mapping[str, Line], quiet: bool) -> bool:
    """Damage is a problem; and the summary of a run that is not quiet covers what is merely new."""
    is_new = news.event == Event.ENTRY and not lines[news.study].summary.changes
    return news.event != Event.DAMAGED and (quiet or not (is_new or news.event == Event.PASSED_OVER))


def _said(news: News, lines: Mapping[str, Line]) -> str:
    return _entry(lines[news.study]) if news.event == Event.ENTRY else _worded(news)


def _pending(out: Path, lines: Mapping[str, Line]) -> list[News]:
    def came_true(news: News) -> bool:
        if news.event == Event.WITHDRAWN:
            return news.study not in lines
        return news.run is None or (news.study in lines and lines[news.study].run == news.run)

    found = filter(None, (files.load(path, News) for path in (out / WORK / NEWS).glob("[!.]*.json")))
    return sorted(filter(came_true, found), key=lambda news: (news.study, list(Event).index(news.event)))


def _worded(news: News) -> str:
    return f"{news.study}: " + WORDS[news.event].format(names=", ".join(news.names))


def _shown(path: Path) -> str:
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


def _entry(line: Line) -> str:
    counts, changes = line.summary.counts, line.summary.changes
    assert counts
    if not changes:
        opening = "new" if line.run == 1 else "no earlier run could be read"
        of = counted(counts.findings, "finding")
        return f"{line.study}: {opening}; H0 is improbable for {counts.null_improbable:,} of {of}"
    parts = [f"{count:,} {CHANGE_WORDS.get(kind, kind)}" for kind, count in asdict(changes).items() if count]
    parts += ["all through a change of software"] * line.summary.only_software_changed
    return f"{line.study}: " + (
        ", ".join(parts) or "its results.csv or settings changed, but no bound or check did"
    )


def _missing_letters(lines: list[Line]) -> None:
    if letters := "".join(sorted({letter for line in lines for letter in line.summary.missing_letters})):
        complain(
            f"no installed font has {letters[:20]}, which the PDFs show as boxes; "
            "install one (such as Noto), then run with `-- --forceall`"
        )


def _sum_up(ended: Outcome) -> None:
    lines = ended.lines
    others = [_worded(News(name, Event.PASSED_OVER, names=[why])) for name, why in ended.passed_over.items()]
    for text in _at_most(others, "files were not taken for studies", MOST_NAMES):
        say(text)
    if untested := [line.study for line in lines if line.state == State.NO_TEST]:
        where = untested[0] if len(untested) == 1 else counted(len(untested), "paper")
        say(f"No statistical test was found in {where}.")
    if counts := [line.summary.counts for line in lines if line.summary.counts]:
        say(_findings(counts))


def _findings(studies: list[Counts]) -> str:
    total = Counts(*map(sum, zip(*(vars(counts).values() for counts in studies), strict=True)))
    of = counted(total.findings, "finding") + (f" in {len(studies):,} studies" if len(studies) > 1 else "")
    if total.null_improbable:
        text = (
            f"H0 is improbable for {total.null_improbable:,} of {of}, "
            "given P ≤ p, under every model that passes the check."
        )
    elif total.findings:
        text = f"Inconclusive for {of}, which is not evidence for H0."
    else:
        text = f"None of {counted(total.results, 'result')} is a finding, so none has a bound."
    if total.improbable_means:
        means = counted(total.improbable_means, "pooled mean")
        text = (
            f"H0 is improbable for {means}, if the studies were not selected for significance. Singly: {text}"
        )
    if total.models_failed:
        text += f" The model fails the check for {total.models_failed:,}."
    if total.inconsistent:
        text += f" The reported numbers disagree for {counted(total.inconsistent, 'result')}."
    return text
