"""Putting facts into words."""

from __future__ import annotations

from collections.abc import Iterable

from verbatim.catalog.product import Product
from verbatim.dialogue.facts import DESCRIPTION, FEATURES, IN_STOCK, PRICE_FIELD, SOLD_OUT, TITLE
from verbatim.dialogue.reply import Fact
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import STOCK
from verbatim.text.attributes import RATING

MOST_FACTS_TOLD = 8

_STOCK_WORDING = {IN_STOCK: "in_stock", SOLD_OUT: "out_of_stock"}


def sentence(fact: Fact, product: Product, wording: Wording) -> str:
    """A sentence of the attribute's own if the wording has one, such as "... weighs 2 kg"."""
    title, attribute = product.title, fact.attribute
    if fact.value is None:
        return wording.say("unstated", title=title, attribute=attribute)
    told = value(fact, product, wording)
    if fact.field in (TITLE, FEATURES, DESCRIPTION) or told.lower().startswith(f"{attribute}:"):
        return wording.say("passage", title=title, value=told)
    comes_in_none = fact.value == SOLD_OUT and fact.field != STOCK
    variant = "" if comes_in_none else attribute
    return wording.say("fact", variant, title=title, attribute=attribute, value=told)


def value(fact: Fact, product: Product, wording: Wording) -> str:
    if fact.field == PRICE_FIELD and isinstance(fact.value, (int, float)):
        return wording.price(fact.value, product.currency)
    if fact.field == RATING.name:
        count = product.rating_count
        key = "ratings" if count > 1 else "rating"
        return wording.say(key, rating=fact.value, count=f"{count:,}")
    text = str(fact.value)
    return wording.say(_STOCK_WORDING[text]) if text in _STOCK_WORDING else text


def listed(facts: Iterable[Fact], product: Product, wording: Wording) -> str:
    """The first few that are known, each after its attribute. Stars speak for themselves."""
    known = [fact for fact in facts if fact.value is not None][:MOST_FACTS_TOLD]
    names = ("" if fact.field == RATING.name else f"{fact.attribute} " for fact in known)
    return "; ".join(n + value(f, product, wording) for n, f in zip(names, known, strict=True))
