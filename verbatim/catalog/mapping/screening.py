"""Listings without the details that are withheld, before any can become an option or an id."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.withholding import money_labels


def screen(listings: Sequence[Listing], layout: Layout) -> None:
    """Options that the file declares are the shop's own way of showing a product, and stay."""
    priced = list(_with_prices(listings, None))
    labels = money_labels(
        (detail.label, text, price)
        for listing, price in priced
        for detail in listing.details
        if not detail.is_option
        for text in detail.of_product
    )
    labels = {label for label in labels if not layout.is_published(label)}
    for listing, _ in priced if labels else ():
        listing.details = [d for d in listing.details if d.is_option or d.label not in labels]
    layout.withhold(labels)


def _with_prices(
    listings: Iterable[Listing], above: float | None
) -> Iterator[tuple[Listing, float | None]]:
    for listing in listings:
        below = (variant.prices.get("price") for variant in listing.variants)
        price = listing.prices.get("price") or above or next(filter(None, below), None)
        yield listing, price
        yield from _with_prices(listing.variants, price)
