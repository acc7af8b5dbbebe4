"""The ledger: which of the wishes heard so far still stand.

The wishes that stand are a pure function of those heard and of the catalog. Withdrawing one strikes
it from what was heard and works the rest out again, so the result is as if it had never been said.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.snapshot import Snapshot
from verbatim.language.wish import SURE, Topic, Wish
from verbatim.text.attributes import QUOTE, SHELF, STYLE, TEXT, TYPE, USE, WEARER, WORD
from verbatim.text.vocabulary import Concept

MOST_WISHES = 500

_DEMOTION = 0.7
_MOST_REVISITED = 100


class Ledger(NamedTuple):
    heard: tuple[Wish, ...] = ()
    wishes: tuple[Wish, ...] = ()

    def hear(self, wishes: Sequence[Wish], index: Snapshot) -> Ledger:
        """Take in new wishes. Those said in one breath don't replace each other."""
        if not wishes:
            return self
        heard, standing = list(self.heard), _Standing(self.wishes, index)
        for _, group in groupby(wishes, key=lambda wish: (wish.turn, wish.revision)):
            breath = _distinct(group)
            if standing.take(breath):
                heard += breath
        return Ledger(tuple(heard), tuple(standing.by_topic.values()))

    def withdraw(self, unsaid: Callable[[Wish], bool], index: Snapshot) -> Ledger:
        kept = [wish for wish in self.heard if not unsaid(wish)]
        return self if len(kept) == len(self.heard) else Ledger().hear(kept, index)

    def wanted(self, attribute: str) -> list[Wish]:
        return [wish for wish in self.wishes if wish.attribute == attribute and wish.wanted]

    @property
    def quoting(self) -> bool:
        """Whether the shopper talks in the catalog's words rather than their own."""
        shelves = sum(2 if wish.weight == SURE else 1 for wish in self.wanted(SHELF.name))
        return shelves + sum(wish.weight == SURE for wish in self.wanted(QUOTE.name)) >= 2

    @property
    def browsing(self) -> bool:
        """Whether the shopper has yet to name a product type with some definite need."""
        definite = {w.attribute for w in self.wishes if w.firm or w.attribute != WORD.name}
        return len(definite - {USE.name, WEARER.name}) < 2


def is_kind_of(narrow: str, broad: str, index: Snapshot) -> bool:
    """Whether one product type is another or a kind of it, as a "circular saw" is a "saw"."""
    vocabulary = index.vocabulary
    if Concept(TYPE.name, broad) in vocabulary.lineage(Concept(TYPE.name, narrow)):
        return True
    terms = vocabulary.spoken(broad)
    return vocabulary.spoken(narrow)[-len(terms) :] == terms


def are_akin(first: str, second: str, index: Snapshot) -> bool:
    return is_kind_of(first, second, index) or is_kind_of(second, first, index)


def _distinct(wishes: Iterable[Wish]) -> list[Wish]:
    by_topic: dict[Topic, Wish] = {}
    for wish in wishes:
        # "No black shirts, black is too hot" is a refusal, however often it names black.
        first = by_topic.setdefault(wish.topic, wish)
        if (not wish.wanted, wish.firm) > (not first.wanted, first.firm):
            by_topic[wish.topic] = wish
    return list(by_topic.values())


class _Standing:
    """The wishes that stand, indexed so that a new one needn't be held against them all."""

    def __init__(self, wishes: Iterable[Wish], index: Snapshot) -> None:
        self._index = index
        self.by_topic: dict[Topic, Wish] = {}
        self._by_key: dict[str, dict[Topic, None]] = defaultdict(dict)
        for wish in wishes:
            self._add(wish)

    def take(self, breath: list[Wish]) -> bool:
        """Apply wishes that were said together, and say whether they add anything."""
        revises = breath[0].revision > 0
        is_new = any(self._stands(wish) is None for wish in breath)
        types = [wish for wish in self._under(TYPE.name) if wish.wanted]
        retired = {old.topic for new in breath for old in self._retired_by(new, revises)}
        for topic in retired:
            self._remove(topic)
        named = [wish.value for wish in breath if wish.attribute == TYPE.name and wish.wanted]
        akin = (are_akin(new, old.value, self._index) for new in named for old in types)
        if types and named and not any(akin):
            self._carry_over(named)
        elif revises and not retired and any(wish.wanted for wish in breath):
            self._demote({wish.topic for wish in breath})
        kept = [old.value for old in types if old.topic not in retired]
        for wish in breath:
            # To someone who has asked for boots, "shoes" adds nothing.
            is_type = wish.attribute == TYPE.name and wish.wanted
            is_wider = is_type and any(is_kind_of(old, wish.value, self._index) for old in kept)
            if wish.topic not in self.by_topic and not is_wider:
                self._add(wish)
        return is_new or bool(retired) or revises

    def _stands(self, wish: Wish) -> Wish | None:
        old = self.by_topic.get(wish.topic)
        return old if old and old.wanted == wish.wanted else None

    def _retired_by(self, new: Wish, revises: bool) -> list[Wish]:
        same = self.by_topic.get(new.topic)
        is_stronger = same and (
            (new.firm, new.lasting) > (same.firm, same.lasting) or new.weight > same.weight * 1.3
        )
        found = [same] if same and (same.wanted != new.wanted or is_stronger) else []
        if not new.wanted:
            sharing = (old for term in new.terms for old in self._under(f" {term}") if old.wanted)
            return found + [old for old in sharing if _is_given_up(old, new, revises)]
        kinds = self._index.vocabulary.lineage(new.concept)[1:]
        found += [old for old in map(self.by_topic.get, kinds) if old and not old.wanted]
        if new.about.kind != TEXT:
            rivals = (old for old in self._under(new.attribute) if old.wanted and old is not same)
            found += [old for old in rivals if self._replaces(new, old, revises)]
        return found

    def _replaces(self, new: Wish, old: Wish, revises: bool) -> bool:
        about = new.about
        if new.is_number and old.is_number:
            return _clash(new, old)
        if about is TYPE:
            return not is_kind_of(old.value, new.value, self._index)
        if about.sole or self._index.schema.attribute(new.attribute).sole:
            return new.firm or not old.firm
        if about is STYLE and _are_opposites(new.value, old.value):
            return True
        return revises and (about.exclusive or not set(new.terms).isdisjoint(old.terms))

    def _carry_over(self, types: list[str]) -> None:
        """A new type keeps, as soft wishes, those that some product of it meets.

        An allergy outlasts a change of product, so refusals stay as they are.
        """
        goods = bitset.union(self._index.schema.product_type(name).rows for name in types)
        for old in self._recent():
            if old.wanted and goods and not goods & _meeting(old, self._index):
                self._remove(old.topic)
            elif old.wanted:
                self.by_topic[old.topic] = replace(old, firm=False)

    def _demote(self, repeated: set[Topic]) -> None:
        for old in self._recent():
            if not (old.firm or old.about in (TYPE, SHELF, QUOTE) or old.topic in repeated):
                self.by_topic[old.topic] = replace(old, weight=max(old.weight * _DEMOTION, 0.05))

    def _recent(self) -> list[Wish]:
        return list(islice(reversed(self.by_topic.values()), _MOST_REVISITED))

    def _under(self, key: str) -> list[Wish]:
        topics = islice(reversed(self._by_key.get(key, {})), _MOST_REVISITED)
        return [self.by_topic[topic] for topic in topics]

    def _add(self, wish: Wish) -> None:
        self.by_topic[topic := wish.topic] = wish
        for key in _keys(wish):
            self._by_key[key][topic] = None

    def _remove(self, topic: Topic) -> None:
        for key in _keys(self.by_topic.pop(topic)):
            self._by_key[key].pop(topic, None)


def _keys(wish: Wish) -> list[str]:
    return [wish.attribute, *[f" {term}" for term in wish.terms]]


def _meeting(wish: Wish, index: Snapshot) -> int:
    if wish.is_number:
        column = index.schema.column(wish.attribute, wish.about.dimension)
        return column.between(
            (wish.low or 0) / 2, (wish.high or math.inf) * (1 + (wish.low == wish.high))
        )
    having = index.facets.having(*wish.concept)
    if wish.about is QUOTE or wish.about is SHELF:
        return index.alive
    is_stated = wish.about.exclusive and index.facets.stating(*wish.concept)
    return having if is_stated or not wish.terms else having | index.words.stating(wish.terms)


def _is_given_up(old: Wish, refusal: Wish, revises: bool) -> bool:
    """Whether a refusal retires a wish that shares a word with it."""
    if old.about in (QUOTE, SHELF):
        return old.weight < SURE
    if refusal.about is not WORD:
        return False
    is_whole = set(refusal.terms).issuperset(old.terms)
    return is_whole or (revises and old.about is not TYPE)


def _are_opposites(first: str, second: str) -> bool:
    """Whether two styles answer one question, as "slim fit" and "regular fit" do."""
    (kind, _, part), (other_kind, _, other_part) = first.rpartition(" "), second.rpartition(" ")
    return part == other_part and (part == "fit" or {kind, other_kind} == {"long", "short"})


def _clash(new: Wish, old: Wish) -> bool:
    """A cap leaves a lower floor standing, and a floor a higher cap. All else is replaced."""
    same_bound = (new.low is not None and old.low is not None) or (
        new.high is not None and old.high is not None
    )
    low = max(new.low or 0.0, old.low or 0.0)
    return same_bound or low >= min(new.high or math.inf, old.high or math.inf)
