"""Answers and comparisons, in words and as the facts that they rest on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.dialogue.explaining import MET
from verbatim.dialogue.facts import IN_STOCK, PRICE_FACT, SOLD_OUT, Listing
from verbatim.dialogue.reply import Fact, Match
from verbatim.dialogue.wording import Wording
from verbatim.index import bitset
from verbatim.index.snapshot import Snapshot
from verbatim.language.acts import Ask, Compare
from verbatim.text.attributes import PRICE, RATING, WORD

_MOST_FACTS_TOLD, _MOST_BULLETS_TOLD, _LONGEST_BULLET = 8, 3, 160
_MOST_COMPARED_IN_WORDS = 4
_QUOTED_FIELDS = ("features", "description", "title")

Answer = tuple[str, list[Fact]]


class Answerer(NamedTuple):
    """`matches` and `listings` are those of the products that the shopper means, in step."""

    matches: Sequence[Match]
    listings: Sequence[Listing]
    index: Snapshot
    wording: Wording

    def answer(self, ask: Ask) -> Answer:
        sentences: list[str] = []
        facts: list[Fact] = []
        for listing in self.listings:
            if not (ask.attributes or ask.wishes):
                sentence, found = self._description(listing)
                sentences.append(sentence)
                facts += found
                continue
            for holds, fact in self._findings(ask, listing):
                verdict = "" if holds is None else self.wording.say("yes" if holds else "no")
                sentences += [verdict] * (len(self.listings) == 1) + [self._sentence(fact, listing)]
                facts.append(fact)
        return " ".join(filter(None, sentences)), facts

    def comparison(self, compare: Compare) -> Answer:
        if not (compare.attributes or compare.wishes):
            message, facts = self._differences()
            return (message, facts) if compare.descending is None else (self._pick(), facts)
        message, facts = self.answer(compare)
        winner = self._winner(compare, facts) if compare.descending is not None else ""
        is_long = winner and len(self.listings) > _MOST_COMPARED_IN_WORDS
        return winner if is_long else f"{winner} {message}".strip(), facts

    def _findings(self, ask: Ask, listing: Listing) -> list[tuple[bool | None, Fact]]:
        """What was asked about. Of a question's many words, those that find nothing are noise."""
        plain = [wish for wish in ask.wishes if wish.about is WORD]
        named = listing.detail_named([term for wish in plain for term in wish.terms])
        found = [(None, listing.attribute(name)) for name in ask.attributes]
        typed = [listing.test(wish) for wish in ask.wishes if wish.about is not WORD]
        words = [listing.test(wish) for wish in plain] if not named else []
        if named:
            holds = {"yes": True, "no": False}.get(str(named.value).lower())
            is_gauged = all(name in self.index.vocabulary.measures for name in ask.attributes)
            found = [
                (holds, named),
                *(each for each in found if each[1].value is not None and not is_gauged),
            ]
        elif ask.attributes:
            words = []
        elif any(fact.value is not None for _, fact in (*typed, *words)) or typed:
            words = [each for each in words if each[1].value is not None and not typed]
        elif words:
            words = [(None, Fact(listing.product.id, " ".join(w.said for w in plain[:4]), None))]
        return list(
            {
                (f.value or f.attribute, f.attribute if f.field == "details" else ""): (h, f)
                for h, f in (*found, *typed, *words)
            }.values()
        )

    def _sentence(self, fact: Fact, listing: Listing) -> str:
        wording, title = self.wording, listing.product.title
        if fact.value is None:
            variant = "unknown"
        elif fact.field in _QUOTED_FIELDS or str(fact.value).lower().startswith(
            f"{fact.attribute}:"
        ):
            variant = "text"
        else:
            is_worded = (
                (wording.has(f"fact.{fact.attribute}")
                and fact.value != SOLD_OUT)
                or fact.field == "stock"
            )
            variant = (
                fact.attribute
                if is_worded and fact.attribute not in ("text", "unknown")
                else "detail"
            )
        return wording.say(
            f"fact.{variant}",
            title=title,
            attribute=fact.attribute,
            value=self._value(fact, listing),
        )

    def _value(self, fact: Fact, listing: Listing) -> str:
        wording, value = self.wording, fact.value
        if fact.field == PRICE_FACT and isinstance(value, float):
            return wording.price(value)
        if fact.field == RATING.name:
            count = listing.product.rating_count
            return wording.say(
                "ratings" if count > 1 else "rating", rating=value, count=f"{count:,}"
            )
        stock = {IN_STOCK: "in_stock", SOLD_OUT: "out_of_stock"}.get(str(value))
        return wording.say(stock) if stock else str(value)

    def _told(self, facts: Sequence[Fact], listing: Listing) -> str:
        known = [fact for fact in facts if fact.value is not None][:_MOST_FACTS_TOLD]
        return "; ".join(
            self._value(fact, listing)
            if fact.field == RATING.name
            else f"{fact.attribute} {self._value(fact, listing)}"
            for fact in known
        )

    def _description(self, listing: Listing) -> Answer:
        product = listing.product
        facts = [fact for fact in listing.summary() if fact.value is not None]
        told = self._told(facts, listing)
        texts = [("features", text) for text in product.features] or [
            ("description", product.description)
        ]
        for field, text in texts[:_MOST_BULLETS_TOLD] if len(self.listings) == 1 else ():
            cut = (
                text
                if len(text) <= _LONGEST_BULLET
                else text[:_LONGEST_BULLET].rpartition(" ")[0] + "…"
            )
            facts += [Fact(product.id, field, cut, field)] * bool(cut)
        bullets = [
            str(fact.value).rstrip(".") + "." for fact in facts if fact.field in _QUOTED_FIELDS[:2]
        ]
        if not told:
            return " ".join(
                [self._sentence(Fact(product.id, "its price", None), listing), *bullets]
            ), facts
        return " ".join(
            [self.wording.say("description", title=product.title, facts=told), *bullets]
        ), facts

    def _differences(self) -> Answer:
        tables = [{fact.attribute: fact for fact in listing.summary()} for listing in self.listings]
        names = [name for name in dict.fromkeys(name for table in tables for name in table)]
        rows = [
            [table.get(name) or Fact(listing.product.id, name, None) for name in names]
            for table, listing in zip(tables, self.listings, strict=True)
        ]
        differing = [at for at in range(len(names)) if len({row[at].value for row in rows}) > 1]
        if not differing:
            return self.wording.say("compared.alike"), [fact for row in rows for fact in row]
        rows = [[row[at] for at in differing] for row in rows]
        attributes = self.wording.listed([names[at] for at in differing[:_MOST_FACTS_TOLD]])
        sentences = [self.wording.say("compared", attributes=attributes)]
        for row, listing in zip(rows, self.listings, strict=True):
            if len(rows) <= _MOST_COMPARED_IN_WORDS and (told := self._told(row, listing)):
                sentences.append(
                    self.wording.say("compared.product", title=listing.product.title, facts=told)
                )
        return " ".join(sentences), [fact for row in rows for fact in row]

    def _winner(self, compare: Compare, facts: list[Fact]) -> str:
        known = list(self._numbers(facts))
        if len(known) < 2:
            return ""
        best, fact, listing = (max if compare.descending else min)(known, key=lambda each: each[0])
        key = "winner.up" if compare.descending else "winner.down"
        if all(number == best for number, _, _ in known):
            key = "winner.tie"
        values = {
            "title": listing.product.title,
            "attribute": fact.attribute,
            "value": self._value(fact, listing),
        }
        return self.wording.say(key, fact.attribute, **values)

    def _numbers(self, facts: list[Fact]) -> Iterator[tuple[float, Fact, Listing]]:
        """Each product's figure for the first attribute asked about, in one unit."""
        schema, first = self.index.schema, next((f for f in facts if f.value is not None), None)
        rows = bitset.from_rows([listing.row for listing in self.listings], self.index.size)
        name = first.attribute if first else ""
        attribute = schema.measure(
            schema.names.meanings.get(self.index.vocabulary.normaliser.key(name), name), rows
        )
        for listing in self.listings:
            for fact in facts:
                if (fact.id, fact.attribute) == (
                    listing.product.id,
                    name,
                ) and fact.value is not None:
                    column = attribute and schema.column(attribute.name, attribute.dimension)
                    number = (
                        fact.value
                        if isinstance(fact.value, float)
                        else column and column.value(listing.row)
                    )
                    if isinstance(number, float):
                        yield number, fact, listing

    def _pick(self) -> str:
        """The one that meets most wishes, then the best rated, then the cheapest, and why."""
        merits = [
            (
                sum(e.status == MET for e in match.evidence),
                listing.product.rating or 0.0,
                -(match.price or float("inf")),
            )
            for match, listing in zip(self.matches, self.listings, strict=True)
        ]
        best = merits.index(max(merits))
        listing, say = self.listings[best], self.wording.say
        leads = [
            all(merits[best][n] > other[n] for at, other in enumerate(merits) if at != best)
            for n in range(3)
        ]
        values = [
            "",
            *(self._value(listing.attribute(name), listing) for name in (RATING.name, PRICE.name)),
        ]
        keys = ("pick.wishes", "pick.rating", "pick.price")
        reasons = [
            say(key, value=value)
            for key, value, lead in zip(keys, values, leads, strict=True)
            if lead
        ]
        return say(
            "pick",
            title=listing.product.title,
            reasons=self.wording.listed(reasons or [say("pick.first")]),
        )
