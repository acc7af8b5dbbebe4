"""The numbers in a message, in digits or in words such as "a hundred and fifty"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verbatim.nlu.message import Message
from verbatim.text.tokens import number

_GROUP = 3
"""How many digits stand between two separators."""


class _Number(NamedTuple):
    value: float
    end: int


class Number(NamedTuple):
    start: int
    end: int
    value: float
    as_price: _Number | None
    """The other way to read it, which only a price would mean: "2k", "4 500", "one fifty"."""


def numbers(message: Message) -> Iterator[Number]:
    reader, reached = _Reader(message), 0
    for at, classes in enumerate(message.classes):
        may_open = at >= reached and (
            "NUMERAL" in classes or "TIMES" in classes or "SOME" in classes
        )
        if may_open and (found := reader.plain(at)):
            reached = found.end
            yield Number(at, found.end, found.value, reader.figure(at, found))


class _Reader:
    def __init__(self, message: Message) -> None:
        self._message = message
        self._word = message.word

    def plain(self, start: int) -> _Number | None:
        """The number that starts here, if one does."""
        if digits := self._tens(start):
            return self._with_fraction(start, self._scaled(digits))
        times = self._times(start)
        if 0 < times < 1:  # "Half an inch".
            end = start + 1 + self._message.has(start + 1, "ARTICLE")
            whole = self._in_words(end) or _Number(1.0, end)  # "Half a dozen".
            return _Number(times * whole.value, whole.end)
        is_adjective = self._word(start) == "grand" and self._word(start - 1) != "a"
        if times > 1 and not is_adjective:
            value, end = self._scaled(_Number(1.0, start))
            share = self._times(end + 2) if self._word(end) == "and" else 0  # "And a half".
            return _Number(value * (1 + share), end + 3) if 0 < share < 1 else _Number(value, end)
        if count := self._message.figure("SOME", start):  # "A couple of hundred".
            end = start + 1 + (self._word(start + 1) == "of")
            return self._scaled(_Number(count, end)) if self._times(end) > 1 else None
        return None

    def figure(self, start: int, plain: _Number) -> _Number | None:
        """The other way to read a number, if it is a price."""
        (value, end), word, following = plain, self._word(start), self._word(plain.end)
        if following == "k":
            return _Number(value * 1000, end + 1)
        whole, _, decimals = word.partition(".")
        if len(decimals) == _GROUP and 0 < len(whole.lstrip("0")) <= _GROUP:  # "1.299".
            return _Number(round(value * 1000), end)
        is_grouped = len(word) <= _GROUP == len(following.partition(".")[0])
        if word.isdigit() and is_grouped and (rest := number(following)) is not None:
            return _Number(value * 1000 + rest, end + 1)
        tens = self._in_words(end) if word.isalpha() and value < 10 else None
        if tens and tens.value >= 20:  # "One fifty".
            return _Number(value * 100 + tens.value, tens.end)
        return None

    def _with_fraction(self, start: int, whole: _Number) -> _Number:
        (value, end), word = whole, self._word(start)
        if word.isalpha() and 0 < self._times(end) < 1:  # "Three quarters".
            return _Number(value * self._times(end), end + 1)
        if self._word(end) == "and" and 0 < self._times(end + 2) < 1:  # "Two and a half".
            return _Number(value + self._times(end + 2), end + 3)
        if self._word(start - 1) == "between" and value < 10:  # "Between one and two hundred".
            return _Number(value * max(self._times(end + 2), 1), end)
        return whole

    def _scaled(self, count: _Number) -> _Number:
        """Carry "two" on into "two thousand three hundred and fifty"."""
        value, end = count
        while self._times(end) > max(value, 1) and value:
            value, end = value * self._times(end), end + 1
            if rest := self._in_words(end + (self._word(end) == "and")):
                is_hundreds = self._times(rest.end) == 100
                value += rest.value * (100 if is_hundreds else 1)
                end = rest.end + is_hundreds
        return _Number(value, end)

    def _tens(self, at: int) -> _Number | None:
        """One word's number, but "twenty" carries on into "twenty five"."""
        value = self._digits(at)
        if value is None:
            return None
        is_spelt = self._word(at).isalpha() and self._word(at + 1).isalpha()
        units = self._digits(at + 1) if is_spelt and value >= 20 else None
        return _Number(value + units, at + 2) if units and units < 10 else _Number(value, at + 1)

    def _in_words(self, at: int) -> _Number | None:
        return self._tens(at) if self._word(at).isalpha() else None

    def _digits(self, at: int) -> float | None:
        return number(self._message.terms[at]) if at < len(self._message) else None

    def _times(self, at: int) -> float:
        """What a word such as "hundred" or "half" multiplies by, or else 0."""
        return self._message.figure("TIMES", at) or 0.0
