"""What an amount is an amount of: a price, a size, a measure that the goods state, or words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.nlu.context import Context
from verbatim.nlu.entities.amounts import RANGE, SIDES, Amount
from verbatim.nlu.figures import measure_wish, own_unit, price_wish
from verbatim.nlu.message import Message
from verbatim.nlu.unitless import unitless
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import NUMBER, PRICE, RATING, SIZE, WORD, Attribute
from verbatim.text.measures import Unit
from verbatim.text.ranges import is_year

_LARGEST_SIZE, _BEST_RATING, _BRIEF = 70, 5, 5


class Quantities:
    """Reads the amounts of one message. `goods` are the rows of the product type in question."""

    def __init__(self, message: Message, context: Context, goods: int) -> None:
        self._message = message
        self._context = context
        self._schema = context.index.schema
        self._goods = goods

    def wishes(self, amount: Amount, role: str) -> list[Wish]:
        context = self._context
        if amount.joint == SIDES:
            return [wish for side in amount.numbers for wish in self._side(side, amount)]
        if amount.numbers[0] > amount.numbers[-1]:
            return self._words(amount)
        if amount.currency or (amount.name == PRICE.name and not amount.unit):
            return [self._price(amount)]
        if self._is_size(amount, role):
            return [context.wish(SIZE.name, f"{n:g}", firm=True) for n in amount.numbers]
        if wishes := self._measure(amount, role):
            return wishes
        is_open = (
            bool(amount.bound)
            and amount.start < amount.at
            and not self._counted(amount)
            and not self._is_year(amount)
        )
        is_open |= amount.joint == RANGE and self._may_be_prices(amount)
        is_answer = context.asked == PRICE.name and role != "option" and self._is_alone(amount)
        is_answer &= not self._message.has(amount.start - 1, "ARTICLE")  # "With a 1070".
        is_priced = role == "price" and self._is_said_as_a_price(amount)
        is_price = is_priced or is_answer or (is_open and not amount.name)
        if is_price and not (amount.unit or self._is_under_every_price(amount)):
            return [self._price(amount)]
        return self._words(amount)

    def _is_under_every_price(self, amount: Amount) -> bool:
        """Nobody asks for a laptop that costs "at least 13"."""
        (low, high), prices = amount.bounds, self._context.index.facets.prices
        if low is None or high is not None or not prices.known & self._goods:
            return False
        return not (self._message.holds("MONEY") or prices.between(0, low * 4) & self._goods)

    def _is_said_as_a_price(self, amount: Amount) -> bool:
        """Unlike the 80 of "80 nylon", or a bare figure in the course of a long message."""
        message = self._message
        is_a_stretch = message.holds("HIGH") and message.word(amount.start - 1) == "to"
        if amount.bound or message.holds("MONEY") or is_a_stretch:  # "Too dear, I can go to 90".
            return not self._counted(amount)
        is_expected = len(message) <= _BRIEF or self._context.ledger.wanted(PRICE.name)
        return bool(is_expected or not amount.is_exact) and not message.is_telling(amount.end)

    def _is_size(self, amount: Amount, role: str) -> bool:
        """A bare number is one if it answers that question, or if the goods come in it."""
        context, number = self._context, amount.numbers[0]
        if amount.bound or number > _LARGEST_SIZE:
            return False
        if role == "size" or (role == "option" and self._message.word(amount.at - 1) == "size"):
            cues, near = ("SIZING", "WEARING", "SYSTEM"), range(amount.at - 3, amount.end + 1)
            is_announced = not amount.unit and self._message.holds(*cues, within=near)
            is_expected = context.asked == SIZE.name or context.ledger.wanted(SIZE.name)
            return is_announced or bool(is_expected) or self._comes_in(number)
        if amount.unit or not amount.is_exact or not self._is_alone(amount):
            return False
        is_typed = self._goods != context.index.alive and context.asked != PRICE.name
        return context.asked == SIZE.name or (is_typed and self._comes_in(number))

    def _comes_in(self, size: float) -> bool:
        return bool(self._goods & self._context.index.facets.having(SIZE.name, f"{size:g}"))

    def _is_alone(self, amount: Amount) -> bool:
        return not any(map(self._message.is_telling, (amount.start - 1, amount.end)))

    def _may_be_prices(self, amount: Amount) -> bool:
        """Whether some of the goods cost that much, and no listing has the two numbers."""
        index, (low, high) = self._context.index, amount.numbers
        is_listed = index.words.phrase((f"{low:.15g}", f"{high:.15g}")).rows & self._goods
        is_sum = not (is_listed or self._message.is_telling(amount.end))
        return is_sum and bool(index.facets.prices.between(low, high) & self._goods)

    def _is_year(self, amount: Amount) -> bool:
        return all(map(is_year, amount.numbers))

    def _counted(self, amount: Amount) -> Unit | None:
        """In "at least 4 burners", the thing counted is a unit."""
        message, at = self._message, amount.end
        is_plural = message.is_telling(at) and message.words[at].endswith("s")
        if not is_plural or any(number % 1 for number in amount.numbers):
            return None
        named = self._schema.product_type(message.words[at]).rows  # "Under 50 boots".
        is_the_goods = (named & self._goods).bit_count() * 2 > self._goods.bit_count()
        return None if is_the_goods else Unit(message.words[at], message.terms[at])

    def _price(self, amount: Amount) -> Wish:
        """A single sum is a cap if it is a budget, and otherwise a price to come close to."""
        context, (low, high) = self._context, amount.bounds
        is_what_they_have = self._message.holds("FUNDS") and len(amount.numbers) == 1
        if is_what_they_have and not amount.bound:
            low = None
        elif amount.is_rough and low is not None and high is not None:
            low = high = (low + high) / 2
        elif low == high:
            has_cap = any(wish.low is None for wish in context.ledger.wanted(PRICE.name))
            is_budget = self._message.holds("MONEY") or context.asked == PRICE.name
            if is_budget or has_cap or not amount.currency:
                low = None
        return replace(price_wish((low, high), context), currency=amount.currency)

    def _side(self, number: float, amount: Amount) -> list[Wish]:
        """Sides share a unit, but the fraction in "5/8 x 50 ft" is not of a foot."""
        unit = "" if number < 1 <= amount.numbers[-1] else amount.unit
        side = amount._replace(numbers=(number,), joint="", unit=unit, bound="")
        return (unit and self._measure(side, "want")) or self._words(side)

    def _measure(self, amount: Amount, role: str) -> list[Wish]:
        context = self._context
        if not (amount.unit or amount.name) and context.asked and self._is_alone(amount):
            asked = self._schema.attribute(context.asked)
            if asked.kind == NUMBER and asked is not PRICE and self._is_typical(asked, amount):
                amount = amount._replace(name=asked.name)
        is_bare_price = role == "price" and not (amount.unit or amount.name)
        if is_bare_price or (found := self._attribute(amount)) is None:
            return []
        # In "512 GB flash", the word after it names something that the shop has no figures for.
        is_of_another = not amount.name and self._names_a_part(amount.end)
        if is_of_another and not self._comes_near(found[0], amount.numbers[-1] * found[1].factor):
            return []
        return [measure_wish(*found, amount.bounds, context, rough=amount.is_rough)]

    def _is_typical(self, attribute: Attribute, amount: Amount) -> bool:
        """Whether some of the goods have about this much of an attribute."""
        unit = own_unit(attribute, self._context.index)
        return self._comes_near(attribute, amount.numbers[-1] * unit.factor)

    def _comes_near(self, attribute: Attribute, number: float) -> bool:
        column = self._schema.column(attribute.name, attribute.dimension)
        return bool(column.between(number / 2, number * 2) & self._goods)

    def _names_a_part(self, at: int) -> bool:
        word = self._message.word(at)
        return self._message.is_telling(at) and not self._schema.product_type(word).rows

    def _attribute(self, amount: Amount) -> tuple[Attribute, Unit] | None:
        """What the goods state that an amount could be of, and the unit that it is in."""
        units, named = self._units(amount), "" if amount.name == PRICE.name else amount.name
        if named == RATING.name or any(unit.dimension == RATING.dimension for unit in units):
            is_rating = amount.numbers[-1] <= _BEST_RATING and not self._is_name(amount)
            return (RATING, Unit("stars", RATING.dimension)) if is_rating else None
        if not units and (amount.unit or not named):
            return None
        found = self._schema.measure(named, self._goods, [unit.dimension for unit in units])
        is_unmatched = units and (found is None or (named and found.name != named))
        figure, index = amount.numbers[-1], self._context.index
        if is_unmatched and (bare := unitless(named, units, figure, self._goods, index)):
            return bare
        if found is None:
            return None
        # With no unit said, it is the one that the catalog's details use. Titles use any.
        meant = units or self._schema.units(found.name)
        return next(((found, unit) for unit in meant if unit.dimension == found.dimension), None)

    def _is_name(self, amount: Amount) -> bool:
        """Whether some of the goods are called this, as "Five Star" binders are."""
        terms = tuple(self._message.terms[amount.start : amount.end])
        is_singular = amount.is_exact and self._message.words[amount.end - 1] == terms[-1]
        return is_singular and bool(self._context.index.words.phrase(terms).head & self._goods)

    def _units(self, amount: Amount) -> Sequence[Unit]:
        if units := self._context.index.vocabulary.units.meanings.get(amount.unit):
            return units
        counted = None if amount.is_exact or amount.name else self._counted(amount)
        return [counted] if counted else []

    def _words(self, amount: Amount) -> list[Wish]:
        """An amount that the catalog has no column for is searched for as it stands."""
        *others, last = (f"{number:.15g}" for number in amount.numbers)
        if len(amount.numbers) == 1 and self._message.words[amount.at].isdigit():
            last = last.zfill(len(self._message.words[amount.at]))
        named = [self._message.word(amount.start)] * (
            amount.start < amount.at and amount.name != ""
        )
        said = (*others, f"{last} {amount.unit.strip('%')}".strip(), *named)
        return [self._context.wish(WORD.name, each, said=each) for each in said]
