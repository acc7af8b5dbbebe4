"""From each span of a message to the wish that it makes or takes back, or the order it asks for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.nlu import degrees
from verbatim.nlu.acts import Withdraw
from verbatim.nlu.amounts import Amounts
from verbatim.nlu.attribute_talk import AttributeTalk
from verbatim.nlu.context import Context
from verbatim.nlu.idioms import idioms
from verbatim.nlu.lattice import Span
from verbatim.nlu.product_types import mentions
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.sizes import Sizes
from verbatim.nlu.stances import (
    DENY,
    INSIST,
    LACK,
    LETTING_GO,
    REFUSING,
    REVERSE,
    VETO,
    WANT,
    WANTING,
    WITHDRAW,
)
from verbatim.nlu.tags import CONTENT
from verbatim.nlu.thoughts import Thought, thoughts_in
from verbatim.nlu.wearers import Wearers
from verbatim.nlu.wish import ASIDE, Wish
from verbatim.text.attributes import FEATURE, IDENTIFIER, PRICE, TYPE, WEARER, WORD

_SEARCHED = frozenset((*CONTENT, "SUPERLATIVE", "COMPARATIVE", "HANDOFF"))
"""Spans that are searched for as words if they come to nothing else."""


def read_thoughts(
    spans: Sequence[Span], sentence: Sentence, context: Context, rows: Sequence[int] = ()
) -> list[Thought]:
    """`rows` are the products that "cheaper" and the like are measured from, if not the page."""
    thoughts = thoughts_in(spans, sentence, context)
    shown = rows or (context.focus if len(context.focus) == 1 else context.page)
    reader = _Reader(thoughts, sentence, context, shown)
    for thought in thoughts:
        reader.read(thought)
    return thoughts


class _Reader:
    def __init__(
        self, thoughts: Sequence[Thought], sentence: Sentence, context: Context, rows: Sequence[int]
    ) -> None:
        self._sentence = sentence
        self._context = context
        self._rows = rows
        self._types = mentions(thoughts, sentence, context)
        named = [name for name, weight in self._types.values() if weight]
        self._goods = context.rows_of_types(named[-2:]) or context.goods or context.index.alive
        self._amounts = Amounts(sentence, context, self._goods)
        self._sizes = Sizes(sentence, context, self._goods)
        self._wearers = Wearers(sentence, context, self._goods)
        self._attribute_talk = AttributeTalk(sentence, context, rows)
        amounts = (span for each in thoughts for span in each.clause if span.tag == "AMOUNT")
        self._naming_amounts = {at for span in amounts for at in span.notes.get("named_at", ())}

    def read(self, thought: Thought) -> None:
        for at in range(len(thought.clause)):
            self._read_span(thought, at)
        thought.wishes = _without_contents(thought)
        if "LOOSEN" in thought.tags:
            thought.acts.append(Withdraw(attribute=PRICE.name))
        thought.wishes += idioms(thought, self._sentence, self._context)
        if thought.revision:
            thought.wishes = [replace(wish, revision=thought.revision) for wish in thought.wishes]

    def _read_span(self, thought: Thought, at: int) -> None:
        span, stance = thought.clause[at], thought.stances[at]
        is_order = span.tag in ("SUPERLATIVE", "ORDER") and stance in WANTING
        if is_order and (order := degrees.sort(span, self._sentence, self._context, self._goods)):
            thought.acts.append(order)
            return
        is_name = span.tag == "WORD" and "names" in span.notes
        if is_name and self._attribute_talk.read(span, stance, thought):
            return
        for found in self._wishes(thought, at):
            wish = _stanced(found, stance, thought, self._context)
            if wish and stance in LETTING_GO:
                thought.acts.append(Withdraw(replace(wish, firm=stance == WITHDRAW)))
            elif wish:
                thought.wishes.append(wish)

    def _wishes(self, thought: Thought, at: int) -> list[Wish]:
        """What a span would ask for if it were wanted."""
        sentence, context = self._sentence, self._context
        span, stance, weight = thought.clause[at], thought.stances[at], thought.weight
        if wearer := self._wearers.wearer(thought.clause, at):
            wish = context.wish(WEARER.name, wearer, firm=True, said=sentence.words[span.start])
            occasion = self._value(span, stance, weight)  # "Father's day".
            return [wish, occasion] if occasion else [wish]
        if span.tag == "AMOUNT":
            return self._amount(span, stance, thought)
        if span.tag == "OWNED":
            noun = sentence.said(span.start if "whole" in span.notes else span.end - 1, span.end)
            return [] if "idiom" in span.notes else [context.word(noun, weight=weight * ASIDE)]
        size = self._sizes.wish(thought.clause, at)
        if found := size or self._degree(span, stance) or self._value(span, stance, weight):
            return [found]
        if sentence.has("RECIPIENT", span.start):  # A laptop for dad needn't say "dad".
            weight *= ASIDE
        is_searched = span.tag in _SEARCHED and "complaint" not in span.notes
        is_searched = is_searched and span.start not in self._naming_amounts
        return [self._word(span, weight)] if is_searched else []

    def _amount(self, span: Span, stance: str, thought: Thought) -> list[Wish]:
        found = self._amounts.wishes(
            span, is_reversed=stance == REVERSE, is_alone=thought.names_one_thing
        )
        # "I walk over 5 miles a day" rules nothing out.
        is_story = stance == WANT and thought.is_story
        return [replace(w, firm=False) if w.dimension and is_story else w for w in found]

    def _degree(self, span: Span, stance: str) -> Wish | None:
        """The limit that a word such as "cheap" or "lighter" sets."""
        sentence, context, is_wanted = self._sentence, self._context, stance in WANTING
        if span.tag == "CHEAPER" and "negated" in span.notes:
            return degrees.thrifty(False, context, self._goods)
        if span.tag in ("CHEAPER", "DEARER") and not sentence.holds("SUM"):
            way = degrees.Direction(PRICE.name, upward=span.tag == "DEARER")
            return degrees.beyond(way, self._rows, context, self._goods)
        if span.tag == "COMPARATIVE" and not degrees.is_vague(span):
            measure, upward = degrees.direction(span)
            # "Nothing heavier" is a limit, but "nothing cheaper" is a complaint about the page.
            way = degrees.Direction(measure, upward and stance != REVERSE)
            return degrees.beyond(way, self._rows, context, self._goods)
        if span.tag == "WORD" and sentence.has("LOW" if is_wanted else "HIGH", span.start):
            is_aside = sentence.has("LINK", span.start - 1) or sentence.holds("AMOUNT")
            return None if is_aside else degrees.thrifty(is_wanted, context, self._goods)
        return None

    def _value(self, span: Span, stance: str, weight: float) -> Wish | None:
        """A person who is not the wearer, and a type that is not the product, are only words."""
        if span.tag != "VALUE" or span.attribute == WEARER.name:
            return None
        if span.is_type:
            if not (surety := self._type_weight(span, stance)) and "otherwise" in span.notes:
                return self._value(span.notes["otherwise"], stance, weight)
            weight = surety
        is_code = span.attribute == IDENTIFIER.name
        said = "" if is_code else self._sentence.said(span.start, span.end)
        wish = self._context.wish(span.attribute, span.notes["value"], said=said, weight=weight)
        return wish if weight else None

    def _type_weight(self, span: Span, stance: str) -> float:
        """Only a type that is beyond doubt can be refused as one."""
        if mention := self._types.get(span.start):
            return mention.weight
        topic, context = (TYPE.name, span.notes["value"]), self._context
        is_known = topic in context.wanted or topic in context.index.vocabulary.names
        return float(is_known and stance != LACK)

    def _word(self, span: Span, weight: float) -> Wish:
        return self._context.word(self._sentence.said(span.start, span.end), weight=weight)


def _without_contents(thought: Thought) -> list[Wish]:
    """A "tool case without tools" is an empty one, and its title is sure to say "tool"."""
    naming = {wish.terms for wish in thought.wishes if wish.wanted and wish.about is WORD}
    is_one_request = not thought.revision and any(w.about is TYPE for w in thought.wishes)
    return [w for w in thought.wishes if w.wanted or not (is_one_request and w.terms in naming)]


def _stanced(wish: Wish, stance: str, thought: Thought, context: Context) -> Wish | None:
    """The wish as its stance makes it, or None if nothing comes of it."""
    is_hedged = "HEDGE" in thought.tags
    # A price or a range can't be refused, and a limit's "no" has already turned it round.
    is_bound = wish.is_number and (wish.low != wish.high or not wish.dimension)
    if stance in WANTING or is_bound:
        is_vague = wish.about is WORD or (wish.about is PRICE and wish.low == wish.high)
        firm = (wish.firm or (stance == INSIST and not is_vague)) and not is_hedged
        return wish if firm == wish.firm else replace(wish, firm=firm)
    firm = stance in REFUSING and not is_hedged
    wish = replace(wish, wanted=False, firm=firm, lasting=firm and thought.is_lasting)
    if (
        stance == LACK or wish.lasting
    ) and wish.about is WORD:  # Bullets say what a product contains.
        return replace(wish, attribute=FEATURE.name)
    if wish.topic in context.wanted:
        return wish
    if stance == DENY and wish.about is TYPE:  # "Shoes that I don't have to tie".
        return replace(wish, attribute=WORD.name, value=wish.said)
    # "My old shirts won't do" and "I can't think" refuse nothing that is for sale.
    is_in_passing = stance in (DENY, VETO) and wish.about in (TYPE, WEARER)
    return None if is_in_passing or (not firm and _is_chatter(wish, context)) else wish


def _is_chatter(wish: Wish, context: Context) -> bool:
    vocabulary = context.index.vocabulary
    is_everyday = wish.about is WORD and wish.terms[0] in vocabulary.chatter
    return is_everyday and wish.terms[0] not in vocabulary.problems
