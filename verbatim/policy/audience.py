"""Goods that are meant for someone else: a pet, a child, an adult or another wearer."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wearers import ADULT, OLDEST_CHILD
from verbatim.nlu.wish import Wish
from verbatim.policy import taxonomy
from verbatim.policy.wordlists import terms_of
from verbatim.ranking.signals import Signal, Tier
from verbatim.text.attributes import AGE, WEARER

_FEW = 3
_ADULTS, _CHILDREN = frozenset(("men", "women")), frozenset(("baby", "kids", "boys", "girls"))


def for_others(wishes: Sequence[Wish], index: Snapshot) -> tuple[int, int]:
    """The rows that are no goods for the person at all, and those titled for another wearer."""
    wanted, vocabulary = [wish for wish in wishes if wish.wanted], index.vocabulary
    said = {term for wish in wanted for term in wish.terms}
    wearers = [wish.value for wish in wanted if wish.about is WEARER and not wish.tentative]
    ages = [wish.high or math.inf for wish in wanted if wish.attribute == AGE.name]
    is_a_child = said & terms_of("child", vocabulary) or min(ages, default=math.inf) < ADULT
    is_personal = is_a_child or wearers or ages or said & terms_of("for_people", vocabulary)
    unfit = taxonomy.of_kind("adult goods", index) if is_a_child else 0
    if is_personal and said.isdisjoint(terms_of("pet", vocabulary)):
        unfit |= taxonomy.of_kind("pet", index)
    others = taxonomy.titled_for_others(wearers[0], index) if len(wearers) == 1 else 0
    is_small = min(ages, default=math.inf) <= OLDEST_CHILD or _CHILDREN.intersection(wearers)
    if is_small and _ADULTS.isdisjoint(wearers):
        others |= _for_adults_only(index)
    return unfit, others


def for_children_unasked(wishes: Sequence[Wish], kind: int, index: Snapshot) -> Iterator[Signal]:
    """Against children's goods, if no one is named and most of the kind are not."""
    young = _for_children(index) & kind
    names = terms_of("child", index.vocabulary) | terms_of("baby", index.vocabulary)
    if (
        young
        and young.bit_count() * _FEW < kind.bit_count()
        and not any(
            w.attribute in (WEARER.name, AGE.name) or names.intersection(w.terms) for w in wishes
        )
    ):
        yield Signal([Tier(young, "for_children")], scale=-1)


@remembered(1)
def _for_adults_only(index: Snapshot) -> int:
    """The rows whose title names men or women, and no child."""
    adults, children = (
        bitset.union(index.words.titled(index.vocabulary.spoken(name)) for name in names)
        for names in (_ADULTS, _CHILDREN | {"toddler", "children"})
    )
    return bitset.without(adults, children)


@remembered(1)
def _for_children(index: Snapshot) -> int:
    kids, baby, adults = (index.facets.having(WEARER.name, n) for n in ("kids", "baby", "adults"))
    return bitset.without(kids | baby, adults)
