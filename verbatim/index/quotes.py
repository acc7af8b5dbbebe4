"""Card lines and category names as terms, for a customer who quotes them loosely."""

from __future__ import annotations

import math
from array import array
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, repeat
from typing import Any

from verbatim.index import bitset, postings
from verbatim.index.numbering import Numbering
from verbatim.index.postings import LEVELS, Posting
from verbatim.index.provenance import Provenance
from verbatim.index.table import HEAVY, Deferred, Table, pack_texts, unpack, unpack_texts
from verbatim.script.card import SLOTS
from verbatim.text.normaliser import Normaliser
from verbatim.text.vocabulary import Vocabulary

_RUN, _START, _TERM = "run:", "start:", "term:"
_SHELF, _SHELF_TERM = "shelf:", "shelf-term:"
_LONGEST_SHELF = 12
# A term's share of its line's TF-IDF vector at which each higher level begins.
_COSINE_STEPS = (0.15, 0.25, 0.4, 0.7)


class Quotes:
    def __init__(self, table: Table, provenance: Provenance, normaliser: Normaliser) -> None:
        self._table = table
        self._provenance = provenance
        self._normaliser = normaliser
        self._size = len(provenance.ids)
        self.posting = lru_cache(maxsize=128)(self._posting)
        self.shelf_posting = lru_cache(maxsize=64)(self._shelf_posting)
        self.shelf = lru_cache(maxsize=64)(self._shelf)
        self.slots = lru_cache(maxsize=64)(self._slots)

    def runs(self, terms: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each run of terms that is a whole card line, and inside no other."""
        reached = 0
        for start in range(len(terms)):
            lengths = self._table.get(_START + " ".join(terms[start : start + 2]), b"")
            for length in (*lengths, 1):
                end = start + length
                if reached < end <= len(terms) and _RUN + " ".join(terms[start:end]) in self._table:
                    reached = end
                    yield start, end

    def holds(self, term: str) -> bool:
        return _TERM + term in self._table

    def count(self, key: str) -> int:
        """How many times the catalog's cards hold a line with these terms."""
        return len(self._table.get(_RUN + key, b"")) // 4

    def shelves(self, terms: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each run of terms that names a category, perhaps with gaps."""
        for start in range(len(terms)):
            for end in range(start + 2, min(start + _LONGEST_SHELF, len(terms)) + 1):
                if _SHELF_TERM + terms[end - 1] not in self._table:
                    break
                if _SHELF + " ".join(terms[start:end]) in self._table:
                    yield start, end

    def _shelf(self, key: str) -> tuple[int, int]:
        """The rows whose category has just these terms, and those whose category has a few more."""
        whole: list[int] = []
        partial: list[int] = []
        for name in unpack_texts(self._table.get(_SHELF + key, b"[]")):
            rows = whole if self._normaliser.key(name) == key else partial
            rows += self._provenance.category(name)
        return bitset.from_rows(whole, self._size), bitset.from_rows(partial, self._size)

    def _shelf_posting(self, term: str) -> Posting:
        """The rows whose category holds a term; the shorter its name, the higher the level."""
        return postings.decode(self._table.get(_SHELF_TERM + term), self._size)

    def _posting(self, term: str) -> Posting:
        """The rows whose card holds a term; the level is its weight in its line's unit vector."""
        return postings.decode(self._table.get(_TERM + term), self._size)

    def _slots(self, key: str) -> list[int]:
        """For each slot, the rows that have a line with these terms in it."""
        slots: list[list[int]] = [[] for _ in range(SLOTS)]
        for place in unpack(self._table.get(_RUN + key, b"")):
            slots[place % SLOTS].append(place // SLOTS)
        return [bitset.from_rows(rows, self._size) if rows else 0 for rows in slots]


def build_quotes(provenance: Provenance, vocabulary: Vocabulary, numbering: Numbering) -> Table:
    entries: dict[str, Any] = dict(_shelf_entries(provenance, vocabulary.normaliser))
    keys: list[str] = []
    places_by_line: list[bytes] = []
    holders: dict[str, array[int]] = defaultdict(partial(array, "I"))
    for text, places in provenance.lines():
        if terms := numbering.spell(numbering.read(text, denials=False)):
            key, line = _RUN + " ".join(terms), len(keys)
            entries[key] = entries.get(key, b"") + places
            for term in set(terms):
                holders[term].append(line)
            keys.append(key)
            places_by_line.append(places)
        if len(terms) > 1:
            start, length = f"{_START}{terms[0]} {terms[1]}", min(len(terms), 255)
            if length not in (lengths := entries.get(start, b"")):
                entries[start] = bytes(sorted([length, *lengths], reverse=True))
    rarity = {term: math.log1p(len(keys) / len(held)) for term, held in holders.items()}
    distinct = (set(key.removeprefix(_RUN).split()) for key in keys)
    norms = array("d", (math.hypot(*sorted(map(rarity.__getitem__, line))) for line in distinct))

    def encode(term: str) -> bytes:
        levels: dict[int, int] = {}
        weight = rarity[term]
        # Shorter lines come last, and so have the last word on a row with two that hold the term.
        for line in sorted(holders[term], key=norms.__getitem__, reverse=True):
            level = 1 + bisect(_COSINE_STEPS, weight / norms[line])
            for place in unpack(places_by_line[line]):
                levels[place // SLOTS] = level
        return postings.encode(levels, len(provenance.ids))

    entries.update((_TERM + term, term) for term in holders)
    # A line takes about twice the work of one occurrence of a word.
    heavy = {term for term, held in holders.items() if 2 * len(held) > HEAVY}
    return Deferred(entries, encode, (_TERM + term for term in heavy - vocabulary.function_words))


def _shelf_entries(provenance: Provenance, normaliser: Normaliser) -> Iterator[tuple[str, bytes]]:
    names: dict[str, set[str]] = defaultdict(set)
    levels: dict[str, dict[int, int]] = defaultdict(dict)
    for name in sorted(provenance.categories):
        terms = normaliser.terms(name)
        gaps = min(len(terms) // 3, 2) if len(terms) <= _LONGEST_SHELF else 0
        for kept in range(len(terms) - gaps, len(terms) + 1):
            for run in combinations(terms, kept):
                names[" ".join(run)].add(name)
        level = max(LEVELS + 1 - len(set(terms)), 1)
        for term in set(terms):
            levels[term].update(zip(provenance.category(name), repeat(level)))
    yield from ((_SHELF + key, pack_texts(sorted(each))) for key, each in names.items())
    size = len(provenance.ids)
    yield from ((_SHELF_TERM + term, postings.encode(rows, size)) for term, rows in levels.items())
