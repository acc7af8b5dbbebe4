"""Which of a file's price columns can stand in for one another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from verbatim.catalog.money import currency_of, terms_of
from verbatim.catalog.names import ranked_field_of
from verbatim.catalog.report import quoted

_ABOUT_A_PRICE = re.compile(r"pric|preis|prix|precio|cost|amount", re.IGNORECASE)
_ABOUT_A_SCALE = re.compile(r"divisor|minor.?unit|fraction.?digits", re.IGNORECASE)


def comparable(columns: Sequence[str]) -> list[str]:
    """The columns in the first one's currency and terms, best first."""
    # A bare "Sale price" goes with any currency, but "Price" beside "Price (JPY)" has its own.
    with_currency = {_rank(column) for column in columns if currency_of(column)}
    currency = next((currency_of(c) for c in columns if _rank(c) in with_currency), "")
    terms: dict[int, str] = {}
    kept = (
        column
        for column in columns
        if currency_of(column) in ("", currency)
        and terms.setdefault(_rank(column), terms_of(column)) == terms_of(column)
    )
    return sorted(kept, key=_rank)


def doubts(read: Sequence[str], unread: Iterable[str]) -> Iterator[str]:
    """A note on each unread column that may hold the price, or change its meaning."""
    for column in unread:
        if read and _ABOUT_A_SCALE.search(column):
            yield f"prices are read as written, and {quoted(column)} is not applied to them"
        elif not read and _ABOUT_A_PRICE.search(column):
            yield f"{quoted(column)} is not read as the price; if it is, use --column price=NAME"


def _rank(column: str) -> int:
    return ranked_field_of(column)[1]
