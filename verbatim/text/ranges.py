"""The years and the ages that a text says a product is for: "2012-15", "Ages 3+", "6-12M"."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from verbatim.lazy import regex

FIRST_YEAR, LAST_YEAR = 1900, 2049
MONTHS = 12

_TO = r"\s?(?:[-–—]|to|through|thru)\s?"
_ONWARDS = (
    r"\s?(?:\+|plus\b|(?:and|&|or|-)\s?(?:up|over|above|older|newer|later|on|present)\b|onwards?\b)"
)
_YEAR = r"(?:19\d\d|20[0-4]\d)"
_YEARS = regex(
    rf"(?<![\w.$#-])(?P<low>{_YEAR})(?:-\d\d-\d\d|{_TO}(?P<high>{_YEAR}|\d\d)|(?P<open>{_ONWARDS}))?"
    r"(?![\w%]|\.\d)\s?(?P<next>[a-z]*)",
    re.IGNORECASE,
)
_AGE, _PERIOD = r"\d\d?(?:\.5)?", r"(?:\s?-?(?:(?:year|yr|month|mo|mth)s?|[ymt])\b)"
_AGES = regex(
    rf"(?=[0-9bn])(?<![\w.$])(?P<low>{_AGE}|birth|newborn)"
    rf"(?P<first>{_PERIOD})?(?:{_TO}(?P<high>{_AGE})(?!\d)|(?P<plus>\+))?(?P<unit>{_PERIOD})?"
    rf"(?P<old>[ -]olds?\b| of age)?(?P<open>{_ONWARDS})?\s?(?P<next>[a-z]*)",
    re.IGNORECASE,
)
_CUE = regex(r"\bage[sd]?\b(?: range| group)?\W{0,3}$", re.IGNORECASE)
_TOO_YOUNG = regex(
    r"\bnot (?:\w+ ){0,3}(?:child|kid|bab|anyone|infant|those|age)\w* "
    rf"(?:under|below|younger than) (?:the age of |age )?(?P<low>{_AGE})(?P<unit>{_PERIOD})?",
    re.IGNORECASE,
)
_CHILD = regex(r"\b(?:child|kid|bab|boy|girl|toddler|infant|teen)", re.IGNORECASE)
_SIGNS = (
    "age",
    "year",
    "yr",
    "month",
    "mos",
    "mth",
    "old",
    " up",
    "+",
    "under",
    "below",
    "younger",
)
_OF_TIME = frozenset(("warranty", "guarantee", "supply", "life", "shelf", "lifespan", "of"))


class Range(NamedTuple):
    """From `low` to `high`, as some `words` say. A warning only rules out what is below."""

    low: float
    high: float
    words: str
    is_warning: bool = False


def is_year(number: float) -> bool:
    return number % 1 == 0 and FIRST_YEAR <= number <= LAST_YEAR


def years_in(text: str) -> Iterator[tuple[Range, str]]:
    """Each year or run of years, with the word after it, which may show it to be a quantity."""
    for found in _YEARS.finditer(text):
        low = int(found["low"])
        high = math.inf if found["open"] else int(found["high"] or low)
        if high < 100:  # 1998-02
            high = low + (high - low) % 100
        if high == math.inf or low <= high <= LAST_YEAR:
            yield Range(low, high, _words(found)), found["next"].lower()


def ages_in(
    text: str, *, of_age: bool = False, of_size: bool = False, is_title: bool = False
) -> Iterator[Range]:
    """Ages in years. A bare "3+" or "4T" is one only in a text that is `of_age` or `of_size`."""
    lowered = text.lower()
    if not (of_age or of_size or any(map(lowered.__contains__, _SIGNS))):
        return
    for found in _TOO_YOUNG.finditer(text) if "not " in lowered else ():
        text = text.replace(found[0], "")
        yield Range(_in_years(found["low"], found["unit"]), math.inf, found[0], is_warning=True)
    for found in _AGES.finditer(text):
        unit, is_open = (
            (found["unit"] or found["first"] or "").lower(),
            found["plus"] or found["open"],
        )
        is_span = bool(found["high"] or is_open)
        if not (is_span or of_size):
            continue
        is_cued = of_age or found["old"] or _CUE.search(text[: found.start()][-20:])
        is_spelt = len(unit.strip(" -")) > 1 or found["open"]
        is_for_a_child = (
            is_spelt and (is_title or _CHILD.search(text)) and found["next"].lower() not in _OF_TIME
        )
        is_timed = unit or not found["next"] or found["next"].lower() in ("for", "and", "kids")
        if (of_size and unit) or (is_span and (is_cued or (is_for_a_child and is_timed))):
            low = _in_years(found["low"], found["first"] or unit)
            high = math.inf if is_open else _in_years(found["high"] or found["low"], unit)
            if low <= high:  # A child is 5 until they turn 6.
                yield Range(low, high + (0 if "m" in unit else 0.99), _words(found))


def _in_years(number: str, unit: str | None) -> float:
    figure = 0.0 if number.isalpha() else float(number)
    return figure / MONTHS if "m" in (unit or "").lower() else figure


def _words(found: re.Match[str]) -> str:
    return found.string[found.start() : found.start("next")].strip()
