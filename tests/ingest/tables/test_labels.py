"""What tells a table's results apart in their labels."""

import pytest

from support import table

COMPARED = "Paired t test between the first and the last visit in the"


def labels(folder, *rows, notes=""):
    body = "".join("<tr><td>" + row.replace("|", "<td>").replace("<td>2*", "<td colspan=2>") for row in rows)
    page = f"<meta charset=utf-8><table>{body}<tfoot><tr><td colspan=9>{notes}</table>"
    return list(table(folder, page, "a.html").query("status == 'ok'").label)


@pytest.mark.parametrize(
    ("header", "notes", "expected"),
    [
        ("p†|p‡", "† Crude. ‡ Adjusted for age.", ["Crude", "Adjusted for age"]),
        ("p†|p‡", f"† {COMPARED} drug arm. ‡ {COMPARED} sham arm.", ["… drug arm", "… sham arm"]),
        ("p†|p‡", "† p < .05. ‡ p < .01.", ["column 2", "column 3"]),
    ],
)
def test_footnotes_tell_columns_apart(tmp_path, header, notes, expected):
    found = labels(tmp_path, f"Outcome|{header}", "Pain|0.21|0.04", notes=notes)
    assert found == [f"Pain, {each}" for each in expected]


def test_merged_headings_above_a_row_of_times(tmp_path):
    rows = ["|2*Drug|2*Sham", "Week|6||6|", "|Mean|p|Mean|p", "Pain|3.1|0.21|4.2|0.04"]
    assert labels(tmp_path, *rows) == ["Pain, Drug", "Pain, Sham"]


def test_two_lists_side_by_side_keep_their_own_names(tmp_path):
    rows = ["Patient|B|SE|p|Carer|B|SE|p", "Memory|0.4|0.2|0.046|Strain|0.2|0.2|0.32"]
    assert labels(tmp_path, *rows) == ["Memory", "Strain"]


def test_cells_merged_over_two_columns_are_one_result(tmp_path):
    assert labels(tmp_path, "Term|2*B|2*SE|2*p", "Age|2*0.4|2*0.2|2*0.046") == ["Age"]


@pytest.mark.parametrize(
    ("heading", "label"), [("Statistics", "Age"), ("Test result", "Age"), ("Men", "Age, Men")]
)
def test_a_heading_that_says_nothing_is_left_out(tmp_path, heading, label):
    assert labels(tmp_path, f"Outcome|n|{heading}", "Age|40|t(38) = 2.20, p = .034") == [label]


def test_words_before_the_name_of_an_estimate_tell_columns_apart(tmp_path):
    header = ["|2*Crude mean difference|2*Adjusted mean difference", "Outcome|Estimate|p|Estimate|p"]
    assert labels(tmp_path, *header, "SBP|2.1|0.21|3.0|0.04") == ["SBP, Crude", "SBP, Adjusted"]


def test_a_file_of_data_adds_only_the_factor_that_tells_its_rows_apart(tmp_path):
    rows = [
        f"{yarn},{wool} too,{wool},Ann,0.2" for yarn in ("thin", "thick") for wool in ("merino", "mohair")
    ]
    found = table(tmp_path, "\n".join(["yarn,notes,wool,analyst,p", *rows]))
    assert list(found.label) == ["thin: merino", "thin: mohair", "thick: merino", "thick: mohair"]
