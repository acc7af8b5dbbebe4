"""Whether a letter, a code or a number is the size of something to wear."""

from __future__ import annotations

from verbatim.nlu.clauses import Clause, before
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.thoughts import is_idle
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import PRICE, SIZE

LARGEST_SIZE = 70

_LARGEST_SHOE_SIZE = 17.5
_SHARE_THAT_COMES_IN_IT = 0.02


class Sizes:
    """Reads the sizes of one message. `goods` are the rows of the product type in question."""

    def __init__(self, sentence: Sentence, context: Context, goods: int) -> None:
        self._sentence = sentence
        self._context = context
        self._goods = goods

    def wish(self, clause: Clause, at: int) -> Wish | None:
        """The wish of a span that a pattern has found to be a size, or that could be one."""
        span = clause[at]
        may_be_one = span.tag in ("LETTERED", "SIZE_CODE")
        if not (span.tag == "SIZE" or (may_be_one and self._is_meant(clause, at))):
            return None
        value = self._value(span)
        return self._context.wish(SIZE.name, value, firm=True, said=value)

    def takes(self, number: float) -> bool:
        """Whether a bare number is a size: one that the goods come in, or a change of size."""
        context, size = self._context, f"{number:g}"
        answers_a_price = context.asked == PRICE.name and number % 1 == 0
        if self._goods == context.index.alive or answers_a_price or not self._are_sized(size):
            return False
        is_revision = bool(context.ledger.wanted(SIZE.name)) and number <= _LARGEST_SHOE_SIZE
        return is_revision or bool(self._goods & context.index.facets.having(SIZE.name, size))

    def _value(self, span: Span) -> str:
        """Of "M or 8" the second span has the notes of both, so its last word decides."""
        is_lettered = self._sentence.lattice.ends(("LETTERED", "SIZE_CODE"), span.end)
        if "size" in span.notes and (is_lettered or "numbers" not in span.notes):
            return str(span.notes["size"])
        return f"{span.notes['numbers'][-1]:g}"

    def _is_meant(self, clause: Clause, at: int) -> bool:
        """Whether "large" is a size, as it is of a shirt but not of a clutch or a pocket."""
        sentence, span, following = self._sentence, clause[at], clause[at + 1 : at + 2]
        is_adjective = span.length == 1 and "X" not in span.notes["size"]
        if is_adjective and any(s.tag == "WORD" and not is_idle(s, sentence) for s in following):
            return False
        if self._context.asked == SIZE.name or (span.tag == "LETTERED" and not is_adjective):
            return True
        is_of_a_part = any(sentence.has("COMPANION", s.start) for s in before(clause, at, 2))
        return not (is_of_a_part and following) and self._are_sized(span.notes["size"])

    def _are_sized(self, size: str) -> bool:
        """Whether the goods come in sizes like this one."""
        sized = self._goods & self._context.index.facets.stating(SIZE.name, size)
        return sized.bit_count() > self._goods.bit_count() * _SHARE_THAT_COMES_IN_IT
