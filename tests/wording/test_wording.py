"""The sentences of the templates are brought out by cases, and read as they did when last approved.

This holds which words go with which result; tests named `against_results` check the numbers independently.
After a change of wording, run with NULLBOUND_APPROVE=1 and read the differences in `approved/`.
"""

import os
import re
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import lxml.html
import numpy as np
import polars as pl
import pytest
import xlsxwriter
from scipy.special import ndtr

from branches import watching
from documenting import blemishes, blocks, csv, study
from indexing import Desk
from nullbound.analysis import changes
from nullbound.documents import pdf
from nullbound.documents.calc import describe
from nullbound.literature.listed import Listed, State
from nullbound.resources import TEMPLATES
from nullbound.sections.changes import Past
from nullbound.sections.study import build_view
from printed import Plot, svg_of
from support import write
from wording.cases import CASES

pytestmark = pytest.mark.xdist_group("wording")

APPROVED = Path(__file__).with_name("approved")
NO_CASE_KNOWN = ('digits allow" if r.weakened', 'is not none else "—"', "{% if other %}(", "{% else %}too")
DIGITS = re.compile(r"[−\d.,⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*\d(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


def write_workbook(path, hidden_rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["p", 0.1, 0.2, 0.3])
        for row in range(1, hidden_rows + 1):
            sheet.set_row(row, options={"hidden": True})
        book.add_worksheet("Notes").write(0, 0, "Ask Ann.")


def documents_of(case, folder):
    past = None
    if case.hidden_rows:
        write_workbook(write(folder, {"study/study.yaml": ""}) / "study/a.xlsx", case.hidden_rows)
    if case.earlier:
        before, now = (study(folder / "past", each).findings.lazy() for each in (case.earlier, case.files))
        past = Past(changes.between(before, now, False, False), ["gamma"], [(1, before)], 3, ["000002"])
    made = study(folder / "study", case.files, past, **case.settings)
    if "paper.md" in case.files:  # how a sentence is named is the reader's affair
        made.findings = made.findings.with_columns(label=pl.lit("An outcome"))
    if case.readings or "paper.md" in case.files:
        first, *rest = made.view.inputs.readings
        readings = [replace(first, **case.readings), *rest]
        made.view = build_view(made.findings.lazy(), readings, case.problems, made.settings)
    for document in case.documents:
        if document == "calc":
            yield document, [line.replace("\u00a0", " ") for line in describe(made.findings, made.settings)]
        else:
            yield document, lines_of(made.page(document, case.title, embedded=len(made.findings) < 500))


def lines_of(page):
    """With the words in each figure. References are left to their own tests."""
    for each in page.find_class("reference"):
        each.drop_tree()
    for image in list(page.iter("img")):
        words = (text for text, *_ in Plot(svg_of(image)).texts if not DIGITS.fullmatch(text))
        image.tag, image.text = "p", f"[{image.get('alt')}] {' / '.join(words)}"
    return blocks(page)


def p_values(count, seed, kept=1.0):
    """A literature that keeps only a share of the results that are not significant."""
    rng = np.random.default_rng(seed)
    p = 2 * ndtr(-np.abs(rng.normal(size=20 * count) + rng.choice([0, 0, 2.5, 2.5, 7], 20 * count)))
    return [f"{each:.3g}" for each in p[(p < 0.05) | (rng.random(len(p)) < kept)][:count]]


def indexes(desk):
    """Builds one index after another, and names each."""
    grouped = {"group_by": ["year", "field"]}
    rows = [f"{2011 + at % 3},f{at % 32},{p}" for at, p in enumerate(p_values(450, 1, kept=0.2))]
    rows += ["2014,,<.05"] * 60 + ["2013,,0.05"]
    lenient = desk.study("lenient", "p\n0.5\n", settings={"gamma": 0.05})
    for name in ("selected literature", "one more result"):
        rows.append("2011,f1,0.001")
        named = csv("doi,year,field,p", [f"d{at},{row}" for at, row in enumerate(rows)])
        desk.build(desk.study("field", named, settings=grouped | {"paper": "doi"}), lenient, **grouped)
        yield name
    desk.build(desk.study("field", csv("p", p_values(300, 2)), settings={"prior_null": 0.999}))
    yield "unselected literature"
    desk.build(desk.study("field", csv("p", p_values(300, 3, kept=0)), settings={"group_by": ["absent"]}))
    yield "significant results only"
    write(
        desk.folder / str(desk.analysed + 1), {"edited.edits.csv": "id,role,label\na,nuisance,\nb,,Recall\n"}
    )
    desk.build(
        desk.study(
            "edited", "id,t,df,p\na,,,.5\nb,1,30,.01\n", title="A title", journal="A journal", year=2020
        ),
        desk.study("meta", csv("estimate,se", ["0.3,0.2"] * 30), settings={"pool": True}),
        desk.study("held", "p\n0.0001\n", settings={"family_size": 900, "gamma": 0.05}, report="report.pdf"),
        desk.study("screen", csv("p", ["0.5"] * 10_001)),
        desk.study("part", "p\n.01\n", state=State.INCOMPLETE, message="row 3: no number", problems=2),
        Listed("essay", State.NO_TEST),
        Listed("old", State.OUT_OF_DATE, "it cannot be read"),
        group_by=["journal"],
    )
    yield "studies of every kind"
    essays = [Listed(f"essay{at}", State.NO_TEST) for at in range(101)]
    for failed in (1, 9):
        desk.build(*essays, *(Listed(f"bad{at}", State.FAILED, "it cannot be read") for at in range(failed)))
        yield f"{failed} failed"


def abridged(lines, seen):
    """A line that has come before, but for its numbers, is given by its first words and once in a case."""
    first = {}
    for line in filter(None, lines):
        first.setdefault(DIGITS.sub("#", line), line)
    for pattern, line in first.items():
        yield f"  ({' '.join(pattern.split()[:2])})" if pattern in seen else f"\n{line}"
        seen.add(pattern)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The lines of each document by its kind and case, and the branches that were taken."""
    found, pages = {}, []
    with watching() as branches, patch.object(pdf, "to_pdf", lambda page, _: pages.append(page) or b""):
        for name, case in CASES.items():
            for document, lines in documents_of(case, tmp_path_factory.mktemp("case")):
                found.setdefault(document, {})[name] = lines
        for name in indexes(Desk(tmp_path_factory.mktemp("index"))):
            found.setdefault("index", {})[name] = lines_of(lxml.html.fromstring(pages[-1]))
    return found, branches


@pytest.mark.parametrize("document", ["report", "supplement", "manuscript", "queries", "calc", "index"])
def test_the_words_are_those_that_were_approved(written, document):
    cases, seen = written[0][document], set()
    if document == "supplement":
        seen = {DIGITS.sub("#", line) for lines in written[0]["report"].values() for line in lines}
    text = "".join(f"== {name}{''.join(abridged(lines, seen))}\n\n" for name, lines in cases.items())
    path = APPROVED / f"{document}.txt"
    if os.environ.get("NULLBOUND_APPROVE"):
        path.write_text(text, "utf-8")
    assert text.splitlines() == path.read_text("utf-8").splitlines()
    assert not blemishes("\n".join(line for lines in cases.values() for line in lines))


def test_every_branch_that_has_words_is_taken(written):
    branches = written[1]
    lines = (
        (TEMPLATES / name).read_text("utf-8").splitlines()[line - 1]
        for name, line, *_ in sorted(branches.worded - branches.taken)
    )
    assert [line for line in lines if not any(part in line for part in NO_CASE_KNOWN)] == []
