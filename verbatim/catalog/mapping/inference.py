"""Columns for the fields that no usual name was found for, told by their cells as well."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

from verbatim.catalog import names
from verbatim.catalog.mapping.values import figure, texts

_NAMES_OF_KINDS = ("label", "kind", "group", "class", "family", "section")
_NAMES_OF_RATINGS = ("rank", "score", "ratings", "note")
# Columns such as "Seller ID" and "Author Name" are about something other than the product.
_OTHER_THINGS = re.compile(
    r"user|customer|seller|shop|order|invoice|transaction|author|artist|owner|host|account|site"
    r"|location|country|city|region|file|sheet|contact|first|last|template|cat|dept|group|variant"
)
_TOP_RATING = 5


def inferred_columns(
    columns: Sequence[str], sample: Sequence[Mapping[str, Any]], known: Collection[str | None]
) -> Iterator[tuple[str, str]]:
    """A field and its column, for each field not yet `known` that a column evidently holds."""
    unused = [column for column in columns if not names.field_of(column)]

    @cache
    def cells(column: str) -> list[str]:
        return [" ".join(found) for record in sample if (found := texts(record.get(column)))]

    def variety(column: str) -> float:
        return len(set(cells(column))) / len(sample)

    def is_text(column: str) -> bool:
        wordy = [c for c in cells(column) if re.search(r"[^\W\d]{3}", c) and "://" not in c]
        return len(wordy) > len(sample) * 0.8

    def is_a_rating(column: str) -> bool:
        figures = [number for cell in cells(column) if (number := figure(cell)) is not None]
        is_in_range = all(0 <= number <= _TOP_RATING for number in figures)
        return is_in_range and not all(number.is_integer() for number in figures)

    def called(*keys: str) -> Iterator[str]:
        return (column for column in unused if names.key_of(column) in keys)

    def ending(*words: str) -> Iterator[str]:
        return (column for column in unused if _subject(column, words))

    # A sheet of laptops says "Laptop ID", "Laptop Name" and "Laptop Price".
    subjects = {
        _subject(column, ("id", "name", "title")) or names.key_of(column) for column in unused
    }
    prices = [column for column in ending("price") if _subject(column, ("price",)) in subjects]
    # With a price and nothing else to call a product by, the first column of names will do.
    can_guess = "description" not in known and ("price" in known or prices)
    varied = (c for c in unused if can_guess and not names.is_bookkeeping(c) and variety(c) > 0.5)
    candidates = {
        "id": (c for c in ending("id") if len(cells(c)) == len(sample) and variety(c) > 0.9),
        "title": chain(
            filter(is_text, ending("name", "title")), called("model"), filter(is_text, varied)
        ),
        "price": iter(prices if len(prices) == 1 else ()),
        "categories": (c for c in called(*_NAMES_OF_KINDS) if is_text(c) and variety(c) <= 0.5),
        "rating": filter(is_a_rating, called(*_NAMES_OF_RATINGS)),
        "rating_count": called("ratings", "votes"),
    }
    for field, found in candidates.items():
        if field not in known and (column := next(found, None)):
            unused.remove(column)
            yield field, column


def _subject(column: str, endings: Sequence[str]) -> str:
    """`laptop` for `Laptop ID`, if that could be the product."""
    words = names.words_of(column)
    if len(words) != 2 or words[1] not in endings:
        return ""
    subject = words[0]
    is_other = _OTHER_THINGS.fullmatch(subject) or names.is_bookkeeping(subject)
    return "" if is_other or names.field_of(subject) not in (None, "title") else subject
