"""The steps that make a study's figures and documents, aside from the published ones."""

from dataclasses import replace

from nullbound.documents import study as documents
from nullbound.errors import InputError
from nullbound.figures import draw_all
from nullbound.pipeline import files
from nullbound.pipeline.job import ANALYSED, FIGURES, RENDERED, REPORTS, RESULTS, VIEW, Job
from nullbound.pipeline.records import Analysed, Rendered, Summary
from nullbound.pipeline.staging import findings_of, stage_tables
from nullbound.sections.study import StudyView


def warm_up(_: None) -> None:
    documents.warm_up()


def _summary(job: Job) -> Summary:
    return files.require(job.analysed / ANALYSED, Analysed).summary


def _view(job: Job) -> StudyView:
    return StudyView.from_bytes((job.analysed / VIEW).read_bytes())


def figures(job: Job) -> None:
    files.save(job.staged / FIGURES, draw_all(_view(job), job.settings) if _summary(job).counts else {})


def render(job: Job) -> None:
    summary, checksums = _summary(job), {}
    try:
        if summary.counts:
            checksums[RESULTS] = stage_tables(job)
            summary = replace(summary, missing_letters=_write_documents(job, checksums[RESULTS]))
    except InputError as error:  # in the user's templates or style
        summary = replace(summary, counts=None, problems=0, message=str(error))
    for name in () if summary.counts else (*REPORTS, RESULTS):
        files.write(job.outputs / name, b"")
    files.save(job.staged / RENDERED, Rendered(summary, checksums))


def _write_documents(job: Job, checksum: str) -> str:
    return documents.write_documents(
        job.outputs,
        job.name,
        _view(job),
        files.require(job.staged / FIGURES, dict[str, str]),
        findings_of(job),
        checksum,
        job.settings,
        job.software,
        job.edition,
    )
