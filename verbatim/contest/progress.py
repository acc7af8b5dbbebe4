"""What a contest remembers besides the state of any conversation."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.contest.replay import Replay
from verbatim.policy.state import State

Exchange = tuple[str | None, str]
"""The attribute that was asked about, and the message that followed."""


class Progress(NamedTuple):
    """While some row fits every message exactly, `replay` holds those rows, and the messages wait
    in `script`. They are read into the ledger only if it is needed.
    """

    script: tuple[Exchange, ...] = ()
    replay: Replay | None = None
    override_pending: bool = False
    doubted: frozenset[int] = frozenset()
    """Rows passed over before a message that may have been a change of mind, unannounced."""


_START = Progress()


def progress_of(state: State) -> Progress:
    progress: Progress = state.policy_state or _START
    return progress
