"""Noticing a change of mind that no word announces."""

from __future__ import annotations

from verbatim.language.clauses import CONTENT, Clause, tags_of
from verbatim.language.context import Context
from verbatim.language.tagging import Sentence
from verbatim.text.attributes import WORD

_NEW_THOUGHT = (".", "!", "?", ";", "so")
_SHORTEST_REMARK = 3


def turning_point(clauses: list[Clause], sentence: Sentence, context: Context) -> int | None:
    """The clause that replaces a wish just remarked on: "Everyone wears black. Red for me".

    It must name a rival value, unless the remark was on something shaky.
    """
    if len(clauses) < 2:
        return None
    standing = {w.concept for w in context.ledger.wishes if w.wanted and not w.about.firm}
    remarked_on: set[str] = set()
    for number, clause in enumerate(clauses):
        content = [span for span in clause if span.tag in CONTENT]
        repeated = [s for s in content if (s.attribute, s.notes.get("value")) in standing]
        if remarked_on and sentence.words[clause[0].start] in _NEW_THOUGHT:
            fresh = {span.attribute for span in content if span not in repeated}
            if fresh and (WORD.name in remarked_on or not fresh.isdisjoint(remarked_on)):
                return number
        is_wish = not tags_of(clause).isdisjoint(("WANT", "INSIST"))
        if clause[-1].end - clause[0].start >= _SHORTEST_REMARK and not is_wish:
            remarked_on.update(span.attribute for span in repeated)
            if any(sentence.terms[span.start] in context.shaky for span in content):
                remarked_on.add(WORD.name)
    return None
