"""How far a "no" or a "forget" reaches: the stance that a clause takes to each of its spans."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verbatim.language.sentence import Sentence
from verbatim.language.spans import CUE, GLUE, Span
from verbatim.language.wish import WORD
from verbatim.text.vocabulary import Vocabulary

WANT, INSIST, REJECT, DENY = "want", "insist", "reject", "deny"
VETO, WITHDRAW, WAIVE = "veto", "withdraw", "waive"
_OPENERS = {
    "reject": REJECT, "swap": REJECT, "deny": DENY, "withdraw": WITHDRAW, "waive": WAIVE,
}  # fmt: skip
_BACKWARD = {"veto": VETO, "insist": INSIST, "withdraw": WITHDRAW, "waive": WAIVE}
_JOINERS = ("or", "nor", "/")
_CLOSERS = (
    "and",
    "for",
    "with",
    "in",
    "to",
    "on",
    "that",
    "when",
    "if",
    "as",
    "i",
    "it",
    "my",
    "his",
    "her",
    "at",
    "after",
    "through",
    "by",
    "from",
)
_MOST_WORDS_IN_SCOPE = 3
_LONGEST_LIST = 8


class Stanced(NamedTuple):
    span: Span
    stance: str


def take_stances(
    clauses: list[list[Span]], sentence: Sentence, vocabulary: Vocabulary
) -> Iterator[list[Stanced]]:
    """Each clause with a stance on every span. A refusal ends where its clause ends.

    The exception is a list, as in "no wool, silk or linen".
    """
    carried: Stanced | None = None
    for number, clause in enumerate(clauses):
        following = clauses[number : number + _LONGEST_LIST]
        opening = carried.stance if carried and _goes_on(following, carried.span.kind) else WANT
        stances = _forward(clause, opening, sentence, vocabulary)
        _backward(clause, stances)
        stanced = list(map(Stanced, clause, stances))
        carried = stanced[-1] if stanced and stances[-1] != WANT else None
        yield stanced


def _forward(
    clause: list[Span], stance: str, sentence: Sentence, vocabulary: Vocabulary
) -> list[str]:
    stances = []
    words, passed = 0, False
    ended: Stanced | None = None
    for at, span in enumerate(clause):
        following = clause[at + 1] if at + 1 < len(clause) else None
        taken = WANT
        if span.kind == CUE and span.value in _OPENERS:
            # "Nothing too bright" is a denial within a refusal, not two refusals.
            stance, words, passed = _OPENERS[span.value], 0, False
        elif span.kind == CUE:
            insists = INSIST if stance == WANT else stance
            stance = insists if span.value == "insist" else WANT
        elif span.kind == GLUE:
            alike = ended and following and following.kind == ended.span.kind != WORD
            alike = alike or (ended and ended.stance == INSIST)
            if ended and (span.value in _JOINERS or (span.value == "and" and alike)):
                stance, words, passed = ended.stance, 0, False
            elif passed and stance != DENY and span.value in _CLOSERS:
                stance = WANT
        elif sentence.words[span.start] == "non" and span.kind == WORD:
            stance, words = REJECT, _MOST_WORDS_IN_SCOPE - 1
        elif sentence.word(span.end) == "free" and following and following.kind == WORD:
            taken = WANT if sentence.terms[span.start] in vocabulary.chatter else REJECT
        elif stance != WANT:
            # In "no plain shirts" it is plainness that is refused.
            taken = WANT if words and span.kind == "category" else stance
            passed = True
            words += span.kind != WORD or sentence.terms[span.start] not in vocabulary.chatter
            if span.kind != WORD or words >= _MOST_WORDS_IN_SCOPE:
                stance = WANT
        if span.kind not in (CUE, GLUE):
            ended = Stanced(span, taken) if taken != WANT else None
        stances.append(taken)
    return stances


def _backward(clause: list[Span], stances: list[str]) -> None:
    """Apply a cue that follows its object, as in "gold is out" or "the size doesn't matter"."""
    for at in reversed(range(len(clause))):
        span = clause[at]
        if stances[at] != WANT:
            return
        if span.kind == CUE and span.value in _BACKWARD:
            objects = [i for i in range(at) if clause[i].kind not in (CUE, GLUE)]
            for i in objects[-2:]:
                if i == objects[-1] or i + 1 == objects[-1]:
                    stances[i] = _BACKWARD[span.value]
            return


def _goes_on(clauses: list[list[Span]], kind: str) -> bool:
    """Whether the clauses continue a list of values of one kind, up to its "or" or "and"."""
    for clause in clauses:
        if clause[0].value != "," or kind in (WORD, CUE, GLUE):
            return False
        kinds = [span.kind for span in clause[1:4]]
        joined = [span.value in (*_JOINERS, "and") for span in clause[1:3]]
        if (kinds == [kind, GLUE, kind] and joined[1]) or (kinds[1:2] == [kind] and joined[0]):
            return True
        if kinds != [kind]:
            return False
    return False
