"""Filling a page without near-duplicates, by maximal marginal relevance."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import chain, compress, islice

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.naming import are_twins
from verbatim.text.attributes import BRAND, COLOR

_CONFIDENT = 0.15
_SAME_BRAND = 0.25
_CLEARLY_BETTER = 0.4
_MOST_OF_A_MODEL = 3


def varied(
    rows: Sequence[int], probabilities: Sequence[float], size: int, strength: float, index: Snapshot
) -> list[int]:
    """The positions of up to `size` rows, in their given order, which is best first.

    Each pick has the highest log probability less `strength` nats times its likeness to the
    nearest earlier pick. A row that is confident, or clearly better than the first one left off
    the page, keeps its place, and so does the leader.
    """
    merits = [math.log(p) for p in probabilities if p > 0]
    if len(merits) <= size:
        return list(range(len(merits)))
    safe = merits[size] + _CLEARLY_BETTER / 2
    picked = [
        at for at in range(size) if not at or merits[at] > safe or probabilities[at] >= _CONFIDENT
    ]
    likeness = {
        at: 0.0 for at in range(len(picked), len(merits)) if merits[at] >= safe - _CLEARLY_BETTER
    }
    traits = {
        at: (set(index.words.title(rows[at]).terms), index.facets.values(rows[at]).get(BRAND.name))
        for at in (*picked, *likeness)
    }
    compared = 0
    while len(picked) < size:
        for terms, brand in map(traits.__getitem__, picked[compared:]):
            for at, known in likeness.items():
                own, own_brand = traits[at]
                common = len(own & terms)
                alike = (1 - _SAME_BRAND) * (common / (len(own) + len(terms) - common or 1))
                if brand and brand == own_brand:
                    alike += _SAME_BRAND
                if alike > known:
                    likeness[at] = alike
        compared = len(picked)
        picked.append(max(likeness, key=lambda at: merits[at] - strength * likeness[at]))
        del likeness[picked[-1]]
    return sorted(picked)


def repeats(rows: Sequence[int], size: int, index: Snapshot) -> Set[int]:
    """The rows that follow several of the same model, if any of those is on the first page."""
    seen: Counter[frozenset[str]] = Counter()
    found: set[int] = set()
    for at, row in enumerate(rows):
        if at == size and not found:
            break
        seen[model := _model(row, index)] += 1
        if seen[model] > _MOST_OF_A_MODEL:
            found.add(row)
    return found


def with_repeats_last(rows: Sequence[int], repeated: Set[int], close: int, size: int) -> list[int]:
    """Repeats give up their places on the first page, but only to other `close` fits."""
    later = zip(rows[size:], bitset.holds(close, rows[size:]), strict=True)
    others = [row for row, is_close in later if is_close and row not in repeated]
    surplus = [row for row in rows[:size] if row in repeated][::-1][: len(others)]
    page = [row for row in rows[:size] if row not in surplus] + others[: len(surplus)]
    return page + [row for row in rows if row not in page]


def with_twins_last(rows: Sequence[int], close: int, index: Snapshot) -> list[int]:
    """A listing that can't be told from an earlier one follows the other `close` fits."""
    firsts: dict[str, int] = {}
    pairs = [(firsts.setdefault(index.words.title(row).text, row), row) for row in rows]
    twins = [row for first, row in pairs if first != row and are_twins((first, row), index)]
    if not twins:
        return list(rows)
    fits = dict(zip(rows, bitset.holds(close, rows), strict=True))
    end = max((at for at, row in enumerate(rows, 1) if fits[row]), default=len(rows))
    return [*sorted(rows[:end], key=twins.__contains__), *rows[end:]]


def with_some_of_each(
    rows: Sequence[int], groups: Sequence[int], others: Sequence[Iterable[int]], size: int
) -> list[int]:
    """Each group gets a share of the first page, from its `others` if the rows have too few."""
    share, kept = max(size // (len(groups) + 1), 1), list[int]()
    for group, more in zip(groups, others, strict=True):
        kept += islice(chain(compress(rows, bitset.holds(group, rows)), more), share)
    page = set(list(dict.fromkeys([*kept, *rows]))[:size])
    return sorted(dict.fromkeys([*rows, *kept]), key=lambda row: row not in page)


@remembered(4096)
def _model(row: int, index: Snapshot) -> frozenset[str]:
    """A product's brand and title, less the colours and sizes that tell its listings apart."""
    vocabulary, terms = index.vocabulary, index.words.title(row).terms
    colors = (
        terms[a:b] for a, b, c in vocabulary.concepts.scan(terms) if c.attribute == COLOR.name
    )
    sizes = (terms[a:b] for a, b, _ in vocabulary.sizes.scan(terms))
    brands = index.facets.values(row).get(BRAND.name, ())
    return frozenset([*terms, *brands]).difference(*colors, *sizes)
