"""Documents hold only what was acted on or computed."""

import hashlib
import json

import pytest
import xlsxwriter

from documenting import attachments, everything_in, lacking, study
from nullbound.documents import attachments as attaching
from nullbound.documents import pdf
from nullbound.documents.anonymous import anonymous
from support import pdf_text

PAPER = (
    "# Results\n\nRecall rose, t(28) = 4.20, p < .001, as Mumbleton had foreseen. "
    "Speed rose, F(2, 56) = 1.20, p = .003, to Mumbleton’s delight. Mood was t(28) = Mumbleton.\n"
)
SETTINGS = "authors: [Quillfeather]\naffiliations: [Institute of Examples]\nfiles: ['Quillfeather*']\n"


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "Quillfeather lab"
    folder.mkdir()
    with xlsxwriter.Workbook(folder / "Quillfeather data.xlsx") as book:
        for name in ("Snodgrass one", "Snodgrass two", "Snodgrass draft"):
            sheet = book.add_worksheet(name)
            rows = [
                ("id", "p", "email"),
                (name[-3:], 0.0001, "zed@example.org"),
                ("b", "oops", ""),
                ("c", 0.2, ""),
            ]
            for at, row in enumerate([*rows, ("ask Wimblethorpe", "", "")]):
                sheet.write_row(at, 0, row)
            sheet.set_row(3, options={"hidden": True})
        sheet.hide()
    files = {
        "Quillfeather.md": PAPER,
        "Quillfeather.json": "{",
        "Fenwick.csv": "p\n.1\n",
        "study.yaml": SETTINGS,
    }
    made = study(folder, files, supplement="true", anonymous="true")
    return made, made.publish()


def submitted(out):
    return [*out.glob("supplement.*"), *out.glob("tables/*"), *out.glob("figures/*.svg")]


def test_unused_columns_and_rows_are_in_no_document(private):
    _, out = private
    assert not lacking((out / "results.csv").read_text("utf-8"), "zed@example.org", "Wimblethorpe")
    for path in [out / "report.pdf", out / "report.html", out / "queries.docx", *submitted(out)]:
        assert len(lacking(everything_in(path), "zed@", "email", "Wimblethorpe", "draft")) == 4, path
    assert b"Mumbleton had foreseen" not in attachments(out / "report.pdf")["results.csv"]


def test_an_anonymous_supplement_names_and_quotes_nothing(private):
    _, out = private
    secrets = ("Quillfeather", "Institute", "Snodgrass", "Mumbleton", "Fenwick", "oops")
    assert [
        (path.name, each) for path in submitted(out) for each in secrets if each in everything_in(path)
    ] == []
    assert attachments(out / "supplement.pdf")["results.csv"] == (out / "tables/results.csv").read_bytes()
    assert "sheet2,row2" in pdf_text(out / "supplement.pdf")


def test_what_was_hidden_or_passed_over_is_said(private):
    made, out = private
    report = made.text()
    assert not lacking(
        report,
        "1 sheet of Quillfeather data.xlsx (the sheet is hidden",
        "Fenwick.csv",
        "2 results stand in rows",
    )
    assert "Notread:1sheet(thesheetishidden" in pdf_text(out / "supplement.pdf")


def test_results_and_settings_are_embedded(tmp_path, monkeypatch):
    out = study(tmp_path / "small", "id,p\na,0.001\n").publish()
    embedded = attachments(out / "report.pdf")
    assert embedded["results.csv"] == (out / "results.csv").read_bytes()
    assert json.loads(embedded["settings.json"])["settings"]["gamma"] == 0.005
    assert not (out / "queries.docx").exists()

    monkeypatch.setattr(attaching, "EMBEDDED_BYTES", 10)
    out = study(tmp_path / "large", "id,p\na,0.001\n").publish()
    checksum = hashlib.sha256((out / "results.csv").read_bytes()).hexdigest()
    assert attachments(out / "report.pdf")["results.csv.sha256"].decode().startswith(checksum)


def test_rendering_reads_no_other_file(tmp_path):
    (tmp_path / "secret.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><text y="20">private</text></svg>'
    )
    url = (tmp_path / "secret.svg").as_uri()
    page = f'<link rel="attachment" href="{url}"><p>public <img src="{url}" alt="">'
    (tmp_path / "a.pdf").write_bytes(pdf.to_pdf(page, ""))
    assert pdf_text(tmp_path / "a.pdf") == "public" and attachments(tmp_path / "a.pdf") == {}


def test_the_other_places_of_a_result_name_no_file(tmp_path):
    result = "Recall improved after sleep, t(28) = 5.20, p < .001."
    files = {"Fenwick.md": f"# Abstract\n\n{result}\n\n# Results\n\n{result}\n", "b.csv": "p\n.1\n"}
    made = study(tmp_path, files, anonymous="true")
    assert b"Fenwick" in made.view.to_bytes()
    assert b"Fenwick" not in anonymous(made.findings.lazy(), made.view, made.settings)[1].to_bytes()
