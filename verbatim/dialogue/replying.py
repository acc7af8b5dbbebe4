"""From a turn to the reply that a caller gets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.answering import Answerer
from verbatim.dialogue.applying import is_aside
from verbatim.dialogue.choosing import Choice, choose
from verbatim.dialogue.explaining import Explainer
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.reply import Evidence, Match, Reply
from verbatim.dialogue.results import Results
from verbatim.dialogue.turns import Dialogue, Turn
from verbatim.dialogue.wording import Wording, short
from verbatim.language.acts import Ask, Chat, Choose, Compare, HandOff, Refuse
from verbatim.language.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import Pick, State
from verbatim.text.attributes import SIZE
from verbatim.text.templates import filled

WHICH = "product"
"""The attribute of the question that asks which product is meant."""

_KINDS = {Ask: "answer", Compare: "comparison", Choose: "choice"}
_MOST_TITLES_OFFERED = 4


class Replier:
    """Makes the matches and the reply for one state, which a choice or a question may change."""

    def __init__(self, dialogue: Dialogue, state: State) -> None:
        self._dialogue = dialogue
        self._index = dialogue.index
        self._wording = Wording(dialogue.config.wording)
        self.state = state
        worded = dialogue.in_words(state)
        self._wishes = worded.ledger.wishes
        self._stock = dialogue.policy.stock(worded, self._index)
        self._explainer = Explainer(self._wishes, self._index)

    def reply(self, turn: Turn, before: Sequence[Wish]) -> Reply:
        decision, acts, say = turn.decision, turn.acts, self._wording.say
        matches = tuple(map(self._match, decision.rows, decision.probabilities))
        about = tuple(id_ for act in acts if isinstance(act, Refuse) for id_ in act.about)
        reply = Reply(
            "", decision.question, matches, (), *turn.usage, about=about, total=decision.total
        )
        if not self._dialogue.policy.converses:
            return replace(reply, message=self._wording.terse(decision))
        if talk := next((act for act in acts if isinstance(act, Ask)), None):
            return self._talk(
                talk, replace(reply, kind=_KINDS[type(talk)], about=talk.about, question=None)
            )
        handed = [say("handoff") for act in acts if isinstance(act, HandOff)]
        if not is_aside(acts):
            results = Results(turn, before, matches, self._index, self._wording)
            return replace(
                reply, message=" ".join([*handed, results.message()]), relax=results.relax()
            )
        if handed:
            return replace(reply, kind="handoff", message=handed[0], question=None)
        chat = next((act for act in acts if isinstance(act, Chat)), None)
        sentences = [say(f"chat.{chat.manner}" if chat else "unclear")]
        question = None if matches or (chat and chat.manner == "farewell") else decision.question
        sentences += [self._wording.question(question)] if question else []
        return replace(
            reply,
            kind="chat" if chat else "unclear",
            message=" ".join(sentences),
            question=question,
        )

    def chosen(self, pick: Pick) -> Match | None:
        """None if the product is no longer in the catalog."""
        if (row := self._index.row_of(pick.id)) is None:
            return None
        product = self._index.product_at(row)
        variant = next((each for each in product.variants if each.id == pick.variant), None)
        if pick.size:
            options = {"Size": pick.size}
            variant = Variant(
                product.id,
                product.sku,
                options,
                product.price,
                product.regular_price,
                product.available,
                product.barcode,
            )
        return self._shown(product, variant, 1.0, ())

    def _match(self, row: int, probability: float) -> Match:
        product = self._index.product_at(row)
        variant = self._stock.variant(row, product)
        return self._shown(
            product, variant, probability, self._explainer.evidence(row, product, variant)
        )

    def _shown(
        self,
        product: Product,
        variant: Variant | None,
        probability: float,
        evidence: tuple[Evidence, ...],
    ) -> Match:
        price, url = variant.price if variant else product.price, product.url
        if not url and (link := self._dialogue.config.link):
            own = variant or product
            fields = {
                "id": product.id,
                "handle": product.handle or product.id,
                "variant": own.id,
                "sku": own.sku or "",
            }
            url = filled(
                link,
                {name: quote(text, safe="", errors="replace") for name, text in fields.items()},
            )
        variant = variant and replace(variant, options=dict(variant.options))
        return Match(
            product.id,
            product.title,
            price,
            probability,
            evidence,
            product.brand,
            url,
            product.image,
            variant,
        )

    def _talk(self, talk: Ask, reply: Reply) -> Reply:
        rows = self._index.rows_of(talk.about)
        if not rows:
            return self._which(talk, reply)
        if isinstance(talk, Choose):
            return self._choose(talk, rows, reply)
        matches = [self._match(row, 0.0) for row in rows]
        listings = [
            Listing(row, m.variant, self._index) for row, m in zip(rows, matches, strict=True)
        ]
        answerer = Answerer(matches, listings, self._index, self._wording)
        message, facts = (
            answerer.comparison(talk) if isinstance(talk, Compare) else answerer.answer(talk)
        )
        return replace(reply, message=message, facts=tuple(facts))

    def _which(self, talk: Ask, reply: Reply) -> Reply:
        titles = [self._index.product_at(row).title for row in self._index.rows_of(talk.among)]
        is_few = 1 < len(titles) <= _MOST_TITLES_OFFERED
        listed = self._wording.listed(list(map(short, titles)), "or") if is_few else ""
        question = Question(WHICH, tuple(titles))
        self.state = self.state._replace(question=question)
        return replace(
            reply,
            message=self._wording.say("which", "among" * is_few, titles=listed),
            question=question,
        )

    def _choose(self, talk: Choose, rows: list[int], reply: Reply) -> Reply:
        choices = [choose(row, talk.wishes, self._wishes, self._index) for row in rows]
        picks = [choice.pick for choice in choices if choice.pick]
        is_revised = {pick.id for pick in picks if pick.size}
        kept = [
            old
            for old in self.state.chosen
            if old not in picks and not (old.id in is_revised and not old.size)
        ]
        open_choice = next((choice for choice in choices if choice.sizes), None)
        question = open_choice and Question(SIZE.name, tuple(open_choice.sizes))
        waiting = tuple(choice.product.id for choice in choices if choice.sizes)
        last = (
            replace(
                talk,
                about=waiting,
                wishes=tuple(
                    w
                    for w in talk.wishes
                    if w.about is not SIZE and not any(c.lacking for c in choices)
                ),
            )
            if waiting
            else None
        )
        self.state = self.state._replace(chosen=(*kept, *picks), question=question, last=last)
        message = " ".join(self._confirmation(choice) for choice in choices)
        return replace(reply, message=message, question=question)

    def _confirmation(self, choice: Choice) -> str:
        wording, title = self._wording, choice.product.title
        sentences = []
        if choice.lacking:
            wishes = wording.listed([wish.label for wish in choice.lacking])
            sentences.append(wording.say("chosen.no_such", title=title, wishes=wishes))
        if choice.sizes:
            sentences.append(
                wording.say("chosen.size", title=title, options=wording.listed(choice.sizes, "or"))
            )
        elif match := choice.pick and self.chosen(choice.pick):
            options = list(match.variant.options.values()) if match.variant else []
            details = [*options, *([] if match.price is None else [wording.price(match.price)])]
            sentences.append(
                wording.say("chosen", title=title, details="".join(f", {each}" for each in details))
            )
            sentences += [wording.say("chosen.link", url=match.url)] * bool(match.url)
        return " ".join(sentences) or wording.say("chosen.sold_out", title=title)
