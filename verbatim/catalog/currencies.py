"""Currencies, as ISO 4217 codes, from the codes, signs and names that shops write."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

CURRENCY_CODES = (
    "usd|eur|gbp|inr|cad|aud|nzd|chf|jpy|cny|rmb|sek|nok|dkk|pln|brl|mxn|ars|clp|czk|huf|ron|rub|"
    "uah|try|ils|aed|sar|zar|ngn|krw|hkd|twd|sgd|myr|idr|thb|vnd|php|pkr|kwd|bhd|omr|jod|qar|egp|"
    "isk|bgn|cop|kes|lkr|npr|bdt|kzt"
)
_DOLLARS = (
    "USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP", "BRL", "UYU",
    "DOP", "JMD", "TTD", "BSD", "BBD", "BZD", "BMD", "KYD", "XCD", "FJD", "NAD", "BND", "GYD",
)  # fmt: skip
YEN_OR_YUAN = ("JPY", "CNY")
_SHARED_SIGNS = ("$", "kr", "Rs", "元")

# The first to be found counts, so "C$" stands before "$". A shared sign lists its usual one first.
_SPELLINGS = {
    r"us ?\$|\$ ?us|us dollars?": ("USD",),
    r"ca?\$|can\$|\$ ?ca|canadian dollars?": ("CAD",),
    r"au?\$|australian dollars?": ("AUD",),
    r"nz\$": ("NZD",),
    r"hk\$": ("HKD",),
    r"sg?\$": ("SGD",),
    r"nt\$": ("TWD",),
    r"mx\$": ("MXN",),
    r"r\$|reais": ("BRL",),
    r"e£": ("EGP",),
    r"cn¥|yuan|renminbi": ("CNY",),
    r"jp¥|円|yen": ("JPY",),
    r"€|euros?": ("EUR",),
    r"£|pounds|sterling|pence": ("GBP",),
    r"₹": ("INR",),
    r"₩|원": ("KRW",),
    r"₽|руб|ro?ubles?": ("RUB",),
    r"₴|грн": ("UAH",),
    r"₺|tl": ("TRY",),
    r"₪": ("ILS",),
    r"₫": ("VND",),
    r"฿|baht": ("THB",),
    r"₱": ("PHP",),
    r"₦|naira": ("NGN",),
    r"zł|zlotys?": ("PLN",),
    r"kč": ("CZK",),
    r"lei": ("RON",),
    r"rm": ("MYR",),
    r"rp": ("IDR",),
    r"\$|dollars?": _DOLLARS,
    r"¥": YEN_OR_YUAN,
    r"元": ("CNY", "TWD", "HKD"),
    r"kr|kronor|kroner": ("SEK", "NOK", "DKK", "ISK"),
    r"rs|rupees?": ("INR", "PKR", "LKR", "NPR"),
}
# ISO 4217 gives every other currency two decimals.
_DECIMALS = {
    code: decimals
    for decimals, codes in (
        (0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"),
        (3, "BHD IQD JOD KWD LYD OMR TND"),
        (4, "CLF UYW"),
    )
    for code in codes.split()
}


def possible_currencies(text: str) -> tuple[str, ...]:
    """The currencies that a price or a name may be in, the usual one first. `$10 CAD` has one."""
    return _named_in(re.sub(r"[\d.,]+", " ", text).strip())


def currency_in(text: str) -> str:
    """The usual meaning of the currency that a text names, if any."""
    return next(iter(possible_currencies(text)), "")


def shared_sign(possible: tuple[str, ...]) -> str:
    """The sign that stands for all of these currencies, where nothing says which is meant."""
    return next((sign for sign in _SHARED_SIGNS if _named_in(sign) == possible), "")


def meanings_of(currency: str) -> frozenset[str]:
    """The codes that a product's currency may stand for, be it a code or a shared sign."""
    return frozenset(_named_in(currency) if currency in _SHARED_SIGNS else [currency.upper()])


def decimals_of(currency: str) -> int:
    """How many decimal places the currency's minor unit is."""
    return _DECIMALS.get(currency.upper(), 2)


@lru_cache(maxsize=4096)
def _named_in(words: str) -> tuple[str, ...]:
    words = unicodedata.normalize("NFKC", words).lower()
    if code := re.search(rf"(?<![a-z])(?:{CURRENCY_CODES})(?![a-z])", words):
        return (code[0].upper().replace("RMB", "CNY"),)
    # A sign may touch a word, as in "price$", but a name has to be a whole word.
    whole = r"(?:(?<![a-z])|(?![a-z]))(?:{})(?:(?![a-z])|(?<![a-z]))"
    return next((c for form, c in _SPELLINGS.items() if re.search(whole.format(form), words)), ())
