"""A contest's turn: by exact replay while the customer keeps to the script, and else in words."""

from __future__ import annotations

from verbatim.contest.policy import Contest
from verbatim.contest.progress import Progress, progress_of
from verbatim.dialogue.turns import Dialogue, Turn
from verbatim.policy.decision import Question
from verbatim.policy.state import State


class ContestDialogue(Dialogue):
    policy: Contest

    def take_turn(
        self, state: State, message: str, number: int | None = None, limit: int | None = None
    ) -> Turn:
        self.check(message)
        if exact := self.policy.hear_exactly(state, message, self.index):
            decision = self.decide(exact, number, limit)
            return Turn(
                exact._replace(page=(*decision.rows,), question=decision.question), decision
            )
        return super().take_turn(self.in_words(state), message, number, limit)

    def in_words(self, state: State) -> State:
        return with_script_read(state, self)


def with_script_read(state: State, dialogue: Dialogue) -> State:
    """The same state, with any scripted messages read into the ledger."""
    progress = progress_of(state)
    if not progress.script:
        return state
    read = State()
    for asked, message in progress.script:
        read = dialogue.heard(read._replace(question=Question(asked) if asked else None), message)
    progress = Progress((), None, progress_of(read).override_pending, progress.doubted)
    return state._replace(ledger=read.ledger, history=read.history, policy_state=progress)
