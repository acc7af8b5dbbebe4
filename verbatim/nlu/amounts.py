"""What an amount is an amount of. A number is a price only when nothing says otherwise.

The patterns note on an amount what was said around it:

    money, priced           it has a currency; it is near a word such as "budget"
    measured, unit, sides   it has a unit; it is one of "5 x 7 ft"
    names, measure          the attribute named beside it, or the measure of an adjective
    range, rough, bound     two numbers; "about"; `cap` or `floor`
    plus                    the bound is a "+", which ages, models and sun factors have too
    compared                the bound is that of a comparative, as in "lighter than"
    spent, personal         it is about a past purchase, or about the shopper
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from verbatim.nlu.context import Context
from verbatim.nlu.degrees import direction
from verbatim.nlu.figures import Bounds, measure_wish, own_unit, price_wish
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.sizes import LARGEST_SIZE, Sizes
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import NUMBER, PRICE, RATING, SIZE, WORD, Attribute
from verbatim.text.measures import Unit

# Sizes and lengths come in narrow ranges of small numbers, and prices don't.
_LEAST_OFFHAND_PRICE, _LEAST_PRICE_RANGE, _WIDE_RANGE = 8, 25, 1.3
_BEST_RATING = 5
_YEARS = 1950, 2049


class _Amount(NamedTuple):
    span: Span
    notes: Mapping[str, Any]
    bounds: Bounds
    is_alone: bool
    """Whether it is all that its clause names."""

    @property
    def named(self) -> str:
        return str(self.notes.get("names") or self.notes.get("measure", ""))

    @property
    def is_priced(self) -> bool:
        return "priced" in self.notes or self.named == PRICE.name

    @property
    def is_exact(self) -> bool:
        return self.bounds[0] == self.bounds[1] and "rough" not in self.notes

    @property
    def is_limit(self) -> bool:
        return None in self.bounds


class Amounts:
    """Reads the amounts of one message. `goods` are the rows of the product type in question."""

    def __init__(self, sentence: Sentence, context: Context, goods: int) -> None:
        self._sentence = sentence
        self._context = context
        self._schema = context.index.schema
        self._goods = goods
        self._sizes = Sizes(sentence, context, goods)

    def wishes(self, span: Span, *, is_reversed: bool, is_alone: bool) -> list[Wish]:
        notes, numbers = span.notes, _numbers(span)
        amount = _Amount(span, notes, _bounds(span, is_reversed), is_alone)
        if "sides" in notes:
            return [wish for side in numbers for wish in self._side(side, amount)]
        if ("spent" in notes and not amount.is_limit) or numbers[0] > numbers[-1]:
            return [] if "money" in notes else self._words(span)
        if "money" in notes or ("sterling" in notes and self._are_pounds_money(amount)):
            return self._price(amount)
        is_personal = "personal" in notes and amount.named != PRICE.name
        if is_personal and not (is_alone and self._sizes.takes(numbers[0])):
            return self._words(span)
        if "measured" in notes or (amount.named != PRICE.name and self._attribute(amount)):
            return self._measure(amount)
        return self._bare(amount)

    def _bare(self, amount: _Amount) -> list[Wish]:
        """A number with no unit: a size, a price, the answer to the question, or just a word."""
        context, number = self._context, amount.notes["numbers"][-1]
        asked = self._schema.attribute(context.asked) if context.asked else WORD
        answered = asked if amount.is_alone else WORD
        if not amount.is_alone and self._counts_the_next_word(amount.span):
            return self._words(amount.span)
        if amount.is_priced or (answered is PRICE and not self._is_size(amount)):
            return self._price(amount._replace(is_alone=True))
        if self._is_size(amount):
            return [context.wish(SIZE.name, f"{number:g}", firm=True)]
        if answered.kind == NUMBER and self._is_typical(answered, number):
            return self._measure(amount._replace(notes={**amount.notes, "names": answered.name}))
        return (
            self._price(amount) if self._sounds_like_a_price(amount) else self._words(amount.span)
        )

    def _is_size(self, amount: _Amount) -> bool:
        number = amount.notes["numbers"][0]
        is_answer = amount.is_alone and self._context.asked == SIZE.name
        return (
            amount.is_exact and number <= LARGEST_SIZE and (is_answer or self._sizes.takes(number))
        )

    def _sounds_like_a_price(self, amount: _Amount) -> bool:
        if amount.is_exact:  # "OK, 300 then".
            return amount.is_alone and bool(self._context.ledger.wanted(PRICE.name))
        first, last = amount.notes["numbers"][0], amount.notes["numbers"][-1]
        if first < last and _YEARS[0] <= first and last <= _YEARS[1]:
            return False
        if "plus" in amount.notes:
            return amount.is_alone and first >= _LEAST_PRICE_RANGE
        is_wide = last >= max(first * _WIDE_RANGE, _LEAST_PRICE_RANGE)
        is_offhand = "rough" in amount.notes or amount.is_alone or is_wide
        return amount.is_limit or (is_offhand and last >= _LEAST_OFFHAND_PRICE)

    def _is_typical(self, attribute: Attribute, number: float) -> bool:
        """Whether some of the goods have about this much of an attribute."""
        column = self._schema.column(attribute.name, attribute.dimension)
        number *= own_unit(attribute, self._context.index).factor
        return bool(column.between(number / 2, number * 2) & self._goods)

    def _counts_the_next_word(self, span: Span) -> bool:
        """As in "over 3 pockets", unlike in "under 50 boots"."""
        sentence, at = self._sentence, span.end
        if not sentence.is_telling(at) or sentence.has("BALLPARK", at):
            return False
        bound = span.notes.get("bound")
        if not bound or (bound == "floor" and sentence.has("PLURAL", at)):
            return True
        if not sentence.has("PLURAL", at) or sentence.has("CATEGORY", at):
            return False
        named = self._schema.product_type(sentence.words[at]).rows
        return (named & self._goods).bit_count() * 2 <= self._goods.bit_count()

    def _are_pounds_money(self, amount: _Amount) -> bool:
        """They are if the shopper says so, or sets a limit on goods that state no weight."""
        is_plain_limit = "bound" in amount.notes and not (
            amount.named or "personal" in amount.notes
        )
        return amount.is_priced or (is_plain_limit and self._attribute(amount) is None)

    def _price(self, amount: _Amount) -> list[Wish]:
        """A single sum is a cap if it is a budget, and otherwise a price to come close to."""
        context, notes, (low, high) = self._context, amount.notes, amount.bounds
        if "rough" in notes and low is not None and high is not None:
            low = high = (low + high) / 2
        elif low == high:
            has_cap = any(wish.low is None for wish in context.ledger.wanted(PRICE.name))
            is_budget = "priced" in notes or "names" in notes or context.asked == PRICE.name
            if is_budget or (has_cap and amount.is_alone) or "money" not in notes:
                low = None
        return [price_wish((low, high), context)]

    def _side(self, number: float, amount: _Amount) -> list[Wish]:
        """Sides share a unit, but the fraction in "5/8 x 50 ft" is not of a foot."""
        if number < 1 <= amount.notes["numbers"][-1]:
            return [self._context.word(f"{number:g}")]
        return self._measure(amount._replace(bounds=(number, number)))

    def _measure(self, amount: _Amount) -> list[Wish]:
        if (found := self._attribute(amount)) is None:
            return self._words(amount.span)
        return [measure_wish(*found, amount.bounds, self._context, rough="rough" in amount.notes)]

    def _attribute(self, amount: _Amount) -> tuple[Attribute, Unit] | None:
        """What the goods state that an amount could be of, and the unit that it is in."""
        units, named = self._units(amount), "" if amount.named == PRICE.name else amount.named
        if named == RATING.name or any(unit.dimension == RATING.dimension for unit in units):
            is_rating = amount.notes["numbers"][-1] <= _BEST_RATING and not self._is_name(amount)
            return (RATING, Unit("stars", RATING.dimension)) if is_rating else None
        if not units and ("measured" in amount.notes or not named):
            return None
        found = self._schema.measure(named, self._goods, [unit.dimension for unit in units])
        if found is None:
            return None
        # With no unit said, it is the one that the catalog's details use. Titles use any.
        meant = units or self._schema.units(found.name)
        return next(((found, unit) for unit in meant if unit.dimension == found.dimension), None)

    def _is_name(self, amount: _Amount) -> bool:
        """Whether some of the goods are called this, as "Five Star" binders are."""
        span, words = amount.span, self._context.index.words
        if amount.is_alone or amount.named or not amount.is_exact:
            return False
        terms = tuple(self._sentence.terms[span.start : span.end])
        is_singular = self._sentence.words[span.end - 1] == terms[-1]
        return is_singular and bool(words.phrase(terms).head & self._goods)

    def _units(self, amount: _Amount) -> Sequence[Unit]:
        """The meanings of its unit. In "at least 4 burners", the thing counted is one."""
        sentence, notes, end = self._sentence, amount.notes, amount.span.end
        if units := self._context.index.vocabulary.units.meanings.get(notes.get("unit", "")):
            return units
        is_bounded = "bound" in notes or "range" in notes
        is_whole = not any(number % 1 for number in notes["numbers"])  # "1/4-20 bolts".
        if is_bounded and is_whole and not amount.named and self._counts_the_next_word(amount.span):
            return [Unit(sentence.words[end], sentence.terms[end])]
        return []

    def _words(self, span: Span) -> list[Wish]:
        """An amount that the catalog has no column for is searched for as it stands."""
        if span.length == 1:
            return [self._context.word(self._sentence.terms[span.start])]
        *others, last = (f"{number:.15g}" for number in span.notes["numbers"])
        last = f"{last} {span.notes.get('unit', '')}".strip()
        return list(map(self._context.word, (*others, last)))


def _numbers(span: Span) -> Sequence[float]:
    numbers: Sequence[float] = span.notes["numbers"]
    shares_its_thousands = "money" in span.notes and numbers[0] < min(numbers[-1] / 100, 10)
    return (numbers[0] * 1000, numbers[-1]) if shares_its_thousands else numbers  # "1-2k".


def _bounds(span: Span, is_reversed: bool) -> Bounds:
    numbers, bound = _numbers(span), span.notes.get("bound")
    if "compared" in span.notes:
        bound = "floor" if direction(span).upward else "cap"
    if bound is None:
        return numbers[0], numbers[-1]
    return (None, numbers[-1]) if (bound == "cap") != is_reversed else (numbers[0], None)
