"""What an act means after the tracker's own question, or of something in the basket."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.dialogue.basket import Basket, latest_last
from verbatim.dialogue.events import Did, Event
from verbatim.index.extract.details import NO, YES
from verbatim.nlu.acts import (
    Act,
    Amend,
    Chat,
    Choose,
    Confirm,
    Miss,
    Reconsider,
    Refuse,
    Shrug,
    Unchoose,
    Unclear,
    Want,
    Withdraw,
    first,
    wishes_of,
)
from verbatim.nlu.answers import CONFIRMATION
from verbatim.nlu.context import Context
from verbatim.nlu.revisions import relaxing
from verbatim.policy.decision import Question
from verbatim.policy.state import Line, State
from verbatim.text.attributes import TYPE

CONFIRM = Question(CONFIRMATION, (YES, NO))
WHICH = "product"
"""The attribute of the question that asks which product is meant."""

_NO_ANSWERS = (Shrug, Unclear, Confirm)


def in_context(
    acts: Sequence[Act], state: State, context: Context
) -> tuple[list[Act], list[Event]]:
    basket, confirm = Basket(state, context.index), first(Confirm, acts)
    others = [act for act in acts if not isinstance(act, Confirm)]
    if state.held and confirm and confirm.agrees:  # If the yes is unsure too, it asks again.
        held = [_confirmed(act, confirm, state.turn) for act in state.held]
        acts = _merged(held, others)
    elif state.held and (confirm or acts == [Shrug()]):
        return _about_the_basket(others if confirm else [], state), [Event(Did.DECLINE)]
    elif state.held and any(_repeats(act, state.held) for act in acts):
        acts = [replace(act, confidence=1.0) if _repeats(act, state.held) else act for act in acts]
    elif context.asked and (asked := basket.asked()):
        acts = _answering(acts, asked[0], basket, context)
    elif confirm and confirm.agrees and (relaxed := relaxing(context, confirm.confidence)):
        acts = [*relaxed, *others]
    elif confirm:
        has_no_wish = context.asked and context.asked != WHICH and not confirm.agrees
        acts = others or [Shrug() if has_no_wish else Chat()]
    return _about_the_basket(acts, state), []


def _merged(held: Sequence[Act], others: Sequence[Act]) -> list[Act]:
    """In "yes, two", the rest of the message goes on with the choice that it confirms."""
    acts = list(held)
    for act in others:
        for at, old in enumerate(held):
            if type(old) is Choose and type(act) is Choose and old.about == act.about:
                told = act if act.wishes else old
                quantity = act.quantity or old.quantity
                acts[at] = replace(old, wishes=told.wishes, text=told.text, quantity=quantity)
                break
        else:
            acts.append(act)
    return acts


def _repeats(act: Act, held: Sequence[Act]) -> bool:
    """Whether it gives a quantity for the very change that the shopper was asked about."""
    is_counted = type(act) is Amend and bool(act.quantity) and not act.about
    return is_counted and any(type(each) is Amend for each in held)


def _confirmed(act: Act, confirm: Confirm, turn: int) -> Act:
    if isinstance(act, (Want, Refuse)) and act.wish:
        return replace(act, wish=replace(act.wish, turn=turn))
    return replace(act, confidence=confirm.confidence)


def _answering(acts: Sequence[Act], line: Line, basket: Basket, context: Context) -> list[Act]:
    """Whatever gives the option that was asked for is sure, though it was read as a search."""
    confirm = first(Confirm, acts)
    if all(isinstance(act, _NO_ANSWERS) for act in acts):
        if confirm and confirm.agrees and len(context.options) == 1:
            return [Amend((line.id,), text=context.options[0])]
        word = confirm and (YES if confirm.agrees else NO)
        return [Amend((line.id,), text=next((o for o in context.options if o.lower() == word), ""))]
    acts = [act for act in acts if not isinstance(act, Confirm)]
    if all(isinstance(act, (Want, Miss, Reconsider, Chat)) for act in acts):
        missed = (word for act in acts if isinstance(act, Miss) for word in act.words)
        wishes = (*wishes_of(acts), *map(context.word, missed))
        answer = Amend((line.id,), wishes=wishes)
        is_a_search = any(wish.about is TYPE for wish in wishes)
        return [answer] if not is_a_search and basket.mentions(line, answer) else acts
    choices = (act for act in acts if isinstance(act, Choose) and not isinstance(act, Unchoose))
    answers = [
        act for act in choices if act.about in ((), (line.id,)) and basket.mentions(line, act)
    ]
    spent = {term for act in answers for term in context.index.vocabulary.spoken(act.text)}
    return [
        replace(act, confidence=1.0) if act in answers else act
        for act in acts
        if not (isinstance(act, Want) and act.wish.terms and spent.issuperset(act.wish.terms))
    ]


def _about_the_basket(acts: Sequence[Act], state: State) -> list[Act]:
    """Turning down a chosen product takes it out, and taking back a choice may mean that too."""
    if not state.basket:
        return list(acts)
    found: list[Act] = []
    latest, chosen = latest_last(state.basket)[-1], {line.id for line in state.basket}
    removed = {id_ for act in acts if isinstance(act, Unchoose) for id_ in act.about}
    for act in acts:
        if isinstance(act, Withdraw) and act.turn == latest.turn and len(acts) == 1:
            act = Unchoose((latest.id,), variant=latest.variant, confidence=0.0)
        if isinstance(act, Refuse) and (ids := chosen.intersection(act.about) - removed):
            found.append(Unchoose(tuple(sorted(ids)), confidence=act.confidence))
        found.append(act)
    return found
