"""Listings without the details that are withheld, before any can become an option or an id."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verbatim.catalog.mapping.details import Detail
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.withholding import money_labels


def screen(listings: Sequence[Listing], layout: Layout) -> None:
    """The options by which shoppers choose a variant stay, whatever they look like."""
    priced = list(_with_prices(listings, None))
    labels = money_labels(
        (detail.label, text, price)
        for listing, price in priced
        for detail in _descriptive(listing, layout)
        for text in detail.of_product
    )
    labels = {label for label in labels if not layout.is_published(label)}
    for listing, _ in priced if labels else ():
        held_ids = {id(d) for d in _descriptive(listing, layout) if d.label in labels}
        listing.details = [d for d in listing.details if id(d) not in held_ids]
        listing.options = {n: d for n, d in listing.options.items() if id(d) not in held_ids}
    layout.withhold(labels)


def _descriptive(listing: Listing, layout: Layout) -> list[Detail]:
    """WooCommerce, for one, writes any attribute of a plain product in the columns of options."""
    has_variants = listing.parent or listing.is_nested or listing.variants or layout.ids_repeat
    attributes = () if has_variants or not listing.prices else listing.options.values()
    return [*attributes, *(detail for detail in listing.details if not detail.is_option)]


def _with_prices(
    listings: Iterable[Listing], above: float | None
) -> Iterator[tuple[Listing, float | None]]:
    for listing in listings:
        below = (variant.prices.get("price") for variant in listing.variants)
        price = listing.prices.get("price") or above or next(filter(None, below), None)
        yield listing, price
        yield from _with_prices(listing.variants, price)
