"""The benchmark's contract, around many conversations at once."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from typing import Any

from verbatim.config import Config
from verbatim.dialogue.state import State
from verbatim.dialogue.turns import Turn, take_turn
from verbatim.dialogue.wording import contest_message
from verbatim.errors import VerbatimError
from verbatim.index.index import Index
from verbatim.policy.decision import Decision
from verbatim.script.card import ATTRIBUTES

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
        self.index = catalog if isinstance(catalog, Index) else Index.open(catalog)
        self.config = config or Config.contest()
        self._sessions: OrderedDict[Hashable, Turn] = OrderedDict()
        self._lock = threading.Lock()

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
        limit = min(top_k, _MOST_RECOMMENDATIONS)
        taken = take_turn(state, user_message, self.index, self.config, turn, limit)
        self._remember(session_id, taken)
        decision, (prompt_tokens, completion_tokens) = taken.decision, taken.usage
        ids, asked = self.index.provenance.ids, decision.question and decision.question.attribute
        return {
            "message": contest_message(decision),
            "ask_attribute": asked if asked is None or asked in ATTRIBUTES else "other",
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
        if state.script:
            understood = [f"exactly: {message}" for _, message in state.script[-1:]]
        else:
            understood = [f"{wish.attribute}: {wish.label}" for wish in state.ledger.wishes]
        return {
            "understood": understood,
            "candidates": decision.candidates,
            "gain": decision.gain,
            "width": len(decision.rows),
            "why": _why(state, decision, self.config),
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


def _why(state: State, decision: Decision, config: Config) -> str:
    limit = config.objective.turn_limit
    if limit is None:
        return "A storefront shows a page."
    if state.turn >= limit:
        return "This is the last turn, so there is nothing to wait for."
    if state.replay.override_pending if state.replay else state.override_pending:
        return "An override is coming, and nothing counts until it has."
    if len(decision.rows) > 1:
        return "No answer can separate these, and showing them one a turn would cost more."
    if decision.candidates == 1 and state.replay:
        return "One product is left."
    return "Second place now would cost more than waiting for it to come first."
