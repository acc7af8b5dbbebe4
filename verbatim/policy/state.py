"""Everything that a conversation remembers."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from verbatim.nlu.acts import Ask, Sort
from verbatim.nlu.ledger import Ledger
from verbatim.policy.decision import Question


class Asked(NamedTuple):
    """How a question has gone so far. Only shrugs since its last answer are counted."""

    answers: int = 0
    shrugs: int = 0


class Pick(NamedTuple):
    """A product that the shopper has chosen, by id, with the id of its variant if it has any."""

    id: str
    variant: str | None = None
    size: str | None = None
    """For a product that lists its sizes and has no variants."""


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
    candidates: Mapping[str, float] | None = None
    """The only products that a host wants considered. Their scores are all 0 if it gave none."""
    order: Sort | None = None
    offset: int = 0
    found_nothing: bool = False
    focus: tuple[int, ...] = ()
    last: Ask | None = None
    """The last question, comparison or choice, which the next message may follow up."""
    chosen: tuple[Pick, ...] = ()
    policy_state: Any = None
    """Whatever the policy keeps for itself. Nothing else reads it."""
