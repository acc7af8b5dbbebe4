"""Questions about the products on the page, and comparisons of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import regex
from verbatim.nlu import degrees
from verbatim.nlu.acts import STOCK, Act, Ask, Compare, Sort
from verbatim.nlu.anaphora import implied, pointers, resolved
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import POINTING, SEARCH
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import Reference
from verbatim.nlu.wish import Wish
from verbatim.nlu.wishing import Mentions
from verbatim.text.attributes import FLAG, PRICE, RATING, TYPE

Talk = TypeVar("Talk", bound=Ask)

_SENTENCE = regex(r"[^.?!\n]+(?:[.?!]\S[^.?!\n]*)*[.?!]*")
_GRADES = ("COMPARATIVE", "SUPERLATIVE", "EXTREME", "MORE")
_MOST_REFERENCES = _BRIEF = 10
_PLAINLY_ASKED, _FEW = 0.8, 3


def question(reading: Reading) -> list[Act]:
    """Nothing if it is about no product in particular, since that is a search."""
    context, message, found = reading.context, reading.message, _references(reading)
    is_singled_out = len(context.focus or context.page) == 1
    if not is_singled_out and any(each.name for each in found) and not _rows(found):
        return []  # "How much are your kettles?"
    if message.has(0, "SHOP") and _names_another(reading, _rows(found)):
        return []
    if _weighs(reading, found):
        return comparison(reading)
    act, last = _about(Ask, _meant(found, reading), reading), context.last
    is_named = any(each.name or each.places for each in found)
    asks_which = message.word(_question(reading).start) == "which"
    is_of_each = asks_which or (bool(found) and "all" in message.words)
    is_vague = not (context.focus or is_named or is_of_each or len(act.about) == 1)
    pointing = {at for each in found for at in each.said}
    says_more = sum(message.is_telling(at) for at in range(len(message)) if at not in pointing) > 1
    is_a_value = not found and all(wish.about.exclusive for wish in act.wishes)
    if is_vague and act.wishes and (is_a_value or message.holds("SHOP", "OFFERED")):
        return []  # "Does it come in red?"
    if (
        act.is_open
        and reading.doing[0] not in ("ask", "handoff")
        and reading.chances["ask"] < _PLAINLY_ASKED
    ):
        return []  # "Why is that still here? Take it out."
    is_pressed = {"yes", "no"}.issubset(message.words)  # "Is that a yes or a no?"
    if type(last) is Ask and last.about and is_pressed and len(message) <= _BRIEF:
        act = last
    elif (
        act.is_open
        and type(last) is Ask
        and (is_named or asks_which)
        and not (says_more or message.holds("TELL"))
    ):
        act = replace(last, about=act.about, among=act.among)  # "And the third?"
    return [replace(act, confidence=reading.confidence("ask"))]


def comparison(reading: Reading) -> list[Act]:
    context, message, found = reading.context, reading.message, _references(reading)
    definite = [each for each in found if each.said]
    is_one_of_them = [each.is_extreme for each in definite] == [True]  # "The cheapest of those".
    rows = _rows(definite if is_one_of_them else [e for e in found if e.name or not e.is_unclear])
    is_of_the_page = "which of" in message.said(0, len(message)) and len(context.page) > 1
    if not (rows or is_of_the_page) and any(each.name for each in found):
        return []
    if len(rows) == 1 and not definite and message.holds("THEM"):
        rows = context.page
    if len(rows) == 1:
        is_of_one = "one" in message.words and not message.holds("THEM")
        others = context.focus[:1] if is_of_one and rows != context.focus[:1] else context.focus
        rows = tuple(dict.fromkeys((*others, *rows)))
    if "two" in message.words and len(found) == 1 and found[0].name:
        rows = rows[:2]  # "The two red ones".
    unnamed = [at for at in range(len(message)) if all(at not in each.said for each in found)]
    if len(rows) == 1 and not message.holds("COMPARE", "COMPARATIVE", within=unnamed):
        act = _about(Ask, [Reference(rows)], reading)
        return [replace(act, confidence=reading.confidence("compare"))]
    if len(rows) < 2:
        is_of_the_focus = len(context.focus) > 1 and "all" not in message.words
        rows = tuple(dict.fromkeys((*rows, *(context.focus if is_of_the_focus else context.page))))
    act = _about(Compare, [Reference(rows if len(rows) > 1 else ())], reading)
    way = _direction(reading, found)
    is_of_new_page = reading.doing[0] == SEARCH and not definite  # "In blue. Which is lightest?"
    measure = way and context.index.schema.measure(way.measure, context.index.alive)
    if is_of_new_page and way and measure and not way.is_vague:
        return [Sort(measure.name, way.upward, confidence=reading.confidence("compare"))]
    if way and not way.is_vague:
        act = replace(act, attributes=act.attributes or (way.measure,), descending=way.upward)
    elif way or ("advise" in reading.doing and not act.wishes):
        act = replace(act, descending=way.upward if way else True)
    return [replace(act, confidence=reading.confidence("compare"))]


def _references(reading: Reading) -> list[Reference]:
    slots = sorted(
        {*pointers(reading, "this"), *reading.tagging.slots("like")}, key=lambda s: s.start
    )
    found = [resolved(reading, slot.positions) for slot in slots[:_MOST_REFERENCES]]
    # In "of 2 and 6, which is the heavier one?", the superlative is the question.
    is_weighed = len(_rows([each for each in found if each.places])) > 1
    asks_which = reading.message.holds("WH") and not any(each.name for each in found)
    return [
        each
        for each in found
        if not (each.is_extreme and (is_weighed or (asks_which and _is_asked(each, reading))))
    ]


def _names_another(reading: Reading, rows: Sequence[int]) -> bool:
    """Whether the words are all in some title, though not in those of the products in view."""
    message, index = reading.message, reading.context.index
    terms = [term for at, term in enumerate(message.terms) if message.is_telling(at)]
    titled = index.words.all_of(terms).head if len(terms) > 2 else 0
    return bool(titled) and not any(titled >> row & 1 for row in rows)


def _is_asked(reference: Reference, reading: Reading) -> bool:
    """As in "which is the cheapest?" and "which has the biggest screen?"."""
    message, start = reading.message, _question(reading).start
    is_all = "asked" not in reading.tagging.roles and set(reading.attributes) <= set(reference.said)
    verb, opening = message.word(reference.said.start - 1), message.words[start : start + 2]
    return is_all or verb in ("has", "have") or (verb in ("is", "are") and "which" in opening)


def _question(reading: Reading) -> range:
    """The sentences from the first that asks to the last, without a remark before or after."""
    message, asked = reading.message, reading.tagging.slots("asked")
    asking = [
        each
        for each in message.sentences
        if message.word(each.stop - 1) == "?" or any(slot.start in each for slot in asked)
    ]
    return range(asking[0].start, asking[-1].stop) if asking else range(len(message))


def _rows(found: Sequence[Reference]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(row for each in found for row in each.rows))


def _meant(found: Sequence[Reference], reading: Reading) -> Sequence[Reference]:
    """The most definite of the references, or else what goes without saying."""
    context, words = reading.context, reading.message.words
    clear = [each for each in found if each.rows and not each.is_unclear]
    definite = [each for each in clear if each.name or each.places or each.is_extreme]
    asked = next((slot.start for slot in reading.tagging.slots("asked")), 0)
    if definite:  # Not those of an earlier sentence, if the question names its own.
        start = max((at for at in range(asked) if words[at] == "."), default=0)
        return [each for each in definite if each.said.start >= start] or definite
    last = reading.message.sentences[-1]
    is_last = (
        reading.message.word(last.start) == "which"
    )  # "She has dry skin. Which ones would do?"
    words = words[(last if is_last else _question(reading)).start :]
    is_of_several = "which" in words[:3] or "any" in words[:3]
    is_of_one = found and all(len(each.rows) == 1 for each in found)
    if is_of_several and not (is_of_one and {"of", "ones"}.isdisjoint(words[:4])):
        return [Reference(context.focus if len(context.focus) > 1 else context.page)]
    is_past_the_page = len(context.page) > 1 and any(each.places for each in found)
    if clear or is_past_the_page or any(each.rows for each in found):
        return clear or found
    return [
        implied(reading, asked or len(reading.message), is_plural=reading.message.holds("THEM"))
    ]


def _weighs(reading: Reading, found: Sequence[Reference]) -> bool:
    """Whether a question is which of several products has more of something, or why."""
    words = reading.message.words
    is_between = len(_rows([each for each in found if not each.is_unclear])) > 1
    if is_between and "why" in words:
        return True
    asks_which = "which" in words or (is_between and ("than" in words or "or" in words))
    is_a_limit = any(each.bound for each in reading.amounts)
    has_its_subject = any(each.is_extreme for each in found)
    return asks_which and not (is_a_limit or has_its_subject) and bool(_direction(reading, found))


def _direction(reading: Reading, found: Sequence[Reference]) -> degrees.Direction | None:
    message, pointing = reading.message, {at for each in found for at in each.said}
    outside = [at for at in range(len(message)) if at not in pointing]
    graded = {at for at in outside if message.has(at, *_GRADES)}
    telling = [at for at in outside if at in reading.attributes or {at, at - 1} & graded]
    return degrees.direction(reading, telling) if graded else None


def _about(kind: type[Talk], found: Sequence[Reference], reading: Reading) -> Talk:
    context, message = reading.context, reading.message
    doubtful = (each for each in found if each.is_unclear or not each.rows)
    unclear = next((each for each in doubtful if not _are_colourways(each, context.index)), None)
    about, among = ((), unclear.rows or context.page) if unclear else (_rows(found), ())
    opener = next((at for at in range(len(message)) if message.has(at, "WH", "AUX")), -1)
    return kind(
        context.ids(about),
        *_asked(reading),
        context.ids(among),
        is_yes_or_no=kind is not Ask or not message.has(opener, "WH"),
        text=_text(reading),
    )


def _are_colourways(reference: Reference, index: Snapshot) -> bool:
    """Whether a name fits one model in a few colours, so that a question can be put to each."""
    models = {
        (product.title.split()[0], product.brand, product.price, product.categories)
        for product in map(index.product_at, reference.rows[: _FEW + 1])
        if product.title and product.price
    }
    return bool(reference.name) and len(reference.rows) <= _FEW and len(models) == 1


def _asked(reading: Reading) -> tuple[tuple[str, ...], tuple[Wish, ...]]:
    """The attributes that are asked for, and the wishes that are asked about."""
    message, named = reading.message, _attributes(reading)
    goods = {wish.terms for wish in reading.context.ledger.wanted(TYPE.name)}
    roles = ["asked", *("want", "option", "size", "price", "need") * reading.does_one_thing]
    if not reading.tagging.slots("asked"):  # "I can't have soy. Has it got that?"
        roles.append("allergen")
    wishes = [
        wish
        for at, wish, role, _ in Mentions(reading)
        if role in roles and at not in named and wish.terms not in goods
        if not message.has(at, "STOCK", *_GRADES)
    ]
    is_of_stock = message.holds("STOCK") and not (wishes or named)
    attributes = (STOCK,) if is_of_stock else tuple(dict.fromkeys(named.values()))
    return attributes, tuple(dict.fromkeys(wishes))


def _attributes(reading: Reading) -> dict[int, str]:
    """By position: those that are named, or gauged as in "how heavy"."""
    message, roles, schema = reading.message, reading.tagging.roles, reading.context.index.schema
    question = _question(reading)
    named = {
        at: each.attribute
        for at, each in reading.attributes.items()
        if at in question
        and roles[at] in (OUTSIDE, "asked")
        and schema.attribute(each.attribute).kind != FLAG
    }
    # Neither "how much is its weight?" nor "how much protein?" asks the price.
    is_a_quantity = any(message.words[at] == "much" and message.is_telling(at + 1) for at in named)
    has_two_parts = message.holds("MONEY") or "and" in message.words
    if is_a_quantity or (len(set(named.values())) > 1 and not has_two_parts):
        named = {at: name for at, name in named.items() if name != PRICE.name}
    adjectives = message.vocabulary.adjectives
    for at, word in enumerate(message.words):
        adjective = adjectives.get(word) or adjectives.get(word.removesuffix("s"))
        if adjective and message.word(at - 1) == "how" and at + 1 not in named:
            named[at] = adjective.measure
        elif word == "stars" and roles[at] not in POINTING:
            named[at] = RATING.name
    return named


def _text(reading: Reading) -> str:
    """The question as it was typed, with "it" for each product, and without the other acts."""
    message, text = reading.message, reading.text
    slots = reading.tagging.slots("asked")
    is_open = not slots and message.holds("TELL")
    if is_open or not reading.does_one_thing or reading.tagging.slots("drop", "not", "out"):
        slots = reading.tagging.slots("this") if is_open else slots
        asked = [message.words[at] for slot in slots for at in slot.positions]
        asked = [word for word in asked if word not in message.vocabulary.function_words]
        sentences = map(str.strip, _SENTENCE.findall(text))
        text = " ".join(s for s in sentences if any(word in s.lower() for word in asked)) or text
    for reference in _references(reading):
        if reference.rows and reference.said:
            words = r"\W{0,3}".join(re.escape(message.words[at]) for at in reference.said)
            text = re.sub(rf"(?<!\w){words}(?!\w)", "it", text, count=1, flags=re.IGNORECASE)
    return text
