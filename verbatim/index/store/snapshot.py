"""A snapshot: the catalog as it stands at one moment. Everything above `index/` reads one.

Its rows are those of its segments, end to end, less the ones that have been removed or replaced.
A segment knows only what each row says by itself, and all else is worked out over the living rows.
So an updated index holds the same facts as a fresh one.
"""

from __future__ import annotations

import json
import time
from array import array
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any

from verbatim.catalog.product import Product
from verbatim.index import bitset
from verbatim.index.facets import Facets
from verbatim.index.locks import Lock, uncollected
from verbatim.index.offers import Offers
from verbatim.index.provenance import Cards, Provenance
from verbatim.index.quotes import Quotes, Shelves, build_quotes, build_shelves
from verbatim.index.schema import Schema
from verbatim.index.store.history import History
from verbatim.index.store.saved_table import compact
from verbatim.index.store.segment import Segment
from verbatim.index.store.versions import catalog_fingerprint
from verbatim.index.table import Table
from verbatim.index.vectors.embeddings import Embeddings
from verbatim.index.words import Words
from verbatim.lazy import lazy, remembered
from verbatim.text.vocabulary import Vocabulary


class Snapshot:
    """`tables` are those derived from all rows together, which are built on first use."""

    def __init__(
        self,
        segments: Sequence[Segment],
        vocabulary: Vocabulary,
        history: History,
        dead: int = 0,
        tables: dict[str, Table] | None = None,
    ) -> None:
        self.segments = segments
        self.vocabulary = vocabulary
        self.history = history
        self.dead = dead
        self.tables = tables or {}
        *self.offsets, self.size = accumulate(map(len, segments), initial=0)
        self.alive = bitset.everything(self.size) ^ dead
        self.count = self.size - dead.bit_count()
        self.now = time.time()
        self.embeddings = Embeddings(self.size, self._summary)
        self._lock = Lock()

    def current(self) -> Snapshot:
        """This snapshot, unless a sale has begun or ended since it was taken."""
        if "facets" not in vars(self):
            self.now = time.time()
        elif time.time() >= self.facets.expiry:
            renewed = self.without_vectors()
            renewed.embeddings = self.embeddings
            return renewed
        return self

    def without_vectors(self) -> Snapshot:
        return Snapshot(self.segments, self.vocabulary, self.history, self.dead, self.tables)

    def fingerprint(self) -> str:
        return catalog_fingerprint(map(self.stored, bitset.members(self.alive)))

    @property
    def is_compact(self) -> bool:
        """Whether it is as a fresh build would leave it, with rows in order of popularity."""
        return len(self.segments) == 1 and not self.dead

    @lazy
    def ids(self) -> Sequence[str]:
        return sum((segment.ids for segment in self.segments), ())

    @lazy
    def rating_counts(self) -> Sequence[int]:
        return sum((segment.rating_counts for segment in self.segments), array("Q"))

    def row_of(self, product_id: str) -> int | None:
        for offset, segment in self._parts[::-1]:
            if (row := segment.rows_by_id.get(product_id)) is not None:
                return None if self.dead >> offset + row & 1 else offset + row
        return None

    def rows_of(self, product_ids: Iterable[str]) -> list[int]:
        """The rows of those that are in the catalog."""
        return [row for row in map(self.row_of, product_ids) if row is not None]

    def stored(self, row: int) -> bytes:
        offset, segment = self._parts[bisect(self.offsets, row) - 1]
        return segment.rows[row - offset]

    def product_at(self, row: int) -> Product:
        """It may be one that another caller has too, so don't hand it to a user."""
        if "facets" not in vars(self):
            return self._product_at(row)
        return self._kept_product_at(row)

    def parsed(self) -> Iterator[dict[str, Any] | None]:
        """Every row in order, with None for a removed one."""
        dead = set(bitset.members(self.dead))
        rows = enumerate(chain.from_iterable(segment.parsed() for segment in self.segments))
        return (None if number in dead else row for number, row in rows)

    @lazy
    def words(self) -> Words:
        parts = [(offset, segment.words) for offset, segment in self._parts]
        return Words(parts, self.alive if self.dead else None, self.vocabulary)

    @lazy
    def facets(self) -> Facets:
        parts = [(offset, segment.facets) for offset, segment in self._parts]
        return Facets(parts, self.alive, self.vocabulary, self.now)

    @lazy
    def offers(self) -> Offers:
        parts = [(offset, segment.offers) for offset, segment in self._parts]
        return Offers(parts, self.alive, self.vocabulary, self.now, self.facets.currency)

    @lazy
    def schema(self) -> Schema:
        return Schema(self.facets, self.words, self.vocabulary, self.alive)

    @lazy
    def provenance(self) -> Provenance:
        return Provenance(self._table("provenance", lambda: Cards.of(self.parsed())))

    @lazy
    def shelves(self) -> Shelves:
        cards, normaliser = self.provenance, self.vocabulary.normaliser
        table = self._table("shelves", lambda: build_shelves(cards, normaliser))
        return Shelves(table, cards, normaliser)

    @lazy
    def quotes(self) -> Quotes:
        cards = self.provenance
        table = self._table("quotes", lambda: compact(build_quotes(cards, self.vocabulary)))
        return Quotes(table, self.size)

    @lazy
    def _parts(self) -> list[tuple[int, Segment]]:
        return list(zip(self.offsets, self.segments, strict=True))

    def _table(self, name: str, build: Callable[[], Table]) -> Table:
        with self._lock.held:
            if name not in self.tables:
                with uncollected():
                    self.tables[name] = build()
        return self.tables[name]

    @remembered(256)
    def _kept_product_at(self, row: int) -> Product:
        return self._product_at(row)

    def _product_at(self, row: int) -> Product:
        return Product.from_row(json.loads(self.stored(row).decode()))

    def _summary(self, row: int) -> str:
        return self._product_at(row).summary
