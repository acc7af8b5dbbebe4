"""The likelihood of a wish's words, as the listing has them or in other words."""

from __future__ import annotations

import math
from collections.abc import Iterator

from verbatim.belief.signals import Factors, Signal, Tier
from verbatim.index import bitset
from verbatim.index.index import Index
from verbatim.index.postings import Posting
from verbatim.index.words import HEAD
from verbatim.language.wish import WORD, Wish
from verbatim.text.normaliser import ABSENT
from verbatim.text.vocabulary import Concept

_WORD_LEVELS = ("body_1", "body_2", "body_3", "head", "head_and_body")
_LINE_LEVELS = ("line_1", "line_2", "line_3", "line_4", "line_5")
_MOST_ALTERNATIVES = 6


class Lexical:
    """Turns wishes into signals. A word earns its rarity once, however often it is said."""

    def __init__(self, index: Index, without: frozenset[str], counted: set[str]) -> None:
        self._index = index
        self._vocabulary = index.vocabulary
        self._without = without
        self._counted = counted

    def signals(self, wish: Wish, factors: Factors) -> Iterator[Signal]:
        key = " ".join(wish.terms)
        problem = not self._vocabulary.problems.isdisjoint(wish.terms)
        if wish.wanted or problem:
            yield from self._wanted(
                wish, key, factors if wish.wanted else (*factors, ("problem", 1))
            )
        if not wish.wanted:
            yield from self._unwanted(wish, problem, factors)

    def _wanted(self, wish: Wish, key: str, factors: Factors) -> Iterator[Signal]:
        content = [
            term
            for word, term in zip(wish.said.split(), wish.terms, strict=False)
            if word not in self._vocabulary.function_words
        ]
        is_phrase = len(wish.terms) > 1
        if key not in self._counted:
            self._counted.add(key)
            posting = self._index.words.phrase(
                self._vocabulary.listed(wish.said) if is_phrase else wish.terms
            )
            tiers = self._tiers(posting) + self._alternatives(wish, key)
            kind = "phrase" if is_phrase else "chatter" if key in self._vocabulary.chatter else ""
            kind = "number" if key.isdigit() else kind
            yield from self._signal(tiers, posting, (*factors, (kind, 1)) if kind else factors)
            if not is_phrase:
                yield from self._lines(key, factors)
        if is_phrase and (wish.attribute != WORD or key in self._vocabulary.concepts.meanings):
            for term in content:
                if term not in self._counted:
                    self._counted.add(term)
                    posting = self._index.words.posting(term)
                    yield from self._signal(self._tiers(posting), posting, (*factors, ("part", 1)))
                    yield from self._lines(term, factors)

    def _unwanted(self, wish: Wish, problem: bool, factors: Factors) -> Iterator[Signal]:
        if "words" in self._without or not wish.terms:
            return
        words = self._index.words
        denying = words.posting(ABSENT + wish.terms[0]).rows
        if denying:
            yield Signal([Tier(denying, "denied_too", self._rarity(denying))])
        if not problem and wish.terms[0] not in self._vocabulary.chatter:
            named = bitset.without(words.phrase(wish.terms).levels[HEAD], denying)
            yield Signal([Tier(named, "refused_word" if wish.firm else "denied_word")], sign=-1)

    def _signal(self, tiers: list[Tier], posting: Posting, factors: Factors) -> Iterator[Signal]:
        if tiers and "words" not in self._without:
            # Words that sellers put in titles are the ones that tell products apart.
            titled = (posting.levels[HEAD].bit_count() + 1) / (posting.rows.bit_count() + 4)
            yield Signal(tiers, (*factors, ("titled", math.log(titled * 4))))

    def _lines(self, term: str, factors: Factors) -> Iterator[Signal]:
        if "lines" not in self._without:
            posting = self._index.quotes.posting(term)
            if posting.rows:
                rarity = self._rarity(posting.rows)
                tiers = [
                    Tier(r, n, rarity) for r, n in zip(posting.levels, _LINE_LEVELS, strict=True)
                ]
                chatter = [("chatter", 1)] * (term in self._vocabulary.chatter)
                yield Signal(tiers, (*factors, *chatter))

    def _tiers(self, posting: Posting) -> list[Tier]:
        if not posting.rows:
            return []
        in_body, in_head = self._rarity(posting.rows), self._rarity(posting.levels[HEAD])
        return [
            Tier(rows, _WORD_LEVELS[level], in_body if level < HEAD else (in_body + in_head) / 2)
            for level, rows in enumerate(posting.levels)
            if rows
        ]

    def _alternatives(self, wish: Wish, key: str) -> list[Tier]:
        """Tiers for the other names of the same thing, and for what a listing might say instead."""
        if "vocabulary" in self._without:
            return []
        tiers = []
        for kind, terms in alternatives(wish, self._index):
            posting = self._index.words.phrase(terms)
            if posting.rows:
                rarity = self._rarity(posting.rows)
                tiers.append(Tier(posting.rows, f"{kind}_body", rarity))
                tiers.append(Tier(posting.levels[HEAD], f"{kind}_head", rarity))
        return tiers

    def _rarity(self, rows: int) -> float:
        return math.log((len(self._index) + 1) / (rows.bit_count() + 0.5))


def alternatives(wish: Wish, index: Index) -> list[tuple[str, tuple[str, ...]]]:
    """The terms of each other phrase that would meet a wish, as a "synonym" or as "related"."""
    vocabulary, key = index.vocabulary, " ".join(wish.terms)
    concept = vocabulary.concepts.meanings.get(key, Concept(wish.attribute, wish.value))
    found = []
    for kind, phrases in (
        ("synonym", vocabulary.names.get(concept, ())),
        ("related", vocabulary.related.meanings.get(key, ())),
    ):
        listed = (vocabulary.listed(phrase) for phrase in dict.fromkeys(phrases))
        found += [(kind, t) for t in listed if t and " ".join(t) != key][:_MOST_ALTERNATIVES]
    return found
