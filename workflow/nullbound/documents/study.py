"""All the documents of one study."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lxml.html
import polars as pl

from nullbound.analysis.export import ChecksummedFile
from nullbound.documents import html, pdf
from nullbound.documents.anonymous import anonymous, anonymous_settings
from nullbound.documents.attachments import Attachments, attachments, write_table
from nullbound.documents.inline import paragraphs, to_text
from nullbound.figures import FULL, draw
from nullbound.printing.citations import Citations
from nullbound.printing.style import Style, load_style
from nullbound.sections.study import StudyView
from nullbound.settings import Settings

ANONYMOUS_TABLE = "tables/results.csv"
# Classes of style.css, which are tried in turn until the element with this id is on page one.
DENSITIES, END_OF_PAGE_ONE = ("roomy", "tight", "tighter"), "end-of-page-one"


def write_documents(
    folder: Path,
    name: str,
    view: StudyView,
    figures: dict[str, str],
    findings: pl.LazyFrame,
    checksum: str,
    settings: Settings,
    software: dict[str, str],
    templates_version: str = "",
) -> str:
    """`checksum` is the SHA-256 of results.csv. Returns the letters that no font has."""
    writer = _Writer(folder, name, checksum, settings, software, templates_version)
    with pdf.missing_letters() as missing:
        writer.report(view, figures, findings)
        if view.flags.total:
            writer.queries(view)
        if settings.supplement:
            writer.supplement(view, findings)
    return "".join(sorted(missing))


def warm_up() -> None:
    """Load the fonts, and compile the largest templates that every report uses."""
    pdf.to_pdf("", html.stylesheet(Style(), None))
    html.compile_templates("report.html.j2", "parts/finding.j2", "parts/summary.j2", "parts/results.j2")


@dataclass(frozen=True)
class _Writer:
    folder: Path
    name: str
    checksum: str
    settings: Settings
    software: dict[str, str]
    templates_version: str

    def report(self, view: StudyView, figures: dict[str, str], findings: pl.LazyFrame) -> None:
        attached = attachments(findings, self.checksum, self.settings.analysis(), self.software)
        page = self._typeset("report", view, Style(), figures, attached)
        self._save("report.html", html.with_styles(page, html.stylesheet(Style(), self.settings.templates)))
        for name, svg in figures.items():
            self._save(f"figures/{name}.svg", svg)

    def queries(self, view: StudyView) -> None:
        from nullbound.documents.word import to_docx

        self._save("queries.docx", to_docx(_body(self._render("queries", view, Style())), Style()))

    def supplement(self, view: StudyView, findings: pl.LazyFrame) -> None:
        settings, checksum, recorded = self.settings, self.checksum, self.settings.analysis()
        if settings.anonymous:
            findings, view = anonymous(findings, view, settings)
            table, recorded = self.folder / ANONYMOUS_TABLE, anonymous_settings(settings)
            table.parent.mkdir(exist_ok=True)
            with ChecksummedFile(table) as file:
                write_table(findings, file)
            checksum = file.sha256.hexdigest()
        style = load_style(settings.style)
        figures, cite = draw(view, style, FULL), Citations(style.references)
        attached = attachments(findings, checksum, recorded, self.software)
        page = self._typeset("supplement", view, style, figures, attached, cite)
        with html.blaming(settings.templates):
            self._export(page, view, style, cite)
        for name, svg in figures.items():
            as_pdf, as_png = pdf.figure_files(svg)
            self._save(f"figures/{name}.svg", svg)
            self._save(f"figures/{name}.pdf", as_pdf)
            self._save(f"figures/{name}.png", as_png)

    def _export(self, page: str, view: StudyView, style: Style, cite: Citations) -> None:
        from nullbound.documents import exports
        from nullbound.documents.word import to_docx

        body = _body(page)
        tables = exports.tables_in(body)
        by_name = Citations()  # the supplement's numbers would mean nothing in a manuscript
        text = paragraphs(self._render("manuscript", view, style, by_name))
        by_name.cited |= cite.cited
        self._save("supplement.docx", to_docx(body, style, body.getparent().findtext("head/title", "")))
        self._save(
            "tables/tables.docx", to_docx((each for table in tables for each in table.elements), style)
        )
        self._save("tables/tables.tex", exports.tables_latex(tables))
        self._save("tables/tables.xlsx", exports.tables_xlsx(tables))
        self._save("tables/text.txt", "\n\n".join(map(to_text, text)) + "\n")
        self._save("tables/text.docx", to_docx(text, style))
        self._save("tables/references.bib", exports.bibtex(by_name.listed()))

    def _typeset(
        self,
        document: str,
        view: StudyView,
        style: Style,
        figures: dict[str, str],
        attached: Attachments,
        cite: Citations | None = None,
    ) -> str:
        images = {name: pdf.embeddable(svg) for name, svg in figures.items()}
        css, embedded = html.stylesheet(style, self.settings.templates), "results.csv" in attached
        for density in DENSITIES[1:] if view.summary.crowded else DENSITIES:
            page = self._render(
                document, view, style, cite, figures=images, embedded=embedded, density=density
            )
            with html.blaming(self.settings.templates):
                pages = pdf.Pages(page, css)
                if density == DENSITIES[-1] or not pages.after_page_one(END_OF_PAGE_ONE):
                    self._save(f"{document}.pdf", pages.pdf(attached))
                    break
        return page

    def _render(
        self, document: str, view: StudyView, style: Style, cite: Citations | None = None, **more: Any
    ) -> str:
        settings, for_journal = self.settings, document in ("supplement", "manuscript")
        # A folder's name may be its author's.
        name = None if for_journal and settings.anonymous else self.name
        paper = view.inputs.paper
        return html.render(
            f"{document}.html.j2",
            style,
            settings.templates,
            self.templates_version,
            cite,
            view=view,
            name=name,
            title=settings.title or (paper and paper.title) or name,
            for_journal=for_journal,
            settings=settings,
            software=self.software,
            **more,
        )

    def _save(self, name: str, content: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def _body(page: str) -> lxml.html.HtmlElement:
    return next(lxml.html.document_fromstring(page or "<body>", ensure_head_body=True).iter("body"))
