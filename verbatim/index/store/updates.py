"""A snapshot with some changes. Old rows are marked dead, and new ones go in a new segment."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.changes import with_price, with_stock
from verbatim.catalog.product import Row
from verbatim.catalog.reading import checked_rows
from verbatim.catalog.variant_ids import without_variant
from verbatim.errors import VerbatimError
from verbatim.index import bitset
from verbatim.index.store.segment import Segment
from verbatim.index.store.snapshot import Snapshot

# A new segment takes in those before it that are not this many times as large, or are half dead.
# So there are few segments, and a row is rewritten only a few times. The first is as costly as a
# whole build, so it stays until the others outweigh it.
_RATIO = 6
_LEFT_TO_A_TURN = 200
"""A new segment of more rows is indexed at once, so that no shopper waits for it."""


def updated(
    older: Snapshot,
    rows: Iterable[Row],
    remove: Iterable[str],
    stock: Mapping[str, StockState],
    prices: Mapping[str, float],
) -> Snapshot:
    """Rows come first, then stock and prices, which may be of those rows, then removals."""
    for name, given in (("rows", rows), ("remove", remove)):
        if isinstance(given, (str, bytes, Mapping)) or not isinstance(given, Iterable):
            raise VerbatimError(f"{name} must be a list, not {type(given).__name__}")
    for name, given in (("stock", stock), ("prices", prices)):
        if not isinstance(given, Mapping):
            raise VerbatimError(f"{name} must be a mapping by id, not {type(given).__name__}")
    draft = _Draft(older, Segment.of(checked_rows(rows), older.vocabulary)[0])
    for id_, available in stock.items():
        draft.change("stock", id_, with_stock, available)
    for id_, price in prices.items():
        draft.change("prices", id_, with_price, price)
    for id_ in dict.fromkeys(map(_checked_id, remove)):
        draft.change("remove", id_, without_variant)
    gone = bitset.from_rows(older.rows_of(draft.rows), older.size)
    newer = _rewritten(older, older.dead | gone, list(filter(None, draft.rows.values())))
    if older.segments[0].has_text and len(newer.segments[-1]) > _LEFT_TO_A_TURN:
        newer.segments[-1].with_text()
    return newer


def compacted(older: Snapshot) -> Snapshot:
    """The same rows in one new segment, as a fresh build would have them."""
    return _rewritten(older, older.dead, [], keep=0)


class _Draft:
    """The rows that are changing, by id, with None for one that goes."""

    def __init__(self, older: Snapshot, given: Segment) -> None:
        self._older = older
        self._given = given
        self.rows: dict[str, Row | None] = dict(zip(given.ids, given.parsed(), strict=True))

    def change(self, place: str, id_: str, apply: Callable[..., Row | None], *value: Any) -> None:
        id_ = _checked_id(id_)
        owners = self._owners(id_)
        if not owners:
            raise VerbatimError(f"{place}: no product or variant has the id {id_!r}")
        if len(owners) > 1:
            raise VerbatimError(f"{place}: {id_!r} is a variant of {owners[0]!r} and {owners[1]!r}")
        [owner] = owners
        if apply is without_variant and owner == id_ and id_ in self._given.rows_by_id:
            raise VerbatimError(f"{id_!r} is among both the rows and the ids to remove")
        if owner not in self.rows:
            self.rows[owner] = json.loads(self._older.stored(*self._older.rows_of([owner])))
        if row := self.rows[owner]:
            self.rows[owner] = apply(row, id_, *value)

    def _owners(self, id_: str) -> list[str]:
        older, given = self._older, self._given
        if id_ in given.rows_by_id or older.row_of(id_) is not None:
            return [id_]
        found = [given.ids[row] for row in given.rows_by_alias.get(id_, ())]
        for offset, segment in zip(older.offsets, older.segments, strict=True):
            rows = (r for r in segment.rows_by_alias.get(id_, ()) if older.alive >> offset + r & 1)
            found += (segment.ids[r] for r in rows if segment.ids[r] not in given.rows_by_id)
        return found


def _rewritten(older: Snapshot, dead: int, rows: list[Row], keep: int | None = None) -> Snapshot:
    alive = bitset.everything(older.size) ^ dead
    if not rows and not alive:
        raise VerbatimError("the update would leave no products")
    keep = _segments_to_keep(older, alive, len(rows)) if keep is None else keep
    kept = [*older.offsets, older.size][keep]
    moved = [kept + row for row in bitset.members(alive >> kept)]
    entries = [(json.loads(data), data) for data in map(older.stored, moved)]
    segment, _ = Segment.of([*entries, *checked_rows(rows)], older.vocabulary)
    segments = [*older.segments[:keep], *[segment] * bool(segment)]
    newer = Snapshot(segments, older.vocabulary, dead & bitset.everything(kept))
    newer.embeddings.inherit(older.embeddings, kept, [*moved, *bitset.members(dead ^ older.dead)])
    return newer


def _segments_to_keep(older: Snapshot, alive: int, added: int) -> int:
    sizes = list(map(len, older.segments))
    living = [
        (alive >> offset & bitset.everything(size)).bit_count()
        for offset, size in zip(older.offsets, sizes, strict=True)
    ]
    keep = next((at for at, size in enumerate(sizes) if living[at] * 2 <= size), len(sizes))
    while keep and living[keep - 1] <= (_RATIO if keep > 1 else 1) * (added + sum(living[keep:])):
        keep -= 1
    return keep


def _checked_id(id_: object) -> str:
    if isinstance(id_, bool) or not isinstance(id_, (str, int)):
        raise VerbatimError(f"an id must be text, not {type(id_).__name__}")
    return str(id_).strip()
