"""Wishes that name no figure: "cheap", "the lightest", "something bigger"."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.nlu.acts import Refuse, Sort, Want
from verbatim.nlu.context import Context
from verbatim.nlu.figures import Bounds, measure_label, own_unit, price_wish
from verbatim.nlu.message import DEGREES
from verbatim.nlu.reading import Reading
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
    is_vague: bool = False
    """Whether it is a bare "best" or "better", which could be of anything."""


def direction(reading: Reading, positions: Sequence[int]) -> Direction | None:
    """What some words of degree are about, and whether they mean more of that."""
    message = reading.message
    graded = [at for at in positions if message.has(at, *DEGREES)]
    name = next(
        (reading.attributes[at].attribute for at in positions if at in reading.attributes), ""
    )
    words = {message.word(at) for at in positions} | {message.word(at - 1) for at in graded}
    is_inverse = not words.isdisjoint(("least", "less", "fewer", "fewest", "too"))
    if not graded:
        name = name or RATING.name * ("stars" in words)
        return Direction(name, not is_inverse) if name else None
    measure, upward, _ = message.vocabulary.adjectives[message.words[graded[0]]]
    is_best_price = name == PRICE.name and measure == RATING.name
    is_vague = measure == RATING.name and not name
    return Direction(name or measure, upward ^ is_inverse ^ is_best_price, is_vague)


def sort(reading: Reading, positions: range, goods: int) -> Sort | None:
    """The order that some words ask for, if the goods have its measure."""
    message = reading.message
    naming = [at for at in reading.attributes if message.word(at - 1) in ("by", "on")]
    way = direction(reading, [*naming, *positions])
    if any(message.words[at] == "not" for at in (*message.before(positions.start, 2), *positions)):
        return None
    if message.holds("RISING", "FALLING"):
        named = (each.attribute for each in reading.attributes.values())
        named_ = next(named, RATING.name if "stars" in message.words else PRICE.name)
        way = Direction(named_, message.holds("FALLING"))
    elif way is None or (way.is_vague and not message.holds("FOREMOST", "SORT")):
        return None
    elif not message.holds(*DEGREES, "EXTREME", within=positions):  # "By price", "by rating".
        way = way._replace(upward=way.measure == RATING.name)
    attribute = reading.context.index.schema.measure(way.measure, goods)
    return Sort(attribute.name, way.upward) if attribute else None


def relative_price(
    reading: Reading, positions: range, rows: Sequence[int], goods: int
) -> Wish | None:
    """The limit that "cheap", "cheaper" or "more expensive" sets, measured from these rows."""
    message, context = reading.message, reading.context
    near = [*message.before(positions.start, 2), *positions]
    is_negated = any(message.has(at, "NEGATOR", "REJECT") for at in near)
    way = direction(reading, positions) or Direction(PRICE.name, upward=False)
    is_compared = message.holds("CHEAPER", "DEARER", "COMPARATIVE", within=positions) or any(
        message.words[at] in ("more", "less", "too") for at in near
    )
    upward = message.holds("DEARER") or (
        way.upward and way.measure == PRICE.name and not message.holds("CHEAPER")
    )
    if is_compared and rows and not (is_negated and not message.holds("COMPARATIVE")):
        return beyond(Direction(PRICE.name, upward and not is_negated), rows, context, goods)
    is_cheap = message.holds("LOW", "COMPARATIVE", within=positions)
    if (is_cheap and is_negated and not is_compared) or (upward and not is_negated):
        return None
    return thrifty(is_cheap, context, goods)


def relative_measure(reading: Reading, at: int, rows: Sequence[int], goods: int) -> Wish | None:
    """The limit that "lighter", "too heavy" or "more storage" sets, unless a figure is given."""
    message, before = reading.message, reading.message.word(at - 1)
    is_compared = message.has(at, "COMPARATIVE") or before in ("too", "more", "less")
    if not (is_compared and rows and reading.tagging.roles[at] in ("want", "must", "maybe", "not")):
        return None
    is_negated = any(message.has(each, "NEGATOR", "REJECT") for each in message.before(at, 3))
    way = direction(reading, range(at - (before in ("more", "less")), at + 2))
    if way is None or way.is_vague or is_negated or any(each.unit for each in reading.amounts):
        return None
    return beyond(way, rows, reading.context, goods)


def beyond(way: Direction, rows: Sequence[int], context: Context, goods: int) -> Wish | None:
    """A limit just past the first of these rows. A price goes well past a whole page."""
    schema = context.index.schema
    if (attribute := schema.measure(way.measure, goods)) is None:
        return None
    column = schema.column(attribute.name, attribute.dimension)
    if not (shown := [value for value in map(column.value, rows) if value]):
        return None
    if attribute is not PRICE and len(shown) * 3 < len(rows):
        return None  # A stray figure in one title is nothing to measure by.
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


def remainder(context: Context) -> Wish | None:
    """What the basket leaves of the last budget."""
    budgets = [wish.high for wish in context.ledger.wanted(PRICE.name) if wish.high]
    return _after_the_basket(budgets[-1], context) if budgets and context.spent else None


def less_spent(act: Want | Refuse, context: Context) -> Want | Refuse:
    """A budget for everything leaves only so much after the basket."""
    budget = act.wish.high if act.wish and act.wish.about is PRICE else None
    return Want(left) if budget and (left := _after_the_basket(budget, context)) else act


def _after_the_basket(budget: float, context: Context) -> Wish | None:
    left = round(budget - context.spent, 2)
    return price_wish((None, left), context) if left > 0 else None


def _past_a_page(prices: Sequence[float], upward: bool) -> float:
    if upward:
        return float(math.ceil(sorted(prices)[len(prices) // 2] * (1 + _STEP)))
    cap = min(prices[0], sorted(prices)[len(prices) // 2]) * (1 - _STEP)
    return float(math.floor(cap)) or round(cap, 2)


def _bounds(limit: float, upward: bool) -> Bounds:
    return (limit, None) if upward else (None, limit)
