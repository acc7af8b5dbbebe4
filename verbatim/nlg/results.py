"""What a page of results says: what changed, and what is missing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from verbatim.dialogue.explaining import MOST_WISHES_EXPLAINED, is_met
from verbatim.dialogue.reply import Match
from verbatim.dialogue.turns import Turn
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy
from verbatim.nlg.cautions import Cautions, Offer
from verbatim.nlg.changes import MOST_WISHES_SAID, changes
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Miss, More, Refuse, Shrug, Sort, first, wishes_of
from verbatim.nlu.wearers import is_an_adults_age
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import AGE, PRICE, SIZE, TYPE, WORD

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
        return tuple(filter(self._is_in_the_way, self._unmet))

    def message(self) -> str:
        sentences = [*self._sold_out(), *(self._shown() if self._matches else self._empty())]
        return " ".join(filter(None, sentences)) or self._wording.say("same")

    def _empty(self) -> Iterator[str]:
        decision, say = self._turn.decision, self._wording.say
        if decision.is_vague:
            yield self._missed() or say("nothing.vague")
        elif hard := [wish for wish in decision.obstacle if wish in self._cautions.wishes]:
            yield say("nothing.free", things=self._cautions.named(hard))
            if any(wish.turn == self._turn.state.turn for wish in hard):  # What led until now.
                yield from self._cautions.of_products((r, None) for r in self._turn.state.seen[:1])
        elif decision.sold_out is not None:
            yield say("nothing.left")
        elif obstacle := decision.obstacle:
            obstacle = [wish for wish in obstacle if not wish.tentative]
            is_all = len(obstacle) == len(self._turn.state.ledger.wishes)
            variant = "firm" if obstacle and obstacle[0].firm and not is_all else ""
            if not obstacle or any(wish.allergy for wish in obstacle):  # That is not for relaxing.
                variant = "unnamed"
            yield say("nothing", variant, wishes=self._labels(obstacle))
            yield say("freed.that", total=decision.freed) if decision.freed else ""
        else:
            has_run_out = not decision.candidates
            yield say("nothing.left") if has_run_out else self._missed() or say("nothing.yet")

    def _shown(self) -> Iterator[str]:
        say, state = self._wording.say, self._turn.state
        vocabulary = self._index.vocabulary
        unmet, hard = self._unmet, self._cautions.wishes
        lacking, rearranged = self._lacking(), self._rearranged()
        turn = self._turn
        if missed := self._missed("partly") if self._is_the_point_missed() else "":
            turn = turn._replace(decision=turn.decision._replace(is_exact=False))
        changed = list(changes(turn, self._before, unmet, hard, vocabulary, self._wording))
        yield from [lacking] if lacking else [missed, *changed]
        yield rearranged or ("" if lacking or missed or changed else self._unchanged())
        yield from self._cautions.of_page(self._page)
        if self.relax:
            yield say("relax", wishes=self._labels(self.relax))
        new = (w for w in unmet if w.firm and (w.turn == state.turn or not self._before))
        if unstated := [w for w in new if w not in self.relax and self._is_worth_a_check(w)]:
            variant = "one" if len(self._matches) == 1 else ""
            yield say("unconfirmed", variant, wishes=self._labels(unstated))

    def _lacking(self) -> str:
        """Of what was just asked for, or else of what the latest wishes have cost."""
        said, lacks = wishes_of(self._turn.acts), self._turn.decision.lacks
        topics, attributes = {wish.topic for wish in said}, {wish.attribute for wish in said}
        new = [each for each in lacks if not self._before or topics & each.topics]
        lost = [
            each
            for each in lacks
            if said and each.is_sold and not self._is_superseded(each.wish)
            if len(each.names[0]) > 1 or each.wish.attribute not in {*attributes, WORD.name}
        ]
        if not (lacks := (new or lost)[:_MOST_WORDS_MISSED]):
            return ""
        label = self._wording.label
        names = [name for lack in lacks for name in lack.names][:MOST_WISHES_SAID]
        labels = (
            " ".join((w.said if w.about in (WORD, TYPE) else "") or label(w) for w in n)
            for n in names
        )
        key = "nearest.together" if any(lack.is_sold for lack in lacks) else "nearest"
        own = [name[0] for name in names if len(name) == 1 and name[0].about is not TYPE]
        if len(own) == len(names) and all(is_met(wish, self._page, self._index) for wish in own):
            key = "nearest.shown"
        return self._wording.say(key, wishes=self._wording.quoted(labels))

    def _is_superseded(self, wish: Wish) -> bool:
        """Whoever has moved on to another brand or colour doesn't miss the first."""
        rivals = self._turn.state.ledger.wanted(wish.attribute) if wish.about.exclusive else ()
        return any(rival.turn > wish.turn and not rival.tentative for rival in rivals)

    def _is_the_point_missed(self) -> bool:
        """Whether a word that no listing has is more than a detail of a story, or phrasing."""
        state = self._turn.state
        new = [wish for wish in state.ledger.wishes if wish.turn == state.turn]
        miss = first(Miss, self._turn.acts)
        is_phrasing = miss and new and all(w.endswith(("ed", "ly", "ing")) for w in miss.words)
        return len(new) <= _BRIEF and not is_phrasing

    def _is_in_the_way(self, wish: Wish) -> bool:
        """Relaxing it would do little where most listings of the goods are silent on it."""
        breaking = typed.estimate(wish, self._index).contradicted & self._goods
        return breaking.bit_count() * 2 > self._goods.bit_count()

    @lazy
    def _goods(self) -> int:
        types = self._turn.state.ledger.wanted(TYPE.name)
        return typed.type_rows(types, self._index) if types else self._index.alive

    def _is_worth_a_check(self, wish: Wish) -> bool:
        """An age is, for a child and for goods of which some are made for certain ages."""
        if wish.attribute != AGE.name:
            return True
        meeting, breaking = typed.estimate(wish, self._index)
        return not is_an_adults_age(wish) and bool(self._goods & (meeting | breaking))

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
        acts, decision = self._turn.acts, self._turn.decision
        if More() in acts or Shrug() in acts:
            return self._wording.say("more" if More() in acts else "shrugged")
        if any(wish.need for wish in wishes_of(acts)):
            return self._wording.say("same.need")
        if not any(w.wanted and not (w.tentative or w.about is TYPE) for w in wishes_of(acts)):
            return self._wording.say("same")
        if self._unmet:  # Another sentence says so.
            return ""
        return self._wording.say("same.met" if decision.is_exact else "same.near")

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
        wishes = (wish for wish in wishes_of(self._turn.acts) if wish.wanted and not wish.tentative)
        is_news = not (self._before and self._matches) or any(w.about is not PRICE for w in wishes)
        if (row := self._turn.decision.sold_out) is None or not is_news:
            return
        product = self._index.product_at(row)
        stock = Stock(self._turn.state.ledger.wishes, self._index, sold_out=True)
        options = [variant.options.items() for variant in stock.variants(row, product)]
        shared = [each[1] for own in options[:1] for each in own if all(each in o for o in options)]
        variant = "variant" if shared and product.available is not False else ""
        yield self._wording.say("sold_out", variant, title=product.title, options=", ".join(shared))

    @lazy
    def _unmet(self) -> list[Wish]:
        """The firm wishes that no match is known to meet, or to meet an alternative to."""
        wishes, index = self._turn.state.ledger.wishes[-MOST_WISHES_EXPLAINED:], self._index
        firm = typed.choices([wish for wish in wishes if wish.wanted and wish.firm])
        unmet = (each for each in firm if not any(is_met(w, self._page, index) for w in each))
        return [wish for choice in unmet for wish in choice if not self._is_in_a_title(wish)]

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
