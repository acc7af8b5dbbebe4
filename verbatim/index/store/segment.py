"""A segment: some rows that never change, and the tables derived from them alone."""

from __future__ import annotations

import json
import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from verbatim.catalog.product import Row, rating_count
from verbatim.index.building import build_text_tables
from verbatim.index.bulk import FEW
from verbatim.index.facets import SegmentFacets
from verbatim.index.locks import Lock, uncollected
from verbatim.index.offers import SegmentOffers
from verbatim.index.progress import Progress, reported
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.index.words import SegmentWords
from verbatim.lazy import lazy
from verbatim.text.vocabulary import Vocabulary


class Segment:
    """`rows` are UTF-8 JSON. Tables that `tables` lacks are built on first use."""

    def __init__(
        self, rows: Sequence[bytes], tables: dict[str, Table], vocabulary: Vocabulary
    ) -> None:
        self.rows = rows
        self.tables = tables
        self._vocabulary = vocabulary
        self._lock = Lock()

    @classmethod
    def of(
        cls, rows: Iterable[tuple[Row, bytes]], vocabulary: Vocabulary
    ) -> tuple[Segment, list[int]]:
        """A segment of these rows, and the place that each of its rows had among them.

        Rows are numbered from the least rated up, then by a hash of the id, and every tie between
        rows goes to the higher number. So neither the file's order nor the look of an id matters.
        """
        from verbatim.catalog.changes import aliases  # A saved index opens without it.

        keys, stored, others = [], [], {}
        for row, data in rows:
            id_ = str(row["parent_asin"]).strip()
            keys.append((rating_count(row), zlib.crc32(id_.encode(errors="surrogatepass")), id_))
            stored.append(data)
            if "variants" in row or "sku" in row or "barcode" in row:
                others[id_] = aliases(row)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        table = {
            "ids": pack_texts([keys[at][2] for at in order]),
            "rating_counts": pack([keys[at][0] for at in order], "Q"),
            "aliases": json.dumps(others, sort_keys=True).encode(),
        }
        return cls(tuple(map(stored.__getitem__, order)), {"rows": table}, vocabulary), order

    def __len__(self) -> int:
        return len(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Segment, (tuple(self.rows), _in_memory(self.tables), self._vocabulary)

    @lazy
    def ids(self) -> tuple[str, ...]:
        # The garbage collector stops visiting a tuple of texts, but never a list.
        return tuple(unpack_texts(self.tables["rows"]["ids"]))

    @lazy
    def rating_counts(self) -> array[int]:
        return unpack(self.tables["rows"]["rating_counts"], "Q")

    @lazy
    def rows_by_id(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self)), strict=True))

    @lazy
    def rows_by_alias(self) -> dict[str, list[int]]:
        """By a variant's id, an SKU or a barcode."""
        found: dict[str, list[int]] = {}
        for id_, names in json.loads(self.tables["rows"]["aliases"]).items():
            for name in names:
                found.setdefault(name, []).append(self.rows_by_id[id_])
        return found

    @lazy
    def words(self) -> SegmentWords:
        return SegmentWords(self.with_text(), len(self), self._vocabulary)

    @lazy
    def facets(self) -> SegmentFacets:
        return SegmentFacets(self.with_text()["facets"], len(self))

    @lazy
    def offers(self) -> SegmentOffers:
        return SegmentOffers(self.with_text()["offers"], len(self))

    @property
    def has_text(self) -> bool:
        return "text" in self.tables

    def parsed(self) -> Iterator[dict[str, Any]]:
        # One long array parses more quickly than its items do one by one.
        starts = range(0, len(self), FEW)
        batches = (b",".join(self.rows[at : at + FEW]).decode() for at in starts)
        return chain.from_iterable(json.loads(f"[{batch}]") for batch in batches)

    def with_text(self, progress: Progress | None = None) -> dict[str, Table]:
        """The tables, once those that free text needs are among them."""
        with self._lock.held:
            if not self.has_text:
                rows = reported(self.parsed(), progress, "indexing", len(self))
                with uncollected():
                    built = build_text_tables(rows, len(self), self._vocabulary)
                self.tables = self.tables | built
        return self.tables


def _in_memory(tables: dict[str, Table]) -> dict[str, Table]:
    return {name: dict(table) for name, table in tables.items()}
