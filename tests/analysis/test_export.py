"""The findings as users get them."""

import csv
import io
import random
import re

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import nullbound
from analysis.records import findings, record
from nullbound.analysis.columns import FINDINGS
from nullbound.analysis.export import blocks, public, store, write_csv, write_results
from nullbound.api import analysis_of
from nullbound.results.reasons.marks import Mark
from nullbound.studies import as_study


def written(write, table, **options):
    write([table], file := io.BytesIO(), **options)
    return list(csv.DictReader(io.StringIO(file.getvalue().decode(), newline="")))


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=", "="),
        ("<", "<"),
        ("-1.5", "-1.5"),
        ("=1+1", "'=1+1"),
        (" =\nA1", "' =\nA1"),
        ("@x", "'@x"),
        ("-x", "'-x"),
    ],
)
def test_only_a_formula_gets_an_apostrophe(text, cell):
    assert written(write_csv, pl.DataFrame({"a": [text]})) == [{"a": cell}]


def test_no_text_starts_a_formula_whatever_shares_its_column():
    rng = random.Random(3)
    for _ in range(200):
        texts = ["".join(rng.choices("=+-@ \t\u00a0<0Aaé~", k=rng.randint(1, 3))) for _ in range(3)]
        cells = [row["^a$"] for row in written(write_csv, pl.DataFrame({"^a$": texts, "*": [1, 2, 3]}))]
        assert [cell.removeprefix("'") for cell in cells] == texts
        assert not [cell for cell in cells if re.match(r"\t|\s*(@|=\s*\S|[-+].*[^\W\d])", cell)]


def test_a_fault_in_writing_the_last_frame_is_not_lost():
    class Full(io.BytesIO):
        def write(self, content):
            if b"last" in bytes(content):
                raise OSError("no space left")
            return super().write(content)

    with pytest.raises(OSError, match="no space left"):
        write_csv([pl.DataFrame({"a": ["first"]}), pl.DataFrame({"a": ["last"]})], Full())


def test_a_stored_table_comes_back_whole_and_in_order(tmp_path):
    table = pl.DataFrame({"*": range(100_000)}).with_columns(pl.lit(None, pl.String).alias("^a$"))
    store(table.iter_slices(30_000), table.schema, tmp_path / "table.parquet")
    assert pl.concat(blocks(pl.scan_parquet(tmp_path / "table.parquet"))).equals(table)


def test_a_terminal_gets_no_control_characters():
    table = pl.DataFrame({"\x1b[2J": ["a\x1b]0;b\x07\x9b\u202e é"]})
    assert written(write_csv, table, terminal=True) == [{r"\x1b[2J": r"a\x1b]0;b\x07\x9b\u202e é"}]
    assert written(write_csv, table) == table.to_dicts()


def test_inputs_keep_their_printed_digits():
    (row,) = written(write_results, findings([record("t", ".050", statistic="2.00", df=60, places="p. 2")]))
    assert (row["statistic"], row["p_reported"], row["p_relation"]) == ("2.00", ".050", "=")
    assert not {"printed_statistic", "places"} & row.keys()


def test_the_users_own_columns_keep_their_names_and_can_be_left_out():
    own = {"input:order": "Diptera", "input:p": "x", "input:email": "a@b.example"}
    found = findings([record(p=".01", order=1.0, sentence="Private.", **own)])
    assert public(found).select("order", "input_p", "email").row(0) == tuple(own.values())
    assert not {"order", "input_p", "email", "sentence"} & set(public(found, carried=False).columns)


def test_results_read_again_give_the_same_findings(tmp_path):
    rows = [
        record("t", ".021", statistic="2.00", df=60),
        record("t", ".17", [Mark.ADJUSTED], statistic="2.50", df=40),
        record("t", "<.001", statistic="4.1", n=30, side=1),
        record("ratio", "<.001", estimate="0.60", ci_low="0.47", ci_high="0.76"),
        record("ratio", estimate="1.02", ci_low="1.01", ci_high="1.03"),
        record("chi2", ">.05", statistic="1.20", df=2, n=80, role="baseline"),
        record(p="<.0001", hypothesis="noninferiority", estimate="0.96", ci_low="0.85", ci_high="1.09"),
    ]
    first = findings(rows)
    with (tmp_path / "results.csv").open("wb") as file:
        write_results([first], file)
    again = pl.from_pandas(nullbound.analyze(tmp_path / "results.csv"))
    same = [name for name in FINDINGS if name not in ("source", "note", "reasons")]
    assert_frame_equal(again.select(same), first.select(same), check_dtypes=False, rel_tol=1e-6)


@pytest.mark.parametrize(
    ("table", "column", "expected"),
    [
        # .55/√.02 gives p = .0001, but .545/√.025 gives .0006.
        ("yi,vi\n0.55,0.02\n0.900,0.0200\n", "conclusion", ["inconclusive", "null_improbable"]),
        # z = 3.55 and 1.21 give 3.41 and 0.65.
        ("z,neg_log10_p\n3.55,3.4\n1.21,0.6\n2.55,2.0\n", "consistency", ["consistent"] * 3),
        # 11/2.9 gives p = .00015, but 10.5/2.9 gives .00029.
        ("estimate,se\n11%,2.900%\n", "conclusion", ["inconclusive"]),
    ],
)
def test_an_input_that_was_converted_keeps_its_rounding_when_read_again(tmp_path, table, column, expected):
    for turn in range(3):
        (path := tmp_path / f"{turn}.csv").write_text(table)
        assert nullbound.analyze(path)[column].tolist() == expected
        write_results(analysis_of(as_study(path), {}, {}), file := io.BytesIO())
        table = file.getvalue().decode()
