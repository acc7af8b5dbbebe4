"""Google Merchant feeds, as text, RSS or Atom.

Each item is a variant with its own link and photo, and those with one `item_group_id` are a
product. `preorder` and `backorder` take orders. `sale_price` counts within its dates if it is below
the price. An item is left out if `pause` is `all`, or if its `expiration_date` has passed when the
feed is read.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from verbatim.catalog.lenient import moment
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.sale_dates import DateReader
from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.names import key_of
from verbatim.catalog.report import BadRow

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_GOOGLE = ("http://base.google.com/ns/1.0", "https://base.google.com/ns/1.0")
_CUSTOM = "http://base.google.com/cns/1.0"
_FEEDS = ("", "http://www.w3.org/2005/Atom", "http://purl.org/rss/1.0/")
_SYNONYMS = {"summary": "description", "content": "description"}
_WITHDRAWING = ("pause", "expirationdate")
_ABOUT_THE_FEED = ("author", "guid", "published", "pubDate", "updated", "source", "enclosure")


class Google(Sheet):
    name = "Google Merchant"
    signature: tuple[str, ...] = ("id", "link", "imagelink")
    ids_are_skus = True
    unpublished_codes = ("paused", "expired")

    def wrote_the_file(self) -> bool:
        is_xml = self.log.report.format in ("RSS", "Atom")
        # A grocer's sheet has an expiry date too, but no link with it.
        trimmed = (
            "itemgroupid availability",
            "pause availability",
            "pause link",
            "expirationdate link",
        )
        is_trimmed = any(self.columns.keys() >= {"id", *keys.split()} for keys in trimmed)
        return is_xml or is_trimmed or super().wrote_the_file()

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        dates = DateReader(self.cell(each, "expirationdate") for each in self.sample)
        for line, values, _ in entries:
            # Any item of an XML feed may be the first to have one of these.
            own = {
                key_of(c): "".join(texts(values.pop(c)))
                for c in list(values)
                if key_of(c) in _WITHDRAWING and not self.is_chosen(c)
            }
            try:
                if key_of(own.get("pause", "")) == "all":
                    values["is_published"] = "paused"
                elif _has_passed(own.get("expirationdate", ""), dates):
                    values["is_published"] = "expired"
                yield Entry(line, values)
            except BadRow as cause:
                self.log.reject(cause, line)

    def sale_price(self, offered: float, usual: float | None, cells: Cells) -> float | None:
        return offered if offered and (usual is None or offered < usual) else None


def _has_passed(date: str, dates: DateReader) -> bool:
    end = moment(dates.iso(date), is_end=True) if date else None
    return end is not None and end <= time.time()


def item_values(item: Element) -> dict[str, Any]:
    """An XML item as a record. Where Google's form of an attribute is there too, it wins."""
    feeds: dict[str, list[Any]] = {}
    googles: dict[str, list[Any]] = {}
    for element in item:
        namespace, _, name = element.tag.rpartition(" ")
        if namespace in (*_GOOGLE, _CUSTOM):
            # Of the attributes that have parts, all others are about postage, tax and the like.
            if name == "product_detail":
                parts = {part.tag.rpartition(" ")[2]: _text(part) for part in element}
                googles.setdefault(name, []).append(parts)
            elif not any(part.tag.startswith(namespace) for part in element):
                googles.setdefault(name, []).extend(filter(None, [_text(element)]))
        elif namespace in _FEEDS and element.get("rel", "alternate") == "alternate":
            text = element.get("href") or element.get("term") or _text(element)
            feeds.setdefault(_SYNONYMS.get(name, name), []).append(text)
    found = {name: values for name, values in feeds.items() if name not in _ABOUT_THE_FEED}
    found |= {name: values for name, values in googles.items() if values}
    if "id" not in found and "guid" in feeds:
        found["id"] = feeds["guid"]
    return {
        name: values[0] if len(values) == 1 and name != "product_detail" else values
        for name, values in found.items()
    }


def _text(element: Element) -> str:
    return " ".join(element.itertext()).strip()
