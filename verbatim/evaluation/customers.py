"""The simulated customers: the benchmark's script, and a shopper with words of their own."""

from __future__ import annotations

import random
from typing import Protocol

from verbatim.catalog.product import Row
from verbatim.evaluation.records import Override, Record, Shopper
from verbatim.evaluation.stress import LEVELS, Level, Voice
from verbatim.script.card import ATTRIBUTES, Card, attribute_of, card_of, category_of
from verbatim.script.messages import LINES_PER_ANSWER, Act, Utterance


class Products(Protocol):
    """What the evaluation needs of a catalog. An `Index` has it."""

    def __contains__(self, id: object, /) -> bool: ...

    def row(self, id: str, /) -> Row: ...


class Customer(Protocol):
    """One side of one conversation. It remembers what it has said."""

    first_counted_turn: int
    """Showing the target before this turn doesn't end the session."""

    def opening(self) -> str:
        """The message of turn 1."""

    def reply(self, turn: int, ask_attribute: object) -> str:
        """The message of `turn`, given what the agent asked on the turn before."""


def customer_for(record: Record, index: Products, stress: Level | None = None) -> Customer:
    """A fresh customer for `record`, reworded as `stress` says."""
    voice = Voice(stress or LEVELS["clean"], seed=record.sample_id)
    if record.shopper:
        return OwnWordsCustomer(record.scenario, record.shopper, voice)
    return ScriptedCustomer(record, index.row(record.target), voice)


class ScriptedCustomer:
    """The benchmark's customer, who quotes the target's card two lines at a time."""

    def __init__(self, record: Record, target: Row, voice: Voice) -> None:
        self._scenario = record.scenario
        self._category = category_of(target)
        self._card = record.card or card_of(target)
        self._voice = voice
        self._disclosed: set[str] = set()
        self._will_shrug = record.scenario == "boundary"
        self._override = None
        if record.scenario == "intent_override":
            self._override = record.override or _derived_override(record, self._card)
        self.first_counted_turn = self._override.turn if self._override else 1

    def opening(self) -> str:
        if self._override:
            return self._voice.quote(1, Act.PREFER, [self._override.old_value], self._category)
        if self._scenario == "buying" and self._card.hard:
            self._disclosed.add(self._card.hard[0])
            return self._voice.quote(1, Act.BUY, self._card.hard[:1], self._category)
        return self._voice.quote(1, Act.BROWSE, [], self._category)

    def reply(self, turn: int, ask_attribute: object) -> str:
        if self._override and turn == self._override.turn:
            return self._change_mind(self._override)
        if not isinstance(ask_attribute, str) or not ask_attribute:
            return self._voice.decline(turn, Act.NUDGE)
        if self._will_shrug:
            self._will_shrug = False
            return self._voice.decline(turn, Act.SHRUG, ask_attribute)
        asked = _contract_attribute(ask_attribute)
        lines = [
            line
            for line in self._card.lines
            if line not in self._disclosed and asked in ("other", attribute_of(line))
        ][:LINES_PER_ANSWER]
        if not lines:
            return self._voice.decline(turn, Act.EXHAUSTED, asked)
        self._disclosed.update(lines)
        return self._voice.quote(turn, Act.DISCLOSE, lines)

    def _change_mind(self, override: Override) -> str:
        if override.new_value:
            self._disclosed.add(override.new_value)
        scripted = Utterance(Act.OVERRIDE, override.new_value).render()
        if override.message is not None and override.message != scripted:
            return self._voice.speak(override.turn, override.message)
        return self._voice.quote(override.turn, Act.OVERRIDE, [override.new_value])


class OwnWordsCustomer:
    """A shopper who has never read the listing, and tells one prepared fact at a time."""

    CHANGE_TURN = 3
    NUDGE = "Not quite what I'm after."

    def __init__(self, scenario: str, shopper: Shopper, voice: Voice) -> None:
        self._shopper = shopper
        self._voice = voice
        self._untold = list(shopper.facts)
        self._will_shrug = scenario == "boundary"
        self.first_counted_turn = self.CHANGE_TURN if shopper.change else 1

    def opening(self) -> str:
        return self._voice.speak(1, self._shopper.opening)

    def reply(self, turn: int, ask_attribute: object) -> str:
        return self._voice.speak(turn, self._answer(turn, ask_attribute))

    def _answer(self, turn: int, ask_attribute: object) -> str:
        if self._shopper.change and turn == self.CHANGE_TURN:
            return self._shopper.change
        if not isinstance(ask_attribute, str) or not ask_attribute:
            return self.NUDGE
        if self._will_shrug:
            self._will_shrug = False
            return self._shopper.shrug
        asked = _contract_attribute(ask_attribute)
        for fact in self._untold:
            if asked in ("other", fact.attribute):
                self._untold.remove(fact)
                return fact.text
        return self._shopper.shrug


def _derived_override(record: Record, card: Card) -> Override:
    turn = random.Random(f"{record.sample_id}\0{record.scenario}").choice([3, 4])
    return Override(turn, old_value=card.soft[-1], new_value=card.hard[0])


def _contract_attribute(ask_attribute: str) -> str:
    return ask_attribute if ask_attribute in ATTRIBUTES else "other"
