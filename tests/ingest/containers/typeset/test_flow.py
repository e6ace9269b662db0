"""Tables made from lines whose positions are given exactly."""

import re

from ingest.containers.samples import cells, grids
from nullbound.ingest.containers.typeset.flow import flow
from nullbound.ingest.containers.typeset.lines import Line, Piece
from nullbound.ingest.containers.typeset.pdf import _is_running


def laid(*rows):
    lines = [Line("page 1", 20 * at, 10, [Piece(*piece) for piece in row]) for at, row in enumerate(rows)]
    (grid,) = grids(flow(lines))
    return cells(grid)


def test_a_number_across_two_columns_is_given_to_neither():
    rows = laid(
        [("Term", 0, 30), ("t", 100, 105), ("p", 150, 155)],
        [("Age", 0, 20), ("2.51", 90, 110), (".016", 140, 160)],
        [("Sex", 0, 20), ("0.0312345678", 100, 150)],
    )
    assert rows[-1] == ["Sex", "0.0312345678 ?", "0.0312345678 ?"]


def test_a_heading_spans_no_column_twice():
    def row(*texts):
        return [(text, 50 * at, 50 * at + 20) for at, text in enumerate(texts)]

    rows = laid(
        [("One", 145, 175), ("Two", 295, 325)],
        row("Model", "Term", "b", "t", "p", "b", "t", "p"),
        row("A", "Age", *["0.1"] * 6),
    )
    assert rows[0] == ["", "", "One", "One", "One", "Two", "Two", "Two"]


def tight(*parts):
    pieces = [Piece(*part) for part in parts]
    return " ".join(piece.text for piece in pieces), pieces[0].left, pieces[-1].right, pieces


def test_cells_set_close_together_are_told_apart():
    rows = laid(
        [("Source", 0, 30), ("F", 150, 155), ("Sig.", 175, 190)],
        [tight(("time", 0, 20), ("Pooled", 26, 60)), tight(("5.000", 140, 164), (".012", 170, 190))],
        [("Welch", 26, 55), tight(("2.250", 140, 164), (".141", 170, 190))],
    )
    assert rows[1:] == [["time", "Pooled", "5.000", ".012"], ["", "Welch", "2.250", ".141"]]


def test_a_table_of_one_column_of_statistics():
    rows = laid(
        [("post - pre", 120, 160)],
        [("Z", 0, 5), ("-3.200", 130, 160)],
        [("Asymp. Sig. (2-tailed)", 0, 100), (".001", 140, 160)],
    )
    assert rows[0] == ["", "post - pre"] and rows[2][1] == ".001"


def test_a_padded_header_in_the_top_margin_is_no_running_head():
    header = Line("page 1", 0, 8, [Piece("Source", 0, 30), Piece("F", 100, 105), Piece("Sig.", 150, 165)])
    row = Line("page 1", 26, 8, [Piece("arm", 0, 15), Piece("5.000", 90, 110), Piece(".012", 150, 165)])
    head, prose = (Line("page 1", y, 8, [Piece("Sleep and memory", 0, 80)]) for y in (0, 26))
    assert not _is_running(header, [header, row], repeated=False)
    assert _is_running(head, [head, prose], repeated=False)


def test_a_header_drawn_a_cell_at_a_time_under_a_narrower_table():
    placed = [
        (0, "Group@0 M@50 SD@100"),
        (15, "a@0 1.5@50 0.4@100"),
        (140, "Term@0 t@100"),
        *((90 + 10 * at, f"{word}@200") for at, word in enumerate("ABCDEF")),
        (155, "dose@0 2.5@100 0.3@200"),
    ]
    lines = [Line("page 1", y, 10) for y, _ in placed]
    for line, (_, row) in zip(lines, placed, strict=True):
        line.pieces = [Piece(text, int(x), int(x) + 20) for text, x in re.findall(r"(\S+)@(\d+)", row)]
    assert cells(grids(flow(lines))[-1]) == [["Term", "t", "A B C D E F"], ["dose", "2.5", "0.3"]]
