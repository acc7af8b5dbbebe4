"""Of several intents that the classifier finds in one message, those that its words bear out.

It scores each intent by itself, so it may hear two where the shopper did one thing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from verbatim.nlu.message import Message
from verbatim.nlu.model.parser import (
    COURTESIES,
    QUALIFIERS,
    REFUSING,
    SEARCH,
    WANTING,
    Slot,
    Tagging,
)
from verbatim.nlu.naming import Name

_OF_THE_BASKET = frozenset(("choose", "amend", "remove"))
_ASKING_FOR = ("WANT", "SHOP", "ALSO", "NEXT")
_ANEW = frozenset(("start", "begin", "again", "fresh", "afresh", "new", "clear", "wipe", "slate"))
_CLAUSE = 8


class Corroboration:
    """`is_chosen` is whether some sentence is plainly a choice by itself."""

    def __init__(
        self, message: Message, tagging: Tagging, names: Sequence[Name], *, is_chosen: bool
    ) -> None:
        self._message, self._slots, self._is_chosen = message, tagging.slots, is_chosen
        self._named = {at for name in names for at in name.positions}

    def of(self, intents: Sequence[str]) -> list[str]:
        """They stay in order. The last deed left is never dropped, except for a goodbye."""
        checks: dict[str, Callable[[set[str]], bool]] = {
            SEARCH: self._searches,
            "remove": self._removes,
            "amend": self._amends,
            "choose": self._chooses,
            "reject": lambda others: bool(self._slots("out")),
            "ask": self._asks,
            "restart": self._restarts,
            "basket": lambda others: "ask" not in others or self._message.holds("BASKET", "MONEY"),
            "more": lambda others: "choose" not in others,
        }
        kept = list(intents)
        for intent in (each for each in checks if each in intents):
            others = set(kept) - {intent}
            is_polite = "bye" in others or (intent == "choose" and "thanks" in others)
            if (is_polite or others.difference(QUALIFIERS, COURTESIES)) and not checks[intent](
                others
            ):
                kept.remove(intent)
        return sorted(kept, key=QUALIFIERS.__contains__)

    def _searches(self, others: set[str]) -> bool:
        """Unlike "I'll take it in green, I'll wear a coat over it", or "lose the hat"."""
        message, is_next = self._message, "next" in others
        slots = self._slots("price", "not", "sort", "who", "allergen")
        if is_next or message.holds(*_ASKING_FOR, "CHANGE"):
            slots += [each for each in self._slots("item") if not self._is_an_aside(each)]
        if is_next and "something" in message.words:
            slots += self._slots("want", "need")
        is_new = (  # Any two of these signs will do.
            is_next + (message.word(slot.start - 1) != "the") + (slot.start not in self._named) > 1
            for slot in slots
        )
        if "bye" in others and message.holds("FAREWELL") and not message.holds(*_ASKING_FOR):
            return False
        if "handoff" in others and not self._slots(*WANTING, *REFUSING, "sort", "who", "drop"):
            return False
        return _OF_THE_BASKET.isdisjoint(others) or any(is_new)

    def _asks(self, others: set[str]) -> bool:
        """Unlike "do you have a cable?", which points at no product."""
        message, asked = self._message, self._slots("asked")
        if not asked or SEARCH not in others:
            return bool(asked) or others.isdisjoint((SEARCH, "remove"))
        own = message.sentence_of(asked[0].start)
        is_pointing = any(slot.start in own for slot in self._slots("this"))
        is_of_the_shop = message.holds("SHOP", within=own) or message.word(own.start) == "any"
        return is_pointing or not is_of_the_shop

    def _is_an_aside(self, slot: Slot) -> bool:
        message = self._message
        clause = [*message.before(slot.start, _CLAUSE), slot.start]
        is_told = message.holds("PERSON", within=clause) or "ill" in map(message.word, clause)
        return is_told and not message.holds(*_ASKING_FOR, "CHOOSE", within=clause)

    def _restarts(self, others: set[str]) -> bool:
        message = self._message
        is_cued = message.holds("RESTART", "WITHDRAW") or not _ANEW.isdisjoint(message.words)
        return is_cued or others.isdisjoint(("bye", SEARCH))

    def _removes(self, others: set[str]) -> bool:
        """To swap a product for another size of it is only to amend it."""
        if "amend" not in others:
            return True
        is_all_amended = self._slots("take") and self._slots("qty") and not self._slots("out")
        return not is_all_amended and (self._message.holds("REMOVING") or not self._slots("option"))

    def _amends(self, others: set[str]) -> bool:
        """The colour of the next thing asked for is not one of the last thing chosen."""
        if not self._slots("qty", "option", "take") and others & {"ask", SEARCH}:
            return False
        message, items = self._message, self._slots("item") if SEARCH in others else []
        if not items or self._slots("take") or message.holds("CHANGE", "TRADE"):
            return True
        request = message.sentence_of(items[0].start)
        return any(slot.end <= request.start for slot in self._slots("qty"))

    def _chooses(self, others: set[str]) -> bool:
        message = self._message
        is_cued = message.holds("CHOOSE", "CART") or self._slots("qty")
        is_stated = any(
            message.holds("PERSON", "AUX", within=each) and message.words[each[-1]] != "?"
            for each in message.sentences
            if any(slot.start in each for slot in self._slots("take"))
        )
        is_stated |= self._is_chosen and not {"please", "then"}.isdisjoint(message.words)
        if "ask" in others and not (is_cued or is_stated):  # "The Tarn. Is it steel?"
            return False
        if "compare" in others and not (is_cued or self._slots("take")):
            return False
        is_named = any(message.is_content(at) for s in self._slots("take") for at in s.positions)
        is_leaving = "bye" in others and message.holds("FAREWELL")
        if is_leaving and not (is_cued or is_named or self._is_chosen):
            return False  # "I'll try them in town. Bye."
        is_said = self._is_chosen or self._slots("take", "qty") or self._message.holds("CART")
        is_said = is_said or ("remove" in others and self._slots("option"))
        return bool(is_said) or others.isdisjoint(("bye", "thanks", "ask", "remove", SEARCH))
