"""What a listing might say, by the terms of what a shopper says."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set

from verbatim.text.phrases import Phrases
from verbatim.text.tokens import words

_NONE = Phrases[list[str]]({})


class Related:
    """There are thousands of phrases, so each is stemmed only once its first term has been met.

    One of more than two words is also known without its function words.
    """

    def __init__(
        self,
        entries: Iterable[tuple[str, list[str]]],
        term: Callable[[str], str],
        function_words: Set[str],
    ) -> None:
        self._term = term
        self._entries: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)
        self._stemmed: dict[str, Phrases[list[str]]] = {}
        for phrase, targets in entries:
            if said := words(phrase):
                self._entries[term(said[0])].append((said, targets))
            if len(said) > 2 and len(kept := [w for w in said if w not in function_words]) > 1:
                self._entries[term(kept[0])].append((kept, targets))

    def to(self, terms: Sequence[str]) -> Sequence[str]:
        """What a listing might say for just these terms. Empty if they are no known phrase."""
        return self._starting(terms[0]).meanings.get(" ".join(terms), ()) if terms else ()

    def scan(self, terms: Sequence[str]) -> Iterator[tuple[int, int, list[str]]]:
        """As `Phrases.scan`: the longest phrases, left to right and never overlapping."""
        reached = 0
        for start, term in enumerate(terms):
            may_start = start >= reached and term in self._entries
            if may_start and (found := self._starting(term).at(terms, start)):
                reached, targets = found
                yield start, reached, targets

    def _starting(self, term: str) -> Phrases[list[str]]:
        if term not in self._entries:
            return _NONE
        if term not in self._stemmed:
            meanings: dict[str, list[str]] = defaultdict(list)
            for said, targets in self._entries[term]:
                meanings[" ".join(map(self._term, said))] += targets
            self._stemmed[term] = Phrases(dict(meanings))
        return self._stemmed[term]
