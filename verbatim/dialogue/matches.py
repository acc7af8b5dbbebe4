"""Products as a caller gets them: each with its best variant, its link and its evidence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from verbatim.catalog.links import link, photo
from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.explaining import explained
from verbatim.dialogue.options import options_of
from verbatim.dialogue.reply import Evidence, Match
from verbatim.dialogue.turns import Dialogue
from verbatim.policy.state import Line, State


class Matches:
    """Makes the matches for one state, which is in words."""

    def __init__(self, state: State, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._stock = dialogue.policy.stock(state, dialogue.index)
        self._wishes = state.ledger.wishes

    def of(self, rows: Sequence[int], probabilities: Sequence[float] = ()) -> tuple[Match, ...]:
        index, template = self._dialogue.index, self._dialogue.config.link
        found = []
        for row, probability in zip(rows, probabilities or [0.0] * len(rows), strict=True):
            product = index.product_at(row)
            variant = self._stock.variant(row, product)
            evidence = partial(explained, row, variant, self._wishes, index)
            found.append(_match(product, variant, probability, evidence, template))
        return tuple(found)


def chosen(line: Line, dialogue: Dialogue) -> Match | None:
    """None while the line waits for an option, and once what it holds has left the catalog."""
    options = options_of(line.id, dialogue.index)
    if not (options and (variant := options.variant(line))):
        return None
    shown = variant if options.product.variants or variant.options else None
    match = _match(options.product, shown, 1.0, (), dialogue.config.link)
    return replace(match, quantity=line.quantity)


def _match(
    product: Product,
    variant: Variant | None,
    probability: float,
    evidence: tuple[Evidence, ...] | Callable[[], tuple[Evidence, ...]],
    template: str | None,
) -> Match:
    return Match(
        id=product.id,
        title=product.title,
        price=(variant or product).price,
        probability=probability,
        evidence=evidence,
        brand=product.brand,
        url=link(product, variant, template),
        image=photo(product, variant),
        # The index shares its products between callers, so each gets options of their own.
        variant=variant and replace(variant, options=dict(variant.options)),
    )
