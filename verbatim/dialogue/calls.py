"""The acts of a host's structured calls. They are those that a shopper's words would make."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from verbatim.catalog.currencies import possible_currencies
from verbatim.catalog.product import Product
from verbatim.dialogue.arguments import EXCLUDED, checked_count
from verbatim.dialogue.basket import MOST_OF_ONE, Basket
from verbatim.errors import VerbatimError
from verbatim.index.extract.details import YES
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Act, Amend, Choose, Confirm, Shrug, Sort, Unchoose, Withdraw, stating
from verbatim.nlu.context import Context
from verbatim.nlu.ledger import MOST_WISHES, Ledger
from verbatim.nlu.structured import Value, host_attribute, wishes_for
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.questions import OPEN
from verbatim.policy.state import State
from verbatim.ranking.typed import is_hard
from verbatim.text.attributes import NUMBER, PRICE, SIZE, TYPE, WORD

_MOST_NAMED = 20


def opening_state(leanings: Mapping[str, float], index: Snapshot) -> State:
    """Standing exclusions are wishes from before the first turn, which the shopper can lift."""
    tastes = {leaning: strength for leaning, strength in leanings.items() if strength != EXCLUDED}
    context, excluded = Context(index, turn=0), sorted(leanings.keys() - tastes.keys())
    _check_room(len(excluded))
    refusals = [_exclusion(leaning, context) for leaning in excluded]
    return State(ledger=Ledger().hear(refusals, index), leanings=tastes)


def want(name: str, value: Value, firm: bool | None, instead: bool, context: Context) -> list[Act]:
    attribute, wishes = host_attribute(name, context), wishes_for(name, value, context)
    if attribute is PRICE and isinstance(value, str) and possible_currencies(value):
        wishes = [replace(wish, currency=wish.currency or value) for wish in wishes]
    if firm is not None:
        wishes = [replace(wish, firm=firm) for wish in wishes]
    if not instead or attribute is TYPE:  # A new type replaces the old in any case.
        return _stating(wishes, context)
    _check_room(sum(old.attribute != attribute.name for old in context.ledger.heard) + len(wishes))
    return [Withdraw(attribute=attribute.name), *stating(wishes)]


def exclude(name: str, value: Value, lasting: bool, context: Context) -> list[Act]:
    if host_attribute(name, context) is PRICE:
        raise VerbatimError("a budget can't be excluded; ask for the range you want instead")
    wishes = wishes_for(name, value, context)
    return _stating([replace(w, wanted=False, firm=True, lasting=lasting) for w in wishes], context)


def retract(name: str, value: Value, lasting: bool, context: Context) -> list[Act]:
    """A wish can be retracted as the ledger lists it, even if `want` would not take that."""
    heard = context.ledger.heard
    if not any(wish.attribute == name for wish in heard):
        name = host_attribute(name, context).name
    if value is None:
        return [Withdraw(attribute=name, lasting=lasting)]
    listed = [wish for wish in heard if (wish.attribute, wish.value) == (name, value)]
    return [Withdraw(wish, lasting=lasting) for wish in listed or wishes_for(name, value, context)]


def answer(value: Value, state: State, context: Context) -> list[Act]:
    last, asked = context.last, context.asked or OPEN
    if state.held:
        return [Confirm(value is True or value == YES)]
    if value is None:
        return [Shrug()]
    if last and not last.about and isinstance(value, str):
        place = context.options.index(value)
        return [last.meaning(last.among[place : place + 1])]
    if waiting := Basket(state, context.index).asked():
        if isinstance(value, bool):
            return [Confirm(value)]
        if not isinstance(value, (str, int, float)):
            raise VerbatimError(f"the {asked} must be one word or number, not {value!r}")
        return [Amend((waiting[0].id,), text=str(value))]
    if asked == OPEN:
        raise VerbatimError(f"the answer to an open question must be text, not {value!r}")
    return _stating(wishes_for(asked, value, context), context)


def choose(
    product: Product, size: str | None, variant: str | None, quantity: int | None, context: Context
) -> list[Act]:
    if quantity is not None:
        checked_count("quantity", quantity, 1, MOST_OF_ONE)
    if variant is None:
        wishes = () if size is None else wishes_for(SIZE.name, size, context)
        text = size if isinstance(size, str) else ""
        return [Choose((product.id,), wishes=tuple(wishes), quantity=quantity, text=text)]
    if size is not None:
        raise VerbatimError("give a size or a variant, not both")
    found = next((each for each in product.variants if each.id == variant), None)
    if found is None:
        raise VerbatimError(f"{product.id!r} has no variant {variant!r}")
    if found.available is False:
        raise VerbatimError(f"the variant {variant!r} is sold out")
    return [Choose((product.id,), variant=variant, quantity=quantity)]


def unchoose(id_: str, state: State) -> list[Act]:
    """It needs no catalog, so that a line can go after its product has."""
    for line in state.basket:
        if id_ in (line.id, line.variant):
            return [Unchoose((line.id,), variant=None if id_ == line.id else id_)]
    raise VerbatimError(f"no chosen product or variant has the id {id_!r}")


def sort(name: str | None, descending: bool, context: Context) -> list[Act]:
    if name is None:
        return [Sort(None)]
    attribute, schema = host_attribute(name, context), context.index.schema
    if attribute.kind == NUMBER:
        return [Sort(attribute.name, descending)]
    if measure := schema.measure(attribute.name, context.goods or context.index.alive):
        return [Sort(measure.name, descending)]
    numeric = [each.name for each in schema.attributes() if each.kind == NUMBER][:_MOST_NAMED]
    raise VerbatimError(f"{name!r} is not a number; sort by one of {', '.join(numeric)}")


def question(asked: Question | str | None, context: Context) -> Question | None:
    """A host's question, under the schema's name for its attribute."""
    asked = Question(asked) if isinstance(asked, str) else asked
    if asked is None:
        return None
    options = asked.options if isinstance(asked, Question) else None
    if not isinstance(options, (list, tuple)) or not all(isinstance(each, str) for each in options):
        raise VerbatimError(f"a question is an attribute's name or a Question, not {asked!r}")
    checked_count("the number of options", len(options), 0)
    name = OPEN if asked.attribute == OPEN else host_attribute(asked.attribute, context).name
    return Question(name, tuple(options))


def _exclusion(leaning: str, context: Context) -> Wish:
    name, value = leaning.split("=", 1) if "=" in leaning else (WORD.name, leaning)
    if name == PRICE.name:
        raise VerbatimError("a leaning can't exclude a budget")
    wish = context.wish(name, value, said=value, wanted=False, firm=True)
    # A profile doesn't say why, so a known allergen is taken for an allergy.
    return replace(wish, lasting=True, allergy=is_hard(wish, context.index))


def _stating(wishes: list[Wish], context: Context) -> list[Act]:
    _check_room(len(context.ledger.heard) + len(wishes))
    return stating(wishes)


def _check_room(count: int) -> None:
    if count > MOST_WISHES:
        raise VerbatimError(
            f"a conversation may hold {MOST_WISHES} wishes; retract some, or start a new session"
        )
