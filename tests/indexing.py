"""An index of studies, made in this process."""

from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from nullbound.api import analysis_of
from nullbound.literature.listed import Listed
from nullbound.pipeline import index
from nullbound.settings import check, combine
from nullbound.studies import as_study
from support import write


@dataclass
class Desk:
    folder: Path
    analysed: int = 0

    def study(self, name, text, ending="csv", settings=None, **told):
        self.analysed += 1
        folder = write(self.folder / str(self.analysed), {f"{name}.{ending}": text})
        analysis = analysis_of(
            as_study(folder / f"{name}.{ending}"), {}, check(settings or {}, "test", folder)
        )
        pl.concat(analysis).write_parquet(folder / "findings.parquet")
        listed = Listed.of(name, analysis.settings, analysis.results.readings, version=str(self.analysed))
        return replace(listed, findings=folder / "findings.parquet", **told)

    def build(self, *studies, **settings):
        self.out.mkdir(exist_ok=True)
        run = studies[0].settings if len(studies) == 1 else combine(check(settings, "test", self.folder))
        return index.build(studies, run, self.out, self.folder / "memory", self.out)

    @property
    def out(self):
        return self.folder / "out"

    def rows(self, name):
        return pl.read_csv(self.out / name, infer_schema_length=None).to_dicts()

    def page(self):
        """The text of index.html, without its script and styles."""
        from lxml import etree, html

        body = html.parse(self.out / "index.html").find("body")
        etree.strip_elements(body, "script")
        return " ".join(body.text_content().split())
