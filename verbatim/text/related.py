"""What a listing might say, by the terms of what a shopper says."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple

from verbatim.text.phrases import Phrases
from verbatim.text.tokens import words
from verbatim.text.vocabulary_files import items


class _Table(NamedTuple):
    related: Phrases[list[str]]
    synonyms: dict[str, list[str]]


_NONE = _Table(Phrases({}), {})


class Related:
    """There are thousands of phrases, so each is read only once its first term has been met.

    One of more than two words is also known without its function words. The `lines` are those of
    `[related]`, and each of the `groups` has several names for the same goods.
    """

    def __init__(
        self,
        lines: Sequence[str],
        groups: Sequence[str],
        term: Callable[[str], str],
        function_words: Set[str],
    ) -> None:
        self._term = term
        self._entries: dict[str, list[tuple[str, str, bool]]] = defaultdict(list)
        self._stemmed: dict[str, _Table] = {}
        for names in groups:
            for name in names.split(","):
                if said := words(name):
                    self._entries[term(said[0])].append((name, names, True))
        for line in lines:
            phrases, _, targets = line.partition("->")
            for phrase in phrases.split(","):
                if said := words(phrase):
                    self._entries[term(said[0])].append((phrase, targets, False))
                if len(said) > 2 and len(kept := [w for w in said if w not in function_words]) > 1:
                    self._entries[term(kept[0])].append((" ".join(kept), targets, False))

    def to(self, terms: Sequence[str]) -> Sequence[str]:
        """What a listing might say for just these terms. Empty if they are no known phrase."""
        return self._starting(terms[0]).related.meanings.get(" ".join(terms), ()) if terms else ()

    def synonyms(self, terms: Sequence[str]) -> Sequence[str]:
        """Every name of the goods that these terms name, if they have several."""
        return self._starting(terms[0]).synonyms.get(" ".join(terms), ()) if terms else ()

    def scan(self, terms: Sequence[str]) -> Iterator[tuple[int, int, list[str]]]:
        """As `Phrases.scan`: the longest phrases, left to right and never overlapping."""
        reached = 0
        for start, term in enumerate(terms):
            may_start = start >= reached and term in self._entries
            if may_start and (found := self._starting(term).related.at(terms, start)):
                reached, targets = found
                yield start, reached, targets

    def _starting(self, term: str) -> _Table:
        if term not in self._entries:
            return _NONE
        if term not in self._stemmed:
            related: dict[str, list[str]] = {}
            synonyms: dict[str, list[str]] = {}
            for said, targets, is_synonym in self._entries[term]:
                key = " ".join(map(self._term, words(said)))
                for table in (related, synonyms) if is_synonym else (related,):
                    table.setdefault(key, []).extend(items(targets))
            self._stemmed[term] = _Table(Phrases(related), synonyms)
        return self._stemmed[term]
