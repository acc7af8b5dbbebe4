"""From a catalog row to the card of phrases that the scripted customer reads from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from verbatim.catalog.product import Row

ATTRIBUTES = (
    "category", "material", "color", "size", "style",
    "brand", "budget", "feature", "use_case", "other",
)  # fmt: skip
MATERIALS = (
    "cotton", "polyester", "leather", "fabric", "nylon", "spandex", "wool", "silk", "rayon",
)  # fmt: skip
COLORS = (
    "black", "white", "blue", "red", "pink", "green",
    "brown", "gray", "grey", "purple", "yellow", "orange",
)  # fmt: skip
SLOTS = 4

_LINE_LENGTH = 180
_SEARCHED_FIELDS = ("title", "features", "details", "description", "categories", "store")
_GENERIC_CATEGORIES = ("", "clothing", "clothing shoes & jewelry")
_PRICE = re.compile(r"(?:\$|<=|under)\s*\d")
_ATTRIBUTE_WORDS = (
    ("budget", ("budget",)),
    ("material", MATERIALS),
    ("color", ("color", "black", "white", "blue", "red", "pink", "green")),
    ("size", ("size", "sizing", "width", "wide", "narrow")),
    ("style", ("department", "style", "fit", "sleeve", "neck")),
    ("use_case", ("hiking", "running", "gym", "winter", "outdoor", "work")),
)


class Card(NamedTuple):
    """What the customer may disclose: hard constraints first, then soft preferences."""

    hard: tuple[str, ...]
    soft: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        return self.hard + self.soft


def card_of(row: Row) -> Card:
    """Replay the benchmark's derivation of a row's card."""
    lines: list[str] = []
    for raw in _raw_lines(row):
        line = _clean(raw)
        if line and line not in lines:
            lines.append(line)
            if len(lines) == SLOTS:
                break
    if not lines:
        lines.append(_clean(str(row.get("title") or "product")))
    return Card(tuple(lines[:2]), tuple(lines[2:] or lines[:1]))


def category_of(row: Row) -> str:
    """The category as the customer names it: the last two parts of the row's path."""
    path = row.get("categories") or ()
    return _category_name(tuple(map(str, path if isinstance(path, (list, tuple)) else [path])))


def attribute_of(line: str) -> str:
    """The question that draws this line out of the customer."""
    lowered = line.lower()
    if ("$" in lowered or "<=" in lowered or "under" in lowered) and _PRICE.search(lowered):
        return "budget"
    for attribute, words in _ATTRIBUTE_WORDS:
        for word in words:
            if word in lowered:
                return attribute
    return "feature"


@lru_cache(maxsize=4096)
def _category_name(path: tuple[str, ...]) -> str:
    parts = (part.strip() for entry in path for part in entry.split(","))
    kept = [part for part in parts if part.lower() not in _GENERIC_CATEGORIES]
    return " ".join(kept[-2:]) or "clothing item"


def _raw_lines(row: Row) -> Iterator[str]:
    listed = chain(_lines(row.get("features")), _lines(row.get("details")))
    text = _search_text(row)
    material, color = earliest_words((MATERIALS, COLORS), text)
    first = material or next(listed, None)
    if first is not None:
        yield first
    if color:
        yield f"color: {color}"
    yield from listed
    if row.get("price") not in (None, ""):
        yield f"budget around ${row['price']}"


def _lines(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        return (f"{key}: {item}" for key, item in value.items() if item not in (None, "", []))
    items = value if isinstance(value, list) else [value]
    return (str(item) for item in items if item not in (None, ""))


def _search_text(row: Row) -> str:
    parts: list[str] = []
    for field in _SEARCHED_FIELDS:
        value = row.get(field)
        if isinstance(value, str):
            parts.append(value)
        elif isinstance(value, dict):
            parts += [f"{key} {item}" for key, item in value.items()]
        elif isinstance(value, list):
            parts += map(str, value)
        elif value is not None:
            parts.append(str(value))
    return " ".join(parts)


def earliest_words(groups: Sequence[Sequence[str]], text: str) -> list[str | None]:
    """Of each group, the first word to stand whole in `text`, as a case-blind regex would find."""
    if not text.isascii() and ("İ" in text or "ı" in text or "ſ" in text or "\u212a" in text):
        # `re` folds these four letters onto ASCII ones.
        matches = (re.search(rf"\b({'|'.join(words)})\b", text, re.IGNORECASE) for words in groups)
        return [match[1].lower() if match else None for match in matches]
    # ASCII is far quicker to lower and to search, and "?" for the rest keeps every position.
    lowered = text.encode("ascii", "replace").lower().decode()
    return [_earliest(words, text, lowered) for words in groups]


def _earliest(words: Sequence[str], text: str, lowered: str) -> str | None:
    earliest = None
    for word in words:
        start = lowered.find(word) if word in lowered else -1
        while start >= 0:
            end = start + len(word)
            before, after = text[start - 1 : start], text[end : end + 1]
            if not (before.isalnum() or after.isalnum() or before == "_" or after == "_"):
                earliest, lowered = word, lowered[:start]
                break
            start = lowered.find(word, end)
    return earliest


def _clean(line: str) -> str:
    # Only the space is both whitespace and printable, so most lines need no splitting.
    if "  " in line or not line.isprintable():
        line = " ".join(line.split())
    return line.strip(" -;,.")[:_LINE_LENGTH].rstrip()
