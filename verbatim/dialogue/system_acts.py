"""What the assistant or its host does, as against the shopper."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from verbatim.nlu.acts import Act
from verbatim.policy.decision import Decision, Question
from verbatim.policy.state import State


@dataclass(frozen=True, eq=False, repr=False)
class Present(Act):
    """Shows the page that the policy decided on, and asks its question."""

    decision: Decision


@dataclass(frozen=True, eq=False, repr=False)
class Digest(Act):
    """The policy has read the shopper's message by itself, and keeps what it learnt."""

    policy_state: object
    passed: frozenset[int]


@dataclass(frozen=True, eq=False, repr=False)
class CatchUp(Act):
    """The messages that the policy digested have now been read into wishes, and led to `read`."""

    read: State
    policy_state: object


@dataclass(frozen=True, eq=False, repr=False)
class Show(Act):
    """The host has shown a page of its own."""

    rows: tuple[int, ...]
    question: Question | None


@dataclass(frozen=True, eq=False, repr=False)
class TurnTo(Act):
    offset: int


@dataclass(frozen=True, eq=False, repr=False)
class Restrict(Act):
    candidates: Mapping[str, float] | None


@dataclass(frozen=True, eq=False, repr=False)
class LeaveOut(Act):
    """Products are `rejected` if it is the shopper who doesn't want them."""

    ids: tuple[str, ...]
    rejected: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class BringBack(Act):
    ids: tuple[str, ...]
