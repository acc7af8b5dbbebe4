"""The word lists in `data/`."""

from __future__ import annotations

from functools import cache, partial
from typing import NamedTuple

from verbatim.catalog.demo.ini import word_lists

_file = partial(word_lists, __package__)


class Meaning(NamedTuple):
    """What a listing's phrase is about, and what a shopper might say for it."""

    topic: str
    sayings: tuple[str, ...]


@cache
def meanings() -> dict[str, Meaning]:
    """Every phrase that a shopper has words of their own for."""
    paraphrases = _file("paraphrases")
    return {
        phrase: Meaning(topic, tuple(sayings.split(" | ")))
        for topic in paraphrases.sections()
        for phrases, sayings in paraphrases[topic].items()
        for phrase in phrases.split(", ")
    }


@cache
def words(role: str) -> frozenset[str]:
    """The small words that play this role in a listing."""
    return frozenset(_file("words")["words"][role].split())


def sentences(manner: str, topic: str) -> list[str]:
    """The templates in which a shopper of this manner brings up a topic."""
    return _file("sentences")[manner][topic].strip().splitlines()
