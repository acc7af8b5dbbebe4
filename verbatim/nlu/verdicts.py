"""Cues that follow their object: "gold is out", "wool makes me itch", "leather only"."""

from __future__ import annotations

from verbatim.nlu.clauses import Clause, is_joiner
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.stances import DENY, INSIST, REJECT, VETO, WAIVE, WANT, WITHDRAW
from verbatim.nlu.tags import CONTENT
from verbatim.text.attributes import WORD

_STANCES = {"VETO": VETO, "ISNT": VETO, "INSIST": INSIST, "WITHDRAW": WITHDRAW, "WAIVE": WAIVE}


def with_verdicts(clause: Clause, forward: list[str], sentence: Sentence) -> list[str]:
    """The stances, once each cue that found no object after it has taken the one before."""
    stances = [
        DENY if stance == REJECT and _is_idle(span, sentence) else stance
        for span, stance in zip(clause, forward, strict=True)
    ]
    objects = [at for at, span in enumerate(clause) if span.tag in CONTENT]
    for at in reversed(range(len(clause))):
        if stances[at] not in (WANT, DENY, VETO):
            break
        if objects and objects[-1] == at:
            objects.pop()
        elif verdict := _STANCES.get(clause[at].tag):
            for subject in _subjects(clause, objects[-2:], sentence):
                if stances[subject] == WANT:
                    stances[subject] = verdict
            if clause[at].tag != "VETO":
                break
    return stances


def _is_idle(span: Span, sentence: Sentence) -> bool:
    """Whether a word is no object for a refusal, as in "wool isn't my favourite"."""
    is_chatter = span.tag == "WORD" and sentence.has("CHATTER", span.start)
    return is_chatter and not sentence.has("NOUN", span.start)


def _subjects(clause: Clause, objects: list[int], sentence: Sentence) -> list[int]:
    """Of the two objects before a verdict: the last, and the first if it goes with that."""
    if len(objects) < 2:
        return objects
    first, last = objects
    if last - first == 1:  # In "jacket leather not needed", the jacket is still wanted.
        return [last] if clause[first].is_type else objects
    between = clause[first + 1]
    is_joined = last - first == 2 and (
        is_joiner(between, sentence) or sentence.has("and", between.start)
    )
    is_alike = clause[first].attribute == clause[last].attribute != WORD.name
    return objects if is_joined and is_alike else [last]
