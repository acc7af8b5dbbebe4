"""The benchmark's contract, around many conversations at once."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from typing import Any

from verbatim.config import Config
from verbatim.contest.dialogue import ContestDialogue, with_script_read
from verbatim.contest.progress import progress_of
from verbatim.dialogue.turns import Turn
from verbatim.errors import VerbatimError
from verbatim.index.index import Index, as_path
from verbatim.index.store import opening
from verbatim.nlg.wording import Wording
from verbatim.policy.decision import Decision
from verbatim.policy.questions import OPEN
from verbatim.policy.state import State
from verbatim.script.card import ATTRIBUTES
from verbatim.text.vocabulary import Vocabulary

_UNSTARTED = Turn(State(), Decision((), ()))
_MOST_RECOMMENDATIONS = 100


class Agent:
    """Serves interleaved sessions from any number of threads.

    It keeps the `Config.max_sessions` most recently used. Any other id starts a new session.
    """

    def __init__(
        self, catalog: str | os.PathLike[str] | Index, config: Config | None = None
    ) -> None:
        if not isinstance(config, Config | None):
            raise VerbatimError(f"config must be a Config, not {type(config).__name__}")
        self.config = config or Config.contest()
        is_contest = self.config.objective.is_contest
        if not isinstance(catalog, Index):
            path = as_path(catalog)
            catalog = Index.of(*opening.from_file(path, Vocabulary.load(), with_cards=is_contest))
        self.index = catalog
        if is_contest:  # The first turn would otherwise wait for the cards.
            catalog.snapshot.provenance  # noqa: B018
        self._sessions: OrderedDict[Hashable, Turn] = OrderedDict()
        self._lock = threading.Lock()

    @property
    def config(self) -> Config:
        """Setting another takes effect from the next turn."""
        return self._config

    @config.setter
    def config(self, config: Config) -> None:
        self._config, self._policy, self._wording = config, config.policy, Wording(config.wording)
        self._dialogue = config.dialogue

    def reset(self, session_id: Hashable, user_profile: Mapping[str, Any] | None = None) -> None:
        """Start a session. The profile's tags count only with `Config(use_profile=True)`."""
        _check_id(session_id)
        start = _UNSTARTED
        if self.config.use_profile and isinstance(user_profile, Mapping):
            tags = user_profile.get("preference_tags")
            leanings = {str(tag): 1.0 for tag in tags} if isinstance(tags, list) else {}
            start = start._replace(state=State(leanings=leanings))
        self._remember(session_id, start)

    def respond(
        self, session_id: Hashable, user_message: str, turn: int, top_k: int
    ) -> dict[str, Any]:
        """Answer one message with a question and at most `top_k` products."""
        if not (isinstance(turn, int) and isinstance(top_k, int) and turn > 0 and top_k > 0):
            raise VerbatimError(f"turn and top_k count from 1, but are {turn!r} and {top_k!r}")
        _check_id(session_id)
        state = self._sessions.get(session_id, _UNSTARTED).state
        limit = min(top_k, _MOST_RECOMMENDATIONS, self.config.objective.list_limit)
        dialogue = self._dialogue(self.index.snapshot, self._config, self._policy)
        if not isinstance(dialogue, ContestDialogue):  # It may have been one until now.
            state = with_script_read(state, dialogue)
        taken = dialogue.take_turn(state, user_message, turn, limit)
        self._remember(session_id, taken)
        decision, (prompt_tokens, completion_tokens) = taken.decision, taken.usage
        ids, asked = dialogue.index.ids, decision.question and decision.question.attribute
        return {
            "message": self._wording.terse(decision),
            "ask_attribute": asked if asked is None or asked in ATTRIBUTES else OPEN,
            "recommendations": [
                {"parent_asin": ids[row], "score": probability}
                for row, probability in zip(decision.rows, decision.probabilities, strict=True)
            ],
            "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": completion_tokens},
        }

    def explain(self, session_id: Hashable) -> dict[str, Any]:
        """Why the session's last reply was what it was, as plain JSON values."""
        if session_id not in self._sessions:
            raise VerbatimError(f"there is no session {session_id!r}")
        state, decision, *_ = self._sessions[session_id]
        if script := progress_of(state).script:
            understood = [f"exactly: {script[-1][1]}"]
        else:
            understood = [f"{wish.attribute}: {wish.label}" for wish in state.ledger.wishes]
        return {
            "understood": understood,
            "candidates": decision.candidates,
            "gain": decision.gain,
            "width": len(decision.rows),
            "why": self._policy.why(state, decision),
        }

    def _remember(self, session_id: Hashable, turn: Turn) -> None:
        with self._lock:
            self._sessions[session_id] = turn
            self._sessions.move_to_end(session_id)
            if len(self._sessions) > self.config.max_sessions:
                self._sessions.popitem(last=False)


def _check_id(session_id: object) -> None:
    if not isinstance(session_id, (str, Hashable)):
        raise VerbatimError(f"a session id must be text, not {type(session_id).__name__}")
