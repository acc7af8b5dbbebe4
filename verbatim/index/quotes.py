"""Card lines and category names as terms, for a customer who quotes them loosely."""

from __future__ import annotations

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from verbatim.index import bitset, postings
from verbatim.index.postings import LEVEL_BITS, LEVELS, Posting, PostingsBuilder
from verbatim.index.provenance import Provenance
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.script.card import SLOTS
from verbatim.text.normaliser import Normaliser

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


def build_quotes(provenance: Provenance, normaliser: Normaliser) -> Table:
    table = dict(_shelf_entries(provenance, normaliser))
    lengths: dict[str, set[int]] = defaultdict(set)
    frequency: Counter[str] = Counter()
    keys = {}
    for line in provenance.lines():
        terms = normaliser.terms(line)
        if terms:
            key = keys[provenance.line(line)] = " ".join(terms)
            table[_RUN + key] = table.get(_RUN + key, b"") + pack(provenance.places(line))
            frequency.update(set(terms))
        if len(terms) > 1:
            lengths[f"{terms[0]} {terms[1]}"].add(min(len(terms), 255))
    table.update((_START + start, bytes(sorted(n, reverse=True))) for start, n in lengths.items())
    del lengths

    rarity = {term: math.log1p(len(keys) / lines) for term, lines in frequency.items()}

    @lru_cache(maxsize=4096)
    def levels(line: int) -> dict[str, int]:
        weights = {term: rarity[term] for term in keys.get(line, "").split()}
        length = math.hypot(*weights.values())
        return {term: 1 + bisect(_COSINE_STEPS, w / length) for term, w in weights.items()}

    builder = PostingsBuilder(len(provenance.ids))
    for row in range(len(provenance.ids)):
        best: dict[str, int] = {}
        # Shorter lines come last, and so have the last word on a term that two lines share.
        for line_levels in sorted(map(levels, provenance.card(row)), key=len, reverse=True):
            best.update(line_levels)
        for term, level in best.items():
            builder.entries[term].append(row << LEVEL_BITS | level)
    table.update(builder.encoded(_TERM))
    return table


def _shelf_entries(provenance: Provenance, normaliser: Normaliser) -> Iterator[tuple[str, bytes]]:
    names: dict[str, set[str]] = defaultdict(set)
    builder = PostingsBuilder(len(provenance.ids))
    for name in provenance.categories:
        terms = normaliser.terms(name)
        gaps = min(len(terms) // 3, 2) if len(terms) <= _LONGEST_SHELF else 0
        for kept in range(len(terms) - gaps, len(terms) + 1):
            for run in combinations(terms, kept):
                names[" ".join(run)].add(name)
        level = max(LEVELS + 1 - len(set(terms)), 1)
        for term in set(terms):
            builder.entries[term].extend(r << LEVEL_BITS | level for r in provenance.category(name))
    yield from ((_SHELF + key, pack_texts(sorted(each))) for key, each in names.items())
    yield from builder.encoded(_SHELF_TERM)
