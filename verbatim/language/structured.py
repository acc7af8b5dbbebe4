"""Wishes from a host that has already parsed the shopper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.index.details import NO, YES
from verbatim.language.amounts import Amounts
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.matcher import apply_rules, built_in_rules
from verbatim.language.tagging import Sentence
from verbatim.language.wish import Wish, range_label
from verbatim.text.attributes import (
    BUILT_IN,
    CHOICE,
    FLAG,
    NUMBER,
    PRICE,
    QUOTE,
    SHELF,
    SIZE,
    TYPED,
    WEARER,
    WORD,
    Attribute,
)
from verbatim.text.measures import Unit
from verbatim.text.sizes import sizes_in
from verbatim.text.tokens import squashed, words

Value = str | float | Sequence[Any] | None

_LONGEST_VALUE, _MOST_ALTERNATIVES = 500, 100


def attribute_named(name: object, context: Context) -> Attribute:
    """The attribute that a name such as "colour" or "price" stands for."""
    if not isinstance(name, str):
        raise VerbatimError(f"an attribute must be text, not {name!r}")
    schema, plain = context.index.schema, " ".join(words(name[:_LONGEST_VALUE]))
    if name in BUILT_IN and BUILT_IN[name] not in (QUOTE, SHELF):
        return BUILT_IN[name]
    known = schema.names.meanings.get(context.index.vocabulary.normaliser.key(plain), plain)
    if (
        (known in BUILT_IN
        and BUILT_IN[known] not in (QUOTE, SHELF))
        or (known and schema.stating(known))
    ):
        return schema.attribute(known)
    if measure := schema.measure(known, context.index.alive) or schema.measure(
        "", context.index.alive, [known]
    ):
        return measure
    raise VerbatimError(
        f"unknown attribute {name!r}: use one of {', '.join(each.name for each in TYPED)} or "
        f"{WORD.name}, or the name of a detail in the catalog"
    )


def wishes_for(name: str, value: Value, context: Context) -> list[Wish]:
    """The wishes for one value, or for alternatives given as a list or as "red or blue"."""
    attribute, values = attribute_named(name, context), [value]
    is_listed = isinstance(value, (list, tuple)) and bool(value)
    if (
        is_listed
        and isinstance(value, (list, tuple))
        and (
            attribute.kind != NUMBER
            or (attribute is not PRICE and all(isinstance(v, str) for v in value))
        )
    ):
        values = list(value)
    elif (
        attribute.kind == CHOICE
        and attribute.exclusive
        and attribute.personal
        and attribute.name != "brand"
        and isinstance(value, str)
    ):
        values = list(value.split(" or "))
    if len(values) > _MOST_ALTERNATIVES:
        raise VerbatimError(
            f"{len(values):,} alternatives were given; the limit is {_MOST_ALTERNATIVES}"
        )
    return [_wish(attribute, each, context) for each in values]


def _wish(attribute: Attribute, value: Value, context: Context) -> Wish:
    if attribute.kind == NUMBER:
        return _number(attribute, value, context)
    if attribute.kind == FLAG and isinstance(value, bool):
        value = YES if value else NO
    if isinstance(value, bool) or not isinstance(value, (str, int, float)) or not words(str(value)):
        raise VerbatimError(
            f"a value for {attribute.name} must be a word or a number, not {value!r}"
        )
    vocabulary, said = context.index.vocabulary, str(value).strip()
    terms, name = vocabulary.normaliser.terms(said), said
    concept = vocabulary.concepts.meanings.get(" ".join(terms))
    if attribute is SIZE:
        name = said = next(iter(sizes_in(said, vocabulary)), said)
    elif attribute.kind == FLAG:
        name = {"true": YES, "false": NO}.get(terms[0], terms[0])
    elif attribute.kind == "code":
        name, said = squashed(said), ""
    elif concept and concept.attribute == attribute.name:
        name = concept.name
    elif attribute is WEARER and said not in vocabulary.relatives.values():
        if terms[-1] not in vocabulary.relatives:
            raise VerbatimError(f"unknown wearer {said!r}: use men, women, boys, girls or kids")
        name = vocabulary.relatives[terms[-1]]
    return context.wish(attribute.name, name, firm=attribute.firm, said=said)


def _number(attribute: Attribute, value: Value, context: Context) -> Wish:
    """Text is read as a shopper's answer, and a pair is a range. A bare price is a cap."""
    if isinstance(value, str):
        if wish := _read(attribute, value[:_LONGEST_VALUE], context):
            return wish
        if attribute is not PRICE and context.index.facets.having(attribute.name, value):
            return context.wish(attribute.name, value, said=value)
    single = (
        (None, value)
        if attribute is PRICE
        else (value, None if attribute.dimension == "star" else value)
    )
    pair = value if isinstance(value, (tuple, list)) else single
    given = [bound for bound in pair if bound is not None]
    sound = all(type(bound) in (int, float) and 0 <= bound < 1e18 for bound in given)
    if len(pair) != 2 or not given or not sound or given[0] > given[-1]:
        expected = "a budget is a cap" if attribute is PRICE else f"{attribute.name} takes a number"
        raise VerbatimError(
            f"{expected}, a pair (low, high) or text such as 'under 80', not {value!r}"
        )
    low, high = (None if bound is None else float(bound) for bound in pair)
    if attribute is PRICE:
        return context.wish(
            PRICE.name, range_label(low, high), firm=low != high, low=low, high=high
        )
    units = context.index.schema.units(attribute.name)
    unit = next((u for u in units if u.dimension == attribute.dimension), Unit("", ""))
    label = (
        f"{low:g} {unit.name}".strip() if low == high else range_label(low, high, unit.name or " ")
    )
    low, high = (None if bound is None else bound * unit.factor for bound in (low, high))
    numbers = {"low": low, "high": high, "dimension": attribute.dimension}
    return context.wish(attribute.name, label, firm=low != high, said=label, **numbers)


def _read(attribute: Attribute, text: str, context: Context) -> Wish | None:
    context = context._replace(asked=attribute.name, repairs=False, page=())
    sentence = Sentence(text, context)
    sentence.tag(set())
    apply_rules(built_in_rules(), sentence.lattice)
    spans = sentence.lattice.every(["AMOUNT"])
    if not spans:
        return None
    start, end, tag, notes = max(spans, key=lambda span: span.end - span.start)
    is_negated = any(sentence.has(cue, at) for cue in ("REJECT", "DENY") for at in range(start))
    named = {"money": True, "priced": True} if attribute is PRICE else {"names": attribute.name}
    span = Span(start, end, tag, {**notes, **named})
    found = Amounts(sentence, context, context.index.alive).wishes(
        span, reversed_=is_negated, alone=True
    )
    return next((wish for wish in found if wish.is_number), None)
