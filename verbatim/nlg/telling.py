"""Putting facts into words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from verbatim.catalog.product import Product
from verbatim.claims.passages import DESCRIPTION, DETAILS, FEATURES, TITLE
from verbatim.dialogue.facts import (
    ACTIVES,
    IN_STOCK,
    NOT_MADE,
    PRICE,
    RATING,
    SKIN_TYPE,
    SOLD_OUT,
    STOCK,
    VARIANTS,
    Finding,
    is_partial,
)
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import NO, YES
from verbatim.nlg.wording import Wording, cut
from verbatim.text.templates import built_in_wording

MOST_FACTS_TOLD = 10
QUOTED = (TITLE, FEATURES, DESCRIPTION)

_STOCK_WORDING = {IN_STOCK: "in_stock", SOLD_OUT: "out_of_stock"}
_ADJECTIVE = re.compile(
    r"(?:is )?((?:\w+[ -])?(?:\w*(?:proof|[ai]ble|less)|safe|free|resistant|friendly|vegan))"
)
_LONGEST_LISTED, _LONGEST_NAME, _LONGEST_TITLE, _MOST_PREDICATES = 120, 60, 160, 3


def sentence(finding: Finding, product: Product, wording: Wording) -> str:
    """A sentence of the attribute's own if the wording has one, such as "... weighs 2 kg"."""
    fact, options = finding.fact, finding.options
    title, attribute = product.title, name(fact.attribute)
    if finding.absent_from:
        return wording.say("unlisted", title=title, things=fact.attribute, list=finding.absent_from)
    if fact.value is None:
        return wording.say("unstated", attribute, title=title, attribute=attribute)
    if fact.field == VARIANTS and fact.value == NOT_MADE:
        return wording.say(
            "fact.no_variant", "" if "," in attribute else "one", title=title, options=attribute
        )
    told = value(fact, product, wording)
    if finding.is_an_item:
        return wording.say("fact.among", title=title, attribute=attribute, value=told)
    if options:
        named = cut(", ".join(options), _LONGEST_LISTED)
        about = STOCK if fact.value == SOLD_OUT else fact.field
        return wording.say(f"variant.{about}", title=title, options=named, value=told)
    if is_partial(fact, product):
        return wording.say("fact.part", title=title, attribute=attribute, value=told)
    if fact.field == DETAILS and (flag := told.lower()) in (YES, NO):
        if finding.purpose:
            return wording.say(f"flag.suits.{flag}", title=title, attribute=name(finding.purpose))
        if adjective := _ADJECTIVE.fullmatch(attribute):
            return wording.say(f"flag.is.{flag}", title=title, attribute=adjective[1])
        return wording.say(f"flag.{flag}", title=title, attribute=attribute)
    if who := wording.listed(finding.purpose.split()):
        return wording.say("fact.wearer", title=title, value=who)
    if fact.field in QUOTED:
        return wording.say("passage", "title" * (told == title), title=title, value=told)
    own = "" if _is_misnamed(fact) else attribute.removeprefix("item ")
    return wording.say("fact", own, title=title, attribute=attribute, value=told.rstrip("."))


def name(attribute: str) -> str:
    return cut(attribute, _LONGEST_NAME)


def value(fact: Fact, product: Product, wording: Wording) -> str:
    if fact.field == PRICE and isinstance(fact.value, (int, float)):
        return wording.price(fact.value, product.currency)
    if fact.field == RATING:
        count = product.rating_count
        key = "ratings" if count > 1 else "rating"
        return wording.say(key, rating=fact.value, count=f"{count:,}")
    text = str(fact.value)
    is_stock = fact.field == STOCK or (fact.field == VARIANTS and text == SOLD_OUT)
    return wording.say(_STOCK_WORDING.get(text, f"on_{text}")) if is_stock else text


def described(facts: Sequence[Fact], product: Product, key: str, wording: Wording) -> Iterator[str]:
    """The first few facts as sentences, of which the first names the product by `key`."""
    predicates, specs = [], []
    for fact in facts[:MOST_FACTS_TOLD]:
        attribute = name(fact.attribute.removeprefix("item ").removeprefix("is "))
        told = cut(value(fact, product, wording), _LONGEST_LISTED).rstrip(".")
        own = f"predicate.{told.lower() if told.lower() in (YES, NO) else attribute}"
        if fact.value is None and fact.attribute in (SKIN_TYPE, ACTIVES):
            continue
        if fact.value is None:
            predicates.append(wording.say("unstated.item", attribute=attribute))
        elif own in built_in_wording() and not _is_misnamed(fact):
            predicates.append(wording.say(own, attribute=attribute, value=told))
        else:
            specs.append(wording.say("spec", attribute=attribute, value=told))
    if not predicates:
        yield wording.say("description.bare", name=cut(product.title, _LONGEST_TITLE))
    for at in range(0, len(predicates), _MOST_PREDICATES):
        *firsts, last = predicates[at : at + _MOST_PREDICATES]
        joined = wording.say("and", first=", ".join(firsts), last=last) if firsts else last
        yield wording.say("predicate.more" if at else key, title=product.title, facts=joined)
    if joined := wording.listed(specs):
        yield f"{joined[0].upper()}{joined[1:]}."


def _is_misnamed(fact: Fact) -> bool:
    """Whether its attribute's own sentence would mislead, as "comes in sold out" would."""
    is_a_detail = fact.attribute in (PRICE, RATING, STOCK) and fact.field != fact.attribute
    return is_a_detail or (fact.value == SOLD_OUT and fact.field != STOCK)
