"""A conversation's state as plain JSON. It names products by id, so it outlives a catalog."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from verbatim.dialogue.arguments import MOST_SHOWN
from verbatim.dialogue.shapes import NONE, NUMBER, check
from verbatim.errors import VerbatimError
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Ask, Choose, Compare, Sort
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import Asked, Pick, State
from verbatim.text.attributes import PRICE

VERSION = 1

# Release 0.1 had no limit, and a few long messages could leave it with thousands of wishes.
_MOST_STORED_WISHES = 10_000
_TALKS = {kind.__name__.lower(): kind for kind in (Ask, Compare, Choose)}
_WISH = {
    "attribute": str, "value": str, "wanted": bool, "firm": bool, "turn": int, "weight": NUMBER,
    "said": str, "revision": int, "low": (*NUMBER, NONE), "high": (*NUMBER, NONE),
    "dimension?": str, "lasting?": bool,
}  # fmt: skip
_SOME_IDS = [str, MOST_SHOWN]
_SHAPE = {
    "turn": int,
    "heard": [_WISH, _MOST_STORED_WISHES],
    "asked": {str: {"answers": int, "shrugs": int}},
    "question": (str, NONE),
    "options": [str, MOST_SHOWN],
    "entropy": NUMBER,
    "page": [str],
    "passed": [str],
    "rejected": [str],
    "unavailable": [str],
    "leanings": {str: NUMBER},
    "candidates?": {str: NUMBER},
    "order?": {"attribute?": str, "descending": bool},
    "offset?": int,
    "found_nothing?": bool,
    "focus?": _SOME_IDS,
    "last?": {
        "kind": str, "about": _SOME_IDS, "attributes": _SOME_IDS, "among": _SOME_IDS,
        "wishes": [_WISH, MOST_SHOWN], "descending?": bool, "is_yes_or_no?": bool,
    },
    "chosen?": [{"id": str, "variant?": str, "size?": str}, _MOST_STORED_WISHES],
}  # fmt: skip


def to_dict(state: State, ids: Sequence[str]) -> dict[str, Any]:
    question, order = state.question, state.order
    return {
        "version": VERSION,
        "turn": state.turn,
        "heard": [wish.to_dict() for wish in state.ledger.heard],
        "asked": {attribute: asked._asdict() for attribute, asked in state.history.items()},
        "question": question.attribute if question else None,
        "options": list(question.options) if question else [],
        "entropy": state.entropy,
        "page": [ids[row] for row in state.page],
        "passed": sorted(ids[row] for row in state.passed),
        "rejected": sorted(state.rejected),
        "unavailable": sorted(state.unavailable),
        "leanings": dict(state.leanings),
        "candidates": None if state.candidates is None else dict(state.candidates),
        "order": order and {"attribute": order.attribute, "descending": order.descending},
        "offset": state.offset,
        "found_nothing": state.found_nothing,
        "focus": [ids[row] for row in state.focus],
        "last": state.last and state.last.to_dict(),
        "chosen": [pick._asdict() for pick in state.chosen],
    }


def from_dict(data: Mapping[str, Any], index: Snapshot) -> State:
    check(data, {"version": int}, "session state")
    if data["version"] != VERSION:
        raise VerbatimError(
            f"session state has version {data['version']}; this release reads version {VERSION}"
        )
    check(data, _SHAPE, "session state")
    question, order = data["question"], data.get("order")
    heard = [_wish(wish, f"heard[{at}]", index) for at, wish in enumerate(data["heard"])]
    return State(
        turn=data["turn"],
        ledger=Ledger().hear(heard, index),
        history={name: Asked(a["answers"], a["shrugs"]) for name, a in data["asked"].items()},
        question=Question(question, tuple(data["options"])) if question else None,
        entropy=data["entropy"],
        page=tuple(index.rows_of(data["page"])),
        passed=frozenset(index.rows_of(data["passed"])),
        rejected=frozenset(data["rejected"]),
        unavailable=frozenset(data["unavailable"]),
        leanings=dict(data["leanings"]),
        candidates=None if data.get("candidates") is None else dict(data["candidates"]),
        order=Sort(order.get("attribute"), order["descending"]) if order else None,
        offset=min(data.get("offset") or 0, index.size),
        found_nothing=bool(data.get("found_nothing")),
        focus=tuple(index.rows_of(data.get("focus") or ())),
        last=_talk(data["last"], index) if data.get("last") else None,
        chosen=tuple(Pick(*map(pick.get, Pick._fields)) for pick in data.get("chosen") or ()),
    )


def _talk(data: Mapping[str, Any], index: Snapshot) -> Ask:
    if data["kind"] not in _TALKS:
        raise VerbatimError(f"session state.last.kind must be one of {', '.join(_TALKS)}")
    wishes = tuple(
        _wish(wish, f"last.wishes[{at}]", index) for at, wish in enumerate(data["wishes"])
    )
    parts = tuple(data["about"]), tuple(data["attributes"]), wishes, tuple(data["among"])
    kind = _TALKS[data["kind"]]
    if kind is Compare:
        return Compare(*parts, data.get("descending"))
    return kind(*parts, is_yes_or_no=data.get("is_yes_or_no") is not False)


def _wish(data: Mapping[str, Any], place: str, index: Snapshot) -> Wish:
    keys = (name.removesuffix("?") for name in _WISH)
    given = {key: data[key] for key in keys if data.get(key) is not None}
    wish = Wish.of(index.vocabulary, **given)
    if not 0 < wish.weight <= 1:
        raise VerbatimError(f"session state.{place}.weight must be above 0 and at most 1")
    if wish.about is PRICE and not wish.is_number:
        raise VerbatimError(f"session state.{place} is a budget with neither 'low' nor 'high'")
    return wish
