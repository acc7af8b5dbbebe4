"""A shop's policy: each reply is a page of products that fit and can be bought."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.columns import Column
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import (
    Act,
    Ask,
    Chat,
    Defer,
    Empty,
    Gift,
    HandOff,
    More,
    Proceed,
    Recap,
    Reconsider,
    Refuse,
    Sort,
    Unclear,
    Withdraw,
)
from verbatim.nlu.context import Context
from verbatim.nlu.understand import understand
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Decision, Question
from verbatim.policy.needs import speaking_of, vague_wishes
from verbatim.policy.policy import Policy, changes_mind
from verbatim.policy.state import State
from verbatim.policy.variety import varied
from verbatim.ranking import filters
from verbatim.ranking.exact import EVERYTHING, Selection
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.signals import STEP
from verbatim.ranking.stock import Stock
from verbatim.ranking.tally import add_signals
from verbatim.ranking.weights import ON_A_PAGE
from verbatim.text.attributes import PRICE, TYPE

_ASIDES = (Ask, Chat, Defer, Empty, Gift, HandOff, Proceed, Recap, Unclear)
_SURE = 0.8
_BROWSING_VARIETY = 2.0
_CLEARLY_BETTER = 1.5 / STEP


class _Shelf(NamedTuple):
    """The rows that fit, with all that went into finding them."""

    rows: int
    filters: Sequence[filters.Filter]
    stock: Stock
    unstocked: int
    """The rows that would fit if all were in stock."""


@dataclass(frozen=True)
class Storefront(Policy):
    within: Selection = EVERYTHING
    """What a caller's exact filters leave."""

    def read(self, message: str, state: State, context: Context) -> list[Act]:
        return understand(message, context)

    def keeps_page(self, acts: Sequence[Act]) -> bool:
        kept = [act for act in acts if not isinstance(act, Reconsider)]
        return bool(kept) and all(isinstance(act, _ASIDES) for act in kept)

    def steers(self, acts: Sequence[Act]) -> bool:
        return any(isinstance(act, (More, Sort, Refuse, Withdraw)) for act in acts)

    def after(self, before: State, state: State, acts: Sequence[Act], index: Snapshot) -> State:
        is_reordered = any(isinstance(act, Sort) for act in acts)
        passed = (
            frozenset()
            if is_reordered or changes_mind(before, state, acts, index)
            else state.passed - _named_again(state, index)
        )
        if More() in acts and state.offset:
            return state._replace(offset=state.offset + len(before.page))
        return state._replace(passed=passed.union(before.page) if More() in acts else passed)

    def posterior(self, state: State, index: Snapshot) -> Posterior:
        return self._weigh(state, index)[1]

    def fitting(self, state: State, index: Snapshot) -> int:
        meaning = self.believer.meaning(state.ledger, index)
        return self._shelf(state, index, meaning.similar(index.alive) if meaning else 0).rows

    def stock(self, state: State, index: Snapshot) -> Stock:
        return Stock(state.ledger.wishes, index, sold_out=self.sold_out, among=self.within.offers)

    def decide(self, state: State, index: Snapshot, turn: int, limit: int) -> Decision:
        return self.page(state, index, limit, asks=True)

    def page(self, state: State, index: Snapshot, limit: int, *, asks: bool = False) -> Decision:
        shelf, posterior, planes, sold_out = self._weigh(state, index)
        total = shelf.rows.bit_count()
        if not posterior.rows:
            if (vague := vague_wishes(state.ledger.wishes)) and not speaking_of(vague, index):
                return Decision((), (), Question(TYPE.name), is_vague=True)
            obstacle = () if sold_out is not None or total else self._obstacle(shelf, index)
            return Decision((), (), total=total, obstacle=obstacle, sold_out=sold_out)
        question, gain = None, 0.0
        if asks and posterior.probabilities[0] < _SURE:
            question, gain = self._questioner(posterior, state, index).for_a_page(limit)
        entropy = posterior.entropy
        if not (shelf.filters or state.order or state.offset or state.candidates is not None):
            return Decision((), (), question, gain, entropy, round(2**entropy))
        ranking = self._ranking(state, index, shelf, posterior, planes, limit)
        page = list(islice(ranking, state.offset, state.offset + limit))
        probabilities = list(map(posterior.probability, page))
        decision = Decision(page, probabilities, question, gain, entropy, round(2**entropy), total)
        is_total_sure = filters.are_known_to_pass(shelf.filters, shelf.rows)
        return decision._replace(sold_out=sold_out, is_total_sure=is_total_sure)

    def why(self, state: State, decision: Decision) -> str:
        return "A storefront shows a page."

    def _shelf(self, state: State, index: Snapshot, similar: int) -> _Shelf:
        allowed, stock = self._allowed(state, index) & self.within.rows, self.stock(state, index)
        allowed = bitset.without(allowed, filters.left_behind(state.ledger, index))
        relevant = similar if state.candidates is None else allowed
        found = filters.filters(state.ledger.wishes, index, relevant)
        if state.candidates is None and (vague := vague_wishes(state.ledger.wishes)):
            allowed &= speaking_of(vague, index) | similar
        unstocked = stock.fitting(filters.passing(found, allowed))
        rows = stock.buyable(unstocked)
        if state.order and state.order.attribute:
            column = _column(state.order, rows, index)
            rows = filters.close_fits(
                state.ledger.wishes, rows, column.known if column else 0, index
            )
            for signal in stock.shortfalls(of_stock=True):
                rows = bitset.without(rows, signal.tiers[0].rows) or rows
        return _Shelf(rows, found, stock, unstocked)

    def _weigh(
        self, state: State, index: Snapshot
    ) -> tuple[_Shelf, Posterior, bitset.Planes, int | None]:
        believer, ledger = self._believer(state), state.ledger
        meaning = believer.meaning(ledger, index)
        shelf = self._shelf(state, index, meaning.similar(index.alive) if meaning else 0)
        certainties = filters.certainties(shelf.filters, index.count)
        scores = believer.scores(ledger, state.leanings, index, ON_A_PAGE, certainties)
        planes, shortfalls = scores, shelf.stock.shortfalls(of_stock=True)
        if shortfalls:
            planes = add_signals(scores, shortfalls, ON_A_PAGE, index.size)
        among = bitset.without(shelf.rows, bitset.from_rows(state.passed, index.size))
        posterior = believer.posterior(
            planes, among, ledger, index, ON_A_PAGE, meaning, self.objective.list_limit
        )
        is_short = not self.sold_out and (
            index.offers.sold_out or index.offers.buyable != index.offers.every
        )
        return (
            shelf,
            posterior,
            planes,
            _sold_out(shelf, scores, index) if is_short and shelf.filters else None,
        )

    def _ranking(
        self,
        state: State,
        index: Snapshot,
        shelf: _Shelf,
        posterior: Posterior,
        planes: bitset.Planes,
        limit: int,
    ) -> Iterator[int]:
        """Every row that may be shown, in the order of showing."""
        head, size = list(posterior.rows), self.objective.list_limit
        rest = bitset.union(band.rows for band in posterior.bands)
        tail = (
            row for _, rows in bitset.descending(planes, rest) for row in bitset.highest_first(rows)
        )
        if state.order and state.order.attribute:
            return iter(_sorted([*head, *bitset.members(rest)[::-1]], state.order, shelf, index))
        if self.variety and len(head) > size:
            strength = self.variety * (_BROWSING_VARIETY if state.ledger.browsing else 1)
            first = [
                head[at] for at in varied(head, posterior.probabilities, size, strength, index)
            ]
            head = [*first, *(row for row in head if row not in first)]
        return chain(head, tail)

    def _obstacle(self, shelf: _Shelf, index: Snapshot) -> Sequence[Wish]:
        """The wishes in the way, unless it is only that products have been turned down."""
        rows = filters.passing(shelf.filters, index.alive)
        if not rows:
            return filters.obstacle(shelf.filters, index.alive)
        firm = [choice for choice, _ in shelf.stock.verdicts if choice[0].firm]
        return () if shelf.stock.fitting(rows) else firm[-1]


def _sold_out(shelf: _Shelf, scores: bitset.Planes, index: Snapshot) -> int | None:
    """The row that would clearly lead if everything were in stock, and doesn't."""
    ideal, actual = (
        bitset.without(
            rows, bitset.union(s.tiers[0].rows for s in shelf.stock.shortfalls(of_stock=real))
        )
        for rows, real in ((shelf.unstocked, False), (shelf.stock.buyable(shelf.unstocked), True))
    )
    score, rows = next(bitset.descending(scores, bitset.without(ideal, actual)), (0, 0))
    rival, _ = next(bitset.descending(scores, actual), (-_CLEARLY_BETTER, 0))
    return rows.bit_length() - 1 if rows and score >= rival + _CLEARLY_BETTER else None


def _column(order: Sort, rows: int, index: Snapshot) -> Column | None:
    attribute = index.schema.measure_or_dimension(order.attribute or "", rows)
    return attribute and index.schema.column(attribute.name, attribute.dimension)


def _named_again(state: State, index: Snapshot) -> frozenset[int]:
    """The rows passed over whose titles alone have something just asked for."""
    passed = bitset.from_rows(state.passed, index.size) if state.passed else 0
    new = (w for w in state.ledger.wishes if passed and w.wanted and w.turn == state.turn)
    holders = (index.words.phrase(wish.terms).head for wish in new if wish.terms)
    named = bitset.union(rows for rows in holders if rows & passed == rows)
    return frozenset(bitset.members(named))


def _sorted(rows: list[int], order: Sort, shelf: _Shelf, index: Snapshot) -> list[int]:
    """Those with no value come last, and equals stay as they were."""
    if (column := _column(order, shelf.rows, index)) is None:
        return rows
    value = shelf.stock.price if order.attribute == PRICE.name else column.value
    known = {row: found for row in rows if (found := value(row)) is not None}
    return sorted(known, key=known.__getitem__, reverse=order.descending) + [
        r for r in rows if r not in known
    ]
