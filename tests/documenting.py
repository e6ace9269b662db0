"""A study's view and documents, made in this process."""

import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import lxml.html
import polars as pl
import pypdfium2

from nullbound.analysis.export import write_results
from nullbound.api import analysis_of
from nullbound.documents import html, pdf
from nullbound.documents.inline import to_text
from nullbound.documents.study import write_documents
from nullbound.figures import FULL, draw, draw_all
from nullbound.pipeline.files import checksum
from nullbound.printing.style import Style, load_style
from nullbound.sections.study import StudyView, build_view
from nullbound.settings import Settings, parse_assignments
from nullbound.studies import as_study
from support import write

SOFTWARE = {"nullbound": "1.0", "python": "3.11", "numpy": "2.0", "scipy": "1.15"}
BROKEN = (
    r"\bnan\b|\binf\b|\bNone\b(?![ .])|−0\.0+\b(?![\d.])|p = 0(?![\d.])|\(not shown\)|&\w+;|[^\s.]\.\.(?!\.)"
)
STRAY_SPACE = r".{0,30}(?: [,.;:](?:\s|$)|[a-z]{2}\.[A-Z][a-z])"


@dataclass
class Study:
    folder: Path
    findings: pl.DataFrame
    settings: Settings
    view: StudyView

    def page(self, document="report", title="A study", embedded=True):
        """As parsed HTML, which is much quicker to make than a PDF."""
        journal = document in ("supplement", "manuscript")
        style = load_style(self.settings.style) if journal else Style()
        figures = draw(self.view, style, FULL) if journal else draw_all(self.view, self.settings)
        return lxml.html.fromstring(
            html.render(
                f"{document}.html.j2",
                style,
                self.settings.templates,
                view=self.view,
                settings=self.settings,
                title=title,
                name=self.folder.name,
                for_journal=journal,
                software=SOFTWARE,
                figures={name: pdf.embeddable(svg) for name, svg in figures.items()},
                embedded=embedded,
                density="roomy",
            )
        )

    def text(self, document="report"):
        return "\n".join(blocks(self.page(document)))

    def first_page(self):
        return "\n".join(blocks(self.page().find_class("first-page")[0]))

    def publish(self):
        out = self.folder.with_name(f"{self.folder.name} out")
        out.mkdir()
        with (out / "results.csv").open("wb") as file:
            write_results([self.findings], file)
        figures = draw_all(self.view, self.settings)
        sha256 = checksum(out / "results.csv")
        write_documents(
            out, self.folder.name, self.view, figures, self.findings.lazy(), sha256, self.settings, SOFTWARE
        )
        return out


def study(folder, files, past=None, **settings):
    """`files` is the text of one CSV file, or the texts of several files by name."""
    write(folder, {"study.yaml": ""} | ({"a.csv": files} if isinstance(files, str) else files))
    overrides = parse_assignments(f"{key}={value}" for key, value in settings.items())
    analysis = analysis_of(as_study(folder), {}, overrides)
    findings = pl.concat(analysis)
    view = build_view(findings.lazy(), analysis.results.readings, analysis.problems, analysis.settings, past)
    return Study(folder, findings, analysis.settings, StudyView.from_bytes(view.to_bytes()))


def csv(header, rows):
    return "\n".join([header, *rows]) + "\n"


def blocks(page):
    """The text of each paragraph, heading and row, with plain spaces and a bar between cells."""
    found = page.iter("h1", "h2", "h3", "p", "li", "caption", "figcaption", "tr")
    texts = (" | ".join(map(to_text, each)) if each.tag == "tr" else to_text(each) for each in found)
    return [text.replace("\u00a0", " ") for text in texts]


def lacking(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


def blemishes(text):
    return re.findall(BROKEN, text) + re.findall(STRAY_SPACE, text)


def attachments(path):
    document = pypdfium2.PdfDocument(path)
    attached = map(document.get_attachment, range(document.count_attachments()))
    return {each.get_name(): bytes(each.get_data()) for each in attached}


def everything_in(path):
    """All that can be got out of a file, as text."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return str([archive.read(name) for name in archive.namelist() if not name.endswith(".png")])
    if path.suffix != ".pdf":
        return path.read_bytes().decode(errors="replace")
    document = pypdfium2.PdfDocument(path)
    texts = [page.get_textpage().get_text_range() for page in document]
    return str([texts, document.get_metadata_dict(), attachments(path)])
