"""A contest's part of a saved conversation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from verbatim.contest.dialogue import asking, with_script_read
from verbatim.contest.policy import Contest
from verbatim.contest.progress import Progress, progress_of
from verbatim.dialogue.shapes import NONE, schema_of
from verbatim.dialogue.turns import Dialogue
from verbatim.json_schema import checked
from verbatim.policy.state import State

_MOST_EXCHANGES = 1000
_SHAPE = {
    "script": [{"asked": (str, NONE), "message": str}, _MOST_EXCHANGES],
    "override_pending": bool,
    "doubted": [str],
}
_SCHEMA = schema_of(_SHAPE)


def to_dict(state: State, ids: Sequence[str]) -> dict[str, Any]:
    script, _, override_pending, doubted = progress_of(state)
    return {
        "script": [{"asked": asked, "message": message} for asked, message in script],
        "override_pending": override_pending,
        "doubted": sorted(ids[row] for row in doubted),
    }


def resumed(state: State, data: Mapping[str, Any], dialogue: Dialogue) -> State:
    """Find the rows that fit the script again, or read it as words if none does any longer."""
    checked(data, _SCHEMA, "session state")
    script = tuple((exchange["asked"], exchange["message"]) for exchange in data["script"])
    doubted = frozenset(dialogue.index.rows_of(data["doubted"]))
    exact: State | None = State()
    for asked, message in script:
        if exact is not None and isinstance(dialogue.policy, Contest):
            exact = dialogue.tracked(exact, asking(asked))
            digest = dialogue.policy.hear_exactly(exact, message, dialogue.index)
            exact = dialogue.tracked(exact, digest) if digest else None
    replay = progress_of(exact).replay if exact else None
    state = state._replace(policy_state=Progress(script, replay, data["override_pending"], doubted))
    if replay is None or state.passed.issuperset(replay.untold):
        return with_script_read(state, dialogue)
    return state
