"""What each tool does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial, reduce
from itertools import islice
from operator import and_
from typing import Any

from verbatim import Config, Index, Reply, Session, VerbatimError
from verbatim.catalog.links import link
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.mcp import definitions, results
from verbatim.mcp.conversations import Conversations
from verbatim.mcp.jsonrpc import Json
from verbatim.mcp.overview import Overview
from verbatim.mcp.protocol import Tool
from verbatim.script.card import as_line

_MOST_TRACED = 5


class Shop:
    """The tools over one catalog. `index` and `models` are called only when a tool needs them."""

    def __init__(
        self, index: Callable[[], Index], config: Config, models: Callable[[], Json] = dict
    ) -> None:
        self._models = models
        self._index = index
        self._config = config
        self._conversations = Conversations(config.max_sessions)

    def tools(self) -> list[Tool]:
        return [
            Tool(definitions.SAY, self.say),
            Tool(definitions.UPDATE_WISHES, self.update_wishes),
            Tool(definitions.GET_PAGE, self.get_page),
            Tool(definitions.GET_FACETS, self.get_facets),
            Tool(definitions.COMPARE, self.compare),
            Tool(definitions.CHOOSE, self.choose),
            Tool(definitions.GET_PRODUCT, self.get_product),
            Tool(definitions.DESCRIBE_CATALOG, self.describe_catalog),
            Tool(definitions.TRACE_PHRASE, self.trace_phrase),
        ]

    def say(self, message: str, conversation: str | None = None) -> Json:
        session = self._resume(conversation)
        return self._page(conversation, session, session.say(message))

    def update_wishes(self, conversation: str | None = None, **changes: Any) -> Json:
        session, reply = self._resume(conversation), None
        for place, apply in _steps(session, changes):
            try:
                reply = apply()
            except VerbatimError as error:
                raise VerbatimError(f"{place}: {error}. Nothing was changed.") from None
        return self._page(conversation, session, reply or session.reply())

    def get_page(
        self,
        conversation: str | None = None,
        sort: str | None = None,
        descending: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> Json:
        if descending and not sort:
            raise VerbatimError("descending needs a sort")
        session = self._resume(conversation)
        if sort:
            session.sort(None if sort == definitions.BY_RELEVANCE else sort, descending)
        return self._page(conversation, session, session.page(offset, limit))

    def get_facets(self, conversation: str | None = None, attributes: Iterable[str] = ()) -> Json:
        session = self._resume(conversation)
        if not session.wishes:
            session.restrict(session.index.ids)  # With nothing to go on, it would count none.
        return results.facets(session.reply(limit=1).total, session.facets(*attributes))

    def compare(self, ids: list[str], conversation: str | None = None) -> Json:
        session = self._resume(conversation)
        return self._remark(conversation, session, session.compare(ids))

    def choose(
        self,
        id: str,
        conversation: str | None = None,
        size: str | None = None,
        variant: str | None = None,
    ) -> Json:
        if size and variant:
            raise VerbatimError("give size or variant, not both")
        session = self._resume(conversation)
        reply = session.choose(id, size or None, variant or None)
        return self._remark(conversation, session, reply)

    def get_product(self, id: str, conversation: str | None = None) -> Json:
        page = self._conversations.get(conversation).page if conversation else ()
        product, shown = self._index().product(id), next((m for m in page if m.id == id), None)
        variant = shown.variant if shown else next(iter(product.variants), None)
        url = link(product, variant, self._config.link)
        return results.listing(product, url, shown.evidence if shown else ())

    def describe_catalog(self) -> Json:
        return results.catalog(len(self._index()), self._overview)

    def trace_phrase(self, phrase: str) -> Json:
        index = self._index()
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

    def _resume(self, conversation: str | None) -> Session:
        config = replace(self._config, **self._models())
        if not conversation:
            return Session(self._index(), config)
        state = self._conversations.get(conversation).state
        return Session.from_dict(self._index(), state, config)

    @cached_property
    def _overview(self) -> Overview:
        return Overview.of(self._index().snapshot)

    def _page(self, conversation: str | None, session: Session, reply: Reply) -> Json:
        conversation = self._conversations.keep(conversation, session.to_dict(), reply.matches)
        return results.page(conversation, reply, session)

    def _remark(self, conversation: str | None, session: Session, reply: Reply) -> Json:
        page = self._conversations.get(conversation).page if conversation else ()
        conversation = self._conversations.keep(conversation, session.to_dict(), page)
        return results.remark(conversation, reply, session)


def _steps(session: Session, changes: Json) -> Iterator[tuple[str, Callable[[], Reply]]]:
    """Each change, after its place in the arguments."""
    if "answer" in changes and changes.get("no_preference"):
        raise VerbatimError("give answer or no_preference, not both")
    # An answer goes first, since any other change may put a new question in place of the old.
    if "answer" in changes or changes.get("no_preference"):
        yield "answer", partial(session.answer, changes.get("answer"))
    for name in ("retract", "want", "exclude"):
        for at, wish in enumerate(changes.get(name, ())):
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
