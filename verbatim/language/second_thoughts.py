"""Noticing a change of mind that no word announces."""

from __future__ import annotations

from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.spans import CUE, GLUE, Span
from verbatim.language.wish import ALWAYS_FIRM, QUOTE, WORD
from verbatim.script.messages import OVERRIDE_TURNS

_NEW_THOUGHT = (".", "!", "?", ";", "so")
_SHORTEST_REMARK = 4


def turning_point(clauses: list[list[Span]], sentence: Sentence, context: Context) -> int | None:
    """The clause that replaces a wish just remarked on: "Everyone wears black. Red for me".

    It must name a rival value. On the turns when a contest's customer is known to change their
    mind, a remark on what they opened with is enough.
    """
    ledger, vocabulary = context.ledger, context.index.vocabulary
    if ledger.quoting or len(clauses) < 2:
        return None
    standing = [w for w in ledger.wishes if w.wanted and w.attribute not in (QUOTE, *ALWAYS_FIRM)]
    topics = {wish.concept for wish in standing}
    opening = set()
    if context.one_product and context.turn in OVERRIDE_TURNS:
        opening = {
            t for w in standing if w.turn == 1 and w.attribute != "category" for t in w.terms
        }
        opening = opening - vocabulary.chatter - vocabulary.function_words

    remarked_on: set[str] = set()
    for number, clause in enumerate(clauses):
        content = [span for span in clause if span.kind not in (CUE, GLUE)]
        if remarked_on and sentence.words[clause[0].start] in _NEW_THOUGHT:
            fresh = {span.kind for span in content if (span.kind, span.value) not in topics}
            if fresh and (WORD in remarked_on or not fresh.isdisjoint(remarked_on)):
                return number
        wants = any(span.kind == CUE and span.value in ("want", "insist") for span in clause)
        if clause and clause[-1].end - clause[0].start >= _SHORTEST_REMARK - 1 and not wants:
            remarked_on.update(
                s.kind for s in content if s.kind != WORD and (s.kind, s.value) in topics
            )
            if any(sentence.terms[span.start] in opening for span in content):
                remarked_on.add(WORD)
    return None
