import pytest

import nullbound
from nullbound.clutter import is_loose_prose

NOTE = "Ann reran it without the outlier and got t(27) = 3.9, p = .0005. Keep that to ourselves for now.\n"


@pytest.mark.parametrize(
    "name, text, beside, is_note",
    [
        ("ann.txt", NOTE, "a.csv", True),
        ("status.md", f"# Tuesday\n\n- {NOTE}", "a.tsv.gz", True),
        ("ann.txt", NOTE, "a.docx", False),
        ("ann.txt", NOTE, "codebook.xlsx", False),
        ("study 2.txt", NOTE, "a.csv", False),
        ("ann.md", f"## 3. Results\n\n{NOTE}", "a.csv", False),
        ("ann.txt", NOTE * 200, "a.csv", False),
        ("ann.txt", "recall: t(28) = 2.1, p = .04\nspeed: t(30) = 2.9, p = .007\n", "a.csv", False),
        ("ann.txt", f"{NOTE * 3}term  estimate  p\ndose  0.31  0.02\n", "a.csv", False),
        (
            "ann.txt",
            "label,p\nrecall after a night of sleep,0.02\nrecall after a day awake,0.3",
            "a.csv",
            False,
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_short_prose_beside_a_table_is_notes(tmp_path, name, text, beside, is_note, encoding):
    (tmp_path / name).write_text(text, encoding)
    assert is_loose_prose(tmp_path / name, [name, beside]) == is_note


@pytest.mark.parametrize("settings, count", [("", 1), ("files: [a.csv, ann.txt]", 2)])
def test_such_notes_count_only_if_they_are_named(tmp_path, settings, count):
    for name, text in {"a.csv": "p\n0.01\n", "ann.txt": NOTE, "study.yaml": settings}.items():
        (tmp_path / name).write_text(text)
    assert len(nullbound.analyze(tmp_path)) == count
