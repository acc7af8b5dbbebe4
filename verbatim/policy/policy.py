"""What a conversation needs of a policy."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Reconsider
from verbatim.nlu.context import Context
from verbatim.nlu.ledger import is_kind_of
from verbatim.policy.decision import Decision, Question
from verbatim.policy.learner import QuestionLearner
from verbatim.policy.objective import Objective
from verbatim.policy.questions import Questioner
from verbatim.policy.state import State
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.ranker import Ranker
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import QUOTE, TYPE


@dataclass(frozen=True)
class Policy(ABC):
    """Reads a message, and decides what to show and ask."""

    objective: Objective
    ranker: Ranker
    never_ask: frozenset[str]
    learner: QuestionLearner | None
    variety: float
    sold_out: bool

    def keeps_page(self, acts: Sequence[Act]) -> bool:
        """Whether some acts leave the wishes and the page as they were."""
        return False

    def steers(self, acts: Sequence[Act]) -> bool:
        """Whether some acts move the search on, even if they state no new wish."""
        return False

    @abstractmethod
    def read(self, message: str, state: State, context: Context) -> list[Act]:
        """What a message does."""

    @abstractmethod
    def after(self, before: State, state: State, acts: Sequence[Act], index: Snapshot) -> State:
        """The state once the acts have been applied, with what they mean for the rows shown."""

    @abstractmethod
    def posterior(self, state: State, index: Snapshot) -> Posterior: ...

    @abstractmethod
    def fitting(self, state: State, index: Snapshot) -> int:
        """The rows that fit."""

    @abstractmethod
    def decide(self, state: State, index: Snapshot, turn: int, limit: int) -> Decision:
        """`turn` counts from 1, and `limit` is the most rows that may be shown."""

    @abstractmethod
    def why(self, state: State, decision: Decision) -> str:
        """A sentence on why the list is as wide as it is."""

    def total(self, state: State, index: Snapshot) -> int:
        return self.fitting(state, index).bit_count()

    def stock(self, state: State, index: Snapshot) -> Stock:
        return Stock(state.ledger.wishes, index, sold_out=self.sold_out)

    def questions(self, state: State, index: Snapshot, count: int) -> list[Question]:
        """The best few questions with options, of those that are worth asking."""
        return self._questioner(self.posterior(state, index), state, index).with_options(count)

    def _questioner(self, posterior: Posterior, state: State, index: Snapshot) -> Questioner:
        """Options come only from rows that the shopper might mean: those of the type, if any."""
        rows, weights = posterior.rows, posterior.probabilities
        kinds = (index.schema.product_type(w.value).rows for w in state.ledger.wanted(TYPE.name))
        of_the_type = list(bitset.holds(bitset.union(kinds), rows))
        if any(of_the_type):
            rows, weights = [*compress(rows, of_the_type)], [*compress(weights, of_the_type)]
        return Questioner(index, rows, weights, state, self._favour)

    def _favour(self, attribute: str) -> float:
        """The factor on a question's gain, by what the caller has learned or forbidden."""
        if attribute in self.never_ask:
            return 0.0
        return self.learner.weight(attribute) if self.learner else 1.0

    def _ranker(self, state: State) -> Ranker:
        """A host's scores take the place of the prior."""
        scores = state.candidates
        return (
            self.ranker._replace(prior=scores) if scores and any(scores.values()) else self.ranker
        )

    def _allowed(self, state: State, index: Snapshot) -> int:
        """The rows that neither the host nor the shopper has ruled out."""
        rows = index.alive
        if state.candidates is not None:
            rows = bitset.from_rows(index.rows_of(state.candidates), index.size)
        if gone := state.rejected | state.unavailable:
            rows = bitset.without(rows, bitset.from_rows(index.rows_of(gone), index.size))
        return rows


def changes_mind(before: State, state: State, acts: Sequence[Act], index: Snapshot) -> bool:
    """Whether a change was announced, or a wish went without being narrowed or made firmer."""
    old, new = before.ledger.wishes, state.ledger.wishes
    if Reconsider() in acts or new[: len(old)] == old:
        return Reconsider() in acts
    standing: set[object] = {(wish.topic, wish.wanted) for wish in new}
    types = [wish.value for wish in state.ledger.wanted(TYPE.name)]
    gone = (w for w in old if (w.topic, w.wanted) not in standing and w.about is not QUOTE)
    return any(
        wish.about is not TYPE or not any(is_kind_of(name, wish.value, index) for name in types)
        for wish in gone
    )
