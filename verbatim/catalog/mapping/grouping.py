"""Which listings make up each product."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from verbatim.catalog.mapping.identity import distinct, make_ids
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.mapping.parents import are_strangers
from verbatim.catalog.names import key_of
from verbatim.catalog.report import quoted

Families = dict[str, list[Listing]]
"""Each product's listings, in the file's order, under its id."""


def families_of(listings: Sequence[Listing], layout: Layout) -> Families:
    if layout.makes_ids:
        make_ids([listing for listing in listings if not listing.ids], layout)
    families = _gathered(listings, layout)
    if not layout.trusts_parents and (strays := _strays(families, layout)):
        for listing in strays:
            listing.parent = ""
        make_ids([listing for listing in strays if not listing.ids], layout)
        everyone = (listing for family in families.values() for listing in family)
        families = _gathered(sorted(everyone, key=lambda listing: listing.line), layout)
    if layout.ids_repeat:
        for family in families.values():
            _share_option_names(family)
    return families


def _gathered(listings: Iterable[Listing], layout: Layout) -> Families:
    """The families if every parent is taken at its word."""
    kept = distinct(listings, layout)
    by_id = {id_: id_ for listing in kept for id_ in listing.ids[:1]}
    by_alias = {alias: listing.ids[0] for listing in kept for alias in listing.ids[1:]}
    # "Parent" holds a SKU unless it says `id:`; "parent_id" holds an id.
    holds_ids = any(column.lower().endswith("id") for column in layout.fields["parent"])
    named = by_alias | by_id if holds_ids else by_id | by_alias
    named |= {f"id:{id_}": id_ for id_ in by_id}
    families: Families = {}
    for listing in kept:
        product = named.get(listing.parent, listing.parent) or listing.ids[0]
        families.setdefault(product, []).append(listing)
    return families


def _strays(families: Families, layout: Layout) -> list[Listing]:
    """The listings whose parent is evidently not their product."""
    if not (columns := layout.fields["parent"]):
        return []
    groups = [family for family in families.values() if len(family) > 1]
    unlike = list(filter(are_strangers, groups))
    # A bare "parent" that joins no rows at all would do nothing but replace their ids.
    is_idle = not groups and list(map(key_of, columns)) == ["parent"]
    is_ignored = len(unlike) * 2 > len(groups)
    suspects = families.values() if is_ignored or is_idle else unlike
    strays = [listing for family in suspects for listing in family if listing.parent]
    log, remedy = layout.platform.log, "--column parent=NAME folds"
    if is_ignored:
        log.note(f"{quoted(columns[0])} joins different products, so it is ignored ({remedy})")
        columns.clear()
    else:
        for listing in strays:
            cause = "not folded, as the parent doesn't seem to be a product"
            log.tally(f"{cause} ({remedy})", listing.line)
    return strays


def _share_option_names(family: list[Listing]) -> None:
    """Only one of a product's rows names its options, and sorting may have put it anywhere."""
    labels = {n: o.label for each in reversed(family) for n, o in each.options.items() if o.label}
    for listing in family:
        for number, option in listing.options.items():
            listing.options[number] = option._replace(label=option.label or labels.get(number, ""))
