"""An id for every listing, and one listing for every id."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256

from verbatim.catalog.mapping.categories import main_path
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.listing import Listing
from verbatim.catalog.report import quoted, repeated_id

_HASH_LENGTH = 10

_Choice = tuple[tuple[str, str], ...]
"""A listing's colours and sizes."""


def make_ids(listings: Sequence[Listing], layout: Layout) -> None:
    """Give each an id made from what it says, so that its place in the file doesn't matter.

    That is its link if all have one, or else its title. Different products that share one get a
    hash of what sets them apart, which leaves out prices and stock for as long as it can.
    """
    field = "url" if all(listing.url for listing in listings) else "title"
    namesakes: dict[str, list[Listing]] = {}
    for listing in listings:
        if not listing.title and listing.prices:  # A spreadsheet makes `#NAME?` of some titles.
            listing.title = " ".join([listing.brand, *main_path(listing.paths)[-1:]]).strip()
            layout.platform.log.tally("no title, so named by brand and category", listing.line)
        if name := getattr(listing, field):
            namesakes.setdefault(name, []).append(listing)
    for name, group in namesakes.items():
        wholes = list(map(_everything, group))
        kinds = Counter(dict(zip(wholes, map(_specification, group), strict=True)).values())
        for listing, whole in zip(group, wholes, strict=True):
            mark = kind if kinds[kind := _specification(listing)] == 1 else whole
            listing.ids = [name if kinds.total() == 1 else f"{name}~{mark}"]
    if namesakes:
        column = quoted(layout.fields[field][0])
        layout.platform.log.note(
            f"{column} serves as the id of products that have none; "
            "name another column with --column id=NAME"
        )


def distinct(listings: Iterable[Listing], layout: Layout) -> list[Listing]:
    """The listings, once those with one id are merged, made variants or rejected."""
    log = layout.platform.log
    kept = []
    by_id: dict[str, dict[_Choice, Listing]] = {}
    for listing in listings:
        if not listing.ids and not listing.parent:  # A variant needs no id of its own.
            log.reject("the row has no id", listing.line)
            continue
        has_a_claim = listing.ids and (listing.title or not layout.ids_repeat)
        same_id = by_id.setdefault(listing.ids[0], {}) if has_a_claim else {}
        first = next(iter(same_id.values()), listing)
        choice = _choice(listing)
        is_a_namesake = listing.title == first.title
        # A plain sheet may give a style's code to each of its sizes.
        is_a_variant = is_a_namesake and not (
            layout.platform.name or listing.parent or first.parent
        )
        if first is listing or (layout.ids_repeat and is_a_namesake):
            same_id.setdefault(choice, listing)
            kept.append(listing)
        elif (twin := same_id.get(choice)) and _offer(listing) == _offer(twin):
            twin.paths += listing.paths
            twin.details += listing.details
            log.tally("merged with an earlier row of the same product", listing.line)
        elif is_a_variant and choice and _choice(first) and not twin:
            same_id[choice] = listing
            kept.append(listing)
        else:
            log.reject(repeated_id(listing.ids[0], log.unit, first.line), listing.line)
    for id_, variants in by_id.items():
        for variant in variants.values() if len(variants) > 1 and not layout.ids_repeat else ():
            variant.parent, variant.ids, variant.variant_id = id_, [], ""
    return kept


def _choice(listing: Listing) -> _Choice:
    return tuple(sorted({pair for pair in listing.said() if pair[0] in ("Color", "Size")}))


def _specification(listing: Listing) -> str:
    said = sorted(pair for pair in listing.said() if pair[0] != "Tags")
    return _hashed(listing.title, listing.brand, listing.sku, listing.barcode, said)


def _offer(listing: Listing) -> str:
    """What two rows must agree on to be one thing that is bought."""
    return _hashed(
        [listing.title, listing.brand, listing.parent, listing.sku, listing.published],
        [listing.prices, listing.currencies, listing.available],
        [
            _choice(listing),
            sorted(listing.said(options_only=True)),
            list(map(_offer, listing.variants)),
        ],
    )


def _everything(listing: Listing) -> str:
    prose = listing.paragraphs, listing.bullets
    return _hashed(_specification(listing), _offer(listing), prose, listing.url, listing.image)


def _hashed(*values: object) -> str:
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:_HASH_LENGTH]
