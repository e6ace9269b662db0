"""The text of a column of cells to numbers, however they were spelled."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from nullbound.ingest.containers.glyphs import ON_THE_LINE, SUPERSCRIPTS
from nullbound.stats.arrays import Array

MISSING = {
    *("na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "null", "none", "nr", "nd", "ne", "x"),
    *("?", "_", "#null!", ".", "..", "...", "…", "-", "--", "---", "–", "—", "−"),
    *("ref", "ref.", "(ref)", "(reference)", "reference", "referent"),
    *("", "(omitted)", "(base)", "(empty)", "not estimable"),
}
NOT_SIGNIFICANT = r"^(?:p\s*=?\s*)?(?:n\.?\s?s\.?|not significant|non-?significant)$"
NO_P_VALUE = r"^(?:p[ _-]?rep\b.*|significant|sig\.?|\*+)$"
GROUPED = r"^[-+]?[1-9]\d{0,2}(?:,\d{3})+$", r"^[-+]?[1-9]\d{0,2}(?:\.\d{3})+$"
EITHER_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
NUMBER = r"[-+]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][-+]?\d+)?"
_ON_THE_LINE = dict(zip(SUPERSCRIPTS + "⁺", ON_THE_LINE + "+", strict=True))
_FULL_WIDTH = {chr(ord(char) + 0xFEE0): char for char in "0123456789.,+<>=%()"}
_SIGNS = dict.fromkeys("−–—‐‑‒－﹣", "-") | dict(zip("·≤≥⩽⩾", ".<><>", strict=True))
# Stars, daggers, a letter or a raised number after a number. A raised number after "10" is a power.
FOOTNOTE = (
    r"(?:\s*(?:[*∗⁎†‡§¶#‖|]+|\^[a-z#$](?:\s?,\s?[a-z])*|[ᵃᵇᶜᵈ]+|\([a-e](?:,[a-e])*\)))+\s*(?P<next>$|[(\[±])"
)
RAISED_FOOTNOTE = r"([.,·]\d+|[)\]])(?:[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,]*|\s?[a-d](?:,[a-d])*)$"


@dataclass(frozen=True)
class DecimalMarks:
    """What the unambiguous numbers of a file show about its decimal mark."""

    point: bool = False
    comma: bool = False

    def seeing(self, columns: Iterable[pl.Series]) -> "DecimalMarks":
        point, comma = self.point, self.comma
        for column in columns:
            clear = column.head(20_000)
            clear = clear.filter(~clear.str.contains(r"^\D{0,2}[1-9]\d{0,2}[.,]\d{3}\W{0,3}$"))
            point = point or clear.str.contains(r"^[^.\p{L}]*\.\d+(?:[eE][-+]?\d+)?[^.,]*$").any()
            comma = comma or clear.str.contains(r"^[^,\p{L}]*,\d+(?:[eE][-+]?\d+)?[^.,]*$").any()
        return DecimalMarks(point, comma)


@dataclass(frozen=True)
class Numbers:
    value: Array  # NaN where the cell is missing or unreadable
    unreadable: Array
    ambiguous: Array  # 1,234 with nothing to settle it
    percent: Array
    plain: pl.Series  # each number as Python would write it, with the digits that were typed

    @cached_property
    def parts(self) -> pl.DataFrame:
        """The text of each `mantissa`, its `decimals`, and its `exponent`, which is null if it has none."""
        text, end = pl.col("text"), pl.coalesce("power_at", pl.col("text").str.len_bytes())
        return (
            pl.LazyFrame({"text": self.plain})
            .with_columns(power_at=text.str.find("[eE]"))
            .select(
                mantissa=text.str.head(end),
                decimals=(end.cast(pl.Int64) - text.str.find(".", literal=True) - 1).fill_null(0),
                exponent=text.str.tail(-pl.col("power_at").cast(pl.Int64) - 1).cast(pl.Float64, strict=False),
            )
            .collect()
        )

    @property
    def digits(self) -> tuple[Array, Array]:
        return self.parts["decimals"].to_numpy(), self.parts["exponent"].fill_null(0).to_numpy()

    @cached_property
    def half_step(self) -> Array:
        """How far rounding to the typed digits may have moved each number."""
        decimals, exponent = self.digits
        return 0.5 * 10.0 ** np.clip(exponent - decimals, -300, 100)


def is_missing(text: pl.Series) -> pl.Series:
    return text.str.to_lowercase().is_in(list(MISSING)).fill_null(True)


def matches(text: pl.Series, pattern: str) -> Array:
    return text.str.contains(pattern).fill_null(False).to_numpy()


def tidy(text: pl.Series) -> pl.Series:
    """One spelling of signs and powers of ten, without significance stars or footnote marks."""
    return (
        text.str.to_lowercase()
        .str.replace_all(FOOTNOTE, "${next}")
        .str.replace(RAISED_FOOTNOTE, "${1}")
        .str.replace_many(_SIGNS | _ON_THE_LINE | _FULL_WIDTH)
        .str.replace_all(r"""^['"]|["*†‡§\u200b\u200e\u200f\ufeff]+\s*$""", "")
        .str.replace_all(r"(\d)\s*[x×*⋅]\s*10\s*(?:\^|\*\*)?\s*[({]?\s*([-+]?)\s*(\d+)[)}]?", "${1}e${2}${3}")
        .str.replace(r"^([<>=\s]*)10\s*\^\s*[({]?(-\d+)[)}]?$", "${1}1e${2}")
        .str.strip_chars()
    )


def read_numbers(
    text: pl.Series, marks: DecimalMarks, stored: Array | bool, whole: bool = False, below_ten: bool = False
) -> Numbers:
    """Where numbers are `stored` rather than typed, a point is a decimal mark.

    `whole` is for counts, where 1,234 is thousands; `below_ten` for columns where it cannot be.
    """
    value = text.cast(pl.Float64, strict=False).to_numpy(writable=True)
    unreadable, ambiguous, percent = (np.zeros(len(text), bool) for _ in range(3))
    odd = ~np.isfinite(value) & text.is_not_null().to_numpy()
    is_point_sure = below_ten or marks.point or not (marks.comma or whole)
    point_in_doubt = ~np.broadcast_to(stored | is_point_sure, len(text))
    if point_in_doubt.any():
        odd |= matches(text, EITHER_WAY) & point_in_doubt
    if not odd.any():
        return Numbers(value, unreadable, ambiguous, percent, text)

    rows = np.flatnonzero(odd)
    cells, point_in_doubt = tidy(text.gather(rows)), point_in_doubt[rows]
    percent[rows] = matches(cells, "%$")
    cells = cells.str.replace(r"\s*%$", "").str.replace(r"^([-+])\s+", "${1}")
    spaced = matches(cells, r"^[-+]?\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d+)?$")
    cells = cells.str.replace_all(r"[\s'’]", "").zip_with(pl.Series(spaced), cells)

    either = matches(cells, EITHER_WAY) & (not below_ten)
    only_comma, only_point = marks.comma and not marks.point, marks.point and not marks.comma
    comma_groups, point_groups = (matches(cells, each) & (not below_ten) for each in GROUPED)
    comma_groups &= ~either | only_point | (whole and not only_comma)
    point_groups &= ~either | (whole & point_in_doubt)
    comma_undecided, point_undecided = not (whole or only_comma or only_point), not (whole and marks.comma)
    undecided = np.where(matches(cells, ","), comma_undecided, point_in_doubt & point_undecided)
    ambiguous[rows] = either & undecided
    comma_groups |= matches(cells, r"^[-+]?\d{1,3}(?:,\d{3})+\.\d*$")
    point_groups |= matches(cells, r"^[-+]?\d{1,3}(?:\.\d{3})+,\d*$")
    cells = cells.str.replace_all(",", "", literal=True).zip_with(pl.Series(comma_groups), cells)
    cells = cells.str.replace_all(".", "", literal=True).zip_with(pl.Series(point_groups), cells)
    cells = cells.str.replace(",", ".", literal=True)

    value[rows] = cells.cast(pl.Float64, strict=False).to_numpy()
    value[~np.isfinite(value) | ambiguous] = np.nan
    unreadable[rows] = np.isnan(value[rows]) & ~ambiguous[rows] & ~is_missing(text.gather(rows)).to_numpy()
    return Numbers(value, unreadable, ambiguous, percent, text.clone().scatter(rows, cells))


@dataclass(frozen=True)
class Reported:
    """Reported p-values. The relation is −1 for <, 0 for = and 1 for >."""

    log_p: Array  # NaN where there is none, −inf for a bare 0
    p: Array
    relation: Array
    rounding: Array  # as a share of p
    unreadable: Array
    not_a_p_value: Array  # "significant", or Killeen's p_rep
    printed: pl.Series  # with its relation: "<.001"
    decimals: Array  # infinite where it has a power of ten


def read_p_values(text: pl.Series, alpha: float) -> Reported:
    relation, other = np.zeros(len(text), np.int8), np.zeros(len(text), bool)
    rows = np.flatnonzero((text.cast(pl.Float64, strict=False).is_null() & text.is_not_null()).to_numpy())
    if rows.size:
        cells = tidy(text.gather(rows))
        other[rows] = matches(cells, NO_P_VALUE) | matches(text.gather(rows), r"^\*+$")
        cells = cells.str.replace(NOT_SIGNIFICANT, f">{alpha!r}")
        cells = cells.str.replace(r"^p(?:[ -]?value)?[\s*]*|^[a-z][a-z -]*:\s*", "")
        relation[rows] = matches(cells, "^=?>").astype(np.int8) - matches(cells, "^=?<")
        bare = cells.str.replace(r"^[<>=]{0,2}\s*", "").str.replace(r"^(0?\.) (\d)", "${1}${2}")
        bare = bare.str.replace(r"(\d)(?:\s+\.|\s+n\.?s\.?|\s*\([^()]*[a-z][^()]*\))$", "${1}")
        text = text.clone().scatter(rows, bare.zip_with(bare != "", text.gather(rows)))

    numbers = read_numbers(text, DecimalMarks(), True, below_ten=True)
    decimals, exponent = numbers.digits
    printed = numbers.plain.set(pl.Series(np.isnan(numbers.value) | numbers.percent), None)
    if (limits := np.flatnonzero(relation)).size:
        printed.scatter(limits, pl.Series(np.where(relation[limits] < 0, "<", ">")) + printed.gather(limits))
    mantissa = numbers.parts["mantissa"].cast(pl.Float64, strict=False).to_numpy()
    mantissa = np.where(np.isnan(numbers.value), np.nan, mantissa)
    exponent = exponent - 2 * numbers.percent
    p = numbers.value / np.where(numbers.percent, 100, 1)
    half = 0.5 * 10.0 ** -np.minimum(decimals, 300)

    # ".000" is below half of its last place. "0", "0.0" and "0.00E+00" are what programs write on underflow.
    is_fixed = numbers.parts["exponent"].is_null().to_numpy()
    rounded_away = (mantissa == 0) & (decimals >= 2) & is_fixed & (relation <= 0)
    mantissa = np.where(rounded_away, half, mantissa)
    p = np.where(rounded_away, half * 10.0 ** np.minimum(exponent, 0), p)
    relation[rounded_away] = -1
    with np.errstate(divide="ignore", invalid="ignore"):
        log_p = np.where(p > 1e-300, np.log(p), np.log(mantissa) + exponent * np.log(10))
        rounding = half / mantissa
    impossible = (p < 0) | (p > 1) | (mantissa < 0) | np.where(mantissa == 0, relation > 0, log_p < -1e16)
    log_p[impossible] = np.nan
    unreadable = (numbers.unreadable & ~other) | impossible
    decimals = np.where(exponent, np.inf, decimals)
    return Reported(log_p, p, relation, rounding, unreadable, other, printed, decimals)


def split_intervals(text: pl.Series) -> pl.DataFrame:
    """`0.78 (0.64-0.95)` or `[-0.1, 0.3]` to estimate, ci_level, ci_low and ci_high; null if neither."""
    level = r"(?:(?P<ci_level>\d\d(?:\.\d+)?)\s*%\s*)?(?:ci|confidence interval)\s*[:,=]?\s*"
    between = r"\s*(?:to|à|bis|;|:|~|-|\.\.)\s*|,\s+|\s+|,"
    limits = rf"(?P<ci_low>{NUMBER})\s*%?(?:{between})(?P<ci_high>{NUMBER})\s*%?"
    estimate = rf"(?:(?P<estimate>{NUMBER})\s*%?\**\s*(?:[(\[]|[,;]\s))?"
    pattern = rf"^{estimate}[(\[]?\s*(?:{level})?[(\[]?\s*{limits}\s*[)\]]*$"
    cells = tidy(text).str.replace_all(r"(^|[(\[,;]\s*|to\s+)-\s+", "${1}-")
    # In "0.64,0.95" the comma can only separate; in "0,64" alone it can only be a decimal mark.
    cells = cells.str.replace(r"(\.\d+),([-+]?\d*\.\d)", "${1}, ${2}")
    lone = cells.str.contains(rf"^[(\[]?{NUMBER}[)\]]?$") | cells.str.contains(rf"^{NUMBER}\s*\({NUMBER}\)$")
    lone = lone | cells.str.contains(r"^[-+]?\d{1,3}(?:\s\d{3})+(?:[.,]\d+)?$")
    return cells.set(lone.fill_null(False), None).str.extract_groups(pattern).struct.unnest()
