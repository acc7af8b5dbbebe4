"""Budgets that name no figure: "cheap", "too expensive", "I can go higher"."""

from __future__ import annotations

import math
from statistics import median

from verbatim.language.reading import Context, Reading
from verbatim.language.wish import WORD, Wish, budget_label

_STEP = 0.15
# The share of a product type's prices that each role of word asks for, if wanted or if refused.
_SHARES = {("low", True): 1 / 3, ("lowest", True): 0.05, ("high", False): 0.5}


def read_price_talk(reading: Reading, cues: set[str], context: Context) -> None:
    """Add the budget that a message implies, if it states none."""
    if any(wish.attribute == "budget" for wish in reading.wishes):
        return
    shown = context.prices_shown
    if "loosen" in cues:
        reading.withdrawn_attributes.add("budget")
    elif "cheaper" in cues and shown:
        cap = shown[0] * (1 - _STEP)
        reading.wishes.append(_budget(None, math.floor(cap) or round(cap, 2), context, firm=True))
    elif context.one_product:
        return  # Of one given product, these words tell too little.
    elif "dearer" in cues and shown:
        floor = math.ceil(median(shown) * (1 + _STEP))
        reading.wishes.append(_budget(floor, None, context, firm=True))
    else:
        _read_thrift(reading, context)


def _read_thrift(reading: Reading, context: Context) -> None:
    """Put a soft cap in place of a word such as "cheap", from what the product type costs here."""
    facets, roles = context.index.facets, context.index.vocabulary.amounts.meanings
    shares = {
        wish: _SHARES.get((roles.get(wish.said, ""), wish.wanted))
        for at, wish in enumerate(reading.wishes)
        if wish.attribute == WORD and not _is_an_aside(wish, reading.wishes[at + 1 : at + 4])
    }
    if not (share := min(filter(None, shares.values()), default=None)):
        return
    types = [wish for wish in reading.wishes if wish.attribute == "category" and wish.wanted]
    rows = 0
    for wish in types or context.ledger.wanted("category"):
        rows |= facets.having(*wish.concept)
    cap = facets.price_quantile(share, rows or facets.priced)
    standing = context.ledger.wanted("budget")
    if cap and not any(wish.high and wish.high <= cap for wish in standing):
        reading.wishes = [wish for wish in reading.wishes if not shares.get(wish)]
        firm = any(wish.firm for wish in standing)
        reading.wishes.append(_budget(None, math.ceil(cap), context, firm=firm))


def _is_an_aside(wish: Wish, following: list[Wish]) -> bool:
    """As in "my ears react to cheap metal", unlike in "cheap boots for my dad"."""
    return wish.wanted and wish.weight < 1 and all(w.attribute != "category" for w in following)


def _budget(low: float | None, high: float | None, context: Context, *, firm: bool) -> Wish:
    low, high = (None if bound is None else float(bound) for bound in (low, high))
    return Wish("budget", budget_label(low, high), firm=firm, turn=context.turn, low=low, high=high)
