"""Which rows use this word? Word pairs that the vocabulary knows are indexed like single terms."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial, reduce
from itertools import pairwise
from typing import Any

from verbatim.index import counting, postings
from verbatim.index.listing import Listing
from verbatim.index.numbering import Numbering
from verbatim.index.postings import NOWHERE, Posting
from verbatim.index.table import HEAVY, Deferred, Table, pack_texts, unpack_texts
from verbatim.lazy import lazy
from verbatim.text.normaliser import ABSENT
from verbatim.text.vocabulary import Vocabulary

HEAD = 3
"""The index in `Posting.levels` of the rows that hold a term in their head."""

# No term starts with a hyphen.
_LEXICON, _TITLES = "-lexicon", "-titles:"
_TITLES_TO_A_BLOCK = 8
_FEWEST_TO_SUGGEST = 3


class Words:
    def __init__(self, table: Table, size: int, vocabulary: Vocabulary) -> None:
        self._table = table
        self._size = size
        self._vocabulary = vocabulary
        self.title = lru_cache(maxsize=512)(self._title)
        self.posting = lru_cache(maxsize=512)(self._posting)

    def count(self, term: str) -> int:
        """How many rows hold a term."""
        return postings.count(self._table.get(term))

    def mentions(self, term: str) -> bool:
        """Whether any row holds a term or denies it."""
        return term in self._table or ABSENT + term in self._table

    def phrase(self, terms: Sequence[str]) -> Posting:
        """The rows that hold these terms side by side, as far as the indexed pairs can tell."""
        keys = [" ".join(pair) for pair in pairwise(terms)] or terms
        return reduce(Posting.both, map(self.posting, keys)) if keys else NOWHERE

    def all_of(self, terms: Sequence[str]) -> Posting:
        """The rows that hold each of these terms, anywhere."""
        return reduce(Posting.both, map(self.posting, terms)) if terms else NOWHERE

    @lazy
    def lexicon(self) -> frozenset[str]:
        """The spellings that a typo may be repaired to."""
        return self._vocabulary.spelt.union(unpack_texts(self._table[_LEXICON]))

    def _title(self, row: int) -> list[str]:
        """The distinct terms of a row's title, without its brand and function words."""
        block, place = divmod(row, _TITLES_TO_A_BLOCK)
        return self._table[f"{_TITLES}{block}"].split(b"\n", place + 1)[place].decode().split()

    def _posting(self, key: str) -> Posting:
        return postings.decode(self._table.get(key), self._size)


class WordsBuilder:
    """Notes the row of every occurrence of a term. They are counted when it is looked up."""

    def __init__(self, size: int, vocabulary: Vocabulary, numbering: Numbering) -> None:
        self._size = size
        self._function_words = vocabulary.function_words
        self._numbering = numbering
        self._titles: list[str] = []
        self._in_bodies: list[array[int]] = []
        self._in_heads: dict[int, array[int]] = defaultdict(partial(array, "I"))
        self._blank = bytearray()

    def add(self, row: int, listing: Listing) -> None:
        in_bodies, in_heads = self._in_bodies, self._in_heads
        while len(in_bodies) < len(self._numbering.terms):
            in_bodies.append(array("I"))
        for term in listing.body:
            in_bodies[term].append(row)
        for term in listing.head:
            in_heads[term].append(row)
        self._titles.append(" ".join(sorted(set(listing.title) - self._function_words)))
        self._blank.append(counting.blank(listing.length))

    def finish(self) -> Table:
        """The table. This uses up the numbering."""
        terms, in_bodies, in_heads = self._numbering.terms, self._in_bodies, self._in_heads
        counts = [len(rows) + len(in_heads.get(term, ())) for term, rows in enumerate(in_bodies)]
        # In a large catalog, a word that occurs just once or twice is as likely as not a typo.
        fewest = _FEWEST_TO_SUGGEST if self._size > 1000 else 1
        spellings = self._numbering.spellings()
        common = (word for word, term in spellings if term < len(counts) and counts[term] >= fewest)
        entries: dict[str, Any] = {_LEXICON: pack_texts(sorted(common))}
        self._numbering.clear()  # What is made below can then have its memory.
        for term, rows in enumerate(in_bodies):
            if counts[term]:
                entries[terms[term]] = rows or (), in_heads.get(term, ())
        for block, start in enumerate(range(0, self._size, _TITLES_TO_A_BLOCK)):
            titles = self._titles[start : start + _TITLES_TO_A_BLOCK]
            entries[f"{_TITLES}{block}"] = "\n".join(titles).encode()
        in_bodies.clear()
        in_heads.clear()
        heavy = {term for term, count in zip(terms, counts, strict=False) if count > HEAVY}
        encode = partial(counting.encode, bytes(self._blank))
        return Deferred(entries, encode, heavy - self._function_words)
