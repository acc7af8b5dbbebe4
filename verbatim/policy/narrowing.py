"""Which rows meet every sure wish, or else the most pressing ones, and what no row has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.policy.decision import Lack
from verbatim.policy.demands import Demand
from verbatim.policy.holders import Holders
from verbatim.ranking.signals import Signal, Tier
from verbatim.text.attributes import COLOR, PRICE

_LEADERS = 2


class Narrowing(NamedTuple):
    """The sets take no account of filters or stock."""

    named: int
    """The rows that are the very thing named: not just towels, but bath towels."""
    valued: int
    """Those that have the values asked for, if others are known not to."""
    fitting: int
    """Those that meet each demand that can be met."""
    best: int
    """Those that are known by it, where others only mention it."""
    breaking: int
    """The rows that are known to break a demand that others meet."""
    foreign: int
    """Those of them that are another sort of thing."""
    met: Sequence[Demand]
    unmet: Sequence[Demand]
    is_exact: bool
    """Whether the fitting rows are known to be the thing, and meet every demand."""
    alternatives: Sequence[int] = ()
    """The rows of each of several things, any of which will do."""

    @property
    def has_the_thing(self) -> bool:
        """If not, its name may have been misread, and other goods may be what was meant."""
        return not any(each.is_naming for each in self.unmet)

    @property
    def deserving(self) -> int:
        """The rows that a firm wish may lift. With no type, a word in their prose is too little."""
        rows = bitset.without(self.named, self.breaking)
        if any(each.wishes and each.is_type for each in self.met):
            return rows
        return rows & bitset.union(each.rows.known for each in self.met if each.is_word) or rows

    def signals(self, *, is_kind_sure: bool, is_talk: bool) -> list[Signal]:
        """A bare query may be misread, so it sets the order only as far as it is borne out."""
        # A title with the name and the measure bears the query out, whatever its shelf.
        is_measured = any(w.dimension and w.about is not PRICE for d in self.met for w in d.wishes)
        is_sure = is_talk or (self.is_exact and (is_kind_sure or (is_measured and not self.unmet)))
        is_narrowed = not (self.unmet and all(each.is_type for each in self.met))
        steps = [
            (self.valued, "value_met" if is_kind_sure or is_talk else ""),
            (self.fitting, "all_met" if is_sure else "most_met" * is_narrowed),
            (self.best, "known_met" if is_sure else ""),
        ]
        return [Signal([Tier(rows, weight)]) for rows, weight in steps if weight and rows]

    def lacks(self, kind: int, rows: int, page: Sequence[int]) -> list[Lack]:
        """What can truly be said to be missing from the `rows` that pass the filters.

        The `page` may have it in a product that didn't seem to be of the kind. If the thing itself
        is missing, nothing else is worth saying.
        """
        types = [each.rows for each in self.met if each.wishes and each.is_type]
        words = {each.wishes[0].value for each in self.met if each.is_word}

        def is_missing(demand: Demand) -> bool:
            shown = bitset.union(1 << row for row in (page if demand.is_word else page[:_LEADERS]))
            # Any goods may have a colour, a word such as "bath", or the model that they fit.
            if demand.is_sort or demand.family in words:
                shown &= bitset.union(each.possible for each in types)
            elif types and demand.wishes[0].about is COLOR:
                shown &= bitset.union(each.known for each in types)
            shown |= rows & self.fitting
            if demand.rows.possible & shown:
                return False
            # Where few listings give a measure, one that has it may well be silent.
            stating = kind & demand.rows.breaking
            return not demand.wishes[0].is_number or _outnumber(stating, kind ^ stating)

        missing = [each for each in self.unmet if each.names and is_missing(each)]
        families = {each.family for each in missing}
        missing = [each for each in missing if each.wishes[0].value not in families]
        if thing := [each for each in missing if each.is_type]:
            return [Lack(thing[0].names, bool(thing[0].rows.known))]
        choices = (
            zip(d.wishes, d.options, strict=True) for d in self.met if d.wishes and d.is_type
        )
        if unsold := [[wish] for each in choices for wish, held in each if not held]:
            return [Lack(unsold, False)]  # Of "gloves or a hat", the shop may have only hats.
        missing = [each for each in missing if each.is_sort][:1] or missing
        sold = (bitset.union(each.options) & (-1 if each.family else kind) for each in missing)
        return [Lack(each.names, bool(rows)) for each, rows in zip(missing, sold, strict=True)]


def narrowed(demands: Sequence[Demand], kind: int, rows: int) -> Narrowing:
    """Two names said in one breath that no product has both of are two products."""
    found = _in_order(demands, kind, rows)
    turns = {each.turn for each in found.met if each.is_word}
    others = [d for d in found.unmet if d.is_word and d.turn in turns]
    if not (others := [each for each in others if each.rows.known & kind & rows]):
        choices = (each.options for each in found.met if len(each.options) > 1)
        return found._replace(alternatives=[each & found.fitting for each in next(choices, ())])
    second = _in_order(
        sorted(demands, key=lambda each: not (each in others or each.is_type)), kind, rows
    )
    named, valued, fitting, best = (a | b for a, b in zip(found[:4], second[:4], strict=True))
    unmet = [each for each in found.unmet if each in second.unmet]
    breaking, foreign = found.breaking & second.breaking, found.foreign & second.foreign
    both = found.fitting, second.fitting
    return Narrowing(named, valued, fitting, best, breaking, foreign, found.met, unmet, False, both)


def _in_order(demands: Sequence[Demand], kind: int, rows: int) -> Narrowing:
    """Narrow a `kind` by each demand in turn, unless that would leave none of the `rows`."""
    among = named = kind
    valued = breaking = foreign = 0
    met, unmet = [], []
    for demand in demands:
        left, (known, meeting, _, against) = among & rows, demand.rows
        is_thing = demand.is_naming and demand.names and not demand.family
        if is_thing and not left & known and _outnumber(left & against, left & meeting):
            # Among kitchen towels, one that mentions a bath is hardly a bath towel.
            demand, meeting = demand._replace(rows=Holders(0, 0, 0, against)), 0
        if not left & meeting:
            unmet.append(demand)
            nearest = -1 if demand.is_word or demand.is_type else demand.rows.possible
            nearest = among & nearest if left & nearest else among
            # Another model of the family is the nearest there is.
            nearest = nearest if demand.family else bitset.without(nearest, against)
            among = nearest if nearest & rows else among
        # A word that no such product is known by is in some prose by chance.
        elif not demand.is_loose or demand.names or kind & known & rows:
            met.append(demand)
            among &= meeting
            breaking |= against
            foreign |= against if demand.is_naming else 0
            valued = among if left & against and not demand.is_type else valued
        named = among if demand.is_naming else named
    best = among
    for demand in met:
        best = best & demand.rows.known if best & rows & demand.rows.known else best
    is_exact = all(best & rows & each.rows.known for each in met if each.is_naming and each.names)
    is_exact &= all(wish.need and not each.names for each in unmet for wish in each.wishes)
    return Narrowing(named, valued, among, best, breaking, foreign, met, unmet, is_exact)


def _outnumber(rows: int, others: int) -> bool:
    return rows.bit_count() > others.bit_count()
