"""One whole turn: hear the message, then decide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from verbatim.dialogue.tracker import apply
from verbatim.errors import VerbatimError
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Miss, Reconsider, Unclear, wishes_of
from verbatim.nlu.context import Context
from verbatim.policy.decision import Decision, Question
from verbatim.policy.policy import Policy
from verbatim.policy.state import State
from verbatim.ranking.models import rewrite
from verbatim.text.attributes import WORD


class Settings(Protocol):
    """The part of a `Config` that is no business of the policy."""

    @property
    def link(self) -> str | None: ...

    @property
    def max_message_length(self) -> int: ...

    @property
    def rewriter(self) -> Callable[[str], Any] | None: ...


class Turn(NamedTuple):
    state: State
    decision: Decision
    acts: Sequence[Act] = ()
    usage: tuple[int, int] = (0, 0)
    """The prompt and completion tokens that the caller's rewriter reported."""


class Dialogue:
    """Takes turns on one snapshot. `number` and `limit` are given where the caller keeps count."""

    def __init__(self, index: Snapshot, config: Settings, policy: Policy) -> None:
        self.index = index
        self.config = config
        self.policy = policy

    def take_turn(
        self, state: State, message: str, number: int | None = None, limit: int | None = None
    ) -> Turn:
        acts, usage = self.read(state, message)
        return self.act(state, acts, self.context(state), number, limit)._replace(usage=usage)

    def read(self, state: State, message: str) -> tuple[list[Act], tuple[int, int]]:
        """A message's acts, by way of the caller's rewriter if its own words mean too little."""
        self.check(message)
        context, config = self.context(state), self.config
        acts = self.policy.read(message, state, context)
        if not (config.rewriter and message.strip() and self._is_lost(acts)):
            return acts, (0, 0)
        rewritten, usage = rewrite(config.rewriter, message, config.max_message_length)
        second = self.policy.read(rewritten, state, context) if rewritten else acts
        return acts if self._is_lost(second) else second, usage

    def act(
        self,
        state: State,
        acts: Sequence[Act],
        context: Context,
        number: int | None = None,
        limit: int | None = None,
    ) -> Turn:
        """Apply some acts, and decide anew unless they leave the page as it was."""
        after = apply(state, acts, context, self.policy)
        if state.page and self.policy.keeps_page(acts):
            return Turn(after, self._same_page(after), acts)
        answered = None if Reconsider() in acts else context.asked
        return self.decide(after, number, limit, answered)._replace(acts=acts)

    def decide(
        self,
        state: State,
        number: int | None = None,
        limit: int | None = None,
        answered: str | None = None,
    ) -> Turn:
        """Decide what to show and ask. `answered` is the question that led to this state."""
        most = limit or self.policy.objective.list_limit
        decision = self.policy.decide(state, self.index, number or state.turn or 1, most)
        if answered and self.policy.learner and state.entropy and decision.rows:
            self.policy.learner.observe(answered, state.entropy - decision.entropy)
        after = state._replace(
            page=tuple(decision.rows),
            question=decision.question,
            entropy=decision.entropy,
            found_nothing=bool(decision.obstacle) and not decision.obstacle[0].firm,
        )
        return Turn(after, decision)

    def in_words(self, state: State) -> State:
        """The same state with its ledger up to date, for a dialogue that puts off reading."""
        return state

    def heard(self, state: State, message: str) -> State:
        """The state after a message, with nothing decided and no model consulted."""
        context = self.context(state)
        return apply(state, self.policy.read(message, state, context), context, self.policy)

    def context(self, state: State) -> Context:
        """What the reader of the next message needs to know."""
        question = state.question or Question("")
        return Context(
            self.index,
            state.ledger,
            state.turn + 1,
            question.attribute or None,
            question.options,
            state.page,
            state.focus,
            state.last,
            state.found_nothing,
            by_meaning=self.policy.believer.encoder is not None,
            repairs="spelling" not in self.policy.believer.without,
        )

    def _same_page(self, state: State) -> Decision:
        posterior = self.policy.posterior(state, self.index)
        total = self.policy.fitting(state, self.index).bit_count()
        return Decision(state.page, list(map(posterior.probability, state.page)), total=total)

    def check(self, message: object) -> None:
        if not isinstance(message, str):
            raise VerbatimError(f"a message must be text, not {type(message).__name__}")
        if len(message) > (limit := self.config.max_message_length):
            raise VerbatimError(
                f"the message has {len(message):,} characters; the limit is {limit:,}"
            )

    def _is_lost(self, acts: list[Act]) -> bool:
        """Whether a message holds no typed wish, and more words that mean nothing here than do."""
        wishes = wishes_of(acts)
        if any(wish.about is not WORD for wish in wishes):
            return False
        listed = sum(any(map(self.index.words.mentions, wish.terms)) for wish in wishes)
        missed = sum(len(act.words) for act in acts if isinstance(act, Miss))
        return Unclear() in acts or listed * 2 < len(wishes) + missed
