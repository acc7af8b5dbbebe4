"""Where each term occurs. This is all that indexing text stores; postings follow on first use.

A *place* is a row's number, shifted, plus a word's offset in one of the row's three fields. The
`heads` field holds the title's name, from `TAIL` its tail, and from `LABELS` its labels.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, count, repeat
from operator import add
from typing import NamedTuple

from verbatim.index.table import Table, pack, unpack
from verbatim.text.chunks import DENIED, GAP, ListingReader, marked_chunks

SHIFT = 12
TAIL, LABELS = 128, 256
FIELDS = ("heads", "bullets", "prose")

_LAST = (1 << SHIFT) - 2
_WORTH_BISECTING = 12
_exhaust = deque[None](maxlen=0).extend


class Places(NamedTuple):
    heads: Sequence[int]
    bullets: Sequence[int]
    prose: Sequence[int]


class Positions:
    """One field of one segment."""

    def __init__(self, table: Table, size: int) -> None:
        self.table = table
        self._kind = _type_code(size)
        self._width = array(self._kind).itemsize

    def count(self, term: str) -> int:
        return len(self.table.get(term, b"")) // self._width

    def of(self, terms: Sequence[str]) -> Sequence[int]:
        """Where these terms start side by side."""
        if len(terms) == 1:
            return unpack(self.table.get(terms[0], b""), self._kind)
        if not terms or not all(map(self.table.__contains__, terms)):
            return ()
        found = sorted(enumerate(map(self.table.__getitem__, terms)), key=lambda each: len(each[1]))
        at = found[0][0]
        places: Sequence[int] = unpack(found[0][1], self._kind)
        for offset, others in found[1:]:
            wanted = map(add, places, repeat(offset - at))
            places, at = _common(wanted, len(places), unpack(others, self._kind)), offset
            if not places:
                return ()
        return list(map(add, places, repeat(-at))) if at else places


class Inverter(dict[bytes, tuple["array[int]", ...]]):
    """Builds one field. It maps each chunk of text to the arrays of the chunk's terms.

    A catalog has millions of words, so the loop over them runs in C.
    """

    def __init__(self, size: int, reader: ListingReader, terms: Mapping[str, str]) -> None:
        super().__init__()
        self._kind = _type_code(size)
        self._reader = reader
        self._terms = terms
        self._places: dict[str, array[int]] = defaultdict(partial(array, self._kind))

    def add_text(self, row: int, text: str, start: int = 0) -> int:
        """Returns about how many words it has."""
        found = marked_chunks(text)
        arrays = chain.from_iterable(map(self.__getitem__, found))
        _exhaust(map(array.append, arrays, _offsets(row, start, _LAST, len(text))))
        return len(found)

    def add_terms(self, row: int, terms: Sequence[str], start: int, end: int) -> None:
        arrays = map(self._places.__getitem__, terms)
        _exhaust(map(array.append, arrays, _offsets(row, start, end - 2, len(terms))))

    def finish(self) -> Table:
        """The table. This empties the inverter, so that the two needn't both be in memory."""
        self.clear()
        self._places.pop(GAP, None)
        return {term: pack(self._places.pop(term), self._kind) for term in list(self._places)}

    def __missing__(self, chunk: bytes) -> tuple[array[int], ...]:
        mark = DENIED.encode()
        terms = list(map(self._terms.__getitem__, self._reader[chunk.strip(mark)]))
        if terms and mark in chunk:
            for at in {at % len(terms) for at in (0, -1) if chunk[at] == mark[0]}:
                terms[at] = DENIED + terms[at]
        return self.setdefault(chunk, tuple(map(self._places.__getitem__, terms)))


def _offsets(row: int, start: int, last: int, most: int) -> Iterable[int]:
    """Words past the last offset share it, so they are found but make no phrases."""
    base = row << SHIFT
    if most * 2 < last - start:
        return count(base + start)
    return chain(range(base + start, base + last), repeat(base + last))


def _type_code(size: int) -> str:
    return "I" if size << SHIFT < 1 << 32 else "Q"


def _common(wanted: Iterable[int], count: int, places: Sequence[int]) -> list[int]:
    if count * _WORTH_BISECTING > len(places):
        return sorted(set(wanted).intersection(places))
    last = len(places) - 1
    return [place for place in wanted if places[bisect_left(places, place, 0, last)] == place]
