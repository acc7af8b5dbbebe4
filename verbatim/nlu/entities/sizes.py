"""Sizes that are written as letters or codes: "XL", "extra small", "34B"."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.message import Message
from verbatim.text.attributes import SIZE
from verbatim.text.sizes import size_code
from verbatim.text.tokens import GLUED


def sizes(message: Message) -> Iterator[Entity]:
    for start, end, size in message.vocabulary.sizes.scan(message.terms):
        yield Entity(start, end, SIZE.name, size)
    for at, (letters, bond) in enumerate(message.tokens[1:]):
        if bond == GLUED and (code := size_code(message.words[at] + letters)):
            yield Entity(at, at + 2, SIZE.name, code)
