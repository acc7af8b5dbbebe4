"""What each word of a message would ask for if it were wanted. Its role then says whether it is."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.nlu import degrees, phrases, wearers
from verbatim.nlu.acts import SURE, Sort
from verbatim.nlu.deals import deals
from verbatim.nlu.entities import codes, names
from verbatim.nlu.entities.amounts import FLOOR, Amount
from verbatim.nlu.entities.entity import Entity, longest
from verbatim.nlu.entities.sizes import sizes
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import POINTING, REFUSING, WANTING
from verbatim.nlu.product_types import items
from verbatim.nlu.quantities import Quantities
from verbatim.nlu.reading import Reading
from verbatim.nlu.wish import Wish
from verbatim.nlu.years import years
from verbatim.text.attributes import (
    BRAND,
    BUILT_IN,
    FLAG,
    IDENTIFIER,
    PRICE,
    SIZE,
    TYPE,
    WEARER,
    WORD,
)

_ASKING = (*WANTING, "who")
_FAMILIES = {**dict.fromkeys((*_ASKING, OUTSIDE), _ASKING), **dict.fromkeys(REFUSING, REFUSING)}
_REMARKING = ("still", "thats", "is", "are", "theyre", "all")
_NOT_WISHED = ("who", "qty", *POINTING)
_SHARE_THAT_COMES_IN_SIZES = 0.02
_PLAUSIBLE, _PLAINLY = 0.15, 0.8


class Mention(NamedTuple):
    """A wish, the role of its words, and the probability of that kind of role."""

    at: int
    wish: Wish
    role: str
    chance: float


class Mentions:
    """Those of one message. `rows` are what "cheaper" or "lighter" is measured from."""

    def __init__(self, reading: Reading, rows: Sequence[int] = ()) -> None:
        self._reading, self._rows = reading, rows
        self._message, self._context = message, context = reading.message, reading.context
        self._roles = roles = reading.tagging.roles
        places = [at for at, role in enumerate(roles) if role != OUTSIDE or message.is_telling(at)]
        self._values = list(filter(self._is_whole, names.values(message, places, context)))
        self._age = wearers.age(reading)
        self._origins = list(
            names.origins(message, context.goods or context.index.alive, context.index)
        )
        coded = {at for each in (*reading.codes, *self._origins) for at in each.positions}
        self.items = [each for each in items(reading, self._values) if each.end - 1 not in coded]
        self._demote_other_items()
        named = context.rows_of_types(item.value for item in self.items)
        self.goods = named or context.goods or context.index.alive
        self._ruled = [*years(message, context, self.goods), *deals(message, context)]
        self.orders = [each for _, each in self._ruled if isinstance(each, Sort)]

    def __iter__(self) -> Iterator[Mention]:
        found = [*self._of_people(), *self._of_price(), *self._of_entities(), *self._of_phrases()]
        taken = {at for positions, _ in self._ruled for at in positions}
        found = [*(each for each in found if each.at not in taken), *self._of_rules()]
        return iter(sorted(found, key=lambda mention: mention.at))

    def _demote_other_items(self) -> None:
        """In "That's no kettle. Show me teapots", the first is only mentioned."""
        tagging, starts = self._reading.tagging, [item.start for item in self.items]
        heads = [slot.start for slot in tagging.slots("item")]
        for sentence in self._message.sentences if starts and len(heads) > 1 else ():
            if sentence.stop <= min(starts):
                for at in filter(sentence.__contains__, heads):
                    tagging.fix(at, OUTSIDE)

    def _mention(self, at: int, wish: Wish) -> Mention:
        role = self._roles[at]
        chance = self._reading.tagging.chance(at, *_FAMILIES.get(role, (role,)))
        is_credited = role in (*WANTING, "sort") or (
            role == OUTSIDE and self._message.has(at - 1, "MAKER")
        )
        if wish.about is BRAND and is_credited:  # The tagger doesn't know the shop's brands.
            role, chance = role if role in WANTING else "want", math.sqrt(chance)
        elif role == OUTSIDE and chance > _PLAUSIBLE and self._is_a_spec(wish):
            role, chance = "want", max(chance, SURE)
        return Mention(at, wish, role, min(chance, 1.0))

    def _is_a_spec(self, wish: Wish) -> bool:
        """In a shop of one line of goods, a word of its details is seldom part of a story."""
        index = self._context.index
        is_detailed = wish.terms and index.schema.is_one_line
        return bool(is_detailed and index.words.phrase(wish.terms).head)

    def _is_whole(self, entity: Entity) -> bool:
        """Whether its words agree in their role, as those of "nickel free" don't."""
        roles = (self._roles[at] for at in entity.positions if self._message.is_content(at))
        return len({_FAMILIES.get(role, role) for role in roles}) == 1

    def _of_people(self) -> Iterator[Mention]:
        """There is one wearer, unless alternatives are offered."""
        reading, age = self._reading, self._age
        if age:
            yield Mention(age.at, wearers.age_wish(age, self._context), "who", 1.0)
        people = [
            self._mention(slot.end - 1, wish)
            for slot in reading.tagging.slots("who")
            for wish in wearers.wishes(reading, slot, age, self.goods)
            if not (age and wearers.is_too_young(age, wish))
        ]
        worn_by = [each for each in people if each.wish.about is WEARER]
        unlikely = sorted(worn_by, key=lambda each: each.chance)[:-1]
        are_alternatives = self._message.holds("JOINER")
        yield from (each for each in people if are_alternatives or each not in unlikely)

    def _of_rules(self) -> Iterator[Mention]:
        """Years and deals, which the tagger only hedges or drops."""
        for positions, wish in self._ruled:
            role = self._roles[positions[-1]]
            if isinstance(wish, Wish):
                yield Mention(
                    positions[-1], wish, role if role in ("asked", "maybe", "drop") else "want", 1.0
                )

    def _of_price(self) -> Iterator[Mention]:
        """A budget that names no figure."""
        reading = self._reading
        has_a_figure = any(
            each.bound or self._roles[each.at] == "price" for each in reading.amounts
        )
        for slot in () if has_a_figure else reading.tagging.slots("price")[-1:]:
            is_of_money = self._message.holds("MONEY", "LOW", "HIGH", "CHEAPER", "DEARER", "LOWEST")
            is_of_money |= self._message.holds("COMPARATIVE", within=slot.positions)
            is_meant = is_of_money or reading.tagging.chance(slot.start, "price") > _PLAINLY
            wish = degrees.relative_price(reading, slot.positions, self._rows, self.goods)
            is_of_no_size = self._message.word(slot.start) in ("with", "whats", "what")
            if wish and is_meant and not is_of_no_size:  # "With prices", "what's left".
                yield self._mention(slot.end - 1, wish)

    def _of_entities(self) -> Iterator[Mention]:
        """Of the readings that overlap, the longest is kept."""
        message, roles = self._message, self._roles
        taken = {at for item in self.items for at in item.positions}
        coded = {each.start for each in self._reading.codes}
        amounts = {
            _extent(each, taken): each
            for each in self._reading.amounts
            if each.at not in coded or each.unit or each.currency or each.bound
        }
        found = [
            *self._reading.codes,
            *self._origins,
            *filter(self._is_size, sizes(message)),
            *self._values,
            *amounts,
            *codes.model_numbers(message),
            *phrases.refused(self._reading),
            *(Entity(at, at + 1) for at in range(len(message)) if message.is_content(at)),
        ]
        for entity in [*self.items, *longest(e for e in found if taken.isdisjoint(e.positions))]:
            if amount := amounts.get(entity):
                yield from self._of_amount(amount)
                continue
            at = max(entity.positions, key=lambda each: (roles[each] != OUTSIDE, each))
            if roles[at] not in (*_NOT_WISHED, "price") and (wish := self._wish(entity, at)):
                yield self._mention(at, wish)

    def _of_amount(self, amount: Amount) -> Iterator[Mention]:
        role = self._roles[amount.at]
        is_paid = any(
            self._message.has(at, "SPENT") for at in self._message.before(amount.start, 4)
        )
        role = OUTSIDE if is_paid and not amount.bound else role
        is_own_age = self._message.word(amount.start - 1) in ("im", "am") and not amount.unit
        is_story = role == OUTSIDE and (amount.currency or is_own_age)
        is_story = is_story or self._is_a_complaint(amount)
        if not (role in _NOT_WISHED or is_story or amount == self._age):
            wishes = Quantities(self._message, self._context, self.goods).wishes(amount, role)
            yield from (self._mention(amount.at, wish) for wish in wishes)

    def _is_a_complaint(self, amount: Amount) -> bool:
        """As "that's still over 50" is, where 50 is the budget."""
        caps = (wish.high for wish in self._context.ledger.wanted(PRICE.name))
        is_a_remark = self._message.word(amount.start - 1) in _REMARKING
        return is_a_remark and amount.bound == FLOOR and amount.numbers[0] in caps

    def _of_phrases(self) -> Iterator[Mention]:
        covered = {(each.start, each.end - 1) for each in (*self._values, *self.items)}
        for places in phrases.wanted(self._reading):
            if (places[0], places[-1]) not in covered:
                at = next((at for at in places if self._roles[at] != OUTSIDE), places[-1])
                said = " ".join(self._message.words[at] for at in places)
                if self._roles[at] not in ("not", "allergen", "drop", *_NOT_WISHED):
                    yield self._mention(at, self._context.word(said))

    def _wish(self, entity: Entity, at: int) -> Wish | None:
        message, context, role = self._message, self._context, self._roles[at]
        attribute, said = entity.attribute, message.said(entity.start, entity.end)
        if attribute == SIZE.name:
            return context.wish(attribute, entity.value, firm=True, said=entity.value)
        if attribute == WEARER.name and role != OUTSIDE and wearers.are_worn(self.goods, context):
            return context.wish(attribute, entity.value, firm=True, said=said)
        if entity in self._origins:
            return context.wish(attribute, entity.value, said=entity.value)
        is_the_goods = entity in self.items or role in ("not", "drop")
        if attribute not in (WORD.name, WEARER.name) and (attribute != TYPE.name or is_the_goods):
            return context.wish(attribute, entity.value, said=said * (attribute != IDENTIFIER.name))
        if limit := degrees.relative_measure(self._reading, at, self._rows, self.goods):
            return limit
        is_grammar = role == OUTSIDE and message.is_cue(at)
        return None if is_grammar or self._only_names_an_attribute(at) else context.word(said)

    def _only_names_an_attribute(self, at: int) -> bool:
        """Unlike "sleeve", which may be searched for, or "colour" in "colour printer"."""
        named, message = self._reading.attributes.get(at), self._message
        if named is None:
            return False
        if named.attribute not in BUILT_IN:  # To refuse the name of a detail would leave nothing.
            return self._roles[at] == "not" and self._do_all_state(named.attribute)
        is_own_name = message.terms[at] in message.vocabulary.spoken(named.attribute)
        qualifies_the_item = self._roles[at + 1 : at + 2] == ["item"]
        return named.attribute == PRICE.name or (is_own_name and not qualifies_the_item)

    def _do_all_state(self, detail: str) -> bool:
        index = self._context.index
        is_a_flag = index.schema.attribute(detail).kind == FLAG
        return not is_a_flag and self.goods & index.facets.stating(detail) == self.goods

    def _is_size(self, size: Entity) -> bool:
        """The tagger says so, or else the question or the goods do."""
        message, roles = self._message, {self._roles[at] for at in size.positions}
        if roles & {"size", "option"} or (size.end > size.start + 1 and "X" in size.value):
            return True
        is_of_a_part = message.is_telling(size.end) and self._roles[size.end] != "item"
        if OUTSIDE in roles or is_of_a_part:
            return False
        is_alone = not message.is_telling(size.start - 1)
        is_answer = self._context.asked == SIZE.name
        return is_answer or (is_alone and self._are_stated(SIZE.name, size.value))

    def _are_stated(self, attribute: str, value: str = "") -> bool:
        stating = self.goods & self._context.index.facets.stating(attribute, value)
        return stating.bit_count() > self.goods.bit_count() * _SHARE_THAT_COMES_IN_SIZES


def _extent(amount: Amount, taken: set[int]) -> Entity:
    """Its name may be the product's noun, as in "shoes size 10"."""
    start = next(
        at for at in range(amount.start, amount.at + 1) if at not in taken or at == amount.at
    )
    end = next(at for at in range(amount.at + 1, amount.end + 1) if at in taken or at == amount.end)
    return Entity(start, end, "amount")
