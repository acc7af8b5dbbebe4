"""The ledger: which of the wishes heard so far still stand.

The wishes that stand are a pure function of those heard. Withdrawing one strikes it from what
was heard and works the rest out again, so the result is as if it had never been said.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from verbatim.language.wish import QUOTE, SHELF, SURE, WORD, Wish
from verbatim.text.vocabulary import Concept, Vocabulary

_DEMOTION = 0.7
_ONE_AT_A_TIME = ("size", "wearer")
_REPLACEABLE = ("color", "material", "brand")
_NEVER_DEMOTED = ("category", SHELF, QUOTE)


class Ledger(NamedTuple):
    heard: tuple[Wish, ...] = ()
    wishes: tuple[Wish, ...] = ()

    def hear(self, wishes: Sequence[Wish], vocabulary: Vocabulary) -> Ledger:
        """Take in new wishes. Those said in one breath don't replace each other."""
        heard, standing = self
        for _, group in groupby(wishes, key=lambda wish: (wish.turn, wish.revision)):
            breath = _Breath(group, vocabulary)
            after = breath.apply(standing)
            stood = {(wish.topic, wish.wanted) for wish in standing}
            if after != standing or any((w.topic, w.wanted) not in stood for w in breath.wishes):
                heard, standing = heard + breath.wishes, after
        return Ledger(heard, standing)

    def withdraw(self, unsaid: Callable[[Wish], bool], vocabulary: Vocabulary) -> Ledger:
        kept = [wish for wish in self.heard if not unsaid(wish)]
        return self if len(kept) == len(self.heard) else Ledger().hear(kept, vocabulary)

    def wanted(self, attribute: str) -> list[Wish]:
        return [wish for wish in self.wishes if wish.wanted and wish.attribute == attribute]

    @property
    def quoting(self) -> bool:
        """Whether the shopper talks in the catalog's words rather than their own."""
        clues = 0
        for wish in self.wishes:
            if wish.attribute == SHELF:
                clues += 2 if wish.weight == SURE else 1
            elif wish.attribute == QUOTE:
                clues += wish.weight == SURE
        return clues >= 2

    @property
    def browsing(self) -> bool:
        """Whether the shopper has yet to name a product type with some definite need."""
        definite = {w.attribute for w in self.wishes if w.firm or w.attribute != WORD}
        return len(definite - {"use_case", "wearer"}) < 2


class _Breath:
    """Wishes said together, and what they do to the ones before them."""

    def __init__(self, wishes: Iterable[Wish], vocabulary: Vocabulary) -> None:
        by_topic: dict[object, Wish] = {}
        for wish in wishes:
            # "No black shirts, black is too hot" is a refusal, however often it names black.
            first = by_topic.setdefault(wish.topic, wish)
            if (not wish.wanted, wish.firm) > (not first.wanted, first.firm):
                by_topic[wish.topic] = wish
        self.wishes = tuple(by_topic.values())
        self._by_topic = by_topic
        self._vocabulary = vocabulary
        self._revises = self.wishes[0].revision > 0
        self._wanted: dict[str, list[Wish]] = {}
        self._refused: set[str] = set()
        for wish in self.wishes:
            if wish.wanted:
                self._wanted.setdefault(wish.attribute, []).append(wish)
            if not wish.wanted and wish.attribute == WORD:
                self._refused.update(wish.terms)
        self._given_up = {term for wish in self.wishes if not wish.wanted for term in wish.terms}
        self._kinds = {k for w in self.wishes if w.wanted for k in self._lineage(w)}

    def apply(self, standing: tuple[Wish, ...]) -> tuple[Wish, ...]:
        kept = [old for old in standing if not self._retires(old)]
        types = [old for old in standing if old.attribute == "category" and old.wanted]
        if types and self._is_new_type(types):
            # An allergy outlasts a change of product, so refusals stay as they are.
            kept = [replace(old, firm=False) if old.wanted else old for old in kept]
        elif self._revises and self._wanted and len(kept) == len(standing):
            kept = [self._demoted(old) for old in kept]
        known: set[object] = {(old.topic, old.wanted) for old in kept}
        # To someone who has asked for boots, "shoes" adds nothing.
        known.update((kind, True) for old in types if old in kept for kind in self._lineage(old))
        return (*kept, *(new for new in self.wishes if (new.topic, new.wanted) not in known))

    def _retires(self, old: Wish) -> bool:
        if (new := self._by_topic.get(old.topic)) is not None:
            return new.wanted != old.wanted or new.firm > old.firm or new.weight > old.weight * 1.3
        if not old.wanted:
            return (old.attribute, old.value) in self._kinds
        if old.attribute in (QUOTE, SHELF):
            return old.weight < SURE and not self._given_up.isdisjoint(old.terms)
        if old.attribute != "category" and not self._refused.isdisjoint(old.terms):
            return self._revises or self._refused.issuperset(old.terms)
        rivals = self._wanted.get(old.attribute, ()) if old.attribute != WORD else ()
        return any(self._replaces(new, old) for new in rivals)

    def _replaces(self, new: Wish, old: Wish) -> bool:
        if new.attribute == "budget":
            return _budgets_clash(new, old)
        if new.attribute == "category":
            return (new.attribute, new.value) not in self._lineage(old)
        if new.attribute in _ONE_AT_A_TIME:
            return new.firm or not old.firm
        if new.attribute == "style" and _are_opposites(new.value, old.value):
            return True
        shares_a_word = not set(new.terms).isdisjoint(old.terms)
        return self._revises and (new.attribute in _REPLACEABLE or shares_a_word)

    def _is_new_type(self, old_types: list[Wish]) -> bool:
        """Whether a type is named that neither narrows nor widens any named before."""
        new_types = self._wanted.get("category", ())
        return bool(new_types) and not any(
            (new.attribute, new.value) in self._lineage(old)
            or (old.attribute, old.value) in self._kinds
            for new in new_types
            for old in old_types
        )

    def _demoted(self, old: Wish) -> Wish:
        spared = old.firm or old.attribute in _NEVER_DEMOTED or old.topic in self._by_topic
        return old if spared else replace(old, weight=max(old.weight * _DEMOTION, 0.05))

    def _lineage(self, wish: Wish) -> list[Concept]:
        return self._vocabulary.lineage(Concept(wish.attribute, wish.value))


def _are_opposites(first: str, second: str) -> bool:
    """Whether two styles answer one question, as "slim fit" and "regular fit" do."""
    (kind, _, part), (other_kind, _, other_part) = first.rpartition(" "), second.rpartition(" ")
    return part == other_part and (part == "fit" or {kind, other_kind} == {"long", "short"})


def _budgets_clash(new: Wish, old: Wish) -> bool:
    """A cap leaves a lower floor standing, and a floor a higher cap. All else is replaced."""
    same_bound = (new.low is not None and old.low is not None) or (
        new.high is not None and old.high is not None
    )
    low = max(new.low or 0.0, old.low or 0.0)
    return same_bound or low >= min(new.high or math.inf, old.high or math.inf)
