"""Judging a year or an age by the ranges that listings give. Few shoppers name either, so the
listings that could have one are read when they are first asked about."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, repeat
from operator import add
from typing import NamedTuple

from verbatim.claims.claim import Claim, Span, Verdicts
from verbatim.claims.passages import DESCRIPTION, DETAILS, FEATURES, TITLE, Passage, passages
from verbatim.claims.sentences import VARIANT, tokenizer
from verbatim.index import bitset
from verbatim.index.extract.details import CODE, IGNORED
from verbatim.index.positions import STRIDE
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import regex, remembered
from verbatim.text.attributes import AGE, SIZE, YEAR
from verbatim.text.ranges import FIRST_YEAR, LAST_YEAR, Range, ages_in, years_in
from verbatim.text.tokens import words

_SAMPLE = 40
DIMENSIONS = (AGE.dimension, YEAR.dimension)

_SIGNS_OF_AN_AGE, _CHILDREN = "age aged year yr month mo", "child children kid toddler baby"
_BOUNDS, _STEPS = "mth old older up over above plus onwards under below younger", (-2, -1, 1, 2, 3)
_FEW = 300
"""So many listings can be read within a turn."""
_NAMES_OF_A_YEAR = frozenset((
    "year", "years", "vintage", "date", "published", "publication", "release", "released",
    "launched", "made", "built", "fits", "fitment", "compatibility", "compatible", "vehicle",
))  # fmt: skip
_NAMES_OF_A_FLOOR = frozenset(("min", "minimum", "from", "recommended"))
_DIGIT = regex("[0-9]")
_OUTGROWN = 8
"""How many years older than its "3 and up" a product is still known to be for."""


class Stated(NamedTuple):
    range: Range
    passage: Passage


def of_rows(claim: Claim, among: int, index: Snapshot) -> Verdicts:
    return _verdicts(claim, stated(claim.dimension, among, index), index.size)


def of_prominent_rows(claim: Claim, index: Snapshot) -> Verdicts:
    """Enough to rank by. Of many listings, only those whose title or details may give one."""
    return of_rows(claim, _reader(claim.dimension, index).prominent, index)


def in_doubt(claim: Claim, index: Snapshot) -> int:
    return _reader(claim.dimension, index).doubtful


def of_offers(claim: Claim, index: Snapshot) -> Verdicts:
    size = index.offers.every.bit_length()
    return _verdicts(claim, _stated_by_offers(claim.dimension, index), size)


def span(claim: Claim, row: int, index: Snapshot) -> Span | None:
    """The range that meets a claim, or else the first that is given."""
    own = stated(claim.dimension, 1 << row, index).get(row, ())
    found = min(own, key=lambda each: not _holds(claim, [each]), default=None)
    if found is None:
        return None
    field, text, name = found.passage
    return Span(field, text, found.range.words if found.range.words in text else text, name)


def stated(dimension: str, among: int, index: Snapshot) -> dict[int, list[Stated]]:
    """By row, those of the most telling field that has any, and any warning."""
    return _reader(dimension, index).stated(among)


def sampled(dimension: str, among: int, index: Snapshot) -> dict[int, list[Stated]]:
    """The same of just enough rows to tell whether such goods give ranges at all."""
    doubtful = bitset.highest_first(among & _reader(dimension, index).doubtful)
    return stated(dimension, bitset.from_rows(list(islice(doubtful, _SAMPLE)), index.size), index)


class _Reader:
    """Reads each listing once. Threads that race only read some twice."""

    def __init__(self, dimension: str, index: Snapshot) -> None:
        self._dimension, self._index = dimension, index
        unread, in_heads = _candidates(dimension, index)
        self.doubtful = unread
        self.prominent = unread if unread.bit_count() <= _FEW else in_heads
        self._found: dict[int, list[Stated]] = {}
        self._open = unread
        """The rows that give a range, or have yet to be read."""

    def stated(self, among: int) -> dict[int, list[Stated]]:
        found = {row: self._of_row(row) for row in bitset.members(among & self._open)}
        silent = bitset.from_rows([row for row in found if not found[row]], self._index.size)
        self._open = bitset.without(self._open, silent)
        return {row: own for row, own in found.items() if own}

    def _of_row(self, row: int) -> list[Stated]:
        if known := self._found.get(row):
            return known
        index = self._index
        every = list(_read(passages(index.product_at(row)), self._dimension, index))
        fields = {each.passage.field for each in every if not each.range.is_warning}
        best = next((f for f in (DETAILS, TITLE, FEATURES, DESCRIPTION) if f in fields), "")
        if own := [each for each in every if each.passage.field == best or each.range.is_warning]:
            self._found[row] = own
        return own


@remembered(2)
def _reader(dimension: str, index: Snapshot) -> _Reader:
    return _Reader(dimension, index)


@remembered(2)
def _stated_by_offers(dimension: str, index: Snapshot) -> dict[int, list[Stated]]:
    found = {}
    for row in stated(dimension, index.offers.varied, index):
        first = index.offers.bytes_of(row).start * 8
        for offer, variant in enumerate(index.product_at(row).variants, first):
            options = (Passage(VARIANT, value, name) for name, value in variant.options.items())
            if own := list(_read(options, dimension, index)):
                found[offer] = own
    return found


def _candidates(dimension: str, index: Snapshot) -> tuple[int, int]:
    """The rows that may give a range anywhere, and those that may give one in their head."""
    words, spoken = index.words, index.vocabulary.spoken
    if dimension == YEAR.dimension:
        terms, details, children = tuple(map(str, range(FIRST_YEAR, LAST_YEAR + 1))), 0, 0
    else:
        terms = spoken(_SIGNS_OF_AN_AGE)
        names = (name for name in index.facets.attributes if _is_of_age(name))
        details = bitset.union(map(index.schema.stating, names))
        details |= bitset.union(words.phrase((str(n), u)).head for n in range(25) for u in "tym")
        children = bitset.union(words.posting(term).rows for term in spoken(_CHILDREN))
    held = [words.posting(term) for term in terms if words.may_hold(term)]
    rows = bitset.union([children, *(each.rows for each in held)])
    if dimension == AGE.dimension:
        rows &= _with_a_figure_beside(spoken(f"{_SIGNS_OF_AN_AGE} {_BOUNDS}"), index)
    return rows | details, details | rows & bitset.union(each.head for each in held)


def _with_a_figure_beside(terms: Sequence[str], index: Snapshot) -> int:
    figures = [*map(str, range(100)), *(f"{n}.5" for n in range(10)), "birth", "newborn"]
    rows = []
    for offset, segment in zip(index.offsets, index.segments, strict=True):
        for field in segment.words.fields:
            places = list(chain.from_iterable(map(field.of, zip(terms))))
            near = set(chain.from_iterable(map(add, places, repeat(step)) for step in _STEPS))
            found = near.intersection(chain.from_iterable(map(field.of, zip(figures))))
            rows += [offset + place // STRIDE for place in found]
    return bitset.from_rows(rows, index.size)


def _read(found: Iterable[Passage], dimension: str, index: Snapshot) -> Iterator[Stated]:
    role_of, is_age = tokenizer(index.vocabulary).role, dimension == AGE.dimension
    for passage in (each for each in found if _DIGIT.search(each.text)):
        name = passage.key if passage.field in (DETAILS, VARIANT) else ""
        if (role := role_of(name) if name else "") not in (IGNORED, CODE):
            for each in _ages(passage, name, role) if is_age else _years(passage, role, index):
                yield Stated(each, passage._replace(key=name))


@remembered(512)
def _gives_years(attribute: str, index: Snapshot) -> bool:
    """Whether a detail is named for a year, or holds nothing else in any listing."""
    if not _NAMES_OF_A_YEAR.isdisjoint(attribute.split()):
        return True
    years = index.facets.numbers((attribute,), "").between(FIRST_YEAR, LAST_YEAR)
    is_a_measure = attribute in index.vocabulary.measures
    return years.bit_count() > 1 and years == index.schema.stating(attribute) and not is_a_measure


def _years(passage: Passage, attribute: str, index: Snapshot) -> Iterator[Range]:
    """A lone year counts in a title, or in a detail that gives years."""
    is_dated = passage.field == TITLE or _gives_years(attribute, index)
    for found, following in years_in(passage.text):
        is_quantity = following != "in" and following in index.vocabulary.units.meanings
        if not is_quantity and (is_dated or found.low < found.high):
            yield found


def _ages(passage: Passage, name: str, role: str) -> Iterator[Range]:
    text, of_age = passage.text, _is_of_age(name)
    is_title = passage.field == TITLE
    found = list(ages_in(text, of_age=of_age, of_size=role == SIZE.name, is_title=is_title))
    if of_age and not found and not _NAMES_OF_A_FLOOR.isdisjoint(words(name)):
        found = list(ages_in(f"{text}+", of_age=True))
    return iter(found)


@lru_cache(maxsize=1024)
def _is_of_age(name: str) -> bool:
    return not {"age", "ages"}.isdisjoint(words(name))


def _holds(claim: Claim, own: Sequence[Stated]) -> bool | None:
    low, high = claim.low or 0.0, math.inf if claim.high is None else claim.high
    if any(high < each.low for each, _ in own if each.is_warning):
        return False
    ranges = [each for each, _ in own if not each.is_warning]
    meeting = [each for each in ranges if each.low <= high and low <= each.high]
    if claim.dimension == AGE.dimension and meeting:
        return any(each.high < math.inf or low <= each.low + _OUTGROWN for each in meeting) or None
    return bool(meeting) if ranges else None


def _verdicts(claim: Claim, items: dict[int, list[Stated]], size: int) -> Verdicts:
    holding = {item: _holds(claim, own) for item, own in items.items()}
    sets = ([item for item in holding if holding[item] is each] for each in (True, False))
    found = Verdicts(*(bitset.from_rows(each, size) for each in sets))
    return found.negated() if claim.absent else found
