"""Putting facts into words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verbatim.catalog.product import Product
from verbatim.claims.passages import DESCRIPTION, DETAILS, FEATURES, TITLE
from verbatim.dialogue.facts import (
    IN_STOCK,
    NOT_MADE,
    PRICE,
    RATING,
    SOLD_OUT,
    STOCK,
    VARIANTS,
    Finding,
    is_partial,
)
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import NO, YES
from verbatim.nlg.wording import Wording, cut

MOST_FACTS_TOLD = 8
QUOTED = (TITLE, FEATURES, DESCRIPTION)

_STOCK_WORDING = {IN_STOCK: "in_stock", SOLD_OUT: "out_of_stock"}
_ADJECTIVE = re.compile(
    r"(?:is )?((?:\w+[ -])?(?:\w*(?:proof|[ai]ble|less)|safe|free|resistant|friendly|vegan))"
)
_LONGEST_LISTED, _LONGEST_NAME, _MOST_FLAGS = 80, 60, 2


def sentence(finding: Finding, product: Product, wording: Wording) -> str:
    """A sentence of the attribute's own if the wording has one, such as "... weighs 2 kg"."""
    fact, options = finding.fact, finding.options
    title, attribute = product.title, name(fact.attribute)
    if finding.absent_from:
        return wording.say("unlisted", title=title, things=fact.attribute, list=finding.absent_from)
    if fact.value is None:
        return wording.say("unstated", title=title, attribute=attribute)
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
    if fact.field in QUOTED:
        return wording.say("passage", "title" * (told == title), title=title, value=told)
    comes_in_none = fact.value == SOLD_OUT and fact.field != STOCK
    is_misnamed = attribute in (PRICE, RATING, STOCK) and fact.field != attribute
    own = "" if comes_in_none or is_misnamed else attribute.removeprefix("item ")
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


def listed(facts: Sequence[Fact], product: Product, wording: Wording) -> str:
    """The first few, each after its attribute. Stars speak for themselves."""

    def item(fact: Fact) -> str:
        if fact.value is None:
            return wording.say("unstated.item", attribute=name(fact.attribute))
        told = cut(value(fact, product, wording), _LONGEST_LISTED)
        if fact.field == DETAILS and told.lower() in (YES, NO):
            return f"{name(fact.attribute)}: {told.lower()}"
        return told if fact.field == RATING else f"{name(fact.attribute)} {told}"

    flags = [
        fact for fact in facts if fact.field == DETAILS and str(fact.value).lower() in (YES, NO)
    ]
    if len(flags) <= _MOST_FLAGS:
        return "; ".join(map(item, facts[:MOST_FACTS_TOLD]))
    marks = wording.listed([name(f.attribute) for f in flags if str(f.value).lower() == YES])
    items = [item(fact) for fact in facts if fact not in flags][:MOST_FACTS_TOLD]
    return "; ".join(items + [wording.say("flags", attributes=marks)] * bool(marks))
