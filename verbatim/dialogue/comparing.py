"""Which product wins a comparison: the one with the best figure, or else with most merit."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.explaining import MET, explained
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.inquiry import findings
from verbatim.dialogue.reply import Evidence, Fact
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Compare
from verbatim.nlu.wish import Wish
from verbatim.ranking.stock import Stock


class Figure(NamedTuple):
    number: float
    fact: Fact
    listing: Listing


def winner_of(
    compare: Compare, rows: Sequence[int], stock: Stock, wishes: Sequence[Wish], index: Snapshot
) -> int | None:
    """None if the shopper asked for none, or too few of the products give the figure."""
    if compare.descending is None:
        return None
    page = [(row, stock.variant(row, index.product_at(row))) for row in rows]
    if compare.is_open:
        merits = [merit(explained(r, v, wishes, index), index.product_at(r), v) for r, v in page]
        return rows[merits.index(max(merits))]
    listings = [Listing(row, variant, index) for row, variant in page]
    facts = [found.fact for each in listings for found in findings(compare, each, index)]
    best = best_figure(list(figures(facts, listings, index)), compare.descending)
    return best.listing.row if best else None


def best_figure(found: Sequence[Figure], most_wins: bool) -> Figure | None:
    if len(found) < 2:
        return None
    return (max if most_wins else min)(found, key=lambda each: each.number)


def figures(
    facts: Sequence[Fact], listings: Sequence[Listing], index: Snapshot
) -> Iterator[Figure]:
    """Each product's figure for the first attribute that any gives, in one unit."""
    if not (facts := [fact for fact in facts if fact.value is not None]):
        return
    name, schema = facts[0].attribute, index.schema
    rows = bitset.from_rows([listing.row for listing in listings], index.size)
    known_as = schema.names.meanings.get(index.vocabulary.normaliser.key(name), name)
    if (attribute := schema.measure(known_as, rows)) is None:
        return
    column = schema.column(attribute.name, attribute.dimension)
    by_id = {fact.id: fact for fact in facts if fact.attribute == name}
    for listing in listings:
        if fact := by_id.get(listing.product.id):
            # A price is that of the variant on show.
            number = fact.value if isinstance(fact.value, float) else column.value(listing.row)
            if number is not None:
                yield Figure(number, fact, listing)


def merit(
    evidence: Sequence[Evidence], product: Product, variant: Variant | None
) -> tuple[float, float, float]:
    """How many wishes it meets, then its rating, then its cheapness."""
    met = sum(each.status == MET for each in evidence)
    return met, product.rating or 0.0, -((variant or product).price or math.inf)
