"""The product types asked for. The tagger finds each noun, and the catalog its whole name."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.index import bitset
from verbatim.index.extract.facts import FILED, NOUN
from verbatim.nlu.agreement import is_attached
from verbatim.nlu.clues import ESTABLISHED
from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.ledger import are_akin
from verbatim.nlu.model.parser import WANTING
from verbatim.nlu.reading import Reading
from verbatim.text.attributes import BRAND, MATERIAL, TYPE

_LONGEST_COMPOUND = 3
_PLACING = ("on", "under", "in", "inside", "beside", "over")
_SHARE_THAT_MAKES_A_PART, _LATER = 0.08, 0.05


def items(reading: Reading, values: Sequence[Entity]) -> list[Entity]:
    """Those that are asked for, as against mentioned. `values` are all that the message names."""
    heads = [_head(slot.positions, reading) for slot in reading.tagging.slots("item")]
    found = [_named(head, reading, values) for head in heads if reading.message.is_content(head)]
    tests = _is_a_part, _is_a_detail, _follows_the_goods
    found = [each for each in found if not any(test(each, reading) for test in tests)]
    found = [each for each in found if not _is_a_material(each, values, reading)]
    found = [each for each in found if not _is_a_brand(each, values, reading)]
    is_a_use = [reading.message.word(each.start - 2) == "for" for each in found]  # "For dry skin".
    found = [
        each
        for at, each in enumerate(found)
        if not (at and is_a_use[at]) or reading.context.index.schema.product_type(each.value).filed
    ]
    if len(found) < 2 or "several" in reading.doing:
        return found
    best = max(found, key=lambda item: _likelihood(item, reading))
    index, words = reading.context.index, reading.message.words
    return [
        item
        for item in found
        if are_akin(item.value, best.value, index)
        or not {"or", "/"}.isdisjoint(words[min(item.end, best.end) : max(item.start, best.start)])
    ]


def _likelihood(item: Entity, reading: Reading) -> float:
    is_stocked = bool(reading.context.index.schema.product_type(item.value).rows)
    is_last = item.start in reading.message.sentences[-1]  # A story leads up to its request.
    return reading.tagging.chance(item.end - 1, "item") + is_stocked + _LATER * is_last


def _head(positions: range, reading: Reading) -> int:
    """In "a chess set" it is the word before the last, unless the catalog sells sets."""
    message, head = reading.message, positions[-1]
    is_trailer = message.has(head, "TRAILER") and message.is_telling(head - 1)
    is_a_shelf = is_trailer and reading.context.index.facets.having(
        FILED, message.said(head - 1, head + 1)
    )
    return head - 1 if is_trailer and not (is_a_shelf or _is_sold(head, reading)) else head


def _is_sold(at: int, reading: Reading) -> bool:
    index = reading.context.index
    return bool(
        index.facets.having(NOUN, index.vocabulary.normaliser.noun(reading.message.words[at]))
    )


def _named(head: int, reading: Reading, values: Sequence[Entity]) -> Entity:
    """The noun with the words before it, as far as they are a shelf or a known name."""
    message, index = reading.message, reading.context.index
    known = [each for each in values if each.attribute == TYPE.name and head in each.positions]
    spoken = index.vocabulary.spoken
    noun = Entity(head, head + 1, TYPE.name, message.words[head])
    named = max(known, key=lambda each: each.end - each.start, default=noun)
    for first in range(max(head - _LONGEST_COMPOUND + 1, 0), named.start):
        name = message.said(first, head + 1)
        is_wanted = all(role in WANTING for role in reading.tagging.roles[first:head])
        is_a_shelf = not known and index.facets.having(FILED, name)
        is_a_name = is_wanted and (is_a_shelf or index.vocabulary.related.synonyms(spoken(name)))
        if is_a_name or index.schema.needs_every_word(name):
            return Entity(first, head + 1, TYPE.name, name)
    return named


def _is_a_detail(item: Entity, reading: Reading) -> bool:
    """Whether a noun names something that the goods have a detail for, and no goods: "memory"."""
    index, head = reading.context.index, item.end - 1
    is_of_a_name = head in reading.attributes or (
        index.schema.is_one_line
        and any(reading.message.terms[head] in name.split() for name in index.schema.names.meanings)
    )
    is_goods = reading.message.has(head, "CATEGORY") and reading.message.words[head].endswith("s")
    return is_of_a_name and not (is_goods or index.schema.product_type(item.value).rows)


def _is_a_material(item: Entity, values: Sequence[Entity], reading: Reading) -> bool:
    """Whether the shop has goods of it, and none that are it: "denim"."""
    index = reading.context.index
    made_of = (each.value for each in values if each[:3] == (*item[:2], MATERIAL.name))
    is_in_goods = any(index.facets.having(MATERIAL.name, each) for each in made_of)
    return is_in_goods and not index.schema.product_type(item.value).rows


def _is_a_brand(item: Entity, values: Sequence[Entity], reading: Reading) -> bool:
    """Whether a noun ends a brand's name, or is one that is mostly used of that maker's goods."""
    index = reading.context.index
    for brand in (each for each in values if each.attribute == BRAND.name and each.end == item.end):
        if brand.start < item.start:
            return True
        if brand.start == item.start:
            own = index.facets.having(BRAND.name, brand.value)
            others = bitset.without(index.schema.product_type(item.value).rows, own)
            if own.bit_count() > others.bit_count():
                return True
    return False


def _follows_the_goods(item: Entity, reading: Reading) -> bool:
    """Whether no listing has the noun, and the word before it names goods: "drilling machine"."""
    index, terms = reading.context.index, reading.message.terms
    is_qualified = item.start and reading.tagging.roles[item.start - 1] == "want"
    if not is_qualified or index.words.mentions(terms[item.end - 1]):
        return False
    return bool(index.facets.having(NOUN, terms[item.start - 1]))


def _follows_a_preposition(item: Entity, reading: Reading) -> bool:
    message = reading.message
    before = item.start - 1 - message.has(item.start - 1, "ARTICLE", "OWNER")
    return message.word(before) in _PLACING


def _is_a_part(item: Entity, reading: Reading) -> bool:
    """Whether a later noun is something that the goods have, as a necklace has a chain."""
    context, index = reading.context, reading.context.index
    standing = context.ledger.wanted(TYPE.name)
    is_of_one = not {"one", "ones"}.isdisjoint(reading.message.words[: item.start])
    if standing and is_of_one and _follows_a_preposition(item, reading):  # "One on a desk".
        return not any(are_akin(item.value, w.value, index) for w in standing)
    is_announced = context.asked == TYPE.name or not {"change", "next"}.isdisjoint(reading.doing)
    if (
        is_announced
        or not context.goods
        or any(are_akin(item.value, w.value, index) for w in standing)
    ):
        return False
    kind, message = index.schema.product_type(item.value), reading.message
    if is_attached(item.start, message) and "with" in message.words[: item.start]:
        return True
    is_established = kind.filed or kind.share >= ESTABLISHED
    if is_established and (message.holds("WANT", "SHOP") or "any" in message.words[: item.start]):
        return False
    posting = index.words.phrase(tuple(reading.message.terms[item.start : item.end]))
    naming = (context.goods & (posting.head if kind.filed else posting.rows)).bit_count()
    return naming > (context.goods.bit_count() * _SHARE_THAT_MAKES_A_PART if is_established else 0)
