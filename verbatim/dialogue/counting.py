"""How many of the products that fit have each value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.dialogue.turns import Dialogue
from verbatim.errors import VerbatimError
from verbatim.index import bitset
from verbatim.nlu.structured import host_attribute, wishes_for
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.options import bands
from verbatim.policy.state import State
from verbatim.ranking import typed
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import NUMBER


class Counts:
    """Over the products that fit one state, which is in words."""

    def __init__(self, state: State, dialogue: Dialogue) -> None:
        self._index = dialogue.index
        self._context = dialogue.context(state)
        self._rows = dialogue.policy.fitting(state, dialogue.index)
        self._sold_out = dialogue.policy.sold_out

    def attributes(self) -> list[str]:
        """Those that some of the products state."""
        schema = self._index.schema
        return [each.name for each in schema.attributes() if schema.stating(each.name) & self._rows]

    def facet(self, name: str) -> dict[str, int]:
        """The values that they state, the commonest first. A price has bands, in order."""
        index, attribute = self._index, host_attribute(name, self._context)
        counts = index.schema.value_counts(attribute.name, self._rows)
        if attribute.kind == NUMBER and not counts:
            rows = bitset.members(self._rows)
            labels, banded = bands(attribute, rows, [1.0] * len(rows), index)
            return {label: count for label in labels if (count := banded.count([label]))}
        if attribute.name not in index.offers.facets.attributes:
            return counts
        stocked = {value: n for value in counts if (n := self._buyable(attribute.name, value))}
        return dict(sorted(stocked.items(), key=lambda item: (-item[1], item[0])))

    def with_counts(self, question: Question) -> Question:
        counts = (self._buyable(question.attribute, option) for option in question.options)
        return replace(question, counts=tuple(counts))

    def _buyable(self, name: str, value: str) -> int:
        """How many could be bought with a value, and with all else that is wished."""
        wishes = [replace(wish, firm=True) for wish in self._wishes(name, value)]
        stock = Stock([*self._context.ledger.wishes, *wishes], self._index, sold_out=self._sold_out)
        return stock.buyable(
            typed.verdict(wishes[0], self._index, self._rows).supported
        ).bit_count()

    def _wishes(self, name: str, value: str) -> Sequence[Wish]:
        """The catalog has values that a host could not ask for, such as the brand "+/-"."""
        is_number = self._index.schema.attribute(name).kind == NUMBER
        try:
            return wishes_for(name, value if is_number else [value], self._context)
        except VerbatimError:
            return [self._context.wish(name, value)]
