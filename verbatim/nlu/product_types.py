"""Which of a message's nouns is the thing being shopped for, and which are only mentioned."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from verbatim.nlu.clauses import Clause, before, is_joiner
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.ledger import are_akin
from verbatim.nlu.nouns import (
    ESTABLISHED,
    IN_PASSING,
    LONGEST_BARE_REQUEST,
    is_asked_for,
    is_plainly_a_type,
)
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.stances import WANTING
from verbatim.nlu.tags import CUES, GLUE
from verbatim.nlu.thoughts import Thought
from verbatim.text.attributes import TYPE, WORD
from verbatim.text.vocabulary import Concept

_SHARE_THAT_MAKES_A_PART = 0.08
_SELDOM_A_TYPE = 0.1
_LINKS = ("OWNER", "COMPANION", "LINK")
_LINK_REACH, _JOINER_REACH = 5, 4
_BRIEF = 16


class Mention(NamedTuple):
    """A wanted type, and how surely it is the product: 1, `IN_PASSING`, or 0 if it isn't."""

    name: str
    weight: float


def mentions(
    thoughts: Iterable[Thought], sentence: Sentence, context: Context
) -> dict[int, Mention]:
    """By the position where each starts."""
    tracker, found = _Tracker(sentence, context), {}
    for thought in thoughts:
        for at, span in enumerate(thought.clause):
            if span.is_type and thought.stances[at] in WANTING:
                weight = tracker.weigh(thought.clause, at, thought.revision)
                found[span.start] = Mention(span.notes["value"], weight)
    return {
        start: Mention(each.name, 0.0) if each.name in tracker.mistaken else each
        for start, each in found.items()
    }


class _Product(NamedTuple):
    """The type that stands. `revision` is None if it is from an earlier message."""

    name: str
    is_certain: bool
    revision: int | None = None


class _Tracker:
    """Follows the product type through one message. `mistaken` are those it took too soon."""

    def __init__(self, sentence: Sentence, context: Context) -> None:
        self._sentence = sentence
        self._context = context
        self._index = context.index
        self._is_answer = context.asked == TYPE.name
        earlier = context.ledger.wanted(TYPE.name)[-1:]
        self._product = next((_Product(w.value, w.weight > IN_PASSING) for w in earlier), None)
        self.mistaken: set[str] = set()

    def weigh(self, clause: Clause, at: int, revision: int) -> float:
        """How surely a type is the product. If it may be, it stands from here on."""
        span, old, link = clause[at], self._product, self._link(clause, at)
        if link in ("OWNER", "COMPANION") or (link and old) or self._is_vessel(span):
            return 0.0
        is_requested = self._is_requested(clause, at, is_linked=bool(link))
        if not (weight := self._surety(span, is_requested)):
            return 0.0
        new = _Product(span.notes["value"], weight > IN_PASSING, revision)
        if old and not are_akin(new.name, old.name, self._index):
            if self._was_mistaken(old, new):
                self.mistaken.add(old.name)
            elif not (
                (is_requested and self._replaces(clause, at, old, new))
                or self._is_alternative(clause, at, old)
            ):
                return 0.0
        self._product = new
        return weight

    def _is_requested(self, clause: Clause, at: int, *, is_linked: bool) -> bool:
        span, old, sentence = clause[at], self._product, self._sentence
        if self._is_answer or is_linked:
            return self._is_answer
        # After a case for a phone, "it's the large phone actually" still asks for the case.
        as_a_word = WORD.name, self._index.vocabulary.spoken(span.notes["value"])
        if old and as_a_word in self._context.wanted and not sentence.holds("WANT", "instead"):
            return False
        return is_asked_for(clause, at, sentence) or self._is_another_shelf(span, old)

    def _surety(self, span: Span, is_requested: bool) -> float:
        """A type's weight if no other is in its way."""
        name, is_bare = span.notes["value"], len(self._sentence) <= LONGEST_BARE_REQUEST
        is_time = self._sentence.has("TIME", span.start)  # "Time for new boots".
        if self._is_established(name):
            if is_time and not is_bare:
                return 0.0
            return 1.0 if is_requested else IN_PASSING
        if is_time or not is_requested:
            return 0.0
        if self._is_chatter(name):
            return IN_PASSING if is_bare and not self._product else 0.0
        return 1.0 if is_bare else IN_PASSING

    def _was_mistaken(self, old: _Product, new: _Product) -> bool:
        """Whether a type that was only a guess gives way to a likelier one."""
        is_better_known = self._is_established(new.name) and not self._is_established(old.name)
        return not old.is_certain and (new.is_certain or is_better_known)

    def _replaces(self, clause: Clause, at: int, old: _Product, new: _Product) -> bool:
        """Whether the shopper has moved on to a type that they ask for."""
        if old.is_certain and not new.is_certain:
            return False
        is_revision = self._is_answer or (new.revision or 0) > (old.revision or 0)
        return is_revision or self._starts_anew(clause, at, old)

    def _is_another_shelf(self, span: Span, old: _Product | None) -> bool:
        """Whoever names one in passing has moved on, unless they only tell of a thing."""
        if old is None or old.revision is not None or self._sentence.has("AUX", span.end):
            return False
        is_known = "POINTER" in self._sentence.roles(span.start - 1)
        is_brief = len(self._sentence) <= _BRIEF
        is_filed = self._index.schema.product_type(span.notes["value"]).filed
        return bool(is_filed) and is_brief and not is_known

    def _is_established(self, name: str) -> bool:
        vocabulary = self._index.vocabulary
        if Concept(TYPE.name, name) in vocabulary.names:
            return True
        kind = self._index.schema.product_type(name)
        if self._is_chatter(name):
            is_filed = bool(kind.filed) and kind.share >= ESTABLISHED
            return is_filed or is_plainly_a_type(name, self._index)
        return kind.share >= ESTABLISHED or (bool(kind.filed) and kind.share >= _SELDOM_A_TYPE)

    def _is_chatter(self, name: str) -> bool:
        vocabulary = self._index.vocabulary
        return " ".join(vocabulary.spoken(name)) in vocabulary.chatter

    def _is_alternative(self, clause: Clause, at: int, old: _Product) -> bool:
        """As in "boots or sneakers"."""
        earlier = before(clause, at, _JOINER_REACH)
        return old.revision is not None and any(is_joiner(s, self._sentence) for s in earlier)

    def _starts_anew(self, clause: Clause, at: int, old: _Product) -> bool:
        """Whether a later message names another product, not a part as a chain is of a necklace."""
        if old.revision is not None:
            return False
        span, product_type = clause[at], self._index.schema.product_type
        name = span.notes["value"]
        is_plain = product_type(name).filed or is_plainly_a_type(name, self._index)
        if clause[0].tag in ("WANT", "NEXT") and is_plain:
            return True
        rows, terms = product_type(old.name).rows, self._sentence.terms[span.start : span.end]
        posting = self._index.words.phrase(tuple(terms))
        # Against "do you have cocoa", it is not enough that some tea's prose mentions cocoa.
        is_announced = clause[0].tag in ("WANT", "NEXT") or self._sentence.holds("now")
        naming = rows & (posting.head if is_announced and product_type(name).rows else posting.rows)
        if self._is_established(name):
            return naming.bit_count() <= rows.bit_count() * _SHARE_THAT_MAKES_A_PART
        return not naming and product_type(name).share >= _SELDOM_A_TYPE

    def _is_vessel(self, span: Span) -> bool:
        """Whether a type only holds the product, as in "bag of beads"."""
        is_accessory = span.notes["value"] in self._index.vocabulary.accessories
        return is_accessory and self._sentence.word(span.end) == "of"

    def _link(self, clause: Clause, at: int) -> str | None:
        """The kind of word that a noun hangs from, if any: "my", "with" or "for"."""
        has, is_past_its_phrase = self._sentence.has, False
        for span in reversed(before(clause, at, _LINK_REACH)):
            # In "buy her a coat", the coat is not hers yet.
            if span.tag in CUES or (is_past_its_phrase and has("OWNER", span.start)):
                return None
            if has("to", span.start) and self._sentence.lattice.ends(("WANT",), span.start):
                return None  # "She wants to learn the flute".
            if span.tag in (GLUE, "WORD") and self._sentence.has_any(_LINKS, span.start):
                return next(link for link in _LINKS if has(link, span.start))
            if span.tag == GLUE:
                if not self._sentence.has_any(("ARTICLE", "CONNECTIVE"), span.start):
                    return None
                is_past_its_phrase = True
        return None
