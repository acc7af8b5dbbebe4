"""Which items are known to have this value? Also the way back, from an item to its values."""

from __future__ import annotations

import json
import math
from bisect import bisect
from collections.abc import Iterator, Sequence

from verbatim.catalog.currencies import meanings_of
from verbatim.index import bitset
from verbatim.index.columns import Column, Run, Stretch, packed_run
from verbatim.index.extract.details import NO, YES
from verbatim.index.extract.facts import WEARERS
from verbatim.index.extract.filing import LEVEL
from verbatim.index.facet_tables import (
    CURRENCY,
    DATED,
    DENYING,
    HAVING,
    LABEL,
    LABEL_START,
    NUMBERS,
    VARYING,
    facet_key,
    scale_key,
)
from verbatim.index.table import Table, unpack, unpack_set, unpack_texts, viewed
from verbatim.lazy import lazy, remembered
from verbatim.text.attributes import PRICE, SECTION, WEARER
from verbatim.text.measures import Unit
from verbatim.text.vocabulary import Vocabulary

PARTIAL = "*"
"""After a code, it stands for any code that holds this one."""

_MOST_SHARING_A_CODE = 50
_BITS = {YES: "1", NO: "0"}


class SegmentFacets:
    """One segment's table. What it works out serves every snapshot that the segment is in."""

    def __init__(self, table: Table, size: int) -> None:
        self.table = table
        self.size = size

    def items(self, key: str) -> int:
        return unpack_set(data, self.size) if (data := self.table.get(key)) else 0

    @remembered(512)
    def run(self, key: str) -> Run:
        return Run(self.table.get(key, b""), self.size)

    def coded(self, code: str) -> Iterator[int]:
        part = code.removesuffix(PARTIAL)
        sought, codes = (
            (f"\n{code}\t" if part == code else part).encode(errors="replace"),
            self._codes,
        )
        at = -1
        for _ in range(_MOST_SHARING_A_CODE):
            if (at := codes.find(sought, at + 1)) < 0:
                return
            line = codes[codes.rfind(b"\n", 0, at + 1) : codes.find(b"\n", at + 1)]
            own, _, item = line.partition(b"\t")
            if sought in own + b"\t":
                yield int(item)

    def values(self, item: int) -> dict[str, list[str]]:
        labels, starts, stated = self._stated
        values: dict[str, list[str]] = {}
        for number in dict.fromkeys(stated[starts[item] : starts[item + 1]]):
            attribute, _, value = labels[number].partition("=")
            values.setdefault(attribute, []).append(value)
        return values

    def dated(self, attribute: str) -> list[tuple[float, ...]]:
        """The numbers that hold for a period, each as its start, end, value and item."""
        numbers = unpack(self.table.get(DATED + attribute, b""), "d")
        return list(zip(*[iter(numbers)] * 4, strict=True))

    @lazy
    def attributes(self) -> dict[str, list[Unit]]:
        stored = json.loads(self.table["attributes"])
        return {name: [Unit(*unit) for unit in units] for name, units in stored.items()}

    @lazy
    def _codes(self) -> bytes:
        return self.table["codes"]

    @lazy
    def _stated(self) -> tuple[list[str], Sequence[int], Sequence[int]]:
        table = self.table
        return unpack_texts(table["labels"]), viewed(table["starts"]), viewed(table["stated"])


class Facets:
    """The facets of several segments, each after its offset, with prices as they are `now`."""

    def __init__(
        self,
        parts: Sequence[tuple[int, SegmentFacets]],
        alive: int,
        vocabulary: Vocabulary,
        now: float,
        currency: str | None = None,
    ) -> None:
        self._currency = currency
        self._parts = parts
        self._alive = alive
        self._vocabulary = vocabulary
        self._now = now

    def having(self, attribute: str, value: str) -> int:
        """The items known to have a value, or a kind of it, in at least one variant."""
        if attribute == WEARER.name and (" or " in value or value in WEARERS):
            first, second = WEARERS.get(value) or value.split(" or ", 1)
            return self.having(attribute, first) | self.having(attribute, second)
        if attribute == SECTION.name and (exactly := self.having(LEVEL, value)):
            return exactly
        if value in _BITS and self.is_binary(attribute):
            value = _BITS[value]
        return self._items(self._key(HAVING, attribute, value))

    def is_binary(self, attribute: str) -> bool:
        """Whether a detail is a flag written as 1 and 0."""
        ones, zeros = (self.having(attribute, bit) for bit in _BITS.values())
        return bool(zeros) and ones | zeros == self.stating(attribute)

    def varying(self, attribute: str, value: str) -> int:
        """The rows that have a value in some variants and not in others."""
        return self._items(self._key(VARYING, attribute, value))

    def stating(self, attribute: str, value: str = "") -> int:
        """The items known to have some value that can be compared with this one."""
        return self._items(HAVING + scale_key(attribute, value))

    def denying(self, terms: Sequence[str]) -> int:
        """The rows with a detail of this name that says no."""
        return self._items(DENYING + " ".join(terms))

    def coded(self, code: str) -> int:
        """The items with this id, SKU or barcode, which has been squashed."""
        found = [offset + item for offset, part in self._parts for item in part.coded(code)]
        return bitset.union(1 << item for item in found) & self._alive

    def labels_at(self, terms: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
        """The end and the attribute of each brand or detail's value that begins at `start`."""
        for _, part in self._parts:
            longest = part.table.get(LABEL_START + terms[start], b"\0")[0]
            for end in range(min(start + longest, len(terms)), start, -1):
                if names := part.table.get(LABEL + " ".join(terms[start:end])):
                    yield from ((end, name) for name in names.decode().split("\n"))

    @remembered(1024)
    def values(self, item: int) -> dict[str, list[str]]:
        """The values that an item states, by attribute. They are shared, so don't change them."""
        offset, part = self._parts[bisect(self._parts, item, key=lambda each: each[0]) - 1]
        values = part.values(item - offset)
        for answer, bit in _BITS.items():
            if [bit] in values.values():
                values |= {
                    n: [answer] for n, v in values.items() if v == [bit] and self.is_binary(n)
                }
        return values

    def shared_by(self, items: int, attribute: str) -> list[str]:
        """The values that the last of these items states, and that all of them have."""
        own = self.values(items.bit_length() - 1).get(attribute, ()) if items else ()
        return [value for value in own if items & self.having(attribute, value) == items]

    def numbers(
        self,
        attributes: tuple[str, ...],
        dimension: str,
        fallback: Column | None = None,
        currency: str = "",
    ) -> Column:
        """The numbers of one dimension that any of these attributes gives.

        Prices are those in one `currency`, by default the shop's usual one. Others are unknown.
        """
        return self._column(attributes, dimension, fallback, currency)

    @property
    def prices(self) -> Column:
        return self.numbers((PRICE.name,), PRICE.dimension)

    @lazy
    def currencies(self) -> list[str]:
        """The codes that the items state, the commonest first."""
        codes = {c for _, part in self._parts for c in json.loads(part.table.get(CURRENCY, b"[]"))}
        counts = {code: self._items(CURRENCY + code).bit_count() for code in sorted(codes)}
        return sorted(filter(counts.__getitem__, counts), key=counts.__getitem__, reverse=True)

    @property
    def currency(self) -> str:
        """The shop's usual one, which is also that of any item that states none."""
        return next(iter(self.currencies), "") if self._currency is None else self._currency

    @lazy
    def attributes(self) -> dict[str, list[Unit]]:
        """Every attribute that a segment has, with a unit for each of its dimensions."""
        found: dict[str, dict[str, Unit]] = {}
        for _, part in self._parts:
            for name, units in part.attributes.items():
                known = found.setdefault(name, {})
                known |= {unit.dimension: unit for unit in units if unit.dimension not in known}
        return {name: list(found[name].values()) for name in sorted(found)}

    @lazy
    def expiry(self) -> float:
        """When a price next changes."""
        entries = (entry for _, part in self._parts for entry in part.dated(PRICE.name))
        moments = (moment for entry in entries for moment in entry[:2] if moment > self._now)
        return min(moments, default=math.inf)

    @remembered(512)
    def _items(self, key: str) -> int:
        return bitset.joined([(at, part.items(key)) for at, part in self._parts], self._alive)

    @remembered(8192)
    def _key(self, prefix: str, attribute: str, value: str) -> str:
        """Empty if no item has it, so that the many absent values take one place in `_items`."""
        key = prefix + facet_key(attribute, value, self._vocabulary.normaliser.terms)
        return key if any(key in part.table for _, part in self._parts) else ""

    @remembered(64)
    def _column(
        self, attributes: tuple[str, ...], dimension: str, fallback: Column | None, currency: str
    ) -> Column:
        keys = [f"{NUMBERS}{attribute}|{dimension}" for attribute in attributes]
        runs = [Stretch(part.run(key), offset) for offset, part in self._parts for key in keys]
        runs += [stretch for attribute in attributes for stretch in self._current(attribute)]
        among = self._priced_in(currency) if PRICE.name in attributes else self._alive
        return Column(runs, among, fallback)

    def _priced_in(self, currency: str) -> int:
        usual = meanings_of(self.currency)  # A bare "$" goes with the dollars beside it.
        foreign = [code for code in self.currencies if usual.isdisjoint(meanings_of(code))]
        if currency in foreign:
            return self._items(CURRENCY + currency)
        others = (self._items(CURRENCY + code) for code in foreign)
        return bitset.without(self._alive, bitset.union(others))

    def _current(self, attribute: str) -> Iterator[Stretch]:
        for offset, part in self._parts:
            current = [
                (value, int(item))
                for start, end, value, item in part.dated(attribute)
                if start <= self._now < end
            ]
            if current:
                yield Stretch(Run(packed_run(current), part.size), offset)
