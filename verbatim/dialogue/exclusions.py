"""The shopper's own lasting exclusions: set aside for one search, or lifted for good."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.dialogue.forgetting import withdrawn
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Withdraw
from verbatim.nlu.conflicts import asks_for
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.wish import Wish
from verbatim.policy.state import State

MOST_LIFTED = 100


class Wishes(tuple[Wish, ...]):
    """The wishes that stand, as a profile store needs them."""

    lifted: tuple[Wish, ...] = ()
    """The lasting exclusions that the shopper has said no longer hold."""


def lifting(state: State, acts: Sequence[Act], index: Snapshot) -> State:
    """Notes the exclusions that are withdrawn for good."""
    lifts = [a for a in acts if isinstance(a, Withdraw) and a.lasting and not a.starts_afresh]
    if not lifts:
        return state
    own = Ledger().hear([w for w in (*state.set_aside, *state.ledger.wishes) if w.lasting], index)
    kept = withdrawn(own, lifts, index).wishes
    named, thing = [act.wish for act in lifts if act.wish], index.vocabulary.substance
    things = {thing(wish.value) for wish in named}
    gone = [wish for wish in own.wishes if wish not in kept or thing(wish.value) in things]
    return state._replace(
        ledger=state.ledger.withdraw(gone.__contains__, index),
        lifted=tuple(dict.fromkeys([*state.lifted, *gone, *named]))[-MOST_LIFTED:],
        set_aside=tuple(wish for wish in state.set_aside if wish not in gone),
    )


def setting_aside(state: State, wishes: Sequence[Wish], index: Snapshot) -> State:
    """A shopper may ask for what they usually avoid. An allergy gives way only for a gift."""
    own = (w for w in state.ledger.wishes if w.lasting and (state.gift or not w.allergy))
    asked = [*wishes, *state.ledger.wishes]
    if not (aside := [old for old in own if any(asks_for(new, old) for new in asked)]):
        return state
    ledger = state.ledger.withdraw(aside.__contains__, index)
    return state._replace(ledger=ledger, set_aside=(*state.set_aside, *aside))


def restoring(state: State, index: Snapshot) -> State:
    """What was set aside holds again, and the wishes that went against it go."""
    if not (aside := state.set_aside):
        return state
    ledger = state.ledger.withdraw(lambda wish: any(asks_for(wish, old) for old in aside), index)
    return state._replace(ledger=ledger.hear(aside, index), set_aside=())


def as_gift(ledger: Ledger) -> Ledger:
    """With all but the shopper's own exclusions marked as being for someone else."""

    def marked(wishes: Sequence[Wish]) -> tuple[Wish, ...]:
        return tuple(w if w.gift or w.lasting else replace(w, gift=True) for w in wishes)

    is_marked = all(wish.gift or wish.lasting for wish in ledger.heard)
    return ledger if is_marked else Ledger(marked(ledger.heard), marked(ledger.wishes))
