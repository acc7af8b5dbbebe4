"""What is known to meet a wish, and what is known to break it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.belief.lexical import denying_rows, posting_of
from verbatim.belief.signals import Factors, Signal, Tier
from verbatim.index import bitset
from verbatim.index.facts import TRAITS
from verbatim.index.index import Index
from verbatim.index.words import HEAD
from verbatim.language.wish import WORD, Wish

# Ratios to a rough figure within which a price is close, and beyond which it is far off.
_CLOSE, _FAR = 1.2, 1.6
# People set a cap a little above what they expect to pay.
_NEAR_CAP = 0.6
_STOCKED = 3
_WEIGHED_APART = ("category", "color", "material", "brand", "wearer", "size", "budget")


class Verdict(NamedTuple):
    """The rows known to meet a wish and those known to break it. The rest are unknown."""

    meeting: int
    breaking: int


def verdict(wish: Wish, index: Index) -> Verdict:
    facets, attribute = index.facets, wish.attribute
    if attribute == "budget":
        spread = _FAR if wish.low == wish.high else 1.0
        high = math.inf if wish.high is None else wish.high * spread
        meeting = facets.within((wish.low or 0.0) / spread, high)
        return Verdict(meeting, facets.priced ^ meeting)
    denying = denying_rows(wish, index) if len(wish.terms) == 1 else 0
    stating = 0 if attribute in (WORD, *TRAITS) else facets.stating(attribute, wish.value)
    having = facets.having(attribute, wish.value)
    if not having and attribute not in ("size", "wearer"):
        having = posting_of(wish, index).levels[HEAD]
        # A title that names another type as well, as "boot socks" does, is of that type.
        is_type = attribute == "category" and wish.concept in index.vocabulary.names
        having = bitset.without(having, stating if is_type else 0)
    if wish.wanted:
        return Verdict(having, bitset.without(stating | denying, having))
    varying = facets.having(attribute, wish.value) ^ facets.always(attribute, wish.value)
    breaking = bitset.without(having, varying if attribute != "wearer" else 0)
    if attribute in (WORD, *TRAITS):
        problem = attribute == WORD and not index.vocabulary.problems.isdisjoint(wish.terms)
        breaking = 0 if problem else bitset.without(breaking, denying)
    return Verdict(bitset.without(stating | denying, breaking), breaking)


def joint_verdict(wishes: Sequence[Wish], index: Index) -> Verdict:
    """For wishes of one attribute said together, any one of which will do."""
    verdicts = [verdict(wish, index) for wish in wishes]
    meeting, breaking = verdicts[0]
    for other in verdicts[1:]:
        meeting, breaking = meeting | other.meeting, breaking & other.breaking
    return Verdict(meeting, breaking)


def choices(wishes: Sequence[Wish]) -> list[list[Wish]]:
    """Group wishes so that each group is one demand: "red or blue" is one, "no red" another."""
    groups: dict[object, list[Wish]] = {}
    for number, wish in enumerate(wishes):
        either = wish.wanted and wish.attribute not in (WORD, "budget", *TRAITS)
        groups.setdefault((wish.attribute, wish.turn) if either else number, []).append(wish)
    return list(groups.values())


def type_rows(wishes: Sequence[Wish], index: Index) -> int:
    """The rows that could be one of the product types wished for."""
    rows = 0
    for wish in wishes:
        named = posting_of(wish, index)
        # Hiking boots are also any boots that speak of hiking.
        lineage = index.vocabulary.lineage(wish.concept)
        compound = index.vocabulary.concepts.meanings.get(wish.terms[-1]) in lineage[1:]
        speaking = index.words.all_of(wish.terms[:-1]) if compound else named
        untyped = named.rows | speaking.levels[HEAD]
        rows |= bitset.without(untyped, index.facets.stating("category", ""))
        rows |= verdict(wish, index).meeting
        for kind in lineage[1:2] if compound else lineage[1:]:
            rows |= index.facets.having(*kind) & (speaking.rows | named.rows)
    return rows


def nearest_type_rows(wishes: Sequence[Wish], index: Index) -> int:
    """The rows of the nearest broader type in stock, such as jackets for want of a coat."""
    lineages = (index.vocabulary.lineage(wish.concept)[1:] for wish in wishes)
    broader = (index.facets.having(*kind) for kinds in lineages for kind in kinds)
    # In a large catalog, a row or two of a broad type are more likely titles that were misread.
    fewest = min(_STOCKED, len(index) / 100)
    return next((rows for rows in broader if rows.bit_count() >= fewest), 0)


def signals(choice: Sequence[Wish], index: Index, factors: Factors) -> Iterator[Signal]:
    wish = choice[0]
    meeting, breaking = joint_verdict(choice, index)
    name = wish.attribute if wish.attribute in _WEIGHED_APART else "trait"
    if not wish.wanted:
        tiers = [Tier(breaking, "firm_broken" if wish.firm else "denied")]
        if name == "material" and wish.firm:
            suspect = bitset.without(posting_of(wish, index).rows, meeting)
            tiers.append(Tier(suspect, "suspect"))
        yield Signal(tiers, scale=-1)
        return
    tiers = [Tier(meeting, f"{name}_met")]
    if name == "budget" and wish.high is not None and wish.low is None:
        tiers.append(Tier(index.facets.within(wish.high * _NEAR_CAP, wish.high), "near_cap"))
    elif name == "budget" and wish.high is not None and wish.low == wish.high:
        tiers.append(
            Tier(index.facets.within(wish.high / _CLOSE, wish.high * _CLOSE), "near_price")
        )
        # A gift card's price may be in its title alone.
        titled = index.words.posting(f"{wish.high:g}").levels[HEAD]
        tiers.append(Tier(bitset.without(titled, index.facets.priced), "titled_price"))
    elif name in ("color", "material"):
        broader = index.vocabulary.lineage(wish.concept)[1:2]
        tiers += [Tier(index.facets.having(*kind), "broader") for kind in broader]
    elif name == "category":
        tiers += [Tier(index.facets.filed(w.value) & meeting, "category_filed") for w in choice]
        lineages = (index.vocabulary.lineage(w.concept) for w in choice)
        tiers += [Tier(index.facets.having(*k), "category_akin") for ks in lineages for k in ks[1:]]
    yield Signal(tiers, factors, scale=wish.weight)
    if rivals := index.vocabulary.conflicts.get(wish.concept):
        yield Signal([Tier(index.facets.having(*rival), "conflict") for rival in rivals], scale=-1)
    if wish.firm:
        yield Signal([Tier(breaking, "firm_broken")], scale=-1)
    elif name not in ("category", "brand"):
        yield Signal([Tier(breaking, "soft_broken")], factors, scale=-wish.weight)
