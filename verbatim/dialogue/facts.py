"""Looking up what one product's listing says. Nothing here guesses."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import IGNORED, NO, TAGS, YES, DetailReader
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import lazy
from verbatim.nlu.acts import STOCK
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.lexical import alternatives
from verbatim.text.attributes import BRAND, PRICE, RATING, TYPE, WORD
from verbatim.text.tokens import squashed, words

PRICE_FIELD, TITLE, DETAILS, FEATURES, DESCRIPTION = (
    "price", "title", "details", "features", "description",
)  # fmt: skip
IN_STOCK, SOLD_OUT = "in stock", "sold out"

_OF_THE_SALE = ("warranty",)  # Its length is not the product's.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_LONGEST_QUOTE, _SHORTEST_START = 200, 4


class Finding(NamedTuple):
    """A fact, and whether it amounts to a yes or a no."""

    fact: Fact
    holds: bool | None = None

    @classmethod
    def of_detail(cls, fact: Fact) -> Finding:
        return cls(fact, {YES: True, NO: False}.get(str(fact.value).lower()))


class Listing:
    """One product, as it is priced for the `variant` on show."""

    def __init__(self, row: int, variant: Variant | None, index: Snapshot) -> None:
        self.row = row
        self.product: Product = index.product_at(row)
        self._price = variant.price if variant else self.product.price
        self._index = index
        self._role = DetailReader(index.vocabulary).role

    def attribute(self, name: str) -> Fact:
        """By the schema's name for it, or by that of a measure such as "size" or "length"."""
        terms = self._index.vocabulary.spoken(name)
        return (
            self._own_field(name)
            or self._detail(name)
            or self.detail_named(terms)
            or self._measure(name)
            or self._stated(name)
            or self._quote(name, [terms])
            or self.unknown(name)
        )

    def detail_named(self, terms: Sequence[str]) -> Fact | None:
        """The detail whose name has the most of these terms, and the fewest others."""
        spoken, idle = self._index.vocabulary.spoken, self._index.vocabulary.idle_terms
        names = {name: set(spoken(name)) - idle for name in self.product.details}
        shared = {name: _naming(terms, name, own) for name, own in names.items()}

        def fit(name: str) -> tuple[float, bool, int]:
            # "Warranty Length" is known to be a warranty, so "Hose Length" is the length.
            return shared[name], self._role(name) == " ".join(words(name)), -len(names[name])

        best = max(names, key=fit, default=None)
        return self._of_detail(best) if best is not None and shared[best] else None

    def in_unit(self, word: str) -> Fact | None:
        """The detail that is measured as a unit such as "watts" is."""
        if not (units := self._index.vocabulary.units.meanings.get(word)):
            return None
        attribute = self._index.schema.measure("", 1 << self.row, [u.dimension for u in units])
        return self._detail(attribute.name) if attribute else None

    def test(self, wish: Wish, company: Sequence[Wish] = ()) -> Finding:
        """Whether the product meets a wish, as far as the listing says, and what it says.

        Of several passages, it quotes the one that has most of the wishes in its `company`.
        """
        holds, said = self._meets(wish), wish.said or wish.value
        # Another maker's name says what it goes with, and a title's number may be of anything.
        is_named = wish.about is BRAND and self._quote(said, [wish.terms]) is not None
        if not holds and (is_named or (wish.terms and wish.attribute == wish.dimension)):
            return Finding(self._quote(said, [wish.terms]) or self.attribute(wish.attribute))
        has_values = wish.about.exclusive and wish.about is not TYPE
        if has_values:
            fact = self.attribute(wish.attribute)
            if wish.about is PRICE:
                return Finding(fact, holds)
            # A bullet that has the word "colour" in it may be about anything.
            if fact.value is not None and (holds is not None or fact.field != FEATURES):
                return Finding(fact, holds)
        others = (run for kind, run in alternatives(wish, self._index) if kind != "related")
        runs = [wish.terms, *others]
        names = (run for run in runs if len(run) == 1 or wish.about is not WORD)
        if detail := next(filter(None, map(self.detail_named, names)), None):
            return Finding.of_detail(detail)
        if quote := self._quote(said, runs, [each.terms for each in company]):
            return Finding(quote, holds)
        return Finding(self.unknown(wish.attribute if has_values else said))

    def summary(self) -> Iterator[Fact]:
        """The price, the rating, the brand and each detail that a shopper might compare."""
        yield from map(self.attribute, (PRICE.name, RATING.name, BRAND.name))
        for name in self.product.details:
            if self._role(name) not in (IGNORED, TAGS, BRAND.name):
                yield self._of_detail(name)

    def unknown(self, attribute: str) -> Fact:
        return self._fact(attribute, None, "")

    def _meets(self, wish: Wish) -> bool | None:
        """Where the variants have a say, one that can be bought must meet it."""
        offers, count = self._index.offers, len(self.product.variants)
        if count:
            own = ((1 << count) - 1) << offers.bytes_of(self.row).start * 8
            meeting, breaking = typed.offer_verdict(wish, self._index)
            if own & (meeting | breaking):
                return bool(own & meeting & offers.buyable)
        meets, breaks = (
            rows >> self.row & 1 for rows in typed.verdict(wish, self._index, 1 << self.row)
        )
        return bool(meets) if meets or breaks else None

    def _own_field(self, name: str) -> Fact | None:
        product = self.product
        if name == PRICE.name:
            return self._fact(PRICE_FIELD, self._price, PRICE_FIELD)
        if name == RATING.name:
            return self._fact(name, product.rating, name)
        if name == STOCK:
            stock = {True: IN_STOCK, False: SOLD_OUT, None: None}[product.available]
            return self._fact(name, stock, name)
        if name == BRAND.name and product.brand:
            return self._fact(name, product.brand, name)
        if name == TYPE.name and product.categories:
            return self._fact(name, product.categories[-1], "categories")
        return None

    def _detail(self, attribute: str) -> Fact | None:
        names = (name for name in self.product.details if self._role(name) == attribute)
        return next(map(self._of_detail, names), None)

    def _of_detail(self, name: str) -> Fact:
        """An option's values are those that are in stock."""
        variants = self.product.variants
        if not (variants and all(name in variant.options for variant in variants)):
            return self._fact(name.lower(), self.product.details[name], DETAILS)
        stocked = dict.fromkeys(v.options[name] for v in variants if v.available is not False)
        return self._fact(name.lower(), ", ".join(stocked) or SOLD_OUT, "variants")

    def _measure(self, name: str) -> Fact | None:
        attribute = self._index.schema.measure_or_dimension(name, 1 << self.row)
        if attribute and attribute.name not in _OF_THE_SALE:
            return self._detail(attribute.name) or self._fact(name, self.product.title, TITLE)
        return None

    def _stated(self, name: str) -> Fact | None:
        values = self._index.facets.values(self.row).get(name)
        return self._fact(name, ", ".join(values), TITLE) if values else None

    def _quote(
        self, name: str, runs: Sequence[Terms], company: Sequence[Terms] = ()
    ) -> Fact | None:
        """The first bullet or sentence with one of the runs of terms, and most of the `company`."""

        def count(sought: Sequence[Terms], terms: str) -> int:
            return sum(f" {' '.join(run)} " in terms for run in sought if run)

        found = [each for each in self._keyed_passages if count(runs, each[0])]
        best = max(found, key=lambda each: count(company, each[0]), default=None)
        return best and self._fact(name, best[2].strip(), best[1])

    @lazy
    def _keyed_passages(self) -> list[tuple[str, str, str]]:
        key = self._index.vocabulary.normaliser.key
        return [(f" {key(text)} ", field, text) for field, text in self._passages()]

    def _passages(self) -> Iterator[tuple[str, str]]:
        product = self.product
        for bullet in product.features:
            parts = _SENTENCE_END.split(bullet) if len(bullet) > _LONGEST_QUOTE else [bullet]
            yield from ((FEATURES, part) for part in parts)
        yield TITLE, product.title
        yield from ((DETAILS, f"{name}: {value}") for name, value in product.details.items())
        yield from ((DESCRIPTION, part) for part in _SENTENCE_END.split(product.description))

    def _fact(self, attribute: str, value: str | float | None, field: str) -> Fact:
        return Fact(self.product.id, attribute, value, "" if value is None else field)


def _naming(sought: Sequence[str], name: str, terms: set[str]) -> float:
    """How many words a detail's name has. One that only starts it, as "runtime" may, is half."""
    starts = [t for t in sought if len(t) >= _SHORTEST_START and squashed(name).startswith(t)]
    return len(terms.intersection(sought)) or len(starts[:1]) / 2
