"""Which of the contract's ten questions to put to a customer who answers in their own words."""

from __future__ import annotations

import math

from verbatim.policy.decision import Question
from verbatim.policy.information import entropy, gain_of_choices
from verbatim.policy.questions import OPEN, Questioner
from verbatim.script.card import ATTRIBUTES
from verbatim.text.attributes import BUILT_IN, PRICE, Attribute


class ContractQuestioner(Questioner):
    def in_words(self) -> tuple[Question | None, float]:
        """The best question, and the bits that it is expected to yield."""
        most = entropy(self._weights)
        best, best_gain = None, 0.0
        chances = {name: self._chance(name) for name in ATTRIBUTES}
        for name in sorted(chances, key=lambda each: (each != OPEN, -chances[each])):
            chance = chances[name]
            # No answer tells more than there is to know, and an open one may tell all of it.
            if chance and (best is None or chance * most > best_gain):
                gain = chance * (
                    most if name == OPEN else self._gain_in_words(BUILT_IN[name], most)
                )
                if best is None or gain > best_gain:
                    best, best_gain = Question(name), gain
        return best, best_gain

    def _gain_in_words(self, attribute: Attribute, most: float) -> float:
        """The gain of an answer in words, which also tells about rows that state no value."""
        choices = self._bands(attribute)[1] if attribute is PRICE else self._choices(attribute)
        gain, _ = gain_of_choices(self._weights, choices)
        silent = math.fsum(
            w for w, values in zip(self._weights, choices, strict=True) if not values
        )
        return min(gain + silent / (math.fsum(self._weights) or 1.0), most)
