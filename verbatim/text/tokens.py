"""From text to words, regardless of case, accents and apostrophes."""

from __future__ import annotations

import re
import unicodedata

_UNITS = (
    "mm|cm|in|inch|inches|ft|oz|ml|lbs?|kg|pcs?|pk|packs?|pairs?|pieces?|mmhg|ct|ish|usd|rs|bucks"
)
_WORD = rf"\d+(?:\.\d+)?(?=(?:{_UNITS})\b)|\d+\.\d+|[^\W_]+"
_WORDS = re.compile(_WORD)
# A hyphen counts as a mark only between numbers or spaces; inside a word it is a space.
_TOKENS = re.compile(rf"{_WORD}|(?<=\d)-(?=[$€£₹]?\d)|(?<=\s)-+(?=\s)|[.,;:!?()\n$€£₹¥%\"<>/—–]")
_THOUSANDS = re.compile(r"(?<=\d),(?=(?:\d\d,)?\d{3}(?!\d))")
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?=\d\d ?(?:€|eur))")
_PRICE_PLUS = re.compile(r"([$€£₹]\d+)\+")
_SPELT_OUT = {"w/o": "without", "w/": "with ", "rs.": "rs ", "/-": " rs"}
_SHORTHAND = re.compile(r"\bw/o\b|\bw/|\brs\.|/-")
_SILENT = re.compile("[\u0300-\u036f'’‘`ʼ\u00ad\u200b-\u200d\ufeff]")
_SYMBOLS = re.compile("[™®©´]")


def fold(text: str) -> str:
    """Lower-case `text`, and drop its accents, apostrophes and thousands marks."""
    if text.isascii():
        text = text.lower().replace("'", "").replace("`", "")
    else:
        text = _SYMBOLS.sub("", text).replace("½", ".5")
        text = _SILENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _THOUSANDS.sub("", text) if "," in text else text


def words(text: str) -> list[str]:
    """The words and numbers of `text`."""
    return _WORDS.findall(fold(text))


def tokens(text: str) -> list[str]:
    """The same as `words`, with the marks between them that shape a sentence."""
    text = _DECIMAL_COMMA.sub(".", fold(text))
    text = _PRICE_PLUS.sub(r"\1 or more", text) if "+" in text else text
    return _TOKENS.findall(_SHORTHAND.sub(lambda found: _SPELT_OUT[found[0]], text))


def is_word(token: str) -> bool:
    return token[0].isalnum()
