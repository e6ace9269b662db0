import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml

from ingest.containers.samples import cells, grids, passages, read, reasons, texts
from nullbound.results.reasons.formats import Unread

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def with_runs(runs):
    document = docx.Document()
    document.add_paragraph()._p.extend(parse_xml(f"<w:p {WORD}>{runs}</w:p>"))
    return document


def test_symbols_equations_and_deletions(tmp_path):
    document = with_runs("""<w:r><w:sym w:font="Symbol" w:char="F063"/></w:r>
        <w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r><w:r><w:t>(3) = </w:t></w:r>
        <w:del><w:r><w:delText>7</w:delText></w:r></w:del><w:ins><w:r><w:t>9.10, </w:t></w:r></w:ins>
        <m:oMath><m:r><m:t>p=2.8×</m:t></m:r><m:sSup><m:e><m:r><m:t>10</m:t></m:r></m:e>
        <m:sup><m:r><m:t>-2</m:t></m:r></m:sup></m:sSup></m:oMath>""")
    assert texts(read(tmp_path, "docx", document)) == ["χ²(3) = 9.10, p=2.8×10⁻²"]


def test_a_text_box_and_a_footnote_follow_their_paragraph(tmp_path):
    box = "<w:pict><w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent></w:pict>"
    document = with_runs(
        f'<w:r><w:t>p =</w:t></w:r><w:r>{box}</w:r><w:r><w:t>.04</w:t><w:footnoteReference w:id="7"/></w:r>'
    )
    note = '<w:footnote w:id="7"><w:p><w:r><w:t>Aside.</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {WORD}>{note}</w:footnotes>".encode()
    document.part.relate_to(Part(PackURI("/word/footnotes.xml"), "text/xml", notes), "footnotes")
    blocks = read(tmp_path, "docx", document)
    assert texts(blocks) == ["p =.04", "In a box.", "Aside."]
    assert passages(blocks)[-1].places == [(0, "footnote 1")]


def test_a_table_within_a_cell(tmp_path):
    document = docx.Document()
    outer = document.add_table(1, 2)
    inner = outer.cell(0, 1).add_table(1, 2)
    outer.cell(0, 0).text, inner.cell(0, 0).text, inner.cell(0, 1).text = "outer", "p", ".04"
    assert [cells(grid) for grid in grids(read(tmp_path, "docx", document))] == [
        [["outer", ""]],
        [["p", ".04"]],
    ]


def test_an_embedded_workbook_is_reported(tmp_path):
    document = with_runs('<w:r><w:object><OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>')
    assert reasons(read(tmp_path, "docx", document)) == [Unread.EMBEDDED_FILE]


def test_a_manuscript_without_styles_typed_in_courier(tmp_path):
    document = docx.Document()
    document.add_paragraph().add_run("How Sleep Shapes Our Mood").bold = True
    for text in ("Method", "We asked. " * 40, "Results", "It held. " * 40):
        document.add_paragraph().add_run(text).font.name = "Courier New"
    blocks = read(tmp_path, "docx", document)
    assert blocks[0].title == "How Sleep Shapes Our Mood"
    assert [block.section for block in passages(blocks)[::2]] == [(), ("Method",), ("Results",)]


def test_a_table_typed_with_tabs(tmp_path):
    document = docx.Document()
    for line in ("\tIt held.", "Outcome\t\tt\tp", "Recall after sleep\t2.50\t.017", "Mood\t\t\t1.10\t.278"):
        document.add_paragraph(line)
    blocks = read(tmp_path, "docx", document)
    assert texts(blocks)[0] == "It held."
    assert cells(grids(blocks)[0]) == [
        ["Outcome", "t", "p"],
        ["Recall after sleep", "2.50", ".017"],
        ["Mood", "1.10", ".278"],
    ]
