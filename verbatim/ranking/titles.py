"""How well a title reads as an answer to the wishes, beyond holding their words.

This needs each row's own title, so it is worked out for the likeliest rows only.
"""

from __future__ import annotations

import math
from collections.abc import Container, Mapping, Sequence
from itertools import compress, pairwise, repeat
from operator import add, contains, mul

from verbatim.index import bitset
from verbatim.index.extract.facts import FILED, NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import TitleWords
from verbatim.nlu.ledger import are_akin
from verbatim.nlu.message import is_numeral
from verbatim.nlu.wish import ASIDE, Wish
from verbatim.ranking import typed
from verbatim.ranking.lexical import alternatives, content_terms, idf, lacking_rows
from verbatim.text.attributes import BRAND, COLOR, QUOTE, TYPE, WEARER, WORD

# Titles are padded, or the shortest would match best whatever it is of.
_PADDING_WORDS, _PADDING_LETTERS = 2, 80
_RECENT_WISHES = 60
_LETTERS = 3
_MANY_WORDS = 24
_EARLY_PLACES = 4


def measures(
    rows: Sequence[int], wishes: Sequence[Wish], index: Snapshot, weighed: Container[str]
) -> dict[str, list[float]]:
    """For each row, some numbers by the name of their weight, if that is among the `weighed`."""
    titles = list(map(index.words.title, rows))
    wanted = [w for w in wishes[-_RECENT_WISHES:] if w.wanted and w.terms and w.about is not QUOTE]
    # A title is no better for naming the wife that it is for, or the camera that they own.
    wanted = [w for w in wanted if w.about is not WORD or w.weight > ASIDE] or wanted
    said = _terms(wanted, index)
    wished = said.union(*[terms for wish in wanted for _, terms in alternatives(wish, index)])
    # Of two products that match equally well, the one whose title says little else is the likelier.
    shares = [len(wished.intersection(t)) / (len(t) + _PADDING_WORDS) for _, t in titles]
    found = {"title": shares}
    # A few words leave much unsaid, and so more to the look of a title. Many words don't.
    terseness = 1 - len(said) / _MANY_WORDS
    if "likeness" in weighed and 0 < terseness < 1:
        # Of "red or green", the longer or rarer word is no more wanted.
        sole = [choice[0] for choice in typed.choices(wanted) if len(choice) == 1]
        words = dict.fromkeys(word for w in sole for word in (w.said or w.value).split())
        found["likeness"] = _likeness(titles, " ".join(words), terseness)
        # A brand or a measure stands wherever the seller's habit puts it.
        placed = [wish for wish in wanted if not (wish.dimension or wish.about is BRAND)]
        found["early"] = _earliness(titles, _terms(placed, index), terseness)
        found["cover"] = _cover(rows, sole, index, terseness)
        found["sides"] = _sides(titles, wanted)
        found["thing"] = _thing(rows, wanted, index)
        found["other_kind"] = _other_kind(rows, titles, wanted, index)
        if lacking := bitset.union(lacking_rows(wish.terms, index) for wish in sole):
            kept = [1 - lacks for lacks in bitset.holds(lacking, rows)]
            return {name: list(map(mul, column, kept)) for name, column in found.items()}
    return found


def nats(
    rows: Sequence[int], wishes: Sequence[Wish], index: Snapshot, weights: Mapping[str, float]
) -> list[float]:
    total = [0.0] * len(rows)
    for name, column in measures(rows, wishes, index, weights).items():
        total = list(map(add, total, map(mul, column, repeat(weights[name]))))
    return total


def _terms(wishes: Sequence[Wish], index: Snapshot) -> set[str]:
    return {term for wish in wishes for term in wish.terms} - index.vocabulary.idle_terms


def _cover(
    rows: Sequence[int], wanted: Sequence[Wish], index: Snapshot, scale: float
) -> list[float]:
    """The share of the words' IDF that a listing holds, or meets in other words or units."""
    covering: dict[str, int] = {}
    for wish in wanted:
        meeting = 0 if wish.about is WORD else typed.estimate(wish, index).supported
        for term in sorted(set(content_terms(wish, index))):
            if holding := index.words.posting(term).rows | meeting:
                covering[term] = holding
    sizes = [idf(holding.bit_count(), index) for holding in covering.values()]
    found = [0.0] * len(rows)
    for holding, size in zip(covering.values(), sizes, strict=True):
        share = scale * size / sum(sizes)
        found = list(map(add, found, map(mul, bitset.holds(holding, rows), repeat(share))))
    return found


def _likeness(titles: Sequence[TitleWords], said: str, scale: float) -> list[float]:
    """The cosine of the runs of letters in the words and in a title. It tells order and form."""
    said = f" {said} "
    runs = list({said[at : at + _LETTERS] for at in range(len(said) - _LETTERS + 1)})
    scale /= math.sqrt(len(runs) or 1)
    return [
        sum(map(contains, repeat(text), runs)) * scale / math.sqrt(len(text) + _PADDING_LETTERS)
        for text, _ in titles
    ]


def _earliness(titles: Sequence[TitleWords], said: set[str], scale: float) -> list[float]:
    """How near a title's start the words stand. Sellers put first what a thing is."""
    scale *= _EARLY_PLACES / (len(said) or 1)
    return [
        math.fsum([scale / max(terms.index(t), _EARLY_PLACES) for t in said.intersection(terms)])
        for _, terms in titles
    ]


def _sides(titles: Sequence[TitleWords], wanted: Sequence[Wish]) -> list[float]:
    """The share of the numbers that follow each other as said. A 2 x 8 is no 2 in x 6 in x 8 ft."""
    said = dict.fromkeys(term for wish in wanted for term in wish.terms if is_numeral(term))
    if not (pairs := set(pairwise(said))):
        return [0.0] * len(titles)
    return [len(pairs & set(pairwise(filter(is_numeral, t)))) / len(pairs) for _, t in titles]


def _thing(rows: Sequence[int], wanted: Sequence[Wish], index: Snapshot) -> list[float]:
    """Whether a row is of the type. Whoever says just "aquarium" doesn't mean its heater.

    The more words come before a noun, the less sure it is that the thing's name ends there.
    """
    types = [wish for wish in wanted if wish.about is TYPE]
    if not types:
        return [0.0] * len(rows)
    said = (w for w in wanted if w.turn == types[0].turn and w.about not in (COLOR, WEARER))
    naming = (w for w in said if w is types[0] or not (w.tentative or w.need))
    place = list(naming).index(types[0]) + 1
    of_a_type = bitset.union(typed.estimate(wish, index).supported for wish in types)
    return list(map(mul, bitset.holds(of_a_type, rows), repeat(types[0].weight / place**2)))


def _other_kind(
    rows: Sequence[int], titles: Sequence[TitleWords], wanted: Sequence[Wish], index: Snapshot
) -> list[float]:
    """How surely a title uses the noun asked for in the name of something else.

    A chain sharpener is no chain, and what is filed as eye cream is no night cream.
    """
    at = next((at for at, w in enumerate(wanted) if w.about is TYPE and not w.tentative), None)
    if at is None:
        return [0.0] * len(rows)
    wish, sort, facets, titled = wanted[at], wanted[at - 1], index.facets, index.words.titled
    singular = index.vocabulary.normaliser.noun
    noun = singular((wish.said or wish.value).rpartition(" ")[2].lower())
    said = {noun, *(singular(word) for w in wanted if not w.tentative for word in w.said.split())}
    # Nouns are often misread, so any title is doubted only where a story may have lifted it.
    doubted = titled(wish.terms) if any(w.tentative or w.need for w in wanted) else 0
    others, shelves = 0, _filed_apart(rows, doubted, wish, index)
    if at and sort.about is WORD and (named := titled(sort.terms + wish.terms)):
        parts = [text.partition(f" {noun} ") for text, _ in titles if f" {noun} " in text]
        before = {head.rpartition(" ")[2] for head, _, _ in parts if head} - said
        after = {singular(tail.partition(" ")[0]) for _, _, tail in parts if tail}
        doubted |= named & bitset.union(facets.having(NOUN, word) for word in after)
        sorts = bitset.union(facets.having(FILED, f"{word} {noun}") for word in before)
        shelves |= bitset.without(sorts, titled(sort.terms))
    if doubted and any(bitset.holds(facets.having(NOUN, noun), rows)):
        meant = bitset.union(facets.having(NOUN, word) for word in said)
        others = bitset.without(doubted, meant | index.schema.product_type(wish.value).filed)
    found = bitset.holds(others | shelves, rows), bitset.holds(shelves, rows)
    return list(map(float, map(add, *found)))


def _filed_apart(rows: Sequence[int], among: int, wish: Wish, index: Snapshot) -> int:
    """Those of the rows that are stated to be of another type, where this one has a shelf."""
    filed = index.schema.product_type(wish.value).filed
    if not (among and filed and typed.is_listed_type(wish, index)):
        return 0
    unfiled = compress(rows, bitset.holds(bitset.without(among, filed), rows))
    stated = ((row, index.facets.values(row).get(TYPE.name)) for row in unfiled)
    apart = (
        row
        for row, names in stated
        if names and not any(are_akin(name, wish.value, index) for name in names)
    )
    return bitset.from_rows(list(apart), index.size)
