"""Everything that a conversation remembers."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from verbatim.frozen import FrozenMap
from verbatim.nlu.acts import Act, Ask, Sort
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question

LineKey = tuple[str, str | None, tuple[tuple[str, str], ...]]


class Asked(NamedTuple):
    """How a question has gone so far. Only shrugs since its last answer are counted."""

    answers: int = 0
    shrugs: int = 0


class Line(NamedTuple):
    """So many of a product, in the options that are settled so far."""

    id: str
    variant: str | None = None
    """The variant's id, or the product's if it has none. Until it is set, the line only waits."""
    options: tuple[tuple[str, str], ...] = ()
    quantity: int = 1
    turn: int = 0
    """When it was last spoken of."""
    title: str = ""
    stock: str = ""
    """What the shopper has been told of it: `sold_out`, `gone`, `preorder` or `backorder`."""
    replaces: LineKey | None = None
    """The line that it is being swapped for, which stays until this one is settled."""

    @property
    def key(self) -> LineKey:
        return self.id, self.variant, self.options


class State(NamedTuple):
    """An immutable value, so a step that fails leaves the conversation as it was."""

    turn: int = 0
    ledger: Ledger = Ledger()
    history: Mapping[str, Asked] = MappingProxyType({})
    question: Question | None = None
    entropy: float = 0.0
    page: tuple[int, ...] = ()
    passed: frozenset[int] = frozenset()
    """Rows ruled out by having been shown, until the shopper changes their mind."""
    rejected: frozenset[str] = frozenset()
    unavailable: frozenset[str] = frozenset()
    leanings: Mapping[str, float] = MappingProxyType({})
    """Remembered tastes, as `attribute=value` or a bare phrase, each with a strength up to 1."""
    candidates: FrozenMap[float] | None = None
    """The only products that a host wants considered. Their scores are all 0 if it gave none."""
    order: Sort | None = None
    offset: int = 0
    obstacle: tuple[Wish, ...] = ()
    """The wishes that were said to be in the way of any result."""
    has_a_leader: bool = False
    """Whether the page's first product is the only match, or the first in an order asked for."""
    focus: tuple[int, ...] = ()
    discussed: tuple[int, ...] = ()
    """The rows that have been asked about one or two at a time, the latest first."""
    last: Ask | None = None
    """The last question, comparison or choice, which the next message may follow up."""
    basket: tuple[Line, ...] = ()
    removed: tuple[Line, ...] = ()
    """The lines that the last message took out."""
    held: tuple[Act, ...] = ()
    """Unsure acts that wait for the shopper's yes."""
    seen: tuple[int, ...] = ()
    """The rows of earlier pages, the latest first."""
    deferred: tuple[tuple[Wish, ...], ...] = ()
    """The things still to be shopped for."""
    gift: bool = False
    """Whether the present search is for someone else."""
    set_aside: tuple[Wish, ...] = ()
    """The shopper's own lasting exclusions of what they have asked for in this search."""
    lifted: tuple[Wish, ...] = ()
    """The lasting exclusions that they have said no longer hold."""
    policy_state: Any = None
    """Whatever the policy keeps for itself. Nothing else reads it."""
