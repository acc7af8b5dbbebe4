"""Where an agent breaks the contract, which the official loop passes over in silence."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypeGuard

from verbatim.script.card import ATTRIBUTES

TOKEN_COUNTS = ("prompt_tokens", "completion_tokens")
UNUSABLE = "the reply is not a dict with a string message"

_REPLY_KEYS = ("message", "ask_attribute", "recommendations", "usage")
_ITEM_KEYS = ("parent_asin", "score")
_MOST_RECOMMENDATIONS = 100

_Found = Iterator[tuple[str, object]]


class Fault(NamedTuple):
    """What was wrong and what came of it. Faults of one `kind` are counted together."""

    kind: str
    example: str = ""

    def __str__(self) -> str:
        return f"{self.kind} (such as {self.example})" if self.example else self.kind


def is_usable(reply: object) -> TypeGuard[dict[str, Any]]:
    """Whether the benchmark reads this reply at all."""
    return isinstance(reply, dict) and isinstance(reply.get("message"), str)


def id_of(item: object) -> str:
    """A recommendation's id as the benchmark reads it."""
    id = item.get("parent_asin", "") if isinstance(item, dict) else item
    try:
        return str(id).strip()
    except Exception:  # The agent's own class may fail to print; that is its fault, not ours.
        return f"<unprintable {type(id).__name__}>"


def is_token_count(value: object) -> bool:
    """Whether the benchmark adds this to the reported usage."""
    return isinstance(value, int) and value >= 0


def faults_in(reply: Mapping[str, Any], catalog: Container[str]) -> tuple[Fault, ...]:
    """Each kind of fault in a usable reply, once."""
    examples: dict[str, object] = {}
    for kind, example in (
        *_stray_keys("the reply", reply, _REPLY_KEYS),
        *_in_question(reply.get("ask_attribute")),
        *_in_recommendations(reply.get("recommendations"), catalog),
        *_in_usage(reply.get("usage")),
    ):
        examples.setdefault(kind, example)
    return tuple(Fault(kind, reprlib.repr(example)) for kind, example in examples.items())


def tally(faults: Iterable[Fault]) -> dict[str, int]:
    """How often each kind occurred, commonest first, each worded with its first example."""
    first: dict[str, Fault] = {}
    counts = Counter(first.setdefault(fault.kind, fault) for fault in faults)
    return {str(fault): count for fault, count in counts.most_common()}


def _in_question(asked: object) -> _Found:
    if isinstance(asked, str) and asked:
        if asked not in ATTRIBUTES:
            yield "ask_attribute is not one of the ten, so it counts as 'other'", asked
    elif asked is not None:
        yield "ask_attribute is neither an attribute nor None, so nothing is asked", asked


def _in_recommendations(items: object, catalog: Container[str]) -> _Found:
    if not isinstance(items, list):
        yield "recommendations is missing or not a list, so nothing is shown", items
        return
    if len(items) > _MOST_RECOMMENDATIONS:
        yield f"there are more than {_MOST_RECOMMENDATIONS} recommendations", len(items)
    seen = set()
    for item in items[:_MOST_RECOMMENDATIONS]:
        if isinstance(item, dict):
            if "parent_asin" not in item:
                yield "a recommendation has no 'parent_asin' key, so it is dropped", item
                continue
            yield from _stray_keys("a recommendation", item, _ITEM_KEYS)
            if not isinstance(item.get("score"), Real | None):
                yield "a recommendation's score is not a number", item["score"]
        id = id_of(item)
        if id not in catalog:
            yield "an id is unknown to the catalog, so it is dropped", id
        elif id in seen:
            yield "an id is repeated, so it counts once", id
        seen.add(id)


def _in_usage(usage: object) -> _Found:
    if isinstance(usage, dict):
        yield from _stray_keys("usage", usage, TOKEN_COUNTS)
        for key in TOKEN_COUNTS:
            if not is_token_count(usage.get(key, 0)):
                yield "a token count is not a whole number of 0 or more, so it is 0", usage[key]
    elif usage is not None:
        yield "usage is not a dict, so it is ignored", usage


def _stray_keys(owner: str, found: Mapping[str, Any], allowed: tuple[str, ...]) -> _Found:
    if stray := [key for key in found if key not in allowed]:
        yield f"{owner} has keys outside the contract, which are ignored", stray
