"""Model numbers, SKUs and barcodes, however they are spaced or hyphenated."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.text.attributes import IDENTIFIER
from verbatim.text.tokens import APART, HYPHENATED, is_word, squashed

_MOST_TOKENS, _MOST_BEFORE_A_DIGIT, _MOST_NUMBERS_TRIED = 10, 3, 10
_LONGEST_LETTERS, _SHORTEST_IDENTIFIER = 4, 4
_JOINTS = ("/", "-")


def model_numbers(sentence: Sentence) -> Iterator[Span]:
    """Letters and digits written as one, such as "TN-760"."""
    start = 0
    for end in range(1, len(sentence) + 1):
        if end == len(sentence) or not _is_bonded(sentence, end):
            words = sentence.words[start:end]
            is_mixed = any(map(str.isalpha, words)) and any(word[0].isdigit() for word in words)
            if is_mixed and len(words) <= _MOST_TOKENS:
                yield Span(start, end, "CODE")
            start = end


def identifiers(sentence: Sentence, index: Snapshot) -> Iterator[Span]:
    """The SKUs, barcodes and ids that the catalog has."""
    digits = [at for at, word in enumerate(sentence.words) if word.isdigit()]
    starts = {
        start
        for at in digits[:_MOST_NUMBERS_TRIED]
        for start in range(max(at - _MOST_BEFORE_A_DIGIT, 0), at + 1)
    }
    for start in sorted(starts):
        for end in _ends(sentence, start):
            code = squashed("".join(sentence.words[start:end]))
            may_be_one = len(code) >= _SHORTEST_IDENTIFIER and not code.isalpha()
            if may_be_one and (index.facets.coded(code) or index.offers.facets.coded(code)):
                yield Span.of_value(start, end, IDENTIFIER.name, code)


def _is_bonded(sentence: Sentence, at: int) -> bool:
    """Whether a token is of a piece with the one before. A hyphen binds only short parts."""
    bond, pair = sentence.tokens[at].bond, sentence.words[at - 1 : at + 1]
    if bond == APART or not all(is_word(word) or word in _JOINTS for word in pair):
        return False
    is_long = any(word.isalpha() and len(word) > _LONGEST_LETTERS for word in pair)
    return not (bond == HYPHENATED and is_long)


def _ends(sentence: Sentence, start: int) -> Iterator[int]:
    """Where a code that starts here could end: at the end of a word, and before any plain one."""
    if _is_inside_a_word(sentence, start) or not is_word(sentence.words[start]):
        return
    for at in range(start, min(start + _MOST_TOKENS, len(sentence))):
        word, bond = sentence.tokens[at]
        is_plain = word.isalpha() and len(word) > 1 and bond == APART
        if is_plain and (at > start or sentence.has("FUNCTION", at)):
            return
        if is_word(word) and not _is_inside_a_word(sentence, at + 1):
            yield at + 1


def _is_inside_a_word(sentence: Sentence, at: int) -> bool:
    is_glued = sentence.has("GLUED", at)
    return is_glued and is_word(sentence.word(at - 1)) and is_word(sentence.word(at))
