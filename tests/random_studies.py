"""Seeded studies of every kind of result, with results.csv read back as a user's program would read it."""

import csv
import io
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

import numpy as np
from scipy import stats

import documenting
from nullbound.analysis.export import write_results
from nullbound.figures import FULL, draw
from nullbound.printing.style import Style

COLUMNS = ["id", "role", "family", "model", "t", "n", "estimate", "se", "p"]
SIZES = (1, 2, 4, 7, 12, 30, 90, 3, 1, 2, 5, 20)
OPTIONS = {
    "prior_null": ["10/11", "10/11", 0.5, 0.8, 0.996],
    "gamma": [0.005, 0.005, 0.05, 0.002],
    "bound_at": ["p", "p", "p", "p", 0.0002],
    "threshold": [0.05, 0.05, 0.1],
    "alpha": [0.05, 0.05, 0.01],
    "family_size": ["", "", "", 900],
}


@dataclass
class Drawn:
    study: documenting.Study

    @cached_property
    def results(self):
        file = io.BytesIO()
        write_results([self.study.findings], file)
        rows = csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig")))
        return [SimpleNamespace(**{name: _value(cell) for name, cell in row.items()}) for row in rows]

    @cached_property
    def findings(self):
        """By id, in the documents' order."""
        own = [row for row in self.results if row.role in ("finding", "primary")]
        return {row.id: row for row in sorted(own, key=lambda row: row.role != "primary")}

    def leading(self, most):
        """The ids of the primary findings, and then of the smallest p-values."""
        rows = self.findings.values()
        rest = sorted(
            (row for row in rows if row.role != "primary"), key=lambda row: (row.p_relation == ">", row.p)
        )
        return [row.id for row in (*(row for row in rows if row.role == "primary"), *rest)][:most]

    @property
    def listed(self):
        return self.leading(80 if len(self.findings) <= 80 else 25)

    def named(self, text):
        """The finding whose number and id begin the text."""
        number, name = text.replace(":", " ").split()[:2]
        assert list(self.findings)[int(number.rstrip(".")) - 1] == name
        return self.findings[name]

    @cached_property
    def page(self):
        return self.study.page()

    @cached_property
    def text(self):
        return "\n".join(documenting.blocks(self.page))

    @cached_property
    def figures(self):
        return draw(self.study.view, Style(), FULL)


def _value(cell):
    try:
        return float(cell)
    except ValueError:
        return {"": None, "true": True, "false": False}.get(cell, cell)


def _pick(rng, values):
    return values[rng.integers(len(values))]


def _cells(rng):
    t, n = round(_pick(rng, [-1, 1]) * rng.uniform(0.1, 6), 2), int(rng.integers(20, 400))
    p = 2 * stats.t.sf(abs(t), n - 1)
    kinds = [
        {"t": t, "n": n},
        {"t": t, "n": n, "model": _pick(rng, ["point(0.01)", "normal(0, 1)"])},
        {"t": t, "n": n, "p": f"{min(p * _pick(rng, [1, 1, 0.5, 0.1, 7]), 0.9):.2g}"},
        {"estimate": f"{t * 0.2:.4f}", "se": "0.2000"},
        {"p": f"{p:.2g}"},
        {"p": _pick(rng, ["<.0001", "<.001", "<.05", ">.01", "ns", "0.05", "0.005"])},
    ]
    return _pick(rng, kinds)


def random_study(folder, seed):
    rng = np.random.default_rng(seed)
    size = SIZES[seed % len(SIZES)]
    primary, families = min(_pick(rng, [0, 1, 2, 4]), size), _pick(rng, [[""], ["a", "b"]])
    roles = [
        *rng.permutation(["primary"] * primary + [""] * (size - primary)),
        *["cited", "baseline"][: seed % 3],
    ]
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for at, role in enumerate(roles):
        writer.writerow({"id": f"r{at}", "role": role, "family": _pick(rng, families), **_cells(rng)})
    settings = {name: _pick(rng, values) for name, values in OPTIONS.items()}
    return Drawn(documenting.study(folder, file.getvalue(), reports="full", **settings))


def random_meta_analysis(folder, seed):
    """Of differences for an even seed, and of ratios for an odd one."""
    rng = np.random.default_rng(seed)
    se = rng.uniform(0.05, 0.5, (4, 12, 25, 40)[seed // 2 % 4])
    estimate = rng.normal(_pick(rng, [0, 0.3, -0.9]) + _pick(rng, [0, 3]) * se, np.hypot(se, 0.15))
    header, shown = (
        ("id,OR,ci_low,ci_high", np.exp) if seed % 2 else ("id,estimate,ci_low,ci_high", np.positive)
    )
    cells = shown(estimate[:, None] + se[:, None] * [0, -1.959964, 1.959964])
    rows = [f"r{at}," + ",".join(f"{each:.5f}" for each in row) for at, row in enumerate(cells)]
    return Drawn(documenting.study(folder, documenting.csv(header, rows), reports="full", pool="true"))
