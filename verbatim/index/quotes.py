"""Card lines and category names as terms, for a customer who quotes them loosely."""

from __future__ import annotations

import math
from array import array
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, combinations, repeat

from verbatim.index import bitset, postings
from verbatim.index.memo import Memo
from verbatim.index.postings import Posting
from verbatim.index.provenance import Provenance
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.lazy import lazy
from verbatim.script.card import SLOTS
from verbatim.text.chunks import GAP, ListingReader
from verbatim.text.normaliser import Normaliser
from verbatim.text.vocabulary import Vocabulary

SHARES = 5
"""How many levels these postings have."""

_RUN, _START, _TERM = "run:", "start:", "term:"
_LONGEST_SHELF = 12
# A term's share of its line's TF-IDF vector at which each higher level begins.
_COSINE_STEPS = (0.15, 0.25, 0.4, 0.7)


class Quotes:
    def __init__(self, table: Table, size: int) -> None:
        self._table = table
        self._size = size
        self._packed = Memo(4096)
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

    def count(self, key: str) -> int:
        """How many times the catalog's cards hold a line with these terms."""
        return len(self._table.get(_RUN + key, b"")) // 4

    def _posting(self, term: str) -> Posting:
        """The rows whose card holds a term; the level is its weight in its line's unit vector."""
        return self._packed.get(term, partial(self._levels, term)).unpacked(self._size)

    def _levels(self, term: str) -> postings.Packed:
        norms, starts, places = self._lines
        lines, levels = unpack(self._table.get(_TERM + term, b"")), {}
        weight = math.log1p(len(norms) / (len(lines) or 1))
        # Shorter lines come last, and so have the last word on a row with two that hold the term.
        for line in sorted(lines, key=norms.__getitem__, reverse=True):
            level = 1 + bisect(_COSINE_STEPS, weight / norms[line])
            for place in places[starts[line] : starts[line + 1]]:
                levels[place // SLOTS] = level
        return postings.packed(levels, self._size)

    @lazy
    def _lines(self) -> tuple[Sequence[float], Sequence[int], Sequence[int]]:
        table = self._table
        return unpack(table["norms"], "f"), unpack(table["starts"]), unpack(table["places"])

    def _slots(self, key: str) -> list[int]:
        """For each slot, the rows that have a line with these terms in it."""
        slots: list[list[int]] = [[] for _ in range(SLOTS)]
        for place in unpack(self._table.get(_RUN + key, b"")):
            slots[place % SLOTS].append(place // SLOTS)
        return [bitset.from_rows(rows, self._size) if rows else 0 for rows in slots]


class Shelves:
    def __init__(self, table: Table, provenance: Provenance, normaliser: Normaliser) -> None:
        self._table = table
        self._provenance = provenance
        self._normaliser = normaliser
        self.posting = lru_cache(maxsize=64)(self._posting)
        self.rows = lru_cache(maxsize=64)(self._rows)

    def runs(self, terms: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each run of terms that names a category, perhaps with gaps."""
        for start in range(len(terms)):
            for end in range(start + 2, min(start + _LONGEST_SHELF, len(terms)) + 1):
                if _TERM + terms[end - 1] not in self._table:
                    break
                if _RUN + " ".join(terms[start:end]) in self._table:
                    yield start, end

    def _rows(self, key: str) -> tuple[int, int]:
        """The rows whose category has just these terms, and those whose category has a few more."""
        whole: list[int] = []
        partial: list[int] = []
        for name in self._names(_RUN + key):
            rows = whole if self._normaliser.key(name) == key else partial
            rows += self._provenance.category(name)
        size = self._provenance.size
        return bitset.from_rows(whole, size), bitset.from_rows(partial, size)

    def _posting(self, term: str) -> Posting:
        """The rows whose category holds a term; the shorter its name, the higher the level."""
        levels: dict[int, int] = {}
        for name in self._names(_TERM + term):
            level = max(SHARES + 1 - len(set(self._normaliser.terms(name))), 1)
            levels.update(zip(self._provenance.category(name), repeat(level)))
        return postings.packed(levels, self._provenance.size).unpacked(self._provenance.size)

    def _names(self, key: str) -> list[str]:
        return unpack_texts(self._table.get(key, b"[]"))


def build_quotes(provenance: Provenance, vocabulary: Vocabulary) -> Table:
    table: dict[str, bytes] = {}
    reader, term = ListingReader(), lru_cache(maxsize=None)(vocabulary.normaliser.uncached_term)
    lines: list[tuple[tuple[str, ...], bytes]] = []
    holders: dict[str, array[int]] = defaultdict(partial(array, "I"))
    for text, places in sorted(provenance.lines()):
        if terms := [term(word) for word in reader.words(text) if word != GAP]:
            key = _RUN + " ".join(terms)
            table[key] = table.get(key, b"") + places
            for each in set(terms):
                holders[each].append(len(lines))
            lines.append((tuple(set(terms)), places))
        if len(terms) > 1:
            start, length = f"{_START}{terms[0]} {terms[1]}", min(len(terms), 255)
            if length not in (lengths := table.get(start, b"")):
                table[start] = bytes(sorted([length, *lengths], reverse=True))
    rarity = {each: math.log1p(len(lines) / len(held)) for each, held in holders.items()}
    norms = (math.hypot(*sorted(map(rarity.__getitem__, terms))) for terms, _ in lines)
    return table | {
        "norms": pack(norms, "f"),
        "starts": pack(accumulate((len(places) // 4 for _, places in lines), initial=0)),
        "places": b"".join(places for _, places in lines),
        **{_TERM + each: pack(held) for each, held in holders.items()},
    }


def build_shelves(provenance: Provenance, normaliser: Normaliser) -> Table:
    names: dict[str, set[str]] = defaultdict(set)
    for name in provenance.categories:
        terms = normaliser.terms(name)
        gaps = min(len(terms) // 3, 2) if len(terms) <= _LONGEST_SHELF else 0
        for kept in range(len(terms) - gaps, len(terms) + 1):
            for run in combinations(terms, kept):
                names[_RUN + " ".join(run)].add(name)
        for term in terms:
            names[_TERM + term].add(name)
    return {key: pack_texts(sorted(each)) for key, each in names.items()}
