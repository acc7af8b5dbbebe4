"""Wishes that name no figure: "cheap", "the lightest", "something bigger"."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.nlu.acts import Sort
from verbatim.nlu.context import Context
from verbatim.nlu.figures import Bounds, measure_label, own_unit, price_wish
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import PRICE, RATING

_STEP = 0.15
"""How far past a page's prices "cheaper" or "more expensive" goes."""
_CENT, _HAIR = 0.01, 0.001
# The share of the goods that each takes in.
_CHEAP, _NOT_EXPENSIVE = 1 / 3, 1 / 2


class Direction(NamedTuple):
    measure: str
    upward: bool


def direction(span: Span) -> Direction:
    """What a comparative or a superlative is about, and whether it means more of that."""
    notes = span.notes
    measure = notes.get("names") or notes.get("measure", "")
    upward = notes.get("upward", True) != ("inverse" in notes)
    is_best_price = measure == PRICE.name and notes.get("measure") == RATING.name
    return Direction(measure, upward != is_best_price)


def is_vague(span: Span) -> bool:
    """Whether it is a bare "best" or "better", which could be of anything."""
    return span.notes.get("measure") == RATING.name and "named" not in span.notes


def sort(span: Span, sentence: Sentence, context: Context, goods: int) -> Sort | None:
    """The order that a superlative or a request to sort asks for, if the goods have its measure."""
    measure, upward = direction(span)
    if span.tag == "ORDER":
        measure = measure or PRICE.name
        is_best_first = measure == RATING.name and not sentence.holds("RISING")
        upward = sentence.holds("FALLING") or is_best_first
    elif is_vague(span) and not sentence.holds("FOREMOST"):
        return None
    attribute = context.index.schema.measure(measure, goods)
    return Sort(attribute.name, upward) if attribute else None


def beyond(way: Direction, rows: Sequence[int], context: Context, goods: int) -> Wish | None:
    """A limit just past the first of these rows. A price goes well past a whole page."""
    schema = context.index.schema
    if (attribute := schema.measure(way.measure, goods)) is None:
        return None
    column = schema.column(attribute.name, attribute.dimension)
    if not (shown := [value for value in map(column.value, rows) if value]):
        return None
    if attribute is PRICE and len(rows) > 1:
        return price_wish(_bounds(_past_a_page(shown, way.upward), way.upward), context)
    edge, sign = shown[0], 1 if way.upward else -1
    if attribute is PRICE:
        low, high = _bounds(round(edge + sign * _CENT, 2), way.upward)
        return replace(price_wish(_bounds(edge, way.upward), context), low=low, high=high)
    unit = own_unit(attribute, context.index)
    label = measure_label(_bounds(round(edge / unit.factor, 2), way.upward), unit)
    low, high = _bounds(edge * (1 + sign * _HAIR), way.upward)
    return context.wish(
        attribute.name, label, firm=True, low=low, high=high, dimension=attribute.dimension
    )


def thrifty(is_cheap: bool, context: Context, goods: int) -> Wish | None:
    """A soft cap for "cheap" or "not expensive", from what the goods cost here.

    It never loosens a budget that stands, in its figure or in its firmness.
    """
    cap = context.index.facets.prices.quantile(_CHEAP if is_cheap else _NOT_EXPENSIVE, goods)
    standing = context.ledger.wanted(PRICE.name)
    if not cap or any(wish.high and wish.high <= cap for wish in standing):
        return None
    wish = price_wish((None, float(math.ceil(cap))), context)
    return replace(wish, firm=any(each.firm for each in standing))


def _past_a_page(prices: Sequence[float], upward: bool) -> float:
    if upward:
        return float(math.ceil(sorted(prices)[len(prices) // 2] * (1 + _STEP)))
    cap = prices[0] * (1 - _STEP)
    return float(math.floor(cap)) or round(cap, 2)


def _bounds(limit: float, upward: bool) -> Bounds:
    return (limit, None) if upward else (None, limit)
