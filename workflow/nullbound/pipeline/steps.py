"""Analysing a study, and publishing it. typesetting.py has the steps between the two.

Input that cannot be used is an outcome, not a crash: its steps leave empty files and a summary that says
why, so that the study keeps its last report and the index can list it.
"""

from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import polars as pl

from nullbound.analysis.export import store, write_csv
from nullbound.analysis.findings import Analysis
from nullbound.errors import InputError, NoTestError
from nullbound.ingest.study import read_study
from nullbound.literature import lines
from nullbound.literature.listed import Listed
from nullbound.outputs import PROVENANCE, WITHDRAWN
from nullbound.pipeline import files, history, news
from nullbound.pipeline import publish as publishing
from nullbound.pipeline.job import ANALYSED, CHANGES, FINDINGS, RENDERED, RESULTS, VIEW, Job, digest_in
from nullbound.pipeline.naming import OWNER
from nullbound.pipeline.news import Event, News
from nullbound.pipeline.records import (
    FORMAT,
    Analysed,
    ChangeCounts,
    Counts,
    Provenance,
    Receipt,
    Rendered,
    Summary,
    last_provenance,
)
from nullbound.pipeline.staging import findings_of, stage_tables
from nullbound.results.reading import doubts_in
from nullbound.results.record import Status
from nullbound.results.store import Results
from nullbound.sections.changes import Past

PROBLEMS_QUOTED = 5


def warm_up(_: None) -> None:
    """Importing this module is most of it."""
    import nullbound.sections.study  # noqa: F401


def tabulate(job: Job) -> None:
    """All the steps of a study that has no documents."""
    analyze(job)
    publish(job)


def analyze(job: Job) -> None:
    files.remove(job.analysed / FINDINGS)  # history may hold a link to it
    scratch = job.analysed / "frames"
    scratch.mkdir(parents=True, exist_ok=True)
    analysis, summary = _read_and_analyze(job, scratch)
    files.remove(scratch)
    stamps = {name: files.stamp_input(path, job.stamps[name]) for name, path in job.files.inputs.items()}
    if job.checksums != {name: stamp.checksum for name, stamp in stamps.items()}:
        raise InputError("its files changed while they were being read; run again")
    analysed = _compare(job, analysis, summary) if analysis else Analysed(summary)
    for name in (FINDINGS, CHANGES, VIEW):
        if not (job.analysed / name).exists():
            (job.analysed / name).touch()
    files.save(job.analysed / ANALYSED, analysed)


def _read_and_analyze(job: Job, scratch: Path) -> tuple[Analysis | None, Summary]:
    """Writes the findings. There is no analysis if no result could be used."""
    if job.error:
        return None, Summary(message=job.error)
    results = Results()
    try:
        results = read_study(job.files, job.settings, scratch)
        analysis = Analysis(results, job.settings)
        notes = _write_findings(analysis, job.analysed / FINDINGS)
    except InputError as error:
        return None, replace(
            _described(job, results), message=str(error), holds_no_test=type(error) is NoTestError
        )
    message = "\n".join([*analysis.problems, *notes][:PROBLEMS_QUOTED]) or None
    problems = len(analysis.problems) + sum(reading.refused for reading in results.readings)
    if not any(reading.used for reading in results.readings):
        names = ", ".join(list(job.files.read)[:PROBLEMS_QUOTED])
        return None, replace(_described(job, results), message=message or f"{names}: no row holds a result")
    return analysis, replace(_described(job, results), message=message, problems=problems)


def _described(job: Job, results: Results) -> Summary:
    paper = Listed.of(job.name, job.settings, results.readings)
    return Summary(
        doubts=doubts_in(results.readings)[:PROBLEMS_QUOTED],
        title=paper.title,
        year=paper.year,
        journal=paper.journal,
        manuscript=paper.manuscript,
        columns=paper.columns,
    )


def _write_findings(analysis: Analysis, path: Path) -> list[str]:
    """Returns the notes of the first rows that have a problem."""
    store(analysis, analysis.schema, path)
    refused = pl.scan_parquet(path, glob=False).filter(status=Status.PROBLEM.value)
    return refused.select("note").head(PROBLEMS_QUOTED).collect().to_series().to_list()


def _compare(job: Job, analysis: Analysis, summary: Summary) -> Analysed:
    """Writes the changes, and the view that the documents are made from."""
    findings, readings = findings_of(job), analysis.results.readings
    publishing.recover(job.work, job.target)
    past, run = history.compare(job, findings)
    _check_same_study(job, past)
    with (job.analysed / CHANGES).open("wb") as file:
        write_csv([past.changes], file)
    if job.has_documents:
        from nullbound.sections.study import build_view

        view = build_view(findings, readings, analysis.problems, job.settings, past)
        files.write(job.analysed / VIEW, view.to_bytes())
    summary = replace(
        summary,
        counts=msgspec.convert(lines.counts(findings), Counts),
        changes=_counted(past),
        only_software_changed=set(past.changes["cause"]) == {"software"},
    )
    return Analysed(summary, [asdict(reading) | {"header": None} for reading in readings], run, past.damaged)


def _check_same_study(job: Job, past: Past) -> None:
    """It was taken to have moved because its old place is empty, but that place may only be out of reach."""
    last = last_provenance(job.target)
    if not (last and last.source and past.runs) or Path(last.source).parent == Path(job.source).parent:
        return
    before = (
        past.runs[-1][1].filter(pl.col("status") != Status.SKIPPED.value).select(pl.len()).collect().item()
    )
    shares_a_file = set(last.inputs.values()) & set(job.checksums.values())
    if 1 < before == (past.changes["change"] == "removed").sum() and not shares_a_file:
        raise InputError(
            f"{job.target} belongs to the study that was at {last.source} (from the output folder), "
            "with which this one shares no result; rename this one or, if they are the same, "
            "run it once at its old place"
        )


def _counted(past: Past) -> ChangeCounts | None:
    if not past.runs:
        return None
    kinds = {kind: int((past.changes["change"] == kind).sum()) for kind in ("added", "removed", "changed")}
    return ChangeCounts(reversed=int(past.changes["reversed"].sum()), **kinds)


def publish(job: Job) -> None:
    analysed = files.require(job.analysed / ANALYSED, Analysed)
    rendered = (
        files.require(job.staged / RENDERED, Rendered) if job.has_documents else Rendered(analysed.summary)
    )
    publishing.recover(job.work, job.target)
    # Older builds go first, so that none can pass for finished after a kill.
    files.clear(job.work, job.analysis, OWNER)
    for name in files.names_in(job.analysed):
        if name != job.edition and (job.analysed / name).is_dir():
            files.remove(job.analysed / name)
    receipt = (
        _put_in_place(job, analysed, rendered)
        if rendered.summary.counts
        else Receipt(rendered.summary, job.has_documents, inputs=job.stamps)
    )
    files.save(job.receipt, receipt)


def _put_in_place(job: Job, analysed: Analysed, rendered: Rendered) -> Receipt:
    known = rendered.checksums if job.has_documents else {RESULTS: stage_tables(job)}
    outputs = {name: job.outputs / name for name in files.files_under(job.outputs)}
    findings = files.stamp_output(job.analysed / FINDINGS)
    stamps = {name: files.stamp_output(path, known.get(name)) for name, path in outputs.items()}
    record = Provenance(
        format=FORMAT,
        study=job.name,
        run=analysed.run,
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        source=job.source,
        data=digest_in(job.analysis),
        inputs=job.checksums,
        settings=job.settings.analysis(),
        software=job.software,
        readings=analysed.readings,
        summary=rendered.summary,
        outputs={name: path.stat().st_size for name, path in outputs.items()},
        checksums={name: stamp.checksum for name, stamp in stamps.items()}
        | {history.RESULTS: findings.checksum},
    )
    outputs[PROVENANCE] = job.staged / PROVENANCE
    files.save(outputs[PROVENANCE], record)
    entry = history.entry_name(analysed.run)
    if is_new := not (job.target / entry).exists():
        # Not a link to the published one, so that an edit to that cannot alter it.
        files.save(job.staged / "entry.json", record)
        outputs[f"{entry}/{PROVENANCE}"] = job.staged / "entry.json"
        outputs[f"{entry}/{history.RESULTS}"] = job.analysed / FINDINGS
    _leave_news(job, analysed, is_new)
    if kept := publishing.replace_outputs(job.work, job.target, outputs):
        news.leave(job.out, News(job.name, Event.KEPT, names=kept))
    watched = {
        PROVENANCE: None,
        f"{entry}/{PROVENANCE}": None,
        f"{entry}/{history.RESULTS}": findings.checksum if is_new else None,
    }
    stamps |= {name: files.stamp_output(job.target / name, checksum) for name, checksum in watched.items()}
    return Receipt(rendered.summary, job.has_documents, analysed.run, job.stamps, stamps, findings)


def _leave_news(job: Job, analysed: Analysed, is_new: bool) -> None:
    last, told = last_provenance(job.target), []
    if is_new:
        told.append(News(job.name, Event.ENTRY, analysed.run))
    elif (job.target / WITHDRAWN / PROVENANCE).exists():
        told.append(News(job.name, Event.BACK, analysed.run))
    if analysed.damaged:
        told.append(News(job.name, Event.DAMAGED, analysed.run, analysed.damaged))
    if not last and job.displaced_from:
        told.append(News(job.name, Event.DISPLACED, analysed.run, [job.displaced_from]))
    if last and last.source and last.source != job.source and last.inputs != job.checksums:
        told.append(News(job.name, Event.MOVED, analysed.run, [last.source]))
    for each in told:
        news.leave(job.out, each)
