"""Which listings have to be read for a claim, and which the postings settle by themselves.

A listing that names a thing with no cue of denial or doubt anywhere near has it. That is most of
the listings that name it, and it shows in the index's positions without a row being opened.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain, compress
from operator import and_
from typing import NamedTuple

from verbatim.claims import stance
from verbatim.claims.claim import HAS, Claim
from verbatim.claims.names import APPLIANCE, KIND, LACKING, OTHER, SAME, Name, Names
from verbatim.claims.scope import FAR
from verbatim.index import bitset
from verbatim.index.extract.details import INGREDIENTS, NAMED
from verbatim.index.positions import STRIDE, Positions, near
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.text.attributes import COLOR
from verbatim.text.chunks import DENIED, marked
from verbatim.text.substances import Terms
from verbatim.text.vocabulary import Vocabulary

FEW = 150
"""So many rows are read sooner than the catalog's cues are found."""
_LONGEST_CUE, _DENYING_ZONES = 5, 4


class Candidates(NamedTuple):
    affirming: int
    doubtful: int
    in_options: int
    """The rows, of the whole catalog, whose variants may differ. They are always in doubt."""


def candidates(names: Names, claim: Claim, among: int, index: Snapshot) -> Candidates:
    words, every = index.words, names.phrases.meanings.values()
    held = {name.terms: rows for name in every if (rows := _holding(name.terms, index))}
    present = [name for name in every if name.terms in held]
    openings = [name for name in present if name.terms[0] in names.openings.terms]
    named = bitset.union(_in_detail_names(name.terms, index) for name in every)
    speaking = bitset.union(held[name.terms] for name in openings) | named
    labelled = bitset.union(words.posting(t).head for n in openings for t in _forms(n.terms[0]))
    in_options = index.offers.varied & speaking & (labelled | named)
    if speaking.bit_count() <= FEW or claim.relation != HAS:
        return Candidates(0, speaking & among, in_options)
    speaking &= among
    stated = index.facets.having(claim.attribute, claim.value)
    unclear = named | in_options | index.facets.stating(NAMED)
    unclear |= index.facets.having(COLOR.name, claim.value)
    plain = cued = 0
    for name in present:
        if name.link in (LACKING, APPLIANCE) or name.lookalikes.forms:
            unclear |= held[name.terms] if name in openings else 0
        elif name.link == OTHER:  # Its "nuts" are not those of a peanut allergy.
            unclear |= 0 if names.openings.terms.isdisjoint(name.terms) else held[name.terms]
        else:
            in_body, near_a_cue, near_a_denial = _occurrences(name, speaking, index)
            cued |= near_a_cue
            unclear |= near_a_denial | words.denying(name.terms).rows
            plain |= in_body & _settled_by(name, names, claim, index)
    # One plain mention rules a product out, unless the listing also denies the thing.
    affirming = bitset.without(plain | stated, cued) | (plain if claim.absent else 0)
    affirming = bitset.without(affirming & speaking, unclear)
    return Candidates(affirming, speaking ^ affirming, in_options)


def _settled_by(name: Name, names: Names, claim: Claim, index: Snapshot) -> int:
    """What usually holds a thing rules a product out too, unless its ingredients clear it."""
    if len(name.terms) > 1:
        return 0
    if name.link in (SAME, KIND):
        return index.alive
    is_suspect = claim.absent and (claim.strict or names.is_known)
    return bitset.without(index.alive, index.schema.stating(INGREDIENTS)) if is_suspect else 0


def _forms(term: str) -> tuple[str, str]:
    return term, DENIED + term


def _holding(terms: Terms, index: Snapshot) -> int:
    """The rows that have each of the terms, denied or not."""
    words = index.words
    telling = [term for term in terms if term not in index.vocabulary.idle_terms] or terms
    if not all(any(map(words.may_hold, _forms(term))) for term in telling):
        return 0
    each = (bitset.union(words.posting(form).rows for form in _forms(term)) for term in telling)
    return reduce(and_, each)


def _in_detail_names(terms: Terms, index: Snapshot) -> int:
    """The rows with a detail such as "Contains nuts", whose name no posting holds."""
    attributes = _attributes_by_term(index).get(terms[0], ())
    return bitset.union(
        [
            *map(index.schema.stating, attributes),
            *(index.facets.having(NAMED, w) for w in (terms[0], f"{terms[0]}s")),
        ]
    )


@remembered(1)
def _attributes_by_term(index: Snapshot) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for attribute in index.facets.attributes:
        for term in index.vocabulary.spoken(attribute):
            found.setdefault(term, []).append(attribute)
    return found


def _occurrences(name: Name, among: int, index: Snapshot) -> list[int]:
    """The rows with a name and no cue in their body, with a cue near it, and with a denial."""
    in_body, cued, denied = found = list[int](), list[int](), list[int]()
    before, after, _ = name.lookalikes
    for offset, segment in zip(index.offsets, index.segments, strict=True):
        for is_body, field in enumerate(segment.words.fields):
            places = field.of(marked(name.terms)) if among else ()
            owners = [place // STRIDE for place in places]
            if not (places := [*compress(places, bitset.holds(among >> offset, owners))]):
                continue
            zones = [
                *_cue_zones(index.vocabulary, field),
                (_places(before, field), -_LONGEST_CUE, 0),
                (_places(after, field), 0, 0),
            ]
            cued_in = [
                near(places, cues, low, high + len(name.terms) * (low >= 0))
                for cues, low, high in zones
            ]
            denials, every = set(chain(*cued_in[:_DENYING_ZONES])), set(chain(*cued_in))
            own = ({*places} - every) if is_body else (), every, denials
            for rows, each in zip((in_body, cued, denied), own, strict=True):
                rows += [offset + place // STRIDE for place in each]
    return [bitset.from_rows(rows, index.size) for rows in found]


@remembered(1)
def _cue_zones(vocabulary: Vocabulary, field: Positions) -> list[tuple[Sequence[int], int, int]]:
    """Where each class of cue stands, and how far before or after a word it bears on it.

    Those that can deny come first.
    """

    def places(roles: frozenset[str]) -> Sequence[int]:
        cues = (cue for cue, own in vocabulary.stances.meanings.items() if own & roles)
        return _places(map(vocabulary.spoken, cues), field)

    zones = (
        (stance.FAR_BEFORE, -FAR - _LONGEST_CUE, 0),
        (stance.NEAR_BEFORE, -_LONGEST_CUE, 0),
        (stance.FAR_AFTER, 0, FAR),
        (stance.NEAR_AFTER, 0, 0),
    )
    return [
        *((places(roles & stance.DENYING), low, high) for roles, low, high in zones),
        *((places(roles - stance.DENYING), low, high) for roles, low, high in zones),
    ]


def _places(phrases: Iterable[Terms], field: Positions) -> Sequence[int]:
    return array("Q", sorted(chain.from_iterable(field.of(marked(run)) for run in set(phrases))))
