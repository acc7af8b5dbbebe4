"""Which products on the page some words point at: by place, by degree, or by what they are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu import degrees
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span, apart
from verbatim.nlu.sentence import Sentence
from verbatim.text.attributes import BRAND, COLOR, MATERIAL

_TELLING = (BRAND.name, COLOR.name, MATERIAL.name)
_MARKS_IN_TITLES = ("-", "/", "(", ")")
_PAIRING = ("and", "or", "vs", "versus")
_SHORTEST_BARE_TITLE = 3


class Reference(NamedTuple):
    span: Span
    rows: tuple[int, ...]
    """Empty if it points beyond the page."""
    is_unclear: bool = False
    """Whether it means just one of the rows."""

    @property
    def is_sure(self) -> bool:
        """Whether it can't as well be a wish, as "the blue" can."""
        return "unsure" not in self.span.notes


def described(sentence: Sentence, context: Context) -> Iterator[Span]:
    """Words of a title, or a brand or a colour, that pick some products out from the page."""
    terms = {row: _terms_of(row, context.index) for row in context.page}
    start = 0
    while start < len(sentence):
        end, rows = _longest_fit(sentence, start, terms)
        if rows and (span := _description(sentence, start, end, rows, context)):
            yield span
        start = max(end, start + 1)


def references(sentence: Sentence, context: Context) -> list[Reference]:
    """The references that a message makes outright, in the order said."""
    spans = sentence.lattice.every("REFERENCE", "LISTED")
    spans.sort(key=lambda span: -span.length)
    found = [_resolved(span, sentence, context) for span in apart(spans)]
    # In "of 2 and 6, which has the most storage?", the superlative is the question.
    placed = [each for each in found if not _is_an_extreme(each.span)]
    found = placed if len(placed) > 1 and sentence.holds("WEIGHED") else found
    if any(each.is_sure for each in found):
        found = [each for each in found if each.is_sure or _is_vouched_for(each, sentence)]
    clear = {row for each in found if not each.is_unclear for row in each.rows}
    # "The Bosch is fine, number 2" points twice at one product.
    return [
        _narrowed(each, context)
        for each in found
        if not each.is_unclear or clear.isdisjoint(each.rows) or _is_vouched_for(each, sentence)
    ]


def _is_vouched_for(reference: Reference, sentence: Sentence) -> bool:
    """Whether it stands where only a product can: after "I'll take", or paired with another."""
    start, ends = reference.span.start, sentence.lattice.ends
    is_paired = sentence.word(start - 1) in _PAIRING and ends(("REFERENCE", "LISTED"), start - 1)
    return is_paired or ends(("CHOOSE",), start)


def _narrowed(reference: Reference, context: Context) -> Reference:
    """Of several that fit the words, the one being talked about is meant."""
    is_in_focus = len(context.focus) == 1 and context.focus[0] in reference.rows
    if reference.is_unclear and is_in_focus and "rows" in reference.span.notes:
        return Reference(reference.span, context.focus)
    return reference


def _terms_of(row: int, index: Snapshot) -> set[str]:
    values, vocabulary = index.facets.values(row), index.vocabulary
    terms = set(map(vocabulary.normaliser.term, index.words.title(row).text.split()))
    return terms.union(*[vocabulary.spoken(v) for name in _TELLING for v in values.get(name, ())])


def _longest_fit(
    sentence: Sentence, start: int, terms: Mapping[int, Set[str]]
) -> tuple[int, list[int]]:
    """How far some rows have all the words from here on, and which rows those are."""
    end, fitting, rows = start, [], list(terms)
    may_open = sentence.has("MODIFIER", start) or "GREETING" in sentence.roles(start)
    for at in range(start, len(sentence)) if may_open else ():
        if sentence.words[at] not in _MARKS_IN_TITLES:
            rows = [row for row in rows if sentence.terms[at] in terms[row]]
        if not rows:
            break
        if sentence.has("MODIFIER", at):
            end, fitting = at + 1, rows
    return end, fitting


def _description(
    sentence: Sentence, start: int, end: int, rows: list[int], context: Context
) -> Span | None:
    """A span for words that these rows have, if they are said as a way of pointing."""
    said, is_one = f" {sentence.said(start, end)} ", sentence.has("ONE", end)
    titled = [row for row in rows if context.index.words.title(row).text == said]
    is_branded = any(sentence.has("BRAND", at) for at in range(start, end))
    is_title = bool(titled) and end - start > 1
    is_most_of_a_title = is_branded and len(rows) == 1 and end - start >= _SHORTEST_BARE_TITLE
    is_pointed = "POINTER" in sentence.roles(start - 1) or is_most_of_a_title
    is_telling = len(rows) == 1 or len(rows) < len(context.page)
    narrows = is_telling and not sentence.has_any(("ATTRIBUTE", "ORDINAL"), start)
    if not (is_title or (is_pointed and narrows)):
        return None
    # A bare "hiking boots" is a search, even if that is all of some title.
    is_name = is_branded or not all(map(context.index.vocabulary.knows, sentence.words[start:end]))
    doubt = {} if is_one or is_name or (titled and is_pointed) else {"unsure": True}
    # With one product in focus, "the bottle" is its bottle, though another's title has the word.
    if doubt and len(context.focus) == 1 and end - start == 1 and not sentence.has("VALUE", start):
        return None
    if sentence.word(end) == "ones":
        return Span(start, end, "DESCRIBED", {"rows": tuple(rows), "plural": True, **doubt})
    return Span(start, end + is_one, "DESCRIBED", {"rows": tuple(titled or rows), **doubt})


def _resolved(span: Span, sentence: Sentence, context: Context) -> Reference:
    notes, page = span.notes, context.page
    if span.length == 1 and sentence.has("PLACE", span.start):
        # An item of a list has the notes of those before it too.
        return Reference(span._replace(notes={}), (page[int(sentence.terms[span.start]) - 1],))
    if "rows" in notes:
        return Reference(span, notes["rows"], len(notes["rows"]) > 1 and "plural" not in notes)
    if "first" in notes or "last" in notes:
        count = int(notes["numbers"][0])
        return Reference(span, page[:count] if "first" in notes else page[-count:][:count])
    if _is_an_extreme(span):
        return _extreme(span, sentence, context)
    places = (place for place in places_of(span) if 0 < abs(place) <= len(page))
    return Reference(span, tuple(page[place - 1 if place > 0 else place] for place in places))


def _is_an_extreme(span: Span) -> bool:
    return "upward" in span.notes or "names" in span.notes


def places_of(span: Span) -> list[int]:
    """The places that a reference names, from 1, or from -1 at the end."""
    notes = span.notes
    places = [int(notes["place"])] if "place" in notes else list(notes.get("places", ()))
    return [-places[0]] if "from_end" in notes else places


def _extreme(span: Span, sentence: Sentence, context: Context) -> Reference:
    """As in "the cheapest", or "the lighter one" of those just compared."""
    is_comparative = any(sentence.has("COMPARATIVE", at) for at in span.positions)
    rows = context.focus if is_comparative and len(context.focus) > 1 else context.page
    (measure, upward), schema = degrees.direction(span), context.index.schema
    if attribute := schema.measure(measure, bitset.from_rows(rows, context.index.size)):
        column = schema.column(attribute.name, attribute.dimension)
        known = {row: value for row in rows if (value := column.value(row)) is not None}
        if known:
            return Reference(span, ((max if upward else min)(known, key=known.__getitem__),))
    return Reference(span, rows, is_unclear=len(rows) > 1)
