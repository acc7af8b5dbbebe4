"""Each listing's currency, from its own cells and then from the rest of the file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from verbatim.catalog.currencies import YEN_OR_YUAN, possible_currencies, shared_sign
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.money import currencies_of
from verbatim.catalog.report import BadRow, Log, quoted

Currencies = tuple[str, ...]
"""The currencies that a record may be priced in; none if it doesn't say."""


def currencies_in(cells: Cells) -> Currencies:
    """What the price, the currency column and the price's header leave open between them."""
    columns = cells.columns("price")[:1]
    price = " ".join(text for text in texts(list(map(cells.at, columns))) if not text.isalpha())
    named = cells.text("currency")
    by_price, by_name = possible_currencies(price), possible_currencies(named)
    if not by_name and re.fullmatch("[A-Za-z]{3}", named):
        by_name = (named.upper(),)
    if by_price and by_name and set(by_price).isdisjoint(by_name):
        raise BadRow(f"the price {quoted(price)} is not in the row's currency, {quoted(named)}")
    possible: Currencies = ()
    for said in (by_price, by_name, *map(currencies_of, columns)):
        possible = tuple(code for code in possible if code in said) or possible or said
    return possible


def currency_codes(prices: Iterable[tuple[Currencies, float]], log: Log) -> dict[Currencies, str]:
    """The code for each way in which a file names a currency; its sign where it is left open."""
    in_file: dict[Currencies, list[float]] = {}
    for possible, price in prices:
        in_file.setdefault(possible, []).append(price)
    codes = {possible: _settled(possible, in_file) for possible in in_file}
    if len(found := sorted(set(codes.values()) - {""})) > 1:
        log.note(f"prices are in {', '.join(found)}, and are not converted")
    return codes


def _settled(possible: Currencies, in_file: Mapping[Currencies, Sequence[float]]) -> str:
    if not possible:
        stated = {_settled(each, in_file) for each in in_file if each}
        return stated.pop() if len(stated) == 1 else ""
    named = [code for code in possible if (code,) in in_file]
    if len(named) == 1:
        return named[0]
    if possible == YEN_OR_YUAN:  # The yen has no fractions.
        return "JPY" if all(float(price).is_integer() for price in in_file[possible]) else "CNY"
    # Beside other currencies a sign has its usual meaning, so that the rows can be told apart.
    is_mixed = any(each and each != possible for each in in_file)
    return possible[0] if is_mixed else shared_sign(possible)
