"""How far a "no" or a "must" reaches: the stance that a message takes to each of its spans."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.language.clauses import CONTENT, GLUE, Clause
from verbatim.language.context import Context
from verbatim.language.lattice import CUES, Span
from verbatim.language.tagging import Sentence
from verbatim.text.attributes import TYPE, WORD

WANT, INSIST = "want", "insist"
REJECT, DENY, VETO, LACK = "reject", "deny", "veto", "lack"
"""Refused before it is named, said not to happen, refused after it is named, or "X-free"."""
WITHDRAW, WAIVE = "withdraw", "waive"
REVERSE = "reverse"
"""Of a limit: it is the other way round, as in "nothing over $50"."""

_FORWARD = {
    "REJECT": REJECT, "EXCEPT": REJECT, "ISNT": REJECT, "SWAP": REJECT,
    "DENY": DENY, "WITHDRAW": WITHDRAW, "WAIVE": WAIVE,
}  # fmt: skip
_BACKWARD = {"VETO": VETO, "ISNT": VETO, "INSIST": INSIST, "WITHDRAW": WITHDRAW, "WAIVE": WAIVE}
_MOST_WORDS_IN_REACH = 3
_LONGEST_LIST = 8


def take_stances(
    clauses: list[Clause], sentence: Sentence, context: Context
) -> Iterator[list[str]]:
    """A stance for each span of each clause. A refusal ends where its clause ends.

    The exceptions are a list, as in "no wool, silk or linen", and an echo such as "green too".
    """
    last = context.ledger.wishes[-1:]
    refused = [w.attribute for w in last if w.firm and not w.wanted and w.turn == context.turn - 1]
    kind, stance = (refused[0], REJECT) if refused else (WORD.name, WANT)
    typed = False
    for number, clause in enumerate(clauses):
        following = clauses[number : number + _LONGEST_LIST]
        listed = stance != WANT and (_goes_on(following, kind, sentence) or _echoes(clause, kind))
        walk = _Walk(sentence, context, stance if listed else WANT, stance, typed)
        for at in range(len(clause)):
            walk.take(clause, at)
        _look_back(clause, walk.stances, sentence)
        yield walk.stances
        typed = walk.typed
        for span, taken in zip(clause, walk.stances, strict=True):
            if span.tag in CONTENT and taken != REVERSE:
                kind, stance = span.attribute, REJECT if taken == VETO else taken


class _Walk:
    """Goes through a clause from left to right, carrying the stance of the latest cue."""

    def __init__(
        self, sentence: Sentence, context: Context, stance: str, echo: str, typed: bool
    ) -> None:
        self._sentence = sentence
        self._titled = context.index.words.titled
        self._echo = echo
        self._ended: tuple[Span, str] | None = None
        self.typed = typed
        """Whether the message has asked for a product type yet."""
        self.stances: list[str] = []
        self._open(stance)

    def take(self, clause: Clause, at: int) -> None:
        span, rest, taken = clause[at], clause[at + 1 : at + _LONGEST_LIST], WANT
        if span.tag in CUES:
            self._heed(span.tag)
        elif span.tag == GLUE:
            self._join(span, rest)
        elif span.tag == "AMOUNT" and not {"bound", "compared"}.isdisjoint(span.notes):
            taken = self._limit(clause, at)
        elif span.tag in CONTENT:
            taken = self._cover(span, rest)
            if taken != WANT and _heads_a_list(span, rest, self._sentence):
                self._open(taken)
            self._ended = (span, taken) if taken != WANT else None
            self.typed |= taken == WANT and span.attribute == TYPE.name
        self.stances.append(taken)

    def _open(self, stance: str) -> None:
        self._stance = self._opened = stance
        self._start, self._words, self._covered = len(self.stances), 0, False

    def _heed(self, cue: str) -> None:
        if cue in ("EXCEPT", "ISNT") and self._stance in (REJECT, DENY) and not self._words:
            self._open(WANT)  # Two negatives, as in "can't live without pockets".
        elif cue == "INSIST":
            self._stance = INSIST if self._stance == WANT else self._stance
        elif cue != "REMARK":
            self._open(self._echo if cue == "LIKEWISE" else _FORWARD.get(cue, WANT))

    def _join(self, span: Span, rest: Clause) -> None:
        word = self._sentence.words[span.start]
        if self._ended and rest:
            ended, stance = self._ended
            alike = rest[0].attribute == ended.attribute != WORD.name or stance == INSIST
            if _is_joiner(span, self._sentence) or (word == "and" and alike):
                self._open(stance)
                return
        is_over = self._words if self._stance == DENY else self._covered
        if is_over and self._sentence.has("CLOSER", span.start):
            self._stance = WANT

    def _limit(self, clause: Clause, at: int) -> str:
        """A "no" that has met nothing but the product is meant for its limit: "no boots over 50"."""
        has, opened, between = self._sentence.has, self._opened, clause[self._start : at]
        self._open(WANT)
        if opened not in (REJECT, DENY) or any(
            self._sentence.words[s.start] == "and" for s in between
        ):
            return INSIST if opened == INSIST else WANT
        named = [
            span
            for span in between
            if span.tag in CONTENT and "names" not in span.notes
            if not (has("CHATTER", span.start) or has("MONEY", span.start))
        ]
        is_floor = clause[at].notes.get("bound") == "floor"
        is_product = bool(named) and (
            named[-1].attribute == TYPE.name or (is_floor and named[-1].tag == "WORD")
        )
        if named and not (is_product and (opened == REJECT or is_floor)):
            return WANT
        self.stances[at - len(between) :] = [WANT] * len(between)
        return REVERSE

    def _cover(self, span: Span, rest: Clause) -> str:
        sentence, has = self._sentence, self._sentence.has
        is_plain = span.tag != "VALUE" or (span.attribute == TYPE.name and self.typed)
        if rest and rest[0].tag == "LACKING":
            return LACK
        if sentence.word(span.end) == "than":
            self._stance = WANT  # "No bigger than" refuses nothing.
        # In "no plain shirts" it is plainness that is refused.
        is_product = span.attribute == TYPE.name and (not self.typed or has("WISHED", span.start))
        taken = WANT if self._words and is_product else self._stance
        self._covered = True
        self._words += not (is_plain and has("CHATTER", span.start))
        # "Not too pricey" is complete, so a colour after it starts afresh.
        complete = has("DEGREE", span.start - 1) and not has("SHADE", span.start)
        complete = complete and bool(rest) and rest[0].tag != "WORD"
        if self._stance == REJECT and sentence.word(span.start - 1) in ("no", "non"):
            name = tuple(sentence.terms[span.start - 1 : span.end])
            complete = complete or name[0] == "non" or bool(self._titled(name))
        if (
            not is_plain
            or span.attribute == TYPE.name
            or complete
            or self._words >= _MOST_WORDS_IN_REACH
        ):
            self._stance = WANT
        return taken


def _look_back(clause: Clause, stances: list[str], sentence: Sentence) -> None:
    """Apply a verdict that follows its object: "gold is out", "wool makes me itch"."""
    objects = [at for at, span in enumerate(clause) if span.tag in CONTENT]
    for at in objects:
        is_chatter = clause[at].tag == "WORD" and sentence.has("CHATTER", clause[at].start)
        if is_chatter and stances[at] == REJECT and not sentence.has("NOUN", clause[at].start):
            stances[at] = DENY
    for at in reversed(range(len(clause))):
        if stances[at] not in (WANT, DENY, VETO):
            return
        if objects and objects[-1] == at:
            objects.pop()
        elif verdict := _BACKWARD.get(clause[at].tag):
            for subject in _subjects(clause, objects[-2:], sentence):
                stances[subject] = verdict if stances[subject] == WANT else stances[subject]
            if clause[at].tag != "VETO":
                return


def _subjects(clause: Clause, objects: list[int], sentence: Sentence) -> list[int]:
    """Of the two objects before a verdict: the last, and the first if it goes with that."""
    if len(objects) < 2:
        return objects
    first, last = objects
    # In "jacket leather not needed", the jacket is still wanted.
    qualifies = last - first == 1 and clause[first].attribute != TYPE.name
    alike = last - first == 2 and clause[first].attribute == clause[last].attribute != WORD.name
    listed = alike and _is_joiner(clause[first + 1], sentence, "and")
    return [first, last] if qualifies or listed else [last]


def _is_joiner(span: Span, sentence: Sentence, other: str = "/") -> bool:
    return sentence.has("JOINER", span.start) or sentence.words[span.start] in ("/", other)


def _echoes(clause: Clause, kind: str) -> bool:
    """Whether a clause only adds another value of a kind: "green too"."""
    parts = [s.tag if s.tag in CUES else s.attribute for s in clause if s.tag != GLUE]
    return kind != WORD.name and parts == [kind, "ALSO"] and len(clause) <= 4


def _heads_a_list(span: Span, rest: Clause, sentence: Sentence) -> bool:
    """Whether more values of a kind follow without commas, as in "red blue or green"."""
    others = [each for each in rest if each.attribute != span.attribute][:1]
    listed = span.tag == "VALUE" and bool(others) and rest[0].attribute == span.attribute
    return listed and _is_joiner(others[0], sentence)


def _goes_on(clauses: list[Clause], kind: str, sentence: Sentence) -> bool:
    """Whether the clauses continue a list of values of one kind, up to its "or" or "and"."""
    for clause in clauses:
        if sentence.words[clause[0].start] != "," or kind == WORD.name:
            return False
        alike = [span.attribute == kind for span in clause[1:4]]
        joined = [_is_joiner(span, sentence, "and") for span in clause[1:3]]
        if (alike == [True, False, True] and joined[1]) or (alike[1:2] == [True] and joined[0]):
            return True
        if alike != [True]:
            return False
    return False
