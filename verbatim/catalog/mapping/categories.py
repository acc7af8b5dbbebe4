"""Category paths, as shops write them, and the choice of one among several."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verbatim.catalog.mapping.prose import one_line
from verbatim.catalog.mapping.values import texts

Path = tuple[str, ...]

_ARROW = re.compile(r"-?>+|[›»→]")
# "Shirts w/ Pockets", "3/4 Sleeves" and Magento's "Caps\/Visors" are one name each.
_SLASH_OR_PIPE = re.compile(r"\||(?<!\bw)(?<![\d\\])/|(?<=\d)/(?!\d)")
_ANY_COMMA = re.compile(r"(?<!\\),")
# Taxonomies have names such as "Clothing, Shoes & Jewelry".
_COMMA_OUTSIDE_A_NAME = re.compile(r"(?<!\\),(?! [^>›»→/|&]{0,80}(?:&|\band) )")
_PLACEHOLDERS = (
    "default category",
    "root catalog",
    "uncategorized",
    "uncategorised",
    "all products",
)
_MERCHANDISING = re.compile(
    r"\b(?:sales?|clearance|outlet|promotions?|deals|offers|collections?|featured|brands"
    r"|best ?sellers|new (?:in|arrivals))\b",
    re.IGNORECASE,
)
# Reasons to buy, which say less than a product type but more than "Sale".
_OCCASIONS = re.compile(
    r"\b(?:gifts?|gifting|picks of|(?:top|staff|our|editor\S{0,2}) (?:picks|choice|rated|sellers)"
    r"|favou?rites|trending|trends|popular|recommended|recommends|must[- ]haves?|spotlight"
    r"|highlights|specials|promos?|campaigns?|lookbook|inspiration|ideas|the edit|shop by|just in"
    r"|bargains|last chance|limited time|seasonal|this (?:week|month|season|year)|black friday"
    r"|cyber monday|back to school|(?:mother|father|valentine)\S{0,2} day|what'?s new"
    r"|under \W?\d+)\b",
    re.IGNORECASE,
)


def paths_in(value: object, *, commas_list_paths: bool) -> list[Path]:
    """The paths in a cell such as `Men > Tops, Sale`, or in a JSON list."""
    if isinstance(value, list):
        if not any(
            isinstance(item, list) or _ARROW.search(" ".join(texts(item))) for item in value
        ):
            return [path] if (path := _path(texts(value))) else []
        return [path for item in value for path in paths_in(item, commas_list_paths=False)]
    text = one_line(" ".join(texts(value)))
    has_arrows = _ARROW.search(text)
    comma = _ANY_COMMA if commas_list_paths else _COMMA_OUTSIDE_A_NAME
    groups = re.split(r"[;|]" if has_arrows else ";", text)
    level = _ARROW if has_arrows else _SLASH_OR_PIPE
    paths = (_path(level.split(written)) for group in groups for written in comma.split(group))
    return list(filter(None, paths))


def levels_of(path: str) -> list[str]:
    """The names in one path, as they are written."""
    return (_ARROW if _ARROW.search(path) else _SLASH_OR_PIPE).split(path)


def main_path(paths: Sequence[Path]) -> Path:
    """The deepest path that says what the product is, as against how it is promoted."""

    def merit(path: Path) -> tuple[bool, bool, int]:
        names = " ".join(path)
        return not _MERCHANDISING.search(names), not _OCCASIONS.search(names), len(path)

    return max(paths, key=merit, default=())


def _path(levels: list[str]) -> Path:
    names = [one_line(re.sub(r"\\(?=[,/])", "", level)) for level in levels]
    if len(names) == 1 and names[0].isdigit():  # A taxonomy's code tells a shopper nothing.
        return ()
    return tuple(name for name in names if name and name.lower() not in _PLACEHOLDERS)
