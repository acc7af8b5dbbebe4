"""Which products some words point at: by place, by degree, by name or by a pronoun."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu import degrees
from verbatim.nlu.acts import Compare
from verbatim.nlu.clues import naming_terms
from verbatim.nlu.context import Context
from verbatim.nlu.entities.positions import EDGES, places_in
from verbatim.nlu.message import Message
from verbatim.nlu.reading import Reading
from verbatim.text.attributes import COLOR, MATERIAL

_MOST_NAMED = 8


class Reference(NamedTuple):
    rows: tuple[int, ...]
    """Empty if it is not known which are meant."""
    is_unclear: bool = False
    """Whether it means just one of the rows."""
    name: str = ""
    """The words that describe it, unless it is only a place or a pronoun."""
    places: tuple[int, ...] = ()


def pointed_at(reading: Reading, *roles: str) -> tuple[int, ...]:
    """The rows that the words with these roles clearly mean."""
    found = (resolved(reading, slot.positions) for slot in reading.tagging.slots(*roles))
    return tuple(dict.fromkeys(row for each in found if not each.is_unclear for row in each.rows))


def resolved(reading: Reading, positions: range, preferred: Sequence[int] = ()) -> Reference:
    """Of several that fit a name, any that are `preferred` are meant."""
    message, context = reading.message, reading.context
    described = [at for at in positions if _describes(message, at)]
    named = _by_name(reading, positions, preferred) if described else None
    if named and len(named.name.split()) > 1 and _has_all(named, reading):
        return named  # "The First Aid kit", "the Nova 5".
    if places := places_in(message, positions, len(context.page)):
        rows = (context.page[place - 1] for place in places if 0 < place <= len(context.page))
        return Reference(tuple(rows), places=tuple(places))
    if (
        message.holds("COMPARATIVE", "SUPERLATIVE", "EXTREME", within=positions)
        or "rated" in message.words[positions.start : positions.stop]
    ) and (extreme := _extreme(reading, positions)):
        return extreme
    if named and (named.rows or not message.has(positions.start, "DEMONSTRATIVE")):
        return named
    if message.holds("OTHER", within=positions) and len(others := _others(context)) == 1:
        return Reference(others)
    is_plural = (
        message.holds("THEM", within=positions)
        or "all" in message.words[positions.start : positions.stop]
    )
    return Reference(context.focus or context.page) if is_plural else subject(context)


def subject(context: Context) -> Reference:
    """What "it" means."""
    if isinstance(context.last, Compare) and context.last.descending is not None:
        return Reference(context.focus[:1])  # The reply has named a winner, and put it first.
    rows = context.focus or context.page or context.chosen[-1:]
    return Reference(rows, is_unclear=len(rows) > 1)


def _describes(message: Message, at: int) -> bool:
    pointing = ("ORDINAL", "NUMERAL", "ONE", "NUMBERING", "THEM")
    return (
        message.is_content(at) and not message.has(at, *pointing) and message.words[at] not in EDGES
    )


def _has_all(reference: Reference, reading: Reading) -> bool:
    index = reading.context.index
    terms = index.vocabulary.spoken(reference.name)
    return any(naming_terms(row, index).issuperset(terms) for row in reference.rows)


def _by_name(reading: Reading, positions: range, preferred: Sequence[int]) -> Reference:
    """The nearest products with the most of these words. A title counts for more than an option."""
    message, context, index = reading.message, reading.context, reading.context.index
    said = [at for at in positions if message.is_content(at) and not message.has(at, "ONE")]
    terms, name = {message.terms[at] for at in said}, " ".join(message.words[at] for at in said)

    def score(row: int) -> tuple[int, int]:
        titled = terms & naming_terms(row, index)
        return len(titled | terms & _describing_terms(row, index)), len(titled)

    titled = index.words.all_of(sorted(terms)).head
    anywhere = tuple(islice(bitset.highest_first(titled), _MOST_NAMED + 1))
    near = (preferred, context.page, context.chosen, context.seen)
    best, rows = 0, list[int]()
    for among in (*near, anywhere if len(anywhere) <= _MOST_NAMED else ()):
        scores = {row: score(row) for row in among}
        if (most := max(scores.values(), default=(0, 0)))[0] > best:
            best, rows = most[0], [row for row in scores if scores[row] == most]
            if best == len(terms):
                break
    if best * 2 < len(terms):
        rows = []
    if len(rows) > 1:
        exact = [row for row in rows if set(index.words.title(row).terms) <= terms]
        in_focus = [row for row in rows if context.focus == (row,)]
        rows = in_focus or exact or rows
    is_plural = message.words[positions[-1]] == "ones" or message.holds("THEM", within=positions)
    return Reference(tuple(rows), len(rows) > 1 and not is_plural, name)


@remembered(512)
def _describing_terms(row: int, index: Snapshot) -> frozenset[str]:
    """Its colour, its material, its shelf and its variants' options."""
    values, product = index.facets.values(row), index.product_at(row)
    described = [value for each in (COLOR, MATERIAL) for value in values.get(each.name, ())]
    options = {value for variant in product.variants for value in variant.options.values()}
    return frozenset().union(
        *map(index.vocabulary.spoken, (*described, *options, *product.categories[-1:]))
    )


def _others(context: Context) -> tuple[int, ...]:
    pair = context.focus if len(context.focus) == 2 else context.page
    return tuple(row for row in pair if row not in context.focus[:1])


def _extreme(reading: Reading, positions: range) -> Reference | None:
    """As in "the cheapest", or "the lighter one" of those just compared."""
    context, way = reading.context, degrees.direction(reading, positions)
    is_comparative = reading.message.holds("COMPARATIVE", within=positions)
    rows = context.focus if is_comparative and len(context.focus) > 1 else context.page
    if way is None:
        return None
    schema = context.index.schema
    if attribute := schema.measure(way.measure, bitset.from_rows(rows, context.index.size)):
        column = schema.column(attribute.name, attribute.dimension)
        if known := {row: value for row in rows if (value := column.value(row)) is not None}:
            return Reference(((max if way.upward else min)(known, key=known.__getitem__),))
    return Reference(rows, is_unclear=len(rows) > 1)
