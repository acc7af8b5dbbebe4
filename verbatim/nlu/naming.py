"""The runs of a message's words that could be the name of a product in view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.message import Message
from verbatim.text.attributes import BRAND, COLOR

MOST_IN_VIEW = 20

_INSIDE_A_NAME = ("-", "&", "of", "with")
_LONGEST_NAME, _MOST_TITLES = 12, 5
_TALK = ("TELL", "DESCRIBE", "COMPARE", "CHOOSE", "WH", "AUX")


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


def named_outright(message: Message, index: Snapshot) -> tuple[int, ...]:
    """The products of the whole catalog that a question or an order calls by their titles."""
    rows: list[int] = []
    starts = (at + 1 for at in range(len(message)) if _opens_a_title(message, at))
    is_talk = message.holds("CART") or (message.holds(*_TALK) and not message.holds("SHOP", "WANT"))
    for start in islice(starts, _MOST_TITLES) if is_talk else ():
        run = takewhile(lambda at: message.is_content(at) or message.word(at) == "-", count(start))
        said = [message.terms[at] for at in islice(run, _LONGEST_NAME) if message.is_content(at)]
        while said and not index.words.all_of(said).head:
            said.pop()
        fitting = index.words.all_of(said).head if said[1:] or message.has(start, "NAME") else 0
        for row in bitset.members(fitting) if fitting.bit_count() <= _MOST_TITLES else ():
            is_most = len(said) * 2 >= len(index.words.title(row).terms)
            if naming_terms(row, index).issuperset(said) and (
                is_most or message.has(start, "NAME")
            ):
                rows.append(row)
    return tuple(dict.fromkeys(rows))


def _opens_a_title(message: Message, at: int) -> bool:
    is_a_count = message.has(at, "NUMERAL") and message.has(at - 1, "CHOOSE")
    is_a_pair = message.words[at] == "of" and message.has(at - 1, "CONTAINER")
    return is_a_count or is_a_pair or message.words[at] == "the"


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
    own = naming_terms(row, index)
    plurals = [f"{term}s" for term in own]  # "Shorts" and "boxers" are not stemmed.
    return own.union(plurals, prices, *map(index.vocabulary.spoken, colors))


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
