"""Wishes that name no figure: "cheap", "the lightest", "something bigger"."""

from __future__ import annotations

import math
from collections.abc import Sequence

from verbatim.language.acts import Sort
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.tagging import Sentence
from verbatim.language.wish import Wish, range_label
from verbatim.text.attributes import PRICE, RATING, Attribute

_STEP = 0.15
_CHEAP, _NOT_EXPENSIVE = 1 / 3, 1 / 2
_JUST = 1e-3


def direction(span: Span, sentence: Sentence) -> tuple[str, bool]:
    """The name of the measure that a comparative or a superlative is about, and if it means more."""
    notes, words = span.notes, sentence.words[span.start : span.end]
    name = notes.get("names") or notes.get("measure", "")
    upward = notes.get("upward", True) != (not {"less", "least"}.isdisjoint(words))
    is_praise = notes.get("measure") == RATING.name
    return name, upward != (is_praise and name == PRICE.name)  # The best price is the lowest.


def is_vague(span: Span) -> bool:
    """Whether it is a bare "best" or "better", which could be of anything."""
    return span.notes.get("measure") == RATING.name and "named" not in span.notes


def sort(span: Span, sentence: Sentence, context: Context, goods: int) -> Sort | None:
    """The order that a superlative or a request to sort asks for, if the goods have its measure."""
    name, upward = direction(span, sentence)
    present = sentence.lattice.present
    if span.tag == "ORDER":
        name = name or PRICE.name
        upward = "FALLING" in present or (name == RATING.name and "RISING" not in present)
    elif is_vague(span) and not {"first", "top"} & present:
        return None
    attribute = context.index.schema.measure(name, goods)
    return Sort(attribute.name, upward) if attribute else None


def beyond(
    name: str, upward: bool, rows: Sequence[int], context: Context, goods: int
) -> Wish | None:
    """A limit just past the one product meant, or well past the page."""
    schema = context.index.schema
    if (attribute := schema.measure(name, goods)) is None:
        return None
    column = schema.column(attribute.name, attribute.dimension)
    if not (shown := [value for value in map(column.value, rows) if value]):
        return None
    edge = sorted(shown)[len(shown) // 2] if upward and attribute is PRICE else shown[0]
    if attribute is PRICE and len(rows) > 1:
        edge *= 1 + _STEP if upward else 1 - _STEP
        edge = math.ceil(edge) if upward else math.floor(edge) or round(edge, 2)
        return _limit(attribute, float(edge), float(edge), upward, context, firm=True)
    limit = edge * (1 + _JUST if upward else 1 - _JUST)
    if attribute is PRICE:
        limit = round(edge + (0.01 if upward else -0.01), 2)
    return _limit(attribute, limit, edge, upward, context, firm=True)


def thrifty(is_cheap: bool, context: Context, goods: int) -> Wish | None:
    """A soft cap for "cheap" or "not expensive", from what the goods cost here."""
    cap = context.index.facets.prices.quantile(_CHEAP if is_cheap else _NOT_EXPENSIVE, goods)
    standing = context.ledger.wanted(PRICE.name)
    if not cap or any(wish.high and wish.high <= cap for wish in standing):
        return None
    cap = float(math.ceil(cap))
    return _limit(PRICE, cap, cap, False, context, firm=any(wish.firm for wish in standing))


def _limit(
    attribute: Attribute, limit: float, shown: float, upward: bool, context: Context, *, firm: bool
) -> Wish:
    name, factor = "", 1.0
    if attribute is not PRICE:
        every = (
            unit for units in context.index.vocabulary.units.meanings.values() for unit in units
        )
        units = [*context.index.schema.units(attribute.name), *every]
        alike = (u for u in units if u.dimension == attribute.dimension)
        name, factor = next(((u.name or " ", u.factor) for u in alike), (" ", 1.0))
    figure = round(shown / factor, 2)
    label = range_label(*((figure, None) if upward else (None, figure)), name)
    low, high = (limit, None) if upward else (None, limit)
    dimension = "" if attribute is PRICE else attribute.dimension
    return context.wish(attribute.name, label, firm=firm, low=low, high=high, dimension=dimension)
