"""Fold the listings of one product into a row of the official schema."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from verbatim.catalog.mapping.categories import main_path
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.mapping.values import one_choice
from verbatim.catalog.mapping.variants import Offers

_T = TypeVar("_T")

_TITLE_PUNCTUATION = " -–—,/|:("


def fold(product_id: str, family: list[Listing], offers: Offers) -> dict[str, Any] | None:
    """The product's row, or None if it isn't published."""
    ranked = sorted(family, key=lambda listing: (bool(listing.parent), not listing.title))
    head = None if ranked[0].parent else ranked[0]
    everything = [*ranked, *(variant for listing in ranked for variant in listing.variants)]
    live = [listing for listing in everything if listing.published]
    if not live or (head and not head.published):
        return None

    described = next((each for each in live if each.paragraphs or each.bullets), live[0])
    paths = _first(listing.paths for listing in live) or []
    path = main_path(paths)
    on_path = set(path)
    other_categories = [name for other in paths for name in other if name not in on_path]
    row = {
        "parent_asin": product_id,
        "title": head.title if head and head.title else _shared_title(live),
        "features": list(dict.fromkeys(described.bullets)),
        "description": list(dict.fromkeys(described.paragraphs)),
        "price": None,
        "categories": list(path),
        "details": _details(everything, head, list(map(one_choice, other_categories))),
        "average_rating": _first(listing.rating for listing in live),
        "rating_number": _first(listing.rating_count for listing in live) or 0,
        "store": _first(listing.brand for listing in live),
    }
    extras = {
        "url": _first(listing.url for listing in live),
        "image": _first(listing.image for listing in live),
        "handle": _first(listing.handle for listing in live),
        "currency": offers.currency(live),
    }
    row |= {key: value for key, value in extras.items() if value}
    return row | offers.of(product_id, head, family)


def _details(listings: Sequence[Listing], head: Listing | None, tags: list[str]) -> dict[str, str]:
    def offered(published: bool) -> list[list[tuple[str, str]]]:
        variants = (each for each in listings if each is not head and each.published == published)
        return [list(variant.said()) for variant in variants]

    # A parent lists every option, also those whose only variants are switched off.
    live = offered(published=True)
    on_sale = [pair for pairs in live for pair in pairs]
    withdrawn = {pair for pairs in offered(published=False) for pair in pairs}.difference(on_sale)
    if live:  # A variant that lacks an option is sold in all its values.
        everywhere = set.intersection(*({label for label, _ in pairs} for pairs in live))
        withdrawn = {(label, value) for label, value in withdrawn if label in everywhere}
    own = [pair for pair in head.said() if pair not in withdrawn] if head else []
    gathered: dict[str, dict[str, str]] = {}
    for label, value in (*own, *on_sale, *(("Tags", tag) for tag in tags)):
        gathered.setdefault(label, {}).setdefault(value.casefold(), value)
    return {
        label: ", ".join(map(one_choice, values.values()) if len(values) > 1 else values.values())
        for label, values in gathered.items()
    }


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
