"""From a turn to the reply that a caller gets: a part for each thing done, then one question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from verbatim.dialogue.basket import Basket, latest_last
from verbatim.dialogue.events import Did, Event
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.follow_ups import WHICH
from verbatim.dialogue.matches import Matches
from verbatim.dialogue.options import options_of
from verbatim.dialogue.reply import Reply
from verbatim.dialogue.turns import Dialogue, Turn
from verbatim.nlg.basket import BasketWording
from verbatim.nlg.cautions import Cautions
from verbatim.nlg.results import Results
from verbatim.nlg.wording import Wording, short, told_apart
from verbatim.nlu.acts import (
    Act,
    Ask,
    Chat,
    Choose,
    Compare,
    Empty,
    HandOff,
    Recap,
    Refuse,
    Unchoose,
    Unclear,
    Withdraw,
    first,
    wishes_of,
)
from verbatim.nlu.answers import MOST_OFFERED
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.text.attributes import COLOR, TYPE

_MOST_QUESTIONS_ANSWERED, _MOST_THINGS_NAMED = 2, 5
_OF_THE_BASKET = {
    Did.ADD, Did.CHANGE, Did.KEEP, Did.REMOVE, Did.EMPTY, Did.NOT_FIND, Did.NOT_OFFER, Did.NOT_HOLD,
}  # fmt: skip


def reply_to(turn: Turn, before: Sequence[Wish], dialogue: Dialogue, wording: Wording) -> Reply:
    """`before` are the wishes that stood before the turn."""
    return _Replier(turn, dialogue, wording).reply(before)


def terse_reply_to(turn: Turn, dialogue: Dialogue, wording: Wording) -> Reply:
    """It says no more than how many products it shows, and what it asks."""
    page, decision = _Replier(turn, dialogue, wording).page, turn.decision
    return replace(page, message=wording.terse(decision), total=decision.recount or decision.total)


class _Replier:
    def __init__(self, turn: Turn, dialogue: Dialogue, wording: Wording) -> None:
        self._turn = turn
        self._index = dialogue.index
        self._wording = wording
        self._keeps_page = dialogue.policy.keeps_page(turn.acts)
        self._matches = Matches(dialogue.in_words(turn.state), dialogue)
        self._basket = BasketWording(turn.state.basket, dialogue, wording)
        decision = turn.decision
        self.page = Reply(
            message="",
            question=decision.question,
            matches=self._matches.of(decision.rows, decision.probabilities),
            prompt_tokens=turn.usage[0],
            completion_tokens=turn.usage[1],
            about=_about(act for act in turn.acts if isinstance(act, Refuse)),
        )
        """What every reply has, whatever it says."""

    def reply(self, before: Sequence[Wish]) -> Reply:
        parts = list(self._parts(before)) or [self._small_talk()]
        lines = [line for did, line, _ in self._turn.events if did is Did.FLAG and line]
        flags = () if Recap() in self._turn.acts else self._basket.flags(lines)
        question, asking = self._question(parts)
        message = _joined(
            [*flags, *(part.message for part in parts), *self._warnings(parts), asking]
        )
        relax = tuple(wish for part in parts for wish in part.relax)
        total = self._turn.decision.recount or self._turn.decision.total
        return replace(parts[0], message=message, question=question, relax=relax, total=total)

    def _parts(self, before: Sequence[Wish]) -> Iterator[Reply]:
        """The first gives the whole its kind."""
        acts, held, say = self._turn.acts, self._turn.state.held, self._wording.say
        changes = [event for event in self._turn.events if event.did in _OF_THE_BASKET]
        if changes or any(isinstance(act, (Choose, Empty)) for act in (*acts, *held)):
            ids = _about(act for act in (*acts, *held) if type(act) is Choose)
            ids = ids or tuple(dict.fromkeys(line.id for _, line, _ in changes if line))
            told = [*self._basket.changes(changes, with_total=Recap() not in acts)]
            told += dict.fromkeys(self._basket.unnoted(acts, changes))
            yield self._part("choice", told, about=ids or self._asked())
        asks = [act for act in acts if isinstance(act, Ask) and not isinstance(act, Choose)]
        yield from map(self._answer, asks[:_MOST_QUESTIONS_ANSWERED])
        if Recap() in acts:
            lines = (line for line in self._turn.state.basket if line.variant)
            ids = tuple(dict.fromkeys(e.id for e in lines if self._index.row_of(e.id) is not None))
            yield self._part("answer", self._basket.recap(), about=ids)
        # In "not that one, I'll take the other", the choice is all the news.
        is_only_a_choice = changes and all(isinstance(a, Choose) or _is_dismissal(a) for a in acts)
        if not (self._keeps_page or (is_only_a_choice and any(map(_is_dismissal, acts)))):
            yield self._results(before)
        elif notes := [*self._notices(), *self._queued()]:
            yield self._part("chat", notes)
        if first(HandOff, acts):
            yield self._part("handoff", [say("handoff")])
        if held:
            yield self._part("unclear", [])

    def _warnings(self, parts: Sequence[Reply]) -> Iterator[str]:
        """Of what is asked about or chosen, and of the whole basket once an allergy is told."""
        state, acts, index = self._turn.state, self._turn.acts, self._index
        cautions = Cautions(state.ledger.wishes, index, self._wording)
        if not cautions.wishes:
            return
        picks = {ln.key for did, ln, _ in self._turn.events if ln and did in (Did.ADD, Did.CHANGE)}
        is_review = Recap() in acts or any(not wish.wanted for wish in wishes_of(acts))
        for line in state.basket:
            row, options = index.row_of(line.id), options_of(line.id, index)
            if row is not None and options and (is_review or line.key in picks):
                variant = options.variant(line)
                offer = row, variant if variant in options.product.variants else None
                yield from cautions.of_products([offer], if_silent=line.key in picks)
        asked = _about(act for act in acts if isinstance(act, Ask) and not isinstance(act, Choose))
        rows = index.rows_of(asked)
        yield from cautions.of_products(
            zip(rows, (m.variant for m in self._matches.of(rows)), strict=True),
            told=[fact for part in parts for fact in part.facts],
        )

    def _part(self, kind: str, sentences: Iterable[str], **fields: Any) -> Reply:
        return replace(self.page, kind=kind, message=_joined(sentences), **fields)

    def _asked(self) -> tuple[str, ...]:
        """The product that waits for an option."""
        return self._turn.state.last.about if self._turn.state.last else ()

    def _results(self, before: Sequence[Wish]) -> Reply:
        acts = self._turn.acts
        earlier = () if any(isinstance(a, Withdraw) and a.starts_afresh for a in acts) else before
        results = Results(self._turn, earlier, self.page.matches, self._index, self._wording)
        sentences = [*self._notices(), results.message(), *self._queued()]
        return self._part("results", sentences, relax=results.relax)

    def _notices(self) -> Iterator[str]:
        say = self._wording.say
        for did, _, wishes in self._turn.events:
            if did is Did.MOVE_ON:
                yield say("next", thing=self._name_of(wishes))
            elif did is Did.SET_ASIDE:
                yield say("set_aside", things=self._wording.listed([w.value for w in wishes]))
            elif did is Did.IGNORE_BUDGET:
                codes = self._wording.listed(self._index.facets.currencies)
                yield say("other_currency", currencies=codes)
            elif did in (Did.FINISH, Did.DECLINE):
                yield say("next.none" if did is Did.FINISH else "declined")

    def _queued(self) -> list[str]:
        events: Sequence[Event] = self._turn.events
        names = [self._name_of(wishes) for did, _, wishes in events if did is Did.QUEUE]
        things = self._wording.listed(names[:_MOST_THINGS_NAMED])
        return [self._wording.say("next.queued", things=things)] if names else []

    def _name_of(self, thing: Sequence[Wish]) -> str:
        wanted = [wish for wish in thing if wish.wanted] or thing
        wish = next((wish for wish in wanted if wish.about is TYPE), wanted[-1])
        return short(wish.said or wish.value)

    def _small_talk(self) -> Reply:
        acts = self._turn.acts
        if first(Unclear, acts) and not first(Chat, acts):
            return self._part("unclear", [self._wording.say("unclear")])
        return self._part(
            "chat", [self._wording.say(f"chat.{(first(Chat, acts) or Chat()).manner}")]
        )

    def _answer(self, ask: Ask) -> Reply:
        # These are slow to load, and a first answer is nearly always a search.
        from verbatim.dialogue.answering import answers
        from verbatim.dialogue.comparing import compare
        from verbatim.nlg import answering, comparing

        index, rows = self._index, self._index.rows_of(ask.about)
        kind = "comparison" if isinstance(ask, Compare) else "answer"
        if not rows:
            return self._part(kind, [], about=ask.about)
        matches = self._matches.of(rows)
        listings = [Listing(row, m.variant, index) for row, m in zip(rows, matches, strict=True)]
        if isinstance(ask, Compare):
            comparison = compare(ask, listings, [match.evidence for match in matches])
            message, facts = comparing.worded(comparison, self._wording), comparison.facts
        else:
            cautions = Cautions(self._turn.state.ledger.wishes, index, self._wording)
            found = answers(ask, listings, cautions.allergens)
            message = answering.worded(found, self._wording, [m.id for m in self.page.matches])
            facts = [fact for each in found for fact in each.facts]
        return self._part(kind, [message], about=ask.about, facts=tuple(facts))

    def _question(self, parts: Sequence[Reply]) -> tuple[Question | None, str]:
        """The tracker's, or else the policy's if it follows from what was said."""
        state, question, wording = self._turn.state, self.page.question, self._wording
        if state.held:
            return question, self._confirmation(state.held)
        if question and question.attribute == WHICH and state.last and not state.last.about:
            if not 1 < len(question.options) <= MOST_OFFERED:
                return question, wording.say("which")
            names = wording.listed(self._names(question.options, state.last.among), "or")
            return question, wording.say("which.among", titles=names)
        if question and state.last and (asked := Basket(state, self._index).asked()):
            return question, self._basket.question(asked[0], question)
        if not self._keeps_page:
            question = self._search_question()
        elif self.page.matches or parts[0].kind not in ("chat", "unclear"):
            question = None
        question = None if Chat("farewell") in self._turn.acts else question
        return question, wording.question(question) if question else ""

    def _names(self, titles: Sequence[str], ids: Sequence[str]) -> list[str]:
        """Products whose names read the same get their places on the page, and their prices."""
        names, wording = told_apart(titles), self._wording
        shown = {match.id: (place, match) for place, match in enumerate(self.page.matches, 1)}
        if len(set(names)) == len(names) or len(ids) != len(names) or not shown.keys() >= {*ids}:
            return names
        rows = self._index.rows_of(ids)
        colors = [self._color(row) for row in rows]
        if all(colors) and len(set(colors)) > 1:
            pairs = zip(names, colors, strict=True)
            names = [wording.say("which.color", name=name, color=color) for name, color in pairs]
        twins = []
        for name, (place, match) in zip(names, map(shown.__getitem__, ids), strict=True):
            currency = self._index.product_at(self._index.rows_of([match.id])[0]).currency
            price = "" if match.price is None else f", {wording.price(match.price, currency)}"
            twins.append(wording.say("which.twin", name=name, place=place, price=price))
        return twins

    def _color(self, row: int) -> str:
        listing = Listing(row, None, self._index)
        details = listing.product.details
        return next((short(details[n]) for n in details if listing.role(n) == COLOR.name), "")

    def _search_question(self) -> Question | None:
        """An empty page asks only if the shopper has yet to say enough to go on."""
        decision = self._turn.decision
        if self.page.matches or decision.is_vague:
            return decision.question
        if decision.total or self._turn.state.ledger.wishes:
            return None
        return decision.question or Question(TYPE.name)

    def _confirmation(self, held: Sequence[Act]) -> str:
        """One short question, about the first thing that would be done."""
        act = next((each for each in held if type(each) is Choose), held[0])
        ids = _about([act]) or [line.id for line in latest_last(self._turn.state.basket)[-1:]]
        titles = [short(self._index.product_at(row).title) for row in self._index.rows_of(ids)]
        names = self._wording.listed(titles[:MOST_OFFERED])
        is_swap = type(act) is Choose and first(Unchoose, held)
        if (
            isinstance(act, Choose)
            and type(act) is not Choose
            and not any(line.variant for line in self._turn.state.basket)
        ):  # What waits for a size is not yet in the basket.
            return self._wording.say("confirm.pending", act.kind, titles=names)
        return self._wording.say("confirm", "swap" if is_swap else act.kind, titles=names)


def _is_dismissal(act: Act) -> bool:
    return isinstance(act, Refuse) and bool(act.about)


def _about(acts: Iterable[Act]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id_ for act in acts for id_ in getattr(act, "about", ())))


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
