"""Everyday troubles and goals in a message, from `data/needs.txt` and a vocabulary's `[needs]`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from verbatim.lazy import remembered
from verbatim.policy.wordlists import terms_of, words_of
from verbatim.text.phrases import Phrases
from verbatim.text.vocabulary import Vocabulary
from verbatim.text.vocabulary_files import entries, items


class Trouble(NamedTuple):
    positions: frozenset[int]
    """Those of the terms that tell of it."""
    goods: Sequence[str]
    """What helps, the likeliest first."""
    words: Sequence[str]
    """What the listing of something that helps might say."""


class _Trigger(NamedTuple):
    parts: int
    help: str


def troubles_in(terms: Sequence[str], vocabulary: Vocabulary) -> list[Trouble]:
    """The most specific ones. What ails a dog or a car is not what ails its owner."""
    triggers, phrases = _pack(vocabulary)
    met: dict[int, dict[int, range]] = defaultdict(dict)
    for start, end, uses in phrases.every(terms):
        for trigger, part in sorted(uses):
            if not any(start in taken for taken in met[trigger].values()):
                met[trigger].setdefault(part, range(start, end))
    found = []
    for trigger, parts in sorted(met.items()):
        if len(parts) == triggers[trigger].parts:
            goods, _, words = triggers[trigger].help.partition(">")
            found.append(Trouble(frozenset().union(*parts.values()), items(goods), items(words)))
    subjects = terms_of("subjects", vocabulary)
    first = min((at for each in found for at in each.positions), default=0)
    if owner := [at for at, term in enumerate(terms[: first + 1]) if term in subjects]:
        found = [each for each in found if owner[0] in each.positions]
    return [each for each in found if not any(each.positions < o.positions for o in found)]


@remembered(1)
def _pack(vocabulary: Vocabulary) -> tuple[list[_Trigger], Phrases[tuple[tuple[int, int], ...]]]:
    """The triggers, and for each phrase the parts of them that it meets."""
    built_in = (Path(__file__).with_name("data") / "needs.txt").read_text("utf-8")
    triggers: list[_Trigger] = []
    by_word: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for text in (*vocabulary.extras, built_in):
        for _, section, line in entries(text):
            said, arrow, help_ = line.partition("->")
            for trigger in items(said) if arrow and section == "needs" else ():
                parts = trigger.split("+")
                for number, part in enumerate(parts):
                    for word in part.split():
                        by_word[word].append((len(triggers), number))
                triggers.append(_Trigger(len(parts), help_))
    uses: dict[str, tuple[tuple[int, int], ...]] = defaultdict(tuple)
    for word, own in by_word.items():
        for phrase in words_of(word[1:]) if word[0] == "@" else [word]:
            uses[vocabulary.normaliser.key(phrase)] += tuple(own)
    return triggers, Phrases(uses)
