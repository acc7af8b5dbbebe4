"""A message as tokens: spelling repaired, stemmed, and with its numbers read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verbatim.index.index import Index
from verbatim.text.spelling import repair
from verbatim.text.tokens import tokens

CLAUSE_MARKS = frozenset(".,;:!?()\n-—–")
_MAGNITUDES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_BEFORE_A_PRICE = frozenset({
    "under", "below", "to", "upto", "within", "than", "around", "about", "max", "budget",
    "rs", "inr", *"$€£₹",
})  # fmt: skip
_LONGEST_NUMBER = 15
_EVERYDAY_SHARE = 0.01
_RARER_BY = 500


class Number(NamedTuple):
    start: int
    end: int
    value: float


class Sentence:
    """`words` and `terms` run in step, and marks stand in both as they are."""

    def __init__(self, text: str, index: Index, *, repair_typos: bool) -> None:
        term = index.vocabulary.normaliser.term
        self.words = tokens(text)
        self.second_guesses: list[str] = []
        """Common words one slip from a word that was left alone because a few listings use it."""
        if repair_typos:
            repaired = {word: self._repaired(word, index) for word in dict.fromkeys(self.words)}
            self.words = [repaired[word] for word in self.words]
        self.terms = list(map(term, self.words))

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """The word at a position, or a full stop beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else "."

    def around(self, start: int, step: int, limit: int) -> Iterator[int]:
        """Up to `limit` positions from `start`, in one direction and within the clause."""
        for at in range(start, start + step * limit, step):
            if self.word(at) in CLAUSE_MARKS:
                return
            yield at

    def numbers(self) -> list[Number]:
        """Every number, in digits or in words such as "a hundred and fifty"."""
        found: list[Number] = []
        for at, term in enumerate(self.terms):
            starts = term[0].isdigit() or self.words[at] in ("one", "hundred", "thousand")
            if starts and (not found or at >= found[-1].end) and (number := self._number(at)):
                found.append(number)
        return found

    def _number(self, start: int) -> Number | None:
        word = self.words[start]
        priced = self.word(start - 1) in _BEFORE_A_PRICE
        if word.endswith("k") and (thousands := _decimal(word[:-1])):
            return Number(start, start + 1, thousands * 1000) if priced else None
        value = 1.0 if word in _MAGNITUDES else self._digits(start)
        if value is None:
            return None
        if priced and self.word(start + 1) == "k":
            return Number(start, start + 2, value * 1000)
        end = start if word in _MAGNITUDES else start + 1
        if word in _MAGNITUDES and "couple" in (self.word(start - 1), self.word(start - 2)):
            value = 2.0
        elif word.isalpha():
            value, end = self._with_units(value, end)
        priced = priced or self.word(end + 1) in ("max", "tops", "dollars", "bucks", "quid")
        tens = self._digits(end) if priced and self.word(end).isalpha() and value < 10 else None
        if tens and tens >= 20:  # "Under one fifty".
            tens, end = self._with_units(tens, end + 1)
            value = value * 100 + tens
        while (magnitude := _MAGNITUDES.get(self.word(end), 0)) > value:
            value, end = value * magnitude, end + 1
            at = end + (self.word(end) == "and")
            if self.word(at).isalpha() and (rest := self._digits(at)):
                rest, end = self._with_units(rest, at + 1)
                if self.word(end) == "hundred":
                    rest, end = rest * 100, end + 1
                value += rest
        if " ".join(self.words[end : end + 3]) in ("and a half", "1 / 2"):
            value, end = value + 0.5, end + 3
        if self.word(start - 1) == "between" and self.word(end + 2) in _MAGNITUDES and value < 10:
            value *= _MAGNITUDES[self.word(end + 2)]  # "Between one and two hundred".
        return None if word == "one" and value == 1 else Number(start, end, value)

    def _with_units(self, tens: float, end: int) -> tuple[float, int]:
        """Carry "twenty" on into "twenty five"."""
        units = self._digits(end) if tens >= 20 and self.word(end).isalpha() else None
        return (tens + units, end + 1) if units and units < 10 else (tens, end)

    def _digits(self, at: int) -> float | None:
        return 1.0 if self.words[at] == "one" else _decimal(self.terms[at])

    def _repaired(self, word: str, index: Index) -> str:
        vocabulary, words = index.vocabulary, index.words
        term = vocabulary.normaliser.term
        base = word.removesuffix("ish")
        if base != word and len(base) > 3 and words.count(term(base)) > words.count(term(word)):
            return word if word in vocabulary.spelt else base
        if not word.isalpha() or vocabulary.knows(word):
            return word

        def frequency(guess: str) -> float:
            everyday = guess in vocabulary.function_words or term(guess) in vocabulary.chatter
            return words.count(term(guess)) + 1 + everyday * len(index) * _EVERYDAY_SHARE

        listed = words.count(term(word)) or index.quotes.holds(term(word))
        if listed * _RARER_BY > len(index):
            return word
        guess = repair(word, words.lexicon, frequency)
        if guess == word and word.endswith("s"):
            guess = repair(word[:-1], words.lexicon, frequency) + "s"
        if listed and guess != word and words.count(term(guess)) > listed * _RARER_BY / 10:
            self.second_guesses.append(guess)
        return word if listed else guess


def _decimal(text: str) -> float | None:
    plain = text.isascii() and len(text) <= _LONGEST_NUMBER
    return float(text) if plain and text.replace(".", "", 1).isdigit() else None
