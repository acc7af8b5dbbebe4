"""From a shop's HTML, or plain text, to paragraphs and bullets."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from verbatim.catalog.markup import BLOCK_TAGS, MARKUP, SPACING_TAGS, as_html, unescaped

_BULLET = re.compile(r"[•●▪■◦·✓✔]\s*|[-*–]\s+")
_LINE_BREAK = re.compile(r"[\r\n]|\\r\\n|\\n")  # WooCommerce writes them as backslash escapes.
_KEY = r"[A-Z][a-z]+(?:[ -]\w+){0,2}\??:"
_SIGN_OF_GLUE = re.compile(rf" [a-z]{{3,}}[A-Z][a-z]|[a-z]{{5}}{_KEY}")
# A short capital word before another is more often a name, such as "OnePlus".
_JOINT = re.compile(
    rf"(?:\b[a-z]{{2,}}|[a-z]{{4}}|\d ?[a-z]{{0,2}}|\)|: ?No|: ?Yes)(?=[A-Z][a-z]|A )"
    rf"|[a-z](?={_KEY})|[a-z]{{4}}(?=\d [a-z]{{3}})"
)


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


def one_line(text: str) -> str:
    """The text on one line, with no markup."""
    if "<" in text or "&lt;" in text:
        return " ".join(block for block, _ in _blocks(text) if block)
    return _tidy(text)


def _blocks(text: str) -> Iterator[tuple[str, bool]]:
    """Each block's text, and whether it is within a list item."""
    if not (html := as_html(text)):
        yield from ((_tidy(line), False) for line in _LINE_BREAK.split(_unglued(text)))
        return
    pieces: list[str] = []
    position, in_item = 0, False
    for markup in re.finditer(MARKUP, html):
        pieces.append(html[position : markup.start()])
        position, tag = markup.end(), (markup["tag"] or "").lower()
        if tag in SPACING_TAGS or (tag == "br" and in_item):
            pieces.append(" ")
        elif tag in BLOCK_TAGS:
            yield from _lines("".join(pieces), in_item)
            pieces.clear()
            if tag in ("li", "ul", "ol"):
                in_item = tag == "li" and not markup["closing"]
    yield from _lines("".join([*pieces, html[position:]]), in_item)


def _unglued(text: str) -> str:
    """A list that has lost its tags reads "padded strapsWarranty: 2 years"."""
    return _JOINT.sub(r"\g<0>. ", text) if _SIGN_OF_GLUE.search(text) else text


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
    return unicodedata.normalize("NFC", " ".join(unescaped(text).split()))
