"""Which rows a storefront may show, and when there are none, what is in the way."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.wish import Wish
from verbatim.policy import taxonomy
from verbatim.policy.needs import help_for
from verbatim.policy.state import State
from verbatim.ranking import filters, kinds, typed
from verbatim.ranking.signals import STEP, Signal
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import TYPE

_READ_FOR_A_ROW = 6
"""So many listings in doubt are read, the likeliest first, for each place on the page."""
_CLEARLY_BETTER = 1.5 / STEP


class Shelf(NamedTuple):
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

    def obstacle(self, state: State, index: Snapshot) -> Sequence[Wish]:
        """The wishes in the way, unless it is only that products have been turned down."""
        if not self.kind and (types := state.ledger.wanted(TYPE.name)):
            return types
        among = self.kind or index.alive
        rows = filters.passing(self.filters, among)
        if not rows:
            return filters.obstacle(self.filters, among)
        firm = [choice for choice, _ in self.stock.verdicts if choice[0].firm]
        return firm[-1] if firm and not self.stock.fitting(rows) else ()

    def sold_out(self, scores: bitset.Planes) -> int | None:
        """The row that would clearly lead if everything were in stock, and doesn't."""
        read, stock = bitset.without(self.unstocked, filters.unread(self.filters)), self.stock
        ideal, actual = (
            bitset.without(
                rows, bitset.union(s.tiers[0].rows for s in stock.shortfalls(of_stock=real))
            )
            for rows, real in ((read, False), (stock.buyable(read), True))
        )
        score, rows = next(bitset.descending(scores, bitset.without(ideal, actual)), (0, 0))
        rival, _ = next(bitset.descending(scores, actual), (-_CLEARLY_BETTER, 0))
        return rows.bit_length() - 1 if rows and score >= rival + _CLEARLY_BETTER else None


@dataclass(frozen=True)
class Shelver:
    """Fills a shelf from the `allowed` rows. Those `similar` in meaning count as relevant."""

    state: State
    index: Snapshot
    stock: Stock
    allowed: int
    similar: int

    def whole(self) -> Shelf:
        return self._filtered(lambda _: 0)

    def enough(self, places: int, scores: Callable[[], bitset.Planes]) -> Shelf:
        """Of many listings in doubt, only the likeliest are read, until the `places` are full."""
        batch, read = places * _READ_FOR_A_ROW, 0

        def likeliest(rows: int) -> int:
            if rows.bit_count() <= batch:
                return rows
            best = islice(best_first(scores(), rows), batch)
            return bitset.from_rows(list(best), self.index.size)

        def skipped(rows: int) -> int:
            return bitset.without(rows, read | likeliest(rows))

        while True:
            shelf = self._filtered(skipped)
            if not shelf.pending:
                return shelf
            is_full = filters.unbeaten(shelf.filters, shelf.rows & shelf.kind).bit_count() >= places
            if is_full and shelf.pending.bit_count() > batch:
                return shelf
            read |= likeliest(shelf.pending)
            batch *= 1 if is_full else 2

    def _filtered(self, skipped: Callable[[int], int]) -> Shelf:
        state, index, stock, similar = self.state, self.index, self.stock, self.similar
        wishes = state.ledger.wishes
        allowed = bitset.without(self.allowed, filters.left_behind(state.ledger, index))
        vouched = similar if state.candidates is None else allowed
        vague = help_for(wishes, index) if state.candidates is None else None
        helping, signals = vague or (0, ())
        allowed &= helping | similar if vague else allowed
        found = [*_refused_kinds(wishes, index)]
        found += filters.filters(wishes, index, vouched | helping, skipped)
        relevant = filters.passing([f for f in found if not f.wishes[0].firm], index.alive)
        unstocked = stock.fitting(filters.passing(found, allowed))
        rows = stock.buyable(unstocked)
        claimed = ((f.wishes, f.verdict.supported | f.unread) for f in found)
        judged = {wish: having for choice, having in claimed if having for wish in choice}
        kind = kinds.of_the_kind(wishes, relevant, rows, judged, index) or vouched
        kind |= helping if state.candidates is None else allowed
        kind &= helping | similar if vague else kind
        if named := filters.named(wishes, rows & kind, kind, index):
            found.append(named)
            rows, unstocked = rows & named.passing, unstocked & named.passing
        rows, unstocked = (each if each & kind else 0 for each in (rows, unstocked))
        # With nothing to show, the wishes in the way are sought among all the rows.
        pending = filters.pending(found, allowed & kind) if rows else filters.unread(found)
        return Shelf(rows, kind, found, stock, unstocked, signals, pending)


def best_first(planes: bitset.Planes, among: int) -> Iterator[int]:
    for _, rows in bitset.descending(planes, among):
        yield from bitset.highest_first(rows)


def _refused_kinds(wishes: Sequence[Wish], index: Snapshot) -> Iterator[filters.Filter]:
    for wish in wishes:
        is_refused = typed.is_binding(wish) and not wish.wanted
        if is_refused and (rows := taxonomy.members(wish.terms, index)):
            yield filters.Filter([wish], bitset.without(index.alive, rows))
