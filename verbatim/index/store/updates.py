"""A snapshot with some changes. Old rows are marked dead, and new ones go in a new segment."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from verbatim.catalog.changes import ANY, MEANINGS, Change, RowEditor
from verbatim.catalog.product import Row
from verbatim.catalog.reading import checked_rows
from verbatim.catalog.report import quoted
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


def changes_from(
    remove: Iterable[Any], stock: Mapping[Any, Any], prices: Mapping[Any, Any], source: str = ""
) -> list[Change]:
    """The arguments of `Index.updated`, in the order in which they apply."""
    for name, given in (("stock", stock), ("prices", prices)):
        if not isinstance(given, Mapping):
            raise VerbatimError(f"{name} must be a mapping by id, not {type(given).__name__}")
    return [
        *(Change(*_named(key), "stock", to, f"{source}stock") for key, to in stock.items()),
        *(Change(*_named(key), "price", to, f"{source}prices") for key, to in prices.items()),
        *(
            Change(*_named(key), "remove", None, f"{source}remove")
            for key in _listed("remove", remove)
        ),
    ]


class Draft:
    """A snapshot with new rows, and then with changes, which may be to those rows."""

    def __init__(self, older: Snapshot, rows: Iterable[Row], source: str = "") -> None:
        self._older = older
        try:
            self._given = Segment.of(checked_rows(_listed("rows", rows)), older.vocabulary)[0]
        except VerbatimError as error:
            raise VerbatimError(f"{source}{error}") from None
        self._new: dict[str, Row] = dict(zip(self._given.ids, self._given.parsed(), strict=True))
        self._editors: dict[str, RowEditor] = {}

    def knows(self, change: Change) -> bool:
        return bool(self._targets(change))

    def apply(self, change: Change) -> None:
        targets, name = self._targets(change), quoted(change.name)
        if not targets:
            kind = "id" if change.kind == ANY else change.kind
            raise VerbatimError(f"{change.place}: no product or variant has the {kind} {name}")
        if len(targets) > 1:
            first, second, *_ = map(quoted, targets)
            raise VerbatimError(
                f"{change.place}: {name} could mean the product {first} or {second}; name it as "
                "a product id, a variant id or an sku that only one has"
            )
        [(owner, places)] = targets.items()
        if change.field == "remove" and owner == change.name and owner in self._new:
            raise VerbatimError(
                f"{change.place}: {name} is among both the rows and the ids to remove"
            )
        self._editors[owner].apply(change, places)

    def finish(self) -> Snapshot:
        """The new snapshot, which is the old one itself if nothing has changed."""
        older = self._older
        edited = {id_: each.edited() for id_, each in self._editors.items() if each.is_changed}
        if not (rows := {**self._new, **edited}):
            return older
        gone = bitset.from_rows(older.rows_of(rows), older.size)
        newer = _rewritten(older, older.dead | gone, list(filter(None, rows.values())))
        newer.history = older.history.after_update()
        if older.segments[0].has_text and len(newer.segments[-1]) > _LEFT_TO_A_TURN:
            newer.segments[-1].with_text()
        return newer

    def _targets(self, change: Change) -> dict[str, Sequence[int]]:
        """The products that a change may mean, each with the places of the offers."""
        editors = {owner: self._editor(owner) for owner in self._owners(change.name)}
        for kinds in MEANINGS[change.kind]:
            found = {owner: each.places(kinds, change.name) for owner, each in editors.items()}
            if any(found.values()):
                return {owner: places for owner, places in found.items() if places}
        return {}

    def _owners(self, name: str) -> Iterator[str]:
        """The products that have a name, of whatever kind."""
        older, given = self._older, self._given
        if name in self._new or older.row_of(name) is not None:
            yield name
        yield from (given.ids[row] for row in given.rows_by_alias.get(name, ()))
        for offset, segment in zip(older.offsets, older.segments, strict=True):
            rows = (
                r for r in segment.rows_by_alias.get(name, ()) if not older.dead >> offset + r & 1
            )
            yield from (segment.ids[row] for row in rows)

    def _editor(self, owner: str) -> RowEditor:
        if owner not in self._editors:
            older = self._older
            row = self._new.get(owner) or json.loads(older.stored(*older.rows_of([owner])))
            self._editors[owner] = RowEditor(row)
        return self._editors[owner]


def compacted(older: Snapshot) -> Snapshot:
    """The same rows in one new segment, as a fresh build would have them."""
    return _rewritten(older, older.dead, [], keep=0)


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
    newer = Snapshot(segments, older.vocabulary, older.history, dead & bitset.everything(kept))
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


def _listed(name: str, given: object) -> Iterable[Any]:
    if isinstance(given, (str, bytes, Mapping)) or not isinstance(given, Iterable):
        raise VerbatimError(f"{name} must be a list, not {type(given).__name__}")
    return given


def _named(key: object) -> tuple[str, str]:
    """The kind and the name in a key such as `"A1"` or `("sku", "A1")`."""
    kind, name = key if isinstance(key, tuple | list) and len(key) == 2 else (ANY, key)
    if isinstance(name, bool) or not isinstance(name, str | int):
        raise VerbatimError(f"an id must be text, not {type(name).__name__}")
    if not isinstance(kind, str) or kind not in MEANINGS:
        raise VerbatimError(
            f"{quoted(kind)} is no kind of id; use {', '.join(map(repr, MEANINGS))}"
        )
    return kind, str(name).strip()
