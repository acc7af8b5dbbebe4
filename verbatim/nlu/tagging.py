"""Tagging a message with all that the vocabulary and the catalog's schema know of its words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from functools import cache
from itertools import chain

from verbatim.index.extract.details import YES
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.codes import identifiers, model_numbers
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.names import labels
from verbatim.nlu.numbers import numbers
from verbatim.nlu.sentence import Sentence
from verbatim.text.attributes import (
    BRAND,
    COLOR,
    FLAG,
    MATERIAL,
    STYLE,
    TYPE,
    WEARER,
    attribute_named,
)
from verbatim.text.sizes import size_code
from verbatim.text.tokens import GLUED
from verbatim.text.vocabulary import Concept, Vocabulary

_DEGREES = ("ADJECTIVE", "COMPARATIVE", "SUPERLATIVE")
_PLACE = re.compile(r"([0-9]{1,3})(st|nd|rd|th)?")
# Only these, or a catalog's "Model" or "Age" would pass for a pattern's tag.
_VALUE_TAGS = {
    each.name: each.name.upper() for each in (TYPE, BRAND, COLOR, MATERIAL, STYLE, WEARER)
}


def tag(sentence: Sentence, context: Context, ungrammatical: Set[int] = frozenset()) -> None:
    """No grammar is read at the positions given, which hold a name or a quotation.

    Each kind of tag is found only once those before it are in the lattice.
    """
    index, lattice = context.index, sentence.lattice
    spans = chain(
        _grammar(sentence, index, ungrammatical),
        numbers(sentence),
        _places(sentence, len(context.page)),
        _measures(sentence, index),
        _attributes(sentence, index),
        _sizes(sentence, index),
        labels(sentence, context),
        _concepts(sentence, index),
        model_numbers(sentence),
        identifiers(sentence, index),
    )
    for span in spans:
        lattice.add(span)
        if span.tag == "VALUE" and span.attribute in _VALUE_TAGS:
            lattice.add(span._replace(tag=_VALUE_TAGS[span.attribute]))


def _grammar(sentence: Sentence, index: Snapshot, ungrammatical: Set[int]) -> Iterator[Span]:
    known = _known_roles()
    for start, end, roles in index.vocabulary.grammar.every(sentence.words):
        if ungrammatical.isdisjoint(range(start, end)):
            yield from (Span(start, end, role) for role in roles if role in known)


@cache
def _known_roles() -> frozenset[str]:
    """A role that a user makes up means nothing, even if some other tag has its name."""
    return frozenset(chain.from_iterable(Vocabulary.load().grammar.meanings.values()))


def _places(sentence: Sentence, page_size: int) -> Iterator[Span]:
    """An `ORDINAL` for "second" or "last", and a `PLACE` for a number that the page has."""
    for at, term in enumerate(sentence.terms):
        if place := sentence.figure("ORDINAL", at):
            yield Span(at, at + 1, "ORDINAL", {"places": (int(place),)})
        elif match := _PLACE.fullmatch(term):
            place, ending = int(match[1]), match[2]
            if ending or 0 < place <= page_size:
                yield Span(at, at + 1, "ORDINAL" if ending else "PLACE", {"places": (place,)})


def _measures(sentence: Sentence, index: Snapshot) -> Iterator[Span]:
    """Adjectives such as "lighter", and units."""
    vocabulary, words = index.vocabulary, sentence.words
    for at, word in enumerate(words):
        bare = word.removesuffix("s") if sentence.word(at - 1) == "how" else word  # "How big's".
        if adjective := vocabulary.adjectives.get(bare):
            notes = {"measure": adjective.measure, "upward": adjective.upward}
            yield Span(at, at + 1, _DEGREES[min(adjective.degree, len(_DEGREES) - 1)], notes)
        # Whether "in" is an inch depends on what follows, so a pattern decides.
        may_be_a_unit = word != "in" and sentence.lattice.ends(("NUMBER", "FIGURE"), at)
        if may_be_a_unit and (unit := vocabulary.units.at(words, at)):
            yield Span(at, unit[0], "UNIT", {"unit": sentence.said(at, unit[0])})


def _attributes(sentence: Sentence, index: Snapshot) -> Iterator[Span]:
    """The name of a yes-or-no attribute, such as "cordless", is also a wish for it."""
    for start, end, name in index.schema.names.every(sentence.terms):
        if sentence.has("HIGH", start):
            continue  # "Pricey" only has the stem of "price".
        yield Span(start, end, "ATTRIBUTE", {"names": name, "named_at": range(start, end)})
        if index.schema.attribute(name).kind == FLAG:
            yield Span.of_value(start, end, name, YES)


def _sizes(sentence: Sentence, index: Snapshot) -> Iterator[Span]:
    for start, end, size in index.vocabulary.sizes.scan(sentence.terms):
        yield Span(start, end, "LETTERED", {"size": size})
    for at, (letters, bond) in enumerate(sentence.tokens[1:]):
        if bond == GLUED and (code := size_code(sentence.words[at] + letters)):
            yield Span(at, at + 2, "SIZE_CODE", {"size": code})


def _concepts(sentence: Sentence, index: Snapshot) -> Iterator[Span]:
    for start, end, concept in index.vocabulary.concepts.scan(sentence.terms):
        said = tuple(sentence.terms[start:end])
        if _is_borne_out(concept, said, index):
            yield Span.of_value(start, end, *concept)


@remembered(2048)
def _is_borne_out(concept: Concept, said: tuple[str, ...], index: Snapshot) -> bool:
    """Whether a synonym means here what the vocabulary says: "wireless" isn't always "wire-free".

    It does unless the catalog uses it of other goods than those that the vocabulary has in mind.
    """
    attribute, vocabulary = attribute_named(concept.attribute), index.vocabulary
    is_plain = len(said) > 1 if attribute is TYPE else attribute.exclusive
    is_at_home = attribute is not TYPE and index.schema.is_well_typed
    if is_plain or is_at_home or said == vocabulary.spoken(concept.name):
        return True
    rows = index.words.phrase(said).head
    if not rows:
        return True
    if attribute is TYPE:
        return bool(rows & index.facets.stating(WEARER.name))
    others = dict.fromkeys(map(vocabulary.spoken, vocabulary.names[concept]))
    return any(index.words.phrase(name).rows & rows for name in others if name != said)
