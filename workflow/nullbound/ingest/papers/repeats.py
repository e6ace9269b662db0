"""A result that the abstract, the text and a table all give is one finding, at its most precise."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from operator import itemgetter

from nullbound.ingest.papers.results import Result
from nullbound.ingest.papers.sameness import (
    DEGREES,
    INTERVAL,
    Match,
    agree,
    compare,
    numbers_conflict,
    p_values_agree,
)
from nullbound.ingest.sentences.sections import Part
from nullbound.results.reasons.marks import Mark
from nullbound.results.record import Role

# These keep the work in proportion to the number of results.
MAX_CANDIDATES = 12
MAX_COPIES = 12
MAX_SHARING_A_WORD = 80
# A finding takes the first of these that any of its copies has.
_ROLES = (Role.PRIMARY, Role.NUISANCE, Role.BASELINE, Role.SECONDARY, Role.SUMMARY)


def find_repeats(results: list[Result]) -> None:
    usable = [result for result in results if result.usable and result.role != Role.REPEAT]
    pairs = dict.fromkeys([*_with_like_numbers(usable), *_with_like_words(usable)])
    links = [(compare(a, b), a, b) for a, b in pairs]
    copies: dict[Result, list[Result]] = {}
    slips = []
    for (match, _), a, b in sorted(links, key=lambda link: link[0], reverse=True):
        ours, theirs = copies.get(a, [a]), copies.get(b, [b])
        if match and ours is not theirs and _may_merge(match, a, b, ours, theirs):
            merged = ours + theirs
            copies.update(dict.fromkeys(merged, merged))
            slips += [(a, b)] * (match is Match.WITH_A_SLIP)
    order = {result: index for index, result in enumerate(results)}
    for group in {id(group): group for group in copies.values()}.values():
        _keep_one(sorted(group, key=order.__getitem__))
    for a, b in slips:
        flagged, other = (a, b) if a.original else (b, a)
        flagged.differs_from = other.source
        flagged.marks += (Mark.COPIES_DIFFER,)
    _link_restated_rows(results)


def _with_like_numbers(results: list[Result]) -> Iterator[tuple[Result, Result]]:
    """Pairs with the same statistic, estimate or limit of an interval: they are neighbours once sorted."""
    alike: dict[tuple[str, object], list[Result]] = defaultdict(list)
    for result in results:
        numbers = result.numbers
        if "statistic" in numbers:
            alike["statistic", (result.test, *map(numbers.get, DEGREES))].append(result)
        if "estimate" in numbers:
            for name in INTERVAL[:2]:
                if name in numbers:
                    alike[name, None].append(result)
    for (name, _), group in alike.items():
        sized = sorted([(abs(result.numbers[name]), result) for result in group], key=itemgetter(0))
        for index, (size, a) in enumerate(sized, 1):
            reach = 10 * a.halves[name]
            for next_size, b in sized[index : index + 3 * MAX_CANDIDATES]:
                if next_size - size > reach:
                    break
                if agree(a, b, name):
                    yield a, b


def _with_like_words(results: list[Result]) -> Iterator[tuple[Result, Result]]:
    """Each p-value in the text that has no statistic, with the results that share most words and figures."""
    bare = [
        each for each in results if not each.in_table and (each.test == "p" or each.part is Part.ABSTRACT)
    ]
    holders = defaultdict(list)
    for result in results if bare else ():
        for token in sorted(result.words | result.figures | ({result.hypothesis} - {""})):
            holders[token].append(result)
    for a in bare:
        shared: Counter[Result] = Counter()
        for token in sorted(a.words_around | a.figures | {a.hypothesis}):
            if len(holders.get(token, ())) <= MAX_SHARING_A_WORD:
                shared.update(holders.get(token, ()))
        likely = [b for b, _ in shared.most_common() if b is not a and p_values_agree(a.p, b.p)]
        yield from ((a, b) for b in likely[: 2 * MAX_CANDIDATES])


def _may_merge(match: Match, a: Result, b: Result, ours: list[Result], theirs: list[Result]) -> bool:
    if len(ours) + len(theirs) > MAX_COPIES:
        return False
    if match < Match.BY_FIGURES and a.role != b.role and {a.role, b.role} & {Role.CITED, Role.NUISANCE}:
        return False
    for x, y in product(ours, theirs):
        if x.unit == y.unit:
            return False
        # Without the same numbers, two results in the same setting are two results.
        if match < Match.BY_FIGURES and x.setting == y.setting:
            return False
        if match is not Match.WITH_A_SLIP and (numbers_conflict(x, y) or not p_values_agree(x.p, y.p)):
            return False
    return True


def _keep_one(group: list[Result]) -> None:
    kept = max(group, key=_precision)
    # A stray remark among the methods does not make a nuisance of what the results report.
    roles = {result.role for result in group if result is kept or result.part is not Part.METHODS}
    kept.role = next((role for role in _ROLES if role in roles), Role.CITED if roles == {Role.CITED} else "")
    kept.hypothesis = kept.hypothesis or next(
        (each.hypothesis for each in group if each.hypothesis and each.p), ""
    )
    kept.copies = [result for result in group if result is not kept]
    for copy in kept.copies:
        copy.original = kept


def _precision(result: Result) -> tuple[object, ...]:
    p = result.p
    against_a_margin = result.test == "p" and "estimate" in result.numbers and bool(result.hypothesis)
    return (
        result.test != "p" or against_a_margin,
        p is not None,
        p is not None and p.relation == 0,
        len(result.numbers),
        -sum(result.halves.values()),
        0 if p is None else -p.half if p.relation == 0 else p.relation * p.value,
        result.part not in (Part.ABSTRACT, Part.DISCUSSION),
        result.in_table,  # a row's label says more exactly what was tested
    )


def _link_restated_rows(results: list[Result]) -> None:
    """A program may give one test in several rows, and name the row that counts by its label.

    That row is in the same table, or else has the same p-value. Failing that, it is the last finding.
    """
    rows = [each for each in results if each.in_table and each.label and each.role != Role.REPEAT]
    by_table = {(each.unit, each.label): each for each in rows}
    by_p = {(each.p, each.label): each for each in rows}
    last = None
    for result in results:
        if result.role == Role.REPEAT:
            label = result.original_label
            if named := by_table.get((result.unit, label)) or by_p.get((result.p, label)) or last:
                result.original = named.original or named
                result.original.copies.append(result)
        elif result.usable and result.role != Role.NUISANCE:
            last = result
