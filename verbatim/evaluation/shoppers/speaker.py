"""Put clues into sentences that don't quote the listing."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import product

from verbatim.catalog.product import Product
from verbatim.evaluation.shoppers.clues import Clue
from verbatim.evaluation.shoppers.wordlists import sentences
from verbatim.evaluation.stress import plain, with_typos

_QUOTE = 3  # This many of a listing's words in a row are a quotation.
_MANNERS = (("chatty", 0.0), ("chatty", 0.0), ("terse", 0.0), ("terse", 0.06))
"""Each with the share of longer words that are mistyped."""


class Speaker:
    """One person, who keeps to one manner, talking about one product."""

    def __init__(self, target: Product, dice: random.Random) -> None:
        self._dice = dice
        self._manner, self._mistyped = dice.choice(_MANNERS)
        self._used: set[str] = set()
        details = (f"{key} {value}" for key, value in target.details.items())
        lines = [plain(line) for line in (target.title, *target.features, *details)]
        self._listing = " ".join([*lines, *map(plain, (*target.categories, target.description))])
        self._quotations = {*_runs(self._listing, _QUOTE), *(line for line in lines if " " in line)}

    def is_listed(self, text: str) -> bool:
        """Whether the listing has any word of `text`, even within a longer one."""
        return any(word in self._listing for word in plain(text).split())

    def say(self, topic: str, clue: Clue | None = None, *, after: str = "", whom: str = "") -> str:
        """`after`, and then a sentence on the topic. Empty if every wording is a quotation."""
        for template, saying in self._wordings(topic, clue):
            sentence = with_typos(template.format(saying, whom=whom), self._mistyped, self._dice)
            separator = ", " if after[-1:].isalnum() else " "
            message = separator.join(filter(None, [after, sentence]))
            if not self._quotes(message):
                self._used.add(template)
                return message.lower() if self._manner == "terse" else message
        return ""

    def _wordings(self, topic: str, clue: Clue | None) -> Iterator[tuple[str, str]]:
        templates = sentences(self._manner, topic)
        wordings = list(product(templates, clue.sayings if clue else [""]))
        self._dice.shuffle(wordings)
        yield from sorted(wordings, key=lambda wording: wording[0] in self._used)
        if clue and clue.last_resort:
            yield from ((template, clue.last_resort) for template in templates)

    def _quotes(self, message: str) -> bool:
        said = plain(message)
        return any(run in self._quotations for n in (2, _QUOTE) for run in _runs(said, n))


def _runs(text: str, length: int) -> Iterator[str]:
    words = text.split()
    return (" ".join(words[at : at + length]) for at in range(len(words) - length + 1))
