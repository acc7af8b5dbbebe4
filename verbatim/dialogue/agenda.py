"""A whole visit: the things still to be shopped for, and what carries over to the next one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.dialogue.events import Did, Event
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu import wearers
from verbatim.nlu.acts import Act, Defer, Gift, Proceed, Withdraw, stating, wishes_of
from verbatim.nlu.ledger import are_akin
from verbatim.nlu.wish import Wish
from verbatim.policy.state import State
from verbatim.text.attributes import TEXT, TYPE, WEARER, WORD

MOST_DEFERRED = 20

Thing = tuple[Wish, ...]


def followed(
    state: State, acts: Sequence[Act], index: Snapshot, *, settled_on: str | None
) -> tuple[tuple[Thing, ...], list[Act], list[Event]]:
    """The queue after some acts, those acts with any that take a thing up, and what happened.

    `settled_on` is the product that has just been chosen, if that settles the present thing.
    """
    wishes = [wish for wish in wishes_of(acts) if wish.wanted and not wish.tentative]
    named = next((thing for thing in state.deferred if _names(wishes, thing, index)), None)
    added = [act.wishes for act in acts if isinstance(act, Defer) and act.wishes]
    queue = list(dict.fromkeys([*state.deferred, *added]))[:MOST_DEFERRED]
    has_no_present = bool(added) and not (wishes or state.ledger.wanted(TYPE.name))
    events, wearer = [], state.ledger.wanted(WEARER.name)
    for row in index.rows_of([settled_on] if settled_on and not wearer else []):
        wearer = wearers.of_a_choice(row, state.turn, index)
    if named:
        queue.remove(named)
        acts = _taking_up(named, wearer, state, acts)
    elif not wishes and queue and (settled_on or has_no_present or Proceed() in acts):
        events.append(Event(Did.MOVE_ON, wishes=queue[0]))
        acts = _taking_up(queue.pop(0), wearer, state, acts)
    elif not wishes and Proceed() in acts:
        events.append(Event(Did.FINISH))
    events += [Event(Did.QUEUE, wishes=thing) for thing in queue if thing in added]
    return tuple(queue), list(acts), events


def _names(wishes: Sequence[Wish], thing: Thing, index: Snapshot) -> bool:
    """By its type, or if the catalog knows no type for it, by its last word."""
    if types := [wish.value for wish in thing if wish.about is TYPE and wish.wanted]:
        said = (wish.value for wish in wishes if wish.about is TYPE)
        return any(are_akin(name, other, index) for name in said for other in types)
    heads = [wish.terms[-1:] for wish in thing if wish.about is WORD and wish.wanted][-1:]
    return any(wish.terms[-1:] in heads for wish in wishes)


def _taking_up(
    thing: Thing, wearer: Sequence[Wish], state: State, acts: Sequence[Act]
) -> list[Act]:
    """It is for the same person, unless its own wishes or the message say otherwise."""
    wishes: list[Wish] = []
    settled = {wish.attribute for wish in wishes_of(acts) if wish.wanted} - {TYPE.name}
    for earlier in (thing, wearer):
        wishes += [
            replace(wish, turn=state.turn, revision=0)
            for wish in earlier
            if wish.attribute not in settled or wish.about.kind == TEXT or not wish.wanted
        ]
        settled |= {wish.attribute for wish in wishes}
    if any(wish.about is TYPE for wish in wishes_of(acts)):
        wishes = [wish for wish in wishes if wish.about is not TYPE]
    return [Withdraw(implied=True), *stating(wishes), *[Gift()] * state.gift, *acts]
