"""The ledger: which of the wishes heard so far still stand.

The wishes that stand are a pure function of those heard and of the catalog. Withdrawing one strikes
it from what was heard and works the rest out again, so the result is as if it had never been said.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu import conflicts
from verbatim.nlu.wish import SURE, Topic, Wish
from verbatim.text.attributes import AGE, BRAND, COLOR, QUOTE, SHELF, TEXT, TYPE, USE, WEARER, WORD
from verbatim.text.vocabulary import Concept

MOST_WISHES = 500
"""How many a conversation may have heard."""

_DEMOTION, _FAINTEST = 0.7, 0.05
# A new wish is held against only this many of the latest, so that a ledger is built in linear time.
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


def is_new_product(old: Sequence[Wish], new: Sequence[Wish], index: Snapshot) -> bool:
    """Whether some types take the place of others, rather than narrow or widen them."""
    return bool(old and new) and not any(
        are_akin(a.value, b.value, index) for a in old for b in new
    )


def _distinct(wishes: Iterable[Wish]) -> list[Wish]:
    by_topic: dict[Topic, Wish] = {}
    for wish in wishes:
        # "No black shirts, black is too hot" is a refusal, however often it names black.
        first = by_topic.setdefault(wish.topic, wish)
        if _strength(wish) > _strength(first):
            by_topic[wish.topic] = wish
    return list(by_topic.values())


def _strength(wish: Wish) -> tuple[bool, bool, bool, bool, float]:
    return not wish.tentative, not wish.wanted, wish.allergy, wish.firm, wish.weight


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
        revises, is_new = breath[0].revision > 0, not all(map(self._stands, breath))
        old_types = [wish for wish in self._under(TYPE.name) if wish.wanted]
        retired = {old.topic for new in breath for old in self._retired_by(new, revises)}
        for topic in retired | self._asked_for_after_all(breath):
            self._remove(topic)
        new_types = [wish for wish in breath if wish.about is TYPE and wish.wanted]
        if is_new_product(old_types, new_types, self._index):
            for wish in filter(self._stands, breath):  # Said again, it is as firm as it was said.
                if wish.wanted and not wish.tentative:
                    self._remove(wish.topic)
            self._carry_over(new_types)
        elif revises and not retired and any(w.wanted and not w.tentative for w in breath):
            self._demote({wish.topic for wish in breath})
        kept = [old.value for old in old_types if old.topic not in retired]
        # To someone who has asked for boots, "shoes" adds nothing.
        wider = [w for w in new_types if any(is_kind_of(k, w.value, self._index) for k in kept)]
        for wish in breath:
            if wish.topic not in self.by_topic and wish not in wider:
                self._add(wish)
        return is_new or bool(retired) or revises

    def _asked_for_after_all(self, breath: Sequence[Wish]) -> set[Topic]:
        """The refused phrases whose every word is now wanted, as "full" and "HD" are."""
        wanted = {term for w in breath if w.wanted and not w.tentative for term in w.terms}
        refused = (old for term in wanted for old in self._under(_term_key(term)))
        phrases = (old for old in refused if not (old.wanted or old.allergy) and old.terms[1:])
        return {old.topic for old in phrases if wanted.issuperset(old.terms)}

    def _stands(self, wish: Wish) -> bool:
        old = self.by_topic.get(wish.topic)
        return old is not None and old.wanted == wish.wanted

    def _retired_by(self, new: Wish, revises: bool) -> Iterator[Wish]:
        same = self.by_topic.get(new.topic)
        if same and conflicts.overrules(new, same):
            yield same
        if new.tentative:
            return
        if new.about is BRAND and self._index.schema.is_one_line:
            yield from (old for old in self._recent() if conflicts.outbrands(new, old, self._index))
        if not new.wanted:
            sharing = (old for term in new.terms for old in self._under(_term_key(term)))
            yield from (w for w in sharing if w.wanted and conflicts.gives_up(new, w, revises))
            return
        # Asking for navy lifts a refusal of blue.
        broader = map(self.by_topic.get, self._index.vocabulary.lineage(new.concept)[1:])
        yield from (old for old in broader if old and not (old.wanted or old.allergy))
        if new.about.kind != TEXT:
            rivals = (old for old in self._under(new.attribute) if old.wanted and old is not same)
            yield from (old for old in rivals if self._replaces(new, old, revises))

    def _replaces(self, new: Wish, old: Wish, revises: bool) -> bool:
        if new.about is TYPE:
            return not is_kind_of(old.value, new.value, self._index)
        same = self.by_topic.get(new.topic)  # After "red or blue", "any in red?" means just red.
        if same and same.wanted and same.turn == old.turn and new.about in (BRAND, COLOR):
            return True
        return conflicts.replaces(new, old, revises, self._index)

    def _carry_over(self, types: list[Wish]) -> None:
        """A new type keeps, as soft wishes, those that some product of it meets.

        Refusals, an age and a wearer are of the person, and stay as firm as they are.
        """
        goods = bitset.union(self._index.schema.product_type(w.value).rows for w in types)
        for old in (each for each in self._recent() if each.attribute != AGE.name):
            is_judged = goods or old.about is WORD
            if old.wanted and is_judged and not goods & conflicts.meeting(old, self._index):
                self._remove(old.topic)
            elif old.wanted:
                self.by_topic[old.topic] = replace(old, firm=old.firm and old.about is WEARER)

    def _demote(self, repeated: set[Topic]) -> None:
        for old in self._recent():
            if not (old.firm or old.about in (TYPE, SHELF, QUOTE) or old.topic in repeated):
                self.by_topic[old.topic] = replace(
                    old, weight=max(old.weight * _DEMOTION, _FAINTEST)
                )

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
    return [wish.attribute, *map(_term_key, wish.terms)]


def _term_key(term: str) -> str:
    return f" {term}"  # No attribute's name starts with a space.
