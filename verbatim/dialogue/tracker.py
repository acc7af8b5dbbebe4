"""The one function by which acts change the state of a conversation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verbatim.dialogue.forgetting import with_room, withdrawn
from verbatim.nlu.acts import (
    Act,
    Ask,
    Choose,
    Refuse,
    Sort,
    Withdraw,
    first,
    wishes_of,
)
from verbatim.nlu.context import Context
from verbatim.nlu.ledger import is_new_product
from verbatim.policy.policy import Policy
from verbatim.policy.state import Asked, State
from verbatim.text.attributes import TYPE


def apply(state: State, acts: Sequence[Act], context: Context, policy: Policy) -> State:
    after = state._replace(turn=context.turn)
    if not policy.keeps_page(acts):
        after = _searched(after, acts, context, policy)
        after = policy.after(state, after, acts, context.index)
    if talk := first(Ask, acts):
        focus = tuple(context.index.rows_of(talk.about))
        is_left = isinstance(talk, Choose) and not policy.keeps_page(acts)
        return after._replace(last=talk, focus=() if is_left else focus or after.focus)
    return after


def _searched(state: State, acts: Sequence[Act], context: Context, policy: Policy) -> State:
    """A new search forgets the old one's questions and its order."""
    index, wishes = context.index, wishes_of(acts)
    withdrawals = [act for act in acts if isinstance(act, Withdraw)]
    ledger = withdrawn(state.ledger, withdrawals, index)
    ledger = with_room(ledger, len(wishes), index).hear(wishes, index)
    is_new_search = any(act.starts_afresh for act in withdrawals) or is_new_product(
        state.ledger.wanted(TYPE.name), ledger.wanted(TYPE.name), index
    )
    has_news = any(w.wanted or w.firm for w in wishes) and ledger.wishes != state.ledger.wishes
    steers = policy.steers(acts)
    asked_for = first(Sort, acts[::-1])
    order = asked_for or (None if is_new_search else state.order)
    return state._replace(
        ledger=ledger,
        history={} if is_new_search else _noted(state.history, context.asked, has_news or steers),
        rejected=state.rejected.union(*(act.about for act in acts if isinstance(act, Refuse))),
        order=order if order and order.attribute else None,
        offset=0 if asked_for or ledger is not state.ledger else state.offset,
        focus=(),
        last=None,
    )


def _noted(history: Mapping[str, Asked], asked: str | None, is_answer: bool) -> Mapping[str, Asked]:
    if asked is None:
        return history
    answers, shrugs = history.get(asked, Asked())
    return {**history, asked: Asked(answers + 1, 0) if is_answer else Asked(answers, shrugs + 1)}
