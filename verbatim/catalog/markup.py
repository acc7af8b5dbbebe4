"""HTML and character references, as plain text.

`html.parser` is not used: it is too slow for a whole catalog, and on some supported Pythons broken
markup makes it raise or take quadratic time.
"""

from __future__ import annotations

import re

from verbatim.lazy import regex

BLOCK_TAGS = frozenset((
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div",
    "dl", "dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header",
    "hr", "li", "main", "ol", "p", "pre", "section", "summary", "table", "tr", "ul",
))  # fmt: skip
SPACING_TAGS = ("td", "th", "img")
MARKUP = (
    r"(?is)<!--.*?(?:-->|\Z)|<[!?][^<>]*>"
    r"|<(?P<hidden>script|style)\b.*?(?:</(?P=hidden)\s*>|\Z)"
    r'|<(?P<closing>/?)(?P<tag>[a-z][\w:-]*)(?:[\s/](?:[^<>"]|"[^"<]*")*(?:"[^<>"]*)?)?>'
)

# Plain text has angle brackets too ("fits <M>"), so only these make it HTML.
_SIGN_OF_HTML = regex(
    rf"(?i)<(?:/[a-z]|!--|(?:{'|'.join(sorted(BLOCK_TAGS))}|img|meta|span)[\s/>]"
    r"|(?:[biu]|em|strong|font|sup|sub|script|style)>|[a-z]+\s+[a-z-]+=)"
)
_REFERENCE = regex(r"&(?:#[0-9]{1,8};|#[xX][0-9a-fA-F]{1,8};|(\w{1,32};)|(?:amp|nbsp|quot)\b(?!=))")


def plain(text: str) -> str:
    """The text without tags or character references. Each block ends in a line break."""
    if "<" not in text and "&" not in text:
        return text
    if not (html := as_html(text)):
        return unescaped(text)
    lines = unescaped(re.sub(MARKUP, _gap, html)).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def as_html(text: str) -> str:
    """The HTML that the text is, or that it spells with `&lt;` as feeds do; else nothing."""
    if "&lt;" in text and "</" not in text and _SIGN_OF_HTML.search(html := unescaped(text)):
        return html
    return text if "<" in text and _SIGN_OF_HTML.search(text) else ""


def unescaped(text: str) -> str:
    """The text with a character for each reference."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    from html import entities, unescape  # Its table is large, and many catalogs never need it.

    # `unescape` also reads the start of an unknown name, and would spoil "pins&notions;".
    is_known = not reference[1] or reference[1] in entities.html5
    return unescape(reference[0]) if is_known else reference[0]


def _gap(markup: re.Match[str]) -> str:
    tag = (markup["tag"] or "").lower()
    return "\n" if tag in BLOCK_TAGS else " " if tag in SPACING_TAGS else ""
