"""Products and outcomes in the protocol's own shapes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verbatim import Product, Variant
from verbatim.catalog.links import link
from verbatim.mcp.jsonrpc import Json
from verbatim.mcp.results import present
from verbatim.mcp.ucp.definitions import LOOKUP, VERSION
from verbatim.mcp.ucp.inventory import Item
from verbatim.mcp.ucp.money import price
from verbatim.mcp.ucp.selection import Options, Selection

_STARS = 5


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
        url=link(whole, variants[0], template),
        categories=[{"value": value, "taxonomy": "merchant"} for value in item.categories],
        price_range={"min": price(lowest, item.currency), "max": price(highest, item.currency)},
        media=whole.image and [{"type": "image", "url": whole.image}],
        options=[
            {"name": name, "values": [{"label": label} for label in each.values()]}
            for name, each in labels.items()
        ],
        variants=[_variant(each, whole, item.currency, template) for each in variants],
        rating=_rating(whole),
        metadata=present(brand=whole.brand, details=dict(whole.details)),
    )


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
    status = "in_stock" if variant.available else "out_of_stock"
    is_known = variant.available is not None
    return present(
        id=variant.id,
        sku=variant.sku,
        title=options or name,
        description={"plain": f"{name}, {options}" if options else name},
        url=None if whole.url else link(whole, variant, template),
        price=price(variant.price or 0, currency),
        list_price=price(variant.regular_price, currency) if variant.regular_price else None,
        options=_pairs(variant.options),
        availability={"available": variant.available, "status": status} if is_known else None,
    )


def _pairs(options: Mapping[str, str]) -> list[Json]:
    return [{"name": name, "label": label} for name, label in options.items()]


def _rating(whole: Product) -> Json | None:
    """A catalog doesn't state its scale, so only what could be out of five stars is given."""
    if whole.rating is None or whole.rating > _STARS:
        return None
    return present(value=whole.rating, scale_max=_STARS, count=whole.rating_count or None)
