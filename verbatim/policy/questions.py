"""Which question to put to a person, who may have no answer to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from verbatim.index.facts import TRAITS
from verbatim.index.index import Index
from verbatim.language.ledger import Ledger
from verbatim.language.wish import budget_label
from verbatim.policy.decision import Question
from verbatim.policy.information import entropy, gain_of_choices
from verbatim.script.card import ATTRIBUTES

# How often a shopper has something to say about each attribute, unprompted by options.
_ANSWERED = {
    "other": 1.0, "wearer": 0.9, "category": 0.9, "feature": 0.8, "material": 0.75, "style": 0.75,
    "size": 0.5, "budget": 0.45, "use_case": 0.35, "color": 0.3, "brand": 0.15,
}  # fmt: skip
_ANSWERED_FOR_A_DETAIL = 0.3
_ANSWERED_AGAIN = 0.2
_AFTER_A_SHRUG = 0.7
_MOST_OPTIONS = 4
_PATIENCE = 3  # After this many shrugs, a shopper would rather look than answer.
_WORTH_ASKING = 0.15


class Asked(NamedTuple):
    """How a question has gone so far. Only shrugs since its last answer are counted."""

    answers: int = 0
    shrugs: int = 0


class Questioner:
    """Weighs questions over the likeliest rows."""

    def __init__(
        self,
        index: Index,
        rows: Sequence[int],
        weights: Sequence[float],
        ledger: Ledger,
        history: Mapping[str, Asked],
        favour: Callable[[str], float],
    ) -> None:
        self._index = index
        self._rows = rows
        self._weights = weights
        self._ledger = ledger
        self._history = history
        self._favour = favour

    def for_contest(self) -> tuple[Question | None, float]:
        """One of the contract's ten, to be answered in the shopper's own words."""
        most = entropy(self._weights)
        best, best_gain = None, 0.0
        chances = {attribute: self._chance(attribute) for attribute in ATTRIBUTES}
        for attribute in sorted(chances, key=lambda a: (a != "other", -chances[a])):
            chance = chances[attribute]
            # No answer tells more than there is to know, and an open one may tell all of it.
            if chance and (best is None or chance * most > best_gain):
                gain = chance * (most if attribute == "other" else self._in_words(attribute, most))
                if best is None or gain > best_gain:
                    best, best_gain = Question(attribute), gain
        return best, best_gain

    def for_storefront(self, page: int) -> tuple[Question | None, float]:
        """A choice among a few values. Failing that the open question, if a page is too few."""
        if sum(asked.shrugs for asked in self._history.values()) >= _PATIENCE:
            return None, 0.0
        found = {name for row in self._rows for name in self._index.facets.values(row)}
        best, best_gain = None, _WORTH_ASKING
        if not self._ledger.wishes and self._chance("category"):
            options, gain = self._options("category")
            if len(options) > 1:
                return Question("category", options), gain
        for attribute in sorted({*found, "budget"}):
            # Picking from a list is easier than thinking of an answer.
            if chance := math.sqrt(self._chance(attribute)):
                options, gain = self._options(attribute)
                if len(options) > 1 and chance * gain > best_gain:
                    best, best_gain = Question(attribute, options), chance * gain
        if best:
            return best, best_gain
        most = entropy(self._weights)
        if (
            2**most > page
            and self._chance("other")
            and not self._history.get("other", Asked()).shrugs
        ):
            return Question("other"), most
        return None, 0.0

    def _chance(self, attribute: str) -> float:
        """How likely the shopper is to answer, times what the caller has learned or forbidden."""
        answers, shrugs = self._history.get(attribute, Asked())
        chance = _ANSWERED.get(attribute, _ANSWERED_FOR_A_DETAIL) * self._favour(attribute)
        if attribute == "other":
            return chance * (1.0, _AFTER_A_SHRUG, 0.0)[min(shrugs, 2)]
        if attribute in TRAITS:
            return 0.0 if shrugs else chance * _ANSWERED_AGAIN**answers
        return 0.0 if shrugs or answers or self._ledger.wanted(attribute) else chance

    def _in_words(self, attribute: str, most: float) -> float:
        """The gain of an answer in words, which also tells about rows that state no value."""
        choices = self._choices(attribute)
        gain, _ = gain_of_choices(self._weights, choices)
        silent = math.fsum(
            w for w, values in zip(self._weights, choices, strict=True) if not values
        )
        return min(gain + silent / (math.fsum(self._weights) or 1.0), most)

    def _options(self, attribute: str) -> tuple[tuple[str, ...], float]:
        choices = self._choices(attribute)
        _, totals = gain_of_choices(self._weights, choices)
        offered = sorted(totals, key=lambda value: (-round(totals[value], 12), value))

        def key(value: str) -> tuple[str, ...]:
            return tuple(term for term in self._index.vocabulary.spoken(value) if term != "and")

        spellings = {key(value): value for value in reversed(offered[: 2 * _MOST_OPTIONS])}
        offered = [value for value in offered if spellings.get(key(value)) == value][:_MOST_OPTIONS]
        if attribute == "budget":
            offered.sort(key=lambda label: ("under" not in label, "over" in label))
        kept = [[value for value in values if value in offered] for values in choices]
        return tuple(offered), gain_of_choices(self._weights, kept)[0]

    def _choices(self, attribute: str) -> list[list[str]]:
        """The answers that each row's shopper could give, beyond what has been said."""
        if attribute == "budget":
            return self._price_bands()
        said = {word for wish in self._ledger.wishes for word in (wish.value, *wish.value.split())}
        values = (self._index.facets.values(row).get(attribute, ()) for row in self._rows)
        return [[value for value in stated if value not in said] for stated in values]

    def _price_bands(self) -> list[list[str]]:
        """Each row's band, with round edges that split the known prices about in three."""
        prices = [self._index.facets.price(row) for row in self._rows]
        known = sorted((p, w) for p, w in zip(prices, self._weights, strict=True) if p)
        reached = list(accumulate(weight for _, weight in known))
        thirds = (
            next(
                p
                for (p, _), upto in zip(known, reached, strict=True)
                if upto >= share * reached[-1]
            )
            for share in (1 / 3, 2 / 3)
            if known
        )
        edges = sorted(set(map(_rounded_up, thirds)))
        bands = list(zip([None, *edges], [*edges, None], strict=True))
        return [
            [next(budget_label(*band) for band in bands if price <= (band[1] or math.inf))]
            if price and edges
            else []
            for price in prices
        ]


def _rounded_up(price: float) -> float:
    step = max(10.0 ** math.floor(math.log10(price)) / 2, 1.0)
    return math.ceil(price / step) * step
