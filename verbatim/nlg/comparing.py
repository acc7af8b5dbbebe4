"""Comparisons: what differs, which has most of something, and which to pick."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.dialogue.explaining import MET
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.reply import Fact, Match
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlg import telling
from verbatim.nlg.answering import Answer, answer
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Compare
from verbatim.text.attributes import PRICE, RATING

_MOST_COMPARED_IN_WORDS = 4


class _Figure(NamedTuple):
    number: float
    fact: Fact
    listing: Listing


class Comparison:
    """`matches` and `listings` are those of the products that the shopper means, in step."""

    def __init__(
        self,
        matches: Sequence[Match],
        listings: Sequence[Listing],
        index: Snapshot,
        wording: Wording,
    ) -> None:
        self._matches = matches
        self._listings = listings
        self._index = index
        self._wording = wording

    def answer(self, compare: Compare) -> Answer:
        if compare.is_open:
            differences = self._differences()
            return differences if compare.descending is None else self._pick(differences.facts)
        message, facts, _ = answer(compare, self._listings, self._index, self._wording)
        known = [fact for fact in facts if fact.value is not None]
        if compare.descending is None or len(figures := list(self._figures(known))) < 2:
            return Answer(message, facts)
        best = (max if compare.descending else min)(figures, key=lambda each: each.number)
        verdict = self._verdict(best, figures, compare.descending)
        if len(self._listings) > _MOST_COMPARED_IN_WORDS:
            return Answer(verdict, facts, best.listing.row)
        if len(facts) == len(self._listings) and any(f.number != best.number for f in figures):
            others = [each for each in self._listings if each is not best.listing]
            message = answer(compare, others, self._index, self._wording).message
        return Answer(f"{verdict} {message}", facts, best.listing.row)

    def _differences(self) -> Answer:
        wording, table = self._wording, self._table()
        differing = {n: facts for n, facts in table.items() if len({f.value for f in facts}) > 1}
        by_product = list(zip(*(differing or table).values(), strict=True))
        facts = [fact for own in by_product for fact in own]
        if not differing:
            names = list(dict.fromkeys(listing.product.title for listing in self._listings))
            if not 1 < len(names) <= _MOST_COMPARED_IN_WORDS:
                return Answer(wording.say("compared.alike"), facts)
            return Answer(wording.say("compared.names", names=wording.quoted(names, "and")), facts)
        attributes = wording.listed(list(differing)[: telling.MOST_FACTS_TOLD])
        sentences = [wording.say("compared", attributes=attributes)]
        for own, listing in zip(by_product, self._listings, strict=True):
            told, title = telling.listed(own, listing.product, wording), listing.product.title
            if told and len(by_product) <= _MOST_COMPARED_IN_WORDS:
                sentences.append(wording.say("compared.product", title=title, facts=told))
        return Answer(" ".join(sentences), facts)

    def _table(self) -> dict[str, list[Fact]]:
        """For each attribute that any of the products states, a fact from every one."""
        stated = {each: {f.attribute: f for f in each.summary()} for each in self._listings}
        names = dict.fromkeys(name for facts in stated.values() for name in facts)
        return {
            name: [facts.get(name) or listing.unknown(name) for listing, facts in stated.items()]
            for name in names
        }

    def _verdict(self, best: _Figure, figures: Sequence[_Figure], most_wins: bool) -> str:
        number, fact, product = best.number, best.fact, best.listing.product
        is_tie = all(each.number == number for each in figures)
        key = "winner.tie" if is_tie else "winner.up" if most_wins else "winner.down"
        value, attribute = telling.value(fact, product, self._wording), fact.attribute
        return self._wording.say(
            key, attribute, title=product.title, attribute=attribute, value=value
        )

    def _figures(self, facts: Sequence[Fact]) -> Iterator[_Figure]:
        """Each product's figure for the first attribute asked about, in one unit."""
        if not facts:
            return
        name, schema = facts[0].attribute, self._index.schema
        rows = bitset.from_rows([listing.row for listing in self._listings], self._index.size)
        known_as = schema.names.meanings.get(self._index.vocabulary.normaliser.key(name), name)
        if (attribute := schema.measure(known_as, rows)) is None:
            return
        column = schema.column(attribute.name, attribute.dimension)
        by_id = {fact.id: fact for fact in facts if fact.attribute == name}
        for listing in self._listings:
            if fact := by_id.get(listing.product.id):
                # A price is that of the variant on show.
                number = fact.value if isinstance(fact.value, float) else column.value(listing.row)
                if number is not None:
                    yield _Figure(number, fact, listing)

    def _pick(self, facts: list[Fact]) -> Answer:
        """The one that meets most wishes, then the best rated, then the cheapest, and why."""
        say, merits = self._wording.say, list(map(_merits, self._matches, self._listings))
        place = merits.index(max(merits))
        listing, best = self._listings[place], merits.pop(place)
        rating, price = (
            telling.value(listing.attribute(each.name), listing.product, self._wording)
            for each in (RATING, PRICE)
        )
        claims = (
            say("pick.wishes"),
            say("pick.rating", value=rating),
            say("pick.price", value=price),
        )
        reasons = [
            c for at, c in enumerate(claims) if all(best[at] > other[at] for other in merits)
        ]
        why = self._wording.listed(reasons) or say("pick.first")
        return Answer(say("pick", title=listing.product.title, reasons=why), facts, listing.row)


def _merits(match: Match, listing: Listing) -> tuple[float, float, float]:
    met = sum(each.status == MET for each in match.evidence)
    return met, listing.product.rating or 0.0, -(match.price or math.inf)
