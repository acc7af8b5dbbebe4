"""What a shopper with an allergy is told. No product is ever called safe: the listing is quoted."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from verbatim.catalog.product import Variant
from verbatim.claims.claim import TRACE
from verbatim.claims.contents import list_lacking
from verbatim.claims.exposure import can_expose
from verbatim.dialogue.explaining import verdict_on
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.reply import Fact
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlg.wording import Wording, short
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed

Offer = tuple[int, Variant | None]
"""A row, and the variant of it that is meant."""

_MOST_SENTENCES, _MOST_NAMED = 3, 6


class Cautions:
    def __init__(self, wishes: Sequence[Wish], index: Snapshot, wording: Wording) -> None:
        self.wishes = [wish for wish in reversed(wishes) if typed.is_hard(wish, index)]
        """The hard exclusions, the latest first."""
        self._index = index
        self._wording = wording

    @property
    def allergens(self) -> list[str]:
        names = (typed.claim_of(wish, self._index).value for wish in self.wishes)
        return [*dict.fromkeys(names)][:_MOST_NAMED][::-1]

    def of_page(self, page: Sequence[Offer]) -> Iterator[str]:
        """Which of the products say that they are free of each thing, and that the rest don't."""
        alike: dict[tuple[bool, ...], list[Wish]] = {}
        for wish in (w for w in self.wishes if any(self._matters(w, row) for row, _ in page)):
            frees = tuple(bool(verdict_on(wish, *offer, self._index).holds) for offer in page)
            alike.setdefault(frees, []).append(wish)
        for frees in sorted(alike, key=all)[:_MOST_SENTENCES]:
            say, things, count = self._wording.say, self.named(alike[frees]), sum(frees)
            variant = "one" if len(page) == 1 or count == 1 else ""
            if not count and (names := self._lists_lacking(alike[frees], page)):
                things = self.named(alike[frees], "or")
                yield say("free.unlisted", variant, things=things, list=names)
            elif not count and any(self._lists_lacking(alike[frees], [each]) for each in page):
                yield say("free.partly", things=self.named(alike[frees], "or"))
            elif count in (0, len(page)):
                yield say("free.all" if count else "free.none", variant, things=things)
            elif all(frees[:count]):
                yield say("free.first", variant, things=things, count=count)
            else:
                places = [str(place) for place, is_free in enumerate(frees, 1) if is_free]
                yield say("free.some", variant, things=things, places=self._wording.listed(places))

    def of_products(
        self, offers: Iterable[Offer], *, if_silent: bool = False, told: Collection[Fact] = ()
    ) -> Iterator[str]:
        """A warning for each that has or may have one of the things, or `if_silent` doesn't say.

        What the reply has already `told` of its one product is not quoted again.
        """
        warnings = (each for offer in offers for each in self._warnings(offer, if_silent, told))
        return islice(dict.fromkeys(warnings), _MOST_SENTENCES)

    def named(self, wishes: Sequence[Wish], joiner: str = "and") -> str:
        label = self._index.vocabulary.substances.label
        names = (label(typed.claim_of(wish, self._index).value) for wish in wishes)
        distinct = {self._index.vocabulary.spoken(name): name for name in names}
        return self._wording.listed([*distinct.values()][:_MOST_NAMED][::-1], joiner)

    def _lists_lacking(self, wishes: Sequence[Wish], offers: Sequence[Offer]) -> str:
        """Such as "ingredients", if every product lists them all and the things aren't there."""
        index, names = self._index, set()
        for (row, _), wish in product(offers, wishes):
            if not (name := list_lacking(row, typed.claim_of(wish, index).value, index)):
                return ""
            names.add(name)
        return self._wording.listed(sorted(names), "or")

    def _matters(self, wish: Wish, row: int) -> bool:
        return can_expose(row, typed.claim_of(wish, self._index).value, self._index)

    def _warnings(self, offer: Offer, if_silent: bool, told: Collection[Fact]) -> Iterator[str]:
        say, title = self._wording.say, short(self._index.product_at(offer[0]).title)
        silent = []
        for wish in self.wishes:
            verdict = verdict_on(wish, *offer, self._index)
            if verdict.holds is None:
                silent += [wish] * self._matters(wish, offer[0])
            elif not verdict.holds and verdict.span:
                variant, quote = "trace" if verdict.reason == TRACE else "", verdict.span.quote
                found = Listing(*offer, self._index).finding(verdict, verdict.span)
                quote = str(found.fact.value) if found.is_an_item else quote
                key = "warning" if wish.allergy else "warning.mild"
                is_its_own = {fact.id for fact in told} == {found.fact.id}
                if is_its_own and any(fact.value == found.fact.value for fact in told):
                    is_named = variant or self.named([wish]) in quote.lower()
                    key, variant = "warning.told", "" if is_named else "kind"
                yield say(key, variant, title=title, things=self.named([wish]), quote=quote)
        if silent and if_silent and (names := self._lists_lacking(silent, [offer])):
            yield say("warning.unlisted", title=title, things=self.named(silent, "or"), list=names)
        elif silent and if_silent:
            yield say("warning.silent", title=title, things=self.named(silent))
