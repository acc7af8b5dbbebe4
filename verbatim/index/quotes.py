"""Card lines and category names as terms, for a customer who quotes them loosely."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise, repeat
from operator import itemgetter

from verbatim.index import bitset, postings
from verbatim.index.bulk import MANY, batches
from verbatim.index.extract.reader import Reader
from verbatim.index.postings import Posting
from verbatim.index.provenance import Provenance
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.lazy import forget, lazy, remembered
from verbatim.script.card import SLOTS
from verbatim.text.normaliser import Normaliser
from verbatim.text.vocabulary import Vocabulary

SHARES = 5
"""How many levels these postings have."""

_RUN, _START, _TERM = "run:", "start:", "term:"
_Line = tuple[str, int, bytes]
"""A card line's terms as one string, its number, and its places."""
_LONGEST_SHELF = 12
# A term's share of its line's TF-IDF vector at which each higher level begins.
_COSINE_STEPS = (0.15, 0.25, 0.4, 0.7)


class Quotes:
    def __init__(self, table: Table, size: int) -> None:
        self._table = table
        self._size = size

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

    @remembered(16)
    def posting(self, term: str) -> Posting:
        """The rows whose card holds a term; the level is its weight in its line's unit vector."""
        return self._levels(term).unpacked(self._size)

    @remembered(576)
    def _levels(self, term: str) -> postings.Packed:
        if not (entry := unpack(self._table.get(_TERM + term, b""))):
            return postings.Packed()
        weight = _idf(entry[0], unpack(self._table["lines"])[0])
        places, norm_of = entry[1:], self._norms.__getitem__
        ends = [bisect_right(places, weight / step, key=norm_of) for step in _COSINE_STEPS]
        runs = (places[start:end] for end, start in pairwise([len(places), *ends, 0]))
        return postings.packed([[place // SLOTS for place in run] for run in runs], self._size)

    @lazy
    def _norms(self) -> Sequence[float]:
        """The length of the vector of the line in each place."""
        return unpack(self._table["norms"], "f")

    @remembered(64)
    def slots(self, key: str) -> list[int]:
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

    def runs(self, terms: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each run of terms that names a category, perhaps with gaps."""
        for start in range(len(terms)):
            for end in range(start + 2, min(start + _LONGEST_SHELF, len(terms)) + 1):
                if _TERM + terms[end - 1] not in self._table:
                    break
                if _RUN + " ".join(terms[start:end]) in self._table:
                    yield start, end

    @remembered(64)
    def rows(self, key: str) -> tuple[int, int]:
        """The rows whose category has just these terms, and those whose category has a few more."""
        whole: list[int] = []
        partial: list[int] = []
        for name in self._names(_RUN + key):
            rows = whole if self._normaliser.key(name) == key else partial
            rows += self._provenance.category(name)
        size = self._provenance.size
        return bitset.from_rows(whole, size), bitset.from_rows(partial, size)

    def posting(self, term: str) -> Posting:
        """The rows whose category holds a term; the shorter its name, the higher the level."""
        if _TERM + term not in self._table:
            return postings.NOWHERE
        return self._levels(term).unpacked(self._provenance.size)

    @remembered(96)
    def _levels(self, term: str) -> postings.Packed:
        by_level: list[list[int]] = [[] for _ in range(SHARES)]
        for name in self._names(_TERM + term):
            level = max(SHARES - len(set(self._normaliser.terms(name))), 0)
            by_level[level] += self._provenance.category(name)
        return postings.packed(by_level, self._provenance.size)

    def _names(self, key: str) -> list[str]:
        return unpack_texts(self._table.get(key, b"[]"))


def build_quotes(provenance: Provenance, vocabulary: Vocabulary) -> Table:
    """Each stage goes over all the lines, which keeps its tables in the processor's cache."""
    reader = Reader(vocabulary.normaliser)
    lines: list[_Line] = []
    for batch in batches(provenance.lines(), MANY):
        texts, numbers, places = zip(*batch, strict=True)
        lines += filter(itemgetter(0), zip(reader.keys(texts), numbers, places, strict=True))
    forget(reader)
    return _term_entries(lines, provenance.cards) | _run_entries(lines)


def _term_entries(lines: Sequence[_Line], cards: Iterable[int]) -> dict[str, bytes]:
    """Under each term: how many lines hold it, and then their places, the least norm first."""
    terms: dict[str, str] = {}  # One copy of each, whose hash is kept.
    held = [tuple(set(map(terms.setdefault, own := key.split(), own))) for key, _, _ in lines]
    counts = Counter(chain.from_iterable(held))
    idf = {term: _idf(count, len(lines)) for term, count in counts.items()}.__getitem__
    lengths = [math.hypot(*map(idf, own)) for own in held]
    entries = {term: bytearray(pack([count])) for term, count in counts.items()}
    for at in sorted(range(len(lines)), key=lengths.__getitem__):
        places = lines[at][2]
        for entry in map(entries.__getitem__, held[at]):
            entry += places
    table = {_TERM + term: bytes(entry) for term, entry in entries.items()}
    norms = dict(zip(map(itemgetter(1), lines), lengths, strict=True))
    table["norms"] = pack(map(norms.get, cards, repeat(0.0)), "f")
    table["lines"] = pack([len(lines)])
    return table


def _run_entries(lines: Sequence[_Line]) -> dict[str, bytes]:
    """Each line's places, and by their first two terms the lengths of lines, longest first."""
    table: dict[str, bytes] = {}
    for key, _, places in lines:
        run = _RUN + key
        table[run] = table.get(run, b"") + places
        if gaps := key.count(" "):
            start, length = _START + " ".join(key.split(" ", 2)[:2]), min(gaps + 1, 255)
            if length not in (lengths := table.get(start, b"")):
                table[start] = bytes(sorted([length, *lengths], reverse=True))
    return table


def _idf(holding: int, lines: int) -> float:
    return math.log1p(lines / holding)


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
