"""What the reader of a message needs to know of the conversation."""

from __future__ import annotations

from typing import Any, NamedTuple

from verbatim.index.snapshot import Snapshot
from verbatim.language.acts import Ask
from verbatim.language.ledger import Ledger
from verbatim.language.wish import Wish


class Context(NamedTuple):
    index: Snapshot
    ledger: Ledger = Ledger()
    turn: int = 1
    asked: str | None = None
    options: tuple[str, ...] = ()
    page: tuple[int, ...] = ()
    """The rows that the shopper may refer to."""
    focus: tuple[int, ...] = ()
    """The rows last talked about."""
    last: Ask | None = None
    """The last question, comparison or choice, which a message may follow up."""
    found_nothing: bool = False
    shaky: frozenset[str] = frozenset()
    """Terms that the shopper is likely to be going back on if they remark on them."""
    by_meaning: bool = False
    """Whether an encoder can make something of words that no listing uses."""
    repairs: bool = True

    def wish(self, attribute: str, value: str, **details: Any) -> Wish:
        return Wish.of(self.index.vocabulary, attribute, value, turn=self.turn, **details)

    def ids(self, rows: tuple[int, ...] | list[int]) -> tuple[str, ...]:
        return tuple(self.index.ids[row] for row in rows)
