"""What can be bought of one product, under the keys that a row has for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from verbatim.catalog.availability import stock_keys
from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.mapping.currency import currency_codes
from verbatim.catalog.mapping.details import CODE_LABELS, Detail
from verbatim.catalog.mapping.grouping import Families
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.mapping.values import one_choice
from verbatim.catalog.offers import made_id, price_range
from verbatim.catalog.report import BadRow

_USUAL_OPTIONS = ("Color", "Size")
_NEVER_OPTIONS = ("Tags", *CODE_LABELS.values())


class Offers:
    """Works out the offers of one file's products, giving each variant an id that no other has."""

    def __init__(self, families: Families, layout: Layout) -> None:
        self._layout = layout
        self._taken = Counter(families.keys())
        listings = [
            each
            for family in families.values()
            for listing in family
            for each in (listing, *listing.variants)
        ]
        self._currencies = currency_codes(
            ((each.currencies, each.prices.get("price", 0)) for each in listings),
            layout.platform.log,
        )
        self._claims = Counter(id_ for each in listings for id_ in {each.variant_id, each.sku})

    def currency(self, listings: Sequence[Listing]) -> str:
        """The one currency of a product's listings, or nothing if the file doesn't settle it."""
        stated = [each for each in listings if each.currencies] or listings
        first = self._currencies[stated[0].currencies]
        for listing in stated:
            if (other := self._currencies[listing.currencies]) != first:
                raise BadRow(f"one product is priced in both {first} and {other}; keep to one")
        return first

    def of(self, product_id: str, head: Listing | None, family: list[Listing]) -> dict[str, Any]:
        """`head` is the listing of the product as a whole, if it has one."""
        rows = self._variant_rows(head, family)
        own = None if any(listing is head for listing in rows) else head
        variants = self._variants(own, rows)
        live = [variant for variant in variants if variant.published]
        if not live:
            whole = head or family[0]
            return _offer(replace(whole, available=False) if variants else whole)
        options = _options(live)
        codes = _codes(own) if own else {}
        if options == [{}]:
            return codes | self._variant_offer(live[0])
        offers = [
            {"id": self._id(product_id, variant, chosen), "options": chosen}
            | self._variant_offer(variant)
            | addresses
            for variant, chosen, addresses in zip(
                live, options, self._addresses(live, head), strict=True
            )
        ]
        return {**price_range(offers), **codes, "variants": offers}

    def _variant_offer(self, variant: Listing) -> dict[str, Any]:
        layout = self._layout
        is_held_back = (
            layout.platform.needs_prices and layout.fields["price"] and not variant.prices
        )
        return _offer(variant) | ({"needs_price": True} if is_held_back else {})

    def _addresses(self, variants: list[Listing], head: Listing | None) -> list[dict[str, str]]:
        """Each variant's own link and photo. One on the product's row alone is the product's."""
        others = [v for v in variants if head is None or v.is_nested or v.line != head.line]
        have_links = any(each.url for each in others)
        have_photos = self._layout.fields["variant_image"] or any(v.variant_image for v in others)
        return [
            ({"url": each.url} if have_links and each.url else {})
            | ({"image": each.variant_image} if have_photos and each.variant_image else {})
            for each in variants
        ]

    def _variant_rows(self, head: Listing | None, family: list[Listing]) -> list[Listing]:
        if self._layout.ids_repeat:  # The product's own row is a variant too; some hold an image.
            with_options = [each for each in family if any(each.said(options_only=True))]
            return with_options or [each for each in family if each.prices or each.sku]
        are_all_variants = self._layout.platform.ids_are_skus and len(family) > 1
        return [listing for listing in family if are_all_variants or listing is not head]

    def _variants(self, own: Listing | None, rows: list[Listing]) -> list[Listing]:
        """Every variant, with what it leaves unsaid taken from the listing above it."""
        pairs = [(variant, own) for variant in own.variants] if own else []
        for row in rows:
            pairs += [(variant, row) for variant in _nested_in(row)] or [(row, own or row)]
        platform = self._layout.platform
        has_no_prices = not platform.needs_prices and not any(v.prices for v, _ in pairs)
        inherit = platform.shares_prices or has_no_prices
        return [
            replace(
                variant,
                prices=variant.prices or (above.prices if inherit else {}),
                available=above.available if variant.available is None else variant.available,
                published=variant.published and above.published,
            )
            for variant, above in pairs
        ]

    def _id(self, product_id: str, variant: Listing, options: dict[str, str]) -> str:
        for id_ in (variant.variant_id, variant.sku):
            if id_ and self._claims[id_] == 1 and id_ not in self._taken:
                return id_
        made = made_id(product_id, options)
        self._taken[made] += 1
        return made if self._taken[made] == 1 else f"{made}#{self._taken[made]}"


def _nested_in(row: Listing) -> Iterator[Listing]:
    """A row for one colour may hold that colour's sizes."""
    said = _single_values(row, options_only=False) if row.variants else {}
    shared = [Detail(name, [said[name]], [said[name]]) for name in _USUAL_OPTIONS if name in said]
    for variant in row.variants:
        url, image = variant.url or row.url, variant.variant_image or row.variant_image
        yield replace(variant, details=variant.details + shared, url=url, variant_image=image)


def _options(variants: Sequence[Listing]) -> list[dict[str, str]]:
    """What sets each variant apart: the options that the file declares, or else that it shows."""
    declared = [_single_values(variant, options_only=True) for variant in variants]
    described = [_single_values(variant, options_only=False) for variant in variants]
    if any(declared):
        # A detail that only some rows have is the product's, written on its first row.
        labels = {label for label in _USUAL_OPTIONS if all(label in each for each in described)}
    else:
        values = Counter(label for label, _ in {pair for d in described for pair in d.items()})
        labels = {label for label, count in values.items() if count > 1}.union(_USUAL_OPTIONS)
    labels.difference_update(_NEVER_OPTIONS)
    return [
        own | {label: said[label] for label in said if label in labels and label not in own}
        for own, said in zip(declared, described, strict=True)
    ]


def _single_values(variant: Listing, *, options_only: bool) -> dict[str, str]:
    """A label with several values is left out, which means any of the product's."""
    values: dict[str, dict[str, str]] = {}
    for label, value in variant.said(options_only=options_only):
        if len(label) + len(value) <= NAME_LENGTH:
            values.setdefault(label, {}).setdefault(value.casefold(), value)
    return {label: one_choice(*v.values()) for label, v in values.items() if len(v) == 1}


def _offer(listing: Listing) -> dict[str, Any]:
    stock = {} if listing.available is None else stock_keys(listing.available)
    return {"price": None, **listing.prices, **stock, **_codes(listing)}


def _codes(listing: Listing) -> dict[str, str]:
    return {key: code for key, code in (("sku", listing.sku), ("barcode", listing.barcode)) if code}
