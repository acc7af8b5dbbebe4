"""Where each term occurs. This is all that indexing text stores; postings follow on first use.

A *place* is a row's number times `STRIDE`, plus a word's offset in one of its two fields. The
`heads` field holds the title's name, from `TAIL` its tail, and from `LABELS` its labels. The
`bodies` field holds the bullets, then the term `PROSE`, and then the description.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, count, repeat
from operator import add, sub
from typing import NamedTuple

from verbatim.index.bulk import Holders, exhaust
from verbatim.index.extract.reader import Reader
from verbatim.index.extract.titles import Title
from verbatim.index.table import Table, as_bytes, unpack
from verbatim.lazy import forget, remembered
from verbatim.text.chunks import BREAK, GAP, marked_chunks

STRIDE = 8209
"""With a power of two, places would share their low bits, and so collide in a set."""
TAIL, LABELS = 128, 256
FIELDS = ("heads", "bodies")
PROSE = "¶"

_LAST = STRIDE - 2
_WORTH_BISECTING = 18
_COMMON = 1000


class Places(NamedTuple):
    heads: Sequence[int]
    bodies: Sequence[int]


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
        return self._of_phrase(tuple(terms))

    @remembered(2048)
    def _of_phrase(self, terms: tuple[str, ...]) -> Sequence[int]:
        found = sorted(enumerate(map(self.table.__getitem__, terms)), key=lambda each: len(each[1]))
        at = found[0][0]
        places: Sequence[int] = unpack(found[0][1], self._kind)
        for offset, others in found[1:]:
            if not (places := near(places, unpack(others, self._kind), offset - at, offset - at)):
                return ()
        # The words past a field's last offset share one place, and make only one phrase.
        return array(self._kind, map(sub, dict.fromkeys(places), repeat(at)))


class _Chunks(dict[bytes, "array[int]"]):
    """The places of each chunk that is one term, as nearly all are.

    Looking up any other chunk notes all its terms but the last, at the next `offsets`, and gives
    the places of the last. That spares the loop over words an inner loop.
    """

    def __init__(self, places: dict[str, array[int]], reader: Reader) -> None:
        self[BREAK] = places[PROSE]
        self._places, self._reader = places, reader
        self._longer: dict[bytes, tuple[array[int], ...]] = {}
        self.offsets: Iterator[int] = count()

    def __missing__(self, chunk: bytes) -> array[int]:
        if not (found := self._longer.get(chunk)):
            found = tuple(map(self._places.__getitem__, self._reader.terms_in(chunk)))
            if len(found) == 1:
                self[chunk] = found[0]
            else:
                self._longer[chunk] = found
        for places in found[:-1]:
            places.append(next(self.offsets))
        return found[-1]


class Inverter:
    """Builds one field.

    A catalog has millions of words, so the loop over them runs in C: each chunk of text leads
    straight to the places of its terms, and only a new one comes back to Python.
    """

    def __init__(self, size: int, reader: Reader) -> None:
        self._places = Holders[str](_type_code(size))
        self._reader = reader
        self._chunks = _Chunks(self._places, reader)

    def add_bodies(self, rows: range, bullets: Sequence[str], prose: Sequence[str]) -> list[int]:
        """Returns about how many words each has."""
        chunks, lengths = self._chunks, []
        for row, first, second in zip(rows, bullets, prose, strict=True):
            found = marked_chunks(first, second)
            offsets = chunks.offsets = _offsets(row, 0, 2 * len(first) + 2 * len(second))
            exhaust(map(array.append, map(chunks.__getitem__, found), offsets))
            lengths.append(len(found) - 1)
        return lengths

    def add_heads(self, rows: range, titles: Sequence[Title], labels: Sequence[list[str]]) -> None:
        found: list[array[int]] = []
        offsets: list[int] = []
        ends, places_of, of_label = [], self._places.__getitem__, self._of_label
        for title, own in zip(titles, labels, strict=True):
            found += map(places_of, title.indexed)
            start = len(found)
            for label in own:
                found += of_label(label)
            offsets += self._head_offsets(title.name, len(title.words), len(found) - start)
            ends.append(len(found))
        bases = chain.from_iterable(
            map(repeat, count(rows.start * STRIDE, STRIDE), map(sub, ends, [0, *ends]))
        )
        exhaust(map(array.append, found, map(add, bases, offsets)))

    def count(self, term: str) -> int:
        return len(self._places.get(term, ()))

    def common_terms(self) -> set[str]:
        return {term for term, own in self._places.items() if len(own) >= _COMMON} - {GAP, PROSE}

    def finish(self) -> Table:
        """The table. This empties the inverter, so that the two needn't both be in memory."""
        forget(self)
        del self._chunks
        self._places.pop(GAP, None)
        return {term: as_bytes(self._places.pop(term)) for term in list(self._places)}

    @remembered(None)
    def _head_offsets(self, name: int, title: int, labels: int) -> list[int]:
        parts = (0, TAIL - 2, name), (TAIL, LABELS - 2, title - name), (LABELS, _LAST, labels)
        return [min(start + at, last) for start, last, words in parts for at in range(words)]

    @remembered(None)
    def _of_label(self, label: str) -> tuple[array[int], ...]:
        terms = chain(*map(self._reader.terms_in, marked_chunks(label)), [GAP])
        return tuple(map(self._places.__getitem__, terms))


def _offsets(row: int, start: int, most: int) -> Iterator[int]:
    """Words past the last offset share it, so they are found but make no phrases."""
    base = row * STRIDE
    if most < _LAST - start:
        return count(base + start)
    return chain(range(base + start, base + _LAST), repeat(base + _LAST))


def _type_code(size: int) -> str:
    return "I" if size * STRIDE < 1 << 32 else "Q"


def near(places: Sequence[int], others: Sequence[int], low: int, high: int) -> list[int]:
    """The places that have one of the others from `low` to `high` words on. Both are in order."""
    if len(places) * _WORTH_BISECTING < len(others):
        last = len(others) - 1
        return [
            p for p in places if low <= others[bisect_left(others, p + low, 0, last)] - p <= high
        ]
    # Walking both in step is quicker than a set of either, even though that is made in C.
    found: list[int] = []
    rest, other, reach = iter(others), -STRIDE, high - low
    for place in places:
        first = place + low
        if other < first:
            for other in rest:
                if other >= first:
                    break
            else:
                break
        if other - reach <= first:
            found.append(place)
    return found
