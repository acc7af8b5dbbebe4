"""What each word of a message would ask for if it were wanted. Its role then says whether it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.nlu import degrees, wearers
from verbatim.nlu.acts import Sort
from verbatim.nlu.deals import deals
from verbatim.nlu.entities import codes, names
from verbatim.nlu.entities.entity import Entity, longest
from verbatim.nlu.entities.sizes import sizes
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import POINTING, REFUSING, WANTING
from verbatim.nlu.product_types import items
from verbatim.nlu.quantities import Quantities
from verbatim.nlu.reading import Reading
from verbatim.nlu.wish import Wish
from verbatim.nlu.years import years
from verbatim.text.attributes import BUILT_IN, IDENTIFIER, PRICE, SIZE, TYPE, WEARER, WORD
from verbatim.text.phrases import Phrases
from verbatim.text.related import Related
from verbatim.text.vocabulary import Concept

_FAMILIES: dict[str, tuple[str, ...]] = {
    role: family for family in (WANTING, REFUSING) for role in family
}
_SHARE_THAT_COMES_IN_SIZES = 0.02
_AMOUNT = "amount"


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
        self._values = [
            each for each in names.values(message, places, context) if self._is_whole(each)
        ]
        origins = names.origins(message, context.goods or context.index.alive, context.index)
        named_otherwise = {at for each in (*reading.codes, *origins) for at in each.positions}
        self.items = [
            each for each in items(reading, self._values) if each.end - 1 not in named_otherwise
        ]
        named = context.rows_of_types(item.value for item in self.items)
        self.goods = named or context.goods or context.index.alive
        self._quantities = Quantities(message, context, self.goods)
        self._phrased = [*years(message, context, self.goods), *deals(message, context)]
        self._origins = {
            e.start: e for e in [*names.origins(message, self.goods, context.index)][::-1]
        }
        self.orders = [each for _, each in self._phrased if isinstance(each, Sort)]

    def __iter__(self) -> Iterator[Mention]:
        taken = {at for positions, _ in self._phrased for at in positions}
        found = [*self._of_slots(), *self._of_entities(), *self._of_idioms()]
        found = [mention for mention in found if mention.at not in taken]
        for positions, wish in self._phrased:
            role = self._roles[positions[-1]]
            if isinstance(
                wish, Wish
            ):  # A rule has found it, so the tagger only hedges or drops it.
                role = role if role in ("asked", "maybe", "drop") else "want"
                found.append(Mention(positions[-1], wish, role, 1.0))
        return iter(sorted(found, key=lambda mention: mention.at))

    def _mention(self, at: int, wish: Wish) -> Mention:
        if self._message.terms[at] in self._reading.ruled_out:
            return Mention(at, wish, "not", 1.0)
        role = self._roles[at]
        family: tuple[str, ...] = WANTING if role == OUTSIDE else _FAMILIES.get(role, (role,))
        if wish.about in (WEARER, SIZE) or role == "who":
            family = (*family, *WANTING, "who") if role not in REFUSING else family
        return Mention(at, wish, role, min(self._reading.tagging.chance(at, *set(family)), 1.0))

    def _is_whole(self, entity: Entity) -> bool:
        """Whether its words agree in their role, as those of "nickel free" don't."""
        roles = [self._roles[at] for at in entity.positions if self._message.is_content(at)]
        kinds = {WANTING if r in (OUTSIDE, "who") else _FAMILIES.get(r, (r,)) for r in roles}
        return len(kinds) == 1

    def _of_slots(self) -> Iterator[Mention]:
        """People, and budgets that name no figure."""
        reading = self._reading
        people = [
            self._mention(slot.end - 1, wish)
            for slot in reading.tagging.slots("who")
            for wish in wearers.wishes(reading, slot, self.goods)
        ]
        worn_by = [each for each in people if each.wish.about is WEARER]
        surest = max(worn_by, key=lambda each: each.chance, default=None)
        yield from (
            each
            for each in people
            if each is surest or each not in worn_by or self._message.holds("JOINER")
        )
        budgets = reading.tagging.slots("price")
        if (
            budgets
            and not any(each.bound or self._roles[each.at] == "price" for each in reading.amounts)
            and (
                wish := degrees.relative_price(
                    reading, budgets[-1].positions, self._rows, self.goods
                )
            )
        ):
            yield self._mention(budgets[-1].end - 1, wish)

    def _of_entities(self) -> Iterator[Mention]:
        message, roles = self._message, self._roles
        coded = {each.start for each in self._reading.codes}
        amounts = {
            each.start: each
            for each in self._reading.amounts
            if each.at not in coded or each.unit or each.currency or each.bound
        }
        taken = {at for item in self.items for at in item.positions}
        found = [
            *self._reading.codes,
            *self._origins.values(),
            *filter(self._is_size, sizes(message)),
            *(
                each
                for each in self._values
                if each.attribute != TYPE.name
                or each.end > each.start + 1
                or roles[each.start] not in (*WANTING, OUTSIDE)
            ),
            *(Entity(each.start, each.end, _AMOUNT) for each in amounts.values()),
            *codes.model_numbers(message),
            *self._phrases(),
            *(Entity(at, at + 1) for at in range(len(message)) if message.is_content(at)),
        ]
        for entity in [*self.items, *longest(e for e in found if taken.isdisjoint(e.positions))]:
            if entity.attribute == _AMOUNT:
                amount = amounts[entity.start]
                is_told = roles[amount.at] == OUTSIDE and amount.currency
                if roles[amount.at] not in ("who", "qty", *POINTING) and not is_told:
                    wishes = self._quantities.wishes(amount, roles[amount.at])
                    yield from (self._mention(amount.at, wish) for wish in wishes)
                continue
            worded = [at for at in entity.positions if roles[at] != OUTSIDE] or entity.positions
            if roles[worded[-1]] not in ("who", "qty", "price", *POINTING):
                yield from (self._mention(worded[-1], w) for w in self._wishes(entity, worded[-1]))

    def _wishes(self, entity: Entity, at: int) -> list[Wish]:
        message, context, role = self._message, self._context, self._roles[at]
        attribute, said = entity.attribute, message.said(entity.start, entity.end)
        if attribute == SIZE.name:
            return [context.wish(attribute, entity.value, firm=True, said=entity.value)]
        if attribute == WEARER.name and role != OUTSIDE and self._are_stated(WEARER.name):
            return [context.wish(attribute, entity.value, firm=True, said=said)]
        if self._origins.get(entity.start) == entity:
            return [context.wish(attribute, entity.value, said=entity.value)]
        is_item = entity in self.items or role in ("not", "drop")
        if attribute not in (WORD.name, WEARER.name) and (attribute != TYPE.name or is_item):
            return [
                context.wish(attribute, entity.value, said=said * (attribute != IDENTIFIER.name))
            ]
        if limit := self._comparative(at):
            return [limit]
        return [] if self._only_names_an_attribute(at) else [context.word(said)]

    def _comparative(self, at: int) -> Wish | None:
        """The limit that "lighter", "too heavy" or "more storage" sets."""
        message, before = self._message, self._message.word(at - 1)
        is_compared = message.has(at, "COMPARATIVE") or before in ("too", "more", "less")
        is_about_the_page = self._rows and not any(
            message.has(p, "NEGATOR", "REJECT") for p in message.before(at, 3)
        )
        if not (
            is_compared
            and is_about_the_page
            and self._roles[at] in ("want", "must", "maybe", "not")
        ):
            return None
        way = degrees.direction(
            self._reading, range(at - (before in ("more", "less")), min(at + 2, len(message)))
        )
        is_stated = way and any(
            each.name == way.measure or each.unit for each in self._reading.amounts
        )
        if way is None or way.is_vague or is_stated:
            return None
        return degrees.beyond(way, self._rows, self._context, self.goods)

    def _only_names_an_attribute(self, at: int) -> bool:
        """Unlike "sleeve", which may be searched for, or "colour" in "colour printer"."""
        named, message = self._reading.attributes.get(at), self._message
        if named is None or named.attribute not in BUILT_IN:
            return False
        is_own_name = message.terms[at] in message.vocabulary.spoken(named.attribute)
        return named.attribute == PRICE.name or (
            is_own_name and self._roles[at + 1 : at + 2] != ["item"]
        )

    def _is_size(self, size: Entity) -> bool:
        """The tagger says so, or else the question or the goods do."""
        roles = {self._roles[at] for at in size.positions}
        if roles & {"size", "option"}:
            return True
        if OUTSIDE in roles or (
            self._message.is_telling(size.end) and self._roles[size.end] != "item"
        ):
            return False
        is_alone = not self._message.is_telling(size.start - 1)
        return self._context.asked == SIZE.name or (
            is_alone and self._are_stated(SIZE.name, size.value)
        )

    def _are_stated(self, attribute: str, value: str = "") -> bool:
        stating = self.goods & self._context.index.facets.stating(attribute, value)
        return stating.bit_count() > self.goods.bit_count() * _SHARE_THAT_COMES_IN_SIZES

    def _phrases(self) -> Iterator[Entity]:
        """Words that are refused as one, as "vitamin K" is."""
        message, words = self._message, self._context.index.words
        for slot in self._reading.tagging.slots("not", "allergen"):
            terms = tuple(message.terms[slot.start : slot.end])
            is_plain = not message.holds(
                "COLOR", "MATERIAL", "MARK", "JOINER", within=slot.positions
            )
            if (
                1 < len(terms) <= 4
                and is_plain
                and (len(terms[-1]) == 1 or words.phrase(terms).rows)
            ):
                yield Entity(slot.start, slot.end)

    def _of_idioms(self) -> Iterator[Mention]:
        """Turns of phrase that the vocabulary can put in a listing's words, and titles' names."""
        message, roles, vocabulary = self._message, self._roles, self._message.vocabulary
        every = [at for at, role in enumerate(roles) if role in (OUTSIDE, *WANTING, *REFUSING)]
        content = [at for at in every if not message.has(at, "FUNCTION")]
        # The names that function words interrupt, as in "a V at the neck".
        broken = (p for p in self._found(vocabulary.concepts, content) if p[-1] - p[0] >= len(p))
        found = (
            *self._found(vocabulary.related, every),
            *self._found(vocabulary.related, content),
            *broken,
        )
        covered = {(each.start, each.end - 1) for each in (*self._values, *self.items)}
        for places in dict.fromkeys(map(tuple, (*found, *self._titled()))):
            if (places[0], places[-1]) not in covered:
                at = next((at for at in places if roles[at] != OUTSIDE), places[-1])
                wish = self._context.word(" ".join(message.words[at] for at in places))
                mention = self._mention(at, wish)
                yield mention._replace(role="avoid") if mention.role in REFUSING else mention

    def _titled(self) -> Iterator[range]:
        """Wanted names with a word that is no use alone, such as "vitamin d" or "the who"."""
        message = self._message
        for slot in self._reading.tagging.slots("want", "must", "maybe", "item"):
            for at in slot.positions:
                if message.has(at, "FUNCTION") or (
                    len(message.words[at]) == 1 and message.words[at].isalpha()
                ):
                    for run in (range(at - 1, at + 1), range(at, at + 2)):
                        is_wanted = all(
                            0 <= p < len(message) and self._roles[p] in WANTING for p in run
                        )
                        if is_wanted and self._context.index.words.titled(
                            tuple(message.terms[run.start : run.stop])
                        ):
                            yield run

    def _found(
        self, phrases: Phrases[Concept] | Related, places: Sequence[int]
    ) -> Iterator[Sequence[int]]:
        """The positions of each phrase of several words that the words at these places make."""
        terms = [self._message.terms[at] for at in places]
        return (places[start:end] for start, end, _ in phrases.scan(terms) if end - start > 1)
