"""A contest's turn: by exact replay while the customer keeps to the script, and else in words."""

from __future__ import annotations

from verbatim.contest.policy import Contest
from verbatim.contest.progress import Progress, progress_of
from verbatim.dialogue.system_acts import CatchUp, Present, Show
from verbatim.dialogue.turns import Dialogue, Turn
from verbatim.policy.decision import Question
from verbatim.policy.state import State


class ContestDialogue(Dialogue):
    policy: Contest

    def take_turn(
        self, state: State, message: str, number: int | None = None, limit: int | None = None
    ) -> Turn:
        self.check(message)
        if digest := self.policy.hear_exactly(state, message, self.index):
            state = self.tracked(state, digest)
            decision = self.decide(state, number, limit)
            return Turn(self.tracked(state, Present(decision)), decision)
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
        read = dialogue.heard(dialogue.tracked(read, asking(asked)), message)
    progress = Progress((), None, progress_of(read).override_pending, progress.doubted)
    return dialogue.tracked(state, CatchUp(read, progress))


def asking(attribute: str | None) -> Show:
    return Show((), Question(attribute) if attribute else None)
