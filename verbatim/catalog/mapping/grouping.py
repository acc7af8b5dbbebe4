"""Which listings make up each product."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.mapping.parents import are_strangers
from verbatim.catalog.names import key_of
from verbatim.catalog.report import quoted, repeated_id

Families = dict[str, list[Listing]]
"""Each product's listings, in the file's order, under its id."""


def families_of(listings: Iterable[Listing], layout: Layout) -> Families:
    families = _gathered(listings, layout)
    if not layout.trusts_parents and (strays := _strays(families, layout)):
        have_links = all(listing.url for listing in strays)
        for listing in strays:
            stand_in = listing.url if have_links else listing.title
            listing.ids = listing.ids or ([stand_in] if stand_in else [])
            listing.parent = ""
        everyone = (listing for family in families.values() for listing in family)
        families = _gathered(sorted(everyone, key=lambda listing: listing.line), layout)
    if layout.ids_repeat:
        for family in families.values():
            _share_option_names(family)
    return families


def _gathered(listings: Iterable[Listing], layout: Layout) -> Families:
    """The families if every parent is taken at its word."""
    distinct = list(_distinct(listings, layout))
    by_id = {id_: id_ for listing in distinct for id_ in listing.ids[:1]}
    by_alias = {alias: listing.ids[0] for listing in distinct for alias in listing.ids[1:]}
    # "Parent" holds a SKU unless it says `id:`; "parent_id" holds an id.
    holds_ids = any(column.lower().endswith("id") for column in layout.fields["parent"])
    named = by_alias | by_id if holds_ids else by_id | by_alias
    named |= {f"id:{id_}": id_ for id_ in by_id}
    families: Families = {}
    for listing in distinct:
        product = named.get(listing.parent, listing.parent) or listing.ids[0]
        families.setdefault(product, []).append(listing)
    return families


def _distinct(listings: Iterable[Listing], layout: Layout) -> Iterator[Listing]:
    log = layout.platform.log
    firsts: dict[str, Listing] = {}
    for listing in listings:
        if not listing.ids and not listing.parent:  # A variant needs no id of its own.
            log.reject("the row has no id", listing.line)
            continue
        has_a_claim = listing.ids and (listing.title or not layout.ids_repeat)
        first = firsts.setdefault(listing.ids[0], listing) if has_a_claim else listing
        if first is listing or (layout.ids_repeat and listing.title == first.title):
            yield listing
        else:
            log.reject(repeated_id(listing.ids[0], log.unit, first.line), listing.line)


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
