"""A conversation's state as plain JSON. It names products by id, so it outlives a catalog."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from verbatim.config import Config
from verbatim.dialogue import hearing
from verbatim.dialogue.state import State
from verbatim.errors import VerbatimError
from verbatim.index.index import Index
from verbatim.language.ledger import Ledger
from verbatim.language.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.questions import Asked

VERSION = 1

_NUMBER = (int, float)
_NONE = type(None)
# A dict gives an object's keys, or with the key `str` its values; a list gives its items.
_WISH = {
    "attribute": str, "value": str, "wanted": bool, "firm": bool, "turn": int, "weight": _NUMBER,
    "said": str, "revision": int, "low": (*_NUMBER, _NONE), "high": (*_NUMBER, _NONE),
}  # fmt: skip
_SHAPE = {
    "turn": int,
    "script": [{"asked": (str, _NONE), "message": str}],
    "heard": [_WISH],
    "asked": {str: {"answers": int, "shrugs": int}},
    "override_pending": bool,
    "question": (str, _NONE),
    "options": [str],
    "entropy": _NUMBER,
    "page": [str],
    "passed": [str],
    "doubted": [str],
    "rejected": [str],
    "unavailable": [str],
    "leanings": {str: _NUMBER},
}


def to_dict(state: State, index: Index) -> dict[str, Any]:
    ids, question = index.provenance.ids, state.question
    return {
        "version": VERSION,
        "turn": state.turn,
        "script": [{"asked": asked, "message": message} for asked, message in state.script],
        "heard": [wish.to_dict() for wish in state.ledger.heard],
        "asked": {attribute: asked._asdict() for attribute, asked in state.history.items()},
        "override_pending": state.override_pending,
        "question": question.attribute if question else None,
        "options": list(question.options) if question else [],
        "entropy": state.entropy,
        "page": [ids[row] for row in state.page],
        "passed": sorted(ids[row] for row in state.passed),
        "doubted": sorted(ids[row] for row in state.doubted),
        "rejected": sorted(state.rejected),
        "unavailable": sorted(state.unavailable),
        "leanings": dict(state.leanings),
    }


def from_dict(data: Mapping[str, Any], index: Index, config: Config) -> State:
    _check(data, {"version": int}, "session state")
    if data["version"] != VERSION:
        raise VerbatimError(
            f"session state has version {data['version']}; this release reads version {VERSION}"
        )
    _check(data, _SHAPE, "session state")
    rows = index.provenance.rows_by_id
    heard = [_wish(wish, f"heard[{at}]", index) for at, wish in enumerate(data["heard"])]
    question = data["question"]
    state = State(
        turn=data["turn"],
        script=tuple((exchange["asked"], exchange["message"]) for exchange in data["script"]),
        ledger=Ledger().hear(heard, index.vocabulary),
        history={name: Asked(a["answers"], a["shrugs"]) for name, a in data["asked"].items()},
        override_pending=data["override_pending"],
        question=Question(question, tuple(data["options"])) if question else None,
        entropy=data["entropy"],
        page=tuple(rows[id_] for id_ in data["page"] if id_ in rows),
        passed=frozenset(rows[id_] for id_ in data["passed"] if id_ in rows),
        doubted=frozenset(rows[id_] for id_ in data["doubted"] if id_ in rows),
        rejected=frozenset(data["rejected"]),
        unavailable=frozenset(data["unavailable"]),
        leanings=dict(data["leanings"]),
    )
    return _replayed(state, index, config)


def _replayed(state: State, index: Index, config: Config) -> State:
    """Find the rows that fit the script again, or read it as words if none does any longer."""
    exact: State | None = State()
    for asked, message in state.script:
        if exact is not None:
            exact = exact._replace(question=Question(asked) if asked else None)
            exact = hearing.hear_exactly(exact, message, index, config)
    if exact is None or exact.replay is None or state.passed.issuperset(exact.replay.untold):
        return hearing.in_words(state, index, config)
    return state._replace(replay=exact.replay)


def _wish(data: Mapping[str, Any], place: str, index: Index) -> Wish:
    wish = Wish.of(index.vocabulary, **{key: data[key] for key in _WISH})
    if not 0 < wish.weight <= 1:
        raise VerbatimError(f"session state.{place}.weight must be above 0 and at most 1")
    if wish.attribute == "budget" and wish.low is None and wish.high is None:
        raise VerbatimError(f"session state.{place} is a budget with neither 'low' nor 'high'")
    return wish


def _check(value: Any, shape: Any, place: str) -> None:
    kinds = dict if isinstance(shape, dict) else (list, tuple) if isinstance(shape, list) else shape
    kinds = kinds if isinstance(kinds, tuple) else (kinds,)
    if type(value) not in kinds and not (dict in kinds and isinstance(value, Mapping)):
        expected = " or ".join(kind.__name__ for kind in kinds if kind is not tuple)
        raise VerbatimError(f"{place} must be {expected}, not {type(value).__name__}")
    if type(value) in _NUMBER and not 0 <= value < math.ldexp(1, 63):
        raise VerbatimError(f"{place} must be 0 or more and finite")
    if isinstance(shape, list):
        for at, item in enumerate(value):
            _check(item, shape[0], f"{place}[{at}]")
    elif isinstance(shape, dict):
        for key in value if str in shape else shape:
            _check(key, str, f"a key of {place}")
            if key not in value:
                raise VerbatimError(f"{place} has no {key!r}")
            _check(value[key], shape.get(key) or shape[str], f"{place}.{key}")
