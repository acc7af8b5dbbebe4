"""A conversation's state as plain JSON. It names products by id, so it outlives a catalog."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from verbatim.dialogue.arguments import MOST_SHOWN
from verbatim.dialogue.basket import Basket
from verbatim.dialogue.options import options_of
from verbatim.dialogue.shapes import NONE, NUMBER, schema_of
from verbatim.errors import VerbatimError
from verbatim.frozen import FrozenMap
from verbatim.index.store.snapshot import Snapshot
from verbatim.json_schema import checked
from verbatim.nlu.acts import (
    A,
    Amend,
    Ask,
    Choose,
    Compare,
    Empty,
    Refuse,
    Sort,
    Unchoose,
    Want,
    Withdraw,
)
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import Asked, Line, LineKey, State
from verbatim.text.attributes import PRICE

VERSION = 1

# Release 0.1 had no limit, and a few long messages could leave it with thousands of wishes.
_MOST_STORED_WISHES = 10_000
_TALKS = (Ask, Compare, Choose, Amend, Unchoose)
_HELD = (Choose, Amend, Unchoose, Empty, Want, Refuse, Withdraw)
_WISH = {
    "attribute": str, "value": str, "wanted": bool, "firm": bool, "turn": int, "weight": NUMBER,
    "said": str, "revision": int, "low": (*NUMBER, NONE), "high": (*NUMBER, NONE),
    "dimension?": str, "lasting?": bool, "allergy?": bool, "tentative?": bool, "need?": bool,
    "currency?": str, "gift?": bool,
}  # fmt: skip
_SOME_IDS = [str, MOST_SHOWN]
_SOME_WISHES = [_WISH, MOST_SHOWN]
_ACT = {
    "kind": str, "confidence?": NUMBER, "about?": _SOME_IDS, "attributes?": _SOME_IDS,
    "among?": _SOME_IDS, "wishes?": _SOME_WISHES, "wish?": _WISH, "descending?": bool,
    "is_yes_or_no?": bool, "text?": str, "variant?": str, "quantity?": int,
    "is_partial?": bool, "was?": str,
}  # fmt: skip
_LINE_KEY = {"id": str, "variant?": str, "options": {str: str}}
_LINE = {
    **_LINE_KEY, "quantity": int, "turn": int, "title": str, "stock": str, "replaces?": _LINE_KEY,
}  # fmt: skip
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
    "obstacle?": _SOME_WISHES,
    "has_a_leader?": bool,
    "focus?": _SOME_IDS,
    "discussed?": _SOME_IDS,
    "last?": {**_ACT, "about": _SOME_IDS, "attributes": _SOME_IDS, "among": _SOME_IDS},
    "basket?": [_LINE, _MOST_STORED_WISHES],
    "removed?": [_LINE, _MOST_STORED_WISHES],
    "held?": [_ACT, MOST_SHOWN],
    "seen?": _SOME_IDS,
    "deferred?": [_SOME_WISHES, MOST_SHOWN],
    "gift?": bool,
    "set_aside?": _SOME_WISHES,
    "lifted?": _SOME_WISHES,
    "chosen?": [{"id": str, "variant?": str, "size?": str}, _MOST_STORED_WISHES],  # Release 0.1.
    "found_nothing?": bool,  # Release 0.1.
}  # fmt: skip
_VERSIONED, _SCHEMA = schema_of({"version": int}), schema_of(_SHAPE)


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
        "obstacle": [wish.to_dict() for wish in state.obstacle[:MOST_SHOWN]],
        "has_a_leader": state.has_a_leader,
        "focus": [ids[row] for row in state.focus],
        "discussed": [ids[row] for row in state.discussed],
        "last": state.last and state.last.to_dict(),
        "basket": list(map(_plain_line, state.basket)),
        "removed": list(map(_plain_line, state.removed)),
        "held": [act.to_dict() for act in state.held],
        "seen": [ids[row] for row in state.seen],
        "deferred": [[wish.to_dict() for wish in thing] for thing in state.deferred],
        "gift": state.gift,
        "set_aside": [wish.to_dict() for wish in state.set_aside],
        "lifted": [wish.to_dict() for wish in state.lifted],
    }


def from_dict(data: Mapping[str, Any], index: Snapshot) -> State:
    checked(data, _VERSIONED, "session state")
    if data["version"] != VERSION:
        raise VerbatimError(
            f"session state has version {data['version']}; this release reads version {VERSION}"
        )
    data = checked(data, _SCHEMA, "session state")
    question, order = data["question"], data.get("order")
    deferred = enumerate(data.get("deferred") or ())
    state = State(
        turn=data["turn"],
        ledger=Ledger().hear(_wishes(data["heard"], "heard", index), index),
        history={name: Asked(a["answers"], a["shrugs"]) for name, a in data["asked"].items()},
        question=Question(question, tuple(data["options"])) if question else None,
        entropy=data["entropy"],
        page=tuple(index.rows_of(data["page"])),
        passed=frozenset(index.rows_of(data["passed"])),
        rejected=frozenset(data["rejected"]),
        unavailable=frozenset(data["unavailable"]),
        leanings=dict(data["leanings"]),
        candidates=None if data.get("candidates") is None else FrozenMap(data["candidates"]),
        order=Sort(order.get("attribute"), order["descending"]) if order else None,
        offset=min(data.get("offset") or 0, index.size),
        obstacle=_wishes(data.get("obstacle") or (), "obstacle", index),
        has_a_leader=bool(data.get("has_a_leader")),
        focus=tuple(index.rows_of(data.get("focus") or ())),
        discussed=tuple(index.rows_of(data.get("discussed") or ())),
        last=_act(data["last"], _TALKS, "last", index) if data.get("last") else None,
        basket=tuple(map(_line, data.get("basket") or ())),
        removed=tuple(map(_line, data.get("removed") or ())),
        held=tuple(_act(act, _HELD, "held", index) for act in data.get("held") or ()),
        seen=tuple(index.rows_of(data.get("seen") or ())),
        deferred=tuple(_wishes(thing, f"deferred[{at}]", index) for at, thing in deferred if thing),
        gift=bool(data.get("gift")),
        set_aside=_wishes(data.get("set_aside") or (), "set_aside", index),
        lifted=_wishes(data.get("lifted") or (), "lifted", index),
    )
    if data.get("found_nothing"):
        state = state._replace(obstacle=tuple(w for w in state.ledger.wishes if not w.firm))
    return state if "basket" in data else _with_picks(state, data.get("chosen") or (), index)


def _with_picks(state: State, picks: Sequence[Mapping[str, Any]], index: Snapshot) -> State:
    """Release 0.1 stored picks with no options, and a choice that lacked its size as `last`."""
    lines = []
    for pick in picks:
        line = Line(pick["id"], pick.get("variant") or pick["id"], title=pick["id"])
        if options := options_of(line.id, index):
            variant = options.variant(line)
            sized = {name: pick["size"] for name in options.values if pick.get("size")}
            selection = options.in_order(sized | dict(variant.options if variant else {}))
            line = line._replace(options=selection, title=options.product.title)
        lines.append(line)
    state = state._replace(basket=tuple(dict.fromkeys(lines)))
    if not (isinstance(state.last, Choose) and state.last.about and state.question):
        return state
    basket = Basket(state, index)
    basket.apply([state.last])
    waiting = basket.waiting()
    return state._replace(basket=tuple(basket.lines), question=waiting[2] if waiting else None)


def _plain_line(line: Line) -> dict[str, Any]:
    replaces = line.replaces and _plain_key(line.replaces)
    return {**line._asdict(), **_plain_key(line.key), "replaces": replaces}


def _plain_key(key: LineKey) -> dict[str, Any]:
    return {"id": key[0], "variant": key[1], "options": dict(key[2])}


def _line(data: Mapping[str, Any]) -> Line:
    if not data["quantity"]:
        raise VerbatimError("session state.basket has a line with a quantity of 0")
    replaces = _key(data["replaces"]) if data.get("replaces") else None
    return Line(*_key(data), data["quantity"], data["turn"], data["title"], data["stock"], replaces)


def _key(data: Mapping[str, Any]) -> LineKey:
    return data["id"], data.get("variant"), tuple(data["options"].items())


def _act(data: Mapping[str, Any], kinds: Sequence[type[A]], place: str, index: Snapshot) -> A:
    by_name = {kind.__name__.lower(): kind for kind in kinds}
    if (kind := by_name.get(data["kind"])) is None:
        raise VerbatimError(f"session state.{place}.kind must be one of {', '.join(by_name)}")
    names = (each.name for each in fields(kind) if f"{each.name}?" in _ACT)
    given = {name: data[name] for name in names if data.get(name) is not None}
    for name, value in given.items():
        if name == "wish":
            given[name] = _wish(value, f"{place}.wish", index)
        elif isinstance(value, (list, tuple)):
            given[name] = (
                _wishes(value, f"{place}.wishes", index) if name == "wishes" else (*value,)
            )
    try:
        return kind(**given)
    except TypeError:
        raise VerbatimError(f"session state.{place} is not a whole act") from None


def _wishes(items: Sequence[Mapping[str, Any]], place: str, index: Snapshot) -> tuple[Wish, ...]:
    return tuple(_wish(wish, f"{place}[{at}]", index) for at, wish in enumerate(items))


def _wish(data: Mapping[str, Any], place: str, index: Snapshot) -> Wish:
    keys = (name.removesuffix("?") for name in _WISH)
    given = {key: data[key] for key in keys if data.get(key) is not None}
    wish = Wish.of(index.vocabulary, **given)
    if not 0 < wish.weight <= 1:
        raise VerbatimError(f"session state.{place}.weight must be above 0 and at most 1")
    if wish.about is PRICE and not wish.is_number:
        raise VerbatimError(f"session state.{place} is a budget with neither 'low' nor 'high'")
    return wish
