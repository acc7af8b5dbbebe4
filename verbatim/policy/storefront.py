"""A shop's policy: each reply is a page of products that fit and can be bought."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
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
from verbatim.policy.audience import for_children_unasked
from verbatim.policy.decision import Decision, Question
from verbatim.policy.demands import demands
from verbatim.policy.narrowing import Narrowing, narrowed
from verbatim.policy.needs import help_for, with_troubles
from verbatim.policy.policy import Policy, changes_mind
from verbatim.policy.shelf import Shelf, Shelver, best_first
from verbatim.policy.state import State
from verbatim.policy.troubles import troubles_in
from verbatim.policy.variety import (
    repeats,
    varied,
    with_repeats_last,
    with_some_of_each,
    with_twins_last,
)
from verbatim.ranking import degrees, filters, kinds, typed
from verbatim.ranking.exact import EVERYTHING, Selection
from verbatim.ranking.hedges import HEDGES, to_choose_by
from verbatim.ranking.meaning import Meaning
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.signals import Signal
from verbatim.ranking.stock import Stock
from verbatim.ranking.weights import ON_A_PAGE
from verbatim.text.attributes import DISCOUNT, PRICE, TYPE

_ASIDES = (Ask, Chat, Defer, Empty, Gift, HandOff, Proceed, Recap, Unclear)
_SURE, _FEW = 0.8, 2
_MISLEADING = 0.3
# Titles don't always tell a kind, so a row counts too if it contends for the first page.
_CONTENDING = 0.001
_BROWSING_VARIETY = 2.0


class _Weighed(NamedTuple):
    shelf: Shelf
    narrowing: Narrowing
    posterior: Posterior
    """What the page and the question are chosen by."""
    stated: Posterior
    """The same rows in the same order, with the chance that each is the very one that is meant."""
    scores: Callable[[], bitset.Planes]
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
        shelf = self._shelver(state, index, self.ranker.meaning(state.ledger, index)).whole()
        return _fitting(shelf, _narrowed(state, shelf, index)[0])

    def stock(self, state: State, index: Snapshot) -> Stock:
        return Stock(state.ledger.wishes, index, sold_out=self.sold_out, among=self.within.offers)

    def decide(self, state: State, index: Snapshot, turn: int, limit: int) -> Decision:
        return self.page(state, index, limit, asks=True)

    def page(self, state: State, index: Snapshot, limit: int, *, asks: bool = False) -> Decision:
        state = _to_the_point(state, index)
        shelf, narrowing, posterior, stated, scores, _ = weighed = self._weigh(state, index, limit)
        fitting = _fitting(shelf, narrowing)
        total, offers, sold_out = fitting.bit_count(), index.offers, None
        if (
            shelf.filters
            and not self.sold_out
            and (offers.sold_out or offers.buyable != offers.every)
        ):
            sold_out = shelf.sold_out(scores())
        if not posterior.rows:
            if (found := help_for(state.ledger.wishes, index)) and not found.rows:
                return Decision((), (), Question(TYPE.name), is_vague=True)
            if total:
                return Decision((), (), total=total, sold_out=sold_out)
            obstacle, freed = self._relaxed(state, shelf, index)
            return Decision((), (), obstacle=obstacle, freed=freed, sold_out=sold_out)
        question, gain = None, 0.0
        is_settled = narrowing.is_exact and bool(shelf.filters) and 0 < total <= _FEW
        if (
            asks
            and posterior.probabilities[0] < _SURE
            and not is_settled
            and narrowing.has_the_thing
        ):
            question, gain = self._questioner(posterior, state, index).for_a_page(limit)
        entropy = posterior.entropy
        if not (shelf.filters or state.order or state.offset or state.candidates is not None):
            return Decision((), (), question, gain, entropy, round(2**entropy))
        ranking = self._ranking(state, index, weighed)
        page = list(islice(ranking, state.offset, state.offset + limit))
        probabilities = list(map(stated.probability, page))
        decision = Decision(page, probabilities, question, gain, entropy, round(2**entropy), total)
        is_total_sure = not shelf.pending and filters.are_known_to_pass(shelf.filters, fitting)
        return decision._replace(
            sold_out=sold_out,
            is_total_sure=is_total_sure,
            recount=partial(self.total, state, index) if shelf.pending else None,
            lacks=narrowing.lacks(shelf.kind, shelf.rows | shelf.pending, posterior.rows[:limit]),
            is_exact=narrowing.is_exact,
        )

    def why(self, state: State, decision: Decision) -> str:
        return "A storefront shows a page."

    def _shelver(self, state: State, index: Snapshot, meaning: Meaning | None) -> Shelver:
        allowed = self._allowed(state, index) & self.within.rows
        similar = meaning.similar(index.alive) if meaning else 0
        return Shelver(state, index, self.stock(state, index), allowed, similar)

    def _weigh(self, state: State, index: Snapshot, limit: int = 0) -> _Weighed:
        ranker, ledger, size = self._ranker(state), state.ledger, self.objective.list_limit
        meaning = ranker.meaning(ledger, index)
        ledger = ledger._replace(wishes=kinds.telling(ledger.wishes, index))
        places = max(limit, size) + len(state.passed) + state.offset
        shelf = self._shelver(state, index, meaning).enough(
            index.size if state.order else places,
            cache(partial(ranker.scores, ledger, {}, index, ON_A_PAGE)),
        )
        narrowing, signals = _narrowed(state, shelf, index)
        shelf = shelf._replace(rows=bitset.without(shelf.rows, narrowing.foreign))
        deserving, best = narrowing.deserving, narrowing.best
        signals += filters.certainties(shelf.filters, deserving, best, index.count)
        signals += filters.disclosures(shelf.filters, best & shelf.rows, index)
        scores = partial(ranker.scores, ledger, state.leanings, index, ON_A_PAGE)
        types = [wish for wish in state.ledger.wanted(TYPE.name) if not wish.tentative]
        lifts = narrowing.signals(
            is_kind_sure=index.schema.is_one_line or kinds.is_established(types, index),
            is_talk=_is_talk(state.ledger.wishes, index),
        )
        planes = scores([*signals, *lifts, *shelf.stock.shortfalls(of_stock=True)])
        hedge, found = HEDGES["page"], None
        settings = ledger, index, ON_A_PAGE, meaning, size, hedge
        among = bitset.without(shelf.rows, filters.unread(shelf.filters))
        trusted = types if narrowing.has_the_thing or state.turn > 1 else []
        if state.order:
            among = _fitting(shelf, narrowing)
        elif strays := _strays(among, shelf.kind, trusted, state.turn, index):
            found = ranker._replace(reranker=None).posterior(
                planes, among & shelf.kind | strays, *settings
            )
            posterior = to_choose_by(found, ledger, _MISLEADING)
            among &= shelf.kind | _leaders(posterior, size, narrowing.named, index)
        else:
            among &= shelf.kind
        if found and not (state.passed or ranker.reranker):
            found, posterior = found.within(among), posterior.within(among)
        else:
            among = bitset.without(among, bitset.from_rows(state.passed, index.size))
            found = ranker.posterior(planes, among, *settings)
            posterior = to_choose_by(found, ledger, _MISLEADING)
        stated = hedge.of(found, ledger, index)
        return _Weighed(shelf, narrowing, posterior, stated, partial(scores, signals), planes)

    def _ranking(self, state: State, index: Snapshot, weighed: _Weighed) -> Iterator[int]:
        """Every row that may be shown, in the order of showing."""
        shelf, narrowing, posterior, _, _, planes = weighed
        head, size = list(posterior.rows), self.objective.list_limit
        rest = bitset.union(band.rows for band in posterior.bands)
        if state.order and state.order.attribute:
            fitting = _fitting(shelf, narrowing)
            if (column := _column(state.order, fitting, index)) is not None:
                rows = [*head, *bitset.members(rest)[::-1]]
                return iter(_sorted(rows, state.order, column, shelf.stock))
        elif self.variety and len(head) > size:
            strength = self.variety * (_BROWSING_VARIETY if state.ledger.browsing else 1)
            places = varied(head, posterior.probabilities, size, strength, index)
            first = [head[at] for at in places]
            head = [*first, *(row for row in head if row not in first)]
            if repeated := repeats(head, size, index):
                head = with_repeats_last(head, repeated, narrowing.fitting, size)
            if narrowing.alternatives:
                others = [best_first(planes, rest & each) for each in narrowing.alternatives]
                head = with_some_of_each(head, narrowing.alternatives, others, size)
                rest = bitset.without(rest, bitset.from_rows(head, index.size))
        if self.variety:
            head[:size] = with_twins_last(head[:size], narrowing.fitting, index)
        return chain(head, best_first(planes, rest))

    def _relaxed(self, state: State, shelf: Shelf, index: Snapshot) -> tuple[Sequence[Wish], int]:
        """The wishes in the way, and how many products would fit without them."""
        wishes = shelf.obstacle(state, index)
        if not (wishes and wishes[0].firm) or typed.is_hard(wishes[0], index):
            return wishes, 0
        kept = [wish for wish in state.ledger.wishes if wish not in wishes]
        return wishes, self.total(_wishing(state, kept), index) if kept else 0


def _wishing(state: State, wishes: Sequence[Wish]) -> State:
    return state._replace(ledger=state.ledger._replace(wishes=tuple(wishes)))


def _to_the_point(state: State, index: Snapshot) -> State:
    wishes = kinds.without_the_obvious(state.ledger.wishes, index)
    return state if wishes is state.ledger.wishes else _wishing(state, wishes)


def _is_talk(wishes: Sequence[Wish], index: Snapshot) -> bool:
    """Whether the wishes came over several turns or tell of a trouble, as a bare query doesn't."""
    needs = (wish for wish in wishes if wish.need and not wish.tentative)
    is_troubled = any(troubles_in(wish.terms, index.vocabulary) for wish in needs)
    return is_troubled or len({wish.turn for wish in wishes}) > 1


def _strays(rows: int, kind: int, types: Sequence[Wish], turn: int, index: Snapshot) -> int:
    """The rows that don't seem to be of the kind, and yet may be. A later wish brings in none."""
    strays = bitset.without(rows, kind)
    if not (strays and types):
        return strays
    stating = index.facets.stating(TYPE.name)
    untyped = bitset.without(strays, stating)
    if turn > 1 or kinds.is_established(types, index):
        nouns = (index.words.posting(wish.terms[-1]).head for wish in types if wish.terms)
        untyped &= bitset.union(nouns)
    listed = [wish for wish in types if typed.is_listed_type(wish, index)]
    likely = typed.type_rows(listed, index) & strays & stating
    return likely | untyped & (-1 if types[0].turn == turn else typed.type_rows(types, index))


def _leaders(posterior: Posterior, size: int, lifted: int, index: Snapshot) -> int:
    """The rows of the first page that contend with the best one that no wish has `lifted`."""
    page = dict(zip(posterior.rows[:size], posterior.probabilities, strict=False))
    best = next((p for row, p in page.items() if not lifted >> row & 1), 0.0)
    return bitset.from_rows([r for r, p in page.items() if p >= best * _CONTENDING], index.size)


def _narrowed(state: State, shelf: Shelf, index: Snapshot) -> tuple[Narrowing, list[Signal]]:
    """With the evidence of needs, and of the qualities that a measure settles."""
    measured = degrees.signals(state.ledger.wishes, shelf.rows & shelf.kind, index)
    found = demands(state.ledger, measured, shelf.stock, index)
    young = for_children_unasked(state.ledger.wishes, shelf.kind, index)
    return narrowed(found, shelf.kind, shelf.rows), [*shelf.signals, *measured.values(), *young]


def _fitting(shelf: Shelf, narrowing: Narrowing) -> int:
    """The rows that are counted and sorted. Near misses only fill up a page."""
    rows = shelf.rows & narrowing.fitting
    for signal in shelf.stock.shortfalls(of_stock=True):
        rows = bitset.without(rows, signal.tiers[0].rows) or rows
    return rows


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


def _sorted(rows: list[int], order: Sort, column: Column, stock: Stock) -> list[int]:
    """Those with no value come last. Equals stay as they were."""
    value = {PRICE.name: stock.price, DISCOUNT.name: stock.discount}.get(
        order.attribute or "", column.value
    )
    sign = -1 if order.descending else 1

    def place(row: int) -> tuple[bool, float]:
        found = value(row)
        return found is None, sign * (found or 0)

    return sorted(rows, key=place)
