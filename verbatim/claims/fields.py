"""Judging a claim by what the index holds as fields: facets, numbers and codes."""

from __future__ import annotations

import math
import re
from functools import partial
from itertools import chain

from verbatim.claims import ranges
from verbatim.claims.claim import Claim, Verdicts
from verbatim.index import bitset
from verbatim.index.columns import Column
from verbatim.index.extract.details import NO, YES
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.text.attributes import COLOR, IDENTIFIER, MATERIAL, PRICE, TYPE, WORD
from verbatim.text.vocabulary import Concept

# Ratios to a single figure within which a number meets it.
_PRICE_MET, _MEASURE_MET = 1.6, 1.012
_ROUNDING = 1e-6


@remembered(128)
def of_rows(claim: Claim, index: Snapshot) -> Verdicts:
    about, facets = claim.about, index.facets
    if claim.dimension in ranges.DIMENSIONS:
        return ranges.of_prominent_rows(claim, index)
    if claim.is_number:
        column = index.schema.column(claim.attribute, about.dimension, currency=claim.currency)
        return _of_number(claim, column, True)
    if about is IDENTIFIER:
        variants = index.offers.rows_of(index.offers.facets.coded(claim.value))
        coded = facets.coded(claim.value) | variants
        return Verdicts(0, coded) if claim.absent else Verdicts(coded, 0)
    stating = facets.stating(claim.attribute, claim.value)
    having = _having(claim, stating, index)
    if not claim.absent:
        return Verdicts(having, bitset.without(stating, having))
    choices = facets.varying(claim.attribute, claim.value)
    if about is COLOR:
        choices ^= _multicolored(claim.value, bitset.without(choices, index.offers.varied), index)
    always = bitset.without(having, choices)
    return Verdicts(bitset.without(stating, always), always)


def of_offers(claim: Claim, index: Snapshot) -> Verdicts:
    """The same of variants, as far as their own options, prices and codes tell."""
    facets, about = index.offers.facets, claim.about
    if claim.dimension in ranges.DIMENSIONS:
        return ranges.of_offers(claim, index)
    if claim.is_number:
        column = index.schema.column(claim.attribute, about.dimension, facets, claim.currency)
        return _of_number(claim, column, False)
    if about is IDENTIFIER:
        return Verdicts(facets.coded(claim.value), 0)
    # A plain word may be any option's value, as "queen" is a size's.
    names = list(facets.attributes) if about is WORD else [claim.attribute]
    having = bitset.union(facets.having(name, claim.value) for name in names)
    stating = (
        facets.stating(name, claim.value)
        for name in names
        if about is not WORD or facets.having(name, claim.value)
    )
    found = Verdicts(having, bitset.without(bitset.union(stating), having))
    return found.negated() if claim.absent else found


@remembered(32)
def of_other_material(material: str, index: Snapshot) -> int:
    """The rows that state a material that can't be this one.

    Flannel may be of cotton, cotton may be flannel, and plain "cotton" may be organic cotton.
    """
    vocabulary, having = index.vocabulary, partial(index.facets.having, MATERIAL.name)
    if material in vocabulary.weaves:
        return bitset.union(map(having, vocabulary.weaves))
    named = (each for each in vocabulary.concepts_in(material) if each.attribute == MATERIAL.name)
    lineage = list(chain.from_iterable(map(vocabulary.lineage, named)))
    families = {each.name for each in lineage}
    weaves = (weave for weave, fibres in vocabulary.weaves.items() if families & set(fibres))
    vague = bitset.without(bitset.union(map(having, weaves)), _unwoven(index))
    vague |= index.facets.having(COLOR.name, material)  # A silver necklace may have a silk cord.
    for broader in lineage:
        kinds = bitset.union(having(kind.name) for kind in vocabulary.narrower.get(broader, ()))
        vague |= bitset.without(having(broader.name), kinds) if broader.name != material else 0
    return bitset.without(index.facets.stating(MATERIAL.name), vague)


def bounds(claim: Claim) -> tuple[float, float]:
    """The numbers that bear a claim out."""
    near = _PRICE_MET if claim.about is PRICE else _MEASURE_MET
    spread = near if claim.low == claim.high else 1 + _ROUNDING
    return (claim.low or 0.0) / spread, math.inf if claim.high is None else claim.high * spread


@remembered(1)
def _unwoven(index: Snapshot) -> int:
    """The rows that state a material other than a weave."""
    vocabulary = index.vocabulary
    materials = (each for each in vocabulary.names if each.attribute == MATERIAL.name)
    unwoven = (each for each in materials if each.name not in vocabulary.weaves)
    return bitset.union(index.facets.having(*each) for each in unwoven)


def _multicolored(color: str, among: int, index: Snapshot) -> int:
    """A title's "Gold/Red" is one product in both colours, and no choice between them."""
    joined = re.compile(rf"[/&+] ?{re.escape(color)}\b|\b{re.escape(color)} ?[/&+]", re.IGNORECASE)
    rows = [row for row in bitset.members(among) if joined.search(index.product_at(row).title)]
    return bitset.from_rows(rows, index.size)


def _having(claim: Claim, stating: int, index: Snapshot) -> int:
    about, vocabulary = claim.about, index.vocabulary
    if about is TYPE and Concept(TYPE.name, claim.value) not in vocabulary.names:
        return index.schema.product_type(claim.value).rows
    having = index.facets.having(claim.attribute, claim.value)
    if having or about.firm or claim.value == NO:
        return having
    if not (terms := vocabulary.spoken(claim.attribute if claim.value == YES else claim.value)):
        return 0
    if about is not TYPE:
        return index.words.phrase(terms).head
    # A title that names another type as well, as "boot socks" does, is of that type.
    return bitset.without(index.words.phrase(terms).head & index.words.called(terms), stating)


def _of_number(claim: Claim, column: Column, spanning: bool) -> Verdicts:
    """A price that is `spanning` may be anything between an item's least and its greatest."""
    low, high = bounds(claim)
    if claim.about is PRICE and spanning and low and high < math.inf:
        meeting = column.between(0, high) & column.between(low, math.inf)
    else:
        meeting = column.between(low, high)
    found = Verdicts(meeting, column.known ^ meeting)
    return found.negated() if claim.absent else found
