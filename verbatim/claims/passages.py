"""A listing, cut into the pieces that can be quoted."""

from __future__ import annotations

from collections.abc import Iterator
from operator import add
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.lazy import regex

TITLE, BRAND, CATEGORIES = "title", "brand", "categories"
DETAILS, FEATURES, DESCRIPTION = "details", "features", "description"
LONGEST_QUOTE = 400

_LONGEST_WHOLE_BULLET = 200
_CLAUSE_END = regex(r" [-–—|] |[,;] ?(?!\d{3})|\| ?|[()]")
# The full stop of "approx. 3 oz", "No. 5" or "U.S. made" ends nothing. A question keeps its answer.
_SENTENCE_END = regex(
    r"([.!\n])(?:(?<=\n)(?<![?\n]\n)(?<![?\n]\s\n)|(?<!\n)(?<!\bapprox\.)"
    r"(?!(?<=\b[Nn]o\.)(?<!: No\.) ?\d)(?<!(?<!\d )\b[a-zA-Z]\.)(?!(?<= \d\.) \d[a-z])"
    r"(?:\s+|(?<=[a-z)].)(?=[A-Z][a-z])))"
)


class Passage(NamedTuple):
    """`text` stands in the product's `field` letter for letter. A detail has its name as `key`."""

    field: str
    text: str
    key: str = ""


def passages(product: Product) -> Iterator[Passage]:
    """The most telling fields first. A short bullet stays whole, and prose goes by sentences."""
    yield Passage(TITLE, product.title)
    if product.brand:
        yield Passage(BRAND, product.brand, BRAND)
    yield from (Passage(CATEGORIES, name, "category") for name in product.categories[-2:][::-1])
    yield from (Passage(DETAILS, value, name) for name, value in product.details.items())
    for bullet in product.features:
        parts = _sentences(bullet) if len(bullet) > _LONGEST_WHOLE_BULLET else [bullet]
        yield from (Passage(FEATURES, part) for part in parts)
    yield from (Passage(DESCRIPTION, part) for part in _sentences(product.description))


def excerpt(text: str, around: str = "") -> str:
    """As much of a text as a reply can quote, in whole words, with the words `around` in it."""
    if len(text) <= LONGEST_QUOTE:
        return text
    start = max(text.find(around) - LONGEST_QUOTE // 2, 0)
    part = text[start : start + LONGEST_QUOTE]
    part = part.split(" ", 1)[-1] if start else part
    return (part.rsplit(" ", 1)[0] if start + LONGEST_QUOTE < len(text) else part).strip(" ,;")


def clauses(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _CLAUSE_END.split(text))))


def _sentences(text: str) -> list[str]:
    parts = _SENTENCE_END.split(text)
    return list(filter(None, map(str.strip, map(add, parts[::2], [*parts[1::2], ""]))))
