"""Which products some words point at: by place, by degree or by name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu import degrees
from verbatim.nlu.context import Context
from verbatim.nlu.entities.positions import EDGES, places_in
from verbatim.nlu.message import DEGREES, Message
from verbatim.nlu.naming import are_twins, calling_terms, naming_terms
from verbatim.nlu.reading import Reading
from verbatim.text.attributes import COLOR, TYPE

_MOST_NAMED, _MOST_IN_VIEW = 8, 50
_COUNTS = ("two", "three", "four")


class Reference(NamedTuple):
    rows: tuple[int, ...]
    """Empty if it is not known which are meant."""
    is_unclear: bool = False
    """Whether it means just one of the rows."""
    name: str = ""
    """The words that describe it, if it goes by name."""
    places: tuple[int, ...] = ()
    is_extreme: bool = False
    said: range = range(0)
    """The positions of the words that did the pointing. Empty for a pronoun."""
    is_guess: bool = False
    """Whether it rests on words that may not have been meant to point."""


def definite(reading: Reading, positions: range, preferred: Sequence[int]) -> Reference | None:
    """None if the words are no more than a pronoun."""
    message, context = reading.message, reading.context
    is_a_model = any(
        name.positions.start in positions
        and _is_past_the_page(message.words[name.positions.start], context)
        for name in reading.names
    )
    is_described = is_a_model or any(_describes(message, at) for at in positions)
    named = by_name(reading, positions, preferred) if is_described else None
    is_in_view = named and not {*context.page, *context.chosen}.isdisjoint(named.rows)
    is_placed = message.holds("ORDINAL", within=positions) and not is_in_view
    if named and is_a_title(named, context.index) and not is_placed:
        return named  # "The First Aid kit", "the Nova 5".
    placed = _by_place(reading, positions, preferred)
    among = placed.rows if placed and len(placed.rows) > 1 else ()
    is_named = any(_describes(message, at) and not message.has(at, *DEGREES) for at in positions)
    among = among or (named.rows if named and is_named and " " in named.name else ())
    among = among or (context.chosen if "remove" in reading.doing and preferred else ())
    if group := _group(reading, positions):
        return by_degree(reading, positions, group.rows) if group.rows else group
    grades = ("COMPARATIVE", "SUPERLATIVE") if among else ("COMPARATIVE",)
    is_graded = message.holds(*grades, within=positions)  # "The cheaper of the first two".
    graded = by_degree(reading, positions, among) if is_graded or not placed else None
    if named and not (named.rows or graded) and len(context.focus) > 1:
        graded = by_degree(reading, positions, context.focus)  # "The cheap one", of two compared.
    if found := graded or placed:
        return found
    is_about_the_focus = message.has(positions.start, "DEMONSTRATIVE")
    if named and (named.rows or not is_about_the_focus):
        return named
    if message.holds("OTHER", within=positions) and len(others := _others(reading, preferred)) == 1:
        return Reference(others, said=positions)
    words = message.words[positions.start : positions.stop]
    is_all = "all" in words or (not is_about_the_focus and "three" in words)
    return Reference(context.page) if is_all else None


def _group(reading: Reading, positions: range) -> Reference | None:
    """The hoops of "the cheaper of the two hoops"."""
    message = reading.message
    graded = (at for at in positions if message.has(at, "COMPARATIVE", "SUPERLATIVE"))
    start = next((at + 2 for at in graded if message.word(at + 1) == "of"), positions.stop)
    said = [at for at in range(start, positions.stop) if _describes(message, at)]
    return by_name(reading, range(said[0], positions.stop), reading.context.page) if said else None


def _is_past_the_page(word: str, context: Context) -> bool:
    """Whether a number is too great for a place, as in "the 720"."""
    return word.isdecimal() and float(word) > len(context.page)


def by_name(reading: Reading, positions: range, preferred: Sequence[int] = ()) -> Reference:
    """The nearest products that have the most of these words."""
    message, context, index = reading.message, reading.context, reading.context.index
    said = [at for at in positions if message.is_content(at) and not message.has(at, "ONE")]
    said = [at for at in said if not message.has(at, "CURRENCY")]
    is_plural = message.holds("THEM", within=positions)
    is_counted = bool(said[1:]) and message.words[said[0]] in _COUNTS
    if is_counted and (is_plural or message.words[said[-1]].endswith("s")):
        is_plural = True
        del said[0]  # "The two Tarn ones", "the two Tarns".
    terms, name = [message.terms[at] for at in said], " ".join(message.words[at] for at in said)
    anywhere = tuple(islice(bitset.highest_first(index.words.all_of(terms).head), _MOST_NAMED + 1))
    circles = (preferred, context.page, context.chosen, context.seen, anywhere)
    most, rows = 0, list[int]()
    is_of_the_seen = message.word(positions.stop - 1) in ("one", "ones")  # "The unsalted ones".
    for among in circles if len(anywhere) <= _MOST_NAMED and not is_of_the_seen else circles[:-1]:
        fits = {row: _fit(terms, row, index) for row in among[:_MOST_IN_VIEW]}
        if (best := max(fits.values(), default=(0,)))[0] > most:
            most, rows = best[0], [row for row in fits if fits[row] == best]
    is_in_view = not {*preferred, *context.page, *context.chosen}.isdisjoint(rows)
    if not is_in_view and message.holds("ONE", within=positions):  # "The stretchy one".
        holding = index.words.all_of(terms).rows
        if described := [row for row in context.focus or context.page if holding >> row & 1]:
            return Reference(tuple(described), len(described) > 1, said=positions)
    if most * 2 < len(terms):
        return Reference((), name=name)
    if len(rows) > 1 and not (is_counted and is_plural):
        in_focus = [row for row in rows if row in context.focus]
        in_focus = in_focus or [row for row in context.discussed if row in rows][:1]
        whole = [row for row in rows if set(index.words.title(row).terms) <= set(terms)]
        wished = {term for wish in context.ledger.wanted(COLOR.name) for term in wish.terms}
        as_wished = [row for row in rows if wished & naming_terms(row, index)]
        taken = [index.words.title(row).text for row in context.chosen[-1:]]
        alike = [row for row in rows if index.words.title(row).text in taken]
        branded = [row for row in rows if _brand_terms(row, index) == tuple(terms)]
        if branded and len(branded) < len(rows):  # Others may only say that they fit that brand.
            in_focus = [row for row in in_focus if row in branded] or branded
        nearest = [row for row in in_focus if row in whole] or in_focus or whole
        rows = nearest or alike or as_wished or rows
        rows = rows[:1] if are_twins(rows, index) else rows
    plainest = _plainest(rows, index)
    rows, is_guess = plainest or rows, bool(plainest)
    own = frozenset().union(*(calling_terms(row, index) for row in rows))
    is_guess |= any(_lacks_a_figure(terms, row, index) for row in rows[:1])
    naming = [at for at in positions if message.terms[at] in own or message.has(at, "ONE")]
    extent = range(positions.start, naming[-1] + 1) if naming else range(0)
    return Reference(
        tuple(rows), len(rows) > 1 and not is_plural, name, said=extent, is_guess=is_guess
    )


def _brand_terms(row: int, index: Snapshot) -> tuple[str, ...]:
    return index.vocabulary.spoken(index.product_at(row).brand or "")


def _plainest(rows: Sequence[int], index: Snapshot) -> list[int]:
    """The one whose whole title is in each of the others', as a soap's is in its gift set's."""
    titles = {
        row: set(index.words.title(row).terms) for row in rows[: _MOST_NAMED * bool(rows[1:])]
    }
    return [r for r in titles if all(titles[r] < own for e, own in titles.items() if e != r)]


def _lacks_a_figure(terms: Sequence[str], row: int, index: Snapshot) -> bool:
    """As one at another price does, of "the 899 Tarn". A small number may be a count or a size."""
    figures = (term for term in terms if term.isdecimal() and len(term) > 2)
    return not _describing_terms(row, index).issuperset(figures)


def _fit(terms: Sequence[str], row: int, index: Snapshot) -> tuple[int, ...]:
    """How many of the terms a product has, how many are in its title, and whether the first is."""
    own = naming_terms(row, index)
    described = sum(term in own or term in _describing_terms(row, index) for term in terms)
    return described, sum(term in own for term in terms), bool(terms) and terms[0] in own


@remembered(512)
def _describing_terms(row: int, index: Snapshot) -> frozenset[str]:
    """What it is called by, and its details, shelf, variants' options and rating."""
    values, product = index.facets.values(row), index.product_at(row)
    texts = {value for variant in product.variants for value in variant.options.values()}
    texts.update(product.categories[-1:], *values.values())
    for concept in index.vocabulary.concepts_in(product.title):  # A T-shirt is a tee.
        texts.update(index.vocabulary.names[concept] if concept.attribute == TYPE.name else ())
    texts.update([f"{product.rating:g}"] if product.rating else ())
    return calling_terms(row, index).union(*map(index.vocabulary.spoken, texts))


def _describes(message: Message, at: int) -> bool:
    is_a_place = message.has(at, "ORDINAL", "NUMERAL", "ONE", "NUMBERING", "THEM")
    is_a_figure = message.word(at + 1) == "one" or message.has(at + 1, "CURRENCY")
    if message.words[at][0].isdigit() and is_a_figure:  # "The 4.3 one".
        return not message.has(at, "ORDINAL")
    return message.is_content(at) and not is_a_place and message.words[at] not in EDGES


def is_a_title(reference: Reference, index: Snapshot) -> bool:
    terms = index.vocabulary.spoken(reference.name)
    return len(terms) > 1 and any(
        naming_terms(row, index).issuperset(terms) for row in reference.rows
    )


def _by_place(reading: Reading, positions: range, preferred: Sequence[int]) -> Reference | None:
    message, page = reading.message, reading.context.page
    if not (places := places_in(message, positions, len(page))):
        return None
    if earlier := _of_earlier_goods(reading, positions, preferred):
        places = places_in(message, positions, len(earlier))
    among = earlier or page
    rows = tuple(among[place - 1] for place in places if 0 < place <= len(among))
    if not rows and not message.holds("ORDINAL", "NUMBERING", within=positions):
        return None  # "Is this 4k?"
    stop = _first(at for at in positions if _describes(message, at))
    said = range(positions.start, stop or positions.stop)
    return Reference(rows, places=tuple(places), said=said, is_guess=bool(earlier))


def _of_earlier_goods(reading: Reading, positions: range, preferred: Sequence[int]) -> list[int]:
    """The soaps that "the second soap" counts among, once the page has moved on to other goods."""
    message, context = reading.message, reading.context
    said = (at for at in positions if _describes(message, at) and not message.has(at, "CONTAINER"))
    goods = {message.terms[at] for at in said if message.has(at, "goods")}

    def fitting(rows: Sequence[int]) -> list[int]:
        return [r for r in rows[:_MOST_IN_VIEW] if goods <= _describing_terms(r, context.index)]

    if not goods or fitting(context.page):
        return []
    return fitting(preferred) or fitting(context.seen)


def by_degree(reading: Reading, positions: range, among: tuple[int, ...]) -> Reference | None:
    """As in "the cheapest", or "the lighter one" of those just compared."""
    message, context = reading.message, reading.context
    is_comparative = message.holds("COMPARATIVE", within=positions)
    is_graded = message.holds("SUPERLATIVE", "EXTREME", within=positions)
    is_graded |= bool(among) and message.holds("HIGH", "LOW", within=positions)
    is_rated = "rated" in message.words[positions.start : positions.stop]
    way = degrees.direction(reading, positions)
    if way is None or not (is_comparative or is_graded or is_rated):
        return None
    rows = context.focus if is_comparative and len(context.focus) > 1 else context.page
    rows = among or rows
    schema = context.index.schema
    if attribute := schema.measure(way.measure, bitset.from_rows(rows, context.index.size)):
        column = schema.column(attribute.name, attribute.dimension)
        if known := {row: value for row in rows if (value := column.value(row)) is not None}:
            rows = ((max if way.upward else min)(known, key=known.__getitem__),)
    return Reference(rows, len(rows) > 1, is_extreme=True, said=positions)


def _others(reading: Reading, preferred: Sequence[int]) -> tuple[int, ...]:
    """Of a pair in the basket, in focus or on the page, the one that was not just spoken of."""
    context = reading.context
    if len(set(preferred)) == 2:
        named = (name.rows for name in reading.names if len(set(name.rows) & set(preferred)) == 1)
        spoken_of = next(named, context.focus[:1] or preferred[-1:])
        return tuple(set(preferred).difference(spoken_of))
    pair = context.focus if len(context.focus) == 2 else context.page
    return tuple(row for row in pair if row not in context.focus[:1])


def _first(positions: Iterable[int]) -> int | None:
    return next(iter(positions), None)
