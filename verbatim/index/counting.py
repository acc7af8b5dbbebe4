"""From a term's occurrences to its posting: field-weighted BM25, quantised to five levels.

Levels 1 to 3 are a term's saturated, length-normalised frequency in the body (bullets, details
and description). Level 4 is a term in the head (title, brand, category and typed details), and
level 5 is one in both.

The length of a row's body gives it one of a few *ladders*, each with a level for every count.
With the ladders laid end to end, a row's *tally* is its rung, and fits in a byte.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache

from verbatim.index import postings

_K1, _B, _TYPICAL_LENGTH = 1.2, 0.75, 120
_SATURATION_STEPS = (0.42, 0.62)
_MOST_REPEATS = 8
_RUNGS = _MOST_REPEATS + 1
# No count reaches the second level in a body as long as this, or any longer one.
_LONGEST = 1500


def _ladder(length: int) -> bytes:
    damping = _K1 * (1 - _B + _B * length / _TYPICAL_LENGTH)
    counts = range(1, _MOST_REPEATS + 1)
    levels = (1 + bisect(_SATURATION_STEPS, count / (count + damping)) for count in counts)
    return bytes([0, *levels])


_LADDERS = sorted(set(map(_ladder, range(0, _LONGEST + 1, 5))))
_LEVEL = b"".join(_LADDERS).ljust(256, b"\0")
_ONE_MORE = [tally + (tally % _RUNGS < _MOST_REPEATS) for tally in range(256)]
_WITH_HEAD = (4, 5, 5, 5, 4, 5)


@lru_cache(maxsize=1024)
def blank(length: int) -> int:
    """The tally of a row with a body of this length, before anything is counted."""
    return _LADDERS.index(_ladder(length)) * _RUNGS


def encode(blanks: bytes, occurrences: tuple[Sequence[int], Sequence[int]]) -> bytes:
    """A posting, from each row's blank tally and the row of each occurrence in a body or head."""
    in_bodies, in_heads = occurrences
    one_more, size = _ONE_MORE, len(blanks)
    if postings.is_sparse(len(in_bodies) + len(in_heads), size):
        tallies: dict[int, int] = {}
        for row in in_bodies:
            tallies[row] = one_more[tallies.get(row, blanks[row])]
        found = {row: _LEVEL[tally] for row, tally in tallies.items()}
        found.update((row, 5 if row in tallies else 4) for row in in_heads)
        return postings.encode(found, size)
    counted = bytearray(blanks)
    for row in in_bodies:
        counted[row] = one_more[counted[row]]
    levels = counted.translate(_LEVEL)
    for row in in_heads:
        levels[row] = _WITH_HEAD[levels[row]]
    return postings.encode_all(levels)
