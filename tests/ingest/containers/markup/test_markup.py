"""HTML, JATS, TEI and Markdown."""

import pytest

from ingest.containers.samples import cells, grids, read, reasons, texts, write
from nullbound.errors import InputError

FORMULAS = {
    "html": "<p>χ<sup>2</sup>(3) = 9.1, p = 2.8×10<sup>−2</sup><s>9</s></p>",
    "xml": "<p><math><msup><mi>χ</mi><mn>2</mn></msup><mfenced><mn>3</mn></mfenced></math> = 9.1, "
    "p = 2.8×10<sup>-2</sup></p>",
    "md": "$\\chi^2(3) = 9.1$, *p* =\n2.8×10^−2^",
    "tex": r"$\chi^{2}(3) = 9.1$, $p = 2.8\times10^{-2}$",
}


@pytest.mark.parametrize("suffix", FORMULAS)
def test_mathematics(tmp_path, suffix):
    assert texts(read(tmp_path, suffix, FORMULAS[suffix])) == ["χ²(3) = 9.1, p = 2.8×10⁻²"]


def test_no_level_of_a_deep_list_is_lost(tmp_path):
    source = "\n".join(f"{'  ' * level}- level {level}" for level in range(40))
    assert texts(read(tmp_path, "md", source)) == [f"level {level}" for level in range(40)]


def test_nesting_past_all_use_is_refused(tmp_path):
    with pytest.raises(InputError, match="nested too deeply"):
        read(tmp_path, "md", ">" * 3000 + " p = .03")


def test_a_line_like_the_definition_of_a_link_is_kept(tmp_path):
    assert texts(read(tmp_path, "md", "[1]: p=.03")) == ["[1]: p=.03"]


def test_a_table_within_a_cell_and_the_table_around_it(tmp_path):
    inner = "<table><tr><td>x<td>p<tr><td>a<td>.01</table>"
    outer, within = grids(read(tmp_path, "html", f"<table><tr><td>y<td>p<tr><td>b{inner}<td>.02</table>"))
    assert (cells(outer), cells(within)) == ([["y", "p"], ["b", ".02"]], [["x", "p"], ["a", ".01"]])


def test_pages_one_after_another_as_sas_writes_them(tmp_path):
    page = """<html><body><table><tr><td class="systemtitle">The SAS System</td></tr></table>
    <table><caption>Tests</caption>
    <thead><tr><th>Effect<th>Wald<br>Chi-Square<th>Pr&nbsp;&gt;&nbsp;ChiSq</thead>
    <tfoot><tr><td colspan=3>a. Adjusted by Bonferroni.</tfoot>
    <tbody><tr><th>age<td>33.87<td>&lt;.0001</tbody></table></body></html>"""
    blocks = read(tmp_path, "html", page * 2)
    expected = [["Effect", "Wald Chi-Square", "Pr > ChiSq"], ["age", "33.87", "<.0001"]]
    assert [(cells(grid), grid.caption, grid.notes) for grid in grids(blocks)] == [
        (expected, "Tests", "a. Adjusted by Bonferroni.")
    ] * 2
    assert not reasons(blocks)


def test_indents_by_padding_and_class_but_not_by_the_layout_of_source(tmp_path):
    rows = ["<td>\n    Sex", '<td style="padding-left: 2em">Male', '<td class="gt_indent_3">Old']
    source = "<table>" + "".join(f"<tr>{row}<td>1" for row in rows) + "</table>"
    assert [row[0].indent for row in grids(read(tmp_path, "html", source))[0].rows] == [0, 1, 2]


def test_table_from_grobid(tmp_path):
    source = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><figure type="table"><head>Table 2 .</head>
    <label>2</label><figDesc>Effects</figDesc><table><row><cell/><cell cols="2">Test</cell></row>
    <row><cell>Age</cell><cell>1.16</cell><cell>.247</cell></row></table><note>Holm.</note></figure>
    <listBibl><title>p = .9</title></listBibl></text></TEI>"""
    blocks = read(tmp_path, "xml", source)
    (grid,) = grids(blocks)
    assert cells(grid) == [["", "Test", "Test"], ["Age", "1.16", ".247"]]
    assert (grid.where, grid.notes, texts(blocks)) == ("Table 2", "Holm.", ["Effects", "Holm."])


def test_xml_entities_are_not_fetched(tmp_path):
    other = write(tmp_path, "txt", "t(9) = 9.9, p = .9")
    source = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{other.as_uri()}">]><a><p>Nothing &x;</p></a>'
    assert texts(read(tmp_path, "xml", source)) == ["Nothing \ufffd"]


@pytest.mark.parametrize(
    "table",
    [
        "Term  |    t |    p\n------|------|-----\nAge   | 2.51 | .016\nSex   | 0.80 | .429",
        "Term       t      p\n-----  -----  -----\nAge     2.51   .016\nSex     0.80   .429",
    ],
)
def test_pandoc_table_with_its_caption_below(tmp_path, table):
    (grid,) = grids(read(tmp_path, "md", f"Text.\n\n{table}\n\n: Holm's *p*\n"))
    assert cells(grid) == [["Term", "t", "p"], ["Age", "2.51", ".016"], ["Sex", "0.80", ".429"]]
    assert grid.caption == "Holm's p"


def test_a_column_of_footnote_marks_joins_its_numbers(tmp_path):
    """As JASP exports every table."""
    head = "".join(f'<th colspan="2">\n{name}\n</th>' for name in ("", "F", "p", "95% CI"))
    rows = ["a||8.0×10\n<sup>\n-4\n</sup>||0.977|ᵃ|-1|1", "b||9.1||0.004|**|1|2"]
    body = "".join("<tr><td>" + row.replace("|", "<td>") for row in rows)
    (grid,) = grids(read(tmp_path, "html", f"<table><tr>{head}{body}</table>"))
    assert cells(grid) == [
        ["", "F", "p", "95% CI", "95% CI"],
        ["a", "8.0×10⁻⁴", "0.977ᵃ", "-1", "1"],
        ["b", "9.1", "0.004**", "1", "2"],
    ]


def test_the_mark_of_a_tables_note_stays_apart(tmp_path):
    source = '<p>Blood loss<xref ref-type="table-fn">c,f</xref></p>'
    assert texts(read(tmp_path, "xml", source)) == ["Blood loss^c,f"]
