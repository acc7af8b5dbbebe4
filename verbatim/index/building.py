"""The tables that free text needs, built in one pass over a segment's rows.

The rows go through each stage in batches, which keeps that stage's tables in the processor's cache.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from verbatim.catalog.product import OFFER_KEYS, Product, Row, discount, price_changes
from verbatim.index import postings
from verbatim.index.extract.facts import FactFinder
from verbatim.index.extract.reader import Reader
from verbatim.index.extract.titles import Title, name_length
from verbatim.index.facet_tables import ALWAYS, FacetsBuilder, Period
from verbatim.index.offers import OffersBuilder
from verbatim.index.positions import FIELDS, Inverter
from verbatim.index.table import Table
from verbatim.lazy import forget, remembered
from verbatim.text.attributes import DISCOUNT, PRICE, RATING
from verbatim.text.chunks import marked
from verbatim.text.vocabulary import Vocabulary

TEXT_TABLES = (*FIELDS, "text", "facets", "offers")
TITLES_TO_A_BLOCK = 8

_BATCH = 125 * TITLES_TO_A_BLOCK
# It ends a phrase of a title, except in "5 - light chandelier".
_DASH = re.compile(r" - (?<! \d - )(?<! \d\d - )")


def build_text_tables(rows: Iterable[Row], size: int, vocabulary: Vocabulary) -> dict[str, Table]:
    builder, remaining = _Builder(size, vocabulary), iter(rows)
    for start in range(0, size, _BATCH):
        builder.add(range(start, min(start + _BATCH, size)), list(islice(remaining, _BATCH)))
    next(remaining, None)  # So that a report of progress reaches its end.
    return dict(zip(TEXT_TABLES, builder.finish(), strict=True))


class _Builder:
    def __init__(self, size: int, vocabulary: Vocabulary) -> None:
        self._reader = Reader(vocabulary.normaliser)
        self._fields = [Inverter(size, self._reader) for _ in FIELDS]
        self._finder, self._facets = FactFinder(vocabulary), FacetsBuilder(vocabulary, self._reader)
        self._offers = OffersBuilder(vocabulary, self._reader, self._finder)
        self._titles: dict[str, bytes] = {}
        self._blanks = bytearray()

    def add(self, numbers: range, rows: list[Row]) -> None:
        products = list(map(Product.from_row, rows))
        titles = list(map(self._title, products))
        facts = list(map(self._finder.find, products, titles))
        self._facets.add(numbers, facts)
        for each in zip(numbers, rows, products, strict=True):
            self._add_offer(*each)
        heads, bullets, prose = self._fields
        for number, title, known in zip(numbers, titles, facts, strict=True):
            heads.add_head(number, title, known.labels)
        lengths = list(map(bullets.add_text, numbers, [" | ".join(each.bullets) for each in facts]))
        for number, product, length in zip(numbers, products, lengths, strict=True):
            more = prose.add_text(number, product.description) if product.description else 0
            self._blanks.append(postings.blank(length + more))
        for at in range(0, len(titles), TITLES_TO_A_BLOCK):
            block = [" ".join(title.words) for title in titles[at : at + TITLES_TO_A_BLOCK]]
            self._titles[f"titles:{len(self._titles)}"] = "\n".join(block).encode()

    def finish(self) -> list[Table]:
        lexicon = "\n".join(self._reader.lexicon()).encode()
        text = {"blanks": bytes(self._blanks), "lexicon": lexicon, **self._titles}
        # Each step frees memory for the next to use, which keeps the peak down.
        forget(self, self._finder, self._finder.details)
        fields = [field.finish() for field in self._fields]
        tables = [*fields, text, self._facets.finish(), self._offers.finish()]
        forget(self._reader)
        return tables

    def _title(self, product: Product) -> Title:
        text, reader = product.title, self._reader
        words = reader.words(_DASH.sub(" | ", text) if " - " in text else text)
        brand = self._brand_words(product.brand)
        terms = list(map(reader.term, words))
        branded = len(brand) if words[: len(brand)] == brand else 0
        return Title(words, terms, marked(terms), branded, name_length(words))

    @remembered(None)
    def _brand_words(self, brand: str) -> list[str]:
        return self._reader.words(brand)

    def _add_offer(self, number: int, row: Row, product: Product) -> None:
        self._facets.add_number(number, RATING, product.rating)
        self._facets.add_currency(number, product.currency)
        self._offers.add(number, product)
        if product.price is None and OFFER_KEYS.isdisjoint(row):
            return
        for period, priced in _prices(row, product):
            self._offers.add_prices(number, priced, period)
            for price in {priced.price, priced.highest_price}:
                self._facets.add_number(number, PRICE, price, period)
            for share in set(map(discount, priced.variants or (priced,))):
                self._facets.add_number(number, DISCOUNT, share, period)


def _prices(row: Row, product: Product) -> Iterator[tuple[Period, Product]]:
    """The product as it is priced in each period between the starts and ends of its sales."""
    if not (changes := price_changes(row)):
        yield ALWAYS, product
    for start, end in pairwise([-math.inf, *changes, math.inf]) if changes else ():
        yield (start, end), Product.from_row(row, max(start, changes[0] - 1))
