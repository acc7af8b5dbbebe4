"""Which numbers in a message are money, and what they say about the price."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from verbatim.language.sentence import CLAUSE_MARKS, Number, Sentence
from verbatim.text.vocabulary import Vocabulary

_SIGNS = frozenset("$€£₹¥")
_NEGATORS = frozenset({
    "no", "not", "never", "nothing", "without", "refuse", "hate", "avoid", "cant", "cannot",
    "dont", "doesnt", "wont", "wouldnt", "shouldnt", "mustnt", "isnt", "couldnt",
})  # fmt: skip
_BOUNDS = {"cap": "floor", "floor": "cap"}
_JOINERS = ("to", "-", "–", "or", "and")
_REACH = 8
_SPENT = re.compile(r"\b(paid|spent|my (last|old|previous))\b")
_HAVING = ("have", "got", "only")
_LEAST_OFFHAND, _LEAST_RANGE, _WIDE_RANGE = 8, 25, 1.3
_AGES = range(30, 90, 5)


class Budget(NamedTuple):
    """Tokens `start` to `end` bound the price. A rough figure has `low` equal to `high`."""

    start: int
    end: int
    low: float | None
    high: float | None


class BudgetFinder:
    """`capped` is whether a cap stands, which a bare amount of money then revises."""

    def __init__(
        self, sentence: Sentence, vocabulary: Vocabulary, asked: str | None, *, capped: bool = False
    ) -> None:
        self._capped = capped
        self._sentence = sentence
        self._vocabulary = vocabulary
        self._asked = asked
        self._roles: list[str | None] = [None] * (len(sentence) + 3)
        for start, end, role in vocabulary.amounts.scan(sentence.words):
            self._roles[start:end] = [role] * (end - start)
        for at, word in enumerate(sentence.words):
            if word.endswith("s") and self._roles[at] is None:
                self._roles[at] = vocabulary.amounts.meanings.get(word[:-1])
            elif word in _SIGNS or word in ("<", ">"):
                self._roles[at] = {"<": "cap", ">": "floor"}.get(word, "currency")

    def find(self, numbers: list[Number]) -> Iterator[Budget]:
        reached = 0
        for first, following in zip(numbers, [*numbers[1:], None], strict=True):
            if first.start >= reached:
                last = following if following and self._is_range(first, following) else first
                budget = self._budget(first, last, reached)
                reached = budget.end if budget else last.end
                if budget:
                    yield budget

    def _is_range(self, first: Number, second: Number) -> bool:
        gap = range(first.end, min(second.start, first.end + _REACH))
        words = [self._sentence.words[at] for at in gap if self._roles[at] != "currency"]
        joined = bool(words) and words[0] in _JOINERS and words[1:] in ([], ["a"])
        return joined and first.value < second.value

    def _budget(self, first: Number, last: Number, earliest: int) -> Budget | None:
        roles, sentence = self._roles, self._sentence
        start = first.start - (roles[first.start - 1] == "currency" and first.start > earliest)
        end = last.end + (sentence.word(last.end) == "ish" and roles[last.end + 1] == "currency")
        end += roles[end] == "currency" and not self._is_number(end + 1)
        before = [at for at in sentence.around(start - 1, -1, _REACH) if at >= earliest]
        after = list(sentence.around(end, 1, _REACH))
        tag = end + len(after) + 1
        if sentence.word(tag - 1) == "," and roles[tag] == "cap":
            after += [tag] * (sentence.word(tag + 1) in CLAUSE_MARKS)
        lead, trail = self._cue(before), self._cue(after, trailing=True)
        cues = [roles[at] for at in (*lead, *trail)]
        bound = next((role for role in cues if role in _BOUNDS), None)
        cues += ["rough"] * (sentence.word(last.end) == "ish")
        if bound is None and _SPENT.search(" ".join(sentence.words[at] for at in before[::-1])):
            return None
        money = "money" in (roles[at] for at in (*before, *after))
        if "currency" not in roles[start:end]:
            alone = not any(map(self._is_content, (*before, *after)))
            # Sizes and lengths come in narrow ranges of small numbers, and prices don't.
            wide = last.value >= max(first.value * _WIDE_RANGE, _LEAST_RANGE)
            wide = wide and (not self._is_content(end) or sentence.word(end) == "range")
            offhand = "rough" in cues or (first is not last and (alone or wide))
            hinted = bound is not None or (offhand and last.value >= _LEAST_OFFHAND)
            expected = money or self._asked == "budget"
            if self._is_age(before, first) or not self._is_price(before, end, expected, hinted):
                return None
        money = money or self._capped or sentence.word(start - 1) in _HAVING

        start, end = min(lead, default=start), max(trail, default=end - 1) + 1
        if "excess" in cues:
            bound = "cap"
        elif bound and lead and (negator := self._negator(start, earliest)) is not None:
            start, bound = negator, _BOUNDS[bound]
        elif bound is None and ("rough" in cues or "or" in sentence.words[first.end : last.start]):
            middle = (first.value + last.value) / 2
            return Budget(start, end, middle, middle)
        elif bound is None and first is last and (money or self._asked == "budget"):
            bound = "cap"
        low = None if bound == "cap" else first.value
        return Budget(start, end, low, None if bound == "floor" else last.value)

    def _cue(self, positions: list[int], trailing: bool = False) -> list[int]:
        """The cue words that only function words and chatter part from the amount."""
        found = []
        for at in positions:
            role = self._roles[at]
            if role in ("cap", "floor", "rough", "excess"):
                found.append(at)
            elif trailing and (role == "currency" or self._is_number(at)):
                return []  # The cue belongs to the next amount.
            elif self._is_content(at) or self._is_number(at) or (found and not trailing):
                break
        return found

    def _negator(self, start: int, earliest: int) -> int | None:
        for at in self._sentence.around(start - 1, -1, min(_REACH, start - earliest)):
            if self._sentence.words[at] in _NEGATORS:
                return at
            if self._is_content(at) or self._sentence.terms[at] in self._vocabulary.problems:
                break
        return None

    def _is_price(self, before: list[int], end: int, expected: bool, hinted: bool) -> bool:
        """Whether an amount with no currency is a price rather than a measurement or a count."""
        word, following = self._sentence.word(end), self._sentence.word(end + 1)
        counted = word.endswith("s") and self._is_content(end) and not expected
        inches = word == "in" and (following in CLAUSE_MARKS or self._roles[end + 1] == "unit")
        if self._roles[end] == "unit" or word in ('"', "%", "/", "of") or counted or inches:
            return False
        # What the number is said of: the nearest word before it that is more than a link.
        subjects = (
            at
            for at in before
            if self._roles[at] in ("measure", "money")
            or self._is_content(at)
            or self._is_number(at)
            or self._sentence.terms[at] in self._vocabulary.sizes.meanings
        )
        subject = self._roles[next(subjects, -1)]
        if subject == "measure" or (self._roles[end] == "measure" and word != "size"):
            return False
        return (expected and not self._is_content(end)) or (hinted and self._asked != "size")

    def _is_age(self, before: list[int], number: Number) -> bool:
        """As in "for women over 50"."""
        if len(before) < 2 or self._sentence.words[before[0]] != "over":
            return False
        term = self._sentence.terms[before[1]]
        concept = self._vocabulary.concepts.meanings.get(term)
        person = term in self._vocabulary.relatives or (concept and concept.attribute == "wearer")
        return bool(person) and number.value in _AGES

    def _is_number(self, at: int) -> bool:
        return at < len(self._sentence) and self._sentence.terms[at][0].isdigit()

    def _is_content(self, at: int) -> bool:
        word, vocabulary = self._sentence.word(at), self._vocabulary
        return (
            word.isalpha()
            and self._roles[at] is None
            and not self._is_number(at)
            and word not in vocabulary.function_words
            and word not in vocabulary.cues.meanings
            and word not in ("hundred", "thousand", "pounds", *_NEGATORS)
            and self._sentence.terms[at] not in vocabulary.chatter
        )
