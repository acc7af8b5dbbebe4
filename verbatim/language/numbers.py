"""The numbers in a message, in digits or in words such as "a hundred and fifty"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.language.lattice import Span
from verbatim.text.tokens import number

_MAGNITUDES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "quarters": 0.25, "eighths": 0.125}
_OPENERS = frozenset({*_MAGNITUDES, *_FRACTIONS, "couple"})
_GROUP = 3


def numbers(words: Sequence[str], terms: Sequence[str]) -> Iterator[Span]:
    """A `NUMBER` for each, and a `FIGURE` for what only a price would mean, as "2k" or "4 500"."""
    reader, reached = _Reader(words, terms), 0
    for at, term in enumerate(terms):
        if at >= reached and (term[0] <= "9" or words[at] in _OPENERS):
            if found := reader.plain(at):
                value, reached = found
                if words[at:reached] not in (["one"], ["couple"]) or reader.word(at + 1) != "of":
                    yield Span(at, reached, "NUMBER", {"numbers": (value,)})
                if figure := reader.figure(at, *found):
                    yield Span(at, figure[1], "FIGURE", {"numbers": (figure[0],)})


class _Reader:
    def __init__(self, words: Sequence[str], terms: Sequence[str]) -> None:
        self._words = words
        self._terms = terms

    def word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else "."

    def plain(self, start: int) -> tuple[float, int] | None:
        word = self.word(start)
        if word in _FRACTIONS:
            return _FRACTIONS[word], start + 1 + (self.word(start + 1) in ("a", "an"))
        if word == "couple":
            value, end = 2.0, start + 1 + (self.word(start + 1) == "of")
            return self._scaled(value, end) if self.word(end) in _MAGNITUDES else None
        if word in _MAGNITUDES:
            return (
                self._scaled(1.0, start) if word != "grand" or self.word(start - 1) == "a" else None
            )
        if (found := self._tens(start)) is None:
            return None
        value, end = self._scaled(*found)
        if self.word(end) in _FRACTIONS and word.isalpha():
            return value * _FRACTIONS[self.word(end)], end + 1
        if self._words[end : end + 3] == ["and", "a", "half"]:
            return value + 0.5, end + 3
        if word.isdigit() and self.word(end).startswith("0.") and value < 100:
            return value + (number(self.word(end)) or 0), end + 1
        if self.word(start - 1) == "between" and self.word(end + 2) in _MAGNITUDES and value < 10:
            value *= _MAGNITUDES[self.word(end + 2)]  # "Between one and two hundred".
        return value, end

    def figure(self, start: int, value: float, end: int) -> tuple[float, int] | None:
        word, following = self.word(start), self.word(end)
        if following == "k":
            return value * 1000, end + 1
        whole, point, decimals = word.partition(".")
        if point and len(decimals) == _GROUP and 0 < len(whole.lstrip("0")) <= _GROUP:
            return round(value * 1000), end
        if word.isdigit() and len(word) <= _GROUP and len(following.partition(".")[0]) == _GROUP:
            rest = number(following)
            return None if rest is None else (value * 1000 + rest, end + 1)
        tens = self._tens(end) if word.isalpha() and following.isalpha() and value < 10 else None
        return (value * 100 + tens[0], tens[1]) if tens and tens[0] >= 20 else None  # "One fifty".

    def _scaled(self, value: float, end: int) -> tuple[float, int]:
        while (magnitude := _MAGNITUDES.get(self.word(end), 0)) > value > 0:
            value, end = value * magnitude, end + 1
            at = end + (self.word(end) == "and")
            if self.word(at).isalpha() and (rest := self._tens(at)):
                hundreds = self.word(rest[1]) == "hundred"
                value, end = value + rest[0] * (100 if hundreds else 1), rest[1] + hundreds
        return value, end

    def _tens(self, at: int) -> tuple[float, int] | None:
        """One word's number, but "twenty" carries on into "twenty five"."""
        if at >= len(self._terms) or (value := number(self._terms[at])) is None:
            return None
        in_words = value >= 20 and self.word(at).isalpha() and self.word(at + 1).isalpha()
        units = number(self._terms[at + 1]) if in_words else None
        return (value + units, at + 2) if units and units < 10 else (value, at + 1)
