"""Listing text into words, at the speed that a whole catalog needs.

Byte operations cut the text into chunks, nearly all of them single words. Only the first sight
of each chunk is read in Python.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from verbatim.lazy import regex
from verbatim.text.tokens import ASCII_WORDS, FRACTIONS, is_word, token_texts

GAP = "|"
"""Stands for punctuation, so that no phrase reaches across it."""
DENIED = "!"
"""Marks a term that a listing denies: in "no wool" and "wool-free" it is `!wool`."""

BREAK = b"\xff"
"""The chunk that stands between two texts. No text has it, since UTF-8 has no such byte."""

_DENYING_NEXT, _DENYING_LAST = ("no", "non", "not", "without"), "free"
_DENYING = frozenset((*_DENYING_NEXT, _DENYING_LAST))
_STANDING = ("standing", "stand")
"""The word and its term. A "cabinet free standing" lacks no cabinet."""
# Each starts with plain letters, which `re` finds far more quickly than a choice or a boundary.
_NO = regex(rb"no(?<![^ |,.]no)[nt]? +(?=[a-z])")
_WITHOUT = regex(rb"without +(?=[a-z])")
_FREE = regex(rb" free\b(?<=[a-z] free)(?! +stand(?:ing|s)?\b)")
_MAY_BE_FREE = regex(rb"free")
_ANSWERED_NO = regex(rb"\|(?<=[a-z]\|) no(?= *(?:\.(?! ?[0-9])|[|\xff]|$))")
_FRACTION = regex(rb"/[0-9](?<=[0-9]/.)")
_INSIDE_A_MIXED_NUMBER = regex(rb" (?<=[0-9] ) ?(?=[0-9]{1,2}/[0-9])")
_DECIMAL = regex(rb"[0-9]+\.[0-9]+")
_SPACES, _GAPS = b"$%&*-<=>@\\^_{}~\t\r", b"!():;?[]\n"
_CAPITALS = bytes(range(ord("A"), ord("Z") + 1))
_PLAIN = bytes.maketrans(
    _SPACES + _GAPS + _CAPITALS, b" " * len(_SPACES) + b"|" * len(_GAPS) + _CAPITALS.lower()
)
_PLAINER = (
    *((space, " ") for space in "\u00a0\u2010\u2011"),
    *((sign, f" {fraction}") for sign, fraction in FRACTIONS.items()),
)
_BETWEEN = b" %b " % BREAK
_STOPS = frozenset(".,;:!?()|—–")
_DITTO_MARKS = (b"''", b'"')


def chunks(*texts: str) -> list[bytes]:
    return _BETWEEN.join(map(_plain, texts)).split()


def marked_chunks(*texts: str) -> list[bytes]:
    """The same, with a `DENIED` on the side of a chunk where its denial stands."""
    plain = _ANSWERED_NO.sub(b"|! no", _BETWEEN.join(map(_plain, texts)))  # "Lined: No."
    plain = _WITHOUT.sub(b"without !", _NO.sub(_with_mark, plain))
    return (_FREE.sub(b"! free", plain) if _MAY_BE_FREE.search(plain) else plain).split()


def marked(terms: Sequence[str]) -> Sequence[str]:
    """Some terms as a listing that holds them is indexed."""
    if _DENYING.isdisjoint(terms):
        return terms
    sides = zip(terms, ["", *terms], [*terms[1:], ""], [*terms[2:], "", ""], strict=False)
    return [
        DENIED + term
        if term > "9"
        and term != GAP
        and (a in _DENYING_NEXT or (b == _DENYING_LAST and c not in _STANDING))
        else term
        for term, a, b, c in sides
    ]


def words_in(chunk: bytes) -> list[str]:
    """A chunk's words, with a `GAP` for each stop."""
    bare = chunk.rstrip(b".,|")
    if bare.isalnum() or _DECIMAL.fullmatch(bare):
        found = [bare.decode()] if bare.isalpha() else ASCII_WORDS.findall(bare.decode())
        return [*found, GAP] if len(bare) < len(chunk) else found
    if chunk in _DITTO_MARKS:
        return ["inch"]
    texts = token_texts(chunk.decode())
    return [GAP if text in _STOPS else text for text in texts if text in _STOPS or is_word(text)]


def _with_mark(denial: re.Match[bytes]) -> bytes:
    return denial[0] + b"!"


def _plain(text: str) -> bytes:
    if not text.isascii():
        for mark, plainly in _PLAINER:
            if mark in text:  # Far quicker than a replacement that finds nothing.
                text = text.replace(mark, plainly)
    plain = text.encode("utf-8", "replace").translate(_PLAIN)
    has_fraction = "/" in text and _FRACTION.search(plain)
    return _INSIDE_A_MIXED_NUMBER.sub(b"-", plain) if has_fraction else plain
