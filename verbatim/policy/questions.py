"""Which question to put to a person, who may have no answer to it."""

from __future__ import annotations

import math
from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

from verbatim.index import bitset
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, remembered
from verbatim.policy.decision import Question
from verbatim.policy.information import entropy, gain_of_choices
from verbatim.policy.options import MOST_OPTIONS, bands, offered
from verbatim.policy.state import Asked, State
from verbatim.policy.wordlists import terms_of, words_of
from verbatim.text.attributes import (
    BUILT_IN,
    COLOR,
    FLAG,
    MATERIAL,
    NUMBER,
    PRICE,
    SIZE,
    STYLE,
    TYPE,
    Attribute,
)
from verbatim.text.sizes import scale_of
from verbatim.text.tokens import number

OPEN = "other"
"""The question that any wish answers."""

_ANSWERED_AGAIN = 0.2
_AFTER_A_SHRUG = 0.7
_PATIENCE = 3  # After this many shrugs, a shopper would rather look than answer.
_WORTH_ASKING = 0.15
_STATED_ENOUGH = 0.25
_OF_DURABLES = (COLOR.name, MATERIAL.name, STYLE.name)
_MOST_BITS = math.log2(MOST_OPTIONS) + 1e-6  # With room for rounding.


class Questioner:
    """Weighs questions over the likeliest rows."""

    def __init__(
        self,
        index: Snapshot,
        rows: Sequence[int],
        weights: Sequence[float],
        state: State,
        favour: Callable[[str], float],
    ) -> None:
        self._index = index
        self._rows = rows
        self._weights = weights
        self._ledger = state.ledger
        self._history = state.history
        self._order = state.order
        self._favour = favour

    def for_a_page(self, page: int) -> tuple[Question | None, float]:
        """A choice among a few values. Failing that the open question, if a page is too few."""
        if sum(asked.shrugs for asked in self._history.values()) >= _PATIENCE:
            return None, 0.0
        if found := self.with_options(1):
            return Question(found[0].attribute, found[0].options), found[0].gain
        most = entropy(self._weights)
        is_open = 2**most > page and self._chance(OPEN) and OPEN not in self._history
        return (Question(OPEN), most) if is_open else (None, 0.0)

    def with_options(self, count: int) -> list[Question]:
        """The best few of those that have not been put before and are worth it."""
        found: list[Question] = []
        for ceiling in sorted(filter(self._is_worth_asking, self._ceilings()), key=self._rank):
            if len(found) >= count and self._rank(found[count - 1]) < self._rank(ceiling):
                break
            name = ceiling.attribute
            options, bits = self._options(self._index.schema.attribute(name))
            question = Question(name, options, bits * self._worth(name))
            if len(options) > 1 and self._is_worth_asking(question):
                insort(found, question, key=self._rank)
        return found[:count]

    def _ceilings(self) -> Iterator[Question]:
        """Each question that may be put, with the most that it could gain.

        Only the rows that state a value can answer, and a few options can tell only so much.
        """
        stating, whole = {PRICE.name: 0.0}, math.fsum(self._weights) or 1.0
        for weight, values in zip(self._weights, self._values, strict=True):
            for name in values:
                stating[name] = stating.get(name, 0.0) + weight
        for name in stating.keys() - self._history.keys():
            if (worth := self._worth(name)) and self._matters(name, stating[name] / whole):
                is_number = self._index.schema.attribute(name).kind == NUMBER
                share = 1.0 if is_number else stating[name] / whole  # A title may give a number.
                yield Question(name, gain=_MOST_BITS * share * worth)

    def _matters(self, name: str, share: float) -> bool:
        """Whether an attribute, which this share of the rows state, is one to choose these by."""
        index = self._index
        if name in _OF_DURABLES and self._are_consumed:  # Unless it is on offer, as a shade is.
            offered = index.offers.rows_of(index.offers.facets.stating(name))
            return self._share_of(offered) > 1 / 2
        is_common = share >= _STATED_ENOUGH or name in (PRICE.name, TYPE.name)
        return is_common and _can_be_asked(name, index)

    def _share_of(self, rows: int) -> float:
        held = compress(self._weights, bitset.holds(rows, self._rows))
        return math.fsum(held) / (math.fsum(self._weights) or 1.0)

    def _worth(self, name: str) -> float:
        """Of a bit. Picking from a list is easier than thinking of an answer."""
        return math.sqrt(self._chance(name)) * _aptness(name, self._index)

    def _is_worth_asking(self, question: Question) -> bool:
        return question.gain > _WORTH_ASKING or self._comes_first(question)

    def _rank(self, question: Question) -> tuple[bool, float, str]:
        return not self._comes_first(question), -question.gain, question.attribute

    def _comes_first(self, question: Question) -> bool:
        return question.attribute == TYPE.name and not self._ledger.wishes

    def _chance(self, name: str) -> float:
        """How likely the shopper is to answer, times what the caller has learned or forbidden."""
        answers, shrugs = self._history.get(name, Asked())
        if name == OPEN:
            return self._favour(name) * (1.0, _AFTER_A_SHRUG, 0.0)[min(shrugs, 2)]
        attribute = self._index.schema.attribute(name)
        chance = attribute.answered * self._favour(name)
        if not attribute.exclusive:
            return 0.0 if shrugs else chance * _ANSWERED_AGAIN**answers
        return 0.0 if shrugs or answers or name in self._settled else chance

    def _options(self, attribute: Attribute) -> tuple[tuple[str, ...], float]:
        choices = self._choices(attribute)
        _, totals = gain_of_choices(self._weights, choices)
        # Goods are made to a few lengths or volumes, but each weighs what it happens to.
        is_stepped = 0 < len(totals) <= MOST_OPTIONS and not (
            attribute.dimension == "mass" and any("." in value for value in totals)
        )
        # The 10 of "Windows 10" measures nothing.
        is_named = not attribute.unit and any(value[0].isalpha() for value in totals)
        if attribute.kind == NUMBER and not (is_stepped or is_named):
            labels, choices = self._bands(attribute)
            options = [label for label in labels if [label] in choices]
        else:
            options = offered(totals, attribute, self._index)
        if attribute is SIZE and len(set(map(scale_of, options))) > 1:
            return (), 0.0  # The goods are of several kinds.
        if attribute.kind == NUMBER and all(option[0].isdigit() for option in options):
            options.sort(key=lambda option: number(self._index.vocabulary.spoken(option)[0]) or 0)
        kept = [values and [value for value in values if value in options] for values in choices]
        return tuple(options), gain_of_choices(self._weights, kept)[0]

    def _choices(self, attribute: Attribute) -> list[list[str]]:
        """The answers that each row's shopper could give, beyond what has been said."""
        name, said = attribute.name, self._said
        return [
            [value for value in values[name] if value not in said] if name in values else []
            for values in self._values
        ]

    def _bands(self, attribute: Attribute) -> tuple[list[str], list[list[str]]]:
        return bands(attribute, self._rows, self._weights, self._index)

    @lazy
    def _values(self) -> list[dict[str, list[str]]]:
        return list(map(self._index.facets.values, self._rows))

    @lazy
    def _are_consumed(self) -> bool:
        return self._share_of(_consumed(self._index)) > 1 / 2

    @lazy
    def _said(self) -> set[str]:
        return {word for wish in self._ledger.wishes for word in (wish.value, *wish.value.split())}

    @lazy
    def _settled(self) -> set[str]:
        """The attributes that have been spoken of, by name or as a yes-or-no detail is."""
        wishes = [wish for wish in self._ledger.wishes if not wish.tentative]
        named = {name for wish in wishes for name in (wish.value, wish.said)}
        ordered_by = self._order and self._order.attribute
        return {wish.attribute for wish in wishes if wish.wanted} | named | {ordered_by or ""}


@remembered(512)
def _can_be_asked(name: str, index: Snapshot) -> bool:
    """Nobody shops by a code, a flag or a list of ingredients."""
    if name in BUILT_IN:
        return True
    is_flag = index.schema.attribute(name).kind == FLAG
    terms = index.vocabulary.spoken(name)
    is_count = terms[:2] == index.vocabulary.spoken("number of")
    return not is_flag and (is_count or terms_of("unasked", index.vocabulary).isdisjoint(terms))


@remembered(1)
def _consumed(index: Snapshot) -> int:
    """The rows of goods that are used up, such as toothpaste."""
    nouns = map(index.vocabulary.normaliser.noun, words_of("consumed"))
    stating = map(index.facets.stating, words_of("consumed_details"))
    return bitset.union([*stating, *(index.facets.having(NOUN, noun) for noun in nouns)])


@remembered(512)
def _aptness(name: str, index: Snapshot) -> float:
    """More for a detail that only goods like these have, as drills have a voltage."""
    if name in BUILT_IN:
        return 1.0
    return 1.5 - min(index.schema.stating(name).bit_count() / index.count * 2, 0.6)
