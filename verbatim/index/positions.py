"""Where each term occurs. This is all that indexing text stores; postings follow on first use.

A *place* is a row's number, shifted, plus a word's offset in one of the row's three fields. The
`heads` field holds the title's name, from `TAIL` its tail, and from `LABELS` its labels.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
_MARK = DENIED.encode()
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


class Inverter(dict[bytes, "array[int]"]):
    """Builds one field. It maps each chunk of text that is one word to that term's places.

    A catalog has millions of words, so the loop over them runs in C, and comes back to Python only
    for a chunk that is new or holds several words.
    """

    def __init__(self, size: int, reader: ListingReader, terms: Mapping[str, str]) -> None:
        super().__init__()
        self._kind = _type_code(size)
        self._reader = reader
        self._terms = terms
        self._places: dict[str, array[int]] = defaultdict(partial(array, self._kind))
        self._compounds: dict[bytes, list[array[int]]] = {}
        self._offsets: Iterator[int] = count()

    def add_text(self, row: int, text: str, start: int = 0) -> int:
        """Returns about how many words it has."""
        found = marked_chunks(text)
        self._offsets = _offsets(row, start, _LAST, len(text))
        _exhaust(map(array.append, map(self.__getitem__, found), self._offsets))
        return len(found)

    def add_terms(self, row: int, terms: Sequence[str], start: int, end: int) -> None:
        arrays = map(self._places.__getitem__, terms)
        _exhaust(map(array.append, arrays, _offsets(row, start, end - 2, len(terms))))

    def finish(self) -> Table:
        """The table. This empties the inverter, so that the two needn't both be in memory."""
        self.clear()
        self._compounds.clear()
        self._places.pop(GAP, None)
        return {term: pack(self._places.pop(term), self._kind) for term in list(self._places)}

    def __missing__(self, chunk: bytes) -> array[int]:
        """The places of the chunk's last word, once any before it have taken their offsets."""
        arrays = self._compounds.get(chunk)
        if arrays is None:
            arrays = list(map(self._places.__getitem__, self._terms_in(chunk)))
            if len(arrays) == 1:
                return self.setdefault(chunk, arrays[0])
            self._compounds[chunk] = arrays
        for places in arrays[:-1]:
            places.append(next(self._offsets))
        return arrays[-1]

    def _terms_in(self, chunk: bytes) -> list[str]:
        """Without a stop at either end, which would make a compound of every tenth word."""
        words = self._reader[chunk.lstrip(b"|" + _MARK).rstrip(b".,|" + _MARK)]
        terms = list(map(self._terms.__getitem__, words)) or [GAP]
        if _MARK in chunk:
            for at in {at % len(terms) for at in (0, -1) if chunk[at] == _MARK[0]}:
                terms[at] = DENIED + terms[at]
        return terms


def _offsets(row: int, start: int, last: int, most: int) -> Iterator[int]:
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
