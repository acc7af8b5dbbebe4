"""Which word did they mean? The likeliest, given the slips it would take and the words beside it.

A word weighs as much as the catalog uses it, and more if it does so in the listings that hold those
other words. So a "hrome faucet" is of chrome, and a "hrome sign" says home.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.text import spelling
from verbatim.text.vocabulary import Vocabulary

_LENGTHS, _SHORTEST_WITH_TWO_SLIPS = range(4, 25), 6
_MOST_RIVALS = 6
_SHARE_OF_KNOWN_LETTER_RUNS, _RUN, _LONGEST_WORD = 0.7, 3, 40
# A small catalog tells little about which words are rare, or which go together.
_PADDING, _CHANCE_MEETINGS = 200, 0.5
# An everyday word counts as if this share of the listings used it.
_EVERYDAY_SHARE = 0.01
# What a word that no listing uses weighs as it stands. A long one is seldom near another by chance.
_UNKNOWN, _PER_LETTER = 1e-4, 0.2


class _Rival(NamedTuple):
    weight: float
    word: str


def meant(word: str, company: Sequence[str], index: Snapshot) -> str:
    """It may be the word itself. `company` are the terms of the telling words beside it."""
    rivals = _rivals(word, index)
    if len(rivals) == 1 or not company:
        return max(rivals).word
    return max(rivals, key=lambda rival: rival.weight * _fit(rival.word, company, index)).word


def frequency(word: str, index: Snapshot) -> float:
    """About how often a word occurs in the catalog, with an allowance for the vocabulary's."""
    vocabulary = index.vocabulary
    term = vocabulary.normaliser.term(word)
    is_everyday = word in vocabulary.function_words or term in vocabulary.chatter
    count = index.words.count(term) + is_everyday * index.count * _EVERYDAY_SHARE
    return count + (word in vocabulary.spelt)


@remembered(4096)
def _rivals(word: str, index: Snapshot) -> list[_Rival]:
    """The word itself, and those that may outweigh it. A very short word has none."""
    own = _Rival(_own_weight(word, index), word)
    if len(word) not in _LENGTHS or not word.isascii():
        return [own]
    slips = 1 + (len(word) >= _SHORTEST_WITH_TWO_SLIPS)
    chances = ((spelling.chance(word, each, slips), each) for each in _near(word, slips, index))
    rivals = [
        _Rival(chance * _share(each, index), each)
        for chance, each in chances
        if chance and _may_be_guessed(each, index.vocabulary)
    ]
    return [own, *sorted(rivals, reverse=True)[:_MOST_RIVALS]]


def _near(word: str, slips: int, index: Snapshot) -> set[str]:
    words, term = index.words, index.vocabulary.normaliser.term
    found = words.spelt(spelling.one_slip_from(word))
    if word.endswith("s"):
        found |= {each + "s" for each in words.spelt(spelling.one_slip_from(word[:-1]))}
    if slips > 1 and not words.count(term(word)):
        found |= words.outlined(spelling.outlines_near(word))
    return found - {word}


def _may_be_guessed(word: str, vocabulary: Vocabulary) -> bool:
    """A guessed number could become a budget. "Ands" is no word, however common its stem is."""
    term, idle = vocabulary.normaliser.term(word), vocabulary.function_words
    return not term[:1].isdigit() and (word in idle or term not in idle)


def _own_weight(word: str, index: Snapshot) -> float:
    if index.words.count(index.vocabulary.normaliser.term(word)):
        return _share(word, index)
    return _UNKNOWN * _PER_LETTER ** (len(word) - _LENGTHS.start)


def _share(word: str, index: Snapshot) -> float:
    return frequency(word, index) / (index.count + _PADDING)


def _fit(word: str, company: Sequence[str], index: Snapshot) -> float:
    """How many times likelier a word is beside these than at large. They overlap in that."""
    if word in index.vocabulary.function_words:
        return 1.0
    posting, fit = index.words.posting(index.vocabulary.normaliser.term(word)), 1.0
    for other in map(index.words.posting, company):
        expected = posting.size() * other.size() / (index.count + _PADDING)
        together = (posting.rows & other.rows).bit_count()
        fit *= (together + _CHANCE_MEETINGS) / (expected + _CHANCE_MEETINGS)
    return math.pow(fit, 1 / math.sqrt(len(company)))


def looks_like_a_word(text: str, vocabulary: Vocabulary) -> bool:
    """Whether unknown letters could be a word at all, unlike "qwrtp"."""
    if len(text) > _LONGEST_WORD:
        return False
    if not (text.isascii() and text.isalpha()) or vocabulary.knows(text):
        return True
    runs = {f" {text} "[at : at + _RUN] for at in range(len(text))}
    known = sum(_is_known_run(run, vocabulary) for run in runs)
    return len(text) >= _RUN and known >= len(runs) * _SHARE_OF_KNOWN_LETTER_RUNS


@remembered(4096)
def _is_known_run(letters: str, vocabulary: Vocabulary) -> bool:
    return letters in _spelt(vocabulary)


@remembered(1)
def _spelt(vocabulary: Vocabulary) -> str:
    return " ".join(["", *vocabulary.spelt, ""])
