"""Looking up what one product's listing says. Nothing here guesses."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from verbatim.belief import typed
from verbatim.belief.lexical import alternatives
from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.reply import Fact
from verbatim.index.details import IGNORED, TAGS, DetailReader
from verbatim.index.snapshot import Snapshot
from verbatim.language.page_talk import STOCK
from verbatim.language.wish import Wish
from verbatim.text.attributes import BRAND, PRICE, RATING, TYPE, WORD

PRICE_FACT = "price"
IN_STOCK, SOLD_OUT = "in stock", "sold out"

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_LONGEST_QUOTE = 200


class Listing:
    """One product, as it is priced for the `variant` on show."""

    def __init__(self, row: int, variant: Variant | None, index: Snapshot) -> None:
        self.row = row
        self.product: Product = index.product_at(row)
        self._variant = variant
        self._index = index
        self._role = DetailReader(index.vocabulary).role

    def attribute(self, name: str) -> Fact:
        """By the schema's name for it, or by that of a measure such as "size" or "length"."""
        product = self.product
        price = self._variant.price if self._variant else product.price
        own: dict[str, tuple[str, str | float | None]] = {
            PRICE.name: (PRICE_FACT, price),
            RATING.name: (RATING.name, product.rating),
            STOCK: (STOCK, {True: IN_STOCK, False: SOLD_OUT, None: None}[product.available]),
        }
        if name in own:
            return self._fact(*own[name], own[name][0])
        if name == BRAND.name and product.brand:
            return self._fact(name, product.brand, name)
        if name == TYPE.name and product.categories:
            return self._fact(name, product.categories[-1], "categories")
        terms = self._index.vocabulary.spoken(name)
        found = self._detail(name) or self.detail_named(terms) or self._measure(name)
        if not found and (stated := self._index.facets.values(self.row).get(name)):
            return self._fact(name, ", ".join(stated), "title")
        return found or self._quote(name, [terms]) or self._fact(name, None)

    def detail_named(self, terms: Sequence[str]) -> Fact | None:
        """The detail whose name has the most of these terms, and the fewest others."""
        spoken, idle = self._index.vocabulary.spoken, self._index.vocabulary.idle_terms
        names = {name: set(spoken(name)) - idle for name in self.product.details}
        best = max(
            names, key=lambda n: (len(names[n].intersection(terms)), -len(names[n])), default=""
        )
        return self._of_detail(best) if best and not names[best].isdisjoint(terms) else None

    def test(self, wish: Wish) -> tuple[bool | None, Fact]:
        """Whether the product meets a wish, as far as the listing says, and what it says."""
        index = self._index
        meets, breaks = (bool(rows >> self.row & 1) for rows in typed.verdict(wish, index))
        if (
            index.offers.varied
            and self.product.variants
            and any(offers := typed.offer_verdict(wish, index))
        ):
            own = index.offers.bytes_of(self.row).start * 8
            mine = ((1 << len(self.product.variants)) - 1) << own
            if mine & (offers.meeting | offers.breaking):
                meets = bool(mine & offers.meeting & index.offers.buyable)
                breaks = not meets
        holds = True if meets else False if breaks else None
        if wish.about.exclusive and wish.about is not TYPE:
            fact = self.attribute(wish.attribute)
            if fact.value is not None and (holds is not None or fact.field != "features"):
                return holds, fact
        runs = [
            wish.terms,
            *(terms for kind, terms in alternatives(wish, index) if kind != "related"),
        ]
        named = (
            self.detail_named(terms) for terms in runs if len(terms) < 2 or wish.about is not WORD
        )
        if detail := next(filter(None, named), None):
            return {"yes": True, "no": False}.get(str(detail.value).lower()), detail
        if quote := self._quote(wish.said or wish.value, runs):
            return holds, quote
        return None, self._fact(
            wish.attribute
            if wish.about.exclusive and wish.about is not TYPE
            else wish.said or wish.value,
            None,
        )

    def summary(self) -> Iterator[Fact]:
        """The price, the rating, the brand and each detail that a shopper might compare."""
        yield from map(self.attribute, (PRICE.name, RATING.name, BRAND.name))
        for name in self.product.details:
            if self._role(name) not in (IGNORED, TAGS, BRAND.name):
                yield self._of_detail(name)

    def _detail(self, attribute: str) -> Fact | None:
        names = (name for name in self.product.details if self._role(name) == attribute)
        return next(map(self._of_detail, names), None)

    def _of_detail(self, name: str) -> Fact:
        """An option's values are those that are in stock."""
        variants = [variant for variant in self.product.variants if name in variant.options]
        if not variants or len(variants) < len(self.product.variants):
            return self._fact(name.lower(), self.product.details[name], "details")
        stocked = dict.fromkeys(v.options[name] for v in variants if v.available is not False)
        return self._fact(name.lower(), ", ".join(stocked) or SOLD_OUT, "variants")

    def _measure(self, name: str) -> Fact | None:
        schema = self._index.schema
        attribute = schema.measure(name, 1 << self.row) or schema.measure("", 1 << self.row, [name])
        if attribute is None:
            return None
        return self._detail(attribute.name) or self._fact(name, self.product.title, "title")

    def _quote(self, name: str, runs: Sequence[Sequence[str]]) -> Fact | None:
        """The first bullet or sentence that holds one of the runs of terms."""
        product, key = self.product, self._index.vocabulary.normaliser.key
        texts = [("features", text) for text in product.features] + [("title", product.title)]
        texts += [("details", f"{name}: {value}") for name, value in product.details.items()]
        texts += [("description", text) for text in _SENTENCE_END.split(product.description)]
        for field, text in texts:
            if any(run and f" {' '.join(run)} " in f" {key(text)} " for run in runs):
                return self._fact(name, _around(text, runs, key), field)
        return None

    def _fact(self, attribute: str, value: str | float | None, field: str = "") -> Fact:
        return Fact(self.product.id, attribute, value, "" if value is None else field)


def _around(text: str, runs: Sequence[Sequence[str]], key: Callable[[str], str]) -> str:
    """Of a long bullet, the sentence that matters."""
    sentences = _SENTENCE_END.split(text) if len(text) > _LONGEST_QUOTE else []
    holding = (s for s in sentences if any(f" {' '.join(run)} " in f" {key(s)} " for run in runs))
    return next(holding, text).strip()
