"""All the signals that one turn's wishes give."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from verbatim.belief import typed
from verbatim.belief.lexical import Lexical, rarity
from verbatim.belief.signals import Factors, Signal, Tier
from verbatim.index.index import Index
from verbatim.index.words import HEAD
from verbatim.language.wish import LOOSE, QUOTE, SHELF, SURE, WORD, Wish
from verbatim.script.card import SLOTS

_WORDLESS = (QUOTE, SHELF, "budget", "size", "wearer")
_NAMED_APART = ("category", "color", "material", "brand")
_LONG_QUOTE = 8
_BRIEF = 2


def signals(
    wishes: Sequence[Wish], earlier: Sequence[Wish], index: Index, without: frozenset[str]
) -> Iterator[Signal]:
    """The evidence in `wishes`, which were said in one turn, beyond that in `earlier`."""
    worded = [wish for wish in wishes if wish.attribute not in _WORDLESS]
    counted = {
        key
        for wish in earlier
        if wish.wanted and wish.attribute not in _WORDLESS
        for key in (" ".join(wish.terms), *wish.terms)
    }
    lexical = Lexical(index, without, counted, opening=not earlier)
    # The words of one message overlap in what they tell, so each counts for less among many.
    crowding = ("crowding", math.log(max(len(worded), 1)))
    # Where a message quotes the catalog, the quote accounts for its own words.
    quotes = [wish for wish in wishes if wish.attribute in (QUOTE, SHELF) and wish.weight > LOOSE]
    key = index.vocabulary.normaliser.key
    echoed = {term for quote in quotes for term in quote.terms or key(quote.value).split()}
    # Before a product type is named, a message is more about the shopper's life than the product.
    vague = not any(w.attribute in ("category", SHELF) for w in (*earlier, *wishes))

    def setting(wish: Wish) -> Factors:
        if wish.terms and echoed.issuperset(wish.terms):
            return [("echo", 1)]
        return [("vague", 1)] * vague

    for wish in worded:
        kind = wish.attribute if wish.attribute in _NAMED_APART else "trait"
        factors = [crowding, *setting(wish), *[(kind, 1)] * (wish.attribute != WORD)]
        yield from lexical.signals(wish, factors)

    if vague and "words" not in without:
        yield from _unknown_type(wishes, index)

    if "facets" not in without:
        for choice in typed.choices([w for w in wishes if w.attribute not in (QUOTE, SHELF, WORD)]):
            yield from typed.signals(choice, index, setting(choice[0]))

    slot = sum(wish.attribute == QUOTE and wish.weight > LOOSE for wish in earlier)
    for wish in wishes:
        if wish.attribute == SHELF:
            whole, partial = shelf_rows(wish, index)
            yield Signal(
                [Tier(whole, "shelf"), Tier(partial, "shelf_in_part")],
                [("shelf_plain", 1)] * (wish.weight < SURE),
            )
        elif wish.attribute == QUOTE:
            yield _quote(wish, index, slot)
            slot += wish.weight > LOOSE


def _unknown_type(wishes: Sequence[Wish], index: Index) -> Iterator[Signal]:
    """In "a white mixer", the plain word may be a type that the vocabulary lacks."""
    plain = [w for w in wishes if w.attribute == WORD and w.wanted and not w.is_quantity]
    terms = {term for wish in plain for term in wish.terms} - index.vocabulary.chatter
    if len(terms) <= _BRIEF and any(w.attribute in ("color", "material") for w in wishes):
        for term in sorted(terms):
            yield Signal([Tier(index.words.posting(term).levels[HEAD], "may_be_type")])


def shelf_rows(wish: Wish, index: Index) -> tuple[int, int]:
    """The rows of the category that was named, and of those that it may be short for."""
    return index.quotes.shelf(index.vocabulary.normaliser.key(wish.value))


def _quote(wish: Wish, index: Index, slot: int) -> Signal:
    """A whole card line, which counts for more in the slot where the customer should be by now."""
    slots = index.quotes.slots(" ".join(wish.terms))
    anywhere = slots[0] | slots[1] | slots[2] | slots[3]
    tiers = [Tier(anywhere, "quote")]
    if slot < SLOTS:
        tiers.append(Tier(slots[slot], "quote_in_turn"))
    traits = {
        "quote_rarity": rarity(anywhere.bit_count(), index) + 1,
        "quote_length": min(len(wish.terms), _LONG_QUOTE),
    }
    factors = [(name, math.log(value)) for name, value in traits.items()]
    return Signal(tiers, [*factors, *[("quote_loose", 1)] * (wish.weight <= LOOSE)])
