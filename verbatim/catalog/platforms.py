"""The shop platforms whose exports have habits of their own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from verbatim.catalog.names import key_of


@dataclass(frozen=True)
class Platform:
    name: str = ""
    signature: tuple[str, ...] = ()
    """Its export has a column for each of these; `|` separates alternatives."""
    fixed_columns: bool = False
    """Its own columns are many, and those that aren't a field are all bookkeeping."""
    lists_categories: bool = False
    """Every comma in its categories starts another path."""
    parents_name_variants: bool = False
    """Variants have rows of their own, but only the parent's row says whose they are."""
    translation_column: str = ""
    """A row that fills this column is another row's product in a second language."""
    optional_ids: bool = False
    """Sellers need not give a product an id, so its title has to serve."""
    unpublished_codes: tuple[str, ...] = ()
    """The numbers besides 0 that mark a draft or a disabled product."""


_PLATFORMS = (
    Platform(
        "Shopify",
        ("handle|urlhandle", "option1value|variantprice|variantsku|bodyhtml"),
        fixed_columns=True,
    ),
    Platform(
        "WooCommerce",
        ("type", "regularprice", "published|parent|visibilityincatalog"),
        fixed_columns=True,
        lists_categories=True,
        unpublished_codes=("-1", "2"),
    ),
    Platform(
        "Magento",
        ("sku", "attributesetcode|productonline|configurablevariations"),
        fixed_columns=True,
        lists_categories=True,
        parents_name_variants=True,
        translation_column="store_view_code",
        unpublished_codes=("2",),
    ),
    Platform("Etsy", ("title", "currencycode", "variation1values|image1"), optional_ids=True),
    Platform("Google Merchant", ("id", "link", "imagelink")),
)


def platform_of(columns: Iterable[str]) -> Platform:
    """The platform that writes these columns, or a nameless one with no habits."""
    keys = set(map(key_of, columns))
    for platform in _PLATFORMS:
        if all(keys.intersection(names.split("|")) for names in platform.signature):
            return platform
    return Platform()
