"""The studies of a run, and the files that the rules must build for them. Planning changes nothing."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from nullbound.errors import InputError
from nullbound.outputs import INDEX_RECORD, WORK
from nullbound.pipeline import files, index, naming
from nullbound.pipeline.files import digest_of
from nullbound.pipeline.job import Job, digest_in, slug_of, work_folder
from nullbound.pipeline.keys import LastBuild, next_index_key
from nullbound.pipeline.outcome import Listing
from nullbound.pipeline.software import all_software, analysis_software, tree_digest
from nullbound.printing.style import load_style, style_path
from nullbound.resources import DEFAULTS, TEMPLATES, load_yaml
from nullbound.settings import Layer, Settings, combine, real_path
from nullbound.studies import Study, StudyFiles, printable, survey

RESERVED = (*index.FILES, INDEX_RECORD, WORK, "", ".", "..")  # no study's folder may have these names
BATCHES, LARGEST_BATCH = 16, 200


def locate(config: Layer) -> tuple[Path, Path]:
    """(the studies, the output folder)."""
    given = {key: load_yaml(DEFAULTS)[key] for key in ("studies", "out")} | config
    path, out = (Path(os.path.abspath(Path(given[key]).expanduser())) for key in ("studies", "out"))  # noqa: PTH100
    if real_path(out) == real_path(path):
        raise InputError(f"{out} is both the input and the output folder; choose another with --out")
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; choose a folder for the output with --out")
    return path, out


def _check_style_and_templates(settings: Settings) -> None:
    if settings.templates and not Path(settings.templates).is_dir():
        raise InputError(f"`templates` names {settings.templates}, which is not a folder")
    load_style(settings.style)


def _templates_digest(style: str, templates: str | None) -> list[str]:
    return [tree_digest(Path(path)) for path in (TEMPLATES, style_path(style), templates) if path]


class Plan:
    """`base` holds the settings that a study's own file overrides, and `overrides` those that override it."""

    def __init__(self, base: Layer, overrides: Layer) -> None:
        self.base, self.overrides = base, overrides
        self.path, self.out = locate(base | overrides)
        self.settings = combine(base, overrides)
        _check_style_and_templates(self.settings)
        found = survey(self.path, self.settings)
        self.passed_over = {name: why.words for name, why in found.passed_over.items()}
        if not found.studies:
            others = "".join(f"; {name}: {why}" for name, why in list(self.passed_over.items())[:3])
            raise InputError(
                f"{self.path} holds no studies{others}; "
                "put a table or manuscript in it, or start one with `nullbound init`"
            )
        names = naming.names_for(found.studies, self.out, RESERVED, self._checksums)
        sources = naming.sources_of([study.path for study in found.studies], self.out)
        self._studies = {slug_of(each[0]): each for each in zip(names, found.studies, sources, strict=True)}
        self.job, self._templates_digest = cache(self._prepare), cache(_templates_digest)

    @cached_property
    def jobs(self) -> list[Job]:
        return [self.job(slug) for slug in self._studies]

    def job_named(self, name: str) -> Job | None:
        return self.job(slug_of(name)) if slug_of(name) in self._studies else None

    def _checksums(self, study: Study) -> dict[str, str | None]:
        inputs = self._inspect(study)[1].inputs
        return {name: files.checksum(path) for name, path in inputs.items()}

    def _inspect(self, study: Study) -> tuple[Settings, StudyFiles, str | None]:
        """Its settings and files or, with the run's settings and no files, what is wrong with them."""
        try:
            settings = study.settings(self.base, self.overrides)
            if settings == self.settings:  # as for most of 10,000 papers, which can share one copy
                settings = self.settings
            else:
                _check_style_and_templates(settings)
            return settings, study.files(settings), None
        except InputError as error:
            return self.settings, StudyFiles(), printable(str(error))

    def _prepare(self, slug: str) -> Job:
        name, study, source = self._studies[slug]
        settings, found, error = self._inspect(study)
        last = LastBuild.of(work_folder(self.out, name), self.out / name)
        stamps = {each: files.stamp_input(path, last.inputs.get(each)) for each, path in found.inputs.items()}
        checksums = {each: stamp.checksum for each, stamp in stamps.items()}
        choice = (found.passed_over, settings.files, error)
        data = digest_of(checksums, choice, settings.analysis(), analysis_software())
        rest = digest_of(
            source, settings, all_software(), self._templates_digest(settings.style, settings.templates)
        )
        analysis, edition = last.next_keys(data, rest, needs_view=settings.reports != "none")
        return Job(
            name=name,
            source=source,
            out=self.out,
            work=last.work,
            analysis=analysis,
            edition=edition,
            settings=settings,
            files=found,
            stamps=stamps,
            software=all_software(),
            error=error,
            displaced_from=study.name if name != study.name else None,
            is_done=last.name == f"{analysis}.{edition}",
        )

    def check_there_is_input(self) -> None:
        """Empty folders are what is left of a PATH that is not mounted, or not yet copied."""
        if not any(job.files.read or job.error for job in self.jobs):
            raise InputError(f"{self.path} holds no files of results; put a table or manuscript in it")

    def check_inputs_are_safe(self) -> None:
        """No input may lie where an output goes, whether directly or through a link."""
        out = f"{real_path(self.out)}{os.sep}"
        ours = {name.casefold() for name in (*(job.name for job in self.jobs), *RESERVED)}
        for (_, study, _), job in zip(self._studies.values(), self.jobs, strict=True):
            paths = {
                study.path,
                *job.files.inputs.values(),
                *(study.path / name for name in job.files.links_out),
            }
            for real in map(os.path.realpath, paths):
                if real.startswith(out) and real.removeprefix(out).split(os.sep)[0].casefold() in ours:  # noqa: PTH206
                    raise InputError(
                        f"the output would be written over {real}, an input of {job.name}; "
                        "choose another folder with --out"
                    )

    def batches(self, forced: bool) -> Iterator[list[Job]]:
        """The studies without documents that have work to do. Each takes less time than starting a job."""
        waiting = [job for job in self.jobs if not job.has_documents and (forced or not job.is_done)]
        size = min(len(waiting) // BATCHES + 1, LARGEST_BATCH)
        return (waiting[start : start + size] for start in range(0, len(waiting), size))

    def batch(self, first: str, last: str, forced: bool) -> list[Job]:
        """From the slugs at its two ends, so that a job on another machine finds the same studies."""
        slugs = list(self._studies)
        jobs = map(self.job, slugs[slugs.index(first) : slugs.index(last) + 1])
        return [job for job in jobs if not job.has_documents and (forced or not job.is_done)]

    @cached_property
    def index_settings(self) -> Settings:
        """A lone study's own, but for its templates: a fault in those must not stop the index too."""
        own = self.jobs[0].settings if len(self.jobs) == 1 else self.settings
        return replace(own, templates=self.settings.templates)

    @cached_property
    def index_key(self) -> str:
        studies = [(job.name, job.analysis, job.edition) for job in self.jobs]
        settings = self.index_settings
        digest = digest_of(
            studies,
            self.passed_over,
            settings,
            all_software(),
            self._templates_digest(settings.style, settings.templates),
        )
        return next_index_key(self.out, digest, all(job.is_done for job in self.jobs))

    def listing(self, key: str, crashes: dict[str, str]) -> Listing:
        return Listing(self.path, self.out, self.jobs, crashes, self.index_settings, key, self.passed_over)

    def job_for(self, slug: str, analysis: str, edition: str | None) -> Job:
        """With the keys that the run began with, since a job on another machine plans anew."""
        job = self.job(slug)
        edition = edition or job.edition
        if (digest_in(job.analysis), digest_in(job.edition)) != (digest_in(analysis), digest_in(edition)):
            raise InputError(f"{job.name} changed during the run; run again")
        return replace(job, analysis=analysis, edition=edition)
