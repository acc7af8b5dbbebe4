"""Which rows use this word? Field-weighted BM25, quantised to five levels.

Levels 1 to 3 are a term's saturated, length-normalised frequency in the body (bullets, details
and description). Level 4 is a term in the head (title, brand, category and typed details), and
level 5 is one in both. Word pairs that the vocabulary knows are indexed like single terms.
"""

from __future__ import annotations

from array import array
from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial, reduce
from itertools import pairwise, repeat
from typing import Any

from verbatim.index import postings
from verbatim.index.listing import Listing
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
_IN_HEAD = 1 << 31
_K1, _B, _TYPICAL_LENGTH = 1.2, 0.75, 120
_SATURATION_STEPS = (0.42, 0.62)
_MOST_REPEATS = 8
_FEWEST_TO_SUGGEST = 3


class Words:
    def __init__(self, table: Table, size: int, vocabulary: Vocabulary) -> None:
        self._table = table
        self._size = size
        self._vocabulary = vocabulary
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

    def title(self, row: int) -> list[str]:
        """The distinct terms of a row's title, without its brand and function words."""
        block, place = divmod(row, _TITLES_TO_A_BLOCK)
        return self._table[f"{_TITLES}{block}"].split(b"\n", place + 1)[place].decode().split()

    def all_of(self, terms: Sequence[str]) -> Posting:
        """The rows that hold each of these terms, anywhere."""
        return reduce(Posting.both, map(self.posting, terms)) if terms else NOWHERE

    @lazy
    def lexicon(self) -> frozenset[str]:
        """The spellings that a typo may be repaired to."""
        return self._vocabulary.spelt.union(unpack_texts(self._table[_LEXICON]))

    def _posting(self, key: str) -> Posting:
        return postings.decode(self._table.get(key), self._size)


class WordsBuilder:
    """Notes the row of every occurrence of a term. They are counted when it is looked up."""

    def __init__(self, size: int, vocabulary: Vocabulary) -> None:
        self._size = size
        self._function_words = vocabulary.function_words
        self._titles: list[str] = []
        self._occurrences: dict[str, array[int]] = defaultdict(partial(array, "I"))
        self._levels_by_row: list[list[int]] = []

    def add(self, row: int, listing: Listing) -> None:
        of = self._occurrences.__getitem__
        for keys, entry in (
            (listing.bullets, row), (listing.prose, row), (listing.head, row | _IN_HEAD),
        ):  # fmt: skip
            # The loop over every token of the catalog, kept out of the interpreter.
            deque(map(array.append, map(of, keys), repeat(entry)), maxlen=0)
        self._titles.append(" ".join(sorted(set(listing.title) - self._function_words)))
        self._levels_by_row.append(_levels(listing.length))

    def finish(self, spellings: Iterable[tuple[str, str]]) -> Table:
        entries: dict[str, Any] = dict(self._occurrences)
        self._occurrences.clear()
        # In a large catalog, a word that occurs just once or twice is as likely as not a typo.
        fewest = _FEWEST_TO_SUGGEST if self._size > 1000 else 1
        common = (word for word, term in spellings if len(entries.get(term, ())) >= fewest)
        lexicon = pack_texts(sorted(common))
        heavy = {term for term, found in entries.items() if len(found) > HEAVY}
        entries[_LEXICON] = lexicon
        for block, start in enumerate(range(0, self._size, _TITLES_TO_A_BLOCK)):
            titles = self._titles[start : start + _TITLES_TO_A_BLOCK]
            entries[f"{_TITLES}{block}"] = "\n".join(titles).encode()
        self._titles.clear()
        return Deferred(entries, self._encode, heavy - self._function_words)

    def _encode(self, occurrences: array[int]) -> bytes:
        by_row, counts = self._levels_by_row, Counter(occurrences)
        levels = {
            row: by_row[row][count if count < _MOST_REPEATS else _MOST_REPEATS]
            for row, count in counts.items()
            if row < _IN_HEAD
        }
        for entry in filter(_IN_HEAD.__le__, counts):
            levels[entry ^ _IN_HEAD] = 5 if entry ^ _IN_HEAD in counts else 4
        return postings.encode(levels, self._size)


@lru_cache(maxsize=1024)
def _levels(length: int) -> list[int]:
    """The body level of a term by its count, in a body of this length."""
    damping = _K1 * (1 - _B + _B * length / _TYPICAL_LENGTH)
    counts = range(_MOST_REPEATS + 1)
    return [1 + bisect(_SATURATION_STEPS, count / (count + damping)) for count in counts]
