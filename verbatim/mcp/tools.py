"""What each tool does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import islice
from operator import and_
from typing import Any

from verbatim import Config, Index, Reply, Session, VerbatimError
from verbatim.index import bitset
from verbatim.mcp import definitions, results
from verbatim.mcp.conversations import Conversations
from verbatim.mcp.jsonrpc import Json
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
            Tool(definitions.GET_PRODUCT, self.get_product),
            Tool(definitions.TRACE_PHRASE, self.trace_phrase),
        ]

    def say(self, message: str, conversation: str | None = None) -> Json:
        session = self._resume(conversation)
        return self._keep(conversation, session, session.say(message))

    def update_wishes(self, conversation: str | None = None, **changes: Any) -> Json:
        session, reply = self._resume(conversation), None
        for place, apply in _steps(session, changes):
            try:
                reply = apply()
            except VerbatimError as error:
                raise VerbatimError(f"{place}: {error}. Nothing was changed.") from None
        return self._keep(conversation, session, reply or session.reply())

    def get_product(self, id: str, conversation: str | None = None) -> Json:
        page = self._conversations.get(conversation).page if conversation else ()
        evidence = next((match.evidence for match in page if match.id == id), ())
        return results.listing(self._index().product(id), evidence)

    def trace_phrase(self, phrase: str) -> Json:
        index = self._index()
        sources = index.sources(as_line(phrase))
        mentions = _rows_mentioning(phrase, index, besides=(source.id for source in sources))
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

    def _keep(self, conversation: str | None, session: Session, reply: Reply) -> Json:
        conversation = self._conversations.keep(conversation, session.to_dict(), reply.matches)
        return results.page(conversation, reply, session.wishes)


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


def _rows_mentioning(phrase: str, index: Index, besides: Iterable[str]) -> int:
    """The rows that hold every word of a phrase, in any order."""
    holders = [
        index.snapshot.words.posting(t).rows for t in index.snapshot.vocabulary.spoken(phrase)
    ]
    rows = reduce(and_, holders) if holders else 0
    known = bitset.from_rows(index.snapshot.rows_of(besides), index.snapshot.size)
    return bitset.without(rows, known)
