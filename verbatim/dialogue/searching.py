"""What acts do to the search: its wishes, its order, and the questions that have been put."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from verbatim.catalog.currencies import meanings_of, possible_currencies
from verbatim.dialogue import exclusions
from verbatim.dialogue.events import Did, Event
from verbatim.dialogue.forgetting import with_room, withdrawn
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Gift, Refuse, Sort, Want, Withdraw, first, wishes_of
from verbatim.nlu.ledger import is_new_product
from verbatim.policy.policy import Policy
from verbatim.policy.state import Asked, State
from verbatim.text.attributes import PRICE, TYPE

_SPOKEN_CURRENCIES = {"quid": "£", "pound": "£", "buck": "$", "bucks": "$"}


def searched(
    state: State, acts: Sequence[Act], asked: str | None, index: Snapshot, policy: Policy
) -> State:
    """A new search forgets the old one's questions and its order."""
    # An unsure wish revises nothing, and must not part the others, which are heard as one.
    wishes, before = sorted(wishes_of(acts), key=lambda wish: wish.revision), state.ledger
    withdrawals = [act for act in acts if isinstance(act, Withdraw)]
    fresh_starts = [act for act in withdrawals if act.starts_afresh]
    state = exclusions.lifting(state, acts, index)
    state = state._replace(ledger=withdrawn(state.ledger, withdrawals, index))
    if fresh_starts:
        deferred = state.deferred if all(act.implied for act in fresh_starts) else ()
        state = state._replace(gift=False, deferred=deferred)
    types = [w for w in wishes if w.about is TYPE and w.wanted]
    if fresh_starts or is_new_product(before.wanted(TYPE.name), types, index):
        state = exclusions.restoring(state, index)
    state = state._replace(gift=state.gift or Gift() in acts)
    state = exclusions.setting_aside(state, wishes, index)
    ledger = with_room(state.ledger, len(wishes), index).hear(wishes, index)
    is_new_search = bool(fresh_starts) or is_new_product(
        before.wanted(TYPE.name), ledger.wanted(TYPE.name), index
    )
    has_news = any(w.wanted or w.firm for w in wishes) and ledger.wishes != before.wishes
    asked_for = first(Sort, acts[::-1])
    order = asked_for or (None if is_new_search else state.order)
    history = {} if is_new_search else _noted(state.history, asked, has_news or policy.steers(acts))
    waived = {act.attribute: Asked(1) for act in withdrawals if act.attribute and not act.implied}
    return state._replace(
        ledger=ledger,
        history={**waived, **history},
        rejected=state.rejected.union(*(act.about for act in acts if isinstance(act, Refuse))),
        order=order if order and order.attribute else None,
        offset=0 if asked_for or ledger is not before else state.offset,
        focus=(),
        last=None,
    )


def in_shop_currency(acts: Sequence[Act], index: Snapshot) -> tuple[list[Act], list[Event]]:
    """A budget gets the code of the shop's currency that it is in. One in any other is dropped."""
    kept: list[Act] = []
    events: list[Event] = []
    for act in acts:
        if isinstance(act, Want) and act.wish.currency and index.facets.currencies:
            said = act.wish.currency.lower()
            meant = possible_currencies(_SPOKEN_CURRENCIES.get(said, said))
            code = next((c for c in index.facets.currencies if meanings_of(c) & {*meant}), "")
            if meant and not code:
                events = [Event(Did.IGNORE_BUDGET, wishes=(act.wish,))]
                continue
            act = replace(act, wish=replace(act.wish, currency=code))
        kept.append(act)
    # The budget that it was to replace still stands.
    return [a for a in kept if not (events and a == Withdraw(attribute=PRICE.name))], events


def _noted(history: Mapping[str, Asked], asked: str | None, is_answer: bool) -> Mapping[str, Asked]:
    if asked is None:
        return history
    answers, shrugs = history.get(asked, Asked())
    return {**history, asked: Asked(answers + 1, 0) if is_answer else Asked(answers, shrugs + 1)}
