"""What differs between two tables of findings.

Results are matched by id, or by content where there is none, so the order of rows never matters.
"""

import polars as pl

from nullbound.analysis.columns import FINDINGS, INPUTS
from nullbound.results.record import Hypothesis, Role, Status

c = pl.col

# What a result is made of. A manuscript's sentence can be reworded without changing the result.
CONTENT = [
    "family",
    "test",
    "p_reported",
    "p_reported_relation",
    *(name for name in INPUTS if name != "sentence"),
]
SHOWN = ["status", "p", "bound_posterior", "conclusion", "check"]
WORDS = ["status", "p_relation", "bound_status", "conclusion", "check", "model", "consistency", "alternative"]
PURPOSE = {"role": Role.FINDING, "hypothesis": Hypothesis.DIFFERENCE}  # and what an empty cell means
NUMBERS = [
    "log10_p",
    "bound_ratio",
    "bound_posterior",
    "check_p",
    "log10_bf10",
    "posterior_null",
    "rope_share",
    "power",
]
NAMES = ["id", "label", "source"]
NONE = pl.DataFrame(
    schema={"change": pl.String, "reversed": pl.Boolean, "cause": pl.String, "what": pl.String}
    | dict.fromkeys(NAMES, pl.String)
    | {name + when: FINDINGS[name] for name in SHOWN for when in ("_before", "")}
)


def _with_every_column(table: pl.LazyFrame) -> pl.LazyFrame:
    present = table.collect_schema()
    return table.with_columns(
        pl.lit(None, kind).alias(name) for name, kind in (FINDINGS | INPUTS).items() if name not in present
    ).with_columns(c(name).fill_null(default.value) for name, default in PURPOSE.items())


def _keyed(table: pl.LazyFrame) -> pl.LazyFrame:
    """With hashes of each row's content and name. They are not stored, since they vary with the library."""
    # A reported p stops at 1e-300, but its log does not.
    tiny = pl.when(c("p_reported") <= 1e-300).then("log10_p").alias("tiny")
    content = pl.struct(*CONTENT, tiny).hash()
    name = pl.when(c("id").is_not_null()).then(pl.struct("id").hash())
    return _with_every_column(table).with_row_index("at").with_columns(content=content, name=name)


def _collect(query: pl.LazyFrame) -> pl.DataFrame:
    return query.collect(engine="streaming")


def _pair(before: pl.DataFrame, now: pl.DataFrame, key_before: pl.Expr, key_now: pl.Expr) -> pl.DataFrame:
    """The nth row with a key before goes with the nth now."""
    sides = [side.select("at", key=key).drop_nulls() for side, key in ((before, key_before), (now, key_now))]
    sides = [
        side.with_columns(
            nth=pl.int_range(pl.len(), dtype=pl.UInt32).over("key")
            if side["key"].n_unique() < len(side)
            else pl.lit(0, pl.UInt32)
        )
        for side in sides
    ]
    return sides[1].join(sides[0], on=["key", "nth"], suffix="_before").select("at", "at_before")


def between(
    before: pl.LazyFrame, now: pl.LazyFrame, settings: bool, software: bool, data: bool = True
) -> pl.DataFrame:
    """`settings`, `software` and `data` (the study's files) say whether those differ between the two runs."""
    tables = [_keyed(table).filter(c("status") != Status.SKIPPED.value) for table in (before, now)]
    # An entry without roles was written when files were read differently and manuscripts gave no ids.
    read_otherwise = software and "role" not in before.collect_schema()
    # Hashing the findings to six digits finds the few rows that need a closer look.
    outcome = pl.struct(*WORDS, *PURPOSE, *(c(name).cast(pl.Float32) for name in NUMBERS)).hash()
    keys = [c("at", "name", "content"), c("label").hash(), outcome.alias("outcome")]
    if read_otherwise:
        numbers = pl.struct("p_reported", "p_reported_relation", "statistic").hash()
        keys.append(pl.when(c("p_reported").is_not_null()).then(numbers).alias("numbers"))
    old, new = (_collect(table.select(keys)) for table in tables)
    pairs = _suspects(old, new)
    if not len(pairs):
        return NONE

    others = [name for name, differ in (("settings", settings), ("software", software)) if differ]
    of_row = ["data", "software"] if read_otherwise else ["data"]
    rows_differ = len(old) != len(new) or old["content"].sum() != new["content"].sum()
    # A row that is itself the same can still change with its family, or through a column such as `model`.
    by_family = ~pl.any_horizontal(_differs(name) for name in (*WORDS, *NUMBERS) if name != "conclusion")
    by_family |= _differs("conclusion") & ~_differs("bound_posterior")
    cause = (
        pl.when(pl.any_horizontal(map(_differs, ("content", *PURPOSE))))
        .then(_either(of_row if data else others))
        .when(by_family)
        .then(_either(["data"] * (data and rows_differ) + others))
        .otherwise(_either(others))
    )
    # The same files, read another way, are news only where a finding differs.
    watched = [*WORDS, *NUMBERS] + ([] if read_otherwise and not data else ["content", *PURPOSE])
    return _described(_side_by_side(pairs, *tables).filter(pl.any_horizontal(map(_differs, watched))), cause)


def _either(causes: list[str]) -> pl.Expr:
    return pl.lit(" or ".join(causes) or "data")


def _suspects(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """The places, before and now, of the rows that may have changed, from the surest match to the loosest."""
    exact = ("name", "content", "label", "outcome")
    steps = [(key, key) for key in (*(pl.struct(exact[:n]).hash() for n in (4, 3, 2)), c("name"))]
    # A result that had no id, and has been given one, is still the same result.
    steps += [
        (pl.when(c("name").is_null()).then(name), c(name)) for name in ("content", "numbers") if name in old
    ]
    found = []
    for keys in steps:
        if len(old) and len(new):
            found.append(pairs := _pair(old, new, *keys))
            old = old.join(pairs, left_on="at", right_on="at_before", how="anti", maintain_order="left")
            new = new.join(pairs, on="at", how="anti", maintain_order="left")
    return pl.concat([*found[1:], new.select("at"), old.select(at_before="at")], how="diagonal")


def _side_by_side(pairs: pl.DataFrame, before: pl.LazyFrame, now: pl.LazyFrame) -> pl.DataFrame:
    columns = list(dict.fromkeys(["at", "content", *CONTENT, *PURPOSE, *NAMES, *SHOWN, *WORDS, *NUMBERS]))
    for table, suffix in ((before, "_before"), (now, "")):
        rows = table.filter(c("at").is_in(pairs["at" + suffix].drop_nulls().implode()))
        pairs = pairs.join(
            _collect(rows.select(c(columns).name.suffix(suffix))), on="at" + suffix, how="left"
        )
    return pairs


def _differs(name: str) -> pl.Expr:
    first, second = c(f"{name}_before"), c(name)
    if name not in NUMBERS:
        return first.ne_missing(second)
    size = pl.max_horizontal(first.abs(), second.abs()) + name.startswith("log10")
    return ((first - second).abs() > 1e-6 * size).fill_null(first.is_null() != second.is_null())


def _named(names: list[str]) -> pl.Expr:
    """Those of these columns that differ."""
    words = (pl.when(_differs(name)).then(pl.lit(name)) for name in names)
    return pl.concat_str(words, separator=", ", ignore_nulls=True).replace("", None)


def _described(both: pl.DataFrame, cause: pl.Expr) -> pl.DataFrame:
    """Reversals first, then other changes, then what was added and removed."""
    added, removed = c("at_before").is_null(), c("at").is_null()
    change = pl.when(added).then(pl.lit("added")).when(removed).then(pl.lit("removed"))
    reversal = (c("conclusion") != c("conclusion_before")) | (c("check") != c("check_before"))
    return (
        both.with_columns(
            *(pl.coalesce(name, f"{name}_before") for name in NAMES),
            change=change.otherwise(pl.lit("changed")),
            what=pl.when(~added & ~removed).then(
                pl.coalesce(_named([*CONTENT, *PURPOSE]), _named([*WORDS, *NUMBERS]))
            ),
            reversed=reversal.fill_null(False),
            cause=cause,
        )
        .sort(~c("reversed"), added | removed, "at", "at_before", nulls_last=True)
        .select(NONE.columns)
    )


def same_rows(before: pl.LazyFrame, now: pl.LazyFrame) -> bool:
    """Whether the two tables hold the same rows, in any order and wherever they came from."""
    if before.collect_schema() != now.collect_schema():
        return False
    rows = pl.struct(
        pl.selectors.string() - pl.selectors.by_name("source", "note", "places", require_all=False),
        c(pl.Float64).cast(pl.Float32),
    ).hash()
    return _collect(before.select(rows.sum())).equals(_collect(now.select(rows.sum())))


def identify(table: pl.LazyFrame, numbers: list[int]) -> pl.DataFrame:
    """The keys of these results (numbered from 1), in the order given."""
    wanted = pl.DataFrame({"at": [number - 1 for number in numbers]}, {"at": pl.UInt32})
    keys = _collect(
        _keyed(table).filter(c("at").is_in(wanted["at"].implode())).select("at", "name", "content")
    )
    return wanted.join(keys, on="at", maintain_order="left")


def bounds_of(table: pl.LazyFrame, keys: pl.DataFrame) -> list[float | None]:
    """The bounds of those results in another run; None where a result is absent or its id is not unique."""
    relevant = c("name").is_in(keys["name"].drop_nulls().implode()) | c("content").is_in(
        keys["content"].implode()
    )
    rows = _collect(_keyed(table).filter(relevant).select("name", "content", "bound_posterior")).rows()
    bounds = []
    for _, name, content in keys.rows():
        same = [bound for other, made_of, bound in rows if made_of == content and other in (name, None)]
        named = [bound for other, _, bound in rows if other == name and name is not None]
        bounds.append(same[0] if same else named[0] if len(named) == 1 else None)
    return bounds
