"""The folder in which a study's next outputs are gathered, aside from the published ones."""

import shutil

import polars as pl

from nullbound.analysis.export import ChecksummedFile, blocks, write_results
from nullbound.pipeline import files
from nullbound.pipeline.job import CHANGES, FINDINGS, RESULTS, Job


def findings_of(job: Job) -> pl.LazyFrame:
    return pl.scan_parquet(job.analysed / FINDINGS, glob=False)


def stage_tables(job: Job) -> str:
    """Starts the folder afresh, since what it held may be linked to what is published.

    Returns the checksum of results.csv.
    """
    files.remove(job.outputs)
    job.outputs.mkdir(parents=True)
    with ChecksummedFile(job.outputs / RESULTS) as file:
        write_results(blocks(findings_of(job)), file)
    shutil.copyfile(job.analysed / CHANGES, job.outputs / CHANGES)
    return file.sha256.hexdigest()
