"""One product's listing, as the facts that a reply can rest on. Nothing here guesses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog.product import Product, Variant
from verbatim.claims.boilerplate import own_part
from verbatim.claims.claim import STATED, Span, Verdict
from verbatim.claims.contents import ingredients, is_pointer
from verbatim.claims.features import Text, read
from verbatim.claims.passages import (
    BRAND,
    CATEGORIES,
    DESCRIPTION,
    DETAILS,
    FEATURES,
    TITLE,
    Passage,
    clauses,
    excerpt,
    passages,
)
from verbatim.claims.sentences import tokenizer
from verbatim.claims.topics import topics_of
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import CODE, IGNORED, INGREDIENTS, TAGS, YES, flag_of
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, regex, remembered
from verbatim.text.attributes import MATERIAL, WEARER

PRICE, RATING, STOCK, VARIANTS = "price", "rating", "stock", "variants"
IN_STOCK, SOLD_OUT, NOT_MADE = "in stock", "sold out", "no such variant"
SKIN_TYPE, ACTIVES = "skin type", "active ingredients"
UNNAMED = "answer"
"""The attribute of a fact that is lacking, where what was asked has no short name."""

_STOCK_VALUES = {"in_stock": IN_STOCK, "out_of_stock": SOLD_OUT, None: None}
_BITS = {"1": "Yes", "0": "No"}
_LIST_MARK = regex(r"[,;](?![^()]*\)|\d)")
_LABEL = regex(r"(?i)^(?:\w+ )?(?:details|description|features) ?:")
_AFTER_A_SHARE = regex(r"%((?: ?\b(?!(?:than|off|more|less|of)\b)\w+){1,3})")
_LONGEST_WHOLE_LIST, _LONGEST_INGREDIENTS, _LONGEST_COMPOSITION, _LONGEST_POINT = 120, 1500, 80, 200
_LONGEST_ITEM, _MOST_ACTIVES, _FEWEST_IN_STUFFING = 40, 4, 30
_LEAST_WORTH = 0.5
_SKIN_TYPES = ("normal", "dry", "oily", "combination", "sensitive")
_NO_SELLING_POINTS = frozenset(("color", "brand", "size worn", "care"))


class Finding(NamedTuple):
    """A fact, and whether it amounts to a yes or a no."""

    fact: Fact
    holds: bool | None = None
    options: tuple[str, ...] = ()
    """Those of the variants that the fact is about, if it isn't about the whole product."""
    is_for_allergy: bool = False
    is_an_item: bool = False
    """Whether the fact's value is one item of a longer list."""
    absent_from: str = ""
    """For a fact with no value, the full list that lacks the thing: "ingredients", say."""
    is_inexact: bool = False
    """Whether a quote lacks one of the question's telling words."""
    is_loose: bool = False
    """Whether prose lacks one that is not just another name of its topic."""
    is_partly: bool = False
    """Whether the material asked about is only a lesser part of it."""
    purpose: str = ""
    """What a flag says that the product suits, or doesn't, or who a department is for."""
    statement: str = ""
    """What an unanswered question asks to be true: "it has a hood", say."""


class Listing:
    """One product, as it is priced for the `variant` on show."""

    def __init__(self, row: int, variant: Variant | None, index: Snapshot) -> None:
        self.row = row
        self.product: Product = index.product_at(row)
        self.variant = variant
        self.index = index
        self.role = tokenizer(index.vocabulary).role

    @lazy
    def passages(self) -> list[Passage]:
        """Those that can answer: no tags, no boilerplate, and no question without its answer."""
        found = (each._replace(text=self._quotable(each)) for each in passages(self.product))
        return [each for each in found if each.text or each.field == TITLE]

    @property
    def prose(self) -> list[Passage]:
        return [each for each in self.passages if each.field in (FEATURES, DESCRIPTION)]

    def _quotable(self, passage: Passage) -> str:
        field, text, key = passage
        if self.role(key) == TAGS or (field != TITLE and text.endswith("?")):
            return ""
        if field != TITLE and not key and _is_keyword_stuffing(text):
            return ""
        if field == DESCRIPTION:
            return own_part(text, self.product, self.index)
        return self._details.get(key, "") if field == DETAILS else text

    def read(self, text: str) -> Text:
        return read(text, self.index.vocabulary)

    def named_detail(self, topic: str) -> Passage | None:
        """The detail whose name is that of a topic, and of no other."""
        return next((p for p in self.passages if self.read(p.key).is_name_of(topic)), None)

    def shelf(self, attribute: str) -> Passage | None:
        """The narrowest category that names a wearer, say, or a type."""
        path = (Passage(CATEGORIES, name, "category") for name in self.product.categories[::-1])
        return next((p for p in path if attribute in self.read(p.text).attributes), None)

    @lazy
    def _details(self) -> dict[str, str]:
        return {
            name: _BITS[value]
            if value in _BITS and _is_flag(self.role(name), self.index)
            else value
            for name, value in self.product.details.items()
            if not (self.role(name) == INGREDIENTS and is_pointer(value))
        }

    @lazy
    def shares(self) -> Passage | None:
        """Where it gives its composition, as in "80% wool, 20% nylon"."""
        for passage in self.passages[1:]:
            following = map(self.read, _AFTER_A_SHARE.findall(passage.text))
            if any(MATERIAL.name in each.attributes for each in following):
                return passage
        return None

    def price(self, variant: Variant | None = None) -> Fact:
        return self._fact(PRICE, (variant or self.variant or self.product).price, PRICE)

    def rating(self) -> Fact:
        return self._fact(RATING, self.product.rating, RATING)

    def stock(self, variant: Variant | None = None) -> Fact:
        """Its value is `IN_STOCK`, `SOLD_OUT`, "preorder" or "backorder"."""
        state = (variant or self.product).availability
        return self._fact(STOCK, _STOCK_VALUES.get(state, state), STOCK)

    def detail(self, name: str, among: Sequence[Variant] = ()) -> Fact:
        """An option's values are those that can be ordered, of all variants or of some."""
        variants, attribute = among or self.product.variants, _spoken(name)
        if not (variants and all(name in variant.options for variant in variants)):
            text = self._details.get(name, "")
            is_whole = self.role(name) == INGREDIENTS and len(text) <= _LONGEST_INGREDIENTS
            return self._fact(attribute, (text if is_whole else excerpt(text)) or None, DETAILS)
        stocked = [*dict.fromkeys(v.options[name] for v in variants if v.available is not False)]
        usual = {value: at for at, value in enumerate(self._details.get(name, "").split(", "))}
        stocked.sort(key=lambda value: usual.get(value, len(usual)))
        return self._fact(attribute, excerpt(", ".join(stocked)) or SOLD_OUT, VARIANTS)

    def lacking(self, options: Sequence[str]) -> Fact:
        """That no variant has these options together, though some have each."""
        return self._fact(", ".join(options), NOT_MADE, VARIANTS)

    def quote(self, passage: Passage, topic: str = "", around: str = "") -> Fact:
        """Of a long passage, the part `around` some of its words."""
        attribute = _spoken(passage.key) or topic or passage.field
        return self._fact(attribute, excerpt(passage.text, around), passage.field)

    def spanned(self, span: Span, topic: str = "") -> Fact:
        """The passage in which the judge found its verdict."""
        own = Passage(span.field, span.text, span.name)
        near = (p for p in self.passages if (p.field, p.key) == (span.field, span.name))
        # A short bullet is quoted whole, since its next sentence may qualify the last.
        whole = (p for p in near if span.text in p.text or (span.words in p.text in span.text))
        return self.quote(next(whole, own), topic, span.words)

    def finding(self, verdict: Verdict, span: Span, topic: str = "") -> Finding:
        """Of tags or of many ingredients, only the one that decides is told."""
        role, whole = self.role(span.name), self.product.details.get(span.name, "")
        listed = "" if span.name else ingredients(self.row, self.index)
        if span.words in listed and (listed in span.text or span.text[-20:] in listed):
            role, whole = INGREDIENTS, listed
        is_long = role == INGREDIENTS and len(whole) > _LONGEST_WHOLE_LIST
        if role == TAGS or (is_long and verdict.reason == STATED):
            words = re.compile(rf"(?<!\w){re.escape(span.words)}(?!\w)")
            item = next(filter(words.search, _LIST_MARK.split(whole)), span.words).strip(" .")
            fact = self._fact(_spoken(span.name) or role, excerpt(item, span.words), span.field)
            return Finding(fact, is_an_item=True)
        return Finding(self.spanned(span, topic))

    def summary(self) -> Iterator[Fact]:
        """The price, the rating, the brand and each detail that a shopper might compare."""
        details = self._details
        brands = (details[name] for name in details if self.role(name) == BRAND)
        yield from (self.price(), self.rating())
        yield self._fact(BRAND, self.product.brand or next(brands, None), BRAND)
        yield from (self.detail(n) for n in details if self.role(n) not in (IGNORED, TAGS, BRAND))

    def highlights(self) -> list[Fact]:
        """The summary as it is worth saying, with the composition that the prose gives."""
        unsaid = {WEARER.name, CODE, "manufacturer", *_SKIN_TYPES}
        facts = [
            f for f in self.summary() if unsaid.isdisjoint((f.attribute, self.role(f.attribute)))
        ]
        facts = [f for f in facts if len(str(f.value)) <= _LONGEST_WHOLE_LIST]
        facts = [f for f in facts if not f.attribute.startswith("package ")]
        if (shares := self.shares) and not shares.key and not self.named_detail(MATERIAL.name):
            told = shares._replace(text=shares.text.rstrip("."))
            facts += [self.quote(told, MATERIAL.name)] * (len(told.text) <= _LONGEST_COMPOSITION)
        return [*facts, self.skin_types(), self.actives()]

    def skin_types(self) -> Fact:
        """Those that flags such as "Oily: Yes" say it suits."""
        suited = (name.lower() for name, value in self._details.items() if flag_of(value) == YES)
        told = ", ".join(name for name in suited if name in _SKIN_TYPES)
        return self._fact(SKIN_TYPE, told or None, DETAILS)

    def actives(self, topic: str = ACTIVES) -> Fact:
        """The first few of its ingredients that are on a topic."""
        form = topics_of(self.index.vocabulary).named[topic].form
        items = map(str.strip, _LIST_MARK.split(ingredients(self.row, self.index)))
        found = [each for each in items if form and form.search(each) and len(each) < _LONGEST_ITEM]
        return self._fact(ACTIVES, ", ".join(found[:_MOST_ACTIVES]).rstrip(".") or None, DETAILS)

    def selling_points(self, known: Iterable[str], room: int) -> list[Fact]:
        """The passages that add most to the `known` texts, until they fill `room` characters."""
        vocabulary, product = self.index.vocabulary, self.product
        name, *later = clauses(product.title) or [""]
        texts = (*known, name, product.brand, *product.details, *product.details.values())
        told = {term for text in texts for term in self.read(text).content} | vocabulary.chatter
        every, shares = [*(Passage(TITLE, text) for text in later), *self.prose], self.shares
        found = [p for p in every if len(p.text) <= _LONGEST_POINT and p != shares]
        if not found:
            return [self.quote(each) for each in every[:1] if room and each != shares]

        def worth(passage: Passage) -> float:
            text = self.read(passage.text)
            spans = [(a, b, c.attribute) for a, b, c in vocabulary.concepts.scan(text.terms)]
            spans += [(min(m.positions), max(m.positions) + 1, m.topic.name) for m in text.mentions]
            new = {name for a, b, name in spans if not told.issuperset(text.terms[a:b])}
            fresh = self.read(_LABEL.sub("", passage.text)).content - told
            is_enough = len(fresh) > 1 or passage.field != TITLE or text.has_number
            points = 1.0 + len(new) + text.has_number + (passage.field != DESCRIPTION)
            points /= 1 + 3 * bool(new & _NO_SELLING_POINTS) + len(passage.text) / _LONGEST_POINT
            return points * bool(fresh and is_enough)

        picked: list[Passage] = []
        while room > 0 and found and worth(best := max(found, key=worth)) > _LEAST_WORTH:
            picked.append(best)
            told |= self.read(best.text).content
            room -= max(len(best.text), _LONGEST_ITEM)
        return [self.quote(each) for each in dict.fromkeys(found) if each in picked]

    def unknown(self, attribute: str) -> Fact:
        return self._fact(attribute, None, "")

    def _fact(self, attribute: str, value: str | float | None, field: str) -> Fact:
        return Fact(self.product.id, attribute, value, "" if value is None else field)


@remembered(64)
def _is_flag(attribute: str, index: Snapshot) -> bool:
    """Whether a column holds ones and noughts, and nothing else."""
    ones, noughts = (index.facets.having(attribute, bit) for bit in _BITS)
    return bool(ones and noughts) and ones | noughts == index.facets.stating(attribute)


def _is_keyword_stuffing(text: str) -> bool:
    said = text.lower().split()
    return len(said) > max(_FEWEST_IN_STUFFING, 2 * len(set(said))) and "," not in text


def is_partial(fact: Fact, product: Product) -> bool:
    """Whether its value is only a part of the detail that it comes from."""
    wholes = (text for name, text in product.details.items() if _spoken(name) == fact.attribute)
    value = str(fact.value)
    return fact.field == DETAILS and any(value != text and value in text for text in wholes)


def _spoken(name: str) -> str:
    return name.lower().replace("_", " ")
