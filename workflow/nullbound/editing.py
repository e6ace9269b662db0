"""`nullbound edit`: writes a study's sheet of edits, and keeps whatever was typed in the one before."""

import io
from pathlib import Path

import polars as pl
import xlsxwriter

from nullbound.analysis.export import write_csv
from nullbound.analysis.findings import Analysis
from nullbound.errors import InputError
from nullbound.ingest.edits.names import locate, sheet_ids
from nullbound.ingest.edits.sheet import CHOICES, DISMISS, MAX_EDITS, SHOWN, EditSheet, read_sheet
from nullbound.pipeline import files
from nullbound.resources import TEMPLATES, load_yaml
from nullbound.results.record import MEASURED, PRINTED
from nullbound.results.store import Results
from nullbound.settings import Settings

OFFERED = (
    "role",
    "label",
    "family",
    "order",
    "result",
    DISMISS,
    "hypothesis",
    "prior_null",
    "gamma",
    "model",
)
MENUS = CHOICES | {DISMISS: ["yes", "no"]}
WIDTHS = {"id": 22, "place": 20, "text": 50, "read_result": 28, "read_label": 30, "label": 28, "result": 28}
Rows = list[dict[str, str | None]]


def write_sheet(results: Results, settings: Settings, path: Path) -> tuple[int, int]:
    """`results` are without edits. Returns how many there are, and how many edits have lost their result."""
    before = read_sheet(path, settings.encoding) if path.exists() else EditSheet([], [], [])
    sizes = [len(frame) for _, frame in results]
    if sum(sizes) > MAX_EDITS:
        raise InputError(
            f"the study has more than the limit of {MAX_EDITS:,} rows for a sheet of edits; "
            f"type {path.with_suffix('.csv').name} yourself, with `id` and only the rows to change"
        )
    rows = _as_read(results, settings) if results.frames else []
    lost = _keep_typed(rows, before, results, sizes)
    columns = list(dict.fromkeys(["id", *SHOWN, *OFFERED, *before.columns]))
    table = pl.from_dicts(rows, dict.fromkeys(columns, pl.String)) if rows else pl.DataFrame(schema=columns)
    content = io.BytesIO()
    if path.suffix.lower() == ".csv":
        content.write("\ufeff".encode())  # without it Excel does not take a CSV file for UTF-8
        write_csv([table], content)
    else:
        _write_workbook(table, content)
    files.write(path, content.getvalue())
    return sum(sizes), lost


def _words(name: str) -> dict[str, str]:
    return load_yaml(TEMPLATES / "edit_sheet.yaml")[name]


def _as_read(results: Results, settings: Settings) -> Rows:
    findings = pl.concat(Analysis(results, settings))

    def text(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.String) if name in findings else pl.lit(None, pl.String)

    printed = {name: pl.coalesce(text(PRINTED + name), text(name)) for name in MEASURED}
    printed["p"] = pl.coalesce(text(PRINTED + "p"), text("p_reported"))
    numbers = (f"{name}: " + value for name, value in printed.items())
    test = "test: " + text("test").replace("p", None)
    cells = pl.concat_str(test, *numbers, separator=", ", ignore_nulls=True).replace("", None)
    unused = pl.col("status") != "ok"
    return findings.select(
        id=sheet_ids(results),
        place="source",
        text=text("sentence"),
        read_result=pl.coalesce(text("result"), cells, "status"),
        read_label="label",
        read_role=pl.when(unused).then("status").otherwise("role"),
        flag=pl.when(unused).then("note").otherwise(pl.col("flag").replace(_words("flags"))),
    ).to_dicts()


def _keep_typed(rows: Rows, before: EditSheet, results: Results, sizes: list[int]) -> int:
    """An edit goes back on its result's row. Any other stays in a row of its own, at the end."""
    found, taken, lost = locate(results, (edit.id for edit in before.edits)), set(), 0
    for edit in before.edits:
        places = found[edit.id]
        if len(places) == 1 and places[0] not in taken:
            taken.add(places[0])
            part, row = places[0]
            rows[sum(sizes[:part]) + row] |= edit.typed
            continue
        gone = "read_result" in edit.shown
        lost += gone
        rows.append({"id": edit.id, **edit.shown, **edit.typed, **(_words("gone") if gone else {})})
    return lost


def _write_workbook(table: pl.DataFrame, content: io.BytesIO) -> None:
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("edits")
        # Cells are text, so that the spreadsheet keeps ids and trailing zeros as they are typed.
        plain = {"num_format": "@", "text_wrap": True, "valign": "top"}
        ours, theirs = (
            book.add_format(plain | {"font_color": "#444444", "bg_color": "#EEEEEE"}),
            book.add_format(plain),
        )
        heading = book.add_format({"bold": True, "bottom": 1})
        for at, column in enumerate(table):
            cell_format = ours if column.name in ("id", *SHOWN) else theirs
            sheet.set_column(at, at, WIDTHS.get(column.name, 13), theirs)
            sheet.write_string(0, at, column.name, heading)
            for row, cell in enumerate(column, 1):
                if cell:
                    sheet.write_string(row, at, cell, cell_format)
            if hint := _words("hints").get(column.name):
                choices = MENUS.get(column.name)
                rule = {"validate": "list", "source": choices} if choices else {"validate": "any"}
                sheet.data_validation(0, at, len(table) + 1000, at, rule | {"input_message": hint})
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(table), table.width - 1)
