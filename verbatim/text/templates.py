"""The sentences that a shopper reads, as data that a shop can replace."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from verbatim.errors import VerbatimError
from verbatim.lazy import regex

LINK_FIELDS = ("id", "handle", "variant", "sku")

_FURTHER_FIELDS = {
    **dict.fromkeys(("found", "found.one", "found.many"), ("subject",)),
    "preferred": ("wishes",),
}
"""What a shop's own sentence may use, though the built-in one doesn't."""

_FIELD = regex(r"\{([^{}]*)\}")


@cache
def built_in_wording() -> dict[str, str]:
    path = Path(__file__).with_name("data") / "wording.json"
    wording: dict[str, str] = json.loads(path.read_text("utf-8"))
    return wording


def filled(template: str, values: Mapping[str, object]) -> str:
    """Only the template's own braces count, so a product's title stays text."""
    return _FIELD.sub(lambda field: str(values[field[1]]), template)


def check_template(template: object, fields: Collection[str], place: str) -> None:
    if not isinstance(template, str):
        raise VerbatimError(f"{place} must be text, not {type(template).__name__}")
    for field in _FIELD.findall(template):
        if field not in fields:
            allowed = ", ".join(f"{{{name}}}" for name in fields) or "none"
            raise VerbatimError(f"{place} has no field {{{field}}}; it may use {allowed}")


def check_wording(wording: Mapping[str, str]) -> None:
    """Any attribute may have a question of its own, under `ask.` and its name."""
    built_in = built_in_wording()
    for key, template in wording.items():
        like = built_in.get("ask" if str(key).startswith("ask.") else key)
        if like is None:
            raise VerbatimError(f"the wording has no sentence called {key!r}")
        fields = [*_FIELD.findall(like), *_FURTHER_FIELDS.get(key, ())]
        check_template(template, list(dict.fromkeys(fields)), f"the wording's {key!r}")
