"""How far a "no" or a "must" reaches: the stance that a message takes to each of its spans.

A cue covers the next value, or up to three plain words, and then the stance falls back to wanting.
It carries on through a list, as in "no wool, silk or linen", and into an echo such as "green too".
Otherwise it never outlives its clause.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.nlu.clauses import Clause, is_joiner
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.stances import (
    DENY,
    INSIST,
    LACK,
    REJECT,
    REVERSE,
    VETO,
    WAIVE,
    WANT,
    WITHDRAW,
)
from verbatim.nlu.tags import CONTENT, CUES, GLUE
from verbatim.nlu.verdicts import with_verdicts
from verbatim.text.attributes import BRAND, WORD

_STANCES = {
    "REJECT": REJECT, "EXCEPT": REJECT, "ISNT": REJECT, "SWAP": REJECT,
    "DENY": DENY, "WITHDRAW": WITHDRAW, "WAIVE": WAIVE,
}  # fmt: skip
_MOST_WORDS_IN_REACH, _LONGEST_LIST, _LONGEST_ECHO = 3, 8, 4


def take_stances(
    clauses: Sequence[Clause], sentence: Sentence, context: Context
) -> Iterator[list[str]]:
    """A stance for each span of each clause."""
    attribute, stance = _last_refusal(context)
    has_type = False
    for number, clause in enumerate(clauses):
        following = clauses[number : number + _LONGEST_LIST]
        may_carry_on = stance != WANT and attribute != WORD.name
        carries_on = may_carry_on and (
            _goes_on(following, attribute, sentence) or _echoes(clause, attribute)
        )
        walk = _Walk(clause, sentence, context, stance, has_type)
        stances = with_verdicts(clause, walk.run(stance if carries_on else WANT), sentence)
        yield stances
        has_type = walk.has_type
        for span, taken in zip(clause, stances, strict=True):
            if span.tag in CONTENT and taken != REVERSE:
                attribute, stance = span.attribute, REJECT if taken == VETO else taken


class _Walk:
    """Goes through a clause from left to right, carrying the stance of the latest cue.

    `echo` is the stance that "same for" repeats. `has_type` is whether the message has asked for
    a product type yet.
    """

    def __init__(
        self, clause: Clause, sentence: Sentence, context: Context, echo: str, has_type: bool
    ) -> None:
        self._clause = clause
        self._sentence = sentence
        self._listed = context.index.words
        self._echo = echo
        self.has_type = has_type
        self._stances: list[str] = []

    def run(self, stance: str) -> list[str]:
        self._open(stance)
        latest: tuple[Span, str] | None = None
        for at, span in enumerate(self._clause):
            taken = WANT
            if span.tag in CUES:
                self._heed(span)
            elif span.tag == GLUE:
                self._pass(span, self._after(at), latest)
            elif span.tag == "AMOUNT" and not span.notes.keys().isdisjoint(("bound", "compared")):
                taken = self._limit(at)
            elif span.tag in ("COMPARATIVE", "SUPERLATIVE"):
                taken = self._degree(span)
            elif span.tag in CONTENT:
                taken = self._cover(span, self._after(at))
                latest = None if taken == WANT else (span, taken)
                if latest and _heads_a_list(span, self._after(at), self._sentence):
                    self._open(taken)
                self.has_type |= taken == WANT and span.is_type
            self._stances.append(taken)
        return self._stances

    def _after(self, at: int) -> Clause:
        return self._clause[at + 1 : at + _LONGEST_LIST]

    def _open(self, stance: str) -> None:
        self._stance = self._opened = stance
        self._start, self._words, self._has_covered = len(self._stances), 0, False

    def _heed(self, span: Span) -> None:
        cue = span.tag
        if cue in ("EXCEPT", "ISNT") and self._stance in (REJECT, DENY) and not self._words:
            self._open(WANT)  # Two negatives, as in "can't live without pockets".
        elif cue == "VETO" and self._sentence.has("too", span.end - 1):
            self._open(DENY)  # "Red is too bold" is against both.
        elif cue == "INSIST":
            self._stance = INSIST if self._stance in (WANT, WAIVE) else self._stance
        elif cue != "REMARK":
            self._open(self._echo if cue == "LIKEWISE" else _STANCES.get(cue, WANT))

    def _pass(self, glue: Span, rest: Clause, latest: tuple[Span, str] | None) -> None:
        """An "or" renews the stance taken to the `latest` span, and a "for" or "with" ends it."""
        if latest and rest:
            span, stance = latest
            is_alike = rest[0].attribute == span.attribute != WORD.name
            adds = self._sentence.has("and", glue.start) and (is_alike or stance == INSIST)
            if adds or is_joiner(glue, self._sentence):
                self._open(stance)
                return
        has_object = self._words if self._stance == DENY else self._has_covered
        if has_object and self._sentence.has("CLOSER", glue.start):
            self._stance = WANT

    def _limit(self, at: int) -> str:
        """A "no" that has met only the product is meant for its limit: "no boots over 50"."""
        sentence, opened, start = self._sentence, self._opened, self._start
        between = self._clause[start:at]
        self._open(WANT)
        if opened not in (REJECT, DENY) or any(sentence.has("and", s.start) for s in between):
            return INSIST if opened == INSIST else WANT
        named = [span for span in between if _names_a_thing(span, sentence)]
        if named:
            is_floor = self._clause[at].notes.get("bound") == "floor"
            is_product = named[-1].is_type or (is_floor and named[-1].tag == "WORD")
            if not (is_product and (opened == REJECT or is_floor)):
                return WANT
        self._stances[start:] = [WANT] * len(between)
        return REVERSE

    def _degree(self, span: Span) -> str:
        """As in "nothing heavier" or "not the cheapest", unlike in "isn't there a bigger one?"."""
        is_negated = self._stance in (REJECT, DENY) and not self._has_covered
        if not is_negated or self._sentence.holds("?"):
            return WANT
        self._open(WANT)
        return REVERSE if span.tag == "COMPARATIVE" else DENY

    def _cover(self, span: Span, rest: Clause) -> str:
        """The stance to a span that names something, which may use the cue up."""
        sentence = self._sentence
        if self._is_lacked(span, rest):
            return LACK
        # "No warmer than" refuses nothing.
        if sentence.has("than", span.end) or self._is_an_afterthought(span):
            self._stance = WANT
        # In "no plain shirts" it is plainness that is refused.
        is_product = span.is_type and (not self.has_type or sentence.has("WISHED", span.start))
        taken = WANT if self._words and is_product else self._stance
        self._has_covered = True
        self._words += span.tag == "VALUE" or not sentence.has("CHATTER", span.start)
        is_used_up = span.tag == "VALUE" or self._words >= _MOST_WORDS_IN_REACH
        if self._stance != WANT and (is_used_up or self._is_complete(span, rest)):
            self._stance = WANT
        return taken

    def _is_lacked(self, span: Span, rest: Clause) -> bool:
        """Listings mostly deny the first of "sulfate and dye free", but not of "soft and ..."."""
        tags = [each.tag for each in rest[:3]]
        if tags[2:] == ["LACKING"] and self._sentence.has_any(("and", "JOINER", "/"), span.end):
            terms = tuple(self._sentence.terms[span.start : span.end])
            return self._listed.denying(terms).size() > self._listed.phrase(terms).size()
        return tags[:1] == ["LACKING"]

    def _is_an_afterthought(self, span: Span) -> bool:
        """Whether it is of the product again, as the 18 V is in "drill without chuck 18 V"."""
        is_of_product = span.tag == "SIZE" or span.attribute == BRAND.name
        follows = self._words > 0 and self._sentence.has("without", span.start - self._words - 1)
        return follows and (is_of_product or "measured" in span.notes)

    def _is_complete(self, word: Span, rest: Clause) -> bool:
        """Whether a cue and one word are a whole, as "not too pricey" and "non-slip" are."""
        sentence, cue = self._sentence, word.start - 1
        is_graded = sentence.has("DEGREE", cue) and not sentence.has("SHADE", word.start)
        if is_graded and rest and rest[0].tag != "WORD":
            return True
        if self._stance != REJECT:
            return False
        name = tuple(sentence.terms[cue : word.end])
        is_name = sentence.has("no", cue) and bool(self._listed.titled(name))
        return is_name or sentence.has("non", cue)


def _last_refusal(context: Context) -> tuple[str, str]:
    """The attribute and the stance that the previous message ended on."""
    for wish in context.ledger.wishes[-1:]:
        if wish.firm and not wish.wanted and wish.turn == context.turn - 1:
            return wish.attribute, REJECT
    return WORD.name, WANT


def _names_a_thing(span: Span, sentence: Sentence) -> bool:
    """Unlike "weight" or "spend", which only say what a limit is of."""
    is_idle = "names" in span.notes or sentence.has_any(("CHATTER", "MONEY"), span.start)
    return span.tag in CONTENT and not is_idle


def _echoes(clause: Clause, attribute: str) -> bool:
    """Whether a clause only adds another value: "green too"."""
    parts = [
        span.tag if span.tag in CUES else span.attribute for span in clause if span.tag != GLUE
    ]
    return parts == [attribute, "ALSO"] and len(clause) <= _LONGEST_ECHO


def _heads_a_list(span: Span, rest: Clause, sentence: Sentence) -> bool:
    """Whether more values of a kind follow without commas, as in "red blue or green"."""
    for place, other in enumerate(rest if span.tag == "VALUE" else ()):
        if other.attribute != span.attribute:
            return place > 0 and is_joiner(other, sentence)
    return False


def _goes_on(clauses: Sequence[Clause], attribute: str, sentence: Sentence) -> bool:
    """Whether the clauses continue a list of an attribute's values, up to its "or" or "and"."""

    def part(span: Span) -> str:
        joins = is_joiner(span, sentence) or sentence.has("and", span.start)
        return "value" if span.attribute == attribute else "joiner" if joins else "other"

    for clause in clauses:
        if not sentence.has(",", clause[0].start):
            return False
        parts = list(map(part, clause[1:4]))
        if parts != ["value"]:
            return parts == ["value", "joiner", "value"] or parts[:2] == ["joiner", "value"]
    return False
