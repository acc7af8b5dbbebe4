"""Acting only on what is sure. An unsure wish only ranks, and an unsure change waits for a yes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.nlu.acts import Act, Choose, Empty, Reconsider, Refuse, Want, Withdraw
from verbatim.nlu.context import Context
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import FEATURE, TYPE, WORD


def weighed(acts: Sequence[Act], context: Context) -> tuple[list[Act], tuple[Act, ...]]:
    """The acts to apply now, and those to hold until the shopper confirms them.

    Changes to the basket stand or fall together, so that half of a swap is never made.
    """
    doubts_basket = any(_changes_basket(act, context) and not act.is_sure for act in acts)
    applied: list[Act] = []
    held: list[Act] = []
    for act in acts:
        if _changes_basket(act, context):
            (held if doubts_basket else applied).append(act)
        elif isinstance(act, (Want, Refuse)) and act.wish:
            wish = _as_sure_as(act, act.wish, context)
            applied.append(act if wish is act.wish else replace(act, wish=wish))
        elif act.is_sure or not isinstance(act, (Refuse, Withdraw, Reconsider)):
            applied.append(act)
        elif isinstance(act, Refuse) or (isinstance(act, Withdraw) and _starts_over(act)):
            held.append(act)
        elif isinstance(act, Withdraw) and not act.starts_afresh:
            applied.append(replace(act, lasting=False))
    if any(isinstance(act, Withdraw) for act in held):  # What came with it would go with the rest.
        held += [act for act in applied if isinstance(act, (Want, Refuse)) and act.wish]
    return applied, tuple(held)


def _changes_basket(act: Act, context: Context) -> bool:
    if isinstance(act, Choose) and (act.about or type(act) is Choose):
        return bool(act.about)  # Without a product, it gets a question in any case.
    return isinstance(act, (Choose, Empty)) and bool(context.chosen)


def _starts_over(act: Withdraw) -> bool:
    """If they may only have moved on, the new product type takes care of it."""
    return act.starts_afresh and not act.implied


def _as_sure_as(act: Act, wish: Wish, context: Context) -> Wish:
    is_free_of = wish.firm and wish.about is FEATURE  # Hiding a safe product is the lesser harm.
    is_allergen = is_free_of and context.index.vocabulary.substances.knows(wish.terms)
    if (wish.allergy or is_allergen) and not wish.wanted:
        return replace(wish, firm=True, tentative=False, lasting=wish.lasting and act.is_sure)
    if act.is_sure and not wish.tentative:
        return wish
    if wish.tentative and not (wish.firm or wish.lasting or wish.revision or wish.about is TYPE):
        return wish
    if wish.about is TYPE:
        said = wish.said or wish.value
        wish = replace(wish, attribute=WORD.name, value=said, said=said)
    return replace(wish, tentative=True, firm=False, lasting=False, revision=0)
