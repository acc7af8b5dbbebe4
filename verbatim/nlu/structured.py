"""Wishes from a host that has already parsed the shopper."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from verbatim.claims import ranges
from verbatim.errors import VerbatimError
from verbatim.index.extract.details import NO, YES
from verbatim.nlu.context import Context
from verbatim.nlu.entities.amounts import amounts
from verbatim.nlu.figures import Bounds, measure_wish, own_unit, price_wish
from verbatim.nlu.message import Message, tokenised
from verbatim.nlu.quantities import Quantities
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import (
    AGE,
    BUILT_IN,
    CODE,
    COLOR,
    FEATURE,
    FLAG,
    MATERIAL,
    NUMBER,
    PRICE,
    QUOTE,
    SECTION,
    SHELF,
    SIZE,
    STYLE,
    TYPE,
    TYPED,
    USE,
    WEARER,
    WORD,
    YEAR,
    Attribute,
)
from verbatim.text.sizes import sizes_in
from verbatim.text.tokens import squashed, words
from verbatim.text.vocabulary import Vocabulary

Value = str | float | Sequence[Any] | None

_OPEN_TO_HOSTS = {name: each for name, each in BUILT_IN.items() if each not in (QUOTE, SHELF)}
_LONGEST_VALUE, _MOST_ALTERNATIVES, _TOO_LARGE = 500, 100, 1e18
_MOST_SUGGESTED, _MOST_LISTED = 3, 20
_FILTER_KEYS = {"any", "not", "min", "max"}
_ALIKE = (TYPE, SECTION, WEARER, COLOR, MATERIAL, STYLE, FEATURE, USE)
_TITLE_WORDS = 16
_FLAGS = {"true": YES, "false": NO}


def host_attribute(name: object, context: Context) -> Attribute:
    """The attribute that a name such as "colour" or "price" stands for."""
    if not isinstance(name, str):
        raise VerbatimError(f"an attribute must be text, not {name!r}")
    if name in _OPEN_TO_HOSTS:
        return _OPEN_TO_HOSTS[name]
    index, schema = context.index, context.index.schema
    plain = " ".join(words(name[:_LONGEST_VALUE]))
    known = schema.names.meanings.get(index.vocabulary.normaliser.key(plain), plain)
    for ranged in (AGE, YEAR):
        if known == ranged.name and ranges.stated(ranged.dimension, index.alive, index):
            return ranged
    if known in _OPEN_TO_HOSTS or schema.stating(known):
        return schema.attribute(known)
    if measure := schema.measure(known, index.alive) or schema.measure("", index.alive, [known]):
        return measure
    stated = [each.name for each in schema.attributes()]
    names = dict.fromkeys([*stated, *_OPEN_TO_HOSTS, "price"])
    nearest = [each for each in names if set(plain.split()) & set(each.split())]
    from difflib import get_close_matches  # It is slow to load.

    nearest = list(dict.fromkeys(get_close_matches(plain, names) + nearest))[:_MOST_SUGGESTED]
    advice = f"did you mean {' or '.join(map(repr, nearest))}?"
    if not nearest:
        usual = list(dict.fromkeys([*(each.name for each in TYPED), WORD.name, *stated]))
        advice = f"use one of {', '.join(usual[:_MOST_LISTED])}, or any other detail in the catalog"
    raise VerbatimError(f"unknown attribute {name[:_LONGEST_VALUE]!r}: {advice}")


def wishes_for(name: str, value: Value, context: Context) -> list[Wish]:
    """The wishes for one value, or for alternatives given as a list or as "red or blue"."""
    attribute = host_attribute(name, context)
    values = _alternatives(attribute, value)
    _check_alternatives(values)
    make = _number if attribute.kind == NUMBER else _choice
    return [make(attribute, each, context) for each in values]


def filter_wishes(name: str, value: Any, context: Context) -> list[list[Wish]]:
    """The demands of one exact filter. Each is met by any of its wishes."""
    given = value if isinstance(value, Mapping) else {"any": value}
    if unknown := [key for key in given if key not in _FILTER_KEYS]:
        raise VerbatimError(f"a filter has 'any', 'not', 'min' or 'max', not {unknown[0]!r}")
    attribute, bounds = host_attribute(name, context), (given.get("min"), given.get("max"))
    demands = []
    if bounds != (None, None):
        if not (measure := _as_number(attribute, context)):
            raise VerbatimError(f"{name!r} is not a number, so it has no 'min' or 'max'")
        demands.append([_number(measure, bounds, context)])
    if (wanted := given.get("any")) is not None:
        measure = _as_number(attribute, context) if _is_range(wanted) else None
        demands.append(
            [_number(measure, wanted, context)] if measure else _exactly(name, wanted, context)
        )
    if (refused := given.get("not")) not in (None, [], ()):
        if attribute is PRICE:
            raise VerbatimError("a price can't be excluded; give the range you want instead")
        demands += [[replace(wish, wanted=False)] for wish in _exactly(name, refused, context)]
    return [[replace(wish, firm=True) for wish in demand] for demand in demands]


def wishes_like(product_id: object, context: Context) -> list[Wish]:
    """Soft wishes that describe a product: its type, what it states, and the words of its title."""
    index = context.index
    if not isinstance(product_id, str) or (row := index.row_of(product_id)) is None:
        raise VerbatimError(f"no product has the id {product_id!r}")
    stated = index.facets.values(row)
    wishes = [
        context.wish(each.name, value, said=value)
        for each in _ALIKE
        for value in stated.get(each.name, ())[:_MOST_SUGGESTED]
    ]
    covered = index.vocabulary.idle_terms.union(*(wish.terms for wish in wishes))
    titled = map(context.word, words(index.product_at(row).title)[:_TITLE_WORDS])
    wishes += [wish for wish in titled if not covered.issuperset(wish.terms)]
    # Any other product of its type is like it. The rest only says which are most like it.
    return [replace(w, tentative=TYPE.name in stated and w.about is not TYPE) for w in wishes]


def _as_number(attribute: Attribute, context: Context) -> Attribute | None:
    """A size, say, has numbers as well as names."""
    if attribute.kind == NUMBER:
        return attribute
    schema = context.index.schema
    return (
        schema.measure(attribute.name, context.index.alive)
        if schema.units(attribute.name)
        else None
    )


def _is_range(value: object) -> bool:
    """A pair that is open at one end, or a tuple of two numbers."""
    if not (isinstance(value, (tuple, list)) and len(value) == 2):
        return False
    return None in value or (
        isinstance(value, tuple) and not any(isinstance(v, str) for v in value)
    )


def _exactly(name: str, value: Any, context: Context) -> list[Wish]:
    """A list is always of alternatives, but for the pair that is a range of prices."""
    if not (isinstance(value, list) and value) or host_attribute(name, context) is PRICE:
        return wishes_for(name, value, context)
    _check_alternatives(value)
    return [wish for each in value for wish in wishes_for(name, each, context)]


def _check_alternatives(values: Sequence[object]) -> None:
    if len(values) > _MOST_ALTERNATIVES:
        raise VerbatimError(
            f"{len(values):,} alternatives were given; the limit is {_MOST_ALTERNATIVES}"
        )


def _alternatives(attribute: Attribute, value: Value) -> Sequence[Value]:
    if isinstance(value, str):
        return value.split(" or ") if attribute in (COLOR, MATERIAL, SIZE) else [value]
    if not (isinstance(value, (list, tuple)) and value):
        return [value]
    is_texts = attribute is not PRICE and all(isinstance(each, str) for each in value)
    is_range = attribute.kind == NUMBER and not is_texts
    return [value] if is_range else value


def _choice(attribute: Attribute, value: Value, context: Context) -> Wish:
    is_flag = attribute.kind == FLAG and isinstance(value, bool)
    is_plain = isinstance(value, (str, int, float)) and not isinstance(value, bool)
    if not ((is_flag or is_plain) and words(str(value))):
        raise VerbatimError(
            f"a value for {attribute.name} must be a word or a number, not {value!r}"
        )
    said = str(value).strip()
    name = _value_named(attribute, said, context.index.vocabulary)
    if attribute.kind == CODE:
        said = ""
    elif attribute is SIZE or is_flag:
        said = name
    return context.wish(attribute.name, name, firm=attribute.firm, said=said)


def _value_named(attribute: Attribute, said: str, vocabulary: Vocabulary) -> str:
    """A value as the index has it: "medium" is "M", and "dad" is "men"."""
    terms = vocabulary.normaliser.terms(said)
    if attribute is SIZE:
        return next(iter(sizes_in(said, vocabulary)), said)
    if attribute.kind == FLAG:
        return _FLAGS.get(words(said)[0], words(said)[0])
    if attribute.kind == CODE:
        return squashed(said)
    concept = vocabulary.concepts.meanings.get(" ".join(terms))
    if concept and concept.attribute == attribute.name:
        return concept.name
    if attribute is not WEARER or said in vocabulary.relatives.values():
        return said
    if terms[-1] not in vocabulary.relatives:
        raise VerbatimError(f"unknown wearer {said!r}: use men, women, boys, girls or kids")
    return vocabulary.relatives[terms[-1]]


def _number(attribute: Attribute, value: Value, context: Context) -> Wish:
    """Text is read as a shopper's answer, and a pair is a range. A bare price is a cap."""
    if isinstance(value, str):
        if wish := _read(attribute, value[:_LONGEST_VALUE], context):
            return wish
        if context.index.facets.having(attribute.name, value):  # A capacity may be "Queen".
            return context.wish(attribute.name, value, said=value)
    bounds = _bounds(attribute, value)
    if attribute is PRICE:
        return price_wish(bounds, context)
    return measure_wish(attribute, own_unit(attribute, context.index), bounds, context)


def _bounds(attribute: Attribute, value: Any) -> Bounds:
    single = (None if attribute is PRICE else value, value)
    pair = value if isinstance(value, (tuple, list)) else single
    given = [bound for bound in pair if bound is not None]
    is_sound = all(type(bound) in (int, float) and 0 <= bound < _TOO_LARGE for bound in given)
    if not (len(pair) == 2 and given and is_sound and given[0] <= given[-1]):
        expected = "a budget is a cap" if attribute is PRICE else f"{attribute.name} takes a number"
        raise VerbatimError(
            f"{expected}, a pair (low, high) or text such as 'under 80', not {value!r}"
        )
    low, high = (None if bound is None else float(bound) for bound in pair)
    return low, high


def _read(attribute: Attribute, text: str, context: Context) -> Wish | None:
    """The longest amount in a text, as an amount of this attribute."""
    context = replace(context, asked=attribute.name)
    message, is_price = Message(tokenised(text), context.index.vocabulary), attribute is PRICE
    said = amounts(message, {}, range(len(message) * is_price))
    if not said:
        return None
    amount = max(said, key=lambda each: each.end - each.start)._replace(name=attribute.name)
    found = Quantities(message, context, context.index.alive).wishes(amount, "want")
    alike = (
        w for w in found if w.attribute == attribute.name or w.dimension == attribute.dimension
    )
    return next(alike, None)
