"""What a page of results says: what changed, what is missing, and the next question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verbatim.belief import typed
from verbatim.belief.stock import Stock
from verbatim.dialogue.explaining import MET
from verbatim.dialogue.reply import Match
from verbatim.dialogue.turns import Turn
from verbatim.dialogue.wording import Wording
from verbatim.index.snapshot import Snapshot
from verbatim.language.acts import Miss, More, Refuse, Shrug, Sort, Withdraw
from verbatim.language.wish import Wish
from verbatim.policy.decision import Question
from verbatim.text.attributes import QUOTE, SHELF, TYPE, WORD

_MOST_WORDS_ECHOED, _MOST_WISHES_ECHOED, _MOST_WORDS_MISSED = 5, 6, 2


class Results(NamedTuple):
    """`before` are the wishes that stood before the turn."""

    turn: Turn
    before: Sequence[Wish]
    matches: Sequence[Match]
    index: Snapshot
    wording: Wording

    def relax(self) -> tuple[Wish, ...]:
        """The wishes in the way: of any product, or of one that is known to fit."""
        if not self.matches:
            return tuple(self.turn.decision.obstacle)
        return tuple(w for w in self._unmet() if w.firm and typed.verdict(w, self.index).breaking)

    def message(self) -> str:
        decision, say = self.turn.decision, self.wording.say
        sentences = [*self._shown()] if self.matches else [*self._empty()]
        if decision.sold_out is not None:
            sentences.insert(0, self._sold_out(decision.sold_out))
        if self.matches or not (
            decision.obstacle
            or decision.total
            or decision.sold_out is not None
            or self.turn.state.ledger.wishes
        ):
            question = decision.question or (None if self.matches else Question(TYPE.name))
            sentences += [self.wording.question(question)] if question else []
        return " ".join(filter(None, sentences)) or say("same")

    def _empty(self) -> Iterator[str]:
        decision, wording, wishes = self.turn.decision, self.wording, self.turn.state.ledger.wishes
        if obstacle := decision.obstacle:
            is_all = len(obstacle) == len(wishes) or not obstacle[0].firm
            yield wording.say("nothing", "" if is_all else "firm", wishes=self._labels(obstacle))
        elif decision.sold_out is None and not decision.candidates:
            yield wording.say("nothing.left")
        elif decision.sold_out is None:
            yield self._missed() or wording.say("nothing.yet")

    def _shown(self) -> Iterator[str]:
        say, acts = self.wording.say, self.turn.acts
        changes = [*self._changes()]
        yield self._missed("partly" if changes else "")
        yield from changes
        if order := next((act for act in acts if isinstance(act, Sort) and act.attribute), None):
            key = "sorted.down" if order.descending else "sorted.up"
            yield say(key, order.attribute or "", attribute=order.attribute)
        elif any(isinstance(act, Refuse) and act.about for act in acts):
            yield say("removed")
        elif not changes:
            yield say("more" if More() in acts else "shrugged" if Shrug() in acts else "same")
        relax = self.relax()
        if relax:
            yield say("relax", wishes=self._labels(relax))
        is_new = {wish.turn for wish in self.turn.state.ledger.wishes[-1:]} == {
            self.turn.state.turn
        }
        if is_new and (soft := [wish for wish in self._unmet() if wish not in relax]):
            yield say("unconfirmed", "one" * (len(self.matches) == 1), wishes=self._labels(soft))

    def _changes(self) -> Iterator[str]:
        wording, total = self.wording, self.turn.decision.total
        old = {(wish.topic, wish.wanted, wish.firm) for wish in self.before}
        standing = self.turn.state.ledger.wishes
        new = [
            w
            for w in standing
            if (w.topic, w.wanted, w.firm) not in old and w.turn == self.turn.state.turn
        ]
        new = _echoed(new, self.index)
        limits = [
            self._limit(w)
            for w in new
            if (w.firm or (w.is_number and not w.terms)) and w.about is not TYPE
        ]
        tail = "".join(f"{', ' if at else ' '}{limit}" for at, limit in enumerate(limits))
        soft = [
            w.said or w.label
            for w in new
            if w.wanted and (w.about is TYPE or not (w.firm or (w.is_number and not w.terms)))
        ]
        if new and (not self.before or any(wish.about is TYPE and wish.wanted for wish in new)):
            variant = "plain" if not soft else "one" * (total == 1)
            subject = wording.quoted([" ".join(soft)])
            yield wording.say("found", variant, total=total, subject=subject, limits=tail)
            return
        topics = {wish.topic for wish in standing}
        gone = _echoed([wish for wish in self.before if wish.topic not in topics], self.index)
        if gone and not new and any(isinstance(act, Withdraw) for act in self.turn.acts):
            yield wording.say("dropped", wishes=wording.quoted((w.label for w in gone), "and"))
        if limits:
            yield wording.say("narrowed", total=total, limits=tail)
        unmet = {wish.said or wish.label for wish in self._unmet()}
        if soft := [each for each in soft if each not in unmet]:
            yield wording.say("preferred", wishes=wording.quoted(soft, "and"))

    def _limit(self, wish: Wish) -> str:
        variant = wish.attribute if wish.wanted else "refused"
        return self.wording.say(
            "limit", variant, label=wish.label, value=wish.label.partition(" ")[2]
        )

    def _missed(self, variant: str = "") -> str:
        words = [word for act in self.turn.acts if isinstance(act, Miss) for word in act.words]
        if not 0 < len(words) <= _MOST_WORDS_MISSED:
            return ""
        return self.wording.say("missed", variant, words=self.wording.quoted([" ".join(words)]))

    def _sold_out(self, row: int) -> str:
        product = self.index.product_at(row)
        stock = Stock(self.turn.state.ledger.wishes, self.index, sold_out=True)
        variants = stock.variants(row, product)
        shared = (
            [
                v
                for n, v in variants[0].options.items()
                if all(o.options.get(n) == v for o in variants)
            ]
            if variants
            else []
        )
        variant = "variant" * bool(shared and product.available is not False)
        return self.wording.say("sold_out", variant, title=product.title, options=", ".join(shared))

    def _unmet(self) -> list[Wish]:
        """The typed wishes that no match is known to meet, or to meet an alternative to."""
        met = {each.wish for match in self.matches for each in match.evidence if each.status == MET}
        wishes = self.turn.state.ledger.wishes[-40:]
        wanted = [w for w in wishes if w.wanted and (w.firm or w.about not in (WORD, QUOTE))]
        return [w for c in typed.choices(wanted) if met.isdisjoint(w.label for w in c) for w in c]

    def _labels(self, wishes: Iterable[Wish]) -> str:
        return self.wording.quoted([wish.label for wish in wishes][:_MOST_WISHES_ECHOED])


def _echoed(wishes: Sequence[Wish], index: Snapshot) -> list[Wish]:
    """The wishes worth saying back. A story's words aren't, and a phrase only repeats its parts."""
    typed_wishes = [wish for wish in wishes if wish.about not in (WORD, QUOTE, SHELF)]
    said = [term for wish in wishes for term in wish.terms]
    words = [w for w in wishes if w.about is WORD and w.weight != 0.9 and (w.wanted or w.firm)]
    words = [
        w for w in words if len(w.terms) == 1 or all(said.count(term) == 1 for term in w.terms)
    ]
    if len(words) > _MOST_WORDS_ECHOED or any(wish.weight < 1 for wish in words):
        words = [w for w in words if w.weight == 1 or w.firm]
        words = [w for w in words if w.terms[0] not in index.vocabulary.chatter][
            :_MOST_WORDS_ECHOED
        ]
    return [wish for wish in wishes if wish in words or wish in typed_wishes[-_MOST_WISHES_ECHOED:]]
