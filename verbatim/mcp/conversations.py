"""The conversations that a server holds: a bounded number, each of bounded length."""

from __future__ import annotations

import secrets
from collections import OrderedDict
from typing import Any, NamedTuple

from verbatim import Match, VerbatimError

MAX_STEPS = 500


class Conversation(NamedTuple):
    """A saved session rather than a live one, so that a call which fails halfway leaves no mark."""

    state: dict[str, Any]
    page: tuple[Match, ...]
    steps: int


class Conversations:
    """Conversations by id. When there are too many, the one idle for longest expires."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: OrderedDict[str, Conversation] = OrderedDict()

    def get(self, conversation_id: str) -> Conversation:
        if conversation_id not in self._held:
            raise VerbatimError(
                f"conversation {conversation_id!r} is unknown or has expired; "
                "start a new one, and restate the wishes"
            )
        self._held.move_to_end(conversation_id)
        return self._held[conversation_id]

    def keep(
        self, conversation_id: str | None, state: dict[str, Any], page: tuple[Match, ...]
    ) -> str:
        """Record a conversation's next step, or with no id its first. Returns the id."""
        steps = self.get(conversation_id).steps if conversation_id else 0
        if steps >= MAX_STEPS:
            raise VerbatimError(f"a conversation may have {MAX_STEPS} steps; start a new one")
        # Not a counter: an id from before a restart must not name someone else's conversation.
        conversation_id = conversation_id or secrets.token_hex(6)
        self._held[conversation_id] = Conversation(state, page, steps + 1)
        if len(self._held) > self._limit:
            self._held.popitem(last=False)
        return conversation_id
