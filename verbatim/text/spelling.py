"""Typo repair."""

from __future__ import annotations

from collections.abc import Callable, Iterator

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_LENGTHS = range(4, 25)
# How much likelier than a wrong letter each kind of slip is.
_SWAPPED, _MISSED, _DOUBLED, _EXTRA, _WRONG = 30.0, 20.0, 30.0, 2.0, 1.0
_SHORTEST_WITH_A_WRONG_LETTER = 5


def repair(
    word: str, spelt: Callable[[set[str]], set[str]], frequency: Callable[[str], float]
) -> str:
    """The likeliest word one slip away from an unknown word, or else that word.

    `spelt` picks the real words among some guesses. Codes and very short words are left alone.
    """
    if len(word) not in _LENGTHS or not (word.isascii() and word.isalpha()):
        return word
    found = [
        (odds * frequency(guess), guess)
        for odds, guesses in _slips(word)
        for guess in spelt(guesses)
    ]
    return max(found)[1] if found else word


def _slips(word: str) -> Iterator[tuple[float, set[str]]]:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    yield _SWAPPED, {a + b[1] + b[0] + b[2:] for a, b in cuts[:-2]}
    yield _MISSED, {a + letter + b for a, b in cuts[1:] for letter in _LETTERS}
    yield _DOUBLED, {a + b[1:] for a, b in cuts[1:-1] if a[-1] == b[0]}
    if len(word) >= _SHORTEST_WITH_A_WRONG_LETTER:
        yield _EXTRA, {a + b[1:] for a, b in cuts[1:-1]}
        yield _WRONG, {a + letter + b[1:] for a, b in cuts[1:-1] for letter in _LETTERS}
