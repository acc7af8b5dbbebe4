"""The one function by which acts change the state of a conversation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from verbatim.dialogue import agenda
from verbatim.dialogue.basket import Basket
from verbatim.dialogue.confidence import weighed
from verbatim.dialogue.events import Did, Event
from verbatim.dialogue.exclusions import as_gift
from verbatim.dialogue.follow_ups import CONFIRM, WHICH, in_context
from verbatim.dialogue.searching import in_shop_currency, searched
from verbatim.dialogue.system_acts import (
    BringBack,
    CatchUp,
    Digest,
    LeaveOut,
    Present,
    Restrict,
    Show,
    TurnTo,
)
from verbatim.frozen import FrozenMap
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import (
    Act,
    Ask,
    Chat,
    Choose,
    Compare,
    Empty,
    Gift,
    Recap,
    Shrug,
    Sort,
    Unchoose,
    wishes_of,
)
from verbatim.nlu.context import Context
from verbatim.policy.decision import Question
from verbatim.policy.policy import Policy
from verbatim.policy.state import State

MOST_SEEN, _MOST_DISCUSSED = 50, 4


class Tracked(NamedTuple):
    state: State
    acts: Sequence[Act] = ()
    """As they were applied: without those that are held, and with those that followed from them."""
    events: Sequence[Event] = ()
    has_the_floor: bool = False
    """Whether `state.question` is the tracker's own, or rightly none. The policy's is dropped."""


def track(
    state: State,
    acts: Sequence[Act],
    index: Snapshot,
    policy: Policy,
    context: Context | None = None,
) -> Tracked:
    """The state after one message or call, and what was done.

    `context` is the one in which the shopper's acts were read. A system act needs none.
    """
    if acts and isinstance(acts[0], (Present, Show)):
        return Tracked(_with_page(state, acts[0]))
    if acts and isinstance(acts[0], (Digest, CatchUp)):
        return Tracked(_by_policy(state, acts[0]))
    if context is None:
        return _by_host(state, acts, index)
    before, state = state, state._replace(turn=context.turn)
    acts, events = in_context(acts, state, context)
    acts, held = weighed(acts, context)
    acts, ignored = in_shop_currency(acts, index)

    basket = Basket(state, index)
    was_asked = bool(basket.asked())
    basket.apply(acts)
    basket.review()
    is_basket_talk = any(isinstance(act, (Choose, Empty, Recap)) for act in acts)
    waiting = basket.waiting() if is_basket_talk or events else None
    added = (line.id for did, line, _ in basket.events if line and did is Did.ADD)
    settled_on = None if waiting or held else next(added, None)
    deferred, acts, planned = agenda.followed(state, acts, index, settled_on=settled_on)
    acts = acts or [Chat() if held or events or ignored else Shrug()]

    removed = tuple(line for did, line, _ in basket.events if line and did is Did.REMOVE)
    removed = tuple(line for line in removed if all(line.key != e.key for e in basket.lines))
    state = state._replace(basket=tuple(basket.lines), removed=removed)
    state = state._replace(deferred=deferred, held=held)
    keeps_page = policy.keeps_page(acts)
    if not keeps_page:
        asked = None if was_asked or before.held else context.asked
        state = policy.after(before, searched(state, acts, asked, index, policy), acts, index)
    if aside := tuple(wish for wish in state.set_aside if wish not in before.set_aside):
        planned.append(Event(Did.SET_ASIDE, wishes=aside))
    if state.gift or Gift() in acts:
        state = state._replace(gift=True, ledger=as_gift(state.ledger))
    state = _with_focus(state, acts, index, policy)

    question = None
    if held:
        ids = (id_ for act in held if isinstance(act, Choose) for id_ in act.about)
        question, rows = CONFIRM, index.rows_of(dict.fromkeys(ids))
        state = state._replace(focus=tuple(rows)) if len(rows) == 1 and keeps_page else state
    elif unclear := _unclear(acts, basket):
        titles = (index.product_at(row).title for row in index.rows_of(unclear.among))
        question, state = Question(WHICH, tuple(titles)), state._replace(last=unclear)
    elif waiting:
        question, state = waiting[2], state._replace(last=Choose((waiting[0].id,)))
    is_settled = is_basket_talk and not wishes_of(acts)  # Narrowing the old page would be idle.
    has_the_floor = bool(question) or is_settled or (keeps_page and bool(is_basket_talk or events))
    if has_the_floor or before.held:
        state = state._replace(question=question)
    return Tracked(state, acts, [*events, *basket.events, *ignored, *planned], has_the_floor)


def _with_page(state: State, act: Present | Show) -> State:
    if isinstance(act, Show):
        seen = _seen(state, act.rows)
        state = state._replace(focus=(), last=None, held=(), obstacle=(), has_a_leader=False)
        return state._replace(page=act.rows, seen=seen, question=act.question)
    decision = act.decision
    page = tuple(decision.rows)
    return state._replace(
        page=page,
        seen=_seen(state, page),
        question=decision.question,
        entropy=decision.entropy,
        obstacle=tuple(decision.obstacle),
        has_a_leader=decision.total == 1 or bool(state.order and state.order.attribute),
    )


def _by_policy(state: State, act: Digest | CatchUp) -> State:
    own = act.policy_state
    if isinstance(act, Digest):
        return state._replace(turn=state.turn + 1, passed=act.passed, policy_state=own)
    return state._replace(ledger=act.read.ledger, history=act.read.history, policy_state=own)


def _seen(state: State, page: tuple[int, ...]) -> tuple[int, ...]:
    if not state.page or page == state.page:
        return state.seen
    return tuple(dict.fromkeys(state.page + state.seen))[:MOST_SEEN]


def _by_host(state: State, acts: Sequence[Act], index: Snapshot) -> Tracked:
    """Any of these leads to a new page, whose question takes the place of one that was open."""
    basket = Basket(state, index)
    for act in acts:
        if isinstance(act, TurnTo):
            order = state.order or Sort(None)  # With any order, even no wishes make a page.
            state = state._replace(offset=min(act.offset, index.count), passed=frozenset())
            state = state._replace(order=order, focus=(), last=None)
        elif isinstance(act, Restrict):
            scores = None if act.candidates is None else FrozenMap(act.candidates)
            state = state._replace(candidates=scores, offset=0)
        elif isinstance(act, BringBack):
            ids = frozenset(act.ids)
            state = state._replace(
                unavailable=state.unavailable - ids, rejected=state.rejected - ids
            )
        elif isinstance(act, LeaveOut) and act.rejected:
            state = state._replace(rejected=state.rejected.union(act.ids))
            chosen = tuple(line.id for line in state.basket if line.id in act.ids)
            basket.apply([Unchoose(chosen)] if chosen else [])
        elif isinstance(act, LeaveOut):
            state = state._replace(unavailable=state.unavailable.union(act.ids))
    basket.review()
    return Tracked(state._replace(basket=tuple(basket.lines), held=()), (), basket.events)


def _with_focus(state: State, acts: Sequence[Act], index: Snapshot, policy: Policy) -> State:
    """After a comparison "it" means the winner, and "they" still means all that were compared."""
    for talk in (act for act in acts if isinstance(act, Ask)):
        rows = index.rows_of(talk.about)
        if isinstance(talk, Choose):
            focus = tuple(rows) or state.focus
            state = state._replace(last=None, focus=focus if policy.keeps_page(acts) else ())
            continue
        if talk.text and not state.page:  # What a message names outright comes into view.
            state = state._replace(page=tuple(rows))
        if isinstance(talk, Compare) and rows:
            from verbatim.dialogue.comparing import winner_of  # It is slow to load.

            winner = winner_of(talk, rows, policy.stock(state, index), state.ledger.wishes, index)
            rows.sort(key=lambda row: row != winner)
            talk = replace(talk, descending=None) if winner is None else talk
        elif len(rows) > 1:
            from verbatim.dialogue.answering import singled_out

            rows = singled_out(talk, rows, policy.stock(state, index), index)
        discussed = dict.fromkeys((*(rows if len(rows) <= 2 else ()), *state.discussed))
        state = state._replace(last=talk, focus=tuple(rows) or state.focus)
        state = state._replace(discussed=tuple(discussed)[:_MOST_DISCUSSED])
    return state


def _unclear(acts: Sequence[Act], basket: Basket) -> Ask | None:
    """The act to ask about. Of choices among the same products, the last quantity stands."""
    unclear = [act for act in acts if _needs_a_product(act, basket)]
    if not unclear or type(first := unclear[0]) is not Choose:
        return next(iter(unclear), None)
    counted = (a for a in reversed(unclear) if type(a) is Choose and a.among == first.among)
    return replace(first, quantity=next((a.quantity for a in counted if a.quantity), None))


def _needs_a_product(act: Act, basket: Basket) -> TypeGuard[Ask]:
    if not isinstance(act, Ask) or act.about:
        return False
    if type(act) is Choose or not isinstance(act, Choose):
        return True
    return bool(act.among and basket.lines and not basket.events)
