"""Refusals that are more than a cue and a word: of a whole name, and by way of a complaint."""

from __future__ import annotations

from verbatim.nlu.clauses import Clause, tags_of
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.stances import DENY, REJECT, VETO, WANT
from verbatim.nlu.tags import DESIRES, GLUE
from verbatim.text.attributes import COLOR, MATERIAL


def with_refused_names(
    clause: Clause, stances: list[str], sentence: Sentence, context: Context
) -> tuple[Clause, list[str]]:
    """A word and a letter ("vitamin K"), or two words that titles hold, are refused as one."""
    spans, kept = clause[:1], stances[:1]
    for span, stance in zip(clause[1:], stances[1:], strict=True):
        if kept[-1] == REJECT and _make_a_name(spans[-1], span, stance, sentence, context):
            spans[-1] = Span(spans[-1].start, span.end, "WORD")
        else:
            spans.append(span)
            kept.append(stance)
    return spans, kept


def as_complaint(
    clause: Clause, stances: list[str], sentence: Sentence
) -> tuple[Clause, list[str]]:
    """A fault of the page: "those are sheds" wants none, and "these aren't red" wants red."""
    tags = tags_of(clause)
    if not tags.isdisjoint(DESIRES) or VETO in stances or sentence.holds("PRAISE"):
        return clause, stances
    if "ISNT" in tags:
        return clause, [WANT if stance == REJECT else stance for stance in stances]
    idle = ("COMPLAINT", "WISHED")
    spans = [s._replace(tag=GLUE) if sentence.has_any(idle, s.start) else s for s in clause]
    return spans, [DENY if stance == WANT else stance for stance in stances]


def _make_a_name(
    first: Span, second: Span, stance: str, sentence: Sentence, context: Context
) -> bool:
    """Unlike in "no show socks" or "no black laces", where the last word is still wanted."""
    if first.tag not in ("WORD", "VALUE") or first.attribute in (COLOR.name, MATERIAL.name):
        return False
    wanted = {term for wish in context.ledger.wishes if wish.wanted for term in wish.terms}
    if not (second.tag == "WORD" or second.is_type) or sentence.terms[second.start] in wanted:
        return False
    # With a request under way, the next noun is no new product, as in "no LED lights".
    goes_on = stance == REJECT or (bool(wanted) and not sentence.has("non", first.start - 1))
    terms = tuple(sentence.terms[first.start : second.end])
    is_lettered = len(terms[-1]) == 1 and terms[-1].isalpha()
    return is_lettered or (goes_on and bool(context.index.words.titled(terms)))
