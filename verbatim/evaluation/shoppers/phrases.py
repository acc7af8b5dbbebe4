"""Cut a listing's text into phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from verbatim.evaluation.shoppers.wordlists import Meaning, meanings, words
from verbatim.evaluation.stress import plain

_CLAUSE_BREAK = re.compile(r"[,;:!?|()\[\]【】–—]|\.(?!\d)|\s-|-\s")
_TURNS = frozenset(("and", "but", "so"))  # A denial reaches no further than these.
_SMALL_WORDS = ("filler", "link", "having", "denial", "prefix")
_LONGEST_MEANING = 3
_LONGEST_WORD = 20


class Phrase(NamedTuple):
    """A phrase with a known `meaning`, or else a run of other words that say something.

    `lead_in` holds the small words before it, and `clause` counts from 0. A `denied` phrase is
    not true of the product: "no laces", "leather-free".
    """

    words: tuple[str, ...]
    meaning: Meaning | None
    lead_in: frozenset[str]
    clause: int
    denied: bool

    @property
    def topic(self) -> str | None:
        return self.meaning.topic if self.meaning else None


def phrases(text: str) -> list[Phrase]:
    """The phrases of `text`, in order."""
    found: list[Phrase] = []
    for number, clause in enumerate(_CLAUSE_BREAK.split(text)):
        for phrase in _pieces(plain(clause).split(), number):
            if found and _continues(found[-1], phrase):
                found[-1] = found[-1]._replace(words=found[-1].words + phrase.words)
            else:
                found.append(phrase)
    return found


def _continues(last: Phrase, phrase: Phrase) -> bool:
    is_alike = (last.clause, last.denied) == (phrase.clause, phrase.denied)
    return is_alike and not (last.meaning or phrase.meaning or phrase.lead_in)


def _pieces(clause: list[str], number: int) -> Iterator[Phrase]:
    units = ["", *_units(clause), ""]
    lead_in: set[str] = set()
    denying = False
    for before, unit, after in zip(units, units[1:], units[2:], strict=False):
        meaning = meanings().get(unit)
        if meaning or _says_something(unit):
            denied = denying or before in words("prefix") or after == "free"
            yield Phrase(tuple(unit.split()), meaning, frozenset(lead_in), number, denied)
            lead_in = set()
            denying = denying and after not in _TURNS | words("link")
        else:
            denying = denying or unit in words("denial")
            lead_in.add(unit)


def _units(clause: list[str]) -> Iterator[str]:
    """Each longest phrase that has a meaning, and each other word."""
    start = 0
    while start < len(clause):
        longest_first = (
            " ".join(clause[start : start + n]) for n in range(_LONGEST_MEANING, 1, -1)
        )
        unit = next((phrase for phrase in longest_first if phrase in meanings()), clause[start])
        yield unit
        start += unit.count(" ") + 1


def _says_something(word: str) -> bool:
    is_small = any(word in words(role) for role in _SMALL_WORDS)
    return word.isalpha() and 1 < len(word) <= _LONGEST_WORD and not is_small
