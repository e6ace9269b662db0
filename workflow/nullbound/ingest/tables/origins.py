"""What holds for every row of a slot, by its table's title, notes and headings, and by its tool."""

import re

from nullbound.ingest.containers.glyphs import plain
from nullbound.ingest.sentences.context import speaks_of_correction, speaks_of_one_side
from nullbound.ingest.sentences.titles import role_in_table
from nullbound.ingest.tables.columns import NOTHING, OWN_OUTPUT
from nullbound.ingest.tables.group_means import may_be_means, tests_means_against_zero
from nullbound.ingest.tables.headings import ESTIMATES, P_VALUES, hypothesis_in, recognize, words
from nullbound.ingest.tables.layout import Layout
from nullbound.ingest.tables.rows import Origin
from nullbound.ingest.tables.slot_titles import footnote
from nullbound.ingest.tables.slots import HELPERS, Slot
from nullbound.ingest.tables.table import Source, is_value
from nullbound.results.reasons import Reason
from nullbound.results.reasons.marks import Mark
from nullbound.results.reasons.tables import Noted
from nullbound.results.record import Role

_SIDES = {  # as the notes of emmeans, JASP and jamovi give them
    side: re.compile(
        rf"(?i)p.values are {tail}-tailed|hypothesis specifies that [^.]{{1,99}} is {side} than"
        rf"|H[ₐa] μ[^.;<>≠]{{0,60}}{sign}"
    )
    for side, tail, sign in (("less", "left", "<"), ("greater", "right", ">"))
}
_RESIDUAL_DF = re.compile(
    r"(?i)(?:residual (?:standard error: \S+ on|degrees of freedom:)|df residuals:)[ |]+(\d+)"
)
_ALL_TESTS_ARE = re.compile(r"Statistics are tests of (\w+)")  # as emmeans notes it
_RAW = re.compile(r"(?i)unc|unadj|raw|nominal")
_SIMULTANEOUS = re.compile(
    r"(?i)tukey|games-howell|scheff|dunnett|simultaneous|family-?wise (?:confidence|CI)"
)


def describe_slots(layout: Layout, source: Source) -> None:
    may_be_shifted = bool(layout.slots) and _headings_seem_shifted(layout)
    for slot in layout.slots:
        estimate, of_means = slot.get("estimate"), tests_means_against_zero(layout, slot)
        slot.origin = Origin(
            {name: column.heading for name, column in slot.columns.items()},
            constants=_constants(layout, slot, source, of_means),
            marks=_marks(layout, slot, of_means),
            is_table=layout.tool.name != OWN_OUTPUT,
            stores_numbers=source.grid.stores_numbers,
            lenient=source.in_document,
            is_difference=bool(estimate and estimate.meaning.is_difference),
            may_be_means=may_be_means(layout, slot),
            may_be_shifted=may_be_shifted,
            tool=layout.tool,
        )


def _headings_seem_shifted(layout: Layout) -> bool:
    """Words stand where a heading promises numbers, or a row of headings fits under none of those above."""
    promised = {(recognize(each.heading) or NOTHING).first for each in layout.columns if each.holds_words}
    first = layout.table.rows[0].filled.values()
    is_stray = len(first) > 1 and all(not is_value(text) and recognize(text) for text in first)
    return is_stray or not promised.isdisjoint((*P_VALUES, *ESTIMATES, *HELPERS))


def _constants(layout: Layout, slot: Slot, source: Source, of_means: bool) -> dict[str, str]:
    """The cells that the headings and the title give for every row."""
    meanings = [column.meaning for column in slot.columns.values()]
    title = layout.table.title.partition("\n")[0]
    checks_assumption = words("assumptions").search(title[:45]) and "heterogeneity" not in title.lower()
    unasked = of_means or any(map(words("unasked").fullmatch, layout.table.title.split("\n")))
    notes = re.sub("</?sub>", "", layout.table.notes)  # jamovi's text keeps these tags
    sides = (side for side, said in _SIDES.items() if said.search(notes))
    cells = {
        "ci_level": next((str(meaning.level) for meaning in meanings if meaning.level), None),
        "df": next((meaning.degrees for meaning in meanings if meaning.degrees), None),
        "relation": next((meaning.relation for meaning in meanings if meaning.relation), None),
        "alternative": next(sides, None),
        "hypothesis": slot.hypothesis or hypothesis_in(" ".join(_ALL_TESTS_ARE.findall(notes))),
        "role": slot.role or (Role.NUISANCE if checks_assumption or unasked else layout.tool.role),
    }
    if not (cells["role"] or source.in_document):  # in a paper, its wording as a whole decides
        role = role_in_table(plain(layout.table.title.replace("\n", ". ")))
        cells["role"] = None if role == Role.BASELINE and slot.get(*ESTIMATES) else role
    stated = _RESIDUAL_DF.findall(f"{layout.table.title} {layout.table.notes}")
    if len(stated) == 1 and slot.get("t") and slot.get("se") and "df" not in slot.names:
        cells["df"] = stated[0]
    return {name: str(text) for name, text in cells.items() if text}


def _marks(layout: Layout, slot: Slot, of_means: bool) -> list[Reason]:
    """If some p columns carry a footnote mark, a note on corrections is about those."""
    said, p = plain(layout.table.caption), slot.get(*P_VALUES)
    own = plain(p.wording) if p and p.name == "p" else ""
    post_hoc = any(map(words("post_hoc").fullmatch, re.split(r"\n| \| ", layout.table.title)))
    corrected = speaks_of_correction(said) and not _RAW.search(own)
    adjusted = p and (post_hoc or (corrected and p.is_marked) or speaks_of_correction(own))
    simultaneous = post_hoc or _SIMULTANEOUS.search(f"{said} {slot.wording}")
    of_ranks = slot.get("r") and re.search(r"(?i)spearman|kendall|partial|rank", said)
    # A star on its heading says that the p-value was got in a special way, and no note says which.
    is_special = p and p.heading.endswith("*") and not footnote(slot, layout.table.notes)
    found: dict[Reason, object] = {
        Noted.MEAN_AGAINST_ZERO: of_means,
        Mark.ADJUSTED: adjusted and not _RAW.search(own),
        Mark.CORRECTED: corrected and not adjusted and not layout.has_marked_p,
        Mark.SIMULTANEOUS: simultaneous and "ci_low" in slot.names,
        Mark.ONE_SIDED: speaks_of_one_side(f"{said} {own}"),
        Mark.READING_IN_DOUBT: of_ranks or is_special,
    }
    return [mark for mark, holds in found.items() if holds]
