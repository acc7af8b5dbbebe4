"""A message as thoughts: its clauses, each with its stances, its weight and its revision."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.lazy import lazy
from verbatim.nlu.acts import Act
from verbatim.nlu.clauses import Clause, clauses_of, tags_of
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.nouns import with_nouns
from verbatim.nlu.reach import take_stances
from verbatim.nlu.refusals import as_complaint, with_refused_names
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.tags import CHANGES, CONTENT, CUES, DESIRES, GLUE
from verbatim.nlu.wish import Wish

_MOST_REVISIONS = 4
_ASIDE, _BRIEF = 0.35, 5
_SHORTEST_REMARK = 3


class Thought:
    """What one clause says. `revision` counts the changes of mind in the message so far.

    `wishes` and `acts` are filled in as it is read.
    """

    def __init__(
        self, clause: Clause, stances: list[str], revision: int, sentence: Sentence
    ) -> None:
        self.clause = clause
        self.stances = stances
        self.revision = revision
        self.tags = tags_of(clause)
        self.is_request = not self.tags.isdisjoint(DESIRES)
        self.wishes: list[Wish] = []
        self.acts: list[Act] = []
        self._sentence = sentence

    @lazy
    def weight(self) -> float:
        """1 for a clause about the product, falling as more of it is about the shopper's life."""
        if self.is_request:
            return 1.0
        has = self._sentence.has
        people = sum(span.tag == GLUE and has("PERSON", span.start) for span in self.clause)
        if not people and len(self.clause) <= _BRIEF:
            return 1.0
        content = [span for span in self.clause if span.tag in CONTENT]
        chatter = sum(span.tag == "WORD" and has("CHATTER", span.start) for span in content)
        return round(1 - _ASIDE * (people + chatter) / max(people + len(content), 1), 2)

    @lazy
    def is_story(self) -> bool:
        """Whether it tells of someone, and asks for nothing outright."""
        has = self._sentence.has
        return not self.is_request and any(has("PERSON", span.start) for span in self.clause)

    @lazy
    def is_lasting(self) -> bool:
        """Whether what it refuses is refused for good, as after "never"."""
        small_words = (span for span in self.clause if span.tag == GLUE or span.tag in CUES)
        return any(self._sentence.has("LASTING", span.start) for span in small_words)

    @lazy
    def names_one_thing(self) -> bool:
        return sum(not is_idle(span, self._sentence) for span in self.clause) == 1


def thoughts_in(spans: Sequence[Span], sentence: Sentence, context: Context) -> list[Thought]:
    clauses = [with_nouns(clause, sentence, context) for clause in clauses_of(spans, sentence)]
    turns = {at for at, clause in enumerate(clauses) if _is_a_change(clause, sentence)}
    turns = turns or {_turning_point(clauses, sentence, context)}
    thoughts, revision = [], 0
    for at, stances in enumerate(take_stances(clauses, sentence, context)):
        revision = min(revision + (at in turns), _MOST_REVISIONS)
        clause, stances = with_refused_names(clauses[at], stances, sentence, context)
        if any(sentence.has("COMPLAINT", span.start) for span in clause):
            clause, stances = as_complaint(clause, stances, sentence)
        thoughts.append(Thought(clause, stances, revision, sentence))
    return thoughts


def is_idle(span: Span, sentence: Sentence) -> bool:
    """Whether a span names nothing that a product could be or have."""
    if span.tag != "WORD":
        return span.tag not in CONTENT
    is_grade = sentence.has_any(("ADJECTIVE", "COMPARATIVE"), span.start)
    return is_grade or not sentence.is_telling(span.start)


def _is_a_change(clause: Clause, sentence: Sentence) -> bool:
    """A veto, as in "wool makes me itch", is one only if it is of something wished for."""
    cues = tags_of(clause) & CHANGES
    return bool(cues) and (cues != {"VETO"} or sentence.holds("WISHED"))


def _turning_point(clauses: Sequence[Clause], sentence: Sentence, context: Context) -> int:
    """The clause that replaces a wish just remarked on: "Everyone wears black. Red for me".

    It must name a rival value, unless the remark was on something shaky. With no such clause, the
    point is past the end.
    """
    standing = {w.concept for w in context.ledger.wishes if w.wanted and not w.about.firm}
    remarked_on: set[str] = set()
    is_shaken = False
    for at, clause in enumerate(clauses):
        content = [span for span in clause if span.tag in CONTENT]
        named = {(span.attribute, span.notes.get("value")) for span in content}
        fresh = {attribute for attribute, _ in named - standing}
        is_rival = is_shaken or not fresh.isdisjoint(remarked_on)
        if fresh and is_rival and sentence.has("BREAK", clause[0].start):
            return at
        is_wish = not tags_of(clause).isdisjoint(("WANT", "INSIST"))
        if clause[-1].end - clause[0].start >= _SHORTEST_REMARK and not is_wish:
            remarked_on.update(attribute for attribute, _ in named & standing)
            is_shaken |= any(sentence.terms[span.start] in context.shaky for span in content)
    return len(clauses)
