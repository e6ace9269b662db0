"""The files that describe all studies together."""

from collections.abc import Sequence
from pathlib import Path

from nullbound.literature.listed import Listed
from nullbound.pipeline import files
from nullbound.pipeline.software import all_software, tree_digest
from nullbound.settings import Settings

RECORD, ESTIMATES, ALL_RESULTS = "index.json", "estimates.json", "all-results.csv"
CHECKSUMS = "checksums.json"  # of the files that are slow to read again
FILES = ("index.csv", "index.pdf", "index.html", ALL_RESULTS, "literature.csv", RECORD)


def build(
    studies: Sequence[Listed], settings: Settings, folder: Path, memory: Path, published: Path
) -> list[str]:
    """Writes `FILES` into `folder`, and returns the problems with `paper` and `group_by`.

    `memory` is a folder that only saves time, and `published` holds the files of the last run.
    """
    # The planner imports this module for `FILES` alone.
    from nullbound.analysis.export import ChecksummedFile, blocks
    from nullbound.documents.index import write_index
    from nullbound.literature import changes, export, table
    from nullbound.literature.estimates import Estimates
    from nullbound.literature.lines import lines_of
    from nullbound.literature.memory import Estimator, all_rows
    from nullbound.literature.view import literature_of
    from nullbound.sections.index import index_view

    group_by = list(dict.fromkeys(settings.group_by))  # one study may not publish the columns of others
    rows = all_rows(studies, group_by, memory / "shards")
    lines = lines_of(studies, rows)
    estimator = Estimator(all_software(), files.load(memory / ESTIMATES, dict[str, Estimates]) or {})
    literature = literature_of(studies, lines, rows, group_by, estimator)
    files.save(memory / ESTIMATES, estimator.used)
    last = files.load(published / RECORD, changes.Record)
    record = changes.record_after(last, changes.snapshot_of(lines, rows, literature))

    files.save(folder / RECORD, record)
    with (folder / "index.csv").open("wb") as file:
        export.write_index(lines, file)
    with (folder / "literature.csv").open("wb") as file:
        export.write_literature(literature, file)
    with ChecksummedFile(folder / ALL_RESULTS) as whole:
        table.write_table(blocks(rows), whole)
    files.save(folder / CHECKSUMS, {ALL_RESULTS: whole.sha256.hexdigest()})
    view = index_view(lines, literature, changes.changes_in(record))
    version = tree_digest(Path(settings.templates)) if settings.templates else ""
    write_index(folder, view, settings, all_software(), version)
    return literature.problems if literature else []
