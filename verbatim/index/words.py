"""Which rows use this word? Field-weighted BM25, quantised to five levels.

Levels 1 to 3 are a term's saturated, length-normalised frequency in the body (bullets, details
and description). Level 4 is a term in the head (title, brand, category and typed details), and
level 5 is one in both. Word pairs that the vocabulary knows are indexed like single terms.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain, pairwise

from verbatim.index import postings
from verbatim.index.listing import Listing
from verbatim.index.postings import LEVEL_BITS, NOWHERE, Posting, PostingsBuilder
from verbatim.index.table import Table, pack_texts, unpack_texts
from verbatim.lazy import lazy
from verbatim.text.normaliser import ABSENT
from verbatim.text.vocabulary import Vocabulary

HEAD = 3
"""The index in `Posting.levels` of the rows that hold a term in their head."""

_TERM = "term:"
_K1, _B, _TYPICAL_LENGTH = 1.2, 0.75, 120
_SATURATION_STEPS = (0.42, 0.62)
_MOST_REPEATS = 8
_FEWEST_ROWS_TO_SUGGEST = 2


class Words:
    def __init__(self, table: Table, size: int, vocabulary: Vocabulary) -> None:
        self._table = table
        self._size = size
        self._vocabulary = vocabulary
        self.posting = lru_cache(maxsize=512)(self._posting)

    def count(self, term: str) -> int:
        """How many rows hold a term."""
        return postings.count(self._table.get(_TERM + term))

    def mentions(self, term: str) -> bool:
        """Whether any row holds a term or denies it."""
        return _TERM + term in self._table or _TERM + ABSENT + term in self._table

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
        return self._vocabulary.spelt.union(unpack_texts(self._table["lexicon"]))

    def _posting(self, key: str) -> Posting:
        return postings.decode(self._table.get(_TERM + key), self._size)


class WordsBuilder:
    def __init__(self, size: int, vocabulary: Vocabulary) -> None:
        self._size = size
        self._vocabulary = vocabulary
        self._postings = PostingsBuilder(size)

    def add(self, row: int, listing: Listing) -> None:
        entries, base = self._postings.entries, row << LEVEL_BITS
        counts = Counter(chain(listing.bullets, listing.prose, listing.body_pairs))
        for term in listing.head:
            entries[term].append(base | (5 if counts.pop(term, 0) else 4))
        by_count = [base | level for level in _levels(len(listing.bullets) + len(listing.prose))]
        for term, count in counts.items():
            entries[term].append(by_count[count if count < _MOST_REPEATS else _MOST_REPEATS])

    def finish(self, spellings: set[str]) -> Iterator[tuple[str, bytes]]:
        entries, term = self._postings.entries, self._vocabulary.normaliser.term
        # In a large catalog, a word that one row uses is as likely as not a typo itself.
        fewest = _FEWEST_ROWS_TO_SUGGEST if self._size > 1000 else 1
        common = (w for w in spellings if w.isalpha() and len(entries.get(term(w), ())) >= fewest)
        yield "lexicon", pack_texts(sorted(common))
        yield from self._postings.encoded(_TERM)


@lru_cache(maxsize=1024)
def _levels(length: int) -> list[int]:
    """The body level of a term by its count, in a body of this length."""
    damping = _K1 * (1 - _B + _B * length / _TYPICAL_LENGTH)
    counts = range(_MOST_REPEATS + 1)
    return [1 + bisect(_SATURATION_STEPS, count / (count + damping)) for count in counts]
