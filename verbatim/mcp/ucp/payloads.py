"""Products and outcomes in the protocol's own shapes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, urljoin, urlsplit

from verbatim import Product, Variant
from verbatim.catalog.links import link, photo
from verbatim.json_schema import Json
from verbatim.mcp.ucp.definitions import LOOKUP, VERSION
from verbatim.mcp.ucp.inventory import Item
from verbatim.mcp.ucp.money import price
from verbatim.mcp.ucp.selection import Options, Selection
from verbatim.tools.results import cut, present

_STARS, _LONGEST_SUMMARY = 5, 120
_LEFT_IN_A_URI = "%/:?#[]@!$&'()*+,;=~"
_LEFT_OUT_OF_A_HIT = ("handle", "categories", "metadata")


def envelope(capability: str, messages: Sequence[Json], **payload: object) -> Json:
    ucp = {"version": VERSION, "capabilities": {capability: [{"version": VERSION}]}}
    return {"ucp": ucp, **payload, **present(messages=list(messages))}


def not_found(cause: str) -> Json:
    error = {"type": "error", "code": "not_found", "content": cause, "severity": "unrecoverable"}
    outcome = envelope(LOOKUP, [error])
    outcome["ucp"]["status"] = "error"
    return outcome


def product(whole: Product, item: Item, variants: Sequence[Variant], template: str | None) -> Json:
    """`variants` are those to show, the best first."""
    prices = [variant.price or 0 for variant in item.variants]
    lowest, highest = min(prices), max(*prices, whole.highest_price or 0)
    labels = Options(whole, item.variants).labels
    return present(
        id=whole.id,
        handle=whole.handle,
        title=whole.title or whole.id,
        description={"plain": "\n".join(filter(None, (whole.description, *whole.features)))},
        url=_link(whole, variants[0], template),
        categories=[{"value": value, "taxonomy": "merchant"} for value in item.categories],
        price_range={"min": price(lowest, item.currency), "max": price(highest, item.currency)},
        media=_media(photo(whole, variants[0])),
        options=[
            {"name": name, "values": [{"label": label} for label in each.values()]}
            for name, each in labels.items()
        ],
        variants=[_variant(each, whole, item.currency, template) for each in variants],
        rating=_rating(whole),
        metadata=present(brand=whole.brand, details=dict(whole.details)),
    )


def hit(whole: Product, item: Item, best: Variant, template: str | None) -> Json:
    """A search result: enough to pick by, in one variant. A lookup has the rest."""
    found = product(whole, item, [best], template)
    [variant] = found["variants"]
    variant["description"] = {"plain": variant["title"]}
    found["description"] = {"plain": cut(found["description"]["plain"], _LONGEST_SUMMARY)}
    options = [each for each in found.pop("options", ()) if len(each["values"]) > 1]
    kept = {name: value for name, value in found.items() if name not in _LEFT_OUT_OF_A_HIT}
    return kept | present(options=options, metadata=present(brand=whole.brand))


def selection(options: Options, selected: Selection) -> Json:
    """What `get_product` adds: for each label, what would be left if it were selected too."""

    def value(name: str, label: str) -> Json:
        fitting = options.fitting({**selected, name: label})
        available = any(variant.available is not False for variant in fitting)
        return {"label": label, "exists": bool(fitting), "available": available}

    values = [
        {"name": name, "values": [value(name, label) for label in labels.values()]}
        for name, labels in options.labels.items()
    ]
    return {"selected": _pairs(selected), "options": values} if values else {}


def _variant(variant: Variant, whole: Product, currency: str, template: str | None) -> Json:
    name, options = whole.title or whole.id, " / ".join(variant.options.values())
    stock = present(available=variant.available, status=variant.availability)
    has_own_link = variant.url or (whole.variants and not whole.url)
    is_pictured = any(each.image for each in whole.variants)
    return present(
        id=variant.id,
        sku=variant.sku,
        title=options or name,
        description={"plain": f"{name}, {options}" if options else name},
        url=_link(whole, variant, template) if has_own_link else None,
        media=_media(photo(whole, variant)) if is_pictured else None,
        price=price(variant.price or 0, currency),
        list_price=price(variant.regular_price, currency) if variant.regular_price else None,
        options=_pairs(variant.options),
        availability=stock,
    )


def _link(whole: Product, variant: Variant, template: str | None) -> str | None:
    """The protocol's links are absolute. Only the shop's template can say where a path starts."""
    made = link(replace(whole, url=None), replace(variant, url=None), template)
    own = link(whole, variant, template)
    return _absolute(own, made or "") or _absolute(made)


def _media(image: str | None) -> list[Json]:
    return [{"type": "image", "url": url}] if (url := _absolute(image)) else []


def _absolute(address: str | None, base: str = "") -> str | None:
    with suppress(ValueError):
        if address and address.startswith("/"):
            address = urljoin(base if urlsplit(base).scheme else "https:", address)
        parts = urlsplit(address or "")
        if address and parts.scheme in ("http", "https") and parts.netloc:
            return quote(address, _LEFT_IN_A_URI, errors="replace")
    return None


def _pairs(options: Mapping[str, str]) -> list[Json]:
    return [{"name": name, "label": label} for name, label in options.items()]


def _rating(whole: Product) -> Json | None:
    """A catalog doesn't state its scale, so only what could be out of five stars is given."""
    if whole.rating is None or whole.rating > _STARS:
        return None
    return present(value=whole.rating, scale_max=_STARS, count=whole.rating_count or None)
