"""Gather the listings of each product, and fold them into one row of the official schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from verbatim.catalog.categories import main_path
from verbatim.catalog.kinship import are_strangers
from verbatim.catalog.layout import Layout
from verbatim.catalog.listing import Listing
from verbatim.catalog.names import key_of
from verbatim.catalog.report import Log, quoted
from verbatim.catalog.values import one_choice

_T = TypeVar("_T")

Family = tuple[str, list[Listing]]
"""A product's id and its listings, with the product's own first if it has one."""

_NO_OPTION = "Default Title"  # Shopify's stand-in for a product without options.
_TITLE_PUNCTUATION = " -–—,/|:("


def families(listings: Iterable[Listing], layout: Layout, log: Log) -> Iterator[Family]:
    """Each product's listings. Only a file that can hold variant rows is read ahead."""
    if not (layout.ids_repeat or layout.fields["parent"] or layout.platform.parents_name_variants):
        for listing in _with_ids(listings, log):
            yield listing.ids[0], [listing]
        return
    gathered = gather(listings, layout, log)
    if not layout.trusts_parents and (strays := _strays(gathered, layout)):
        cause = (
            "not folded, as the parent doesn't seem to be a product (--column parent=NAME folds)"
        )
        for listing in strays:
            log.tally(cause, listing.line)
            if listing.ids == [_stand_in_id(listing)]:
                listing.ids = [listing.title] if listing.title else []
            listing.parent = ""
        everyone = (listing for members in gathered.values() for listing in members)
        gathered = gather(sorted(everyone, key=lambda listing: listing.line), layout, log)
    for product, members in gathered.items():
        yield product, sorted(members, key=lambda listing: bool(listing.parent))


def gather(listings: Iterable[Listing], layout: Layout, log: Log) -> dict[str, list[Listing]]:
    """The listings under each product's id, taking every parent at its word."""
    distinct = list(_without_repeats(_with_ids(listings, log), layout, log))
    by_id = {listing.ids[0]: listing.ids[0] for listing in distinct}
    by_alias = {alias: listing.ids[0] for listing in distinct for alias in listing.ids[1:]}
    # "Parent" holds a SKU unless it says `id:`; "parent_id" holds an id.
    holds_ids = any(column.lower().endswith("id") for column in layout.fields["parent"])
    named = by_alias | by_id if holds_ids else by_id | by_alias
    named |= {f"id:{id_}": id_ for id_ in by_id}
    claimed = {
        id_: listing.ids[0]
        for listing in distinct
        for variant in listing.variants
        for id_ in variant.ids
        if layout.platform.parents_name_variants
    }
    gathered: dict[str, list[Listing]] = {}
    for listing in distinct:
        listing.parent = listing.parent or claimed.get(listing.ids[0], "")
        product = named.get(listing.parent, listing.parent) or listing.ids[0]
        gathered.setdefault(product, []).append(listing)
    return gathered


def fold(product_id: str, family: Sequence[Listing]) -> dict[str, Any] | None:
    """The product's row, or None if it isn't published."""
    head = None if family[0].parent else family[0]
    everything = [*family, *(variant for listing in family for variant in listing.variants)]
    live = [listing for listing in everything if listing.published]
    if not live or (head and not head.published):
        return None

    # A parent's own price is often a placeholder, so its variants' prices come first.
    priced = [listing for listing in live if listing.parent and listing.prices] or live
    prices = [price for listing in priced for price in listing.prices]
    described = next((each for each in live if each.paragraphs or each.bullets), live[0])
    paths = _first(listing.paths for listing in live) or []
    path = main_path(paths)
    other_categories = [name for other in paths for name in other if name not in path]
    row = {
        "parent_asin": product_id,
        "title": head.title if head and head.title else _shared_title(live),
        "features": list(dict.fromkeys(described.bullets)),
        "description": list(dict.fromkeys(described.paragraphs)),
        "price": min(prices, default=None),
        "categories": list(path),
        "details": _details(everything, head, list(map(one_choice, other_categories))),
        "average_rating": _first(listing.rating for listing in live),
        "rating_number": _first(listing.rating_count for listing in live) or 0,
        "store": _first(listing.brand for listing in live),
    }
    extras = {
        "highest_price": max(prices) if len(set(prices)) > 1 else None,
        "url": _first(listing.url for listing in live),
        "image": _first(listing.image for listing in live),
    }
    return row | {key: value for key, value in extras.items() if value}


def _strays(gathered: dict[str, list[Listing]], layout: Layout) -> list[Listing]:
    """The listings whose parent is evidently not their product."""
    groups = gathered.values()
    # A bare "parent" that joins no rows at all would do nothing but replace their ids.
    is_bare = list(map(key_of, layout.fields["parent"])) == ["parent"]
    is_idle = is_bare and all(len(members) == 1 for members in groups)
    unlike = groups if is_idle else filter(are_strangers, groups)
    return [listing for members in unlike for listing in members if listing.parent]


def _stand_in_id(listing: Listing) -> str:
    return f"{listing.parent}\n{listing.line}"


def _with_ids(listings: Iterable[Listing], log: Log) -> Iterator[Listing]:
    for listing in listings:
        if not listing.ids and listing.parent:  # A variant needs no id of its own.
            listing.ids.append(_stand_in_id(listing))
        if listing.ids:
            yield listing
        else:
            log.reject("the row has no id", listing.line)


def _without_repeats(listings: Iterable[Listing], layout: Layout, log: Log) -> Iterator[Listing]:
    firsts: dict[str, Listing] = {}
    for listing in listings:
        first = firsts.setdefault(listing.ids[0], listing)
        if first is listing or (layout.ids_repeat and listing.title in ("", first.title)):
            yield listing
        else:
            log.reject(repeated_id(listing.ids[0], f"line {first.line}"), listing.line)


def repeated_id(product_id: str, first_place: str) -> str:
    return f"the id {quoted(product_id)} is repeated: {first_place} has it too"


def _details(listings: Sequence[Listing], head: Listing | None, tags: list[str]) -> dict[str, str]:
    def offered(published: bool) -> list[tuple[str, str]]:
        variants = (each for each in listings if each is not head and each.published == published)
        return [pair for variant in variants for pair in _pairs(variant)]

    # A parent lists every option, also those whose only variants are switched off.
    on_sale = offered(published=True)
    withdrawn = set(offered(published=False)).difference(on_sale)
    own = [pair for pair in _pairs(head) if pair not in withdrawn] if head else []
    gathered: dict[str, dict[str, str]] = {}
    for label, value in (*own, *on_sale, *(("Tags", tag) for tag in tags)):
        gathered.setdefault(label, {}).setdefault(value.casefold(), value)
    return {
        label: ", ".join(map(one_choice, values.values()) if len(values) > 1 else values.values())
        for label, values in gathered.items()
    }


def _pairs(listing: Listing) -> Iterator[tuple[str, str]]:
    for label, values in listing.details:
        yield from ((label, value) for value in values if label and value not in ("", _NO_OPTION))


def _shared_title(variants: Sequence[Listing]) -> str:
    """The words that all titles have: "Tee - Red" and "Tee - Blue" are a "Tee"."""
    titles = [variant.title.split() for variant in variants if variant.title]
    if all(title == titles[0] for title in titles):
        return " ".join(titles[0]) if titles else ""
    common = set(titles[0]).intersection(*titles)
    shared = " ".join(word for word in titles[0] if word in common).strip(_TITLE_PUNCTUATION)
    return shared or " ".join(titles[0])


def _first(values: Iterable[_T]) -> _T | None:
    return next(filter(None, values), None)
