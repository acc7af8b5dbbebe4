"""The likelihood of a wish's words, as the listing has them or in other words."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache

from verbatim.belief.signals import Factors, Signal, Tier
from verbatim.index import bitset
from verbatim.index.index import Index
from verbatim.index.postings import NOWHERE, Posting
from verbatim.index.words import HEAD
from verbatim.language.wish import WORD, Wish
from verbatim.text.normaliser import ABSENT
from verbatim.text.vocabulary import COUNT_UNITS, Concept, Vocabulary

_WORD_LEVELS = ("weak", "medium", "strong", "strong", "strongest")
# What each level of a term's weight in a card line, or in a category's name, is worth.
_SHARES = (0.5, 0.7, 0.8, 0.9, 1.0)
_MOST_ALTERNATIVES = 6


class Lexical:
    """Turns wishes into signals. A word earns its rarity once, however often it is said."""

    def __init__(
        self, index: Index, without: frozenset[str], counted: set[str], opening: bool
    ) -> None:
        self._opening = opening
        self._index = index
        self._vocabulary = index.vocabulary
        self._without = without
        self._counted = counted

    def signals(self, wish: Wish, factors: Factors) -> Iterator[Signal]:
        problem = not self._vocabulary.problems.isdisjoint(wish.terms)
        if wish.wanted or problem:
            for signal in self._wanted(wish, " ".join(wish.terms), factors):
                yield Signal(signal.tiers, signal.factors, wish.weight)
        if not wish.wanted:
            yield from self._unwanted(wish, problem)

    def _wanted(self, wish: Wish, key: str, factors: Factors) -> Iterator[Signal]:
        content = [
            term
            for word, term in zip(
                (wish.value if wish.is_quantity else wish.said).split(), wish.terms, strict=False
            )
            if word not in self._vocabulary.function_words
        ]
        is_phrase = len(wish.terms) > 1
        if key not in self._counted:
            self._counted.add(key)
            posting = posting_of(wish, self._index)
            kind = "phrase" if is_phrase else "chatter" if key in self._vocabulary.chatter else ""
            kind = "quantity" if wish.is_quantity else kind
            own = (*factors, (kind, 1)) if kind else factors
            yield from self._words(posting, self._alternatives(wish), own)
            if not is_phrase:
                yield from self._lines(key, factors)
        named = wish.attribute != WORD or key in self._vocabulary.concepts.meanings
        if is_phrase and (named or wish.is_quantity):
            for term in content:
                if term not in self._counted:
                    self._counted.add(term)
                    posting = self._index.words.posting(term)
                    yield from self._words(posting, [], (*factors, ("part", 1)))
                    yield from self._lines(term, factors)

    def _unwanted(self, wish: Wish, problem: bool) -> Iterator[Signal]:
        if "words" in self._without or not wish.terms:
            return
        denying = denying_rows(wish, self._index)
        if denying:
            yield Signal([Tier(denying, "denied_too", rarity(denying.bit_count(), self._index))])
        if not problem and wish.terms[0] not in self._vocabulary.chatter:
            named = bitset.without(posting_of(wish, self._index).levels[HEAD], denying)
            yield Signal([Tier(named, "refused_word")], scale=-1)

    def _words(self, posting: Posting, others: list[Tier], factors: Factors) -> Iterator[Signal]:
        if "words" in self._without or not (posting.rows or others):
            return
        holders, heads = posting.size(), posting.size(HEAD)
        in_body = rarity(holders, self._index)
        in_head = (in_body + rarity(heads, self._index)) / 2
        tiers = [
            Tier(rows, _WORD_LEVELS[level], in_body if level < HEAD else in_head)
            for level, rows in enumerate(posting.levels)
            if rows
        ]
        # Words that sellers put in titles are the ones that tell products apart.
        titled = math.log(4 * (heads + 1) / (holders + 4))
        yield Signal(
            tiers + others, (*factors, ("titled", titled), ("rare", math.log(in_body / 4 + 0.1)))
        )

    def _lines(self, term: str, factors: Factors) -> Iterator[Signal]:
        if "lines" in self._without:
            return
        quotes = self._index.quotes
        factors = (*factors, *[("chatter", 1)] * (term in self._vocabulary.chatter))
        for posting, name in (
            (quotes.posting(term), "line"),
            (quotes.shelf_posting(term) if self._opening else NOWHERE, "shelf_word"),
        ):
            if posting.rows:
                size = rarity(posting.size(), self._index)
                levels = zip(posting.levels, _SHARES, strict=True)
                yield Signal([Tier(rows, name, size * share) for rows, share in levels], factors)

    def _alternatives(self, wish: Wish) -> list[Tier]:
        """Tiers for the other names of the same thing, and for what a listing might say instead."""
        if "vocabulary" in self._without:
            return []
        tiers = []
        for kind, terms in alternatives(wish, self._index):
            posting = self._index.words.phrase(terms)
            if posting.rows:
                size = rarity(posting.size(), self._index)
                tiers.append(Tier(posting.rows, f"{kind}_body", size))
                tiers.append(Tier(posting.levels[HEAD], f"{kind}_head", size))
        return tiers


def rarity(holders: int, index: Index) -> float:
    """The inverse document frequency of something that this many rows hold."""
    return math.log((len(index) + 1) / (holders + 0.5))


def denying_rows(wish: Wish, index: Index) -> int:
    """The rows that say they lack something, as "no sleeves", "sleeveless" and "nonstick" do."""
    rows = index.words.posting(ABSENT + wish.terms[0]).rows
    for lacking in (f"{wish.said.removesuffix('s')}less", f"non{wish.said}"):
        rows |= index.words.posting(index.vocabulary.normaliser.term(lacking)).rows
    return rows


def posting_of(wish: Wish, index: Index) -> Posting:
    """The rows that hold a wish's words: side by side if they are a name, and else anywhere."""
    vocabulary = index.vocabulary
    if len(wish.terms) < 2 or wish.is_quantity:
        return index.words.phrase(wish.terms)
    if " ".join(wish.terms) in vocabulary.concepts.meanings:
        return index.words.phrase(vocabulary.listed(wish.said or wish.value))
    content = [term for term in wish.terms if term not in vocabulary.function_words]
    return index.words.all_of(content) if len(content) > 1 else index.words.phrase(wish.terms)


def alternatives(wish: Wish, index: Index) -> list[tuple[str, tuple[str, ...]]]:
    """The terms of each other phrase that would meet a wish, as a "synonym" or as "related"."""
    return _alternatives(wish.terms, wish.attribute, wish.value, index.vocabulary)


@lru_cache(maxsize=4096)
def _alternatives(
    terms: tuple[str, ...], attribute: str, value: str, vocabulary: Vocabulary
) -> list[tuple[str, tuple[str, ...]]]:
    key, concept = " ".join(terms), Concept(attribute, value)
    found: list[tuple[str, tuple[str, ...]]] = []
    counts = [vocabulary.normaliser.term(unit) for unit in COUNT_UNITS]
    if len(terms) == 2 and terms[0].isdigit() and terms[1] in counts:
        found += [("synonym", run) for run in (("of", terms[0]), *((terms[0], u) for u in counts))]
    for kind, phrases in (
        ("synonym", vocabulary.names.get(vocabulary.concepts.meanings.get(key, concept), ())),
        ("related", vocabulary.related.meanings.get(key, ())),
    ):
        listed = (vocabulary.listed(phrase) for phrase in dict.fromkeys(phrases))
        found += [(kind, run) for run in listed if run and run != terms][:_MOST_ALTERNATIVES]
    return found
