"""Prices as whole numbers of a currency's minor unit."""

from __future__ import annotations

from decimal import ROUND_HALF_UP, Decimal

from verbatim.mcp.jsonrpc import Json

CURRENCY_CODE = "^[A-Z]{3}$"

# ISO 4217 gives every other currency two places.
_PLACES = {
    code: places
    for places, codes in {
        0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
        3: "BHD IQD JOD KWD LYD OMR TND",
        4: "CLF UYW",
    }.items()
    for code in codes.split()
}


def minor_units(amount: float, currency: str) -> int:
    scaled = Decimal(str(amount)).scaleb(_PLACES.get(currency, 2))
    return int(scaled.to_integral_value(ROUND_HALF_UP))


def major_units(amount: float, currency: str) -> float:
    return float(Decimal(amount).scaleb(-_PLACES.get(currency, 2)))


def price(amount: float, currency: str) -> Json:
    return {"amount": minor_units(amount, currency), "currency": currency}
