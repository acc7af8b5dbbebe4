"""One whole turn: read the message, track its acts, then decide what to show and ask."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from verbatim.dialogue.basket import choosing, latest_last, latest_options, spent
from verbatim.dialogue.events import Event
from verbatim.dialogue.system_acts import Present
from verbatim.dialogue.tracker import track
from verbatim.errors import VerbatimError
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Choose, Miss, Reconsider, Sort, Unclear, wishes_of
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
    events: Sequence[Event] = ()


class Dialogue:
    """Takes turns on one snapshot. `number` and `limit` are given where the caller keeps count."""

    def __init__(self, index: Snapshot, config: Settings, policy: Policy) -> None:
        self.index = index
        self.config = config
        self.policy = policy

    def take_turn(
        self, state: State, message: str, number: int | None = None, limit: int | None = None
    ) -> Turn:
        context = self.context(state)
        acts, usage = self.read(state, message, context)
        return self.act(state, acts, context, number, limit)._replace(usage=usage)

    def read(
        self, state: State, message: str, context: Context
    ) -> tuple[list[Act], tuple[int, int]]:
        """A message's acts, by way of the caller's rewriter if the reader is unsure of them."""
        self.check(message)
        acts, config = self.policy.read(message, state, context), self.config
        if not (config.rewriter and message.strip() and self._is_unsure(acts)):
            return acts, (0, 0)
        rewritten, usage = rewrite(config.rewriter, message, config.max_message_length)
        second = self.policy.read(rewritten, state, context) if rewritten else acts
        return acts if self._is_unsure(second) else second, usage

    def act(
        self,
        state: State,
        acts: Sequence[Act],
        context: Context | None,
        number: int | None = None,
        limit: int | None = None,
    ) -> Turn:
        """Track some acts, and decide anew unless they leave the page as it was."""
        after, acts, events, has_the_floor = track(state, acts, self.index, self.policy, context)
        if keeps_page := bool(after.page) and self.policy.keeps_page(acts):
            decision = self._same_page(after)
        else:
            decision = self.decide(after, number, limit)
            if context and context.asked and Reconsider() not in acts:
                self._learn(context.asked, state, decision)
        if has_the_floor:
            decision = decision._replace(question=after.question)
        if not keeps_page:
            after = self.tracked(after, Present(decision))
        return Turn(after, decision, acts, events=events)

    def tracked(self, state: State, act: Act) -> State:
        """The state after an act of the system's own."""
        return track(state, [act], self.index, self.policy).state

    def decide(self, state: State, number: int | None, limit: int | None) -> Decision:
        most = limit or self.policy.objective.list_limit
        return self.policy.decide(state, self.index, number or state.turn or 1, most)

    def in_words(self, state: State) -> State:
        """The same state with its ledger up to date, for a dialogue that puts off reading."""
        return state

    def heard(self, state: State, message: str) -> State:
        """The state after a message, with nothing decided and no model consulted."""
        context = self.context(state)
        acts = self.policy.read(message, state, context)
        return track(state, acts, self.index, self.policy, context).state

    def context(self, state: State) -> Context:
        """What the reader of the next message needs to know."""
        question, ranker = state.question or Question(""), self.policy.ranker
        chosen = self.index.rows_of(line.id for line in reversed(latest_last(state.basket)))
        is_wishing = any(wish.turn == state.turn for wish in state.ledger.heard[-1:])
        is_paging = (state.passed or state.offset) and not is_wishing
        return Context(
            self.index,
            state.ledger,
            state.turn + 1,
            question.attribute or None,
            question.options,
            state.page,
            state.focus,
            state.last,
            state.obstacle,
            state.has_a_leader,
            chosen=tuple(dict.fromkeys(chosen))[::-1],
            chosen_options=latest_options(state.basket, self.index),
            seen=tuple(row for row in state.seen if row not in state.page),
            deferred=state.deferred,
            discussed=state.discussed,
            paged=(state.order or Sort(None)) if is_paging else None,
            removed=tuple(map(choosing, state.removed)),
            spent=spent(state.basket, self.index),
            by_meaning=ranker.encoder is not None,
            repairs="spelling" not in ranker.without,
        )

    def check(self, message: object) -> None:
        if not isinstance(message, str):
            raise VerbatimError(f"a message must be text, not {type(message).__name__}")
        if len(message) > (limit := self.config.max_message_length):
            raise VerbatimError(
                f"the message has {len(message):,} characters; the limit is {limit:,}"
            )

    def _same_page(self, state: State) -> Decision:
        posterior = self.policy.posterior(state, self.index)
        probabilities = list(map(posterior.probability, state.page))
        recount = partial(self.policy.total, state, self.index)
        return Decision(state.page, probabilities, recount=recount)

    def _learn(self, asked: str, before: State, decision: Decision) -> None:
        """Only from the policy's own questions, which are there to narrow the search."""
        is_own = not (before.held or isinstance(before.last, Choose))
        if is_own and self.policy.learner and before.entropy and decision.rows:
            self.policy.learner.observe(asked, before.entropy - decision.entropy)

    def _is_unsure(self, acts: list[Act]) -> bool:
        """Whether the best act is unsure or empty, or most words mean nothing in this catalog."""
        best = max(acts, key=attrgetter("confidence"), default=Unclear())
        if not best.is_sure or isinstance(best, (Unclear, Miss)):
            return True
        wishes = wishes_of(acts)
        if any(wish.about is not WORD for wish in wishes):
            return False
        listed = sum(any(map(self.index.words.mentions, wish.terms)) for wish in wishes)
        missed = sum(len(act.words) for act in acts if isinstance(act, Miss))
        return listed * 2 < len(wishes) + missed
