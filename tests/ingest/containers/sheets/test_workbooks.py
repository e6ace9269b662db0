import random
import tracemalloc

import polars as pl
import pytest
import xlsxwriter

from ingest.containers.opening import SAMPLES, opened, texts
from nullbound.errors import InputError
from nullbound.ingest.containers.files import open_file
from nullbound.ingest.containers.sheets import xlsb, xlsx
from nullbound.ingest.containers.sheets.sheet import digits_shown, shown
from nullbound.results.reasons.tabular import Container

FORMATS = ["xlsx", "xls", "ods"]  # the last two were saved from the first by LibreOffice


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_sheet_is_read_as_it_looks(suffix):
    grid, hidden = open_file(SAMPLES / f"looks.{suffix}")
    assert texts(grid) == [
        ["label", "test", "test"],
        ["label", "t", "p"],
        ["zero", "2.00", "0.000"],
        ["small", "2.004", "3.1e-05"],
        ["hidden", "12000", "0.500"],
    ]
    assert grid.rows[0][0] is grid.rows[1][0] and grid.rows[0][1] is grid.rows[0][2]
    assert grid.hidden_rows == {5}
    assert (hidden.where, hidden.reason, hidden.status) == ("sheet old", Container.HIDDEN_SHEET, "skipped")


@pytest.mark.parametrize(
    "value, number_format, text",
    [
        (0, "General", "0"),
        (0, "###0.000", "0.000"),
        (0, "#.000", "0.000"),
        (0, "0.00E+00", "0"),
        (0, '[<0.001]"<.001";0.000', "0.000"),
        (0.5, '0.00"a"', "0.50"),
        (0.5, "0.0##", "0.5"),
        (0.95, "0.0%", "0.950"),
        (1e-5, "0.00E+00", "1.00e-05"),
        (0.04996, "0.00", "0.04996"),
    ],
)
def test_number_formats(value, number_format, text):
    assert shown(float(value), digits_shown(number_format)) == text


@pytest.mark.parametrize("stray", ["AU1048576", "XFD3", "A1048576"])
def test_a_stray_cell_adds_no_rectangle(tmp_path, stray):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("B2", ["p", *[0] * 99], book.add_format({"num_format": "0.00"}))
        sheet.write_blank("Z500", None, book.add_format({"bold": True}))
        sheet.write(stray, "x")
    tracemalloc.start()
    [grid] = open_file(tmp_path / "a.xlsx")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20e6
    assert [row[1] for row in texts(grid)[:101]] == ["", "p", *["0.00"] * 99]
    [at] = [at for at, row in enumerate(texts(grid)) if "x" in row]
    assert stray.endswith(str(grid.number(at)))


def test_closing_up_a_sheet_changes_nothing(tmp_path, monkeypatch):
    rng = random.Random(2)
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet, styles = book.add_worksheet(), [None, book.add_format({"num_format": "0.000"})]
        for _ in range(40):
            sheet.write(
                rng.randrange(300), rng.randrange(90), rng.choice([0, 1.5, "a", None]), rng.choice(styles)
            )
    [whole] = open_file(tmp_path / "a.xlsx")
    monkeypatch.setattr(xlsx, "SPARSE_CELLS", 0)
    [closed] = open_file(tmp_path / "a.xlsx")
    assert (texts(closed), closed.row_numbers) == (texts(whole), whole.row_numbers)


def test_a_long_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("B1", ["p", *[0] * 2500], book.add_format({"num_format": "0.000"}))
        sheet.merge_range("A2500:A2501", "both")
    [grid] = open_file(tmp_path / "a.xlsx")
    rest = pl.concat(grid.rest)
    assert len(grid.rows) + len(rest) == 2501
    assert rest.tail(2).rows() == [(2500, "both", "0.000"), (2501, "both", "0.000")]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.8])
def test_a_workbook_that_is_cut_short(tmp_path, suffix, share):
    data = (SAMPLES / f"looks.{suffix}").read_bytes()
    with pytest.raises(InputError, match=r"cut short|damaged"):
        opened(tmp_path, f"a.{suffix}", data[: int(share * len(data))])


def test_a_zero_whose_format_is_unknown_claims_little():
    rows = xlsb.with_cautious_zeros([["events", "p"], [0.0, 0.0], [3.0, 1e-12]])
    assert rows[1:] == [["0", "0.00"], ["3", "1e-12"]]
