"""How far a "no" or a "must" reaches: the stance that a clause takes to each of its spans."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.spans import CUE, GLUE, Span
from verbatim.language.wish import WORD
from verbatim.text.vocabulary import Vocabulary

WANT, INSIST = "want", "insist"
REJECT, DENY, VETO = "reject", "deny", "veto"
"""Refused before it is named, said not to happen, or refused after it is named."""
WITHDRAW, WAIVE = "withdraw", "waive"

_OPENERS = {
    "reject": REJECT, "except": REJECT, "isnt": REJECT, "swap": REJECT,
    "deny": DENY, "withdraw": WITHDRAW, "waive": WAIVE,
}  # fmt: skip
_BACKWARD = {"veto": VETO, "isnt": VETO, "insist": INSIST, "withdraw": WITHDRAW, "waive": WAIVE}
_JOINERS = ("or", "nor", "/")
_CLOSERS = frozenset({
    "and", "for", "with", "in", "to", "on", "at", "by", "from", "after", "through",
    "that", "when", "if", "as", "i", "it", "my", "his", "her",
})  # fmt: skip
_BEFORE_AN_ADJECTIVE = ("nothing", "too", "so", "very", "overly")
_SHADES = ("bright", "dark", "light", "pale", "deep", "neon", "real", "pure", "plain", "solid")
_MOST_WORDS_IN_SCOPE = 3
_LONGEST_LIST = 8


class Stanced(NamedTuple):
    span: Span
    stance: str


def take_stances(
    clauses: list[list[Span]], sentence: Sentence, context: Context
) -> Iterator[list[Stanced]]:
    """Each clause with a stance on every span. A refusal ends where its clause ends.

    The exceptions are a list, as in "no wool, silk or linen", and an echo such as "green too".
    """
    vocabulary, refused = context.index.vocabulary, context.last_refusal
    latest = Stanced(Span(0, 0, refused or GLUE, ""), REJECT if refused else WANT)
    for number, clause in enumerate(clauses):
        following = clauses[number : number + _LONGEST_LIST]
        kind = latest.span.kind
        listed = latest.stance != WANT and (_goes_on(following, kind) or _echoes(clause, kind))
        scope = _Scope(sentence, vocabulary, latest.stance if listed else WANT, latest.stance)
        stances = [
            scope.take(span, clause[at : at + _LONGEST_LIST]) for at, span in enumerate(clause, 1)
        ]
        _look_back(clause, stances, sentence, vocabulary)
        if _is_turned_down(following[1:2], sentence):
            stances = [VETO if span.kind not in (CUE, GLUE) else WANT for span in clause]
        stanced = list(map(Stanced, clause, stances))
        latest = next((s for s in reversed(stanced) if s.span.kind not in (CUE, GLUE)), latest)
        yield stanced


class _Scope:
    """Walks a clause from left to right, carrying the stance of the latest cue."""

    def __init__(self, sentence: Sentence, vocabulary: Vocabulary, stance: str, echo: str) -> None:
        self._sentence = sentence
        self._chatter = vocabulary.chatter
        self._echo = echo
        self._ended: Stanced | None = None
        self._open(stance)

    def take(self, span: Span, rest: list[Span]) -> str:
        following = rest[0] if rest else None
        if span.kind == CUE:
            self._heed(span.value)
            return WANT
        if span.kind == GLUE:
            self._join(span.value, following)
            return WANT
        taken = self._cover(span, following)
        if taken != WANT and _heads_a_list(span, rest):
            self._open(taken)
        self._ended = Stanced(span, taken) if taken != WANT else None
        return taken

    def _open(self, stance: str) -> None:
        self._stance, self._words, self._covered = stance, 0, False

    def _heed(self, role: str) -> None:
        if role in ("except", "isnt") and self._stance in (REJECT, DENY) and not self._words:
            self._open(WANT)  # Two negatives, as in "can't live without pockets".
        elif role == "insist":
            self._stance = INSIST if self._stance == WANT else self._stance
        else:
            self._open(self._echo if role == "likewise" else _OPENERS.get(role, WANT))

    def _join(self, word: str, following: Span | None) -> None:
        ended = self._ended
        if ended and following:
            alike = following.kind == ended.span.kind != WORD or ended.stance == INSIST
            if word in _JOINERS or (word == "and" and alike):
                self._open(ended.stance)
                return
        if word in _CLOSERS and (self._words if self._stance == DENY else self._covered):
            self._stance = WANT

    def _cover(self, span: Span, following: Span | None) -> str:
        is_chatter = self._sentence.terms[span.start] in self._chatter
        next_word = self._sentence.word(span.end)
        if span.kind == WORD and span.value == "non":
            self._stance, self._words = REJECT, _MOST_WORDS_IN_SCOPE - 1
            return WANT
        if next_word == "free" and following and following.kind == WORD and not is_chatter:
            return REJECT
        if next_word == "than":
            self._stance = WANT  # "No bigger than" refuses nothing.
        # In "no plain shirts" it is plainness that is refused.
        taken = WANT if self._words and span.kind == "category" else self._stance
        self._covered = True
        self._words += span.kind != WORD or not is_chatter
        # "Not too pricey" is complete, so a colour after it starts afresh.
        complete = self._sentence.word(span.start - 1) in _BEFORE_AN_ADJECTIVE
        complete = (
            complete and span.value not in _SHADES and bool(following and following.kind != WORD)
        )
        if span.kind != WORD or complete or self._words >= _MOST_WORDS_IN_SCOPE:
            self._stance = WANT
        return taken


def _look_back(
    clause: list[Span], stances: list[str], sentence: Sentence, vocabulary: Vocabulary
) -> None:
    """Apply a verdict that follows its object: "gold is out", "wool makes me itch"."""
    objects = [at for at, span in enumerate(clause) if span.kind not in (CUE, GLUE)]
    for at in objects:
        term, rest = sentence.terms[clause[at].start], clause[at + 1 : at + 5]
        if clause[at].kind == "material" and stances[at] == WANT and rest:
            causes = rest[0].value.endswith("s") and all(span.kind != CUE for span in rest)
            if causes and any(sentence.terms[span.start] in vocabulary.problems for span in rest):
                stances[at] = VETO
        elif clause[at].kind == "color" and _is_too_much(clause[at], sentence):
            stances[at] = VETO
        elif term in vocabulary.chatter and clause[at].kind == WORD and stances[at] == REJECT:
            stances[at] = DENY
    for at, stance in reversed(list(enumerate(stances))):
        span = clause[at]
        if stance not in (WANT, DENY):
            return
        # As in "polyester no".
        curt = span.value == "reject" and sentence.words[span.start : span.end] == ["no"]
        verdict = VETO if curt and at == len(clause) - 1 <= 3 else _BACKWARD.get(span.value)
        if span.kind == CUE and verdict:
            before = bisect_left(objects, at)
            for i in _subjects(clause, objects[max(before - 2, 0) : before]):
                stances[i] = verdict if stances[i] == WANT else stances[i]
            if span.value != "veto":
                return


def _is_too_much(span: Span, sentence: Sentence) -> bool:
    """As in "red's too loud", which has lost its apostrophe."""
    too = sentence.word(span.end) == "too" and sentence.word(span.end + 1).isalpha()
    return too and sentence.words[span.end - 1].endswith("s")


def _subjects(clause: list[Span], objects: list[int]) -> list[int]:
    """Of the two objects before a verdict: the last, and the first if it goes with that."""
    if len(objects) < 2:
        return objects
    first, last = objects
    # In "jacket leather not needed", the jacket is still wanted.
    qualifies = last - first == 1 and clause[first].kind != "category"
    alike = last - first == 2 and clause[first].kind == clause[last].kind != WORD
    listed = alike and clause[first + 1].value in (*_JOINERS, "and")
    return [first, last] if qualifies or listed else [last]


def _echoes(clause: list[Span], kind: str) -> bool:
    """Whether a clause only adds another value of a kind: "green too"."""
    kinds = [span.value if span.kind == CUE else span.kind for span in clause if span.kind != GLUE]
    return kind != WORD and kinds == [kind, "also"] and len(clause) <= 4


def _heads_a_list(span: Span, rest: list[Span]) -> bool:
    """Whether more values of a kind follow without commas, as in "red blue or green"."""
    others = [each for each in rest if each.kind != span.kind][:1]
    listed = span.kind != WORD and bool(others) and rest[0].kind == span.kind
    return listed and others[0].value in _JOINERS


def _is_turned_down(following: list[list[Span]], sentence: Sentence) -> bool:
    """Whether a clause is a question that the next one answers with a no: "Leather? No thanks"."""
    words = [sentence.words[span.start] for clause in following for span in clause]
    return words[:1] == ["?"] and len(words) <= 3 and not {"no", "nope", "never"}.isdisjoint(words)


def _goes_on(clauses: list[list[Span]], kind: str) -> bool:
    """Whether the clauses continue a list of values of one kind, up to its "or" or "and"."""
    for clause in clauses:
        if not clause or clause[0].value != "," or kind in (WORD, CUE, GLUE):
            return False
        kinds = [span.kind for span in clause[1:4]]
        joined = [span.value in (*_JOINERS, "and") for span in clause[1:3]]
        if (kinds == [kind, GLUE, kind] and joined[1]) or (kinds[1:2] == [kind] and joined[0]):
            return True
        if kinds != [kind]:
            return False
    return False
