"""One conversation with one shopper."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verbatim.belief.typed import choices, verdict
from verbatim.config import Config
from verbatim.dialogue import saving, wording
from verbatim.dialogue.deciding import believe
from verbatim.dialogue.explaining import Explainer
from verbatim.dialogue.hearing import context_of, in_words, take_in
from verbatim.dialogue.reply import Match, Reply
from verbatim.dialogue.state import State
from verbatim.dialogue.turns import Turn, answer, checked_leanings, take_turn
from verbatim.errors import VerbatimError
from verbatim.index.index import Index
from verbatim.language.reading import Context, Reading
from verbatim.language.structured import Value, attribute_named, wishes_for
from verbatim.language.wish import QUOTE, WORD, Wish


class Session:
    """A conversation, for one thread at a time. A call that raises leaves it as it was.

    `leanings` are remembered tastes, such as `{"color=navy": 0.8}`, that act as a weak prior.
    """

    def __init__(
        self,
        index: Index,
        config: Config | None = None,
        *,
        leanings: Mapping[str, float] | None = None,
    ) -> None:
        if not isinstance(index, Index):
            raise VerbatimError(f"a Session needs an Index, not {type(index).__name__}")
        if not isinstance(config, Config | None):
            raise VerbatimError(f"config must be a Config, not {type(config).__name__}")
        self.index = index
        self.config = config or Config()
        self._state = State(leanings=checked_leanings(leanings or {}))

    @classmethod
    def from_dict(
        cls, index: Index, state: Mapping[str, Any], config: Config | None = None
    ) -> Session:
        """Resume what `to_dict` saved, on the same catalog or a changed one."""
        session = cls(index, config)
        session._state = saving.from_dict(state, index, session.config)
        return session

    def to_dict(self) -> dict[str, Any]:
        """The conversation as plain JSON values. The config is not part of it."""
        return saving.to_dict(self._state, self.index)

    @property
    def wishes(self) -> tuple[Wish, ...]:
        """The ledger: the wishes that stand, oldest first."""
        return self._in_words().ledger.wishes

    def posterior(self) -> dict[str, float]:
        """The probability of every product that has any, by id."""
        ids = self.index.provenance.ids
        belief = believe(self._state, self.index, self.config)
        return {ids[row]: probability for row, probability in belief.posterior.items()}

    def say(self, message: str) -> Reply:
        """Hear the shopper, and answer."""
        return self._keep(take_turn(self._state, message, self.index, self.config))

    def reply(self) -> Reply:
        """The answer to what has been said so far, without taking a turn."""
        return self._answer(self._state)

    def want(
        self, attribute: str, value: Value, *, firm: bool | None = None, instead: bool = False
    ) -> Reply:
        """Add a wish, or a list of alternatives. `instead` replaces the attribute's others."""
        if not isinstance(firm, bool | None) or not isinstance(instead, bool):
            raise VerbatimError(
                f"firm and instead must be True or False, not {firm!r}, {instead!r}"
            )
        context = self._context()
        attribute = attribute_named(attribute, context)
        wishes = wishes_for(attribute, value, context)
        wishes = [wish if firm is None else replace(wish, firm=firm) for wish in wishes]
        replaced = {attribute} if instead and attribute != "category" else set()
        return self._read(Reading(wishes, withdrawn_attributes=replaced), context)

    def exclude(self, attribute: str, value: Value) -> Reply:
        """Rule out the products known to have a value, or any of a list of values."""
        context = self._context()
        attribute = attribute_named(attribute, context)
        if attribute == "budget":
            raise VerbatimError("a budget can't be excluded; ask for the range you want instead")
        wishes = wishes_for(attribute, value, context)
        return self._read(Reading([replace(w, wanted=False, firm=True) for w in wishes]), context)

    def retract(self, attribute: str, value: Value = None) -> Reply:
        """Withdraw one wish or exclusion, or all of an attribute's, as if never said."""
        context = self._context()
        if not any(wish.attribute == attribute for wish in context.ledger.heard):
            attribute = attribute_named(attribute, context)
        if value is None:
            return self._read(Reading(withdrawn_attributes={attribute}), context)
        listed = [w for w in context.ledger.heard if (w.attribute, w.value) == (attribute, value)]
        return self._read(
            Reading(withdrawn=listed or wishes_for(attribute, value, context)), context
        )

    def answer(self, value: Value) -> Reply:
        """Answer the open question with an option, a value or words. None is a shrug."""
        question = self._state.question
        if question is None:
            raise VerbatimError("there is no open question to answer")
        if isinstance(value, str) and value not in question.options:
            return self.say(value)
        if question.attribute == "other" and value is not None:
            raise VerbatimError(f"the answer to an open question must be text, not {value!r}")
        context = context_of(self._in_words(), self.index, self.config)
        wishes = [] if value is None else wishes_for(question.attribute, value, context)
        return self._read(Reading(wishes), context)

    def reject(self, product_id: str) -> Reply:
        """Turn a product down for the rest of the conversation."""
        self.index.row(product_id)
        state = self._in_words()
        return self._answer(state._replace(rejected=state.rejected | {product_id}))

    def leave_out(self, product_ids: Iterable[str]) -> Reply:
        """Never show these products, as when they are out of stock. Unknown ids do no harm."""
        state = self._in_words()
        return self._answer(state._replace(unavailable=state.unavailable | _ids(product_ids)))

    def bring_back(self, product_ids: Iterable[str]) -> Reply:
        """Undo `leave_out` or `reject` for these products."""
        state, ids = self._in_words(), _ids(product_ids)
        unavailable, rejected = state.unavailable - ids, state.rejected - ids
        return self._answer(state._replace(unavailable=unavailable, rejected=rejected))

    def _in_words(self) -> State:
        return in_words(self._state, self.index, self.config)

    def _context(self) -> Context:
        """For a wish that the host volunteers, which answers no question."""
        return replace(context_of(self._in_words(), self.index, self.config), asked=None)

    def _read(self, reading: Reading, context: Context) -> Reply:
        state = take_in(self._in_words(), reading, context)
        return self._keep(answer(state, self.index, self.config, answered=context.asked))

    def _answer(self, state: State) -> Reply:
        return self._keep(answer(state, self.index, self.config))

    def _keep(self, turn: Turn) -> Reply:
        state, decision, usage, understood, unlisted = turn
        wishes = in_words(state, self.index, self.config).ledger.wishes
        explainer = Explainer(wishes, self.index)
        matches = []
        for row, probability in zip(decision.rows, decision.probabilities, strict=True):
            product = self.index.product_at(row)
            evidence = explainer.evidence(row, product)
            shown = product.id, product.title, product.price, probability, evidence
            matches.append(Match(*shown, product.brand, product.url, product.image))
        relax = tuple(decision.obstacle)
        if self.config.objective.is_contest:
            message = wording.contest_message(decision)
        else:
            unmet = _unmet(wishes, matches)
            if matches:
                relax = tuple(w for w in unmet if w.firm and verdict(w, self.index).breaking)
            message = wording.storefront_message(
                decision, wishes, unmet, relax, understood, unlisted
            )
        self._state = state
        return Reply(message, decision.question, tuple(matches), relax, *usage)


def _unmet(wishes: Sequence[Wish], matches: Iterable[Match]) -> list[Wish]:
    """The typed wishes that no match is known to meet, or to meet an alternative to."""
    met = {each.wish for match in matches for each in match.evidence if each.status == "met"}
    typed = [
        wish
        for wish in wishes
        if wish.wanted and (wish.firm or wish.attribute not in (WORD, QUOTE))
    ]
    return [
        w for choice in choices(typed) if met.isdisjoint(w.label for w in choice) for w in choice
    ]


def _ids(product_ids: Iterable[str]) -> frozenset[str]:
    ids = [product_ids] if isinstance(product_ids, str) else product_ids
    listed = list(ids) if isinstance(ids, Iterable) else [ids]
    if not all(isinstance(id_, str) for id_ in listed):
        raise VerbatimError(f"product ids must be text, not {product_ids!r}")
    return frozenset(listed)
