"""The runs of a message's words that could be the name of a product in view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.message import Message
from verbatim.text.attributes import BRAND, COLOR

MOST_IN_VIEW = 20

_INSIDE_A_NAME = ("-", "&", "of", "with")
_LONGEST_NAME = 12


class Name(NamedTuple):
    positions: range
    rows: tuple[int, ...]
    """The products that have every word, in their title, brand, colour or price."""


def names_in_view(message: Message, context: Context) -> list[Name]:
    """The longest ones, from left to right. Earlier pages need two words or a proper name."""
    index, said = context.index, set(message.terms)
    near = (*context.page[:MOST_IN_VIEW], *context.focus, *context.chosen[-MOST_IN_VIEW:])
    rows = dict.fromkeys((*near, *context.seen)) if near else ()
    held = {row: terms for row in rows if (terms := said & calling_terms(row, index))}
    found, reached = list[Name](), 0
    for start in range(len(message)) if held else ():
        if start >= reached and _may_open(message, start):
            runs = list(_runs(message, start, held))
            is_telling = len(runs) > 1 or message.has(start, "NAME")
            if runs and (is_telling or not set(near).isdisjoint(runs[0].rows)):
                found.append(runs[-1])
                reached = runs[-1].positions.stop
    return found


@remembered(2048)
def naming_terms(row: int, index: Snapshot) -> frozenset[str]:
    """The terms of a product's title and brand."""
    brands = index.facets.values(row).get(BRAND.name, ())
    return frozenset(index.words.title(row).terms).union(*map(index.vocabulary.spoken, brands))


@remembered(2048)
def calling_terms(row: int, index: Snapshot) -> frozenset[str]:
    """Those and what else a shopper calls it by: "the green one", "the 40 dollar one"."""
    colors, price = index.facets.values(row).get(COLOR.name, ()), index.facets.prices.value(row)
    prices = (f"{price:g}", f"{int(price)}", f"{round(price)}") if price else ()
    return naming_terms(row, index).union(prices, *map(index.vocabulary.spoken, colors))


def are_twins(rows: Sequence[int], index: Snapshot) -> bool:
    """Whether a shopper could not tell these products apart."""
    first, *others = (index.product_at(row) for row in rows)
    return all(
        (each.title, each.brand, each.price, each.details, each.features, each.description)
        == (first.title, first.brand, first.price, first.details, first.features, first.description)
        and not each.variants
        for each in others
    )


def _may_open(message: Message, at: int) -> bool:
    """A number before a name is a quantity, unless "the" comes before it."""
    if message.has(at, "NUMERAL"):
        article = at - 1 - message.has(at - 1, "CURRENCY")
        return message.word(article) == "the" and message.words[at][0].isdigit()
    return message.is_content(at) and not message.has(at, "ONE")


def _runs(message: Message, start: int, held: dict[int, set[str]]) -> Iterator[Name]:
    """Each longer than the last, for as long as some product has all the words."""
    rows = tuple(held)
    for at in range(start, min(start + _LONGEST_NAME, len(message))):
        if message.words[at] in _INSIDE_A_NAME or message.has(at, "CURRENCY"):
            continue
        rows = tuple(row for row in rows if message.terms[at] in held[row])
        if not rows or message.words[at] == "one":
            return
        yield Name(range(start, at + 1), rows)
