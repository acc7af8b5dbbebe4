"""Exact filters: what a listing leaves unknown doesn't pass, and one variant must pass them all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.text.attributes import DISCOUNT, PRICE, TYPE, WORD


class Selection(NamedTuple):
    """Some rows, and which of their variants may be sold. -1 has every bit set."""

    rows: int = -1
    offers: int = -1


EVERYTHING = Selection()


def common(selections: Iterable[Selection]) -> Selection:
    rows = offers = -1
    for each in selections:
        rows, offers = rows & each.rows, offers & each.offers
    return Selection(rows, offers)


def meeting(alternatives: Sequence[Wish], index: Snapshot) -> Selection:
    """What is known to meet any of some wishes about one attribute."""
    wish, offers = alternatives[0], index.offers
    rows, breaking = typed.joint([typed.verdict(each, index) for each in alternatives])
    if not wish.wanted and wish.about is WORD and not wish.allergy:
        rows = index.alive ^ breaking  # Whether a listing uses a word is never unknown.
    elif not wish.wanted and wish.about.exclusive and not wish.is_number:
        rows |= bitset.without(index.facets.stating(*wish.concept), breaking)
    if not offers.varied or wish.about is TYPE:
        return Selection(rows)
    own, others = typed.joint([typed.offer_verdict(each, index) for each in alternatives])
    if wish.attribute in (PRICE.name, DISCOUNT.name):  # No variant takes these from another.
        return Selection(rows | offers.rows_of(own), own)
    return Selection(rows | offers.rows_of(own), offers.every ^ others)


def stocked(in_stock: bool, index: Snapshot) -> Selection:
    """What is known to be on offer, or known to be sold out."""
    offers = index.offers
    if in_stock:
        return Selection(offers.in_stock, offers.known_buyable)
    gone = offers.every ^ offers.buyable
    return Selection(offers.sold_out | offers.rows_of(gone), gone)
