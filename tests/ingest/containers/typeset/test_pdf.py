import pypdfium2 as pdfium
import pytest

from ingest.containers.opening import SAMPLES, blocks_in
from ingest.containers.samples import cells, grids, holding, passages, read, reasons, texts, write
from nullbound.errors import InputError
from nullbound.ingest.containers.typeset import pdf_page
from nullbound.results.reasons.formats import Unread

STYLE = "<style>td {padding: .3em 1em; line-height: 1.15} p {margin: 1.5em 0}</style>"
WORDS = "These are the many words with which it is led in, and it held"


def table(*rows, top=""):
    return f"<table>{top}" + "".join("<tr><td>" + row.replace("|", "<td>") for row in rows) + "</table>"


def test_result_across_pages_and_running_heads(tmp_path):
    source = """<style>@page {@top-left {content: "Trials 12"} @bottom-center {content: counter(page)}}
    @page :nth(3) {@top-left {content: none} @bottom-center {content: none}}
    p {break-after: page}</style><p>It held, t(28) =</p><p>2.20, p = .036.</p><p>&nbsp;</p><p>End.</p>"""
    blocks = read(tmp_path, "pdf", source)
    assert texts(blocks) == ["It held, t(28) = 2.20, p = .036.", "End."]
    assert blocks[1].places == [(0, "page 1"), (17, "page 2")]
    assert (blocks[2].where, blocks[2].reason) == ("page 3", Unread.PAGE_WITHOUT_TEXT)


def test_a_number_that_ends_a_sentence_is_no_running_head(tmp_path):
    source = "<style>p {break-after: page}</style>" + "<p>It held, t(28) = 2.20, p =<br>0.036. Next.</p>" * 2
    assert " ".join(texts(read(tmp_path, "pdf", source))).count("p = 0.036.") == 2


def test_a_sentence_is_joined_across_a_table_and_its_caption(tmp_path):
    rows = table("Term|t|p", "Age|2.51|.016")
    source = f"{STYLE}<p>{WORDS}, t(28)</p><p>Table 1. Effects</p>{rows}<p>= 2.20, p = .036.</p>"
    blocks = read(tmp_path, "pdf", source)
    assert holding(blocks, "2.20").text.endswith("t(28) = 2.20, p = .036.")
    assert grids(blocks)[0].caption == "Table 1. Effects"


def test_narrow_prose_under_a_table_is_not_a_row(tmp_path):
    rows = table("Term|t|p", "Age|2.51|.016")
    blocks = read(tmp_path, "pdf", f"{STYLE}{rows}It held, t(28) =<br>2.20, p = .036, as it did before.")
    assert cells(grids(blocks)[0]) == [["Term", "t", "p"], ["Age", "2.51", ".016"]]
    assert texts(blocks) == ["It held, t(28) = 2.20, p = .036, as it did before."]


@pytest.mark.parametrize("alignment", ["top", "middle", "bottom"])
def test_wrapped_cells_under_a_header_of_several_rows(tmp_path, alignment):
    rows = table(
        "Outcome|Hazard ratio<br>(95% CI)|p|Hazard ratio<br>(95% CI)|p",
        "Death from<br>any cause|0.69<br>(0.55-0.87)|.002|0.70<br>(0.55-0.88)|.003",
        "Stroke|0.91<br>(0.70-1.18)|.48|0.90<br>(0.69-1.17)|.43",
        top="<tr><td><td colspan=2>Crude<td colspan=2>Adjusted",
    )
    style = f"<style>td {{vertical-align: {alignment}; font-size: 9pt}} td+td {{text-align: center}}</style>"
    (grid,) = grids(read(tmp_path, "pdf", f"{STYLE}{style}{rows}"))
    assert cells(grid) == [
        ["", "Crude", "Crude", "Adjusted", "Adjusted"],
        ["Outcome", "Hazard ratio (95% CI)", "p", "Hazard ratio (95% CI)", "p"],
        ["Death from any cause", "0.69 (0.55-0.87)", ".002", "0.70 (0.55-0.88)", ".003"],
        ["Stroke", "0.91 (0.70-1.18)", ".48", "0.90 (0.69-1.17)", ".43"],
    ]


def test_titled_tables_as_spss_exports_them(tmp_path):
    first = table(
        "||B|df|Sig.", "Step 1|age||7|,772", "|age(1)|-,237|1|&lt;,001", top="<caption>Variables</caption>"
    )
    steps = (f"{n}|2{n},909|{n}|,003" for n in range(1, 7))
    second = table("Step|Chi-square|df|Sig.", *steps, top="<caption>Fit</caption>")
    style = "table {margin: 3em 0} caption {padding: .6em; font-weight: bold} td+td+td {text-align: right}"
    one, two = grids(read(tmp_path, "pdf", f"{STYLE}<style>{style}</style>{first}{second}"))
    assert (one.caption, two.caption) == ("Variables", "Fit")
    assert cells(one)[1:] == [["Step 1", "age", "", "7", ",772"], ["", "age(1)", "-,237", "1", "<,001"]]
    assert [(row[0], row[2]) for row in cells(two)] == [("Step", "df"), *zip("123456", "123456", strict=True)]


def test_the_name_of_a_group_set_halfway_down_goes_to_its_first_row(tmp_path):
    rows = "".join(
        f"<tr><td rowspan=3>{group}<td>Age<td>.01<tr><td>Sex<td>.02<tr><td>Dose<td>.03" for group in "AB"
    )
    (grid,) = grids(read(tmp_path, "pdf", f"{STYLE}<table><tr><td>Model<td>Term<td>p{rows}</table>"))
    assert [row[0] for row in cells(grid)] == ["Model", "A", "", "", "B", "", ""]


def test_a_table_goes_on_over_a_page_without_its_header(tmp_path):
    rows = table("Term|t|p", *(f"Term {n}|2.{n}1|.0{n}" for n in range(1, 10)))
    (grid,) = grids(
        read(tmp_path, "pdf", f"{STYLE}<style>tr:nth-child(5) {{break-after: page}}</style>{rows}")
    )
    assert [row[2] for row in cells(grid)] == ["p", *(f".0{n}" for n in range(1, 10))]


def test_line_numbers_are_left_out(tmp_path):
    lines = [f"{WORDS}, t(28) =", "2.20, p =", ".036, and", "so", "on", "it goes."]
    source = "".join(f"<div><span>{n + 11}</span>{line}</div>" for n, line in enumerate(lines))
    style = "<style>span {display: inline-block; width: 3em} body {font-size: 9pt; margin-top: 9em}</style>"
    assert texts(read(tmp_path, "pdf", style + source)) == [" ".join(lines)]


def test_clipped_text_is_left_out(tmp_path):
    source = """<div style="height: 2em; overflow: hidden; position: relative">
    <p style="position: absolute; top: 5em">t(9) = 9.9, p = .9</p></div><p>t(28) = 2.20, p = .036</p>"""
    assert texts(read(tmp_path, "pdf", source)) == ["t(28) = 2.20, p = .036"]


def test_columns_that_cannot_be_told_apart_are_reported(tmp_path):
    source = "<p>Term t p<br>Age 2.51 .016<br>Sex 0.80 .429</p>"
    assert reasons(read(tmp_path, "pdf", source)) == [Unread.TABLE_WITHOUT_COLUMNS]


def test_a_font_whose_space_is_a_tab_and_a_return():
    blocks = blocks_in(SAMPLES / "mac-word-spaces.pdf")
    assert texts(blocks) == ["The effect held (z = 2.40, p = 0.016)."]


def test_a_file_cut_short_says_so(tmp_path):
    path = write(tmp_path, "pdf", "<p>Text.</p>")
    path.write_bytes(path.read_bytes()[:-6])
    assert reasons(blocks_in(path)) == [Unread.DOCUMENT_CUT_SHORT]


def test_without_text(tmp_path):
    with pytest.raises(InputError, match="scan"):
        read(tmp_path, "pdf", "<hr>")


def test_output_in_a_font_of_fixed_width(tmp_path):
    printed = (
        "##       Estimate Std. Error t value Pr(>|t|)\n## wt    -3.87783    0.63273  -6.129 1.12e-06 ***"
    )
    (grid,) = grids(read(tmp_path, "pdf", f"<pre style='font-family: monospace'>{printed}</pre>"))
    assert [row[:5] for row in cells(grid)] == [
        ["", "Estimate", "Std. Error", "t value", "Pr(>|t|)"],
        ["wt", "-3.87783", "0.63273", "-6.129", "1.12e-06"],
    ]


def test_a_wrapped_header_with_the_heading_of_the_labels_between_its_lines(tmp_path):
    rows = table("Variable|Control<br>(n = 25)|P-<br>value", "Age|56.8 ± 11.2|0.97")
    (grid,) = grids(read(tmp_path, "pdf", STYLE + rows))
    assert cells(grid)[0] == ["Variable", "Control (n = 25)", "P-value"]


def test_panels_with_other_columns_share_the_caption_and_note(tmp_path):
    panels = table("Term|SS|df|F|p", "Age|80.7|1|33.4|.001") + table(
        "Pair|Mean difference|SE|p", "A v B|0.72|0.14|.030"
    )
    blocks = read(tmp_path, "pdf", f"{STYLE}<p>Table 2. Tests</p>{panels}<p>Note. Tukey.</p>")
    assert [(len(grid.rows[0]), grid.caption, grid.notes) for grid in grids(blocks)] == [
        (width, "Table 2. Tests", "Note. Tukey.") for width in (5, 4)
    ]


def test_a_table_with_its_header_on_each_page_is_one_and_a_heading_may_follow_it(tmp_path):
    rows = table(
        *(f"Term {n}|2.{n}1|.0{n}" for n in range(1, 7)), top="<thead><tr><td>Term<td>t<td>p</thead>"
    )
    style = "<style>tr:nth-child(3) {break-after: page} h3 {margin: 0}</style>"
    blocks = read(tmp_path, "pdf", f"{STYLE}{style}{rows}<h3>Discussion</h3><p>{WORDS}.</p>")
    (grid,) = grids(blocks)
    assert (grid.where, len(grid.rows), holding(blocks, WORDS).section) == (
        "page 1 to page 2",
        7,
        ("Discussion",),
    )


def test_a_font_is_known_to_be_fixed_by_its_widths(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_page, "is_fixed_width", lambda name: False)
    printed = "     Estimate Std. Error t value\ndose -3.87783    0.63273  -6.129\n> plot(fit, 2)"
    blocks = read(tmp_path, "pdf", f"<p>{WORDS}</p><pre style='font-family: monospace'>{printed}</pre>")
    assert [cells(grid) for grid in grids(blocks)] == [
        [["", "Estimate", "Std. Error", "t value"], ["dose", "-3.87783", "0.63273", "-6.129"]]
    ]


def test_the_ligatures_and_dashes_of_a_bitmap_font():
    """Written by pdfTeX with the encoding T1 and no outline fonts."""
    (block,) = passages(blocks_in(SAMPLES / "bitmap-font.pdf"))
    assert block.text == "The first effect was significant (0.2–0.5)."


def test_numbers_of_one_length_do_not_make_their_font_fixed(tmp_path):
    path = write(tmp_path, "pdf", "<p style='font-family: Times, serif'>.11 .22 .33 .44 .55 .66</p>")
    (line,) = pdf_page.read_lines(pdfium.PdfDocument(path)[0], "page 1")
    assert not line.is_typed
