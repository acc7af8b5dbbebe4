"""Closing the sale: a choice is complete once its size is known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.belief.stock import Stock
from verbatim.catalog.product import Product
from verbatim.index.snapshot import Snapshot
from verbatim.language.wish import Wish
from verbatim.policy.state import Pick
from verbatim.text.attributes import SIZE, WORD

_SIZE_OPTION = "Size"


class Choice(NamedTuple):
    """`pick` is None until the product can be bought. `sizes` are still to be chosen from."""

    product: Product
    pick: Pick | None
    sizes: Sequence[str] = ()
    lacking: Sequence[Wish] = ()
    """What was asked for with the choice, and can't be had."""


def choose(row: int, said: Sequence[Wish], standing: Sequence[Wish], index: Snapshot) -> Choice:
    """What is `said` with the choice outweighs the wishes that stand."""
    product = index.product_at(row)
    if product.available is False:
        return Choice(product, None)
    said = [replace(wish, firm=True) for wish in said]
    overruled = {wish.attribute for wish in said} - {WORD.name}
    wishes = [*(wish for wish in standing if wish.attribute not in overruled), *said]
    if not product.variants:
        sizes = [size.strip() for size in product.details.get(_SIZE_OPTION, "").split(",")]
        wanted = [
            w.value
            for w in wishes
            if w.about is SIZE and w.wanted and index.facets.having(*w.concept) >> row & 1
        ]
        size = wanted[-1] if wanted and len(sizes) > 1 else None
        return Choice(
            product, Pick(product.id, size=size), sizes if len(sizes) > 1 and not size else ()
        )
    stock = Stock(wishes, index, sold_out=False)
    if not Stock(said, index, sold_out=False).buyable(1 << row):
        in_stock = (
            v.options.get(_SIZE_OPTION) for v in product.variants if v.available is not False
        )
        return Choice(product, None, list(dict.fromkeys(filter(None, in_stock))), said)
    if not stock.buyable(1 << row):
        stock = Stock(
            [
                w if w in said else replace(w, firm=False)
                for w in wishes
                if w in said or w.about is not SIZE
            ],
            index,
            sold_out=False,
        )
    sizes = list(
        dict.fromkeys(
            filter(None, (v.options.get(_SIZE_OPTION) for v in stock.variants(row, product)))
        )
    )
    is_sized = any(
        w.about is SIZE or (w.is_number and w.dimension) or w.value.lower() in map(str.lower, sizes)
        for c, _ in stock.verdicts
        for w in c
        if w.wanted
    )
    every = {variant.options.get(_SIZE_OPTION) for variant in product.variants}
    if len(sizes) > 1 or (sizes and len(every) > 1 and not is_sized):
        return Choice(product, None, sizes)
    variant = stock.variant(row, product)
    return Choice(product, Pick(product.id, variant and variant.id))
