"""What a shopper can do. Messages, structured calls and the script's templates all end in these."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from verbatim.nlu.wish import Wish

SURE = 0.6
"""The confidence from which an act may filter, remove, choose or be said back."""

SAME_SIZE = "same size"
"""In a choice's text, it asks for the size of the latest line."""

STOCK = "stock"
"""The attribute that a question about availability asks for."""


@dataclass(frozen=True, eq=False, repr=False)
class Act:
    """One thing that a message does. `about` holds the ids of the products that it refers to."""

    confidence: float = field(default=1.0, kw_only=True, compare=False)
    """How likely it is that the shopper meant this. It is 1 for a call or a template."""

    # These three serve every kind of act. Generating them for each would slow the import.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __repr__(self) -> str:
        values = ", ".join(f"{f.name}={getattr(self, f.name)!r}" for f in fields(self))
        return f"{type(self).__name__}({values})"

    def _compared(self) -> tuple[object, ...]:
        return tuple([getattr(self, f.name) for f in fields(self) if f.compare])

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    def to_dict(self) -> dict[str, Any]:
        """The act as plain JSON values."""
        return {"kind": self.kind, **{f.name: _plain(getattr(self, f.name)) for f in fields(self)}}


@dataclass(frozen=True, eq=False, repr=False)
class Want(Act):
    wish: Wish


@dataclass(frozen=True, eq=False, repr=False)
class Refuse(Act):
    """Rules out a value, or else turns down some products."""

    wish: Wish | None = None
    about: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Withdraw(Act):
    """Takes back a wish, an attribute's wishes or a turn's. With none of these, it starts afresh.

    It is `implied` if the shopper has only moved on, and `lasting` if they say that an exclusion of
    their own no longer holds at all.
    """

    wish: Wish | None = None
    attribute: str | None = None
    turn: int | None = None
    implied: bool = False
    lasting: bool = False

    @property
    def starts_afresh(self) -> bool:
        return self.wish is None and self.attribute is None and self.turn is None


class Reconsider(Act):
    """Announces a change of mind."""


class Shrug(Act):
    """Has nothing to add."""


@dataclass(frozen=True, eq=False, repr=False)
class Sort(Act):
    """With no attribute, the likeliest come first again."""

    attribute: str | None
    descending: bool = False


class More(Act):
    """Asks for the next page."""


@dataclass(frozen=True, eq=False, repr=False)
class Ask(Act):
    """Asks for the products' `attributes`, and whether they meet some `wishes`.

    With neither, it asks for a description. With no products, it is unclear which are meant, and
    `among` are those that might be.
    """

    about: tuple[str, ...]
    attributes: tuple[str, ...] = ()
    wishes: tuple[Wish, ...] = ()
    among: tuple[str, ...] = ()
    is_yes_or_no: bool = field(default=True, kw_only=True)
    """Unlike "how many players is it for?"."""
    text: str = field(default="", kw_only=True, compare=False)
    """The shopper's words for this act, with "it" in place of each product's name or position."""

    @property
    def is_open(self) -> bool:
        """Whether it asks for nothing in particular."""
        return not (self.attributes or self.wishes)

    def meaning(self, ids: tuple[str, ...]) -> Ask:
        """The same act, now that the shopper has said which products they meant."""
        return replace(self, about=ids, among=())


@dataclass(frozen=True, eq=False, repr=False)
class Compare(Ask):
    """`descending` is whether more of the attribute wins, if the shopper asked which does."""

    descending: bool | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Choose(Ask):
    """One line for the basket. `quantity` is None if the shopper gave none.

    `wishes` and `text` say which variant, unless a host gives its id. Here `text` holds the words
    that name the product and its options, and no quantity or position.
    """

    variant: str | None = None
    quantity: int | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Amend(Choose):
    """Changes a line's quantity or options, or gives an option that was asked for.

    With no product, it is about the latest line. A number that could be a quantity or an option,
    as in "I meant 36", is in both `quantity` and `text`.
    """

    is_partial: bool = False
    """Whether only `quantity` of the line change, and the rest stay as they are."""
    was: str = ""
    """The words for the options that the line has now, as in "one of the mediums"."""


class Unchoose(Choose):
    """Takes a line out of the basket, or `quantity` of it. With no product, it is the latest."""


class Empty(Act):
    """Clears the basket."""


class Recap(Act):
    """Asks what has been chosen so far, and what it comes to."""


@dataclass(frozen=True, eq=False, repr=False)
class Defer(Act):
    """Names another thing to shop for, once the present one is settled."""

    wishes: tuple[Wish, ...]


class Proceed(Act):
    """Moves on to the next thing that was deferred."""


class Gift(Act):
    """Shows that the present search is for someone else."""


@dataclass(frozen=True, eq=False, repr=False)
class Confirm(Act):
    """A bare yes or no."""

    agrees: bool


@dataclass(frozen=True, eq=False, repr=False)
class Chat(Act):
    """`manner` is `greeting`, `thanks`, `farewell`, `remark` or `offtopic`."""

    manner: str = "remark"


@dataclass(frozen=True, eq=False, repr=False)
class HandOff(Act):
    """Raises a topic that only the host can answer, such as shipping."""

    topic: str


@dataclass(frozen=True, eq=False, repr=False)
class Miss(Act):
    """Asks for `words` that no listing uses."""

    words: tuple[str, ...] = ()


class Unclear(Act):
    """Makes no sense."""


A = TypeVar("A", bound=Act)


def first(kind: type[A], acts: Iterable[Act]) -> A | None:
    return next((act for act in acts if isinstance(act, kind)), None)


def stating(wishes: Iterable[Wish]) -> list[Act]:
    return [Want(wish) if wish.wanted else Refuse(wish) for wish in wishes]


def wishes_of(acts: Iterable[Act]) -> list[Wish]:
    return [act.wish for act in acts if isinstance(act, (Want, Refuse)) and act.wish]


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return value.to_dict() if isinstance(value, Wish) else value
