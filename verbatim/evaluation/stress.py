"""Reword the customer at rising severity, without changing what the customer means.

The frames and synonyms in `data/` are model-written without sight of the agent's vocabulary,
so that a score under stress measures wording that the agent wasn't built around. The category
counts as a quoted phrase, as does a shopper's whole message, and a phrase always keeps one word.
"""

from __future__ import annotations

import json
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from verbatim.script.messages import SEPARATOR, Act, Utterance


@dataclass(frozen=True)
class Level:
    """What is done to the customer's words. Each number is the share of words affected."""

    name: str
    summary: str
    frames: bool = False
    plain: bool = False
    synonyms: float = 0.0
    dropped: float = 0.0
    reordered: float = 0.0
    mistyped: float = 0.0


_CLEAN = Level("clean", "the customer as written")
_FRAMES = Level("frames", "new sentence frames", frames=True)
_PLAIN = replace(_FRAMES, name="plain", summary="frames, no case or punctuation", plain=True)
_SYNONYMS = replace(_PLAIN, name="synonyms", summary="plain, with synonyms", synonyms=0.7)
_DAMAGED = replace(
    _PLAIN, name="damaged", summary="plain, words dropped and mistyped", dropped=0.25, mistyped=0.1
)
_GARBLED = replace(
    _DAMAGED,
    name="garbled",
    summary="all of these, words reordered",
    synonyms=_SYNONYMS.synonyms,
    reordered=0.25,
)
LEVELS = {level.name: level for level in (_CLEAN, _FRAMES, _PLAIN, _SYNONYMS, _DAMAGED, _GARBLED)}

_APOSTROPHES = re.compile(r"['’]")
_NOT_A_WORD = re.compile(r"[\W_]+")
_MISTYPABLE = re.compile(r"\b[a-zA-Z]{4,}\b")
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@dataclass(frozen=True)
class Voice:
    """How one session's customer sounds at one level.

    Every choice is seeded by the session and by the turn or phrase it concerns. So two agents
    hear a phrase damaged in the same way, whichever questions they ask and in whatever order.
    """

    level: Level
    seed: str

    def quote(self, turn: int, act: Act, lines: Sequence[str], category: str = "") -> str:
        """A scripted message that carries card lines, a category, or both."""
        if not self.level.frames:
            return Utterance(act, SEPARATOR.join(lines), category).render()
        dice = self._dice("frame", turn)
        frame = dice.choice(_frames()[act.name])
        text = dice.choice(_frames()["joiners"]).join(map(self._reword, lines))
        return self._type(turn, frame.format(category=self._reword(category), text=text))

    def decline(self, turn: int, act: Act, attribute: str = "") -> str:
        """A scripted message that adds no wish, and may name the attribute that was asked."""
        if not self.level.frames:
            return Utterance(act, attribute).render()
        dice = self._dice("frame", turn)
        frame = dice.choice(_frames()[act.name])
        topic = dice.choice(_frames().get(f"topic:{attribute}", [attribute]))
        return self._type(turn, frame.format(topic=topic))

    def speak(self, turn: int, sentence: str) -> str:
        """A message in the customer's own words, which has no frame to replace."""
        return self._type(turn, self._reword(sentence))

    def _reword(self, phrase: str) -> str:
        level = self.level
        if level.synonyms:
            phrase = _with_synonyms(phrase, level.synonyms, self._dice("synonyms", phrase))
        if level.dropped or level.reordered:
            dice = self._dice("damage", phrase)
            words = (plain(phrase) if level.plain else phrase).split()
            phrase = " ".join(
                _reordered(_thinned(words, level.dropped, dice), level.reordered, dice)
            )
        return phrase

    def _type(self, turn: int, message: str) -> str:
        if self.level.plain:
            message = plain(message)
        if self.level.mistyped:
            message = with_typos(message, self.level.mistyped, self._dice("typos", turn))
        return message

    def _dice(self, purpose: str, subject: object) -> random.Random:
        return random.Random(ascii((self.seed, purpose, subject)))


def plain(text: str) -> str:
    """`text` in lower case, with nothing but single spaces between its words."""
    return _NOT_A_WORD.sub(" ", _APOSTROPHES.sub("", text.lower())).strip()


def _with_synonyms(phrase: str, share: float, dice: random.Random) -> str:
    def swap(match: re.Match[str]) -> str:
        choices = _synonyms().get(match[0].lower())
        return dice.choice(choices) if choices and dice.random() < share else match[0]

    return _synonym_pattern().sub(swap, phrase)


def _thinned(words: list[str], share: float, dice: random.Random) -> list[str]:
    # Rounding at random drops the stated share from short phrases too. One word always stays.
    count = int(len(words) * share + dice.random()) if len(words) > 1 else 0
    dropped = set(dice.sample(range(len(words)), count))
    return [word for position, word in enumerate(words) if position not in dropped]


def _reordered(words: list[str], share: float, dice: random.Random) -> list[str]:
    moved = list(words)
    for position in range(len(moved) - 1):
        if dice.random() < share:
            moved[position], moved[position + 1] = moved[position + 1], moved[position]
    return moved


def with_typos(message: str, share: float, dice: random.Random) -> str:
    """`message` with a slip of the finger in about this share of its longer words."""
    return _MISTYPABLE.sub(
        lambda match: _typo(match[0], dice) if dice.random() < share else match[0], message
    )


def _typo(word: str, dice: random.Random) -> str:
    at = dice.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    missed, doubled = before + after, before + letter * 2 + after
    swapped = before + after[0] + letter + after[1:]
    slipped = before + dice.choice(_neighbouring_keys(letter.lower())) + after
    return dice.choice([missed, doubled, swapped, slipped])


def _neighbouring_keys(letter: str) -> str:
    left, _, right = next(row for row in _KEYBOARD if letter in row).partition(letter)
    return left[-1:] + right[:1]


@cache
def _frames() -> dict[str, list[str]]:
    frames: dict[str, list[str]] = json.loads(_read("frames.json"))
    return frames


@cache
def _synonyms() -> dict[str, list[str]]:
    lines = [line for line in _read("synonyms.txt").splitlines() if line and line[0] != "#"]
    entries = (line.split(": ") for line in lines)
    return {phrase: others.split(", ") for phrase, others in entries}


@cache
def _synonym_pattern() -> re.Pattern[str]:
    longest_first = sorted(_synonyms(), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b", re.IGNORECASE)


def _read(name: str) -> str:
    return (files("verbatim.evaluation") / "data" / name).read_text(encoding="utf-8")
