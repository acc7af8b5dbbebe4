"""From a catalog row to the card of phrases that the scripted customer reads from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from verbatim.catalog.product import Row
from verbatim.lazy import regex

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
_BLANK = (None, "")
_BLANK_DETAIL: tuple[object, ...] = (*_BLANK, [])
_SEARCHED_FIELDS = ("title", "features", "details", "description", "categories", "store")
_GENERIC_CATEGORIES = ("", "clothing", "clothing shoes & jewelry")
_PRICE = regex(r"(?:\$|<=|under)\s*\d")
_SPACED = re.sub(rb"\W", b" ", bytes(range(256))).lower()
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
    [lines] = card_lines([row])
    hard = min(len(lines) - 1, 2)
    return Card(tuple(lines[:hard]), tuple(lines[hard:]))


def card_lines(rows: Sequence[Row]) -> list[list[str]]:
    """The same for many rows, each card as its `lines`."""
    found = list(map(material_and_color, list(map(_search_text, rows))))
    return list(map(_lines, rows, found))


def category_of(row: Row) -> str:
    """The category as the customer names it: the last two parts of the row's path."""
    path = row.get("categories") or ()
    return _category_name(_joined(",", path if isinstance(path, (list, tuple)) else [path]))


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
def _category_name(path: str) -> str:
    parts = map(str.strip, path.split(","))
    kept = [part for part in parts if part.lower() not in _GENERIC_CATEGORIES]
    return " ".join(kept[-2:]) or "clothing item"


def _lines(row: Row, found: tuple[str | None, str | None]) -> list[str]:
    material, color = found
    listed = _listed(row.get("features")) + _listed(row.get("details"))
    if material:
        listed.insert(0, material)
    if color:
        listed.insert(1, f"color: {color}")
    if row.get("price") not in _BLANK:
        listed.append(f"budget around ${row['price']}")
    lines: list[str] = []
    for raw in listed:
        if (line := as_line(str(raw))) and line not in lines:
            lines.append(line)
            if len(lines) == SLOTS:
                return lines
    lines = lines or [as_line(str(row.get("title") or "product"))]
    return lines if lines[2:] else [*lines, lines[0]]


def _listed(value: Any) -> list[object]:
    if isinstance(value, dict):
        return [f"{key}: {item}" for key, item in value.items() if item not in _BLANK_DETAIL]
    return [item for item in (value if isinstance(value, list) else [value]) if item not in _BLANK]


def _search_text(row: Row) -> str:
    parts: list[Any] = []
    for value in map(row.get, _SEARCHED_FIELDS):
        if isinstance(value, list):
            parts += value
        elif isinstance(value, dict):
            parts += chain(*value.items())
        elif value is not None:
            parts.append(value)
    return _joined(" ", parts)


def _joined(separator: str, parts: Sequence[Any]) -> str:
    try:
        return separator.join(parts)
    except TypeError:
        return separator.join(map(str, parts))


def material_and_color(text: str) -> tuple[str | None, str | None]:
    """The first of each to stand whole in `text`, as a case-blind regex would find them."""
    # `re` folds these four letters onto ASCII ones.
    if not text.isascii() and ("İ" in text or "ı" in text or "ſ" in text or "\u212a" in text):
        return _first_by_regex(MATERIALS, text), _first_by_regex(COLORS, text)
    # With a space for all but ASCII word characters, a search can skip from space to space.
    spaced = f" {text} ".encode("ascii", "replace").translate(_SPACED)
    material = color = None
    match = _EITHER.search(spaced)
    while match:
        start, end = match.span()
        if text[start - 1 : start].isalnum() or text[end - 2 : end - 1].isalnum():
            # What looked like a space is a letter such as "é".
            return _first_by_regex(MATERIALS, text), _first_by_regex(COLORS, text)
        if (word := match[1].decode()) in MATERIALS:
            material, match = word, None if color else _COLOR.search(spaced, end - 1)
        else:
            color, match = word, None if material else _MATERIAL.search(spaced, end - 1)
    return material, color


def _spaced(words: tuple[str, ...]) -> re.Pattern[bytes]:
    """Any of the words between spaces. Most spaces fail on the two letters that follow."""
    first, second = ("".join(sorted({word[at] for word in words})) for at in (0, 1))
    endings = "|".join(f"{word[2:]}(?<={word})" for word in words)
    return regex(f" ([{first}][{second}](?:{endings})) ".encode())


_MATERIAL, _COLOR, _EITHER = map(_spaced, (MATERIALS, COLORS, MATERIALS + COLORS))


def _first_by_regex(words: tuple[str, ...], text: str) -> str | None:
    match = re.search(rf"\b({'|'.join(words)})\b", text, re.IGNORECASE)
    return match[1].lower() if match else None


def as_line(line: str) -> str:
    """A bullet or detail as it stands on a card."""
    # Only the space is both whitespace and printable, so most lines need no splitting.
    if "  " in line or not line.isprintable():
        line = " ".join(line.split())
    return line.strip(" -;,.")[:_LINE_LENGTH].rstrip()
