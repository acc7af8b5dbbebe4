"""Whether a cell says that something can be bought."""

from __future__ import annotations

import re

from verbatim.catalog.mapping.values import figure
from verbatim.catalog.options import squeezed

_YES = ("yes", "y", "true", "ja", "wahr", "oui", "vrai", "si", "sim", "vero", "verdadero")
_NO = ("no", "n", "false", "none", "nein", "falsch", "non", "faux", "nee", "nao", "falso", "out")
_TAKES_ORDERS = (
    "instock", "available", "lowstock", "low", "limited", "limitedstock", "limitedavailability",
    "preorder", "presale", "backorder", "onbackorder", "backordered", "madetoorder",
    "availablefororder", "onlineonly", "unlimited", "auflager", "vorratig", "lieferbar",
    "verfugbar", "enstock", "disponible", "disponibile", "opvoorraad", "emestoque",
)  # fmt: skip
_SOLD_OUT = (
    "outofstock", "soldout", "sold", "oos", "nostock", "notinstock", "unavailable", "notavailable",
    "currentlyunavailable", "temporarilyunavailable", "temporarilyoutofstock", "discontinued",
    "ausverkauft", "nichtvorratig", "nichtauflager", "nichtlieferbar", "nichtverfugbar", "epuise",
    "rupturedestock", "indisponible", "agotado", "esaurito", "uitverkocht", "esgotado",
)  # fmt: skip
_MARKS = dict.fromkeys("✓✔✅", True) | dict.fromkeys("✗✘❌", False)
_COUNT = re.compile(r"(?:only |> ?)?(\S+?)\+?(?: ?(?:in stock|left|available|units?|pcs|pieces))?")


def by_status(text: str) -> bool | None:
    """The sense of words such as `Sold out`, `pre_order` or `https://schema.org/InStock`."""
    words = squeezed(re.split(r"[(,;]| - ", text.rpartition("schema.org/")[2])[0])
    return True if words in _TAKES_ORDERS else False if words in _SOLD_OUT else None


def by_count(text: str) -> bool | None:
    """Whether any are left, if the text is a count."""
    match = _COUNT.fullmatch(text.lower())
    count = figure(match[1]) if match else None
    return None if count is None else count > 0


def by_answer(text: str) -> bool | None:
    """The sense of a yes, a no or a count."""
    word = squeezed(text)
    return True if word in _YES else False if word in _NO else _MARKS.get(text, by_count(text))
