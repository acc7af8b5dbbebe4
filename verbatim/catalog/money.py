"""The currency and the scale of a price, as its cell or its column's name gives them."""

from __future__ import annotations

import re
from functools import lru_cache

from verbatim.catalog.currencies import CURRENCY_CODES, currency_in, possible_currencies

HUNDREDTHS = "cents?|pence|pennies|centavos|centimes|paise"

_MULTIPLES = "hundreds?|thousands?|millions?|billions?|lakhs?|lacs?|crores?|grand|mio|mln|mrd|tsd"
_IN_HUNDREDTHS = re.compile(rf"\b(?:{HUNDREDTHS})\b|¢|[(\[](?:c|ct|p)[)\]]", re.IGNORECASE)
_IN_OTHER_UNITS = re.compile(
    rf"\b(?:{_MULTIPLES}|micros|minor)\b|(?<!\d)000|[(\[][$€£]? ?(?:k|m|mn|bn)[$€£]?[)\]]",
    re.IGNORECASE,
)
# A letter or two is a scale only straight after the number: not in "12 €/m", nor in "12 C$".
_SCALED = re.compile(
    rf"(?<![a-z])(?:{HUNDREDTHS}|{_MULTIPLES})\b|[¢千万萬億亿만]"
    r"|\d\s?[$€£]?(?:%|(?:[kmbp]|c(?!\$)|cts?|cr|mm|mn|mil|bn)\b)",
    re.IGNORECASE,
)
_PLAIN_WORDS = re.compile(rf"{CURRENCY_CODES}|to|from|rs|kr|us|[acer]", re.IGNORECASE)
_TERMS = re.compile(
    r"(?:/|\b(?:per|pro|par|por|an?)\s)\s?(?!(?:each|ea|piece|pce?|item|unit|pair|set|pack|box"
    r"|bottle|st[üu]?c?k?|pièce)\b)[^\W\d]"
    r"|\b(?:off|save|discount|deposit|down|extra|monthly|weekly|daily|yearly|pcm)\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"[(\[][^()\[\]]*[)\]]")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_|(?<=price)(?=[a-z])")


def is_scaled(cell: str) -> bool:
    """Whether the number is not the amount itself: `99c`, `1.2 million`, `20%`."""
    return bool(_SCALED.search(cell))


def has_terms(cell: str) -> bool:
    """Whether words change what the number means: `5 per kg`, `9/month`, `5 off`."""
    return bool(_TERMS.search(cell))


def has_remark(cell: str) -> bool:
    """Whether there are words besides a currency: `5 each`, `5 incl. VAT`."""
    return not all(map(_PLAIN_WORDS.fullmatch, re.findall(r"[^\W\d_]+", cell)))


@lru_cache(maxsize=4096)
def currencies_of(column: str) -> tuple[str, ...]:
    return possible_currencies(_spaced(column))


@lru_cache(maxsize=4096)
def currency_of(column: str) -> str:
    return currency_in(_spaced(column))


@lru_cache(maxsize=4096)
def is_in_hundredths(column: str) -> bool:
    return bool(_IN_HUNDREDTHS.search(_spaced(column)))


@lru_cache(maxsize=4096)
def is_in_other_units(column: str) -> bool:
    """Thousands, millionths and so on, which are written in too many ways to be trusted."""
    return bool(_IN_OTHER_UNITS.search(_spaced(column)))


def terms_of(column: str) -> str:
    """What sets a price column apart from another of its name: a currency, `(net)`, `(per kg)`."""
    brackets = [part for part in _BRACKETED.findall(column) if not is_in_hundredths(part)]
    return currency_of(column) + "".join(brackets).casefold()


def _spaced(column: str) -> str:
    return _WORD_BREAK.sub(" ", column)
