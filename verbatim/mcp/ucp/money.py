"""Prices as whole numbers of a currency's minor unit."""

from __future__ import annotations

from decimal import ROUND_HALF_UP, Decimal

from verbatim.catalog.currencies import decimals_of
from verbatim.json_schema import Json

CURRENCY_CODE = "^[A-Z]{3}$"


def minor_units(amount: float, currency: str) -> int:
    scaled = Decimal(str(amount)).scaleb(decimals_of(currency))
    return int(scaled.to_integral_value(ROUND_HALF_UP))


def major_units(amount: float, currency: str) -> float:
    return float(Decimal(amount).scaleb(-decimals_of(currency)))


def price(amount: float, currency: str) -> Json:
    return {"amount": minor_units(amount, currency), "currency": currency}
