"""What every document format must give alike."""

import random

import docx
import pytest

from ingest.containers.opening import blocks_in
from ingest.containers.samples import (
    WRITERS,
    cells,
    grids,
    holding,
    passages,
    places,
    read,
    reasons,
    texts,
    width,
)
from nullbound.errors import InputError
from nullbound.ingest.containers.blocks import Citation, Kind
from nullbound.results.reasons.formats import Unread

NOTE = "Note. The p-values are Holm corrected."


def random_table(seed, merged):
    chance = random.Random(seed)
    columns = chance.randint(2, 5)
    rows = [[("Term", 1, 1, 0), *((chance.choice(["t", "95% CI", "p"]), 1, 1, 0) for _ in range(columns))]]
    if merged:
        rows = [[("Term", 1, 2, 0), ("Crude", columns, 1, 0)], rows[0][1:]]
    for indent in [0, 1, 2, *(chance.randint(0, 2) for _ in range(3))]:
        values = (chance.choice(["", "<.001", "-2.51", "0.3 (0.1, 0.5)", "12%"]) for _ in range(columns))
        rows.append(
            [(chance.choice(["Age", "R & D", "Größe"]), 1, 1, indent), *((v, 1, 1, 0) for v in values)]
        )
    return rows


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("suffix", WRITERS)
def test_one_table_gives_one_grid(tmp_path, suffix, seed):
    rows = random_table(seed, merged=suffix != "md")
    expected = [[None] * width(rows) for _ in rows]
    for y, x, cell in places(rows):
        for down in range(cell[2]):
            expected[y + down][x : x + cell[1]] = [cell] * cell[1]
    (grid,) = grids(read(tmp_path, suffix, WRITERS[suffix](rows, "Models", NOTE)))
    assert [[(c.text, c.columns, c.rows, c.indent) for c in row] for row in grid.rows] == expected
    assert (grid.where, grid.caption, grid.notes, grid.section) == (
        "Table 1",
        "Table 1. Models",
        NOTE,
        ("Results",),
    )


def word_paper():
    document = docx.Document()
    document.add_paragraph("Sleep and Mood", style="Title")
    for text in ("Abstract", "In brief.", "Results", "Speed", "It held.", "Discussion", "So."):
        document.add_paragraph().add_run(text).bold = not text.endswith(".")
    return document


FILLER = "<p>These are the many ordinary words of which the running text of a paper is made.</p>"
PAGE = (
    f"<h1>Sleep and Mood</h1><h2>Abstract</h2><p>In brief.</p>{FILLER}<h2>2. Results</h2><h3>2.1 Speed</h3>"
    f"<p>It held.</p>{FILLER}<h2>3. Discussion</h2><p>So.</p>{FILLER}"
)
PAPERS = {
    "html": PAGE,
    "pdf": PAGE,
    "md": "---\ntitle: Sleep and Mood\nabstract: In brief.\n---\n"
    "# Results\n## Speed\nIt held.\n\nDiscussion\n===\nSo.",
    "tex": r"\title{Sleep and \emph{Mood}}\begin{document}\maketitle\begin{abstract}In brief.\end{abstract}"
    r"\section{Results}\subsection*{Speed}It held.\section{Discussion}So.\end{document}",
    "xml": "<article><front><title-group><article-title>Sleep and Mood</article-title></title-group>"
    "<abstract><p>In brief.</p></abstract></front><body><sec><title>Results</title><sec><title>Speed</title>"
    "<p>It held.</p></sec></sec><sec><title>Discussion</title><p>So.</p></sec></body></article>",
    "tei": '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
    "<title>Sleep and Mood</title></titleStmt></fileDesc>"
    "<profileDesc><abstract><div><p>In brief.</p></div></abstract></profileDesc></teiHeader>"
    "<text><body><div><head>Results</head></div><div><head>Speed</head><p>It held.</p></div>"
    "<div><head>Discussion</head><p>So.</p></div></body></text></TEI>",
    "docx": word_paper(),
}


@pytest.mark.parametrize("suffix", PAPERS)
def test_title_and_sections(tmp_path, suffix):
    blocks = read(tmp_path, suffix, PAPERS[suffix])
    assert blocks[0].title == "Sleep and Mood"
    sections = [holding(blocks, words).section for words in ("In brief.", "It held.", "So.")]
    assert sections == [("Abstract",), ("Results", "Speed"), ("Discussion",)]


def test_structured_abstract_with_unmarked_headings(tmp_path):
    parts = [
        "Abstract",
        "Background",
        "a.",
        "Results",
        "b.",
        "Conclusions",
        "c.",
        "Background",
        "d.",
        "Results",
        "e.",
    ]
    blocks = read(tmp_path, "txt", "\n\n".join(parts))
    assert [block.section for block in passages(blocks) if block.kind is Kind.BODY] == [
        ("Abstract", "Background"),
        ("Abstract", "Results"),
        ("Abstract", "Conclusions"),
        ("Background",),
        ("Results",),
    ]


def test_keywords_end_an_abstract(tmp_path):
    blocks = read(tmp_path, "md", "**Abstract**\n\nIn brief.\n\nKeywords: sleep\n\nOthers found.")
    assert [holding(blocks, words).section for words in ("brief", "Others")] == [("Abstract",), ()]


def test_a_table_after_the_references_belongs_where_it_is_mentioned(tmp_path):
    source = "# Results\nSee Table 2.\n# References\nA book.\n\n**Table 2**\n\n*Effects*\n\nx|p\n-|-\na|.03"
    (grid,) = grids(read(tmp_path, "md", source))
    assert (grid.where, grid.caption, grid.section) == ("Table 2", "Table 2 Effects", ("Results",))


@pytest.mark.parametrize(
    ("suffix", "source", "citation"),
    [
        ("xml", '<p>As in [<xref ref-type="bibr">4</xref>], and <xref ref-type="fig">Fig 1</xref>.</p>', "4"),
        ("xml", '<p>A ratio of 0.8<sup><xref ref-type="bibr">4</xref></sup> in all.</p>', "⁴"),
        ("xml", '<p>As <ref type="bibr"> (Ng, 2009) </ref> found.</p>', "(Ng, 2009)"),
        ("html", '<p>As in <a href="#ref-ng">Ng</a>, and <a href="#results">below</a>.</p>', "Ng"),
        ("html", "<p>In kg/m<sup>2</sup>, chi<sup>2</sup> rose in a trial.<sup>4,5</sup> So.</p>", "⁴,⁵"),
        ("md", "As before [@ng09].", "[@ng09]"),
        ("tex", r"As before \citep[p.~3]{ng09}.", "[ng09]"),
    ],
)
def test_citations_are_marked(tmp_path, suffix, source, citation):
    (block,) = passages(read(tmp_path, suffix, source))
    assert [block.text[start:end] for start, end in block.cites] == [citation]


CITED = {
    "xml": "<article><front><journal-meta><journal-title>Trials</journal-title></journal-meta><title-group>"
    "<article-title>A B C</article-title></title-group><pub-date><year>2019</year></pub-date></front>"
    "<back><ref-list><year>1999</year></ref-list></back></article>",
    "tei": "<TEI><teiHeader><fileDesc><titleStmt><title>A B C</title></titleStmt>"
    '<monogr><title level="j">Trials</title><date type="published" when="2019-03-01"/></monogr>'
    "</fileDesc></teiHeader><p>x</p></TEI>",
    "html": '<title>Site</title><meta name="citation_title" content="A B C">'
    '<meta name="citation_journal_title" content="Trials"><meta name="citation_date" content="2019/03/01">x',
    "md": "---\ntitle: A B C\njournal: Trials\ndate: 1 March 2019\n---\nx",
    "tex": r"\title{A B C}\journal{Trials}\date{March 2019}\begin{document}x\end{document}",
    "pdf": '<title>draft.doc</title><meta name="description" content="Trials 2019.30:682-696">'
    f"<h1>A B C</h1>{FILLER * 2}",
}


@pytest.mark.parametrize("suffix", CITED)
def test_title_year_and_journal(tmp_path, suffix):
    assert read(tmp_path, suffix, CITED[suffix])[0] == Citation("A B C", 2019, "Trials")


ASIDES = {
    "xml": "<a><p>Text.</p><fig><label>Figure 2</label><caption>Means.</caption></fig><fn>Aside.</fn></a>",
    "html": '<p>Text.</p><figure><img><figcaption>Figure 2. Means.</figcaption></figure><li id="fn1">Aside.',
    "md": "Text.[^a]\n\n![Figure 2. Means.](a.png)\n\n[^a]: Aside.",
    "tex": r"Text.\footnote{Aside.}\begin{figure}\caption{x}\end{figure}"
    r"\begin{figure}\caption{Means.}\end{figure}",
}


@pytest.mark.parametrize("suffix", ASIDES)
def test_captions_and_footnotes_have_their_places(tmp_path, suffix):
    blocks = read(tmp_path, suffix, ASIDES[suffix])
    found = [holding(blocks, words) for words in ("Means.", "Aside.")]
    assert [(block.kind, block.places[0][1]) for block in found] == [
        (Kind.CAPTION, "Figure 2"),
        (Kind.FOOTNOTE, "footnote 1"),
    ]
    assert texts(blocks)[0] == "Text."


PRINTOUT = """Coefficients:
            Estimate Std. Error t value Pr(>|t|)
(Intercept)  37.2851     1.8776  19.858  < 2e-16 ***
d$a^2^b$c    -5.3445     0.5591  -9.559 1.29e-10 ***
"""


def word_printout():
    document = docx.Document()
    for line in PRINTOUT.splitlines():
        document.add_paragraph().add_run(line).font.name = "Courier New"
    return document


PASTED = {
    "md": f"```\n{PRINTOUT}```",
    "html": f"<pre><code>{PRINTOUT.replace('<', '&lt;')}</code></pre>",
    "tex": f"\\begin{{verbatim}}\n{PRINTOUT}\\end{{verbatim}}",
    "docx": word_printout(),
}


@pytest.mark.parametrize("suffix", PASTED)
def test_pasted_output_is_a_table(tmp_path, suffix):
    (grid,) = grids(read(tmp_path, suffix, PASTED[suffix]))
    assert cells(grid)[-1][:4] == ["d$a^2^b$c", "-5.3445", "0.5591", "-9.559"]


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        ("html", "<html><body><p>It held, t(28) = 2.20, p = .0"),
        ("html", "<table><tr><td>a</td><td>b</td></tr><tr><td>1</td>"),
        ("html", "<p>Text.</p><!-- t(28) = 2.20, p = .036"),
        ("tex", r"\begin{document}It held, t(28) = 2.20, p = .0"),
    ],
)
def test_a_file_cut_short_says_so(tmp_path, suffix, source):
    assert reasons(read(tmp_path, suffix, source)) == [Unread.DOCUMENT_CUT_SHORT]


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        ("xml", "<a><table-wrap><label>Table 2</label><graphic/></table-wrap></a>"),
        ("html", '<p>Table 2. Effects</p><p><img src="a.png"></p>'),
        ("md", "Table 2. Effects\n\n![](a.png)"),
        ("tex", r"\begin{table}\caption{Effects}\includegraphics{a}\end{table}"),
    ],
)
def test_a_picture_of_a_table_is_reported(tmp_path, suffix, source):
    assert reasons(read(tmp_path, suffix, source)) == [Unread.TABLE_IS_PICTURE]


@pytest.mark.parametrize(
    ("suffix", "lead", "setting"),
    [
        ("html", '<meta charset="windows-1250">', None),
        ("tex", "\\usepackage[cp1250]{inputenc}\\begin{document}", None),
        ("md", "", "cp1250"),
    ],
)
def test_encoding_is_declared_or_set(tmp_path, suffix, lead, setting):
    path = tmp_path / f"paper.{suffix}"
    path.write_bytes(f"{lead}Łódź".encode("cp1250"))
    assert texts(blocks_in(path, setting)) == ["Łódź"]


@pytest.mark.parametrize("suffix", ["pdf", "docx", "xml"])
@pytest.mark.parametrize("content", [b"", b"\x01\x02\x03 broken"])
def test_empty_or_damaged_file(tmp_path, suffix, content):
    path = tmp_path / f"paper.{suffix}"
    path.write_bytes(content)
    with pytest.raises(InputError):
        blocks_in(path)


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (
            "Results|Study 1|x.|Speed|x.|Study 2|x.",
            [("Results", "Study 1"), ("Results", "Study 1", "Speed"), ("Results", "Study 2")],
        ),
        (
            "Introduction|x.|Study 1|Results|x.|Study 2|x.",
            [("Introduction",), ("Study 1", "Results"), ("Study 2",)],
        ),
    ],
)
def test_studies_within_results_or_results_within_studies(tmp_path, headings, expected):
    source = "".join(
        f"<p>{text}</p>" if text == "x." else f"<p><b>{text}</b></p>" for text in headings.split("|")
    )
    assert [
        block.section for block in passages(read(tmp_path, "html", source)) if block.text == "x."
    ] == expected


@pytest.mark.parametrize(("suffix", "joint"), [("txt", "\n"), ("md", "\n"), ("html", "<br>"), ("tex", r"\\")])
def test_results_one_to_a_line_stay_apart(tmp_path, suffix, joint):
    lines = ["r(120) = .251", "F(1,90) = 8.7"]
    assert texts(read(tmp_path, suffix, joint.join(lines))) == lines
