"""What each tool does."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial, reduce
from itertools import islice
from operator import and_
from pathlib import Path
from typing import Any

from verbatim.catalog.links import link
from verbatim.config import Config
from verbatim.dialogue import saving
from verbatim.dialogue.matches import Matches
from verbatim.dialogue.reply import Match, Reply
from verbatim.errors import VerbatimError
from verbatim.index import bitset
from verbatim.index.index import FilePath, Index, as_path
from verbatim.index.store.snapshot import Snapshot
from verbatim.json_schema import Json
from verbatim.lazy import remembered
from verbatim.script.card import as_line
from verbatim.search import search
from verbatim.session import Session
from verbatim.tools import definitions, results
from verbatim.tools.conversations import Conversation, Conversations
from verbatim.tools.following import Follower
from verbatim.tools.overview import Overview
from verbatim.tools.tool import tool_named

_MOST_TRACED = 5


class Tools:
    """A catalog's tools, for any function-calling API. Threads can share them.

    Conversations are kept in memory, or in the folder `store`, which processes can share. There
    they belong to the index's file, or to the name given as `catalog`. An index that was opened
    from a saved file follows that file.
    """

    def __init__(
        self,
        index: Index,
        config: Config | None = None,
        *,
        store: FilePath | None = None,
        catalog: str = "",
    ) -> None:
        self.config = Session(index, config).config
        if self.config.objective.is_contest:
            raise VerbatimError("config must be a Config for a storefront")
        self._follower = Follower(index)
        folder = None if store is None else Path(os.path.abspath(as_path(store, "")))  # noqa: PTH100
        name = _digest(catalog or _catalog_name(index)) if folder else ""
        self._conversations = Conversations(name, self.config.max_sessions, folder)

    @property
    def index(self) -> Index:
        """The one that the next call will use. Set it to carry on against a newer one."""
        return self._follower.current()

    @index.setter
    def index(self, index: Index) -> None:
        self._follower = Follower(Session(index).index)

    @property
    def definitions(self) -> list[Json]:
        """Each has a `name`, a `description` and an `inputSchema`, and more that MCP uses."""
        return [tool.definition() for tool in definitions.TOOLS]

    def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> Json:
        """Run a tool. A bad call changes nothing, and raises an error that a model can act on."""
        tool = tool_named(name, definitions.TOOLS)
        result: Json = getattr(self, f"_{tool.name}")(**tool.checked(arguments))
        return result

    def _search(self, sort: str | None = None, limit: int | None = None, **request: Any) -> Json:
        index, config = self.index, self.config
        order = _order(sort, request.get("descending", False))
        limit = limit or config.objective.list_limit
        if not request.get("like"):
            request.pop("like", None)
        reply = search(index, sort=order, limit=limit, config=config, **request)
        return {"message": reply.message, **results.page(reply, index.snapshot)}

    def _say(self, message: str, conversation: str | None = None) -> Json:
        return self._step(conversation, lambda session: session.say(message))

    def _update_wishes(self, conversation: str | None = None, **changes: Any) -> Json:
        def update(session: Session) -> Reply:
            reply = None
            for place, apply in _steps(session, changes):
                try:
                    reply = apply()
                except VerbatimError as error:
                    raise VerbatimError(f"{place}: {error}. Nothing was changed.") from None
            return reply or session.reply()

        return self._step(conversation, update)

    def _get_page(
        self,
        conversation: str | None = None,
        sort: str | None = None,
        descending: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Json:
        order = _order(sort, descending)

        def turn(session: Session) -> Reply:
            if sort:
                session.sort(order, descending)
            return session.page(offset, limit)

        return self._step(conversation, turn)

    def _get_facets(self, conversation: str | None = None, attributes: Iterable[str] = ()) -> Json:
        session = self._resume(self._conversations.get(conversation))
        if not session.wishes:
            session.restrict(session.index.ids)  # With nothing to go on, it would count none.
        return results.facets(session.reply(limit=1).total, session.facets(*attributes))

    def _compare(self, ids: list[str], conversation: str | None = None) -> Json:
        return self._step(conversation, lambda session: session.compare(ids))

    def _choose(
        self,
        id: str,
        conversation: str | None = None,
        size: str | None = None,
        variant: str | None = None,
        quantity: int | None = None,
    ) -> Json:
        choice = id, size or None, variant or None, quantity
        return self._step(conversation, lambda session: session.choose(*choice))

    def _unchoose(self, id: str, conversation: str) -> Json:
        return self._step(conversation, lambda session: session.unchoose(id))

    def _get_basket(self, conversation: str) -> Json:
        session = self._resume(self._conversations.get(conversation))
        return results.basket(session.chosen, session.to_dict()["basket"], session.index)

    def _get_product(self, id: str, conversation: str | None = None) -> Json:
        index, state = self.index, self._conversations.get(conversation).state
        product, shown = index.product(id), state and self._shown(id, state, index.snapshot)
        variant = shown.variant if shown else next(iter(product.variants), None)
        url = link(product, variant, self.config.link)
        return results.listing(product, url, shown.evidence if shown else ())

    def _describe_catalog(self) -> Json:
        snapshot = self.index.snapshot
        return results.catalog(snapshot.count, _overview(snapshot))

    def _trace_phrase(self, phrase: str) -> Json:
        index = self.index
        sources = index.sources(as_line(phrase))
        mentions = _rows_mentioning(phrase, index.snapshot, (source.id for source in sources))
        most_rated = islice(bitset.highest_first(mentions), _MOST_TRACED)
        return {
            "source_count": len(sources),
            "sources": [
                {**results.headline(index.product(id_)), "slot": slot}
                for id_, slot in sources[:_MOST_TRACED]
            ],
            "mention_count": mentions.bit_count(),
            "mentions": [results.headline(index.snapshot.product_at(row)) for row in most_rated],
        }

    def _resume(self, conversation: Conversation) -> Session:
        if conversation.state is None:
            return Session(self.index, self.config)
        return Session.from_dict(self.index, conversation.state, self.config)

    def _shown(self, product_id: str, state: Json, index: Snapshot) -> Match | None:
        """The product as it stands to the wishes, if it is on the conversation's page."""
        if product_id not in state["page"]:
            return None
        dialogue = self.config.dialogue(index, self.config, self.config.policy)
        return Matches(saving.from_dict(state, index), dialogue).of(index.rows_of([product_id]))[0]

    def _step(self, conversation_id: str | None, act: Callable[[Session], Reply]) -> Json:
        """Take one step. The page and the basket are sent if they are its subject, or are news."""
        while True:  # It goes round again only when another call has taken a step meanwhile.
            before = self._conversations.get(conversation_id)
            session = self._resume(before)
            reply, sent = act(session), dict(before.sent)
            state = session.to_dict()
            result = {"conversation": before.id, **results.remark(reply)}

            page = _digest([(m.id, m.price, m.variant and m.variant.id) for m in reply.matches])
            if reply.kind == "results" or (reply.matches and page != sent.get("page")):
                sent["page"] = page
                result |= results.page(reply, session.index.snapshot, session.wishes)

            basket = results.basket(session.chosen, state["basket"], session.index)
            is_news = (digest := _digest(basket)) != sent.get("basket", _digest({"chosen": []}))
            if is_news or (basket["chosen"] and reply.kind in ("results", "choice")):
                sent["basket"] = digest
                result |= basket

            if self._conversations.advance(before, state, sent):
                return result


def _catalog_name(index: Index) -> str:
    """A file's path, which updates leave as it is, or else the rows themselves."""
    sources = index.snapshot.history.sources
    return os.path.normpath(sources[0]) if index.origin and sources else index.fingerprint()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _order(sort: str | None, descending: bool) -> str | None:
    if descending and not sort:
        raise VerbatimError("descending needs a sort")
    return None if not sort or sort == definitions.BY_RELEVANCE else sort


@remembered(1)
def _overview(index: Snapshot) -> Overview:
    return Overview.of(index)


def _steps(session: Session, changes: Json) -> Iterator[tuple[str, Callable[[], Reply]]]:
    """Each change, after its place in the arguments."""
    if "answer" in changes and changes.get("no_preference"):
        raise VerbatimError("give answer or no_preference, not both")
    # An answer goes first, since any other change may put a new question in place of the old.
    if "answer" in changes or changes.get("no_preference"):
        yield "answer", partial(session.answer, changes.get("answer"))
    for name in ("retract", "want", "exclude"):
        for at, wish in enumerate(changes.get(name, ())):
            if name == "exclude" and "value" not in wish:
                raise VerbatimError(f"exclude[{at}] needs 'value'")
            yield f"{name}[{at}]", partial(getattr(session, name), **wish)
    for at, product_id in enumerate(changes.get("reject", ())):
        yield f"reject[{at}]", partial(session.reject, product_id)
    for name in ("leave_out", "bring_back"):
        # A session keeps even the ids that it doesn't know, and would grow without bound.
        if known := [id_ for id_ in changes.get(name, ()) if id_ in session.index]:
            yield name, partial(getattr(session, name), known)


def _rows_mentioning(phrase: str, index: Snapshot, besides: Iterable[str]) -> int:
    """The rows that hold every word of a phrase, in any order."""
    holders = [index.words.posting(term).rows for term in index.vocabulary.spoken(phrase)]
    rows = reduce(and_, holders) if holders else 0
    known = bitset.from_rows(index.rows_of(besides), index.size)
    return bitset.without(rows, known)
