"""All the signals that a conversation's wishes give, a turn at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from verbatim.index import bitset
from verbatim.index.extract.facts import ACCESSORY, FILED, NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import remembered
from verbatim.nlu.wish import LOOSE, SURE, Wish
from verbatim.ranking import typed
from verbatim.ranking.lexical import Lexical, idf
from verbatim.ranking.signals import Factors, Signal, Tier
from verbatim.script.card import SLOTS
from verbatim.text.attributes import QUOTE, SHELF, TEXT, TYPE, WORD

_LONG_QUOTE = 8


class Evidence:
    """Remembers what earlier turns have counted, so that each turn gives only what is new."""

    def __init__(self, without: frozenset[str]) -> None:
        self._without = without
        self._counted: set[Terms] = set()
        self._opening = self._vague = True
        self._slot = 0

    def copy(self) -> Evidence:
        twin = Evidence(self._without)
        vars(twin).update(vars(self), _counted=set(self._counted))
        return twin

    def signals(self, wishes: Sequence[Wish], index: Snapshot) -> Iterator[Signal]:
        """The evidence in wishes that were said in one turn."""
        worded = [wish for wish in wishes if wish.terms and wish.about is not QUOTE]
        lexical = Lexical(index, self._without, self._counted, self._opening, len(worded))
        # The words of one message overlap in what they tell, so each counts for less among many.
        crowding = ("crowding", math.log(max(len(worded), 1)))
        # Where a message quotes the catalog, the quote accounts for its own words.
        quotes = [wish for wish in wishes if wish.about in (QUOTE, SHELF)]
        spoken = index.vocabulary.spoken
        quoted = {term for quote in quotes if quote.weight > LOOSE for term in spoken(quote.value)}
        # Until a product type is named, a message is mostly about the shopper's life.
        self._vague = self._vague and not any(wish.about in (TYPE, SHELF) for wish in wishes)

        def setting(wish: Wish) -> Factors:
            is_quoted = wish.terms and quoted.issuperset(wish.terms)
            return [("within_a_quote", 1)] if is_quoted else [("vague", 1)] * self._vague

        for wish in worded:
            family = [(wish.about.family, 1)] * (wish.about is not WORD)
            yield from lexical.signals(wish, [crowding, *setting(wish), *family])
        if "facets" not in self._without:
            for choice in typed.choices([wish for wish in wishes if wish.about.kind != TEXT]):
                yield from typed.signals(choice, index, setting(choice[0]))
        for quote in quotes:
            yield _shelf(quote, index) if quote.about is SHELF else _quote(quote, index, self._slot)
            self._slot += quote.about is QUOTE and quote.weight > LOOSE
        self._opening = False


def accessories(wishes: Sequence[Wish], index: Snapshot) -> Signal:
    """Against the cases, straps and the like of the thing asked for, unless they were asked for."""
    meant = 0
    for wish in wishes:
        if wish.wanted and wish.terms:
            if rows := _accessories_named(wish.said, index):
                meant |= rows
            if wish.attribute == TYPE.name:
                meant |= index.schema.product_type(wish.value).rows
                for broader in index.vocabulary.lineage(wish.concept)[1:2]:
                    meant |= index.facets.having(FILED, broader.name)  # A "shell" among jackets.
    others = bitset.without(index.facets.having(*ACCESSORY), meant)
    return Signal([Tier(others, "accessory")], scale=-1)


@remembered(1024)
def _accessories_named(said: str, index: Snapshot) -> int:
    vocabulary = index.vocabulary
    nouns = vocabulary.accessories.intersection(map(vocabulary.normaliser.noun, said.split()))
    return bitset.union(index.facets.having(NOUN, noun) for noun in nouns)


def shelf_rows(wish: Wish, index: Snapshot) -> tuple[int, int]:
    """The rows of the category that was named, and of those that it may be short for."""
    return index.shelves.rows(index.vocabulary.normaliser.key(wish.value))


def _shelf(wish: Wish, index: Snapshot) -> Signal:
    whole, partial = shelf_rows(wish, index)
    tiers = [Tier(whole, "shelf"), Tier(partial, "shelf_in_part")]
    return Signal(tiers, [("shelf_plain", 1)] * (wish.weight < SURE))


def _quote(wish: Wish, index: Snapshot, slot: int) -> Signal:
    """A whole card line, which counts for more in the slot where the customer should be by now."""
    slots = index.quotes.slots(" ".join(wish.terms))
    anywhere = bitset.union(slots)
    tiers = [Tier(anywhere, "quote")]
    if slot < SLOTS:
        tiers.append(Tier(slots[slot], "quote_in_turn"))
    traits = {
        "quote_idf": idf(anywhere.bit_count(), index) + 1,
        "quote_length": min(len(wish.terms) or 1, _LONG_QUOTE),
    }
    factors = [(name, math.log(value)) for name, value in traits.items()]
    return Signal(tiers, [*factors, *[("quote_loose", 1)] * (wish.weight <= LOOSE)])
