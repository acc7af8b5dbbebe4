"""Play one session between an agent and a customer, as the benchmark's evaluator does."""

from __future__ import annotations

import copy
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from verbatim.evaluation.customers import Products, customer_for
from verbatim.evaluation.faults import UNUSABLE, Fault, faults_in, id_of, is_token_count, is_usable
from verbatim.evaluation.records import Record
from verbatim.evaluation.stress import Level
from verbatim.policy.objective import CONTEST

assert CONTEST.turn_limit is not None
TURN_LIMIT: int = CONTEST.turn_limit
FOREIGN_FAILURES = (Exception, SystemExit)
"""What someone else's code may raise. Its `sys.exit` must not end a run without a word."""


class Contestant(Protocol):
    """The benchmark's contract. The loop trusts nothing that comes back from it."""

    def reset(self, session_id: str, user_profile: dict[str, Any], /) -> object: ...

    def respond(self, session_id: str, message: str, turn: int, top_k: int, /) -> object: ...


@dataclass(frozen=True)
class Turn:
    """The customer's message and the agent's reply, which is `{}` if there was no usable one.

    `error` says why there was none. `faults` are those of a reply that was used.
    """

    number: int
    message: str
    reply: Mapping[str, Any]
    shown: tuple[str, ...]
    seconds: float
    error: str | None = None
    explanation: Mapping[str, Any] | None = None
    faults: tuple[Fault, ...] = ()

    @property
    def ask_attribute(self) -> str | None:
        asked = self.reply.get("ask_attribute")
        return asked if isinstance(asked, str) and asked else None

    def tokens(self, kind: str) -> int:
        """The `prompt_tokens` or `completion_tokens` that the agent reported, if they count."""
        usage = self.reply.get("usage")
        count: int = usage.get(kind, 0) if isinstance(usage, dict) else 0
        return count if is_token_count(count) else 0


@dataclass(frozen=True)
class Outcome:
    """A finished session. `rank` is where the last turn showed the target; None is a miss."""

    record: Record
    turns: tuple[Turn, ...]
    rank: int | None
    reset_error: str | None = None

    @property
    def hit_turn(self) -> int | None:
        return len(self.turns) if self.rank else None

    @property
    def score(self) -> float:
        return CONTEST.worth(self.rank, len(self.turns)) if self.rank else 0.0

    @property
    def errors(self) -> list[str]:
        """Each exception and each malformed reply, in order."""
        return list(filter(None, [self.reset_error, *(turn.error for turn in self.turns)]))

    @property
    def faults(self) -> list[Fault]:
        """The errors, and every other breach of the contract."""
        return [*map(Fault, self.errors), *(fault for turn in self.turns for fault in turn.faults)]


def play(
    agent: Contestant,
    record: Record,
    index: Products,
    stress: Level | None = None,
    *,
    explain: bool = False,
) -> Outcome:
    """Play `record` to its end. With `explain`, keep the agent's account of each turn too."""
    customer = customer_for(record, index, stress)
    session_id = uuid.uuid4().hex  # The sample id would let an agent look up its target.
    reset_error = _reset(agent, session_id, record)
    turns: list[Turn] = []
    for number in range(1, TURN_LIMIT + 1):
        message = customer.reply(number, turns[-1].ask_attribute) if turns else customer.opening()
        reply, error, seconds = _respond(agent, session_id, message, number)
        shown = scored_ids(reply.get("recommendations"), index)
        explanation = _explanation(agent, session_id) if explain and not error else None
        faults = () if error else faults_in(reply, index)
        turns.append(Turn(number, message, reply, shown, seconds, error, explanation, faults))
        if number >= customer.first_counted_turn and record.target in shown:
            return Outcome(record, tuple(turns), shown.index(record.target) + 1, reset_error)
    return Outcome(record, tuple(turns), None, reset_error)


def scored_ids(recommendations: object, index: Products) -> tuple[str, ...]:
    """The ids that count: the first ten distinct ones that are in the catalog."""
    ids: list[str] = []
    for item in recommendations if isinstance(recommendations, list) else ():
        id = id_of(item)
        if id not in ids and id in index:
            ids.append(id)
            if len(ids) == CONTEST.list_limit:
                break
    return tuple(ids)


def describe(error: BaseException) -> str:
    """Someone else's exception, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def _reset(agent: Contestant, session_id: str, record: Record) -> str | None:
    try:
        # A copy, since the same record is played again at other stress levels.
        agent.reset(session_id, copy.deepcopy(dict(record.user_profile)))
    except FOREIGN_FAILURES as error:
        return f"{describe(error)} (in reset)"
    return None


def _respond(
    agent: Contestant, session_id: str, message: str, turn: int
) -> tuple[dict[str, Any], str | None, float]:
    started = time.perf_counter()
    try:
        reply = agent.respond(session_id, message, turn, CONTEST.list_limit)
    except FOREIGN_FAILURES as error:
        return {}, describe(error), time.perf_counter() - started
    seconds = time.perf_counter() - started
    if is_usable(reply):
        return dict(reply), None, seconds
    return {}, UNUSABLE, seconds


def _explanation(agent: Contestant, session_id: str) -> Mapping[str, Any] | None:
    # `explain` is outside the contract: another agent may lack it, or mean something else by it.
    try:
        explanation = agent.explain(session_id)  # type: ignore[attr-defined]
    except FOREIGN_FAILURES:
        return None
    return explanation if isinstance(explanation, dict) else None
