"""Card lines and category names as terms, for a customer who quotes them loosely."""

from __future__ import annotations

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from verbatim.index import bitset, postings
from verbatim.index.postings import LEVEL_BITS, Posting, PostingsBuilder
from verbatim.index.provenance import Provenance
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.lazy import lazy
from verbatim.script.card import SLOTS
from verbatim.text.normaliser import Normaliser
from verbatim.text.phrases import Phrases

_RUN, _START, _TERM = "run:", "start:", "term:"
# A term's share of its line's TF-IDF vector at which each higher level begins.
_COSINE_STEPS = (0.15, 0.25, 0.4, 0.7)


class Quotes:
    def __init__(self, table: Table, provenance: Provenance, normaliser: Normaliser) -> None:
        self._table = table
        self._provenance = provenance
        self._normaliser = normaliser
        self._size = len(provenance.ids)
        self.posting = lru_cache(maxsize=128)(self._posting)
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

    def emits(self, key: str) -> bool:
        return _RUN + key in self._table

    @lazy
    def shelves(self) -> Phrases[list[str]]:
        """Categories as the scripted customer names them, by their terms."""
        names = unpack_texts(self._table["categories"])
        shelves: dict[str, list[str]] = defaultdict(list)
        for key, name in zip(unpack_texts(self._table["shelves"]), names, strict=True):
            shelves[key].append(name)
        return Phrases(dict(shelves))

    def shelf(self, name: str) -> int:
        """The rows of every category that reads like `name`."""
        names = self.shelves.meanings.get(self._normaliser.key(name), ())
        rows = (row for name in names for row in self._provenance.category(name))
        return bitset.from_rows(rows, self._size)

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
    names = sorted(provenance.categories)
    table = {"categories": pack_texts(names), "shelves": pack_texts(map(normaliser.key, names))}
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
