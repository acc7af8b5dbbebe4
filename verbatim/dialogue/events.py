"""What the tracker did, besides changing the wishes. Replies are worded from these."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from verbatim.nlu.wish import Wish
from verbatim.policy.state import Line


class Did(Enum):
    ADD = auto()
    CHANGE = auto()
    KEEP = auto()
    """The line is in the basket, as it was."""
    REMOVE = auto()
    EMPTY = auto()
    NOT_FIND = auto()
    """There is no such line in the basket."""
    NOT_OFFER = auto()
    """The line's options are sold out, or don't exist."""
    NOT_HOLD = auto()
    """The basket can't hold so many."""
    FLAG = auto()
    """The line's stock has changed since it was chosen."""
    DECLINE = auto()
    """The shopper said no to acts that were held for their word."""
    QUEUE = auto()
    MOVE_ON = auto()
    """It took up the next thing in the queue."""
    FINISH = auto()
    """There was no next thing."""
    SET_ASIDE = auto()
    """The shopper asked for something that they usually avoid."""
    IGNORE_BUDGET = auto()
    """The budget is in a currency that the shop doesn't price in."""


class Event(NamedTuple):
    did: Did
    line: Line | None = None
    wishes: tuple[Wish, ...] = ()
