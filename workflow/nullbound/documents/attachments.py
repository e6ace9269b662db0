"""What travels with a document: only what was acted on or computed."""

import io
import json
from typing import IO

import polars as pl

from nullbound.analysis.columns import FINDINGS, INPUTS, PASSED_ON
from nullbound.analysis.export import blocks, write_results
from nullbound.results.record import Status
from nullbound.settings import Layer

c = pl.col
Attachments = dict[str, tuple[str, bytes]]  # a description and the content, by name

EMBEDDED_BYTES = 3_000_000  # a larger table is represented by its checksum
EMBEDDED_ROWS = EMBEDDED_BYTES // 100  # no row is shorter than its commas
FREE_TEXTS = ("id", "label", "family", "result", "measure", "note")


def acted_on(findings: pl.LazyFrame) -> pl.LazyFrame:
    """Without the user's other columns, and without the words of rows that hold no result."""
    ours = FINDINGS | INPUTS | PASSED_ON
    names = [name for name in findings.collect_schema() if name in ours]
    texts = (
        pl.when(c("status") != Status.SKIPPED).then(name).alias(name) for name in FREE_TEXTS if name in names
    )
    return findings.select(names).with_columns(texts)


def write_table(findings: pl.LazyFrame, file: IO[bytes]) -> None:
    write_results(blocks(acted_on(findings)), file, carried=False)


def attachments(
    findings: pl.LazyFrame, checksum: str, settings: Layer, software: dict[str, str]
) -> Attachments:
    """`checksum` is that of the published table, and stands for a table that is too large to embed."""
    record = json.dumps({"settings": settings, "software": software}, indent=1).encode()
    files = {"settings.json": ("Settings and software versions", record)}
    if findings.select(pl.len()).collect().item() <= EMBEDDED_ROWS:
        write_table(findings, table := io.BytesIO())
        if table.tell() <= EMBEDDED_BYTES:
            return files | {"results.csv": ("Every result and finding", table.getvalue())}
    return files | {"results.csv.sha256": ("Checksum of results.csv", f"{checksum}  results.csv\n".encode())}
