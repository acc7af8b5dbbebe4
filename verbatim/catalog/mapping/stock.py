"""Whether a cell says that something can be bought."""

from __future__ import annotations

import re

from verbatim.catalog.availability import StockState, Wait
from verbatim.catalog.mapping.values import figure
from verbatim.catalog.options import squeezed

_YES = ("yes", "y", "true", "ja", "wahr", "oui", "vrai", "si", "sim", "vero", "verdadero")
_NO = ("no", "n", "false", "none", "nein", "falsch", "non", "faux", "nee", "nao", "falso", "out")
_IN_STOCK = (
    "instock", "available", "lowstock", "low", "limited", "limitedstock", "limitedavailability",
    "onlineonly", "unlimited", "auflager", "vorratig", "lieferbar", "verfugbar", "enstock",
    "disponible", "disponibile", "opvoorraad", "emestoque",
)  # fmt: skip
_WAITS: dict[Wait, str] = {
    "preorder": "preorder|presale|vorbestell|precommande|preventa|prevenda|preordine",
    "backorder": "backorder|madetoorder|order$|nachbestell|surcommande|nabestell",
}
_SOLD_OUT = (
    "outofstock", "soldout", "sold", "oos", "nostock", "notinstock", "unavailable", "notavailable",
    "currentlyunavailable", "temporarilyunavailable", "temporarilyoutofstock", "discontinued",
    "ausverkauft", "nichtvorratig", "nichtauflager", "nichtlieferbar", "nichtverfugbar", "epuise",
    "rupturedestock", "indisponible", "agotado", "esaurito", "uitverkocht", "esgotado",
)  # fmt: skip
_MARKS = dict.fromkeys("✓✔✅", True) | dict.fromkeys("✗✘❌", False)
_COUNT = re.compile(r"(?:only |> ?)?(\S+?)\+?(?: ?(?:in stock|left|available|units?|pcs|pieces))?")


def by_status(text: str) -> StockState:
    """The sense of words such as `Sold out`, `pre_order` or `https://schema.org/InStock`."""
    words = squeezed(re.split(r"[(,;]| - ", text.rpartition("schema.org/")[2])[0])
    if words in _IN_STOCK or words in _SOLD_OUT:
        return words in _IN_STOCK
    lead = "(?:is)?(?:available)?(?:on|for|to)?"
    return next(
        (wait for wait, stems in _WAITS.items() if re.match(f"{lead}(?:{stems})", words)), None
    )


def on_backorder(count: str) -> StockState:
    """The state of something that is still sold when none are left."""
    return "backorder" if by_count(count) is False else True


def by_count(text: str) -> bool | None:
    """Whether any are left, if the text is a count."""
    match = _COUNT.fullmatch(text.lower())
    count = figure(match[1]) if match else None
    return None if count is None else count > 0


def by_answer(text: str) -> bool | None:
    """The sense of a yes, a no or a count."""
    word = squeezed(text)
    return True if word in _YES else False if word in _NO else _MARKS.get(text, by_count(text))
