"""The score to beat: keyword search on the last message, as the benchmark's starter agent does.

It has the column weights of the kit's starter, but breaks ties by id and not by row order.
"""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterable
from functools import cache
from typing import Any

from verbatim.catalog.product import Product, Row
from verbatim.catalog.reading import Catalog
from verbatim.errors import VerbatimError

_WEIGHTS = {
    "title": 6.0, "categories": 4.0, "features": 2.5,
    "details": 2.5, "store": 1.5, "description": 1.0,
}  # fmt: skip
_CREATE = f"CREATE VIRTUAL TABLE products USING fts5(id UNINDEXED, {', '.join(_WEIGHTS)})"
_INSERT = f"INSERT INTO products VALUES (?{', ?' * len(_WEIGHTS)})"
_SEARCH = (
    "SELECT id FROM products WHERE products MATCH ? "
    f"ORDER BY bm25(products, 0, {', '.join(map(str, _WEIGHTS.values()))}) LIMIT ?"
)
_TERM = re.compile(r"[a-z0-9]{2,}")
_MOST_TERMS = 40
_STOP_WORDS = frozenset((
    "an", "and", "are", "as", "at", "be", "but", "by", "for", "from", "in", "is", "it", "looking",
    "me", "my", "of", "on", "or", "please", "some", "that", "the", "this", "to", "want", "with",
    "would", "you",
))  # fmt: skip


class Starter:
    """Field-weighted BM25 from SQLite's FTS5: a full list every turn, and never a question.

    With `memoise`, a repeated message is answered from memory. That leaves the score alone and
    saves most of a run's time, but makes the latency meaningless.
    """

    def __init__(
        self, catalog: str | os.PathLike[str] | Iterable[Row], *, memoise: bool = False
    ) -> None:
        if isinstance(catalog, (str, os.PathLike)):
            catalog = (row for row, _ in Catalog(catalog))
        self._database = sqlite3.connect(":memory:")
        try:
            self._database.execute(_CREATE)
        except sqlite3.OperationalError as error:
            raise VerbatimError(f"the starter baseline needs SQLite with FTS5: {error}") from None
        # SQLite breaks ties by insertion order, which must not be the file's.
        self._database.executemany(_INSERT, sorted(map(_columns, catalog)))
        self._find = cache(self._search) if memoise else self._search

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> None:
        """Nothing to forget: no turn depends on an earlier one."""

    def respond(self, session_id: str, message: str, turn: int, top_k: int) -> dict[str, Any]:
        return {
            "message": "These match your words best.",
            "ask_attribute": None,
            "recommendations": [{"parent_asin": id} for id in self._find(message, top_k)],
        }

    def close(self) -> None:
        """Release the database."""
        self._database.close()

    def _search(self, message: str, limit: int) -> list[str]:
        words = dict.fromkeys(_TERM.findall(message.lower()))
        terms = [f'"{word}"' for word in words if word not in _STOP_WORDS][:_MOST_TERMS]
        if not terms:
            return []
        return [id for (id,) in self._database.execute(_SEARCH, (" OR ".join(terms), limit))]


def _columns(row: Row) -> tuple[str, ...]:
    product = Product.from_row(row)
    columns = (
        product.id,
        product.title,
        " ".join(product.categories),
        " ".join(product.features),
        " ".join(f"{key} {value}" for key, value in product.details.items()),
        product.brand,
        product.description,
    )
    # JSON can hold half a surrogate pair, which SQLite refuses.
    return tuple(text.encode(errors="replace").decode() for text in columns)
