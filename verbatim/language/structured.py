"""Wishes from a host that has already parsed the shopper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.index.facts import sizes_in
from verbatim.language.budgets import BudgetFinder
from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.wish import ALWAYS_FIRM, WORD, Wish, budget_label
from verbatim.text.tokens import words

TYPED = (
    "category", "color", "material", "size", "style",
    "brand", "budget", "feature", "use_case", "wearer",
)  # fmt: skip

Value = str | float | Sequence[Any] | None


def attribute_named(name: object, context: Context) -> str:
    """The attribute that a name such as "colour" or "price" stands for."""
    if not isinstance(name, str):
        raise VerbatimError(f"an attribute must be text, not {name!r}")
    vocabulary = context.index.vocabulary
    attribute = vocabulary.fields.get(vocabulary.normaliser.key(name), "")
    if attribute in TYPED:
        return attribute
    attribute = name if name in TYPED else " ".join(words(name))
    if attribute in (*TYPED, WORD) or context.index.facets.stating(attribute, ""):
        return attribute
    raise VerbatimError(
        f"unknown attribute {name!r}: use one of {', '.join(TYPED)} or {WORD}, "
        "or the name of a detail in the catalog"
    )


def wishes_for(attribute: str, value: Value, context: Context) -> list[Wish]:
    """The wishes for one value, or for alternatives given as a list or as "red or blue"."""
    values = [value]
    if attribute != "budget" and isinstance(value, (list, tuple)) and value:
        values = list(value)
    elif attribute in ("color", "material", "size") and isinstance(value, str):
        values = list(value.split(" or "))
    return [wish_for(attribute, each, context) for each in values]


def wish_for(attribute: str, value: Value, context: Context) -> Wish:
    """The wish that a shopper would make by giving `value` for `attribute`."""
    if attribute == "budget":
        low, high = _bounds(value, context)
        label = budget_label(low, high)
        return Wish(attribute, label, firm=low != high, turn=context.turn, low=low, high=high)
    if isinstance(value, bool) or not isinstance(value, (str, int, float)) or not words(str(value)):
        raise VerbatimError(f"a value for {attribute} must be a word or a number, not {value!r}")
    vocabulary, said = context.index.vocabulary, str(value).strip()
    terms = tuple(vocabulary.normaliser.terms(said))
    name = said
    concept = vocabulary.concepts.meanings.get(" ".join(terms))
    if attribute == "size":
        name = next(iter(sizes_in(said, vocabulary)), said)
    elif concept and concept.attribute == attribute:
        name = concept.name
    elif attribute == "wearer" and said not in vocabulary.relatives.values():
        if terms[-1] not in vocabulary.relatives:
            raise VerbatimError(f"unknown wearer {said!r}: use men, women, boys, girls or kids")
        name = vocabulary.relatives[terms[-1]]
    firm = attribute in ALWAYS_FIRM
    return Wish.of(vocabulary, attribute, name, firm=firm, turn=context.turn, said=said)


def _bounds(value: object, context: Context) -> tuple[float | None, float | None]:
    """A number is a cap, a pair is a range, and text is read as a shopper's answer."""
    if isinstance(value, str):
        sentence = Sentence(value, context.index, repair_typos=False)
        if numbers := sentence.numbers():
            for budget in BudgetFinder(sentence, context.index.vocabulary, "budget").find(numbers):
                return budget.low, budget.high
    pair = value if isinstance(value, (tuple, list)) else (None, value)
    given = [bound for bound in pair if bound is not None]
    sound = all(type(bound) in (int, float) and 0 <= bound < 1e18 for bound in given)
    if len(pair) != 2 or not given or not sound or given[0] > given[-1]:
        raise VerbatimError(
            f"a budget is a cap, a pair (low, high) or text such as 'under 80', not {value!r}"
        )
    low, high = (None if bound is None else float(bound) for bound in pair)
    return low, high
