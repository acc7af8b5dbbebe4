"""Comparisons: what differs, which has most of something, and which to pick."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.dialogue.comparing import Figure, best_figure, figures, merit
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.reply import Fact, Match
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlg import telling
from verbatim.nlg.answering import Answer, answer
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Compare
from verbatim.text.attributes import PRICE, RATING

_MOST_COMPARED_IN_WORDS = 4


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
        message, facts = answer(compare, self._listings, self._index, self._wording)
        found = list(figures(facts, self._listings, self._index))
        if compare.descending is None or not (best := best_figure(found, compare.descending)):
            return Answer(message, facts)
        verdict = self._verdict(best, found, compare.descending)
        if len(self._listings) > _MOST_COMPARED_IN_WORDS:
            return Answer(verdict, facts)
        if len(facts) == len(self._listings) and any(f.number != best.number for f in found):
            others = [each for each in self._listings if each is not best.listing]
            message = answer(compare, others, self._index, self._wording).message
        return Answer(f"{verdict} {message}", facts)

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

    def _verdict(self, best: Figure, found: Sequence[Figure], most_wins: bool) -> str:
        number, fact, product = best.number, best.fact, best.listing.product
        is_tie = all(each.number == number for each in found)
        key = "winner.tie" if is_tie else "winner.up" if most_wins else "winner.down"
        value, attribute = telling.value(fact, product, self._wording), fact.attribute
        return self._wording.say(
            key, attribute, title=product.title, attribute=attribute, value=value
        )

    def _pick(self, facts: list[Fact]) -> Answer:
        """The one that meets most wishes, then the best rated, then the cheapest, and why."""
        say, pairs = self._wording.say, zip(self._matches, self._listings, strict=True)
        merits = [merit(match.evidence, each.product, match.variant) for match, each in pairs]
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
        return Answer(say("pick", title=listing.product.title, reasons=why), facts)
