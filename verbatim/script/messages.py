"""The scripted customer's sentences: how each is written, and how it is recognised."""

from __future__ import annotations

from collections.abc import Container
from enum import Enum
from typing import NamedTuple

LINES_PER_ANSWER = 2
OVERRIDE_TURNS = (3, 4)
SEPARATOR = "; "


class Act(Enum):
    """What a scripted message does. The value is its template."""

    BUY = "I'm looking for {category}. A key requirement is: {text}."
    BROWSE = "I'm looking for {category}, but I'm still exploring."
    PREFER = "I'm looking for {category}. {text}"
    OVERRIDE = "Actually, ignore my earlier preference. What I need is: {text}."
    DISCLOSE = "For that, what matters is: {text}."
    EXHAUSTED = "I don't have an additional preference for {text}."
    SHRUG = "I don't have a preference for {text}; please use your judgment."
    NUDGE = "Those options are not quite right yet. Ask me about one specific attribute."

    # Members are singletons, and Enum's own hash is a Python call on the hot path.
    __hash__ = object.__hash__


class Utterance(NamedTuple):
    """A scripted message taken apart. `text` is the card lines it quotes, or an attribute."""

    act: Act
    text: str = ""
    category: str = ""

    def render(self) -> str:
        return self.act.value.format(category=self.category, text=self.text)


_OPENING = "I'm looking for "
_OPENINGS = (Act.BUY, Act.BROWSE, Act.PREFER)
_FRAMES = {act: act.value.split("{category}")[-1].partition("{text}") for act in Act}
_REPLIES = tuple(act for act in Act if act not in _OPENINGS)


def recognise(message: str, categories: Container[str]) -> list[Utterance]:
    """Every way in which the script could have written `message`, the likeliest first.

    There can be several, since a category may hold `. ` and a card line may hold a template.
    """
    if not message.startswith(_OPENING):
        return _fitting(_REPLIES, message, "")
    rest = message[len(_OPENING) :]
    readings: list[Utterance] = []
    for mark in ".,":
        end = rest.rfind(mark)
        while end > 0:
            if rest[:end] in categories:
                readings += _fitting(_OPENINGS, rest[end:], rest[:end])
            end = rest.rfind(mark, 0, end)
    return readings


def splits(text: str) -> list[tuple[str, ...]]:
    """Every list of card lines that the customer would join into `text`."""
    found: list[tuple[str, ...]] = [(text,)]
    cut = text.find(SEPARATOR)
    while cut >= 0:
        found.append((text[:cut], text[cut + len(SEPARATOR) :]))
        cut = text.find(SEPARATOR, cut + 1)
    return found


def _fitting(acts: tuple[Act, ...], message: str, category: str) -> list[Utterance]:
    found = []
    for act in acts:
        before, gap, after = _FRAMES[act]
        if message.startswith(before) and message.endswith(after):
            text = message[len(before) : len(message) - len(after)]
            if gap or not text:
                found.append(Utterance(act, text, category))
    return found
