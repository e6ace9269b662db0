"""What `nullbound calc` says."""

import polars as pl

from nullbound.documents import html, inline
from nullbound.printing.style import Style
from nullbound.results.record import Status
from nullbound.sections.finding import finding_of
from nullbound.sections.standing import with_standing
from nullbound.settings import Settings


def describe(findings: pl.DataFrame, settings: Settings) -> list[str]:
    """Plain paragraphs on the usable rows."""
    usable = with_standing(findings.lazy().filter(status=Status.OK), settings).collect()
    results = [finding_of(row, settings) for row in usable.iter_rows(named=True)]
    page = html.render("calc.html.j2", Style(), results=results, settings=settings, for_journal=False)
    return [text for element in inline.paragraphs(page) if (text := inline.to_text(element))]
