"""Which of a file's price columns can stand in for one another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from verbatim.catalog.money import currency_of, terms_of
from verbatim.catalog.names import key_of, ranked_field_of
from verbatim.catalog.report import quoted

_ABOUT_A_PRICE = re.compile(r"pric|preis|prix|precio|cost|amount", re.IGNORECASE)
_ABOUT_A_SCALE = re.compile(r"(?:price|currency)*(?:divisor|minorunits?|fractiondigits)")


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


def doubts(unread: Iterable[str]) -> Iterator[str]:
    """For a file with no prices, a note on each column that may hold them."""
    for column in filter(_ABOUT_A_PRICE.search, unread):
        yield f"{quoted(column)} is not read as the price; if it is, use --column price=NAME"


@lru_cache(maxsize=4096)
def is_a_scale(column: str) -> bool:
    """Whether it says what a price is to be divided by, or how many of its digits are decimals."""
    return bool(_ABOUT_A_SCALE.fullmatch(key_of(column.rpartition(".")[2])))


def _rank(column: str) -> int:
    return ranked_field_of(column)[1]
