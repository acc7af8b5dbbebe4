"""What can be bought: a product meets the firm wishes only if one variant meets them all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import and_

from verbatim.catalog.product import Product, Variant
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.signals import Signal, Tier
from verbatim.text.attributes import DISCOUNT, PRICE, QUOTE, SHELF, TYPE, Attribute


class Stock:
    """Which offers, `among` some, fit the wishes. With `sold_out`, their stock doesn't matter."""

    def __init__(
        self, wishes: Sequence[Wish], index: Snapshot, *, sold_out: bool, among: int = -1
    ) -> None:
        self._index = index
        self._offers = offers = index.offers
        self._ignores_stock = sold_out
        sure = (wish for wish in wishes if offers.varied and not wish.tentative)
        optional = [w for w in sure if typed.claim_of(w, index).about not in (TYPE, QUOTE, SHELF)]
        verdicts = (
            (choice, typed.joint([typed.offer_verdict(wish, index) for wish in choice]))
            for choice in typed.choices(optional)
        )
        self.verdicts = [(choice, verdict) for choice, verdict in verdicts if any(verdict)]
        """For each demand that the variants have a say in."""
        broken = bitset.union(v.contradicted for choice, v in self.verdicts if choice[0].firm)
        self._fitting = (offers.every ^ broken) & among
        self._eligible = self._fitting if sold_out else self._fitting & offers.buyable

    def fitting(self, among: int) -> int:
        """The rows with a variant that breaks no firm wish, and those with no variants."""
        return self._with(self._fitting, among)

    def buyable(self, among: int) -> int:
        rows = self._with(self._eligible, among)
        return rows if self._ignores_stock else bitset.without(rows, self._offers.sold_out)

    def short_of(self, wish: Wish) -> int:
        """The rows that have what a wish asks for, but in no variant that will do."""
        having = bitset.union(v.supported for choice, v in self.verdicts if wish in choice)
        rows_of = self._offers.rows_of
        return having and rows_of(having) ^ rows_of(having & self._eligible)

    def shortfalls(self, *, of_stock: bool) -> list[Signal]:
        """Against rows that have what a soft wish asks for, but in no variant that will do."""
        soft = [v for choice, v in self.verdicts if choice[0].wanted and not choice[0].firm]
        rows_of, allowed = self._offers.rows_of, self._eligible if of_stock else self._fitting
        having = [rows_of(verdict.supported) for verdict in soft]
        short = [
            rows ^ rows_of(v.supported & allowed) for rows, v in zip(having, soft, strict=True)
        ]
        if len(soft) > 1:  # It may have each, and still not all at once.
            together = bitset.without(
                allowed, bitset.union(verdict.contradicted for verdict in soft)
            )
            short.append(
                bitset.without(reduce(and_, having), rows_of(together) | bitset.union(short))
            )
        return [Signal([Tier(rows, "unbuyable")], scale=-1) for rows in short if rows]

    def variant(self, row: int, product: Product) -> Variant | None:
        """The cheapest of the variants that fit best."""
        variants = self.variants(row, product)
        return min(variants, key=lambda v: (v.price is None, v.price or 0)) if variants else None

    def variants(self, row: int, product: Product) -> list[Variant]:
        """Those that fit best, in their order."""
        return [product.variants[at] for at in self._best(row)] if product.variants else []

    def price(self, row: int) -> float | None:
        """That of `variant`, or of a plain product, without reading the row."""
        return min(self._figures(row, PRICE), default=None)

    def discount(self, row: int) -> float | None:
        """The greatest of the variants that fit best."""
        return max(self._figures(row, DISCOUNT), default=None)

    def _figures(self, row: int, attribute: Attribute) -> list[float]:
        facets, items = self._index.facets, [row]
        if self._offers.varied and (best := self._best(row)):
            first = self._offers.bytes_of(row).start * 8
            facets, items = self._offers.facets, [first + at for at in best]
        column = facets.numbers((attribute.name,), attribute.dimension)
        return [value for value in map(column.value, items) if value is not None]

    def _best(self, row: int) -> list[int]:
        place, best = self._offers.bytes_of(row), -1
        for preferred in self._preferences:
            best = best & int.from_bytes(preferred[place], "little") or best
        return bitset.members(max(best, 0))

    @lazy
    def _preferences(self) -> list[bytes]:
        """Sets of offers, the weightiest first."""
        offers = self._offers
        ranked = sorted(self.verdicts, key=lambda each: (not each[0][0].firm, each[0][0].is_number))
        wished = [s for _, v in ranked for s in (offers.every ^ v.contradicted, v.supported)]
        sets = [offers.every, self._fitting, self._eligible, *wished, offers.buyable]
        return [bitset.to_bytes(each, offers.every.bit_length()) for each in sets]

    def _with(self, offers: int, among: int) -> int:
        if offers == self._offers.every:
            return among
        return bitset.without(among, self._offers.varied ^ self._offers.rows_of(offers))
