"""From a turn to the reply that a caller gets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verbatim.dialogue.choosing import Choice, choose, with_choices
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.matches import Matches, picked
from verbatim.dialogue.reply import Reply
from verbatim.dialogue.turns import Dialogue, Turn
from verbatim.nlg.answering import answer
from verbatim.nlg.comparing import Comparison
from verbatim.nlg.results import Results
from verbatim.nlg.wording import Wording, short, told_apart
from verbatim.nlu.acts import (
    Ask,
    Chat,
    Choose,
    Compare,
    HandOff,
    Recap,
    Refuse,
    Withdraw,
    first,
)
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import State

WHICH = "product"
"""The attribute of the question that asks which product is meant."""

_KINDS = {Ask: "answer", Compare: "comparison", Choose: "choice"}
_MOST_TITLES_OFFERED = 4


def reply_to(
    turn: Turn, before: Sequence[Wish], dialogue: Dialogue, wording: Wording
) -> tuple[Reply, State]:
    """The reply, and the state as a choice or a question in it leaves it.

    `before` are the wishes that stood before the turn.
    """
    replier = _Replier(turn, dialogue, wording)
    return replier.reply(before), replier.state


def terse_reply_to(turn: Turn, dialogue: Dialogue, wording: Wording) -> Reply:
    """It says no more than how many products it shows, and what it asks."""
    return replace(_Replier(turn, dialogue, wording)._page(), message=wording.terse(turn.decision))


class _Replier:
    def __init__(self, turn: Turn, dialogue: Dialogue, wording: Wording) -> None:
        self.state = turn.state
        self._turn = turn
        self._dialogue = dialogue
        self._index = dialogue.index
        self._wording = wording
        self._matches = Matches(dialogue.in_words(turn.state), dialogue)

    def reply(self, before: Sequence[Wish]) -> Reply:
        acts, page = self._turn.acts, self._page()
        parts = list(self._parts(page, before))
        if not parts:
            return self._small_talk(first(Chat, acts), page)
        return replace(parts[0], message=" ".join(part.message for part in parts))

    def _parts(self, page: Reply, before: Sequence[Wish]) -> Iterator[Reply]:
        """A reply to each thing that the message does. The first gives the whole its kind."""
        acts = self._turn.acts
        if talk := first(Ask, acts):
            yield self._talk(talk, replace(page, kind=_KINDS[type(talk)], about=talk.about), before)
        if Recap() in acts:
            yield self._recap(page)
        if not self._dialogue.policy.keeps_page(acts):
            is_fresh = any(isinstance(act, Withdraw) and act.starts_afresh for act in acts)
            turn, earlier = self._turn, () if is_fresh else before
            if talk:  # A reply asks one question at most, and that is the talk's.
                turn = turn._replace(decision=turn.decision._replace(question=None))
            results = Results(turn, earlier, page.matches, self._index, self._wording)
            yield replace(page, message=results.message(), relax=results.relax)
        if first(HandOff, acts):
            yield replace(page, kind="handoff", message=self._wording.say("handoff"), question=None)

    def _recap(self, page: Reply) -> Reply:
        matches = list(filter(None, (picked(pick, self._dialogue) for pick in self.state.chosen)))
        titles = self._wording.listed([short(match.title) for match in matches])
        message = self._wording.say("recap", "" if matches else "none", titles=titles)
        about = tuple(match.id for match in matches)
        return replace(page, kind="answer", message=message, about=about, question=None)

    def _page(self) -> Reply:
        """What every reply has, whatever it says."""
        _, decision, acts, (prompt_tokens, completion_tokens) = self._turn
        return Reply(
            message="",
            question=decision.question,
            matches=self._matches.of(decision.rows, decision.probabilities),
            prompt_tokens=prompt_tokens,
            completion_tokens=completion_tokens,
            about=tuple(id_ for act in acts if isinstance(act, Refuse) for id_ in act.about),
            total=decision.total,
        )

    def _small_talk(self, chat: Chat | None, page: Reply) -> Reply:
        """Until there is something to show, it leads on to the question."""
        message = self._wording.say(f"chat.{chat.manner}" if chat else "unclear")
        question = None if page.matches or chat == Chat("farewell") else page.question
        if question:
            message += f" {self._wording.question(question)}"
        return replace(page, kind="chat" if chat else "unclear", message=message, question=question)

    def _talk(self, talk: Ask, page: Reply, before: Sequence[Wish]) -> Reply:
        index, rows = self._index, self._index.rows_of(talk.about)
        if not rows:
            return self._which(talk, page)
        if isinstance(talk, Choose):
            return self._choose(talk, rows, page, before)
        matches = self._matches.of(rows)
        listings = [Listing(row, m.variant, index) for row, m in zip(rows, matches, strict=True)]
        if isinstance(talk, Compare):
            found = Comparison(matches, listings, index, self._wording).answer(talk)
            self._focus_on(found.winner, talk)
        else:
            found = answer(talk, listings, index, self._wording)
        return replace(page, message=found.message, facts=tuple(found.facts), question=None)

    def _focus_on(self, winner: int | None, talk: Compare) -> None:
        """So that "it" means the winner, and "they" still means all that were compared."""
        if winner is None:
            self.state = self.state._replace(last=replace(talk, descending=None))
        else:
            focus = sorted(self.state.focus, key=lambda row: row != winner)
            self.state = self.state._replace(focus=tuple(focus))

    def _which(self, talk: Ask, page: Reply) -> Reply:
        index, wording = self._index, self._wording
        titles = tuple(index.product_at(row).title for row in index.rows_of(talk.among))
        message = wording.say("which")
        if 1 < len(titles) <= _MOST_TITLES_OFFERED:
            names = told_apart(titles)
            message = wording.say("which.among", titles=wording.listed(names, "or"))
        self.state = self.state._replace(question=Question(WHICH, titles))
        return replace(page, message=message, question=self.state.question)

    def _choose(
        self, act: Choose, rows: Sequence[int], page: Reply, wishes: Sequence[Wish]
    ) -> Reply:
        choices = [choose(row, act, wishes, self._index) for row in rows]
        self.state = with_choices(self.state, act, choices)
        message = " ".join(sentence for each in choices for sentence in self._confirmation(each))
        return replace(page, message=message, question=self.state.question)

    def _confirmation(self, choice: Choice) -> Iterator[str]:
        wording, title = self._wording, choice.product.title
        if choice.lacking:
            wishes = wording.listed([wish.label for wish in choice.lacking])
            yield wording.say("chosen.no_such", title=title, wishes=wishes)
        if choice.sizes:
            yield wording.say(
                "chosen.size", title=title, options=wording.listed(choice.sizes, "or")
            )
        elif choice.pick and (match := picked(choice.pick, self._dialogue)):
            details = list(match.variant.options.values()) if match.variant else []
            if match.price is not None:
                details.append(wording.price(match.price))
            yield wording.say("chosen", title=title, details="".join(f", {d}" for d in details))
            if match.url:
                yield wording.say("chosen.link", url=match.url)
        elif not choice.lacking:
            yield wording.say("chosen.sold_out", title=title)
