"""The acts of a host's structured calls. They are those that a shopper's words would make."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from verbatim.dialogue.arguments import EXCLUDED, checked_count
from verbatim.errors import VerbatimError
from verbatim.index.snapshot import Snapshot
from verbatim.language.acts import Act, Choose, Shrug, Sort, Withdraw, stating
from verbatim.language.context import Context
from verbatim.language.ledger import MOST_WISHES, Ledger
from verbatim.language.nouns import standing_goods
from verbatim.language.structured import Value, attribute_named, wishes_for
from verbatim.language.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.questions import OPEN
from verbatim.policy.state import State
from verbatim.text.attributes import NUMBER, PRICE, SIZE, TYPE, WORD


def opening_state(leanings: Mapping[str, float], index: Snapshot) -> State:
    """Standing exclusions are wishes from before the first turn, which the shopper can lift."""
    tastes = {leaning: strength for leaning, strength in leanings.items() if strength != EXCLUDED}
    context, refusals = Context(index, turn=0), []
    for leaning in sorted(leanings.keys() - tastes.keys()):
        name, _, value = leaning.partition("=") if "=" in leaning else (WORD.name, "", leaning)
        refusals.append(
            context.wish(name, value, said=value, wanted=False, firm=True, lasting=True)
        )
    if any(wish.about is PRICE for wish in refusals):
        raise VerbatimError("a leaning can't exclude a budget")
    return State(ledger=Ledger().hear(_within_limit(refusals, context), index), leanings=tastes)


def want(name: str, value: Value, firm: bool | None, instead: bool, context: Context) -> list[Act]:
    attribute = attribute_named(name, context)
    wishes = [
        w if firm is None else replace(w, firm=firm) for w in wishes_for(name, value, context)
    ]
    if instead and attribute is not TYPE:
        return [Withdraw(attribute=attribute.name), *stating(wishes)]
    return stating(_within_limit(wishes, context))


def exclude(name: str, value: Value, lasting: bool, context: Context) -> list[Act]:
    if attribute_named(name, context) is PRICE:
        raise VerbatimError("a budget can't be excluded; ask for the range you want instead")
    wishes = _within_limit(wishes_for(name, value, context), context)
    return stating([replace(wish, wanted=False, firm=True, lasting=lasting) for wish in wishes])


def retract(name: str, value: Value, context: Context) -> list[Act]:
    heard = context.ledger.heard
    if not any(wish.attribute == name for wish in heard):
        name = attribute_named(name, context).name
    if value is None:
        return [Withdraw(attribute=name)]
    listed = [wish for wish in heard if (wish.attribute, wish.value) == (name, value)]
    return [Withdraw(wish) for wish in listed or wishes_for(name, value, context)]


def answer(value: Value, context: Context) -> list[Act]:
    last, asked = context.last, context.asked or OPEN
    if value is None:
        return [Shrug()]
    if last and not last.about and isinstance(value, str):
        return [replace(last, about=last.among[context.options.index(value) :][:1], among=())]
    if asked == OPEN:
        raise VerbatimError(f"the answer to an open question must be text, not {value!r}")
    wishes = wishes_for(asked, value, context)
    if isinstance(last, Choose):
        return [replace(last, wishes=(*last.wishes, *wishes))]
    return stating(_within_limit(wishes, context))


def size(value: str | None, context: Context) -> tuple[Wish, ...]:
    return () if value is None else tuple(wishes_for(SIZE.name, value, context))


def sort(name: str | None, descending: bool, context: Context) -> list[Act]:
    if name is None:
        return [Sort(None)]
    attribute, schema = attribute_named(name, context), context.index.schema
    if attribute.kind != NUMBER:
        measure = schema.measure(attribute.name, standing_goods(context) or context.index.alive)
        numeric = [each.name for each in schema.attributes() if each.kind == NUMBER]
        if measure is None:
            raise VerbatimError(
                f"{name!r} is not a number; sort by one of {', '.join(numeric[:20])}"
            )
        attribute = measure
    return [Sort(attribute.name, descending)]


def question(asked: Question | str | None, context: Context) -> Question | None:
    """A host's question, under the schema's name for its attribute."""
    asked = Question(asked) if isinstance(asked, str) else asked
    if asked is None:
        return None
    options = asked.options if isinstance(asked, Question) else None
    if not isinstance(options, (list, tuple)) or not all(isinstance(each, str) for each in options):
        raise VerbatimError(f"a question is an attribute's name or a Question, not {asked!r}")
    checked_count("the number of options", len(options), 0)
    name = OPEN if asked.attribute == OPEN else attribute_named(asked.attribute, context).name
    return Question(name, tuple(options))


def _within_limit(wishes: list[Wish], context: Context) -> list[Wish]:
    if len(context.ledger.heard) + len(wishes) > MOST_WISHES:
        raise VerbatimError(
            f"a conversation may hold {MOST_WISHES} wishes; retract some, or start a new session"
        )
    return wishes
