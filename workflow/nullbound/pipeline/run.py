"""What the rules call: the files that each one needs, and the work that it does."""

import atexit
import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import IO, Any

from nullbound.errors import InputError
from nullbound.outputs import PROVENANCE, WORK
from nullbound.pipeline import files, index, outcome
from nullbound.pipeline.job import CHANGES, INDEX, REPORTS, RESULTS, Job
from nullbound.pipeline.lock import hold_lock
from nullbound.pipeline.plan import Plan, locate
from nullbound.pipeline.records import Receipt
from nullbound.pipeline.workers import WORKERS, perform
from nullbound.settings import Layer, check
from nullbound.terminal import complain

OVERRIDES = "checked_overrides"  # how `nullbound run` passes --set, which --config would reinterpret
INDEX_JOB = "/index"  # which no study can be called
SALVAGED = "0-0"  # a key that no complete index has
PUBLISHED = (*REPORTS, RESULTS, CHANGES, PROVENANCE, "supplement.pdf", "supplement.docx", "queries.docx")
_plans: list[Plan] = []  # so that the Snakefile need not repeat the planning of `nullbound run`


def open_plan(base: Layer, overrides: Layer, writes: bool) -> Plan:
    """With the lock if the run writes. A PATH that cannot be used leaves no output folder behind."""
    out = locate(base | overrides)[1]
    if writes and not (out / WORK).is_dir():
        plan = open_plan(base, overrides, writes=False)
        hold_lock(out)
        if not files.names_in(out / WORK / "studies"):  # else another run came first
            return plan
    if writes:
        hold_lock(out)
    plan = Plan(base, overrides)
    plan.check_there_is_input()
    plan.check_inputs_are_safe()
    _plans[:] = [plan]
    return plan


def _layers(config: Mapping[str, Any], direct: Mapping[str, Any]) -> tuple[Layer, Layer]:
    """Snakemake merges config files with --config; only the latter outranks a study's own file."""
    given = check({key: value for key, value in config.items() if key != OVERRIDES}, "config", Path.cwd())
    base = {key: value for key, value in given.items() if key not in direct or key == "columns"}
    return base, config.get(OVERRIDES, {}) | {key: value for key, value in given.items() if key in direct}


class Run:
    def __init__(self, config: Mapping[str, Any], workflow: Any) -> None:
        base, overrides = _layers(config, workflow.config_settings.config)
        if _plans and (_plans[0].base, _plans[0].overrides) == (base, overrides):
            self.plan = _plans[0]
        elif workflow.is_main_process:
            self.plan = open_plan(base, overrides, writes=not workflow.output_settings.dryrun)
        else:
            self.plan = Plan(base, overrides)
        self._workflow, self._out = workflow, self.plan.out
        # Relative, so that braces in the names of the folders above it are not taken for wildcards.
        self.work = f"{os.path.relpath((self._out / WORK).resolve())}/".removeprefix("./")
        self.out_pattern = "|".join(map(re.escape, (str(self._out), os.path.relpath(self._out))))
        names = ("|".join(map(re.escape, each)) for each in (PUBLISHED, index.FILES))
        self.published_pattern = "[^/]+/(?:{}|(?:figures|tables)/[^/]+)|{}".format(*names)

    def study_files(self, wildcards: Any) -> list[str]:
        return _declarable([self.plan.job(wildcards.study)])

    def batch_files(self, wildcards: Any) -> list[str]:
        return _declarable(self._batch(wildcards))

    def receipts(self, _: Any) -> list[str]:
        """The last file of each study's rules, or of its batch."""
        alone = [self._receipt(job) for job in self.plan.jobs if job.has_documents]
        return alone + [self._batch_receipt(jobs) for jobs in self.plan.batches(self._forced)]

    def index_receipt(self, _: Any) -> str:
        return f"{self.work}{INDEX}/{self.plan.index_key}.json"

    def verdict(self, _: Any) -> str:
        return f"{self.work}{INDEX}/{self.plan.index_key}.ok"

    def receipt_for(self, wildcards: Any) -> list[str]:
        """Of the step that publishes a file.

        Snakemake takes a file for current unless an input is newer, so a missing receipt comes with one.
        """
        receipt = self._receipt_of(wildcards)
        return [receipt] if Path(receipt).exists() else [receipt, self._just_now.name]

    @cached_property
    def _just_now(self) -> IO[bytes]:
        file = tempfile.NamedTemporaryFile(prefix="out-of-date-")  # noqa: SIM115
        atexit.register(file.close)
        return file

    def _receipt_of(self, wildcards: Any) -> str:
        name, _, file = wildcards.file.partition("/")
        if not file:
            return self.index_receipt(wildcards)
        if not (job := self.plan.job_named(name)):
            return f"{self.work}no such study"  # which no rule builds
        return self._receipt(job) if job.has_documents else self.index_receipt(wildcards)

    def step(self, function: str, wildcards: Any, log: Any) -> None:
        job = self.plan.job_for(wildcards.study, wildcards.analysis, wildcards.get("edition"))
        self._perform(job.name, function, job, log[0])

    def step_batch(self, wildcards: Any, log: Any) -> None:
        """One study's crash does not stop the others."""
        failures = []
        for job in self._batch(wildcards):
            try:
                self._perform(job.name, "steps.tabulate", job, job.work.with_suffix(".log"))
            except InputError as error:
                failures.append(str(error))
        if failures:
            Path(log[0]).write_text("\n".join(failures), "utf-8")
            raise InputError("\n".join(failures))

    def build_index(self, log: Any) -> None:
        self._perform(INDEX_JOB, "listing.build", self.plan.listing(self.plan.index_key, {}), log[0])

    def publish_index(self, key: str, log: Any) -> None:
        self._perform(INDEX_JOB, "listing.put_in_place", self._out / WORK / INDEX / key, log[0])

    def salvage(self) -> None:
        """After a job has crashed: an index that marks its study out of date."""
        if not WORKERS.stopped and not Path(self.index_receipt(None)).exists():
            listing, log = self.plan.listing(SALVAGED, dict(WORKERS.failures)), self._out / WORK / "index.log"
            try:
                self._perform(INDEX_JOB, "listing.build", listing, log)
                self.publish_index(SALVAGED, [log])
            except InputError as error:
                complain(str(error))

    def confirm(self, wildcards: Any, log: Any) -> None:
        """Fails if the file that was asked for could not be brought up to date."""
        name, _, file = wildcards.file.partition("/")
        job = self.plan.job_named(name) if file else None
        receipt = files.load(job.receipt, Receipt) if job else None
        if job and receipt and file not in receipt.outputs:
            why = "its settings and results call for no such file"
            why = why if receipt.summary.counts else receipt.summary.message or why
            Path(log[0]).write_text(why, "utf-8")
            raise InputError(f"{wildcards.file}: {why}")

    def conclude(self, log: Any) -> None:
        """Fails while any row, file or study has a problem, so that every run says so."""
        problems = "\n".join(outcome.read(self._out).problems)
        Path(log[0]).write_text(problems, "utf-8")
        if problems:
            raise InputError(f"the reports are written, but:\n{problems}")

    @cached_property
    def _forced(self) -> bool:
        return bool(self._workflow.dag_settings.forceall)

    def _batch(self, wildcards: Any) -> list[Job]:
        return self.plan.batch(wildcards.first, wildcards.last, self._forced)

    def _receipt(self, job: Job) -> str:
        return f"{self.work}studies/{job.work.name}/{job.receipt.name}"

    def _batch_receipt(self, jobs: Sequence[Job]) -> str:
        # A receipt left by a run that was killed must not stand for work that has since been lost.
        key = files.digest_of([job.receipt.name for job in jobs], _this_run())
        return f"{self.work}batches/{jobs[0].work.name}.{jobs[-1].work.name}.{key}.done"

    def _perform(self, name: str, function: str, argument: Any, log: str | Path) -> None:
        """A process that Snakemake started for one job does the work itself; any other has warm workers."""
        alone = self._workflow.subprocess_exec
        if failure := (perform if alone else WORKERS.perform)(function, argument, Path(log).resolve()):
            WORKERS.failures[name] = failure
            raise InputError(f"{name.lstrip('/')}: {failure}")


@cache
def _this_run() -> bytes:
    return os.urandom(8)


def _declarable(jobs: Sequence[Job]) -> list[str]:
    """Snakemake stops at a broken link, and takes braces for a wildcard. The keys cover such files too."""
    paths = (
        str(path) for job in jobs for name, path in job.files.inputs.items() if job.stamps[name].checksum
    )
    return [path for path in paths if "{" not in path and "}" not in path and path.isprintable()]
