"""From a message's clauses to the wishes that they make, take back and put in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from verbatim.index import bitset
from verbatim.language import degrees, reach
from verbatim.language.acts import Act, Withdraw
from verbatim.language.amounts import Amounts
from verbatim.language.clauses import CONTENT, GLUE, Clause, clauses_of, tags_of
from verbatim.language.context import Context
from verbatim.language.lattice import CUES, Span
from verbatim.language.nouns import TypeTracker, standing_goods, with_nouns
from verbatim.language.second_thoughts import turning_point
from verbatim.language.tagging import Sentence
from verbatim.language.wearers import Wearers
from verbatim.language.wish import Wish
from verbatim.text.attributes import (
    BUILT_IN,
    FEATURE,
    PRICE,
    SIZE,
    TYPE,
    WEARER,
    WORD,
    attribute_named,
)

CHANGES = frozenset(("CHANGE", "SWAP", "WITHDRAW", "VETO", "RESTART"))
DESIRES = frozenset(("WANT", "INSIST", "HEDGE", "NEXT"))
_WANTING = (reach.WANT, reach.INSIST, reach.REVERSE)
_REFUSING = (reach.REJECT, reach.VETO, reach.LACK)
_LETTING_GO = (reach.WITHDRAW, reach.WAIVE)
_MOST_REVISIONS = 4
_ASIDE, _BRIEF = 0.35, 5


@dataclass
class Thought:
    """What one clause says."""

    clause: Clause
    revision: int
    wishes: list[Wish] = field(default_factory=list)
    acts: list[Act] = field(default_factory=list)

    @property
    def tags(self) -> set[str]:
        return tags_of(self.clause)


class Wishing:
    """Reads one message. `rows` are the products that "cheaper" and the like are measured from."""

    def __init__(
        self, spans: list[Span], sentence: Sentence, context: Context, rows: Sequence[int] = ()
    ) -> None:
        self._sentence = sentence
        self._context = context
        self._rows = rows or context.focus[:1] * (len(context.focus) == 1) or context.page
        clauses = [with_nouns(clause, sentence, context) for clause in clauses_of(spans, sentence)]
        self._stances = list(reach.take_stances(clauses, sentence, context))
        announced = not tags_of(spans).isdisjoint(CHANGES)
        turning = None if announced else turning_point(clauses, sentence, context)
        self.changes_mind = announced or turning is not None
        self.thoughts: list[Thought] = []
        revision = 0
        for number, clause in enumerate(clauses):
            revision += number == turning or not tags_of(clause).isdisjoint(CHANGES)
            self.thoughts.append(Thought(clause, min(revision, _MOST_REVISIONS)))
        self._type_weights = self._weigh_types()
        self._said_before = {wish.topic for wish in context.ledger.wishes if wish.wanted}
        types = [
            span.notes["value"] for s in clauses for span in s if self._type_weights.get(span.start)
        ]
        named = bitset.union(context.index.schema.product_type(name).rows for name in types[-2:])
        self.goods = named or standing_goods(context) or context.index.alive
        self._amounts = Amounts(sentence, context, self.goods)
        self._wearers = Wearers(sentence, context, self.goods)
        self._used = {at for s in spans if s.tag == "AMOUNT" for at in s.notes.get("named_at", ())}
        for thought, stances in zip(self.thoughts, self._stances, strict=True):
            self._read(thought, stances)

    def _weigh_types(self) -> dict[int, float]:
        tracker, weights = TypeTracker(self._sentence, self._context), {}
        for thought, stances in zip(self.thoughts, self._stances, strict=True):
            for at, span in enumerate(thought.clause):
                if span.attribute == TYPE.name and stances[at] in _WANTING:
                    weight = tracker.weigh(thought.clause, at, thought.revision)
                    weights[span.start] = span.notes["value"], weight
        return {
            at: weight * (name not in tracker.mistaken) for at, (name, weight) in weights.items()
        }

    def _read(self, thought: Thought, stances: list[str]) -> None:
        clause, tags = thought.clause, thought.tags
        weight, lasting = self._weight(clause), any(self._is_lasting(span) for span in clause)
        for at, (span, stance) in enumerate(zip(clause, stances, strict=True)):
            if span.tag in ("SUPERLATIVE", "ORDER") and stance in _WANTING:
                if order := degrees.sort(span, self._sentence, self._context, self.goods):
                    thought.acts.append(order)
                    continue
            if (
                "names" in span.notes
                and span.tag == "WORD"
                and self._is_talked_of(span, stance, thought)
            ):
                continue
            for found in self._wishes(clause, at, stance, weight):
                wish = self._stanced(found, stance, "HEDGE" in tags, lasting)
                if wish and stance in _LETTING_GO:
                    thought.acts.append(Withdraw(replace(wish, firm=stance == reach.WITHDRAW)))
                elif wish:
                    thought.wishes.append(wish)
        if "LOOSEN" in tags:
            thought.acts.append(Withdraw(attribute=PRICE.name))
        thought.wishes += self._needs(clause, stances, weight)
        if thought.revision:
            thought.wishes = [replace(wish, revision=thought.revision) for wish in thought.wishes]

    def _wishes(self, clause: Clause, at: int, stance: str, weight: float) -> Sequence[Wish]:
        """What a span would ask for if it were wanted."""
        sentence, make = self._sentence, self._context.wish
        start, end, tag, notes = span = clause[at]
        said = sentence.said(start, end)
        if wearer := self._wearers.wearer(clause, at):
            occasion = (
                [self._word(said, weight)]
                if tag == "VALUE" and span.attribute != WEARER.name
                else []
            )
            return [make(WEARER.name, wearer, firm=True, said=sentence.words[start]), *occasion]
        if tag == "AMOUNT":
            alone = all(s is span or self._is_idle(s) for s in clause)
            found = self._amounts.wishes(span, reversed_=stance == reach.REVERSE, alone=alone)
            is_story = not tags_of(clause) & DESIRES and any(
                sentence.has("PERSON", s.start) for s in clause
            )
            return [replace(w, firm=False) if is_story and w.dimension else w for w in found]
        if tag == "SIZE" or (tag in ("LETTERED", "SIZE_CODE") and self._is_size(clause, at)):
            size = (
                notes.get("size")
                if sentence.has("LETTERED", end - 1)
                or "numbers" not in notes
                or sentence.lattice.ended("LETTERED", end)
                else None
            )
            value = size or f"{notes['numbers'][-1]:g}"
            return [make(SIZE.name, value, firm=True, said=value)]
        if limit := self._degree(span, stance):
            return [limit]
        if tag == "VALUE" and span.attribute != WEARER.name:
            if span.attribute != TYPE.name:
                said = "" if attribute_named(span.attribute).kind == "code" else said
                return [make(span.attribute, notes["value"], said=said, weight=weight)]
            is_known = (TYPE.name, notes["value"]) in (*self._said_before, *()) or (
                (TYPE.name, notes["value"]) in self._context.index.vocabulary.names
            )
            if certainty := self._type_weights.get(start, float(is_known and stance != reach.LACK)):
                return [make(TYPE.name, notes["value"], said=said, weight=certainty)]
        if tag == "OWNED":
            return [self._word(sentence.words[end - 1], weight / 2)] * (said != "out of the blue")
        is_word = tag in CONTENT or tag in ("SUPERLATIVE", "COMPARATIVE", "HANDOFF")
        return [self._word(said, weight)] if is_word and start not in self._used else []

    def _degree(self, span: Span, stance: str) -> Wish | None:
        """The limit that a word such as "cheap" or "lighter" sets."""
        sentence, context = self._sentence, self._context
        if span.tag in ("CHEAPER", "DEARER"):
            return degrees.beyond(PRICE.name, span.tag == "DEARER", self._rows, context, self.goods)
        if span.tag == "COMPARATIVE" and stance in _WANTING and not degrees.is_vague(span):
            name, upward = degrees.direction(span, sentence)
            return degrees.beyond(name, upward, self._rows, context, self.goods)
        is_wanted = stance in _WANTING
        if span.tag == "WORD" and sentence.has("LOW" if is_wanted else "HIGH", span.start):
            is_aside = sentence.has("LINK", span.start - 1) or "AMOUNT" in sentence.lattice.present
            return None if is_aside else degrees.thrifty(is_wanted, context, self.goods)
        return None

    def _stanced(self, wish: Wish, stance: str, hedged: bool, lasting: bool) -> Wish | None:
        vocabulary = self._context.index.vocabulary
        if stance in _WANTING or (wish.is_number and (wish.low != wish.high or not wish.dimension)):
            is_typed = wish.about is not WORD and not (
                wish.about is PRICE and wish.low == wish.high
            )
            firm = (wish.firm or (stance == reach.INSIST and is_typed)) and not hedged
            return wish if firm == wish.firm else replace(wish, firm=firm)
        firm = stance in _REFUSING and not hedged
        if stance == reach.LACK and wish.about is WORD:  # Bullets say what a product contains.
            wish = replace(wish, attribute=FEATURE.name)
        wish = replace(wish, wanted=False, firm=firm, lasting=firm and lasting)
        if wish.topic in self._said_before:
            return wish
        # "My old shirts won't do" and "I can't think" refuse nothing that is for sale.
        idle = wish.about is WORD and not firm and wish.terms[0] in vocabulary.chatter
        idle = idle and wish.terms[0] not in vocabulary.problems
        if stance == reach.DENY and wish.about is TYPE:  # "Shoes that I don't have to tie".
            return replace(wish, attribute=WORD.name, value=wish.said)
        in_passing = stance in (reach.DENY, reach.VETO) and wish.about in (TYPE, WEARER)
        return None if idle or in_passing else wish

    def _is_size(self, clause: Clause, at: int) -> bool:
        """Whether "large" is a size, as it is of a shirt but not of a clutch or a pocket."""
        span, rest = clause[at], [s for s in clause[at + 1 : at + 7]]
        is_plain = (
            len(self._sentence.said(span.start, span.end).split()) == 1
            and "X" not in span.notes["size"]
        )
        if rest and rest[0].tag == "WORD" and not self._is_idle(rest[0]) and is_plain:
            return False
        linked = any(self._sentence.has("COMPANION", s.start) for s in clause[max(at - 2, 0) : at])
        if self._context.asked == SIZE.name or (span.tag == "LETTERED" and not is_plain):
            return True
        return self._amounts.is_sized(span.notes["size"]) and not (linked and rest)

    def _is_talked_of(self, span: Span, stance: str, thought: Thought) -> bool:
        """Whether a word is an attribute's name, and what is done to that attribute."""
        sentence, context, name = self._sentence, self._context, span.notes["names"]
        before = [sentence.word(span.start - back) for back in (1, 2)]
        waived = before[0] in ("any", "all") or not {"whatever", "whichever"}.isdisjoint(before)
        waived = (
            waived or sentence.words[span.start] == "any" or (name, before[0]) == (PRICE.name, "no")
        )
        if waived or stance in _LETTING_GO:
            is_wished = any(wish.attribute == name for wish in context.ledger.heard)
            # A shrug at the question just asked takes nothing back.
            if is_wished and (name != context.asked or stance == reach.WITHDRAW):
                thought.acts.append(Withdraw(attribute=name))
            if is_wished and not sentence.has("WISHED", span.start):
                return True
        pointed_at = stance == reach.REJECT and before[0] in ("the", "that", "this")
        is_other = (
            stance == reach.WANT and sentence.has("OTHER", span.start - 1) and before[1] != "no"
        )
        if (pointed_at or is_other) and attribute_named(name).exclusive and name != PRICE.name:
            thought.wishes += self._refusals(name)
            return True
        is_own_name = sentence.terms[span.start] in (*context.index.vocabulary.spoken(name),)
        is_built_in = name in BUILT_IN and (is_own_name or name == PRICE.name)
        return (
            is_built_in
            and not sentence.has("NOUN", span.end)
            and not sentence.has("WISHED", span.start)
        )

    def _refusals(self, name: str) -> list[Wish]:
        """In "another colour" or "not that brand": the value asked for, or else the one on show."""
        context = self._context
        values = [wish.value for wish in context.ledger.wanted(name)]
        owned = self._sentence.lattice.every(["OWNED"])
        values += [
            v.notes["value"]
            for v in self._sentence.lattice.every([name.upper()])
            for o in owned
            if o.start <= v.start < o.end
        ]
        if not values and name.upper() not in self._sentence.lattice.present:
            values = [
                v for row in self._rows[:1] for v in context.index.facets.values(row).get(name, ())
            ]
        return [context.wish(name, value, wanted=False, firm=True) for value in values]

    def _needs(self, clause: Clause, stances: list[str], weight: float) -> Iterator[Wish]:
        """Turns of phrase that the vocabulary can put in a listing's words, such as "step into"."""
        sentence, vocabulary = self._sentence, self._context.index.vocabulary
        kept = [
            (s, stance)
            for s, stance in zip(clause, stances, strict=True)
            if stance not in _LETTING_GO
        ]
        every = [(at, stance) for span, stance in kept for at in range(span.start, span.end)]
        content = [
            item for item in every if sentence.words[item[0]] not in vocabulary.function_words
        ]
        whole = {(span.start, span.end - 1) for span, _ in kept if span.tag not in CUES}
        related, concepts = vocabulary.related, vocabulary.concepts
        for run, phrases in ((every, related), (content, related), (content, concepts)):
            for start, end, _ in phrases.scan([sentence.terms[at] for at, _ in run]):
                first, last = run[start][0], run[end - 1][0]
                # A name with function words inside, as in "a V at the neck", was missed so far.
                missed = phrases is related or last - first >= end - start
                if end - start > 1 and missed and (first, last) not in whole:
                    said = " ".join(sentence.words[at] for at, _ in run[start:end])
                    yield self._word(said, weight, wanted=run[start][1] in _WANTING)

    def _word(self, said: str, weight: float, **details: Any) -> Wish:
        return self._context.wish(WORD.name, said, said=said, weight=weight, **details)

    def _is_idle(self, span: Span) -> bool:
        has = self._sentence.has
        return span.tag not in CONTENT or (
            span.tag == "WORD"
            and (
                has("CHATTER", span.start)
                or has("ADJECTIVE", span.start)
                or has("COMPARATIVE", span.start)
                or not has("WORD", span.start)
            )
        )

    def _is_lasting(self, span: Span) -> bool:
        return span.tag in (*CUES, GLUE) and self._sentence.has("LASTING", span.start)

    def _weight(self, clause: Clause) -> float:
        """1 for a clause about the product, falling as more of it is about the shopper's life."""
        if not tags_of(clause).isdisjoint(DESIRES):
            return 1.0
        has = self._sentence.has
        people = sum(span.tag == GLUE and has("PERSON", span.start) for span in clause)
        content = [span for span in clause if span.tag in CONTENT]
        asides = people + sum(span.tag == "WORD" and has("CHATTER", span.start) for span in content)
        if not people and len(clause) <= _BRIEF:
            return 1.0
        return round(1 - _ASIDE * asides / max(people + len(content), 1), 2)
