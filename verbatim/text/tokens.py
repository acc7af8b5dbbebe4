"""From text to words, regardless of case, accents, apostrophes and how a number is written.

Letters and digits always part, so that "TN760", "TN-760" and "tn 760" are the same two words.
Scripts that have no spaces are cut into single characters.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from verbatim.lazy import regex

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_NUMERAL, _LANGUAGE = r"[0-9]+(?:(?:st|nd|rd|th)\b|\.[0-9]+)?", r"\b[a-z](?:#|\+\+)(?![0-9])"
_WORD = rf"{_NUMERAL}|{_LANGUAGE}|[^\W_0-9{_UNSPACED}]+|[^\W_]"
_ASCII_WORD = rf"{_NUMERAL}|{_LANGUAGE}|[A-Za-z]+"
_WORDS, ASCII_WORDS = regex(_WORD), regex(_ASCII_WORD)
"""The first is slow to compile, and most texts do without it."""
# A hyphen counts as a mark only between numbers or spaces; inside a word it is a space.
_DASH = r"(?:(?<=[0-9])|(?<=[0-9][k $€£]))-(?= ?[$€£₹]?[0-9])"
_MARK = rf"{_DASH}|(?<=\s)-(?=[\s-])|[.,;:!?()\n$€£₹¥%<>/—–#+~|]"
_TOKENS, _ASCII_TOKENS = regex(f"{_WORD}|{_MARK}"), regex(f"{_ASCII_WORD}|{_MARK}")
_SILENT = regex("[\u0300-\u036f'`\u00ad\u200b-\u200d\ufeff]")
FRACTIONS = dict(zip("½¼¾⅛⅜⅝⅞", ("1/2", "1/4", "3/4", "1/8", "3/8", "5/8", "7/8"), strict=True))
_PLAINER = str.maketrans({
    **dict.fromkeys("™®©"), **dict.fromkeys("’‘ʼ´′", "'"), **dict.fromkeys("“”″", '"'),
    **{sign: f" {fraction}" for sign, fraction in FRACTIONS.items()},
    **dict.fromkeys("øØ", "o"), **dict.fromkeys("æÆ", "ae"), **dict.fromkeys("œŒ", "oe"),
    **dict.fromkeys("łŁ", "l"), **dict.fromkeys("đĐðÐ", "d"), **dict.fromkeys("þÞ", "th"),
    "ı": "i", "×": "x",
})  # fmt: skip
_SPELT_OUT = {"w/o": "without", "w/": "with ", "rs.": "rs ", "/-": " rs"}
_SHORTHAND = regex(r"\bw/o\b|\bw/|\brs\.|/-")
_PUNCTUATED_NUMBER = regex(r"[0-9][,./'\"]|\.[0-9]")
# Each after the one or two signs that it can't do without. `re` compiles it on first use.
_NUMBER_FORMS: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    # 1.299,00
    (
        ",",
        r"(?<![0-9.,])[0-9]{1,3}(?:\.[0-9]{3}){1,4}(?=,[0-9]{2}\b)",
        lambda m: m[0].replace(".", ""),
    ),
    # 1,299 and 1'299
    (",'", r"(?<=[0-9])[,'](?=(?:[0-9]{2},)?[0-9]{3}(?![0-9]))", ""),
    # 12,50 and 1,5 kg
    (
        ",",
        r"(?<![0-9,])([0-9]+),(?=[0-9]{1,2}(?![0-9]|,[0-9]))",
        r"\1.",
    ),
    (".", r"(?<![\w.])\.(?=[0-9])", "0."),
    # 1/2, 1-1/2 and 1 1/2, but not the gauge in "#8 1/2"
    (
        "/",
        r"(?<![0-9/.])(?:(?<!#)([0-9]{1,2})[ -]{1,2})?([0-9]{1,2})/(2|3|4|8|16|32|64)(?![0-9/])",
        lambda m: _decimal(m),
    ),
    ("\"'", r"(?<=[0-9])(?:\"|'')", " inch "),
    ("'", r"(?<=[0-9])'(?![a-wyz])", " ft "),
]
GLUED, HYPHENATED, APART = 2, 1, 0


class Token(NamedTuple):
    """A word or a mark. `bond` is how closely it was written to the one before."""

    text: str
    bond: int


def fold(text: str) -> str:
    """Lower-case `text`, drop its accents and apostrophes, and write its numbers one way."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_PLAINER))
    text = text.casefold()
    if _PUNCTUATED_NUMBER.search(text):
        for signs, form, plainly in _NUMBER_FORMS:
            if signs[0] in text or signs[-1] in text:
                text = re.sub(form, plainly, text)
    return _SILENT.sub("", text)


def words(text: str) -> list[str]:
    """The words and numbers of `text`."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return text.lower().split()
    text = fold(text)
    return (ASCII_WORDS if text.isascii() else _WORDS).findall(text)


def tokens(text: str) -> list[Token]:
    """The same as `words`, with the marks between them that shape a sentence."""
    text = _spelt_out(text)
    found, reached = [], -2
    for match in _token_pattern(text).finditer(text):
        start, end = match.span()
        hyphenated = start == reached + 1 and text[reached] == "-"
        found.append(Token(match[0], GLUED if start == reached else HYPHENATED * hyphenated))
        reached = end
    return found


def token_texts(text: str) -> list[str]:
    """The same without their bonds."""
    text = _spelt_out(text)
    return _token_pattern(text).findall(text)


def is_word(token: str) -> bool:
    return token[0].isalnum()


def number(word: str) -> float | None:
    """The value of a word that is a number in digits."""
    plain = "0" <= word[:1] <= "9" and word[-1] <= "9" and len(word) < 16
    return float(word) if plain else None


def squashed(code: str) -> str:
    """An identifier without its spacing, punctuation or leading zeros."""
    code = code.casefold()
    return (code if code.isalnum() else "".join(filter(str.isalnum, code))).lstrip("0")


def _token_pattern(text: str) -> re.Pattern[str]:
    return _ASCII_TOKENS if text.isascii() else _TOKENS


def _spelt_out(text: str) -> str:
    text = fold(text)
    may_have_one = "/" in text or "rs." in text
    return _SHORTHAND.sub(lambda found: _SPELT_OUT[found[0]], text) if may_have_one else text


def _decimal(fraction: re.Match[str]) -> str:
    whole, parts, size = (int(each or 0) for each in fraction.groups())
    # 11/2 is 1 1/2 without its space, but 12/2 is a wire.
    if not whole and parts > size and parts % 2 and size % 2 == 0 and size < 10:
        whole, parts = divmod(parts, 10)
    return f"{whole}{f'{parts / size:.4g}'[1:]}" if 0 < parts < size else fraction[0]
