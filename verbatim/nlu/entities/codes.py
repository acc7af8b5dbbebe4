"""Model numbers, SKUs and barcodes, however they are spaced or hyphenated."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.index.facets import PARTIAL
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.message import Message
from verbatim.text.attributes import IDENTIFIER
from verbatim.text.tokens import APART, GLUED, HYPHENATED, is_word, squashed

_MOST_TOKENS, _MOST_BEFORE_A_DIGIT, _MOST_NUMBERS_TRIED = 10, 3, 10
_LONGEST_LETTERS, _SHORTEST_IDENTIFIER = 4, 4
_SHORTEST_PART = 5
_JOINTS = ("/", "-")
_ANNOUNCING = ("id", "sku", "code", "product", "model", "part", "article", "ref", ":")
_OF_AMOUNTS = ("CURRENCY", "CAP", "FLOOR", "ROUGH", "MONEY")


def model_numbers(message: Message) -> Iterator[Entity]:
    """Letters and digits written as one, such as "TN-760"."""
    start = 0
    for end in range(1, len(message) + 1):
        if end == len(message) or not _is_bonded(message, end):
            words = message.words[start:end]
            is_mixed = any(map(str.isalpha, words)) and any(word[0].isdigit() for word in words)
            if is_mixed and len(words) <= _MOST_TOKENS:
                yield Entity(start, end)
            start = end


def identifiers(message: Message, index: Snapshot) -> Iterator[Entity]:
    """The SKUs, barcodes and ids that the catalog has."""
    digits = [at for at, word in enumerate(message.words) if word[0].isdigit()]
    starts = {
        start
        for at in digits[:_MOST_NUMBERS_TRIED]
        for start in range(max(at - _MOST_BEFORE_A_DIGIT, 0), at + 1)
    }
    for start in sorted(starts):
        for end in _ends(message, start):
            code = squashed("".join(message.words[start:end]))
            may_be_one = len(code) >= _SHORTEST_IDENTIFIER and not code.isalpha()
            may_be_one = may_be_one and not _is_a_figure(message, start, end, index)
            may_be_a_part = may_be_one and _may_be_a_part(message, start, end, index)
            for each in (code, code + PARTIAL)[: may_be_one + may_be_a_part]:
                if index.facets.coded(each) or index.offers.facets.coded(each):
                    yield Entity(start, end, IDENTIFIER.name, each)
                    break


def _is_a_figure(message: Message, start: int, end: int, index: Snapshot) -> bool:
    """Where ids just count up, nearly any number is one, so the shopper has to say that it is."""
    word = message.words[start]
    if end > start + 1 or not word.isdecimal() or len(word) > _SHORTEST_PART or len(message) == 1:
        return False
    is_announced = message.has(start - 1, "NUMBERING") or message.word(start - 1) in _ANNOUNCING
    neighbours = (index.facets.coded(str(int(word) + step)) for step in (-1, 1))
    return not is_announced and (message.has(start - 1, *_OF_AMOUNTS) or any(neighbours))


def _may_be_a_part(message: Message, start: int, end: int, index: Snapshot) -> bool:
    """Whether it is written as one, is no amount, and is not something that listings say."""
    words, terms = message.words[start:end], tuple(filter(is_word, message.terms[start:end]))
    is_one = all(message.tokens[at].bond != APART for at in range(start + 1, end))
    is_amount = words[0][0].isdigit() and (
        message.has(end - 1, "UNITS") or message.has(end, "UNITS", "CURRENCY") or words[-1] == "k"
    )
    is_bare = len(words) == 1 and len(message) > 1
    is_long = len("".join(terms)) >= _SHORTEST_PART + is_bare and not (
        is_bare and words[0].endswith("000")
    )
    return is_one and is_long and not is_amount and not index.words.phrase(terms).rows


def _is_bonded(message: Message, at: int) -> bool:
    """Whether a token is of a piece with the one before. A hyphen binds only short parts."""
    bond, pair = message.tokens[at].bond, message.words[at - 1 : at + 1]
    if bond == APART or not all(is_word(word) or word in _JOINTS for word in pair):
        return False
    is_long = any(word.isalpha() and len(word) > _LONGEST_LETTERS for word in pair)
    return not (bond == HYPHENATED and is_long)


def _ends(message: Message, start: int) -> Iterator[int]:
    """Where a code that starts here could end: at the end of a word, and before any plain one."""
    if _is_inside_a_word(message, start) or not is_word(message.words[start]):
        return
    for at in range(start, min(start + _MOST_TOKENS, len(message))):
        word, bond = message.tokens[at]
        is_plain = word.isalpha() and len(word) > 1 and bond == APART
        if word == "," or (is_plain and (at > start or message.has(at, "FUNCTION"))):
            return
        if is_word(word) and not _is_inside_a_word(message, at + 1):
            yield at + 1


def _is_inside_a_word(message: Message, at: int) -> bool:
    is_glued = at < len(message) and message.tokens[at].bond == GLUED
    return is_glued and is_word(message.word(at - 1)) and is_word(message.word(at))
