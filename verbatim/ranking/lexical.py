"""The likelihood of a wish's words, as the listing has them or in other words."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from verbatim.index import bitset
from verbatim.index.postings import HEAD, NOWHERE, Posting
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import remembered
from verbatim.nlu.message import is_numeral
from verbatim.nlu.repairs import splits
from verbatim.nlu.wish import Wish
from verbatim.ranking.signals import Factors, Signal, Tier
from verbatim.text.attributes import WORD
from verbatim.text.chunks import marked
from verbatim.text.vocabulary import Concept, Vocabulary

_WORD_LEVELS = ("weak", "medium", "strong", "label", "name", "name_and_more")
# What each level of a term's weight in a card line, or in a category's name, is worth.
_SHARES = (0.5, 0.7, 0.8, 0.9, 1.0)
_MOST_ALTERNATIVES = 6
_PADDING = 50
_FEW = 3
_COUNT_UNITS = "pack pair piece"


class Lexical:
    """Turns wishes into signals. A word earns its IDF once, however often it is said."""

    def __init__(
        self,
        index: Snapshot,
        without: frozenset[str],
        counted: set[Terms],
        opening: bool,
        count: int,
    ) -> None:
        # In a bare query, as "circular saw" is, every word is meant.
        self._wordiness = min(max(count - 2, 0) / 3, 1)
        self._opening = opening
        self._index = index
        self._vocabulary = index.vocabulary
        self._without = without
        self._counted = counted

    def signals(self, wish: Wish, factors: Factors) -> Iterator[Signal]:
        problem = is_problem(wish, self._index)
        if wish.wanted or problem:
            yield from self._wanted(wish, factors)
        if not wish.wanted:
            yield from self._unwanted(wish, problem)

    def _wanted(self, wish: Wish, factors: Factors) -> Iterator[Signal]:
        terms = wish.terms
        if terms not in self._counted:
            self._counted.add(terms)
            own = (*factors, *self._kind(terms))
            posting = posting_of(wish, self._index)
            yield from self._words(posting, self._others(wish, posting.size()), own, wish)
            if len(terms) == 1:
                yield from self._lines(terms[0], factors, wish)
        if len(terms) > 1 and not _is_idiom(wish, self._vocabulary):
            for term in content_terms(wish, self._index):
                if (term,) not in self._counted:
                    self._counted.add((term,))
                    part = (*factors, ("part", 1), *self._kind((term,)))
                    yield from self._words(self._index.words.posting(term), [], part, wish)
                    yield from self._lines(term, factors, wish)

    def _kind(self, terms: Terms) -> Factors:
        if len(terms) > 1:
            return [("quantity" if any(term[0] <= "9" for term in terms) else "phrase", 1)]
        if terms[0] in self._vocabulary.chatter:
            return [("chatter", self._wordiness)]
        return [("numeral", 1)] if terms[0][0] <= "9" or len(terms[0]) == 1 else []

    def _unwanted(self, wish: Wish, problem: bool) -> Iterator[Signal]:
        if "words" in self._without:
            return
        if denying := denying_rows(wish, self._index):
            size = idf(denying.bit_count(), self._index)
            named = self._index.words.denying(wish.terms).head
            tiers = [Tier(denying, "denied_too", size), Tier(named, "denied_in_title", size)]
            yield Signal([*tiers, Tier(denying if wish.firm else 0, "said_free")])
        if not problem and wish.terms[0] not in self._vocabulary.chatter:
            named = bitset.without(posting_of(wish, self._index).head, denying)
            yield Signal([Tier(named, "refused_word")], scale=-1)

    def _words(
        self, posting: Posting, others: list[Tier], factors: Factors, wish: Wish
    ) -> Iterator[Signal]:
        if "words" in self._without or not (posting.rows or others):
            return
        holders, heads = posting.size(), posting.size(HEAD)
        in_body = idf(holders, self._index)
        in_head = (in_body + idf(heads, self._index)) / 2
        tiers = [
            Tier(rows, _WORD_LEVELS[level], in_body if level < HEAD else in_head)
            for level, rows in enumerate(posting.levels)
            if rows
        ]
        # Words that sellers put in titles are the ones that tell products apart.
        titled = math.log(4 * (heads + 1) / (holders + 4))
        traits = ("titled", titled), ("rare", math.log(in_body / 4 + 0.1))
        yield Signal(tiers + others, (*factors, *traits), wish.weight)

    def _lines(self, term: str, factors: Factors, wish: Wish) -> Iterator[Signal]:
        if "lines" in self._without:
            return
        factors = (*factors, *[("chatter", self._wordiness)] * (term in self._vocabulary.chatter))
        for posting, name in (
            (self._index.quotes.posting(term), "line"),
            (self._index.shelves.posting(term) if self._opening else NOWHERE, "shelf_word"),
        ):
            if posting.rows:
                size = idf(posting.size(), self._index)
                levels = zip(posting.levels, _SHARES, strict=False)
                tiers = [Tier(rows, name, size * share) for rows, share in levels]
                yield Signal(tiers, factors, wish.weight)

    def _others(self, wish: Wish, holders: int) -> list[Tier]:
        """Tiers for the other names of the same thing, and for what a listing might say instead.

        In a brief first query, a related phrase is no rarer than the words said, which have these
        `holders`: "lightweight" is no better sign of a light than "light" is.
        """
        tiers: list[Tier] = []
        for kind, terms in alternatives(wish, self._index):
            layer = "spelling" if kind == "respelt" else "vocabulary"
            if layer not in self._without and (posting := self._index.words.phrase(terms)).rows:
                is_capped = kind == "related" and self._opening and self._wordiness < 1
                size = idf(max(posting.size(), holders * is_capped), self._index)
                tiers += (
                    Tier(posting.rows, f"{kind}_body", size),
                    Tier(posting.head, f"{kind}_head", size),
                )
        return tiers


def idf(holders: int, index: Snapshot) -> float:
    """The inverse document frequency of something that this many rows hold.

    A small catalog tells little about which words are rare, so it is padded with unrelated rows.
    """
    return math.log((index.count + _PADDING) / (holders + 0.5))


def without_chatter(wishes: Sequence[Wish], index: Snapshot) -> Sequence[Wish]:
    """The wishes without their chatter, unless there are so few that each must be meant."""
    chatter = index.vocabulary.chatter
    kept = [w for w in wishes if w.about is not WORD or " ".join(w.terms) not in chatter]
    return kept if kept and len(wishes) > _FEW else wishes


def is_problem(wish: Wish, index: Snapshot) -> bool:
    """Whether it names something that nobody wants, so that its related phrases are remedies."""
    return not index.vocabulary.problems.isdisjoint(wish.terms)


def denying_rows(wish: Wish, index: Snapshot) -> int:
    """The rows that say they lack something, as "no sleeves", "sleeveless" and "nonstick" do."""
    return _denying_rows(wish.terms, wish.said, index) if wish.terms else 0


@remembered(256)
def _denying_rows(terms: Terms, said: str, index: Snapshot) -> int:
    rows = index.words.denying(terms).rows | index.facets.denying(terms)
    for lacking in (f"{said.removesuffix('s')}less", f"non{said}", f"un{said}"):
        if index.words.may_hold(term := index.vocabulary.normaliser.term(lacking)):
            rows |= index.words.posting(term).rows
    return rows


@remembered(2048)
def lacking_rows(terms: Terms, index: Snapshot) -> int:
    """The rows whose title denies some words, which outweighs a bullet that speaks of them."""
    denying = index.words.denying(terms).head
    return denying and bitset.without(denying, index.words.phrase(terms).head)


def content_terms(wish: Wish, index: Snapshot) -> Terms:
    """Those that count one by one. Every weight has a unit, so "kg" is no sign of "2 kg"."""
    if wish.dimension:
        return tuple(term for term in wish.terms if is_numeral(term))
    return tuple(term for term in wish.terms if term not in index.vocabulary.idle_terms)


def posting_of(wish: Wish, index: Snapshot) -> Posting:
    """The rows that hold a wish's words: side by side, unless they are a turn of phrase."""
    terms, vocabulary = wish.terms, index.vocabulary
    if len(terms) > 1 and _is_idiom(wish, vocabulary):
        content = [term for term in terms if term not in vocabulary.idle_terms]
        if len(content) > 1:
            return index.words.all_of(content)
    if not terms:
        return NOWHERE
    posting = index.words.phrase(terms)
    if lacking := lacking_rows(terms, index) & posting.rows:
        return Posting(tuple([bitset.without(rows, lacking) for rows in posting.levels]))
    return posting


def _is_idiom(wish: Wish, vocabulary: Vocabulary) -> bool:
    """Whether its words are a turn of phrase, as against the name of something."""
    is_known = wish.about is WORD and bool(vocabulary.related.to(wish.terms))
    return is_known and " ".join(wish.terms) not in vocabulary.concepts.meanings


def alternatives(wish: Wish, index: Snapshot) -> list[tuple[str, Terms]]:
    """The terms of each other phrase that would meet a wish: "respelt", "synonym" or "related"."""
    return _alternatives(wish.terms, wish.said, wish.attribute, wish.value, index)


@remembered(4096)
def _alternatives(
    terms: Terms, said: str, attribute: str, value: str, index: Snapshot
) -> list[tuple[str, Terms]]:
    vocabulary, concept = index.vocabulary, Concept(attribute, value)
    key, found = " ".join(terms), list[tuple[str, Terms]]()
    counts = vocabulary.spoken(_COUNT_UNITS)
    if len(terms) == 2 and terms[0].isdigit() and terms[1] in counts:
        found += [("synonym", run) for run in (("of", terms[0]), *((terms[0], u) for u in counts))]
    if len(terms) == 1 and key not in vocabulary.chatter:
        found += [("respelt", vocabulary.spoken(" ".join(two))) for two in splits(said, index)]
        found += [("synonym", vocabulary.spoken(word)) for word in index.schema.compounds(said)]
    if len(terms) == 2:
        found.append(("synonym", vocabulary.spoken(said.replace(" ", ""))))
    for kind, phrases in (
        ("synonym", vocabulary.names.get(vocabulary.concepts.meanings.get(key, concept), ())),
        ("related", vocabulary.related.to(terms)),
    ):
        runs = map(vocabulary.spoken, dict.fromkeys(phrases))
        found += [(kind, run) for run in runs if run and run != terms][:_MOST_ALTERNATIVES]
    return [
        (kind, run)
        for kind, run in found
        if run and run != terms and all(map(index.words.may_hold, marked(run)))
    ]
