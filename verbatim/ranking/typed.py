"""What is known to meet a wish, and what is known to break it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.columns import Column
from verbatim.index.extract.details import NO, YES
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wish import Wish
from verbatim.ranking.lexical import denying_rows, is_problem, posting_of
from verbatim.ranking.signals import Factors, Signal, Tier
from verbatim.text.attributes import BRAND, IDENTIFIER, MATERIAL, PRICE, TEXT, TYPE, WEARER, WORD
from verbatim.text.vocabulary import Concept

# Ratios to a single figure within which a number meets it, and within which it is very close.
_PRICE_MET, _PRICE_CLOSE = 1.6, 1.2
_MEASURE_MET, _MEASURE_NEAR = 1.012, 1.1
_ROUNDING = 1e-6
# People set a cap a little above what they expect to pay.
_NEAR_CAP = 0.6
_STOCKED = 3


class Verdict(NamedTuple):
    """The items known to meet a wish and those known to break it. The rest are unknown."""

    meeting: int
    breaking: int


@remembered(128)
def verdict(wish: Wish, index: Snapshot) -> Verdict:
    about, facets = wish.about, index.facets
    if wish.is_number:
        column = index.schema.column(wish.attribute, about.dimension, currency=wish.currency)
        return _of_number(wish, column, True)
    if about is IDENTIFIER:
        variants = index.offers.rows_of(index.offers.facets.coded(wish.value))
        coded = facets.coded(wish.value) | variants
        return Verdict(coded, 0) if wish.wanted else Verdict(0, coded)
    denying = denying_rows(wish, index) if wish.value not in (YES, NO) or about is WORD else 0
    stating = facets.stating(*wish.concept) if about.exclusive else 0
    having = _having(wish, stating, index)
    if wish.wanted:
        return Verdict(having, bitset.without(stating | denying, having))
    if about.exclusive:
        breaking = bitset.without(having, facets.varying(*wish.concept))
    else:
        breaking = (
            0 if about is WORD and is_problem(wish, index) else bitset.without(having, denying)
        )
    return Verdict(bitset.without(stating | denying, breaking), breaking)


def offer_verdict(wish: Wish, index: Snapshot) -> Verdict:
    """The same of variants, as far as their own options, prices and codes tell."""
    facets = index.offers.facets
    if wish.is_number:
        column = index.schema.column(wish.attribute, wish.about.dimension, facets, wish.currency)
        return _of_number(wish, column, False)
    if wish.about is IDENTIFIER:
        return Verdict(facets.coded(wish.value), 0)
    # A plain word may be any option's value, as "queen" is a size's.
    names = list(facets.attributes) if wish.about is WORD else [wish.attribute]
    having = bitset.union(facets.having(name, wish.value) for name in names)
    stating = (
        facets.stating(n, wish.value)
        for n in names
        if wish.about is not WORD or facets.having(n, wish.value)
    )
    others = bitset.without(bitset.union(stating), having)
    return Verdict(having, others) if wish.wanted else Verdict(others, having)


def joint(verdicts: Sequence[Verdict]) -> Verdict:
    """For wishes of one attribute said together, any one of which will do."""
    meeting, breaking = verdicts[0]
    for other in verdicts[1:]:
        meeting, breaking = meeting | other.meeting, breaking & other.breaking
    return Verdict(meeting, breaking)


def choices(wishes: Sequence[Wish]) -> list[list[Wish]]:
    """Group wishes so that each group is one demand: "red or blue" is one, "no red" another."""
    groups: dict[object, list[Wish]] = {}
    for number, wish in enumerate(wishes):
        # Limits all hold at once, and so do the loose figures of "6 by 9 feet".
        is_value = not wish.is_number or (wish.firm and wish.low == wish.high)
        either = wish.wanted and wish.about.exclusive and is_value
        groups.setdefault((wish.attribute, wish.turn) if either else number, []).append(wish)
    return list(groups.values())


def is_listed_type(wish: Wish, index: Snapshot) -> bool:
    """Whether the vocabulary knows a type, as against the catalog alone."""
    return wish.concept in index.vocabulary.names


def type_rows(wishes: Sequence[Wish], index: Snapshot) -> int:
    """The rows that could be one of the product types wished for."""
    rows = 0
    for wish in wishes:
        named = posting_of(wish, index)
        rows |= verdict(wish, index).meeting
        if not is_listed_type(wish, index):
            rows |= index.words.all_of(wish.terms).head
            continue
        # Hiking boots are also any boots that speak of hiking.
        lineage = index.vocabulary.lineage(wish.concept)
        compound = index.vocabulary.concepts.meanings.get(" ".join(wish.terms[-1:])) in lineage[1:]
        speaking = index.words.all_of(wish.terms[:-1]) if compound else named
        rows |= bitset.without(named.rows | speaking.head, index.facets.stating(TYPE.name))
        for kind in lineage[1:2] if compound else lineage[1:]:
            rows |= index.facets.having(*kind) & (speaking.rows | named.rows)
    return rows


def nearest_type_rows(wishes: Sequence[Wish], index: Snapshot) -> int:
    """The rows of the nearest broader type in stock, such as jackets for want of a coat."""
    lineages = (index.vocabulary.lineage(wish.concept)[1:] for wish in wishes)
    broader = (index.facets.having(*kind) for kinds in lineages for kind in kinds)
    # In a large catalog, a row or two of a broad type are more likely titles that were misread.
    fewest = min(_STOCKED, index.count / 100)
    return next((rows for rows in broader if rows.bit_count() >= fewest), 0)


def signals(choice: Sequence[Wish], index: Snapshot, factors: Factors) -> Iterator[Signal]:
    wish = choice[0]
    about, (meeting, breaking) = wish.about, joint([verdict(each, index) for each in choice])
    if not wish.wanted:
        tiers = [Tier(breaking, "firm_broken" if wish.firm else "denied")]
        if about is MATERIAL and wish.firm:
            tiers.append(Tier(bitset.without(posting_of(wish, index).rows, meeting), "suspect"))
        yield Signal(tiers, scale=-1)
        return
    if about is TYPE:
        tiers = [tier for each in choice for tier in _type_tiers(each, meeting, index)]
    else:
        tiers = [Tier(meeting, f"{about.family}_met"), *_near_tiers(wish, index)]
    yield Signal(tiers, factors, scale=wish.weight)
    if rivals := index.vocabulary.conflicts.get(wish.concept):
        yield Signal([Tier(index.facets.having(*rival), "conflict") for rival in rivals], scale=-1)
    if wish.firm:
        yield Signal([Tier(breaking, "firm_broken")], scale=-1)
    elif about is not TYPE and about is not BRAND:
        name = "measure_broken" if wish.dimension else "soft_broken"
        yield Signal([Tier(breaking, name)], factors, scale=-wish.weight)


def _having(wish: Wish, stating: int, index: Snapshot) -> int:
    about, vocabulary = wish.about, index.vocabulary
    if about is TYPE and not is_listed_type(wish, index):
        return index.schema.product_type(wish.value).rows
    having = index.facets.having(*wish.concept) if about.kind != TEXT else 0
    if about.exclusive or about is WORD:
        named = 0 if having or about.firm else posting_of(wish, index).head
        # A title that names another type as well, as "boot socks" does, is of that type.
        return having | bitset.without(named, stating if about is TYPE else 0)
    kinds = [wish.concept, *vocabulary.narrower.get(wish.concept, ())]
    names = {vocabulary.spoken(name) for kind in kinds for name in vocabulary.names.get(kind, ())}
    return bitset.union([having, *map(index.words.stating, filter(None, {wish.terms, *names}))])


def _of_number(wish: Wish, column: Column, spanning: bool) -> Verdict:
    """A price that is `spanning` may be anything between an item's least and its greatest."""
    is_price = wish.about is PRICE
    spread = (_PRICE_MET if is_price else _MEASURE_MET) if wish.low == wish.high else 1 + _ROUNDING
    low, high = (wish.low or 0.0) / spread, math.inf if wish.high is None else wish.high * spread
    if is_price and spanning and low and high < math.inf:
        meeting = column.between(0, high) & column.between(low, math.inf)
    else:
        meeting = column.between(low, high)
    others = column.known ^ meeting
    return Verdict(meeting, others) if wish.wanted else Verdict(others, meeting)


def _type_tiers(wish: Wish, meeting: int, index: Snapshot) -> Iterator[Tier]:
    kind = index.schema.product_type(wish.value)
    noun = index.vocabulary.normaliser.noun((wish.said or wish.value).rpartition(" ")[2].lower())
    named = index.facets.having(NOUN, noun)
    if is_listed_type(wish, index):
        yield from (Tier(meeting, "category_met"), Tier(named, "category_noun"))
        broader: list[Concept] = index.vocabulary.lineage(wish.concept)[1:]
        yield from (Tier(index.facets.having(*each), "category_akin") for each in broader)
    else:
        yield from (
            Tier(kind.rows, "noun_met"),
            Tier(kind.filed, "noun_filed"),
            Tier(named, "noun_akin"),
        )


def _near_tiers(wish: Wish, index: Snapshot) -> Iterator[Tier]:
    """What comes close to a wish, or meets it especially well."""
    figure, about = wish.high, wish.about
    if figure is None:
        broader = index.vocabulary.lineage(wish.concept)[1:2] if about.exclusive else ()
        yield from (
            Tier(index.facets.having(*kind), "broader") for kind in broader if about is not WEARER
        )
        return
    column = index.schema.column(wish.attribute, about.dimension, currency=wish.currency)
    if about is not PRICE and wish.low == figure:
        yield Tier(column.between(figure / _MEASURE_NEAR, figure * _MEASURE_NEAR), "near_measure")
    elif about is PRICE and wish.low is None:
        yield Tier(column.between(figure * _NEAR_CAP, figure), "near_cap")
    elif about is PRICE and wish.low == figure:
        yield Tier(column.between(figure / _PRICE_CLOSE, figure * _PRICE_CLOSE), "near_price")
        # A gift card's price may be in its title alone.
        titled = index.words.posting(f"{figure:g}").head
        yield Tier(bitset.without(titled, column.known), "titled_price")
