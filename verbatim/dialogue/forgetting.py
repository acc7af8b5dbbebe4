"""Striking wishes from the ledger: those taken back, and the oldest of too many."""

from __future__ import annotations

from collections.abc import Sequence, Set

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Withdraw
from verbatim.nlu.ledger import MOST_WISHES, Ledger
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import QUOTE, SHELF, TEXT, TYPE, WORD

_SPARE_ROOM = MOST_WISHES // 5
"""Forgetting rebuilds the ledger, so it is done seldom."""


def withdrawn(ledger: Ledger, acts: Sequence[Withdraw], index: Snapshot) -> Ledger:
    """A fresh start keeps only allergies, and what is refused for good."""
    if not acts:
        return ledger
    if any(act.starts_afresh for act in acts):
        return ledger.withdraw(lambda wish: not (wish.lasting or wish.allergy), index)
    named = [act.wish for act in acts if act.wish]
    topics = {wish.topic for wish in named}
    words = {term for wish in named if wish.about in (WORD, TYPE) for term in wish.terms}
    turns, attributes = {act.turn for act in acts}, {act.attribute for act in acts}
    is_sure = all(act.is_sure for act in acts)
    gone = {
        wish
        for wish in ledger.heard
        if wish.topic in topics
        or wish.turn in turns
        or wish.attribute in attributes
        or (_is_named_by(wish, words) and (not wish.allergy or words >= set(wish.terms)))
        if is_sure or not (wish.allergy or wish.lasting)
    }
    # The longer phrases that were read from the same words go too.
    parts = {(wish.turn, term) for wish in gone for term in wish.terms}
    phrases = (wish for wish in ledger.heard if wish.about in (WORD, QUOTE) and not wish.allergy)
    gone.update(wish for wish in phrases if any((wish.turn, term) in parts for term in wish.terms))
    return ledger.withdraw(gone.__contains__, index)


def with_room(ledger: Ledger, count: int, index: Snapshot) -> Ledger:
    """A long chat forgets its oldest wishes, plain words first, so that text never raises."""
    excess = len(ledger.heard) + count - MOST_WISHES
    if excess <= 0 or not count:
        return ledger
    standing = set(ledger.wishes)

    def worth(wish: Wish) -> tuple[bool, bool, bool]:
        return wish.allergy, wish in standing and wish.about.kind != TEXT, wish.firm

    forgotten = set(sorted(ledger.heard, key=worth)[: excess + _SPARE_ROOM])
    return ledger.withdraw(forgotten.__contains__, index)


def _is_named_by(wish: Wish, words: Set[str]) -> bool:
    """Forgetting "the sleeves" takes "long sleeves" with it, but a type only if named in full."""
    if wish.about is SHELF or words.isdisjoint(wish.terms):
        return False
    return wish.about is not TYPE or words >= set(wish.terms)
