"""How many of the products that fit have each value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.belief import typed
from verbatim.belief.stock import Stock
from verbatim.errors import VerbatimError
from verbatim.index import bitset
from verbatim.language.context import Context
from verbatim.language.structured import wishes_for
from verbatim.language.wish import Wish
from verbatim.policy.options import bands
from verbatim.text.attributes import NUMBER, Attribute


def facet(attribute: Attribute, rows: int, context: Context, sold_out: bool) -> dict[str, int]:
    """The values that the rows state, the commonest first. A price has bands, in order."""
    index = context.index
    counts = index.schema.value_counts(attribute.name, rows)
    if attribute.kind == NUMBER and not counts:
        members = bitset.members(rows)
        labels, own = bands(attribute, members, [1.0] * len(members), index)
        return {label: count for label in labels if (count := own.count([label]))}
    if attribute.name in index.offers.facets.attributes:
        stocked = zip(
            counts,
            option_counts(attribute.name, list(counts), rows, context, sold_out),
            strict=True,
        )
        counts = dict(
            sorted(((v, n) for v, n in stocked if n), key=lambda item: (-item[1], item[0]))
        )
    return counts


def option_counts(
    name: str, options: Sequence[str], rows: int, context: Context, sold_out: bool
) -> tuple[int, ...]:
    """For each option, how many of the rows could be bought with it."""
    index, counts = context.index, []
    for option in options:
        try:
            wishes: list[Wish] = [
                replace(w, firm=True)
                for w in wishes_for(
                    name,
                    [option] if index.schema.attribute(name).kind != NUMBER else option,
                    context,
                )
            ]
        except VerbatimError:
            wishes = [context.wish(name, option, firm=True)]
        stock = Stock([*context.ledger.wishes, *wishes], index, sold_out=sold_out)
        counts.append(stock.buyable(rows & typed.verdict(wishes[0], index).meeting).bit_count())
    return tuple(counts)
