"""What a page of results says: what changed, and what is missing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from verbatim.dialogue.explaining import MOST_WISHES_EXPLAINED, is_met
from verbatim.dialogue.reply import Match
from verbatim.dialogue.turns import Turn
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy
from verbatim.nlg.cautions import Cautions, Offer
from verbatim.nlg.changes import MOST_WISHES_SAID, changes
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Miss, More, Refuse, Shrug, Sort, first
from verbatim.nlu.wearers import is_an_adults_age
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import AGE, PRICE, QUOTE, SIZE, TYPE, WORD

_MOST_WORDS_MISSED, _BRIEF = 2, 3


class Results:
    """`before` are the wishes that stood before the turn."""

    def __init__(
        self,
        turn: Turn,
        before: Sequence[Wish],
        matches: Sequence[Match],
        index: Snapshot,
        wording: Wording,
    ) -> None:
        self._turn = turn
        self._before = before
        self._matches = matches
        self._index = index
        self._wording = wording
        self._cautions = Cautions(turn.state.ledger.wishes, index, wording)

    @lazy
    def relax(self) -> tuple[Wish, ...]:
        """The wishes in the way: of any product, or of one that is known to fit."""
        if not self._matches:
            return tuple(wish for wish in self._turn.decision.obstacle if not wish.allergy)
        return tuple(
            w for w in self._unmet if w.firm and typed.estimate(w, self._index).contradicted
        )

    def message(self) -> str:
        sentences = [*self._sold_out(), *(self._shown() if self._matches else self._empty())]
        return " ".join(filter(None, sentences))

    def _empty(self) -> Iterator[str]:
        decision, say = self._turn.decision, self._wording.say
        if decision.is_vague:
            yield self._missed() or say("nothing.vague")
        elif hard := [wish for wish in decision.obstacle if wish in self._cautions.wishes]:
            yield say("nothing.free", things=self._cautions.named(hard))
            if any(wish.turn == self._turn.state.turn for wish in hard):  # What led until now.
                yield from self._cautions.of_products((r, None) for r in self._turn.state.seen[:1])
        elif obstacle := decision.obstacle:
            obstacle = [wish for wish in obstacle if not wish.tentative]
            is_all = len(obstacle) == len(self._turn.state.ledger.wishes)
            variant = "firm" if obstacle and obstacle[0].firm and not is_all else ""
            if not obstacle or any(wish.allergy for wish in obstacle):  # That is not for relaxing.
                variant = "unnamed"
            yield say("nothing", variant, wishes=self._labels(obstacle))
            yield say("freed.that", total=decision.freed) if decision.freed else ""
        elif decision.sold_out is None:
            has_run_out = not decision.candidates
            yield say("nothing.left") if has_run_out else self._missed() or say("nothing.yet")

    def _shown(self) -> Iterator[str]:
        say, state = self._wording.say, self._turn.state
        vocabulary, rows = self._index.vocabulary, self._turn.decision.rows
        unmet, hard = self._unmet, self._cautions.wishes
        changed = list(changes(self._turn, self._before, unmet, hard, vocabulary, self._wording))
        is_story = sum(wish.turn == state.turn for wish in state.ledger.wishes) > _BRIEF
        yield "" if is_story else self._missed("partly" if changed else "")
        yield from changed
        yield self._rearranged() or ("" if changed else self._unchanged())
        yield from self._cautions.of_page(self._page)
        if self.relax:
            yield say("relax", wishes=self._labels(self.relax))
        types = [w for w in unmet if w.about is TYPE and not w.firm and w.turn == state.turn]
        if types and all(bitset.holds(typed.nearest_type_rows(types, self._index), rows)):
            yield say("nearest", wishes=self._labels(types))
        new = (w for w in unmet if w.firm and (w.turn == state.turn or not self._before))
        if unstated := [w for w in new if w not in self.relax and self._is_worth_a_check(w)]:
            variant = "one" if len(self._matches) == 1 else ""
            yield say("unconfirmed", variant, wishes=self._labels(unstated))

    def _is_worth_a_check(self, wish: Wish) -> bool:
        """An age is, for a child and for goods of which some are made for certain ages."""
        if wish.attribute != AGE.name:
            return True
        types = self._turn.state.ledger.wanted(TYPE.name)
        goods = typed.type_rows(types, self._index) if types else self._index.alive
        meeting, breaking = typed.estimate(wish, self._index)
        return not is_an_adults_age(wish) and bool(goods & (meeting | breaking))

    def _rearranged(self) -> str:
        acts, order = self._turn.acts, self._turn.state.order
        if order and order.attribute and first(Sort, acts):
            if order.attribute == PRICE.name and all(m.price is None for m in self._matches):
                return self._wording.say("sorted.unpriced")
            key = "sorted.down" if order.descending else "sorted.up"
            return self._wording.say(key, order.attribute, attribute=order.attribute)
        is_shorter = any(isinstance(act, Refuse) and act.about for act in acts)
        return self._wording.say("removed") if is_shorter else ""

    def _unchanged(self) -> str:
        acts = self._turn.acts
        return self._wording.say(
            "more" if More() in acts else "shrugged" if Shrug() in acts else "same"
        )

    def _missed(self, variant: str = "") -> str:
        """Many unknown words are a story, and not the name of something that the shop lacks."""
        miss = first(Miss, self._turn.acts)
        if not (miss and miss.is_sure and 0 < len(miss.words) <= _MOST_WORDS_MISSED):
            return ""
        return self._wording.say(
            "missed", variant, words=self._wording.quoted([" ".join(miss.words)])
        )

    def _sold_out(self) -> Iterator[str]:
        """Names the options that are gone, if the product can be had in others."""
        if (row := self._turn.decision.sold_out) is None:
            return
        product = self._index.product_at(row)
        stock = Stock(self._turn.state.ledger.wishes, self._index, sold_out=True)
        options = [variant.options.items() for variant in stock.variants(row, product)]
        shared = [each[1] for own in options[:1] for each in own if all(each in o for o in options)]
        variant = "variant" if shared and product.available is not False else ""
        yield self._wording.say("sold_out", variant, title=product.title, options=", ".join(shared))

    @lazy
    def _unmet(self) -> list[Wish]:
        """The firm or new wishes that no match is known to meet, or to meet an alternative to."""
        state, index = self._turn.state, self._index
        wishes = state.ledger.wishes[-MOST_WISHES_EXPLAINED:]
        wanted = [w for w in wishes if w.wanted and (w.firm or _is_worth_confirming(w))]
        current = (
            each
            for each in typed.choices(wanted)
            if not self._before or any(w.firm or w.turn == state.turn for w in each)
        )
        unmet = (each for each in current if not any(is_met(w, self._page, index) for w in each))
        return [
            wish for alternatives in unmet for wish in alternatives if not self._is_in_a_title(wish)
        ]

    def _is_in_a_title(self, wish: Wish) -> bool:
        """As a size is in "Suede Slipper, Tan, 8", though no field holds it."""
        ending = re.compile(
            rf"(?:, |\bsize ){re.escape(wish.value)}(?![\w./])(?! [a-z]{{3}})", re.IGNORECASE
        )
        return wish.about is SIZE and any(ending.search(match.title) for match in self._matches)

    @lazy
    def _page(self) -> list[Offer]:
        variants = (match.variant for match in self._matches)
        return list(zip(self._turn.decision.rows, variants, strict=True))

    def _labels(self, wishes: Sequence[Wish]) -> str:
        return self._wording.quoted(map(self._wording.label, wishes[:MOST_WISHES_SAID]))


def _is_worth_confirming(wish: Wish) -> bool:
    """A colour or a brand that no listing has is not said to have changed the order."""
    return wish.about not in (WORD, QUOTE) and not (wish.tentative or wish.need)
