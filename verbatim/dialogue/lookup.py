"""A search with no conversation: a query, exact filters and an order make one page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.dialogue import calls
from verbatim.dialogue.arguments import checked_count, checked_flags
from verbatim.dialogue.tracker import track
from verbatim.errors import VerbatimError
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Miss, Refuse, Sort, Want, first, stating, wishes_of
from verbatim.nlu.context import Context
from verbatim.nlu.figures import discount_wish
from verbatim.nlu.ledger import MOST_WISHES
from verbatim.nlu.stating import is_listed
from verbatim.nlu.structured import filter_wishes, wishes_like
from verbatim.nlu.understand import as_a_search
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Decision
from verbatim.policy.state import State
from verbatim.policy.storefront import Storefront
from verbatim.ranking import exact
from verbatim.text.tokens import words

IN_STOCK, ON_SALE = "in_stock", "on_sale"

_MOST_WORDS = 50
_LIKENESS, _QUERY, _FILTERS = 1, 2, 3
"""The turns in which the parts of a search count as said."""


class Condition(NamedTuple):
    """One filter, or one exclusion of it."""

    name: str
    wishes: Sequence[Wish]
    selection: exact.Selection


class Lookup:
    def __init__(
        self,
        index: Snapshot,
        policy: Storefront,
        query: str,
        filters: Mapping[str, object],
        order: Sort | None,
        like: str | None,
    ) -> None:
        self._index = index
        self._policy = policy
        context = Context(index, turn=_QUERY, by_meaning=policy.ranker.encoder is not None)
        context = replace(context, repairs="spelling" not in policy.ranker.without)
        self.conditions = list(_conditions(filters, replace(context, turn=_FILTERS)))
        self.acts = _read(query, context) if query.strip() else []
        state = State()
        if like is not None:
            before = replace(context, turn=_LIKENESS)
            acts = [*stating(wishes_like(like, before)), Refuse(about=(like,))]
            state = track(state, acts, index, policy, before).state
        state = track(state, self.acts, index, policy, context).state
        # With any order, even no wishes make a page.
        self.state = state._replace(order=order or state.order or Sort(None))
        self.is_lost = bool(query.strip()) and not (wishes_of(self.acts) or first(Sort, self.acts))
        """Whether the query holds nothing to search for."""

    @property
    def policy(self) -> Storefront:
        return self._within(self.conditions)

    @property
    def wishes(self) -> tuple[Wish, ...]:
        """Those that a match gives evidence for."""
        asked = (wish for wish in self.state.ledger.wishes if wish.turn != _LIKENESS)
        return (*asked, *(wish for each in self.conditions for wish in each.wishes))

    def page(self, offset: int, limit: int) -> Decision:
        if self.is_lost:
            return Decision((), ())
        state = self.state._replace(offset=min(offset, self._index.count))
        return self.policy.page(state, self._index, limit)

    def obstacle(self) -> tuple[Condition, int] | None:
        """The one filter without which the most products would fit, if any would, and how many."""
        freed = {
            at: self._within([*self.conditions[:at], *self.conditions[at + 1 :]])
            .fitting(self.state, self._index)
            .bit_count()
            for at in range(0 if self.is_lost else len(self.conditions))
        }
        best = max(freed, key=freed.__getitem__, default=0)
        return (self.conditions[best], freed[best]) if freed.get(best) else None

    def _within(self, conditions: Sequence[Condition]) -> Storefront:
        shows_sold_out = self._policy.sold_out or any(c.name == IN_STOCK for c in conditions)
        within = exact.common(each.selection for each in conditions)
        return replace(self._policy, within=within, sold_out=shows_sold_out)


def order_by(name: str | None, descending: bool, index: Snapshot) -> Sort | None:
    checked_flags(descending=descending)
    return None if name is None else first(Sort, calls.sort(name, descending, Context(index)))


def _read(query: str, context: Context) -> list[Act]:
    """No one can be asked what was meant, so every reading is sure. At worst it is its words."""
    found = (a for a in as_a_search(query, context) if isinstance(a, (Want, Refuse, Sort, Miss)))
    acts: list[Act] = [replace(act, confidence=1.0) for act in found]
    is_sought = any(not wish.tentative for wish in wishes_of(acts)) or first(Sort, acts)
    said = map(context.word, words(query)[:_MOST_WORDS])
    return acts if is_sought else [*acts, *stating(w for w in said if is_listed(w, context))]


def _conditions(filters: Mapping[str, object], context: Context) -> Iterator[Condition]:
    if not isinstance(filters, Mapping):
        raise VerbatimError(f"filters must map attributes to values, not {filters!r}")
    demands: list[tuple[str, list[Wish]]] = []
    for name, value in filters.items():
        if value is None:
            continue
        if name in (IN_STOCK, ON_SALE):
            checked_flags(**{name: value})
        if name == IN_STOCK:
            yield Condition(name, (), exact.stocked(bool(value), context.index))
        elif name == ON_SALE:
            demands.append((name, [discount_wish(None, context, is_reduced=bool(value))]))
        else:
            demands += [(name, wishes) for wishes in filter_wishes(name, value, context)]
    checked_count("the number of values", sum(len(w) for _, w in demands), 0, MOST_WISHES)
    for name, wishes in demands:
        yield Condition(name, wishes, exact.meeting(wishes, context.index))
