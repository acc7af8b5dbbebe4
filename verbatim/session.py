"""One conversation with one shopper."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verbatim.config import Config
from verbatim.contest import saving as contest_saving
from verbatim.dialogue import arguments, calls, saving
from verbatim.dialogue.counting import Counts
from verbatim.dialogue.exclusions import Wishes
from verbatim.dialogue.matches import chosen
from verbatim.dialogue.reply import Match, Reply
from verbatim.dialogue.system_acts import BringBack, LeaveOut, Restrict, Show, TurnTo
from verbatim.dialogue.turns import Dialogue, Turn
from verbatim.errors import VerbatimError
from verbatim.index.index import Index
from verbatim.nlg.replies import reply_to, terse_reply_to
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Act, Compare
from verbatim.nlu.context import Context
from verbatim.nlu.structured import Value
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import State


class Session:
    """A conversation, for one thread at a time. A call that raises leaves it as it was.

    `leanings` are remembered tastes, such as `{"color=navy": 0.8}`, that act as a weak prior. One
    of strength -1 is a standing exclusion.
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
        self._index = index
        self.config = config or Config()
        leanings = arguments.checked_leanings(leanings or {})
        self._state = calls.opening_state(leanings, index.snapshot)

    @classmethod
    def from_dict(
        cls, index: Index, state: Mapping[str, Any], config: Config | None = None
    ) -> Session:
        """Resume what `to_dict` saved, on the same catalog or a changed one."""
        session = cls(index, config)
        common = saving.from_dict(state, index.snapshot)
        session._state = contest_saving.resumed(common, state, session._dialogue())
        return session

    def to_dict(self) -> dict[str, Any]:
        """The conversation as plain JSON values. The config is not part of it."""
        state, ids = self._state, self._index.ids
        return saving.to_dict(state, ids) | contest_saving.to_dict(state, ids)

    def __reduce__(self) -> tuple[Any, ...]:
        return Session.from_dict, (self._index, self.to_dict(), self.config)

    def __copy__(self) -> Session:
        twin = Session(self._index, self.config)
        twin._state = self._state
        return twin

    def __deepcopy__(self, _: object) -> Session:
        return self.__copy__()

    @property
    def index(self) -> Index:
        """Set it to carry on against a newer one."""
        return self._index

    @index.setter
    def index(self, index: Index) -> None:
        self._state = Session.from_dict(index, self.to_dict(), self.config)._state
        self._index = index

    @property
    def wishes(self) -> tuple[Wish, ...]:
        """The ledger: the wishes that stand, oldest first."""
        wishes = Wishes((*self._state.set_aside, *self._in_words().ledger.wishes))
        wishes.lifted = self._state.lifted
        return wishes

    @property
    def chosen(self) -> tuple[Match, ...]:
        """The basket: a match for each line, with its variant, link and quantity."""
        dialogue = self._dialogue()
        return tuple(filter(None, (chosen(line, dialogue) for line in self._state.basket)))

    def posterior(self) -> dict[str, float]:
        """The probability of every product that fits, by id, given that one of them is meant."""
        index = self._index.snapshot
        posterior = self.config.policy.posterior(self._state, index)
        found = dict(posterior.items())
        total = math.fsum(found.values())
        return {index.ids[row]: probability / total for row, probability in found.items()}

    def say(self, message: str, *, limit: int | None = None) -> Reply:
        """Hear the shopper, and answer. `limit` is the size of this one page."""
        return self._keep(self._dialogue().take_turn(self._state, message, limit=_limit(limit)))

    def read(self, message: str) -> tuple[Act, ...]:
        """What `say` would make of a message, without applying it."""
        state, dialogue = self._in_words(), self._dialogue()
        return tuple(dialogue.read(state, message, dialogue.context(state))[0])

    def reply(self, *, limit: int | None = None) -> Reply:
        """The answer to what has been said so far, without taking a turn."""
        return self._keep(
            self._dialogue().act(self._state, (), None, limit=_limit(limit)), afresh=True
        )

    def want(
        self, attribute: str, value: Value, *, firm: bool | None = None, instead: bool = False
    ) -> Reply:
        """Add a wish, or a list of alternatives. `instead` replaces the attribute's others."""
        arguments.checked_flags(firm=firm is None or firm, instead=instead)
        return self._do(calls.want(attribute, value, firm, instead, self._context()))

    def exclude(self, attribute: str, value: Value, *, lasting: bool = False) -> Reply:
        """Rule out the products known to have a value. A profile keeps a `lasting` exclusion."""
        arguments.checked_flags(lasting=lasting)
        return self._do(calls.exclude(attribute, value, lasting, self._context()))

    def retract(self, attribute: str, value: Value = None, *, lasting: bool = False) -> Reply:
        """Withdraw one wish or exclusion, or all of an attribute's, as if never said.

        With `lasting`, a profile drops its standing exclusion too.
        """
        arguments.checked_flags(lasting=lasting)
        return self._do(calls.retract(attribute, value, lasting, self._context()))

    def answer(self, value: Value) -> Reply:
        """Answer the open question with an option, a value or words. None is a shrug."""
        question = self._state.question
        if question is None:
            raise VerbatimError("there is no open question to answer")
        context = self._dialogue().context(self._in_words())
        if isinstance(value, str) and value not in question.options:
            return self.say(value)
        return self._do(calls.answer(value, self._state, context), context)

    def sort(self, attribute: str | None, descending: bool = False) -> Reply:
        """Order the products that fit by a number. With None, the likeliest come first again."""
        arguments.checked_flags(descending=descending)
        return self._do(calls.sort(attribute, descending, self._context()))

    def page(self, offset: int = 0, limit: int | None = None) -> Reply:
        """Any stretch of the `total` products that fit."""
        offset = arguments.checked_count("offset", offset, 0, math.inf)
        return self._by_host(TurnTo(offset), limit=_limit(limit))

    def facets(self, *attributes: str) -> dict[str, dict[str, int]]:
        """For each attribute, how many of the products that fit have each value."""
        counts = Counts(self._in_words(), self._dialogue())
        names = attributes or counts.attributes()
        return dict(zip(names, map(counts.facet, names), strict=True))

    def compare(self, product_ids: Iterable[str]) -> Reply:
        """What differs between two or more products."""
        ids = self._known(product_ids)
        if len(ids) < 2:
            raise VerbatimError("a comparison needs two or more products")
        return self._do([Compare(ids)])

    def choose(
        self,
        product_id: str,
        size: str | None = None,
        variant: str | None = None,
        quantity: int | None = None,
    ) -> Reply:
        """Put a product in the basket, or one of its variants by id.

        A `quantity` is added to any that is there. With none, choosing it again changes nothing.
        """
        product = self._index.product(*self._known([product_id]))
        return self._do(calls.choose(product, size, variant, quantity, self._context()))

    def unchoose(self, id: str) -> Reply:
        """Take a product out of the basket, in all its variants, or one variant by its id."""
        return self._do(calls.unchoose(id, self._state))

    def questions(self, count: int = 3) -> tuple[Question, ...]:
        """The best questions to ask now, each with its expected gain, options and counts."""
        count = arguments.checked_count("count", count, 1)
        dialogue, state = self._dialogue(), self._in_words()
        best = dialogue.policy.questions(state, dialogue.index, count)
        return tuple(map(Counts(state, dialogue).with_counts, best))

    def shown(self, product_ids: Iterable[str], question: Question | str | None = None) -> None:
        """Say what the shopper really saw and was asked, so that their answer is read by that."""
        index, context = self._index.snapshot, self._context()
        page = tuple(index.rows_of(self._known(product_ids)))
        asked = calls.question(question, context)
        self._state = self._dialogue().tracked(self._state, Show(page, asked))

    def restrict(self, candidates: Iterable[str] | Mapping[str, float] | None) -> Reply:
        """Consider only these products, with any scores as the prior. None lifts it."""
        scores = None if candidates is None else arguments.checked_scores(candidates)
        return self._by_host(Restrict(scores))

    def reject(self, product_id: str) -> Reply:
        """Turn a product down for the rest of the conversation."""
        return self._by_host(LeaveOut(self._known([product_id]), rejected=True))

    def leave_out(self, product_ids: Iterable[str]) -> Reply:
        """Never show these products. Unknown ids do no harm."""
        return self._by_host(LeaveOut(tuple(arguments.checked_ids(product_ids))))

    def bring_back(self, product_ids: Iterable[str]) -> Reply:
        """Undo `leave_out` or `reject` for these products."""
        return self._by_host(BringBack(tuple(arguments.checked_ids(product_ids))))

    def _dialogue(self) -> Dialogue:
        return self.config.dialogue(self._index.snapshot, self.config, self.config.policy)

    def _in_words(self) -> State:
        return self._dialogue().in_words(self._state)

    def _context(self) -> Context:
        """For what the host volunteers, which answers no question."""
        return replace(self._dialogue().context(self._in_words()), asked=None)

    def _known(self, product_ids: Iterable[str]) -> tuple[str, ...]:
        ids = tuple(dict.fromkeys(arguments.checked_ids(product_ids)))
        arguments.checked_count("the number of products", len(ids), 0)
        for id_ in ids:
            if id_ not in self._index:
                raise VerbatimError(f"no product has the id {id_!r}")
        return ids

    def _do(self, acts: Sequence[Act], context: Context | None = None) -> Reply:
        return self._keep(self._dialogue().act(self._in_words(), acts, context or self._context()))

    def _by_host(self, act: Act, limit: int | None = None) -> Reply:
        return self._keep(self._dialogue().act(self._in_words(), [act], None, limit=limit))

    def _keep(self, turn: Turn, *, afresh: bool = False) -> Reply:
        """A reply says what has changed, or `afresh` all that is wished."""
        dialogue, own = self._dialogue(), self.config.wording
        if self.config.objective.is_contest:
            reply = terse_reply_to(turn, dialogue, Wording(own))
        else:
            wording = Wording(own, dialogue.index.facets.currencies)
            reply = reply_to(turn, () if afresh else self._state.ledger.wishes, dialogue, wording)
        self._state = turn.state
        return reply


def _limit(limit: int | None) -> int | None:
    return None if limit is None else arguments.checked_count("limit", limit, 1)
