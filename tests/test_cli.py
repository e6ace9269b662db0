"""The commands other than `run`, and settings."""

import io
import sys

import pandas as pd
import pytest

import nullbound
from nullbound.cli import main
from support import cli, one, write


@pytest.fixture
def call(capfd):
    def run(*words):
        status = main([str(word) for word in words])
        sys.stdout.flush()
        return status, *capfd.readouterr()

    return run


def test_table_prints_results_and_sets_the_status(tmp_path, call):
    write(
        tmp_path,
        {"good.csv": "id,p\na,0.001\n", "mixed.csv": "id,p\na,0.001\nb,2\n", "none.csv": "a,b\n1,2\n"},
    )
    status, out, err = call("table", tmp_path / "good.csv", "--set", "gamma=1/20")
    assert (status, err, pd.read_csv(io.StringIO(out))["bound_ratio"][0]) == (0, "", pytest.approx(0.02))
    status, out, err = call("table", tmp_path / "mixed.csv")
    assert status == 1 and "mixed.csv, row 3" in err and len(pd.read_csv(io.StringIO(out))) == 2
    assert call("table", tmp_path / "none.csv")[:2] == (2, "")
    assert call("table", tmp_path / "absent.csv")[0] == 2


def test_no_spreadsheet_runs_our_csv(tmp_path, call):
    write(tmp_path, {"a.csv": "id,label,p,=x\n=1+1,-2+3,0.1,-1.5\n@a,-,0.2,+A1\n"})
    cells = pd.read_csv(io.StringIO(call("table", tmp_path / "a.csv")[1]), dtype=str)[["id", "label", "'=x"]]
    assert cells.to_numpy().tolist() == [["'=1+1", "'-2+3", "-1.5"], ["'@a", "-", "'+A1"]]
    assert nullbound.analyze(tmp_path / "a.csv")["id"][0] == "=1+1"


@pytest.mark.parametrize(
    ("result", "phrases"),
    [
        ("z = 4, one-tailed", ["the two-sided p-value is used"]),
        ("z = 40, p < .001", ["gives p < 10⁻³⁰⁰."]),
        ("t(28) = 3.9", ["p = 0.000549", "is below 9.99%", "Inconclusive", "JZS(√2/4)", "Cohen’s f"]),
        ("t(28) = 3.9, n = 29", ["Cauchy(0, √2/2)", "passes the check", "BF₁₀ = 56.8", "Pr(H₀ | data)"]),
        ("t(2999) = 3.4, n = 3000", ["both right", "H₁, but too weakly to outweigh the prior"]),
        ("t(9999999) = 3.5, n = 10000000", ["both right", "Lindley’s paradox"]),
        ("p = .03", ["uninformative", "not evidence for the null hypothesis"]),
        ("0.00001", ["is below 0.182%"]),
        ("t(18) = 2.90, ns", ["differs from that, and on significance too", "gives no bound"]),
    ],
)
def test_calc(call, result, phrases):
    status, out, _ = call("calc", result)
    assert status == 0 and [phrase for phrase in phrases if phrase not in " ".join(out.split())] == []


@pytest.mark.parametrize("result", ["hello", "r(20) = 1.5", "t = 2"])
def test_calc_refuses(call, result):
    status, out, err = call("calc", result)
    assert (status, out) == (2, "") and err.startswith("nullbound: ")


def test_init_has_examples_that_work_and_overwrites_nothing(tmp_path, call):
    assert call("init", tmp_path / "new")[0] == 0
    found = nullbound.analyze(tmp_path / "new")
    tests = "z t f chi2 r binomial mean welch student fisher estimate ratio p"
    assert set(found["test"]) == set(tests.split()) and set(found["status"]) == {"ok"}
    assert call("init", tmp_path / "new")[0] == 2


def test_later_settings_win(tmp_path, call):
    write(
        tmp_path,
        {
            "mine.yaml": "gamma: 0.1\nprior_null: 0.25\nthreshold: 0.001\n",
            "s/study.yaml": "gamma: 2e-2\nprior_null: 1/5\n",
            "s/a.csv": "p\n0.001\n",
        },
    )
    row = pd.read_csv(
        io.StringIO(
            call("table", tmp_path / "s", "--configfile", tmp_path / "mine.yaml", "--set", "prior_null=0.5")[
                1
            ]
        )
    ).iloc[0]
    assert (row["bound_posterior"], row["conclusion"]) == (pytest.approx(0.025), "inconclusive")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"gama": 0.05}, "did you mean `gamma`"),
        ({"gamma": 1}, "between 0 and 1"),
        ({"prior_null": "1/0"}, "between 0 and 1"),
        ({"bound_at": "q"}, "p, or a fixed level"),
        ({"pool": "perhaps"}, "true or false"),
        ({"model": "cauchy(1)"}, r"cauchy\(location, scale\)"),
        ({"rope": [1, -1]}, "lower limit below"),
        ({"columns": {"pp": "x"}}, "did you mean `p`"),
        ({"test": "wilcoxon"}, "must be one of"),
    ],
)
def test_wrong_settings(settings, message):
    with pytest.raises(nullbound.InputError, match=message):
        one(settings, p=0.1)


def test_without_pango_only_pdfs_fail(tmp_path):
    write(
        tmp_path,
        {"a.csv": "p\n0.001\n", "lacking/weasyprint.py": "raise OSError('cannot load library libpango')"},
    )
    env = {"PYTHONPATH": str(tmp_path / "lacking")}
    run = cli("run", "a.csv", cwd=tmp_path, env=env)
    assert (
        run.returncode == 2
        and "Pango" in run.stderr
        and "install" in run.stderr
        and "Traceback" not in run.stderr
    )
    assert (
        cli("table", "a.csv", cwd=tmp_path, env=env).returncode
        == cli("calc", "z = 3", env=env).returncode
        == 0
    )


def test_table_of_a_folder_names_each_study_and_a_paper_without_tests_is_no_problem(tmp_path, call):
    files = {
        "a.csv": "p,email\n0.001,me@example.org\n",
        "b.md": "It rose, z = 2.5, p = .012.",
        "c.md": "An essay.",
    }
    status, out, err = call("table", write(tmp_path, files))
    table = pd.read_csv(io.StringIO(out))
    assert (status, err, table["study"].tolist()) == (0, "", ["a", "b"]) and "example.org" not in out
    assert nullbound.analyze(tmp_path)["p"].tolist() == pytest.approx(table["p"].tolist())


def test_raw_data_beside_results_is_passed_over_unless_it_is_asked_for(tmp_path, call):
    write(
        tmp_path, {"study.yaml": "title: S", "a.csv": "p\n0.001\n", "raw.csv": "who,height\nA,1.7\nB,1.8\n"}
    )
    status, out, _ = call("table", tmp_path)
    assert (status, len(pd.read_csv(io.StringIO(out)))) == (0, 1)
    status, _, err = call("table", tmp_path, "--set", "files=*.csv")
    assert status == 1 and "raw.csv" in err


def test_table_sends_no_escape_character_towards_a_terminal(tmp_path):
    write(tmp_path, {"a.csv": "label,p\n\x1b[2Jgone,0.001\n"})
    out = cli("table", tmp_path / "a.csv").stdout
    assert "gone" in out and "\x1b" not in out
