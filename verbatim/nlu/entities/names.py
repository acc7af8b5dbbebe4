"""The names that the catalog and the vocabulary know: attributes, values and brands.

A brand or a detail's value is one only if that is how the catalog mostly uses its words.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.index.extract.details import YES
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.entities.entity import Entity, longest
from verbatim.nlu.message import Message
from verbatim.text.attributes import BRAND, COLOR, FLAG, TYPE, WEARER, WORD, attribute_named
from verbatim.text.tokens import is_word
from verbatim.text.vocabulary import Concept

_BRIEF_ANSWER = 4
# Of the rows whose head holds a word, the share that must have it as their brand or value.
_SHARE_OF_A_COINED_WORD, _SHARE_OF_AN_ENGLISH_WORD = 0.2, 0.5
# The larger the catalog, the more everyday phrases are some row's brand by chance.
_ROWS_TO_A_CHANCE_NAME, _ESTABLISHED, _TINY_CATALOG = 2000, 3, 20


def attributes(message: Message, index: Snapshot) -> dict[int, Entity]:
    """The attribute that is named at each position, if any."""
    found = (
        Entity(start, end, name)
        for start, end, name in index.schema.names.every(message.terms)
        if not message.has(start, "HIGH")  # "Pricey" only has the stem of "price".
        if not (message.words[start] == "rate" and message.is_telling(start - 1))  # "Heart rate".
    )
    return {at: entity for entity in longest(found) for at in entity.positions}


def values(message: Message, places: Sequence[int], context: Context) -> Iterator[Entity]:
    """Every value that is named, overlapping or not. Labels are sought only at these places."""
    index = context.index
    # To name "cordless" is to wish for it.
    named = index.schema.names.every(message.terms)
    flags = [Entity(*each, YES) for each in named if index.schema.attribute(each[2]).kind == FLAG]
    # No listing has the word of a flag that is written as 1, so nothing else can stand for it.
    yield from (flag for flag in flags if index.facets.is_binary(flag.attribute))
    for start, end, concept in message.concepts:
        if _is_borne_out(concept, tuple(message.terms[start:end]), index):
            yield Entity(start, end, *concept)
    sought = set(places)
    worded = [at for at, word in enumerate(message.words) if is_word(word)]
    unjoined = [at for at in worded if message.words[at] != "and"]  # A label may have "&".
    for among in (worded, unjoined) if unjoined != worded else (worded,):
        terms = [message.terms[at] for at in among]
        for first, start in enumerate(among):
            for last, attribute in index.facets.labels_at(terms, first) if start in sought else ():
                value = " ".join(message.words[at] for at in among[first:last])
                label = Entity(start, among[last - 1] + 1, attribute, value)
                if _is_meant(label, message, context):
                    yield label
    for at in (each for each in places if message.classes[each] == ("NAME",)):
        if brand := _brand_called(message.terms[at], index):
            yield Entity(at, at + 1, BRAND.name, brand)
    yield from flags


def brands_with_grammar(message: Message, context: Context) -> Iterator[Entity]:
    """The brands of several words that start with a function word or a cue."""
    for start in range(len(message) - 1):
        may_open = message.has(start, "FUNCTION") or message.is_cue(start)
        if may_open and message.is_content(start + 1):
            for end, attribute in context.index.facets.labels_at(message.terms, start):
                brand = Entity(start, end, attribute, message.said(start, end))
                is_a_name = any(map(message.is_telling, brand.positions)) and end > start + 1
                if attribute == BRAND.name and is_a_name and _is_meant(brand, message, context):
                    yield brand


def origins(message: Message, goods: int, index: Snapshot) -> Iterator[Entity]:
    """The countries that adjectives stand for, as far as the goods name them."""
    vocabulary, words = index.vocabulary, index.words
    for start, end, countries in vocabulary.countries.scan(message.words):
        said = tuple(message.terms[start:end])
        for country, terms in zip(countries, map(vocabulary.spoken, countries), strict=True):
            names = (name for last, name in index.facets.labels_at(terms, 0) if last == len(terms))
            stated = (
                n for n in names if n != BRAND.name and index.facets.having(n, country) & goods
            )
            if name := next(stated, None):
                yield Entity(start, end, name, country)
            elif (
                len(country) > 2
                and words.phrase(terms).rows & goods
                and not words.titled(said) & goods
            ):
                yield Entity(start, end, WORD.name, country)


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


def _is_meant(label: Entity, message: Message, context: Context) -> bool:
    index, (start, end, attribute, value) = context.index, label
    if not any(map(message.is_content, label.positions)):
        return False
    if attribute == BRAND.name and end == start + 1 and message.has(start, "ADJECTIVE"):
        is_credited = attribute == context.asked or message.has(start - 1, "MAKER")
        return is_credited and bool(_count(attribute, value, index))
    if attribute == COLOR.name and message.has(start, "NUMERAL"):
        return False  # Sellers put "2 pack" in whatever field they have.
    rows = _count(attribute, value, index)
    if not rows:
        return False
    telling = [message.words[at] for at in label.positions if message.is_telling(at)]
    is_answer = attribute == context.asked and (telling or len(message) <= _BRIEF_ANSWER)
    if is_answer or attribute in (message.word(start - 1), message.word(end)):
        return bool(is_answer or telling) or index.count <= _ROWS_TO_A_CHANCE_NAME
    is_established = rows >= min(_ESTABLISHED, index.count / _ROWS_TO_A_CHANCE_NAME)
    if attribute == BRAND.name:
        is_distinctive = sum(len(word) > 1 for word in telling) > 1
        is_credited = bool(telling) and message.has(start - 1, "MAKER")
        if end - start > 1 and (is_established or is_distinctive):
            return True
        if is_credited and (rows > 1 or is_established):
            return True
    if not telling and index.count > _ROWS_TO_A_CHANCE_NAME:
        return False
    is_coined = not all(map(index.vocabulary.knows, value.split()))
    if not (is_established or is_coined):
        return False
    is_name = attribute == BRAND.name and (is_coined or index.count < _TINY_CATALOG)
    holding = index.words.phrase(index.vocabulary.spoken(value)).head.bit_count()
    return rows >= holding * (_SHARE_OF_A_COINED_WORD if is_name else _SHARE_OF_AN_ENGLISH_WORD)


@remembered(1024)
def _brand_called(term: str, index: Snapshot) -> str:
    """The brand that a coined word is short for, if no other goods go by that word."""
    for brand in index.facets.shared_by(index.words.posting(term).head, BRAND.name):
        own = index.vocabulary.spoken(brand)
        if own[1:] and term in own:
            return brand
    return ""


@remembered(4096)
def _count(attribute: str, value: str, index: Snapshot) -> int:
    return index.facets.having(attribute, value).bit_count()
