"""Talk of an attribute and of no value: "any brand", "forget the price", "another colour"."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.lazy import lazy
from verbatim.nlu.acts import Withdraw
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.stances import LETTING_GO, REJECT, WANT, WITHDRAW
from verbatim.nlu.thoughts import Thought
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import BUILT_IN, PRICE, attribute_named


class AttributeTalk:
    """`rows` are the products that "not that colour" is said of."""

    def __init__(self, sentence: Sentence, context: Context, rows: Sequence[int]) -> None:
        self._sentence = sentence
        self._context = context
        self._rows = rows
        self._turned_down: set[str] = set()

    def read(self, span: Span, stance: str, thought: Thought) -> bool:
        """Add what is done to the attribute that a span names. Says whether that was all of it."""
        name, is_wished = span.notes["names"], self._sentence.has("WISHED", span.start)
        if name in self._heard and (stance in LETTING_GO or self._is_waived(span)):
            # A shrug at the question just asked takes nothing back.
            if name != self._context.asked or stance == WITHDRAW:
                thought.acts.append(Withdraw(attribute=name))
            if not is_wished:
                return True
        if self._is_turned_down(span, stance):
            if name not in self._turned_down:
                self._turned_down.add(name)
                thought.wishes += self._refusals(name)
            return True
        return self._is_only_a_name(span) and not is_wished

    @lazy
    def _heard(self) -> set[str]:
        return {wish.attribute for wish in self._context.ledger.heard}

    def _is_waived(self, span: Span) -> bool:
        has = self._sentence.has
        is_unlimited = span.notes["names"] == PRICE.name and has("no", span.start - 1)
        return is_unlimited or has("WAIVED", span.start)

    def _is_turned_down(self, span: Span, stance: str) -> bool:
        """As in "not that brand" or "another colour"."""
        attribute, has = attribute_named(span.notes["names"]), self._sentence.has
        is_refused = stance == REJECT and has("POINTER", span.start - 1)
        is_varied = stance == WANT and has("VARIED", span.start)
        return (is_refused or is_varied) and attribute.exclusive and attribute is not PRICE

    def _is_only_a_name(self, span: Span) -> bool:
        """Unlike "sleeve", which may be searched for, or "colour" in "colour printer"."""
        sentence, name = self._sentence, span.notes["names"]
        is_own_name = sentence.terms[span.start] in self._context.index.vocabulary.spoken(name)
        is_built_in = name == PRICE.name or (name in BUILT_IN and is_own_name)
        return is_built_in and not sentence.has("NOUN", span.end)

    def _refusals(self, name: str) -> list[Wish]:
        """Of the values asked for or already owned, or else of the one on show."""
        context, lattice = self._context, self._sentence.lattice
        named = [span for span in lattice.every("VALUE") if span.attribute == name]
        owned = {at for span in lattice.every("OWNED") for at in span.positions}
        values = [wish.value for wish in context.ledger.wanted(name)]
        values += [span.notes["value"] for span in named if span.start in owned]
        if self._rows and not (values or named):
            values = context.index.facets.values(self._rows[0]).get(name, [])
        return [context.wish(name, value, wanted=False, firm=True) for value in values]
