"""Which listings have to be read for a claim, and which the postings settle by themselves.

A listing that names a thing with no cue of denial or doubt anywhere near has it. That is most of
the listings that name it, and it shows in the index's positions without a row being opened.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain
from operator import and_
from typing import NamedTuple

from verbatim.claims import stance
from verbatim.claims.claim import HAS, Claim
from verbatim.claims.names import KIND, SAME, Name, Names
from verbatim.claims.scope import FAR
from verbatim.index import bitset
from verbatim.index.extract.details import NAMED
from verbatim.index.positions import STRIDE, Positions
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.text.attributes import COLOR
from verbatim.text.chunks import DENIED, marked
from verbatim.text.substances import Terms
from verbatim.text.vocabulary import Vocabulary

FEW = 150
"""So many rows are read sooner than the catalog's cues are found."""
_LONGEST_CUE = 5


class Candidates(NamedTuple):
    affirming: int
    doubtful: int
    in_options: int
    """Those of the doubtful whose variants may differ."""


def candidates(names: Names, claim: Claim, index: Snapshot) -> Candidates:
    words, every = index.words, names.phrases.meanings.values()
    held = {name.terms: rows for name in every if (rows := _holding(name.terms, index))}
    present = [name for name in every if name.terms in held]
    openings = [name for name in present if name.terms[0] in names.openings]
    named = bitset.union(_in_detail_names(name.terms, index) for name in every)
    speaking = bitset.union(held[name.terms] for name in openings) | named
    labelled = bitset.union(words.posting(t).head for n in openings for t in _forms(n.terms[0]))
    in_options = index.offers.varied & speaking & (labelled | named)
    if speaking.bit_count() <= FEW or claim.relation != HAS:
        return Candidates(0, speaking, in_options)
    plain = index.facets.having(claim.attribute, claim.value)
    unclear = named | in_options | index.facets.stating(NAMED)
    unclear |= index.facets.having(COLOR.name, claim.value)
    for name in openings:
        if name.link not in (SAME, KIND) or any(name.lookalikes):
            unclear |= held[name.terms]
            continue
        in_body, cued = _occurrences(name, index)
        plain |= in_body if len(name.terms) == 1 else 0
        unclear |= cued | words.denying(name.terms).rows
    affirming = bitset.without(plain & speaking, unclear)
    return Candidates(affirming, speaking ^ affirming, in_options)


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


def _occurrences(name: Name, index: Snapshot) -> tuple[int, int]:
    """The rows that have a name in their bullets or prose, and those with a cue near it."""
    in_body, cued, length = list[int](), list[int](), len(name.terms)
    for offset, segment in zip(index.offsets, index.segments, strict=True):
        for is_body, field in enumerate(segment.words.fields):
            places = field.of(marked(name.terms))
            in_body += [offset + place // STRIDE for place in places] if is_body else ()
            for cues, low, high in _cue_zones(index.vocabulary, field) if places else ():
                near = _near(places, cues, low, high + length * (low >= 0))
                cued += [offset + place // STRIDE for place in near]
    return bitset.from_rows(in_body, index.size), bitset.from_rows(cued, index.size)


def _near(places: Sequence[int], cues: Sequence[int], low: int, high: int) -> Iterator[int]:
    """The places that have a cue from `low` to `high` words after them."""
    count = len(cues)
    for place in places if count else ():
        at = bisect_left(cues, place + low)
        if at < count and cues[at] <= place + high:
            yield place


@remembered(1)
def _cue_zones(vocabulary: Vocabulary, field: Positions) -> list[tuple[Sequence[int], int, int]]:
    """Where each class of cue stands, and how far before or after a word it bears on it."""

    def places(roles: frozenset[str]) -> Sequence[int]:
        cues = (cue for cue, own in vocabulary.stances.meanings.items() if own & roles)
        return _places(map(vocabulary.spoken, cues), field)

    return [
        (places(stance.FAR_BEFORE), -FAR - _LONGEST_CUE, 0),
        (places(stance.NEAR_BEFORE), -_LONGEST_CUE, 0),
        (places(stance.FAR_AFTER), 0, FAR),
        (places(stance.NEAR_AFTER), 0, 0),
    ]


def _places(phrases: Iterable[Terms], field: Positions) -> Sequence[int]:
    return array("Q", sorted(chain.from_iterable(field.of(marked(run)) for run in set(phrases))))
