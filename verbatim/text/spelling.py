"""How words come to be misspelt: by slips of the finger, and by spelling them as they sound."""

from __future__ import annotations

import re
from collections.abc import Iterator

_LETTERS, _VOWELS = "abcdefghijklmnopqrstuvwxyz", "aeiouy"
_CONSONANTS = "bdfgjklmnprstv"
"""Those that an outline can have."""
_SILENT = _VOWELS + "hw"
_SOUNDS = {"ph": "f", "ce": "s", "ci": "s", "cy": "s", "x": "ks", "c": "k", "q": "k", "z": "s"}
_REPEATS = r"([a-z])(?=\1)"

# The chance that one given slip is made in a word.
_HALVED, _DOUBLED, _SWAPPED, _MISSED = 0.1, 0.05, 0.05, 0.04
_SOUND_ALIKE, _NEXT_KEY, _EXTRA, _WRONG = 0.025, 0.008, 0.003, 0.0005
_AT_THE_START = 0.25
_SOUND_ALIKES = (_VOWELS, "ckq", "csz", "fv", "fp", "mn", "gj", "dt")
_KEYS = "qwertyuiop asdfghjkl zxcvbnm qaz wsx edc rfv tgb yhn ujm ik ol"


def one_slip_from(word: str, letters: str = _LETTERS) -> set[str]:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        *[a + b[1] + b[0] + b[2:] for a, b in cuts[:-2]],
        *[a + b[1:] for a, b in cuts[:-1]],
        *[a + letter + b for a, b in cuts for letter in letters],
        *[a + letter + b[1:] for a, b in cuts[:-1] for letter in letters],
    }


def outline(text: str) -> str:
    """The consonants that are heard, which most misspellings keep: "flrsnt" for "florecent"."""
    for spelt, heard in _SOUNDS.items():
        text = text.replace(spelt, heard)
    text = re.sub(_REPEATS, "", text)
    for letter in _SILENT:
        text = text.replace(letter, "")
    return text


def outlines_near(word: str) -> set[str]:
    return one_slip_from(outline(word), _CONSONANTS)


def chance(typed: str, meant: str, slips: int, before: str = "") -> float:
    """How likely it is that someone types one word for the other, in at most so many slips."""
    if abs(len(typed) - len(meant)) > slips:
        return 0.0
    if slips and max(len({*typed} - {*meant}), len({*meant} - {*typed})) > slips:
        return 0.0  # A slip loses at most one letter, and brings in at most one.
    while typed and typed[0] == meant[:1]:
        before, typed, meant = typed[0], typed[1:], meant[1:]
    if typed == meant or not slips:
        return float(typed == meant)
    return (1.0 if before else _AT_THE_START) * max(
        likelihood * chance(typed[taken:], meant[given:], slips - 1, typed[:1] or before)
        for likelihood, taken, given in _slips(typed, meant, before)
    )


def _slips(typed: str, meant: str, before: str) -> Iterator[tuple[float, int, int]]:
    """Each way to explain a first difference: its chance, and how many letters of each it takes."""
    if meant:
        yield _HALVED if meant[0] == before else _MISSED, 0, 1
    if typed:
        yield _DOUBLED if typed[0] == before else _EXTRA, 1, 0
    if typed and meant:
        pair = typed[0] + meant[0]
        if any(pair[0] in group and pair[1] in group for group in _SOUND_ALIKES):
            yield _SOUND_ALIKE, 1, 1
        else:
            yield _NEXT_KEY if pair in _KEYS or pair[::-1] in _KEYS else _WRONG, 1, 1
        if len(typed) > 1 and typed[:2] == meant[1::-1]:
            yield _SWAPPED, 2, 2
