"""Talk about the products on the page: questions, comparisons and rejections."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from verbatim.nlu import degrees
from verbatim.nlu.acts import STOCK, Act, Ask, Compare
from verbatim.nlu.agreement import POINTED_BY
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import POINTING, QUALIFIERS, Slot
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import Reference, pointed_at, resolved, subject
from verbatim.nlu.wish import Wish
from verbatim.nlu.wishing import Mentions
from verbatim.text.attributes import FLAG, PRICE, RATING, TYPE

Talk = TypeVar("Talk", bound=Ask)

_SENTENCE = re.compile(r"[^.?!\n]+(?:[.?!]\S[^.?!\n]*)*[.?!]*")


def pointers(reading: Reading, role: str) -> list[Slot]:
    """The references with a role, or all of them if only one intent could have any."""
    is_alone = len(POINTED_BY.keys() & reading.doing) == 1
    slots = reading.tagging.slots(role)
    return slots or (reading.tagging.slots(*POINTING[:3]) if is_alone else [])


def question(reading: Reading) -> list[Act]:
    context = reading.context
    slots = pointers(reading, "this")
    found = [resolved(reading, slot.positions) for slot in slots]
    if not any(each.rows for each in found):
        if any(each.name for each in found) and not context.focus and len(context.page) != 1:
            return []  # "How much are your kettles?" is a search.
        is_of_all = reading.message.holds("THEM") or reading.message.words[0] == "which"
        if not any(each.places for each in found):
            found = [Reference(context.page) if is_of_all else subject(context)]
    elif clear := [each for each in found if each.rows and not each.is_unclear]:
        found = [each for each in clear if each.name or each.places or len(each.rows) == 1] or clear
    if (
        len({row for each in found for row in each.rows if not each.is_unclear}) > 1
        and "than" in reading.message.words
        and not reading.amounts[2:]
        and not any(each.bound for each in reading.amounts)
    ):
        return comparison(reading)
    act, last = _about(Ask, found, slots, reading), context.last
    is_of_no_product = (
        not context.focus
        and len(act.about) != 1
        and not any(each.name or each.places for each in found)
    )
    if is_of_no_product and act.wishes and reading.message.holds("SHOP", "OFFERED"):
        return []  # Before any product is singled out, "does it come in red?" is a search too.
    is_follow_up = reading.message.words[0] == "and" or "about" in reading.message.words[:3]
    if act.is_open and type(last) is Ask and is_follow_up and not reading.message.holds("TELL"):
        act = replace(last, about=act.about, among=act.among)
    return [replace(act, confidence=reading.confidence("ask"))]


def comparison(reading: Reading) -> list[Act]:
    context, message = reading.context, reading.message
    slots = pointers(reading, "this") + reading.tagging.slots("like")
    found = [resolved(reading, slot.positions) for slot in slots]
    if any(each.name and not each.rows for each in found) and not any(each.rows for each in found):
        return []
    rows = tuple(dict.fromkeys(row for each in found for row in each.rows))
    if len(rows) == 1 or any(each.is_unclear and not each.name for each in found):
        rows = tuple(dict.fromkeys((*context.focus, *pointed_at(reading, "this", "like"))))
    is_of_the_focus = len(context.focus) > 1 and "all" not in message.words
    if len(rows) == 1 and not message.holds("COMPARE", "COMPARATIVE"):
        return question(reading)
    if len(rows) < 2:
        rows = (
            *rows,
            *(
                row
                for row in (context.focus if is_of_the_focus else context.page)
                if row not in rows
            ),
        )
    act = _about(Compare, [Reference(rows if len(rows) > 1 else ())], slots, reading)
    outside = [
        at
        for at, role in enumerate(reading.tagging.roles)
        if role in (OUTSIDE, "asked", "sort", "price", "want")
    ]
    graded = [
        at for at in outside if message.has(at, "COMPARATIVE", "SUPERLATIVE", "EXTREME", "MORE")
    ]
    way = (
        degrees.direction(
            reading,
            [
                at
                for at in outside
                if at in graded
                or at in reading.attributes
                or message.word(at - 1) in ("more", "most", "less", "least")
            ],
        )
        if graded
        else None
    )
    if way and not way.is_vague:
        act = replace(act, attributes=act.attributes or (way.measure,), descending=way.upward)
    elif way or ("advise" in reading.doing and not act.wishes):
        act = replace(act, descending=way.upward if way else True)
    return [replace(act, confidence=reading.confidence("compare"))]


def _about(
    kind: type[Talk], found: Sequence[Reference], slots: Sequence[Slot], reading: Reading
) -> Talk:
    context, message = reading.context, reading.message
    unclear = next((each for each in found if each.is_unclear or not each.rows), None)
    about = () if unclear else tuple(dict.fromkeys(row for each in found for row in each.rows))
    among = (unclear.rows or context.page) if unclear else ()
    attributes, wishes = _asked(reading, about)
    openers = (at for at in range(len(message)) if message.has(at, "WH", "AUX"))
    is_polar = kind is not Ask or not message.has(next(openers, -1), "WH")
    text = _text(reading, slots)
    return kind(
        context.ids(about), attributes, wishes, context.ids(among), is_yes_or_no=is_polar, text=text
    )


def _asked(reading: Reading, rows: Sequence[int]) -> tuple[tuple[str, ...], tuple[Wish, ...]]:
    """The attributes that are asked for, and the wishes that are asked about."""
    message, context, roles = reading.message, reading.context, reading.tagging.roles
    schema = context.index.schema
    named = {
        at: each.attribute
        for at, each in reading.attributes.items()
        if roles[at] in (OUTSIDE, "asked") and schema.attribute(each.attribute).kind != FLAG
    }
    # Neither "how much does it weigh?" nor "how much protein?" asks the price.
    is_quantity = any(message.words[at] == "much" and message.is_telling(at + 1) for at in named)
    if is_quantity or (
        len(set(named.values())) > 1 and not message.holds("MONEY") and "and" not in message.words
    ):
        named = {at: name for at, name in named.items() if name != PRICE.name}
    for at, word in enumerate(message.words):
        adjective = message.vocabulary.adjectives.get(word) or message.vocabulary.adjectives.get(
            word.removesuffix("s")
        )
        if adjective and message.word(at - 1) == "how" and at + 1 not in named:
            named[at] = adjective.measure
    named |= {
        at: RATING.name
        for at, word in enumerate(message.words)
        if word == "stars" and roles[at] != "this"
    }
    goods = {wish.terms for wish in context.ledger.wanted(TYPE.name)}
    asked = (
        ("asked",)
        if len(set(reading.doing) - {*QUALIFIERS}) > 1
        else ("asked", "want", "option", "size", "price", "need")
    )
    wishes = [
        wish
        for at, wish, role, _ in Mentions(reading)
        if role in asked and at not in named and wish.terms not in goods
        if not message.has(at, "COMPARATIVE", "SUPERLATIVE", "STOCK")
    ]
    attributes = tuple(dict.fromkeys(named.values())) or (STOCK,) * (
        message.holds("STOCK") and not wishes
    )
    return attributes, tuple(dict.fromkeys(wishes))


def _text(reading: Reading, slots: Sequence[Slot]) -> str:
    """The question as it was typed, with "it" for each product, and without the other acts."""
    message, text = reading.message, reading.text
    if len(set(reading.doing) - {*QUALIFIERS}) > 1:
        asked = [
            message.words[at] for at, role in enumerate(reading.tagging.roles) if role == "asked"
        ]
        sentences = [each.strip() for each in _SENTENCE.findall(text)]
        text = " ".join(each for each in sentences if any(w in each.lower() for w in asked)) or text
    for slot in slots[:10]:
        if any(message.is_content(at) or message.has(at, "NUMERAL") for at in slot.positions):
            words = map(re.escape, message.words[slot.start : slot.end])
            text = re.sub(
                r"(?<!\w)" + r"\W{0,3}".join(words) + r"(?!\w)",
                "it",
                text,
                count=1,
                flags=re.IGNORECASE,
            )
    return text
