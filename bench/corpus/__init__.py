"""The reader's corpus, in the notation that the README beside it describes."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from verbatim.nlu.message import tokenised
from verbatim.nlu.model.features import OUTSIDE
from verbatim.text.tokens import Token, words

FOLDER = Path(__file__).parent
SETTINGS = ("start", "page", "question", "focus", "basket")
INTENTS = (
    "search", "more", "shrug", "undo", "restart", "reject", "ask", "compare", "advise", "choose",
    "amend", "remove", "empty", "basket", "yes", "no", "greet", "thanks", "bye", "remark",
    "handoff", "offtopic", "change", "next", "several", "gift", "lasting",
)  # fmt: skip
ROLES = (
    OUTSIDE, "item", "want", "must", "maybe", "need", "price", "size", "who", "not", "avoid",
    "allergen", "drop", "sort", "this", "take", "out", "like", "qty", "option", "asked",
)  # fmt: skip

_SLOT = re.compile(r"\[(\w+): ([^\[\]]+)\]")


class Example(NamedTuple):
    setting: str
    intents: tuple[str, ...]
    tokens: list[Token]
    roles: list[str]
    text: str


def batches() -> list[Path]:
    return sorted(FOLDER.glob("*.txt"))


def split() -> tuple[list[Example], list[Example]]:
    """The lines to train on, and those of the held-out batches that are not among them."""
    training, held_out = [], []
    for path in batches():
        (held_out if path.name.startswith("held-") else training).extend(_read(path))
    seen = {tuple(words(example.text)) for example in training}
    return training, [each for each in held_out if tuple(words(each.text)) not in seen]


def plain() -> list[Example]:
    return [each for path in batches() if path.name.startswith("plain-") for each in _read(path)]


def digest() -> str:
    """Changes with any line of the corpus."""
    lines = (line for path in batches() for _, line in _lines(path))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def parsed(line: str) -> Example:
    setting, intents, labelled = line.split(" | ", 2)
    pieces, text = _SLOT.split(labelled), _SLOT.sub(r"\2", labelled)
    unknown = {setting} - {*SETTINGS} | {*intents.split()} - {*INTENTS} | {*pieces[1::3]} - {*ROLES}
    if unknown:
        raise ValueError(f"unknown label {min(unknown)!r}")
    tokens, roles, said = tokenised(text), [], ""
    for role, piece in zip([*pieces[1::3], OUTSIDE], range(0, len(pieces), 3), strict=True):
        # A token belongs to the piece in which it starts.
        for label, part in zip((OUTSIDE, role), pieces[piece : piece + 3 : 2], strict=False):
            said += part
            roles += [label] * (len(tokenised(said)) - len(roles))
    roles = (roles + [OUTSIDE] * len(tokens))[: len(tokens)]
    return Example(setting, tuple(sorted(set(intents.split()))), tokens, roles, text)


def _read(path: Path) -> Iterator[Example]:
    for number, line in _lines(path):
        try:
            yield parsed(line)
        except ValueError as error:
            raise ValueError(f"{path.name}, line {number}: {error}") from None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), 1)
    return ((number, line) for number, line in lines if line and line[0] != "#")
