"""The tables that free text needs, built in one pass over a segment's rows."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise, repeat

from verbatim.catalog.product import (
    Listing,
    Product,
    Row,
    discount,
    has_offer,
    listing_of,
    price_changes,
)
from verbatim.index import postings
from verbatim.index.bulk import FEW, MANY, batches
from verbatim.index.columns import packed_run
from verbatim.index.extract.facts import FactFinder
from verbatim.index.extract.reader import Reader
from verbatim.index.extract.titles import Title
from verbatim.index.facet_tables import ALWAYS, FacetsBuilder, Period
from verbatim.index.offers import OffersBuilder
from verbatim.index.positions import FIELDS, Inverter
from verbatim.index.table import Table
from verbatim.lazy import forget
from verbatim.text.attributes import DISCOUNT, PRICE, RATING
from verbatim.text.lines import sorted_lines
from verbatim.text.measures import measures_in
from verbatim.text.spelling import outline
from verbatim.text.vocabulary import Vocabulary

TEXT_TABLES = (*FIELDS, "text", "facets", "offers")
TITLES, ENDING, MEASURED = "titles:", "ending:", "measured:"
TITLES_TO_A_BLOCK = MANY // 100

_Figures = Iterable[float | None]


def build_text_tables(rows: Iterable[Row], size: int, vocabulary: Vocabulary) -> dict[str, Table]:
    builder = _Builder(size, vocabulary)
    listings = chain.from_iterable(map(builder.listings, batches(rows, FEW)))
    for batch in batches(listings, MANY):
        builder.add(batch)
    return dict(zip(TEXT_TABLES, builder.finish(), strict=True))


class _Builder:
    def __init__(self, size: int, vocabulary: Vocabulary) -> None:
        self._reader = Reader(vocabulary.normaliser)
        self._heads, self._bodies = Inverter(size, self._reader), Inverter(size, self._reader)
        self._finder, self._facets = FactFinder(vocabulary), FacetsBuilder(vocabulary, self._reader)
        self._offers = OffersBuilder(vocabulary, self._reader, self._finder)
        self._units = vocabulary.units
        self._text: dict[str, bytes] = {}
        self._measured: dict[str, list[tuple[float, int]]] = defaultdict(list)
        self._blanks = bytearray()
        self._numbers = count()

    def listings(self, rows: list[Row]) -> list[Listing | Product]:
        """Notes the rows' numbers and offers, and gives what is left for `add`."""
        listings = [Product.from_row(row) if has_offer(row) else listing_of(row) for row in rows]
        for row, listing, number in zip(rows, listings, self._numbers, strict=False):
            if isinstance(listing, Product):
                self._add_offer(number, row, listing)
            elif listing.price is not None:
                self._add_prices(number, {listing.price, listing.highest_price}, [0.0], ALWAYS)
            self._facets.add_number(number, RATING, listing.rating)
        return listings

    def add(self, listings: list[Listing | Product]) -> None:
        numbers = range(len(self._blanks), len(self._blanks) + len(listings))
        self._facets.add_codes(numbers, [listing.id for listing in listings])
        titles = self._reader.titles(listings)
        self._add_titles(numbers, titles)
        facts = self._finder.find(listings, titles)
        self._facets.add(numbers, facts)
        self._heads.add_heads(numbers, titles, [each.labels for each in facts])
        bullets = [" | ".join(each.bullets) for each in facts]
        lengths = self._bodies.add_bodies(numbers, bullets, [each.description for each in listings])
        self._blanks.extend(map(postings.blank, lengths))

    def finish(self) -> list[Table]:
        text, lexicon, endings = self._text, self._reader.lexicon(), defaultdict(list)
        text |= {"blanks": bytes(self._blanks), "lexicon": sorted_lines(lexicon)}
        outlines = outline("\n".join(lexicon)).split("\n")
        text["outlines"] = sorted_lines(map(" ".join, zip(outlines, lexicon, strict=False)))
        for word in lexicon:
            endings[word[-2:]].append(word)
        text |= {ENDING + letters: "\n".join(own).encode() for letters, own in endings.items()}
        text |= {MEASURED + name: packed_run(own) for name, own in self._measured.items()}
        common = sorted(self._heads.common_terms() | self._bodies.common_terms())
        counts = {term: self._heads.count(term) + self._bodies.count(term) for term in common}
        text["common"] = json.dumps(counts).encode()
        # Each step frees memory for the next to use, which keeps the peak down.
        forget(self._finder, self._finder.details)
        fields = self._heads.finish(), self._bodies.finish()
        tables = [*fields, text, self._facets.finish(), self._offers.finish(len(self._blanks))]
        forget(self._reader)
        return tables

    def _add_titles(self, numbers: range, titles: list[Title]) -> None:
        blocks = batches((title.text for title in titles), TITLES_TO_A_BLOCK)
        for number, block in enumerate(blocks, numbers.start // TITLES_TO_A_BLOCK):
            self._text[f"{TITLES}{number}"] = "\n".join(block).encode()
        for number, title in zip(numbers, titles, strict=True):
            if min(title.terms, default="a") < "a":
                for unit, value in measures_in(title.words, self._units, self._reader.term):
                    self._measured[unit.dimension].append((value, number))

    def _add_offer(self, number: int, row: Row, product: Product) -> None:
        self._facets.add_currency(number, product.currency)
        self._facets.add_codes(repeat(number), filter(None, (product.sku, product.barcode)))
        self._offers.add(number, product)
        for period, priced in _prices(row, product):
            self._offers.add_prices(number, priced, period)
            shares = set(map(discount, priced.variants or (priced,)))
            self._add_prices(number, {priced.price, priced.highest_price}, shares, period)

    def _add_prices(self, number: int, prices: _Figures, shares: _Figures, period: Period) -> None:
        for price in prices:
            self._facets.add_number(number, PRICE, price, period)
        for share in shares:
            self._facets.add_number(number, DISCOUNT, share, period)


def _prices(row: Row, product: Product) -> Iterator[tuple[Period, Product]]:
    """The product as it is priced in each period between the starts and ends of its sales."""
    if not (changes := price_changes(row)):
        yield ALWAYS, product
    for start, end in pairwise([-math.inf, *changes, math.inf]) if changes else ():
        yield (start, end), Product.from_row(row, max(start, changes[0] - 1))
