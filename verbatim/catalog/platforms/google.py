"""Google Merchant feeds, as text, RSS or Atom. Each item is one variant."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from verbatim.catalog.mapping.sheet import Sheet

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_GOOGLE = ("http://base.google.com/ns/1.0", "https://base.google.com/ns/1.0")
_CUSTOM = "http://base.google.com/cns/1.0"
_FEEDS = ("", "http://www.w3.org/2005/Atom", "http://purl.org/rss/1.0/")
_SYNONYMS = {"summary": "description", "content": "description"}
_ABOUT_THE_FEED = ("author", "guid", "published", "pubDate", "updated", "source", "enclosure")


class Google(Sheet):
    name = "Google Merchant"
    signature = ("id", "link", "imagelink")
    ids_are_skus = True

    def wrote_the_file(self) -> bool:
        is_xml = self.log.report.format in ("RSS", "Atom")
        is_trimmed = self.columns.keys() >= {"id", "itemgroupid", "availability"}
        return is_xml or is_trimmed or super().wrote_the_file()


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
