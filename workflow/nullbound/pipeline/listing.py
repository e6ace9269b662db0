"""The last steps of a run: withdrawing the studies that are gone, and publishing the index."""

from pathlib import Path

from nullbound.literature.listed import Listed, State
from nullbound.outputs import INDEX_RECORD, PROVENANCE, WORK, index_files
from nullbound.pipeline import files, index, naming, news, outcome, publish
from nullbound.pipeline.job import FINDINGS, INDEX, Job, digest_in, work_folder
from nullbound.pipeline.news import Event, News
from nullbound.pipeline.outcome import Line, Listing, Outcome
from nullbound.settings import real_path
from nullbound.studies import printable


def build(listing: Listing) -> None:
    out, work = listing.out, listing.out / WORK
    staged = work / INDEX / listing.key
    files.clear(staged.parent, staged.name, f"{staged.name}.log")
    files.clear(staged)
    staged.mkdir(parents=True, exist_ok=True)
    publish.recover_all(out)
    _withdraw_removed(listing)
    lines = [outcome.line_of(job, listing.crashes.get(job.name)) for job in listing.jobs]
    studies = list(map(_listed, listing.jobs, lines))
    problems = index.build(studies, listing.settings, staged, work / "literature", out)
    _announce_passed_over(listing)
    outcome.save(out, Outcome(lines, problems, listing.passed_over))


def put_in_place(staged: Path) -> None:
    """Publishes the index that `build` left in this folder, and writes its receipt."""
    out = staged.parents[2]
    known = files.load(staged / index.CHECKSUMS, dict[str, str]) or {}
    checksums = {name: known.get(name) or files.checksum(staged / name) for name in index.FILES}
    _publish(staged, out, checksums)
    receipt = {name: files.stamp_output(out / name, checksums[name]) for name in checksums}
    files.save(staged.with_suffix(".json"), receipt)


def _listed(job: Job, line: Line) -> Listed:
    summary = line.summary
    return Listed(
        job.name,
        line.state,
        message=None if line.state == State.NO_TEST else summary.message,
        problems=summary.problems,
        findings=job.analysed / FINDINGS if summary.counts else None,
        version=digest_in(job.analysis),
        settings=job.settings,
        report=line.report,
        title=summary.title,
        year=summary.year,
        journal=summary.journal,
        manuscript=summary.manuscript,
        columns=summary.columns,
    )


def _announce_passed_over(listing: Listing) -> None:
    """Those that are new. Without the last run's working folder, it is not known which are."""
    last = outcome.read(listing.out)
    if last.lines or not index_files(listing.out):
        for name in listing.passed_over.keys() - last.passed_over.keys():
            news.leave(listing.out, News(name, Event.PASSED_OVER, names=[listing.passed_over[name]]))


def _withdraw_removed(listing: Listing) -> None:
    if not any(job.files.read for job in listing.jobs):
        return
    present = {job.name for job in listing.jobs}
    for holder in naming.holders_in(listing.out, but=present):
        target = listing.out / holder.name
        if (target / PROVENANCE).exists() and _was_removed(holder, listing):
            news.leave(listing.out, News(holder.name, Event.WITHDRAWN))
            publish.withdraw(work_folder(listing.out, holder.name), target)


def _was_removed(holder: naming.Holder, listing: Listing) -> bool:
    """A study of another PATH stays while it is there, and while its folder is empty or not mounted."""
    if not (source := holder.path(listing.out)):
        return False
    if printable(str(source.parent)) == printable(str(real_path(listing.path))):
        return True
    return holder.has_left(listing.out) and bool(files.names_in(source.parent))


def _publish(staged: Path, out: Path, new: dict[str, str | None]) -> None:
    """A file that is already right is left untouched, and one that we did not write so is kept."""
    written, old = index_files(out), {name: files.checksum(out / name) for name in new}
    stale = [name for name in new if old[name] != new[name]]
    for name in stale:
        ours = name in written and (not written[name] or old[name] in written[name])
        if not ours and (kept := publish.make_room(out / name)):
            news.leave(out, News("index", Event.KEPT, names=[kept.name]))
            old[name] = None

    def record(checksums: dict[str, list[str | None]]) -> None:
        if checksums != index_files(out):
            files.save(staged / INDEX_RECORD, checksums)
            (staged / INDEX_RECORD).replace(out / INDEX_RECORD)

    # Until all are in place, either version is ours.
    record({name: list(dict.fromkeys([new[name], old[name] or new[name]])) for name in new})
    for name in stale:
        files.link(staged / name, staged / "next")
        (staged / "next").replace(out / name)
    record({name: [new[name]] for name in new})
