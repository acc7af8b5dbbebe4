"""Closing the sale: a choice is complete once its size is known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.catalog.product import Product, Variant
from verbatim.index.extract.details import DetailReader
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Choose
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import Pick, State
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import SIZE, WORD


class Choice(NamedTuple):
    """`pick` is None until the product can be bought. `sizes` are still to be chosen from."""

    product: Product
    pick: Pick | None
    sizes: Sequence[str] = ()
    lacking: Sequence[Wish] = ()
    """What was asked for with the choice, and can't be had."""


def choose(row: int, act: Choose, standing: Sequence[Wish], index: Snapshot) -> Choice:
    """What is said with the choice outweighs the wishes that stand."""
    product = index.product_at(row)
    if product.available is False:
        return Choice(product, None)
    if act.variant:
        return Choice(product, Pick(product.id, act.variant))
    said = [replace(wish, firm=True) for wish in act.wishes]
    overruled = {wish.attribute for wish in said} - {WORD.name}
    standing = [wish for wish in standing if wish.attribute not in overruled]
    if product.variants:
        return _of_variants(row, product, said, standing, index)
    return _of_plain(row, product, [*standing, *said], index)


def with_choices(state: State, act: Choose, choices: Sequence[Choice]) -> State:
    """The state with the picks made, and with the question of a size that is still open."""
    picks = [choice.pick for choice in choices if choice.pick]
    sized = {pick.id for pick in picks if pick.size}
    kept = [old for old in state.chosen if old not in picks and (old.size or old.id not in sized)]
    state = state._replace(chosen=(*kept, *picks), question=None, last=None)
    if not (waiting := [choice for choice in choices if choice.sizes]):
        return state
    can_be_had = not any(choice.lacking for choice in choices)
    wishes = tuple(wish for wish in act.wishes if can_be_had and wish.about is not SIZE)
    return state._replace(
        question=Question(SIZE.name, tuple(waiting[0].sizes)),
        last=Choose(tuple(choice.product.id for choice in waiting), wishes=wishes),
    )


def variant_of(pick: Pick, product: Product, index: Snapshot) -> Variant | None:
    """A product that only lists its sizes gets a variant made up for the one picked."""
    if not pick.size:
        return next((each for each in product.variants if each.id == pick.variant), None)
    return Variant(
        id=product.id,
        sku=product.sku,
        options={_size_name(product.details, index) or SIZE.name: pick.size},
        price=product.price,
        regular_price=product.regular_price,
        available=product.available,
        barcode=product.barcode,
        availability=product.availability,
    )


def _of_plain(row: int, product: Product, wishes: Sequence[Wish], index: Snapshot) -> Choice:
    """With no variants there is nothing to wait for, so it is picked even while a size is open."""
    listed = product.details.get(_size_name(product.details, index), "")
    sizes = [size.strip() for size in listed.split(",")]
    if len(sizes) == 1:
        return Choice(product, Pick(product.id))
    for wish in reversed(wishes):
        if wish.about is SIZE and wish.wanted and index.facets.having(*wish.concept) >> row & 1:
            return Choice(product, Pick(product.id, size=wish.value))
    return Choice(product, Pick(product.id), sizes)


def _of_variants(
    row: int, product: Product, said: list[Wish], standing: list[Wish], index: Snapshot
) -> Choice:
    name = _size_name(product.variants[0].options, index)
    if not Stock(said, index, sold_out=False).buyable(1 << row):
        in_stock = (variant for variant in product.variants if variant.available is not False)
        return Choice(product, None, _values(name, in_stock), lacking=said)
    stock = Stock([*standing, *said], index, sold_out=False)
    if not stock.buyable(1 << row):  # The shopper has chosen it in spite of what they asked for.
        relaxed = [replace(wish, firm=False) for wish in standing if wish.about is not SIZE]
        stock = Stock([*relaxed, *said], index, sold_out=False)
    sizes = _values(name, stock.variants(row, product))
    # The last size left is not the shopper's size until they say so.
    is_assumed = len(_values(name, product.variants)) > 1 and not _has_a_size(stock, sizes)
    if len(sizes) > 1 or (sizes and is_assumed):
        return Choice(product, None, sizes)
    variant = stock.variant(row, product)
    return Choice(product, Pick(product.id, variant.id if variant else None))


def _has_a_size(stock: Stock, sizes: Sequence[str]) -> bool:
    """Whether some wish gives a size: as one, as a measure, or by a name such as "queen"."""
    wanted = (wish for wishes, _ in stock.verdicts for wish in wishes if wish.wanted)
    names = set(map(str.lower, sizes))
    return any(w.about is SIZE or w.dimension or w.value.lower() in names for w in wanted)


def _size_name(details: Mapping[str, str], index: Snapshot) -> str:
    """What a listing calls its size, such as "Shoe Size". Empty if it has none."""
    role = DetailReader(index.vocabulary).role
    return next((name for name in details if role(name) == SIZE.name), "")


def _values(name: str, variants: Iterable[Variant]) -> list[str]:
    return list(dict.fromkeys(filter(None, (variant.options.get(name) for variant in variants))))
