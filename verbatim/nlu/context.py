"""What the reader of a message needs to know of the conversation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy
from verbatim.nlu.acts import Ask, Choose, Sort
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.wish import Topic, Wish
from verbatim.text.attributes import TYPE, WORD


@dataclass(frozen=True)
class Context:
    index: Snapshot
    ledger: Ledger = field(default_factory=Ledger)
    turn: int = 1
    asked: str | None = None
    options: tuple[str, ...] = ()
    page: tuple[int, ...] = ()
    """The rows that the shopper may refer to."""
    focus: tuple[int, ...] = ()
    """The rows last talked about."""
    last: Ask | None = None
    """The last question, comparison or choice, which a message may follow up."""
    obstacle: tuple[Wish, ...] = ()
    """The wishes that the last reply said were in the way of any result."""
    has_a_leader: bool = False
    """Whether the page's first product is the only match, or the first in an order asked for."""
    chosen: tuple[int, ...] = ()
    """The rows in the basket, the latest last."""
    chosen_options: Mapping[str, str] = field(default_factory=dict)
    """Those of the latest line, by attribute."""
    seen: tuple[int, ...] = ()
    """Rows of earlier pages that may still be named, the latest first."""
    deferred: tuple[tuple[Wish, ...], ...] = ()
    """The things still to be shopped for."""
    removed: tuple[Choose, ...] = ()
    """The acts that would put back what the last message took out of the basket."""
    spent: float = 0.0
    """What the basket comes to."""
    discussed: tuple[int, ...] = ()
    """The rows that have been asked about, the latest first."""
    paged: Sort | None = None
    """The order in which they have gone past the first page, if no wish has come since."""
    bias: Mapping[str, float] = field(default_factory=dict)
    """What to add to the log odds of intents and roles, if the caller knows what to expect."""
    by_meaning: bool = False
    """Whether an encoder can make something of words that no listing uses."""
    repairs: bool = True

    @property
    def setting(self) -> str:
        """What the assistant has just done, as the corpus names it."""
        if isinstance(self.last, Choose) or (self.focus and self.focus[0] in self.chosen[-1:]):
            return "basket"
        if self.focus or len(self.page) == 1:
            return "focus"
        if (self.asked and self.turn > 1) or self.obstacle:
            return "question"
        return "page" if self.page else "start"

    @property
    def found_nothing(self) -> bool:
        """Whether the shop has no such thing at all, as against none within some limit."""
        return bool(self.obstacle) and not self.obstacle[0].firm

    @lazy
    def goods(self) -> int:
        """The rows of the type that the shopper has asked for so far, if they have."""
        return self.rows_of_types(wish.value for wish in self.ledger.wanted(TYPE.name))

    @lazy
    def wanted(self) -> set[Topic]:
        """What the shopper wants so far."""
        return {wish.topic for wish in self.ledger.wishes if wish.wanted}

    def rows_of_types(self, names: Iterable[str]) -> int:
        return bitset.union(self.index.schema.product_type(name).rows for name in names)

    def wish(self, attribute: str, value: str, **details: Any) -> Wish:
        return Wish.of(self.index.vocabulary, attribute, value, turn=self.turn, **details)

    def word(self, said: str, **details: Any) -> Wish:
        """A wish for some words as they stand."""
        return self.wish(WORD.name, said, said=said, **details)

    def ids(self, rows: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.index.ids[row] for row in rows)

    def _replace(self, **changes: Any) -> Context:
        return replace(self, **changes)
