"""What an amount is an amount of. A number is a price only when nothing says otherwise."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.tagging import Sentence
from verbatim.language.wish import Wish, range_label
from verbatim.text.attributes import NUMBER, PRICE, RATING, SIZE, WORD, Attribute
from verbatim.text.measures import Unit

Bounds = tuple[float | None, float | None]

_ABOUT = 0.15
_LEAST_OFFHAND_PRICE, _LEAST_PRICE_RANGE, _WIDE_RANGE = 8, 25, 1.3
_SHARE_THAT_COMES_IN_IT = 0.02
_LARGEST_SIZE = 70
_BEST_RATING = 5


class Amounts(NamedTuple):
    """Reads the amounts of one message. `goods` are the rows of the product type in question."""

    sentence: Sentence
    context: Context
    goods: int

    def wishes(self, span: Span, *, reversed_: bool = False, alone: bool = False) -> list[Wish]:
        """`alone` is whether the amount is all that its clause names."""
        notes, values = span.notes, span.notes["numbers"]
        if "sides" in notes:
            return [wish for side in values for wish in self._measure(span, (side, side))]
        if len(values) > 1 and "money" in notes and values[0] * 100 < values[-1] and values[0] < 10:
            values = (values[0] * 1000, values[-1])  # "1-2k".
        bounds = _bounds(values, notes, reversed_)
        is_limit = None in bounds
        if ("spent" in notes and not is_limit) or values[0] > values[-1]:
            return [] if "money" in notes else self._words(span)
        named = notes.get("names") or notes.get("measure")
        if "money" in notes or (notes.get("unit") == "pounds" and self._are_pounds_money(notes)):
            return [self._price(bounds, notes, alone)]
        if "personal" in notes and named != PRICE.name and not (alone and self._is_size(values[0])):
            return [] if is_limit and "measured" not in notes and named else self._words(span)
        if "measured" in notes or (named and named != PRICE.name and self._attribute(span)):
            return self._measure(span, bounds)
        if not named and self._counted(span):
            return self._measure(span, bounds)
        return self._bare(span, bounds, alone or not self._is_counting(span), alone)

    def is_sized(self, size: str) -> bool:
        """Whether the goods come in sizes like this one."""
        sized = self.goods & self.context.index.facets.stating(SIZE.name, size)
        return sized.bit_count() > self.goods.bit_count() * _SHARE_THAT_COMES_IN_IT

    def _bare(self, span: Span, bounds: Bounds, is_free: bool, alone: bool) -> list[Wish]:
        """A number with no unit. It `is_free` unless it seems to count the next word."""
        context, notes, (low, high) = self.context, span.notes, bounds
        first, last = notes["numbers"][0], notes["numbers"][-1]
        asked = context.index.schema.attribute(context.asked) if context.asked else WORD
        is_priced = "priced" in notes or PRICE.name in (notes.get("names"), notes.get("measure"))
        is_size = low == high and "rough" not in notes and is_free and first <= _LARGEST_SIZE
        if is_size and not is_priced and ((asked is SIZE and alone) or self._is_size(first, asked)):
            return [context.wish(SIZE.name, f"{first:g}", firm=True)]
        if is_free and (is_priced or (asked is PRICE and alone)):
            return [self._price(bounds, notes, alone=True)]
        if asked.kind == NUMBER and alone and self._is_typical(asked, last):
            return self._measure(span._replace(notes={**notes, "names": asked.name}), bounds)
        if low == high and "rough" not in notes:
            is_revision = alone and is_free and context.ledger.wanted(PRICE.name)
            return [self._price(bounds, notes, alone)] if is_revision else self._words(span)
        # Sizes and lengths come in narrow ranges of small numbers, and prices don't.
        is_wide = alone or last >= max(first * _WIDE_RANGE, _LEAST_PRICE_RANGE)
        offhand = last >= _LEAST_OFFHAND_PRICE and is_free and ("rough" in notes or is_wide)
        is_price = (None in bounds and is_free) or offhand
        return [self._price(bounds, notes, alone)] if is_price else self._words(span)

    def _is_size(self, value: float, asked: Attribute = WORD) -> bool:
        index, size = self.context.index, f"{value:g}"
        if (
            not self.is_sized(size)
            or self.goods == index.alive
            or (asked is PRICE and value % 1 == 0)
        ):
            return False
        is_revision = bool(self.context.ledger.wanted(SIZE.name)) and value <= _LARGEST_SIZE / 4
        return is_revision or bool(self.goods & index.facets.having(SIZE.name, size))

    def _is_counting(self, span: Span) -> bool:
        """Whether the next word is what the number counts, as in "over 3 pockets"."""
        at, has = span.end, self.sentence.has
        if (
            not has("WORD", at)
            or has("CHATTER", at)
            or self.sentence.words[at] in ("range", "mark")
        ):
            return False
        kind = self.context.index.schema.product_type(self.sentence.words[at])
        is_goods = (kind.rows & self.goods).bit_count() * 2 > self.goods.bit_count()
        is_limit = "bound" in span.notes
        return not is_limit or (has("PLURAL", at) and not (is_goods or has("CATEGORY", at)))

    def _counted(self, span: Span) -> Unit | None:
        """The next word as a unit, if the goods count such things and a limit is put on them."""
        if ("bound" not in span.notes and "range" not in span.notes) or not self._is_counting(span):
            return None
        unit = Unit(self.sentence.words[span.end], self.sentence.terms[span.end])
        return unit if self.context.index.schema.measure("", self.goods, [unit.dimension]) else None

    def _are_pounds_money(self, notes: Mapping[str, Any]) -> bool:
        if "priced" in notes or (notes.get("names") or notes.get("measure")) == PRICE.name:
            return True
        is_plain = notes.keys().isdisjoint(("names", "measure", "personal")) and "bound" in notes
        return is_plain and not self.context.index.schema.measure("", self.goods, ["mass"])

    def _is_typical(self, attribute: Attribute, value: float) -> bool:
        """Whether a number could answer a question about this attribute, and is no price."""
        column = self.context.index.schema.column(attribute.name, attribute.dimension)
        value *= self._own_unit(attribute).factor
        return attribute is not PRICE and bool(column.between(value / 2, value * 2) & self.goods)

    def _price(self, bounds: Bounds, notes: Mapping[str, Any], alone: bool) -> Wish:
        low, high = bounds
        if "rough" in notes and low is not None and high is not None:
            low = high = (low + high) / 2
        elif low == high:
            capped = any(wish.low is None for wish in self.context.ledger.wanted(PRICE.name))
            is_cap = "priced" in notes or "names" in notes or self.context.asked == PRICE.name
            low = None if is_cap or (capped and alone) or "money" not in notes else low
        return self.context.wish(
            PRICE.name, range_label(low, high), firm=low != high, low=low, high=high
        )

    def _attribute(self, span: Span) -> tuple[Attribute, Unit] | None:
        """What the goods state that an amount could be of, and the unit that it is in."""
        index, notes = self.context.index, span.notes
        named = notes.get("names") or notes.get("measure") or ""
        units: Sequence[Unit] = index.vocabulary.units.meanings.get(notes.get("unit", ""), ())
        if not units and (counted := self._counted(span)) and not named:
            units = [counted]
        if any(unit.dimension == RATING.dimension for unit in units) or named == RATING.name:
            return (RATING, Unit("stars", "star")) if notes["numbers"][-1] <= _BEST_RATING else None
        if "measured" in notes and not units:
            return None
        dimensions = [unit.dimension for unit in units]
        found = index.schema.measure("" if named == PRICE.name else named, self.goods, dimensions)
        if found is None:
            return None
        spoken = (unit for unit in units if unit.dimension == found.dimension)
        return found, next(spoken, None) or self._own_unit(found)

    def _own_unit(self, attribute: Attribute) -> Unit:
        units = self.context.index.schema.units(attribute.name)
        return next((u for u in units if u.dimension == attribute.dimension), Unit("", ""))

    def _measure(self, span: Span, bounds: Bounds) -> list[Wish]:
        if (found := self._attribute(span)) is None:
            return self._words(span)
        (attribute, unit), (low, high) = found, bounds
        label = said = f"{low or 0:g} {unit.name}".strip()
        if low is not None and low == high and "rough" in span.notes:
            label, low, high = (
                range_label(low, low, unit.name or " "),
                low * (1 - _ABOUT),
                low * (1 + _ABOUT),
            )
        elif attribute is RATING and low == high:
            label, high = range_label(low, None, unit.name), None
        elif low != high:
            label = range_label(low, high, unit.name or " ")
        firm = low != high and "rough" not in span.notes
        low, high = (None if bound is None else bound * unit.factor for bound in (low, high))
        numbers = {"low": low, "high": high, "dimension": attribute.dimension}
        return [self.context.wish(attribute.name, label, firm=firm, said=said, **numbers)]

    def _words(self, span: Span) -> list[Wish]:
        """An amount that the catalog has no column for is searched for as it stands."""
        unit = span.notes.get("unit", "")
        values = [f"{value:.15g}" for value in span.notes["numbers"]]
        if len(values) == 1 and span.end - span.start == 1:
            values = [self.sentence.terms[span.start]]
        said = [*values[:-1], f"{values[-1]} {unit}".strip()]
        return [self.context.wish(WORD.name, each, said=each) for each in said]


def _bounds(values: Sequence[float], notes: Mapping[str, Any], reversed_: bool) -> Bounds:
    bound = notes.get("bound")
    if "compared" in notes:
        bound = "floor" if notes["upward"] else "cap"
    if bound is None:
        return values[0], values[-1]
    return (None, values[-1]) if (bound == "cap") != reversed_ else (values[0], None)
