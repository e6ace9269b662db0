import csv
import gzip
import io
import random

import polars as pl
import pytest

from ingest.containers.opening import grids, opened, texts
from nullbound.errors import InputError, NoResultsError
from nullbound.ingest.containers import lines


@pytest.mark.parametrize(
    "content, last",
    [
        ("x;y\na;0,5\nb;0,25\n", ["b", "0,25"]),
        ("x, or so;y;z\na, b;0,5;1\nc, d;0,25;2\n", ["c, d", "0,25", "2"]),
        ("y\n0,03\n0,04\n", ["0,04"]),
        ("Study 1, results\ny\n0.03\n0.04\n", ["0.04"]),
        ("x\nt(28) = 2.1, p = .03\nt(9) = 1, p = .3\n", ["t(9) = 1, p = .3"]),
        ("x,y\nlong label one,0.5\nlong label two,0.25\n", ["long label two", "0.25"]),
        ("# by me, today\n# and you, too\nx\ty\nF(1,2)\t0.5\n", ["F(1,2)", "0.5"]),
        ("#x y z\n1 a,b 0.5\n2 c,d 0.25\n", ["2", "c,d", "0.25"]),
        ('# Source: me\n"a""b","c"\n"d""e","(3.00)"\n', ['d"e', "(3.00)"]),
        ("x|y\na|1\n", ["a", "1"]),
        ("x,Pr(>|t|)\na,0.5\n", ["a", "0.5"]),
        ("sep=;\nx;y\na,b,c;1\n", ["a,b,c", "1"]),
        ('="",="(1)"\n="dose, mg",="0.450**"\n', ["dose, mg", "0.450**"]),
    ],
)
def test_the_separator_is_told_without_knowing_the_columns(tmp_path, content, last):
    [grid] = opened(tmp_path, "a.csv", content)
    assert texts(grid)[-1] == last


def test_any_table_survives_saving(tmp_path):
    rng = random.Random(1)
    labels = ["a", "a b", "a, b", 'say "a"', "a; b", "two\nlines", "a|b", "é", ""]
    for _ in range(150):
        width = rng.randint(1, 4)
        rows = [["name", *"wxyz"[:width]]]
        mark = rng.choice(".,")
        for _ in range(rng.randint(1, 6)):
            rows.append(
                [rng.choice(labels), *(f"{rng.random():.3f}".replace(".", mark) for _ in range(width))]
            )
        saved = io.StringIO()
        csv.writer(saved, delimiter=rng.choice(",;\t"), quoting=rng.choice([0, 1])).writerows(rows)
        assert texts(opened(tmp_path, "a.csv", saved.getvalue())[0]) == rows, saved.getvalue()


def test_row_names_get_a_heading(tmp_path):
    [grid] = opened(tmp_path, "a.txt", '"x" "y"\n"a" 1.5 2\n"b" 3 4\n')
    assert texts(grid) == [["", "x", "y"], ["a", "1.5", "2"], ["b", "3", "4"]]


def test_a_long_quoted_cell(tmp_path):
    note = "word, " * 40_000 + "end"
    [grid] = opened(tmp_path, "a.csv", f'id,p,notes\na,0.1,"{note}"\n')
    assert texts(grid)[1] == ["a", "0.1", note]


@pytest.mark.parametrize("rows", [3, 3000])
@pytest.mark.parametrize("ending, is_cut", [("b,0.", True), ("b,0.\n", False), ("b,0.5,2", False)])
def test_a_row_in_which_the_file_ends(tmp_path, rows, ending, is_cut):
    [grid] = opened(tmp_path, "a.csv", "x,y,z\n" + "a,0.5,1\n" * rows + ending)
    cut = (
        [grid.cut_row] if grid.cut_row else [row for block in grid.rest for row in block.filter("cut")["row"]]
    )
    assert cut == [rows + 2] * is_cut


def test_a_long_table_keeps_every_row_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "CHUNK_CHARACTERS", 40_001)
    body = "".join(f'"v\n{at}",0.5\n' for at in range(9000)) + "w,1,,\nw,1,2\n"
    [grid] = opened(tmp_path, "a.csv.gz", gzip.compress(f"x,y\n{body}".encode()))
    rest = pl.concat(grid.rest)
    assert [row[0] for row in texts(grid)] + rest["0"].to_list() == [
        "x",
        *(f"v\n{at}" for at in range(9000)),
        "w",
        "w",
    ]
    assert rest.tail(2).select("row", "cells").rows() == [(9002, 2), (9003, 3)]


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.csv", 'x,y\n"a,0.5\n', "never closed"),
        ("a.csv.gz", gzip.compress(b"x,y\n" + b"a,0.5\n" * 99)[:-9], "cut short"),
        ("a.csv", b"", "empty"),
        ("a.rtf", r"{\rtf1\ansi p = .03 \trowd p\cell\row .04\cell\row}", "save it as .docx"),
        ("a.vcf", "##fileformat=VCFv4.2\n#CHROM\tPOS\n1\t2\n", "holds no tests"),
    ],
)
def test_refusals(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        opened(tmp_path, name, content)


@pytest.mark.parametrize(
    "content",
    [
        "r(120) = .251\nF(1,90) = 8.7\n",
        "t(28) = 2.1, p = .04\nt(30) = 2.9, p = .007\n",
        "We slept, and then we woke up early.\nAfter that, we ran the test again.\n",
        "Results\nr(120) = .251\n",
    ],
)
def test_a_list_of_results_is_no_table(tmp_path, content):
    blocks = opened(tmp_path, "a.txt", content)
    assert not grids(blocks)
    assert " ".join(block.text for block in blocks).split() == content.split()


def test_gwas_vcf_has_a_row_for_each_trait(tmp_path):
    lines = [
        "##fileformat=VCFv4.2",
        "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT height weight",
        "1 5 rs1 A G . PASS . ES:SE:LP 0.4:0.1:4.2 .:.:.",
        "1 6 . C T . PASS . LP:AF:ES 0.3:0.5:-0.1 2",
    ]
    [grid] = opened(tmp_path, "a.vcf", "\n".join(lines).replace(" ", "\t") + "\n")
    assert [row[:2] + row[-3:] for row in texts(grid)] == [
        ["id", "trait", "beta", "se", "neg_log10_p"],
        ["rs1", "height", "0.4", "0.1", "4.2"],
        ["rs1", "weight", "", "", ""],
        ["1:6:C:T", "height", "-0.1", "", "0.3"],
        ["1:6:C:T", "weight", "", "", "2"],
    ]
    assert grid.row_numbers[1:] == [3, 3, 4, 4]


def test_each_line_of_a_list_is_a_result_of_its_own(tmp_path):
    assert [block.text for block in opened(tmp_path, "a.txt", "r(120) = .251\nF(1,90) = 8.7\n")] == [
        "r(120) = .251",
        "F(1,90) = 8.7",
    ]


@pytest.mark.parametrize("name, is_harmless", [("scan.xyz", True), ("a.csv", False), ("output.spv", False)])
def test_a_binary_file_is_a_problem_only_if_it_should_hold_results(tmp_path, name, is_harmless):
    with pytest.raises(InputError, match="binary") as refusal:
        opened(tmp_path, name, bytes(range(256)) * 4)
    assert isinstance(refusal.value, NoResultsError) == is_harmless


PADDED = "0.210 0.043 0.001 0.512 " * 5


@pytest.mark.parametrize(
    "column, is_cut",
    [
        ("0.2 0.", True),
        ("0.2 3.1e-", True),
        ("0.2 3.1e-0", True),
        ("2.5e-08 3.1e-1", True),
        (PADDED + "0.0", True),
        (PADDED + "0", True),
        ("0.21873301 0.0431172 1.1029384e-05 0.51200931 " * 5 + "0.03", True),
        (PADDED + "0.030", False),
        (PADDED + "1", False),
        (PADDED + "NA", False),
        (PADDED + "3e-5", False),
        ("0.211 0.043 0.001 0.512 " * 5 + "0.03", False),  # as a spreadsheet saves 0.030
        (PADDED + "0.20 0.3", False),
        ("0.210 0.043 0.001 0.512 0.05", False),  # as one types
        ("0.210 0.03", False),
        ("2.5e-8 3.1e-1", False),
        ("a b 1e", False),
    ],
)
def test_a_last_cell_is_cut_only_if_its_column_shows_it(tmp_path, column, is_cut):
    content = "id,p\n" + "\n".join(f"a,{cell}" for cell in column.split())
    assert bool(opened(tmp_path, "a.csv", content)[0].cut_row) == is_cut
    assert not opened(tmp_path, "a.csv", content + "\n")[0].cut_row
