"""Years, as in "older than 2010", "2021 or newer", "from the 1990s" and "for a 2014 Civic"."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.claims import ranges
from verbatim.claims.passages import TITLE
from verbatim.nlu.context import Context
from verbatim.nlu.figures import year_wish
from verbatim.nlu.message import Message
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import YEAR
from verbatim.text.ranges import is_year

_LONGEST_CUE, _MOST_YEARS = 5, 4
_JOINTS = ("to", "-", "–", "and", "through", "until")
_OPPOSITES = {"before": "since", "since": "before", "after": "until", "until": "after"}


def years(message: Message, context: Context, goods: int) -> Iterator[tuple[range, Wish]]:
    """Each with its positions, if the goods are dated. A year that only titles hold is a word."""
    places = [at for at in range(len(message)) if _is_a_year(message, at)][:_MOST_YEARS]
    if not places:
        return
    stated = ranges.sampled(YEAR.dimension, goods, context.index)
    own = [each for given in stated.values() for each in given]
    is_dated = any(r.low < r.high or passage.field != TITLE for r, passage in own)
    for at in places if own else ():
        year = float(message.words[at])
        if at - 2 in places and message.word(at - 1) in _JOINTS:
            continue
        start, end, cue = _cued(message, at)
        if at + 2 in places and message.word(at + 1) in _JOINTS:
            low, high = sorted((year, float(message.words[at + 2])))
            if is_dated:
                yield range(start, at + 3), year_wish((low, high), context)
        elif message.word(at + 1) == "s" and not cue:
            yield range(at, at + 2), year_wish((year, year + 9), context)
        elif cue in _OPPOSITES:
            first = {"after": year + 1, "since": year}.get(cue)
            last = {"before": year - 1, "until": year}.get(cue)
            yield range(start, end), year_wish((first, last), context)
        elif is_dated and not cue:
            yield range(at, at + 1), year_wish((year, year), context)


def _is_a_year(message: Message, at: int) -> bool:
    word = message.words[at]
    if not (len(word) == 4 and word.isdecimal() and is_year(int(word))):
        return False
    is_sum = message.has(at - 1, "CURRENCY") or message.has(at + 1, "CURRENCY")
    is_measure = message.has(at + 1, "UNITS") and message.word(at + 1) != "s"
    return not (is_sum or is_measure)


def _cued(message: Message, at: int) -> tuple[int, int, str]:
    """The stretch that a year and its cue take up, and the cue's role."""
    cues, words = message.vocabulary.dates, message.words
    if found := cues.at(["x", *words[at + 1 : at + _LONGEST_CUE]], 0):
        return at, at + found[0], found[1]
    year = at - (message.word(at - 1) == "year") - (words[at - 2 : at] == ["the", "year"])
    for start in range(max(year - _LONGEST_CUE, 0), year):
        if (found := cues.at(words, start)) and found[0] == year:
            if message.has(start - 1, "NEGATOR", "DENY", "REJECT") and found[1] in _OPPOSITES:
                return start - 1, at + 1, _OPPOSITES[found[1]]
            return start, at + 1, found[1]
    return at, at + 1, "sum" if message.has(at - 1, "CAP", "FLOOR", "ROUGH", "MONEY") else ""
