"""Which goods are of a broad kind, and which of a contrasting sort, from `data/kinds.txt`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import remembered
from verbatim.text.attributes import BRAND, TYPE
from verbatim.text.vocabulary import Concept, Vocabulary
from verbatim.text.vocabulary_files import entries, items

_MOST_TITLES_READ = 40


class _Pack(NamedTuple):
    contrasts: dict[Terms, tuple[Sequence[Terms], Sequence[Terms]]]
    """By each name of a sort, all of its own names and those of the others."""
    kinds: dict[Terms, list[str]]


@remembered(256)
def contrasting(terms: Terms, index: Snapshot) -> int:
    """The rows that name another sort and not this one: twin blankets, for "queen".

    A title counts for more than a shelf, which may hold the toners with the cleansers.
    """
    own, others = _pack(index.vocabulary).contrasts.get(terms, ((), ()))
    if not (rows := _heading(others, index)):
        return 0
    if not (both := rows & _heading(own, index)):
        return rows
    retitled = bitset.without(_titled(others, index), _titled(own, index))
    doubtful = islice(bitset.highest_first(both), _MOST_TITLES_READ)
    branded = [row for row in doubtful if _is_only_the_brand(terms, row, index)]
    return rows ^ both | retitled | bitset.from_rows(branded, index.size)


def are_contrasts(first: Terms, second: Terms, index: Snapshot) -> bool:
    return second in _pack(index.vocabulary).contrasts.get(first, ((), ()))[1]


@remembered(16)
def titled_for_others(wearer: str, index: Snapshot) -> int:
    """The rows whose title names only another wearer, whatever their department says."""
    own, others = _pack(index.vocabulary).contrasts.get(index.vocabulary.spoken(wearer), ((), ()))
    return bitset.without(_titled(others, index), _titled(own, index))


@remembered(64)
def members(terms: Terms, index: Snapshot) -> int:
    """The rows of a broad kind, such as "clothes", which few listings call themselves."""
    vocabulary, rows = index.vocabulary, 0
    for name in _pack(vocabulary).kinds.get(terms, ()):
        if Concept(TYPE.name, name) in vocabulary.names:
            rows |= index.facets.having(TYPE.name, name)
        else:
            rows |= _heading([vocabulary.spoken(name)], index)
    return rows


def of_kind(kind: str, index: Snapshot) -> int:
    return members(index.vocabulary.spoken(kind), index)


def _titled(names: Iterable[Terms], index: Snapshot) -> int:
    return bitset.union(map(index.words.titled, names))


def _heading(names: Iterable[Terms], index: Snapshot) -> int:
    words = index.words
    return bitset.union(words.phrase(name).head for name in names if all(map(words.may_hold, name)))


def _is_only_the_brand(terms: Terms, row: int, index: Snapshot) -> bool:
    brands = index.facets.values(row).get(BRAND.name, ())
    is_a_brand = any(terms[0] in index.vocabulary.spoken(brand) for brand in brands)
    return is_a_brand and index.words.title(row).terms.count(terms[0]) < 2


@remembered(1)
def _pack(vocabulary: Vocabulary) -> _Pack:
    pack, spoken = _Pack({}, {}), vocabulary.spoken
    text = (Path(__file__).with_name("data") / "kinds.txt").read_text("utf-8")
    for _, section, line in entries(text):
        names, _, goods = line.partition("->")
        if goods:
            pack.kinds.update(dict.fromkeys(map(spoken, items(names)), items(goods)))
        elif line != f"[{section}]":
            sorts = [list(map(spoken, items(sort))) for sort in line.split("/")]
            for sort in sorts:
                others = list(chain.from_iterable(each for each in sorts if each is not sort))
                pack.contrasts.update(dict.fromkeys(sort, (sort, others)))
    return pack
