"""From a shop's HTML, or plain text, to paragraphs and bullets.

`html.parser` is not used: on some supported Pythons broken markup makes it raise, or take
quadratic time, and all that is wanted here is where blocks begin and end.
"""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_BLOCK_TAGS = (
    "address|article|aside|blockquote|br|caption|center|dd|details|div|dl|dt|figcaption|figure|"
    "footer|h[1-6]|header|hr|li|main|ol|p|pre|section|summary|table|tr|ul"
)
_BLOCKS = re.compile(_BLOCK_TAGS)
# Plain text has angle brackets too ("fits <M>"), so only these make it HTML.
_SIGN_OF_HTML = re.compile(rf"</[a-z]|<!--|<(?:{_BLOCK_TAGS}|img|meta|span)[\s/>]", re.IGNORECASE)
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*>"
    r"|<(?P<hidden>script|style)\b.*?(?:</(?P=hidden)\s*>|\Z)"
    r'|<(?P<closing>/?)(?P<tag>[a-z][\w:-]*)(?:[\s/](?:[^<>"]|"[^"<]*")*(?:"[^<>"]*)?)?>',
    re.IGNORECASE | re.DOTALL,
)
# `html.unescape` alone also reads entities with no semicolon, and spoils "pins&notions".
_ENTITY = re.compile(r"&#?\w{1,32};")
_BULLET = re.compile(r"[•●▪■◦·✓✔]\s*|[-*–]\s+")
_LINE_BREAK = re.compile(r"[\r\n]|\\r\\n|\\n")  # WooCommerce writes them as backslash escapes.


class Prose(NamedTuple):
    paragraphs: list[str]
    bullets: list[str]


def prose_of(text: str) -> Prose:
    """Split text into blocks. List items, and lines that start with a bullet, are bullets."""
    prose = Prose([], [])
    for block, in_list in _blocks(text):
        bullet = _BULLET.match(block)
        if words := block[bullet.end() :] if bullet else block:
            (prose.bullets if bullet or in_list else prose.paragraphs).append(words)
    return prose


def plain(text: str) -> str:
    """The text on one line, with no markup."""
    if "<" in text or "&lt;" in text:
        return " ".join(block for block, _ in _blocks(text) if block)
    return _tidy(text)


def _blocks(text: str) -> Iterator[tuple[str, bool]]:
    """Each block's text, and whether it is within a list item."""
    if "&lt;/" in text and "</" not in text:  # Feeds often escape their HTML once more.
        text = _unescaped(text)
    if not _SIGN_OF_HTML.search(text):
        yield from ((_tidy(line), False) for line in _LINE_BREAK.split(text))
        return
    pieces: list[str] = []
    position, in_item = 0, False
    for markup in _MARKUP.finditer(text):
        pieces.append(text[position : markup.start()])
        position, tag = markup.end(), (markup["tag"] or "").lower()
        if tag in ("td", "th", "img") or (tag == "br" and in_item):
            pieces.append(" ")
        elif _BLOCKS.fullmatch(tag):
            yield from _lines("".join(pieces), in_item)
            pieces.clear()
            if tag in ("li", "ul", "ol"):
                in_item = tag == "li" and not markup["closing"]
    yield from _lines("".join([*pieces, text[position:]]), in_item)


def _lines(block: str, in_item: bool) -> Iterator[tuple[str, bool]]:
    # In HTML a line break is only a space, unless a typed bullet follows it.
    lines: list[str] = []
    for line in filter(None, map(_tidy, _LINE_BREAK.split(block))):
        if lines and _BULLET.match(line):
            yield " ".join(lines), in_item
            lines.clear()
        lines.append(line)
    yield " ".join(lines), in_item


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_unescaped(text).split()))


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
