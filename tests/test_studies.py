"""Which files are read, and that none comes from outside a study."""

import pytest

import nullbound
from nullbound import InputError
from nullbound.results.reasons.files import Passed
from nullbound.settings import combine
from nullbound.studies import as_study, survey
from support import write

TABLE = "id,p\nx,0.01\n"
CLUTTER = {
    Passed.NOTES: [
        "notes.txt",
        "Lab notes 2024-05.docx",
        "TODO.md",
        "call with Ann.txt",
        "my notes from the meeting in May.md",
        "notes_for_Ann.txt",
        "cover letter.docx",
    ],
    Passed.BACKUP: [
        "results.csv~",
        "results.csv.bak",
        "#results.csv#",
        "results_backup.csv",
        "old/results.csv",
    ],
    Passed.COPY: ["results - Copy.csv", "results copy 2.csv", "Copy of results.csv", "results_old.csv"],
    Passed.SCRIPT: ["analysis.R", "model.py", "Makefile", "run.do"],
    Passed.PICTURE: ["figure 1.PNG", "plot.svg"],
    Passed.RAW_DATA: ["subjects.sav", "fit.rds"],
    Passed.SUPPORT: ["references.bib", "LICENSE"],
}
RESULTS = [
    "A note on power.docx",
    "copy number.csv",
    "private schools.csv",
    "meetings paper.docx",
    "cnv copy.csv",
    "old adults.csv",
    "young vs old.csv",
]


def contents(folder, **overrides):
    study = as_study(folder)
    return study.files(study.settings({}, overrides))


def test_what_a_study_folder_passes_over(tmp_path):
    clutter = {name: why for why, names in CLUTTER.items() for name in names} | {
        "results (1).csv": Passed.COPY
    }
    write(tmp_path, dict.fromkeys([*clutter, *RESULTS, "results.csv", "README.md", "study.edits.csv"], TABLE))
    found = contents(tmp_path)
    assert set(found.read) == {*RESULTS, "results.csv"} and found.edits == tmp_path / "study.edits.csv"
    assert found.passed_over == {
        name.replace("old/results.csv", "old/"): why for name, why in clutter.items()
    }


def test_notes_and_copies_count_for_nothing(tmp_path):
    files = {
        "results.csv": TABLE,
        "results - Copy.csv": TABLE,
        "notes.txt": "Secret: p = .0001",
        "a.R": "x <- 1",
    }
    write(tmp_path, files | {"study.yaml": ""})
    assert list(nullbound.analyze(tmp_path)["p"]) == [0.01]


def test_what_a_folder_of_studies_passes_over(tmp_path):
    names = ["a.csv", "a - Copy.csv", "a (1).csv", "a.edits.xlsx", "notes.txt", "fit.R", "archive/b.csv"]
    write(tmp_path, dict.fromkeys(names, TABLE) | {"a (2).csv": "p\n0.5\n", "notes 2/study.yaml": ""})
    found = survey(tmp_path, combine())
    assert [study.name for study in found.studies] == ["a (2)", "a", "notes 2"]
    assert set(found.passed_over) == {"a - Copy.csv", "a (1).csv", "notes.txt", "fit.R", "archive"}
    assert found.studies[1].edits() == tmp_path / "a.edits.xlsx"


def test_a_study_of_nothing_but_clutter_says_so(tmp_path):
    with pytest.raises(InputError, match=r"(?s)none of its files was read.*notes\.txt"):
        contents(write(tmp_path, {"notes.txt": TABLE}))


@pytest.mark.parametrize(
    ("patterns", "read"),
    [
        (["notes.txt"], ["notes.txt"]),
        (["*.csv"], ["a.csv", "b[1].csv"]),
        (["b[1].csv", "*.xlsx"], ["b[1].csv"]),
        (["**/c.csv"], ["sub/deep/c.csv"]),
        (["sub"], ["sub/d.csv", "sub/deep/c.csv"]),
    ],
)
def test_files(tmp_path, patterns, read):
    write(tmp_path, dict.fromkeys(["a.csv", "b[1].csv", "notes.txt", "sub/d.csv", "sub/deep/c.csv"], TABLE))
    found = contents(tmp_path, files=patterns)
    assert list(found.read) == read and set(found.passed_over.values()) == {Passed.NOT_NAMED}


@pytest.mark.parametrize("pattern", ["../private/a.csv", "{}/private/*", "typo.csv", "a**b", "*.xlsx"])
def test_files_that_cannot_be_meant(tmp_path, pattern):
    write(tmp_path, {"study/a.csv": TABLE, "private/a.csv": TABLE})
    with pytest.raises(InputError, match="`files`"):
        contents(tmp_path / "study", files=[pattern.format(tmp_path)])


@pytest.fixture
def study(tmp_path):
    write(tmp_path, {"in/study/a.csv": TABLE, "private/b.csv": TABLE, "private/style.yaml": "paper: A4\n"})
    return tmp_path / "in/study"


@pytest.mark.parametrize(
    ("target", "name"), [("../../private/b.csv", "link"), ("../../private", "link/b.csv")]
)
def test_a_link_that_leaves_a_study(study, target, name):
    (study / "link").symlink_to(target)
    for settings in ({}, {"files": ["*"]}):
        found = contents(study, **settings)
        assert list(found.read) == ["a.csv"] and list(found.passed_over.values()) == [Passed.LINK]
    assert list(contents(study, follow_links=True).read) == ["a.csv", name]


def test_links_inside_a_study(study):
    for name, target in {"0.csv": "a.csv", "up": ".", "loop": "loop"}.items():
        (study / name).symlink_to(target)
    found = contents(study)
    assert list(found.read) == ["a.csv", "loop"] and found.passed_over == {"0.csv": Passed.SAME_FILE}


@pytest.mark.parametrize("target", ["private/b.csv", "private"])
def test_a_study_that_is_a_link(tmp_path, study, target):
    (tmp_path / "in/link").symlink_to(tmp_path / target)
    linked = survey(tmp_path / "in", combine()).studies[0]
    with pytest.raises(InputError, match="follow_links"):
        linked.settings({}, {})
    assert linked.files(linked.settings({"follow_links": True}, {})).read
    assert contents(tmp_path / "in/link").read  # the person who runs it named the link


@pytest.mark.parametrize("name", ["study.yaml", "study.edits.csv"])
def test_settings_and_edits_behind_a_link(study, name):
    (study / name).symlink_to("../../private/style.yaml")
    with pytest.raises(InputError, match=f"{name} is a link"):
        contents(study)


@pytest.mark.parametrize(
    "line", ["templates: ..", "templates: out", "templates: own", "style: ../../private/style.yaml"]
)
def test_paths_that_leave_a_study(study, line):
    write(study, {"study.yaml": line, "own/style.css": ""})
    (study / "out").symlink_to("../../private")
    (study / "own/report.html.j2").symlink_to("../../../private/b.csv")
    with pytest.raises(InputError, match="leads outside the study"):
        contents(study)
    assert contents(study, follow_links=True).read


def test_paths_that_are_allowed(tmp_path, study):
    write(study, {"study.yaml": "templates: own", "own/report.html.j2": ""})
    assert list(contents(study).read) == ["a.csv"]
    outside = {"templates": str(tmp_path / "private")}
    assert as_study(study).settings({}, outside).templates == outside["templates"]


def test_a_study_cannot_trust_itself(study):
    with pytest.raises(InputError, match="cannot set `follow_links`"):
        contents(write(study, {"study.yaml": "follow_links: true"}))


def test_a_sheet_of_edits_without_its_study_is_named(tmp_path):
    names = ["a.csv", "a.edits.csv", "gone.edits.xlsx", "b/b.csv", "b/b.edits.csv", "b/study.edits.csv"]
    write(tmp_path, dict.fromkeys(names, TABLE))
    assert survey(tmp_path, combine()).passed_over == {"gone.edits.xlsx": Passed.STRAY_EDITS}
    for settings in ({}, {"files": ["*.csv"]}):
        assert contents(tmp_path / "b", **settings).passed_over == {"b.edits.csv": Passed.STRAY_EDITS}
