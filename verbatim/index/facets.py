"""Which rows are known to have this value? Also the way back, from a row to its values."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, repeat

from verbatim.index import bitset, postings
from verbatim.index.facts import WEARERS, Facts
from verbatim.index.table import HEAVY, Deferred, Table, pack, pack_texts, unpack, unpack_texts
from verbatim.lazy import lazy
from verbatim.text.vocabulary import Concept, Vocabulary

_FACET, _BRAND_START = "facet:", "brand-start:"
# A facet's level says how a row has the value.
_SOME_VARIANTS, _EVERY_VARIANT, _FILED = 1, 2, 3
_PRECEDENCE = (_EVERY_VARIANT, _FILED, _SOME_VARIANTS)
_BRAND = f"{_FACET}brand="


class Facets:
    def __init__(self, table: Table, size: int, vocabulary: Vocabulary) -> None:
        self._table = table
        self._size = size
        self._key = vocabulary.normaliser.key
        self._levels = lru_cache(maxsize=256)(self._read_levels)
        self.values = lru_cache(maxsize=4096)(self._values)

    def having(self, attribute: str, value: str) -> int:
        """The rows known to have a value, or a kind of it, in at least one variant."""
        if attribute == "wearer" and (" or " in value or value in WEARERS):
            first, second = WEARERS.get(value) or value.split(" or ", 1)
            return self.having(attribute, first) | self.having(attribute, second)
        return self._levels(attribute, value)[_SOME_VARIANTS - 1]

    def always(self, attribute: str, value: str) -> int:
        """The rows whose every variant has a value."""
        return self._levels(attribute, value)[_EVERY_VARIANT - 1]

    def filed(self, product_type: str) -> int:
        """The rows whose category path names a product type."""
        return self._levels("category", product_type)[_FILED - 1]

    def stating(self, attribute: str, value: str) -> int:
        """The rows known to have some value that can be compared with this one."""
        return self._levels(_scale(attribute, value), "")[0]

    def brand_at(self, terms: Sequence[str], start: int) -> tuple[int, int] | None:
        """The end of the longest brand name that begins at `start`, and its number of rows."""
        longest = self._table.get(_BRAND_START + terms[start], b"\0")[0]
        for end in range(min(start + longest, len(terms)), start, -1):
            if data := self._table.get(_BRAND + " ".join(terms[start:end])):
                return end, postings.count(data)
        return None

    def price(self, row: int) -> float | None:
        price = self._prices[row]
        return None if math.isnan(price) else price

    @lazy
    def priced(self) -> int:
        """The rows whose price is known."""
        return self.within(0.0, math.inf)

    def within(self, low: float, high: float) -> int:
        """The rows with a variant that may cost between `low` and `high`."""
        ladder, cheapest, dearest = self._ladder
        everything = bitset.everything(self._size)
        dear_enough = bitset.at_least(dearest, bisect_left(ladder, low) + 1, everything)
        too_dear = bitset.at_least(cheapest, bisect_right(ladder, high) + 1, dear_enough)
        return dear_enough ^ too_dear

    def price_quantile(self, share: float, among: int) -> float | None:
        """The least price that buys this share of the rows whose price is known."""
        ladder, cheapest, _ = self._ladder
        among &= self.priced
        most_above = among.bit_count() * (1 - share)

        def suffices(rung: int) -> bool:
            return bitset.at_least(cheapest, rung + 2, among).bit_count() <= most_above

        return ladder[bisect_left(range(len(ladder)), True, key=suffices)] if among else None

    def _values(self, row: int) -> dict[str, list[str]]:
        """The values that a row states, by attribute."""
        labels, starts, stated = self._stated
        values: dict[str, list[str]] = {}
        for number in stated[starts[row] : starts[row + 1]]:
            attribute, _, value = labels[number].partition("=")
            values.setdefault(attribute, []).append(value)
        return values

    def _read_levels(self, attribute: str, value: str) -> tuple[int, ...]:
        data = self._table.get(f"{_FACET}{attribute}={self._key(value)}")
        return postings.decode(data, self._size).levels[:_FILED]

    @lazy
    def _stated(self) -> tuple[list[str], Sequence[int], Sequence[int]]:
        table = self._table
        return unpack_texts(table["labels"]), unpack(table["starts"]), unpack(table["stated"])

    @lazy
    def _prices(self) -> Sequence[float]:
        return unpack(self._table["prices"], "d")

    @lazy
    def _ladder(self) -> tuple[Sequence[float], list[int], list[int]]:
        """The distinct prices, and as planes each row's lowest and highest rung (0 if unknown)."""
        width = (self._size + 7) // 8 or 1
        cheapest, dearest = (
            [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
            for data in (self._table["cheapest"], self._table["dearest"])
        )
        return unpack(self._table["ladder"], "d"), cheapest, dearest


class FacetsBuilder:
    def __init__(self, size: int, vocabulary: Vocabulary) -> None:
        self._size = size
        self._vocabulary = vocabulary
        self._rows: dict[int, dict[Concept, array[int]]] = {
            level: defaultdict(partial(array, "I")) for level in _PRECEDENCE
        }
        self._labels: dict[Concept, int] = defaultdict(count().__next__)
        self._starts, self._stated = array("I", [0]), array("I")
        self._cheapest, self._dearest = array("d"), array("d")

    def add(self, row: int, facts: Facts, low: float | None, high: float | None) -> None:
        for level, concepts in (
            (_EVERY_VARIANT, facts.stated), (_EVERY_VARIANT, facts.implied),
            (_FILED, facts.filed), (_SOME_VARIANTS, facts.optional),
        ):  # fmt: skip
            rows = self._rows[level]
            for concept in concepts:
                rows[concept].append(row)
        self._stated.extend(map(self._labels.__getitem__, facts.stated))
        self._starts.append(len(self._stated))
        self._cheapest.append(math.nan if low is None else low)
        self._dearest.append(math.nan if low is None else max(low, high or low))

    def finish(self) -> Table:
        sources: dict[str, list[tuple[int, array[int]]]] = defaultdict(list)
        for level in _PRECEDENCE:
            for concept, rows in self._rows.pop(level).items():
                for key in self._keys_of(concept)[: 1 if level == _SOME_VARIANTS else None]:
                    sources[_FACET + key].append((level, rows))
        longest: dict[str, int] = {}
        for key in sources:
            if key.startswith(_BRAND) and (terms := key.removeprefix(_BRAND).split()):
                longest[terms[0]] = max(longest.get(terms[0], 0), min(len(terms), 255))
        starts = {_BRAND_START + first: bytes([length]) for first, length in longest.items()}
        heavy = [key for key, found in sources.items() if sum(len(r) for _, r in found) > HEAVY]
        return Deferred(
            {**sources, **starts, **dict(self._columns())}, partial(_encode, self._size), heavy
        )

    def _columns(self) -> Iterator[tuple[str, bytes]]:
        yield "labels", pack_texts(map("=".join, self._labels))
        yield "starts", pack(self._starts)
        yield "stated", pack(self._stated)
        yield "prices", pack(self._cheapest, "d")
        ladder = sorted({p for p in self._cheapest + self._dearest if not math.isnan(p)})
        yield "ladder", pack(ladder, "d")
        rungs = {price: rung for rung, price in enumerate(ladder, 1)}
        for name, prices in (("cheapest", self._cheapest), ("dearest", self._dearest)):
            digits = pack(map(rungs.get, prices, repeat(0)))
            planes = [plane for at in range(4) for plane in bitset.planes_of(digits[at::4])]
            used = planes[: len(ladder).bit_length()]
            yield name, b"".join(bitset.to_bytes(plane, self._size) for plane in used)

    def _keys_of(self, concept: Concept) -> list[str]:
        """The concept's own key, those of the broader ones, and the key of its scale."""
        key = self._vocabulary.normaliser.key
        kinds = [f"{kind.attribute}={key(kind.name)}" for kind in self._vocabulary.lineage(concept)]
        # A shelf called "New In" doesn't say what kind of product is on it.
        if concept.attribute == "category" and concept not in self._vocabulary.names:
            return kinds
        return [*kinds, f"{_scale(*concept)}="]


def _encode(size: int, sources: list[tuple[int, array[int]]]) -> bytes:
    levels: dict[int, int] = {}
    for level, rows in sources:
        levels.update(zip(rows, repeat(level)))
    return postings.encode(levels, size)


def _scale(attribute: str, value: str) -> str:
    """Values on different scales don't contradict each other: a size 8 may well be an M."""
    if attribute == "size":
        return "numbered size" if value[:1].isdigit() and "X" not in value else "lettered size"
    return attribute
