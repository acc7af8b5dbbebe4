"""The one function by which acts change the state of a conversation."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.index.snapshot import Snapshot
from verbatim.language.acts import (
    Act,
    Ask,
    Chat,
    HandOff,
    More,
    Refuse,
    Sort,
    Unclear,
    Withdraw,
    wishes_of,
)
from verbatim.language.context import Context
from verbatim.language.ledger import MOST_WISHES, Ledger, are_akin
from verbatim.language.wish import Wish
from verbatim.policy.policy import Policy
from verbatim.policy.state import Asked, State
from verbatim.text.attributes import QUOTE, SHELF, TEXT, TYPE, WORD

ASIDES = (Ask, Chat, HandOff, Unclear)
"""The acts that leave the wishes and the page as they were."""


def is_aside(acts: Sequence[Act]) -> bool:
    kept = [act for act in acts if act.kind != "reconsider"]
    return bool(kept) and all(isinstance(act, ASIDES) for act in kept)


def apply(state: State, acts: Sequence[Act], context: Context, policy: Policy) -> State:
    index = context.index
    talk = next((act for act in acts if isinstance(act, Ask)), None)
    if is_aside(acts) and policy.converses:
        return _talked(state._replace(turn=context.turn), talk, index)
    wishes = wishes_of(list(acts))
    withdrawals = [act for act in acts if isinstance(act, Withdraw)]
    ledger = _withdrawn(state.ledger, withdrawals, index) if withdrawals else state.ledger
    ledger = _with_room(ledger, len(wishes), index).hear(wishes, index)
    history = state.history
    if context.asked:
        silent = not any(w.wanted or w.firm for w in wishes) or ledger.wishes == state.ledger.wishes
        silent = silent and not any(
            isinstance(act, (More, Sort, Refuse, Withdraw)) for act in acts if policy.converses
        )
        answers, shrugs = history.get(context.asked, Asked())
        history = {**history, context.asked: Asked(answers + (not silent), (shrugs + 1) * silent)}
    is_new_search = (
        Withdraw() in acts
        or Withdraw(implied=True) in acts
        or _is_new_type(state.ledger, ledger, index)
    )
    orders = [act for act in acts if isinstance(act, Sort)]
    order = orders[-1] if orders else None if is_new_search else state.order
    turned_down = [id_ for act in acts if isinstance(act, Refuse) for id_ in act.about]
    after = state._replace(
        turn=context.turn,
        ledger=ledger,
        history={} if is_new_search else history,
        rejected=state.rejected.union(turned_down),
        order=order if order and order.attribute else None,
        offset=0 if orders or ledger is not state.ledger else state.offset,
        focus=(),
        last=None,
    )
    after = policy.after(state, after, acts, index)
    return _talked(after, talk, index)


def _talked(state: State, talk: Ask | None, index: Snapshot) -> State:
    if talk is None:
        return state
    return state._replace(last=talk, focus=tuple(index.rows_of(talk.about)) or state.focus)


def _is_new_type(before: Ledger, after: Ledger, index: Snapshot) -> bool:
    old, new = before.wanted(TYPE.name), after.wanted(TYPE.name)
    return bool(old and new) and not any(
        are_akin(a.value, b.value, index) for a in old for b in new
    )


def _withdrawn(ledger: Ledger, acts: Sequence[Withdraw], index: Snapshot) -> Ledger:
    if any(act.wish is act.attribute is act.turn is None for act in acts):
        return ledger.withdraw(lambda wish: not wish.lasting, index)
    named = [act.wish for act in acts if act.wish]
    topics = {wish.topic for wish in named}
    turns, attributes = {act.turn for act in acts}, {act.attribute for act in acts}
    # "Forget the sleeves" takes "long sleeves" with it.
    words = {term for wish in named if wish.about is WORD for term in wish.terms}
    gone = {
        wish
        for wish in ledger.heard
        if wish.topic in topics
        or wish.turn in turns
        or wish.attribute in attributes
        or (wish.about is not SHELF and _is_named_by(wish, words))
    }
    # So do the longer phrases that were read from the same words.
    parts = {(wish.turn, term) for wish in gone for term in wish.terms}
    phrases = (wish for wish in ledger.heard if wish.about in (WORD, QUOTE))
    gone.update(wish for wish in phrases if any((wish.turn, term) in parts for term in wish.terms))
    return ledger.withdraw(gone.__contains__, index)


def _is_named_by(wish: Wish, words: set[str]) -> bool:
    if wish.about is TYPE:
        return bool(words) and words.issuperset(wish.terms)
    return not words.isdisjoint(wish.terms)


def _with_room(ledger: Ledger, count: int, index: Snapshot) -> Ledger:
    """A long chat forgets its oldest wishes, plain words first, so that text never raises."""
    excess = len(ledger.heard) + count - MOST_WISHES
    if excess <= 0 or not count:
        return ledger
    standing = set(ledger.wishes)
    oldest = sorted(
        ledger.heard, key=lambda wish: (wish in standing and wish.about.kind != TEXT, wish.firm)
    )
    return ledger.withdraw(set(oldest[: excess + MOST_WISHES // 5]).__contains__, index)
