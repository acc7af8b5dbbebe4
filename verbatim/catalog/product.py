"""A catalog row, and the tidy view of it that the rest of the library reads."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Row = Mapping[str, Any]
"""A product in the official schema. It may also hold `url`, `image` and `highest_price`."""

_SUMMARY_LENGTH = 600
_TOO_LARGE = 2.0**63
_ONE_AMOUNT = re.compile(r"[^\d-]*(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?\D*")


@dataclass(frozen=True)
class Product:
    """One product. A detail that differs between variants lists its values with commas."""

    id: str
    title: str
    brand: str
    categories: tuple[str, ...]
    features: tuple[str, ...]
    details: Mapping[str, str]
    description: str
    price: float | None
    highest_price: float | None
    rating: float | None
    rating_count: int
    url: str | None
    image: str | None

    @classmethod
    def from_row(cls, row: Row) -> Product:
        """Read a row leniently: any value but the id may be missing or oddly typed."""
        details, features = row.get("details"), _texts(row.get("features"))
        if type(details) is not dict and not isinstance(details, Mapping):
            details, features = {}, features + _texts(details)
        price = amount(row.get("price"))
        return cls(
            id=str(row["parent_asin"]).strip(),
            title=_text(row.get("title")),
            brand=_text(row.get("store")),
            categories=_texts(row.get("categories")),
            features=features,
            details={
                str(key): text
                for key, value in details.items()
                if (text := value if type(value) is str else _text(value))
            },
            description=_text(row.get("description"), " "),
            price=price,
            highest_price=amount(row.get("highest_price")) or price,
            rating=amount(row.get("average_rating")),
            rating_count=rating_count(row),
            url=_text(row.get("url")) or None,
            image=_text(row.get("image")) or None,
        )

    @property
    def summary(self) -> str:
        """The text that stands for this product when a model reads it."""
        parts = (self.title, " ".join(self.categories[-2:]), *self.features, self.description)
        return ". ".join(filter(None, parts))[:_SUMMARY_LENGTH]


def rating_count(row: Row) -> int:
    """How many ratings the row has; 0 if it doesn't say."""
    return int(amount(row.get("rating_number")) or 0)


def amount(value: object) -> float | None:
    """The one non-negative number in a value such as `12`, `"from 12.99"` or `"$1,200"`."""
    if value is None:
        return None
    if isinstance(value, str):
        match = _ONE_AMOUNT.fullmatch(value)
        value = float(match[1].replace(",", "") + (match[2] or "")) if match else None
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return None
    return float(value) if 0 <= value < _TOO_LARGE else None


def _text(value: object, separator: str = ", ") -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else separator.join(_texts(value))


def _texts(value: object) -> tuple[str, ...]:
    if type(value) is not list and isinstance(value, Mapping):
        return tuple(f"{key}: {item}" for key, item in value.items())
    items = value if isinstance(value, (list, tuple)) else (value,)
    return tuple([str(item) for item in items if item is not None and item != ""])
