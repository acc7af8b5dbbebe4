"""What can be bought. Each variant is an *offer*, and sets of offers are bitsets as rows are.

Each row's offers fill whole bytes and leave the top bit of the last one free. Adding ones to all
the other bits carries into that bit just if the row has an offer in the set, so one addition turns
a set of offers into a set of rows.
"""

from __future__ import annotations

from array import array
from bisect import bisect
from collections.abc import Sequence
from itertools import repeat

from verbatim.catalog.product import Product, discount
from verbatim.index import bitset
from verbatim.index.extract.facts import FactFinder
from verbatim.index.extract.reader import Reader
from verbatim.index.facet_tables import ALWAYS, FacetsBuilder, Period
from verbatim.index.facets import Facets, SegmentFacets
from verbatim.index.table import Table, pack, pack_set, unpack
from verbatim.lazy import lazy
from verbatim.text.attributes import DISCOUNT, PRICE
from verbatim.text.vocabulary import Vocabulary

_OF_OFFERS, _OF_ROWS = ("offers", "buyable", "known buyable"), ("varied", "sold out", "in stock")
_GUARD, _FILLER = 0x80, 0x01
_DIGITS = bytes.maketrans(bytes([0, _GUARD]), b"01")


class OffersBuilder:
    def __init__(self, vocabulary: Vocabulary, reader: Reader, finder: FactFinder) -> None:
        self._finder = finder
        self._facets = FacetsBuilder(vocabulary, reader)
        self._starts = array("I", [0])
        self._lists = {name: array("I") for name in (*_OF_OFFERS, *_OF_ROWS)}

    def add(self, row: int, product: Product) -> None:
        """Rows come in ascending order, and one that is left out has no offers."""
        self._reach(row)
        first = self._starts[-1] * 8
        self._starts.append(self._starts[-1] + len(product.variants) // 8 + 1)
        if product.available is not None:
            self._lists["in stock" if product.available else "sold out"].append(row)
        if product.variants:
            self._lists["varied"].append(row)
            facts = [self._finder.of_details(variant.options) for variant in product.variants]
            self._facets.add(range(first, first + len(facts)), facts)
        for offer, variant in enumerate(product.variants, first):
            codes = variant.id, variant.sku, variant.barcode
            self._facets.add_codes(repeat(offer), filter(None, codes))
            self._facets.add_currency(offer, product.currency)
            self._lists["offers"].append(offer)
            if variant.available is not False:
                self._lists["buyable"].append(offer)
            if variant.available:
                self._lists["known buyable"].append(offer)

    def add_prices(self, row: int, product: Product, period: Period = ALWAYS) -> None:
        for offer, variant in enumerate(product.variants, self._starts[row] * 8):
            self._facets.add_number(offer, PRICE, variant.price, period)
            self._facets.add_number(offer, DISCOUNT, discount(variant), period)

    def finish(self, rows: int) -> Table:
        self._reach(rows)
        layout = pack(self._starts) if self._lists["varied"] else b""
        lists = {name: pack_set(items) for name, items in self._lists.items()}
        return {**self._facets.finish(), **lists, "layout": layout}

    def _reach(self, row: int) -> None:
        following = self._starts[-1] + 1
        self._starts.extend(range(following, following + row + 1 - len(self._starts)))


class SegmentOffers:
    def __init__(self, table: Table, rows: int) -> None:
        self.starts: Sequence[int] = unpack(table["layout"])
        self.facets = SegmentFacets(table, self.starts[-1] * 8 if self.starts else 0)
        self.rows = SegmentFacets(table, rows)

    def project(self, offers: int) -> int:
        guards, others, fillers = self._masks
        marked = ((offers & others) + others) & guards | fillers
        flags = bitset.to_bytes(marked, self.facets.size).translate(_DIGITS, bytes([_FILLER]))
        return int(flags[::-1], 2)

    @lazy
    def _masks(self) -> tuple[int, int, int]:
        marks = bytearray([_FILLER]) * self.starts[-1]
        for start in self.starts[1:]:
            marks[start - 1] = _GUARD
        guards = int.from_bytes(marks.replace(bytes([_FILLER]), b"\0"), "little")
        others = bitset.everything(self.facets.size) ^ guards
        return guards, others, int.from_bytes(marks, "little") ^ guards


class Offers:
    """The offers of several segments, each after the number of its first row."""

    def __init__(
        self,
        parts: Sequence[tuple[int, SegmentOffers]],
        alive: int,
        vocabulary: Vocabulary,
        now: float,
        currency: str,
    ) -> None:
        self._alive = alive
        self._parts: list[tuple[int, int, SegmentOffers]] = []
        first = 0
        for offset, part in parts:
            self._parts.append((offset, first, part))
            first += part.facets.size
        self.varied, self.sold_out, self.in_stock = (
            bitset.union(part.rows.items(key) << offset for offset, part in parts) & alive
            for key in _OF_ROWS
        )
        """The rows that have variants, those known to be sold out, and those known not to be."""
        varied = [(first, part.facets) for _, first, part in self._parts if part.starts]
        self.every, self.buyable, self.known_buyable = (
            bitset.union(part.items(key) << first for first, part in varied) for key in _OF_OFFERS
        )
        self.facets = Facets(varied, self.every, vocabulary, now, currency)

    def rows_of(self, offers: int) -> int:
        """The rows that have any of these offers."""
        parts = (each for each in self._parts if each[2].starts)
        found = (part.project(offers >> first) << offset for offset, first, part in parts)
        return bitset.union(found) & self._alive

    def bytes_of(self, row: int) -> slice:
        """Which bytes of a set of offers are a row's, one bit for each of its variants in order."""
        offset, first, part = self._parts[bisect(self._parts, row, key=lambda each: each[0]) - 1]
        start, end = part.starts[row - offset : row - offset + 2] or (0, 0)
        return slice(first // 8 + start, first // 8 + end)
