"""A shop's policy: each reply is a page of products that fit and can be bought."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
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
from verbatim.policy.needs import help_for, with_troubles
from verbatim.policy.policy import Policy, changes_mind
from verbatim.policy.state import State
from verbatim.policy.variety import repeats, varied, with_repeats_last
from verbatim.ranking import filters, kinds, typed
from verbatim.ranking.evidence import accessories
from verbatim.ranking.exact import EVERYTHING, Selection
from verbatim.ranking.hedges import HEDGES, to_choose_by
from verbatim.ranking.meaning import Meaning
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.signals import STEP, Signal
from verbatim.ranking.stock import Stock
from verbatim.ranking.tally import add_signals
from verbatim.ranking.weights import ON_A_PAGE
from verbatim.text.attributes import DISCOUNT, PRICE, TYPE

_ASIDES = (Ask, Chat, Defer, Empty, Gift, HandOff, Proceed, Recap, Unclear)
_SURE = 0.8
_MISLEADING = 0.3
# Titles don't always tell a kind, so a row counts too if it contends for the first page.
_CONTENDING = 0.001
_READ_FOR_A_ROW = 6
"""So many listings in doubt are read, the likeliest first, for each place on the page."""
_BROWSING_VARIETY = 2.0
_CLEARLY_BETTER = 1.5 / STEP


class _Shelf(NamedTuple):
    """The rows that may be shown, with all that went into finding them."""

    rows: int
    kind: int
    """The rows that are the kind of thing asked for, whether or not they fit."""
    filters: Sequence[filters.Filter]
    stock: Stock
    unstocked: int
    """The rows that would fit if all were in stock."""
    signals: Sequence[Signal]
    """How well each row answers a need."""
    pending: int
    """The rows of the kind that may fit, and whose listings have not been read."""


class _Weighed(NamedTuple):
    shelf: _Shelf
    fitting: int
    """The rows that are counted, sorted and paged through. Near misses only fill up a page."""
    posterior: Posterior
    """What the page and the question are chosen by."""
    stated: Posterior
    """The same rows in the same order, with the chance that each is the very one that is meant."""
    scores: bitset.Planes
    """As if everything were in stock."""
    planes: bitset.Planes


@dataclass(frozen=True)
class Storefront(Policy):
    within: Selection = EVERYTHING
    """What a caller's exact filters leave."""

    def read(self, message: str, state: State, context: Context) -> list[Act]:
        return with_troubles(message, understand(message, context), context)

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
        return self._weigh(_to_the_point(state, index), index).stated

    def questions(self, state: State, index: Snapshot, count: int) -> list[Question]:
        posterior = self._weigh(_to_the_point(state, index), index).posterior
        return self._questioner(posterior, state, index).with_options(count)

    def fitting(self, state: State, index: Snapshot) -> int:
        state = _to_the_point(state, index)
        shelf = self._shelf(state, index, self.ranker.meaning(state.ledger, index))
        if bitset.without(shelf.rows, shelf.kind) and not _is_established(state, index):
            return self._weigh(state._replace(passed=frozenset()), index).fitting
        return _fitting(state, shelf, index)

    def stock(self, state: State, index: Snapshot) -> Stock:
        return Stock(state.ledger.wishes, index, sold_out=self.sold_out, among=self.within.offers)

    def decide(self, state: State, index: Snapshot, turn: int, limit: int) -> Decision:
        return self.page(state, index, limit, asks=True)

    def page(self, state: State, index: Snapshot, limit: int, *, asks: bool = False) -> Decision:
        state = _to_the_point(state, index)
        shelf, fitting, posterior, stated, scores, _ = weighed = self._weigh(state, index, limit)
        total, offers, sold_out = fitting.bit_count(), index.offers, None
        if (
            shelf.filters
            and not self.sold_out
            and (offers.sold_out or offers.buyable != offers.every)
        ):
            sold_out = _sold_out(shelf, scores, index)
        if not posterior.rows:
            if (found := help_for(state.ledger.wishes, index)) and not found.rows:
                return Decision((), (), Question(TYPE.name), is_vague=True)
            if sold_out is not None or total:
                return Decision((), (), total=total, sold_out=sold_out)
            obstacle, freed = self._relaxed(state, shelf, index)
            return Decision((), (), obstacle=obstacle, freed=freed)
        question, gain = None, 0.0
        if asks and posterior.probabilities[0] < _SURE:
            question, gain = self._questioner(posterior, state, index).for_a_page(limit)
        entropy = posterior.entropy
        if not (shelf.filters or state.order or state.offset or state.candidates is not None):
            return Decision((), (), question, gain, entropy, round(2**entropy))
        ranking = self._ranking(state, index, weighed)
        page = list(islice(ranking, state.offset, state.offset + limit))
        probabilities = list(map(stated.probability, page))
        decision = Decision(page, probabilities, question, gain, entropy, round(2**entropy), total)
        is_total_sure = not shelf.pending and filters.are_known_to_pass(shelf.filters, fitting)
        return decision._replace(sold_out=sold_out, is_total_sure=is_total_sure)

    def why(self, state: State, decision: Decision) -> str:
        return "A storefront shows a page."

    def _shelf(
        self, state: State, index: Snapshot, meaning: Meaning | None, limit: int = 0
    ) -> _Shelf:
        """Where many listings are in doubt, only the likeliest are read, until the page is full.

        A sorted page needs them all.
        """
        places = max(limit, self.objective.list_limit) + len(state.passed) + state.offset
        batch, read = index.size if state.order else places * _READ_FOR_A_ROW, 0

        def likeliest(rows: int) -> int:
            if rows.bit_count() <= batch:
                return rows
            planes = self._ranker(state).scores(state.ledger, {}, index, ON_A_PAGE)
            return bitset.from_rows(list(islice(_best_first(planes, rows), batch)), index.size)

        def skipped(rows: int) -> int:
            return bitset.without(rows, read | likeliest(rows))

        while True:
            shelf = self._filtered(state, index, meaning, skipped)
            if not shelf.pending:
                return shelf
            is_full = filters.unbeaten(shelf.filters, shelf.rows & shelf.kind).bit_count() >= places
            if is_full and shelf.pending.bit_count() > batch:
                return shelf
            read |= likeliest(shelf.pending)
            batch *= 1 if is_full else 2

    def _filtered(
        self, state: State, index: Snapshot, meaning: Meaning | None, skipped: Callable[[int], int]
    ) -> _Shelf:
        wishes, stock = state.ledger.wishes, self.stock(state, index)
        allowed = self._allowed(state, index) & self.within.rows
        allowed = bitset.without(allowed, filters.left_behind(state.ledger, index))
        similar = meaning.similar(index.alive) if meaning else 0
        vouched = similar if state.candidates is None else allowed
        vague = help_for(wishes, index) if state.candidates is None else None
        helping, signals = vague or (0, ())
        allowed &= helping | similar if vague else allowed
        found = filters.filters(wishes, index, vouched | helping, skipped)
        relevant = filters.passing([f for f in found if not f.wishes[0].firm], index.alive)
        unstocked = stock.fitting(filters.passing(found, allowed))
        rows = stock.buyable(unstocked)
        kind = kinds.of_the_kind(wishes, relevant, rows, index) or vouched
        kind |= helping if state.candidates is None else allowed
        if named := filters.named(wishes, rows & kind, kind, index):
            found.append(named)
            rows, unstocked = rows & named.passing, unstocked & named.passing
        rows, unstocked = (each if each & kind else 0 for each in (rows, unstocked))
        # With nothing to show, the wishes in the way are sought among all the rows.
        pending = filters.pending(found, allowed & kind) if rows else filters.unread(found)
        return _Shelf(rows, kind, found, stock, unstocked, signals, pending)

    def _weigh(self, state: State, index: Snapshot, limit: int = 0) -> _Weighed:
        ranker, ledger, size = self._ranker(state), state.ledger, self.objective.list_limit
        meaning = ranker.meaning(ledger, index)
        shelf = self._shelf(state, index, meaning, limit)
        unread = filters.unread(shelf.filters)
        certainties = filters.certainties(shelf.filters, shelf.kind, index.count)
        signals = [*certainties, *shelf.signals]
        scores = ranker.scores(ledger, state.leanings, index, ON_A_PAGE, signals)
        planes, shortfalls = scores, shelf.stock.shortfalls(of_stock=True)
        if shortfalls:
            planes = add_signals(scores, shortfalls, ON_A_PAGE, index.size)
        hedge, found = HEDGES["page"], None
        settings = ledger, index, ON_A_PAGE, meaning, size, hedge
        if bitset.without(shelf.rows, shelf.kind):
            read = bitset.without(shelf.rows, unread)
            found = ranker._replace(reranker=None).posterior(planes, read, *settings)
            posterior = to_choose_by(found, ledger, _MISLEADING)
            boosted = bitset.union(signal.tiers[0].rows for signal in certainties)
            leaders = bitset.from_rows(_leaders(posterior, size, boosted), index.size)
            types = [wish for wish in ledger.wanted(TYPE.name) if not wish.tentative]
            if types and types[0].turn < state.turn:  # A later wish brings in no other goods.
                leaders &= typed.type_rows(types, index)
            shelf = shelf._replace(rows=shelf.rows & shelf.kind | leaders)
        fitting = _fitting(state, shelf, index)
        among = fitting if state.order else bitset.without(shelf.rows, unread)
        if found and not (state.passed or ranker.reranker or state.order):
            found, posterior = found.within(among), posterior.within(among)
        else:
            among = bitset.without(among, bitset.from_rows(state.passed, index.size))
            found = ranker.posterior(planes, among, *settings)
            posterior = to_choose_by(found, ledger, _MISLEADING)
        stated = hedge.of(found, ledger, index)
        return _Weighed(shelf, fitting, posterior, stated, scores, planes)

    def _ranking(self, state: State, index: Snapshot, weighed: _Weighed) -> Iterator[int]:
        """Every row that may be shown, in the order of showing."""
        shelf, fitting, posterior, _, _, planes = weighed
        head, size = list(posterior.rows), self.objective.list_limit
        rest = bitset.union(band.rows for band in posterior.bands)
        if state.order and state.order.attribute:
            if (column := _column(state.order, fitting, index)) is not None:
                shown = shelf.kind & bitset.from_rows(head[:size], index.size)
                close = shown | _close_fits(state, shelf, column.known, index)
                rows = [*head, *bitset.members(rest)[::-1]]
                return iter(_sorted(rows, close, state.order, column, shelf.stock))
        elif self.variety and len(head) > size:
            strength = self.variety * (_BROWSING_VARIETY if state.ledger.browsing else 1)
            places = varied(head, posterior.probabilities, size, strength, index)
            first = [head[at] for at in places]
            head = [*first, *(row for row in head if row not in first)]
            if repeated := repeats(head, size, index):
                close = _close_fits(state, shelf, 0, index)
                head = with_repeats_last(head, repeated, close, size)
        return chain(head, _best_first(planes, rest))

    def _relaxed(self, state: State, shelf: _Shelf, index: Snapshot) -> tuple[Sequence[Wish], int]:
        """The wishes in the way, and how many products would fit without them."""
        wishes = _obstacle(state, shelf, index)
        if not (wishes and wishes[0].firm) or typed.is_hard(wishes[0], index):
            return wishes, 0
        kept = [wish for wish in state.ledger.wishes if wish not in wishes]
        return wishes, self.fitting(_wishing(state, kept), index).bit_count() if kept else 0


def _best_first(planes: bitset.Planes, among: int) -> Iterator[int]:
    for _, rows in bitset.descending(planes, among):
        yield from bitset.highest_first(rows)


def _wishing(state: State, wishes: Sequence[Wish]) -> State:
    return state._replace(ledger=state.ledger._replace(wishes=tuple(wishes)))


def _to_the_point(state: State, index: Snapshot) -> State:
    wishes = kinds.without_the_obvious(state.ledger.wishes, index)
    return state if wishes is state.ledger.wishes else _wishing(state, wishes)


def _obstacle(state: State, shelf: _Shelf, index: Snapshot) -> Sequence[Wish]:
    """The wishes in the way, unless it is only that products have been turned down."""
    if not shelf.kind and (types := state.ledger.wanted(TYPE.name)):
        return types
    among = shelf.kind or index.alive
    rows = filters.passing(shelf.filters, among)
    if not rows:
        return filters.obstacle(shelf.filters, among)
    firm = [choice for choice, _ in shelf.stock.verdicts if choice[0].firm]
    return firm[-1] if firm and not shelf.stock.fitting(rows) else ()


def _leaders(posterior: Posterior, size: int, boosted: int) -> list[int]:
    """The rows of the first page that contend with the best one that a firm wish hasn't lifted."""
    page = dict(zip(posterior.rows[:size], posterior.probabilities, strict=False))
    best = next((p for row, p in page.items() if not boosted >> row & 1), 0.0)
    return [row for row, p in page.items() if p >= best * _CONTENDING]


def _is_established(state: State, index: Snapshot) -> bool:
    return kinds.is_established(state.ledger.wanted(TYPE.name), index)


def _fitting(state: State, shelf: _Shelf, index: Snapshot) -> int:
    """The rows of the kind that fit fairly well, and its contenders where the kind is in doubt."""
    wishes, rows = state.ledger.wishes, shelf.rows
    if _is_established(state, index):
        rows &= shelf.kind
    elif state.ledger.wanted(TYPE.name):
        rows = bitset.without(rows, accessories(wishes, index).tiers[0].rows) or rows
    for signal in shelf.stock.shortfalls(of_stock=True):
        rows = bitset.without(rows, signal.tiers[0].rows) or rows
    return kinds.fair_fits(wishes, rows, index) or rows


def _close_fits(state: State, shelf: _Shelf, sortable: int, index: Snapshot) -> int:
    """The rows that meet the soft wishes too, as far as any does."""
    return filters.close_fits(state.ledger.wishes, shelf.rows & shelf.kind, sortable, index)


def _sold_out(shelf: _Shelf, scores: bitset.Planes, index: Snapshot) -> int | None:
    """The row that would clearly lead if everything were in stock, and doesn't."""
    read = bitset.without(shelf.unstocked, filters.unread(shelf.filters))
    ideal, actual = (
        bitset.without(
            rows, bitset.union(s.tiers[0].rows for s in shelf.stock.shortfalls(of_stock=real))
        )
        for rows, real in ((read, False), (shelf.stock.buyable(read), True))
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


def _sorted(rows: list[int], close: int, order: Sort, column: Column, stock: Stock) -> list[int]:
    """Those with no value come last, and before them any that are not `close` fits.

    Equals stay as they were.
    """
    value = {PRICE.name: stock.price, DISCOUNT.name: stock.discount}.get(
        order.attribute or "", column.value
    )
    sign, first = -1 if order.descending else 1, set(bitset.members(close))

    def place(row: int) -> tuple[bool, bool, float]:
        found = value(row)
        return found is None, row not in first, sign * (found or 0)

    return sorted(rows, key=place)
