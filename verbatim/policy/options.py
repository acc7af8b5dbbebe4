"""The answers that a question about an attribute can offer."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import regex
from verbatim.nlu.figures import own_unit
from verbatim.nlu.wish import range_label
from verbatim.text.attributes import BRAND, BUILT_IN, PRICE, TYPE, Attribute
from verbatim.text.vocabulary import Concept

MOST_OPTIONS = 4

_FEW_ROWS, _ROWS_TO_A_STRAY_VALUE = 3, 100
_CODE = regex(r"\d{6,}|[A-Za-z]+[-_]?\d{3,}[\w-]*|\w+(?:[-_]\w*\d\w*){2,}")
_PART_NAME = regex(r"(?:[A-Za-z]{2,} ){2,}.*\d")
"""Such as a processor's, which few shoppers could choose by."""
_THIRDS = (1 / 3, 2 / 3)


def offered(totals: dict[str, float], attribute: Attribute, index: Snapshot) -> list[str]:
    """The weightiest values, each spelt one way, without a seller's slips and fragments."""
    by_weight = sorted([(-round(total, 12), value) for value, total in totals.items()])
    ranked = [value for _, value in by_weight[: 3 * MOST_OPTIONS]]
    spellings: dict[tuple[str, ...], str] = {}
    for value in ranked:
        terms = tuple([term for term in index.vocabulary.spoken(value) if term != "and"])
        if terms and terms not in spellings and not _is_stray(value, ranked, attribute, index):
            spellings[terms] = value
            if len(spellings) == MOST_OPTIONS:
                break
    return list(spellings.values())


def _is_stray(value: str, others: list[str], attribute: Attribute, index: Snapshot) -> bool:
    vocabulary = index.vocabulary
    if attribute.name not in BUILT_IN and (_CODE.fullmatch(value) or _PART_NAME.match(value)):
        return True
    if (
        attribute.firm
        or attribute in (BRAND, TYPE)
        or value[0].isdigit()
        or Concept(attribute.name, value) in vocabulary.names
    ):
        return False
    longer = (other for other in others if other != value and other.startswith(value))
    if len(value) > 2 and any(other[len(value)].isalpha() for other in longer):
        return True  # It has been cut short.
    may_be_odd = attribute.personal and index.count >= _FEW_ROWS * _ROWS_TO_A_STRAY_VALUE
    return may_be_odd and index.facets.having(attribute.name, value).bit_count() < _FEW_ROWS


def bands(
    attribute: Attribute, rows: Sequence[int], weights: Sequence[float], index: Snapshot
) -> tuple[list[str], list[list[str]]]:
    """Ranges with round edges that split the known values about in three, and each row's own."""
    unit = own_unit(attribute, index)
    column = index.schema.column(attribute.name, attribute.dimension)
    values = [(column.value(row) or 0.0) / unit.factor for row in rows]
    known = sorted((value, weight) for value, weight in zip(values, weights, strict=True) if value)
    if not known:
        return [], [[] for _ in rows]
    reached = list(accumulate(weight for _, weight in known))
    thirds = (
        next(at for at, upto in enumerate(reached) if upto >= s * reached[-1]) for s in _THIRDS
    )
    edges = sorted({_rounded_up(known[at][0], attribute is PRICE) for at in thirds})
    name = "" if attribute is PRICE else unit.name or " "
    labels = [range_label(*band, name) for band in zip([None, *edges], [*edges, None], strict=True)]
    tops = [edge * (1 + 1e-9) for edge in edges]
    return labels, [[labels[bisect_left(tops, value)]] if value else [] for value in values]


def _rounded_up(value: float, is_price: bool) -> float:
    step = max(10.0 ** math.floor(math.log10(value)) / 2, 1.0 if is_price else 0.0)
    return round(math.ceil(value / step - 1e-9) * step, 6)
