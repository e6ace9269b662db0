"""Exactly what is stale is rebuilt, through each way of starting the workflow."""

import os
import shutil

import pandas as pd
import pytest

from nullbound.pipeline.index import FILES
from support import ROOT, SNAKEMAKE, cli, says, stamps, touched, write

STUDIES = {
    "in/a.csv": "id,p\nx,0.0001\n",
    "in/b/study.yaml": "gamma: 0.05\n",
    "in/b/data.csv": "id,p\ny,0.002\n",
}
INDEX = {*FILES, ".nullbound-index.json"}


def bound(out, study):
    return pd.read_csv(out / study / "results.csv")["bound_ratio"][0]


def rebuilt(folder, *words, env=None):
    before = stamps(folder / "results")
    run = cli("run", "in", *words, cwd=folder, env=env)
    assert run.returncode == 0, run.stderr
    return {"index" if name in INDEX else name for name in touched(before, folder / "results")}


def test_inputs_and_settings(tmp_path):
    write(tmp_path, STUDIES)
    out, path = tmp_path / "results", tmp_path / "in/a.csv"
    assert rebuilt(tmp_path) == {"a", "b", "index"}
    path.touch()
    assert rebuilt(tmp_path) == set()

    path.write_text("id,p\nx,0.0002\n")
    os.utime(path, (1e9, 1e9))
    assert rebuilt(tmp_path) == {"a", "index"} and bound(out, "a") == pytest.approx(0.04)
    path.write_text(STUDIES["in/a.csv"])
    assert rebuilt(tmp_path) == {"a", "index"} and bound(out, "a") == pytest.approx(0.02)

    assert rebuilt(tmp_path, "--set", "gamma=0.05") == {"a", "index"}  # b has that already
    write(tmp_path, {"in/b/study.yaml": "gamma: 0.05\ntitle: Renamed\n"})
    assert rebuilt(tmp_path, "--set", "gamma=0.05") == {"b", "index"}
    assert len(list((out / "b/history").iterdir())) == 1

    (out / "b/report.pdf").unlink()
    (out / "index.pdf").unlink()
    assert rebuilt(tmp_path, "--set", "gamma=0.05") == {"b", "index"}
    says(out / "b/report.pdf", "Renamed")


def test_templates_code_and_libraries(tmp_path):
    write(tmp_path, {"in/a.csv": STUDIES["in/a.csv"]})
    copy = tmp_path / "copy"
    for name in ("workflow", "config", "profiles", "templates"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "Snakefile", copy)
    env = {"PYTHONPATH": str(copy / "workflow")}
    rebuilt(tmp_path, env=env)

    def edit(path, old, new):
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        os.utime(path, (1e9, 1e9))

    edit(copy / "templates/report.html.j2", "{% block body %}", "{% block body %}Nothing but summaries")
    assert "a" in rebuilt(tmp_path, env=env)
    says(tmp_path / "results/a/report.pdf", "Nothing but summaries")

    write(
        copy / "workflow",
        {"scipy-99.dist-info/METADATA": "Metadata-Version: 2.1\nName: scipy\nVersion: 99\n"},
    )
    assert "a" in rebuilt(tmp_path, env=env)
    says(tmp_path / "results/a/report.pdf", "SciPy 99")
    assert len(list((tmp_path / "results/a/history").iterdir())) == 1

    edit(copy / "workflow/nullbound/stats/bounds.py", "return alpha / gamma", "return 2 * alpha / gamma")
    assert "a" in rebuilt(tmp_path, env=env) and bound(tmp_path / "results", "a") == pytest.approx(0.04)
    assert list(pd.read_csv(tmp_path / "results/a/changes.csv")["cause"]) == ["software"]


def test_plain_snakemake_equals_run(tmp_path):
    write(tmp_path, STUDIES | {"mine.yaml": "gamma: 0.01\n"})
    words = [
        "--snakefile",
        ROOT / "Snakefile",
        "--cores",
        "all",
        "--configfile",
        "mine.yaml",
        "--config",
        "studies=in",
        "prior_null=1/2",
    ]
    run = cli(*words, cwd=tmp_path, command=SNAKEMAKE)
    assert run.returncode == 0, run.stderr
    assert [bound(tmp_path / "results", name) for name in "ab"] == pytest.approx([0.01, 0.04])
    assert rebuilt(tmp_path, "--configfile", "mine.yaml", "--set", "prior_null=0.5") == set()

    write(tmp_path, {"in/a.csv": "id,p\nx,0.0001\nz,3\n"})
    for _ in range(2):
        run = cli(*words, cwd=tmp_path, command=SNAKEMAKE)
        assert run.returncode == 1 and "a.csv, row 3" in run.stderr


def test_as_a_module(tmp_path):
    snakefile = f"""
module nullbound:
    snakefile: {str(ROOT / "workflow/Snakefile")!r}
    config: {{"studies": "a.csv", "out": "bounds", "gamma": 0.05}}

use rule * from nullbound as nullbound_*
"""
    write(tmp_path, {"a.csv": STUDIES["in/a.csv"], "Snakefile": snakefile})
    run = cli("--cores", "2", "nullbound_all", cwd=tmp_path, command=SNAKEMAKE)
    assert run.returncode == 0, run.stderr
    assert (
        bound(tmp_path / "bounds", "a") == pytest.approx(0.002) and (tmp_path / "bounds/index.pdf").exists()
    )


def test_awkward_names_and_files_that_are_no_studies(tmp_path):
    names = ["a{b}.csv", "a b.csv", "a-b.csv", "twin.csv", "twin.tsv", "données [1]'$x.csv"]
    write(
        tmp_path / "in {x}",
        dict.fromkeys(names, "p\n0.01\n") | dict.fromkeys(["README.md", ".hidden", "~$a.xlsx"], "nothing"),
    )
    before = stamps(tmp_path / "in {x}")
    run = cli("run", ".", "--out", "out {y}", "--set", "title=No: 1, {z}", cwd=tmp_path / "in {x}")
    assert run.returncode == 0, run.stderr
    studies = pd.read_csv(tmp_path / "in {x}/out {y}/index.csv")
    assert sorted(studies["study"]) == sorted(
        ["a{b}", "a b", "a-b", "twin.csv", "twin.tsv", "données [1]'$x"]
    )
    assert set(studies["title"]) == {"No: 1, {z}"} and before.items() <= stamps(tmp_path / "in {x}").items()
    assert "Inconclusive for 6 findings in 6 studies" in run.stdout and "index.pdf" in run.stdout


@pytest.mark.parametrize(
    "words",
    [["absent"], ["empty"], ["in", "--set", "gama=1"], ["in", "--out", "in"], ["in/b", "--out", "in"]],
)
def test_nothing_could_be_done(tmp_path, words):
    write(tmp_path, STUDIES | {"empty/README": ""})
    run = cli("run", *words, cwd=tmp_path)
    assert run.returncode == 2 and run.stderr.count("\n") == 1 and not (tmp_path / "results").exists()


def everything_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if ".snakemake" not in path.parts}


def test_files_by_name_lost_files_and_dry_runs(tmp_path):
    write(tmp_path, STUDIES)
    out = tmp_path / "results"
    words = ["--snakefile", ROOT / "Snakefile", "--config", "studies=in", "--cores", "2"]
    dry = cli("run", "in", "--", "--dry-run", cwd=tmp_path)
    assert dry.returncode == 0 and "in/b/data.csv" in dry.stdout and not out.exists()

    targets = "results/a/report.pdf", "results/a/figures/glance.svg"
    run = cli(*words, *targets, cwd=tmp_path, command=SNAKEMAKE)
    assert run.returncode == 0, run.stderr
    assert (out / "a/report.pdf").exists() and not (out / "b").exists()

    (findings,) = out.rglob("findings.parquet")
    findings.unlink()
    (out / "a/report.html").rename(out / "report.html")
    before = everything_in(out)
    assert cli(*words, "--dry-run", cwd=tmp_path, command=SNAKEMAKE).returncode == 0
    assert everything_in(out) == before

    (out / "report.html").rename(out / "a/report.html")
    assert rebuilt(tmp_path) == {"a", "b", "index"} and pd.read_parquet(findings)["p"].item() == 0.0001

    before = stamps(out / "a")
    write(tmp_path, {"in/a.csv": "id,p\nx,oops\n"})
    (temporary := tmp_path / "temporary").mkdir()
    run = cli("run", "in", "--", "results/a/report.pdf", cwd=tmp_path, env={"TMPDIR": str(temporary)})
    assert run.returncode == 2 and "a.csv, row 2" in run.stderr
    assert not list(temporary.glob("out-of-date-*"))
    assert before.keys() == stamps(out / "a").keys() and bound(out, "a") == pytest.approx(0.02)


def test_studies_without_documents_share_jobs(tmp_path):
    write(tmp_path, {f"in/{number:02}.csv": f"p\n{number}e-4\n" for number in range(1, 41)})
    run = cli("run", "in", "--set", "reports=none", "--", "--keep-going", cwd=tmp_path)
    assert run.returncode == 0 and 2 <= run.stderr.count("rule tabulate:") <= 16
    bounds = [bound(tmp_path / "results", f"{number:02}") for number in range(1, 41)]
    assert bounds == pytest.approx([number * 1e-4 / 0.005 for number in range(1, 41)])
    write(tmp_path, {"in/07b.csv": "p\n0.5\n"})
    assert rebuilt(tmp_path, "--set", "reports=none") == {"07b", "index"}


def test_a_run_leaves_no_temporary_files(tmp_path):
    write(tmp_path, {"a.csv": "p\n0.001\n", "temporary/.keep": ""})
    assert cli("run", "a.csv", cwd=tmp_path, env={"TMPDIR": str(tmp_path / "temporary")}).returncode == 0
    left = {path.name for path in (tmp_path / "temporary").iterdir()}
    assert {name for name in left if not name.startswith("_jinja2-cache")} == {".keep"}
