"""Which rows use this word, or these words side by side?"""

from __future__ import annotations

import json
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import filterfalse, islice, takewhile
from typing import NamedTuple

from verbatim.index import bitset, postings
from verbatim.index.building import ENDING, MEASURED, TITLES, TITLES_TO_A_BLOCK
from verbatim.index.columns import Column, Run, Stretch
from verbatim.index.positions import FIELDS, LABELS, PROSE, STRIDE, Places, Positions
from verbatim.index.postings import LEVELS, NAME, NOWHERE, Posting
from verbatim.index.table import Table, pack_planes, unpack_planes
from verbatim.lazy import lazy, remembered
from verbatim.text.chunks import DENIED, GAP, marked
from verbatim.text.lines import SortedLines
from verbatim.text.vocabulary import Vocabulary

POSTINGS = "postings"

Terms = tuple[str, ...]
_MOST_COMPLETIONS = 40
_PAGE = 512
_WIDESPREAD = 0.05
"""Occurrences to a row."""
_GAP = f" {GAP}"


class TitleWords(NamedTuple):
    text: str
    """Its words, with a space before and after each."""
    terms: Sequence[str]
    """Without function words or punctuation."""


class SegmentWords:
    """One segment's tables. What it works out serves every snapshot that the segment is in."""

    def __init__(self, tables: Mapping[str, Table], size: int, vocabulary: Vocabulary) -> None:
        self.fields = [Positions(tables[name], size) for name in FIELDS]
        self._text = tables["text"]
        self._postings = tables.get(POSTINGS, {})
        self._blanks = self._text["blanks"]
        self._size = size
        self._vocabulary = vocabulary
        if POSTINGS not in tables:
            # The first few messages would otherwise each wait for several of these.
            for term in self._common.keys() - vocabulary.function_words:
                if self._common[term] > size * _WIDESPREAD:
                    self._costly((term,))

    def posting(self, terms: Terms) -> Posting:
        is_costly = self._common.keys() >= set(terms)
        return (self._costly if is_costly else self._cheap)(terms).unpacked(self._size)

    def count(self, term: str) -> int:
        return self._common.get(term) or sum([field.count(term) for field in self.fields])

    def common_postings(self) -> Table:
        """Those that would slow a turn down most, counted now. A saved index keeps them."""
        terms = self._common.keys() - self._vocabulary.function_words
        planes = ((term, self._costly((term,)).planes) for term in sorted(terms))
        return {term: pack_planes(own, self._size) for term, own in planes if own}

    def stating(self, terms: Terms) -> int:
        (heads, bodies), prose = self._places(terms), self._prose
        in_bullets = [row for place in bodies if place < prose[row := place // STRIDE]]
        return self._rows(heads) | bitset.from_rows(in_bullets, self._size)

    def titled(self, terms: Terms) -> int:
        return self._rows([p for p in self.fields[0].of(marked(terms)) if p % STRIDE < LABELS])

    def labelled(self, terms: Terms) -> int:
        return self._rows([p for p in self.fields[0].of(marked(terms)) if p % STRIDE >= LABELS])

    def title(self, row: int) -> str:
        block, place = divmod(row, TITLES_TO_A_BLOCK)
        return self._text[f"{TITLES}{block}"].split(b"\n", place + 1)[place].decode()

    @remembered(32)
    def measured(self, dimension: str) -> Run:
        """The numbers of one dimension that titles give."""
        return Run(self._text.get(MEASURED + dimension, b""), self._size)

    @lazy
    def lexicon(self) -> SortedLines:
        return SortedLines(self._text["lexicon"], _PAGE)

    def ending(self, suffix: str) -> list[str]:
        among = self._text.get(ENDING + suffix[-2:] if suffix[1:] else "lexicon", b"").decode()
        befores = f"{among}\n".split(f"{suffix}\n")[:-1]
        return [before[before.rfind("\n") + 1 :] + suffix for before in befores]

    @lazy
    def outlines(self) -> SortedLines:
        """Each word of the lexicon, after its outline and a space."""
        return SortedLines(self._text["outlines"], _PAGE)

    @lazy
    def _common(self) -> dict[str, int]:
        """How often each common term occurs, which saves reading its places from a file."""
        counts: dict[str, int] = json.loads(self._text["common"])
        return counts

    @lazy
    def _prose(self) -> Sequence[int]:
        """The place at which each row's description starts."""
        return self.fields[1].of((PROSE,))

    # Two caches, so that the many rare terms don't crowd out those that take long to count.
    @remembered(768)
    def _costly(self, terms: Terms) -> postings.Packed:
        if data := self._postings.get(" ".join(terms)):
            return postings.Packed(planes=unpack_planes(data, self._size))
        return postings.counted(self._places(terms), self._blanks)

    @remembered(4096)
    def _cheap(self, terms: Terms) -> postings.Packed:
        return postings.listed(self._places(terms), self._blanks)

    def _places(self, terms: Terms) -> Places:
        return Places(*[field.of(marked(terms)) for field in self.fields])

    def _rows(self, places: Sequence[int]) -> int:
        return bitset.from_rows([p // STRIDE for p in places], self._size) if places else 0


class Words:
    """The words of several segments, each after its offset. `alive` is None if every row is."""

    def __init__(
        self, parts: Sequence[tuple[int, SegmentWords]], alive: int | None, vocabulary: Vocabulary
    ) -> None:
        self._parts = parts
        self._offsets = [offset for offset, _ in parts]
        self._alive = -1 if alive is None else alive
        self._is_whole = alive is None and len(parts) == 1
        self._vocabulary = vocabulary

    def posting(self, term: str) -> Posting:
        return self.phrase((term,))

    def all_of(self, terms: Sequence[str]) -> Posting:
        """The rows that hold each of these terms, anywhere."""
        return reduce(Posting.both, map(self.posting, terms)) if terms else NOWHERE

    def called(self, terms: Terms) -> int:
        """The rows with these in their name or labels. A "brush for kettles" is no kettle."""
        posting = self.all_of(terms)
        in_the_tail = bitset.without(self.titled(terms), posting.levels[NAME])
        return bitset.without(posting.head, in_the_tail)

    def may_hold(self, term: str) -> bool:
        """A quick check, which a removed row may still pass."""
        return self._occurrences(term) > 0

    def may_head(self, term: str) -> bool:
        """The same of titles and labels. It keeps nothing, so it suits guesses at words."""
        return any(term in part.fields[0].table for _, part in self._parts)

    def count(self, term: str) -> int:
        """About how often a term occurs, without reading where. It is 0 just if no row has it."""
        count = self._occurrences(term)
        return count if self._alive < 0 or self.posting(term).rows else 0

    def denying(self, terms: Terms) -> Posting:
        """The rows that say "no wool" or "wool-free"."""
        if not (self._occurrences(DENIED + terms[0]) or self._occurrences(DENIED + terms[-1])):
            return NOWHERE
        runs = {(DENIED + terms[0], *terms[1:]), (*terms[:-1], DENIED + terms[-1])}
        found = [self.phrase(run) for run in runs if all(map(self.may_hold, run))]
        return reduce(Posting.either, found) if found else NOWHERE

    def mentions(self, term: str) -> bool:
        """Whether any row holds a term or denies it."""
        return bool(self.count(term) or self.count(DENIED + term))

    def spelt(self, guesses: set[str]) -> set[str]:
        """Those of the guesses that the catalog or the vocabulary spells."""
        listed = (w for _, part in self._parts for w in guesses if part.lexicon.find(f"{w}\n") >= 0)
        return guesses.intersection(self._vocabulary.spelt).union(listed)

    def outlined(self, outlines: set[str]) -> set[str]:
        """The catalog's words that have one of these outlines."""
        return {
            line.partition(" ")[2]
            for _, part in self._parts
            for outline in outlines
            for line in part.outlines.starting(f"{outline} ")
        }

    def completions(self, prefix: str) -> Iterator[str]:
        """Some of the catalog's words that start this way."""
        for _, part in self._parts:
            yield from islice(part.lexicon.starting(prefix), _MOST_COMPLETIONS)

    def ending(self, suffix: str) -> list[str]:
        """The catalog's longer words that end this way, in the singular or the plural."""
        endings = suffix, f"{suffix}s"
        found = (word for _, part in self._parts for end in endings for word in part.ending(end))
        return [word for word in found if word not in endings]

    @remembered(256)
    def phrase(self, terms: Terms) -> Posting:
        """The rows that hold these terms side by side, and don't deny them."""
        if self._is_whole:
            return self._parts[0][1].posting(terms)
        levels = [0] * LEVELS
        for offset, part in self._parts:
            for level, rows in enumerate(takewhile(bool, part.posting(terms).levels)):
                levels[level] |= rows << offset
        return Posting(tuple([rows & self._alive for rows in levels]))

    @remembered(256)
    def stating(self, terms: Terms) -> int:
        """The same, leaving prose aside."""
        return self._merged(SegmentWords.stating, terms)

    @remembered(512)
    def titled(self, terms: Terms) -> int:
        """The rows whose title holds these terms as they stand."""
        return self._merged(SegmentWords.titled, terms)

    @remembered(32)
    def labelled(self, terms: Terms) -> int:
        """The same of the brand, the category path and the details."""
        return self._merged(SegmentWords.labelled, terms)

    @remembered(4096)
    def title(self, row: int) -> TitleWords:
        offset, part = self._parts[bisect(self._offsets, row) - 1]
        text, vocabulary = f" {part.title(row - offset)} ".replace(_GAP, ""), self._vocabulary
        content = filterfalse(vocabulary.function_words.__contains__, text.split())
        return TitleWords(text, tuple(map(vocabulary.normaliser.term, content)))

    @remembered(16)
    def measured(self, dimension: str) -> Column:
        runs = [Stretch(part.measured(dimension), offset) for offset, part in self._parts]
        return Column(runs, self._alive)

    def _merged(self, ask: Callable[[SegmentWords, Terms], int], terms: Terms) -> int:
        return bitset.joined([(at, ask(part, terms)) for at, part in self._parts], self._alive)

    @remembered(8192)
    def _occurrences(self, term: str) -> int:
        return sum([part.count(term) for _, part in self._parts])
